"""Console and chat commands, and replies."""

import re

from ..entities import Client
from ..formatting import format_text
from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, encode

ADMFLAG_ROOT = 1 << 14
REPLY_TO_CONSOLE, REPLY_TO_CHAT = 0, 1
#: Bytes after which SourceMod cuts a line.
CHAT_LIMIT, CONSOLE_LIMIT = 191, 1022
NO_ACCESS = "[SM] You do not have access to this command."


def _cut(text: str, limit: int) -> str:
    return encode(text)[:limit].decode("utf-8", "replace")


class Commands(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.registered: list[tuple[str, Plugin, int, int]] = []
        self.words: list[str] = []
        self.argument_text = ""
        self.reply_source = REPLY_TO_CONSOLE

    def run(self, line: str, client: Client | None = None) -> list[str]:
        """Runs a command at the client's console, or the server's, and gives what it printed there."""
        console = client.console if client else self.host.console
        before = len(console)
        self._dispatch(line, client, REPLY_TO_CONSOLE)
        return console[before:]

    def say(self, client: Client, line: str) -> list[str]:
        """Types a chat trigger such as "!name", and gives what came back in chat."""
        before = len(client.chat)
        self._dispatch("sm_" + line[1:], client, REPLY_TO_CHAT)
        return client.chat[before:]

    def _dispatch(self, line: str, client: Client | None, source: int) -> None:
        self.words = [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"|(\S+)', line)]
        self.argument_text = line.partition(" ")[2]
        self.reply_source = source
        index = client.index if client else 0
        handlers = [c for c in self.registered if c[0] == self.words[0].lower() and c[1].running]
        if not handlers:
            self.reply(index, f'Unknown command "{self.words[0]}"')
        for _, plugin, function, flags in handlers:
            if client and flags and not client.admin_flags & (flags | ADMFLAG_ROOT):
                self.reply(index, NO_ACCESS)
            else:
                plugin.call(function, index, len(self.words) - 1)
        self.reply_source = REPLY_TO_CONSOLE

    def reply(self, index: int, text: str) -> None:
        if index and self.reply_source == REPLY_TO_CHAT:
            self.host.entities.client(index).chat.append(_cut(text, CHAT_LIMIT))
        else:
            self.print(index, text)

    def print(self, index: int, text: str) -> None:
        console = self.host.entities.client(index).console if index else self.host.console
        console.append(_cut(text, CONSOLE_LIMIT))


@native("RegAdminCmd")
def register_admin(plugin: Plugin, name: str, function: int, flags: int) -> None:
    plugin.host.part(Commands).registered.append((name.lower(), plugin, function, flags))


@native("RegConsoleCmd")
def register(plugin: Plugin, name: str, function: int) -> None:
    register_admin(plugin, name, function, 0)


@native("CheckCommandAccess")
def has_access(plugin: Plugin, index: int, _command: str, flags: int) -> bool:
    return bool(plugin.host.entities.client(index).admin_flags & (flags | ADMFLAG_ROOT))


@native("GetCmdArgs")
def argument_count(plugin: Plugin) -> int:
    return len(plugin.host.part(Commands).words) - 1


@native("GetCmdArg")
def argument(plugin: Plugin, number: int, out: Ref, size: int) -> int:
    words = plugin.host.part(Commands).words
    return out.set_text(words[number] if 0 <= number < len(words) else "", size)


@native("GetCmdArgString")
def argument_text(plugin: Plugin, out: Ref, size: int) -> int:
    return out.set_text(plugin.host.part(Commands).argument_text, size)


@native("GetCmdReplySource")
def reply_source(plugin: Plugin) -> int:
    return plugin.host.part(Commands).reply_source


@native("ReplyToCommand")
def reply(plugin: Plugin, index: int, pattern: str, *rest: int) -> None:
    plugin.host.part(Commands).reply(index, format_text(plugin, pattern, rest))


@native("PrintToConsole")
def print_to_console(plugin: Plugin, index: int, pattern: str, *rest: int) -> None:
    plugin.host.part(Commands).print(index, format_text(plugin, pattern, rest))


@native("PrintToServer")
def print_to_server(plugin: Plugin, pattern: str, *rest: int) -> None:
    print_to_console(plugin, 0, pattern, *rest)


@native("PrintToChat")
def print_to_chat(plugin: Plugin, index: int, pattern: str, *rest: int) -> None:
    plugin.host.entities.client(index).chat.append(_cut(format_text(plugin, pattern, rest), 253))


@native("PrintHintText", "PrintCenterText")
def print_on_screen(plugin: Plugin, index: int, pattern: str, *rest: int) -> None:
    plugin.host.entities.client(index).screen_text = format_text(plugin, pattern, rest)
