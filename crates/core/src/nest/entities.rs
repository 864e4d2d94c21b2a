//! The nests and hints that the caller tells a world about.

use std::sync::OnceLock;

use glam::Vec3;

use crate::error::{Error, Result, finite, within};
use crate::level::Level;
use crate::limits;
use crate::mesh::AreaIndex;
use crate::named::named_enum;

/// What the game knows of a nest at this moment. The default is enabled and empty.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NestState {
    /// The map has switched it off.
    pub disabled: bool,
    /// An engineer owns it.
    pub occupied: bool,
    /// A building with no builder stands on one of its hints.
    pub stale: bool,
    /// A player or a building is where an engineer would teleport in.
    pub blocked: bool,
}

/// A `bot_hint_engineer_nest`. Its team plays no part.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Nest {
    /// Its targetname, which may be empty or shared.
    pub name: String,
    /// Where it is.
    pub origin: Vec3,
    /// Its present state.
    pub state: NestState,
}

named_enum! {
    /// What is built on a hint.
    pub enum HintKind {
        /// A `bot_hint_sentrygun`.
        Sentry = "sentry",
        /// A `bot_hint_teleporter_exit`.
        Teleporter = "teleporter",
    }
}

/// A place to build, which belongs to every nest of the same name.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Hint {
    /// What is built there.
    pub kind: HintKind,
    /// Its targetname.
    pub name: String,
    /// Where it is.
    pub origin: Vec3,
}

fn checked_name(name: &str) -> Result<String> {
    within(name.len(), limits::NAME_BYTES, "bytes in a name").map(|()| name.to_owned())
}

#[derive(Debug, Default)]
pub(crate) struct Nests {
    list: Vec<Nest>,
    hints: Vec<Hint>,
    /// The origins of the nests that are cooling down, with the time at which that ends. Indices would not outlast
    /// a fresh list of the same nests.
    cooling: Vec<(Vec3, f64)>,
    areas: OnceLock<Vec<Option<AreaIndex>>>,
    /// For each nest, the area that the game itself finds, where that is known.
    games_areas: Vec<Option<AreaIndex>>,
    /// For each nest, whether it has a hint.
    has_hints: Vec<bool>,
}

impl Nests {
    #[inline]
    pub(crate) fn all(&self) -> &[Nest] {
        &self.list
    }

    pub(crate) fn get(&self, nest: usize) -> Result<&Nest> {
        self.list.get(nest).ok_or(Error::UnknownNest(nest))
    }

    pub(crate) fn add(&mut self, name: &str, origin: Vec3) -> Result<usize> {
        within(self.list.len() + 1, limits::NESTS, "nests")?;
        let (name, origin) = (checked_name(name)?, finite(origin, "the nest's origin")?);
        self.has_hints.push(self.hints.iter().any(|hint| hint.name.eq_ignore_ascii_case(&name)));
        self.games_areas.push(None);
        self.list.push(Nest { name, origin, state: NestState::default() });
        self.forget_areas();
        Ok(self.list.len() - 1)
    }

    pub(crate) fn set_state(&mut self, nest: usize, state: NestState) -> Result<()> {
        self.list.get_mut(nest).ok_or(Error::UnknownNest(nest))?.state = state;
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.list.clear();
        self.hints.clear();
        self.games_areas.clear();
        self.has_hints.clear();
        self.forget_areas();
    }

    pub(crate) fn hints(&self) -> &[Hint] {
        &self.hints
    }

    pub(crate) fn add_hint(&mut self, kind: HintKind, name: &str, origin: Vec3) -> Result<usize> {
        within(self.hints.len() + 1, limits::HINTS, "hints")?;
        let (name, origin) = (checked_name(name)?, finite(origin, "the hint's origin")?);
        for (nest, has_hints) in self.list.iter().zip(&mut self.has_hints) {
            *has_hints |= nest.name.eq_ignore_ascii_case(&name);
        }
        self.hints.push(Hint { kind, name, origin });
        Ok(self.hints.len() - 1)
    }

    pub(crate) fn hints_of(&self, nest: usize) -> Result<impl Iterator<Item = usize>> {
        let name = &self.get(nest)?.name;
        Ok((0..self.hints.len()).filter(move |&hint| self.hints[hint].name.eq_ignore_ascii_case(name)))
    }

    /// An engineer builds nothing at a nest without hints, and does not even walk there.
    pub(crate) fn has_hints(&self, nest: usize) -> bool {
        self.has_hints.get(nest) == Some(&true)
    }

    pub(crate) fn set_games_area(&mut self, nest: usize, area: Option<AreaIndex>) -> Result<()> {
        *self.games_areas.get_mut(nest).ok_or(Error::UnknownNest(nest))? = area;
        self.forget_areas();
        Ok(())
    }

    /// The area that each nest is on.
    #[inline]
    pub(crate) fn areas(&self, level: &Level) -> &[Option<AreaIndex>] {
        let area_of = |(nest, games): (&Nest, &Option<AreaIndex>)| {
            games
                .filter(|&area| !level.blocked().contains(area, None))
                .or_else(|| level.area_at(nest.origin, None))
        };
        self.areas.get_or_init(|| self.list.iter().zip(&self.games_areas).map(area_of).collect())
    }

    /// Call after the level's [revision](Level::revision) changes.
    pub(crate) fn forget_areas(&mut self) {
        self.areas.take();
    }

    pub(crate) fn stale(&self) -> impl Iterator<Item = usize> {
        let states = self.list.iter().map(|nest| nest.state).enumerate();
        states.filter(|(_, state)| state.stale && !state.disabled && !state.occupied).map(|(index, _)| index)
    }

    pub(crate) fn cool(&mut self, level: &Level, nest: usize) -> Result<()> {
        let (origin, now) = (self.get(nest)?.origin, level.now());
        self.cooling.retain(|&(other, until)| until > now && other != origin);
        if self.cooling.len() == limits::NESTS {
            self.cooling.remove(0);
        }
        self.cooling.push((origin, now + f64::from(level.settings().nests.nest_cooldown)));
        Ok(())
    }

    pub(super) fn is_cooling(&self, nest: usize, now: f64) -> bool {
        self.cooling.iter().any(|&(origin, until)| until > now && origin == self.list[nest].origin)
    }

    pub(crate) fn new_round(&mut self) {
        self.cooling.clear();
    }
}
