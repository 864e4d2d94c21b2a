//! The one nest that is left for the game to find.

use crate::nest::NestContext;
use crate::random::Random;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Offer {
    pub(super) nest: usize,
    pub(super) walkers_only: bool,
}

/// The spawner's probe and the engineer's own request must see the same nest, so a pick stands while none is better.
pub(super) fn steady_pick(
    context: &NestContext<'_>,
    last: Option<usize>,
    random: &mut Random,
    allow: impl Fn(usize) -> bool,
) -> Option<usize> {
    // The wide ranges put every nest in the game's band, where the game refuses a blocked one.
    let allow = |nest| allow(nest) && !context.is_blocked(nest);
    let best = context.best(allow)?;
    last.filter(|&nest| allow(nest) && context.rank(nest) == Some(best))
        .or_else(|| context.pick(random, allow))
}
