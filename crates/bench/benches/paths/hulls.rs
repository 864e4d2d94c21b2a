//! What the size of a bot adds to its path, with waypoints, and what a random point within its reach costs.

use std::hint::black_box;

use navwise_bench::{Random, Sample, race};
use navwise_core::tactics::{Bot, PathEnd, PathRequest, PointFilter, Profile};
use navwise_core::{AreaId, MeshBuilder, Quad, Side, World};

const CALLS: usize = 200;
const ROUNDS: usize = 7;

pub(crate) fn print_heading() {
    println!("\nMicroseconds a call under the default settings, between any two areas");
    println!("{:<14} {:>10} {:>10} {:>10} {:>13}", "mesh", "own hull", "smaller", "giant", "random point");
}

/// Prints the median round's times, and returns the allocations of warm calls.
pub(crate) fn measure(sample: &Sample) -> u64 {
    let (mut world, mut random) = (World::new(sample.mesh.clone()), Random::new(5));
    world.prepare_paths();
    let (ids, own) = (Vec::from_iter(sample.mesh.areas().map(|area| area.id())), world.profile());
    let path = |scale: f32| {
        let mut profile = own;
        profile.hull_width *= scale;
        profile.hull_height *= scale;
        move |world: &mut World, from, to| {
            let bot = Bot { profile: (scale != 1.0).then_some(profile), ..Bot::at(from) };
            black_box(world.find_path(&bot, &PathRequest::to(to)).unwrap());
        }
    };
    let point = |world: &mut World, from, _| {
        black_box(world.random_point(Some(&Bot::at(from)), &PointFilter::default()).unwrap());
    };
    let mut allocations = 0;
    let mut time = |call: &dyn Fn(&mut World, AreaId, AreaId)| {
        let mut anywhere = || ids[random.below(ids.len())];
        let mut round = || (0..CALLS).for_each(|_| call(&mut world, anywhere(), anywhere()));
        let seconds = crate::median([(); ROUNDS].map(|()| race(1, [&mut round])[0]));
        allocations += allocation_counter::measure(round).count_total;
        seconds * 1e6 / CALLS as f64
    };
    let [own, smaller, giant] = [1.0, 0.65, 1.75].map(|scale| time(&path(scale)));
    println!("{:<14} {own:>10.1} {smaller:>10.1} {giant:>10.1} {:>13.1}", sample.name, time(&point));
    allocations
}

/// Thin strips along a quarter circle, with a wide road round it. The line bends at every strip, and from each bend it
/// sees thousands of strips ahead.
fn bend(areas: u32) -> World {
    let (mut builder, radius) = (MeshBuilder::new(), 30_000.0f32);
    for index in 0..areas {
        let [x, next_x] = [index, index + 1].map(|step| 0.9 * radius * step as f32 / areas as f32);
        let inner = (radius * radius - x * x).sqrt();
        builder
            .add_area(AreaId(index + 1), Quad::flat([x, inner], [next_x, inner + 5000.0], 0.0), 0)
            .unwrap();
        if index > 0 {
            builder.add_link(AreaId(index), AreaId(index + 1), Side::East).unwrap();
        }
    }
    World::new(builder.build().unwrap())
}

pub(crate) fn wide_bend() {
    println!("\nMilliseconds a path round a wide bend\n   areas    point     hull");
    for areas in [2_000, 20_000] {
        let (mut world, request) = (bend(areas), PathRequest::to(AreaId(areas)));
        let [point, hull] = [[0.0, 0.0], [48.0, 82.0]].map(|size| {
            let mut profile = Profile::new(world.settings());
            [profile.hull_width, profile.hull_height] = size;
            let bot = Bot { profile: Some(profile), ..Bot::at(AreaId(1)) };
            let mut find = || assert_eq!(world.find_path(&bot, &request).unwrap().end, PathEnd::Complete);
            race(5, [&mut find])[0] * 1e3
        });
        println!("{areas:>8} {point:>8.2} {hull:>8.2}");
    }
}
