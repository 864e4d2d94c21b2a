"""A plugin's mistakes become native errors, and nothing outside its memory is touched."""

import contextlib
import ctypes
import math
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from corridor import LENGTH, area, center, set_up
from declarations import Variable, length_of, natives
from platforms import LINUX_64
from sourcemod_host import MEMORY_BYTES, NULL_VECTOR, Extension, Host, NativeError, cells, floats

INT_MAX = 2**31 - 1
ZEROS = 4096


def is_address(parameter: Variable) -> bool:
    return parameter.by_reference or parameter.length is not None


def broken_calls(parameters: list[Variable]) -> Iterator[tuple[int, list[int]]]:
    """Argument lists with one fault each, after the number of the argument at fault."""
    sound = [ZEROS if is_address(parameter) else 0 for parameter in parameters]
    if parameters:
        yield len(sound), sound[:-1]
    for at, parameter in enumerate(parameters):
        if not is_address(parameter):
            continue
        addresses = [-4, MEMORY_BYTES, INT_MAX - 3]
        addresses += [ZEROS + 2] * (parameter.type != "char")
        is_init = parameters[-1].default == parameter.length
        addresses += [MEMORY_BYTES - 4] * (length_of(parameter) > 1 and not is_init)
        for address in addresses:
            yield at + 1, [*sound[:at], address, *sound[at + 1 :]]
        is_string = parameter.type == "char" and parameter.const and parameter.name != "data"
        if parameter.length == "" and not is_string:
            for length in (-1, MEMORY_BYTES, 2**30, INT_MAX):
                yield at + 2, [*sound[: at + 1], length, *sound[at + 2 :]]


def test_every_native_refuses_missing_arguments_and_wild_addresses(sm: Host) -> None:
    set_up(sm)
    # A struct_size that is good enough for the shim.
    sm.poke(ZEROS, bytes(cells(4)))
    for name, parameters in natives().items():
        for number, params in broken_calls(parameters):
            with pytest.raises(NativeError, match=rf"^{name}: argument {number} "):
                sm.call_raw(name.removeprefix("Navwise_"), *params)
    assert sm.call("NestPick", 0) == 2


def test_null_vector_is_refused_as_any_output(sm: Host) -> None:
    set_up(sm)
    sm.poke(ZEROS, bytes(cells(4)))
    for name, parameters in natives().items():
        for at, output in enumerate(parameters):
            if is_address(output) and not output.const:
                params = [ZEROS if is_address(parameter) else 0 for parameter in parameters]
                params[at] = NULL_VECTOR
                if output.length == "" or name.endswith("Init"):
                    params[at + 1] = 3
                with pytest.raises(NativeError, match=f"argument {at + 1} is NULL_VECTOR"):
                    sm.call_raw(name.removeprefix("Navwise_"), *params)
    assert sm.peek(NULL_VECTOR, 12) == bytes(12)


def test_the_shim_stays_inside_the_plugins_memory(extension: Extension, tmp_path: Path) -> None:
    """Every array ends on the last byte of the memory, where valgrind sees one step too far."""
    if (extension.platform, extension.api) != (LINUX_64, 8) or not shutil.which("valgrind"):
        pytest.skip("needs valgrind, and runs once")
    valgrind = ["valgrind", "-q", "--error-exitcode=9", "--leak-check=full"]
    host = Host(extension, tmp_path, valgrind)
    host.send("load")
    set_up(host)
    answered = 0
    for name, parameters in sorted(natives().items(), key=lambda item: "World" in item[0]):
        for size in (1, 4, 28):
            params: list[int] = []
            for before, parameter in zip([None, *parameters], parameters, strict=False):
                if is_address(parameter):
                    count = size if parameter.length == "" else length_of(parameter)
                    params.append(MEMORY_BYTES - count * (1 if parameter.type == "char" else 4))
                elif before and before.length == "" and parameter.type == "int":
                    params.append(size)
                else:
                    params.append(area(3) if parameter.name in ("area", "from", "to") else 0)
            with contextlib.suppress(NativeError):
                host.call_raw(name.removeprefix("Navwise_"), *params)
                answered += 1
    assert answered > len(natives())
    host.finish()


def test_a_string_must_end_inside_the_memory(sm: Host) -> None:
    set_up(sm)
    start = MEMORY_BYTES - 700
    sm.poke(start, b"n" * 700)
    with pytest.raises(NativeError, match="argument 1 is a string with no end"):
        sm.call_raw("NestAdd", start, ZEROS)
    sm.poke(MEMORY_BYTES - 1, b"\0")
    nest = sm.call_raw("NestAdd", start, ZEROS)
    assert sm.text("NestName", nest, maxlen=1000) == "n" * 699


def test_text_is_cut_between_characters(sm: Host) -> None:
    set_up(sm)
    nest = sm.call("NestAdd", "aé€", center(3))
    cuts = [sm.text("NestName", nest, maxlen=size) for size in range(1, 8)]
    assert cuts == ["", "a", "a", "aé", "aé", "aé", "aé€"]
    assert [sm.text("MeshLoad", "aé€", maxlen=size) for size in range(1, 8)] == cuts

    untouched = ctypes.create_string_buffer(b"kept")
    assert sm.call("NestName", nest, untouched, 0) == sm.call("Version", untouched, 0) == 0
    assert untouched.value == b"kept"


def test_a_short_list_takes_what_fits_and_tells_the_total(sm: Host) -> None:
    set_up(sm)
    out, total = cells(0, 0, 0), cells(0)
    assert sm.call("MeshAreas", out, 2, total) == 2
    assert (out[:], total[0]) == ([area(0), area(1), 0], LENGTH)
    assert sm.call("MeshAreas", out, 0, total) == 0 and total[0] == LENGTH
    with pytest.raises(NativeError, match="whole number of items"):
        sm.call("BombsSet", floats(*center(3), 0.0), 1)


def test_one_vector_can_be_both_input_and_output(sm: Host) -> None:
    set_up(sm)
    sm.poke(ZEROS, bytes(floats(800, 100, 77)))
    sm.call_raw("AreaFloorPoint", area(3), ZEROS, ZEROS)
    assert sm.peek(ZEROS, 12) == bytes(floats(800, 100, 0))


def test_the_librarys_errors_are_thrown_with_their_cause(sm: Host) -> None:
    with pytest.raises(NativeError, match="Navwise_AreaNearest: .*mesh"):
        sm.call("AreaNearest", center(3))
    set_up(sm)
    with pytest.raises(NativeError, match="position"):
        sm.call("AreaNearest", (math.nan, 0, 0))
    with pytest.raises(NativeError, match="77"):
        sm.call("AreaRecordStuck", 77)
    with pytest.raises(NativeError, match="%s%n"):
        sm.call("SettingsUnset", "%s%n")
    sm.call("WorldSetTime", 5.0)
    with pytest.raises(NativeError, match="time"):
        sm.call("WorldSetTime", 4.0)
