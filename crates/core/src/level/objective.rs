//! The bombs, and the hatch to which they are carried.

use glam::Vec3;

use super::Level;
use crate::error::{Result, finite, within};
use crate::limits;
use crate::player::Team;

/// A `func_capturezone`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CaptureZone {
    /// Its `TeamNum`, which may be any number.
    pub team: i32,
    /// The least corner of its box, in world space.
    pub mins: Vec3,
    /// The greatest corner.
    pub maxs: Vec3,
}

impl CaptureZone {
    /// The hatch among a map's zones, given in entity order: the centre of the robots' first, else of the last.
    pub fn hatch(zones: &[Self]) -> Option<Vec3> {
        let zone = zones.iter().find(|zone| zone.team == Team::Blue as i32).or(zones.last())?;
        Some((zone.mins + zone.maxs) * 0.5)
    }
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

impl Level {
    pub(crate) fn hatch(&self) -> Option<Vec3> {
        self.hatch
    }

    pub(crate) fn set_hatch(&mut self, hatch: Option<Vec3>) -> Result<()> {
        hatch.map(|hatch| finite(hatch, "the hatch's position")).transpose()?;
        if std::mem::replace(&mut self.hatch, hatch) != hatch {
            self.reroute();
        }
        Ok(())
    }

    pub(crate) fn bombs(&self) -> &[Bomb] {
        &self.bombs
    }

    pub(crate) fn set_bombs(&mut self, bombs: &[Bomb]) -> Result<()> {
        within(bombs.len(), limits::BOMBS, "bombs")?;
        bombs.iter().try_for_each(|bomb| finite(bomb.position, "a bomb's position").map(drop))?;
        if self.bombs != bombs {
            bombs.clone_into(&mut self.bombs);
            self.fields.forget_bombs();
        }
        Ok(())
    }
}
