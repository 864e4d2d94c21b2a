"""Builds the programs that the replay tests run, and opens replays as the docs tell trainers to."""

import functools
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
BUILT = ROOT / "target/debug"


@functools.cache
def build() -> None:
    packages = ["-p", "navwise", "-p", "navwise-cli"]
    subprocess.run(["cargo", "build", "-q", *packages], cwd=ROOT, check=True)


@functools.cache
def c_program(source: str, *libraries: str) -> Path:
    """Compiles a file that is named from the tests' folder."""
    build()
    program = BUILT / f"test-{Path(source).stem}"
    flags = [
        "-Wall",
        "-Wextra",
        "-Werror",
        f"-I{ROOT}/include",
        f"-L{BUILT}",
        f"-Wl,-rpath,{BUILT}",
    ]
    subprocess.run(["cc", *flags, ROOT / "tests" / source, "-o", program, *libraries], check=True)
    return program


def navwise(*arguments: str | Path, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    build()
    command = [BUILT / "navwise", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def main_files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.npy")) if ".slots" not in path.name]


def load(path: Path) -> pd.DataFrame:
    """One replay with all its slots, memory-mapped."""
    frames = pd.DataFrame(np.load(path, mmap_mode="r"))
    for further in sorted(path.parent.glob(f"{path.stem}.slots*.npy")):
        slots = pd.DataFrame(np.load(further, mmap_mode="r"))
        frames = frames.merge(slots, on=["time", "bot", "human"])
    return frames
