//! Crowds of solid bodies at the narrow places of real maps, steered by our followers and by Detour's crowd.
//!
//! Arguments: `--failures` prints every scene, `--seed=N` draws other scenes, and `--only=PART` runs one kind of scene,
//! or `growth`. The last line holds the ratio `crowd`: Detour's CPU time for a bot and a tick over ours.

mod detour;
mod drive;
#[path = "../trials/maps.rs"]
mod maps;
mod scenes;

use libloading::Library;
use navwise_core::tactics::SolidBodies;

use detour::DetourCrowd;
use drive::{Driver, Followers, play};
use maps::{WalledMap, is_wanted, lists_failures, seed};
use scenes::{Kind, Scene, scattered, scenes};

const KINDS: [Kind; 3] = [
    Kind { name: "passage", widths: [112.0, 256.0], bots: [12, 12] },
    Kind { name: "door", widths: [50.0, 128.0], bots: [32, 0] },
    Kind { name: "turns", widths: [50.0, 100.0], bots: [4, 4] },
];
/// Scenes differ so much that the mean of one draw is off by up to a twentieth.
const DRAWS: u64 = 10;
const SCENES_PER_DRAW: usize = 3;
/// A bot that takes longer has not arrived, and counts with this time. One that is alone has less.
const MOST_SECONDS: f32 = 40.0;
const MOST_SECONDS_ALONE: f32 = 12.0;

/// One driver's sums over scenes.
#[derive(Default)]
struct Totals {
    seconds: f32,
    seconds_alone: f32,
    trips: usize,
    arrived: usize,
    stucks: usize,
    cpu_seconds: f64,
    updates: usize,
    allocations: u64,
}

impl Totals {
    /// Trips that the driver cannot make alone are left out, since they say nothing about crowds.
    fn add(&mut self, map: &WalledMap, driver: &mut dyn Driver, scene: &Scene) {
        let (mut trips, mut alone) = (Vec::new(), 0.0);
        for &trip in &scene.trips {
            let seconds = play(map, driver, &[trip], MOST_SECONDS_ALONE).seconds[0];
            if let Some(seconds) = seconds.filter(|_| driver.stucks() == 0) {
                trips.push(trip);
                alone += seconds;
            }
        }
        let outcome = play(map, driver, &trips, MOST_SECONDS);
        let seconds: f32 = outcome.seconds.iter().map(|seconds| seconds.unwrap_or(MOST_SECONDS)).sum();
        let arrived = outcome.seconds.iter().flatten().count();
        if lists_failures() {
            let (name, place, width, count) = (&map.name, scene.place, scene.width, trips.len());
            println!(
                "  {name} {place:.0}, {width:.0} wide: {:.2}, {arrived} of {count} arrive, {} stuck",
                seconds / alone,
                driver.stucks()
            );
        }
        self.seconds += seconds;
        self.seconds_alone += alone;
        self.trips += trips.len();
        self.arrived += arrived;
        self.stucks += driver.stucks();
        self.cpu_seconds += outcome.cpu_seconds;
        self.updates += outcome.updates;
        self.allocations += outcome.allocations;
    }

    fn microseconds(&self) -> f64 {
        1e6 * self.cpu_seconds / self.updates as f64
    }

    fn print(&self, kind: &str, driver: &str) {
        let (ratio, share) =
            (self.seconds / self.seconds_alone, 100.0 * self.arrived as f32 / self.trips as f32);
        let Self { trips, stucks, allocations, .. } = self;
        let cost = self.microseconds();
        println!(
            "{kind:<8} {driver:<13} {trips:>6} {ratio:>6.2} {share:>7.1}% {stucks:>6} {cost:>7.2} {allocations:>12}"
        );
    }
}

/// Prints a row for each driver, and gives the ratio of Detour's CPU time to ours.
fn trial(maps: &[WalledMap], kind: Kind, detour: Option<&Library>) -> Option<f64> {
    let [mut ours, mut blind, mut theirs] = <[Totals; 3]>::default();
    for map in maps {
        let [mut seeing, mut unseeing] =
            [SolidBodies::All, SolidBodies::None].map(|solid| Followers::new(map, solid));
        for scene in (0..DRAWS).flat_map(|draw| scenes(map, kind, SCENES_PER_DRAW, seed() + draw)) {
            ours.add(map, &mut seeing, &scene);
            blind.add(map, &mut unseeing, &scene);
            if let Some(library) = detour {
                theirs.add(map, &mut DetourCrowd::new(library, &map.mesh, scene.place), &scene);
            }
        }
    }
    ours.print(kind.name, "Navwise");
    blind.print(kind.name, "no avoidance");
    detour.map(|_| {
        theirs.print(kind.name, "Detour");
        theirs.microseconds() / ours.microseconds()
    })
}

fn growth(map: &WalledMap) {
    println!("\nBots all over {} for 5 s\n  bots  µs for a bot and a tick", map.name);
    for bots in [24, 240] {
        let (trips, mut driver) = (scattered(map, bots), Followers::new(map, SolidBodies::All));
        let outcome = play(map, &mut driver, &trips, 5.0);
        println!("{bots:>6} {:>7.2}", 1e6 * outcome.cpu_seconds / outcome.updates as f64);
    }
}

fn main() {
    let maps = maps::walled_maps();
    if maps.is_empty() {
        return println!("No real maps in ../shared: the crowds are skipped.\n{{\"crowd\": null}}");
    }
    let detour = detour::load().inspect_err(|cause| println!("Detour's crowd is left out: {cause}")).ok();
    println!("\nSolid bodies: the time over the time alone, and the CPU time for a bot and a tick");
    println!("scene    driver         trips   time   arrive  stuck      µs  allocations");
    let kinds = KINDS.into_iter().filter(|kind| is_wanted(kind.name));
    let ratios = Vec::from_iter(kinds.filter_map(|kind| trial(&maps, kind, detour.as_ref())));
    if is_wanted("growth") {
        growth(&maps[0]);
    }
    let mean = (!ratios.is_empty()).then(|| format!("{:.2}", navwise_bench::geometric_mean(&ratios)));
    println!("{{\"crowd\": {}}}", mean.as_deref().unwrap_or("null"));
}
