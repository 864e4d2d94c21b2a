"""Worst spots and tracks from journals and replays."""

import itertools
import math
import random
import subprocess

import numpy as np
import pytest
from report_page import PROGRAM, ROOT, navwise, real_map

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
    assert "1 damaged line passed over in journal-mvm_demo.csv" in report.text("warnings")
    report.page.mouse.move(*report.pixel(2700, 100))
    assert report.text("readout").endswith("2 stucks · 1 death")
    assert "give-ups" in report.text("legend")
    shown = report.color(1600, 2400)
    report.page.uncheck("#show-give_up")
    assert report.color(1600, 2400) != shown


def test_a_stall_is_listed_with_its_causes(open_report, demo):
    rows = ["stall:wedged", "stall:trapped", "stall:wedged", "stall:of_a_later_release"]
    journal = demo.with_name("journal-mvm_demo.csv")
    journal.write_text(
        "kind,setpos,team\n" + "".join(f"{row},setpos 2700 100 0,3\n" for row in rows)
    )
    listed = open_report(demo, "--journal", journal).text("spots-stall")
    assert "4 stalled waves" in listed and "setpos 2700 100 0" in listed and "in a pit" in listed
    assert listed.count("a robot is wedged off the ground") == 1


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

    report = open_report(
        demo,
        "--replay",
        demo.with_name("replay.npy"),
        "--replay",
        demo.parent / "." / "replay.json",
    )
    assert "Replays: 1" in report.text("facts")
    assert "not on mvm_demo" in report.text("warnings")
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


def write_journal(path, events):
    lines = [f"{kind},setpos {x} {y} {z},,3,," for kind, x, y, z in events]
    path.write_text("\n".join([*JOURNAL.splitlines()[:2], *lines, ""]))
    return path


def test_the_worst_spot_comes_first_with_its_own_position(open_report, demo):
    draw = random.Random(1)

    def around(kind, count, x, y, z):
        return [
            (kind, x + draw.randint(-20, 20), y + draw.randint(-20, 20), z) for _ in range(count)
        ]

    # The first place is where four areas meet. The second is under them, and off the mesh.
    events = around("stuck", 40, 2048, 256, 0) + around("give_up", 12, 2048, 256, 0)
    events += around("stuck", 22, 2048, 256, -200)
    events += [("death", draw.randrange(3840), draw.randrange(512), 0) for _ in range(1500)]
    arguments = [demo, "--journal", write_journal(demo.with_name("journal-mvm_demo.csv"), events)]
    spots = navwise("report", *arguments, folder=demo.parent)["spots"]
    assert [spot["count"] for spot in spots["stuck"] + spots["give_up"]] == [40, 22, 12]
    assert spots["stuck"][0]["position"] == pytest.approx([2048, 256, 0], abs=10)
    assert ("stuck", *spots["stuck"][0]["position"]) in events

    report = open_report(*arguments)
    commands = [spot["setpos"] for kind in ["stuck", "give_up", "death"] for spot in spots[kind]]
    assert report.texts("#spots code") == commands
    done = subprocess.run(
        [PROGRAM, "report", *arguments], capture_output=True, text=True, cwd=demo.parent, check=True
    )
    assert [
        line[line.index("setpos") :] for line in done.stdout.splitlines() if "setpos" in line
    ] == commands
    assert report.texts("#spots li")[1].startswith("22 stucks off the mesh, under a floor")
    assert report.copy("#spots-stuck li:first-child [aria-label^=Copy]") == commands[0]
    assert report.text("warnings") == ""

    # Resizing paints at once, so these are the stars of exactly one picture.
    stars = report.page.evaluate(
        """() => { const draw = MARKERS.spot, stars = [];
            MARKERS.spot = (context, ...star) => (stars.push(star), draw(context, ...star));
            app.resized();
            return [...stars]; }"""
    )
    assert len(stars) == len(commands)
    for a, b in itertools.combinations(stars, 2):
        assert math.dist(a[:2], b[:2]) >= a[3] + b[3]


def test_show_uncovers_a_spot_under_a_floor_of_a_mesh_alone(open_report, tmp_path):
    mesh = tmp_path / "mvm_decoy.nav"
    mesh.write_bytes(real_map("mvm/mvm_decoy/mvm_decoy.nav").read_bytes())
    covered = "AREAS.find(({ center }) => app.scene.areaAt(...center).center[2] > center[2] + 150)"
    area = open_report(mesh).read(covered)
    x, y, z = map(round, area["center"])
    report = open_report(mesh, "--journal", write_journal(tmp_path / "a.csv", [("stuck", x, y, z)]))
    assert f"1 stuck on area {area['id']}, under a floor" in report.text("spots")
    report.page.click("#spots [aria-label^=Show]")
    report.page.mouse.move(*report.pixel(x, y))
    assert report.text("readout").startswith(f"Area {area['id']} ")


@pytest.mark.parametrize(
    ("name", "y", "warning"),
    [("journal-mvm_other.csv", 100, "the journal of mvm_other"), ("a.csv", 9000, "another map")],
)
def test_another_maps_journal_is_warned_of(open_report, demo, name, y, warning):
    events = [("death", x, y, 0) for x in range(0, 3800, 300)]
    report = open_report(demo, "--journal", write_journal(demo.with_name(name), events))
    assert warning in report.text("warnings")
