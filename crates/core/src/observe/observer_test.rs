use glam::Vec3;
use proptest::prelude::*;

use crate::observe::test_support::*;
use crate::observe::{Body, Frame, Objective, Pickup, Player};
use crate::{Team, World};

fn duel() -> [Player; 2] {
    [player(1, Team::Red, at(0.0, 0.0)), player(2, Team::Blue, at(100.0, 0.0))]
}

#[test]
fn a_score_counts_for_one_team_and_against_the_other_for_one_frame() {
    let mut world = World::default();
    let steps = [
        ((5, 3), [0.0, 0.0]),
        ((6, 3), [1.0, -1.0]),
        ((6, 3), [0.0, 0.0]),
        ((6, 5), [-1.0, 1.0]),
        ((7, 6), [1.0, 1.0]),
        ((0, 0), [0.0, 0.0]),
    ];
    for (step, ((red_score, blue_score), expected)) in steps.into_iter().enumerate() {
        see(&mut world, step as f64, &Frame { red_score, blue_score, ..frame(&duel()) });
        assert_eq!([observation(&world, 1)[8], observation(&world, 2)[8]], expected, "step {step}");
    }
}

fn facing(yaw: f32) -> Player {
    player(1, Team::Red, Body { rotation: Vec3::new(0.0, yaw, 0.0), ..Body::default() })
}

fn yaw_rate(world: &mut World, time: f64, player: Player) -> f32 {
    see(world, time, &frame(&[player]));
    columns(world, 1, "self_angular_velocity_yaw")[0]
}

#[test]
fn angular_velocity_goes_the_short_way_round() {
    let mut world = World::default();
    assert_eq!(yaw_rate(&mut world, 0.0, facing(175.0)), 0.0);
    assert_eq!(yaw_rate(&mut world, 0.25, facing(-175.0)), 40.0);
    assert_eq!(yaw_rate(&mut world, 0.75, facing(530.0)), -30.0);
    assert_eq!(columns(&world, 1, "self_rotation_yaw"), [170.0]);
}

#[test]
fn a_respawn_an_absence_and_a_new_round_are_no_turns() {
    let mut world = World::default();
    yaw_rate(&mut world, 0.0, Player { dead: true, ..facing(0.0) });
    assert_eq!(yaw_rate(&mut world, 1.0, facing(90.0)), 0.0);
    see(&mut world, 2.0, &frame(&[]));
    assert_eq!(yaw_rate(&mut world, 3.0, facing(0.0)), 0.0);
    world.new_round();
    assert_eq!(yaw_rate(&mut world, 4.0, facing(90.0)), 0.0);
    assert_eq!(yaw_rate(&mut world, 5.0, facing(100.0)), 10.0);
}

#[test]
fn a_pick_up_and_a_drop_are_touches_and_carrying_is_not() {
    let mut world = World::default();
    let [red, mut blue] = duel();
    let mut step = |time, blue: Player, body, carrier| {
        see(&mut world, time, &bomb_frame(&[red, blue], body, carrier));
        let flags = [observation(&world, 1)[0], observation(&world, 1)[28], observation(&world, 2)[28]];
        (flags, columns(&world, 1, "objective_position_x")[0], columns(&world, 1, "objective_touch"))
    };
    assert_eq!(step(0.0, blue, at(100.0, 30.0), None), ([0.0; 3], 100.0, vec![0.0; 6]));
    let picked_up = vec![100.0, 30.0, 0.0, 0.0, 1.0, 0.0];
    assert_eq!(step(1.0, blue, at(-1.0, -1.0), Some(2)), ([1.0, 0.0, 1.0], 100.0, picked_up.clone()));
    blue.body = at(400.0, 0.0);
    assert_eq!(step(2.0, blue, at(-1.0, -1.0), Some(2)), ([1.0, 0.0, 1.0], 400.0, picked_up));
    let dropped = vec![390.0, 0.0, 0.0, -1.0, 0.0, 0.0];
    assert_eq!(step(3.0, blue, at(390.0, 0.0), None), ([1.0, 0.0, 1.0], 390.0, dropped));
    assert_eq!(step(4.0, blue, at(390.0, 0.0), Some(1)).0, [1.0, 1.0, 0.0]);
}

#[test]
fn a_newcomer_with_the_number_of_the_last_toucher_has_touched_nothing() {
    let mut world = World::default();
    see(&mut world, 0.0, &bomb_frame(&duel(), at(0.0, 0.0), Some(2)));
    see(&mut world, 1.0, &bomb_frame(&duel()[..1], at(100.0, 5.0), None));
    assert_eq!(columns(&world, 1, "objective_touch"), [100.0, 5.0, 0.0, 0.0, 1.0, 0.0]);
    see(&mut world, 2.0, &bomb_frame(&duel(), at(100.0, 5.0), None));
    assert_eq!(columns(&world, 2, "self_touched_last"), [0.0]);
}

#[test]
fn a_new_round_forgets_touches_from_its_first_frame_on() {
    let mut world = World::default();
    see(&mut world, 9.0, &bomb_frame(&duel(), at(0.0, 0.0), Some(2)));
    see(&mut world, 10.0, &frame(&duel()));
    world.new_round();
    assert_eq!(observation(&world, 1)[0], 1.0);
    see(&mut world, 10.0, &bomb_frame(&duel(), at(0.0, 0.0), None));
    assert_eq!(observation(&world, 1)[0], 0.0);
}

#[test]
fn a_carried_objective_accelerates_with_its_carrier_and_a_new_one_not_at_all() {
    let mut world = World::default();
    let [red, mut blue] = duel();
    see(&mut world, 0.0, &bomb_frame(&[red, blue], at(0.0, 0.0), Some(2)));
    blue.body.velocity = Vec3::new(100.0, 0.0, -50.0);
    let mut frame = bomb_frame(&[red, blue], at(0.0, 0.0), Some(2));
    see(&mut world, 0.25, &frame);
    assert_eq!(columns(&world, 1, "objective_acceleration"), [400.0, 0.0, -200.0]);
    frame.objectives[0] = Objective::new(8, at(0.0, 0.0), None);
    see(&mut world, 0.5, &frame);
    assert_eq!(columns(&world, 1, "objective_acceleration"), [0.0; 3]);
}

#[test]
fn a_bad_frame_is_refused_with_its_cause_and_the_last_one_stays() {
    type Spoil = fn(&mut Frame);
    let cases: [(Spoil, &str); 8] = [
        (|frame| frame.players[1].body.velocity.y = f32::NAN, "the velocity of player 2 is not a finite"),
        (|frame| frame.players[0].health = f32::INFINITY, "the health of player 1 is not a finite"),
        (|frame| frame.objectives[0].body.position.x = f32::NAN, "the position of objective 0 is not"),
        (|frame| frame.pickups.push(Pickup::new(false, f32::NAN)), "the timer of pickup 0 is not"),
        (|frame| frame.players.push(frame.players[0]), "lists player 1 twice"),
        (|frame| frame.objectives.push(frame.objectives[0]), "lists objective 7 twice"),
        (|frame| frame.objectives[0].carrier = Some(bot(9)), "carried by bot 9, who is not"),
        (
            |frame| frame.players = vec![frame.players[0]; 257],
            "too many players in a frame: the limit is 256",
        ),
    ];
    let mut world = World::default();
    see(&mut world, 1.0, &bomb_frame(&duel(), at(5.0, 5.0), None));
    let before = observation(&world, 1);
    assert!(world.observe(&frame(&duel())).unwrap_err().to_string().contains("observed at 1 s already"));
    world.set_time(2.0).unwrap();
    for (spoil, cause) in cases {
        let mut frame = bomb_frame(&duel(), at(9.0, 9.0), Some(1));
        spoil(&mut frame);
        let message = world.observe(&frame).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(observation(&world, 1), before);
    }
}

fn any_body() -> impl Strategy<Value = Body> {
    let number = prop_oneof![prop::num::f32::NORMAL, Just(f32::MAX), Just(f32::MIN), Just(0.0)];
    let vector = || prop::array::uniform3(number.clone()).prop_map(Vec3::from_array).boxed();
    (vector(), vector(), vector()).prop_map(|(position, rotation, velocity)| Body {
        position,
        rotation,
        velocity,
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn finite_frames_give_finite_observations(
        bodies in prop::array::uniform6(any_body()),
        seconds in prop_oneof![Just(5e-324), 1e-3..1e3, Just(f64::MAX)],
    ) {
        let mut world = world_with(&[("nearest_first", "1")]);
        for (bodies, time, carrier) in [(&bodies[..3], 0.0, Some(1)), (&bodies[3..], seconds, None)] {
            let players = [player(1, Team::Red, bodies[0]), player(2, Team::Blue, bodies[1])];
            see(&mut world, time, &bomb_frame(&players, bodies[2], carrier));
        }
        prop_assert!(observation(&world, 1).iter().all(|value| value.is_finite()));
        let [angle, distance] = world.derived_features(bot(1)).unwrap();
        prop_assert!(angle.abs() <= std::f32::consts::PI && distance.is_finite());
    }
}
