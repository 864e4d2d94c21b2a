//! A limit on starvation that the user sets.

use navwise_core::Policy;

use crate::rule::rules;
use crate::{Audit, Finding, Rule, Severity, percent};

rules! {
    STARVATION_LIMIT = "starvation_limit", Error {
        means: "Some stage is starved along more of its route than `--max-starved`. A map with no nests is \
            exempt, and a baseline does not excuse it.",
        why: "Teleporting engineers do not spawn while the bomb is there.",
        fix: "Use the ranges or the nests that `navwise tune` suggests.",
    }
}

impl Audit {
    /// Adds an error if more than `limit` of the bomb route, from 0 to 1, is starved in some stage.
    ///
    /// A map with no nests at all is not meant for engineers, and is left alone.
    pub fn limit_starvation(&mut self, policy: Policy, limit: f64) {
        // A share that is printed as the limit is within it.
        const ROUNDING: f64 = 0.0005;
        let with_nests = self.stages.iter().filter(|stage| stage.has_nests());
        let shares = with_nests.map(|stage| (stage.shares(policy).0, &stage.name));
        let over: Vec<_> = shares.filter(|(share, _)| *share > limit + ROUNDING).collect();
        let Some((share, name)) = over.iter().max_by(|a, b| a.0.total_cmp(&b.0)) else { return };
        let message = format!(
            "In the stage \"{name}\", a teleporting engineer gets no nest along {} of the bomb's route under \
             policy {policy}. The limit is {}.",
            percent(*share),
            percent(limit)
        );
        let fix = "Use the ranges or the nests that `navwise tune` suggests.";
        let stages = over.iter().map(|(_, name)| (*name).clone()).collect();
        self.findings
            .push(Finding { stages, ..Finding::new(Rule::STARVATION_LIMIT, Severity::Error, message, fix) });
        crate::catalog::sort(&mut self.findings);
    }
}
