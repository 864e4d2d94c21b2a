//! Links in rows of one size, so that a search can follow them with no branch.

use crate::mesh::AreaIndex;

/// The links in one row. Most areas have no more.
pub(crate) const ROW: usize = 4;
/// In place of the next row, after an area's last.
pub(crate) const NO_ROW: u32 = u32::MAX;

/// Some of the links out of one area.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Row {
    pub(super) to: [AreaIndex; ROW],
    pub(super) costs: [f32; ROW],
    pub(super) next: u32,
}

impl Row {
    /// Links of infinite cost fill up what `links` leaves free.
    #[inline]
    pub(crate) fn new(from: AreaIndex, mut links: impl Iterator<Item = (AreaIndex, f32)>, next: u32) -> Self {
        let links = std::array::from_fn(|_| links.next().unwrap_or((from, f32::INFINITY)));
        Self { to: links.map(|link| link.0), costs: links.map(|link| link.1), next }
    }

    /// The number of the area's next row.
    #[inline]
    pub(crate) fn next(&self) -> Option<u32> {
        Some(self.next).filter(|&next| next != NO_ROW)
    }

    /// The links that can be taken, with their costs.
    #[inline]
    pub(crate) fn links(self) -> impl Iterator<Item = (AreaIndex, f32)> {
        (0..ROW).map(move |link| (self.to[link], self.costs[link])).filter(|(_, cost)| cost.is_finite())
    }
}

/// All the links of a graph.
#[derive(Debug)]
pub(crate) struct Rows {
    /// Every area's first row at the area's index, and then the further rows.
    rows: Vec<Row>,
    areas: usize,
    mean_cost: f32,
}

impl Rows {
    /// Each link is the area that it leaves, the area that it enters, and its cost.
    pub(crate) fn new(areas: usize, links: impl Iterator<Item = (AreaIndex, AreaIndex, f32)>) -> Self {
        let empty_row = |from| Row::new(from, std::iter::empty(), NO_ROW);
        let mut rows = Vec::from_iter((0..areas as u32).map(AreaIndex).map(empty_row));
        // Per area: its last row, and how many links that row has.
        let mut last_rows = Vec::from_iter((0..areas).map(|area| (area, 0)));
        let (mut sum, mut count) = (0.0, 0u32);
        links.for_each(|(from, to, cost)| {
            let (row, filled) = &mut last_rows[from.get()];
            if *filled == ROW {
                rows[*row].next = rows.len() as u32;
                *row = rows.len();
                *filled = 0;
                rows.push(empty_row(from));
            }
            rows[*row].to[*filled] = to;
            rows[*row].costs[*filled] = cost;
            *filled += 1;
            sum += f64::from(cost);
            count += 1;
        });
        rows.shrink_to_fit();
        Self { rows, areas, mean_cost: (sum / f64::from(count.max(1))) as f32 }
    }

    pub(crate) fn area_count(&self) -> usize {
        self.areas
    }

    pub(super) fn mean_cost(&self) -> f32 {
        self.mean_cost
    }

    /// An area's first row has the area's index.
    #[inline(always)]
    pub(crate) fn get(&self, row: u32) -> Row {
        self.rows[row as usize]
    }

    /// The links out of an area, with their costs.
    pub(crate) fn links(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, f32)> {
        std::iter::successors(Some(self.get(from.0)), |row| Some(self.get(row.next()?))).flat_map(Row::links)
    }
}
