//! What observing and queueing 32 bots costs the game's thread, and whether memory stays flat over an hour.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use navwise_bench::{Sample, samples};
use navwise_core::observe::{Body, Frame, Objective, Pickup, Player};
use navwise_core::{BotId, Team, Vec3, World};
use navwise_store::replay::{Controls, Recorded, Recorder, RecorderOptions};

const BOTS: usize = 32;
const FRAME_RATE: u32 = 10;
const BURSTS: usize = 20;
/// What a server that records every tick queues between two flushes.
const BURST_FRAMES: usize = 33;

/// 22 robots and 10 defenders who hop from area to area, a carried bomb and 32 packs.
struct Game {
    map: String,
    world: World,
    places: Vec<Vec3>,
    frame: Frame,
    frames: usize,
}

impl Game {
    fn new(sample: &Sample, changes: &[(&str, &str)]) -> Self {
        let (map, mesh) = (sample.name.clone(), sample.mesh.clone());
        let places: Vec<_> = mesh.areas().map(|area| area.center()).collect();
        let mut world = World::new(mesh);
        let mut settings = world.settings().clone();
        changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
        world.set_settings(settings).unwrap();
        world.set_hatch(Some(places[0])).unwrap();
        let mut frame = Frame::default();
        for number in 1..=BOTS as i64 {
            let team = if number <= 10 { Team::Red } else { Team::Blue };
            frame.players.push(Player::new(BotId::new(number).unwrap(), team));
            frame.pickups.push(Pickup::new(number % 2 == 0, 4.0));
        }
        frame.objectives.push(Objective::new(0, Body::default(), Some(frame.players[BOTS - 1].bot)));
        Self { map, world, places, frame, frames: 0 }
    }

    fn recorder(&self, folder: &Path, offline: bool) -> Recorder {
        let options = RecorderOptions::new(&self.world, folder, &self.map, 66.7);
        Recorder::start(&self.world, RecorderOptions { offline, ..options }).unwrap()
    }

    fn advance(&mut self) {
        self.frames += 1;
        self.world.set_time(self.frames as f64 / f64::from(FRAME_RATE)).unwrap();
        for (index, player) in self.frame.players.iter_mut().enumerate() {
            player.body.position = self.places[(self.frames + 37 * index) % self.places.len()] + 5.0;
            player.body.rotation.y = ((self.frames * 7 + index) % 360) as f32;
        }
    }

    /// The work that is measured.
    fn record(&mut self, recorder: &mut Recorder) {
        self.world.observe(&self.frame).unwrap();
        for player in &self.frame.players {
            assert_eq!(
                recorder.record(&self.world, player.bot, Controls::default()).unwrap(),
                Recorded::Queued
            );
        }
    }
}

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

fn percentile(samples: &mut [f64], share: f64) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() as f64 * share) as usize]
}

fn time(sample: &Sample, name: &str, changes: &[(&str, &str)]) {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Game::new(sample, changes));
    let mut recorder = game.recorder(folder.path(), false);
    let width = game.world.schema().width();
    // The peer copies as many floats, row by row, into a buffer as large as a burst.
    let (rows, mut copies) = (vec![1.0f32; BOTS * width], Vec::with_capacity(BURST_FRAMES * BOTS * width));
    let (mut ours, mut peer, mut allocations) = (Vec::new(), Vec::new(), 0);
    for burst in 0..=BURSTS {
        copies.clear();
        for _ in 0..BURST_FRAMES {
            game.advance();
            let mut taken = 0.0;
            let counted = allocation_counter::measure(|| taken = nanoseconds(|| game.record(&mut recorder)));
            let copy = || black_box(&rows).chunks(width).for_each(|row| copies.extend_from_slice(row));
            let copied = nanoseconds(copy);
            black_box(&copies);
            // The first burst warms up.
            if burst > 0 {
                allocations += counted.count_total;
                ours.push(taken);
                peer.push(copied);
            }
        }
        // A server's frames are far enough apart for the writer to keep up.
        while recorder.status().written < (game.frames * BOTS) as u64 {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    let (median, slow) = (percentile(&mut ours, 0.5), percentile(&mut ours, 0.99));
    let (copy, columns) = (percentile(&mut peer, 0.5), (BOTS * width) as f64);
    println!(
        "{name:<24}{width:>8}{:>10.1}{:>10.1}{:>11.2}{:>11.2}{:>7.1}{allocations:>13}",
        median / 1e3,
        slow / 1e3,
        median / columns,
        copy / columns,
        median / copy,
    );
    assert_eq!(allocations, 0);
    assert_eq!(recorder.finish().dropped, 0);
}

fn resident_kib() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim_end_matches("kB").trim().parse().ok())
}

/// Twelve rounds of five minutes, as fast as the disk takes them.
fn hour(sample: &Sample) {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), Game::new(sample, &[]));
    let mut recorder = game.recorder(folder.path(), true);
    let mut resident = Vec::new();
    for _ in 0..12 {
        for _ in 0..300 * FRAME_RATE {
            game.advance();
            game.record(&mut recorder);
        }
        game.world.new_round();
        resident.extend(resident_kib());
        // The hour would take a gigabyte.
        let current = recorder.status().file;
        let files = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let done = files
            .filter(|path| path.extension().is_some_and(|it| it == "npy") && Some(path) < current.as_ref());
        done.for_each(|path| fs::remove_file(path).unwrap());
    }
    let status = recorder.finish();
    println!("\nAn hour of play: {} frames written, {} dropped.", status.written, status.dropped);
    println!("Resident KiB after each five minutes, both threads (Linux only): {resident:?}");
    if let [_, warm, .., last] = resident[..] {
        assert!(last < warm + 1024, "memory grew from {warm} KiB to {last} KiB");
    }
}

fn main() {
    let sample = &samples().swap_remove(0);
    println!("Observing and queueing {BOTS} bots on {}: {} frames each", sample.name, BURSTS * BURST_FRAMES);
    println!("{:<24} columns  frame us    p99 us  ns/column  copy's ns  ratio  allocations", "schema");
    time(sample, "default", &[]);
    time(sample, "scaled, nearest first", &[("scale_observations", "on"), ("nearest_first", "on")]);
    time(sample, "slots for 22 robots", &[("teammate_slots", "21"), ("opponent_slots", "22")]);
    time(sample, "schema 1", &[("observation_schema", "1")]);
    hour(sample);
}
