use super::*;
use crate::testing::{cell, corridor, drawn, middle, with_hatch};
use crate::watch::test_support::{gives_up_on_turn, robot, turn};
use crate::{Engineer, HintKind};

/// The first turn is progress, and the 41st after it exceeds the patience.
const FIRST_GIVE_UP: u32 = 42;

#[test]
fn a_pinned_carrier_gives_up_sooner_each_time_until_it_spawns_again() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    for patience in [40, 35, 30, 25, 20, 20] {
        assert_eq!(gives_up_on_turn(&mut world, &bot), Some(patience + 2));
    }
    assert_eq!(world.penalty(cell(20, 0)).unwrap().stucks, 6);
    world.watch_spawned(bot.bot);
    assert_eq!(gives_up_on_turn(&mut world, &bot), Some(FIRST_GIVE_UP));
}

#[test]
fn jumping_and_sidestepping_at_a_wall_is_no_progress() {
    let mut world = with_hatch(&drawn(&[&*".".repeat(30); 3]));
    let mut dance = [(0.0, 0.0), (50.0, 60.0), (0.0, 0.0), (-50.0, 60.0)].into_iter().cycle().take(50);
    assert!(dance.any(|(y, z)| {
        turn(&mut world, &robot(Errand::Bomb, middle(20, 1) + Vec3::new(0.0, y, z))).is_some()
    }));
}

#[test]
fn an_engineer_that_gives_up_adds_a_stuck_and_cools_its_nest() {
    let (mut world, bot) = (corridor(0, &[20, 25]), robot(Errand::Nest(0), middle(60, 0)));
    let give_up = (0..FIRST_GIVE_UP).find_map(|_| turn(&mut world, &bot)).unwrap();
    assert_eq!(give_up.advice, Advice::PickAnotherNest);
    assert_eq!(give_up.stuck.unwrap().area, Some(cell(60, 0)));
    assert_eq!(give_up.incident, Incident { kind: IncidentKind::GiveUp, ..give_up.stuck.unwrap() });
    assert!((0..20).all(|_| world.pick_nest(Engineer::Walk) == Ok(Ok(1))));
}

#[test]
fn a_slow_giant_on_a_long_detour_never_gives_up_even_with_no_patience_left() {
    let mut world = corridor(0, &[]);
    (0..5).for_each(|_| assert!(gives_up_on_turn(&mut world, &robot(Errand::Bomb, middle(5, 0))).is_some()));
    // 40 units a second, straight away from the hatch.
    for step in 0..900 {
        let position = middle(5, 0) + Vec3::X * 10.0 * step as f32;
        assert_eq!(turn(&mut world, &robot(Errand::Bomb, position)), None, "step {step}");
    }
}

#[test]
fn a_carrier_that_is_blown_back_again_and_again_never_gives_up() {
    let mut world = corridor(0, &[]);
    for step in 0..1000 {
        let position = middle(50, 0) - Vec3::X * 30.0 * (step % 12) as f32;
        assert_eq!(turn(&mut world, &robot(Errand::Bomb, position)), None, "step {step}");
    }
}

#[test]
fn turns_spent_held_fighting_or_standing_by_choice_do_not_count() {
    for errand in [Errand::Bomb, Errand::Nest(0)] {
        let bot = robot(errand, middle(60, 0));
        let excuses = [
            (WatchedBot { held: true, ..bot }, 41),
            (WatchedBot { moving: false, ..bot }, 41),
            // Seven more turns begin within 2 s of the last shot.
            (WatchedBot { fighting: true, ..bot }, 48),
        ];
        for (excused, turns_after) in excuses {
            let mut world = corridor(0, &[20]);
            assert_eq!(gives_up_on_turn(&mut world, &excused), None);
            assert_eq!(gives_up_on_turn(&mut world, &bot), Some(turns_after));
        }
    }
}

#[test]
fn a_robot_waits_at_a_gate_for_as_long_as_it_is_closed() {
    for errand in [Errand::Bomb, Errand::Nest(0)] {
        // The second leans on the gate, over the far half of the blocked area.
        for position in [middle(31, 0), middle(30, 0) - Vec3::X * 20.0] {
            let mut world = corridor(0, &[20]);
            world.set_blocked(cell(30, 0), true).unwrap();
            assert_eq!(gives_up_on_turn(&mut world, &robot(errand, position)), None);
            world.clear_blocked();
            assert!(gives_up_on_turn(&mut world, &robot(errand, position)).is_some());
        }
    }
}

#[test]
fn a_blocked_area_with_a_way_around_is_no_gate() {
    let mut world = with_hatch(&drawn(&["......", "......"]));
    world.set_blocked(cell(3, 0), true).unwrap();
    assert_eq!(gives_up_on_turn(&mut world, &robot(Errand::Bomb, middle(4, 0))), Some(FIRST_GIVE_UP));
}

#[test]
fn a_carrier_that_stands_in_a_pit_or_far_off_the_mesh_gives_up() {
    for position in [middle(4, 0), middle(4, 50)] {
        let mut world = with_hatch(&drawn(&["..9..."]));
        let bot = WatchedBot { moving: false, ..robot(Errand::Bomb, position) };
        assert_eq!(gives_up_on_turn(&mut world, &bot), Some(FIRST_GIVE_UP));
    }
}

#[test]
fn an_engineer_that_has_been_to_a_hint_is_left_alone_until_it_takes_another_nest() {
    let mut world = corridor(0, &[20, 10]);
    world.add_hint(HintKind::Sentry, "nest20", middle(26, 0)).unwrap();
    turn(&mut world, &robot(Errand::Nest(0), middle(27, 0)));
    assert_eq!(gives_up_on_turn(&mut world, &robot(Errand::Nest(0), middle(35, 0))), None);
    assert_eq!(gives_up_on_turn(&mut world, &robot(Errand::Nest(1), middle(35, 0))), Some(FIRST_GIVE_UP));
}

#[test]
fn dropping_the_bomb_ends_the_goal() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    assert!((0..30).all(|_| turn(&mut world, &bot).is_none()));
    assert_eq!(turn(&mut world, &WatchedBot { errand: None, ..bot }), None);
    assert_eq!(gives_up_on_turn(&mut world, &bot), Some(FIRST_GIVE_UP));
}

#[test]
fn without_a_hatch_no_carrier_is_watched() {
    let mut world = corridor(0, &[]);
    world.set_hatch(None).unwrap();
    assert_eq!(gives_up_on_turn(&mut world, &robot(Errand::Bomb, middle(20, 0))), None);
}

#[test]
fn a_bad_report_is_refused_and_the_goal_stays() {
    let (mut world, bot) = (corridor(0, &[]), robot(Errand::Bomb, middle(20, 0)));
    turn(&mut world, &bot);
    let before = world.goal_state(bot.bot);
    assert_eq!(world.watch_turn(&robot(Errand::Nest(3), bot.position)), Err(crate::Error::UnknownNest(3)));
    assert!(world.watch_turn(&robot(Errand::Bomb, Vec3::NAN)).is_err());
    assert_eq!(world.goal_state(bot.bot), before);
}
