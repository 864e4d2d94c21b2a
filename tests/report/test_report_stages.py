"""Choosing a wave and a stage, and what is drawn of it."""

import subprocess

from report_page import PROGRAM, navwise, real_map

MISSION = """WaveSchedule {
    Wave { WaveSpawn { Where spawnbot TotalCount 1 TFBot { Class Scout } } }
    Wave {
        StartWaveOutput { Target late_relay Action Trigger }
        WaveSpawn { Where nowhere TotalCount 1 TFBot { Class Scout } }
    }
}"""


def disabled(report):
    return [index for index, verdict in enumerate(report.verdicts()) if verdict == "disabled"]


def test_the_page_opens_on_the_first_stage_under_the_games_rule(open_report, gated):
    report = open_report(gated)
    assert report.texts("#stage option") == ["wave start", "after gate"]
    assert report.page.is_checked("[name=policy][value=stock]")
    assert report.page.is_hidden("#wave")
    assert disabled(report) == []
    assert "flank" not in report.text("findings")
    assert "flank" in report.text("other-findings")
    report.page.select_option("#stage", label="after gate")
    assert disabled(report) == [1]
    assert "flank" in report.text("findings")

    report = open_report(gated, "--fire", "gate", "--policy", "lists")
    assert disabled(report) == [1]
    assert report.page.is_checked("[value=lists]")
    assert report.page.is_hidden("#stage")


def test_a_mission_adds_its_waves(open_report, gated):
    mission = gated.with_name("mvm_demo_a.pop")
    mission.write_text(MISSION)
    report = open_report(gated, "--mission", mission)
    assert report.texts("#wave option") == ["1", "2 (cannot end)"]
    report.page.select_option("#stage", label="after gate")
    report.page.select_option("#wave", index=1)
    assert disabled(report) == [1, 3]
    report.assert_verdicts_are(report.run_command(gated.parent))
    assert "mvm_demo_a.pop line" in report.text("findings")
    assert gated.parent.name not in report.page.content()


def test_an_unknown_stage_is_refused_with_those_that_exist(gated):
    command = [PROGRAM, "nests", gated, "--stage", "after dark"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert '"wave start", "after gate"' in done.stderr


def test_spawns_tank_tracks_and_blocks_are_drawn(open_report, gated):
    def is_painted(color, x, y):
        near = [report.color(x + dx * 5, y + dy * 4) for dx in range(10) for dy in (-1, 0, 1)]
        return any(max(abs(a - b) for a, b in zip(color, it, strict=True)) < 40 for it in near)

    report = open_report(gated, "--block", "27")
    report.page.uncheck("#show-what_if")
    assert is_painted([255, 122, 217], 1200, 2750)
    x, y, _ = report.read("AREAS.find((area) => area.id === 27).center")
    assert is_painted([255, 95, 86], x, y)
    assert is_painted([90, 169, 255], *report.read("app.rule.stage.spawns[0].position")[:2])
    for entry in ["tank track", "blocked for robots", "robots appear"]:
        assert entry in report.text("legend")


def test_the_bomb_walks_from_every_spawn(open_report, gated):
    report = open_report(gated, "--stage", "after gate")
    assert report.texts("#branch option") == ["1: from spawnbot", "2: from flank"]
    report.page.select_option("#branch", index=1)
    assert report.bomb() == [3712, 2688, 384]
    report.page.press("#walk", "End")
    assert report.bomb() == [384, 2432, 384]


def test_mannhattans_waves_share_their_data(open_report, tmp_path):
    mannhattan = real_map("mvm/mvm_mannhattan/mvm_mannhattan.vmf")
    mission = ["--mission", real_map("pop/mvm_mannhattan.pop")]
    report = open_report(mannhattan, *mission)
    assert len(report.texts("#wave option")) == 6
    assert "shared" not in report.read("JSON.stringify(DATA)").replace("_shared_", "")
    navwise("report", mannhattan, "--output", tmp_path / "plain.html")
    plain = (tmp_path / "plain.html").stat().st_size
    # The timelines are each wave's own. All else about the waves adds little to the map's page.
    timelines = report.read("JSON.stringify(DATA.timeline).length")
    assert (tmp_path / "report0.html").stat().st_size - timelines < 1.25 * plain


def test_text_json_and_page_agree_on_mannhattan_with_no_flags(open_report):
    mannhattan = real_map("mvm/mvm_mannhattan/mvm_mannhattan.vmf")
    arguments = [mannhattan, "--mission", real_map("pop/mvm_mannhattan.pop")]
    audit = navwise("audit", *arguments)
    done = subprocess.run([PROGRAM, "audit", *arguments], capture_output=True, check=False)
    text = " ".join(done.stdout.decode().split())
    assert audit["starved_share"] == max(stage["starved_share"] for stage in audit["stages"])
    assert f"to {audit['starved_share']:.1%} of the bomb's route" in text
    report = open_report(*arguments)
    for index, stage in enumerate(audit["stages"]):
        starved, avoidable = (f"{stage[key]:.1%}" for key in ("starved_share", "avoidable_share"))
        assert f"{stage['name']} {stage['nests_enabled']} {starved} ({avoidable})" in text
        wave = report.read(
            f"DATA.waves.findIndex((it) => it.stages.some(([, at]) => at == {index}))"
        )
        report.page.select_option("#wave", index=wave)
        report.page.select_option("#stage", str(index))
        assert report.texts("#shares .current td")[1:] == [starved, avoidable]
