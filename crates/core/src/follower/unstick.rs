//! Notices that a bot makes no progress, and tries one way after another to slip free.

/// Getting this much further along the path is progress.
const PROGRESS: f32 = 12.0;
/// A bot that is pushed back further than this need not make up the rest before it progresses again.
const MAX_SETBACK: f32 = 96.0;
/// Seconds without progress before the first attempt, and the length of each.
const ATTEMPT_SECONDS: f64 = 0.45;
/// An attempt that works is kept up for this distance, so that the bot gets past the obstacle.
const CLEAR_DISTANCE: f32 = 36.0;
/// After a longer pause between two updates, the plugin was not moving the bot.
const MAX_UPDATE_GAP: f64 = 1.0;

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

/// How a bot's walk is going.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// It has just made progress.
    Progressed,
    /// It is walking, or trying to slip free.
    Trying,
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
    pub(super) slip: Slip,
    /// The progress that is still to be made with `slip`.
    slip_left: f32,
}

impl StuckMonitor {
    /// A new path has another length, but it does not restart the clock: a wedged chaser must still get stuck.
    pub(super) fn path_changed(&mut self, left: f32) {
        self.last_left = Some(left);
    }

    pub(super) fn is_held_up(&self) -> bool {
        self.stalled_for >= ATTEMPT_SECONDS
    }

    pub(super) fn update(&mut self, now: f64, left: f32) -> Pace {
        let elapsed = self.last_update.replace(now).map_or(0.0, |last| now - last);
        self.stalled_for = if elapsed > MAX_UPDATE_GAP { 0.0 } else { self.stalled_for + elapsed };
        self.gained =
            (self.gained + self.last_left.replace(left).map_or(0.0, |last| last - left)).max(-MAX_SETBACK);
        if self.gained >= PROGRESS {
            self.slip_left -= self.gained;
            (self.gained, self.stalled_for) = (0.0, 0.0);
            if self.slip_left <= 0.0 {
                self.slip = Slip::default();
            }
            return Pace::Progressed;
        }
        let Some(attempt) = ((self.stalled_for / ATTEMPT_SECONDS) as usize).checked_sub(1) else {
            return Pace::Trying;
        };
        let Some(&slip) = ATTEMPTS.get(attempt) else {
            (self.gained, self.stalled_for, self.slip) = (0.0, 0.0, Slip::default());
            return Pace::Stuck;
        };
        (self.slip, self.slip_left) = (slip, CLEAR_DISTANCE);
        Pace::Trying
    }
}
