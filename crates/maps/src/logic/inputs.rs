//! What each class does with an input.

use std::sync::Arc;

use navwise_core::text::printable;

use super::Run;
use super::queue::Message;
use super::scripts::{Language, Origin};
use super::waves::TEMPLATE;
use super::wiring::template_names;
use crate::entities::keys::{is_numbered, leading_number};
use crate::{BLU, Kind, Output, RED};

/// A relay's spawn flags.
const ONLY_ONCE: u32 = 1;
const FAST_RETRIGGER: u32 = 2;
/// A timer's spawn flag.
const OSCILLATES: u32 = 1;
/// A template's spawn flag.
const KEEPS_MEMBERS: u32 = 1;
/// The branches of a `logic_case`.
const BRANCHES: std::ops::RangeInclusive<u8> = 1..=16;
/// The kinds, besides [`Kind::Other`], that have a `Toggle` input.
const TOGGLED: [Kind; 5] = [Kind::NavAvoid, Kind::NavPrefer, Kind::Door, Kind::Trigger, Kind::Hurt];
/// Classes whose other inputs fire no output.
const KNOWN_CLASSES: [&str; 7] = [
    "logic_relay",
    "logic_case",
    "logic_branch",
    "logic_timer",
    "team_control_point",
    "trigger_timer_door",
    "trigger_capture_area",
];

impl Run {
    /// Does what an entity does by itself once it has been created.
    pub(super) fn spawn(&mut self, index: usize) {
        let wiring = self.wiring.clone();
        let entity = &wiring.map.entities[index];
        if !self.status[index].exists {
            return;
        }
        match &*entity.class {
            "logic_relay"
                if entity.outputs.iter().any(|output| output.event.eq_ignore_ascii_case("OnSpawn")) =>
            {
                self.queue.push(0.01, None, Message::Event(index, "OnSpawn"));
            }
            "logic_timer" => self.restart_timer(index),
            // Global states start off, and only a single-player game keeps them.
            "logic_auto" if entity.key("globalstate").is_empty() => {
                for event in ["OnNewGame", "OnMapSpawn", "OnMultiNewMap", "OnMultiNewRound"] {
                    self.queue.push(0.2, None, Message::Event(index, event));
                }
            }
            "team_round_timer"
            | "team_control_point_master"
            | "tf_gamerules"
            | "team_control_point_round"
                if wiring.leads_to_navigation(index) =>
            {
                self.note(Some(index), |called| {
                    format!("The {called} has outputs that lead to navigation entities, and its events are not run.")
                });
            }
            _ => {}
        }
        let scripts = entity.key("vscripts").trim();
        let files = scripts.split_whitespace().map(|name| Origin::file(Language::Squirrel, name));
        if files.filter(|file| !self.run_script(Some(index), file)).count() > 0 {
            self.note(Some(index), |called| {
                format!("The script {} of the {called} is not run.", printable(scripts))
            });
        }
    }

    pub(super) fn fire_own_event(&mut self, entity: usize, event: &str) {
        self.fire_output(entity, event);
        if event == "OnSpawn" && self.entities()[entity].has_spawn_flag(ONLY_ONCE) {
            self.status[entity].exists = false;
        }
    }

    /// A `point_template` takes its members out of the map as the round starts.
    pub(super) fn remove_templates(&mut self) {
        let wiring = self.wiring.clone();
        for &template in wiring.of_class("point_template") {
            if !self.entities()[template].has_spawn_flag(KEEPS_MEMBERS) {
                self.template_members(template)
                    .into_iter()
                    .for_each(|member| self.status[member].exists = false);
            }
        }
    }

    fn template_members(&mut self, template: usize) -> Vec<usize> {
        let names = template_names(&self.entities()[template]).take(BRANCHES.len());
        let members: Vec<_> = names.flat_map(|name| self.find(name)).collect();
        self.queue.steps += members.len();
        members
    }

    /// Delivers an input at once. Returns whether it is one that is modelled for the entity's class.
    pub(crate) fn accept(&mut self, index: usize, input: &str, parameter: &str) -> bool {
        let is_idle =
            self.queue.clock.is_some() && !self.takes_part(index) && !input.eq_ignore_ascii_case("AddOutput");
        if !self.status[index].exists || self.accept_beyond(Some(index), input, parameter) || is_idle {
            return true;
        }
        let was_enabled = self.status[index].enabled;
        let (wiring, written, input) = (self.wiring.clone(), input, input.to_ascii_lowercase());
        let entity = &wiring.map.entities[index];
        let status = &mut self.status[index];
        match (&*entity.class, input.as_str()) {
            (_, "kill" | "killhierarchy") => status.exists = false,
            (_, "fireuser1" | "fireuser2" | "fireuser3" | "fireuser4") => {
                self.fire_output(index, &input.replace("fire", "On"));
            }
            (_, "addoutput") => self.add_output(index, parameter),
            ("func_door" | "func_door_rotating", "open" | "close" | "toggle" | "lock" | "unlock") => {
                self.accept_as_door(index, &input)
            }
            ("func_respawnroom", "setactive") | (_, "enable") => status.enabled = true,
            ("func_respawnroom", "setinactive") | ("item_teamflag", "forceresetanddisablesilent") => {
                status.enabled = false;
            }
            ("item_teamflag", "forcereset" | "forceresetsilent") | ("func_nav_blocker", "unblocknav") => {}
            (_, "disable" | "disableandendtouch") => status.enabled = false,
            ("logic_branch", "setvalue" | "setvaluetest" | "toggle" | "toggletest" | "test") => {
                self.accept_as_branch(index, &input, parameter)
            }
            ("logic_relay", "trigger") => self.trigger_relay(index),
            ("logic_relay", "cancelpending") => {
                status.locked = false;
                self.queue.cancel_from(index);
            }
            ("logic_case", "pickrandom" | "pickrandomshuffle") => self.pick_branch(index),
            ("logic_case", "invalue") => {
                let fits =
                    |branch: &u8| entity.key(&format!("Case{branch:02}")).eq_ignore_ascii_case(parameter);
                let branch = BRANCHES.into_iter().find(fits).filter(|_| !parameter.is_empty());
                self.fire_output(index, &branch.map_or("OnDefault".into(), branch_event));
            }
            ("logic_timer", "firetimer") => self.fire_timer(index),
            ("logic_timer", "resettimer") => self.restart_timer(index),
            ("tf_point_nav_interface", "recomputeblockers") => self.schedule_recompute(None),
            ("func_nav_blocker", "blocknav") => _ = self.blockers.insert(index),
            ("path_track", "inpass") => _ = self.fire_output(index, "OnPass"),
            ("path_track", "enablealternatepath") => status.value = true,
            ("path_track", "disablealternatepath") => status.value = false,
            ("path_track", "togglealternatepath") => status.value ^= true,
            ("team_control_point", "setowner") => self.capture(index, leading_number(parameter) as i32),
            ("point_template", "forcespawn") => self.spawn_template(index),
            (TEMPLATE, "forcespawn" | "forcespawnatentityorigin") => self.spawn_members(index),
            ("env_entity_maker", "forcespawn" | "forcespawnatentityorigin") => self
                .made_by(index)
                .into_iter()
                .for_each(|template| self.send(template, "ForceSpawn", "", 0.0)),
            // Hints, bombs and spawn points have no such input.
            (_, "toggle") if entity.kind == Kind::Other || TOGGLED.contains(&entity.kind) => {
                status.enabled ^= true
            }
            (class, _) => {
                let moves_it =
                    ["setteam", "setparent", "setlocalorigin", "settogglestate"].contains(&input.as_str());
                let is_unknown = entity.kind == Kind::Other && !KNOWN_CLASSES.contains(&class);
                if moves_it && wiring.is_navigation(index) || is_unknown && wiring.leads_to_navigation(index)
                {
                    self.note_unknown(index, written);
                }
                return false;
            }
        }
        if &*entity.class == "logic_timer" && self.status[index].enabled != was_enabled {
            self.restart_timer(index);
        }
        true
    }

    fn note_unknown(&mut self, entity: usize, input: &str) {
        self.note(Some(entity), |called| {
            format!(
                "The input {} to the {called} is not followed, and it may change navigation.",
                printable(input)
            )
        });
    }

    fn add_output(&mut self, index: usize, parameter: &str) {
        if let Some(output) = Output::added_by(parameter) {
            let mut outputs = Vec::clone(self.outputs(index));
            self.queue.steps += outputs.len();
            outputs.push(output);
            self.rewired.insert(index, Arc::new(outputs));
            return;
        }
        let key = parameter.split(' ').next().unwrap_or("");
        let matters =
            ["origin", "targetname", "teamnum", "team", "tags", "startdisabled", "solid", "mins", "maxs"];
        if (matters.iter().any(|name| name.eq_ignore_ascii_case(key)) || is_numbered(key, "Case"))
            && (self.wiring.is_navigation(index) || self.wiring.leads_to_navigation(index))
        {
            self.note_unknown(index, &format!("AddOutput {key}"));
        }
    }

    fn trigger_relay(&mut self, relay: usize) {
        if !self.status[relay].enabled || self.status[relay].locked {
            return;
        }
        let longest = self.fire_output(relay, "OnTrigger");
        if self.entities()[relay].has_spawn_flag(ONLY_ONCE) {
            self.status[relay].exists = false;
        } else if !self.entities()[relay].has_spawn_flag(FAST_RETRIGGER) {
            self.status[relay].locked = true;
            self.queue.push(longest + 0.001, Some(relay), Message::Unlock(relay));
        }
    }

    fn accept_as_branch(&mut self, branch: usize, input: &str, parameter: &str) {
        let value = &mut self.status[branch].value;
        match input {
            "setvalue" | "setvaluetest" => *value = leading_number(parameter) != 0.0,
            "toggle" | "toggletest" => *value ^= true,
            _ => {}
        }
        if input.ends_with("test") {
            let event = if *value { "OnTrue" } else { "OnFalse" };
            self.fire_output(branch, event);
        }
    }

    pub(super) fn fire_timer(&mut self, timer: usize) {
        if !self.status[timer].enabled {
            return;
        }
        let event = match (self.entities()[timer].has_spawn_flag(OSCILLATES), self.status[timer].value) {
            (false, _) => "OnTimer",
            (true, false) => "OnTimerLow",
            (true, true) => "OnTimerHigh",
        };
        self.status[timer].value ^= true;
        self.fire_output(timer, event);
        if self.queue.clock.is_none() && self.wiring.leads_to_navigation(timer) {
            self.note(Some(timer), |called| {
                format!("The {called} keeps changing the map, and is fired once for each stage.")
            });
        }
    }

    /// The numbers of a `logic_case`'s branches that have outputs. A random pick is among these.
    pub fn branches_of(&self, case: usize) -> Vec<u8> {
        let numbered = self.outputs(case).iter().filter(|output| is_numbered(&output.event, "OnCase"));
        let numbers = numbered.filter_map(|output| output.event["OnCase".len()..].parse().ok());
        let numbers: std::collections::BTreeSet<u8> =
            numbers.filter(|number| BRANCHES.contains(number)).collect();
        numbers.into_iter().collect()
    }

    fn pick_branch(&mut self, case: usize) {
        let Some(branch) = self.choices.get(&case).copied().or_else(|| {
            self.queue.steps += self.outputs(case).len();
            let first = *self.branches_of(case).first()?;
            self.choices.insert(case, first);
            self.unchosen.push(case);
            Some(first)
        }) else {
            return;
        };
        self.fire_output(case, &branch_event(branch));
    }

    /// Gives a `team_control_point` to a team.
    pub(super) fn capture(&mut self, point: usize, team: i32) {
        let events = match team {
            RED => ["OnOwnerChangedToTeam1", "OnCapTeam1"],
            BLU => ["OnOwnerChangedToTeam2", "OnCapTeam2"],
            _ => ["OnCapReset", ""],
        };
        for event in events {
            self.fire_output(point, event);
        }
    }

    /// One copy of each member stands for all that are spawned.
    fn spawn_template(&mut self, template: usize) {
        for member in self.template_members(template) {
            if !self.status[member].exists {
                self.status[member] = super::Status::of(&self.entities()[member]);
                self.spawn(member);
            }
        }
        self.fire_output(template, "OnEntitySpawned");
    }
}

pub(super) fn branch_event(branch: u8) -> String {
    format!("OnCase{branch:02}")
}
