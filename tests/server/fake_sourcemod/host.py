"""The fake SourceMod: plugins, the extension, and the frame."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from .entities import Entities
from .errors import CrashError, LoadError, NativeError
from .extension import Extension
from .handles import Handles
from .plugin import Argument, Plugin
from .registry import Native, core_natives, is_sourcemods

MAX_CLIENTS = 32
BUNDLED_EXTENSIONS = {"core", "sdktools", "sdkhooks", "tf2 tools"}
APLRES_SUCCESS = 0

P = TypeVar("P", bound="Part")


class Part:
    """State that a module of natives keeps for one server: see `SourceMod.part`."""

    def __init__(self, host: "SourceMod") -> None:
        self.host = host

    def on_frame(self) -> None:
        """Runs each frame, before OnGameFrame."""

    def on_map_end(self) -> None:
        """Runs after OnMapEnd."""


class SourceMod:
    def __init__(self, game_dir: Path, tick_interval: float) -> None:
        self.game_dir = game_dir
        self.home = game_dir / "addons" / "sourcemod"
        (self.home / "logs").mkdir(parents=True, exist_ok=True)
        self.tick_interval = tick_interval
        #: Ticks since the map began, and since the server did.
        self.tick = 0
        self.total_ticks = 0
        self.map_name: str | None = None
        self.handles = Handles()
        self.entities = Entities(self)
        self.plugins: list[Plugin] = []
        self.extensions: dict[str, Extension] = {}
        #: Why an extension failed to load. SourceMod does not try it again while this record stands.
        self.extension_errors: dict[str, str] = {}
        #: Library names and natives of plugins and extensions, each with its provider.
        self.libraries: dict[str, object] = {}
        self.natives: dict[str, tuple[object, Native]] = {}
        #: Natives that throw this message instead of running, to see how a plugin fails.
        self.broken_natives: dict[str, str] = {}
        self.native_calls: Counter[str] = Counter()
        self.console: list[str] = []
        self.log: list[str] = []
        self.error_log: list[str] = []
        #: Errors that aborted a callback, with their stack traces.
        self.exceptions: list[str] = []
        self._core = core_natives()
        self._parts: dict[type[Part], Part] = {}

    @property
    def time(self) -> float:
        """The game's clock in seconds. It starts again with each map."""
        return 1.0 + self.tick * self.tick_interval

    def part(self, kind: type[P]) -> P:
        """This server's one instance of the class, made on first use."""
        part = self._parts.get(kind)
        if not isinstance(part, kind):
            part = self._parts[kind] = kind(self)
        return part

    def forward(self, name: str, *arguments: Argument) -> int:
        """Calls the public function in every plugin that has it, and gives the highest result."""
        results = [
            plugin.call(name, *arguments) or 0 for plugin in self.plugins[:] if plugin.started
        ]
        return max(results, default=0)

    def call_native(self, plugin: Plugin, name: str, cells: list[int]) -> int:
        self.native_calls[name] += 1
        if name in self.broken_natives:
            raise NativeError(self.broken_natives[name])
        if function := self._core.get(name):
            return function(plugin, cells)
        if name in plugin.bound_natives:
            return self.natives[name][1](plugin, cells)
        if is_sourcemods(name):
            raise NotImplementedError(f"{name} is not faked: add it to a module in natives/")
        raise NativeError(f"Native is not bound: {name}")

    def load_plugin(self, path: Path) -> Plugin:
        plugin = Plugin(self, path)
        self.plugins.append(plugin)
        try:
            self._link(plugin)
        except LoadError:
            self._drop(plugin)
            raise
        for other in self.plugins:
            other.bound_natives |= {name for name, n in self.natives.items() if n[0] is plugin}
        plugin.started = True
        plugin.call("OnPluginStart")
        for name, provider in list(self.libraries.items()):
            if provider is plugin:
                self.forward("OnLibraryAdded", name)
        plugin.call("OnAllPluginsLoaded")
        if self.map_name is not None:
            plugin.call("OnMapStart")
            plugin.call("OnConfigsExecuted")
        return plugin

    def _link(self, plugin: Plugin) -> None:
        if "MaxClients" in plugin.variables:
            plugin.ref(plugin.variables["MaxClients"]).set(MAX_CLIENTS)
        dependencies = plugin.dependencies()
        for needed in dependencies:
            if needed.autoload and needed.name.lower() not in BUNDLED_EXTENSIONS:
                self.load_extension(needed.file)
        error = bytearray(256)
        late = self.map_name is not None
        if plugin.call("AskPluginLoad2", plugin.handle, late, error, len(error)):
            raise LoadError(error.split(b"\0")[0].decode())
        for needed in dependencies:
            if not needed.required:
                plugin.call(f"{needed.variable}_SetNTVOptional")
            elif not (
                needed.name.lower() in BUNDLED_EXTENSIONS
                or needed.file in self.extensions
                or needed.name in self.libraries
            ):
                raise LoadError(f'Required "{needed.name}" file("{needed.file}") not running')
        plugin.bound_natives = set(self.natives)
        for name in plugin.native_names:
            if not plugin.has_native(name) and name not in plugin.optional_natives:
                raise LoadError(f'Native "{name}" was not found')

    def unload_plugin(self, plugin: Plugin) -> None:
        self._withdraw_libraries(plugin)
        plugin.call("OnPluginEnd")
        self._drop(plugin)

    def pause_plugin(self, plugin: Plugin, paused: bool) -> None:
        plugin.paused = False
        plugin.call("OnPluginPauseChange", paused)
        plugin.paused = paused

    def _drop(self, plugin: Plugin) -> None:
        self.plugins.remove(plugin)
        self._withdraw_natives(plugin)
        for handle in self.handles.owned_by(plugin):
            self.handles.close(handle)

    def load_extension(self, file: str) -> bool:
        """Loads `file` ("navwise.ext") from the folder that a 64-bit server looks in.

        As in SourceMod, plugins that are already running do not get its natives. One that is
        loaded stays as it is, even if its file was replaced, and one that failed is not tried again.
        """
        if file in self.extension_errors:
            return False
        if file not in self.extensions:
            try:
                extension = Extension(self, self.home / "extensions" / "x64" / f"{file}.so")
            except LoadError as error:
                self.extension_errors[file] = str(error)
                return False
            self.extensions[file] = extension
            for name, provider in list(self.libraries.items()):
                if provider is extension:
                    self.forward("OnLibraryAdded", name)
        return True

    def unload_extension(self, file: str, with_code: bool = False) -> None:
        """`sm exts unload NUMBER`, which also clears the record of a failure.

        While a plugin requires the extension, this only prints a code to repeat the command with.
        Those plugins then go with it. For the rest its natives are unbound.
        """
        if self.extension_errors.pop(file, None) is not None:
            return
        dependents = [
            plugin
            for plugin in self.plugins
            if any(needed.required and needed.file == file for needed in plugin.dependencies())
        ]
        if dependents and not with_code:
            self.console.append("[SM] To verify unloading this extension, repeat it with a code.")
            return
        extension = self.extensions.pop(file)
        extension.stop()
        for plugin in dependents:
            self.unload_plugin(plugin)
        self._withdraw_libraries(extension)
        self._withdraw_natives(extension)
        extension.close()

    def reload_extension(self, file: str) -> None:
        """`sm exts reload NUMBER`. Plugins are told nothing."""
        try:
            self.extensions[file].reload()
        except CrashError:
            # Nothing may call into the library again, not even while the test is cleaned up.
            self.plugins.clear()
            self.extensions.clear()
            raise

    def _withdraw_libraries(self, provider: object) -> None:
        for name in [name for name, owner in self.libraries.items() if owner is provider]:
            self.forward("OnLibraryRemoved", name)
            del self.libraries[name]

    def _withdraw_natives(self, provider: object) -> None:
        self.natives = {name: n for name, n in self.natives.items() if n[0] is not provider}
        for plugin in self.plugins:
            plugin.bound_natives &= self.natives.keys()

    def start_map(self, name: str, configure: Callable[[], None] = lambda: None) -> None:
        """`configure` stands for server.cfg, which runs between the two forwards."""
        self.map_name = name
        self.tick = 0
        for extension in self.extensions.values():
            extension.start_map()
        self.forward("OnMapStart")
        configure()
        self.forward("OnConfigsExecuted")

    def end_map(self) -> None:
        self.forward("OnMapEnd")
        for extension in self.extensions.values():
            extension.end_map()
        for part in list(self._parts.values()):
            part.on_map_end()
        self.map_name = None

    def start_frame(self) -> None:
        """What SourceMod does ahead of the game's own frame."""
        self.tick += 1
        self.total_ticks += 1
        for part in list(self._parts.values()):
            part.on_frame()
        self.forward("OnGameFrame")

    def shut_down(self) -> None:
        """`quit`: the map and its entities go before the plugins do."""
        if self.map_name is not None:
            for client in self.entities.clients():
                self.entities.remove(client)
            self.end_map()
            for entity in self.entities:
                self.entities.remove(entity)
        for plugin in reversed(list(self.plugins)):
            self.unload_plugin(plugin)
        for file in list(self.extensions):
            self.unload_extension(file)
