"""Whole waves, with every nest that is taken checked by the referee."""

from collections import defaultdict
from collections.abc import Callable

import pytest
from fake_game.engineers import Engineer
from fake_game.maps import LOWER, switchback
from fake_sourcemod.machine import Machine
from harness import Server, real_map
from referee import Referee
from scenes import hold_bomb, is_restored, send_engineer, status
from waves import play_wave

#: The game lets an engineer ask every one to two seconds.
LONGEST_WAIT = 2.5


def assert_sound(server: Server, referee: Referee, engineers: list[Engineer]) -> None:
    assert referee.checked >= 0.9 * len(server.takings)
    assert max(engineer.longest_idle for engineer in engineers) <= LONGEST_WAIT
    nests = defaultdict(list)
    for taking in server.takings:
        nests[taking.engineer].append(taking.nest)
    assert all(len(set(taken)) == len(taken) for taken in nests.values()), "one moved back"


@pytest.mark.parametrize("seed", [1, 2])
def test_the_game_lands_on_our_pick_through_waves_and_a_reset(
    make_server: Callable[..., Server], seed: int
) -> None:
    server = make_server(seed=seed)
    server.start(switchback())
    referee = Referee(server)
    engineers = play_wave(server, seed)
    server.restart_round()
    server.run(1.0)
    engineers += play_wave(server, seed + 100)

    assert_sound(server, referee, engineers)
    assert {engineer.teleports for engineer in engineers} == {True, False}
    assert any(taking.previous for taking in server.takings), "nobody moved up"
    assert server.refused_spawns == 0
    assert server.navwise
    server.host.unload_plugin(server.navwise)
    assert is_restored(server)


def test_pysmxs_own_handlers_play_the_same_game(
    make_server: Callable[..., Server], monkeypatch: pytest.MonkeyPatch
) -> None:
    stories = []
    for translates in (True, False):
        monkeypatch.setattr(Machine, "translates", translates)
        server = make_server()
        server.start(switchback())
        referee = Referee(server)
        assert_sound(server, referee, play_wave(server, 3, speed=1000.0))
        stories.append((server.entities.plugin_writes, server.commands.run("sm_navwise_why")))
    assert stories[0] == stories[1]


def test_at_the_games_own_tick_rate(make_server: Callable[..., Server]) -> None:
    server = make_server(tick_interval=0.015)
    server.start(switchback())
    referee = Referee(server)
    assert_sound(server, referee, play_wave(server, 4, speed=520.0))


def test_under_the_lists_policy(server: Server) -> None:
    server.start(switchback(), "navwise { defaults { policy lists } }")
    referee = Referee(server, "lists")
    assert_sound(server, referee, play_wave(server, 8))


def test_on_the_real_decoy(server: Server) -> None:
    server.start(real_map("mvm_decoy"))
    referee = Referee(server)
    engineers = play_wave(server, 5, speed=130.0)
    assert_sound(server, referee, engineers)
    assert len(server.takings) >= 5


def test_observe_changes_nothing_and_logs_both_picks(make_server: Callable[..., Server]) -> None:
    observed, bare = make_server(), make_server()
    observed.start(switchback(), "navwise { defaults { mode observe } }")
    bare.load_map(switchback())
    bare.run(1.0)
    for server in (observed, bare):
        play_wave(server, 6)
        server.run(0.1)

    def story(server: Server) -> list[tuple[float, str]]:
        return [(taking.time, taking.nest.name) for taking in server.takings]

    assert observed.entities.plugin_writes == []
    assert story(observed) == story(bare) != []
    lines = [line for line in observed.host.log if line.startswith("observe: Navwise picked")]
    assert len(lines) == len(observed.takings)
    for line, taking in zip(lines, observed.takings, strict=True):
        assert f"({taking.nest.name})" in line.partition("the game picked")[2]
    assert f"allowed {len(lines)} of the game's {len(lines)} picks" in status(observed)


def test_observe_counts_a_pick_that_the_games_rule_does_not_allow(server: Server) -> None:
    # The model must go by the game's cvars, and not by this range.
    server.start(switchback(), "navwise { defaults { mode observe backward_range 100 } }")
    hold_bomb(server, (3, LOWER))
    send_engineer(server)
    assert "allowed 1 of the game's 1 picks" in status(server)
    # A mod that replaces the finder gives a nest that is too close to the bomb.
    server.finder.find = lambda *_: server.nest("lower6")
    send_engineer(server, teleports=False)
    assert "allowed 1 of the game's 2 picks" in status(server)
    assert "did not allow" in server.host.log[-1]
