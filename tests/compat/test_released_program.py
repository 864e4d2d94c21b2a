"""The flags and JSON fields that the program gained in 0.2, on that release's files.

mvm_row is a row of 40 squares of 100. The hatch is in the first and the robots' spawn in the last.
The nest "yard" is 2000 from the hatch, and "gate", which `gate_relay` enables, 3500. The second
branch of the case `lottery` disables the yard. The mission's second wave names no spawn that exists.
"""

import json
import shutil
from pathlib import Path

import pytest
from replay_tools import load, navwise

RELEASE = Path(__file__).parent / "v0.2"
MISSION = "audit mvm_row.vmf --mission mvm_row_waves.pop"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(RELEASE, tmp_path / "release")


@pytest.fixture
def answer(folder):
    def run(line, *more, status=0):
        done = navwise(*line.split(), *more, "--json", folder=folder)
        assert done.returncode == status, done.stdout + done.stderr
        return json.loads(done.stdout)

    return run


def about(share):
    """Shares are measured area by area, so they may be off by two of the route's 39."""
    return pytest.approx(share, abs=2 / 39)


def test_the_stage_flags_switch_nests(answer):
    def disabled(*flags):
        return answer("info mvm_row.vmf", *flags)["disabled"]["nests"]

    assert disabled() == disabled("--stage", "wave start") == 1
    assert disabled("--fire", "gate_relay") == 0
    assert disabled("--fire", "lottery:PickRandom", "--branch", "lottery:2") == 2
    assert [disabled("--mission", "mvm_row_waves.pop", "--wave", wave) for wave in "12"] == [1, 0]
    assert answer("info mvm_row.vmf --block 7")["blocked_areas"] == 1


def test_a_stage_has_its_starved_share(answer):
    # The yard serves a bomb that is at least 1300 past it, which is the last 700 of 3850.
    [stage] = answer("audit mvm_row.vmf --policy stock")["stages"]
    assert stage["starved_share"] == stage["policies"]["stock"]["starved_share"]
    assert (stage["starved_share"], stage["avoidable_share"]) == (about(1 - 700 / 3850), about(0))
    assert (stage["name"], stage["nests_enabled"]) == ("wave start", 1)
    assert stage["blocked"] == {"red": [], "blu": []} and not stage["ignores_blocking"]
    answer("audit mvm_row.vmf --max-starved 90%")
    findings = answer("audit mvm_row.vmf --max-starved 0.7", status=1)["findings"]
    assert [each["rule"] for each in findings if each["fails"]] == ["starvation_limit"]


def test_a_wave_that_cannot_end_fails_unless_it_is_allowed(answer, folder):
    audit = answer(f"{MISSION} --sarif out.sarif", status=1)
    assert (audit["mission"], audit["pacing_settings"]) == ("mvm_row_waves", None)
    waves = [
        (wave["wave"], wave["line"], wave["ending"], wave["plugin"]) for wave in audit["waves"]
    ]
    assert waves == [(1, 3, "ends", None), (2, 4, "never", None)]
    [failing] = [each for each in audit["findings"] if each["fails"]]
    fields = [failing[name] for name in ("rule", "wave", "wave_spawn", "file", "line")]
    assert fields == ["wave_no_spawn_point", 2, "late", "mvm_row_waves.pop", 7]
    results = json.loads((folder / "out.sarif").read_text())["runs"][0]["results"]
    assert [each["ruleId"] for each in results if each["level"] == "error"] == [failing["rule"]]
    answer(f"{MISSION} --allow wave_no_spawn_point")
    answer(f"{MISSION} --allow error --deny wave_no_spawn_point", status=1)


def test_the_released_baseline_excuses_its_finding(answer):
    answer(f"{MISSION} --write-baseline new.json")
    for baseline in ("baseline.json", "new.json"):
        findings = answer(f"{MISSION} --baseline {baseline}")["findings"]
        [error] = [each for each in findings if each["severity"] == "error"]
        assert error["in_baseline"] and not error["fails"]


def test_a_folder_pairs_missions_with_maps(answer, folder):
    shutil.copy(folder / "mvm_row_waves.pop", folder / "mvm_lost.pop")
    audit = answer("audit .", status=1)
    assert [each["mission"] for each in audit["missions"] if each["map"]] == ["mvm_row_waves"]
    assert len(audit["maps"]) == len(audit["unpaired"]) == 1


def test_the_nest_that_tune_writes_can_be_added(answer):
    # A nest beside the spawn, some 3800 from the hatch, serves a bomb from 2500 down to 800.
    [nest] = answer("tune mvm_row.vmf --nests 1 --vmf nests.vmf --template nests.pop")["nests"]
    assert nest["stages"][0]["starved_share"] == about(1 - 2450 / 3850)
    for flag in ("--add nests.vmf", "--mission nests.pop"):
        [stage] = answer(f"audit mvm_row.vmf --policy stock {flag}")["stages"]
        assert stage["starved_share"] == about(1 - 2450 / 3850)


def test_the_other_commands_keep_their_new_fields(answer, folder):
    start = answer("path mvm_row.vmf --from 50,50,0 --to 350,50,0")["waypoints"][0]
    assert (start["crouch"], start["over_gap"], start["facing"]) == (False, False, None)
    assert answer("simulate mvm_row.vmf --no-walls --runs 1 --rounds 1 --bots 2")["walls"] is False
    (folder / "journal-mvm_row.csv").write_text(
        "kind,setpos,team\n" + "stuck,setpos 250 50 0,3\n" * 2
    )
    [spot] = answer("report mvm_row.vmf --journal journal-mvm_row.csv")["spots"]["stuck"]
    assert (spot["count"], spot["area"], spot["setpos"]) == (2, 3, "setpos 250 50 0")


def test_the_schema_2_replay_opens_in_the_program_and_in_numpy(answer, folder):
    summary = answer("replay replay.npy --csv replay.csv")
    assert (summary["frames"], summary["bots"], summary["damage"]) == (1, [5], [])
    exported = dict(
        zip(
            *(line.split(",") for line in (folder / "replay.csv").read_text().splitlines()),
            strict=True,
        )
    )
    stored = load(folder / "replay.npy").iloc[0]
    # program.c says where everything stood.
    expected = {"objective_way_distance": 400, "hatch_way_distance": 300, "opponent3_in_sight": 1}
    for name, value in expected.items():
        assert float(exported[name]) == stored[name] == value
