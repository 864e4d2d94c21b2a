use super::Obstacle;

const DOOR: Obstacle<'_> =
    Obstacle { classname: "func_door", solid_type: 1, solid_flags: 0, collision_group: 0, team: 3 };

#[test]
fn any_solid_entity_is_a_gate_but_debris_and_projectiles() {
    assert!(DOOR.is_gate_for(3));
    assert!(!Obstacle { solid_type: 0, ..DOOR }.is_gate_for(3));
    assert!(!Obstacle { solid_flags: 4 | 8, ..DOOR }.is_gate_for(3));
    assert!(!Obstacle { classname: "tf_projectile_rocket", ..DOOR }.is_gate_for(2));
    let groups = [0, 1, 2, 3, 4].map(|collision_group| Obstacle { collision_group, ..DOOR }.is_gate_for(3));
    assert_eq!(groups, [true, false, false, false, true]);
}

#[test]
fn buildings_and_force_fields_stop_only_the_other_team() {
    for classname in ["obj_dispenser", "func_respawnroomvisualizer", "func_forcefield"] {
        let obstacle = Obstacle { classname, ..DOOR };
        assert!(obstacle.is_gate_for(2) && !obstacle.is_gate_for(3), "{classname}");
    }
}
