use navwise_core::Vec3;
use navwise_maps::{Bounds, MapBuilder, Solids};

use super::*;
use crate::testing::{demo, yard};

fn column(env: &Env<'_>, agent: usize, name: &str) -> f32 {
    let schema = env.options().settings.observe.schema();
    let index = schema.columns().position(|column| column.name() == name).unwrap();
    env.observations().unwrap()[agent * schema.width() + index]
}

fn outcome(env: &Env<'_>, agent: usize) -> Outcome {
    env.outcomes().unwrap().nth(agent).unwrap()
}

/// Plays an episode to its end, and gives the first agent's summed rewards.
fn play(env: &mut Env<'_>, seed: u64, policy: impl Fn(&Env<'_>, usize) -> Action) -> [f32; 7] {
    env.reset(seed).unwrap();
    let mut sums = [0.0; 7];
    while !env.outcomes().unwrap().all(|outcome| outcome.is_done()) {
        let actions: Vec<_> = (0..env.options().agents()).map(|agent| policy(env, agent)).collect();
        env.step(&actions).unwrap();
        sums.iter_mut().zip(outcome(env, 0).rewards.0).for_each(|(sum, part)| *sum += part);
    }
    sums
}

fn along_the_way(env: &Env<'_>, agent: usize) -> Action {
    let way = |name: &str| column(env, agent, &format!("objective_way_{name}")).into();
    Action::Relative([way("forward"), way("side"), 0.0, way("jump"), way("crouch"), 0.0])
}

#[test]
fn the_way_leads_each_agent_to_the_bomb_and_progress_adds_up_to_its_length() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut env = Env::new(&arena, EnvOptions { blue: 2, ..EnvOptions::new(Task::Reach) }).unwrap();
    for seed in 0..3 {
        env.reset(seed).unwrap();
        let length = column(&env, 0, "objective_way_distance");
        let [progress, arrival, time, ..] = play(&mut env, seed, along_the_way);
        assert!(env.outcomes().unwrap().all(|outcome| outcome.success && outcome.terminated));
        assert!((length - 1000.0 * progress - 50.0).abs() < 30.0, "it ends within reach of the bomb");
        // The first agent is a soldier, who runs at 240.
        assert!(arrival == 1.0 && (0.7..1.2).contains(&(time / -0.01 * 240.0 / (length - 64.0))));
    }
}

#[test]
fn an_idle_agent_is_truncated_after_a_frame_for_each_tenth_of_a_second() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut env = Env::new(&arena, EnvOptions { seconds: 2.99, ..EnvOptions::new(Task::Reach) }).unwrap();
    let idle = [Action::Controls([0.0; 7])];
    assert!(matches!(env.step(&idle), Err(Error::NotReset)));
    env.reset(1).unwrap();
    for step in 1..=30 {
        env.step(&idle).unwrap();
        assert_eq!((outcome(&env, 0).truncated, outcome(&env, 0).terminated), (step == 30, false));
    }
    assert!(matches!(env.step(&idle), Err(Error::EpisodeOver)));
}

#[test]
fn a_follower_wins_an_empty_match_and_an_idle_attacker_loses_it() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut options = EnvOptions { bots: 0, weights: Rewards([1.0; 7]), ..EnvOptions::new(Task::Match) };
    options.settings.observe.frame_rate = 5.0;
    let mut env = Env::new(&arena, options).unwrap();
    let [_, arrival, _, _, _, capture, win] = play(&mut env, 1, |_, _| Action::Follower);
    assert_eq!([arrival, capture, win], [1.0; 3]);
    let [_, _, time, .., win] = play(&mut env, 1, |_, _| Action::Controls([0.0; 7]));
    assert_eq!((time.round(), win, column(&env, 0, "context_winner")), (180.0, -1.0, 2.0));
}

#[test]
fn a_shot_needs_the_button_and_an_enemy_in_the_aim() {
    let mut room = MapBuilder::default();
    room.grid(Vec3::ZERO, 9, 9, 100.0);
    let map = room.build("room").unwrap();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let options =
        EnvOptions { red: 1, seconds: 20.0, weights: Rewards([1.0; 7]), ..EnvOptions::new(Task::Reach) };
    let mut env = Env::new(&arena, options).unwrap();
    let mut kills = |off_aim: f64, buttons: f64| {
        play(&mut env, 3, |env, agent| {
            let gap = |axis| {
                column(env, 0, &format!("opponent0_position_{axis}"))
                    - column(env, 0, &format!("self_position_{axis}"))
            };
            let yaw = f64::from(gap("y").atan2(gap("x")).to_degrees()) + off_aim;
            Action::Controls([0.0, 0.0, 0.0, 0.0, yaw, 0.0, if agent == 0 { buttons } else { 0.0 }])
        })[3]
    };
    assert_eq!([kills(10.0, 1.0), kills(20.0, 1.0), kills(0.0, 0.0)], [1.0, 0.0, 0.0]);
}

#[test]
fn solids_stop_an_agent_that_the_mesh_would_let_pass() {
    let map = yard().build("yard").unwrap();
    let wall = Bounds { min: Vec3::new(2390.0, -500.0, 0.0), max: Vec3::new(2410.0, 2000.0, 500.0) };
    let solids = Solids::from_boxes([wall]);
    let state = map.stored();
    let arena = Arena::new(&state).unwrap().with_walls(solids);
    let mut env = Env::new(&arena, EnvOptions { seconds: 12.0, ..EnvOptions::new(Task::Reach) }).unwrap();
    play(&mut env, 1, |env, _| {
        let yaw = if column(env, 0, "self_position_x") < 2400.0 { 0.0 } else { 180.0 };
        Action::Controls([450.0, 0.0, 0.0, 0.0, yaw, 0.0, 0.0])
    });
    assert!(((column(&env, 0, "self_position_x") - 2400.0).abs() - (10.0 + 24.0)).abs() < 0.1);
}

#[test]
fn a_built_in_bot_runs_at_its_own_speed_in_every_frame_with_or_without_walls() {
    let map = yard().build("yard").unwrap();
    let state = map.stored();
    for arena in [Arena::new(&state).unwrap(), Arena::new(&state).unwrap().with_walls(Solids::from_boxes([]))]
    {
        let mut env = Env::new(&arena, EnvOptions { bots: 1, ..EnvOptions::new(Task::Match) }).unwrap();
        env.reset(1).unwrap();
        let mut places = Vec::new();
        for _ in 0..30 {
            env.step(&[Action::Controls([0.0; 7])]).unwrap();
            places.push(Vec3::from(
                ["x", "y", "z"].map(|axis| column(&env, 0, &format!("opponent0_position_{axis}"))),
            ));
        }
        // A soldier covers 21.6 units in six ticks, and 25.2 in seven. Turning costs it a little.
        let strides: Vec<_> = places[10..].windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        assert!(strides.iter().all(|stride| (17.0..25.3).contains(stride)), "{strides:?}");
    }
}
