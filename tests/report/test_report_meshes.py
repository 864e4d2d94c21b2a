"""A mesh alone on the page, and what the readout says."""

from fake_game.navfile import EAST, WEST, Area, write_nav


def row(first_id, count, z, rise=0, y=0):
    """Squares of 200 along x, each linked to the next both ways and `rise` above it."""
    areas = []
    for at in range(count):
        height = z + at * rise
        corners = (at * 200, y, height), (at * 200 + 200, y + 200, height)
        areas.append(Area(first_id + at, *corners, height, height, visible=[first_id + at]))
        if at > 0:
            areas[-1].sides[WEST].append(first_id + at - 1)
            areas[-2].sides[EAST].append(first_id + at)
    return areas


def saved(folder, areas):
    (folder / "dm_test.nav").write_bytes(write_nav(areas))
    return folder / "dm_test.nav"


def test_a_sheet_above_the_map_is_left_out_and_colours_fit_what_is_shown(open_report, tmp_path):
    sheet = Area(99, (0, -400, 0), (4000, 600, 0), 0, 0)
    report = open_report(saved(tmp_path, [*row(1, 20, -2500, rise=10), sheet]))
    assert (report.page.input_value("#lowest"), report.page.input_value("#highest")) == (
        "-2500",
        "-2310",
    )
    assert report.texts("#legend li")[0] == "-2500-2310"
    low, high = report.color(100, 60), report.color(3900, 60)
    assert sum(high) - sum(low) > 250
    report.set({"#highest": 0})
    assert report.texts("#legend li")[0] == "-25000"
    assert report.color(100, 60) == report.color(3900, 60)


def test_a_pit_is_shown_with_the_link_that_mend_cuts(open_report, tmp_path):
    areas = [*row(1, 12, 0), Area(50, (2400, 0, -150), (2600, 200, -150), -150, -150)]
    areas[11].sides[EAST].append(50)
    report = open_report(saved(tmp_path, areas))
    assert "link that mend cuts" in report.text("legend")
    drawn = report.color(2350, 100)
    report.page.uncheck("#show-cures")
    assert drawn[0] > 200 > report.color(2350, 100)[0]
    report.page.locator("#findings li", has_text="trap").get_by_text("Show", exact=True).click()
    assert report.text("readout").startswith("Area 50 ")


def test_after_show_the_readout_is_of_that_place_until_the_bomb_moves(open_report, demo):
    report = open_report(demo)
    of_bomb = report.text("readout")
    report.page.click("#nest-0 button")
    area = report.read("AREAS[app.rule.stage.nests[0].area].id")
    assert report.text("readout").startswith(f"Area {area} ") and report.text("readout") != of_bomb
    report.set({"#bomb": "2700,100,0"})
    assert report.text("readout").startswith("Area 11 ")


def test_a_heavys_getpos_line_is_on_the_mesh(open_report, demo):
    report = open_report(demo)
    report.set({"#bomb": "setpos 2700 100 75.03;setang 0 90 0"})
    assert report.text("readout").startswith("Area 11 ")
    report.set({"#bomb": "2700,100,400"})
    assert report.text("readout") == "Off the mesh"
