"""Replays that `navwise simulate` records, and the trainers' page, which starts from them."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from replay_tools import ROOT, load, main_files, navwise


def simulate(folder: Path, name: str, *arguments: str) -> Path:
    """Records on the demo map into `folder / name`."""
    navwise("demo", "--write", folder / name).check_returncode()
    record = folder / name / "replays"
    done = navwise("simulate", folder / name / "mvm_demo.vmf", "--record", record, *arguments)
    assert done.returncode == 0, done.stderr
    return record


def contents(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def test_one_seed_gives_the_same_bytes_twice_and_another_does_not(tmp_path: Path) -> None:
    first, again, other = (
        contents(simulate(tmp_path, name, "--bots", "4", "--rounds", "2", "--seed", seed))
        for name, seed in [("first", "7"), ("again", "7"), ("other", "8")]
    )
    assert len(first) == 4 and first == again
    assert first != other


def test_each_round_is_a_sound_replay_whose_fields_are_the_schemas(tmp_path: Path) -> None:
    columns = [
        column["name"] for column in json.loads(navwise("schema", "--json").stdout)["columns"]
    ]
    paths = main_files(simulate(tmp_path, "match", "--bots", "4", "--rounds", "2"))
    assert len(paths) == 2
    for number, path in enumerate(paths, 1):
        frames = pd.DataFrame(np.load(path))
        assert list(frames.columns[3:-7]) == columns
        assert (frames["context_round"] == number).all() and frames["time"].is_monotonic_increasing
        assert frames.groupby("time")["context_round_ended"].max().tolist()[-2:] == [0, 1]
        assert (frames["wish_forward"] > 0).any() and frames["nav_has_route"].any()
        summary = json.loads(navwise("replay", path, "--json").stdout)
        assert (summary["frames"], summary["damage"], summary["simulated"]) == (
            len(frames),
            [],
            True,
        )


def test_with_slots_for_22_robots_each_sees_where_the_others_stand(tmp_path: Path) -> None:
    slots = ["--set", "teammate_slots=21", "--set", "opponent_slots=22", "--set", "frame_rate=1"]
    [path] = main_files(simulate(tmp_path, "crowd", "--bots", "44", "--rounds", "1", *slots))
    frames = load(path)
    assert len(frames) == len(np.load(path, mmap_mode="r"))
    moment = frames[frames["time"] == frames["time"].iloc[len(frames) // 2]].sort_values("bot")
    robots = moment.query("self_team == 3")["self_position_x"].tolist()
    defender = moment.query("self_team == 2").iloc[0]
    assert len(robots) >= 22
    assert [defender[f"opponent{slot}_position_x"] for slot in range(22)] == robots[:22]


def test_an_unwritable_folder_is_bad_input(tmp_path: Path) -> None:
    navwise("demo", "--write", tmp_path).check_returncode()
    done = navwise("simulate", "mvm_demo.vmf", "--record", "mvm_demo.nav/replays", folder=tmp_path)
    assert done.returncode == 2 and "cannot create the folder mvm_demo.nav/replays" in done.stderr


def test_the_commands_and_examples_of_the_replay_page_run(tmp_path: Path) -> None:
    page = (ROOT / "docs/training.md").read_text(encoding="utf-8").split("## Replays")[1]
    commands = re.findall(r"^ {4,}navwise (.*)", page, re.MULTILINE)
    assert len(commands) >= 5
    for arguments in commands:
        done = navwise(*shlex.split(arguments), folder=tmp_path)
        assert done.returncode == 0, done.stderr

    blocks = re.findall(r"^( *)```python\n(.*?)^ *```", page, re.MULTILINE | re.DOTALL)
    script = "".join(re.sub(f"(?m)^{indent}", "", code) for indent, code in blocks)
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "self_position_x" in printed
