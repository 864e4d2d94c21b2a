"""An option struct really gains a field, and programs and plugins on either side of it still work.

The grown library is a copy of src/ in which NavwiseBot has one more field. It checks on every call
that the field has its default, which is not 0.
"""

import json
import os
import re
import shutil
import subprocess

import harness
import pytest
from fake_game.maps import switchback
from fake_sourcemod.natives.commands import Commands
from harness import ROOT
from released import RELEASE, upgraded_program


def edit(source, target, pattern, replacement):
    text, count = re.subn(pattern, replacement, source.read_text(), count=1, flags=re.DOTALL)
    assert count == 1, f"{pattern} is not in {source}"
    target.write_text(text)


def grow_declaration(source, target):
    edit(source, target, r"(struct NavwiseBot\s*\{.*?\n)\}", r"\1\tint grown;\n}")


def dependencies():
    """Builds today's library, and gives rustc's flags for the crates that it was built with."""
    command = ["cargo", "build", "-q", "-p", "navwise", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(command, cwd=ROOT).splitlines())
    # A crate that the build script also uses is listed twice, and either copy will do.
    crates = {
        message["target"]["name"]: file
        for message in messages
        for file in message.get("filenames", [])
        if file.endswith(".rlib")
    }
    externs = [f"--extern={name}={file}" for name, file in crates.items()]
    return ["-L", f"dependency={ROOT}/target/debug/deps", *externs]


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grown")
    shutil.copytree(ROOT / "src", folder / "src")
    bot = folder / "src/tactics/bot.rs"
    edit(bot, bot, r"(pub struct NavwiseBot \{.*?\n)\}", r"\1pub grown: i32 }")
    edit(bot, bot, r"(impl Default for NavwiseBot .*?\n +Self \{)", r"\1 grown: 77,")
    edit(bot, bot, r'(let bot = options::read\(bot, "bot"\)\?;)', r"\1 assert_eq!(bot.grown, 77);")
    grow_declaration(ROOT / "include/navwise.h", folder / "navwise.h")
    subprocess.run(
        ["rustc", "--edition=2024", "--crate-name=navwise", "--crate-type=cdylib,staticlib"]
        + [folder / "src/lib.rs", "--out-dir", folder, *dependencies()],
        env={**os.environ, "CARGO_PKG_VERSION": version()},
        check=True,
    )
    yield folder
    shutil.rmtree(folder)


def version():
    return re.search(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text(), re.MULTILINE)[1]


def run_program(source, library, folder):
    link = [f"-L{library}", f"-Wl,-rpath,{library}", "-lnavwise"]
    subprocess.run(["cc", source, *link, "-o", folder / "program"], check=True)
    subprocess.run([folder / "program"], env={"SOURCE_DIR": str(RELEASE)}, cwd=folder, check=True)


def run_plugin(server, plugin):
    server.start(switchback())
    server.host.load_plugin(plugin)
    reply = server.host.part(Commands).run("compat_walk")
    assert "cost 237 with 30 and 7 added, ends at 150" in reply


def test_a_released_program_runs_on_a_grown_library(grown, tmp_path):
    run_program(upgraded_program(tmp_path), grown, tmp_path)


def test_a_program_with_a_grown_struct_runs_on_this_library(grown, tmp_path):
    program = upgraded_program(tmp_path)
    shutil.copy(grown / "navwise.h", tmp_path)
    run_program(program, ROOT / "target/debug", tmp_path)


def test_a_released_plugin_runs_on_a_grown_extension(grown, server, monkeypatch):
    subprocess.run([ROOT / "scripts/build-extension", grown], check=True)
    monkeypatch.setattr(harness, "built_extension", lambda: grown / "api8/navwise.ext.so")
    run_plugin(server, RELEASE / "plugin.smx")


def test_a_plugin_with_a_grown_struct_runs_on_this_extension(server, tmp_path):
    include = tmp_path / "include"
    shutil.copytree(ROOT / "plugin_glue/scripting/include", include)
    grow_declaration(include / "navwise/bots.inc", include / "navwise/bots.inc")
    source = tmp_path / "grown_plugin.sp"
    first = f'#include "{include}/navwise/bots.inc"\n#include <navwise>'
    edit(RELEASE / "plugin.sp", source, "#include <navwise>", first)
    edit(source, source, r"(Navwise_BotInit\(bot\);)", r"\1 bot.grown = 5;")
    run_plugin(server, harness.built_plugin(str(source)))
