//! A map at some point of its match, after logic has switched entities and closed gates.

use navwise_core::text::{did_you_mean, printable, wildcard_match};
use navwise_core::{Area, AreaId, Vec3};

use crate::error::{Result, refuse};
use crate::{Bounds, Entity, Error, Kind, Map, Run};

/// How far above a floor a door may end and still close it: a robot's height.
const HEADROOM: f32 = 72.0;

/// Changes to a map as it is stored. Names are matched in any case, and may hold `*` and `?`.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// Each as `CASE:NUMBER`: the branch that a random `logic_case` takes when the map's logic runs.
    pub branch: Vec<String>,
    /// Each as `NAME[:INPUT[:PARAMETER]]`. With any, the map's logic starts and they are fired, before all that follows.
    pub fire: Vec<String>,
    /// Enables every nest and hint, before the two lists apply.
    pub enable_all: bool,
    /// Entities to enable.
    pub enable: Vec<String>,
    /// Entities to disable; this wins.
    pub disable: Vec<String>,
    /// Area ids, or names of doors and blockers whose areas are blocked.
    pub block: Vec<String>,
}

impl Map {
    /// Changes [`Entity::enabled`] and what is blocked. A name or id that matches nothing is an error.
    pub fn set_stage(&mut self, stage: &Stage) -> Result<()> {
        self.choose_branches(&stage.branch)?;
        if !stage.fire.is_empty() {
            let mut run = Run::new(self);
            run.start();
            run.fire_in_order(&stage.fire).map_err(|error| error.in_file(&self.name))?;
            *self = run.map();
        }
        self.is_staged |= stage.enable_all
            || [&stage.enable, &stage.disable, &stage.block].iter().any(|list| !list.is_empty());
        let is_nest_part = |kind| matches!(kind, Kind::Nest | Kind::SentryHint | Kind::TeleporterHint);
        for entity in &mut self.entities {
            entity.enabled |= stage.enable_all && is_nest_part(entity.kind);
        }
        for (patterns, enabled) in [(&stage.enable, true), (&stage.disable, false)] {
            for pattern in patterns {
                for index in self.named(pattern, "nest, spawn, bomb or nav volume", is_switchable)? {
                    self.entities[index].enabled = enabled;
                }
            }
        }
        for target in &stage.block {
            let areas = self.areas_to_block(target).map_err(|error| error.in_file(&self.name))?;
            self.blocked.extend(areas);
        }
        self.blocked.sort();
        self.blocked.dedup();
        Ok(())
    }

    /// Adds to [`Map::branches`] from texts of the form `CASE:NUMBER`.
    pub fn choose_branches(&mut self, choices: &[String]) -> Result<()> {
        for choice in choices {
            let parts =
                choice.rsplit_once(':').and_then(|(name, number)| Some((name, number.trim().parse().ok()?)));
            let Some((name, branch)) = parts else {
                refuse!(
                    "\"{}\" is not a branch; expected CASE:NUMBER, such as bombpath_case:2",
                    printable(choice)
                );
            };
            let mut cases = self.named(name, "logic_case", |kind| kind == Kind::Other)?;
            cases.retain(|&case| &*self.entities[case].class == "logic_case");
            if cases.is_empty() {
                refuse!("\"{}\" is no logic_case", printable(name));
            }
            let run = Run::new(self);
            for case in cases {
                let branches = run.branches_of(case);
                if !branches.contains(&branch) {
                    refuse!(
                        "the logic_case \"{}\" has no branch {branch}; it has {branches:?}",
                        printable(name)
                    );
                }
                self.branches.push((case, branch));
            }
        }
        Ok(())
    }

    /// The indices in [`Map::entities`] of those that fit; an error, which calls them `what`, when none does.
    pub fn named(&self, pattern: &str, what: &str, wanted: impl Fn(Kind) -> bool) -> Result<Vec<usize>> {
        let candidates = || self.entities.iter().enumerate().filter(|(_, entity)| wanted(entity.kind));
        let fits = |entity: &Entity| wildcard_match(pattern, &entity.name);
        let found: Vec<_> = candidates().filter(|(_, entity)| fits(entity)).map(|(index, _)| index).collect();
        if found.is_empty() {
            let likely = did_you_mean(pattern, candidates().map(|(_, entity)| entity.name.as_str()));
            let hint = suggestion(likely);
            return Err(Error::new(format_args!("no {what} is named \"{}\"{hint}", printable(pattern)))
                .in_file(&self.name));
        }
        Ok(found)
    }

    fn areas_to_block(&self, target: &str) -> Result<Vec<AreaId>> {
        if let Ok(id) = target.trim().parse() {
            return Ok(vec![self.mesh.area(AreaId(id)).map_err(Error::new)?.id()]);
        }
        let closers =
            self.named(target, "door or blocker", |kind| matches!(kind, Kind::Door | Kind::NavBlocker))?;
        let boxes: Vec<_> = closers.into_iter().filter_map(|index| self.entities[index].bounds).collect();
        let closed = self.mesh.areas().filter(|area| boxes.iter().any(|bounds| stands_on(*bounds, *area)));
        let areas: Vec<_> = closed.map(Area::id).collect();
        if areas.is_empty() {
            refuse!(
                "\"{}\" stands on no area where the map places it; give area ids instead",
                printable(target)
            );
        }
        Ok(areas)
    }
}

impl Run {
    /// Fires each of `NAME[:INPUT[:PARAMETER]]`, and settles after each. A name that matches nothing is an error.
    ///
    /// With no input, a relay is triggered and a gate is taken. An input such as `OnPass` fires that output instead.
    pub fn fire_in_order(&mut self, inputs: &[String]) -> Result<()> {
        for text in inputs {
            let mut parts = text.splitn(3, ':');
            let [name, input, parameter] = [(); 3].map(|()| parts.next().unwrap_or(""));
            let targets = self.find(name);
            if targets.is_empty() {
                let likely = did_you_mean(name, self.entities().iter().map(|entity| entity.name.as_str()));
                refuse!("no entity to fire is named \"{}\"{}", printable(name), suggestion(likely));
            }
            let mut is_understood = false;
            for &target in &targets {
                let has_output = self.entities()[target]
                    .outputs
                    .iter()
                    .any(|output| output.event.eq_ignore_ascii_case(input));
                is_understood |= match input {
                    "" if self.is_gate(target) => {
                        self.take_gate(target);
                        true
                    }
                    _ if has_output => {
                        self.fire_output(target, input);
                        true
                    }
                    "" => self.accept(target, "Trigger", ""),
                    _ => self.accept(target, input, parameter),
                };
            }
            if !is_understood {
                let entity = &self.entities()[targets[0]];
                let example = match &*entity.class {
                    "func_door" | "func_door_rotating" => "Open",
                    "logic_relay" => "Trigger",
                    "logic_case" => "PickRandom",
                    "logic_branch" => "Test",
                    "logic_timer" => "FireTimer",
                    "path_track" => "InPass",
                    "point_template" => "ForceSpawn",
                    "func_nav_blocker" => "BlockNav",
                    "tf_point_nav_interface" => "RecomputeBlockers",
                    _ => "Enable",
                };
                refuse!(
                    "the {} has no input or output {} that Navwise can run; name one after a colon, as in {}:{example}",
                    crate::logic::called(entity),
                    printable(if input.is_empty() { "Trigger" } else { input }),
                    printable(name)
                );
            }
            self.settle();
        }
        Ok(())
    }
}

fn suggestion(likely: Option<&str>) -> String {
    likely.map_or(String::new(), |name| format!("; did you mean \"{}\"?", printable(name)))
}

fn is_switchable(kind: Kind) -> bool {
    !matches!(kind, Kind::Door | Kind::Trigger | Kind::Hurt | Kind::PathTrack | Kind::Other)
}

fn stands_on(bounds: Bounds, area: Area) -> bool {
    let floor = area.quad();
    let height = floor.floor_point(bounds.center()).z;
    let (low, high) = (floor.nw.with_z(height), floor.se.with_z(height) + Vec3::Z * HEADROOM);
    low.cmplt(bounds.max).all() && bounds.min.cmplt(high).all()
}

#[cfg(test)]
#[path = "stage_test.rs"]
mod tests;
