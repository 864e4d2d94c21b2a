use navwise_core::tactics::{Bot, Follow};
use navwise_core::{BotId, Quad, World};

use super::*;

/// A floor at height 0, with something on it from x = 100 on, between two heights.
fn room(low: f32, high: f32) -> Terrain {
    among(Solids::from_boxes([
        Bounds { min: Vec3::new(-5000.0, -5000.0, -16.0), max: Vec3::new(5000.0, 5000.0, 0.0) },
        Bounds { min: Vec3::new(100.0, -5000.0, low), max: Vec3::new(5000.0, 5000.0, high) },
    ]))
}

fn among(solids: Solids) -> Terrain {
    Terrain::new(Default::default(), Some(solids))
}

/// Runs for three seconds, with the buttons that `press` gives for the body as it is.
fn run(terrain: &Terrain, direction: Vec3, press: impl Fn(&Body) -> u32) -> Body {
    let mut body = Body::place(terrain, Hull::TF2, 300.0, Vec3::ZERO).unwrap();
    for _ in 0..200 {
        let controls = Controls { buttons: press(&body), ..Controls::toward(direction, 450.0) };
        body.step(&Obstacles::of(terrain), &controls, TICK_SECONDS);
        assert!(
            !terrain.solids().unwrap().overlaps(body.hull.bounds(body.crouched), body.position),
            "{body:?}"
        );
    }
    body
}

#[test]
fn a_body_runs_at_its_top_speed_and_crouches_at_a_third_of_it() {
    assert!((run(&room(0.0, 1.0), Vec3::Y, |_| 0).velocity.y - 300.0).abs() < 0.1);
    assert!((run(&room(0.0, 1.0), Vec3::Y, |_| IN_DUCK).velocity.y - 100.0).abs() < 0.1);
}

#[test]
fn a_follower_brakes_so_that_a_body_does_not_slide_past_its_goal() {
    let mut map = navwise_maps::MapBuilder::default();
    map.grid(Vec3::ZERO, 4, 1, 200.0);
    let (mut world, terrain) = (World::new(map.build("lane").unwrap().mesh), room(-16.0, 0.0));
    let (id, goal) = (BotId::new(1).unwrap(), Vec3::new(500.0, 100.0, 0.0));
    let mut body = Body::place(&terrain, Hull::TF2, 400.0, Vec3::Y * 100.0).unwrap();
    world.follow(&Bot { id: Some(id), ..Bot::at(body.position) }, &Follow::to(goal)).unwrap();
    for tick in 0..200 {
        world.set_time(f64::from(tick as f32 * TICK_SECONDS)).unwrap();
        let guidance = world.update_follower(id, &body.motion()).unwrap();
        body.step(&Obstacles::of(&terrain), &body.following(&guidance), TICK_SECONDS);
        assert!(body.position.x < goal.x + 24.0, "{body:?}");
    }
    assert!(body.position.distance(goal) < 24.0 && body.velocity == Vec3::ZERO, "{body:?}");
}

#[test]
fn a_positive_side_speed_is_to_the_right() {
    let controls = Controls { wish_velocity: Vec3::Y, view_angles: Vec3::Y * 90.0, buttons: 0 };
    assert!(wish_in_world(&controls).abs_diff_eq(Vec3::X, 1e-6));
}

#[test]
fn a_step_of_18_is_walked_and_one_of_19_is_a_wall_to_slide_along() {
    assert!((run(&room(0.0, 18.0), Vec3::X, |_| 0).position.z - 18.0).abs() < 0.1);
    let body = run(&room(0.0, 19.0), Vec3::new(1.0, 1.0, 0.0), |_| 0);
    assert!((body.position.x - 76.0).abs() < 0.5 && body.position.y > 500.0, "{body:?}");
}

#[test]
fn a_crouch_jump_gets_onto_70_units_and_a_plain_jump_onto_50() {
    let passes = |height: f32, in_air: u32| {
        let press = |body: &Body| match body.on_ground {
            true if (70.0..77.0).contains(&body.position.x) && body.position.z < 1.0 => IN_JUMP,
            true => 0,
            false => in_air,
        };
        run(&room(0.0, height), Vec3::X, press).position.x > 100.0
    };
    assert!(passes(50.0, 0) && !passes(55.0, 0));
    assert!(passes(70.0, IN_DUCK) && !passes(75.0, IN_DUCK));
}

#[test]
fn a_body_crouches_under_a_low_roof_and_cannot_stand_up_there() {
    assert!(run(&room(70.0, 200.0), Vec3::X, |_| 0).position.x < 100.0);
    let body = run(&room(70.0, 200.0), Vec3::X, |body| if body.position.x < 100.0 { IN_DUCK } else { 0 });
    assert!(body.crouched && body.position.x > 200.0, "{body:?}");
}

#[test]
fn a_slope_of_40_degrees_is_climbed_and_one_of_50_is_not() {
    let height_reached = |degrees: f32| {
        let top = Vec3::new(2100.0, 0.0, 2000.0 * libm::tanf(degrees.to_radians()));
        let [left, right] = [-5000.0, 5000.0].map(|y| Vec3::new(100.0, y, 0.0));
        let solids = Solids::new(Vec::new(), vec![[left, right, top], [left, right, Vec3::X * -5000.0]]);
        run(&among(solids), Vec3::X, |_| 0).position.z
    };
    assert!(height_reached(40.0) > 500.0);
    assert!(height_reached(50.0) < 40.0);
}

fn bare(floors: [Quad; 2]) -> Terrain {
    let mut map = navwise_maps::MapBuilder::default();
    floors.into_iter().for_each(|floor| _ = map.area(floor));
    Terrain::new(map.build("bare").unwrap().mesh, None)
}

#[test]
fn on_a_bare_mesh_a_body_slides_along_edges_and_needs_a_crouch_jump_for_a_high_ledge() {
    let terrain =
        bare([Quad::flat([0.0, 0.0], [400.0, 200.0], 0.0), Quad::flat([400.0, 0.0], [800.0, 200.0], 71.0)]);
    let end = |jump_at: Option<u32>, crouches: bool| {
        let mut body = Body::place(&terrain, Hull::TF2, 300.0, Vec3::new(50.0, 100.0, 0.0)).unwrap();
        for tick in 0..400 {
            let mut controls = Controls::toward(Vec3::new(2.0, 1.0, 0.0), 300.0);
            controls.buttons = match jump_at {
                Some(at) if tick == at => IN_JUMP,
                Some(_) if crouches && !body.on_ground => IN_DUCK,
                _ => 0,
            };
            body.step(&Obstacles::of(&terrain), &controls, TICK_SECONDS);
        }
        body.position
    };
    assert_eq!(end(None, false), Vec3::new(400.0, 200.0, 0.0));
    assert_eq!(end(Some(150), false), Vec3::new(400.0, 200.0, 0.0));
    assert_eq!(end(Some(150), true), Vec3::new(800.0, 200.0, 71.0));
}

#[test]
fn a_body_stops_at_another_among_solids_and_on_a_bare_mesh() {
    let flat = bare([
        Quad::flat([0.0, -200.0], [400.0, 200.0], 0.0),
        Quad::flat([400.0, -200.0], [800.0, 200.0], 0.0),
    ]);
    for terrain in [room(-16.0, 0.0), flat] {
        let [mut body, other] =
            [50.0, 500.0].map(|x| Body::place(&terrain, Hull::TF2, 300.0, Vec3::X * x).unwrap());
        let obstacles = Obstacles { boxes: &[other.bounds()], ..Obstacles::of(&terrain) };
        (0..200).for_each(|_| body.step(&obstacles, &Controls::toward(Vec3::X, 300.0), TICK_SECONDS));
        assert!((body.position.x - (500.0 - 48.0)).abs() < 0.5, "{body:?}");
    }
}
