"""The natives for queries and added costs, on a corridor of squares 250 wide."""

import ctypes

import pytest
from corridor import LENGTH, area, center, const, set_up
from declarations import struct_type
from sourcemod_host import NULL_VECTOR, NativeError, as_float, cells, floats, record
from test_bot_natives import bot_on, options


def listed(sm, native, *arguments, of):
    items, total = (struct_type(of) * 8)(), cells(0)
    count = sm.call(native, *arguments, items, ctypes.sizeof(items) // 4, total)
    assert count == min(total[0], 8)
    return items[:count]


def test_areas_are_listed_by_box_radius_and_travel_distance(sm):
    set_up(sm)
    ids, total = cells(0, 0), cells(0)
    assert sm.call("AreasInBox", center(3), center(5), ids, 2, total) == 2
    assert (list(ids), total[0]) == ([area(3), area(4)], 3)
    near = listed(sm, "AreasInRadius", center(3), 130.0, of="NavwiseAreaDistance")
    assert [(it.area, it.distance) for it in near] == [(area(3), 0), (area(2), 125), (area(4), 125)]
    sm.call("AreaSetBlockedFor", area(2), 0, True)
    reached = listed(sm, "AreasWithin", bot_on(sm, 3), 500.0, of="NavwiseAreaDistance")
    assert [(it.area, it.distance) for it in reached] == [(area(3 + i), 250 * i) for i in range(3)]
    with pytest.raises(NativeError, match="negative"):
        listed(sm, "AreasWithin", bot_on(sm, 3), -1.0, of="NavwiseAreaDistance")


def test_a_distance_and_a_straight_walk_end_at_a_blocked_area(sm):
    set_up(sm)
    bot, distance, end = bot_on(sm, 2), floats(0), record("NavwisePlace")
    assert sm.call("TravelDistance", bot, NULL_VECTOR, distance, area(6)) and distance[0] == 1000
    assert sm.call("StraightWalk", bot, center(6), end) and end.area == area(6)
    sm.call("AreaSetBlockedFor", area(4), 0, True)
    assert not sm.call("TravelDistance", bot, center(6), distance)
    assert not sm.call("StraightWalk", bot, center(6), end)
    assert (end.area, end.position[0]) == (area(3), center(3)[0] + 125)


def test_a_random_point_keeps_to_its_filter(sm):
    set_up(sm)
    point = floats(0, 0, 0)
    ring = options(sm, "PointFilter", min_distance=500, max_distance=500, margin=125)
    assert sm.call("RandomPointFor", bot_on(sm, 0), ring, point) == area(2)
    assert tuple(point) == center(2)
    assert len({sm.call("RandomPoint", ring, point) for _ in range(50)}) > 10
    assert sm.call("RandomPoint", options(sm, "PointFilter", required_flags=4), point) == 0


def test_added_costs_stay_between_paths_and_penalties_can_be_ignored(sm):
    def cost(**fields):
        path = record("NavwisePath")
        sm.call(
            "PathFindSegments",
            bot_on(sm, 2),
            options(sm, "PathRequest", goal=center(4), **fields),
            path,
        )
        return path.cost

    set_up(sm)
    sm.call("CostSetArea", area(3), 7.0)
    sm.call("CostSetLink", area(3), area(4), 20.0)
    sm.call("AreaRecordStuck", area(3))
    assert (cost(), cost(ignore_penalties=True)) == (1527, 527)
    assert as_float(sm.call("CostGetArea", area(3))) == 7
    assert as_float(sm.call("CostGetLink", area(3), area(4))) == 20
    sm.call("CostClear")
    assert cost() == 1500


def test_a_goal_moves_without_restarting_patience(sm):
    set_up(sm)
    assert not sm.call("GoalMove", 5, center(9))
    sm.call("GoalSet", 5, options(sm, "Goal", position=center(9)))
    turn, result = options(sm, "Turn"), record("NavwiseTurnResult")
    progress = []
    for number in range(42):
        assert sm.call("GoalMove", 5, center(9 + number % 2))
        progress.append(sm.call("TurnEnd", bot_on(sm, 2), turn, result))
    assert progress == [const("PROGRESS_PURSUING")] * 41 + [const("PROGRESS_GAVE_UP")]


def test_a_mesh_without_annotations_has_none(sm):
    set_up(sm)
    name = ctypes.create_string_buffer(b"x", 16)
    assert (sm.call("AreaPlaceName", area(1), name, 16), name.value) == (0, b"")
    assert sm.call("AreaSpawnAttributes", area(1)) == 0
    assert listed(sm, "AreaHidingSpots", area(1), of="NavwiseHidingSpot") == []


def test_the_visible_areas_are_those_that_are_not_hidden(sm):
    set_up(sm)
    sights = [(area(i), sm.call("AreaSight", area(1), area(i))) for i in range(LENGTH) if i != 1]
    seen = [pair for pair in sights if pair[1] != const("SIGHT_HIDDEN")]
    found = listed(sm, "AreaVisible", area(1), of="NavwiseVisibleArea")
    assert seen and [(it.area, it.sight) for it in found] == seen[:8]
