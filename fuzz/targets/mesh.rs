//! `.nav` bytes. A mesh that is accepted must also bear every kind of query.
#![no_main]

use navwise_core::nav::{Edit, NavEditor};
use navwise_core::tactics::{Bot, PathRequest};
use navwise_core::{Bomb, BotId, Engineer, Mesh, Metric, Team, World};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(mesh) = Mesh::from_nav(data) else { return };
    assert_eq!(Mesh::from_nav(&mesh.to_nav()).unwrap().area_count(), mesh.area_count());
    let areas: Vec<_> = mesh.areas().map(|area| (area.id(), area.center())).collect();
    let (first, last) = (areas[0], areas[areas.len() - 1]);
    let mut editor = NavEditor::new(data).unwrap();
    assert!(editor.to_bytes() == data, "a file with no edit has changed");
    if editor.apply(Edit::Link(first.0, last.0)).is_ok() {
        editor.apply(Edit::Cut(first.0, last.0)).unwrap();
        assert!(editor.to_bytes() == data, "a link that was added and cut has left a trace");
    }
    let mut world = World::new(mesh);
    world.set_hatch(Some(first.1)).unwrap();
    world.set_bombs(&[Bomb::at(last.1)]).unwrap();
    world.add_nest("", areas[areas.len() / 2].1).unwrap();
    let _ = world.distance(last.0, Metric::Stock);
    let _ = world.pick_nest(Engineer::Walk).unwrap();
    let walk = std::iter::successors(Some(last.0), |&area| world.next_toward_hatch(area).unwrap());
    assert!(walk.take(areas.len() + 1).count() <= areas.len(), "the way to the hatch runs in a circle");
    world
        .find_path(&Bot::new(BotId::new(0).unwrap(), Team::Blue, last.0), &PathRequest::to(first.0))
        .unwrap();
});
