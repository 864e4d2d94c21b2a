//! What the wave's watch frees, on the real maps in `../shared/maps`.

use std::path::Path;

use navwise_core::watch::{Cause, Cure, Event, Look, Robot, RouteHints, Verdict, Wave, WaveBomb};
use navwise_core::{BotId, Settings, Team, Vec3, World};
use navwise_maps::{GameDirs, Kind, Map, MapFiles};

const MAPS: [&str; 7] = [
    "mvm_coaltown/mvm_coaltown.vmf",
    "mvm_decoy/mvm_decoy.vmf",
    "mvm_mannhattan/mvm_mannhattan.vmf",
    "mvm_example/mvm_example.bsp",
    "mvm_kelly_rc1b/mvm_kelly_rc1b.bsp",
    "mvm_outlands_rc2/mvm_outlands_rc2.bsp",
    "mvm_smog_b3/mvm_smog_b3.bsp",
];

/// The first verdict in a minute with a robot that hangs at one place, or else with a bomb that fell there.
fn first_verdict(world: &mut World, position: Vec3, is_bomb: bool) -> Option<Verdict> {
    world.new_round();
    let (mut robot, mut look, mut wave) =
        (Robot::new(BotId::new(1).unwrap(), Team::Blue, position), Look::default(), Wave::default());
    (robot.airborne, look.top_speed, wave.is_running) = (true, 300.0, true);
    (0..if is_bomb { 40 } else { 65 }).find_map(|second| {
        world.set_time(world.time() + 1.0).unwrap();
        if is_bomb {
            wave.bombs = vec![WaveBomb { id: 1, position, is_dropped: second > 1 }];
        } else {
            world.report_robot(Event::Turn, &robot).unwrap();
            world.report_look(robot.bot, &look).unwrap();
        }
        world.report_wave(&wave).unwrap()
    })
}

#[test]
#[ignore = "needs ../shared"]
fn along_the_bombs_way_a_wedged_robot_is_freed_and_only_a_bomb_in_the_sky_is_moved() {
    for name in MAPS {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps/mvm").join(name);
        let map = Map::load(&MapFiles::new(path), &GameDirs::default()).unwrap();
        let mut world = map.stored().world(&Settings::default()).unwrap();
        world.clear_blocked();
        let mesh = world.mesh().clone();
        let hatch = world.hatch_area().unwrap();
        let ways = world.travel_distances(&[hatch], navwise_core::Direction::To, None).unwrap();
        let spawns = map.of_kind(Kind::SpawnPoint).filter(|it| it.team == Team::Blue as i32 && it.enabled);
        let starts = spawns.filter_map(|spawn| Some(mesh.nearest_area(spawn.origin, 1000.0)?.id()));
        let start = starts.filter(|&area| ways.get(area).is_some()).min().unwrap();
        let way: Vec<_> = std::iter::successors(Some(start), |&area| ways.next(area)).collect();
        assert!(way.len() > 10, "{name}");

        for floor in way.iter().step_by(4).map(|&area| mesh.area(area).unwrap().center()) {
            let freed = first_verdict(&mut world, floor + Vec3::Z * 40.0, false).unwrap();
            assert_eq!((freed.diagnosis.cause, freed.acts), (Cause::Wedged, true), "{name} {floor}");
            let spots = world.robot_spots(BotId::new(1).unwrap(), &RouteHints::default()).unwrap();
            assert!(spots.iter().any(|spot| spot.is_target), "{name} {floor}");

            assert_eq!(first_verdict(&mut world, floor, true), None, "{name} {floor}");
            let lost = first_verdict(&mut world, floor + Vec3::Z * 3000.0, true).unwrap();
            assert_eq!((lost.diagnosis.cure, lost.acts), (Cure::MoveBomb, true), "{name} {floor}");
            assert_eq!(first_verdict(&mut world, lost.diagnosis.target, true), None, "{name} {floor}");
        }
    }
}
