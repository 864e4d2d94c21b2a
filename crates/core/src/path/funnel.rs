//! Pulls a line taut through a row of gates, as seen from above: the funnel algorithm.

use glam::Vec3;

use super::gates::{Gate, leftness};

/// One side of the funnel: the gate ends that the line would bend round, in order, as a convex chain.
#[derive(Debug, Default)]
struct Chain {
    /// Each with the index of its gate. Those before `first` are passed.
    points: Vec<(usize, Vec3)>,
    first: usize,
}

impl Chain {
    fn restart(&mut self, gate: usize, point: Vec3) {
        self.points.clear();
        self.points.push((gate, point));
        self.first = 0;
    }

    /// The point that bounds the view from the apex.
    fn front(&self) -> (usize, Vec3) {
        self.points[self.first]
    }

    /// `outward` is 1 for the left side and -1 for the right.
    #[inline(always)]
    fn add(&mut self, apex: Vec3, gate: usize, point: Vec3, outward: f64) {
        if leftness(apex, self.front().1, point) * outward <= 0.0 {
            return self.restart(gate, point);
        }
        while let [.., (_, before), (_, last)] = self.points[self.first..]
            && leftness(before, last, point) * outward <= 0.0
        {
            self.points.pop();
        }
        self.points.push((gate, point));
    }
}

/// Scratch memory for the funnel.
#[derive(Debug, Default)]
pub(super) struct Funnel {
    /// Left and right.
    sides: [Chain; 2],
    /// The gate at which the scan for the next corner goes on; `None` to start afresh. Going on from where the last
    /// scan stopped keeps the time linear on a wide bend, where each scan sees far ahead but moves on by one corner.
    resume: Option<usize>,
}

impl Funnel {
    pub(super) fn reserve(&mut self, gates: usize) {
        self.sides.iter_mut().for_each(|side| side.points.reserve(gates));
    }

    /// Calls `leg` for each straight part of the line, with its ends and the gates on it. It ends on the last of those.
    pub(super) fn pull(&mut self, mut apex: Vec3, gates: &[Gate], mut leg: impl FnMut([Vec3; 2], &[Gate])) {
        self.resume = None;
        let mut first = 0;
        while first < gates.len() {
            let (at, corner) = self.next_corner(apex, gates, first);
            leg([apex, corner], &gates[first..=at]);
            (apex, first) = (corner, at + 1);
        }
    }

    /// The first point at which a line from `apex` through `gates[first..]` bends or ends, and the gate that it is on.
    fn next_corner(&mut self, apex: Vec3, gates: &[Gate], first: usize) -> (usize, Vec3) {
        let resume = self.resume.take();
        if resume.is_none() {
            let [left, right] = gates[first].ends;
            // A point, or an edge that the apex is in line with or already past, opens no funnel.
            if leftness(apex, right, left) <= 0.0 {
                return (first, gates[first].closest_to(apex));
            }
            self.sides[0].restart(first, left);
            self.sides[1].restart(first, right);
        }
        for at in resume.unwrap_or(first + 1)..gates.len() {
            let ([new_left, new_right], left, right) =
                (gates[at].ends, self.sides[0].front().1, self.sides[1].front().1);
            if leftness(apex, left, new_right) > 0.0 && leftness(apex, left, new_left) > 0.0 {
                return self.turn(0, gates, at);
            }
            if leftness(apex, right, new_left) < 0.0 && leftness(apex, right, new_right) < 0.0 {
                return self.turn(1, gates, at);
            }
            // A gate that is a single point, or that faces away, is passed where it is nearest.
            if leftness(apex, new_right, new_left) <= 0.0 {
                let corner = gates[at].closest_to(apex);
                return match (leftness(apex, left, corner) > 0.0, leftness(apex, right, corner) < 0.0) {
                    (true, _) => self.turn(0, gates, at),
                    (_, true) => self.turn(1, gates, at),
                    _ => (at, corner),
                };
            }
            self.sides[0].add(apex, at, new_left, 1.0);
            self.sides[1].add(apex, at, new_right, -1.0);
        }
        self.sides[0].front()
    }

    /// Bends the line round the front of one side, because gate `at` lies beyond it.
    fn turn(&mut self, side: usize, gates: &[Gate], at: usize) -> (usize, Vec3) {
        let corner = self.sides[side].front();
        self.sides[side].first += 1;
        // Close to the corner a fresh scan is as quick, and it copes with gates that are in line with the corner.
        if self.sides[side].first < self.sides[side].points.len() && at - corner.0 > 8 {
            self.sides[1 - side].restart(at - 1, gates[at - 1].ends[1 - side]);
            self.resume = Some(at);
        }
        corner
    }
}
