//! Which areas see which, kept as the file keeps it: a list per area, as a difference from one other area's.

use super::AreaIndex;
use crate::named::named_enum;

named_enum! {
    /// How much of one area is seen from another.
    pub enum Sight {
        /// None of it.
        Hidden = "hidden",
        /// Some of it may be.
        Partial = "partial",
        /// All of it.
        Complete = "complete",
    }
}

/// An area index above two bits of [`Sight`], so that entries sort by area.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u32);

impl Entry {
    fn area(self) -> AreaIndex {
        AreaIndex(self.0 >> 2)
    }

    fn sight(self) -> Sight {
        match self.0 & 3 {
            0 => Sight::Hidden,
            1 => Sight::Partial,
            _ => Sight::Complete,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Visibility {
    /// Per area: the range of its `entries`, and the area that answers for the rest.
    lists: Vec<(u32, u32, Option<AreaIndex>)>,
    entries: Vec<Entry>,
}

impl Visibility {
    pub(crate) fn with_capacity(areas: usize, entries: usize) -> Self {
        Self { lists: Vec::with_capacity(areas), entries: Vec::with_capacity(entries) }
    }

    /// Adds the list of the next area. Of two entries for one area the one that sees less stays.
    pub(crate) fn push(
        &mut self,
        seen: impl Iterator<Item = (AreaIndex, Sight)>,
        inherit: Option<AreaIndex>,
    ) {
        let start = self.entries.len();
        self.entries.extend(seen.map(|(area, sight)| Entry(area.0 << 2 | sight as u32)));
        self.entries[start..].sort_unstable();
        let mut end = start;
        for at in start..self.entries.len() {
            if end == start || self.entries[end - 1].area() != self.entries[at].area() {
                self.entries[end] = self.entries[at];
                end += 1;
            }
        }
        self.entries.truncate(end);
        self.lists.push((start as u32, end as u32, inherit));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The list that `area` inherits, then its own. The game follows one level only.
    fn lists(&self, area: AreaIndex) -> [&[Entry]; 2] {
        let list = |area: AreaIndex| {
            self.lists
                .get(area.get())
                .map_or(&[][..], |&(start, end, _)| &self.entries[start as usize..end as usize])
        };
        [self.lists.get(area.get()).and_then(|own| own.2).map_or(&[], list), list(area)]
    }

    /// An area sees all of itself.
    pub(crate) fn sight(&self, from: AreaIndex, to: AreaIndex) -> Sight {
        if from == to {
            return Sight::Complete;
        }
        let find = |list: &[Entry]| {
            list.binary_search_by_key(&to, |entry| entry.area()).ok().map(|at| list[at].sight())
        };
        let [inherited, own] = self.lists(from);
        find(own).or_else(|| find(inherited)).unwrap_or(Sight::Hidden)
    }

    /// Writes what `from` sees into a table per area. An area that its lists do not name is hidden, and is left as it is.
    pub(crate) fn mark_seen(&self, from: AreaIndex, sights: &mut [Sight]) {
        for list in self.lists(from) {
            list.iter().for_each(|entry| sights[entry.area().get()] = entry.sight());
        }
        sights[from.get()] = Sight::Complete;
    }

    /// Every other area of which `from` sees anything, in ascending order.
    pub(crate) fn seen_from(&self, from: AreaIndex) -> impl Iterator<Item = (AreaIndex, Sight)> + '_ {
        let [mut inherited, mut own] = self.lists(from).map(|list| list.iter().copied().peekable());
        std::iter::from_fn(move || match own.peek() {
            None => inherited.next(),
            Some(mine) => inherited.next_if(|entry| entry.area() < mine.area()).or_else(|| {
                let mine = own.next()?;
                inherited.next_if(|entry| entry.area() == mine.area());
                Some(mine)
            }),
        })
        .map(|entry| (entry.area(), entry.sight()))
        .filter(move |&(area, sight)| area != from && sight != Sight::Hidden)
    }
}
