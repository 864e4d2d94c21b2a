"""Writes the fuzz targets' seeds: seeds.py FOLDER makes FOLDER/TARGET for each target.

Every target gets seeds that the project makes itself. Real files are added if ../shared is there.
"""

import io
import lzma
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
STORED = ROOT / "tests/compat/v0.1"
REAL_FILES = {
    "mesh": ["nav/tf2/itemtest.nav", "nav/tf2-mvm/mvm_attr*.nav", "nav/csgo/aim_scopearena.nav"],
    "keyvalues": ["pop/mvm_decoy.pop", "vmf/instancetest.vmf"],
    "waves": ["pop/mvm_decoy.pop"],
    "bsp": [
        "bsp/momentum_mp_lobby.bsp",
        "bsp/mvm_example_repacked.bsp",
        "bsp/shack.360.bsp",
        "bsp/tf2_test2.bsp",
    ],
}
ENTITIES = b"""{\n"classname" "worldspawn"\n}
{\n"classname" "func_respawnroom"\n"model" "*0"\n"origin" "100 0 0"\n}
{\n"classname" "bot_hint_engineer_nest"\n"targetname" "a"\n}\n\0"""
MISSION = b"""WaveSchedule { Templates { Builder { Class Engineer Attributes TeleportToHint } }
Wave { StartWaveOutput { Target start Action Trigger }
WaveSpawn { Name a Where spawnbot TotalCount 2 TFBot { Template Builder } } } }"""
WAVES = b"""x { RobotLimit 22 ExtraTankPath { Name t Node "0 0 0" Node "99 0 0" }
PointTemplates { P { KeepAlive 1 OnSpawnOutput { Target r Action Trigger Delay 1 }
  logic_relay { targetname r OnTrigger "pop,$ResumeWavespawn,b*,2,-1" }
  logic_timer { RefireTime 3 OnTimer "spawnbot,Enable,,0,-1" }
  trigger_timer_door { area_time_to_cap 2 OnCapTeam2 "spawnbot,Disable,,0,-1" }
  math_counter { OnHitMax "pop,$FinishWave,,0,1" } point_populator_interface { targetname pop } } }
Mission { Objective Spy Where spawnbot CooldownTime 5 DesiredCount 2 TFBot { Class Spy } }
PeriodicSpawn { Where Ahead When { MinInterval 9 } Mob { Count 2 TFBot { Attributes IgnoreFlag } } }
Wave { SpawnTemplate P InitWaveOutput { Target BigNet Action RunScriptCode Param "EntFire(`r`, `Trigger`)" }
WaveSpawn { Name a Where spawnbot TotalCount 6 SpawnCount 3 MaxActive 3 WaitBetweenSpawnsAfterDeath 1
  Squad { TFBot { Class Engineer } TFBot { FireInput { Target pop Action $KillWavespawn Param a Repeats 2 } } } }
// navwise: allow wave_late_end
WaveSpawn { Name b StartDisabled 1 WaitForAllSpawned a Tank { Health 900 StartingPathTrackNode t_1 SpawnTemplate P } }
WaveSpawn { Support 1 WaitForAllDead a WaitBeforeStarting 2 Where spawnbot RandomChoice { TFBot { } Tank { } } } }
Wave { WaveSpawn { FirstSpawnOutput { Target pop Action PauseBotSpawning } } } }"""
SCRIPT = b"""::EntFire(`spawnbot`, `Disable`, null, 1.5); IncludeScript(`a`) // b
if (x) { DoEntFire(`BigNet`, `RunScriptCode`, `print(1)`, -1, null, null) } else return
function f() /* c */ { local s = @`d` + 'e' }
--[[ f ]] ents.FindByName([[spawnbot]]):Enable() # g"""
LOGIC = b"""{ "classname" "logic_auto" "OnMapSpawn" "case,PickRandom,,0.5,1" }
{ "classname" "logic_case" "targetname" "case" "Case01" "a" "OnCase01" "nest*,Enable,,0,-1"
  "OnCase02" "branch,ToggleTest,,0,-1" "OnDefault" "!self,InValue,a,1,2" }
{ "classname" "logic_branch" "targetname" "branch" "OnTrue" "template,ForceSpawn,,0,-1" }
{ "classname" "point_template" "targetname" "template" "Template01" "wall" }
{ "classname" "logic_relay" "targetname" "wave_start_relay" "spawnflags" "2"
  "OnTrigger" "door,Open,,0,-1" "OnTrigger" "!self,CancelPending,,1,-1"
  "OnTrigger" "timer,AddOutput,OnTimer nav:RecomputeBlockers::0:-1,0,1" }
{ "classname" "logic_timer" "targetname" "timer" "OnTimer" "blocker,BlockNav,,0,-1" }
{ "classname" "trigger_timer_door" "area_cap_point" "point" "OnCapTeam2" "wall,Toggle,,22,-1" }
{ "classname" "team_control_point" "targetname" "point" "OnCapTeam2" "a,EnableAlternatePath,,0,-1" }
{ "classname" "func_door" "targetname" "door" "origin" "300 100 0" "movedir" "-90 0 0" "wait" "4"
  "OnFullyClosed" "nest,Kill,,0,-1" }
{ "classname" "func_brush" "targetname" "wall" "origin" "600 100 0" "parentname" "door" }
{ "classname" "trigger_multiple" "origin" "300 100 0" "filtername" "filter" }
{ "classname" "filter_activator_tfteam" "targetname" "filter" "TeamNum" "2" }
{ "classname" "func_nav_blocker" "targetname" "blocker" "teamToBlock" "3" }
{ "classname" "tf_point_nav_interface" "targetname" "nav" }
{ "classname" "path_track" "targetname" "a" "target" "b" "altpath" "a" }
{ "classname" "path_track" "targetname" "b" "target" "a" }
{ "classname" "bot_hint_engineer_nest" "targetname" "nest" "StartDisabled" "1" }"""


def compressed(lump: bytes) -> bytes:
    """A lump in Valve's LZMA container: two sizes, five bytes of properties, and the stream."""
    alone = lzma.compress(lump, lzma.FORMAT_ALONE, preset=0)
    properties, stream = alone[:5], alone[13:]
    return b"LZMA" + struct.pack("<2i", len(lump), len(stream)) + properties + stream


def bsp(entities: bytes) -> bytes:
    """A compiled map whose one model is a cube, with a packed mission."""
    pak = io.BytesIO()
    with zipfile.ZipFile(pak, "w") as archive:
        archive.writestr(zipfile.ZipInfo("scripts/population/a.pop"), MISSION)
    normals = [[sign * (axis == at) for at in range(3)] for axis in range(3) for sign in (1, -1)]
    lumps = {
        0: entities,
        1: b"".join(struct.pack("<4fi", *normal, 10, 0) for normal in normals),  # planes
        5: struct.pack("<3i20x", 0, -1, -1),  # nodes
        10: struct.pack("<24x2H4x", 0, 1),  # leaves
        14: struct.pack("<6f24x", -10, -10, -10, 10, 10, 10),  # models
        17: struct.pack("<H", 0),  # the leaves' brushes
        18: struct.pack("<3i", 0, 6, 1),  # brushes
        19: b"".join(struct.pack("<H6x", plane) for plane in range(6)),  # brush sides
        40: pak.getvalue(),
    }
    directory, body = b"", b""
    for number in range(64):
        lump = lumps.get(number, b"")
        directory += struct.pack("<4i", 1036 + len(body), len(lump), number == 10, 0)
        body += lump
    return b"VBSP" + struct.pack("<i", 20) + directory + struct.pack("<i", 1) + body


def contents(folder: Path, *patterns: str) -> list[bytes]:
    return [file.read_bytes() for pattern in patterns for file in sorted(folder.glob(pattern))]


def own_seeds(demo: Path) -> dict[str, list[bytes]]:
    settings = contents(ROOT, "plugin_glue/configs/*.cfg") + contents(STORED, "*.cfg")
    replay = contents(STORED, "replay.json", "replay.npy", "replay.slots1.npy")
    return {
        "mesh": contents(demo, "*.nav"),
        "keyvalues": [MISSION, ENTITIES, *settings, *contents(demo, "*.vmf")],
        "bsp": [bsp(ENTITIES), bsp(compressed(ENTITIES))],
        "logic": [LOGIC],
        "waves": [MISSION, WAVES],
        "scripts": [SCRIPT],
        "journal": contents(STORED, "journal-*"),
        "replay": [b"NEXTFILE".join(replay)],
        # Any bytes are a sequence of calls.
        "abi": [random.Random(seed).randbytes(2048) for seed in range(200)],
    }


def main(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryDirectory() as demo:
        command = ["cargo", "run", "-q", "-p", "navwise-cli", "--", "demo", "--write", demo]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        seeds = own_seeds(Path(demo))
    for target, own in seeds.items():
        (folder / target).mkdir(parents=True)
        real = contents(ROOT.parent / "shared/maps", *REAL_FILES.get(target, []))
        for number, seed in enumerate(own + real):
            (folder / target / str(number)).write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
