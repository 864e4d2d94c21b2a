"""Where the files under test come from."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest
from platforms import LINUX_64, PLATFORMS, ROOT, WORK, Platform

TESTS_PACKAGES = bool(os.environ.get("NAVWISE_TEST_PACKAGES"))
BUILDS = [(p, api) for p in (PLATFORMS if TESTS_PACKAGES else [LINUX_64]) for api in (8, 9)]
SOURCEMOD_OF_API = {8: "sourcemod-1.11-1.12", 9: "sourcemod-1.13"}

needs_packages = pytest.mark.skipif(not TESTS_PACKAGES, reason="scripts/test-packages runs this")


@cache
def unpacked(kind: str) -> Path:
    """The one top folder of dist/navwise-VERSION-KIND, unpacked afresh."""
    (archive,) = (ROOT / "dist").glob(f"navwise-*-{kind}.*")
    folder = WORK / "unpacked here" / kind
    shutil.rmtree(folder, ignore_errors=True)
    shutil.unpack_archive(archive, folder)
    (top,) = folder.iterdir()
    return top


@cache
def _build_for_this_machine() -> None:
    subprocess.run([ROOT / "scripts/build-extension"], check=True)


def extension_file(platform: Platform, api: int) -> Path:
    if not TESTS_PACKAGES:
        _build_for_this_machine()
        return ROOT / f"target/extension/api{api}/navwise.ext.so"
    folder = unpacked(f"{SOURCEMOD_OF_API[api]}-{platform.system}") / "sourcemod/extensions"
    name = "navwise.ext.dll" if platform.is_windows else "navwise.ext.so"
    return folder / name if platform.arch == "x86" else folder / "x64" / name


def run_with_package(platform: Platform, source: Path, *arguments: str) -> str:
    """What a C program prints, linked by hand with the shared library of the platform's package."""
    package = unpacked(f"c-{platform}")
    library = package / ("lib/navwise.lib" if platform.is_windows else "lib/libnavwise.so")
    program = platform.compile(source.stem, source, f"-I{package}/include", library, "-lm")
    folder = package / ("bin" if platform.is_windows else "lib")
    return platform.run(program, *arguments, libraries=folder)
