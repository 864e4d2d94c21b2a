//! Which areas doors and brushes block, and for which team.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use navwise_core::{Area, AreaId, Team};

use super::{Run, Status, doors};
use crate::{BLU, Bounds, Entity, Kind, Map, RED};

/// TF2's attribute bits.
const BLOCKED_AFTER_CAPTURE: u32 = 0x2000;
const BLOCKED_UNTIL_CAPTURE: u32 = 0x4000;
const BLUE_ONE_WAY_DOOR: u32 = 0x8000;
const RED_ONE_WAY_DOOR: u32 = 0x1_0000;
/// The three bits after it stand for the third to the fifth point.
const WITH_SECOND_POINT: u32 = 0x2_0000;
const DOOR_NEVER_BLOCKS: u32 = 0x1000_0000;
const DOOR_ALWAYS_BLOCKS: u32 = 0x2000_0000;
const UNBLOCKABLE: u32 = 0x4000_0000;

/// The engine makes a brush entity's box this much larger than its brushes.
const BOX_MARGIN: f32 = 1.0;
/// A brush blocks an area if it reaches between these heights above the floor.
const HULL_HEIGHTS: [f32; 2] = [18.0, 30.0];
/// Bounds the tests of a door or a brush against an area or a trigger. Real maps need a million.
const MAX_TESTS: usize = 200_000_000;
const BOTH: &[Team] = &[Team::Red, Team::Blue];

/// An area that one team may not enter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Block {
    /// The area.
    pub area: AreaId,
    /// The team that is kept out.
    pub team: Team,
    /// The index of the door, brush or blocker; `None` where an attribute of the area blocks it.
    pub by: Option<usize>,
}

/// The entities at the last recomputation.
#[derive(Debug, Default)]
pub(super) struct Snapshot {
    /// Empty before the round starts.
    status: Vec<Status>,
    /// The index of the control point whose capture caused it.
    captured: Option<i32>,
    /// Whether it is the one with which a round starts.
    is_reset: bool,
    blocks: OnceLock<Vec<Block>>,
}

/// The areas under each door, brush and blocker, found when first asked for.
#[derive(Debug)]
pub(super) struct Footprints {
    /// Each area's box. Empty on a map that would take too long.
    boxes: Vec<Bounds>,
    /// Where the map stores it, and where it is while it, or the door that carries it, is open.
    areas: BTreeMap<usize, [OnceLock<Vec<AreaId>>; 2]>,
    is_too_large: bool,
}

impl Footprints {
    pub(super) fn new(map: &Map) -> Self {
        let can_block = |entity: &Entity| matches!(entity.kind, Kind::Door | Kind::NavBlocker);
        let blockers = || map.entities.iter().enumerate().filter(|(_, entity)| can_block(entity));
        let size: usize = blockers().map(|(_, entity)| 1 + entity.solids.len()).sum();
        let others = map.mesh.area_count() + map.of_kind(Kind::Trigger).count();
        let is_too_large = size.saturating_mul(others) > MAX_TESTS;
        let area_box = |area: Area| {
            let corners = area.quad().corners().map(|corner| Bounds { min: corner, max: corner });
            corners.into_iter().fold(corners[0], Bounds::union)
        };
        Self {
            boxes: map.mesh.areas().filter(|_| !is_too_large).map(area_box).collect(),
            areas: blockers()
                .filter(|_| !is_too_large)
                .map(|(index, _)| (index, Default::default()))
                .collect(),
            is_too_large,
        }
    }

    pub(super) fn covers_any(&self, map: &Map, entity: usize) -> bool {
        !self.under(map, entity, None).is_empty()
    }

    /// An entity has one `offset` besides none.
    fn under(&self, map: &Map, index: usize, offset: Option<Vec3>) -> &[AreaId] {
        let entity = &map.entities[index];
        let (Some(cells), Some(bounds)) = (self.areas.get(&index), entity.bounds) else { return &[] };
        cells[usize::from(offset.is_some())].get_or_init(|| {
            let offset = offset.unwrap_or_default();
            let bounds = bounds.moved(offset).grown(BOX_MARGIN);
            let near = map.mesh.areas().zip(&self.boxes).filter(|(_, floor)| floor.overlaps(&bounds));
            let is_brush = &*entity.class == "func_brush";
            near.map(|(area, _)| area)
                .filter(|&area| !is_brush || is_in_the_way(entity, offset, area))
                .map(Area::id)
                .collect()
        })
    }
}

/// The game sweeps a low hull over an area, or only along its diagonal if it slopes both ways.
fn is_in_the_way(brush: &Entity, offset: Vec3, area: Area) -> bool {
    let [low, high] = HULL_HEIGHTS;
    let [nw, ne, se, sw] = area.quad().corners().map(|corner| corner - offset + Vec3::Z * (low + high) / 2.0);
    let is_twisted = (nw.z - ne.z).abs() >= 1.0 && (nw.z - sw.z).abs() >= 1.0;
    let swept = if is_twisted { &[nw, se][..] } else { &[nw, ne, se, sw] };
    brush.solids.iter().any(|solid| solid.cuts_into(swept, (high - low) / 2.0))
}

/// Blocks by area and team, with the entity that set each.
#[derive(Default)]
struct Marks(BTreeMap<(AreaId, Team), Option<usize>>);

impl Marks {
    fn block(&mut self, area: AreaId, teams: &[Team], by: Option<usize>) {
        self.0.extend(teams.iter().map(|&team| ((area, team), by)));
    }

    fn unblock(&mut self, area: AreaId, teams: &[Team]) {
        teams.iter().for_each(|&team| _ = self.0.remove(&(area, team)));
    }

    fn into_blocks(self) -> Vec<Block> {
        self.0.into_iter().map(|((area, team), by)| Block { area, team, by }).collect()
    }
}

impl Run {
    pub(super) fn recompute_blocks(&mut self, captured: Option<i32>) {
        self.queue.steps += self.status.len() / 256;
        let is_reset = captured.is_none() && !self.queue.has_settled;
        self.snapshot =
            Arc::new(Snapshot { status: self.status.clone(), captured, is_reset, blocks: OnceLock::new() });
        self.blockers.clear();
        if self.wiring.footprints.is_too_large {
            self.note_limit(
                super::UnfollowedKind::BlockingLimit,
                "The map has too many doors and brushes to test, so none of them blocks.",
            );
        }
    }

    /// The blocked areas, in order of area and team.
    pub fn blocks(&self) -> Vec<Block> {
        let recomputed = self.snapshot.blocks.get_or_init(|| self.blocks_at(&self.snapshot));
        let mut marks = Marks(recomputed.iter().map(|block| ((block.area, block.team), block.by)).collect());
        for &blocker in &self.blockers {
            let teams = match self.entities()[blocker].team {
                RED => &[Team::Red],
                BLU => &[Team::Blue],
                -2 | 0 => BOTH,
                _ => &[],
            };
            let areas = self.wiring.footprints.under(&self.wiring.map, blocker, None).iter();
            areas
                .filter(|&&area| self.attributes(area) & UNBLOCKABLE == 0)
                .for_each(|&area| marks.block(area, teams, Some(blocker)));
        }
        marks.into_blocks()
    }

    /// Whether a door is open. The areas under it may still be blocked, until the game next recomputes them.
    pub fn is_open(&self, door: usize) -> bool {
        doors::is_door(&self.entities()[door]) && self.status[door].value
    }

    fn attributes(&self, area: AreaId) -> u32 {
        self.wiring.map.mesh.area(area).map_or(0, Area::tf_flags)
    }

    fn blocks_at(&self, snapshot: &Snapshot) -> Vec<Block> {
        if snapshot.status.is_empty() {
            return Vec::new();
        }
        let (map, mut marks) = (&self.wiring.map, Marks::default());
        let existing = |&&entity: &&usize| snapshot.status.get(entity).is_some_and(|status| status.exists);
        for &brush in self.wiring.of_class("func_brush").iter().filter(existing) {
            for &area in self.under_brush(brush, &snapshot.status) {
                marks.block(area, BOTH, Some(brush));
            }
        }
        let triggers = self.wiring.of_class("trigger_multiple").iter().filter(existing);
        let triggers: Vec<_> = triggers
            .filter(|&&trigger| snapshot.status[trigger].enabled)
            .map(|&trigger| &map.entities[trigger])
            .collect();
        for door in self.wiring.footprints.areas.keys().filter(existing) {
            if doors::is_door(&map.entities[*door]) {
                self.mark_door(*door, snapshot.status[*door].value, &triggers, &mut marks);
            }
        }
        for area in map.mesh.areas().filter(|area| area.tf_flags() != 0) {
            marks.block(area.id(), blocked_by_attributes(area.tf_flags(), snapshot), None);
            if area.tf_flags() & UNBLOCKABLE != 0 {
                marks.unblock(area.id(), BOTH);
            }
        }
        marks.into_blocks()
    }

    fn under_brush(&self, index: usize, status: &[Status]) -> &[AreaId] {
        let map = &self.wiring.map;
        let brush = &map.entities[index];
        let is_solid = match brush.number("Solidity") as i32 {
            1 => false,
            2 => true,
            _ => status[index].enabled,
        };
        // The part after a comma names an attachment.
        let parent = brush.key("parentname").split(',').next().and_then(|name| self.wiring.first_named(name));
        let door = parent.filter(|&parent| parent < status.len() && doors::is_door(&map.entities[parent]));
        match door {
            _ if !is_solid => &[],
            Some(door) if !status[door].exists => &[],
            Some(door) if status[door].value => match doors::travel(&map.entities[door]) {
                Some(offset) => self.wiring.footprints.under(map, index, Some(offset)),
                None => &[],
            },
            _ => self.wiring.footprints.under(map, index, None),
        }
    }

    /// A door that blocks nobody also lifts what brushes and earlier doors have blocked under it.
    fn mark_door(&self, index: usize, is_open: bool, triggers: &[&Entity], marks: &mut Marks) {
        let map = &self.wiring.map;
        let door = &map.entities[index];
        let offset = doors::travel(door).filter(|_| is_open);
        let areas = self.wiring.footprints.under(map, index, offset);
        let Some(bounds) = door.bounds.filter(|_| !areas.is_empty()) else { return };
        let bounds = bounds.moved(offset.unwrap_or_default()).grown(2.0 * BOX_MARGIN);
        let mut controlling =
            triggers.iter().filter(|trigger| trigger.bounds.is_some_and(|other| other.overlaps(&bounds)));
        let is_wall = !is_open && controlling.clone().next().is_none();
        let filter = |trigger: &&Entity| {
            let filter = &map.entities[self.wiring.first_named(trigger.key("filtername"))?];
            (&*filter.class == "filter_activator_tfteam").then_some(filter.team)
        };
        let owner = controlling.by_ref().filter_map(filter).next_back().unwrap_or(0);
        let teams = match owner {
            0 => BOTH,
            RED => &[Team::Blue],
            _ => &[Team::Red],
        };
        for &area in areas {
            let attributes = self.attributes(area);
            let blocks = if attributes & DOOR_ALWAYS_BLOCKS != 0 { !is_open } else { is_wall || owner != 0 };
            if !blocks {
                marks.unblock(area, teams);
            } else if attributes & DOOR_NEVER_BLOCKS == 0 {
                marks.block(area, teams, Some(index));
            }
        }
    }
}

/// The bits about control points hold only until the next recomputation, as each one clears what they set.
fn blocked_by_attributes(attributes: u32, snapshot: &Snapshot) -> &'static [Team] {
    let has = |bit| attributes & bit != 0;
    let point = (0..4).find(|&later| has(WITH_SECOND_POINT << later)).map_or(0, |later| later + 1);
    let is_blocked = match has(BLOCKED_UNTIL_CAPTURE) {
        true => snapshot.is_reset,
        false => has(BLOCKED_AFTER_CAPTURE) && snapshot.captured.is_some_and(|captured| captured >= point),
    };
    match (is_blocked || has(BLUE_ONE_WAY_DOOR), is_blocked || has(RED_ONE_WAY_DOOR)) {
        (true, true) => BOTH,
        (true, false) => &[Team::Red],
        (false, true) => &[Team::Blue],
        (false, false) => &[],
    }
}
