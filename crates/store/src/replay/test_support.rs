//! A small game to record, and disks that are slow, full or dying.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use navwise_core::observe::{Frame, Player};
use navwise_core::{BotId, Team, Vec3, World};

use super::files::{Disk, Medium};
use super::{Controls, Recorded, Recorder, RecorderOptions, RecordingStatus, Replay, ReplayError};

/// Time, bot and human, 246 columns, and 7 controls.
pub(super) const ROW_BYTES: u64 = 16 + 4 * 246 + 4 * 7;

pub(super) fn bot(number: u8) -> BotId {
    BotId::new(number.into()).unwrap()
}

/// At second `n`, bot 1 stands at x = n and presses the buttons `n`. Thirty robots stand at y = their id.
pub(super) struct Game {
    pub(super) world: World,
    pub(super) frame: Frame,
}

impl Game {
    pub(super) fn new(settings: &str) -> Self {
        let mut game = Self { world: World::default(), frame: Frame::default() };
        game.set(settings);
        game.frame.round = 1;
        for number in 1..=31 {
            let mut player = Player::new(bot(number), if number == 1 { Team::Red } else { Team::Blue });
            player.body.position.y = number.into();
            game.frame.players.push(player);
        }
        game
    }

    /// Takes keys and values, with spaces between.
    pub(super) fn set(&mut self, settings: &str) {
        let mut changed = self.world.settings().clone();
        let words: Vec<_> = settings.split_whitespace().collect();
        words.chunks(2).for_each(|pair| changed.set(pair[0], pair[1]).unwrap());
        self.world.set_settings(changed).unwrap();
    }

    pub(super) fn options(&self, folder: &Path) -> RecorderOptions {
        RecorderOptions::new(&self.world, folder, "mvm_test", 66.0)
    }

    pub(super) fn offline(&self, folder: &Path) -> RecorderOptions {
        RecorderOptions { offline: true, ..self.options(folder) }
    }

    pub(super) fn step(&mut self, recorder: &mut Recorder) -> Result<Recorded, ReplayError> {
        self.world.set_time(self.world.time() + 1.0).unwrap();
        let second = self.world.time() as u32;
        self.frame.players[0].body.position.x = second as f32;
        self.world.observe(&self.frame).unwrap();
        let (wish_velocity, view_angles) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(4.0, 5.0, 6.0));
        recorder.record(&self.world, bot(1), Controls { wish_velocity, view_angles, buttons: second })
    }

    pub(super) fn play(&mut self, recorder: &mut Recorder, seconds: u32) -> Vec<Recorded> {
        (0..seconds).map(|_| self.step(recorder).unwrap()).collect()
    }

    /// Records so many seconds, and gives the main file of the last replay.
    pub(super) fn record(&mut self, options: RecorderOptions, seconds: u32) -> PathBuf {
        let mut recorder = Recorder::start(&self.world, options).unwrap();
        self.play(&mut recorder, seconds);
        recorder.finish().file.unwrap()
    }
}

/// The names in a folder but for its lock, sorted.
pub(super) fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name != ".lock");
    names.sort();
    names
}

pub(super) fn main_files(folder: &Path) -> Vec<PathBuf> {
    let is_main = |name: &String| name.ends_with(".npy") && !name.contains(".slots");
    names(folder).into_iter().filter(is_main).map(|name| folder.join(name)).collect()
}

/// The seconds that a replay of a [`Game`] holds, each checked to be whole.
pub(super) fn seconds_in(path: &Path) -> Vec<u32> {
    let mut replay = Replay::open(path).unwrap();
    let description = replay.description().clone();
    let mut seconds = Vec::new();
    while let Some(frame) = replay.next_frame().unwrap() {
        let second = frame.controls.buttons;
        assert_eq!((frame.time, frame.bot), (second.into(), 1));
        assert_eq!(description.position(&frame), Vec3::new(second as f32, 1.0, 0.0));
        assert_eq!(frame.controls.numbers(), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
        seconds.push(second);
    }
    seconds
}

/// Waits for the writer to reach a state. The limit only ends a test that would hang.
pub(super) fn status_when(
    recorder: &Recorder,
    reached: impl Fn(&RecordingStatus) -> bool,
) -> RecordingStatus {
    for _ in 0..6000 {
        if reached(&recorder.status()) {
            return recorder.status();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("still {:?}", recorder.status());
}

type Gate = dyn Fn(usize) -> io::Result<usize> + Send + Sync;

struct Gated(File, Arc<Gate>);

impl Write for Gated {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let allowed = (self.1)(bytes.len())?;
        self.0.write(&bytes[..allowed])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Gated {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl Medium for Gated {
    fn settle(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn truncate(&mut self, bytes: u64) -> io::Result<()> {
        (self.1)(0)?;
        self.0.set_len(bytes)
    }
}

/// A disk that asks `gate`, before each write of so many bytes, how many of them to take.
pub(super) fn gated(gate: impl Fn(usize) -> io::Result<usize> + Send + Sync + 'static) -> Disk {
    let gate: Arc<Gate> = Arc::new(gate);
    Disk { open: Arc::new(move |file| Box::new(Gated(file, Arc::clone(&gate)))), settle: true }
}
