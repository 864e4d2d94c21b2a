use glam::Vec3;

use super::{Filter, Prerequisite};

const VOLUME: Prerequisite<'_> =
    Prerequisite { is_disabled: false, task: 2, mins: Vec3::ZERO, maxs: Vec3::splat(100.0), filter: None };
const INSIDE: Vec3 = Vec3::splat(50.0);
const AWAY: Vec3 = Vec3::new(50.0, 101.0, 50.0);

#[test]
fn an_enabled_order_to_move_sends_a_robot_that_is_or_spawned_in_or_over_it() {
    assert!(VOLUME.sends("", INSIDE, AWAY) && VOLUME.sends("", AWAY, INSIDE));
    assert!(!VOLUME.sends("", AWAY, INSIDE.with_x(-1.0)));
    assert_eq!([-73.0, -72.0, 900.0].map(|z| VOLUME.sends("", INSIDE.with_z(z), AWAY)), [false, true, true]);
    assert!(!Prerequisite { is_disabled: true, ..VOLUME }.sends("", INSIDE, INSIDE));
    assert!(!Prerequisite { task: 3, ..VOLUME }.sends("", INSIDE, INSIDE));
}

#[test]
fn only_a_filter_of_tags_passes_a_robot() {
    let sent = |filter| {
        let volume = Prerequisite { filter: Some(filter), ..VOLUME };
        ["", "gate", "LEFT gate"].map(|own_tags| volume.sends(own_tags, INSIDE, INSIDE))
    };
    let tags = |requires_all, is_negated| Filter::Tags { tags: "Gate left", requires_all, is_negated };
    assert_eq!(sent(tags(false, false)), [false, true, true]);
    assert_eq!(sent(tags(true, false)), [false, false, true]);
    assert_eq!(sent(tags(false, true)), [true, false, false]);
    assert_eq!(sent(Filter::Other), [false; 3]);
}
