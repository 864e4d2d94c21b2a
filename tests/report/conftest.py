"""Fixtures: the built program, the demo map, and pages that must log no error and fetch nothing."""

import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, sync_playwright
from report_page import Report, build_program, navwise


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
def open_report(browser: Browser, tmp_path: Path) -> Iterator[Callable[..., Report]]:
    pages: list[Page] = []
    problems: list[str] = []

    def open_(*arguments: str | Path) -> Report:
        path = tmp_path / f"report{len(pages)}.html"
        navwise("report", *arguments, "--output", path)
        page = browser.new_page(viewport={"width": 1500, "height": 900})
        pages.append(page)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda it: problems.append(it.text) if it.type == "error" else None)
        page.on("request", lambda it: None if it.url == path.as_uri() else problems.append(it.url))
        page.goto(path.as_uri())
        return Report(page)

    yield open_
    for page in pages:
        page.close()
    assert problems == []
