"""The page works the nest rule out for itself. It must always agree with the library."""

import random
import re
import subprocess

import pytest
from report_page import PROGRAM, navwise, real_map

RANGES = ["forward_range", "backward_range", "min_distance"]


def assert_agrees(report, map_arguments, bomb, settings, engineer="teleport", states=None):
    """`states` gives every nest's, by name."""
    position = ",".join(map(str, bomb))
    controls = {
        "#bomb": position,
        f"[name=policy][value={settings['policy']}]": True,
        f"[name=engineer][value={engineer}]": True,
        "#teleport_ahead": settings["teleport_ahead"],
    } | {f"#{key}-number": settings[key] for key in RANGES}
    options = ["--bomb", position, "--engineer", engineer]
    for key, value in settings.items():
        options += ["--set", f"{key}={value}"]
    for name, state in (states or {}).items():
        if state != "disabled":
            options += ["--enable", name]
        if state != "empty":
            options += ["--disable" if state == "disabled" else f"--{state}", name]
    if settings["policy"] != "stock":
        # A report's own metric holds for its own policy alone.
        map_arguments = [it for it in map_arguments if not str(it).startswith("--metric")]
    answer = navwise("nests", *map_arguments, *options)
    for index, nest in enumerate(answer["nests"] if states else []):
        controls[f"#nest-{index} select"] = states[nest["name"]]
    report.set(controls)
    report.assert_verdicts_are(answer)
    return answer


def compare_at_random(report, map_arguments, cases):
    """Returns the library's answers."""
    draw = random.Random(6)
    centers = report.read("AREAS.map((area) => area.center)")
    names = report.read("app.rule.stage.nests.map((nest) => nest.name)")
    answers = []
    for _ in range(cases):
        reach = draw.choice([0, 50, 50, 1500])
        bomb = [round(value + draw.uniform(-reach, reach), 1) for value in draw.choice(centers)]
        settings = {
            "policy": draw.choice(["stock", "lists", "nearest"]),
            "teleport_ahead": draw.random() < 0.7,
            "forward_range": draw.choice([0, 0, -500, 1024]),
            "backward_range": draw.choice([3000, 3000, 256, 6000]),
            "min_distance": draw.choice([1300, 0, 3000]),
        }
        kinds = ["empty"] * 5 + ["stale", "stale", "occupied", "disabled"]
        states = {name: draw.choice(kinds) for name in names}
        engineer = draw.choice(["teleport", "walk"])
        answers.append(assert_agrees(report, map_arguments, bomb, settings, engineer, states))
    return answers


def verdicts_in(answers):
    return {nest["verdict"] for answer in answers for nest in answer["nests"]}


def test_verdicts_equal_the_librarys(open_report, demo):
    answers = compare_at_random(open_report(demo), [demo], 60)
    assert verdicts_in(answers) >= {"stale", "free", "too_close", "behind", "ahead", "occupied"}
    assert any(answer["bomb"] is None for answer in answers)


@pytest.mark.parametrize("metric", [[], ["--metric=route"]])
def test_verdicts_equal_the_librarys_behind_a_block(open_report, demo, metric):
    demo.write_text(demo.read_text().replace('"1920 2688 384"', '"1920 9000 384"'))
    arguments = [demo, "--block", "121,122", *metric]  # The first ramp.
    answers = compare_at_random(open_report(*arguments), arguments, 30)
    assert "off_mesh" in verdicts_in(answers)
    assert "no_route" in verdicts_in(answers)
    assert any(answer["ignores_blocking"] for answer in answers)


@pytest.mark.parametrize(
    ("key", "value", "verdict"),
    [
        ("backward_range", 1024, "ahead"),
        ("backward_range", 1024.01, "free"),
        ("backward_range", 1023.99, "behind"),
        ("forward_range", -1024, "ahead"),
        ("min_distance", 1024, "free"),
        ("min_distance", 1024.01, "too_close"),
    ],
)
def test_the_ends_of_the_band_are_strict(open_report, demo, key, value, verdict):
    # nest_hatch lies 1024 straight behind this bomb.
    settings = {"policy": "nearest", "teleport_ahead": True, "min_distance": 0}
    settings |= {"forward_range": 0, "backward_range": 3000, key: value}
    answer = assert_agrees(open_report(demo), [demo], [896, 2688, 384], settings)
    assert answer["nests"][6]["verdict"] == verdict


def assert_shares_equal_the_audits(report, stage):
    for policy, figures in stage["policies"].items():
        shown = [float(cell.rstrip("%")) / 100 for cell in report.texts(f"#share-{policy} td")[1:]]
        expected = [figures["starved_share"], figures["avoidable_share"]]
        assert shown == pytest.approx(expected, abs=6e-4)


def assert_stretches_equal_the_audits(report, arguments):
    command = [PROGRAM, "audit", *arguments, "--all"]
    text = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    rows = re.findall(r"(\S+%) +(\d+ to \d+) +(.+?)(?: \(avoidable\))? +(setpos .*)", text)
    shown = report.texts("#stretches li")
    assert len(shown) == len(rows) > 0
    for share, distances, cause, setpos in rows:
        start = f"{share} {cause}{distances} from the hatch"
        assert any(item.startswith(start) and setpos in item for item in shown), (start, shown)


def assert_every_stage_agrees(report, arguments, cases):
    stages = navwise("audit", *arguments)["stages"]
    assert report.texts("#stage option") == [stage["name"] for stage in stages]
    answers = []
    for stage in stages:
        report.page.select_option("#stage", label=stage["name"])
        report.page.click("#reset")
        staged = [*arguments, "--stage", stage["name"]]
        assert_shares_equal_the_audits(report, stage)
        assert_stretches_equal_the_audits(report, staged)
        answers += compare_at_random(report, staged, cases)
    return answers


def test_every_stage_equals_the_librarys(open_report, gated):
    assert len(assert_every_stage_agrees(open_report(gated), [gated], 5)) == 10


@pytest.mark.parametrize("name", ["mvm_decoy", "mvm_mannhattan"])
def test_every_stage_equals_the_librarys_on_real_maps(open_report, name):
    arguments = [real_map(f"mvm/{name}/{name}.vmf")]
    assert len(verdicts_in(assert_every_stage_agrees(open_report(*arguments), arguments, 4))) >= 6


def test_starved_shares_follow_the_sliders_and_equal_the_audits(open_report, demo):
    report = open_report(demo)
    report.set({"#min_distance": 2500, "#backward_range": 5000, "#teleport_ahead": False})
    options = ["--min-distance", "2500", "--backward-range", "5000", "--set", "teleport_ahead=off"]
    assert_shares_equal_the_audits(report, navwise("audit", demo, *options)["stages"][0])
    assert_stretches_equal_the_audits(report, [demo, *options])
