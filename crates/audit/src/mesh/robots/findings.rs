//! What stops a robot on its way, told once for all the robots and stages that meet it.

use std::collections::BTreeSet;

use navwise_core::Area;
use navwise_core::text::escaped;
use navwise_maps::{Bot, Place, Support, WaveSpawn};

use super::room::{GIANT_SCALE, SAME_PLACE, TightPlace, size_in_words};
use super::trip::Failure;
use crate::rule::rules;
use crate::words::{called, counted};
use crate::{Finding, Rule, Severity, StageAudit};

rules! {
    ROBOT_NO_WAY = "robot_no_way", Error, RightMesh {
        means: "No walk leads to the hatch from where a WaveSpawn's robots appear, and no map logic opens one. A note \
            for support, which missions cage on purpose.",
        why: "The robots never leave, and the wave waits for them.",
        fix: "Give the WaveSpawn another `Where`, or mend what the map's own finding for that spawn names.",
    }
    PREREQUISITE_UNREACHABLE = "prerequisite_unreachable", Error, RightMesh {
        means: "A `func_nav_prerequisite` sends robots to an area that they have no way to. A warning if only \
            blocked areas are in the way.",
        why: "They walk to the nearest point and stand there for as long as it is enabled.",
        fix: "Link that area to the rest, or move the entity that the prerequisite names onto ground that robots reach.",
    }
    ROBOT_NO_ROOM = "robot_no_room", Warning, RightMesh {
        means: "The map's brushes leave a WaveSpawn's robot no room on its own route, at its real scale. Props and \
            doors are not seen.",
        why: "The game plans its path as anyone's, so it gets stuck there.",
        fix: "Lower its `Scale`, give it another `Where`, or give it a tag that a `func_nav_avoid` there has.",
    }
    GIANT_NO_ROOM = "giant_no_room", Warning, RightMesh {
        means: "The map's brushes leave no room on a bomb route for a giant's box, which is 84 wide and 143.5 high. \
            Props and doors are not seen.",
        why: "The game plans a giant's path as anyone's, so a giant that carries the bomb gets stuck there.",
        fix: "Widen the way or raise the ceiling, or lead carriers around it with a `func_nav_avoid`.",
    }
}

/// One robot of a mission.
#[derive(Clone, Copy)]
pub(super) struct Who<'a> {
    pub(super) wave: usize,
    pub(super) spawn: &'a WaveSpawn,
    pub(super) bot: &'a Bot,
}

impl Who<'_> {
    fn name(self) -> String {
        let (robot, spawn) = (called("robot", &self.bot.name), called("WaveSpawn", &self.spawn.name));
        format!("the {robot} of the {spawn} at {}", escaped(&self.spawn.place))
    }
}

/// The findings so far, each in the words of the first robot that met it, with the lines of all WaveSpawns that did.
#[derive(Default)]
pub(super) struct Faults(Vec<(Finding, BTreeSet<Place>)>);

impl Faults {
    pub(super) fn add_failure(
        &mut self,
        stage: &StageAudit,
        who: Option<Who>,
        start: Area,
        failure: Failure,
    ) {
        let finding = match (failure.sent_by, who) {
            (Some(prerequisite), _) => {
                let (severity, why) = match failure.is_shut {
                    true => (Severity::Warning, "to which no open way leads"),
                    false => (Severity::Error, "to which no walk leads"),
                };
                let message = format!(
                    "The {} sends {} to area {}, {why} from the spawn on area {}. A robot stands as near to it as it gets, for as long as the \
                     prerequisite is enabled.",
                    called(&prerequisite.class, &prerequisite.name),
                    who.map_or("robots".into(), Who::name),
                    failure.goal.id(),
                    start.id()
                );
                let rule = Rule::PREREQUISITE_UNREACHABLE;
                let finding = Finding::new(rule, severity, message, rule.fix()).on(prerequisite);
                Finding { areas: vec![failure.goal.id()], ..finding.at(failure.goal.center()) }
            }
            (None, Some(who)) if has_no_way(stage, failure) => {
                let severity =
                    if who.spawn.support == Support::No { Severity::Error } else { Severity::Note };
                let message = format!(
                    "The game puts {} on area {}, from which {}. It never leaves.",
                    who.name(),
                    start.id(),
                    if failure.is_shut {
                        "every walk to the hatch is blocked"
                    } else {
                        "no walk leads to the hatch"
                    }
                );
                let finding = Finding::new(Rule::ROBOT_NO_WAY, severity, message, Rule::ROBOT_NO_WAY.fix());
                Finding { areas: vec![start.id()], ..finding.at(start.center()) }
            }
            // The map's own findings tell of a spawn with no route.
            (None, _) => return,
        };
        self.add(stage, who, finding);
    }

    pub(super) fn add_tight_place(
        &mut self,
        stage: &StageAudit,
        who: Who,
        carries_bomb: bool,
        place: TightPlace,
    ) {
        let (fault, cure) = place.fault_and_cure();
        let message = format!(
            "The way is too {fault} here for {}{}. At scale {} its box is {}, so it gets stuck.",
            who.name(),
            if carries_bomb { " when it carries the bomb" } else { "" },
            who.bot.scale,
            size_in_words(who.bot.scale)
        );
        let fix = format!(
            "{cure}, lower the robot's Scale, or lead it around with a tag that a func_nav_avoid has."
        );
        self.add(
            stage,
            Some(who),
            Finding::new(Rule::ROBOT_NO_ROOM, Severity::Warning, message, fix).at(place.position),
        );
    }

    pub(super) fn add_tight_bomb_route(&mut self, stage: &StageAudit, place: TightPlace) {
        let (fault, cure) = place.fault_and_cure();
        let message = format!(
            "The bomb route is too {fault} here for a giant, whose box is {}. A giant that takes this route gets stuck.",
            size_in_words(GIANT_SCALE)
        );
        let fix = format!("{cure}, or lead giants and bomb carriers around it with a func_nav_avoid.");
        self.add(
            stage,
            None,
            Finding::new(Rule::GIANT_NO_ROOM, Severity::Warning, message, fix).at(place.position),
        );
    }

    fn add(&mut self, stage: &StageAudit, who: Option<Who>, finding: Finding) {
        let is_same = |(known, _): &(Finding, _)| {
            (known.rule, known.severity, &known.entity) == (finding.rule, finding.severity, &finding.entity)
                && is_near(known, &finding)
        };
        let index = self.0.iter().position(is_same).unwrap_or(self.0.len());
        if index == self.0.len() {
            let (wave, wave_spawn) = (who.map(|who| who.wave), who.map(|who| who.spawn.name.clone()));
            let place = who.map(|who| who.spawn.place.clone());
            self.0.push((Finding { wave, wave_spawn, place, ..finding }, BTreeSet::new()));
        }
        let (known, lines) = &mut self.0[index];
        lines.extend(who.map(|who| who.spawn.place.clone()));
        if known.stages.last() != Some(&stage.name) {
            known.stages.push(stage.name.clone());
        }
    }

    /// A tight place on a bomb route is left out where a robot of the mission tells of it.
    pub(super) fn into_findings(self, stages: usize) -> Vec<Finding> {
        let is_told = |finding: &Finding| {
            let tells =
                |(other, _): &(Finding, _)| other.rule == Rule::ROBOT_NO_ROOM && is_near(other, finding);
            finding.rule == Rule::GIANT_NO_ROOM && self.0.iter().any(tells)
        };
        let finish = |(finding, lines): &(Finding, BTreeSet<Place>)| {
            let mut finding = finding.clone();
            if lines.len() > 1 {
                finding.message +=
                    &format!(" The same holds for {}.", counted(lines.len() - 1, "other WaveSpawn"));
            }
            if finding.stages.len() == stages {
                finding.stages.clear();
            }
            finding
        };
        self.0.iter().filter(|(finding, _)| !is_told(finding)).map(finish).collect()
    }
}

fn is_near(a: &Finding, b: &Finding) -> bool {
    a.position.zip(b.position).is_some_and(|(a, b)| a.distance(b) < SAME_PLACE)
}

/// Whether a robot never gets to the hatch. A door that map logic opens may be open when it comes.
pub(super) fn has_no_way(stage: &StageAudit, failure: Failure) -> bool {
    let mut errors = stage.findings.iter().filter(|finding| finding.severity == Severity::Error);
    let stays_shut =
        errors.any(|finding| matches!(finding.rule, Rule::ROUTE_BLOCKED | Rule::RED_ROOM_ON_ROUTE));
    failure.sent_by.is_none() && (!failure.is_shut || stays_shut)
}
