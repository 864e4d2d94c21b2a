//! One moment of a game, as its caller sees it.

use glam::Vec3;

use super::ObserveError;
use crate::error::{Result, within};
use crate::limits;
use crate::player::{BotId, Team};

/// The state of the game at one moment. Keep one and refill it, and observing allocates nothing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The wave or round number.
    pub round: u32,
    /// Whether the round has ended since the previous frame.
    pub round_ended: bool,
    /// Who won it. Read only when `round_ended` is set.
    pub winner: Option<Team>,
    /// RED's score. Only its rises matter.
    pub red_score: i32,
    /// BLU's score. Only its rises matter.
    pub blue_score: i32,
    /// Everyone on a team, alive or dead, in any order.
    pub players: Vec<Player>,
    /// The active bombs, or the game's like of them. The one that sets the front is observed.
    pub objectives: Vec<Objective>,
    /// Health and ammo packs, in the same order in every frame. Those past the last slot are left out.
    pub pickups: Vec<Pickup>,
}

/// Where something is and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// In Hammer units.
    pub position: Vec3,
    /// Pitch, yaw and roll, in degrees.
    pub rotation: Vec3,
    /// In units a second.
    pub velocity: Vec3,
}

/// A player's counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// As on the scoreboard.
    pub points: i32,
    /// Objectives delivered.
    pub captures: i32,
    /// Deaths by its own hand.
    pub self_inflicted_deaths: i32,
    /// Kills it helped with.
    pub assists: i32,
    /// Carriers killed.
    pub defences: i32,
    /// Attempts to deliver the objective.
    pub shots: i32,
    /// Players killed.
    pub kills: i32,
}

/// A bot or a person in a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// Its number.
    pub bot: BotId,
    /// Its team.
    pub team: Team,
    /// Whether a person is playing. Replays note it; it is no column of the observation.
    pub human: bool,
    /// Its feet, its view angles and its velocity.
    pub body: Body,
    /// In hit points.
    pub health: f32,
    /// Stands on something.
    pub on_ground: bool,
    /// Has a speed boost.
    pub speed_boosted: bool,
    /// Is dead.
    pub dead: bool,
    /// Is in the air from a jump.
    pub jumped: bool,
    /// Has jumped again in the air.
    pub double_jumped: bool,
    /// The game's class number.
    pub class: i32,
    /// The slot of the weapon in hand, -1 for none.
    pub weapon_slot: i32,
    /// Its counts.
    pub score: Score,
}

impl Player {
    /// A living bot with all else zero.
    pub fn new(bot: BotId, team: Team) -> Self {
        Self {
            bot,
            team,
            human: false,
            body: Body::default(),
            health: 0.0,
            on_ground: false,
            speed_boosted: false,
            dead: false,
            jumped: false,
            double_jumped: false,
            class: 0,
            weapon_slot: 0,
            score: Score::default(),
        }
    }
}

/// A bomb, a flag or the like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Objective {
    /// Any number that stays with it from frame to frame.
    pub id: i32,
    /// While it is carried, the position and velocity of its carrier stand in for these.
    pub body: Body,
    /// Who carries it: one of the frame's players.
    pub carrier: Option<BotId>,
}

impl Objective {
    /// An objective with this id, place and carrier.
    pub fn new(id: i32, body: Body, carrier: Option<BotId>) -> Self {
        Self { id, body, carrier }
    }
}

/// A health or ammo pack.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pickup {
    /// Can be taken now.
    pub available: bool,
    /// Seconds until it comes back; 0 when it is there, or will not return.
    pub returns_in: f32,
}

impl Pickup {
    /// A pickup in this state.
    pub fn new(available: bool, returns_in: f32) -> Self {
        Self { available, returns_in }
    }
}

impl Body {
    fn check(&self, owner: &'static str, index: usize) -> Result<()> {
        let fields = [(self.position, "position"), (self.rotation, "rotation"), (self.velocity, "velocity")];
        fields.into_iter().try_for_each(|(value, field)| finite(value.is_finite(), owner, index, field))
    }
}

fn finite(is_finite: bool, owner: &'static str, index: usize, field: &'static str) -> Result<()> {
    if is_finite { Ok(()) } else { Err(ObserveError::NotFinite { owner, index, field }.into()) }
}

impl Frame {
    /// Refuses all that would make an observation meaningless.
    pub(super) fn check(&self) -> Result<()> {
        within(self.players.len(), limits::BOTS, "players in a frame")?;
        within(self.objectives.len(), limits::BOMBS, "objectives in a frame")?;
        let mut present = [false; limits::BOTS];
        for player in &self.players {
            let bot = player.bot.index();
            if std::mem::replace(&mut present[bot], true) {
                return Err(ObserveError::Twice { owner: "player", id: bot as i64 }.into());
            }
            player.body.check("player", bot)?;
            finite(player.health.is_finite(), "player", bot, "health")?;
        }
        for (index, objective) in self.objectives.iter().enumerate() {
            if self.objectives[..index].iter().any(|earlier| earlier.id == objective.id) {
                return Err(ObserveError::Twice { owner: "objective", id: objective.id.into() }.into());
            }
            objective.body.check("objective", index)?;
            if let Some(carrier) = objective.carrier.filter(|carrier| !present[carrier.index()]) {
                return Err(ObserveError::AbsentCarrier { index, bot: carrier.index() }.into());
            }
        }
        let mut pickups = self.pickups.iter().enumerate();
        pickups
            .try_for_each(|(index, pickup)| finite(pickup.returns_in.is_finite(), "pickup", index, "timer"))
    }
}
