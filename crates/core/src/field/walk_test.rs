use proptest::prelude::*;

use super::*;
use crate::testing::{rough_mesh, seeded};

/// Textbook Dijkstra in double precision, on the public view of the mesh: the distance from each area to the first.
fn dijkstra(mesh: &Mesh, blocked: &[bool]) -> Vec<f64> {
    let mut distances = vec![f64::INFINITY; mesh.area_count()];
    let mut done = blocked.to_vec();
    distances[0] = if blocked[0] { f64::INFINITY } else { 0.0 };
    while let Some(next) =
        (0..done.len()).filter(|&area| !done[area]).min_by(|&a, &b| distances[a].total_cmp(&distances[b]))
    {
        done[next] = true;
        for area in mesh.areas().filter(|area| !blocked[area.index()]) {
            for link in
                area.links().filter(|link| link.to.index() == next && (-1000.0..72.0).contains(&link.rise))
            {
                distances[area.index()] =
                    distances[area.index()].min(distances[next] + f64::from(link.length));
            }
        }
    }
    distances
}

fn agree(field: &[f32], expected: &[f64]) -> bool {
    field
        .iter()
        .zip(expected)
        .all(|(&ours, &plain)| f64::from(ours) == plain || (f64::from(ours) - plain).abs() < 0.05)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_route_is_what_plain_dijkstra_finds(mesh in rough_mesh(), blocked in prop::collection::vec(prop::bool::weighted(0.08), 144)) {
        let blocked = &blocked[..mesh.area_count()];
        let field = WalkGraph::toward(&mesh, &MovementSettings::default()).flood(&[AreaIndex(0)], blocked);
        prop_assert!(agree(&field.0, &dijkstra(&mesh, blocked)));
    }
}
