use super::*;

const CUBE: Bounds = Bounds { min: Vec3::ZERO, max: Vec3::splat(100.0) };

#[test]
fn a_slanted_cut_shrinks_the_box() {
    let mut solid = Solid::from_bounds(CUBE);
    // Keeps x + y + z <= 30.
    solid.planes.push(Plane::through([Vec3::X * 30.0, Vec3::Z * 30.0, Vec3::Y * 30.0]).unwrap());
    let bounds = solid.bounds().unwrap();
    assert!(bounds.min.abs_diff_eq(Vec3::ZERO, 0.01) && bounds.max.abs_diff_eq(Vec3::splat(30.0), 0.01));
}

#[test]
fn an_open_or_empty_solid_has_no_box() {
    let mut open = Solid::from_bounds(CUBE);
    open.planes.pop();
    assert_eq!(open.bounds(), None);
    assert_eq!(Solid::from_bounds(Bounds { min: CUBE.max, max: CUBE.min }).bounds(), None);
}

#[test]
fn points_on_a_line_make_no_plane() {
    assert_eq!(Plane::through([Vec3::ZERO, Vec3::X, Vec3::X * 2.0]), None);
}
