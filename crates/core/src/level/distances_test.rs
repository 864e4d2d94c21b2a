use super::*;
use crate::testing::{cell, drawn, grid, middle, set, with_hatch};
use crate::{Bomb, MeshBuilder, Quad, Side, Vec3, World};

fn route(world: &World, column: u32, row: u32) -> Option<f32> {
    world.distance(cell(column, row), Metric::Route).unwrap()
}

fn reaches_the_hatch_from(height: f32) -> bool {
    route(&with_hatch(&grid(&[vec![Some(0.0), Some(height)]])), 1, 0).is_some()
}

#[test]
fn a_walk_climbs_less_than_72_and_drops_at_most_1000() {
    assert_eq!([-71.9, -72.0, 1000.0, 1000.1].map(reaches_the_hatch_from), [true, false, true, false]);
}

#[test]
fn the_metrics_part_at_a_drop() {
    let world = with_hatch(&grid(&[vec![Some(0.0), Some(240.0)]]));
    assert_eq!((route(&world, 1, 0), world.distance(cell(1, 0), Metric::Stock)), (Some(260.0), Ok(None)));
}

#[test]
fn the_movement_settings_apply_at_once() {
    let mut world = with_hatch(&grid(&[vec![Some(0.0), Some(-75.0)]]));
    assert_eq!(route(&world, 1, 0), None);
    set(&mut world, "jump_height", "76");
    assert_eq!(route(&world, 1, 0), Some(125.0));
}

#[test]
fn the_route_takes_ladders() {
    let mut builder = drawn(&[". ."]);
    builder.add_ladder(cell(2, 0), cell(0, 0), Vec3::ZERO, Vec3::Z * 300.0).unwrap();
    assert_eq!(route(&with_hatch(&builder), 2, 0), Some(300.0));
}

#[test]
fn the_route_follows_blocking_and_the_stock_distance_does_not() {
    let mut world = with_hatch(&drawn(&["...", "..."]));
    world.set_blocked(cell(1, 0), true).unwrap();
    assert_eq!((route(&world, 2, 0), route(&world, 1, 0)), (Some(400.0), None));
    assert_eq!(world.next_toward_hatch(cell(2, 0)), Ok(Some(cell(2, 1))));
    assert_eq!(world.distance(cell(2, 0), Metric::Stock), Ok(Some(200.0)));
    world.clear_blocked();
    assert_eq!(route(&world, 2, 0), Some(200.0));
}

#[test]
fn unblocked_distances_stand_in_only_while_every_bomb_is_cut_off() {
    let mut world = with_hatch(&drawn(&["......"]));
    world.set_blocked(cell(2, 0), true).unwrap();
    let mut with_bombs = |columns: &[u32]| {
        world
            .set_bombs(&columns.iter().map(|&column| Bomb::at(middle(column, 0))).collect::<Vec<_>>())
            .unwrap();
        (route(&world, 5, 0), world.front().unwrap().ignores_blocking)
    };
    assert_eq!(
        [with_bombs(&[]), with_bombs(&[4]), with_bombs(&[4, 1])],
        [(None, false), (Some(500.0), true), (None, false)]
    );
}

#[test]
fn the_hatch_is_on_the_nearest_open_area_within_500() {
    let mut world = with_hatch(&drawn(&["..."]));
    world.set_blocked(cell(0, 0), true).unwrap();
    assert_eq!((world.hatch_area(), route(&world, 2, 0)), (Some(cell(1, 0)), Some(100.0)));
    world.set_hatch(Some(middle(2, 0) + Vec3::Z * 500.0)).unwrap();
    assert_eq!((world.hatch_area(), route(&world, 2, 0)), (None, None));
}

#[test]
fn the_way_to_the_hatch_does_not_circle_among_areas_on_one_spot() {
    let mut builder = MeshBuilder::new();
    builder.add_area(AreaId(1), Quad::flat([0.0, 0.0], [100.0, 100.0], 0.0), 0).unwrap();
    (2..=4).for_each(|id| {
        builder.add_area(AreaId(id), Quad::flat([100.0, 0.0], [200.0, 100.0], 0.0), 0).unwrap()
    });
    for (from, to) in [(2, 3), (3, 2), (3, 4), (4, 3), (4, 1)] {
        builder.add_link(AreaId(from), AreaId(to), Side::West).unwrap();
    }
    let world = with_hatch(&builder);
    let walk = std::iter::successors(Some(AreaId(2)), |&area| world.next_toward_hatch(area).unwrap());
    assert_eq!(walk.take(9).collect::<Vec<_>>(), [2, 3, 4, 1].map(AreaId));
}

#[test]
fn incursion_counts_from_the_nearest_spawn_point_and_flows_away_from_it() {
    let mut world = World::new(drawn(&[".....", ".9   "]).build().unwrap());
    world.add_spawn_point(Team::Blue, middle(0, 0)).unwrap();
    let incursion = |world: &World, column, team| world.incursion(cell(column, 0), team).unwrap();
    assert_eq!((incursion(&world, 3, Team::Blue), incursion(&world, 3, Team::Red)), (Some(300.0), None));
    assert_eq!(world.flow(cell(0, 0), Team::Blue).unwrap().collect::<Vec<_>>(), [cell(1, 0), cell(0, 1)]);
    assert_eq!(
        world.flow(cell(1, 0), Team::Blue).unwrap().collect::<Vec<_>>(),
        [cell(2, 0)],
        "not back, nor up the wall"
    );
    world.add_spawn_point(Team::Blue, middle(4, 0)).unwrap();
    assert_eq!(incursion(&world, 3, Team::Blue), Some(100.0));
}

#[test]
fn a_distance_query_follows_one_way_links_in_either_direction() {
    // The first area is 90 above the others, so it can be left but not entered.
    let world = World::new(drawn(&["9..."]).build().unwrap());
    let query = |direction| world.travel_distances(&[cell(2, 0)], direction, None).unwrap();
    let (from, to) = (query(Direction::From), query(Direction::To));
    assert_eq!(
        [0, 1, 2, 3].map(|column| from.get(cell(column, 0))),
        [None, Some(100.0), Some(0.0), Some(100.0)]
    );
    assert_eq!(to.get(cell(0, 0)), Some(100.0 + 100f32.hypot(90.0)));
    assert_eq!([0, 2].map(|column| to.next(cell(column, 0))), [Some(cell(1, 0)), None]);
    assert_eq!([0, 3].map(|column| from.next(cell(column, 0))), [None, Some(cell(2, 0))]);
    let unknown = world.travel_distances(&[AreaId(99)], Direction::To, None);
    assert_eq!(unknown.err(), Some(Error::UnknownArea(AreaId(99))));
}

#[test]
fn a_block_for_one_team_turns_only_that_team_aside() {
    use crate::tactics::{Bot, PathRequest};
    for (team, other) in [(Team::Red, Team::Blue), (Team::Blue, Team::Red)] {
        let mut world = with_hatch(&drawn(&["...", "..."]));
        world.set_blocked_for(cell(1, 0), team, true).unwrap();
        assert_eq!([team, other].map(|team| world.is_blocked_for(cell(1, 0), team)), [Ok(true), Ok(false)]);
        assert_eq!(world.is_blocked(cell(1, 0)), Ok(true));
        let route = if team == Team::Blue { 400.0 } else { 200.0 };
        assert_eq!(world.distance(cell(2, 0), Metric::Route), Ok(Some(route)));
        let query = |blocking| world.travel_distances(&[cell(0, 0)], Direction::To, blocking).unwrap();
        let distances =
            [Some(team), Some(other), None].map(|blocking| query(blocking).get(cell(2, 0)).unwrap());
        assert_eq!(distances, [400.0, 200.0, 200.0]);
        let costs = [Some(team), Some(other), None].map(|team| {
            world.find_path(&Bot { team, ..Bot::at(cell(2, 0)) }, &PathRequest::to(cell(0, 0))).unwrap().cost
        });
        assert_eq!(costs, [400.0, 200.0, 400.0]);
        world.set_blocked(cell(1, 0), true).unwrap();
        world.set_blocked_for(cell(1, 0), team, false).unwrap();
        assert_eq!(world.is_blocked(cell(1, 0)), Ok(true));
        world.set_blocked_for(cell(1, 0), other, false).unwrap();
        assert_eq!(world.is_blocked(cell(1, 0)), Ok(false));
    }
}
