//! Notices that a bot makes no progress, and tries one way after another to slip free.

use glam::Vec2;

use super::guidance::Motion;
use crate::bot::Profile;
use crate::level::Level;
use crate::mesh::{AreaIndex, Ray, area_flags};

/// A sidestep needs this much floor beside the bot's middle, and as much more as it covers in the time to stop.
const SIDESTEP_ROOM: f32 = 4.0;
const STOPPING_SECONDS: f32 = 0.1;
/// Getting this much further along the path is progress.
const PROGRESS: f32 = 12.0;
/// A bot that is pushed back further than this need not make up the rest before it progresses again.
const MAX_SETBACK: f32 = 96.0;
/// Seconds without progress before the first attempt, and the length of each.
const ATTEMPT_SECONDS: f64 = 0.45;
/// An attempt that works is kept up for this distance, so that the bot gets past the obstacle.
const CLEAR_DISTANCE: f32 = 36.0;
/// After a longer pause between two updates, the plugin was not moving the bot.
pub(super) const MAX_UPDATE_GAP: f64 = 1.0;
/// A bot that bodies keep from making progress for this many seconds looks for a way round them.
const JAM_SECONDS: f64 = 5.0;

/// What a bot does differently to get free.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Slip {
    /// How far to the left of the path it heads.
    pub(super) sidestep: f32,
    pub(super) jump: bool,
    pub(super) crouch: bool,
}

const fn sidestep(sidestep: f32, crouch: bool) -> Slip {
    Slip { sidestep, jump: false, crouch }
}

const JUMP: Slip = Slip { sidestep: 0.0, jump: true, crouch: false };
/// A jump lasts longer than one attempt.
const ATTEMPTS: [Slip; 6] =
    [sidestep(48.0, false), sidestep(-48.0, false), sidestep(-48.0, false), JUMP, JUMP, sidestep(0.0, true)];

impl Slip {
    /// The same without a sidestep that would take the bot off the mesh and perhaps over a cliff, and without what the
    /// area's marks forbid. `forward` is the direction of its leg.
    pub(super) fn made_safe(
        self,
        level: &Level,
        profile: &Profile,
        area: AreaIndex,
        motion: &Motion,
        forward: Vec2,
    ) -> Self {
        let (mesh, flags) = (level.mesh(), level.mesh().flags[area]);
        let has_room = || {
            let direction = forward.perp() * self.sidestep.signum();
            let length =
                SIDESTEP_ROOM + motion.velocity.truncate().dot(direction).max(0.0) * STOPPING_SECONDS;
            let from = mesh.quads[area].floor_point(motion.position).truncate();
            let beyond_edge = (motion.position.truncate() - from).dot(direction).max(0.0);
            let ray = Ray { from, area, direction, length: length + beyond_edge };
            mesh.cast(ray, &profile.agility(), |_| true).0 == ray.length
        };
        let may_step = self.sidestep != 0.0 && flags & area_flags::PRECISE == 0 && has_room();
        Self {
            sidestep: if may_step { self.sidestep } else { 0.0 },
            jump: self.jump && flags & area_flags::NO_JUMP == 0,
            ..self
        }
    }
}

/// How a bot's walk is going.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// It has just made progress.
    Progressed,
    /// It is walking, or trying to slip free.
    Trying,
    /// Something other than a body has just taken it a long way back.
    SetBack,
    /// It has just found that it is not getting on.
    Stalled,
    /// Bodies have held it up for long. The count starts over.
    Jammed,
    /// Every attempt has failed. They start over.
    Stuck,
}

#[derive(Debug, Default)]
pub(super) struct StuckMonitor {
    last_update: Option<f64>,
    /// The length left at the last update; `None` after the path has changed.
    last_left: Option<f32>,
    /// Since the last progress.
    gained: f32,
    stalled_for: f64,
    is_set_back: bool,
    /// The seconds for which bodies have been in its way since it last got further than ever.
    hindered_for: f64,
    /// How far bodies have made it give way since then.
    given_up: f32,
    pub(super) slip: Slip,
    /// The progress that is still to be made with `slip`.
    slip_left: f32,
}

impl StuckMonitor {
    /// A new path has another length, but it does not restart the clock: a wedged chaser must still get stuck.
    pub(super) fn path_changed(&mut self, left: f32) {
        self.last_left = Some(left);
    }

    /// The bot now tries another link, which is not to blame for the time spent so far.
    pub(super) fn link_changed(&mut self) {
        self.gained = self.gained.max(0.0);
        self.stalled_for = self.stalled_for.min((ATTEMPTS.len() - 2) as f64 * ATTEMPT_SECONDS);
    }

    pub(super) fn is_held_up(&self) -> bool {
        self.stalled_for >= ATTEMPT_SECONDS
    }

    /// The seconds for which bodies have kept the bot from getting further than it has been.
    pub(super) fn hindered_for(&self) -> f64 {
        self.hindered_for
    }

    /// `is_hindered` says that a body is in the bot's way, which is no fault of the ground.
    pub(super) fn update(&mut self, now: f64, left: f32, is_hindered: bool) -> Pace {
        let elapsed = self.last_update.replace(now).map_or(0.0, |last| now - last);
        if elapsed > MAX_UPDATE_GAP {
            *self = Self { last_update: Some(now), last_left: Some(left), ..Self::default() };
            return Pace::Trying;
        }
        let step = self.last_left.replace(left).map_or(0.0, |last| last - left);
        self.gained = (self.gained + step).max(-MAX_SETBACK);
        if self.gained == -MAX_SETBACK && !is_hindered && !std::mem::replace(&mut self.is_set_back, true) {
            return Pace::SetBack;
        }
        if is_hindered && self.gained < 0.0 {
            self.given_up -= std::mem::take(&mut self.gained);
        }
        if self.gained >= PROGRESS {
            self.slip_left -= self.gained;
            self.given_up = (self.given_up - self.gained).max(0.0);
            (self.gained, self.stalled_for, self.is_set_back) = (0.0, 0.0, false);
            if self.given_up == 0.0 {
                self.hindered_for = 0.0;
            }
            if self.slip_left <= 0.0 {
                self.slip = Slip::default();
            }
            return Pace::Progressed;
        }
        if is_hindered { self.wait(elapsed) } else { self.struggle(elapsed) }
    }

    fn wait(&mut self, elapsed: f64) -> Pace {
        // The clock runs back, so that free moments in a crowd do not add up to a stuck.
        (self.stalled_for, self.slip) = ((self.stalled_for - elapsed).max(0.0), Slip::default());
        self.hindered_for += elapsed;
        if self.hindered_for < JAM_SECONDS {
            return Pace::Trying;
        }
        (self.hindered_for, self.given_up) = (0.0, 0.0);
        Pace::Jammed
    }

    fn struggle(&mut self, elapsed: f64) -> Pace {
        let was_held_up = self.is_held_up();
        self.stalled_for += elapsed;
        let Some(attempt) = ((self.stalled_for / ATTEMPT_SECONDS) as usize).checked_sub(1) else {
            return Pace::Trying;
        };
        let Some(&slip) = ATTEMPTS.get(attempt) else {
            (self.gained, self.stalled_for, self.slip) = (0.0, 0.0, Slip::default());
            return Pace::Stuck;
        };
        (self.slip, self.slip_left) = (slip, CLEAR_DISTANCE);
        if was_held_up { Pace::Trying } else { Pace::Stalled }
    }
}
