"""Settings, the game's cvars as input, and life beside sigsegv-mvm."""

import pytest
from fake_game.finder import BACKWARD_RANGE, FORWARD_RANGE, MIN_DISTANCE
from fake_game.maps import LEDGE, SWITCHBACK_HEIGHTS, UPPER, grid_mesh, switchback
from fake_game.sigsegv import Mission, Sigsegv
from harness import ROOT, SETTINGS, Server
from referee import Referee
from scenes import BYSTANDER, hold_bomb, is_restored, nest_name, open_nests, ranges, send_engineer
from waves import play_wave

MISSIONS = {
    "close": Mission({MIN_DISTANCE: 0.0, BACKWARD_RANGE: 1000.0}),
    "wide": Mission({FORWARD_RANGE: 500.0}),
}


def in_force(server: Server) -> list[int | None]:
    bystander = server.load_plugin(BYSTANDER)
    values = [
        bystander.call("GetSetting", key)
        for key in ("forward_range", "backward_range", "min_distance")
    ]
    server.host.unload_plugin(bystander)
    return values


def unload(server: Server) -> None:
    assert server.navwise
    server.host.unload_plugin(server.navwise)


def test_the_servers_ranges_are_input_and_come_back_on_unload(server: Server) -> None:
    server.install_extension()
    server.write_settings()
    server.cvars[FORWARD_RANGE].set("-10")
    server.load_navwise()
    server.load_map(switchback(), configure=lambda: server.cvars[BACKWARD_RANGE].set("1000"))
    hold_bomb(server)
    server.cvars[MIN_DISTANCE].set("0")
    server.step()
    assert open_nests(server) == ["upper8"]
    assert ranges(server)[0] >= 1e6
    server.load_mission("another")
    hold_bomb(server)
    assert in_force(server) == [-10, 1000, 0]
    unload(server)
    assert ranges(server) == [-10, 1000, 0]


def test_the_cvars_are_set_again_after_sv_cheats_resets_them(server: Server) -> None:
    server.start(switchback(), "navwise { maps { mvm_* { min_distance 900 } } }")
    hold_bomb(server)
    held = ranges(server)
    server.cvars.revert_cheats()
    server.step()
    assert ranges(server) == held and in_force(server) == [0, 3000, 900]


def test_the_missions_section_beats_the_cvars_which_beat_the_maps_section(server: Server) -> None:
    Sigsegv(server, MISSIONS)
    settings = """navwise {
        defaults { forward_range 1  backward_range 2  min_distance 3 }
        maps { mvm_switch* { backward_range 20  min_distance 30 } }
        missions { close { min_distance 300 } }
    }"""
    server.start(switchback(), settings)
    assert in_force(server) == [1, 20, 30]
    server.load_mission("close")
    server.step()
    assert in_force(server) == [1, 1000, 300]


@pytest.mark.parametrize("settings", ["mode on", "mode observe", "policy stock"])
@pytest.mark.parametrize("in_mid_wave", [False, True])
def test_a_missions_ranges_end_with_the_mission(
    server: Server, settings: str, in_mid_wave: bool
) -> None:
    Sigsegv(server, MISSIONS)
    server.start(switchback(), f"navwise {{ defaults {{ {settings}  min_distance 900 }} }}")
    for mission, expected in [
        ("close", [0, 1000, 0]),
        ("wide", [500, 3000, 900]),
        ("plain", [0, 3000, 900]),
    ]:
        server.load_mission(mission)
        server.step()
        assert in_force(server) == expected
        server.restart_round()
        hold_bomb(server)
        assert in_force(server) == expected
        if not in_mid_wave:
            server.complete_wave()
    unload(server)
    assert is_restored(server)


def test_after_an_unload_sigsegv_has_its_own_values_to_restore(server: Server) -> None:
    Sigsegv(server, MISSIONS)
    server.start(switchback())
    server.load_mission("close")
    hold_bomb(server)
    server.events.fire("teamplay_round_win", team=3)
    server.run(1.0)
    server.restart_round()
    hold_bomb(server)
    unload(server)
    assert ranges(server) == [0, 1000, 0]
    server.load_mission("plain")
    assert is_restored(server)


def test_a_whole_wave_with_a_missions_ranges_and_robots_who_take_no_nest(server: Server) -> None:
    sigsegv = Sigsegv(server, MISSIONS)
    server.start(switchback())
    server.load_mission("close")
    server.step()
    referee = Referee(server, backward_range=1000.0, min_distance=0.0)
    visits = []

    def visit() -> None:
        offer = referee.offer()
        visits.append(sigsegv.teleport_to_hint() is offer)

    for seconds in (3.0, 9.0, 15.0):
        server.after(seconds, visit)
    engineers = play_wave(server, 7, speed=400.0)
    assert visits == [True] * 3 and referee.checked >= 3
    assert max(engineer.longest_idle for engineer in engineers) <= 2.5


def test_a_mission_with_its_own_mesh(server: Server) -> None:
    no_ledge = {cell: z for cell, z in SWITCHBACK_HEIGHTS.items() if cell != (LEDGE, 3)}
    server.put_file("maps/mvm_no_ledge.nav", grid_mesh(no_ledge))
    Sigsegv(server, {"detour": Mission(nav_file="mvm_no_ledge")})
    server.start(switchback(), "navwise { missions { detour { nav_file mvm_no_ledge } } }")
    referee = Referee(server)
    picks = []
    for mission in ("detour", "plain"):
        server.load_mission(mission)
        server.restart_round()
        hold_bomb(server, (26, UPPER))
        picks.append(nest_name(send_engineer(server)))
    assert picks[0] == "upper13" != picks[1] and referee.checked == 2


def test_reload_applies_a_good_file_and_keeps_the_settings_on_a_bad_one(server: Server) -> None:
    server.start(switchback())
    hold_bomb(server)
    server.write_settings("navwise { defaults { min_distance 0 backward_range 1000 } }")
    assert server.commands.run("sm_navwise_reload") == ["[Navwise] The settings were read."]
    server.step()
    assert open_nests(server) == ["upper8"]

    server.write_settings("navwise\n{\ndefaults\n{\nmin_distanse 5\n}\n}")
    (reply,) = server.commands.run("sm_navwise_reload")
    assert "navwise.cfg" in reply and "line 5" in reply and '"min_distance"' in reply
    server.load_map(switchback())
    hold_bomb(server)
    assert open_nests(server) == ["upper8"]
    assert "min_distanse" in "".join(server.commands.run("sm_navwise_status"))
    assert len(server.take_errors()) == 2


def test_no_settings_file_is_no_error_and_deleting_one_brings_the_defaults_back(
    server: Server,
) -> None:
    server.start(switchback())
    hold_bomb(server)
    assert open_nests(server) == ["upper3"]
    for text, mode in (("defaults { mode off }", "off"), (None, "on")):
        server.write_settings(text)
        assert "were read" in server.commands.run("sm_navwise_reload")[0]
        assert f"Mode {mode}" in server.commands.run("sm_navwise_status")[0]
    assert not any("navwise.cfg" in line for line in server.host.log)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_as_notepad_saves_them(server: Server, encoding: str) -> None:
    server.start(switchback())
    text = "// Höhe\r\nNavwise\r\n{\r\nDefaults\r\n{\r\nMin_Distance 700\r\n}\r\n}\r\n"
    server.put_file(SETTINGS, text.encode(encoding))
    server.commands.run("sm_navwise_reload")
    assert in_force(server) == [0, 3000, 700]


def test_a_range_set_while_the_plugin_is_paused_counts(server: Server) -> None:
    server.start(switchback())
    assert server.navwise
    server.host.pause_plugin(server.navwise, True)
    server.cvars[MIN_DISTANCE].set("800")
    server.host.pause_plugin(server.navwise, False)
    server.step()
    assert in_force(server) == [0, 3000, 800]


def test_the_example_on_the_operators_page(server: Server) -> None:
    example = (ROOT / "docs/server.md").read_text().partition("## Settings")[2].split("```")[1]
    server.start(switchback("mvm_mannhattan"), example)
    assert in_force(server) == [0, 3000, 900]
