//! The bodies that matter to one follower, and who must make way for whom.

use glam::{Vec2, Vec3};

use super::bodies::{Body, Claim, Crowd};
use super::sweep::Obstacle;
use crate::mesh::AreaIndex;
use crate::player::BotId;
use crate::settings::SolidBodies;

/// The most bodies that a follower steers round, and the widest gap between two boxes at which one counts.
const NEIGHBORS: usize = 10;
const NEIGHBOR_GAP: f32 = 72.0;
/// It looks for oncoming bodies this far ahead, and this far to its right.
const LOOK_AHEAD: f32 = 400.0;
const LOOK_ASIDE: f32 = 128.0;
/// An oncoming body is passed already if it is to the left by this many times the two boxes' half widths.
const PASSING_ROOM: f32 = 1.3;
/// The gap that a follower keeps from other boxes, if it has that much.
const BODY_MARGIN: f32 = 0.1;
/// A body presses on a follower from this gap on.
const SPACE_GAP: f32 = 36.0;
/// Boxes that are nearer than this touch. Those that reach this far into each other are evidently not solid.
const TOUCH: f32 = 8.0;
/// A body with a claim is taken to come on at this share of its top speed.
const PUSH_SHARE: f32 = 0.8;

/// A follower whose body has just been reported.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Walker {
    pub(crate) id: BotId,
    /// The area of its path that it is on or beside.
    pub(crate) area: AreaIndex,
    /// Where it would go if it were alone, of length 1; zero to stand.
    pub(crate) way: Vec2,
    /// The length of its path that is left.
    pub(crate) left: f32,
    pub(crate) goal: Vec3,
    /// The seconds for which bodies have kept it from getting further.
    pub(crate) hindered_for: f64,
    pub(crate) is_stalled: bool,
    /// Whether it may leave its line.
    pub(crate) is_free: bool,
    /// Whether it may wait where it is.
    pub(crate) may_stand: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Neighbor {
    /// The least is the most important.
    rank: f32,
    pub(super) obstacle: Obstacle,
    /// The claim for which the walker must make room.
    pub(super) claim: Option<Claim>,
    /// Whether it goes the walker's way.
    pub(super) is_ahead_in_line: bool,
}

/// What one walker sees.
#[derive(Debug, Default)]
pub(super) struct Neighbors {
    nearest: [Neighbor; NEIGHBORS],
    count: usize,
    /// The oncoming bodies that are not yet passed, and how far to the left the last of them is.
    oncoming: usize,
    oncoming_aside: f32,
    /// Points away from the near bodies that are not leaving. Each adds up to 1, when it touches.
    pub(super) pressure: Vec2,
    pub(super) touches_goal: bool,
    /// The oldest claim of those that queue right behind the walker.
    pub(super) backing: Option<Claim>,
}

impl Neighbors {
    pub(super) fn of(crowd: &Crowd, now: f64, solid: SolidBodies, walker: &Walker) -> Self {
        let (me, mut found) = (&crowd.bodies[walker.id.index()], Self::default());
        let (position, look) = (me.position.truncate(), LOOK_AHEAD.min(walker.left + me.figure.width));
        let (ahead, around) =
            (position + walker.way * look, (me.figure.width + crowd.widest) / 2.0 + NEIGHBOR_GAP);
        crowd.near(now, [position.min(ahead) - around, position.max(ahead) + around], |index, other| {
            if index != walker.id.index() && solid.collide(me.figure.team, other.figure.team) {
                found.add(walker, me, other, look, index < walker.id.index());
            }
        });
        found
    }

    pub(super) fn list(&self) -> &[Neighbor] {
        &self.nearest[..self.count]
    }

    /// Streams of bodies pass on one side. A single one that is well to the right already is passed as it comes.
    pub(super) fn call_for_keeping_right(&self, width: f32) -> bool {
        self.oncoming > 1 || self.oncoming == 1 && self.oncoming_aside > -width / 2.0
    }

    #[inline]
    fn add(&mut self, walker: &Walker, me: &Body, other: &Body, look: f32, wins_ties: bool) {
        let (way, rise) = (walker.way, other.position.z - me.position.z);
        let (offset, size) =
            ((other.position - me.position).truncate(), (me.figure.width + other.figure.width) / 2.0);
        let gap = offset.abs().max_element() - size;
        // A body that is further away may be higher or lower on the same slope.
        let slope = gap.max(0.0) / 2.0;
        if rise >= me.figure.height + slope || -rise >= other.figure.height + slope || gap < -TOUCH {
            return;
        }
        let (front, aside) = (offset.dot(way), way.perp_dot(offset));
        let heading = if other.way == Vec2::ZERO { other.velocity / other.top_speed } else { other.way };
        let is_oncoming = heading.dot(way) < -0.5;
        if is_oncoming && front > 0.0 && front < look && aside > -LOOK_ASIDE && aside < size * PASSING_ROOM {
            (self.oncoming, self.oncoming_aside) = (self.oncoming + 1, aside);
        }
        if gap > NEIGHBOR_GAP {
            return;
        }
        // A walker goes straight up to a body that stands on its goal, such as the one that it chases.
        if walker.left < 3.0 * size && other.way == Vec2::ZERO && other.covers(walker.goal) {
            self.touches_goal |= gap < TOUCH;
            return;
        }
        // Both bodies work out the same lead, with opposite signs.
        let lead = offset.dot(way + other.way);
        let is_ahead = lead > 0.0 || lead == 0.0 && wins_ties;
        if !is_ahead && gap < size && other.way.dot(way) > 0.0 {
            let pressing = other
                .push
                .map(|(claim, _)| claim)
                .filter(|claim| claim.depth == 0 && claim.owner != walker.id);
            self.backing = Claim::older(self.backing, pressing);
        }
        let push = other.push.filter(|&(claim, _)| match me.push {
            _ if claim.depth == 0 && other.way.dot(way) > 0.0 => is_ahead,
            Some((own, _)) => claim < own,
            None => claim.owner != walker.id,
        });
        // A claim counts for its coming on. That the body will get out of the way is believed only once it does.
        let coming = push.map(|(_, direction)| direction).filter(|direction| direction.dot(offset) < 0.0);
        let velocity = coming.map_or(other.velocity, |direction| direction * other.top_speed * PUSH_SHARE);
        let toward = offset.normalize_or_zero();
        let leaving = (velocity.dot(toward) / me.top_speed).clamp(0.0, 1.0);
        self.pressure -= toward * (1.0 - gap / SPACE_GAP).max(0.0) * (1.0 - leaving);
        let half = size + (gap - 0.5).min(BODY_MARGIN);
        self.keep(Neighbor {
            rank: gap - front / 3.0,
            obstacle: Obstacle { low: offset - half, high: offset + half, velocity },
            claim: push.map(|(claim, _)| claim),
            is_ahead_in_line: other.way.dot(way) > 0.3,
        });
    }

    fn keep(&mut self, neighbor: Neighbor) {
        if self.count < NEIGHBORS {
            self.nearest[self.count] = neighbor;
            self.count += 1;
        } else if let Some(last) = self.nearest.iter_mut().max_by(|a, b| a.rank.total_cmp(&b.rank))
            && last.rank > neighbor.rank
        {
            *last = neighbor;
        }
    }
}
