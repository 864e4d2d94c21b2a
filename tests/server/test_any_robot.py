"""Robots with neither a bomb nor a nest: who is rescued or removed, and who is never touched."""

import csv
from collections.abc import Callable

import pytest
from fake_game.maps import LOWER, UPPER, Cell, area_id, spot
from fake_game.robots import MEDIC, SNIPER, SPY, Player
from fake_sourcemod.natives.watched import Walls
from harness import EXTENSION, Server
from watching import TRAP, Watching

SPAWN: Cell = (0, UPPER)
SNIPER_MISSION = 3
HOLD, REMOVE = 4, 5
IN_FORWARD = 1 << 3
#: These tests shorten the patience to 4 s.
QUICK = {"rescue": "on", "patience": 16, "min_patience": 16}
GIVE_UP_SECONDS = 6.0
HOLD_SECONDS = 5.0


def pin(server: Server, cell: Cell = TRAP) -> Player:
    robot = server.spawn_robot(Player, spot(*cell))
    robot.walk_to(spot(1, LOWER))
    robot.pinned = True
    return robot


def cell_of(robot: Player) -> Cell:
    x, y, _ = robot.client.origin
    return int(x // 250), int(y // 250)


def test_a_robot_pinned_in_the_spawn_room_gives_up_is_rescued_and_is_in_the_journal(
    make_server: Callable[..., Server],
) -> None:
    server = make_server(tick_interval=0.125)
    watch = Watching(server, rescue="on")
    robot, pinned_at = pin(server, SPAWN), server.time
    server.run_until(watch.give_ups, 22.0)
    assert server.time - pinned_at > 20.0
    assert watch.give_ups() == [(robot.client.index, -1, HOLD)] and cell_of(robot) == (1, UPPER)
    assert watch.penalty(SPAWN) == (0, 0), "no way leads around a spawn room"

    server.host.unload_extension(EXTENSION, with_code=True)
    journal = server.host.home / "data/navwise/journal/journal-mvm_switchback.csv"
    rows = csv.DictReader(journal.read_text().splitlines()[1:])
    assert [(row["kind"], int(row["area"])) for row in rows] == [("give_up", area_id(SPAWN))]


def test_a_crowd_that_clears_by_itself_is_not_stuck(server: Server) -> None:
    watch = Watching(server, **QUICK)
    crowd = [pin(server, SPAWN) for _ in range(3)]
    server.run(12.0)
    for robot in crowd:
        robot.pinned = False
    server.run(4.0)
    assert watch.monitor.lines and not watch.give_ups() and watch.penalty(SPAWN) == (0, 0)


def test_a_crouching_giant_is_rescued_to_where_it_can_stand(server: Server) -> None:
    watch = Watching(server, **QUICK)
    giant = pin(server)
    giant.client["m_vecMins"], giant.client["m_vecMaxs"] = (-42.0, -42.0, 0.0), (42.0, 42.0, 108.5)
    x, y, z = spot(11, UPPER)
    server.host.part(Walls).boxes.append(((x - 99, y - 99, z + 140), (x + 99, y + 99, z + 150)))
    server.run_until(watch.give_ups, GIVE_UP_SECONDS)
    assert cell_of(giant) == (12, UPPER)


def test_robots_that_were_there_before_the_plugin_are_watched(server: Server) -> None:
    watch = Watching(server, **QUICK)
    robot = pin(server)
    assert server.navwise
    server.host.unload_plugin(server.navwise)
    server.load_navwise()
    server.run_until(watch.give_ups, GIVE_UP_SECONDS)
    assert cell_of(robot) == (11, UPPER)


def pin_in_a_long_spawn_room(server: Server, **values: object) -> tuple[Watching, Player]:
    """No rescue reaches out of the room."""
    watch = Watching(server, **QUICK, rescue_distance=300, spawn_crowd_time=0, **values)
    watch.make_stuck_prone((1, UPPER))
    return watch, pin(server, SPAWN)


def test_a_robot_that_rescues_do_not_free_is_removed_on_its_route(server: Server) -> None:
    watch, robot = pin_in_a_long_spawn_room(server, remove_after_rescues=2)
    server.run_until(lambda: not robot.client.alive, 3 * (GIVE_UP_SECONDS + HOLD_SECONDS))
    assert [advice for *_, advice in watch.give_ups()] == [HOLD, HOLD, REMOVE]
    assert cell_of(robot) == (2, UPPER), "its money and bomb drop outside the spawn room"
    assert watch.penalty(cell_of(robot))[1] == 0, "the place did not kill it"
    status = "".join(server.commands.run("sm_navwise_status"))
    assert "give-ups 3, rescues 0 (rescue on), removals 1" in status


@pytest.mark.parametrize("reason", ["not asked for", "handled", "in the players' reach"])
def test_otherwise_no_robot_is_removed(server: Server, reason: str) -> None:
    watch, robot = pin_in_a_long_spawn_room(
        server, remove_after_rescues=int(reason != "not asked for")
    )
    if reason == "handled":
        watch.probe.call("HandleGiveUps")
    elif reason == "in the players' reach":
        robot.client.origin = spot(*TRAP)
    server.run_until(lambda: len(watch.give_ups()) == 3, 3 * (GIVE_UP_SECONDS + HOLD_SECONDS))
    assert robot.client.alive


def test_those_whose_role_or_mission_keeps_them_in_place_are_never_touched(server: Server) -> None:
    watch = Watching(server, **QUICK)
    lurker, medic, turret, frozen, sniper, spy, lone_medic = (
        pin(server, (column, UPPER)) for column in range(3, 24, 3)
    )
    lurker.mission = SNIPER_MISSION
    for robot, player_class in ((lurker, SNIPER), (sniper, SNIPER), (spy, SPY)):
        robot.client["m_iClass"] = player_class
    for healer, patient in ((medic, lurker.client), (lone_medic, None)):
        medigun = server.entities.create("tf_weapon_medigun")
        medigun["m_hHealingTarget"] = patient
        healer.client["m_iClass"], healer.client["weapons"] = MEDIC, {1: medigun}
    turret.speed, frozen.client["m_MoveType"] = 1.0, 0
    server.run(GIVE_UP_SECONDS + 1.0)
    trapped = [robot.client.index for robot in (sniper, spy, lone_medic)]
    assert sorted(client for client, *_ in watch.give_ups()) == trapped


def test_the_watch_leaves_a_robots_goal_to_other_plugins(server: Server) -> None:
    watch = Watching(server)
    carrier = watch.pin_carrier()
    server.run(3.0)
    assert watch.probe.call("HasGoal", carrier.client.index) == 0


def test_the_forward_tells_a_carrier_from_another_robot(
    server: Server,
) -> None:
    watch = Watching(server, **QUICK)
    robot, carrier = pin(server, (4, UPPER)), watch.pin_carrier()
    server.run_until(lambda: len(watch.give_ups()) == 2, GIVE_UP_SECONDS)
    heard = [line for line in server.host.console if line.endswith(" gave up")]
    assert heard == [f"carrier {carrier.client.index} gave up"]
    assert (cell_of(robot), cell_of(carrier)) == ((5, UPPER), (11, UPPER))


def test_a_waiting_robot_that_teammates_push_is_not_trying_to_walk(server: Server) -> None:
    watch = Watching(server, **QUICK)
    robot = server.spawn_robot(Player, spot(*TRAP))
    robot.pinned = robot.is_pushed = True
    server.run(GIVE_UP_SECONDS)
    assert not watch.give_ups()
    # A slow giant asks for no more speed than a push gives, but it presses a button.
    robot.is_pushed, robot.speed, robot.client.buttons = False, 40.0, IN_FORWARD
    robot.walk_to(spot(1, LOWER))
    server.run_until(watch.give_ups, 3 * 150 / robot.speed + 2.0)


def test_a_whole_crowd_waits_for_a_closed_door_but_not_for_an_open_one(server: Server) -> None:
    watch = Watching(server, **QUICK)
    x, y, z = spot(*TRAP)
    door = server.add_gate((x + 29, y, z), "func_door")
    for row in (2, 1, 0):
        pin(server).client.origin = x - 150.0 * row, y, z
    server.run(GIVE_UP_SECONDS + 1.0)
    assert not watch.give_ups()
    door.origin = x + 29, y, z + 200
    server.run_until(lambda: len({bot for bot, *_ in watch.give_ups()}) == 3, 2 * GIVE_UP_SECONDS)


def test_a_robot_behind_a_gate_waits_but_a_door_that_keeps_red_out_is_no_gate(
    server: Server,
) -> None:
    watch = Watching(server, **QUICK)
    robot, ahead = pin(server), area_id((11, UPPER))
    server.block_areas([ahead])
    server.run(GIVE_UP_SECONDS)
    assert not watch.give_ups()
    server.block_areas([], red_only=[ahead])
    server.run_until(watch.give_ups, GIVE_UP_SECONDS)
    assert cell_of(robot) == (11, UPPER)


def test_a_robot_that_is_stunned_just_before_it_would_give_up_does_not(server: Server) -> None:
    watch = Watching(server, **QUICK)
    robot = pin(server)
    server.run(4.0)
    robot.client["m_nPlayerCond"] = 1 << 15
    server.run(2.0)
    assert not watch.give_ups()


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_squads_member_waits_for_its_leader_until_the_leader_has_left(
    server: Server, has_scripts: bool
) -> None:
    server.scripts.enabled = has_scripts
    watch = Watching(server, **QUICK)
    # The leader has the later slot.
    first, second = (server.spawn_robot(Player).client for _ in range(2))
    server.kill(second)
    server.step()
    leader = pin(server)
    server.kill(first)
    member = pin(server)
    leader.in_squad = member.in_squad = True

    server.run(GIVE_UP_SECONDS)
    assert [client for client, *_ in watch.give_ups()] == [leader.client.index]
    leader.pinned = False
    server.run_until(lambda: len(watch.give_ups()) == 2, 2 * GIVE_UP_SECONDS + HOLD_SECONDS)
    assert watch.give_ups()[1][0] == member.client.index


def test_robots_that_only_spawned_together_are_no_squad(server: Server) -> None:
    watch = Watching(server, **QUICK)
    pin(server), pin(server)
    server.run(GIVE_UP_SECONDS)
    assert len(watch.give_ups()) == 2


def test_the_turns_of_many_robots_are_spread_over_the_frames(
    make_server: Callable[..., Server],
) -> None:
    server = make_server(tick_interval=0.015)
    Watching(server)
    for _ in range(22):
        pin(server)
    server.run(0.3)
    turns = []
    for _ in range(17):
        server.host.native_calls.clear()
        server.step()
        turns.append(server.host.native_calls["Navwise_RobotReport"])
    assert sum(turns) == 22 and max(turns) == 2
