//! Whether a follower takes a body up and down the ladders of real meshes.
//!
//! No compiled map comes with those meshes. So each ladder is tried on the bare mesh, and among solids that are made
//! from it: its two floors and its face. There a body that misses the rungs falls.

use std::sync::Arc;

use navwise_core::tactics::{Bot, Move, PathRequest};
use navwise_core::{Area, Climb, Mesh, MeshBuilder, Quad, Vec3, World};
use navwise_maps::{Bounds, Solid, Solids};
use navwise_sim::{Body, Hull, Terrain};

use crate::maps::{SPEED, lists_failures, shared_maps};
use crate::movers::{Route, by_follower};

const MESHES: [&str; 5] = [
    "nav/neotokyo/ntre_bullet_tdm.nav",
    "nav/neotokyo/ntre_dusk_ctg.nav",
    "nav/neotokyo/ntre_sentinel_jgr.nav",
    "nav/l4d2/c8m1_apartment.nav",
    "../cases/l4d1-nav/l4d_vs_hospital01_apartment.nav",
];

/// The two areas and the ladder alone, so that no other way is cheaper.
fn cut_out(from: Area<'_>, to: Area<'_>, climb: &Climb) -> Mesh {
    let mut builder = MeshBuilder::new();
    [from, to].iter().for_each(|area| builder.add_area(area.id(), *area.quad(), 0).expect("a real area"));
    let [foot, top] = climb.ends;
    let ends = if climb.mount.z <= climb.dismount.z { [foot, top] } else { [top, foot] };
    builder
        .add_climb(from.id(), to.id(), ends, foot.distance(top), Some(climb.facing))
        .expect("a real ladder");
    builder.build().expect("a real ladder")
}

/// A wide floor below, the ladder, and the upper floor. That floor is drawn out to the ladder, but keeps clear of a climber.
fn solids([lower, upper]: [&Quad; 2], climb: &Climb) -> Solids {
    let ([foot, top], facing) = (climb.ends, climb.facing.direction());
    let (across, [low, high]) = (facing.cross(Vec3::Z), [lower, upper].map(|floor| floor.floor_point(top)));
    let between = |a: Vec3, b: Vec3| Bounds { min: a.min(b), max: a.max(b) };
    let ground = between(
        low.with_z(lower.center().z.min(low.z)) - Vec3::new(2000.0, 2000.0, 16.0),
        low + Vec3::new(2000.0, 2000.0, 0.0),
    );
    let (depth, aside) = ((high - top).dot(facing), (high - top).dot(across));
    let (outward, clearance) = match aside.abs() < 16.0 {
        _ if depth > 0.0 => (facing, 0.1),
        true if depth > -16.0 => (facing, 0.1),
        true => (-facing, 36.0),
        false => (across * aside.signum(), 20.0),
    };
    let (edge, beside) = ((top + outward * clearance).with_z(high.z), outward.cross(Vec3::Z) * 1000.0);
    let floor = between(edge + beside, edge - beside + outward * 2000.0 - Vec3::Z * 8.0);
    let [a, b, c, d] =
        [(foot, -16.0), (foot, 16.0), (top, 16.0), (top, -16.0)].map(|(end, side)| end + across * side);
    Solids::new([ground, floor].map(Solid::from_bounds).into(), vec![[a, b, c], [a, c, d]])
}

/// Whether a body gets from the middle of one area to that of the other, on the bare mesh and among the solids.
fn climbs(from: Area<'_>, to: Area<'_>, climb: &Climb) -> [bool; 2] {
    let mesh = Arc::new(cut_out(from, to, climb));
    let mut world = World::new(mesh.clone());
    let path = world.find_path(&Bot::at(from.id()), &PathRequest::to(to.id())).expect("areas of the mesh");
    assert!(path.waypoints.iter().any(|waypoint| waypoint.leave_by == Move::Climb));
    let (length, floors) =
        (path.length, if climb.mount.z <= climb.dismount.z { [from, to] } else { [to, from] });
    [None, Some(solids(floors.map(Area::quad), climb))].map(|solids| {
        let terrain = Terrain::new(mesh.clone(), solids);
        let Some(body) = Body::place(&terrain, Hull::HL2, SPEED, from.center()) else { return false };
        let route = Route { body, from: from.id(), to: to.id(), goal: to.center(), length };
        let walk = by_follower(&mut world, &terrain, &route, None);
        let is_clean = walk.arrived && !walk.fell && world.link_stucks(from.id(), to.id()) == Ok(0);
        if !is_clean && lists_failures() {
            let ground = if terrain.solids().is_some() { "among solids" } else { "on the bare mesh" };
            println!("  from area {} to {} {ground} ended at {:.0}", from.id(), to.id(), walk.end);
        }
        is_clean
    })
}

pub(crate) fn trials() {
    println!("\nLadder links that are climbed with no stuck and no fall");
    println!("mesh                          up  bare  solids    down  bare  solids");
    for file in MESHES {
        let path = shared_maps().join(file);
        let mesh = Mesh::from_nav(&std::fs::read(&path).expect("a real mesh")).expect("a real mesh");
        let mut counts = [[0; 3]; 2];
        for (from, link) in mesh.areas().flat_map(|area| area.links().map(move |link| (area, link))) {
            let Some(climb) = link.climb else { continue };
            let ([bare, solid], row) =
                (climbs(from, link.to, climb), usize::from(climb.mount.z > climb.dismount.z));
            counts[row] =
                [counts[row][0] + 1, counts[row][1] + u32::from(bare), counts[row][2] + u32::from(solid)];
        }
        let cells = counts.map(|[all, bare, solid]| format!("{all:>4} {bare:>5} {solid:>7}    "));
        println!("{:<28}{}", path.file_stem().unwrap_or_default().display().to_string(), cells.concat());
    }
}
