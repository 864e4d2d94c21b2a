use super::*;
use crate::{Entity, Mission, Playthrough, Run, Scenario, Spawner, Support, demo};

const SCOUT: &str = "Where spawnbot TFBot { Class Scout }";

fn mission(body: &str) -> Mission {
    Mission::from_bytes(format!("x {{ {body} }}").as_bytes()).unwrap()
}

fn wave(spawns: &[&str]) -> String {
    format!(
        "Wave {{ {} }}",
        spawns.iter().map(|keys| format!("WaveSpawn {{ {keys} }}\n")).collect::<String>()
    )
}

fn run_on<'a>(mission: &'a Mission, map: &Run, scenario: Scenario, every_tick: bool) -> WaveRun<'a> {
    let mut game = Playthrough::new(mission, map);
    game.next_wave(None);
    game.run_stepping(&scenario, &mut |_| NestSupply::FULL, every_tick)
}

fn run(mission: &Mission, players: Players) -> WaveRun<'_> {
    run_on(mission, &mission.without_map(), Scenario { players, ..Scenario::default() }, false)
}

/// The game takes a few ticks between one state and the next.
#[track_caller]
fn assert_times(run: &WaveRun, expected: &[[f64; 3]]) {
    let times: Vec<_> =
        run.spawns.iter().map(|spawn| [spawn.first, spawn.last, spawn.done].map(Option::unwrap)).collect();
    let is_near = times.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() < 0.3);
    assert!(is_near && times.len() == expected.len(), "{times:?}");
}

#[test]
fn waits_intervals_and_max_active_set_the_pace() {
    let mission = mission(&wave(&[
        &format!("Name a TotalCount 6 SpawnCount 2 WaitBeforeStarting 3 WaitBetweenSpawns 4 {SCOUT}"),
        &format!("Name b WaitForAllSpawned a TotalCount 3 MaxActive 1 {SCOUT}"),
        &format!("WaitForAllDead b TotalCount 2 WaitBetweenSpawnsAfterDeath 7 {SCOUT}"),
    ]));
    let run = run(&mission, Players::KillTime(10.0));
    assert_times(&run, &[[3.0, 11.0, 21.0], [11.0, 31.0, 41.0], [41.0, 58.0, 68.0]]);
    assert_eq!((run.end, Some(run.seconds)), (End::Completed, run.spawns[2].done));
}

#[test]
fn a_dead_robot_keeps_its_slot_for_five_seconds() {
    let spawns = wave(&[&format!("TotalCount 44 SpawnCount 22 {SCOUT}")]);
    let first_of_second_group = |keys| {
        let mission = mission(&format!("{keys} {spawns}"));
        run(&mission, Players::KillTime(10.0)).spawns[0].last.unwrap() - 21.0 * 0.015
    };
    // The last of the first group spawns 21 ticks after the first.
    assert!((first_of_second_group("") - 15.35).abs() < 0.1);
    assert!((first_of_second_group("SendBotsToSpectatorImmediately 1") - 10.35).abs() < 0.1);
}

#[test]
fn the_team_shares_its_damage_among_all_that_have_arrived() {
    let mission = mission(&wave(&["Tank { Health 10000 }", "Where a TFBot { Class Scout Health 2000 }"]));
    // Both arrive after 10 s. The robot takes half of the damage for 4 s, and then the tank takes all.
    assert_times(&run(&mission, Players::Damage(1000.0)), &[[0.0, 0.0, 22.0], [0.0, 0.0, 14.0]]);
}

#[test]
fn a_mission_block_fills_slots_and_waits_for_its_own_robots() {
    let block = "Mission { Objective Spy Where a InitialCooldown 5 CooldownTime 10 DesiredCount 4 TFBot { Class Spy } }";
    let late = format!("WaitBeforeStarting 10 TotalCount 20 SpawnCount 20 {SCOUT}");
    let mission = mission(&format!("{block} {}", wave(&[&late])));
    let run = run(&mission, Players::KillTime(20.0));
    // The spies live from 5 s to 25 s, and leave their slots at 30 s. The scouts then leave them no room.
    assert_times(&run, &[[30.0, 30.3, 50.3]]);
    assert_eq!(run.blocks[0].spawned, 4);
}

#[test]
fn timers_relays_and_a_robots_own_inputs_share_the_waves_clock() {
    let template =
        "PointTemplates { P { logic_timer { RefireTime 7 OnTimer \"pop,$ResumeWavespawn,a,2,-1\" } } }";
    let sender =
        "Where a TFBot { FireInput { Target pop Action $ResumeWavespawn Param b Delay 4 } SpawnTemplate P }";
    let [a, b] = ["a", "b"].map(|name| format!("Name {name} StartDisabled 1 {SCOUT}"));
    let mission = mission(&format!("{template} {}", wave(&[sender, &a, &b])));
    assert_times(
        &run(&mission, Players::KillTime(20.0)),
        &[[0.0, 0.0, 20.0], [9.0, 9.0, 29.0], [4.0, 4.0, 24.0]],
    );
}

#[test]
fn a_run_that_would_take_too_long_is_cut_short() {
    let flood = "Support 1 TotalCount 1 Tank { }";
    let mission = mission(&wave(&[&format!("WaitBeforeStarting 3000 {SCOUT}"), flood, flood, flood]));
    assert_eq!(run(&mission, Players::KillTime(0.0)).end, End::CutShort);
}

/// A xorshift generator.
struct Rng(u64);

impl Rng {
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        items[(self.0 >> 32) as usize % items.len()]
    }

    fn wave(&mut self, more_keys: &[&str]) -> String {
        let squad = "Squad { TFBot { } TFBot { } TFBot { } }";
        let spawns = (0..self.pick(&[2, 3, 5, 8])).map(|_| {
            format!(
                "Name {} {} TotalCount {} SpawnCount {} MaxActive {} WaitBeforeStarting {} {} {} {} Where spawnbot {}",
                self.pick(&["a", "b", "c", "d"]),
                self.pick(&["", "", "", "WaitForAllDead a", "WaitForAllSpawned b", "WaitForAllDead c"]),
                self.pick(&[0, 1, 5, 12, 24]),
                self.pick(&[1, 1, 3, 6, 12]),
                self.pick(&[6, 12, 12, 999]),
                self.pick(&[0.0, 0.0, 0.5, 3.0]),
                self.pick(&["", "WaitBetweenSpawns 0.6", "WaitBetweenSpawns 2", "WaitBetweenSpawnsAfterDeath 1"]),
                self.pick(&["", "", "", "Support 1", "Support Limited"]),
                self.pick(more_keys),
                self.pick(&["TFBot { }", "TFBot { }", "TFBot { Health 900 }", squad, "Tank { Health 2000 }", ""]),
            )
        });
        wave(&spawns.collect::<Vec<_>>().iter().map(String::as_str).collect::<Vec<_>>())
    }
}

/// The stock game's rules with nothing skipped, indexed or remembered. Gives the ticks of each WaveSpawn's first
/// robot, last robot and end, or `None` if the wave is still running after `limit` ticks.
fn plain_run(mission: &Mission, life: f32, limit: Tick) -> Option<Vec<[Option<Tick>; 3]>> {
    #[derive(Clone, Default)]
    struct State {
        /// 0 pending, 1 delayed, 2 spawning, 3 spawned, 4 done.
        phase: u8,
        timer: Tick,
        count: i32,
        reserved: i32,
        has_place: bool,
        times: [Option<Tick>; 3],
    }
    let spawns = &mission.waves[0].spawns;
    let (mut states, mut reserved) = (vec![State::default(); spawns.len()], 0);
    // Each robot's WaveSpawn, the tick of its death, and whether it has a slot.
    let mut robots: Vec<(usize, Tick, bool)> = Vec::new();
    for now in 0..limit {
        robots.retain(|&(_, death, _)| now < death + ticks(5.0));
        let mut are_all_done = true;
        for (index, spawn) in spawns.iter().enumerate() {
            let lags = |name: &str, phase| {
                spawns.iter().zip(&states).any(|(other, state)| other.name == name && state.phase < phase)
            };
            if lags(&spawn.wait_for_spawned, 3) || lags(&spawn.wait_for_dead, 4) {
                continue;
            }
            let alive = robots.iter().filter(|robot| robot.0 == index && now < robot.1).count() as i32;
            let slots = robots.iter().filter(|robot| robot.2).count() as i32;
            let state = &mut states[index];
            match (state.phase, &spawn.robots.spawner) {
                (0, _) => (state.phase, state.timer, reserved) = (1, now + ticks(spawn.delay), 0),
                (1 | 2, _) if now < state.timer => {}
                (1, _) => state.phase = 2,
                (2, None) => state.phase = 4,
                (2, _) if (spawn.waits_for_deaths && alive > 0) || alive >= spawn.max_active => {}
                (2, _) if spawn.waits_for_deaths && state.has_place => {
                    (state.has_place, state.timer) = (false, now + ticks(spawn.interval))
                }
                (2, _) if state.reserved == 0 && spawn.max_active - alive < spawn.spawn_count => {}
                (2, _) if state.reserved == 0 && slots + spawn.spawn_count + reserved > 22 => {}
                (2, Some(spawner)) => {
                    if state.reserved == 0 {
                        (state.reserved, reserved) = (spawn.spawn_count, reserved + spawn.spawn_count);
                    }
                    let is_bot = !matches!(spawner, Spawner::Tank(_));
                    let size = if let Spawner::Squad(members) = spawner { members.len() as i32 } else { 1 };
                    state.has_place = is_bot;
                    if is_bot && slots + size > 22 {
                        state.timer = now + ticks(1.0);
                    } else {
                        robots.extend((0..size).map(|_| (index, now + ticks(life), is_bot)));
                        reserved -= size.min(state.reserved);
                        state.reserved -= size.min(state.reserved);
                        state.count += size;
                        state.times = [state.times[0].or(Some(now)), Some(now), None];
                        if spawn.support != Support::Endless && state.count >= spawn.total_count {
                            state.phase = 3;
                        } else if state.reserved == 0 && !spawn.waits_for_deaths {
                            (state.has_place, state.timer) = (false, now + ticks(spawn.interval));
                        }
                    }
                }
                (3, _) if alive == 0 => state.phase = 4,
                _ => {}
            }
            are_all_done &= state.phase == 4;
        }
        if spawns.iter().zip(&states).all(|(spawn, state)| spawn.support != Support::No || state.phase == 4) {
            states
                .iter_mut()
                .for_each(|state| state.phase = if state.phase < 2 { 4 } else { state.phase.max(3) });
            robots.iter_mut().filter(|robot| robot.2).for_each(|robot| robot.1 = robot.1.min(now));
        }
        for state in states.iter_mut().filter(|state| state.phase == 4) {
            state.times[2].get_or_insert(now);
        }
        if are_all_done {
            return Some(states.iter().map(|state| state.times).collect());
        }
    }
    None
}

#[test]
fn stepping_from_event_to_event_equals_the_plain_rules_tick_by_tick() {
    let (mut rng, mut compared, mut stalled) = (Rng(21), 0, 0);
    for _ in 0..120 {
        let (text, life) = (rng.wave(&[""]), rng.pick(&[0.0, 1.0, 4.0]));
        let mission = mission(&text);
        let run = run(&mission, Players::KillTime(life));
        // After a minute with no progress the run's players clear the field, which the plain rules never do.
        let mut holds = run.spawns.iter().flat_map(|spawn| spawn.holds.windows(2));
        let was_starved = holds.any(|pair| pair[0].1 == Some(Hold::Slots) && pair[1].0 - pair[0].0 > 59.0);
        if was_starved || run.seconds > 150.0 {
            continue;
        }
        let plain = plain_run(&mission, life, ticks(160.0)).map(|spawns| {
            spawns.into_iter().map(|times| times.map(|time| time.map(seconds))).collect::<Vec<_>>()
        });
        let stepped = run.spawns.iter().map(|spawn| [spawn.first, spawn.last, spawn.done]).collect();
        assert_eq!((run.end == End::Completed).then_some(stepped), plain, "{text}");
        (compared, stalled) = (compared + 1, stalled + usize::from(plain.is_none()));
    }
    assert!(compared > 80 && stalled > 5, "{compared} {stalled}");
}

#[test]
fn skipping_ticks_changes_nothing_with_blocks_gates_damage_and_the_maps_logic() {
    let mut map = demo();
    let gate = Entity::new("trigger_timer_door").with("area_time_to_cap", "6");
    map.add(
        gate.with("OnCapTeam2", "pop,PauseBotSpawning,,0,-1")
            .with("OnCapTeam2", "pop,UnpauseBotSpawning,,9,-1"),
    );
    map.add(Entity::new("point_populator_interface").with("targetname", "pop"));
    let blink = Entity::new("logic_relay").with("targetname", "blink");
    map.add(blink.with("OnTrigger", "spawnbot,Disable,,0.7,-1").with("OnTrigger", "spawnbot,Enable,,4,-1"));
    let (map, mut rng) = (Run::new(&map.build("mvm_demo").unwrap()), Rng(22));
    let keys = [
        "",
        "FirstSpawnOutput { Target blink Action Trigger }",
        "DoneOutput { Target pop Action $FinishWavespawn Param b Delay 1 }",
        "StartWaveOutput { Target pop Action $KillWavespawn Param a Delay 5 }",
        "RandomSpawn 1",
    ];
    let blocks =
        "Mission { Objective Spy Where spawnbot InitialCooldown 2 CooldownTime 3 DesiredCount 4 TFBot { } }
        PeriodicSpawn { Where spawnbot When 7 TFBot { } }";
    for _ in 0..30 {
        let text = format!("{blocks} {}", rng.wave(&keys));
        let mission = mission(&text);
        let players = rng.pick(&[Players::KillTime(0.0), Players::KillTime(7.0), Players::Damage(700.0)]);
        let scenario = Scenario { players, gates: rng.pick(&[0, 1]), ..Scenario::default() };
        let [stepped, plain] = [false, true].map(|every_tick| {
            let run = run_on(&mission, &map, scenario, every_tick);
            (run.end, run.seconds, run.spawns, run.blocks, run.alive, run.gates, run.releases)
        });
        assert!(stepped == plain, "{text}");
    }
}

#[test]
fn a_thousand_wave_spawns_that_share_the_slots_are_run_to_the_end() {
    let spawn = format!("TotalCount 20 SpawnCount 2 {SCOUT}");
    let mission = mission(&wave(&vec![spawn.as_str(); 1000]));
    let run = run(&mission, Players::KillTime(1.0));
    assert_eq!((run.end, run.spawns.iter().map(|spawn| spawn.spawned).sum()), (End::Completed, 20_000));
}
