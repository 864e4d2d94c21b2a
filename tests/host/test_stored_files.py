"""Each released library writes its journal and replays, with its own threads and file system."""

from pathlib import Path

import numpy as np
import pytest
from builds import needs_packages, run_with_package
from platforms import PLATFORMS, ROOT, Platform

pytestmark = [needs_packages, pytest.mark.parametrize("platform", PLATFORMS, ids=str)]


def test_a_journal_is_written(
    platform: Platform, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    run_with_package(platform, ROOT / "tests/c/watch.c")
    (journal,) = tmp_path.glob("journals/*.csv")
    kinds = [line.split(",")[0] for line in journal.read_text().splitlines()[2:]]
    assert kinds == ["stuck", "give_up", "death"]


def test_a_replay_loads_in_numpy(
    platform: Platform, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    run_with_package(platform, ROOT / "tests/c/observe.c")
    (replay,) = (tmp_path / "replays é [1]").glob("*.npy")
    frames = np.load(replay)[["time", "bot", "self_position_x", "wish_forward", "buttons"]]
    assert frames.tolist() == [(1, 1, 1, 450, 1), (4, 1, 4, 450, 4)]
