use super::*;
use crate::AreaId;
use crate::tactics::Hazard;
use crate::tactics::test_support::*;
use crate::tactics::{Bot, Profile};
use crate::testing::{cell, drawn, grid, middle, set};
use crate::{Error, MeshBuilder, Quad, Side, Team, Vec3, World};

/// From (0, 0) to (2, 0) is 200 straight through (1, 0), and 600 around the wall.
const RING: [&str; 3] = ["...", ".#.", "..."];

fn across(world: &mut World, bot: Bot, edit: impl FnOnce(&mut PathRequest)) -> Path {
    let mut request = PathRequest::to(cell(2, 0));
    edit(&mut request);
    world.find_path(&bot, &request).unwrap().clone()
}

fn cost(world: &mut World) -> f32 {
    across(world, red(cell(0, 0)), |_| ()).cost
}

#[test]
fn rises_are_priced_and_refused_at_their_exact_limits() {
    for (rise, multiplier) in [
        (17.9, Some(1.0)),
        (18.0, Some(2.0)),
        (71.9, Some(2.0)),
        (72.0, None),
        (-1000.0, Some(1.0)),
        (-1000.1, None),
    ] {
        let mut world = world(&grid(&[vec![Some(0.0), Some(rise)]]));
        let path = world.find_path(&Bot::at(cell(0, 0)), &PathRequest::to(cell(1, 0))).unwrap();
        let expected = multiplier.map(|multiplier| multiplier * Vec3::new(100.0, 0.0, rise).length());
        assert_eq!((path.end == PathEnd::Complete).then_some(path.cost), expected, "rise {rise}");
    }
}

#[test]
fn entering_an_area_pays_its_deaths_and_stucks() {
    let mut world = world(&drawn(&RING));
    (0..3).for_each(|_| world.record_death(cell(1, 0)).unwrap());
    world.record_stuck(cell(0, 0)).unwrap();
    assert_eq!(cost(&mut world), 230.0);
    world.record_stuck(cell(1, 0)).unwrap();
    assert_eq!(cost(&mut world), 600.0);
    world.record_stuck(cell(2, 0)).unwrap();
    assert_eq!(cost(&mut world), 1600.0);
    world.new_round();
    assert_eq!(cost(&mut world), 230.0);
}

#[test]
fn a_bot_pays_for_its_teammates_reservations_alone() {
    let mut world = world(&drawn(&RING));
    set(&mut world, "reservation_cost", "300");
    for (bot, team, expected) in
        [(1, Team::Red, 200.0), (2, Team::Blue, 200.0), (3, Team::Red, 500.0), (4, Team::Red, 600.0)]
    {
        world.reserve(id(bot), team, [cell(1, 0)].into_iter()).unwrap();
        assert_eq!(cost(&mut world), expected);
    }
}

#[test]
fn only_the_other_teams_spawn_room_is_refused() {
    let mut world = world(&drawn(&RING));
    add_spawn_room(&mut world, Team::Blue, 1, 0);
    let teams = [Some(Team::Red), Some(Team::Blue), None];
    let costs = teams.map(|team| across(&mut world, Bot { team, ..Bot::at(cell(0, 0)) }, |_| ()).cost);
    assert_eq!(costs, [600.0, 200.0, 200.0]);
}

#[test]
fn hazards_are_refused_if_asked() {
    let mut world = world(&drawn(&RING));
    world.mark_hazard(Team::Red, cell(1, 0), Hazard::Smoke, 5.0, false).unwrap();
    world.mark_hazard(Team::Red, cell(0, 0), Hazard::Deadly, 5.0, false).unwrap();
    for (avoid_hazards, ignores_smoke, expected) in
        [(false, false, 200.0), (true, false, 600.0), (true, true, 200.0)]
    {
        let bot = Bot { ignores_smoke, ..red(cell(0, 0)) };
        assert_eq!(across(&mut world, bot, |request| request.avoid_hazards = avoid_hazards).cost, expected);
    }
}

#[test]
fn crouch_and_avoid_flags_cost_what_the_profile_says() {
    let mut builder = MeshBuilder::new();
    for (column, flags) in (0..).zip([0, 0x1, 0x80]) {
        let x = column as f32 * 100.0;
        builder.add_area(cell(column, 0), Quad::flat([x, 0.0], [x + 100.0, 100.0], 0.0), flags).unwrap();
        builder.add_link(cell(column.max(1) - 1, 0), cell(column, 0), Side::East).unwrap();
    }
    let mut world = world(&builder);
    let plain = Profile::new(world.settings());
    assert_eq!(cost(&mut world), 200.0);
    set(&mut world, "crouch_multiplier", "4");
    set(&mut world, "avoid_multiplier", "20");
    assert_eq!(cost(&mut world), 2400.0);
    assert_eq!(across(&mut world, Bot { profile: Some(plain), ..red(cell(0, 0)) }, |_| ()).cost, 200.0);
}

#[test]
fn multipliers_last_for_one_path() {
    let mut world = world(&drawn(&RING));
    let (bot, request) = (red(cell(0, 0)), PathRequest::to(cell(2, 0)));
    assert_eq!(
        world.find_path_with(&bot, &request, [(cell(1, 0), 3.0), (cell(1, 0), 2.0)]).unwrap().cost,
        400.0
    );
    assert_eq!(cost(&mut world), 200.0);
    for multiplier in [0.5, f32::NAN, 2e6] {
        assert!(world.find_path_with(&bot, &request, [(cell(1, 0), 3.0), (cell(2, 0), multiplier)]).is_err());
        assert_eq!(cost(&mut world), 200.0);
    }
}

#[test]
fn a_short_ladder_between_distant_centres_is_found() {
    let mut builder = row(30);
    let ends = [middle(0, 0), middle(0, 0) + Vec3::X * 10.0];
    builder.add_ladder(cell(0, 0), cell(29, 0), ends[0], ends[1]).unwrap();
    let mut world = point_world(&builder);
    let path = world.find_path(&Bot::at(cell(3, 0)), &PathRequest::to(cell(28, 0))).unwrap();
    assert_eq!(path.cost, 300.0 + 3.0 * 10.0 + 100.0);
    let moves: Vec<_> =
        path.waypoints.iter().map(|waypoint| (waypoint.position, waypoint.leave_by)).collect();
    assert_eq!(moves[1..3], [(ends[0], Move::Climb), (ends[1], Move::Walk)]);
}

#[test]
fn with_no_way_the_path_ends_nearest_the_goal() {
    let mut world = world(&drawn(&["..#.", ".###", "...."]));
    let path = world.find_path(&Bot::at(cell(0, 2)), &PathRequest::to(middle(3, 0) - Vec3::X)).unwrap();
    assert_eq!((path.end, path.cost), (PathEnd::NoWay, 300.0));
    assert_eq!(path.waypoints.last().unwrap().position, Vec3::new(200.0, 50.0, 0.0));
}

#[test]
fn a_spent_budget_gives_a_flagged_start() {
    let mut world = world(&row(50));
    let mut find = |budget| {
        let path = world
            .find_path(&Bot::at(cell(0, 0)), &PathRequest { budget, ..PathRequest::to(cell(49, 0)) })
            .unwrap();
        (path.end, path.expanded, path.cost)
    };
    assert_eq!(find(Some(10)), (PathEnd::BudgetSpent, 10, 1000.0));
    assert_eq!(find(Some(49)), (PathEnd::Complete, 49, 4900.0));
}

#[test]
fn off_the_mesh_is_an_outcome() {
    let mut world = world(&row(3));
    let far = Vec3::new(5000.0, 50.0, 0.0);
    assert_eq!(world.find_path(&Bot::at(far), &PathRequest::to(cell(0, 0))), Ok(&Path::default()));
    for goal in [far, Vec3::splat(f32::MAX)] {
        let path = world.find_path(&Bot::at(cell(2, 0)), &PathRequest::to(goal)).unwrap();
        assert_eq!((path.end, path.length.is_finite()), (PathEnd::NoWay, true));
    }
}

#[test]
fn a_path_within_one_area_is_a_straight_line() {
    let mut world = world(&row(1));
    world.record_stuck(cell(0, 0)).unwrap();
    let path = world
        .find_path(&Bot::at(Vec3::new(10.0, 10.0, 5.0)), &PathRequest::to(Vec3::new(40.0, 50.0, 0.0)))
        .unwrap();
    assert_eq!((path.end, path.cost, path.length, path.areas.len()), (PathEnd::Complete, 0.0, 50.0, 1));
}

#[test]
fn bad_requests_are_refused_and_reserve_nothing() {
    let mut world = world(&row(3));
    let request = PathRequest { reserve: true, ..PathRequest::to(cell(2, 0)) };
    let profile = Some(Profile { jump_multiplier: 0.5, ..Profile::new(world.settings()) });
    for bot in [red(AreaId(9)), red(Vec3::NAN), Bot::at(cell(0, 0)), Bot { profile, ..red(cell(0, 0)) }] {
        assert!(world.find_path(&bot, &request).is_err());
    }
    assert_eq!(world.reservations(Team::Red, cell(2, 0), None), Ok(0));
    assert_eq!(World::default().find_path(&red(Vec3::ZERO), &request), Err(Error::NoMesh));
}

#[test]
fn bounds_keep_a_search_to_its_path() {
    let mut world = world(&drawn(&["..........", ".#########", "..........", "#########.", ".........."]));
    let path = world.find_path(&Bot::at(cell(5, 2)), &PathRequest::to(cell(9, 0))).unwrap();
    assert_eq!(path.expanded as usize, path.areas.len() - 1);
}

#[test]
fn a_goal_on_another_island_is_not_searched_for() {
    let mut world = world(&drawn(&[".........#...", ".........#...", ".........#..."]));
    for (from, to, steps) in [(cell(7, 1), cell(12, 1), 1), (cell(12, 1), cell(0, 1), 2)] {
        let path = world.find_path(&Bot::at(from), &PathRequest::to(to)).unwrap();
        assert_eq!((path.end, path.expanded), (PathEnd::NoWay, steps));
    }
}

#[test]
fn every_ledge_of_a_long_stair_of_drops_leads_down_and_never_up() {
    let mut world = world(&grid(&[(0..50).map(|ledge| Some(-100.0 * ledge as f32)).collect()]));
    for (from, to) in (0..50 * 50).map(|pair| (pair / 50, pair % 50)) {
        let path = world.find_path(&Bot::at(cell(from, 0)), &PathRequest::to(cell(to, 0))).unwrap();
        assert_eq!(path.areas.last(), Some(&cell(from.max(to), 0)));
    }
}
