"""Builds every C test and example against the shared library, and runs it under a memory checker."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from released import RELEASE, upgraded_program

ROOT = Path(__file__).resolve().parents[2]
DEBUG = ROOT / "target/debug"
VALGRIND = ["valgrind", "-q", "--error-exitcode=9", "--leak-check=full"]
VALGRIND += ["--errors-for-leak-kinds=definite,indirect"]
# These measure the process or need real threads, which a memory checker would disturb.
UNCHECKED = {"limits", "soak", "threads"}
PROGRAMS = [
    *sorted(ROOT.glob("tests/c/*.c")),
    *sorted(set(ROOT.glob("examples/*.c")) - {ROOT / "examples/pick_nest.c"}),
]


@pytest.fixture(scope="module", autouse=True)
def built():
    subprocess.run(
        ["cargo", "build", "-q", "-p", "navwise", "-p", "navwise-cli"], cwd=ROOT, check=True
    )


def run(source, folder, *arguments):
    checked = source.stem not in UNCHECKED
    checker = VALGRIND if checked and shutil.which("valgrind") else []
    sanitizer = ["-fsanitize=address"] if checked and not checker else []
    program = folder / source.stem
    subprocess.run(
        [os.environ.get("CC", "cc"), "-std=gnu11", "-g", "-Wall", "-Wextra", "-Werror", *sanitizer]
        + [f"-I{ROOT}/include", source, f"-L{DEBUG}", f"-Wl,-rpath,{DEBUG}"]
        + ["-lnavwise", "-lm", "-pthread", "-o", program],
        check=True,
    )
    # A backtrace would fill caches that the checker reports.
    environment = {**os.environ, "RUST_BACKTRACE": "0", "SOURCE_DIR": str(RELEASE)}
    # Freed blocks in glibc's per-thread cache would count as used.
    environment["GLIBC_TUNABLES"] = "glibc.malloc.tcache_count=0"
    done = subprocess.run(
        [*checker, program, *arguments],
        cwd=folder,
        env=environment,
        text=True,
        capture_output=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: str(path.relative_to(ROOT)))
def test_program_passes_its_own_checks(source, tmp_path):
    run(source, tmp_path)


def test_the_released_program_passes_its_own_checks(tmp_path):
    run(upgraded_program(tmp_path), tmp_path)


def test_the_nest_example_runs_on_the_demo_map(tmp_path):
    subprocess.run(
        [DEBUG / "navwise", "demo", "--write", tmp_path], check=True, capture_output=True
    )
    lines = run(ROOT / "examples/pick_nest.c", tmp_path, "mvm_demo.nav").splitlines()
    assert lines[0].startswith("nest ")
    assert lines[1:] == ["a stuck and a death cost 1010", "in the next round they cost 10"]


@pytest.mark.parametrize("compiler", [["cc", "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++11"]])
def test_the_header_stands_alone(compiler):
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-pedantic"]
    subprocess.run([*compiler, *flags, ROOT / "include/navwise.h"], check=True)
