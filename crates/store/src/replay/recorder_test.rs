use std::fs;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use navwise_core::{Mesh, Vec3};
use parking_lot::Mutex;
use tempfile::tempdir;

use crate::replay::files::Disk;
use crate::replay::test_support::*;
use crate::replay::*;

#[test]
fn a_replay_holds_the_frames_and_describes_them() {
    let folder = tempdir().unwrap();
    let mut game = Game::new("scale_observations 1");
    let (map, mission) = ("workshop/mvm_tést.ugc1".into(), "mvm_test_advanced".into());
    game.frame.players[0].human = true;
    let path =
        game.record(RecorderOptions { map, mission, ..game.options(&folder.path().join("new folder")) }, 3);
    assert_eq!(path.file_name().unwrap(), "000001-mvm_t_st-round1.npy");
    assert_eq!(seconds_in(&path), [1, 2, 3]);
    let replay = Replay::open(&path).unwrap();
    let description = replay.description().clone();
    assert_eq!((&*description.mission, description.tick_rate), ("mvm_test_advanced", 66.0));
    assert_eq!(description.settings["teammate_slots"], 2);
    assert!(description.schema.scaled && !description.simulated);
    let summary = replay.check().unwrap();
    assert_eq!((summary.frames, summary.human_frames, summary.times), (3, 3, Some((1.0, 3.0))));
    assert_eq!(summary.damage, []);
}

#[test]
fn a_new_round_wave_mission_setting_or_map_starts_a_new_replay() {
    let folder = tempdir().unwrap();
    let mut game = Game::new("");
    let mut recorder = Recorder::start(&game.world, game.options(folder.path())).unwrap();
    let changes: [fn(&mut Game, &mut Recorder); 6] = [
        |game, _| game.world.new_round(),
        |game, _| game.frame.round = 2,
        |_, recorder| recorder.set_names("mvm_test", "other"),
        |game, _| game.set("death_cost 3"),
        |game, _| game.set("opponent_slots 64 teammate_slots 64"),
        |game, _| game.world.new_map(Mesh::default()),
    ];
    for change in changes {
        game.play(&mut recorder, 2);
        change(&mut game, &mut recorder);
    }
    game.play(&mut recorder, 2);
    assert_eq!(recorder.finish().replays, 7);
    let seconds: Vec<_> = main_files(folder.path()).iter().map(|path| seconds_in(path)).collect();
    assert_eq!(seconds, [[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12], [1, 2]]);
}

fn size_of_folder(folder: &std::path::Path) -> u64 {
    names(folder).iter().map(|name| fs::metadata(folder.join(name)).unwrap().len()).sum()
}

#[test]
fn replays_rotate_by_size_and_lose_nothing() {
    let folder = tempdir().unwrap();
    let mut game = Game::new("");
    game.record(RecorderOptions { file_bytes: 100_000, ..game.offline(folder.path()) }, 300);
    let files = main_files(folder.path());
    assert!(files.len() >= 3);
    for path in &files[..files.len() - 1] {
        let size = |path: &std::path::Path| fs::metadata(path).unwrap().len();
        let bytes = size(path) + size(&path.with_extension("json"));
        assert!((100_000 - 2 * ROW_BYTES..=100_000).contains(&bytes), "{bytes}");
    }
    assert!(files.iter().flat_map(|path| seconds_in(path)).eq(1..=300));
}

#[test]
fn at_the_quota_recording_ends_says_so_and_deletes_nothing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("000041-old-round1.npy"), [7; 50_000]).unwrap();
    let mut game = Game::new("");
    let options = RecorderOptions { quota_bytes: 200_000, ..game.options(folder.path()) };
    let mut recorder = Recorder::start(&game.world, options).unwrap();
    let queued = game.play(&mut recorder, 400).iter().filter(|&&each| each == Recorded::Queued).count();
    let status = status_when(&recorder, |status| status.state == RecordingState::QuotaReached);
    assert_eq!(game.play(&mut recorder, 1), [Recorded::Ended]);
    assert!(status.problem.unwrap().contains("has reached its quota"));
    assert_eq!(status.written + status.dropped, queued as u64);
    assert!((200_000 - 2 * ROW_BYTES..=200_000).contains(&size_of_folder(folder.path())));
    assert_eq!(fs::read(folder.path().join("000041-old-round1.npy")).unwrap(), [7; 50_000]);
    assert!(
        seconds_in(&folder.path().join("000042-mvm_test-round1.npy"))
            .into_iter()
            .eq(1..=status.written as u32)
    );
}

/// The test itself holds the disk up, so any wait for the disk would never end.
#[test]
fn a_stalled_disk_costs_counted_frames_and_never_holds_the_game_up() {
    let folder = tempdir().unwrap();
    let stall = Arc::new(Mutex::new(()));
    let (stalled, stall) = (stall.lock(), Arc::clone(&stall));
    let disk = gated(move |bytes| Ok((stall.lock(), bytes).1));
    let mut game = Game::new("");
    let mut recorder = Recorder::start_on(disk, 8, 246, game.options(folder.path())).unwrap();
    let mut outcomes = game.play(&mut recorder, 50);
    game.world.new_round();
    outcomes.extend(game.play(&mut recorder, 50));
    recorder.stop();
    assert_eq!(game.play(&mut recorder, 1), [Recorded::Ended]);
    let queued: Vec<u32> =
        (1..=100).filter(|&second| outcomes[second as usize - 1] == Recorded::Queued).collect();
    assert!((8..=16).contains(&queued.len()));
    let dropped = 100 - queued.len() as u64;
    assert_eq!((recorder.status().state, recorder.status().dropped), (RecordingState::Stopping, dropped));

    drop(stalled);
    let status = recorder.finish();
    assert_eq!(
        (status.state, status.written, status.dropped),
        (RecordingState::Stopped, 100 - dropped, dropped)
    );
    let files = main_files(folder.path());
    assert_eq!(files.iter().flat_map(|path| seconds_in(path)).collect::<Vec<_>>(), queued);
    assert_eq!(
        files.iter().map(|path| Replay::open(path).unwrap().description().dropped).sum::<u64>(),
        dropped
    );
}

#[test]
fn a_full_disk_costs_counted_frames_and_recording_resumes_when_it_has_room() {
    let folder = tempdir().unwrap();
    let (full, torn) = (Arc::new(AtomicBool::new(false)), AtomicBool::new(false));
    let is_full = Arc::clone(&full);
    // Rewriting a row count needs no space. The first append that meets the full disk gets a little in.
    let disk = gated(move |bytes| match is_full.load(SeqCst) && bytes > 20 {
        true if !torn.swap(true, SeqCst) => Ok(100),
        true => Err(ErrorKind::StorageFull.into()),
        false => Ok(bytes),
    });
    let mut game = Game::new("");
    let mut recorder = Recorder::start_on(disk, 4, 246, game.options(folder.path())).unwrap();
    game.play(&mut recorder, 2);
    let path = status_when(&recorder, |status| status.written == 2).file.unwrap();
    full.store(true, SeqCst);
    game.play(&mut recorder, 2);
    let status = status_when(&recorder, |status| status.dropped == 2);
    assert_eq!(status.state, RecordingState::Recording);
    assert!(status.problem.unwrap().contains("no storage space"));
    assert_eq!(Replay::open(&path).unwrap().check().unwrap().damage, []);
    full.store(false, SeqCst);
    game.play(&mut recorder, 2);
    assert_eq!(recorder.finish().problem, None);
    assert_eq!(seconds_in(&path), [1, 2, 5, 6]);
    assert_eq!(Replay::open(&path).unwrap().description().dropped, 2);
    assert_eq!(names(folder.path()).len(), 2);
}

#[test]
fn whichever_write_is_the_last_every_flushed_frame_loads() {
    let mut survivors = std::collections::BTreeSet::new();
    for writes in 0.. {
        let folder = tempdir().unwrap();
        let done = AtomicUsize::new(0);
        // The last write is torn in half, unless it is a row count, which lies within one sector.
        let disk = gated(move |bytes| match done.fetch_add(1, SeqCst) {
            index if index < writes => Ok(bytes),
            index if index == writes && bytes > 20 => Ok(bytes / 2),
            _ => Err(io::Error::other("the process is dead")),
        });
        let mut game = Game::new("opponent_slots 22");
        let mut recorder = Recorder::start_on(disk, 4, 557, game.options(folder.path())).unwrap();
        for flushed in [2, 4, 6] {
            let _ = (game.step(&mut recorder), game.step(&mut recorder));
            status_when(&recorder, |status| status.written == flushed || status.problem.is_some());
        }
        let status = recorder.finish();
        let seconds: Vec<_> = main_files(folder.path()).iter().flat_map(|path| seconds_in(path)).collect();
        assert!(seconds.into_iter().eq(1..=status.written as u32), "after {writes} writes");
        survivors.insert(status.written);
        if status.state == RecordingState::Stopped {
            break;
        }
    }
    assert!(survivors.is_superset(&[0, 2, 4, 6].into()));
}

#[test]
fn offline_the_bytes_do_not_depend_on_the_size_of_the_queue() {
    let contents = [1, 7, 4096].map(|queue_frames| {
        let folder = tempdir().unwrap();
        let mut game = Game::new("opponent_slots 22");
        let options = RecorderOptions { file_bytes: 200_000, ..game.offline(folder.path()) };
        let mut recorder = Recorder::start_on(Disk::real(false), queue_frames, 557, options).unwrap();
        assert_eq!(game.play(&mut recorder, 200), [Recorded::Queued; 200]);
        assert_eq!(recorder.finish().written, 200);
        let read = |name: String| (fs::read(folder.path().join(&name)).unwrap(), name);
        names(folder.path()).into_iter().map(read).collect::<Vec<_>>()
    });
    assert!(contents[0] == contents[1] && contents[1] == contents[2]);
}

#[test]
fn an_unwritable_folder_is_named_before_any_frame() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), "").unwrap();
    let mut game = Game::new("");
    let mut recorder =
        Recorder::start(&game.world, game.offline(&folder.path().join("file/replays"))).unwrap();
    status_when(&recorder, |status| status.state == RecordingState::Failed);
    let message = game.step(&mut recorder).unwrap_err().to_string();
    assert!(message.contains("cannot create the folder") && message.contains("replays"), "{message}");
}

#[test]
fn bad_controls_absent_bots_and_repeats_leave_the_replay_whole() {
    let folder = tempdir().unwrap();
    let mut game = Game::new("");
    assert!(Recorder::start(&game.world, RecorderOptions::new(&game.world, "x", "", f32::NAN)).is_err());
    let mut recorder = Recorder::start(&game.world, game.options(folder.path())).unwrap();
    game.play(&mut recorder, 1);
    let bad = Controls { view_angles: Vec3::NAN, ..Controls::default() };
    assert!(recorder.record(&game.world, bot(2), bad).is_err());
    assert!(recorder.record(&game.world, bot(99), Controls::default()).is_err());
    assert_eq!(recorder.record(&game.world, bot(1), Controls::default()).unwrap(), Recorded::Repeated);
    game.play(&mut recorder, 1);
    assert_eq!(seconds_in(&recorder.finish().file.unwrap()), [1, 2]);
}

#[test]
fn two_recorders_in_one_folder_never_share_a_file() {
    let folder = tempdir().unwrap();
    let record = || {
        let mut game = Game::new("");
        game.record(RecorderOptions { file_bytes: 0, ..game.offline(folder.path()) }, 20);
    };
    std::thread::scope(|scope| drop([scope.spawn(record), scope.spawn(record)]));
    let mut seconds: Vec<_> = main_files(folder.path()).iter().flat_map(|path| seconds_in(path)).collect();
    seconds.sort_unstable();
    assert!(seconds.into_iter().eq((1..=20).flat_map(|second| [second; 2])));
}

/// Records two seconds and waits until they are on disk.
fn play_and_wait(game: &mut Game, recorder: &mut Recorder) -> RecordingStatus {
    let done = |status: &RecordingStatus| status.written + status.dropped;
    let before = done(&recorder.status());
    game.play(recorder, 2);
    status_when(recorder, |status| done(status) == before + 2 || status.state != RecordingState::Recording)
}

#[test]
fn when_the_folder_is_cleared_or_deleted_recording_goes_on_in_a_new_replay() {
    let clearings: [fn(&std::path::Path); 2] = [
        |folder| names(folder).iter().for_each(|name| fs::remove_file(folder.join(name)).unwrap()),
        |folder| fs::remove_dir_all(folder).unwrap(),
    ];
    for clear in clearings {
        let root = tempdir().unwrap();
        let folder = root.path().join("replays");
        let mut game = Game::new("");
        let mut recorder = Recorder::start_on(Disk::real(false), 4, 246, game.options(&folder)).unwrap();
        play_and_wait(&mut game, &mut recorder);
        clear(&folder);
        // Another server takes the name that has become free.
        let other = Game::new("").record(game.offline(&folder), 1);
        play_and_wait(&mut game, &mut recorder);
        game.world.new_round();
        play_and_wait(&mut game, &mut recorder);
        let status = recorder.finish();
        assert_eq!((status.state, status.written, status.dropped), (RecordingState::Stopped, 6, 0));
        assert_eq!(other.file_name().unwrap(), "000001-mvm_test-round1.npy");
        let seconds: Vec<_> = main_files(&folder).iter().map(|path| seconds_in(path)).collect();
        assert_eq!(seconds, [vec![1], vec![3, 4], vec![5, 6]]);
    }
}

#[test]
fn frames_that_go_into_a_file_just_deleted_are_counted_as_dropped() {
    let root = tempdir().unwrap();
    let folder = root.path().join("replays");
    let (armed, its_folder) = (Arc::new(AtomicBool::new(false)), folder.clone());
    let is_armed = Arc::clone(&armed);
    let disk = gated(move |bytes| {
        if is_armed.swap(false, SeqCst) {
            fs::remove_dir_all(&its_folder)?;
        }
        Ok(bytes)
    });
    let mut game = Game::new("");
    let mut recorder = Recorder::start_on(disk, 4, 246, game.options(&folder)).unwrap();
    play_and_wait(&mut game, &mut recorder);
    armed.store(true, SeqCst);
    (0..2).for_each(|_| drop(play_and_wait(&mut game, &mut recorder)));
    let status = recorder.finish();
    let path = status.file.unwrap();
    let kept = seconds_in(&path);
    assert!(status.dropped > 0 && kept.ends_with(&[5, 6]));
    assert_eq!((status.written, status.dropped), (2 + kept.len() as u64, 4 - kept.len() as u64));
    assert_eq!(Replay::open(&path).unwrap().description().dropped, status.dropped);
}

#[test]
fn servers_that_share_a_folder_share_its_quota() {
    const QUOTA: u64 = 600_000;
    let folder = tempdir().unwrap();
    let all_have_begun = std::sync::Barrier::new(3);
    let serve = || {
        let mut game = Game::new("");
        let options = RecorderOptions { quota_bytes: QUOTA, ..game.offline(folder.path()) };
        let mut recorder = Recorder::start_on(Disk::real(false), 4, 246, options).unwrap();
        play_and_wait(&mut game, &mut recorder);
        all_have_begun.wait();
        while game.step(&mut recorder).unwrap() == Recorded::Queued {}
        assert_eq!(recorder.finish().state, RecordingState::QuotaReached);
    };
    std::thread::scope(|scope| drop([(); 3].map(|()| scope.spawn(serve))));
    assert!((QUOTA - 2 * ROW_BYTES..=QUOTA).contains(&size_of_folder(folder.path())));
}

#[test]
fn a_server_that_hangs_with_the_lock_does_not_end_the_recording() {
    let folder = tempdir().unwrap();
    let _held = crate::lock::lock_folder(folder.path(), std::time::Instant::now()).unwrap();
    let mut game = Game::new("");
    let mut recorder = Recorder::start_on(Disk::real(false), 1, 246, game.offline(folder.path())).unwrap();
    game.play(&mut recorder, 5);
    assert_eq!(seconds_in(&recorder.finish().file.unwrap()), [1, 2, 3, 4, 5]);
}
