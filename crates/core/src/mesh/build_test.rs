use super::*;
use crate::testing::{cell, drawn};

fn refusal(builder: &MeshBuilder) -> String {
    builder.build().unwrap_err().to_string()
}

fn square() -> Quad {
    Quad::flat([0.0, 0.0], [10.0, 10.0], 0.0)
}

#[test]
fn links_come_north_east_south_west_then_ladders_whatever_order_they_were_added_in() {
    let mut builder = drawn(&[". . . ."]);
    let (from, others) = (cell(0, 0), [2, 4, 6].map(|column| cell(column, 0)));
    builder.add_ladder(from, others[0], Vec3::ZERO, Vec3::Z * 77.0).unwrap();
    builder.add_link(from, others[2], Side::West).unwrap();
    builder.add_link(from, others[1], Side::West).unwrap();
    builder.add_link(from, others[0], Side::North).unwrap();
    builder.add_link(from, from, Side::East).unwrap();
    let mesh = builder.build().unwrap();
    let links: Vec<_> =
        mesh.area(from).unwrap().links().map(|link| (link.to.id(), link.side, link.length)).collect();
    let west = Some(Side::West);
    let expected = [
        (others[0], Some(Side::North), 200.0),
        (others[2], west, 600.0),
        (others[1], west, 400.0),
        (others[0], None, 77.0),
    ];
    assert_eq!(links, expected);
    assert_eq!(mesh.area(others[0]).unwrap().links().len(), 0, "links are one-way");
}

#[test]
fn a_neighbour_on_two_sides_has_the_rise_of_the_first() {
    let mut builder = MeshBuilder::new();
    let north_is_high = Quad { nw: Vec3::Z * 30.0, ne_z: 30.0, ..square() };
    builder.add_area(AreaId(1), north_is_high, 0).unwrap();
    builder.add_area(AreaId(2), Quad::flat([0.0, -10.0], [10.0, 0.0], 35.0), 0).unwrap();
    builder.add_link(AreaId(1), AreaId(2), Side::South).unwrap();
    builder.add_link(AreaId(1), AreaId(2), Side::North).unwrap();
    let mesh = builder.build().unwrap();
    assert_eq!(mesh.area(AreaId(1)).unwrap().links().map(|link| link.rise).collect::<Vec<_>>(), [5.0, 5.0]);
}

#[test]
fn sparse_and_huge_ids_are_found() {
    let ids = [u32::MAX, 7, 1 << 31, 5000].map(AreaId);
    let mut builder = MeshBuilder::new();
    ids.iter().for_each(|&id| builder.add_area(id, square(), id.0).unwrap());
    let mesh = builder.build().unwrap();
    for (index, id) in ids.into_iter().enumerate() {
        assert_eq!(mesh.area(id).map(|area| (area.index(), area.flags())), Ok((index, id.0)));
    }
    for id in [0, 6, 8, 4999, u32::MAX - 1].map(AreaId) {
        assert_eq!(mesh.area(id).unwrap_err(), Error::UnknownArea(id));
    }
}

#[test]
fn a_repeated_id_a_dangling_link_and_no_areas_are_named() {
    for id in [3, 3_000_000] {
        let mut builder = MeshBuilder::new();
        (0..2).for_each(|_| builder.add_area(AreaId(id), square(), 0).unwrap());
        assert_eq!(refusal(&builder), format!("two areas have the id {id}"));
    }
    let mut builder = drawn(&["."]);
    builder.add_link(AreaId(1), AreaId(9), Side::East).unwrap();
    assert_eq!(refusal(&builder), "area 1 links to area 9, but there is no area 9");
    assert_eq!(refusal(&MeshBuilder::new()), "the mesh has no areas");
}

#[test]
fn id_zero_and_wild_coordinates_are_refused() {
    let mut builder = MeshBuilder::new();
    assert!(builder.add_area(AreaId(0), square(), 0).is_err());
    for z in [f32::NAN, f32::INFINITY, 1e20] {
        let error = builder.add_area(AreaId(4), Quad { sw_z: z, ..square() }, 0).unwrap_err();
        assert!(error.to_string().starts_with("area 4 has a corner at"), "{error}");
        assert!(builder.add_ladder(AreaId(1), AreaId(2), Vec3::ZERO, Vec3::Z * z).is_err());
    }
}

#[test]
fn far_more_links_than_areas_are_refused() {
    let mut builder = drawn(&[".."]);
    (0..limits::links(2)).for_each(|_| builder.add_link(cell(0, 0), cell(1, 0), Side::East).unwrap());
    assert!(matches!(builder.build(), Err(Error::Limit { .. })));
}

#[test]
fn sight_is_one_way_and_an_area_sees_itself() {
    let mut builder = drawn(&["..."]);
    assert!(!builder.build().unwrap().has_visibility());
    builder.add_sight(cell(2, 0), cell(0, 0), Sight::Partial).unwrap();
    builder.add_sight(cell(0, 0), cell(1, 0), Sight::Complete).unwrap();
    let mesh = builder.build().unwrap();
    let table: Vec<Vec<Sight>> =
        mesh.areas().map(|from| mesh.areas().map(|to| from.sight(to)).collect()).collect();
    let (all, some, none) = (Sight::Complete, Sight::Partial, Sight::Hidden);
    assert_eq!(table, [[all, all, none], [none, all, none], [some, none, all]]);
}
