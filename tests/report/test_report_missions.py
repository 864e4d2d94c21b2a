"""A mission on the page: its timeline, with or without its map, and each WaveSpawn's route."""

import pytest
from report_page import navwise

# Four robots come 10 s apart. The fifth waits until they are dead.
MISSION = """WaveSchedule {
    Wave {
        WaveSpawn { Name "<b>first" Where spawnbot TotalCount 4 SpawnCount 1 MaxActive 4
            WaitBetweenSpawns 10 TFBot { Class Scout } }
        WaveSpawn { Name last Where spawnbot WaitForAllDead "<b>first" TotalCount 1
            TFBot { Class Soldier } }
    }
    Wave { WaveSpawn { Where spawnbot TotalCount 4 SpawnCount 4 MaxActive 2 TFBot { Class Scout } } }
}"""
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def choose_speed(report, label):
    report.set({"#speed": report.read(f"SPEEDS.findIndex(({{ label }}) => label === '{label}')")})


def open_timeline(open_report, demo, with_map, **device):
    mission = demo.with_name("mvm_demo_a.pop" if with_map else "mvm_lost.pop")
    mission.write_text(MISSION)
    report = open_report(mission, **device)
    if with_map:
        report.choose("show", "timeline")
    return report, mission


@pytest.mark.parametrize("with_map", [True, False])
def test_the_chart_follows_the_kill_speed_and_the_wave(open_report, demo, with_map):
    report, mission = open_timeline(open_report, demo, with_map)
    assert report.texts("#chart .spawn strong") == ["<b>first", "last"]
    # The fourth robot comes at 30 s, and it and the fifth each live for the kill time.
    for seconds, length in [(5, "0:40"), (20, "1:10")]:
        choose_speed(report, f"robots die after {seconds} s")
        assert f"Wave 1 takes {length}" in report.text("wave-length")
    wave = navwise("timeline", mission, "--kill-time", "20")["waves"][0]
    track = report.page.locator("#chart .spawn .track").last.bounding_box()
    start = report.page.locator("#chart .spawn .first").last.bounding_box()
    share = wave["spawns"][1]["first"] / wave["shown_seconds"]
    assert (start["x"] - track["x"]) / track["width"] == pytest.approx(share, abs=0.01)

    # The address follows after a pause, and until then holds the speed before.
    report.page.wait_for_url(f"**speed={report.page.input_value('#speed')}**")
    report.page.reload()
    assert "1:10" in report.text("wave-length")
    assert not with_map or report.page.is_checked("[name=show][value=timeline]")
    report.page.select_option("#wave", label="2 (cannot end)")
    assert report.text("wave-length") == "Wave 2 does not end."
    assert "wave_spawn_count" in report.text("findings")
    assert mission.parent.name not in report.page.content()


def test_on_a_phone_the_figures_are_beside_their_controls(open_report, demo):
    report, _ = open_timeline(open_report, demo, True, **PHONE)
    report.page.locator("#speed").scroll_into_view_if_needed()
    assert report.is_in_view("speed") and report.is_in_view("wave-length")
    assert report.read("document.documentElement.scrollWidth") <= 390
    report.choose("show", "map")
    report.read("byId('backward_range').scrollIntoView({ block: 'center' })")
    report.set({"#min_distance": 2500})
    assert report.is_in_view("shares-nearby")
    assert f"stock {report.texts('#share-stock td')[1]}" in report.text("shares-nearby")


def test_the_chosen_wavespawns_route_is_drawn_from_its_own_spawn(open_report, gated):
    mission = gated.with_name("mvm_demo_a.pop")
    spawns = [
        f"WaveSpawn {{ Name {name} Where {name} TotalCount 1 TFBot {{ Class Scout }} }}"
        for name in ("spawnbot", "flank")
    ]
    mission.write_text(f"WaveSchedule {{ Wave {{ {' '.join(spawns)} }} }}")
    report = open_report(mission)
    report.page.select_option("#stage", label="after gate")
    report.read("null")
    report.page.uncheck("#show-what_if")

    def is_green(x, y):
        near = [report.color(x + dx, y + dy) for dx in range(0, 60, 6) for dy in range(-12, 13, 3)]
        return any(green > 190 and red < 140 and blue < 160 for red, green, blue in near)

    drawn = {}
    for name in ("spawnbot", "flank"):
        [label] = [each for each in report.texts("#spawn-route option") if name in each]
        report.page.select_option("#spawn-route", label=label)
        drawn[name] = report.read(
            "app.spawnRoutes[app.spawnRoute].walks[0].map((area) => AREAS[area].center)"
        )
        assert is_green(*drawn[name][len(drawn[name]) // 2][:2]) or is_green(*drawn[name][2][:2])
    assert drawn["flank"][0] == [3712, 2688, 384] != drawn["spawnbot"][0]
    assert drawn["flank"][-1] == drawn["spawnbot"][-1]
    assert "the WaveSpawn's route" in report.text("legend")
