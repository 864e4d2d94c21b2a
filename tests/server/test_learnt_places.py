"""What becomes of the penalties: avoid volumes, overlays and the journal."""

import csv
import dataclasses
import time
from pathlib import Path

import pytest
from fake_game.locomotion import avoided_areas
from fake_game.maps import UPPER, area_id, spot, switchback
from fake_game.robots import Player
from fake_sourcemod.natives.temp_entities import TempEntities
from harness import EXTENSION, Server
from watching import PATIENCE_SECONDS, TRAP, Watching

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
LOOKING_DOWN = (89.0, 0.0, 0.0)


def test_a_stuck_prone_area_is_avoided_by_all_but_the_carrier_for_the_round(server: Server) -> None:
    watch = Watching(server, avoid="on")
    watch.make_stuck_prone(TRAP)
    server.run(2.1)
    for tag in ("common", "engineer", "mission_sentry_buster", "mission_sniper", "mission_spy"):
        assert avoided_areas(server, tag) == {area_id(TRAP)}
    assert not avoided_areas(server, "bomb_carrier")

    watch.reload(avoid="on", avoid_carriers="on")
    assert avoided_areas(server, "bomb_carrier") == {area_id(TRAP)}
    assert len(server.entities.of_class("func_nav_avoid")) == 1

    # A round that does not make the map's entities anew.
    server.events.fire("teamplay_round_start", full_reset=0)
    server.run(2.1)
    assert not server.entities.of_class("func_nav_avoid")


def test_a_volume_applies_only_to_the_size_of_robot_that_was_trapped(server: Server) -> None:
    watch = Watching(server, avoid="on")
    giant, small = watch.pin_carrier(), server.spawn_robot(Player, spot(4, UPPER))
    giant.client["m_vecMins"], giant.client["m_vecMaxs"] = (-42.0, -42.0, 0.0), (42.0, 42.0, 143.5)

    def avoided_by(robot: Player) -> set[int]:
        return {area for tag in ["common", *robot.tags] for area in avoided_areas(server, tag)}

    server.run(10.0)
    assert watch.penalty() == (1, 0) and not avoided_by(giant)
    server.run(7.0)
    assert avoided_by(giant) == {area_id(TRAP)} and not avoided_by(small)

    small.client.origin, small.pinned = spot(*TRAP), True
    small.walk_to(spot(12, UPPER))
    server.run(7.0)
    assert avoided_by(giant) == avoided_by(small) == {area_id(TRAP)}


def test_volumes_are_capped_and_left_alone_once_made(server: Server) -> None:
    watch = Watching(server, avoid="on", avoid_limit=3)
    watch.make_stuck_prone(*((i, UPPER) for i in range(5, 15)))
    server.run(2.1)
    volumes = server.entities.of_class("func_nav_avoid")
    server.run(4.1)
    assert len(volumes) == 3 and server.entities.of_class("func_nav_avoid") == volumes


def test_no_volume_takes_one_of_the_last_edicts(server: Server) -> None:
    watch = Watching(server, avoid="on")
    for _ in range(1800):
        server.entities.create("prop_dynamic")
    watch.make_stuck_prone(TRAP)
    server.run(2.1)
    assert not server.entities.of_class("func_nav_avoid")


@pytest.mark.parametrize("ending", ["setting", "mode", "plugin", "extension"])
def test_volumes_are_taken_away_again(server: Server, ending: str) -> None:
    watch = Watching(server, avoid="on")
    watch.make_stuck_prone(TRAP)
    server.run_until(lambda: avoided_areas(server, "common"), 2.1)
    assert server.navwise
    if ending == "setting":
        watch.reload()
    elif ending == "mode":
        server.commands.run("sm_navwise_mode off")
    elif ending == "plugin":
        server.host.unload_plugin(server.navwise)
    else:
        server.host.unload_extension(EXTENSION, with_code=True)
    server.run(0.2)
    assert not server.entities.of_class("func_nav_avoid")


def test_the_penalties_are_listed_and_drawn_for_the_admin_alone(server: Server) -> None:
    watch = Watching(server)
    watch.make_stuck_prone(TRAP)
    server.kill(server.spawn_robot(Player, spot(12, UPPER)).client)
    admin, player = server.join("admin", spot(*TRAP), admin=True), server.join("player")
    admin.eye_angles = LOOKING_DOWN
    assert "access" in server.commands.run("sm_navwise_penalties", player)[0]
    line = "  area 1010: stucks 2, deaths 0, cost 2000, stuck-prone; setpos 2625 125 120"
    assert line in server.commands.run("sm_navwise_penalties")
    assert line in server.commands.run("sm_navwise_penalties", admin)

    server.run(0.9)
    beams = server.host.part(TempEntities).beams
    assert [beam.color for beam in beams] == [RED] * 6 + [BLUE] * 4
    assert all(beam.clients == [admin.index] for beam in beams)
    assert admin.screen_text == "Area 1010: stucks 2, deaths 0, cost 2000"


@pytest.mark.parametrize("search", ["attack", "retreat red", "grenade", "ESCAPE blue"])
def test_a_search_shows_its_pick_and_the_stuck_prone_area_it_skipped(
    server: Server, search: str
) -> None:
    watch = Watching(server, attack_range=1500)
    # Beside the road, where the threat on the road cannot see.
    nook, other_nook = (13, UPPER - 1), (16, UPPER + 1)
    watch.make_stuck_prone(nook)
    admin = server.join("admin", spot(12 if search == "attack" else 13, UPPER), admin=True)
    admin.eye_angles = (2.5, 0.0, 0.0)

    lines = server.commands.run(f"sm_navwise_search {search}", admin)
    assert lines[0].startswith("Picked area") and "  skipped 1 as stuck_prone (red): 913" in lines
    server.run(0.9)
    beams = server.host.part(TempEntities).beams
    x, y, z = beams[0].ends[0]
    assert beams[0].color == GREEN and lines[0].endswith(f"setpos {x:.0f} {y:.0f} {z:.0f}")
    assert [beam.color for beam in beams].count(RED) == 2
    assert search != "attack" or (x, y, z) == spot(*other_nook)


def test_a_search_that_cannot_run_says_why(server: Server) -> None:
    Watching(server)
    admin = server.join("admin", admin=True)
    for line in ("sm_navwise_search", "sm_navwise_search hide", "sm_navwise_search attack green"):
        assert "Usage" in server.commands.run(line, admin)[0]
    assert "only works in the game" in server.commands.run("sm_navwise_search escape")[0]


def journals(server: Server) -> Path:
    return server.host.home / "data/navwise/journal"


def test_the_journal_outlives_rounds_maps_and_restarts_and_feeds_nothing_back(
    server: Server,
) -> None:
    watch = Watching(server)
    watch.pin_carrier()
    server.run_until(watch.give_ups, PATIENCE_SECONDS)
    server.restart_round()
    server.load_map(dataclasses.replace(switchback(), name="workshop/mvm_other.ugc123"))
    server.kill(server.spawn_robot(Player, spot(*TRAP)).client)

    assert server.navwise
    server.host.unload_plugin(server.navwise)
    server.host.unload_extension(EXTENSION, with_code=True)
    server.load_navwise()
    watch.probe = server.load_plugin("tests/server/plugins/watch_probe.sp")
    server.load_map(switchback())
    server.run(0.2)
    assert watch.penalty() == (0, 0)
    server.kill(server.spawn_robot(Player, spot(12, UPPER)).client)
    server.host.unload_extension(EXTENSION, with_code=True)
    mapped = Path("/proc/self/maps").read_text()
    assert str(server.host.home) not in mapped, "a reload would run the old code"

    names = sorted(path.name for path in journals(server).iterdir())
    assert names == [".lock", "journal-mvm_other.csv", "journal-mvm_switchback.csv"]
    version, *table = (journals(server) / names[2]).read_text().splitlines()
    rows = list(csv.DictReader(table))
    assert version == "# navwise journal 1"
    assert [(row["kind"], row["setpos"], row["area"]) for row in rows] == [
        ("stuck", "setpos 2625 125 120", "1010"),
        ("give_up", "setpos 2625 125 120", "1010"),
        ("death", "setpos 3125 125 120", "1012"),
    ]
    assert {(row["team"], row["mission"]) for row in rows} == {("3", "mvm_switchback")}


def test_the_journal_can_be_turned_off(server: Server) -> None:
    watch = Watching(server, journal="off")
    server.kill(watch.pin_carrier().client)
    assert watch.penalty() == (0, 1) and "Journal: off" in server.commands.run("sm_navwise_status")
    server.host.unload_extension(EXTENSION, with_code=True)
    assert not journals(server).exists()


def test_a_journal_that_cannot_be_written_is_named_once_and_the_watch_goes_on(
    server: Server,
) -> None:
    journals(server).parent.mkdir(parents=True)
    journals(server).write_text("in the way")
    watch = Watching(server)
    for _ in range(3):
        server.kill(server.spawn_robot(Player, spot(*TRAP)).client)
    deadline = time.monotonic() + 30.0
    while "lost: 3. Problem: " not in "".join(server.commands.run("sm_navwise_status")):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    server.run(0.2)
    assert watch.penalty() == (0, 3)
    said = server.take_errors() + server.host.log
    assert sum("journal-mvm_switchback.csv" in line for line in said) == 1
