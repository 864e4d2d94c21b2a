"""Replays that a C program records, read by real numpy and pandas."""

import json
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from replay_tools import BUILT, ROOT, c_program, load, main_files, navwise


def test_refused_calls_leave_earlier_frames_whole(tmp_path: Path) -> None:
    subprocess.run([c_program("c/observe.c", "-lnavwise", "-lm")], cwd=tmp_path, check=True)
    [path] = main_files(tmp_path / "replays é [1]")
    fields = ["time", "bot", "self_position_x", "teammate0_position_y", "view_yaw", "buttons"]
    assert load(path)[fields].to_numpy().tolist() == [[1, 1, 1, 2, 20, 1], [4, 1, 4, 2, 20, 4]]
    description = json.loads(path.with_suffix(".json").read_text())
    expected = {"map": "mvm_c", "mission": "mvm_c_expert", "tick_rate": 66, "simulated": False}
    assert expected.items() <= description.items()


@pytest.mark.parametrize("attempt", range(3))
def test_a_recorder_killed_in_mid_write_leaves_every_flushed_frame(
    tmp_path: Path, attempt: int
) -> None:
    recorder = c_program("replays/recorder.c", "-lnavwise")
    with subprocess.Popen([recorder, tmp_path], stdout=subprocess.PIPE) as process:
        assert process.stdout
        try:
            flushed = int([process.stdout.readline() for _ in range(attempt + 1)][-1])
            # A file grows only while rows are being appended that its header does not count yet.
            size = sum(path.stat().st_size for path in main_files(tmp_path))
            while process.poll() is None:
                if sum(path.stat().st_size for path in main_files(tmp_path)) > size:
                    break
                time.sleep(0.0002)
        finally:
            process.kill()
    assert process.returncode == -signal.SIGKILL

    frames = pd.concat(map(load, main_files(tmp_path)))
    assert len(frames) >= flushed > 0
    assert (frames["self_position_x"] == frames["time"]).all()
    assert (frames["buttons"] == frames["time"]).all()
    assert (frames.query("bot <= 6")["opponent21_position_y"] == 28).all()

    last, repaired = main_files(tmp_path)[-1], tmp_path / "whole.npy"
    assert navwise("replay", last, "--repair", repaired).returncode == 0
    assert navwise("replay", repaired).returncode == 0
    assert len(np.load(repaired)) >= len(np.load(last))


def test_the_library_unloads_after_it_has_recorded(tmp_path: Path) -> None:
    command = [c_program("replays/reload.c", "-ldl"), BUILT / "libnavwise.so", tmp_path]
    assert subprocess.check_output(command, text=True) == "unloaded\n"


def test_numpy_and_the_csv_export_agree_on_the_version_1_replay(tmp_path: Path) -> None:
    path = ROOT / "tests/compat/v0.1/replay.npy"
    assert navwise("replay", path, "--csv", tmp_path / "out.csv").returncode == 0
    frames = load(path)
    assert frames.query("bot == 1")["opponent3_position_y"].tolist() == [30, 60, 90]
    exported = pd.read_csv(tmp_path / "out.csv", dtype=frames.dtypes.to_dict())
    pd.testing.assert_frame_equal(exported, frames, check_like=True, check_exact=True)


def test_a_replay_that_numpy_has_filtered_and_saved_still_reads(tmp_path: Path) -> None:
    for name in ("replay.npy", "replay.slots1.npy"):
        rows = np.load(ROOT / "tests/compat/v0.1" / name)
        np.save(tmp_path / name, rows[rows["human"] == 1])
    (tmp_path / "replay.json").write_bytes((ROOT / "tests/compat/v0.1/replay.json").read_bytes())
    summary = json.loads(navwise("replay", tmp_path / "replay.npy", "--json").stdout)
    assert (summary["frames"], summary["bots"], summary["damage"]) == (3, [1], [])
