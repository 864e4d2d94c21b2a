//! Finds the states that a wave passes through: its start, each random bomb path, and each gate in order.

use std::collections::BTreeSet;

use navwise_core::text::printable;

use super::inputs::branch_event;
use super::wiring::GATE_CLASSES;
use super::{Run, State, UnfollowedKind};
use crate::BLU;

/// Bounds the combinations of random branches that are tried, and the stages. Real maps have up to 15 stages.
const MAX_STAGES: usize = 64;
/// Bounds the steps of all those tries together. Real maps need a hundred thousand.
const MAX_EFFORT: usize = 4_000_000;

/// One state of a map that occurs in a match.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Such as `wave start` or `after gate1_door_trigger, bombpath_left_relay`. It is safe to print.
    pub name: String,
    /// How many gates the robots have taken.
    pub gates: usize,
    /// The map once its logic is at rest.
    pub state: State,
}

impl Run {
    /// The relay that missions fire as a wave starts: `wave_start_relay`, or else the first named like it.
    pub fn wave_start_relay(&self) -> Option<usize> {
        let is_like = |&relay: &usize| is_named_like_wave_start(&self.entities()[relay].name);
        let relays = self.wiring.of_class("logic_relay").iter().copied();
        self.wiring.first_named("wave_start_relay").or_else(|| relays.clone().find(is_like))
    }

    /// Whether an input of the form `NAME[:INPUT]` goes to a relay that is named like one that starts a wave.
    pub(crate) fn starts_a_wave(&self, input: &str) -> bool {
        let targets = self.find(input.split(':').next().unwrap_or(input));
        targets.into_iter().any(|target| is_named_like_wave_start(&self.entities()[target].name))
    }

    /// Triggers the [map's own relay](Run::wave_start_relay), if it has one, and settles.
    pub fn start_wave(&mut self) {
        if let Some(relay) = self.wave_start_relay() {
            self.send(relay, "Trigger", "", 0.0);
            self.settle();
        }
    }

    /// The capture trigger that robots can take next: of the enabled ones, that of the lowest control point.
    pub fn next_gate(&self) -> Option<usize> {
        let gates = GATE_CLASSES.iter().flat_map(|class| self.wiring.of_class(class)).copied();
        let open = gates.filter(|&gate| self.is_enabled(gate) && !self.status[gate].value);
        let number = |point: usize| self.entities()[point].number("point_index") as i32;
        open.min_by_key(|&gate| (self.point_of(gate).map_or(i32::MAX, number), gate))
    }

    /// Whether the map has a gate, enabled or not.
    pub fn has_gates(&self) -> bool {
        GATE_CLASSES.iter().any(|class| !self.wiring.of_class(class).is_empty())
    }

    fn point_of(&self, gate: usize) -> Option<usize> {
        self.wiring.first_named(self.entities()[gate].key("area_cap_point"))
    }

    /// Lets the robots capture a gate, and settles. [`Run::next_gate`] does not offer it again.
    pub fn take_gate(&mut self, gate: usize) {
        self.capture_gate(gate);
        self.settle();
    }

    pub(crate) fn capture_gate(&mut self, gate: usize) {
        self.status[gate].value = true;
        self.fire_output(gate, "OnCapTeam2");
        self.fire_output(gate, "OnEndCap");
        if let Some(point) = self.point_of(gate) {
            self.capture(point, BLU);
            self.schedule_recompute(Some(self.entities()[point].number("point_index") as i32));
        }
    }

    pub(crate) fn is_gate(&self, entity: usize) -> bool {
        GATE_CLASSES.contains(&&*self.entities()[entity].class)
    }

    /// Makes a random `logic_case` take the branch with this number from here on.
    pub fn choose(&mut self, case: usize, branch: u8) {
        self.choices.insert(case, branch);
    }

    /// As [`Run::choose`], but [`Run::forget_draws`] keeps the branch.
    pub(crate) fn pin(&mut self, case: usize, branch: u8) {
        self.pinned.insert(case, branch);
        self.choose(case, branch);
    }

    /// Plays on a copy of this run once for each branch of the random cases that `play` meets.
    ///
    /// There is one result for each distinct [state](Run::key), and its label names the branches. A single result
    /// has an empty label. A case keeps its branch for the rest of each run.
    pub fn branches(&self, play: impl Fn(&mut Self)) -> Vec<(String, Self)> {
        let mut effort = MAX_EFFORT;
        self.explore(&mut effort, play).into_iter().map(|(picks, run)| (run.label(&picks), run)).collect()
    }

    /// Plays at least once, and again while there is `effort` left.
    fn explore(&self, effort: &mut usize, play: impl Fn(&mut Self)) -> Vec<(Vec<(usize, u8)>, Self)> {
        let (mut results, mut seen) = (Vec::new(), BTreeSet::new());
        let mut pending = BTreeSet::from([Vec::new()]);
        for _ in 0..MAX_STAGES {
            let Some(mut picks) = pending.pop_first() else { break };
            let mut run = self.clone();
            run.unchosen.clear();
            run.choices.extend(picks.iter().copied());
            play(&mut run);
            *effort = effort.saturating_sub(run.queue.all_steps - self.queue.all_steps);
            for &case in
                run.unchosen.iter().filter(|&&case| run.wiring.leads_to_navigation(case)).take(MAX_STAGES)
            {
                let others = run.branches_of(case).into_iter().skip(1);
                pending.extend(others.map(|branch| [&picks[..], &[(case, branch)]].concat()));
                picks.push((case, run.choices[&case]));
            }
            if seen.insert(run.key()) {
                results.push((picks, run));
            }
            if *effort == 0 {
                break;
            }
        }
        if !pending.is_empty() {
            let message = "The map's random cases have too many combinations, so only some are tried.";
            results[0].1.note_limit(UnfollowedKind::StageLimit, message);
        }
        if let [(picks, _)] = &mut results[..] {
            picks.clear();
        }
        results
    }

    /// Calls each branch after the first entity that it fires toward navigation.
    pub fn label(&self, picks: &[(usize, u8)]) -> String {
        let called = |&(case, branch): &(usize, u8)| {
            let event = branch_event(branch);
            let matters =
                |entity| self.wiring.leads_to_navigation(entity) || self.wiring.is_navigation(entity);
            let mut outputs =
                self.outputs(case).iter().filter(|output| output.event.eq_ignore_ascii_case(&event));
            match outputs.find(|output| self.find(&output.target).into_iter().any(matters)) {
                Some(output) => printable(&output.target),
                None => format!("{}:{branch}", printable(&self.entities()[case].name)),
            }
        };
        picks.iter().map(called).collect::<Vec<_>>().join(", ")
    }

    /// The [branches](Run::branches) of `play`, which should start a wave, and then of each gate in order.
    ///
    /// A gate that changes nothing for bots makes no stage.
    pub fn stages(&self, play: impl Fn(&mut Self)) -> Vec<Stage> {
        let mut stages: Vec<Stage> = Vec::new();
        let mut seen = BTreeSet::new();
        let mut effort = MAX_EFFORT;
        let mut level: Vec<_> = self
            .explore(&mut effort, play)
            .into_iter()
            .map(|(picks, run)| (Vec::new(), picks, run))
            .collect();
        let (mut budget, mut is_cut_short) = (MAX_STAGES, false);
        while !level.is_empty() {
            let mut next = Vec::new();
            for (gates, picks, run) in level {
                if let Some(gate) = run.next_gate() {
                    let taken = if budget > 0 && effort > 0 {
                        run.explore(&mut effort, |run| run.take_gate(gate))
                    } else {
                        Vec::new()
                    };
                    budget = budget.saturating_sub(taken.len());
                    if taken.is_empty() {
                        is_cut_short = true;
                    }
                    let later = |(more, run): (Vec<_>, _)| {
                        ([&gates[..], &[gate]].concat(), [&picks[..], &more].concat(), run)
                    };
                    next.extend(taken.into_iter().map(later));
                }
                if seen.insert(run.key()) {
                    let name = run.stage_name(&gates, &picks);
                    let same = stages.iter().filter(|stage| stage.name.starts_with(&name)).count();
                    let is_taken = stages.iter().any(|stage| stage.name == name);
                    let name = if is_taken { format!("{name} ({})", same + 1) } else { name };
                    stages.push(Stage { name, gates: gates.len(), state: run.state() });
                }
            }
            level = next;
        }
        if is_cut_short {
            let mut run = stages[0].state.run().clone();
            let message = "The map has too many stages, so those after its later gates are left out.";
            run.note_limit(UnfollowedKind::StageLimit, message);
            stages[0].state = run.state();
        }
        stages
    }

    fn stage_name(&self, gates: &[usize], picks: &[(usize, u8)]) -> String {
        let when = match gates.last().map(|&gate| self.entities()[gate].name.as_str()) {
            None => "wave start".into(),
            Some("") => format!("after gate {}", gates.len()),
            Some(name) => format!("after {}", printable(name)),
        };
        if picks.is_empty() { when } else { format!("{when}, {}", self.label(picks)) }
    }
}

fn is_named_like_wave_start(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.contains("wave") && name.contains("start") && !name.contains("restart")
}
