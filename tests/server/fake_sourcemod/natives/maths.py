"""Floats, vectors and random numbers."""

import math
import operator
import random
from collections.abc import Callable

from ..host import Part, SourceMod
from ..plugin import Plugin
from ..registry import native
from ..values import Ref, Vector


def _divide(left: float, right: float) -> float:
    return left / right if right else left * math.copysign(math.inf, right)


def _binary(function: Callable[[float, float], float], *names: str) -> None:
    @native(*names)
    def call(_: Plugin, left: float, right: float) -> float:
        return function(left, right)


def _unary(function: Callable[[float], float], *names: str) -> None:
    @native(*names)
    def call(_: Plugin, value: float) -> float:
        return function(value)


_binary(operator.add, "FloatAdd", "__FLOAT_ADD__")
_binary(operator.sub, "FloatSub", "__FLOAT_SUB__")
_binary(operator.mul, "FloatMul", "__FLOAT_MUL__")
_binary(_divide, "FloatDiv", "__FLOAT_DIV__")
_binary(math.fmod, "FloatMod", "__FLOAT_MOD__")
_binary(lambda left, right: (left > right) - (left < right), "FloatCompare")
_binary(math.pow, "Pow")
_binary(math.atan2, "ArcTangent2")
for _name in ("gt", "ge", "lt", "le", "eq", "ne"):
    _binary(getattr(operator, _name), f"__FLOAT_{_name.upper()}__")
_unary(operator.not_, "__FLOAT_NOT__")
_unary(abs, "FloatAbs")
_unary(lambda value: math.sqrt(value) if value >= 0 else math.nan, "SquareRoot")
_unary(math.sin, "Sine")
_unary(math.cos, "Cosine")
_unary(math.exp, "Exponential")
_unary(math.floor, "RoundToFloor")
_unary(math.ceil, "RoundToCeil")
_unary(math.trunc, "RoundToZero")
_unary(round, "RoundToNearest")


@native("float")
def int_to_float(_: Plugin, value: int) -> float:
    return float(value)


def facing(angles: Vector) -> Vector:
    pitch, yaw = math.radians(angles[0]), math.radians(angles[1])
    return math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), -math.sin(pitch)


@native("GetVectorLength")
def length(_: Plugin, vector: Vector, squared: bool) -> float:
    return float(math.hypot(*vector) ** (2 if squared else 1))


@native("GetVectorDistance")
def distance(_: Plugin, first: Vector, second: Vector, squared: bool) -> float:
    return float(math.dist(first, second) ** (2 if squared else 1))


@native("GetVectorDotProduct")
def dot(_: Plugin, first: Vector, second: Vector) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))


@native("NormalizeVector")
def normalize(_: Plugin, vector: Vector, out: Ref) -> float:
    size = math.hypot(*vector)
    out.set_all(value / (size or 1.0) for value in vector)
    return size


@native("GetVectorAngles")
def vector_angles(_: Plugin, vector: Vector, out: Ref) -> None:
    x, y, z = vector
    pitch, yaw = math.atan2(-z, math.hypot(x, y)), math.atan2(y, x)
    out.set(math.degrees(pitch) % 360.0, math.degrees(yaw) % 360.0, 0.0)


@native("GetAngleVectors")
def angle_vectors(plugin: Plugin, angles: Vector, forward: Ref, right: Ref, up: Ref) -> None:
    """Roll is ignored: players have none."""
    pitch, yaw, _ = angles
    for out, turned in ((forward, (pitch, yaw)), (right, (0.0, yaw - 90)), (up, (pitch - 90, yaw))):
        if not plugin.is_null(out):
            out.set_all(facing((*turned, 0.0)))


class Dice(Part):
    def __init__(self, host: SourceMod) -> None:
        super().__init__(host)
        self.random = random.Random(1)


@native("GetURandomInt")
def random_cell(plugin: Plugin) -> int:
    return plugin.host.part(Dice).random.getrandbits(31)


@native("GetRandomInt")
def random_int(plugin: Plugin, low: int, high: int) -> int:
    return plugin.host.part(Dice).random.randint(low, high)


@native("GetRandomFloat")
def random_float(plugin: Plugin, low: float, high: float) -> float:
    return plugin.host.part(Dice).random.uniform(low, high)
