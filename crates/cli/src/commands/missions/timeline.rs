//! `navwise timeline`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use navwise_audit::waves::{Timeline, WaveTimeline};
use navwise_maps::Players;
use serde_json::{Value, json};

use super::{PlayerArgs, chart};
use crate::args::{NestArgs, SceneArgs, Subject};
use crate::output;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise timeline mvm_decoy_advanced.pop
  navwise timeline mvm_decoy_advanced.pop --wave 3 --kill-time 20
  navwise timeline mvm_mine.vmf --mission test.pop --json")]
pub(crate) struct Args {
    /// A .pop, which needs no map but uses its own if that is found; or a map, with --mission
    file: PathBuf,
    #[command(flatten)]
    players: PlayerArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let players = self.players.players();
        let (mission, timeline, map) = match self.scene.load_subject(&self.file, &NestArgs::default())? {
            Subject::OnMap(scene) => {
                ensure!(
                    scene.choice.stage.is_none(),
                    "each wave is run from its start, so --stage does not apply; take a gate with --fire"
                );
                let play = scene.play()?;
                let mission = scene.mission.context("name a .pop, or a map with --mission")?;
                let timeline = Timeline::new(&mission, Some((&play, scene.world.settings())), players)?;
                (mission, timeline, scene.map.entities_source.is_ok().then_some(scene.map.name))
            }
            Subject::NoMap(lone) => {
                let mut timeline = Timeline::new(&lone.mission, None, players)?;
                timeline.waves.retain(|wave| lone.wave.is_none_or(|only| only == wave.wave));
                (lone.mission, timeline, None)
            }
        };
        ensure!(!mission.waves.is_empty(), "{}: the game finds no wave in it", mission.file);
        mission
            .missing_bases
            .iter()
            .for_each(|base| output::note(format_args!("{base}; its robots get a default health")));
        if !(mission.refusals.is_empty() && mission.lost_waves.is_empty() && mission.lost_spawns.is_empty()) {
            output::note("the game cannot read all of this mission; `navwise audit` says why");
        }
        if !self.json {
            return output::print(chart::text(&mission.name, map.as_deref(), &timeline));
        }
        let mut value = timeline_json(&timeline);
        (value["mission"], value["map"]) = (json!(mission.name), json!(map));
        output::json(&value)
    }
}

/// What `timeline --json` prints, less the names of the mission and the map.
pub(crate) fn timeline_json(timeline: &Timeline) -> Value {
    let (kill_time, damage) = match timeline.players {
        Players::KillTime(seconds) => (Some(seconds), None),
        Players::Damage(damage) => (None, Some(damage)),
    };
    json!({ "kill_time": kill_time, "damage": damage, "waves": timeline.waves.iter().map(wave_json).collect::<Value>() })
}

fn wave_json(wave: &WaveTimeline) -> Value {
    let spawns = wave.spawns.iter().map(|spawn| {
        let spans = spawn
            .spans
            .iter()
            .map(|span| json!({ "from": span.from, "to": span.to, "state": span.state.name() }));
        json!({
            "name": spawn.name,
            "line": spawn.line,
            "support": spawn.support,
            "robots": spawn.robots,
            "count": spawn.count,
            "start": spawn.start,
            "first": spawn.first,
            "last": spawn.last,
            "done": spawn.done,
            "spans": spans.collect::<Value>(),
        })
    });
    let tanks = wave.tanks.iter().map(|tank| {
        json!({
            "name": tank.name,
            "spawn": tank.spawn,
            "spawned": tank.spawned,
            "destroyed": tank.destroyed,
            "at_hatch": tank.at_hatch,
        })
    });
    json!({
        "wave": wave.wave,
        "seconds": wave.seconds,
        "shown_seconds": wave.shown_seconds,
        "spawns": spawns.collect::<Value>(),
        "alive": wave.alive,
        "dead_air": wave.dead_air,
        "tanks": tanks.collect::<Value>(),
        "assumed": wave.assumed,
    })
}
