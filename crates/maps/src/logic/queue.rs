//! The event queue: outputs on their way, delivered in order of time, with bounds against loops.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Run;
use crate::Output;

/// An entity that fires this often while the map settles is in a loop. Real maps reach about ten.
const MAX_FIRINGS: u32 = 100;
/// Bounds the work of settling once, in outputs looked at and inputs delivered. Real maps need a few thousand.
const MAX_STEPS: usize = 500_000;
/// Seconds from the last request until the game recomputes blocked areas.
const RECOMPUTE_DELAY: f32 = 2.0;

#[derive(Clone, Debug)]
pub(super) enum Message {
    /// One of the sender's outputs, by its place among them. Its targets are looked up on arrival.
    Output(Arc<Vec<Output>>, usize),
    /// An input and its parameter, for one entity.
    Input(usize, String, String),
    /// The same for an entity that is taken to exist.
    Assumed(String, String),
    /// A timer elapses, unless it has been restarted since this count of restarts.
    Timer(usize, u16),
    /// An entity fires an output by itself.
    Event(usize, &'static str),
    /// A relay can be triggered again.
    Unlock(usize),
    /// A door ends the movement with this number.
    DoorArrives(usize, u16),
    /// A door has waited after that movement, and closes.
    DoorReturns(usize, u16),
    /// Blocked areas are recomputed, after the capture of the control point with this index, if any.
    Recompute(Option<i32>),
}

/// Microseconds, then the order of arrival.
type Due = (u64, u64);

#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    pub(super) now: u64,
    /// When a wave's clock was started, while it runs.
    pub(super) clock: Option<u64>,
    pushed: u64,
    /// Each message with its sender.
    pending: BTreeMap<Due, (Option<usize>, Message)>,
    recompute: Option<Due>,
    /// How often each entity has fired since the map last settled.
    firings: BTreeMap<usize, u32>,
    /// Since the map last settled.
    pub(super) steps: usize,
    /// Before that.
    pub(super) all_steps: usize,
    /// False while the round is starting.
    pub(super) has_settled: bool,
}

impl Queue {
    pub(super) fn push(&mut self, delay: f32, sender: Option<usize>, message: Message) -> Due {
        let delay = (f64::from(delay.clamp(0.0, 1e6)) * 1e6).round() as u64;
        self.pushed += 1;
        let due = (self.now.saturating_add(delay), self.pushed);
        self.pending.insert(due, (sender, message));
        due
    }

    pub(super) fn next_due(&self) -> Option<u64> {
        self.pending.first_key_value().map(|(&(time, _), _)| time)
    }

    /// Counts one more firing of an entity, and returns how many there are.
    pub(super) fn count_firing(&mut self, entity: usize) -> u32 {
        let firings = self.firings.entry(entity).or_default();
        *firings += 1;
        *firings
    }

    /// Whether an entity has fired so often that it is taken to be in a loop.
    pub(super) fn is_cut(&self, entity: usize) -> bool {
        self.firings.get(&entity).is_some_and(|&firings| firings > MAX_FIRINGS)
    }

    /// Starts the bounds anew. Returns the steps that were taken.
    pub(super) fn rest(&mut self) -> usize {
        self.firings.clear();
        self.all_steps += self.steps;
        self.has_settled = true;
        std::mem::take(&mut self.steps)
    }

    pub(super) fn cancel_from(&mut self, sender: usize) {
        self.steps += self.pending.len() / 16;
        self.pending.retain(|_, (from, _)| *from != Some(sender));
    }
}

impl Run {
    /// Delivers all that is pending, however long its delay. Each enabled timer then fires once.
    pub fn settle(&mut self) {
        let (wiring, mut timers_fired) = (self.wiring.clone(), BTreeSet::new());
        while self.drain() {
            let timers = wiring.of_class("logic_timer");
            self.queue.steps += timers.len() / 16;
            let is_due = |&timer: &usize| self.is_enabled(timer) && timers_fired.insert(timer);
            let due: Vec<_> = timers.iter().copied().filter(is_due).collect();
            if due.is_empty() {
                break;
            }
            due.into_iter().for_each(|timer| self.fire_timer(timer));
        }
        self.queue.rest();
    }

    /// Delivers what is due on the [clock](Run::set_clock). Returns whether there was any.
    pub(crate) fn deliver_due(&mut self) -> bool {
        let before = self.queue.steps;
        while !self.is_exhausted() && self.queue.next_due().is_some_and(|due| due <= self.queue.now) {
            let Some((_, (sender, message))) = self.queue.pending.pop_first() else { break };
            self.queue.steps += 1;
            self.deliver(sender, message);
        }
        self.queue.steps > before
    }

    /// Whether the logic has reached its limit of steps since it was last at rest.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.queue.steps > MAX_STEPS
    }

    /// Returns false if it had to give up.
    fn drain(&mut self) -> bool {
        while self.queue.steps <= MAX_STEPS {
            let Some(((time, _), (sender, message))) = self.queue.pending.pop_first() else { return true };
            self.queue.now = self.queue.now.max(time);
            self.queue.steps += 1;
            self.deliver(sender, message);
        }
        self.queue.pending.clear();
        self.note_limit(
            super::UnfollowedKind::StageLimit,
            format!("The map's logic was stopped after {MAX_STEPS} steps without coming to rest."),
        );
        false
    }

    fn deliver(&mut self, sender: Option<usize>, message: Message) {
        match message {
            Message::Output(outputs, place) => {
                let Output { target, input, parameter, .. } = &outputs[place];
                let targets = self.wiring.targets(target, sender);
                if targets.is_empty() && self.is_assumed(target) {
                    self.accept_beyond(None, input, parameter);
                }
                for entity in targets {
                    self.queue.steps += 1 + (target.len() + parameter.len()) / 64;
                    if self.queue.steps <= MAX_STEPS {
                        self.accept(entity, input, parameter);
                    }
                }
            }
            Message::Input(entity, input, parameter) => _ = self.accept(entity, &input, &parameter),
            Message::Assumed(input, parameter) => _ = self.accept_beyond(None, &input, &parameter),
            Message::Timer(timer, restarts) => self.timer_elapses(timer, restarts),
            Message::Event(entity, event) => self.fire_own_event(entity, event),
            Message::Unlock(relay) => self.status[relay].locked = false,
            Message::DoorArrives(door, moves) if self.status[door].moves == moves => self.door_arrives(door),
            Message::DoorReturns(door, moves) if self.status[door].moves == moves => {
                self.move_door(door, false)
            }
            Message::DoorArrives(..) | Message::DoorReturns(..) => {}
            Message::Recompute(captured) => self.recompute_blocks(captured),
        }
    }

    /// Fires an entity's outputs of one event, such as `OnPass`. Returns the longest delay among them.
    ///
    /// Nothing happens until [`Run::settle`].
    pub fn fire_output(&mut self, entity: usize, event: &str) -> f32 {
        let outputs = self.outputs(entity).clone();
        self.queue.steps += outputs.len() / 4;
        // The game keeps an event's outputs newest first.
        let mut places =
            (0..outputs.len()).rev().filter(|&at| outputs[at].event.eq_ignore_ascii_case(event)).peekable();
        if places.peek().is_none() || !self.status[entity].exists || self.is_looping(entity) {
            return 0.0;
        }
        let mut longest = 0f32;
        for place in places {
            if let Some(times) = outputs[place].times {
                let fired = self.fired.entry((entity, place)).or_default();
                if *fired >= times {
                    continue;
                }
                *fired += 1;
            }
            longest = longest.max(outputs[place].delay);
            self.queue.steps += 1;
            self.queue.push(outputs[place].delay, Some(entity), Message::Output(outputs.clone(), place));
        }
        longest
    }

    pub(super) fn outputs(&self, entity: usize) -> &Arc<Vec<Output>> {
        self.rewired.get(&entity).unwrap_or(&self.entities()[entity].outputs)
    }

    /// Counts one more firing. Blinking lights loop for ever too, and need no note.
    fn is_looping(&mut self, entity: usize) -> bool {
        let firings = self.queue.count_firing(entity);
        let is_new = firings > MAX_FIRINGS && self.was_cut.insert(entity);
        // Over a whole wave an entity can fire this often with no loop.
        if is_new && self.queue.clock.is_none() && self.wiring.leads_to_navigation(entity) {
            self.note(Some(entity), |called| {
                format!("The {called} is in a loop, which was cut after {MAX_FIRINGS} rounds.")
            });
        }
        firings > MAX_FIRINGS
    }

    /// Each request restarts the game's one timer, and replaces its reason.
    pub(super) fn schedule_recompute(&mut self, captured: Option<i32>) {
        let due = self.queue.push(RECOMPUTE_DELAY, None, Message::Recompute(captured));
        if let Some(earlier) = self.queue.recompute.replace(due) {
            self.queue.pending.remove(&earlier);
        }
    }
}
