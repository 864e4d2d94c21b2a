//! A graph's links in rows of one size, so that a search can follow them with no branch.

use super::graph::Graph;
use crate::mesh::AreaIndex;

/// The links in one row. Most areas have no more.
pub(super) const ROW: usize = 4;
/// In place of the next row, after an area's last.
pub(super) const NO_ROW: u32 = u32::MAX;

/// Some of the links out of one area.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    pub(super) to: [AreaIndex; ROW],
    pub(super) costs: [f32; ROW],
    pub(super) next: u32,
}

impl Row {
    /// Links of infinite cost fill up what `links` leaves free.
    #[inline]
    pub(super) fn new(from: AreaIndex, mut links: impl Iterator<Item = (AreaIndex, f32)>, next: u32) -> Self {
        let links = std::array::from_fn(|_| links.next().unwrap_or((from, f32::INFINITY)));
        Self { to: links.map(|link| link.0), costs: links.map(|link| link.1), next }
    }
}

/// Every area's first row at the area's index, and then the further rows.
pub(super) fn rows_of(graph: &Graph) -> Vec<Row> {
    let mut rows =
        Vec::from_iter(graph.areas().map(|from| Row::new(from, graph.steps(from).iter().copied(), NO_ROW)));
    for from in graph.areas() {
        let mut last = from.get();
        for links in graph.steps(from).chunks(ROW).skip(1) {
            (rows[last].next, last) = (rows.len() as u32, rows.len());
            rows.push(Row::new(from, links.iter().copied(), NO_ROW));
        }
    }
    rows.shrink_to_fit();
    rows
}
