//! What may still enable a spawn point or a nest, beyond the outputs that are played.

use navwise_core::text::printable;
use navwise_maps::{Entity, Kind, Output, Robots, Run};

use super::obstacles::Obstacle;
use super::play::MissionPlay;
use crate::words::called;

/// Classes that fire outputs only when they get an input, or at moments that are played.
const PLAYED_CLASSES: [&str; 8] = [
    "logic_relay",
    "logic_case",
    "logic_branch",
    "logic_auto",
    "logic_compare",
    "math_counter",
    "trigger_timer_door",
    "team_control_point",
];
/// Inputs that make their entity fire nothing.
const SILENT_INPUTS: [&str; 5] = ["Enable", "Disable", "Toggle", "CancelPending", "Kill"];

pub(super) struct Switches<'a> {
    play: &'a MissionPlay<'a>,
    run: &'a Run,
}

impl<'a> Switches<'a> {
    pub(super) fn new(play: &'a MissionPlay<'a>, run: &'a Run) -> Self {
        Self { play, run }
    }

    /// What would have to happen for the obstacle to go, as words to follow "only if".
    pub(super) fn that_lifts(&self, robots: &Robots, obstacle: Obstacle) -> Option<String> {
        let unplaced = &self.play.mission.unplaced;
        let mut names = robots.spawn_points.iter().map(|point| point.name.as_str());
        match obstacle {
            Obstacle::UnknownSpawnPoint => {
                names.any(|name| unplaced.may_script(name)).then(|| "a script creates its spawn point".into())
            }
            Obstacle::DisabledSpawnPoints => self.that_enables(
                names.flat_map(|name| self.run.spawn_points(name)).collect(),
                "its spawn point",
            ),
            Obstacle::NoNest | Obstacle::NoCarrier => self.that_adds_nest(),
            _ => None,
        }
    }

    pub(super) fn that_adds_nest(&self) -> Option<String> {
        if self.play.mission.unplaced.script_files {
            return Some("a script file of the mission, which was not read, creates a nest".into());
        }
        let entities = self.run.entities();
        let disabled = (0..entities.len())
            .filter(|&index| entities[index].kind == Kind::Nest && !self.run.is_enabled(index));
        self.that_enables(disabled.collect(), "a nest")
    }

    fn that_enables(&self, targets: Vec<usize>, what: &str) -> Option<String> {
        let entities = self.run.entities();
        let is_scripted = |&index: &usize| self.play.mission.unplaced.may_script(&entities[index].name);
        if targets.is_empty() {
            return None;
        }
        if let Some((entity, output)) = self.event_that_enables(&targets) {
            return Some(format!(
                "{} of the {} enables {what}",
                printable(&output.event),
                called(&entity.class, &entity.name)
            ));
        }
        let has_scripts = entities.iter().any(|entity| !entity.key("vscripts").is_empty());
        (has_scripts || targets.iter().any(is_scripted))
            .then(|| format!("a script, which was not run, enables {what}"))
    }

    /// Follows the outputs that players, robots and timers set off, through the relays that they reach.
    fn event_that_enables(&self, targets: &[usize]) -> Option<(&'a Entity, &'a Output)> {
        let entities = self.run.entities();
        let is_unplayed = |entity: &Entity, output: &Output| {
            !PLAYED_CLASSES.contains(&&*entity.class)
                && !output.event.to_ascii_lowercase().starts_with("onuser")
        };
        let events =
            entities.iter().flat_map(|entity| entity.outputs.iter().map(move |output| (entity, output)));
        let events = events.filter(|(entity, output)| is_unplayed(entity, output));
        let mut pending: Vec<_> = events.map(|event| (event, event.1)).collect();
        let mut reached = vec![false; entities.len()];
        while let Some((event, output)) = pending.pop() {
            let is = |input: &str| output.input.eq_ignore_ascii_case(input);
            for index in self.run.find(&output.target) {
                if (is("Enable") || is("Toggle")) && targets.contains(&index) {
                    return Some(event);
                }
                if !SILENT_INPUTS.into_iter().any(is) && !std::mem::replace(&mut reached[index], true) {
                    pending.extend(entities[index].outputs.iter().map(|output| (event, output)));
                }
            }
        }
        None
    }
}
