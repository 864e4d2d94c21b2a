//! The rules about missions.

use crate::rule::rules;

rules! {
    MISSION_WRONG_MAP = "mission_wrong_map", Error {
        means: "The map lacks at least three, and most, of the spawn points that the mission names; or it lacks \
            one and the file is named after another map. A warning if every wave still ends, and a note if only \
            the file's name differs.",
        why: "Robots with no spawn point never come.",
        fix: "Audit the mission with its own map, or change its `Where` keys.",
    }
    WAVE_NO_SPAWN_POINT = "wave_no_spawn_point", Error {
        means: "No `Where` names a spawn point that is enabled and takes robots. A warning if only one of \
            several is on a `NO_SPAWNING` area, and a note for an unknown name beside a known one.",
        why: "The robots never spawn, and the wave waits for them.",
        fix: "Correct the name, or enable the spawn point.",
    }
    WAVE_SPAWN_COUNT = "wave_spawn_count", Error {
        means: "`SpawnCount` is above `MaxActive`, or it or a squad is above the limit on robots.",
        why: "The group never fits, so it never spawns.",
        fix: "Lower `SpawnCount`, or raise `MaxActive`.",
    }
    WAVE_NEVER_STARTS = "wave_never_starts", Error {
        means: "A WaveSpawn waits for endless support, or in a cycle.",
        why: "The wave hangs, or ends without the robots that wait.",
        fix: "Wait for a WaveSpawn that finishes.",
    }
    WAVE_TANK_LOOP = "wave_tank_loop", Error {
        means: "A tank's track is a loop.",
        why: "The game measures the track as the tank spawns, and never finishes.",
        fix: "End the track at the hatch.",
    }
    WAVE_SPAWNER_ERASED = "wave_spawner_erased", Warning {
        means: "An unknown `Where` follows the spawner block.",
        why: "The game drops the spawner, and those robots never come.",
        fix: "Correct the name.",
    }
    WAVE_NEEDS_GATE = "wave_needs_gate", Warning {
        means: "A WaveSpawn can spawn only after the robots take a gate, or only before.",
        why: "Whether the wave ends depends on the gate.",
        fix: "Add a `Where` that is enabled in the other stage.",
    }
    WAVE_NEEDS_BOMB = "wave_needs_bomb", Warning {
        means: "The wave waits for a teleporting engineer, which has a nest only once the bomb has moved. A note \
            if endless support brings carriers.",
        why: "Players who hold the bomb at home hold up the wave.",
        fix: "Make the engineer support, or add a nest near the spawn.",
    }
    MISSION_NO_NEST = "mission_no_nest", Error {
        means: "The game has no nest for a `TeleportToHint` engineer. A warning for engineers that walk.",
        why: "The engineer never spawns, or stands idle.",
        fix: "Enable a nest, or take the engineer out.",
    }
    MISSION_NO_TELEPORTER_HINT = "mission_no_teleporter_hint", Warning {
        means: "An engineer has `TeleportWhere`, and an enabled nest has no teleporter hint.",
        why: "It builds no teleporter there.",
        fix: "Add a `bot_hint_teleporter_exit` with the nest's name.",
    }
    MISSION_OUTPUT_TARGET = "mission_output_target", Note {
        means: "The map has no entity named as an output's `Target`. A warning where that changes spawns, bombs, \
            nests or paths.",
        why: "The output does nothing.",
        fix: "Correct the name.",
    }
    MISSION_TANK_START = "mission_tank_start", Note {
        means: "The map has no `StartingPathTrackNode` of this name. A warning if the track that the game takes \
            instead does not end at the hatch.",
        why: "The tank takes the map's first track.",
        fix: "Correct the name.",
    }
    MISSION_TELEPORT_WHERE = "mission_teleport_where", Note {
        means: "`TeleportWhere` names no spawn point. A warning if the engineer names no other.",
        why: "No robot uses the teleporter.",
        fix: "Correct the name.",
    }
    MISSION_TAG = "mission_tag", Note {
        means: "Nothing in the map heeds a `Tag`. A warning if a similar tag exists, which no robot has.",
        why: "The robot does not take the way that was meant.",
        fix: "Correct the tag.",
    }
    WAVE_UNKNOWN_WAIT = "wave_unknown_wait", Note {
        means: "A wait names no WaveSpawn.",
        why: "The game ignores the name and starts the WaveSpawn at once.",
        fix: "Correct the name.",
    }
    BASE_NOT_FOUND = "base_not_found", Note {
        means: "A `#base` file was not found.",
        why: "Robots from its templates are not checked.",
        fix: "Name the game's `tf` folder with `--game-dir`.",
    }
    MISSION_SYNTAX = "mission_syntax", Note {
        means: "The mission has a fault of syntax that the game passes over, or names an unknown `Template`.",
        why: "The game may read it otherwise than it was meant.",
        fix: "Correct the mission.",
    }
}
