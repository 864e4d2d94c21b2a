//! What the run of a map's logic could not follow.

use navwise_maps::{State, UnfollowedKind};

use crate::rule::rules;
use crate::{Finding, Rule};

rules! {
    BLOCKING_NOT_CHECKED = "blocking_not_checked", Error, AnyMode {
        means: "The map has too many doors and brushes to test against its areas: their brushes times the areas \
            and triggers exceed 200 million.",
        why: "The audit takes no area to be blocked, so it can miss a route that is cut off.",
        fix: "Merge or remove doors and `func_brush` entities, or accept this with `--allow \
            blocking_not_checked`.",
    }
    STAGES_NOT_CHECKED = "stages_not_checked", Error {
        means: "The map has over 64 combinations of random branches or 64 stages after gates, or its logic does \
            not come to rest within 500,000 events.",
        why: "Some of the states that a match passes through were not audited.",
        fix: "Audit the others with `--branch` or `--fire`, and accept this with `--allow stages_not_checked`.",
    }
    LOGIC_NOT_FOLLOWED = "logic_not_followed", Note {
        means: "A script, an unknown input, a timer or a loop may change navigation.",
        why: "The map may get into a state that was not audited.",
        fix: "If it switches nests, spawns, doors or nav volumes, audit that state with `--fire`, `--enable` or `--disable`.",
    }
}

pub(super) fn check(state: &State, found: &mut Vec<Finding>) {
    for note in state.run().notes() {
        let rule = match note.kind {
            UnfollowedKind::Logic => Rule::LOGIC_NOT_FOLLOWED,
            UnfollowedKind::BlockingLimit => Rule::BLOCKING_NOT_CHECKED,
            UnfollowedKind::StageLimit => Rule::STAGES_NOT_CHECKED,
        };
        let finding = Finding::new(rule, rule.severity(), &note.message, rule.fix());
        found.push(match note.entity {
            Some(entity) => finding.on(&state.map().entities[entity]),
            None => finding,
        });
    }
}
