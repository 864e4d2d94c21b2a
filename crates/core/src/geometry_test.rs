use super::*;

/// 100 by 200, with corner heights 0 (nw), 10 (ne), 70 (se) and 20 (sw).
fn twisted() -> Quad {
    Quad { nw: Vec3::ZERO, se: Vec3::new(100.0, 200.0, 70.0), ne_z: 10.0, sw_z: 20.0 }
}

#[test]
fn the_floor_is_bilinear() {
    assert_eq!(twisted().floor_point(Vec3::new(50.0, 100.0, 999.0)).z, (0.0 + 10.0 + 70.0 + 20.0) / 4.0);
    for corner in twisted().corners() {
        assert_eq!(twisted().floor_point(corner.with_z(-5.0)), corner);
    }
}

#[test]
fn a_point_outside_is_clamped_to_the_rectangle() {
    assert_eq!(twisted().floor_point(Vec3::new(500.0, 100.0, 0.0)), Vec3::new(100.0, 100.0, 40.0));
}

#[test]
fn the_centre_ignores_the_other_two_corners() {
    assert_eq!(twisted().center(), Vec3::new(50.0, 100.0, 35.0));
}

#[test]
fn zero_size_and_inverted_areas_have_their_north_east_height() {
    for x in [0.0, -50.0] {
        let quad = Quad { se: Vec3::new(x, 200.0, 70.0), ..twisted() };
        assert_eq!(quad.floor_point(Vec3::new(30.0, 30.0, 0.0)), Vec3::new(x, 30.0, 10.0));
    }
}

#[test]
fn the_rise_is_taken_in_the_middle_of_the_overlap() {
    // The overlap is y 100 to 200, and at y 150 the east edge is three quarters of the way from 10 to 70.
    let target = Quad::flat([100.0, 100.0], [200.0, 400.0], 60.0);
    assert_eq!(twisted().rise(Side::East, &target), 60.0 - 55.0);
    assert_eq!(target.rise(Side::West, &twisted()), 55.0 - 60.0);
}

#[test]
fn without_an_overlap_the_rise_is_between_the_nearest_corners() {
    let target = Quad::flat([100.0, 300.0], [200.0, 400.0], 100.0);
    assert_eq!(twisted().rise(Side::East, &target), 100.0 - 70.0);
}
