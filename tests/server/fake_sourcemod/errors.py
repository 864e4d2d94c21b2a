"""What goes wrong inside a plugin."""


class NativeError(Exception):
    """An error that SourceMod would throw into the plugin, aborting its current callback."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        #: Where it happened, innermost call first. The machine fills this in.
        self.trace: list[str] = []


class LoadError(Exception):
    """SourceMod would refuse to load the plugin or extension."""


class CrashError(Exception):
    """A real server would crash here."""
