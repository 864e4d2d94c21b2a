//! What each call for a bot costs on its own, and that none allocates once warm.

use std::hint::black_box;

use navwise_bench::{Random, Sample, race};
use navwise_core::tactics::{Bot, Goal, Hazard, PathRequest, Place, Search, Turn};
use navwise_core::{BotId, Sight, Team, Vec3, World};

const CALLS: usize = 200;
const THREATS: usize = 6;

/// Stored visibility if the mesh has it, else a sight that costs nothing.
fn search(world: &mut World, bot: &Bot, search: Search<'_>) {
    let found = match world.mesh().has_visibility() {
        true => world.search(bot, search),
        false => world.search_with_sight(bot, search, |look| Sight::ALL[look.area.0 as usize % 3]),
    };
    black_box(found.unwrap().pick);
}

type Call = fn(&mut World, &Bot, &[Place], Vec3);

const CALLED: [(&str, Call); 6] = [
    ("path", |world, bot, _, goal| {
        let request = PathRequest { reserve: true, avoid_hazards: true, ..PathRequest::to(goal) };
        black_box(world.find_path(bot, &request).unwrap().length);
    }),
    ("attack", |world, bot, threats, goal| search(world, bot, Search::Attack { threat: threats[0], goal })),
    ("retreat", |world, bot, threats, _| search(world, bot, Search::Retreat { threats })),
    ("grenade", |world, bot, _, _| search(world, bot, Search::Grenade { grenade: bot.place })),
    ("escape", |world, bot, _, _| search(world, bot, Search::Escape)),
    ("turn", |world, bot, _, goal| {
        world.set_goal(bot.id.unwrap(), Goal::at(goal)).unwrap();
        black_box(world.end_turn(bot, &Turn::default()).unwrap());
    }),
];

/// Prints microseconds a call for 32 bots that reserve their paths, and returns the allocations of warm calls.
pub(crate) fn measure(sample: &Sample) -> u64 {
    let areas: Vec<_> = sample.mesh.areas().collect();
    let mut random = Random::new(3);
    let mut world = World::new(sample.mesh.clone());
    for _ in 0..areas.len() / 100 {
        world.record_stuck(areas[random.below(areas.len())].id()).unwrap();
        world
            .mark_hazard(Team::Red, areas[random.below(areas.len())].id(), Hazard::Deadly, 60.0, false)
            .unwrap();
    }
    let mut run = |world: &mut World, call: Call, calls: usize| {
        for number in 0..calls {
            let mut anywhere = || areas[random.below(areas.len())].center();
            let team = if number % 2 == 0 { Team::Red } else { Team::Blue };
            let bot = Bot::new(BotId::new(number as i64 % 32).unwrap(), team, anywhere());
            let threats: [Place; THREATS] = std::array::from_fn(|_| anywhere().into());
            call(world, &bot, &threats, anywhere());
        }
    };
    let held = allocation_counter::measure(|| world.prepare_paths()).bytes_current as usize / areas.len();
    print!("{:<14} {held:>5} B", sample.name);
    let mut allocations = 0;
    for (_, call) in CALLED {
        // One call for each bot warms up; the counted ones are all new.
        run(&mut world, call, 32);
        allocations += allocation_counter::measure(|| run(&mut world, call, CALLS)).count_total;
        let [seconds] = race(3, [&mut || run(&mut world, call, CALLS)]);
        print!(" {:>8.1}", seconds * 1e6 / CALLS as f64);
    }
    println!(" {allocations:>12}");
    allocations
}

pub(crate) fn print_heading() {
    print!("\nMicroseconds a call, in a game of 32 bots\n{:<14} {:>7}", "mesh", "an area");
    CALLED.iter().for_each(|(name, _)| print!(" {name:>8}"));
    println!(" {:>12}", "allocations");
}
