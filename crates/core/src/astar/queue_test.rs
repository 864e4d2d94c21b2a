use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn areas_leave_by_cost_and_then_by_index(
        costs in prop::collection::vec(prop::option::weighted(0.7, prop_oneof![Just(500f32), 490f32..510.0, 0f32..20_000.0]), 200),
    ) {
        let mut queue = Queue::with_capacity(0);
        queue.push(1.0, 999);
        queue.restart(500.0);
        let mut expected = BTreeSet::new();
        for (turn, cost) in (0..).zip(costs.into_iter().chain([None; 200])) {
            let area = turn * 37 % 200;
            match cost {
                Some(cost) => _ = (queue.push(cost, area), expected.insert((cost.to_bits(), area))),
                None => prop_assert_eq!(queue.pop(), expected.pop_first().map(|(_, area)| area)),
            }
        }
    }
}
