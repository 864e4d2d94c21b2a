use super::PricedLinks;
use crate::testing::{cell, drawn};

#[test]
fn walks_go_around_dear_areas_and_never_over_refused_links() {
    let mesh = drawn(&["...#.", "...#."]).build().unwrap();
    let area = |column, row| mesh.area(cell(column, row)).unwrap();
    let links = PricedLinks::new(&mesh, |from, link| {
        let factor = if link.to.id() == cell(1, 0) { 25.0 } else { 1.0 };
        (from.id() != cell(1, 0)).then_some(link.length * factor)
    });
    let walks = links.walks_to(area(0, 0));
    let path = walks.path(area(2, 0)).unwrap();
    assert_eq!(
        Vec::from_iter(path.iter().map(|area| area.id())),
        [cell(2, 0), cell(2, 1), cell(1, 1), cell(0, 1), cell(0, 0)]
    );
    assert!(walks.path(area(1, 0)).is_none() && walks.path(area(4, 0)).is_none());
    assert!(walks.steps().map(|[from, ..]| from).eq(path[..4].iter().map(|area| area.index())));
}

#[test]
fn a_walk_is_whole_behind_a_cost_so_large_that_the_links_add_nothing() {
    let mesh = drawn(&["....."]).build().unwrap();
    let links = PricedLinks::new(&mesh, |_, link| Some(if link.to.id() == cell(0, 0) { 1e20 } else { 1.0 }));
    let walks = links.walks_to(mesh.area(cell(0, 0)).unwrap());
    assert_eq!(walks.path(mesh.area(cell(4, 0)).unwrap()).unwrap().len(), 5);
}
