"""Forwards, function calls and natives that plugins provide."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ..errors import NativeError
from ..formatting import format_text
from ..host import Part, SourceMod
from ..plugin import Argument, Plugin
from ..registry import native
from ..values import Ref

ET_IGNORE, ET_SINGLE, ET_EVENT, ET_HOOK = range(4)
PLUGIN_STOP = 4
PARAM_ANY, PARAM_CELL, PARAM_FLOAT, PARAM_STRING, PARAM_ARRAY = 0, 2, 4, 7, 9
BY_REFERENCE = COPY_BACK = 1
ERROR_NATIVE = 23


@dataclass
class Forward:
    name: str
    kind: int
    parameters: list[int]


@dataclass
class PendingCall:
    target: Forward | tuple[Plugin, int]
    arguments: list[Argument] = field(default_factory=list)
    copy_backs: list[Callable[[], None]] = field(default_factory=list)


class Calls(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.pending: PendingCall | None = None
        #: Every global forward fired, with its arguments as they were passed in.
        self.fired: list[tuple[str, list[Argument]]] = []
        #: The caller and arguments of each plugin native now running.
        self.native_frames: list[tuple[Plugin, list[int]]] = []

    def push(self, kind: int, argument: Argument) -> PendingCall:
        call = self.pending
        if call is None:
            raise NativeError("Cannot push parameters when there is no call in progress")
        if isinstance(call.target, Forward):
            expected = call.target.parameters[len(call.arguments) :][:1]
            if expected not in ([kind], [PARAM_ANY]):
                self.pending = None
                raise NativeError("Invalid parameter or parameter type")
        call.arguments.append(argument)
        return call

    def push_cells(self, kind: int, source: Ref, count: int, copy_back: bool) -> None:
        cells = source.cells(count)
        call = self.push(kind, cells if copy_back else tuple(cells))
        if copy_back:
            call.copy_backs.append(lambda: source.set_all(cells))

    def execute(self, forward: Forward, arguments: list[Argument]) -> int:
        if len(arguments) != len(forward.parameters):
            raise NativeError(f"{forward.name} was given too few parameters")
        self.fired.append((forward.name, [a[:] if isinstance(a, list) else a for a in arguments]))
        result = 0
        for plugin in list(self.host.plugins):
            answer = plugin.call(forward.name, *arguments)
            if answer is not None and forward.kind != ET_IGNORE:
                result = answer if forward.kind == ET_SINGLE else max(result, answer)
            if forward.kind == ET_HOOK and result >= PLUGIN_STOP:
                break
        return result

    def native_argument(self, number: int) -> tuple[Plugin, int]:
        caller, cells = self.native_frames[-1]
        if not 1 <= number <= len(cells):
            raise NativeError(f"Invalid parameter number: {number}")
        return caller, cells[number - 1]

    def native_ref(self, number: int) -> Ref:
        caller, address = self.native_argument(number)
        return caller.ref(address)


@native("CreateGlobalForward", "GlobalForward.GlobalForward")
def create_forward(plugin: Plugin, name: str, kind: int, *parameters: int) -> int:
    kinds = [plugin.ref(address).cell() for address in parameters]
    return plugin.host.handles.create(plugin, Forward(name, kind, kinds))


@native("GetForwardFunctionCount", "GlobalForward.FunctionCount.get")
def function_count(plugin: Plugin, handle: int) -> int:
    name = plugin.host.handles.get(handle, Forward).name
    return sum(other.find(name) is not None for other in plugin.host.plugins)


@native("Call_StartForward")
def start_forward(plugin: Plugin, handle: int) -> None:
    plugin.host.part(Calls).pending = PendingCall(plugin.host.handles.get(handle, Forward))


@native("Call_StartFunction")
def start_function(plugin: Plugin, owner: int, function: int) -> None:
    target = plugin.host.handles.get(owner, Plugin) if owner else plugin
    plugin.host.part(Calls).pending = PendingCall((target, function))


@native("Call_PushCell")
def push_cell(plugin: Plugin, value: int) -> None:
    plugin.host.part(Calls).push(PARAM_CELL, value)


@native("Call_PushFloat")
def push_float(plugin: Plugin, value: float) -> None:
    plugin.host.part(Calls).push(PARAM_FLOAT, value)


@native("Call_PushString")
def push_string(plugin: Plugin, text: str) -> None:
    plugin.host.part(Calls).push(PARAM_STRING, text)


@native("Call_PushCellRef")
def push_cell_ref(plugin: Plugin, value: Ref) -> None:
    plugin.host.part(Calls).push_cells(PARAM_CELL | BY_REFERENCE, value, 1, True)


@native("Call_PushFloatRef")
def push_float_ref(plugin: Plugin, value: Ref) -> None:
    plugin.host.part(Calls).push_cells(PARAM_FLOAT | BY_REFERENCE, value, 1, True)


@native("Call_PushArray", "Call_PushArrayEx")
def push_array(plugin: Plugin, values: Ref, count: int, flags: int = 0) -> None:
    plugin.host.part(Calls).push_cells(PARAM_ARRAY, values, count, bool(flags & COPY_BACK))


@native("Call_Finish")
def finish(plugin: Plugin, out: Ref) -> int:
    """An error in the callee is logged and comes back as a code; the caller carries on."""
    calls = plugin.host.part(Calls)
    call, calls.pending = calls.pending, None
    if call is None:
        raise NativeError("Cannot finish call when there is no call in progress")
    if isinstance(call.target, Forward):
        result: int | None = calls.execute(call.target, call.arguments)
    else:
        result = call.target[0].call(call.target[1], *call.arguments)
    if result is None:
        return ERROR_NATIVE
    for copy_back in call.copy_backs:
        copy_back()
    out.set(result)
    return 0


@native("CreateNative")
def create_native(plugin: Plugin, name: str, function: int) -> None:
    frames = plugin.host.part(Calls).native_frames

    def call(caller: Plugin, cells: list[int]) -> int:
        frames.append((caller, cells))
        try:
            return plugin.invoke(function, caller.handle, len(cells))
        finally:
            frames.pop()

    plugin.host.natives[name] = (plugin, call)


@native("ThrowNativeError")
def throw_native_error(plugin: Plugin, _code: int, pattern: str, *rest: int) -> None:
    raise NativeError(format_text(plugin, pattern, rest))


@native("GetNativeCell")
def native_cell(plugin: Plugin, number: int) -> int:
    return plugin.host.part(Calls).native_argument(number)[1]


@native("SetNativeCellRef")
def set_native_cell(plugin: Plugin, number: int, value: int) -> None:
    plugin.host.part(Calls).native_ref(number).set(value)


@native("GetNativeArray")
def native_array(plugin: Plugin, number: int, out: Ref, count: int) -> None:
    out.set_all(plugin.host.part(Calls).native_ref(number).cells(count))


@native("SetNativeArray")
def set_native_array(plugin: Plugin, number: int, values: Ref, count: int) -> None:
    plugin.host.part(Calls).native_ref(number).set_all(values.cells(count))


@native("GetNativeString")
def native_string(plugin: Plugin, number: int, out: Ref, size: int, written: Ref) -> None:
    written.set(out.set_text(plugin.host.part(Calls).native_ref(number).text(), size))
