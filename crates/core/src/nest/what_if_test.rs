use super::*;
use crate::testing::{corridor, middle};

#[test]
fn the_view_shows_the_band_for_the_given_bomb_and_what_lies_in_it() {
    let mut world = corridor(80, &[10, 25, 40, 50]);
    for (kind, column) in [(HintKind::Sentry, 41), (HintKind::Teleporter, 42), (HintKind::Sentry, 5)] {
        world.add_hint(kind, "nest40", middle(column, 0)).unwrap();
    }
    let marks = world.what_if(middle(20, 0)).unwrap();
    let columns =
        |kind| marks.iter().filter(|mark| mark.kind == kind).map(|mark| mark.area.0 - 1).collect::<Vec<_>>();
    assert_eq!(columns(MarkKind::Area), (21..50).collect::<Vec<_>>());
    let kinds = [
        MarkKind::Sphere,
        MarkKind::CloseNest,
        MarkKind::Nest,
        MarkKind::SentryHint,
        MarkKind::TeleporterHint,
    ];
    assert_eq!(kinds.map(columns), [[20], [25], [40], [41], [42]]);
    assert_eq!(
        kinds.map(|kind| kind.color().0),
        [[255, 255, 0], [255, 0, 0], [255, 255, 0], [0, 255, 0], [0, 0, 255]]
    );
    assert_eq!(world.front().unwrap().distance, 8000.0, "the world's own bomb stays");
}

#[test]
fn spawn_rooms_are_left_out() {
    let mut world = corridor(0, &[95]);
    let (mins, maxs) = (Vec3::new(9010.0, 0.0, 0.0), Vec3::splat(10_000.0));
    world.add_spawn_point(crate::Team::Blue, middle(95, 0)).unwrap();
    world
        .add_spawn_room(mins, maxs, &vec![true; world.spawn_room_probes(mins, maxs).unwrap().len()])
        .unwrap();
    let columns: Vec<u32> =
        world.what_if(middle(87, 0)).unwrap().iter().map(|mark| mark.area.0 - 1).collect();
    assert_eq!(columns, [87, 88, 89]);
}

#[test]
fn a_bomb_off_the_mesh_shows_nothing() {
    assert_eq!(corridor(0, &[20]).what_if(Vec3::Z * 5000.0), Ok(Vec::new()));
}
