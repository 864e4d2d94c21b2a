"""What is in the archives of dist/ works where it is unpacked, and the same on every platform."""

import json
import re
import subprocess
from functools import cache
from pathlib import Path

import pytest
from builds import SOURCEMOD_OF_API, needs_packages, run_with_package, unpacked
from platforms import HERE, LINUX_64, PLATFORMS, ROOT, WINDOWS_64, Platform

pytestmark = needs_packages
LICENCES = {"LICENSE-MIT", "LICENSE-APACHE", "THIRD-PARTY.txt"}


def names_in(folder: Path) -> set[str]:
    return {file.name for file in folder.iterdir()}


@cache
def scenario(platform: Platform, seed: int = 1) -> str:
    """The seeded scenario's hashes, from a program linked by hand with the shared library."""
    return run_with_package(platform, HERE / "scenario.c", str(seed))


def test_the_scenario_exercises_every_subject_and_depends_on_its_seed() -> None:
    print(scenario(LINUX_64))
    lines = scenario(LINUX_64).splitlines()
    assert len(lines) == 8 and all(int(line.split()[1]) >= 10 for line in lines)
    assert not set(lines) & set(scenario(LINUX_64, 2).splitlines())


@pytest.mark.parametrize("platform", PLATFORMS, ids=str)
def test_the_scenario_hashes_the_same_on_every_platform(platform: Platform) -> None:
    for seed in (1, 2):
        assert scenario(platform, seed) == scenario(LINUX_64, seed)


@pytest.mark.parametrize("platform", PLATFORMS, ids=str)
def test_the_released_library_contains_a_panic_and_refuses_misuse(platform: Platform) -> None:
    run_with_package(platform, ROOT / "tests/c/abi_misuse.c")


@pytest.mark.parametrize("platform", PLATFORMS, ids=str)
def test_cmake_links_a_c_package_both_ways(platform: Platform, tmp_path: Path) -> None:
    package = unpacked(f"c-{platform}")
    assert LICENCES <= names_in(package)
    assert ("navwise.def" in names_in(package / "lib")) == platform.is_windows
    options = {
        "CMAKE_SYSTEM_NAME": platform.system.title(),
        "CMAKE_C_COMPILER": platform.compiler,
        "CMAKE_C_FLAGS": " ".join(platform.flags),
        "CMAKE_PREFIX_PATH": package,
    }
    defines = [f"-D{name}={value}" for name, value in options.items()]
    subprocess.run(["cmake", "-S", HERE / "cmake", "-B", tmp_path, *defines], check=True)
    subprocess.run(["cmake", "--build", tmp_path], check=True)
    suffix = ".exe" * platform.is_windows
    assert platform.run(tmp_path / f"with_static{suffix}") == scenario(LINUX_64)
    shared = platform.run(tmp_path / f"with_shared{suffix}", libraries=package / "bin")
    assert shared == scenario(LINUX_64)


@pytest.mark.parametrize("system", ["linux", "windows"])
@pytest.mark.parametrize("sourcemod", SOURCEMOD_OF_API.values())
def test_a_server_archive_is_laid_out_as_sourcemod_is(system: str, sourcemod: str) -> None:
    addons = unpacked(f"{sourcemod}-{system}")
    assert addons.name == "addons"
    home = addons / "sourcemod"
    assert (home / "plugins/navwise.smx").read_bytes().startswith(b"FFPS")
    assert names_in(home / "configs") == {"navwise.example.cfg"}, "an upgrade keeps navwise.cfg"
    for file in ("scripting/navwise.sp", "scripting/include/navwise/internal/steering.inc"):
        assert (home / file).read_bytes() == (ROOT / "plugin_glue" / file).read_bytes()
    assert LICENCES | {"LICENSE-GPL", "server.md"} <= names_in(home / "docs/navwise")


def test_the_program_says_the_same_on_linux_and_windows(tmp_path: Path) -> None:
    def answers(platform: Platform) -> list[object]:
        package = unpacked(f"program-{platform}")
        assert LICENCES <= names_in(package)
        program = package / ("navwise" + ".exe" * platform.is_windows)
        folder = tmp_path / f"my maps {platform}"
        platform.run(program, "demo", "--write", folder)
        (level,) = folder.glob("*.vmf")
        audit = json.loads(platform.run(program, "audit", level, "--policy", "stock", "--json"))
        assert 0 < audit["starved_share"] < 1
        platform.run(program, "report", level, "--output", folder / "report.html")
        page = (folder / "report.html").read_text(encoding="utf-8")
        assert "<canvas" in page and level.stem in page
        distances = json.loads(platform.run(program, "distances", level, "--json"))
        return [audit["starved_share"], audit["findings"], distances["areas"], page]

    assert answers(WINDOWS_64) == answers(LINUX_64)


def test_the_binary_check_finds_each_fault(tmp_path: Path) -> None:
    source = tmp_path / "faulty.c"
    source.write_text(
        "#define _GNU_SOURCE\n#include <unistd.h>\nint extra(void) { return gettid(); }\n"
    )
    flags = ["-shared", "-fPIC", "-Wl,-z,execstack,--no-as-needed", "-lstdc++", "-lgcc_s"]
    library = LINUX_64.compile("faulty.so", source, *flags)
    command = [ROOT / "scripts/packaging/check", "linux-x86_64", library, "GetSMExtAPI"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert set(re.findall(r"faulty.so: (.*)", result.stderr)) == {
        "needs libstdc++.so.6",
        "needs libgcc_s.so.1",
        "needs glibc 2.30, newer than 2.17",
        "has an executable stack",
        "exports extra",
        "does not export GetSMExtAPI",
    }
