"""Taking the answer away: copied values, and the state in the address."""

from report_page import navwise

CHANGES = {
    "[value=lists]": True,
    "#forward_range-number": -250,
    "#backward_range-number": 4100,
    "#min_distance-number": 900,
    "#teleport_ahead": False,
    "#bomb": "2176.25,1664,256",
    "#nest-0 select": "occupied",
    "#nest-1 select": "stale",
    "#nest-2 select": "disabled",
}


def changed_report(open_report, gated):
    report = open_report(gated)
    report.read("null")
    assert "#" not in report.page.url
    report.page.select_option("#stage", label="after gate")
    report.read("null")
    report.set(CHANGES)
    return report


def test_the_copied_values_give_the_same_answer(open_report, gated):
    report = changed_report(open_report, gated)
    report.page.click("#export summary")
    assert report.copy("#copy-command") == report.text("export-command")
    answer = report.run_command(gated.parent)
    report.assert_verdicts_are(answer)

    config = gated.with_name("navwise.cfg")
    config.write_text(report.copy("#copy-config"))
    states = ["--occupied", "nest_gate", "--enable", "nest_yard", "--stale", "nest_yard"]
    options = ["--stage", "after gate", "--disable", "nest_landing", "--bomb", CHANGES["#bomb"]]
    assert navwise("nests", gated, "--config", config, *states, *options) == answer

    assert report.copy("#copy-cvars").splitlines() == [
        "tf_bot_engineer_mvm_sentry_hint_bomb_forward_range -250",
        "tf_bot_engineer_mvm_sentry_hint_bomb_backward_range 4100",
        "tf_bot_engineer_mvm_hint_min_distance_from_bomb 900",
    ]
    mission = gated.with_name("keys.pop")
    mission.write_text(f"WaveSchedule {{ {report.copy('#copy-sigsegv')} }}")
    by_keys = navwise(
        "nests",
        gated,
        "--mission",
        mission,
        "--policy=lists",
        "--set=teleport_ahead=off",
        *states,
        *options,
    )
    assert by_keys == answer
    assert report.copy("#bomb + button") == "setpos 2176.25 1664 256"


def test_a_name_in_the_command_stays_one_word(open_report, demo):
    demo.write_text(demo.read_text().replace("nest_gate", "it's $(a) `b`; c"))
    report = open_report(demo)
    report.page.select_option("#nest-0 select", "occupied")
    assert r""" '--occupied=it'\''s $(a) `b`; c' """ in report.text("export-command")
    report.assert_verdicts_are(report.run_command(demo.parent))


def test_reload_back_and_a_link_keep_the_state(open_report, gated):
    report = changed_report(open_report, gated)
    page = report.page
    report.set({"#layer": "starvation", "#highest": 300, "#show-tanks": False})
    page.click("#zoom-in")

    def state():
        controls = (
            "[...document.querySelectorAll('input, select')].map((it) => [it.value, it.checked])"
        )
        view = report.read("['x', 'y', 'span'].map((key) => Math.round(app.scene.camera[key]))")
        return report.read(controls), report.text("summary"), report.text("what-if"), view

    expected = state()
    page.wait_for_url("**view=**")
    link = page.url
    page.reload()
    assert state() == expected
    page.goto("about:blank")
    page.go_back()
    assert state() == expected
    page.goto(link.split("#")[0] + "#policy=best&bomb=1,x&stage=none&view=0,0,0&min_distance=")
    assert "Starved stretches under stock" in report.text("stretches")
    assert page.input_value("#min_distance") == "1300"
    page.goto(link)
    assert state() == expected


def test_a_link_opened_during_a_repaint_is_not_overwritten(open_report, demo):
    report = open_report(demo)
    # The address changes at once, but the page is told in a later task. It repaints in between.
    report.read(
        """await new Promise((resolve) => {
            addEventListener("hashchange", resolve);
            location.hash = "policy=lists";
            app.resized();
        })"""
    )
    assert "band under lists" in report.text("legend")
    assert report.read("location.hash") == "#policy=lists"
    report.choose("policy", "nearest")
    report.page.wait_for_url("**#policy=nearest")


def test_a_page_holds_no_folder_of_its_author(open_report, demo):
    folder = demo.parent / "my secret maps"
    folder.mkdir()
    mesh = demo.with_suffix(".nav").rename(folder / "mvm_demo.nav")
    for arguments in [[mesh], [mesh, "--hatch", "0,90000,0"], [demo, "--nav", mesh]]:
        content = open_report(*arguments).page.content()
        assert "secret" not in content
        assert demo.parent.name not in content


def test_the_command_runs_anywhere_in_the_game_folder(open_report, demo):
    game = demo.parent / "tf"
    maps, missions = game / "maps", game / "scripts" / "population"
    for folder in (maps, missions):
        folder.mkdir(parents=True)
    for half in (demo, demo.with_suffix(".nav")):
        half.rename(maps / half.name)
    mission = missions / "mvm_demo_near.pop"
    mission.write_text("WaveSchedule { SentryHintMinDistanceFromBomb 100 Wave { } }")
    for arguments in [[maps / demo.name, "--mission", mission, "--game-dir", game], [mission]]:
        report = open_report(*arguments)
        for folder in (game, maps, missions, game.parent):
            report.assert_verdicts_are(report.run_command(folder))


def test_the_command_takes_names_that_start_with_a_dash(open_report, demo):
    demo.write_text(demo.read_text().replace("nest_gate", "-gate"))
    demo.with_suffix(".nav").rename(demo.with_name("-m.nav"))
    mission = demo.with_name("-w.pop")
    mission.write_text("WaveSchedule { Wave { } }")
    report = open_report(
        demo.rename(demo.with_name("-m.vmf")), "--mission", mission, "--disable=-gate"
    )
    report.assert_verdicts_are(report.run_command(demo.parent))


def test_the_command_tells_nests_of_one_name_apart_and_undoes_disable(open_report, demo):
    demo.write_text(demo.read_text().replace("nest_yard", "nest_gate"))
    for disabled in ["nest_alley", "nest_*", "#1"]:
        report = open_report(demo, "--disable", disabled)
        report.set({"#nest-0 select": "occupied", "#nest-1 select": "stale"})
        assert report.verdicts()[0] == "occupied" != report.verdicts()[1] != "disabled"
        report.assert_verdicts_are(report.run_command(demo.parent))
