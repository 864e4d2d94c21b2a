//! One nest pick, against the game's procedure: scan all areas for the front, then look the bomb and every nest up.
//!
//! The procedure is written here from the rule. It is given our spatial index and a packed table of areas, both quicker
//! than the game's own, and no traces against the world. The bomb moves before every pick, on both sides.

use std::hint::black_box;

use navwise_bench::{Random, Sample, race};
use navwise_core::{Bomb, Engineer, Mesh, Metric, Policy, Team, Vec3, World};

const NESTS: usize = 13;
const PICKS: usize = 2000;

struct Game<'a> {
    mesh: &'a Mesh,
    /// Per area: whether it is in a spawn room, and its distance or -1.
    areas: Vec<(bool, f32)>,
    nests: Vec<Vec3>,
}

impl Game<'_> {
    fn distance(&self, point: Vec3) -> Option<f32> {
        self.mesh.nearest_area(point, 1000.0).map(|area| self.areas[area.index()].1)
    }

    /// The list that a walking engineer's nest is drawn from.
    fn candidates(&self, bomb: Vec3) -> Vec<usize> {
        let outside = self.areas.iter().filter(|(in_spawn_room, _)| !in_spawn_room);
        let far = outside.fold(0.0, |far, &(_, distance)| if distance > far { distance } else { far });
        let counted = self.distance(bomb).filter(|distance| (0.0..far).contains(distance));
        let (front, bomb) = counted.map_or((far, Vec3::ZERO), |distance| (distance, bomb));
        let mut lists = [Vec::new(), Vec::new(), Vec::new()];
        for (nest, &origin) in self.nests.iter().enumerate() {
            let Some(distance) = self.distance(origin) else { continue };
            if distance <= front || distance >= front + 3000.0 {
                lists[if distance > front + 3000.0 { 1 } else { 2 }].push(nest);
            } else if origin.distance(bomb) >= 1300.0 {
                lists[0].push(nest);
            }
        }
        lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default()
    }
}

pub(crate) fn measure(sample: &Sample) -> f64 {
    let (mesh, mut random) = (&*sample.mesh, Random::new(3));
    let centers: Vec<Vec3> = mesh.areas().map(|area| area.center()).collect();
    let mut places = |count| (0..count).map(|_| centers[random.below(centers.len())]).collect::<Vec<_>>();
    let (hatch, nests, bombs) = (places(1).pop(), places(NESTS), places(PICKS));
    let furnished = |policy| {
        let mut world = World::new(sample.mesh.clone());
        let mut settings = world.settings().clone();
        settings.nests.policy = policy;
        world.set_settings(settings).unwrap();
        world.set_hatch(hatch).unwrap();
        nests.iter().for_each(|&origin| _ = world.add_nest("", origin).unwrap());
        world
    };
    let (mut stock, mut nearest, mut still) =
        (furnished(Policy::Stock), furnished(Policy::Nearest), furnished(Policy::Nearest));
    let facts = |id| {
        (
            stock.in_spawn_room(id, Team::Blue).unwrap(),
            stock.distance(id, Metric::Stock).unwrap().unwrap_or(-1.0),
        )
    };
    let game =
        Game { mesh, areas: mesh.areas().map(|area| facts(area.id())).collect(), nests: nests.clone() };
    let pick = |world: &mut World, bomb| {
        world.set_bombs(&[Bomb::at(bomb)]).unwrap();
        world.pick_nest(Engineer::Walk).unwrap().ok()
    };
    for &bomb in &bombs {
        let (ours, theirs) = (pick(&mut stock, bomb), game.candidates(bomb));
        assert!(
            ours.map_or(theirs.is_empty(), |nest| theirs.contains(&nest)),
            "{ours:?} is not among {theirs:?}"
        );
    }
    let run = |world: &mut World| bombs.iter().for_each(|&bomb| _ = black_box(pick(world, bomb)));
    let [stock_time, ours, unmoved, theirs] = race(
        9,
        [
            &mut || run(&mut stock),
            &mut || run(&mut nearest),
            &mut || (0..PICKS).for_each(|_| _ = black_box(pick(&mut still, bombs[0]))),
            &mut || {
                for &bomb in &bombs {
                    let list = game.candidates(bomb);
                    black_box(list.get(random.below(list.len().max(1))));
                }
            },
        ],
    )
    .map(|seconds| seconds * 1e9 / PICKS as f64);
    let allocations = allocation_counter::measure(|| run(&mut nearest)).count_total;
    assert_eq!(allocations, 0, "a warm pick allocates nothing");
    println!(
        "{:16} ours {ours:5.0} (stock policy {stock_time:4.0}; bomb unmoved {unmoved:4.0}; {allocations} allocations)  game {theirs:6.0}  ratio {:.1}",
        sample.name,
        theirs / ours
    );
    theirs / ours
}
