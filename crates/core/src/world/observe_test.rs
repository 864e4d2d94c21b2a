use glam::Vec3;

use crate::observe::test_support::*;
use crate::observe::{Body, Frame, Objective};
use crate::tactics::{Bot, Goal, Hazard, Turn};
use crate::testing::{cell, drawn, middle, with_hatch};
use crate::{Team, World};

fn on(column: u32, row: u32) -> Body {
    Body { position: middle(column, row), ..Body::default() }
}

/// The way to the hatch goes round a wall, and the last area is an island.
fn bend() -> World {
    with_hatch(&drawn(&["...", "##.", "...", "###", "."]))
}

#[test]
fn the_navigation_block_tells_of_the_players_own_area() {
    let mut world = bend();
    world.record_stuck(cell(0, 2)).unwrap();
    for area in [cell(0, 2), cell(0, 2), cell(0, 4)] {
        world.record_death(area).unwrap();
    }
    let places = [on(0, 2), on(0, 4), at(9000.0, 9000.0), on(0, 0)];
    let players: Vec<_> = (1..).zip(places).map(|(number, body)| player(number, Team::Red, body)).collect();
    see(&mut world, 0.0, &frame(&players));
    assert_eq!(columns(&world, 1, "nav_"), [1.0, 600.0, 1.0, 2.0, 0.0, 0.0]);
    assert_eq!(columns(&world, 2, "nav_"), [0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    assert_eq!(columns(&world, 3, "nav_"), [0.0; 6]);
    assert_eq!(columns(&world, 4, "nav_"), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn hazard_time_is_the_teams_own_and_turns_count_from_the_last_progress() {
    let mut world = bend();
    world.mark_hazard(Team::Red, cell(0, 2), Hazard::Smoke, 8.0, false).unwrap();
    world.set_goal(bot(2), Goal::at(middle(0, 0))).unwrap();
    for distance in [500.0, 400.0, 400.0, 450.0, 400.0] {
        let turn = Turn { distance: Some(distance), ..Turn::default() };
        world.end_turn(&Bot::new(bot(2), Team::Blue, middle(0, 2)), &turn).unwrap();
    }
    see(&mut world, 2.5, &frame(&[player(1, Team::Red, on(0, 2)), player(2, Team::Blue, on(0, 2))]));
    assert_eq!(observation(&world, 1)[144..146], [5.5, 0.0]);
    assert_eq!(observation(&world, 2)[144..146], [0.0, 3.0]);
}

#[test]
fn the_objective_is_the_bomb_nearest_the_hatch_by_route() {
    let mut world = bend();
    let bombs = [(on(0, 4), None), (on(0, 2), None), (on(2, 2), None), (on(0, 2), Some(bot(1)))];
    let objectives: Vec<_> =
        (0..).zip(bombs).map(|(id, (body, carrier))| Objective::new(id, body, carrier)).collect();
    let mut objective_at = |time, carrier: Body, count: usize| {
        let players = [player(1, Team::Blue, carrier)];
        see(&mut world, time, &Frame { objectives: objectives[..count].to_vec(), ..frame(&players) });
        Vec3::from_slice(&columns(&world, 1, "objective_position"))
    };
    assert_eq!(objective_at(0.0, on(0, 2), 4), middle(2, 2));
    assert_eq!(objective_at(1.0, on(2, 1), 4), middle(2, 1));
    assert_eq!(objective_at(2.0, on(2, 1), 1), middle(0, 4));
}

#[test]
fn a_player_that_stands_still_changes_area_when_its_own_is_blocked() {
    let mut world = with_hatch(&drawn(&["..."]));
    let mut player = crate::observe::Player::new(crate::BotId::new(1).unwrap(), Team::Blue);
    player.body.position = middle(2, 0);
    let mut frame = Frame::default();
    frame.players.push(player);
    let column =
        world.schema().columns().position(|column| column.name() == "nav_bomb_target_distance").unwrap();
    let distances = [false, false, true].map(|blocked| {
        world.set_blocked(cell(2, 0), blocked).unwrap();
        world.set_time(world.time() + 1.0).unwrap();
        world.observe(&frame).unwrap();
        let mut observation = vec![0.0; world.schema().width()];
        world.observation(player.bot, &mut observation).unwrap();
        observation[column]
    });
    assert_eq!(distances, [200.0, 200.0, 100.0]);
}
