"""After an error the world is unchanged and the outputs are zero, for every call in the header.

Two worlds get the same seeded random calls, except that a call which fails on the first is never
made on the second. If the failure changed anything, the two give different answers later.
"""

import ctypes
import math
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
HEADER = re.sub(r"//.*", "", (ROOT / "include/navwise.h").read_text())
PANIC, POISONED, BAD_HANDLE, SHORT_BUFFER = -1, -2, -3, -6
AREAS, ROOM, UNWRITTEN = 12, 256, 0xAA
SCALARS = {
    "float": ctypes.c_float,
    "double": ctypes.c_double,
    "int32_t": ctypes.c_int32,
    "uint32_t": ctypes.c_uint32,
    "size_t": ctypes.c_size_t,
    "char": ctypes.c_char,
    "void": ctypes.c_char,
}
DECLARATION = r"(const )?(?:struct )?(\w+) (\*?)(\w+)(?:\[(\d+)\])?"
STRUCTS = dict(re.findall(r"typedef struct (\w+) \{(.*?)\}", HEADER, re.DOTALL))
CALLS = {
    name: re.findall(DECLARATION, rest)
    for name, rest in re.findall(r"navwise_(\w+)\(NavwiseWorld world([^)]*)\)", HEADER)
}
# These end the world under test or write files.
LEFT_OUT = {"world_destroy", "recording_start", "journal_set_folder"}
# These wipe so much that they would hide a difference, so they are made only now and then.
RARE = {"world_new_map", "world_new_round", "world_set_seed", "mesh_commit", "nest_clear"}
SETTINGS = {"avoid": "on", "rescue": "on", "min_distance": "100", "stuck_prone_count": "1"}


def c_type(name):
    if name not in SCALARS:
        fields = [
            (field, c_type(kind) * int(length) if length else c_type(kind))
            for _, kind, _, field, length in re.findall(DECLARATION, STRUCTS[name])
        ]
        SCALARS[name] = type(name, (ctypes.Structure,), {"_fields_": fields})
    return SCALARS[name]


@pytest.fixture(scope="module")
def library():
    subprocess.run(["cargo", "build", "-q", "-p", "navwise"], cwd=ROOT, check=True)
    return ctypes.CDLL(ROOT / "target/debug/libnavwise.so")


def vector(x, y=50):
    return ctypes.byref(c_type("NavwiseVec3")(x, y, 0))


def furnished(library):
    """A world with a row of areas 100 wide that all see their neighbour, a hatch and three nests."""
    handle = ctypes.c_uint32()
    library.navwise_world_create(ctypes.byref(handle))
    world, zero = handle.value, ctypes.c_float(0)
    for key, value in SETTINGS.items():
        assert library.navwise_settings_set(world, key.encode(), value.encode()) == 0
    library.navwise_mesh_begin(world)
    for area in range(1, AREAS + 1):
        corners = vector(100 * area - 100, 0), vector(100 * area, 100)
        library.navwise_mesh_add_area(world, area, *corners, zero, zero, 0)
        if area > 1:
            library.navwise_mesh_add_link(world, area, area - 1, 3)
            library.navwise_mesh_add_link(world, area - 1, area, 1)
            library.navwise_mesh_add_sight(world, area - 1, area, 2)
    assert library.navwise_mesh_commit(world) == library.navwise_hatch_set(world, vector(50)) == 0
    for x in (350, 750, 1150):
        assert library.navwise_nest_add(world, b"a", vector(x), ctypes.byref(handle)) == 0
    return world


class Arguments:
    """Makes arguments that suit their names and types, and now and then a bad one."""

    def __init__(self, seed, faults):
        self.random = random.Random(seed)
        self.faults = faults
        self.now = 0.0

    def is_faulty(self):
        return self.random.random() < self.faults

    def value(self, kind, name):
        pick = self.random
        if kind == "NavwiseVec3":
            x = math.nan if self.is_faulty() else pick.uniform(0, 100 * AREAS)
            return c_type(kind)(x, 50, 0)
        if kind in STRUCTS:
            made = c_type(kind)()
            for _, inner, _, field, length in re.findall(DECLARATION, STRUCTS[kind]):
                if field == "struct_size":
                    made.struct_size = ctypes.sizeof(made)
                elif not length:
                    # One struct has many fields, so each is at fault less often.
                    self.faults /= 4
                    setattr(made, field, self.value(inner, field))
                    self.faults *= 4
            return made
        if kind == "double":
            self.now += pick.random()
            return ctypes.c_double(-1 if self.is_faulty() else self.now)
        if kind == "float":
            return ctypes.c_float(math.nan if self.is_faulty() else pick.choice([1, 20, 80]))
        if self.is_faulty() and kind != "void":
            return c_type(kind)(999)
        if "team" in name or name == "winner":
            return c_type(kind)(pick.choice([2, 3]))
        is_area = "area" in name or name in ("from", "to")
        return c_type(kind)(pick.randint(1, AREAS) if is_area else pick.randrange(3))

    def of(self, parameters):
        """One call's arguments. An output is given as its type and whether it is a list."""
        made = []
        for at, (const, kind, pointer, name, _) in enumerate(parameters):
            is_list = [each[1:3] for each in parameters[at + 1 : at + 2]] == [("size_t", "")]
            if kind == "size_t" and not pointer:
                counts = [0, 1, 1, 3] if parameters[at - 1][0] else [0, 1, ROOM, ROOM]
                made.append(ctypes.c_size_t(self.random.choice(counts)))
            elif not pointer:
                made.append(self.value(kind, name))
            elif self.is_faulty():
                made.append(None)
            elif not const:
                made.append((c_type(kind), is_list))
            elif kind == "char":
                made.append(self.random.choice([b"a", b"patience", b"3", b"avoid_limit"]))
            else:
                made.append((c_type(kind) * 3)(*(self.value(kind, name) for _ in range(3))))
        return made


def call(library, name, world, arguments):
    """Gives the status and the bytes of each output, and checks that an error zeroed them."""
    outputs, values, zeroed = [], [], []
    for argument, following in zip(arguments, [*arguments[1:], None], strict=False):
        if isinstance(argument, tuple):
            kind, is_list = argument
            size = ctypes.sizeof(kind)
            argument = ctypes.create_string_buffer(bytes([UNWRITTEN]) * size * ROOM)
            outputs.append(argument)
            if not is_list or (kind is ctypes.c_char and following.value):
                zeroed.append((argument, size))
        values.append(argument)
    status = getattr(library, f"navwise_{name}")(world, *values)
    assert status not in (PANIC, POISONED), name
    if status < 0 and status != SHORT_BUFFER:
        assert not any(any(output.raw[:size]) for output, size in zeroed), name
    return status, [output.raw for output in outputs]


def test_a_bad_handle_zeroes_the_outputs_of_every_call(library):
    arguments = Arguments(seed=0, faults=0)
    for name, parameters in CALLS.items():
        for _ in range(5):
            assert call(library, name, 0, arguments.of(parameters))[0] == BAD_HANDLE


def test_a_call_that_fails_changes_no_later_answer(library):
    names = sorted(CALLS.keys() - LEFT_OUT)
    weights = [0.05 if name in RARE else 1 for name in names]
    done, failed = Counter(), Counter()
    for seed in range(30):
        arguments = Arguments(seed, faults=0.1)
        first, second = furnished(library), furnished(library)
        errors = []
        for name in arguments.random.choices(names, weights, k=1000):
            given = arguments.of(CALLS[name])
            answer = call(library, name, first, given)
            if answer[0] < 0:
                errors.append(name)
            else:
                is_same = answer == call(library, name, second, given)
                assert is_same, f"seed {seed}: {name} differs after the errors of {errors[-20:]}"
                done[name] += 1
        failed.update(errors)
        library.navwise_world_destroy(first), library.navwise_world_destroy(second)
    print("never done:", set(names) - set(done), "never failed:", set(names) - set(failed))
    assert len(done) > 0.9 * len(names) and len(failed) > 0.8 * len(names)
