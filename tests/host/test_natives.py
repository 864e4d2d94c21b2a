"""The natives give the answers that the rules call for."""

import csv
import ctypes

import pytest
from corridor import BLUE, BOMB, LENGTH, NAV, NESTS, RED, area, center, const, set_up
from declarations import struct_type
from platforms import ROOT
from sourcemod_host import NULL_VECTOR, Host, NativeError, cells, floats, record

TELEPORT = const("ENGINEER_TELEPORT")


def distance(sm: Host, area_id: int, *metric: int) -> float | None:
    out = floats(-1.0)
    return out[0] if sm.call("AreaDistance", area_id, out, *metric) else None


def test_a_list_is_read_only_as_the_items_that_it_was_filled_with(sm: Host) -> None:
    set_up(sm)
    links, item, size = 4096, 8192, ctypes.sizeof(struct_type("NavwiseLink")) // 4
    assert sm.call_raw("AreaLinks", area(3), links, 2 * size, 2048) == 2
    sm.call_raw("ListGet", links, 1, item, size)
    assert sm.peek(item, 4 * size) == sm.peek(links + 4 * size, 4 * size) != bytes(4 * size)
    with pytest.raises(NativeError, match=f"items have {size} cells, but this item has 2"):
        sm.call_raw("ListGet", links, 0, item, 2)
    with pytest.raises(NativeError, match="outside the list"):
        sm.call_raw("ListGet", links, 2, item, size)

    # The plugin's own list, in the same place on its stack.
    sm.poke(links, bytes(cells(1, 2, 3, 4)))
    sm.call_raw("ListGet", links, 1, item, 2)
    assert sm.peek(item, 8) == bytes(cells(3, 4))
    with pytest.raises(NativeError, match="outside the plugin's memory"):
        sm.call_raw("ListGet", links, 2000, item, 2000)


def test_a_mesh_arrives_in_pieces_and_describes_its_areas(sm: Host) -> None:
    assert not sm.call("HasMesh")
    assert not sm.call("AreaExists", area(3))
    set_up(sm)
    assert sm.call("HasMesh")
    assert sm.log == [("log", "loaded corridor.nav: 30 areas")]
    info = sm.filled("MeshInfo", of="NavwiseMeshInfo")
    assert (info.areas, info.links, info.has_visibility) == (LENGTH, 2 * (LENGTH - 1), 1)
    assert sm.items("MeshAreas") == [area(i) for i in range(LENGTH)]

    assert sm.call("AreaExists", area(3)) and not sm.call("AreaExists", 7)
    assert sm.call("AreaNearest", (800.0, 100.0, 40.0)) == area(3)
    assert sm.call("AreaNearest", (800.0, 100.0, 40.0), 40.0) == 0
    shape = sm.filled("AreaInfo", area(3), of="NavwiseArea")
    assert (shape.nw[:], shape.se[:]) == ([750, 0, 0], [1000, 250, 0])
    assert tuple(shape.center) == center(3)
    links = sm.items("AreaLinks", area(3), of="NavwiseLink")
    assert [(link.to, link.side, link.length) for link in links] == [
        (area(4), const("SIDE_EAST"), 250),
        (area(2), const("SIDE_WEST"), 250),
    ]
    assert sm.call("AreaSight", area(3), area(9)) != const("SIGHT_HIDDEN")


def test_a_mesh_can_be_built_area_by_area(sm: Host) -> None:
    sm.call("MeshBegin")
    sm.call("MeshAddArea", 1, (0, 0, 0), (100, 100, 0), 0.0, 0.0)
    sm.call("MeshAddArea", 2, (100, 0, 0), (200, 100, 40), 40.0, 0.0, 2)
    sm.call("MeshAddLink", 1, 2, const("SIDE_EAST"))
    sm.call("MeshAddLadder", 2, 3, (200, 50, 40), (200, 50, 340))
    sm.call("MeshAddSight", 1, 2, const("SIGHT_PARTIAL"))
    assert "3" in sm.text("MeshCommit") and not sm.call("HasMesh")
    sm.call("MeshAddArea", 3, (200, 0, 340), (300, 100, 340), 340.0, 340.0)
    assert sm.call("MeshCommit")

    (ladder,) = sm.items("AreaLinks", 2, of="NavwiseLink")
    assert (ladder.to, ladder.side, ladder.length) == (3, const("SIDE_LADDER"), 300)
    assert sm.filled("AreaInfo", 2, of="NavwiseArea").flags == 2
    assert sm.call("AreaSight", 1, 2) == const("SIGHT_PARTIAL")
    assert sm.call("AreaSight", 1, 3) == const("SIGHT_HIDDEN")
    floor = floats(0, 0, 0)
    sm.call("AreaFloorPoint", 2, (125, -30, 500), floor)
    assert floor[:] == [125, 0, 10]


def test_distances_follow_the_hatch_and_blocking(sm: Host) -> None:
    set_up(sm)
    assert distance(sm, area(8)) == 2000
    assert sm.call("AreaNextTowardHatch", area(8)) == area(7)
    assert sm.call("AreaNextTowardHatch", area(0)) == 0

    sm.call("AreaSetBlockedFor", area(20), 0, True)
    assert distance(sm, area(25)) is None
    assert distance(sm, area(25), const("METRIC_STOCK")) == 6250
    sm.call("WorldClearBlocked")
    assert distance(sm, area(25)) == 6250

    zone = record("NavwiseCaptureZone", team=BLUE, mins=(500, 0, 0), maxs=(750, 250, 20))
    assert sm.call("HatchSetFromZones", zone, ctypes.sizeof(zone) // 4)
    position, hatch_area = floats(0, 0, 0), cells(0)
    assert sm.call("HatchGet", position, hatch_area)
    assert (position[:], hatch_area[0]) == ([625, 125, 10], area(2))

    assert not sm.call("HatchSet", NULL_VECTOR)
    assert not sm.call("HatchGet", position)
    assert distance(sm, area(8)) is None
    # An origin that only has NULL_VECTOR's value is a place like any other.
    assert sm.call("HatchSet", (0, 0, 0))


def test_spawn_rooms_and_flow(sm: Host) -> None:
    set_up(sm)
    sm.call("SpawnAddPoint", BLUE, center(29))
    box = (7010, -10, -10), (7510, 260, 100)
    points = floats(*[0] * 3 * 64)
    count = sm.call("SpawnRoomProbes", *box, points, len(points))
    assert sm.call("SpawnAddRoom", *box, cells(*[0] * count), count) == 0
    assert sm.call("SpawnAddRoom", *box, cells(*[1] * count), count) == BLUE
    assert sm.filled("AreaInfo", area(29), of="NavwiseArea").spawn_room_teams == 1 << BLUE

    incursion = floats(0)
    assert sm.call("AreaIncursion", area(25), BLUE, incursion) and incursion[0] == 1000
    assert not sm.call("AreaIncursion", area(25), RED, incursion)
    assert sm.items("AreaFlow", area(25), BLUE) == [area(24)]
    sm.call("SpawnClear")
    assert not sm.call("AreaIncursion", area(25), BLUE, incursion)


def test_nests_get_their_verdicts_and_one_is_picked(sm: Host) -> None:
    set_up(sm)
    assert sm.filled("BombsFront", of="NavwiseFront").distance == 250 * BOMB
    reports = sm.items("NestReports", TELEPORT, of="NavwiseNestReport")
    assert [report.distance for report in reports] == [250 * square for square in NESTS]
    verdicts = [sm.text("VerdictName", report.verdict) for report in reports]
    assert verdicts == ["ahead", "too_close", "free", "behind"]
    assert sm.call("NestProbe", TELEPORT)
    assert sm.call("NestPick", TELEPORT) == 2
    assert sm.text("NestName", 2) == "nest16"
    assert "500" in sm.text("NestExplain", 1, TELEPORT)

    assert sm.call("HintAdd", const("HINT_TELEPORTER"), "NEST16", center(17)) == 0
    (hint,) = sm.items("NestHints", 2, of="NavwiseHint")
    assert (hint.kind, tuple(hint.origin)) == (const("HINT_TELEPORTER"), center(17))

    sm.call("NestSetState", 0, const("NEST_STALE"))
    assert sm.items("NestStale") == [0]
    sm.call("NestSetState", 3, const("NEST_OCCUPIED"))
    assert sm.call("NestMoveUp", 3, TELEPORT, 6.0) == 2
    assert sm.call("NestMoveUp", 3, TELEPORT, -1.0) == -1


def test_no_nest_is_an_answer_with_a_reason(sm: Host) -> None:
    set_up(sm)
    for nest in range(len(NESTS)):
        sm.call("NestSetState", nest, const("NEST_DISABLED"))
    reason = cells(-1)
    assert sm.call("NestPick", TELEPORT, reason) == -1
    assert reason[0] == const("REASON_ALL_DISABLED")
    assert "disabled" in sm.text("ReasonExplain", reason[0])
    sm.call("NestClear")
    assert not sm.call("NestProbe", TELEPORT, reason)
    assert reason[0] == const("REASON_NO_NESTS")


def test_a_seed_repeats_picks_and_a_cooling_nest_waits(sm: Host) -> None:
    set_up(sm)
    other = sm.call("NestAdd", "nest18", center(18))

    def picks() -> list[int]:
        sm.call("WorldSetSeed", 7)
        return [sm.call("NestPick", TELEPORT) for _ in range(20)]

    first = picks()
    assert set(first) == {2, other} and picks() == first
    sm.call("NestCool", other)
    assert set(picks()) == {2}
    sm.call("WorldSetTime", 31.0)
    assert picks() == first


def test_a_round_forgets_stucks_and_a_map_forgets_deaths(sm: Host) -> None:
    def penalty() -> tuple[int, int, float, int]:
        found = sm.filled("AreaPenalty", area(5), of="NavwisePenalty")
        return found.stucks, found.deaths, found.cost, found.stuck_prone

    set_up(sm)
    for native in ("AreaRecordStuck", "AreaRecordStuck", "AreaRecordDeath"):
        sm.call(native, area(5))
    assert penalty() == (2, 1, 2010, 1)
    sm.call("WorldNewRound")
    assert penalty() == (0, 1, 10, 0)
    sm.call("WorldNewMap")
    assert penalty() == (0, 0, 0, 0)


def test_views_mark_the_band_and_keep_to_the_room_given(sm: Host) -> None:
    set_up(sm)
    marks = sm.items("ViewWhatIf", center(BOMB), of="NavwiseMark")
    band = [mark.area for mark in marks if mark.kind == const("MARK_AREA")]
    assert sorted(band) == [area(square) for square in range(11, 22)]
    beams = sm.items("ViewBeams", const("VIEW_DISTANCE"), center(BOMB), of="NavwiseBeam", room=8)
    assert len(beams) == 8


def test_steering_offers_the_pick_until_it_is_replaced(sm: Host) -> None:
    def offer() -> int:
        return int(sm.filled("SteeringPlan", cells(*[0] * 16), 16, 0, of="NavwisePlan").offer)

    set_up(sm)
    assert offer() == 2
    sm.call("SteeringReplaceOffer", 3)
    assert offer() == 3


def test_a_bare_name_has_no_folder_workshop_number_or_extension(sm: Host) -> None:
    for path in ("workshop/mvm_decoy.ugc123", "scripts\\population\\mvm_decoy.POP"):
        assert sm.text("BareName", path) == "mvm_decoy"


def test_settings_come_from_the_file_and_from_single_values(sm: Host) -> None:
    sm.hand_over(b'"navwise" { defaults { min_distance 900 } }')
    assert sm.call("SettingsLoad", "navwise.cfg")
    sm.call("SettingsSelect", "mvm_corridor", "")
    assert sm.text("SettingsGet", "min_distance") == "900"
    assert sm.call("SettingsSet", "min_distance", "100")
    assert "min_distance" in sm.text("SettingsSet", "min_distance", "far")
    assert sm.text("SettingsGet", "min_distance") == "100"
    sm.call("SettingsUnset", "min_distance")
    assert sm.text("SettingsGet", "min_distance") == "900"
    with pytest.raises(NativeError, match="min_distance"):
        sm.text("SettingsGet", "min_distanse")


def test_a_bad_file_fills_the_error_buffer_and_changes_nothing(sm: Host) -> None:
    set_up(sm)
    for content in (NAV[: len(NAV) // 2], b"", b"not a mesh at all"):
        sm.hand_over(content)
        assert sm.text("MeshLoad", "100%s%n.nav").startswith("100%s%n.nav: ")
    assert sm.call("NestPick", TELEPORT) == 2


def test_decoy_has_its_expected_distances(sm: Host) -> None:
    shared = ROOT.parent / "shared"
    if not shared.exists():
        pytest.skip("the real Decoy is not in ../shared")
    sm.hand_over((shared / "maps/mvm/mvm_decoy/mvm_decoy.nav").read_bytes(), piece=200_000)
    assert sm.call("MeshLoad", "mvm_decoy.nav")
    with (shared / "expected/mvm_decoy.distances.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    (hatch,) = (int(row["area"]) for row in rows if row["route"] and float(row["route"]) == 0)
    assert sm.call("HatchSet", tuple(sm.filled("AreaInfo", hatch, of="NavwiseArea").center))
    for row in rows[::10]:
        for metric in ("route", "stock"):
            expected = pytest.approx(float(row[metric]), abs=0.5) if row[metric] else None
            assert distance(sm, int(row["area"]), const(f"METRIC_{metric.upper()}")) == expected
