//! The map's health and ammo packs. Any health pack heals in full, and any ammo pack holds a grenade.

use navwise_core::Vec3;
use navwise_maps::{Entity, Kind};

use super::Game;
use super::fighter::Fighter;
use crate::arena::Arena;
use crate::model::{PACK_RANGE, PACK_RETURN, REACH};

#[derive(Clone, Copy, Debug)]
pub(super) struct Pack {
    heals: bool,
    /// On the floor.
    position: Vec3,
    pub(super) returns_at: u32,
}

impl Pack {
    fn helps(&self, bot: &Fighter<'_>) -> bool {
        bot.alive && bot.life.health > 0.0 && if self.heals { bot.is_hurt() } else { !bot.life.has_grenade }
    }
}

/// In entity order. One that is out of either team's reach keeps its place, and is never taken.
pub(super) fn of_arena(arena: &Arena<'_>) -> Vec<Pack> {
    let is_pack = |&(index, entity): &(usize, &Entity)| {
        arena.state.is_enabled(index) && matches!(entity.kind, Kind::HealthPack | Kind::AmmoPack)
    };
    let packs = arena.map.entities.iter().enumerate().filter(is_pack).map(|(_, pack)| {
        let area =
            arena.map.mesh.nearest_area(pack.origin, REACH).filter(|area| arena.is_ground[area.index()]);
        let position = area.map_or(Vec3::INFINITY, |area| area.quad().floor_point(pack.origin));
        Pack { heals: pack.kind == Kind::HealthPack, position, returns_at: 0 }
    });
    packs.collect()
}

impl Game<'_> {
    /// The nearest health pack that a hurt bot, other than the carrier, could walk to now.
    pub(super) fn wanted_pack(&self, index: usize) -> Option<Vec3> {
        let bot = &self.bots[index];
        if !bot.is_hurt() || self.objective.carrier == Some(index) {
            return None;
        }
        let gap = |position: &Vec3| position.distance(bot.position);
        let there = self.packs.iter().filter(|pack| pack.heals && pack.returns_at <= self.now);
        let near = there.map(|pack| pack.position).filter(|position| gap(position) < PACK_RANGE);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    pub(super) fn take_packs(&mut self) {
        for pack in self.packs.iter_mut().filter(|pack| pack.returns_at <= self.now) {
            let takes =
                |bot: &&mut Fighter<'_>| pack.helps(bot) && bot.position.distance(pack.position) < REACH;
            let Some(bot) = self.bots.iter_mut().find(takes) else { continue };
            if pack.heals {
                bot.life.health = bot.class.health;
            } else {
                bot.life.has_grenade = true;
            }
            pack.returns_at = self.now + PACK_RETURN;
        }
    }
}
