"""The natives for a plugin's own bots: paths, searches, hazards, goals and observations."""

import ctypes
from typing import Any

import pytest
from corridor import BLUE, RED, area, center, const, set_up
from declarations import struct_type
from sourcemod_host import NULL_VECTOR, Host, NativeError, as_float, cells, floats, record


def options(sm: Host, name: str, **fields: Any) -> Any:
    filled = sm.filled(f"{name}Init", of=f"Navwise{name}")
    for field, value in fields.items():
        setattr(filled, field, value)
    return filled


def bot_on(sm: Host, square: int) -> Any:
    return options(sm, "Bot", number=5, team=BLUE, position=center(square))


def test_a_path_has_its_cost_areas_and_waypoints(sm: Host) -> None:
    set_up(sm)
    assert sm.call("BotDied", 9, center(4))
    request, path = options(sm, "PathRequest", goal=center(7)), record("NavwisePath")
    waypoints, areas = (struct_type("NavwiseSegment") * 4)(), cells(*[0] * 8)
    arguments = bot_on(sm, 2), request, path, waypoints, ctypes.sizeof(waypoints) // 4, areas, 8
    assert sm.call("PathFindSegments", *arguments) == 2
    assert (path.end, path.cost, path.length) == (const("PATH_COMPLETE"), 5 * 250 + 10, 5 * 250)
    assert areas[: path.area_count] == [area(square) for square in range(2, 8)]
    assert [tuple(point.position) for point in waypoints[:2]] == [center(2), center(7)]

    sm.call(
        "PathFindSegments", *arguments, record("NavwiseMultiplier", area=area(5), multiplier=3), 2
    )
    assert path.cost == 7 * 250 + 10
    sm.call("AreaSetBlockedFor", area(6), 0, True)
    assert sm.call("PathFindSegments", *arguments[:3]) == 0
    assert (path.end, path.area_count) == (const("PATH_NO_WAY"), 4)


def test_an_area_is_blocked_for_one_team_or_for_both(sm: Host) -> None:
    def passes(team: int) -> bool:
        bot, path = options(sm, "Bot", team=team, position=center(7)), record("NavwisePath")
        sm.call("PathFindSegments", bot, options(sm, "PathRequest", goal=center(2)), path)
        assert sm.call("AreaIsBlockedFor", area(4), team) == (path.end != const("PATH_COMPLETE"))
        return path.end == const("PATH_COMPLETE")

    def state() -> tuple[bool, bool, bool]:
        has_route = sm.call("AreaDistance", area(7), floats(0), const("METRIC_ROUTE"))
        return passes(RED), passes(BLUE), bool(has_route)

    set_up(sm)
    # With every bomb cut off, the route distances would ignore blocking.
    sm.call("BombsSet", floats(*center(1), 0.0), 4)
    sm.call("AreaSetBlockedFor", area(4), RED, True)
    assert state() == (False, True, True)
    assert sm.filled("AreaInfo", area(4), of="NavwiseArea").blocked
    sm.call("AreaSetBlockedFor", area(4), 0, True)
    assert state() == (False, False, False)
    sm.call("AreaSetBlockedFor", area(4), RED, False)
    assert state() == (True, False, False)
    sm.call("AreaSetBlockedFor", area(4), 0, False)
    assert state() == (True, True, True)
    with pytest.raises(NativeError, match="no team 1"):
        sm.call("AreaSetBlockedFor", area(4), 1, True)


def test_a_path_too_long_for_its_array_is_cut_and_still_reserved(sm: Host) -> None:
    set_up(sm)
    request = options(sm, "PathRequest", goal=center(20), reserve=True)
    path, areas = record("NavwisePath"), cells(0, 0, 0)
    assert (
        sm.call(
            "PathFindSegments", bot_on(sm, 2), request, path, record("NavwiseSegment"), 10, areas, 2
        )
        == 1
    )
    assert (areas[:], path.area_count) == ([area(2), area(3), 0], 19)
    assert sm.call("ReservationCount", BLUE, area(19)) == 1
    assert sm.call("ReservationCount", BLUE, area(19), 5) == 0
    sm.call("ReservationSet", 5, BLUE, cells(area(1)), 1)
    assert [sm.call("ReservationCount", BLUE, area(square)) for square in (1, 19)] == [1, 0]


def test_options_must_be_filled_by_their_init_native(sm: Host) -> None:
    set_up(sm)
    for size in (0, 4000):
        with pytest.raises(NativeError, match="argument 2 was not filled by its Init native"):
            sm.call("GoalSet", 5, record("NavwiseGoal", struct_size=size))


def test_init_fills_as_much_of_a_struct_as_the_plugin_has(sm: Host) -> None:
    whole = list(memoryview(bytes(options(sm, "Bot"))).cast("i"))
    older, newer = cells(*[7] * 50), cells(*[7] * 50)
    sm.call("BotInit", older, 3)
    assert older[:] == [12, -1, 0] + [7] * 47
    sm.call("BotInit", newer, 49)
    assert newer[:] == whole + [0] * (49 - len(whole)) + [7]


def test_a_short_array_still_fixes_the_rounds_avoided_areas(sm: Host) -> None:
    def sticks(square: int, times: int) -> None:
        for _ in range(times):
            sm.call("AreaRecordStuck", area(square))

    set_up(sm)
    sm.call("SettingsSet", "avoid", "on")
    sticks(4, 3), sticks(5, 2)
    assert sm.items("WatchAvoidedAreas", room=1) == [area(4)]
    sticks(6, 9)
    assert sm.items("WatchAvoidedAreas") == [area(4), area(5), area(6)]


def test_a_bot_escapes_a_hazard_until_it_expires(sm: Host) -> None:
    set_up(sm)
    for square in range(4):
        sm.call("HazardMark", BLUE, area(square), const("HAZARD_SMOKE"), 5.0)
    found = record("NavwiseFound")
    assert sm.call("SearchRun", bot_on(sm, 0), const("SEARCH_ESCAPE"), found)
    assert area(4) <= found.area <= area(8) and found.hazard == 4

    sm.call("WorldSetTime", 1.5)
    assert as_float(sm.call("HazardTimeLeft", BLUE, area(2))) == 3.5
    assert as_float(sm.call("HazardTimeLeft", BLUE, area(2), True)) == 0
    assert as_float(sm.call("HazardTimeLeft", RED, area(2))) == 0


def test_a_search_can_use_the_callers_own_sight(sm: Host) -> None:
    set_up(sm)
    bot, attack = bot_on(sm, 10), const("SEARCH_ATTACK")
    looked_at = sm.items("SearchAreas", bot, attack)
    sights = cells(
        *(const("SIGHT_HIDDEN" if a == area(13) else "SIGHT_COMPLETE") for a in looked_at)
    )
    found, skipped = record("NavwiseFound"), record("NavwiseSkipped")
    threat = record("NavwisePlace", position=center(25))
    assert sm.call(
        "SearchRun", bot, attack, found, threat, 4, center(25), sights, len(sights), skipped, 2
    )
    assert (found.area, found.distance, found.skipped) == (area(13), 750, len(looked_at) - 1)
    assert (skipped.area, skipped.reason) == (area(10), const("SKIP_NO_NEARER"))


def test_repeated_stuck_events_are_one_episode(sm: Host) -> None:
    set_up(sm)
    sm.call("BotSpawned", 5)
    sm.call("WorldSetTime", 100.0)
    assert sm.call("BotStuck", 5, NULL_VECTOR, area(3)) == area(3)
    sm.call("WorldSetTime", 101.0)
    assert sm.call("BotStuck", 5, center(3)) == 0
    assert not sm.call("BotDied", 5, NULL_VECTOR)


def test_a_bot_that_stands_still_gives_up_on_turn_41(sm: Host) -> None:
    set_up(sm)
    bot, goal = bot_on(sm, 2), options(sm, "Goal", position=center(9))
    turn, result = options(sm, "Turn"), record("NavwiseTurnResult")
    sm.call("GoalSet", 5, goal)
    # The first turn sets the closest distance, which counts as progress.
    outcomes = [sm.call("TurnEnd", bot, turn, result) for _ in range(1 + 41)]
    assert outcomes == [const("PROGRESS_PURSUING")] * 41 + [const("PROGRESS_GAVE_UP")]
    assert result.advice == const("ADVICE_HOLD")
    assert sm.filled("GoalState", 5, of="NavwiseGoalState").patience == 35

    sm.call("GoalSet", 5, goal)
    sm.call("GoalEnd", 5)
    assert sm.call("TurnEnd", bot, turn, result) == const("PROGRESS_NO_GOAL")


def test_an_observation_holds_the_bots_place_and_distance(sm: Host) -> None:
    set_up(sm)
    sm.call("FrameBegin", record("NavwiseFrame"))
    sm.call("FrameAddPlayer", record("NavwisePlayer", bot=5, team=BLUE, position=center(3)))
    sm.call("FrameAddObjective", record("NavwiseObjective", position=center(7)))
    assert sm.call("FrameCommit")
    columns, derived = floats(*[0] * 512), floats(0, 0)
    sm.call("ObservationGet", 5, columns, len(columns))
    assert (tuple(columns[9:12]), columns[140:142]) == (center(3), [1, 750])
    sm.call("ObservationDerived", 5, derived, len(derived))
    assert derived[:] == [0, 1000]
