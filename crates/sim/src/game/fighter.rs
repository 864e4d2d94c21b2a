//! One bot's body and state of mind.

use navwise_core::observe::Score;
use navwise_core::tactics::{Bot, Place};
use navwise_core::{Area, BotId, Engineer, Sight, Team, Vec3};

use crate::body::{Body, Controls};
use crate::error::Result;
use crate::model::{CLASSES, CLIP, Class, ENGINEER, HURT};
use crate::rng::{Rng, Stream};

/// Why a bot is walking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Errand {
    Objective,
    Nest(usize),
    Pack,
    Attack,
    Retreat,
    Dodge,
    Escape,
}

impl Errand {
    pub(super) fn is_cover(self) -> bool {
        matches!(self, Self::Attack | Self::Retreat | Self::Dodge)
    }

    /// The way out of a hazard may lead through more of it.
    pub(super) fn avoids_hazards(self) -> bool {
        !matches!(self, Self::Dodge | Self::Escape)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Trip {
    pub(super) errand: Errand,
    pub(super) target: Vec3,
    /// The distance that is left, as the follower last told it.
    pub(super) left: f32,
    pub(super) planned_at: u32,
    /// Whether it counts toward the share of walks that reach cover.
    pub(super) counted: bool,
}

/// An enemy in sight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub(super) bot: usize,
    pub(super) distance: f32,
    pub(super) sight: Sight,
}

/// What starts afresh at each spawn. Moments are turns of the match.
#[derive(Clone, Debug, Default)]
pub(super) struct Life {
    pub(super) health: f32,
    pub(super) clip: u32,
    pub(super) reloaded_at: u32,
    pub(super) has_grenade: bool,
    pub(super) hit_at: Option<u32>,
    /// Who hit it last, and who else did before that.
    pub(super) attackers: [Option<usize>; 2],
    /// Nearest first.
    pub(super) threats: Vec<Threat>,
    pub(super) trip: Option<Trip>,
    pub(super) stays_until: u32,
    pub(super) searches_at: u32,
    pub(super) dodges_until: u32,
    /// The turns during which a snag holds it.
    pub(super) caught: std::ops::Range<u32>,
    pub(super) arrived_at_nest: Option<u32>,
    /// `None` for a dead bot, and for one that found no room.
    pub(super) body: Option<Body>,
    /// The command that moves its body.
    pub(super) controls: Controls,
    /// Whether it is in the air from a jump.
    pub(super) jumped: bool,
    /// Whether it is an agent that asks the follower, which then knows where its body is.
    pub(super) is_guided: bool,
    /// Whether its follower says that it is stuck.
    pub(super) is_stuck: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Fighter<'a> {
    pub(super) id: BotId,
    pub(super) team: Team,
    pub(super) class: Class,
    /// How it gets to its nest, if it is an engineer.
    pub(super) engineer: Option<Engineer>,
    pub(super) nest: Option<usize>,
    pub(super) rng: Rng,
    pub(super) score: Score,
    /// Whether an environment's agent plays it, so that the game does not decide for it.
    pub(super) driven: bool,
    pub(super) alive: bool,
    pub(super) spawns_at: u32,
    /// Its area and its position at the end of the last turn. Its body has moved on since.
    pub(super) area: Area<'a>,
    pub(super) position: Vec3,
    /// Where it aims, of any length.
    pub(super) facing: Vec3,
    /// Its view, as the next frame shows it.
    pub(super) view_angles: Vec3,
    pub(super) life: Life,
    /// The buttons of its weapons that it pressed in this turn.
    pub(super) buttons: u32,
}

impl<'a> Fighter<'a> {
    /// A bot that has yet to spawn. Teams alternate; with nests, BLU's second and fourth are engineers.
    pub(super) fn new(index: usize, has_nests: bool, area: Area<'a>, seed: u64) -> Result<Self> {
        let (team, rank) = ([Team::Blue, Team::Red][index % 2], index / 2);
        let engineer = match (has_nests, team, rank) {
            (true, Team::Blue, 1) => Some(Engineer::Teleport),
            (true, Team::Blue, 3) => Some(Engineer::Walk),
            _ => None,
        };
        Ok(Self {
            id: BotId::new(index as i64 + 1)?,
            team,
            class: if engineer.is_some() { ENGINEER } else { CLASSES[rank % CLASSES.len()] },
            engineer,
            nest: None,
            rng: Rng::new(seed, Stream::Bot(index)),
            score: Score::default(),
            driven: false,
            alive: false,
            spawns_at: 0,
            area,
            position: area.center(),
            facing: Vec3::X,
            view_angles: Vec3::ZERO,
            life: Life::default(),
            buttons: 0,
        })
    }

    pub(super) fn spawn(&mut self, area: Area<'a>, near: Vec3) {
        (self.alive, self.area, self.position) = (true, area, area.quad().floor_point(near));
        self.life = Life { health: self.class.health, clip: CLIP, has_grenade: true, ..Life::default() };
    }

    pub(super) fn leave(&mut self, spawns_at: u32) {
        (self.alive, self.spawns_at, self.nest, self.life) = (false, spawns_at, None, Life::default());
    }

    pub(super) fn release_controls(&mut self) {
        self.buttons = 0;
    }

    pub(super) fn place(&self) -> Place {
        Place::On(self.area.id(), self.position)
    }

    /// Itself, as the world is told of it.
    pub(super) fn asker(&self) -> Bot {
        Bot::new(self.id, self.team, self.place())
    }

    pub(super) fn errand(&self) -> Option<Errand> {
        self.life.trip.as_ref().map(|trip| trip.errand)
    }

    pub(super) fn is_hurt(&self) -> bool {
        self.life.health < HURT * self.class.health
    }
}
