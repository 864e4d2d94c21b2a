"""Fixtures: the built program, the demo map, and pages that must log no error and fetch nothing."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from report_page import Report, build_program, navwise

GATE = """
entity { "classname" "logic_relay" "targetname" "wave_start_relay" }
entity { "classname" "logic_relay" "targetname" "late_relay"
    connections { "OnTrigger" "nest_alley,Disable,,0,-1" } }
entity { "classname" "trigger_capture_area" "targetname" "gate"
    connections { "OnCapTeam2" "nest_yard,Disable,,0,-1" "OnCapTeam2" "flank*,Enable,,0,-1" } }
entity { "classname" "info_player_teamspawn" "targetname" "flank" "TeamNum" "3"
    "StartDisabled" "1" "origin" "3712 2688 384" }
entity { "classname" "info_player_teamspawn" "targetname" "flank_stray" "TeamNum" "3"
    "StartDisabled" "1" "origin" "0 90000 0" }
entity { "classname" "path_track" "targetname" "tank1" "target" "tank2" "origin" "2000 2750 384" }
entity { "classname" "path_track" "targetname" "tank2" "origin" "400 2750 384" }
"""


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("there is no chromium on PATH")
    build_program()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def demo(browser: Browser, tmp_path: Path) -> Path:
    navwise("demo", "--write", tmp_path)
    return tmp_path / "mvm_demo.vmf"


@pytest.fixture
def gated(demo: Path) -> Path:
    """The demo map with a tank track, and a gate that disables nest_yard and opens more spawns."""
    demo.write_text(demo.read_text() + GATE)
    return demo


@pytest.fixture
def open_report(browser: Browser, tmp_path: Path) -> Iterator[Callable[..., Report]]:
    pages: list[Page] = []
    problems: list[str] = []

    def open_(*arguments: str | Path, **device: Any) -> Report:
        path = tmp_path / f"report{len(pages)}.html"
        navwise("report", *arguments, "--output", path)
        desktop = {"viewport": {"width": 1500, "height": 900}, "color_scheme": "dark"}
        page = browser.new_page(
            **desktop | device, permissions=["clipboard-read", "clipboard-write"]
        )
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda it: problems.append(it.text) if it.type == "error" else None)
        page.on(
            "request",
            lambda it: None if it.url.startswith(path.as_uri()) else problems.append(it.url),
        )
        page.goto(path.as_uri())
        return Report(page)

    yield open_
    for page in pages:
        page.close()
    assert problems == []
