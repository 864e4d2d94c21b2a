"""Runs the program, and reads a report page as its user sees it."""

import json
import os
import shlex
import subprocess
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Page

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "navwise"


def build_program() -> None:
    subprocess.run(["cargo", "build", "--quiet", "-p", "navwise-cli"], cwd=ROOT, check=True)


def navwise(*arguments: str | Path, folder: Path | None = None) -> Any:
    """The command's JSON. Status 1 only says that an audit found errors."""
    done = subprocess.run(
        [PROGRAM, *arguments, "--json"], capture_output=True, cwd=folder, check=False
    )
    assert done.returncode in (0, 1), done.stderr.decode()
    return json.loads(done.stdout)


def real_map(relative: str) -> Path:
    path = ROOT.parent / "shared" / "maps" / relative
    if not path.exists():
        pytest.skip("there is no ../shared/maps")
    return path


class Report:
    """An open page. Each reading first waits two frames: the browser tells the page of a new
    look in one, and the page repaints in the next."""

    def __init__(self, page: Page) -> None:
        self.page = page

    def read(self, expression: str) -> Any:
        frame = "await new Promise(requestAnimationFrame)"
        return self.page.evaluate(f"async () => {{ {frame}; {frame}; return {expression}; }}")

    def text(self, element_id: str) -> str:
        return str(self.read(f"byId('{element_id}').textContent"))

    def bomb(self) -> list[float]:
        return [float(part) for part in self.read("byId('bomb').value").split(",")]

    def assert_verdicts_are(self, answer: Any) -> None:
        """`answer` is that of `navwise nests`."""
        keys = ["verdict", "list", "candidate"]
        shown, expected = (
            self.nests(),
            [{key: nest[key] for key in keys} for nest in answer["nests"]],
        )
        assert shown == expected, (self.text("export-command"), shown, expected)
        assert self.read("bandFor(app.rule, app.bomb).front") == pytest.approx(answer["front"])
        assert ("No nest" in self.text("outcome")) == (answer["chosen"] is None)

    def nests(self) -> list[dict[str, Any]]:
        """Each row of the lists, in the terms of `navwise nests --json`."""
        rows: list[dict[str, Any]] = self.read(
            """app.rule.stage.nests.map((_, index) => byId(`nest-${index}`)).map((row) => ({
                verdict: row.dataset.verdict,
                list: [1, 2, 3, 4].find((list) => row.parentNode.id === `list-${list}`) ?? null,
                candidate: row.textContent.includes("Can be picked"),
            }))"""
        )
        return rows

    def verdicts(self) -> list[str]:
        return [nest["verdict"] for nest in self.nests()]

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the map is in the window."""
        left, top = self.read(f"app.scene.camera.toScreen([{x}, {y}])")
        box = self.read("byId('map').getBoundingClientRect().toJSON()")
        return box["left"] + left, box["top"] + top

    def color(self, x: float, y: float) -> list[int]:
        """The colour painted at a point of the map."""
        at = f"...app.scene.camera.toScreen([{x}, {y}])"
        return list(self.read(f"[...app.scene.context.getImageData({at}, 1, 1).data].slice(0, 3)"))

    def copy(self, selector: str) -> str:
        """Presses a Copy button by keyboard, and returns the clipboard's text."""
        # The button says "Copied" only for a moment, so the page itself notes what it says.
        self.page.locator(selector).evaluate(
            """(button) => {
                window.said = null;
                const note = () => (window.said ??= button.textContent);
                new MutationObserver(note).observe(button, { childList: true });
            }"""
        )
        self.page.press(selector, "Enter")
        assert self.page.wait_for_function("() => window.said").json_value() == "Copied"
        return str(self.read("await navigator.clipboard.readText()"))

    def run_command(self, folder: Path) -> Any:
        """The JSON of the command that the page offers."""
        return navwise(*shlex.split(self.text("export-command"))[1:], folder=folder)

    def texts(self, selector: str) -> list[str]:
        self.read("null")
        return self.page.locator(selector).all_text_contents()

    def is_in_view(self, element_id: str) -> bool:
        """Whether it is wholly in the window, with nothing over its middle."""
        return bool(
            self.read(
                f"""[byId('{element_id}')].every((part) => {{
                    const {{ top, bottom, left, width }} = part.getBoundingClientRect();
                    const over = document.elementFromPoint(left + width / 2, (top + bottom) / 2);
                    return top >= -1 && bottom <= innerHeight + 1 && part.contains(over);
                }})"""
            )
        )

    def choose(self, name: str, value: str) -> None:
        self.page.click(f"label:has(input[name={name}][value={value}])")

    def set(self, values: dict[str, object]) -> None:
        """Sets many controls, by selector, in one step."""
        self.page.evaluate(
            """(values) => { for (const [selector, value] of Object.entries(values)) {
                const control = document.querySelector(selector);
                control[typeof value === "boolean" ? "checked" : "value"] = value;
                for (const type of ["input", "change"]) {
                    control.dispatchEvent(new Event(type, { bubbles: true }));
                }
            } }""",
            values,
        )
