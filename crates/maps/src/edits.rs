//! What a user does to a running map by naming its entities: branches, inputs, and edits by hand.

use navwise_core::text::{did_you_mean, printable, wildcard_match};
use navwise_core::{Area, AreaId, Vec3};

use crate::error::{Result, refuse};
use crate::{Bounds, Entity, Error, Kind, Map, Run};

/// How far above a floor a door may end and still close it: a robot's height.
const HEADROOM: f32 = 72.0;

/// Changes that a user makes to a state by hand. Names are matched in any case, and may hold `*` and `?`.
///
/// `#N` is the nest of that number, from 0, and outranks a name.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    /// Enables every nest and hint, before the two lists apply.
    pub enable_all: bool,
    /// Entities to enable.
    pub enable: Vec<String>,
    /// Entities to disable; this wins.
    pub disable: Vec<String>,
    /// Area ids, or names of doors and blockers whose areas are blocked.
    pub block: Vec<String>,
}

impl Edits {
    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        !self.enable_all && self.enable.is_empty() && self.disable.is_empty() && self.block.is_empty()
    }
}

impl Run {
    /// Switches entities and blocks areas, and fires no output. A name or id that matches nothing is an error.
    pub fn edit(&mut self, edits: &Edits) -> Result<()> {
        self.edit_known(edits).map_or(Ok(()), Err)
    }

    /// Makes every edit that matches something, and returns the error of the first that does not.
    pub(crate) fn edit_known(&mut self, edits: &Edits) -> Option<Error> {
        let mut first_error = None;
        for index in 0..self.entities().len() {
            let kind = self.entities()[index].kind;
            if edits.enable_all && matches!(kind, Kind::Nest | Kind::SentryHint | Kind::TeleporterHint) {
                self.set_enabled(index, true);
            }
        }
        let enabling = edits.enable.iter().map(|pattern| (pattern, true));
        let mut switches: Vec<_> =
            enabling.chain(edits.disable.iter().map(|pattern| (pattern, false))).collect();
        switches.sort_by_key(|(pattern, _)| nest_number(pattern).is_some());
        for (pattern, enabled) in switches {
            match self.map().named(pattern, "nest, spawn, bomb or nav volume", is_switchable) {
                Ok(named) => named.into_iter().for_each(|index| self.set_enabled(index, enabled)),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        for target in &edits.block {
            match self.map().areas_to_block(target) {
                Ok(areas) => self.block_by_hand(areas),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        first_error
    }

    /// Makes random cases take these branches in every wave. Each is `CASE:NUMBER`.
    pub(crate) fn pin_branches(&mut self, choices: &[String]) -> Result<()> {
        for choice in choices {
            let parts =
                choice.rsplit_once(':').and_then(|(name, number)| Some((name, number.trim().parse().ok()?)));
            let Some((name, branch)) = parts else {
                refuse!(
                    "\"{}\" is not a branch; expected CASE:NUMBER, such as bombpath_case:2",
                    printable(choice)
                );
            };
            let mut cases = self.map().named(name, "logic_case", |kind| kind == Kind::Other)?;
            cases.retain(|&case| &*self.entities()[case].class == "logic_case");
            if cases.is_empty() {
                refuse!("\"{}\" is no logic_case", printable(name));
            }
            for case in cases {
                let branches = self.branches_of(case);
                if !branches.contains(&branch) {
                    refuse!(
                        "the logic_case \"{}\" has no branch {branch}; it has {branches:?}",
                        printable(name)
                    );
                }
                self.pin(case, branch);
            }
        }
        Ok(())
    }

    /// Fires each of `NAME[:INPUT[:PARAMETER]]`, and settles after each. A name that matches nothing is an error.
    ///
    /// With no input, a relay is triggered and a gate is taken. An input such as `OnPass` fires that output instead.
    pub fn fire_in_order(&mut self, inputs: &[String]) -> Result<()> {
        for text in inputs {
            self.fire_one(text)?;
            self.settle();
        }
        Ok(())
    }

    /// Fires the user's inputs in a wave that has just sent its own start to the entity called `started`.
    pub(crate) fn fire_wave_inputs(&mut self, started: Option<&str>) {
        for text in self.wave_inputs.clone().iter() {
            let plain = text.strip_suffix(":Trigger").unwrap_or(text);
            if started.is_none_or(|started| !started.eq_ignore_ascii_case(plain)) {
                self.deliver_due();
                // The name was checked in the chosen wave. Another wave may lack that entity.
                self.fire_one(text).ok();
            }
        }
    }

    fn fire_one(&mut self, text: &str) -> Result<()> {
        let mut parts = text.splitn(3, ':');
        let [name, input, parameter] = [(); 3].map(|()| parts.next().unwrap_or(""));
        let targets = self.find(name);
        if targets.is_empty() {
            let likely = did_you_mean(name, self.entities().iter().map(|entity| entity.name.as_str()));
            refuse!("no entity to fire is named \"{}\"{}", printable(name), suggestion(likely));
        }
        let mut is_understood = false;
        for &target in &targets {
            let has_output =
                self.entities()[target].outputs.iter().any(|output| output.event.eq_ignore_ascii_case(input));
            is_understood |= match input {
                "" if self.is_gate(target) => {
                    self.capture_gate(target);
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
        Ok(())
    }
}

impl Map {
    /// The indices in [`Map::entities`] of those that fit; an error, which calls them `what`, when none does.
    pub fn named(&self, pattern: &str, what: &str, wanted: impl Fn(Kind) -> bool) -> Result<Vec<usize>> {
        if let Some(number) = nest_number(pattern).filter(|_| wanted(Kind::Nest)) {
            let mut nests = self.entities.iter().enumerate().filter(|(_, entity)| entity.kind == Kind::Nest);
            let Some((index, _)) = nests.nth(number) else {
                refuse!(
                    "there is no nest #{number}; the {} nests count from 0",
                    self.of_kind(Kind::Nest).count()
                );
            };
            return Ok(vec![index]);
        }
        let candidates = || self.entities.iter().enumerate().filter(|(_, entity)| wanted(entity.kind));
        let fits = |entity: &Entity| wildcard_match(pattern, &entity.name);
        let found: Vec<_> = candidates().filter(|(_, entity)| fits(entity)).map(|(index, _)| index).collect();
        if found.is_empty() {
            let likely = did_you_mean(pattern, candidates().map(|(_, entity)| entity.name.as_str()));
            let hint = suggestion(likely);
            refuse!("no {what} is named \"{}\"{hint}", printable(pattern));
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

fn nest_number(pattern: &str) -> Option<usize> {
    pattern.strip_prefix('#')?.parse().ok()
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
#[path = "edits_test.rs"]
mod tests;
