"""Stucks, deaths, giving up and the rescue."""

from collections.abc import Callable

import pytest
from fake_game.locomotion import stuck_line
from fake_game.maps import LEDGE, LOWER, UPPER, area_id, spot
from fake_game.robots import Carrier, Player
from fake_sourcemod.natives.watched import Walls
from harness import Server
from scenes import hold_bomb, is_restored
from watching import PATIENCE_SECONDS, TRAP, Watching

PICK_ANOTHER_NEST, HOLD = 2, 4
IN_ATTACK = 1
STEP_HEIGHT = 18.0


def above(i: int, j: int) -> tuple[float, float, float]:
    x, y, z = spot(i, j)
    return x, y, z + STEP_HEIGHT


def test_a_pinned_robot_is_noticed_given_up_on_and_rescued_and_a_round_forgets_only_the_stuck(
    make_server: Callable[..., Server],
) -> None:
    server = make_server(tick_interval=0.05)
    watch = Watching(server, rescue="on")
    server.kill(server.spawn_robot(Player, spot(*TRAP)).client)
    carrier, pinned_at = watch.pin_carrier(), server.time

    server.run(6.0)
    assert watch.monitor.lines == 3 and watch.penalty() == (1, 1) and not watch.give_ups()

    server.run_until(watch.give_ups, 6.0)
    assert 10.0 < server.time - pinned_at < 11.0
    assert watch.give_ups() == [(carrier.client.index, -1, HOLD)]
    assert carrier.client.origin == above(11, UPPER)
    assert watch.penalty() == (1, 1), "a give-up during an episode adds nothing"

    carrier.pinned = False
    server.run_until(lambda: carrier.arrived, 45.0)
    assert len(watch.give_ups()) == 1
    assert any("give-ups 1, rescues 1" in line for line in server.commands.run("sm_navwise_status"))

    server.restart_round()
    assert watch.penalty() == (0, 1)


@pytest.mark.parametrize("values", [{}, {"rescue": "on", "avoid": "on", "mode": "observe"}])
def test_nothing_in_the_game_changes_unless_asked(server: Server, values: dict[str, str]) -> None:
    watch = Watching(server, **values)
    carrier = watch.pin_carrier()
    server.run(PATIENCE_SECONDS + 3.0)
    assert len(watch.give_ups()) == 1 and watch.penalty() == (2, 0)
    assert carrier.client.origin == spot(*TRAP) and not server.entities.of_class("func_nav_avoid")


def test_the_mode_off_records_nothing(server: Server) -> None:
    watch = Watching(server, mode="off")
    carrier = watch.pin_carrier()
    server.run(PATIENCE_SECONDS)
    server.kill(carrier.client)
    assert watch.monitor.lines and watch.penalty() == (0, 0) and not watch.give_ups()


def test_another_plugin_can_take_the_rescue_over(server: Server) -> None:
    watch = Watching(server, rescue="on")
    watch.probe.call("HandleGiveUps")
    carrier = watch.pin_carrier()
    server.run_until(watch.give_ups, PATIENCE_SECONDS)
    assert carrier.client.origin == spot(*TRAP)


def test_a_giant_is_not_rescued_under_a_low_roof_or_into_a_defender(server: Server) -> None:
    watch = Watching(server, rescue="on")
    giant = watch.pin_carrier().client
    giant["m_vecMins"], giant["m_vecMaxs"] = (-42.0, -42.0, 0.0), (42.0, 42.0, 143.5)
    x, y, z = spot(11, UPPER)
    server.host.part(Walls).boxes.append(((x - 99, y - 99, z + 120), (x + 99, y + 99, z + 130)))
    server.join("defender", spot(12, UPPER))
    server.spawn_robot(Player, spot(13, UPPER))
    server.run_until(watch.give_ups, PATIENCE_SECONDS)
    assert giant.origin == above(13, UPPER)


def test_the_nest_that_an_engineer_gave_up_on_cools(server: Server) -> None:
    watch = Watching(server, min_distance=0)
    server.spawn_carrier(spot(12, UPPER), advancing=False)
    engineer = server.spawn_engineer(teleports=False)
    assert engineer
    engineer.client.origin, engineer.pinned = spot(*TRAP), True
    server.run_until(watch.give_ups, PATIENCE_SECONDS + 2.0)
    cooling = engineer.nest
    assert cooling, "it keeps its nest"
    assert watch.give_ups() == [(engineer.client.index, cooling.index, PICK_ANOTHER_NEST)]

    def next_engineers_nest() -> str:
        server.run(0.3)
        server.spawn_engineer(teleports=False)
        server.run(0.3)
        server.kill(server.takings[-1].engineer.client)
        return server.takings[-1].nest.name

    server.kill(engineer.client)
    assert cooling.name not in {next_engineers_nest() for _ in range(15)}
    server.run(30.0)
    assert cooling.name in {next_engineers_nest() for _ in range(15)}


def test_an_engineer_that_walks_to_its_nest_and_stays_never_gives_up(server: Server) -> None:
    watch = Watching(server)
    server.spawn_carrier(spot(10, LOWER), advancing=False)
    engineer = server.spawn_engineer(teleports=False)
    assert engineer
    server.run_until(engineer.buildings, 60.0)
    # It leans on its sentry to repair it.
    engineer.pinned, engineer.waypoints = True, [spot(*TRAP)]
    server.run(PATIENCE_SECONDS)
    assert not watch.give_ups()


def test_a_carrier_on_a_detour_that_is_knocked_back_and_then_deploys_never_gives_up(
    server: Server,
) -> None:
    watch = Watching(server)
    carrier = server.spawn_carrier(spot(LEDGE, UPPER))
    carrier.speed = 150.0
    # As an avoid volume on the ledge would send it: 2750 units straight away from the hatch.
    carrier.walk_to = lambda goal: None  # type: ignore[method-assign]
    carrier.waypoints = [spot(27, UPPER)]
    server.run_until(lambda: not carrier.waypoints, 20.0)
    for _ in range(5):
        carrier.client.origin, carrier.waypoints = spot(4, LOWER), [spot(1, LOWER)]
        server.run(3.0)
    server.run(PATIENCE_SECONDS + 2.0)
    assert carrier.arrived and not watch.give_ups()


def put_in_condition(number: int) -> Callable[[Server, Carrier], None]:
    name = ("m_nPlayerCond", "m_nPlayerCondEx", "m_nPlayerCondEx2")[number // 32]
    return lambda _, carrier: carrier.client.properties.update({name: 1 << number % 32})


def close_gate(server: Server, _: Carrier) -> None:
    server.block_areas([area_id((11, UPPER))])


def close_door(server: Server, _: Carrier) -> None:
    x, y, z = spot(*TRAP)
    server.add_gate((x + 29, y, z), "func_door")


def stand_in_its_way(server: Server, _: Carrier) -> None:
    x, y, z = spot(*TRAP)
    server.join("defender", (x + 49, y, z))


HOLD_UPS = {
    "taunt": put_in_condition(7),
    "stun": put_in_condition(15),
    "sapper": put_in_condition(50),
    "gate stun": put_in_condition(71),
    "gate": close_gate,
    "door": close_door,
    "defender": stand_in_its_way,
}


@pytest.mark.parametrize("cause", HOLD_UPS)
def test_a_robot_that_is_held_up_is_neither_stuck_nor_gives_up(server: Server, cause: str) -> None:
    watch = Watching(server)
    carrier = watch.pin_carrier()
    # It goes on pushing, where the model's robots would see that there is no way.
    carrier.walk_to = lambda goal: None  # type: ignore[method-assign]
    carrier.waypoints = [spot(11, UPPER)]
    HOLD_UPS[cause](server, carrier)
    server.run(PATIENCE_SECONDS)
    assert watch.monitor.lines and watch.penalty() == (0, 0) and not watch.give_ups()


def test_a_robot_in_a_fight_does_not_give_up_but_one_that_fires_at_nobody_does(
    server: Server,
) -> None:
    watch = Watching(server)
    robot, defender = watch.pin_carrier().client, server.join("defender", spot(14, UPPER))
    for _ in range(round(PATIENCE_SECONDS)):
        server.events.fire("player_hurt", userid=robot.userid, attacker=defender.userid)
        server.run(1.0)
    robot.buttons = IN_ATTACK
    server.run(PATIENCE_SECONDS + 2.0)
    assert not watch.give_ups()
    server.kill(defender)
    server.run_until(watch.give_ups, PATIENCE_SECONDS + 2.0)


def test_a_crowd_at_spawn_is_not_stuck(server: Server) -> None:
    watch = Watching(server)
    for _ in range(3):
        robot = server.spawn_robot(Player)
        robot.pinned, robot.waypoints = True, [spot(*TRAP)]
    server.run(5.0)
    assert watch.monitor.lines and watch.penalty((0, UPPER)) == (0, 0)


def test_only_a_living_bots_own_line_is_a_stuck_and_only_its_death_counts(server: Server) -> None:
    watch = Watching(server)
    robot, player = (
        server.spawn_robot(Player, spot(*TRAP)).client,
        server.join("x", spot(12, UPPER)),
    )
    line = stuck_line(robot, 4.0)
    who = f"<{player.userid}><[U:1:22]><Red>"
    for forged in (
        f'"x{who}" say "{line}"\n',
        f'"{line[1:]}{who}" entered the game\n',
        f'"x{who}" disconnected (reason "{line[:-3]}")\n',
        f"{line}\n",
        stuck_line(player, 4.0),
        "\udcff" * 5000,
    ):
        server.events.write_game_log(forged)
    server.kill(player)
    assert watch.penalty() == watch.penalty((12, UPPER)) == (0, 0)

    server.events.fire("player_death", userid=robot.userid, attacker=0, death_flags=0x20)
    server.kill(robot)
    server.events.write_game_log(line)
    assert watch.penalty() == (0, 1)

    assert server.spawn_robot(Player, spot(*TRAP)).client is robot
    server.events.write_game_log(line)
    assert watch.penalty() == (1, 1)


def test_a_plugin_can_turn_the_watch_off_for_its_own_bot_until_it_leaves(server: Server) -> None:
    watch = Watching(server)
    client = server.spawn_robot(Player).client
    watch.probe.call("Ignore", client.index, True)
    server.restart_round()
    assert watch.pin_carrier().client is client
    server.run(PATIENCE_SECONDS)
    server.kill(client)
    assert watch.penalty() == (0, 0) and not watch.give_ups()

    server.disconnect(client)
    successor = server.spawn_robot(Player, spot(*TRAP)).client
    server.kill(successor)
    assert successor.index == client.index and watch.penalty() == (0, 1)


def test_the_kills_at_a_waves_end_are_not_deaths(server: Server) -> None:
    watch = Watching(server)
    server.spawn_robot(Player, spot(*TRAP))
    server.complete_wave()
    assert watch.penalty() == (0, 0)
    # One that blows itself up with its own rocket has died there.
    robot = server.spawn_robot(Player, spot(*TRAP)).client
    server.kill(robot, attacker=robot)
    assert watch.penalty() == (0, 1)


def test_an_error_in_the_game_log_hook_stops_the_plugin(server: Server) -> None:
    Watching(server)
    hold_bomb(server)
    server.host.broken_natives["Navwise_WatchParseLine"] = "broken"
    for _ in range(3):
        server.events.write_game_log("any line\n")
        server.step()
    thrown, stopped = server.take_errors()
    assert "broken" in thrown and "Stopped by the error above" in stopped and is_restored(server)
