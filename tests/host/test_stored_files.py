"""Each released library writes its journal and replays, with its own threads and file system."""

from pathlib import Path

import numpy as np
import pytest
from builds import needs_packages, unpacked
from platforms import PLATFORMS, ROOT, Platform

pytestmark = [needs_packages, pytest.mark.parametrize("platform", PLATFORMS, ids=str)]


def run_c_test(platform: Platform, name: str) -> None:
    package = unpacked(f"c-{platform}")
    library = package / ("lib/navwise.lib" if platform.is_windows else "lib/libnavwise.so")
    source = ROOT / f"tests/c/{name}.c"
    program = platform.compile(name, source, f"-I{package}/include", library, "-lm")
    platform.run(program, libraries=package / ("bin" if platform.is_windows else "lib"))


def test_a_journal_is_written(
    platform: Platform, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    run_c_test(platform, "watch")
    (journal,) = tmp_path.glob("journals/*.csv")
    kinds = [line.split(",")[0] for line in journal.read_text().splitlines()[2:]]
    assert kinds == ["stuck", "give_up", "death"]


def test_a_replay_loads_in_numpy(
    platform: Platform, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    run_c_test(platform, "observe")
    (replay,) = (tmp_path / "replays é [1]").glob("*.npy")
    frames = np.load(replay)[["time", "bot", "self_position_x", "wish_forward", "buttons"]]
    assert frames.tolist() == [(1, 1, 1, 450, 1), (4, 1, 4, 450, 4)]
