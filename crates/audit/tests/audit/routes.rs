use navwise_audit::{Audit, Route, RouteKind};
use navwise_core::{AreaId, Policy, Settings};
use navwise_maps::{Entity, Kind, MapBuilder, RED};

use crate::{CELL, assert_near, audit, built, center, corner, corridor, spawn_in, volume};

/// The corridor, with a detour through row 2 that leaves it at cell 15 and rejoins at cell 5.
fn forked() -> MapBuilder {
    let mut map = corridor(&[18]);
    map.grid(corner(5, 2, 0.0), 11, 1, CELL);
    map.grid(corner(5, 1, 0.0), 1, 1, CELL);
    map.grid(corner(15, 1, 0.0), 1, 1, CELL);
    map
}

fn takes_detour(route: &Route) -> bool {
    route.steps.iter().any(|step| step.center == center(10, 2, 0.0))
}

/// Each route between the shortest and the reachable: its group, its tag, and whether it takes the detour.
fn carriers(volumes: &[Entity]) -> Vec<(String, String, bool)> {
    let mut map = forked();
    map.entities.extend_from_slice(volumes);
    let describe = |route: &Route| match route.kind.clone() {
        RouteKind::Avoiding { group, tag } => {
            Some((group.unwrap_or_default(), tag.unwrap_or_default(), takes_detour(route)))
        }
        _ => None,
    };
    audit(&map).routes.iter().filter_map(describe).collect()
}

fn route(group: &str, tag: &str, detour: bool) -> (String, String, bool) {
    (group.into(), tag.into(), detour)
}

#[test]
fn each_named_group_has_its_route_even_while_disabled() {
    let off = |name, row| Entity { enabled: false, ..volume(Kind::NavAvoid, name, 10, row, "bomb_carrier") };
    assert_eq!(
        carriers(&[off("main", 0), off("side", 2)]),
        [route("main", "", true), route("side", "", false)]
    );
}

#[test]
fn unnamed_volumes_hold_in_every_group_and_named_ones_only_in_theirs() {
    let far_end = volume(Kind::NavAvoid, "other", 2, 0, "bomb_carrier");
    let with =
        |name| carriers(&[volume(Kind::NavAvoid, name, 10, 0, "common BOMB_CARRIER"), far_end.clone()]);
    assert_eq!(with(""), [route("", "", true), route("other", "", true)]);
    assert_eq!(with("main"), [route("", "", true), route("main", "", true), route("other", "", false)]);
}

#[test]
fn a_carrier_heeds_only_his_tags_and_his_team() {
    assert_eq!(carriers(&[volume(Kind::NavAvoid, "", 10, 0, "common")]), []);
    assert_eq!(carriers(&[Entity { team: RED, ..volume(Kind::NavAvoid, "", 10, 0, "bomb_carrier") }]), []);
    let tagged = [(0, "bomb_carrier1"), (2, "bomb_carrier2")]
        .map(|(row, tag)| volume(Kind::NavAvoid, "", 10, row, tag));
    assert_eq!(carriers(&tagged), [route("", "bomb_carrier1", true), route("", "bomb_carrier2", false)]);
}

#[test]
fn prefer_volumes_draw_the_carrier() {
    // The detour is four cells longer, and each preferred cell saves 24/25 of one.
    let preferred =
        |cells| Vec::from_iter((0..cells).map(|at| volume(Kind::NavPrefer, "", 8 + at, 2, "bomb_carrier")));
    assert_eq!(carriers(&preferred(4)), [route("", "", false)]);
    assert_eq!(carriers(&preferred(5)), [route("", "", true)]);
}

#[test]
fn blocking_moves_the_route_and_shrinks_what_is_reachable() {
    let mut map = built(&forked());
    let open = Audit::new(&map, &Settings::default(), None).unwrap();
    map.blocked.extend([AreaId(8), AreaId(12)]);
    let closed = Audit::new(&map, &Settings::default(), None).unwrap();
    assert!(!takes_detour(&open.routes[0]) && takes_detour(&closed.routes[0]) && !closed.ignores_blocking);
    assert_eq!([&open, &closed].map(|audit| audit.routes[1].steps.len()), [18 + 13, 18 + 13 - 5]);
}

#[test]
fn walks_from_two_spawns_count_their_common_part_once() {
    let mut map = corridor(&[]);
    map.grid(corner(5, 1, 0.0), 1, 3, CELL);
    spawn_in(&mut map, "flank", 5, 3, 0.0);
    let audit = audit(&map);
    assert_near(audit.routes[0].length(), 20.0 * 250.0);
    let stretches = audit.stretches(&audit.routes[0], Policy::Stock);
    assert_eq!(stretches.iter().map(|stretch| stretch.areas.len()).collect::<Vec<_>>(), [20]);
}

#[test]
fn with_no_spawn_every_area_with_a_route_stands_in() {
    let mut map = forked();
    map.entities.retain(|entity| entity.kind != Kind::SpawnPoint);
    let routes = audit(&map).routes;
    assert_eq!(
        Vec::from_iter(routes.iter().map(|r| (&r.kind, r.steps.len()))),
        [(&RouteKind::Reachable, 19 + 13)]
    );
}

#[test]
fn groups_past_the_limit_are_refused() {
    let mut map = forked();
    map.entities.extend((0..300).map(|at| volume(Kind::NavAvoid, &format!("g{at}"), 10, 0, "bomb_carrier")));
    let error = Audit::new(&built(&map), &Settings::default(), None).err().unwrap().to_string();
    assert!(error.contains("groups of nav volumes"), "{error}");
}
