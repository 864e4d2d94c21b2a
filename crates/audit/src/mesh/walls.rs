//! Links and areas that the map's brushes stand in.

use std::cell::Cell as Counter;
use std::collections::{HashMap, HashSet};

use navwise_core::{Area, Link, Vec3};
use navwise_maps::{Entity, Solids};

use super::flaw::{Flaw, Kind, Subject, edge_of};
use super::survey::Survey;
use super::walker::{Body, Cell, Walker};
use crate::rule::rules;
use crate::words::called;
use crate::{Finding, Result, Rule, Severity, within};

rules! {
    LINK_THROUGH_WALL = "link_through_wall", Warning, AnyMode, RightMesh {
        means: "A world brush, a `func_wall` or a breakable stands across a link that bots take, and a crouching \
            player finds no way past it within 64 units of the two areas. Props are not seen. A breakable counts \
            only in TF2, and no entity counts that an output or a template names, or that has a parent.",
        why: "Bots plan straight through it, and push against it until they are moved or killed.",
        fix: "Cut the link, or split the areas with `nav_split` and delete the piece in the wall. `navwise mend` \
            cuts a link through a brush if there is another way.",
    }
    AREA_IN_SOLID = "area_in_solid", Warning, AnyMode, RightMesh {
        means: "Brushes leave a crouching player no room anywhere on an area that bots walk over.",
        why: "Bots plan across it, and push against the brushes.",
        fix: "Remove the area with `nav_delete`. If the map has changed much, make its mesh again.",
    }
    WALLS_NOT_CHECKED = "walls_not_checked", Error, AnyMode {
        means: "The map's brushes cannot be read, or testing the mesh against them takes over 20 million positions.",
        why: "A wall across a route, or a place too tight for a giant, would be missed.",
        fix: "Mend the file, or accept this with `--allow walls_not_checked`.",
    }
}

const THROUGH_WALL: Kind = Kind {
    rule: Rule::LINK_THROUGH_WALL,
    names: ["link through a wall", "links through a wall"],
    effect: "Bots plan straight through, and get stuck. Props are not seen.",
    suspicion: Some(1),
};
const IN_SOLID: Kind = Kind {
    rule: Rule::AREA_IN_SOLID,
    names: ["area with no room for a player", "areas with no room for a player"],
    effect: "Bots plan across it, and get stuck. Props are not seen.",
    suspicion: Some(2),
};

/// Real maps need half a million.
const MAX_TESTS: usize = 20_000_000;

pub(super) fn within_limit(tests: &Counter<usize>) -> Result<()> {
    within(tests.get(), MAX_TESTS, "positions to test against the map's brushes")
}

/// `cause` is why the brushes could not be read or tested.
pub(crate) fn walls_not_checked(cause: impl std::fmt::Display) -> Finding {
    let message = format!("The mesh was not checked against all of the map's brushes: {cause}.");
    Finding::new(Rule::WALLS_NOT_CHECKED, Severity::Error, message, Rule::WALLS_NOT_CHECKED.fix())
}

/// The box of a crouching player: TF2's, or the smallest of the other games'.
fn crouching(survey: &Survey) -> Body {
    let (width, height) = if survey.site.mesh.is_tf2() { (48.0, 62.0) } else { (32.0, 36.0) };
    Body { width, height, grid: 8.0 }
}

/// Whether the world's brushes, if they are known, keep a player from walking from one area onto the other.
pub(super) fn stands_between(survey: &Survey, from: Area, to: Area) -> bool {
    let Some(world) = survey.site.solids else { return false };
    let (solids, areas, tests) = (&[world], &[from, to], &Counter::new(0));
    let walker = Walker { solids, areas, body: crouching(survey), tests };
    walker
        .anchor(0)
        .zip(walker.anchor(1))
        .is_none_or(|(start, goal)| walker.stop_between(start, goal).is_some())
}

/// What stands in the map, and what is known so far of the room that it leaves.
struct Obstacles<'a> {
    /// The world, then all `walls` together.
    solids: [&'a Solids; 2],
    walls: Vec<&'a Entity>,
    body: Body,
    tests: Counter<usize>,
    anchors: HashMap<usize, Option<Cell>>,
    /// The pairs of areas between which a way has been found by a search.
    passed: HashSet<[usize; 2]>,
}

/// Tells `progress` how many areas are done, of how many.
pub(super) fn check(
    survey: &Survey,
    world: &Solids,
    progress: &dyn Fn(usize, usize),
    flaws: &mut Vec<Flaw>,
) -> Result<()> {
    let (network, walls) = (&survey.network, lasting_walls(survey));
    let of_walls = Solids::new(walls.iter().flat_map(|wall| wall.solids.clone()).collect(), Vec::new());
    let mut obstacles = Obstacles {
        solids: [world, &of_walls],
        walls,
        body: crouching(survey),
        tests: Counter::new(0),
        anchors: HashMap::new(),
        passed: Default::default(),
    };
    for &from in &network.areas {
        progress(from.index(), network.areas.len());
        if obstacles.anchor(from).is_none() {
            flaws.push(obstacles.buried(from).under(survey.traffic.of_area(from)));
            continue;
        }
        for link in from.links().filter(|link| link.side.is_some() && network.is_planned(link)) {
            flaws.extend(obstacles.across(from, &link).map(|flaw| flaw.under(survey.traffic.of_link(&link))));
            within_limit(&obstacles.tests)?;
        }
        within_limit(&obstacles.tests)?;
    }
    Ok(())
}

/// The walls that nothing creates, moves or removes. TF2's bots never break a breakable, but those of other games do.
fn lasting_walls<'a>(survey: &Survey<'a>) -> Vec<&'a Entity> {
    const MOST_PREFIX: usize = 128;
    let entities = survey.site.entities;
    let outputs = entities.iter().flat_map(|entity| entity.outputs.iter());
    let keys = entities
        .iter()
        .filter(|entity| &*entity.class == "point_template")
        .flat_map(|entity| entity.keys.iter());
    let names = outputs.map(|output| &output.target).chain(keys.map(|(_, name)| name));
    let targets: HashSet<_> = names.map(|name| name.to_ascii_lowercase()).collect();
    let is_named = |wall: &Entity| {
        let name = wall.name.to_ascii_lowercase();
        // A `*` ends a prefix.
        let mut patterns =
            (1..=name.len().min(MOST_PREFIX)).filter_map(|end| Some(format!("{}*", name.get(..end)?)));
        !name.is_empty() && targets.contains(&name) || patterns.any(|pattern| targets.contains(&pattern))
    };
    let counts = |wall: &&Entity| (survey.site.mesh.is_tf2() || !is_breakable(wall)) && !is_named(wall);
    let is_fixed = |wall: &&Entity| wall.key("parentname").is_empty() && !wall.is_from_mission();
    entities.iter().filter(|entity| entity.is_wall()).filter(is_fixed).filter(counts).collect()
}

fn is_breakable(wall: &Entity) -> bool {
    wall.class.starts_with("func_breakable")
}

impl Obstacles<'_> {
    fn walker<'b>(&'b self, areas: &'b [Area<'b>]) -> Walker<'b> {
        Walker { solids: &self.solids, areas, body: self.body, tests: &self.tests }
    }

    fn anchor(&mut self, area: Area) -> Option<Cell> {
        if !self.anchors.contains_key(&area.index()) {
            let anchor = self.walker(&[area]).anchor(0);
            self.anchors.insert(area.index(), anchor);
        }
        self.anchors[&area.index()]
    }

    fn wall_nearest(&self, point: Vec3) -> Option<&Entity> {
        let gap = |wall: &&Entity| {
            wall.bounds.map_or(f32::INFINITY, |bounds| point.max(bounds.min).min(bounds.max).distance(point))
        };
        self.walls.iter().copied().min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    fn buried(&self, area: Area) -> Flaw {
        let areas = [area];
        let is_world = Walker { solids: &self.solids[..1], ..self.walker(&areas) }.anchor(0).is_none();
        let wall = self.wall_nearest(area.center()).filter(|_| !is_world);
        let what = format!("{} leaves a player no room on area {}.", name(wall), area.id());
        let flaw = Flaw::new(&IN_SOLID, Subject::Area(area.id()), area.center(), what);
        Flaw { entity: wall.map(|wall| wall.name.clone()), edge: [area.quad().nw, area.quad().se], ..flaw }
    }

    /// Whether the box passes straight from centre to centre by way of the shared edge, as it does on most links.
    fn is_plainly_clear(&self, from: Area, link: &Link) -> bool {
        let [start, end] = edge_of(from, link);
        let middle = start.midpoint(end);
        let points = [from.center(), middle, link.to.quad().floor_point(middle), link.to.center()];
        let hull = self.body.hull();
        self.solids.iter().all(|solids| {
            !solids.overlaps(hull, points[0])
                && points.windows(2).all(|leg| solids.sweep(hull, leg[0], leg[1]).is_none())
        })
    }

    fn across(&mut self, from: Area, link: &Link) -> Option<Flaw> {
        let (areas, pair) = ([from, link.to], [from.index(), link.to.index()]);
        if self.passed.contains(&[pair[1], pair[0]]) || self.is_plainly_clear(from, link) {
            return None;
        }
        let (start, goal) = (self.anchor(from)?, self.anchor(link.to)?);
        let walker = Some(self.walker(&areas)).filter(|walker| walker.touches_next(0))?;
        let Some(position) = walker.stop_between(start, goal) else {
            self.passed.insert(pair);
            return None;
        };
        let is_world = self.walls.is_empty()
            || Walker { solids: &self.solids[..1], ..walker }.stop_between(start, goal).is_some();
        let wall = self.wall_nearest(position).filter(|_| !is_world);
        let what =
            format!("{} stands across the link from area {} to {}.", name(wall), from.id(), link.to.id());
        Some(Flaw {
            position,
            is_certain: !wall.is_some_and(is_breakable),
            entity: wall.map(|wall| wall.name.clone()),
            ..Flaw::of_link(&THROUGH_WALL, from, link, what)
        })
    }
}

fn name(wall: Option<&Entity>) -> String {
    wall.map_or("A world brush".into(), |wall| format!("The {}", called(&wall.class, &wall.name)))
}
