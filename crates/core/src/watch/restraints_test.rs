use super::Restraints;

const FREE: Restraints =
    Restraints { conditions: [0; 3], flags: 1, move_type: 2, gravity: 0.0, has_parent: false };

#[test]
fn five_conditions_stun() {
    let stuns = |number: &u32| {
        let conditions = [0, 32, 64].map(|first| ((1_u128 << number) >> first) as u32);
        Restraints { conditions, ..FREE }.is_stunned()
    };
    assert_eq!(Vec::from_iter((0..96).filter(stuns)), [7, 15, 50, 71, 87]);
}

#[test]
fn a_robot_is_frozen_unless_it_can_walk_or_climb() {
    for free in [FREE, Restraints { move_type: 9, ..FREE }, Restraints { gravity: 0.5, ..FREE }] {
        assert!(!free.is_frozen(), "{free:?}");
    }
    for frozen in [
        Restraints { flags: 32, ..FREE },
        Restraints { flags: 64, ..FREE },
        Restraints { move_type: 0, ..FREE },
        Restraints { gravity: 0.001, ..FREE },
        Restraints { gravity: -1.0, ..FREE },
        Restraints { has_parent: true, ..FREE },
    ] {
        assert!(frozen.is_frozen(), "{frozen:?}");
    }
}
