"""The page in a light look, on a phone, and by keyboard alone."""

import pytest
from report_page import real_map

PHONES = [{"width": 360, "height": 740}, {"width": 740, "height": 360}]
CONTROLS = """[...document.querySelectorAll('button, select, summary, input, .switch span')]
    .filter((it) => it.checkVisibility() && !['radio', 'checkbox'].includes(it.type))
    .map((it) => ({ name: it.outerHTML, ...it.getBoundingClientRect().toJSON() }))"""


def test_the_look_follows_the_system(open_report, demo):
    report = open_report(demo, color_scheme="light")
    assert min(report.color(2200, 640)) > 230
    assert report.read("getComputedStyle(byId('summary')).backgroundColor") == "rgb(255, 255, 255)"
    report.page.emulate_media(color_scheme="dark")
    assert any(max(report.color(2200, 640)) < 40 for _ in range(100))


@pytest.mark.parametrize("viewport", PHONES)
def test_a_phone_has_room_for_everything_and_a_tap_gives_the_verdict(open_report, gated, viewport):
    report = open_report(gated, viewport=viewport, has_touch=True, is_mobile=True)
    report.page.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
    assert report.read("document.documentElement.scrollWidth") == viewport["width"]
    boxes = report.read(CONTROLS)
    for at, box in enumerate(boxes):
        assert min(box["width"], box["height"]) >= 44, box
        assert 0 <= box["left"] < box["right"] <= viewport["width"], box
        for other in boxes[:at]:
            across = min(box["right"], other["right"]) - max(box["left"], other["left"])
            down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
            assert min(across, down) < 1, (box, other)

    report.page.evaluate("scrollTo(0, 0)")
    report.page.touchscreen.tap(*report.pixel(900, 2700))
    assert report.bomb() == pytest.approx([900, 2700, 384], abs=30)
    assert "height 384" in report.text("readout")
    assert report.text("outcome").startswith(report.text("verdict"))
    assert report.is_in_view("readout")
    assert report.is_in_view("verdict")


def test_a_pinch_zooms_and_leaves_the_bomb(open_report, demo):
    report = open_report(demo, viewport=PHONES[0], has_touch=True, is_mobile=True)
    bomb, (x, y) = report.bomb(), report.pixel(1600, 1400)
    span = report.pixel(2600, 1400)[0] - x
    session = report.page.context.new_cdp_session(report.page)
    for kind, reach in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90), ("touchEnd", 0)]:
        fingers = [{"x": x + side * reach, "y": y} for side in (-1, 1) if reach]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert report.pixel(1600, 1400) == pytest.approx((x, y), abs=3)
    assert report.pixel(2600, 1400)[0] - x == pytest.approx(3 * span, rel=0.05)
    assert report.bomb() == bomb


def test_arrows_keep_the_bomb_under_a_floor(open_report):
    report = open_report(real_map("mvm/mvm_decoy/mvm_decoy.vmf"))
    x, y, z = report.read(
        """AREAS.find(({ center: [x, y, z], west, east, nwZ, seZ }) => east - west > 200 && Math.abs(nwZ - seZ) < 20
            && app.scene.areaAt(x + 90, y).center[2] > z + 150).center"""
    )
    report.page.fill("#bomb", f"{x},{y},{z}")
    report.read("app.scene.camera.zoom(12 / 90 / app.scene.camera.scale)")
    report.page.press("#map", "ArrowRight")
    assert report.bomb() == pytest.approx([x + 90, y, z], abs=20)


def test_arrows_follow_a_ramp(open_report, demo):
    report = open_report(demo)
    report.page.fill("#bomb", "3500,450,0")
    while report.bomb()[1] < 800:
        report.page.press("#map", "ArrowUp")
    assert report.bomb()[2] == 128


@pytest.mark.parametrize("viewport", [{"width": 1300, "height": 600}, *PHONES])
def test_changing_a_nests_state_keeps_the_verdict_in_view(open_report, demo, viewport):
    report = open_report(demo, viewport=viewport)
    for key in ["End", "Home"]:
        report.page.press("#nest-1 select", key)
        assert report.is_in_view("outcome")
        assert report.read("document.activeElement.parentNode.id") == "nest-1"
        assert report.is_in_view("nest-1")
