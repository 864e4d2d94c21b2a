//! The nests, hints and bombs that the caller tells a world about.

use glam::Vec3;

use crate::error::{Error, Result, finite, within};
use crate::limits;
use crate::mesh::AreaIndex;
use crate::named::named_enum;
use crate::world::World;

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

/// An `item_teamflag`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Bomb {
    /// Where it is; for a carried bomb, where its carrier is.
    pub position: Vec3,
    /// Only the stock policy counts a disabled bomb.
    pub disabled: bool,
}

impl Bomb {
    /// An active bomb.
    pub fn at(position: Vec3) -> Self {
        Self { position, disabled: false }
    }
}

fn checked_name(name: &str) -> Result<String> {
    within(name.len(), limits::NAME_BYTES, "bytes in a name").map(|()| name.to_owned())
}

impl World {
    /// The nests in the order they were added, which should be entity order.
    pub fn nests(&self) -> &[Nest] {
        &self.nests.list
    }

    /// Adds an enabled, empty nest and returns its index.
    pub fn add_nest(&mut self, name: &str, origin: Vec3) -> Result<usize> {
        within(self.nests.list.len() + 1, limits::NESTS, "nests")?;
        let nest = Nest {
            name: checked_name(name)?,
            origin: finite(origin, "the nest's origin")?,
            state: NestState::default(),
        };
        self.nests.list.push(nest);
        self.nests.nest_areas.take();
        Ok(self.nests.list.len() - 1)
    }

    /// Says what has become of a nest.
    pub fn set_nest_state(&mut self, nest: usize, state: NestState) -> Result<()> {
        self.nests.list.get_mut(nest).ok_or(Error::UnknownNest(nest))?.state = state;
        Ok(())
    }

    /// Removes all nests and hints. A nest added again at the same origin keeps its cool-down.
    pub fn clear_nests(&mut self) {
        self.nests.list.clear();
        self.nests.hints.clear();
        self.nests.nest_areas.take();
        self.steering.forget_nests();
    }

    /// The hints in the order they were added.
    pub fn hints(&self) -> &[Hint] {
        &self.nests.hints
    }

    /// Adds a hint and returns its index.
    pub fn add_hint(&mut self, kind: HintKind, name: &str, origin: Vec3) -> Result<usize> {
        within(self.nests.hints.len() + 1, limits::HINTS, "hints")?;
        self.nests.hints.push(Hint {
            kind,
            name: checked_name(name)?,
            origin: finite(origin, "the hint's origin")?,
        });
        Ok(self.nests.hints.len() - 1)
    }

    /// The indices of a nest's hints: those with its name, in any case. Unnamed nests share all unnamed hints.
    pub fn hints_of(&self, nest: usize) -> Result<impl Iterator<Item = usize>> {
        let name = &self.nest(nest)?.name;
        Ok(self
            .nests
            .hints
            .iter()
            .enumerate()
            .filter(move |(_, hint)| hint.name.eq_ignore_ascii_case(name))
            .map(|(index, _)| index))
    }

    /// The bombs as last set.
    pub fn bombs(&self) -> &[Bomb] {
        &self.nests.bombs
    }

    /// Replaces the bombs.
    pub fn set_bombs(&mut self, bombs: &[Bomb]) -> Result<()> {
        within(bombs.len(), limits::BOMBS, "bombs")?;
        bombs.iter().try_for_each(|bomb| finite(bomb.position, "a bomb's position").map(drop))?;
        if self.nests.bombs != bombs {
            bombs.clone_into(&mut self.nests.bombs);
            self.nests.forget_front();
        }
        Ok(())
    }

    pub(crate) fn nest(&self, nest: usize) -> Result<&Nest> {
        self.nests.list.get(nest).ok_or(Error::UnknownNest(nest))
    }

    #[inline]
    pub(crate) fn nest_areas(&self) -> &[Option<AreaIndex>] {
        self.nests
            .nest_areas
            .get_or_init(|| self.nests.list.iter().map(|nest| self.area_at(nest.origin)).collect())
    }
}
