"""Loading, map changes, internal errors and unloading."""

import re
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest
from builds import extension_file
from corridor import area, center, set_up
from declarations import natives
from platforms import ROOT
from sourcemod_host import Extension, Host, NativeError, record

RELOADS = 200


def test_it_names_itself_and_offers_the_natives_of_the_includes(sm: Host) -> None:
    version = re.findall(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text(), re.MULTILINE)[0]
    sm.send("describe")
    library, name, _, tag, _, described_version, *_ = (text.decode() for text in sm.data)
    assert (library, name, tag, described_version) == ("navwise", "Navwise", "NAVWISE", version)
    assert sm.text("Version") == version
    sm.send("natives")
    assert sorted(name.decode() for name in sm.data) == sorted(natives())


def test_the_world_ends_with_the_map(sm: Host) -> None:
    set_up(sm)
    sm.call("SettingsSet", "policy", "stock")
    sm.send("mapend")
    sm.send("mapstart")
    assert not sm.call("HasMesh")
    assert sm.text("SettingsGet", "policy") == "nearest"


def test_a_mesh_loaded_before_the_map_starts_is_kept(sm: Host) -> None:
    sm.send("mapend")
    set_up(sm)
    sm.send("mapstart")
    assert sm.call("AreaExists", area(3))


def test_a_typo_leaves_the_previous_settings_on_the_next_map_too(sm: Host) -> None:
    sm.hand_over(b'"navwise" { defaults { policy lists } }')
    assert sm.call("SettingsLoad", "navwise.cfg")
    sm.send("mapend")
    sm.send("mapstart")
    sm.hand_over(b'"navwise"\n{ defaults {\npolcy stock } }')
    assert re.search("navwise.cfg.*3.*policy", sm.text("SettingsLoad", "navwise.cfg"))
    assert sm.text("SettingsGet", "policy") == "lists"


def test_an_internal_error_throws_once_and_leaves_a_fresh_world(sm: Host) -> None:
    set_up(sm)
    with pytest.raises(NativeError, match="internal error"):
        sm.call("SettingsSet", "debug_panic", "1")
    assert sm.log[-1][0] == "logerror"
    assert not sm.call("HasMesh")
    set_up(sm)
    assert sm.call("NestPick", 0) == 2


def test_a_plugins_clean_up_may_call_natives_during_the_unload(sm: Host) -> None:
    set_up(sm)
    sm.send("unload")
    assert sm.call("AreaRecordDeath", area(3)) == 0
    assert sm.text("Version") == ""


def test_sm_exts_reload_after_an_upgrade_keeps_the_running_copy(
    extension: Extension, tmp_path: Path
) -> None:
    installed = Path(shutil.copy(extension.file, tmp_path))
    host = Host(replace(extension, file=installed), tmp_path)
    host.send("load")
    set_up(host)
    # The build for the other API stands for the upgrade. The host would refuse it if it loaded.
    installed.rename(tmp_path / "old")
    shutil.copy(extension_file(extension.platform, 17 - extension.api), installed)
    host.send("reload")
    assert "keeps the running copy" in host.log[-1][1]
    assert host.call("NestPick", 0) == 2
    host.unload()
    assert not host.send("mapped")
    host.finish()


def use_fully(host: Host) -> None:
    set_up(host)
    assert host.call("NestPick", 0) == 2
    with pytest.raises(NativeError):
        host.call("AreaRecordStuck", 77)
    host.hand_over(b'"navwise" { }')
    host.call("SettingsLoad", "navwise.cfg")
    # Starts the writer's thread, and leaves it running.
    assert host.call("RecordingStart", "replays", 66.0, 10.0)
    host.call("FrameBegin", record("NavwiseFrame"))
    host.call("FrameAddPlayer", record("NavwisePlayer", bot=1, team=3, position=center(3)))
    assert host.call("FrameCommit")
    assert host.call("RecordingAdd", 1, (0, 0, 0), (0, 0, 0), 0)
    # Left pending, as by a plugin that was stopped halfway.
    host.hand_over(bytes(20_000), piece=20_000)


def held_by(process: int) -> tuple[int, int, int]:
    """Its threads, its open files, and the KiB of memory that it has written to."""
    folder = Path(f"/proc/{process}")
    # The system lists a thread for a moment after it has been joined, above all under wine.
    deadline = time.monotonic() + 10
    while len(list(folder.glob("task/*"))) > 1 and time.monotonic() < deadline:
        time.sleep(0.01)
    memory = re.findall(r"RssAnon:\s*(\d+)", (folder / "status").read_text())[0]
    return len(list(folder.glob("task/*"))), len(list(folder.glob("fd/*"))), int(memory)


def test_reloads_leave_nothing_behind(extension: Extension, tmp_path: Path) -> None:
    if extension.api == 9:
        pytest.skip("the same code as for API 8")
    host = Host(extension, tmp_path)
    held = []
    for reload in range(RELOADS):
        host.send("load")
        use_fully(host)
        if reload % 2:
            host.send("reload")
        host.unload()
        assert not host.send("mapped")
        if reload + 1 in (20, RELOADS):
            held.append(held_by(host.process.pid))
    host.finish()
    # Under the game's folder, not the working directory.
    assert len(list(tmp_path.glob("tf/replays/**/*.npy"))) == RELOADS

    (threads, files, memory), (last_threads, last_files, last_memory) = held
    print(f"{extension.platform}: {memory} KiB after 20 reloads, {last_memory} after {RELOADS}")
    assert threads == last_threads == 1
    assert last_files <= files
    assert last_memory - memory < 256
