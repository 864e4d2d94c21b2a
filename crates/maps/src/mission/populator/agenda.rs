//! Which WaveSpawns a tick has to update. The others sleep until their timer, a death, a free slot or an order.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::Tick;

/// What a sleeping WaveSpawn waits for, besides an order or the death of one of its robots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sleep {
    Until(Tick),
    /// This many free slots.
    ForSlots(i32),
    Otherwise,
}

/// The WaveSpawns that are neither done nor waiting for another, by their indices.
pub(super) struct Agenda {
    /// Sorted.
    awake: Vec<usize>,
    asleep: Vec<Option<Sleep>>,
    sleepers: usize,
    was_updated: Vec<bool>,
    timers: BinaryHeap<Reverse<(Tick, usize)>>,
    /// By the slots that each needs.
    slot_queues: BTreeMap<i32, BTreeSet<usize>>,
}

impl Agenda {
    pub(super) fn new(spawns: usize) -> Self {
        let (timers, slot_queues) = (BinaryHeap::new(), BTreeMap::new());
        Self {
            awake: Vec::new(),
            asleep: vec![None; spawns],
            sleepers: 0,
            was_updated: vec![false; spawns],
            timers,
            slot_queues,
        }
    }

    pub(super) fn awake(&self) -> &[usize] {
        &self.awake
    }

    /// The game leaves out the WaveSpawns that it has so far found waiting when it asks whether all are done.
    pub(super) fn are_all_done(&self) -> bool {
        self.sleepers == 0 && self.awake.iter().all(|&index| !self.was_updated[index])
    }

    pub(super) fn next_timer(&self) -> Option<Tick> {
        self.timers.peek().map(|Reverse((tick, _))| *tick)
    }

    /// Adds a WaveSpawn, or wakes it.
    pub(super) fn add(&mut self, index: usize) {
        self.stop_sleep(index);
        if let Err(at) = self.awake.binary_search(&index) {
            self.awake.insert(at, index);
        }
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.stop_sleep(index);
        if let Ok(at) = self.awake.binary_search(&index) {
            self.awake.remove(at);
        }
    }

    fn stop_sleep(&mut self, index: usize) {
        let Some(sleep) = self.asleep[index].take() else { return };
        self.sleepers -= 1;
        if let Sleep::ForSlots(count) = sleep {
            self.slot_queues.entry(count).or_default().remove(&index);
        }
    }

    pub(super) fn sleep(&mut self, index: usize, sleep: Sleep) {
        self.remove(index);
        (self.asleep[index], self.sleepers) = (Some(sleep), self.sleepers + 1);
        match sleep {
            Sleep::Until(tick) => self.timers.push(Reverse((tick, index))),
            Sleep::ForSlots(count) => _ = self.slot_queues.entry(count).or_default().insert(index),
            Sleep::Otherwise => {}
        }
    }

    /// Wakes a WaveSpawn if it sleeps.
    pub(super) fn wake(&mut self, index: usize) {
        if self.asleep[index].is_some() {
            self.add(index);
        }
    }

    pub(super) fn wake_all(&mut self) {
        (0..self.asleep.len()).for_each(|index| self.wake(index));
    }

    pub(super) fn wake_due(&mut self, now: Tick) {
        while let Some(&Reverse((_, index))) = self.timers.peek().filter(|timer| timer.0.0 <= now) {
            self.timers.pop();
            self.wake(index);
        }
    }

    /// The first from this index on that is awake, or whose group fits the free slots. It is awake afterwards.
    pub(super) fn next(&mut self, from: usize, free_slots: i32) -> Option<usize> {
        let awake = self.awake.get(self.awake.partition_point(|&index| index < from));
        let fitting =
            self.slot_queues.range(..=free_slots).filter_map(|(_, queue)| queue.range(from..).next());
        let next = *fitting.chain(awake).min()?;
        self.wake(next);
        self.was_updated[next] = true;
        Some(next)
    }
}
