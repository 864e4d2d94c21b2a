use std::f32::consts::PI;

use glam::Vec3;

use crate::observe::test_support::*;
use crate::observe::{Block, Body, Frame, ObserveError, Pickup, Player, Schema, Score};
use crate::{Error, Team, World};

fn run(first: f32) -> Vec3 {
    Vec3::new(first, first + 1.0, first + 2.0)
}

/// Player `n` at 1000n+1.., facing 10n+1.. and moving at 1000n+11.., who half a second `earlier` faced such
/// that it turns at 200+10n+1.. degrees a second.
fn distinct(number: u8, team: Team, earlier: bool) -> Player {
    let n = f32::from(number);
    let turn = if earlier { run(201.0 + 10.0 * n) * 0.5 } else { Vec3::ZERO };
    let (position, velocity) = (run(1000.0 * n + 1.0), run(1000.0 * n + 11.0));
    let body = Body { position, rotation: run(10.0 * n + 1.0) - turn, velocity };
    Player { health: 1000.0 * n + 21.0, ..player(number, team, body) }
}

fn six_players(earlier: bool) -> Vec<Player> {
    let teams =
        [(3, Team::Blue), (6, Team::Red), (1, Team::Red), (5, Team::Blue), (4, Team::Red), (2, Team::Blue)];
    teams.map(|(number, team)| distinct(number, team, earlier)).to_vec()
}

#[test]
fn each_of_the_first_140_indices_holds_what_the_rules_say() {
    let mut world = World::default();
    // Opponent 4 picks the bomb up and drops it 2, 3 and 6 units from itself. Then it flies on.
    let dropped = Body {
        position: Vec3::new(4003.0, 4005.0, 4009.0),
        rotation: run(81.0) - run(301.0) * 0.5,
        velocity: run(9011.0) - run(9021.0) * 0.5,
    };
    see(&mut world, 0.0, &bomb_frame(&six_players(true), at(0.0, 0.0), Some(4)));
    see(&mut world, 1.0, &bomb_frame(&six_players(true), dropped, None));
    let flying = Body { position: run(9001.0), rotation: run(81.0), velocity: run(9011.0) };
    let mut last = Frame { red_score: 1, ..bomb_frame(&six_players(false), flying, None) };
    last.players[0].score = Score {
        points: 91,
        captures: 92,
        self_inflicted_deaths: 93,
        assists: 94,
        defences: 95,
        shots: 96,
        kills: 97,
    };
    see(&mut world, 1.5, &last);

    #[rustfmt::skip]
    let expected: [f32; 140] = [
        // 0: game. 1-7: score. 8: score change.
        1., 91., 92., 93., 94., 95., 96., 97., -1.,
        // 9-28: self.
        3001., 3002., 3003., 31., 32., 33., 3011., 3012., 3013., 231., 232., 233., 0., 0., 0., 0., 0., 3., 3021., 0.,
        // 29-49: objective.
        9001., 9002., 9003., 81., 82., 83., 9011., 9012., 9013., 301., 302., 303., 9021., 9022., 9023.,
        4003., 4005., 4009., 2. / 7., 3. / 7., 6. / 7.,
        // 50-85: teammates 2 and 5.
        2001., 2002., 2003., 21., 22., 23., 2011., 2012., 2013., 221., 222., 223., 0., 0., 0., 3., 2021., 0.,
        5001., 5002., 5003., 51., 52., 53., 5011., 5012., 5013., 251., 252., 253., 0., 0., 0., 3., 5021., 0.,
        // 86-139: opponents 1, 4 and 6.
        1001., 1002., 1003., 11., 12., 13., 1011., 1012., 1013., 211., 212., 213., 0., 0., 0., 2., 1021., 0.,
        4001., 4002., 4003., 41., 42., 43., 4011., 4012., 4013., 241., 242., 243., 0., 0., 0., 2., 4021., 1.,
        6001., 6002., 6003., 61., 62., 63., 6011., 6012., 6013., 261., 262., 263., 0., 0., 0., 2., 6021., 0.,
    ];
    for (index, (found, expected)) in observation(&world, 3).into_iter().zip(expected).enumerate() {
        assert_eq!(found, expected, "index {index}");
    }
}

/// Flags cannot all differ in one vector, so each is raised alone.
#[test]
fn each_flag_of_each_player_raises_its_own_index_and_no_other() {
    type Raise = fn(&mut Player);
    let flags: [(Raise, usize, Option<usize>); 5] = [
        (|player| player.on_ground = true, 21, None),
        (|player| player.speed_boosted = true, 22, None),
        (|player| player.dead = true, 23, Some(12)),
        (|player| player.jumped = true, 24, Some(13)),
        (|player| player.double_jumped = true, 25, Some(14)),
    ];
    let seen = |frame: &Frame| {
        let mut world = World::default();
        see(&mut world, 0.0, frame);
        observation(&world, 3)
    };
    let plain = frame(&six_players(false));
    let changed = |frame: &Frame, range: &dyn Fn(usize) -> bool| -> Vec<usize> {
        let (before, after) = (seen(&plain), seen(frame));
        (0..after.len()).filter(|&index| range(index) && after[index] != before[index]).collect()
    };
    for (number, slot) in
        [(3, None), (2, Some(50)), (5, Some(68)), (1, Some(86)), (4, Some(104)), (6, Some(122))]
    {
        for (raise, own_index, offset) in flags {
            let mut raised = plain.clone();
            raise(raised.players.iter_mut().find(|player| player.bot == bot(number)).unwrap());
            let expected = slot.map_or(Some(own_index), |slot| offset.map(|offset| slot + offset));
            assert_eq!(changed(&raised, &|_| true), Vec::from_iter(expected), "bot {number}");
        }
        let carried = bomb_frame(&plain.players, at(0.0, 0.0), Some(number));
        let outside_the_objective = |index| !(29..50).contains(&index);
        assert_eq!(changed(&carried, &outside_the_objective), [0, slot.map_or(28, |slot| slot + 17)]);
    }
}

#[test]
fn names_and_blocks_sit_at_the_indices_of_the_rules() {
    let names: Vec<_> = Schema::DEFAULT.columns().map(|column| column.name()).collect();
    for (index, name) in [
        (0, "game_objective_touched"),
        (1, "score_points"),
        (8, "score_change"),
        (9, "self_position_x"),
        (13, "self_rotation_yaw"),
        (28, "self_touched_last"),
        (29, "objective_position_x"),
        (49, "objective_touch_normal_z"),
        (50, "teammate0_position_x"),
        (86, "opponent0_position_x"),
        (139, "opponent2_touched_last"),
        (140, "nav_has_route"),
        (146, "context_class"),
        (151, "pickup0_available"),
        (214, "pickup31_returns_in"),
    ] {
        assert_eq!(names[index], name);
    }
    assert_eq!((names.len(), Schema::DEFAULT.width()), (246, 246));
    assert_eq!(names.iter().collect::<std::collections::BTreeSet<_>>().len(), names.len());
    assert_eq!(Schema::new(21, 22).unwrap().range(Block::Navigation).start, 50 + 43 * 18);
    assert!(Schema::new(65, 0).is_err());
}

#[test]
fn a_one_on_one_pads_the_empty_slots_with_zeros() {
    let mut world = World::default();
    see(&mut world, 0.0, &frame(&six_players(false)));
    see(&mut world, 1.0, &frame(&[distinct(1, Team::Red, false), distinct(2, Team::Blue, false)]));
    let seen = observation(&world, 1);
    assert_eq!(seen[50..86], [0.0; 36]);
    assert_eq!(seen[86], 2001.0);
    assert_eq!(seen[104..140], [0.0; 36]);
}

fn opponents_x(world: &World, count: usize) -> Vec<f32> {
    (0..count).map(|slot| columns(world, 1, &format!("opponent{slot}_position_x"))[0]).collect()
}

fn crowd() -> Frame {
    let robots = [(9, 10.0), (4, 300.0), (200, -20.0), (7, 20.0), (2, 500.0)];
    let mut players = robots.map(|(number, x)| player(number, Team::Blue, at(x, 0.0))).to_vec();
    players.push(player(1, Team::Red, at(0.0, 0.0)));
    frame(&players)
}

#[test]
fn others_come_by_ascending_index_and_the_rest_are_left_out() {
    let mut world = World::default();
    world.observe(&crowd()).unwrap();
    assert_eq!(opponents_x(&world, 3), [500.0, 300.0, 20.0]);
}

#[test]
fn nearest_first_sorts_by_distance_and_then_by_index() {
    let mut world = world_with(&[("nearest_first", "1"), ("opponent_slots", "6")]);
    world.observe(&crowd()).unwrap();
    assert_eq!(opponents_x(&world, 6), [10.0, 20.0, -20.0, 300.0, 500.0, 0.0]);
}

#[test]
fn context_and_pickups_follow_the_navigation_block() {
    let mut world = World::default();
    let me = Player { class: 9, weapon_slot: 2, ..player(1, Team::Red, at(0.0, 0.0)) };
    let mut frame = Frame { round: 4, round_ended: true, winner: Some(Team::Blue), ..frame(&[me]) };
    frame.pickups = vec![Pickup::new(true, 0.0), Pickup::new(false, 7.5)];
    world.observe(&frame).unwrap();
    let seen = observation(&world, 1);
    assert_eq!(seen[146..155], [9.0, 2.0, 4.0, 1.0, 3.0, 1.0, 0.0, 0.0, 7.5]);
    assert_eq!(seen[155..215], [0.0; 60]);

    frame.round_ended = false;
    frame.pickups = (0..40).map(|index| Pickup::new(false, index as f32)).collect();
    see(&mut world, 1.0, &frame);
    let seen = observation(&world, 1);
    assert_eq!((seen[149], seen[150], seen[214]), (0.0, 0.0, 31.0));
}

fn derived(world: &mut World, yaw: f32, target: Body) -> [f32; 2] {
    let me = player(1, Team::Red, Body { rotation: Vec3::new(30.0, yaw, 0.0), ..at(0.0, 0.0) });
    world.new_round();
    world.observe(&bomb_frame(&[me], target, None)).unwrap();
    world.derived_features(bot(1)).unwrap()
}

#[test]
fn the_angle_to_the_objective_takes_the_short_way_at_the_wrap_around() {
    let toward = |degrees: f32| at(100.0 * degrees.to_radians().cos(), 100.0 * degrees.to_radians().sin());
    for (yaw, direction, expected) in [
        (0.0, 90.0, 90.0),
        (170.0, -170.0, 20.0),
        (-170.0, 170.0, -20.0),
        (350.0, 10.0, 20.0),
        (1.0, 180.0, 179.0),
        (-1.0, 180.0, -179.0),
        (720.0, -45.0, -45.0_f32),
    ] {
        let [angle, distance] = derived(&mut World::default(), yaw, toward(direction));
        assert!((angle - expected.to_radians()).abs() < 1e-5, "yaw {yaw} toward {direction}: {angle}");
        assert!((distance - 100.0).abs() < 1e-3);
    }
    assert_eq!(derived(&mut World::default(), 0.0, at(-5.0, 0.0))[0].abs(), PI);
}

#[test]
fn an_objective_overhead_or_absent_has_no_angle() {
    let mut world = World::default();
    let overhead = Body { position: Vec3::new(0.0, 0.0, 50.0), ..Body::default() };
    assert_eq!(derived(&mut world, 90.0, overhead), [0.0, 50.0]);
    see(&mut world, 1.0, &frame(&[player(1, Team::Red, at(3.0, 4.0))]));
    assert_eq!(world.derived_features(bot(1)).unwrap(), [0.0, 0.0]);
}

#[test]
fn scaling_divides_each_column_by_the_scale_in_the_schema() {
    let (mut raw, mut scaled) = (
        world_with(&[("teammate_slots", "4")]),
        world_with(&[("teammate_slots", "4"), ("scale_observations", "1")]),
    );
    for (time, earlier) in [(0.0, true), (0.5, false)] {
        let mut frame = bomb_frame(&six_players(earlier), at(-8000.0, 10.0), None);
        frame.pickups.push(Pickup::new(false, 10.0));
        see(&mut raw, time, &frame);
        see(&mut scaled, time, &frame);
    }
    let divided = observation(&raw, 3).into_iter().zip(raw.schema().columns());
    let expected: Vec<_> = divided.map(|(value, column)| value / column.scale).collect();
    assert_eq!(observation(&scaled, 3), expected);
    assert_eq!(columns(&scaled, 3, "objective_position_x"), [-8000.0 / 8192.0]);
    assert_eq!(derived(&mut scaled, 0.0, at(0.0, 4096.0)), [0.5, 0.25]);
}

#[test]
fn a_short_buffer_or_an_absent_bot_is_refused_and_the_buffer_untouched() {
    let mut world = World::default();
    let mut out = [7.0; 247];
    assert_eq!(world.observation(bot(1), &mut out), Err(ObserveError::NotInFrame { bot: 1 }.into()));
    world.observe(&crowd()).unwrap();
    assert_eq!(world.derived_features(bot(3)), Err(ObserveError::NotInFrame { bot: 3 }.into()));
    let short = world.observation(bot(1), &mut out[..245]);
    assert_eq!(short, Err(Error::Observe(ObserveError::ShortBuffer { needed: 246, capacity: 245 })));
    assert_eq!(out, [7.0; 247]);
    assert_eq!(world.observation(bot(1), &mut out).unwrap().width, 246);
    assert_eq!(out[246], 7.0);
}
