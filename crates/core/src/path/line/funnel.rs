//! Pulls a line taut through a row of portals, as seen from above: the funnel algorithm.

use glam::Vec3;

use super::portal::{Portal, leftness};

/// One side of the funnel: the portal ends that the line would bend round, in order, as a convex chain.
#[derive(Debug, Default)]
struct Chain {
    /// Each with the index of its portal. Those before `first` are passed.
    points: Vec<(usize, Vec3)>,
    first: usize,
}

impl Chain {
    fn restart(&mut self, portal: usize, point: Vec3) {
        self.points.clear();
        self.points.push((portal, point));
        self.first = 0;
    }

    /// The point that bounds the view from the apex.
    fn front(&self) -> (usize, Vec3) {
        self.points[self.first]
    }

    /// `outward` is 1 for the left side and -1 for the right.
    #[inline(always)]
    fn add(&mut self, apex: Vec3, portal: usize, point: Vec3, outward: f64) {
        if leftness(apex, self.front().1, point) * outward <= 0.0 {
            return self.restart(portal, point);
        }
        while let [.., (_, before), (_, last)] = self.points[self.first..]
            && leftness(before, last, point) * outward <= 0.0
        {
            self.points.pop();
        }
        self.points.push((portal, point));
    }
}

/// Scratch memory for the funnel.
#[derive(Debug, Default)]
pub(super) struct Funnel {
    /// Left and right.
    sides: [Chain; 2],
    /// The portal at which the scan for the next corner goes on; `None` to start afresh. Going on from where the last
    /// scan stopped keeps the time linear on a wide bend, where each scan sees far ahead but moves on by one corner.
    resume: Option<usize>,
}

impl Funnel {
    pub(super) fn reserve(&mut self, portals: usize) {
        self.sides.iter_mut().for_each(|side| side.points.reserve(portals));
    }

    /// Calls `leg` for each straight part of the line, with its ends and the portals on it. It ends on the last of those.
    pub(super) fn pull(
        &mut self,
        mut apex: Vec3,
        portals: &[Portal],
        mut leg: impl FnMut([Vec3; 2], &[Portal]),
    ) {
        self.resume = None;
        let mut first = 0;
        while first < portals.len() {
            let (at, corner) = self.next_corner(apex, portals, first);
            leg([apex, corner], &portals[first..=at]);
            (apex, first) = (corner, at + 1);
        }
    }

    /// The first point at which a line from `apex` through `portals[first..]` bends or ends, and the portal that it is on.
    fn next_corner(&mut self, apex: Vec3, portals: &[Portal], first: usize) -> (usize, Vec3) {
        let resume = self.resume.take();
        if resume.is_none() {
            let [left, right] = portals[first].ends;
            // A point, or an edge that the apex is in line with or already past, opens no funnel.
            if leftness(apex, right, left) <= 0.0 {
                return (first, portals[first].closest_to(apex));
            }
            self.sides[0].restart(first, left);
            self.sides[1].restart(first, right);
        }
        for at in resume.unwrap_or(first + 1)..portals.len() {
            let ([new_left, new_right], left, right) =
                (portals[at].ends, self.sides[0].front().1, self.sides[1].front().1);
            if leftness(apex, left, new_right) > 0.0 && leftness(apex, left, new_left) > 0.0 {
                return self.turn(0, portals, at);
            }
            if leftness(apex, right, new_left) < 0.0 && leftness(apex, right, new_right) < 0.0 {
                return self.turn(1, portals, at);
            }
            // A portal that is a single point, or that faces away, is passed where it is nearest.
            if leftness(apex, new_right, new_left) <= 0.0 {
                let corner = portals[at].closest_to(apex);
                return match (leftness(apex, left, corner) > 0.0, leftness(apex, right, corner) < 0.0) {
                    (true, _) => self.turn(0, portals, at),
                    (_, true) => self.turn(1, portals, at),
                    _ => (at, corner),
                };
            }
            self.sides[0].add(apex, at, new_left, 1.0);
            self.sides[1].add(apex, at, new_right, -1.0);
        }
        self.sides[0].front()
    }

    /// Bends the line round the front of one side, because portal `at` lies beyond it.
    fn turn(&mut self, side: usize, portals: &[Portal], at: usize) -> (usize, Vec3) {
        let corner = self.sides[side].front();
        self.sides[side].first += 1;
        // Close to the corner a fresh scan is as quick, and it copes with portals that are in line with the corner.
        if self.sides[side].first < self.sides[side].points.len() && at - corner.0 > 8 {
            self.sides[1 - side].restart(at - 1, portals[at - 1].ends[1 - side]);
            self.resume = Some(at);
        }
        corner
    }
}
