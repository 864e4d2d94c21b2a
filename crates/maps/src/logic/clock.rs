//! The map's logic on a wave's clock. Only entities that matter to robots or to the wave take part.

use super::Run;
use super::orders::reaches_beyond;
use super::queue::Message;

impl Run {
    /// From here on nothing happens but through [`Run::deliver_due`], and timers tick.
    pub(crate) fn start_clock(&mut self) {
        self.queue.clock = Some(self.queue.now);
        let wiring = self.wiring.clone();
        wiring.of_class("logic_timer").iter().for_each(|&timer| self.restart_timer(timer));
    }

    /// Returns the steps that were taken on the clock. What is pending is left for [`Run::settle`].
    pub(crate) fn stop_clock(&mut self) -> usize {
        self.queue.clock = None;
        self.queue.rest()
    }

    /// The steps that the logic has taken up to its last rest.
    pub(crate) fn all_steps(&self) -> usize {
        self.queue.all_steps
    }

    /// In microseconds since the clock was started.
    pub(crate) fn set_clock(&mut self, time: u64) {
        self.queue.now = self.queue.clock.unwrap_or(0).saturating_add(time);
    }

    /// When the next message is due, in microseconds since the clock was started.
    pub(crate) fn next_due(&self) -> Option<u64> {
        self.queue.next_due().map(|due| due.saturating_sub(self.queue.clock.unwrap_or(0)))
    }

    /// Once `AddOutput` has changed the wiring, any entity may matter.
    pub(super) fn takes_part(&self, entity: usize) -> bool {
        !self.rewired.is_empty() || self.wiring.matters(entity)
    }

    /// Whether sending this can change anything on the clock.
    pub(crate) fn matters(&self, target: &str, input: &str, parameter: &str) -> bool {
        match super::scripts::Origin::of_input(input, parameter) {
            Some(script) => !self.scripts.certain_fires(&script).is_empty(),
            None => {
                reaches_beyond(input)
                    || input.eq_ignore_ascii_case("AddOutput")
                    || self.wiring.targets(target, None).iter().any(|&at| self.takes_part(at))
            }
        }
    }

    /// A random interval is taken at its mean.
    pub(super) fn restart_timer(&mut self, timer: usize) {
        self.status[timer].moves = self.status[timer].moves.wrapping_add(1);
        if self.queue.clock.is_some() && self.is_enabled(timer) && self.takes_part(timer) {
            let number = |key| self.entities()[timer].number(key);
            let mean = (number("LowerRandomBound") + number("UpperRandomBound")) / 2.0;
            let interval = if number("UseRandomTime") == 0.0 { number("RefireTime") } else { mean };
            self.queue.push(interval.max(0.01), None, Message::Timer(timer, self.status[timer].moves));
        }
    }

    pub(super) fn timer_elapses(&mut self, timer: usize, restarts: u16) {
        if self.queue.clock.is_some() && self.status[timer].moves == restarts && !self.queue.is_cut(timer) {
            self.fire_timer(timer);
            // One whose outputs are used up would tick for nothing.
            self.queue.count_firing(timer);
            self.restart_timer(timer);
        }
    }
}
