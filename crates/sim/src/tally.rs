//! What is counted in one round.

/// A figure before its division, so that rounds and runs can be pooled.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ratio {
    pub(crate) part: f64,
    pub(crate) whole: f64,
}

impl Ratio {
    pub(crate) fn count(&mut self, hit: bool) {
        self.add(f64::from(u8::from(hit)), 1.0);
    }

    pub(crate) fn add(&mut self, part: f64, whole: f64) {
        self.part += part;
        self.whole += whole;
    }

    /// `None` if there was nothing to count.
    pub(crate) fn value(self) -> Option<f64> {
        (self.whole > 0.0).then(|| self.part / self.whole)
    }
}

impl std::iter::Sum for Ratio {
    fn sum<I: Iterator<Item = Self>>(ratios: I) -> Self {
        let mut total = Self::default();
        ratios.for_each(|ratio| total.add(ratio.part, ratio.whole));
        total
    }
}

/// `figures.rs` says what each of these means.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub(crate) attack_passed_for_deaths: Ratio,
    pub(crate) retreat_skipped_stuck: Ratio,
    pub(crate) hard_cover_passed: Ratio,
    pub(crate) cover_reached: Ratio,
    pub(crate) failed_paths: Ratio,
    pub(crate) crowding: Ratio,
    pub(crate) detour: Ratio,
    pub(crate) engineer_waiting: Ratio,
    pub(crate) turns: u32,
    /// Summed over the bots.
    pub(crate) turns_alive: u32,
    pub(crate) stuck_episodes: u32,
    pub(crate) give_ups: u32,
    pub(crate) deaths: u32,
    pub(crate) grenades: u32,
    pub(crate) nests_built: u32,
    pub(crate) delivered: bool,
}
