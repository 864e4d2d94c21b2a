"""Robots as the game's source has them behave: which are sound, which trapped, and how they are rescued."""

import math

import pytest
from fake_game.attackers import Chaser, Strafer, Walker
from fake_game.maps import BLUE, LEDGE, LOWER, RED, UPPER, Cell, area_id, brush, spot
from fake_game.robots import Player
from fake_sourcemod.entities import Entity
from harness import Server
from watching import PATIENCE_SECONDS, TRAP, Watching

ACTING = {"rescue": "on", "remove_after_rescues": 1}
IN_ATTACK = 1
FORK: Cell = (LEDGE, UPPER)


def test_a_robot_that_is_wedged_off_the_ground_is_trapped(server: Server) -> None:
    watch = Watching(server, **ACTING)
    robot = watch.send(Walker, TRAP)
    server.run(1.0)
    robot.wedge()
    server.run_until(watch.give_ups, PATIENCE_SECONDS + 1.0)
    server.step()
    assert not robot.wedged and robot.client.alive


def test_a_crowd_that_chases_a_defender_on_a_perch_is_sound(server: Server) -> None:
    watch = Watching(server, **ACTING)
    x, y, z = spot(*TRAP)
    defender = server.join("defender", (x, y + 200, z + 300))
    for column in (7, 8, 9):
        watch.send(Chaser, (column, UPPER)).victim = defender
    server.run(45.0)
    assert watch.monitor.lines and watch.penalty() == (0, 0)
    assert not watch.give_ups() and not watch.touched()


@pytest.mark.parametrize("is_on_a_ledge", [True, False])
def test_a_robot_that_attacks_a_building_is_sound(server: Server, is_on_a_ledge: bool) -> None:
    watch, (x, y, z) = Watching(server, **ACTING), spot(*TRAP)
    dispenser = server.entities.create("obj_dispenser")
    dispenser.origin = (x, y + 200, z + 300) if is_on_a_ledge else spot(14, UPPER)
    dispenser["m_iTeamNum"] = RED
    watch.send(Strafer, TRAP).client.buttons = 0 if is_on_a_ledge else IN_ATTACK
    server.run(PATIENCE_SECONDS)
    assert not watch.give_ups() and watch.penalty() == (0, 0)


def test_a_defenders_perch_does_not_excuse_a_robot_far_from_it(server: Server) -> None:
    watch = Watching(server)
    x, y, z = spot(20, UPPER)
    server.join("defender", (x, y + 200, z + 300))
    watch.send(Walker, TRAP).pinned = True
    server.run_until(watch.give_ups, PATIENCE_SECONDS)


def test_a_hit_resets_the_count_of_a_robot_that_strafes(server: Server) -> None:
    watch = Watching(server, **ACTING)
    robot, defender = watch.send(Strafer, TRAP), server.join("defender", spot(3, LOWER))
    for _ in range(8):
        server.run(5.0)
        server.hurt(robot.client, defender)
    assert not watch.give_ups()


@pytest.mark.parametrize(
    "classname", ["func_brush", "func_breakable", "func_movelinear", "prop_dynamic"]
)
def test_any_solid_entity_can_be_a_gate(server: Server, classname: str) -> None:
    watch = Watching(server, **ACTING)
    gate, carrier = server.add_gate(spot(*TRAP), classname), server.spawn_carrier(spot(8, UPPER))
    server.run(PATIENCE_SECONDS + 4.0)
    assert carrier.client.origin[0] < gate.origin[0] and not watch.give_ups()


def test_a_door_beside_a_trap_is_no_gate(server: Server) -> None:
    watch, (x, y, z) = Watching(server), spot(*TRAP)
    server.add_gate((x, y + 40, z), "func_door", across_x=False)
    watch.pin_carrier()
    server.run_until(watch.give_ups, PATIENCE_SECONDS)


def test_a_rescue_does_not_pass_a_gate_further_along_the_way(server: Server) -> None:
    watch, (x, y, z) = Watching(server, **ACTING), spot(*TRAP)
    server.add_gate((x + 180, y, z))
    watch.pin_carrier()
    server.run_until(watch.give_ups, PATIENCE_SECONDS)
    assert not watch.touched()


def test_a_rescued_robot_is_held_until_it_has_dropped_its_old_path(server: Server) -> None:
    watch = Watching(server, **ACTING)
    robot = watch.send(Walker, TRAP)
    robot.pinned = True
    server.run_until(watch.give_ups, PATIENCE_SECONDS)
    landed, robot.pinned, robot.waypoints = robot.client.origin, False, [spot(*TRAP)]
    for _ in range(70):
        server.step()
        assert robot.client.origin[0] >= landed[0]
    assert robot.client.origin[0] > landed[0] + 300


def add_volume(server: Server, classname: str, first: Cell, last: Cell) -> Entity:
    (x0, y0, _), (x1, y1, _) = spot(*first), spot(*last)
    return server.spawn(
        brush(classname, BLUE, ((x0 - 50, y0 - 50, -50.0), (x1 + 50, y1 + 50, 300.0)))
    )


@pytest.mark.parametrize(
    ("tags", "is_disabled", "takes_ledge"),
    [("bomb_carrier", False, False), ("bomb_carrier", True, True), ("common", False, True)],
)
def test_a_rescue_keeps_to_the_route_that_the_maps_volumes_give(
    server: Server, tags: str, is_disabled: bool, takes_ledge: bool
) -> None:
    watch = Watching(server, **ACTING)
    volume = add_volume(server, "func_nav_avoid", (LEDGE, 1), (LEDGE, 5))
    volume["m_iszTags"], volume["m_isDisabled"] = tags, is_disabled
    carrier = watch.pin_carrier(FORK)
    server.run_until(watch.give_ups, PATIENCE_SECONDS)
    expected = spot(LEDGE, 1) if takes_ledge else spot(LEDGE + 1, UPPER)
    assert carrier.client.origin[:2] == expected[:2]


def test_a_gatebot_is_rescued_toward_its_gate(server: Server) -> None:
    watch = Watching(server, **ACTING)
    gate, gatebots = (
        server.entities.create(name) for name in ("info_target", "filter_tf_bot_has_tag")
    )
    gate.origin, gate["m_iName"], gatebots["m_iszTags"] = spot(25, UPPER), "gate", "bot_gatebot"
    volume = add_volume(server, "func_nav_prerequisite", (14, UPPER), (18, UPPER))
    volume.properties |= {"m_task": 2, "m_taskEntityName": "Gate", "m_hFilter": gatebots}
    gatebot, other = watch.send(Walker, FORK), watch.send(Walker, FORK)
    gatebot.tags, gatebot.pinned, other.pinned = ["bot_gatebot"], True, True
    server.run(PATIENCE_SECONDS)
    assert gatebot.client.origin[:2] == spot(LEDGE + 1, UPPER)[:2]
    assert other.client.origin[:2] == spot(LEDGE, 1)[:2]


def test_a_stuck_goes_to_the_games_area_and_not_to_one_behind_a_wall(server: Server) -> None:
    watch, (x, y, z) = Watching(server), spot(LEDGE - 1, UPPER)
    robot = watch.send(Walker, (LEDGE - 3, UPPER))
    server.run_until(lambda: robot.client.origin[0] >= x, 5.0)
    server.run(0.3)
    robot.client.origin, robot.pinned = (x, y, z), True
    server.run(0.6)
    # Off the mesh, 160 from the road that it came by and 125 from the ledge.
    robot.client.origin = x, y + 285, z
    server.run(6.0)
    assert (watch.penalty((LEDGE - 1, UPPER))[0], watch.penalty((LEDGE, 1))[0]) == (1, 0)


def test_an_engineer_that_leans_on_its_sentry_leaves_no_stuck(server: Server) -> None:
    watch = Watching(server)
    server.spawn_carrier(spot(10, LOWER), advancing=False)
    engineer = server.spawn_engineer(teleports=True)
    assert engineer
    server.run_until(engineer.buildings, 10.0)
    engineer.pinned, engineer.waypoints = True, [spot(*TRAP)]
    server.run(PATIENCE_SECONDS + 4.0)
    x, y, _ = engineer.client.origin
    assert watch.monitor.lines and watch.penalty((math.floor(x / 250), math.floor(y / 250))) == (
        0,
        0,
    )


@pytest.mark.parametrize("words", ["startsolid killed", "underground"])
def test_one_line_of_a_robot_inside_a_solid_makes_the_place_stuck_prone(
    server: Server, words: str
) -> None:
    Watching(server)
    robot = server.spawn_robot(Player, spot(*TRAP)).client
    server.events.write_game_log(
        f'"TFBot<{robot.userid}><BOT><Blue>" {words} (position "1.00 2.00 3.00")\n'
    )
    (line,) = (
        line
        for line in server.commands.run("sm_navwise_penalties")
        if f"area {area_id(TRAP)}:" in line
    )
    assert "stuck-prone" in line
