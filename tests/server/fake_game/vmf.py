"""Turns a real .vmf and the .nav beside it into a map."""

import re
from pathlib import Path

import numpy as np
from fake_sourcemod.schema import CLASSES
from fake_sourcemod.values import Vector

from .maps import Map, Placement, Plane


def _vector(text: str) -> Vector:
    x, y, z = map(float, text.split())
    return x, y, z


def _plane(points: list[Vector]) -> Plane:
    first, second, third = np.array(points)
    normal = np.cross(first - second, third - second)
    x, y, z = (normal / np.linalg.norm(normal)).tolist()
    return (x, y, z), float(np.dot((x, y, z), first))


def _placement(block: str) -> Placement | None:
    keys = {k.lower(): v for k, v in re.findall(r'^\t"(.*?)" "(.*?)"', block, re.MULTILINE)}
    if keys["classname"] not in CLASSES or keys["classname"] == "tf_gamerules":
        return None
    origin = _vector(keys.get("origin", "0 0 0"))
    placement = Placement(
        keys["classname"],
        origin,
        keys.get("targetname", ""),
        int(keys.get("teamnum", "0")),
        keys.get("startdisabled", "0") == "1",
    )
    corners = []
    for solid in block.split("\n\tsolid")[1:]:
        sides = re.findall(r'"plane" "\((.*?)\) \((.*?)\) \((.*?)\)"', solid)
        faces = [[_vector(point) for point in side] for side in sides]
        placement.solids.append([_plane(face) for face in faces])
        corners += [point for face in faces for point in face]
    if corners:
        # Hammer and the decompiler both give a plane by three of the solid's own corners.
        relative = np.array(corners) - origin
        placement.box = tuple(relative.min(axis=0).tolist()), tuple(relative.max(axis=0).tolist())
    return placement


def read_map(path: Path) -> Map:
    blocks = re.findall(r"^entity\n(.*?)^}", path.read_text("latin-1"), re.MULTILINE | re.DOTALL)
    entities = [placement for block in blocks if (placement := _placement(block))]
    return Map(path.stem, path.with_suffix(".nav").read_bytes(), entities)
