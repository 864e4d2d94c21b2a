//! A bounding volume hierarchy, split at the median of the longest axis.

use crate::Bounds;

const LEAF_SIZE: usize = 4;

/// Items with their boxes. Node `n` has the children `2n` and `2n + 1`, and each child holds half of its items.
#[derive(Clone, Debug)]
pub(super) struct Tree<T> {
    items: Vec<(Bounds, T)>,
    nodes: Vec<Option<Bounds>>,
}

fn meet(a: &Bounds, b: &Bounds) -> bool {
    a.min.cmple(b.max).all() && b.min.cmple(a.max).all()
}

impl<T> Tree<T> {
    pub(super) fn new(mut items: Vec<(Bounds, T)>) -> Self {
        let mut nodes = vec![None; 2 * items.len().div_ceil(LEAF_SIZE).next_power_of_two()];
        Self::build(&mut nodes, 1, &mut items);
        Self { items, nodes }
    }

    fn build(nodes: &mut [Option<Bounds>], node: usize, items: &mut [(Bounds, T)]) {
        nodes[node] = items.iter().map(|item| item.0).reduce(Bounds::union);
        if let Some(bounds) = nodes[node].filter(|_| items.len() > LEAF_SIZE) {
            let axis = (bounds.max - bounds.min).max_position();
            let middle = items.len() / 2;
            items.select_nth_unstable_by(middle, |a, b| a.0.center()[axis].total_cmp(&b.0.center()[axis]));
            let (low, high) = items.split_at_mut(middle);
            Self::build(nodes, 2 * node, low);
            Self::build(nodes, 2 * node + 1, high);
        }
    }

    pub(super) fn items(&self) -> impl ExactSizeIterator<Item = &T> {
        self.items.iter().map(|item| &item.1)
    }

    pub(super) fn into_items(self) -> Vec<(Bounds, T)> {
        self.items
    }

    /// Calls `each` with every item whose box meets `region`.
    pub(super) fn visit(&self, region: Bounds, each: &mut impl FnMut(&Bounds, &T)) {
        self.visit_node(1, &self.items, &region, each);
    }

    fn visit_node(
        &self,
        node: usize,
        items: &[(Bounds, T)],
        region: &Bounds,
        each: &mut impl FnMut(&Bounds, &T),
    ) {
        if !self.nodes[node].is_some_and(|bounds| meet(&bounds, region)) {
            return;
        }
        if items.len() <= LEAF_SIZE {
            items.iter().filter(|item| meet(&item.0, region)).for_each(|item| each(&item.0, &item.1));
        } else {
            let (low, high) = items.split_at(items.len() / 2);
            self.visit_node(2 * node, low, region, each);
            self.visit_node(2 * node + 1, high, region, each);
        }
    }
}
