"""Each way in which a wave locks: the cause is named within 90 s, and only what is safe is freed."""

import csv
from collections.abc import Callable

import pytest
from fake_game.attackers import Tank, Walker
from fake_game.engineers import Engineer
from fake_game.maps import LOWER, UPPER, area_id, spot, switchback
from fake_game.robots import SPY, Carrier, Player
from fake_game.sigsegv import Sigsegv
from fake_game.wave_bar import SUPPORT
from fake_sourcemod.entities import Entity
from harness import EXTENSION, Server
from watching import TRAP, Watching

SPAWN = (0, UPPER)
FAR_AWAY = (-5000.0, 0.0, 0.0)


@pytest.fixture
def server(make_server: Callable[..., Server]) -> Server:
    return make_server(tick_interval=0.25)


def begin(server: Server, **values: object) -> Watching:
    level = switchback()
    # One nest is enough, and the frames are quicker.
    level.entities = [
        it
        for it in level.entities
        if not it.name.startswith(("lower", "upper1", "upper2", "upper8"))
    ]
    watch = Watching(server, level, **values)
    server.entities.create("point_populator_interface")
    server.run(1.5)
    server.begin_wave()
    return watch


def wedge(watch: Watching, icon: str = "soldier") -> Entity:
    robot = watch.send(Walker, TRAP, icon)
    watch.server.run(1.0)
    robot.wedge()
    return robot.client


def pin_in_spawn(watch: Watching) -> Entity:
    robot = watch.send(Walker, SPAWN)
    robot.pinned = True
    return robot.client


def pin_on_the_road(watch: Watching) -> Entity:
    robot = watch.send(Walker, TRAP)
    robot.pinned = True
    return robot.client


def disable_nests(watch: Watching) -> None:
    for nest in watch.server.nests():
        watch.server.set_enabled(nest, False)


def idle_engineer(watch: Watching) -> Entity:
    disable_nests(watch)
    return watch.send(Engineer, SPAWN, "engineer").client


def engineer_without_hints(watch: Watching) -> Entity:
    for hint in watch.server.entities.of_class(
        "bot_hint_sentrygun"
    ) + watch.server.entities.of_class("bot_hint_teleporter_exit"):
        watch.server.entities.remove(hint)
    return watch.send(Engineer, SPAWN, "engineer").client


def no_nest(watch: Watching) -> None:
    disable_nests(watch)
    watch.server.bar.expect("engineer", 1)


def idle_spy(watch: Watching) -> Entity:
    spy = watch.send(Player, SPAWN, "spy").client
    spy["m_iClass"] = SPY
    return spy


def too_slow(watch: Watching) -> Entity:
    robot = watch.send(Walker, SPAWN)
    robot.speed, robot.pinned = 1.0, True
    return robot.client


def cage(watch: Watching) -> Entity:
    """The map teleports it there from the spawn room, and it hangs in the air."""
    robot = watch.send(Walker, SPAWN)
    watch.server.run(3.0)
    robot.client.origin = FAR_AWAY
    robot.wedge()
    return robot.client


def gate(watch: Watching) -> Entity:
    watch.server.add_gate(spot(1, UPPER))
    return watch.send(Walker, SPAWN).client


def blocked_areas(watch: Watching) -> Entity:
    watch.server.block_areas([area_id(TRAP)])
    return watch.send(Walker, (4, UPPER)).client


def pause(watch: Watching) -> None:
    watch.server.bar.expect("soldier", 5)
    watch.server.pause_spawning(*watch.server.entities.of_class("point_populator_interface"), True)


def disable_spawns(watch: Watching) -> None:
    watch.server.bar.expect("soldier", 5)
    watch.server.set_enabled(watch.server.entities.of_class("info_player_teamspawn")[0], False)


def reserved_slots(watch: Watching) -> None:
    """So too a group that is too large, a cycle of waits, and one disabled spawn point of several."""
    watch.server.bar.expect("soldier", 12)


def stuck_tank(watch: Watching) -> Entity:
    tank = Tank(watch.server, [spot(column, UPPER) for column in (4, 6, 8)])
    watch.server.run(2.0)
    tank.stuck_at = tank.entity.origin
    return tank.entity


def looping_tank(watch: Watching) -> Entity:
    return Tank(watch.server, [spot(4, UPPER), spot(6, UPPER)], loops=True).entity


def lose_bomb(watch: Watching) -> Entity:
    carrier = watch.send(Carrier, TRAP)
    carrier.pick_up(watch.server.bomb())
    watch.server.run(1.5)
    watch.server.kill(carrier.client)
    x, y, z = carrier.client.origin
    watch.server.bomb().origin = x, y, z + 300
    return watch.server.bomb()


#: How a lock comes about, its cause, and whether Navwise frees it by itself.
LOCKS = [
    (wedge, "wedged", True),
    (pin_in_spawn, "stuck_in_spawn", True),
    (lose_bomb, "lost_bomb", True),
    (pin_on_the_road, "trapped", False),
    (idle_engineer, "idle_engineer", False),
    (engineer_without_hints, "idle_engineer", False),
    (no_nest, "no_nest", False),
    (idle_spy, "idle_spy", False),
    (too_slow, "frozen", False),
    (cage, "out_of_reach", False),
    (gate, "blocked_route", False),
    (blocked_areas, "blocked_route", False),
    (pause, "paused", False),
    (disable_spawns, "no_spawn_point", False),
    (reserved_slots, "unknown", False),
    (stuck_tank, "stuck_tank", False),
    (looping_tank, "looping_tank", False),
]


@pytest.mark.parametrize(
    ("lock", "cause", "is_freed"), LOCKS, ids=[lock.__name__ for lock, *_ in LOCKS]
)
def test_a_lock_is_named_once_within_90_seconds(
    server: Server, lock, cause: str, is_freed: bool
) -> None:
    watch = begin(server)
    began, subject = server.time, lock(watch)
    server.run_until(watch.stalls, began + 90.0 - server.time)
    assert server.time - began >= (30.0 if cause == "lost_bomb" else 60.0)
    server.run(4.0)
    assert watch.stalls() == [(cause, subject.index if subject else -1)]
    assert watch.touched() == [f"teleport {subject}"] * is_freed


def test_admins_the_log_and_the_journal_are_told_and_the_robot_walks_on(server: Server) -> None:
    watch = begin(server)
    admin, player = server.join("admin", admin=True), server.join("player")
    robot = wedge(watch)
    x, y, z = (round(part) for part in robot.origin)
    server.run_until(watch.stalls, 90.0)
    said = f"The likeliest cause: a robot is wedged off the ground; setpos {x} {y} {z}"
    assert f"[Navwise] {said}" in admin.chat and said in server.host.log and not player.chat
    assert "has stalled" in admin.chat[0] and "1 alive, 0 to come" in admin.chat[0]
    server.run(10.0)
    assert (
        robot.origin[0] > x + 1000
        and "has not stalled" in server.commands.run("sm_navwise_wave")[0]
    )

    server.host.unload_extension(EXTENSION, with_code=True)
    journal = server.host.home / "data/navwise/journal/journal-mvm_switchback.csv"
    rows = csv.DictReader(journal.read_text().splitlines()[1:])
    assert [row["setpos"] for row in rows if row["kind"] == "stall:wedged"] == [
        f"setpos {x} {y} {z}"
    ]


@pytest.mark.parametrize("support_icon", ["scout", "soldier"])
def test_support_that_keeps_coming_hides_no_stall(server: Server, support_icon: str) -> None:
    watch = begin(server)
    defender, robot, began = server.join("defender", spot(3, LOWER)), wedge(watch), server.time
    while not watch.stalls():
        assert server.time - began < 90.0
        support = watch.send(Walker, SPAWN, support_icon, SUPPORT).client
        server.run(3.0)
        server.hurt(support, defender)
        server.run(2.0)
        server.kill(support, defender)
    assert watch.stalls() == [("wedged", robot.index)]


@pytest.mark.parametrize("reason", ["unstall", "mode", "handled", "unchecked"])
def test_it_only_reports_when_it_may_not_act(server: Server, reason: str) -> None:
    server.scripts.enabled = reason != "unchecked"
    values = {"unstall": {"unstall": "off"}, "mode": {"mode": "observe"}}.get(reason, {})
    watch = begin(server, stall_time=20, **values)
    if reason == "handled":
        watch.probe.call("HandleGiveUps")
    robot = wedge(watch)
    server.run(26.0)
    assert watch.stalls() == [("wedged", robot.index)] and not watch.touched()


@pytest.mark.parametrize(("delay", "place"), [(0.0, FAR_AWAY), (0.5, (-175.0, 125.0, 120.0))])
def test_a_robot_that_walks_into_the_wall_of_its_cage_is_left_there(
    server: Server, delay, place
) -> None:
    """The game goes on taking it to be in the spawn room, and says so when an admin asks."""
    watch = begin(server, stall_time=20, rescue="on")
    robot = watch.send(Walker, SPAWN)
    robot.pinned = True
    server.run(delay)
    robot.client.origin = place
    for _ in range(3):
        server.run(10.0)
        server.commands.run("sm_navwise_wave")
    assert watch.stalls() == [("out_of_reach", robot.client.index)] and not watch.touched()


def test_a_reverse_mission_is_left_alone(server: Server) -> None:
    Sigsegv(server, {})
    server.put_file(
        "scripts/population/mvm_switchback.pop", b"WaveSchedule { ReverseWinConditions 1 }"
    )
    watch = begin(server, stall_time=20, rescue="on")
    wedge(watch), lose_bomb(watch)
    server.run(35.0)
    assert not watch.stalls() and not watch.touched()


@pytest.mark.parametrize("has_defender", [False, True])
def test_a_mission_is_taken_for_reverse_if_all_humans_invade(
    server: Server, has_defender: bool
) -> None:
    watch = begin(server, stall_time=20)
    server.join("invader", FAR_AWAY)["m_iTeamNum"] = 3
    if has_defender:
        server.join("defender", FAR_AWAY)
    wedge(watch)
    server.run(35.0)
    assert bool(watch.stalls()) == has_defender


def test_a_bomb_goes_to_the_road_unless_the_mission_has_put_it_away(server: Server) -> None:
    watch = begin(server, stall_time=1000)
    bomb = lose_bomb(watch)
    server.run_until(watch.stalls, 35.0)
    assert bomb.origin[1:] == (125.0, 125.0)
    lose_bomb(watch).origin = FAR_AWAY
    server.run(35.0)
    assert len(watch.stalls()) == 2 and bomb.origin == FAR_AWAY


@pytest.mark.parametrize("lock", [pause, stuck_tank, idle_engineer, pin_on_the_road])
def test_an_admin_carries_out_the_cure_that_was_named(server: Server, lock) -> None:
    watch = begin(server)
    subject = lock(watch)
    server.run(13.0)
    assert "access" in server.commands.run("sm_navwise_cure", server.join("player"))[0]
    named = server.commands.run("sm_navwise_cure")
    assert "has not stalled" in named[0] and "The cure: " in named[2] and "again" in named[3]
    assert not watch.touched() and server.is_spawning_paused == (lock is pause)

    assert "Navwise will" in server.commands.run("sm_navwise_cure")[2]
    assert not server.is_spawning_paused
    if lock is stuck_tank:
        assert subject.origin == spot(6, UPPER)
    elif lock is idle_engineer:
        assert not subject.alive
    elif lock is pin_on_the_road:
        assert subject.alive and subject.origin[:2] == spot(11, UPPER)[:2]
        server.run(18.0)
        assert "The cure: remove the robot" in server.commands.run("sm_navwise_wave")[2]
