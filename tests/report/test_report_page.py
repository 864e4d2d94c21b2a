"""Using the page, on the demo map: lanes 512 wide every 768 in y, each 128 above the last."""

import subprocess

import pytest
from report_page import PROGRAM, navwise, real_map

BACKGROUND = [16, 20, 26]


def test_pointing_tries_a_position_and_a_click_keeps_it(open_report, demo):
    report = open_report(demo, "--policy", "nearest")
    report.page.mouse.click(*report.pixel(900, 2700))
    kept = report.bomb()
    assert kept == pytest.approx([900, 2700, 384], abs=8)

    report.page.mouse.move(*report.pixel(2700, 100))
    assert report.bomb() == pytest.approx([2700, 100, 0], abs=8)
    assert report.text("readout").startswith("Area 11 ")
    answer = navwise("nests", demo, "--bomb", ",".join(map(str, report.bomb())))
    assert report.verdicts() == [nest["verdict"] for nest in answer["nests"]]

    report.page.hover("h1")
    assert report.bomb() == kept


def test_the_band_is_striped_orange_where_it_lies(open_report, demo):
    report = open_report(demo)
    report.page.fill("#bomb", "setpos 896 2688 384;setang 0 0 0")

    def striped(x):
        return [255, 154, 46] in [report.color(x + step * 5, 2400) for step in range(12)]

    assert striped(1570)
    assert not striped(550)
    report.page.uncheck("#show-what_if")
    assert not striped(1570)


def test_sliders_and_switches_change_the_verdict_and_reset_undoes_them(open_report, demo):
    report = open_report(demo, "--policy", "nearest")
    report.page.fill("#bomb", "896,2688,384")
    assert "Too close: 1024 from the bomb" in report.text("nest-6")
    for _ in range(6):
        report.page.press("#min_distance", "ArrowLeft")
    assert report.verdicts()[6] == "free"
    assert report.page.input_value("#min_distance-number") == "1000"
    report.page.fill("#backward_range", "1000")
    assert report.verdicts()[6] == "behind"
    report.choose("policy", "stock")
    assert report.text("outcome").startswith("No nest")
    report.choose("engineer", "walk")
    assert report.text("outcome").startswith("The engineer takes")
    report.page.click("#reset")
    assert report.verdicts()[6] == "too_close"


def test_dragging_pans_and_the_wheel_zooms_about_the_pointer(open_report, demo):
    report = open_report(demo)
    bomb, (x, y), mouse = report.bomb(), report.pixel(1000, 1000), report.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 90, y + 40, steps=3)
    mouse.up()
    assert report.pixel(1000, 1000) == pytest.approx((x + 90, y + 40), abs=1)
    span = report.pixel(2000, 1000)[0] - x - 90
    mouse.wheel(0, -400)
    report.page.hover("h1")
    assert report.pixel(1000, 1000) == pytest.approx((x + 90, y + 40), abs=3)
    assert report.pixel(2000, 1000)[0] - x - 90 > 1.5 * span
    assert report.bomb() == bomb


def test_the_keyboard_moves_the_bomb_and_the_view(open_report, demo):
    report = open_report(demo)
    report.page.press("#walk", "End")
    assert report.bomb() == [384, 2432, 384]
    home = report.pixel(0, 0)
    report.page.press("#map", "ArrowUp")
    assert report.bomb()[1] > 2432
    for key in ["+", "Shift+ArrowLeft"]:
        before = report.pixel(0, 0)
        report.page.press("#map", key)
        assert report.pixel(0, 0) != before
    report.page.press("#map", "0")
    assert report.pixel(0, 0) == home

    report.page.press("#nest-0 select", "ArrowDown")
    report.page.keyboard.press("ArrowDown")
    assert report.verdicts()[0] == "occupied"
    assert report.read("document.activeElement.parentNode.id") == "nest-0"


def test_the_height_filter_hides_floors(open_report, demo):
    report = open_report(demo)
    assert report.color(2200, 2380) != BACKGROUND
    report.page.fill("#highest", "300")
    assert report.color(2200, 2380) == BACKGROUND
    assert report.color(2200, 70) != BACKGROUND


def test_each_layer_has_its_own_picture_signs_and_legend(open_report, demo):
    report = open_report(demo, "--policy", "stock")
    route, stock = (
        navwise("distances", demo, "--metric", metric)["areas"][0]["distance"]
        for metric in ["route", "stock"]
    )
    pictures = set()
    for layer, sign, legend in [
        ("route", f"{route:.0f}", "hatch"),
        ("stock", f"{stock:.0f}", "hatch"),
        ("difference", f"{stock - route:.0f}", "nearer the hatch"),
        ("flow", "→", "onward"),
        ("starvation", "○", "no usable nest behind"),
        ("height", "0", "384"),
    ]:
        report.page.select_option("#layer", layer)
        pictures.add(report.read("byId('map').toDataURL()"))
        assert report.read("app.layer.label(0)") == sign
        assert legend in report.text("legend")
    assert len(pictures) == 6


def test_show_goes_to_a_finding_and_keeps_some_mesh_in_view(open_report, demo):
    demo.write_text(demo.read_text().replace('"1920 2688 384"', '"1920 9000 384"'))
    report = open_report(demo)
    assert report.page.locator("#findings li").count() == len(navwise("audit", demo)["findings"])
    report.page.locator("#findings li", has_text="setpos 1920 9000").get_by_text(
        "Show", exact=True
    ).click()
    assert report.read("[app.scene.camera.x, app.scene.camera.y]") == [1920, 9000]
    assert report.read("app.scene.raster.owners.some((index) => index < AREAS.length)")


def test_names_full_of_markup_stay_text(open_report, demo):
    name = "</script><!--<img src=x onerror=alert(1)><b>&amp;'{{x}}`${1}`\\"
    hostile = demo.with_name("<i>&lt;'.vmf")
    # Renaming the nest alone also puts the name into a finding.
    hostile.write_text(demo.read_text().replace("nest_gate", name, 1))
    report = open_report(hostile, "--nav", demo.with_suffix(".nav"))
    assert name in report.text("nest-0")
    assert "<img src=x" in report.text("findings")
    assert report.page.inner_text("h1") == "<i>&lt;'"
    assert report.page.locator("img, b, i").count() == 0


def test_a_bare_mesh_is_drawn_and_told_what_it_lacks(open_report, demo):
    demo.unlink()
    report = open_report(demo.with_suffix(".nav"))
    report.page.mouse.click(*report.pixel(2700, 100))
    assert report.text("readout").startswith("Area 11 ")
    assert "--hatch" in report.text("facts")
    assert report.page.is_hidden("#what-if")
    assert report.read("byId('map').getBoundingClientRect().right") > 1490
    assert "hatch" not in report.text("findings")


def test_the_bombs_text_and_the_verdict_always_belong_together(open_report, demo):
    report = open_report(demo)
    report.page.fill("#bomb", "896,2688,384")
    verdict = report.text("outcome")
    report.page.mouse.move(*report.pixel(2700, 100))
    assert (report.bomb(), report.text("outcome")) == ([896, 2688, 384], verdict)
    for text, problem in [
        ("896,2688", "this has 2"),
        ("896,north,384", '"north" is not a number'),
        ("896,5 2688,5 384", "decimal comma"),
        ("1e30 0 0", "outside any map"),
    ]:
        report.page.fill("#bomb", text)
        assert problem in report.text("outcome")
        assert "engineer" not in report.text("outcome")
        assert report.page.is_hidden("#lists")
    report.page.mouse.click(*report.pixel(2700, 100))
    assert report.bomb() == pytest.approx([2700, 100, 0], abs=8)
    assert report.page.is_visible("#lists")


def test_advice_and_controls_fit_the_policy(open_report, demo):
    report = open_report(demo)
    assert "forward_range" in report.text("advice")
    assert "teleport_ahead" not in report.text("advice")
    assert report.page.is_disabled("#teleport_ahead")
    assert "band under stock" in report.text("legend")
    report.choose("policy", "lists")
    report.page.uncheck("#teleport_ahead")
    assert "turn on teleport_ahead" in report.text("advice")
    assert "band under lists" in report.text("legend")


def test_the_advice_for_a_wrong_distance_is_a_range_that_cures_it(open_report, demo):
    report = open_report(demo)
    assert "the game's distance is wrong" in report.text("stretches")
    [advice] = [each for each in report.text("advice").split(". ") if "distance is wrong" in each]
    assert "raise forward_range" in advice and "mesh" not in advice
    report.set({"#forward_range-number": 20000})
    assert "the game's distance is wrong" not in report.text("stretches")


def test_the_band_leaves_the_starvation_colours_whole(open_report, demo):
    report = open_report(demo)
    report.set({"#bomb": "896,2688,384", "#layer": "starvation"})
    in_band = [(1570 + step * 5, 2400) for step in range(12)]
    shown = [report.color(*point) for point in in_band]
    picture = report.read("byId('map').toDataURL()")
    report.page.uncheck("#show-what_if")
    assert [report.color(*point) for point in in_band] == shown
    assert report.read("byId('map').toDataURL()") != picture


def test_the_map_is_never_blank_after_a_change_of_size(open_report, demo):
    report = open_report(demo)
    # This observer runs after the page's own, and just before the browser shows the frame.
    opacity = report.read(
        """await new Promise((resolve) => {
            byId('view').style.maxWidth = '500px';
            const read = () => resolve(app.scene.context.getImageData(5, 5, 1, 1).data[3]);
            new ResizeObserver(read).observe(byId('view'));
        })"""
    )
    assert (report.read("app.scene.camera.width"), opacity) == (500, 255)


def test_only_a_page_is_overwritten(demo):
    before = demo.read_bytes()
    done = subprocess.run([PROGRAM, "report", demo, "-o", demo], capture_output=True, check=False)
    assert (done.returncode, demo.read_bytes()) == (2, before)


def test_the_largest_real_mesh_answers_the_pointer(open_report):
    report = open_report(real_map("nav/csgo/dz_county.nav"), "--hatch", "0,0,300")
    assert "19,473 areas" in report.text("facts")
    x, y, _ = report.read("AREAS_UPWARD.at(-1).center")
    report.page.mouse.move(*report.pixel(x, y))
    assert report.bomb()[:2] == pytest.approx([x, y], abs=40)
