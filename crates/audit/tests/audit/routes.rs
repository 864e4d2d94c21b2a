use navwise_audit::{Route, RouteKind};
use navwise_core::{Policy, Settings};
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

/// Each route of a carrier that heeds volumes: its tag, and whether it takes the detour.
fn carriers(volumes: &[Entity]) -> Vec<(String, bool)> {
    let mut map = forked();
    map.entities.extend_from_slice(volumes);
    let describe = |route: &Route| match route.kind.clone() {
        RouteKind::Avoiding { tag } => Some((tag.unwrap_or_default(), takes_detour(route))),
        _ => None,
    };
    audit(&map).stages[0].routes.iter().filter_map(describe).collect()
}

fn route(tag: &str, detour: bool) -> (String, bool) {
    (tag.into(), detour)
}

#[test]
fn enabled_volumes_make_one_route_whatever_their_names() {
    let avoid = |name, column| volume(Kind::NavAvoid, name, column, 0, "common BOMB_CARRIER");
    assert_eq!(carriers(&[avoid("main", 10), avoid("other", 2)]), [route("", true)]);
    assert_eq!(
        carriers(&[Entity { enabled: false, ..avoid("main", 10) }, avoid("other", 2)]),
        [route("", false)]
    );
}

#[test]
fn a_carrier_heeds_only_his_tags_and_his_team() {
    assert_eq!(carriers(&[volume(Kind::NavAvoid, "", 10, 0, "common")]), []);
    assert_eq!(carriers(&[Entity { team: RED, ..volume(Kind::NavAvoid, "", 10, 0, "bomb_carrier") }]), []);
    let tagged = [(0, "bomb_carrier1"), (2, "bomb_carrier2")]
        .map(|(row, tag)| volume(Kind::NavAvoid, "", 10, row, tag));
    assert_eq!(carriers(&tagged), [route("bomb_carrier1", true), route("bomb_carrier2", false)]);
}

#[test]
fn prefer_volumes_draw_the_carrier() {
    // The detour is four cells longer, and each preferred cell saves 24/25 of one.
    let preferred =
        |cells| Vec::from_iter((0..cells).map(|at| volume(Kind::NavPrefer, "", 8 + at, 2, "bomb_carrier")));
    assert_eq!(carriers(&preferred(4)), [route("", false)]);
    assert_eq!(carriers(&preferred(5)), [route("", true)]);
}

#[test]
fn blocking_moves_the_route_and_shrinks_what_is_reachable() {
    let (open, closed) = (audit(&forked()), crate::with_blocked(&forked(), &["8", "12"]));
    assert!(
        !takes_detour(&open.stages[0].routes[0])
            && takes_detour(&closed.stages[0].routes[0])
            && !closed.stages[0].ignores_blocking
    );
    assert_eq!([&open, &closed].map(|audit| audit.stages[0].routes[1].steps.len()), [18 + 13, 18 + 13 - 5]);
}

#[test]
fn walks_from_two_spawns_count_their_common_part_once() {
    let mut map = corridor(&[]);
    map.grid(corner(5, 1, 0.0), 1, 3, CELL);
    spawn_in(&mut map, "flank", 5, 3, 0.0);
    let audit = audit(&map);
    assert_near(audit.stages[0].routes[0].length(), 20.0 * 250.0);
    let stretches = audit.stages[0].stretches(&audit.stages[0].routes[0], Policy::Stock);
    assert_eq!(stretches.iter().map(|stretch| stretch.areas.len()).collect::<Vec<_>>(), [20]);
}

#[test]
fn with_no_spawn_every_area_with_a_route_stands_in() {
    let mut map = forked();
    map.entities.retain(|entity| entity.kind != Kind::SpawnPoint);
    let routes = audit(&map).stages.remove(0).routes;
    assert_eq!(
        Vec::from_iter(routes.iter().map(|r| (&r.kind, r.steps.len()))),
        [(&RouteKind::Reachable, 19 + 13)]
    );
}

#[test]
fn tags_past_the_limit_are_refused() {
    let mut map = forked();
    map.entities.extend((0..300).map(|at| volume(Kind::NavAvoid, "", 10, 0, &format!("bomb_carrier{at}"))));
    let error = crate::audited(&built(&map), &Settings::default(), None).err().unwrap().to_string();
    assert!(error.contains("tags of nav volumes"), "{error}");
}
