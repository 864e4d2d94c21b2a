"""Builds the extension and the plugins, and installs them on a fake server."""

import functools
import shutil
import subprocess
from pathlib import Path

import pytest
from fake_game.game import Game
from fake_game.maps import Map
from fake_game.vmf import read_map
from fake_sourcemod.host import SourceMod
from fake_sourcemod.plugin import Plugin

ROOT = Path(__file__).resolve().parents[2]
EXTENSION = "navwise.ext"
SETTINGS = "addons/sourcemod/configs/navwise.cfg"


@functools.cache
def built_extension() -> Path:
    subprocess.run([ROOT / "scripts/build-extension"], check=True)
    return ROOT / "target/extension/api8/navwise.ext.so"


@functools.cache
def built_plugin(source: str) -> Path:
    """Compiles a .sp file, named from the project's root."""
    subprocess.run([ROOT / "scripts/build-plugins", ROOT / source], check=True)
    return ROOT / "target/plugins" / f"{Path(source).stem}.smx"


@functools.cache
def real_map(name: str) -> Map:
    path = ROOT.parent / "shared/maps/mvm" / name / f"{name}.vmf"
    if not path.exists():
        pytest.skip(f"the real {name} is not in ../shared")
    return read_map(path)


class Server(Game):
    """A game with Navwise's files in place, and nothing loaded yet."""

    def __init__(self, folder: Path, tick_interval: float = 0.1, seed: int = 1) -> None:
        super().__init__(SourceMod(folder, tick_interval), seed)
        self.navwise: Plugin | None = None

    def install_extension(self) -> None:
        """Each server has its own copy, so that two in one process share no state."""
        target = self.host.home / "extensions/x64" / f"{EXTENSION}.so"
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built_extension(), target)

    def write_settings(self, text: str | None = None) -> None:
        """Writes navwise.cfg. With no text there is no such file, as after installing."""
        if text is None:
            (self.host.game_dir / SETTINGS).unlink(missing_ok=True)
        else:
            self.put_file(SETTINGS, text.encode())

    def load_plugin(self, source: str) -> Plugin:
        return self.host.load_plugin(built_plugin(source))

    def load_navwise(self) -> Plugin:
        self.navwise = self.load_plugin("plugin_glue/scripting/navwise.sp")
        return self.navwise

    def start(self, level: Map, settings: str | None = None) -> None:
        """Installs and loads everything, starts the map, and runs it for a second."""
        self.install_extension()
        self.write_settings(settings)
        self.load_navwise()
        self.load_map(level)
        self.run(1.0)

    def take_errors(self) -> list[str]:
        """Errors thrown or logged so far. Any that a test leaves untaken fail it."""
        errors = self.host.exceptions + self.host.error_log
        self.host.exceptions.clear()
        self.host.error_log.clear()
        return errors
