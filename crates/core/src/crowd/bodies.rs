//! Where every body is, and which ones are near a place.

use glam::{Vec2, Vec3};

use crate::error::{Error, Result, not_negative};
use crate::level::Level;
use crate::limits;
use crate::player::{BotId, Team};

/// A body that has not been reported for this many seconds is gone.
const MAX_AGE: f64 = 0.5;
/// A body belongs to its follower for this many seconds after each update.
pub(super) const GUIDED_SECONDS: f64 = 0.15;
/// A follower's choice of direction among bodies holds for up to this many seconds, which is two ticks of TF2.
const CHOICE_SECONDS: f64 = 0.03;
/// The largest width or height of a reported body, such as a tank.
const MAX_SIZE: f32 = 256.0;
/// The map is cut into strips of this width along x and along y. Strips that are [`STRIPS`] apart share a set.
const STRIP_WIDTH: f32 = 64.0;
const STRIPS: usize = 128;
/// The speed that a body is taken to be able to run at until it has been seen running.
const USUAL_SPEED: f32 = 230.0;

/// A bit for each bot number.
type Set = [u64; limits::BOTS / 64];

/// A body's team and the size of its box.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Figure {
    pub(crate) team: Option<Team>,
    pub(crate) width: f32,
    pub(crate) height: f32,
}

impl Figure {
    /// A size of 0 stands for that of the game's player.
    pub(crate) fn checked(level: &Level, team: Option<Team>, hull: [f32; 2]) -> Result<Self> {
        let size = |index: usize, what| match not_negative(hull[index], what)? {
            0.0 => Ok(level.mesh().player_hull()[index]),
            size if size <= MAX_SIZE => Ok(size),
            size => Err(Error::BadArgument(format!("{what} is {size}, and the most is {MAX_SIZE}"))),
        };
        Ok(Self { team, width: size(0, "the body's width")?, height: size(1, "the body's height")? })
    }
}

/// A claim to go first. Of two the lesser wins.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Claim {
    /// When the bot that started it was first held up, and that bot.
    pub(super) since: f64,
    pub(super) owner: BotId,
    /// How many bodies it has been passed through, each making way for the one before.
    pub(super) depth: u32,
}

impl Claim {
    pub(super) fn older(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        if one.is_none() || other.is_some() && other < one { other } else { one }
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Body {
    pub(super) figure: Figure,
    pub(super) position: Vec3,
    pub(super) velocity: Vec2,
    /// The fastest that it has lately run.
    pub(super) top_speed: f32,
    /// `None` for a number that has no body.
    seen_at: Option<f64>,
    /// When a follower last steered it.
    pub(super) guided_at: Option<f64>,
    /// Where its path leads, of length 1; zero if it stands, or is not a follower.
    pub(super) way: Vec2,
    /// While it is held up or makes way: its claim, and the direction in which it needs room.
    pub(super) push: Option<(Claim, Vec2)>,
    /// When its own claim began, and when it was last hindered.
    pub(super) held_since: Option<f64>,
    pub(super) hindered_at: f64,
    /// The oldest claim of those that queue right behind it. It presses that one too, or it would be pushed into them.
    pub(super) backing: Option<Claim>,
    /// The direction that it last took round other bodies.
    pub(super) last_dodge: Vec2,
}

impl Body {
    /// Whether a follower is steering it.
    fn is_guided(&self, now: f64) -> bool {
        self.guided_at.is_some_and(|time| now - time <= GUIDED_SECONDS)
    }

    /// Whether a point lies in its box, or a little under it.
    pub(super) fn covers(&self, point: Vec3) -> bool {
        let offset = (point - self.position).abs();
        offset.x.max(offset.y) < self.figure.width / 2.0 && offset.z < self.figure.height
    }
}

/// The bodies of followers, and those that the caller reports.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// By bot number. Empty until one is reported, like `strips`.
    pub(super) bodies: Vec<Body>,
    /// Per strip: the bodies in it along x, and along y.
    strips: Vec<[Set; 2]>,
    /// The greatest width of any body in this round.
    pub(super) widest: f32,
}

fn strip(coordinate: f32) -> i32 {
    // The offset makes the cast round down.
    (coordinate / STRIP_WIDTH + 65_536.0) as i32
}

impl Crowd {
    pub(crate) fn clear(&mut self) {
        self.widest = 0.0;
        self.bodies.fill(Body::default());
        self.strips.fill(Default::default());
    }

    pub(crate) fn remove(&mut self, id: BotId) {
        if id.index() < self.bodies.len() {
            self.mark(id, false);
            self.bodies[id.index()] = Body::default();
        }
    }

    pub(crate) fn report(&mut self, now: f64, id: BotId, figure: Figure, position: Vec3, velocity: Vec3) {
        self.bodies.resize(limits::BOTS, Body::default());
        self.strips.resize(STRIPS, Default::default());
        self.widest = self.widest.max(figure.width);
        self.mark(id, false);
        let (body, velocity) = (&mut self.bodies[id.index()], velocity.truncate());
        let faded = body.top_speed * (1.0 - (now - body.seen_at.unwrap_or(now)) as f32 / 4.0);
        let top_speed = faded.max(velocity.length()).max(USUAL_SPEED);
        if !body.is_guided(now) {
            (body.way, body.push) = (Vec2::ZERO, None);
        }
        *body = Body { figure, position, velocity, top_speed, seen_at: Some(now), ..*body };
        self.mark(id, true);
    }

    /// Whether a follower whose body has been reported must look at the others again. Odd and even numbers take turns.
    pub(crate) fn is_due(&self, now: f64, id: BotId) -> bool {
        let period = |time: f64| (time / CHOICE_SECONDS + id.index() as f64 / 2.0 + 0.25) as u64;
        self.bodies[id.index()].guided_at.is_none_or(|time| time == now || period(time) != period(now))
    }

    /// Reports a body, unless a follower is moving it and so knows better.
    pub(crate) fn report_unguided(
        &mut self,
        now: f64,
        id: BotId,
        figure: Figure,
        position: Vec3,
        velocity: Vec3,
    ) {
        if !self.bodies.get(id.index()).is_some_and(|body| body.is_guided(now)) {
            self.report(now, id, figure, position, velocity);
        }
    }

    /// Moves a body whose figure is known from an earlier report.
    pub(crate) fn report_again(&mut self, now: f64, id: BotId, position: Vec3, velocity: Vec3) {
        if let Some(body) = self.bodies.get(id.index()).filter(|body| body.seen_at.is_some()) {
            self.report(now, id, body.figure, position, velocity);
        }
    }

    fn mark(&mut self, id: BotId, is_there: bool) {
        let (position, bit) = (self.bodies[id.index()].position, 1 << (id.index() % 64));
        for axis in 0..2 {
            let word = &mut self.strips[strip(position[axis]) as usize % STRIPS][axis][id.index() / 64];
            *word = if is_there { *word | bit } else { *word & !bit };
        }
    }

    /// Shows `visit` every body whose middle lies in a rectangle, and some that do not, by rising number.
    pub(super) fn near<'a>(
        &'a self,
        now: f64,
        [low, high]: [Vec2; 2],
        mut visit: impl FnMut(usize, &'a Body),
    ) {
        let [along_x, along_y] = [0, 1].map(|axis| {
            let sets = (strip(low[axis])..=strip(high[axis]))
                .map(|strip| self.strips[strip as usize % STRIPS][axis]);
            sets.fold(Set::default(), |all, set| std::array::from_fn(|word| all[word] | set[word]))
        });
        for word in 0..along_x.len() {
            let mut bits = along_x[word] & along_y[word];
            while bits != 0 {
                let index = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if self.bodies[index].seen_at.is_some_and(|time| now - time <= MAX_AGE) {
                    visit(index, &self.bodies[index]);
                }
            }
        }
    }
}
