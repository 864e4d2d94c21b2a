//! Input past each limit is refused within a cap on memory and processor time.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use navwise_core::Vec3;
use navwise_maps::{Error, GameDirs, MapBuilder, Mission, read_map_bytes};

use crate::compiled::{Compiled, ENTITIES, bz2, lzma_lump, words};
use crate::{assert_refused, load};

/// Runs the calling test again in a child that has 250 MiB of address space and 20 s of processor time.
fn capped(test: impl FnOnce(&Path)) {
    const MARK: &str = "NAVWISE_TEST_IS_CAPPED";
    if std::env::var_os(MARK).is_some() {
        return test(tempfile::tempdir().unwrap().path());
    }
    let output = Command::new("sh")
        .args(["-c", "ulimit -v 256000 && ulimit -t 20 && exec \"$@\"", "sh"])
        .arg(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap()])
        .envs([(MARK, "1"), ("MALLOC_ARENA_MAX", "1"), ("RUST_BACKTRACE", "0")])
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("1 passed"), "{}\n{said}", output.status);
}

fn instance(file: impl std::fmt::Display, keys: &str) -> String {
    format!("entity {{ \"classname\" \"func_instance\" \"file\" \"{file}\" {keys} }}\n")
}

/// Writes the files `0` to `last` with a mesh for the first, and loads that.
fn instances(folder: &Path, last: usize, text: impl Fn(usize) -> String) -> Result<usize, Error> {
    let mut end = MapBuilder::default();
    end.grid(Vec3::ZERO, 1, 1, 100.0);
    end.bomb(Vec3::ZERO);
    end.write(folder, "0").and(end.write(folder, &last.to_string())).unwrap();
    (0..last).for_each(|level| fs::write(folder.join(format!("{level}.vmf")), text(level)).unwrap());
    load(&folder.join("0.vmf")).map(|map| map.entities.len())
}

fn bases(folder: &Path, last: usize, text: impl Fn(usize) -> String) -> Result<Mission, Error> {
    fs::write(folder.join(format!("{last}.pop")), "x { SentryHintBombForwardRange 5 }").unwrap();
    (0..last).for_each(|level| fs::write(folder.join(format!("{level}.pop")), text(level)).unwrap());
    Mission::load(&folder.join("0.pop"), &GameDirs::default())
}

#[test]
fn instances_nest_32_deep_and_cycles_are_named() {
    capped(|folder| {
        assert_eq!(instances(folder, 32, |level| instance(level + 1, "")), Ok(1));
        assert_refused(instances(folder, 33, |level| instance(level + 1, "")), "limit of 32 levels");
        let cycle = |level| instance(if level == 2 { "./1".into() } else { format!("{}", level + 1) }, "");
        assert_refused(instances(folder, 3, cycle), "cycle: 1.vmf -> 2.vmf -> 1.vmf");
    });
}

#[test]
fn instances_that_multiply_are_refused() {
    capped(|folder| {
        assert_refused(
            instances(folder, 30, |level| instance(level + 1, "").repeat(10)),
            "expands past the limit",
        );
        let eightfold =
            |level: usize| format!("replace01 \"$v{}_ {}\"", level + 1, format!("$v{level}_").repeat(8));
        let growing = |level| instance(level + 1, &eightfold(level));
        assert_refused(instances(folder, 30, growing), "expands past the limit");
        let many = |_| (0..2000).map(|name| instance(format!("gone{name}"), "")).collect();
        assert_refused(instances(folder, 1, many), "more files than the limit");
    });
}

#[test]
fn bases_nest_32_deep_are_read_once_and_cycles_are_named() {
    capped(|folder| {
        let next = |level: usize| format!("#base {}.pop\n", level + 1);
        assert_eq!(bases(folder, 32, |level| next(level).repeat(10)).unwrap().forward_range, Some(5.0));
        assert_refused(bases(folder, 33, next), "limit of 32 levels");
        assert_refused(
            bases(folder, 2, |level| format!("#base {}.POP", 1 - level)),
            "cycle: 0.pop -> 1.pop -> 0.pop",
        );
    });
}

#[test]
fn deep_nesting_is_refused() {
    capped(|_| {
        let deep = "a{".repeat(5_000_000);
        assert_refused(read_map_bytes(deep.as_bytes()), "limit of 128");
        assert_refused(Mission::from_bytes(deep.as_bytes()), "limit of 128");
    });
}

#[test]
fn oversized_files_are_refused_unread() {
    capped(|folder| {
        for name in ["a.vmf", "b.nav", "c.pop"] {
            File::create(folder.join(name)).unwrap().set_len((256 << 20) + 1).unwrap();
        }
        assert_refused(load(&folder.join("a.vmf")), "limit of 256 MiB");
        assert_refused(load(&folder.join("b.nav")), "limit of 256 MiB");
        assert_refused(Mission::load(&folder.join("c.pop"), &GameDirs::default()), "limit of 256 MiB");
    });
}

#[test]
fn bz2_bombs_are_refused() {
    capped(|_| {
        let three_gib = bz2(&vec![0; 8 << 20]).repeat(384);
        assert_refused(read_map_bytes(&three_gib), "limit of 256 MiB");
        let mut header = Compiled::new().bytes(20);
        header[8..12].copy_from_slice(&(5u32 << 29).to_le_bytes());
        assert_refused(read_map_bytes(&[bz2(&header), three_gib].concat()), "limit of 2048 MiB");
    });
}

#[test]
fn lying_sizes_in_a_bsp_are_refused() {
    capped(|_| {
        let claiming = |unpacked: i32| {
            let mut lump = lzma_lump(ENTITIES.as_bytes());
            lump[4..8].copy_from_slice(&unpacked.to_le_bytes());
            lump[13..17].copy_from_slice(&i32::MAX.to_le_bytes());
            read_map_bytes(&Compiled::new().with(0, lump).bytes(20))
        };
        assert_refused(claiming(i32::MAX), "limit of 256 MiB");
        assert_refused(claiming(255 << 20), "does not unpack");
        assert_refused(
            read_map_bytes(&Compiled::new().with(18, words(&[0, i32::MAX, 1])).bytes(20)),
            "no record",
        );

        let mut map = Compiled::new().packing(&[("maps/embed.nav", b"mesh")]);
        let entry = map.0[40].windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        map.0[40][entry + 24..entry + 28].copy_from_slice(&i32::MAX.to_le_bytes());
        assert_refused(read_map_bytes(&map.bytes(20)), "limit of 256 MiB");
    });
}

#[test]
fn brush_trees_that_loop_or_are_shared_stay_bounded() {
    capped(|_| {
        let looping = Compiled::new().with(5, words(&[0, 0, -1, 0, 0, 0, 0, 0]));
        assert_eq!(read_map_bytes(&looping.bytes(20)).unwrap().0.list[0].solids.len(), 1);
        let long: Vec<u8> =
            (1..=60_000).flat_map(|next| words(&[0, next % 60_000, -1, 0, 0, 0, 0, 0])).collect();
        let shared = Compiled::new().with(5, long).with(0, ENTITIES.trim_end_matches('\0').repeat(10_000));
        assert_refused(read_map_bytes(&shared.bytes(20)), "expands past the limit");
    });
}

#[test]
fn a_vpk_with_a_lying_index_size_is_named() {
    capped(|folder| {
        fs::write(folder.join("pak_dir.vpk"), words(&[0x55aa_1234, 1, i32::MAX])).unwrap();
        let game = GameDirs::open(&[folder.into()]).unwrap();
        assert_refused(Mission::load(Path::new("mvm_a"), &game), "limit of 64 MiB");
    });
}

#[test]
fn missions_with_too_many_keys_or_bots_are_refused() {
    capped(|folder| {
        let wave = |entry: &str, count| format!("x {{ Wave {{ {} }} }}", entry.repeat(count));
        assert_refused(Mission::from_bytes(wave("a{}", 600_000).as_bytes()), "limit of 500000");
        let squad = format!("WaveSpawn {{ Squad {{ {} }} }}", "TFBot{}".repeat(499_000));
        assert_refused(Mission::from_bytes(wave(&squad, 1).as_bytes()), "limit of 20000");
        assert_refused(Mission::from_bytes(wave("WaveSpawn{}", 1001).as_bytes()), "limit of 1000");
        let large = |level| format!("#base {}.pop\n{}", level + 1, wave("a{}", 300_000));
        assert_refused(bases(folder, 3, large), "with its bases it has more keys");
    });
}
