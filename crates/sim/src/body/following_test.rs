//! Followers that drive real bodies: through doors among each other, and along ladders.

use std::sync::Arc;

use navwise_core::tactics::{Bot, Follow, FollowStatus};
use navwise_core::{AreaId, BotId, MeshBuilder, Quad, Side, World};

use super::*;

/// Walks bodies from and to these points. One that has arrived leaves. Gives the sum of their seconds.
fn walk(terrain: &Terrain, trips: &[[Vec3; 2]]) -> f32 {
    let (mut world, id) = (World::new(terrain.mesh.clone()), |bot: usize| BotId::new(bot as i64).unwrap());
    let mut bodies = Vec::from_iter(trips.iter().map(|trip| Body::place(terrain, Hull::HL2, 300.0, trip[0])));
    assert!(bodies.iter().all(Option::is_some));
    let mut seconds = 0.0;
    for tick in 0..2000 {
        world.set_time(f64::from(tick) * f64::from(TICK_SECONDS)).unwrap();
        for (bot, &[_, goal]) in trips.iter().enumerate() {
            let Some(mut body) = bodies[bot].take() else { continue };
            world.follow(&Bot { id: Some(id(bot)), ..Bot::at(body.position) }, &Follow::to(goal)).unwrap();
            let guidance = world.update_follower(id(bot), &body.motion()).unwrap();
            assert!(guidance.status != FollowStatus::Stuck && body.velocity.z > -400.0, "{body:?}");
            let boxes = Vec::from_iter(bodies.iter().flatten().map(Body::bounds));
            body.step(
                &Obstacles { boxes: &boxes, ..Obstacles::of(terrain) },
                &body.following(&guidance),
                TICK_SECONDS,
            );
            if guidance.status == FollowStatus::Arrived {
                assert!(body.position.distance(goal) < 64.0, "{body:?}");
                world.bot_died(id(bot), None).unwrap();
            } else {
                bodies[bot] = Some(body);
                seconds += TICK_SECONDS;
            }
        }
        if bodies.iter().all(Option::is_none) {
            return seconds;
        }
    }
    panic!("{:?} did not arrive", Vec::from_iter(bodies.iter().flatten().map(|body| body.position)));
}

/// The seconds of all the trips when they are made at once, and when each is made by itself.
fn together_and_alone(terrain: &Terrain, trips: &[[Vec3; 2]]) -> (f32, f32) {
    (walk(terrain, trips), trips.chunks(1).map(|trip| walk(terrain, trip)).sum())
}

fn solid(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds { min: min.into(), max: max.into() }
}

/// Two halls, and between them a walled passage from x = -100 to 100.
fn halls(width: f32) -> Terrain {
    let (mut mesh, half) = (MeshBuilder::new(), width / 2.0);
    for (id, [left, right], side) in
        [(1, [-700.0, -100.0], 300.0), (2, [-100.0, 100.0], half), (3, [100.0, 700.0], 300.0)]
    {
        mesh.add_area(AreaId(id), Quad::flat([left, -side], [right, side], 0.0), 0).unwrap();
        mesh.add_link(AreaId(id.max(2) - 1), AreaId(id), Side::East).unwrap();
        mesh.add_link(AreaId(id), AreaId(id.max(2) - 1), Side::West).unwrap();
    }
    let walls = [
        solid([-100.0, half, 0.0], [100.0, 900.0, 200.0]),
        solid([-100.0, -900.0, 0.0], [100.0, -half, 200.0]),
    ];
    let floor = solid([-2000.0, -2000.0, -16.0], [2000.0, 2000.0, 0.0]);
    Terrain::new(Arc::new(mesh.build().unwrap()), Some(Solids::from_boxes(walls.into_iter().chain([floor]))))
}

/// So many trips eastward and westward, from rows of four.
fn crossing(counts: [usize; 2]) -> Vec<[Vec3; 2]> {
    let trip = |sign: f32, index: usize| {
        let place = Vec3::new(300.0 + (index / 4) as f32 * 70.0, (index % 4) as f32 * 70.0 - 105.0, 0.0);
        [place * -sign, place * sign]
    };
    [1.0, -1.0]
        .into_iter()
        .zip(counts)
        .flat_map(|(sign, count)| (0..count).map(move |index| trip(sign, index)))
        .collect()
}

#[test]
fn two_crowds_keep_to_their_sides_in_a_passage() {
    let (together, alone) = together_and_alone(&halls(100.0), &crossing([8, 8]));
    assert!(together < 2.3 * alone, "{together} for {alone}");
}

#[test]
fn a_crowd_gets_through_a_door_for_two() {
    let (together, alone) = together_and_alone(&halls(75.0), &crossing([20, 0]));
    assert!(together < 1.5 * alone, "{together} for {alone}");
}

#[test]
fn two_queues_take_turns_in_a_passage_for_one() {
    assert!(walk(&halls(50.0), &crossing([3, 3])) < 6.0 * 12.0);
}

#[test]
fn a_ladder_is_climbed_both_ways_to_a_floor_beyond_it_or_beside_it() {
    let (foot, top) = (Vec3::new(400.0, 200.0, 0.0), Vec3::new(400.0, 200.0, 300.0));
    for ([x, y], [far_x, far_y], z) in
        [([410.0, 0.0], [800.0, 400.0], 300.0), ([300.0, 230.0], [400.0, 400.0], 150.0)]
    {
        let (mut mesh, upper) = (MeshBuilder::new(), Quad::flat([x, y], [far_x, far_y], z));
        mesh.add_area(AreaId(1), Quad::flat([0.0, 0.0], [390.0, 400.0], 0.0), 0).unwrap();
        mesh.add_area(AreaId(2), upper, 0).unwrap();
        mesh.add_ladder(AreaId(1), AreaId(2), foot, top).unwrap();
        mesh.add_ladder(AreaId(2), AreaId(1), top, foot).unwrap();
        let mesh = Arc::new(mesh.build().unwrap());
        let solids = Solids::from_boxes([
            solid([0.0, 0.0, -16.0], [400.0, 400.0, 0.0]),
            solid([400.0, 0.0, 0.0], [800.0, 400.0, 300.0]),
            solid([x, y, z - 8.0], [far_x, far_y, z]),
        ]);
        for terrain in [Terrain::new(mesh.clone(), None), Terrain::new(mesh.clone(), Some(solids))] {
            let (below, above) = (Vec3::new(100.0, 100.0, 0.0), upper.center());
            assert!(walk(&terrain, &[[below, above]]).max(walk(&terrain, &[[above, below]])) < 6.0);
        }
    }
}

#[test]
fn a_ladder_that_ends_above_the_floor_is_not_the_end_of_the_way_down() {
    let (foot, top) = (Vec3::new(400.0, 200.0, 70.0), Vec3::new(400.0, 200.0, 300.0));
    let (lower, upper) =
        (Quad::flat([360.0, 175.0], [400.0, 225.0], 0.0), Quad::flat([410.0, 0.0], [800.0, 400.0], 300.0));
    let mut mesh = MeshBuilder::new();
    mesh.add_area(AreaId(1), lower, 0).unwrap();
    mesh.add_area(AreaId(2), upper, 0).unwrap();
    mesh.add_ladder(AreaId(2), AreaId(1), top, foot).unwrap();
    walk(&Terrain::new(Arc::new(mesh.build().unwrap()), None), &[[upper.center(), lower.center()]]);
}
