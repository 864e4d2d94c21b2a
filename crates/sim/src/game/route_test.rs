use navwise_core::tactics::{Bot, PathRequest};
use navwise_core::{Quad, World};
use navwise_maps::{Map, MapBuilder};

use super::*;

/// Six squares of 100 along x, with ids 1 to 6. The last is a step of 40 up, and a roof hangs low over them all.
fn corridor() -> Map {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 5, 1, 100.0);
    map.grid(Vec3::new(500.0, 0.0, 40.0), 1, 1, 100.0);
    map.area(Quad::flat([-50.0, -50.0], [650.0, 150.0], 100.0));
    map.build("m").unwrap()
}

fn route(map: &Map, to: Vec3) -> Route {
    let from = Vec3::new(50.0, 50.0, 0.0);
    Route::new(World::new(map.mesh.clone()).find_path(&Bot::at(from), &PathRequest::to(to)).unwrap(), from)
}

#[test]
fn a_stride_enters_each_area_on_its_way_once() {
    let (map, goal) = (corridor(), Vec3::new(450.0, 50.0, 0.0));
    let (mut route, mut entered) = (route(&map, goal), Vec::new());
    for (length, x, area) in [(20.0, 70.0, 1), (250.0, 320.0, 4), (999.0, 450.0, 5)] {
        let note = |area: Area<'_>| {
            entered.push(area.id().0);
            false
        };
        let stride = route.advance(&map.mesh, length, note).unwrap();
        assert_eq!((stride.position.x, stride.area.id().0, route.remaining(goal)), (x, area, 450.0 - x));
    }
    assert_eq!((entered, route.heading()), (vec![2, 3, 4, 5], None));
}

#[test]
fn a_snag_stops_a_bot_in_its_own_area() {
    let map = corridor();
    let mut route = route(&map, Vec3::new(450.0, 50.0, 0.0));
    let stride = route.advance(&map.mesh, 300.0, |area| area.id().0 == 2).unwrap();
    assert_eq!((stride.caught, stride.area.id().0, stride.position.x), (true, 2, 200.0));
}

#[test]
fn a_ledge_takes_a_jump() {
    let (map, goal) = (corridor(), Vec3::new(550.0, 50.0, 40.0));
    let mut route = route(&map, goal);
    assert!(!route.advance(&map.mesh, 400.0, |_| false).unwrap().jumped);
    let stride = route.advance(&map.mesh, 400.0, |_| false).unwrap();
    assert_eq!((stride.jumped, stride.position), (true, goal));
}

#[test]
fn the_end_of_a_partial_path_is_not_the_goal() {
    let (map, roof) = (corridor(), Vec3::new(300.0, 50.0, 100.0));
    let mut route = route(&map, roof);
    route.advance(&map.mesh, 999.0, |_| false).unwrap();
    assert!(!route.complete && route.heading().is_none() && route.remaining(roof) >= 60.0);
}
