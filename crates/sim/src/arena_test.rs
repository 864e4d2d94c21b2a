use navwise_maps::{BLU, Entity, MapBuilder};

use super::*;
use crate::testing::{demo, yard};

#[test]
fn a_map_with_a_hatch_is_played_for_the_bomb_from_its_own_spawns() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    assert_eq!((arena.mode, &arena.synthetic_spawns[..]), (Mode::Bomb, &[][..]));
    for team in TEAMS {
        let point = map.of_kind(Kind::SpawnPoint).find(|point| point.team == team as i32).unwrap();
        assert_eq!(arena.spawns[side(team)], [point.origin - Vec3::Z * 8.0]);
    }
    let zone = map.of_kind(Kind::CaptureZone).next().unwrap();
    assert_eq!(arena.bases[side(Team::Red)], zone.position() - Vec3::Z * 16.0);
}

#[test]
fn a_door_that_keeps_robots_out_leaves_the_defenders_their_spawn() {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 20, 1, 100.0);
    map.add(Entity::point(Kind::SpawnPoint, "", Vec3::new(50.0, 50.0, 0.0))).team = navwise_maps::RED;
    map.add(Entity::point(Kind::SpawnPoint, "", Vec3::new(1950.0, 50.0, 0.0))).team = BLU;
    let slab = |class| Entity::new(class).with("mins", "140 0 0").with("maxs", "160 100 128");
    map.add(slab("func_door"));
    map.add(slab("trigger_multiple").with("filtername", "red"));
    map.add(Entity::new("filter_activator_tfteam").with("targetname", "red").with("TeamNum", "2"));
    let mut map = map.build("m").unwrap();
    map.hatch = Some(Vec3::new(550.0, 50.0, 0.0));
    let state = map.first_stage(None, &navwise_maps::Choice::default()).unwrap().state;
    assert_eq!([Team::Red, Team::Blue].map(|team| state.blocked_for(team)), [vec![], vec![AreaId(2)]]);
    assert_eq!(Arena::new(&state).unwrap().synthetic_spawns, []);
}

#[test]
fn on_a_bare_mesh_the_teams_start_at_opposite_ends_with_the_flag_between() {
    let map = yard().build("yard").unwrap();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    assert_eq!((arena.mode, &arena.synthetic_spawns[..]), (Mode::Flag, &TEAMS[..]));
    let [red, blue] = &arena.spawns;
    assert!(red.iter().all(|point| point.x > 3600.0) && blue.iter().all(|point| point.x < 1200.0));
    assert!(arena.sites.iter().all(|site| (1600.0..3200.0).contains(&site.x)), "{:?}", arena.sites);
    assert!(arena.bases[0].x > 3200.0 && arena.bases[1].x < 1600.0);
}

#[test]
fn islands_and_pits_are_no_part_of_the_ground_even_when_they_come_first() {
    let mut map = MapBuilder::default();
    let island = map.grid(Vec3::new(0.0, 5000.0, 0.0), 3, 1, 100.0);
    let pit = map.grid(Vec3::new(-300.0, 0.0, -200.0), 3, 1, 100.0);
    let floor = map.grid(Vec3::ZERO, 20, 1, 100.0);
    map.add(Entity::point(Kind::SpawnPoint, "", Vec3::new(50.0, 5050.0, 0.0))).team = BLU;
    let map = map.build("m").unwrap();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    assert_eq!(arena.is_ground, [vec![false; island.len() + pit.len()], vec![true; floor.len()]].concat());
    assert_eq!(arena.synthetic_spawns, TEAMS);
}

#[test]
fn with_only_a_hatch_the_defenders_start_there_and_the_robots_furthest_from_it() {
    let mut map = yard().build("yard").unwrap();
    map.hatch = Some(Vec3::new(100.0, 100.0, 0.0));
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    assert_eq!(arena.spawns.each_ref().map(|points| points[0].x), [100.0, 4700.0]);
    assert_eq!(arena.mode, Mode::Bomb);
    assert!(arena.sites.iter().all(|site| arena.spawns[side(Team::Blue)].contains(site)));
}

#[test]
fn a_mesh_without_visibility_or_without_ground_is_refused() {
    let mut blind = yard();
    blind.unanalyzed = true;
    assert!(Arena::new(&blind.build("m").unwrap().stored()).unwrap_err().to_string().contains("nav_analyze"));

    let mut apart = MapBuilder::default();
    apart.grid(Vec3::ZERO, 1, 1, 100.0);
    apart.grid(Vec3::X * 500.0, 1, 1, 100.0);
    assert!(matches!(Arena::new(&apart.build("m").unwrap().stored()), Err(Error::NoGround)));
}
