"""Heat and tracks from journals and replays."""

import subprocess

import numpy as np
from report_page import PROGRAM, ROOT

JOURNAL = """# navwise journal 1
kind,setpos,area,team,mission,time
stuck,setpos 2700 100 0,11,3,,2024-01-01T00:00:00Z
stuck,setpos 2710 90 0,999,3,,2024-01-01T00:00:01Z
death,setpos 2700 100 0,11,2,,2024-01-01T00:00:02Z
give_up,setpos 1600 2400 384,97,3,,2024-01-01T00:00:03Z
death,setpos 0 9000 0,1,3,,2024-01-01T00:00:04Z
stuck,setp"""


def test_a_journal_becomes_heat_where_its_positions_lie(open_report, demo):
    demo.with_name("journal-mvm_demo.csv").write_text(JOURNAL)
    report = open_report(demo, "--journal", demo.parent)
    assert "5, 1 of them off this mesh" in report.text("facts")
    report.page.mouse.move(*report.pixel(2700, 100))
    assert report.text("readout").endswith("2 stucks · 1 death")
    assert "give-ups" in report.text("legend")
    shown = report.color(1664, 2480)
    report.page.uncheck("#show-give_up")
    assert report.color(1664, 2480) != shown


def test_a_replay_becomes_tracks_deaths_and_stucks(open_report, demo):
    sample = ROOT / "tests" / "compat" / "v0.1"
    for file in sample.glob("replay.*"):
        demo.with_name(file.name).write_bytes(file.read_bytes())
    frames = np.load(demo.with_name("replay.npy"), mmap_mode="r+")
    frames["self_dead"] = 1
    # One robot walks 100 units a frame along the first lane, and dies in the third frame.
    bots, counts = np.unique(frames["bot"], return_counts=True)
    assert counts.max() >= 3
    alive = np.flatnonzero(frames["bot"] == bots[counts.argmax()])[:2]
    for name, values in {
        "self_dead": 0,
        "self_team": 3,
        "self_position_x": [2600, 2700],
        "self_position_y": 100,
        "self_position_z": 0,
        "nav_stucks": [1, 2],
    }.items():
        frames[name][alive] = values
    frames.flush()

    report = open_report(demo, "--replay", demo.with_name("replay.npy"))
    points = [[2600, 100, 0], [2700, 100, 0]]
    assert report.read("DATA.tracks") == [{"team": "BLU", "points": points}]
    report.page.mouse.move(*report.pixel(2700, 100))
    assert report.text("readout").endswith("2 stucks · 1 death")
    assert "BLU track" in report.text("legend")


def test_a_folder_with_no_replay_of_the_map_is_refused(demo):
    command = [PROGRAM, "report", demo, "--replay", ROOT / "tests" / "compat" / "v0.1"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=demo.parent, check=False)
    assert done.returncode == 2
    assert "holds no replay of mvm_demo" in done.stderr
