use navwise_core::observe::Score;
use navwise_core::{Engineer, Policy};
use navwise_maps::{Bounds, Kind, Map, Solids};

use super::fighter::Errand;
use super::*;
use crate::model::{PIN, REACH, RESPAWN, SECOND};
use crate::testing::{demo, yard};

impl Game<'_> {
    fn step(&mut self) {
        self.advance_clock().unwrap();
        self.begin_turn().unwrap();
        self.play_ticks(None, &mut 0.0).unwrap();
        self.finish_turn().unwrap();
    }

    /// The stucks and the deaths that the world has charged.
    fn penalties(&self) -> [u32; 2] {
        let records = self.mesh.areas().map(|area| self.world.penalty(area.id()).unwrap());
        records.fold([0, 0], |[stucks, deaths], record| [stucks + record.stucks, deaths + record.deaths])
    }

    fn total(&self, count: fn(&Score) -> i32) -> u32 {
        self.bots.iter().map(|bot| count(&bot.score) as u32).sum()
    }

    /// Takes RED off the field for good.
    fn unopposed(mut self) -> Self {
        self.bots.retain(|bot| bot.team == Team::Blue);
        self.snags.fill(false);
        self
    }
}

fn game<'a>(arena: &'a Arena<'a>, bots: usize) -> Game<'a> {
    Game::new(arena, &Arm::default(), bots, 3).unwrap()
}

/// Plays a round, checks what must hold after every turn, and returns the errands that were seen.
fn watch_a_round(map: &Map, seed: u64) -> Vec<Errand> {
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let (mut game, mut errands) = (Game::new(&arena, &Arm::default(), 12, seed).unwrap(), Vec::new());
    game.begin_round().unwrap();
    while game.winner.is_none() && game.now < ROUND {
        let before: Vec<_> = game.bots.iter().map(|bot| (bot.alive, bot.position)).collect();
        game.step();
        for (bot, (was_alive, was_at)) in game.bots.iter().zip(before) {
            if !bot.alive {
                assert!(bot.nest.is_none() && game.world.goal_state(bot.id).goal.is_none());
                assert!(!was_alive || bot.spawns_at == game.now + RESPAWN);
                continue;
            }
            assert!((bot.area.quad().floor_point(bot.position) - bot.position).truncate().length() <= 25.0);
            assert!(!game.world.in_spawn_room(bot.area.id(), bot.team.other()).unwrap());
            assert!(bot.life.health > 0.0 && bot.life.health <= bot.class.health);
            let moved = (bot.position - was_at).truncate().length();
            assert!(!was_alive || moved <= bot.class.speed * TURN_SECONDS * 1.1, "{moved} in a turn");
            assert_eq!(bot.life.trip.is_some(), game.world.goal_state(bot.id).goal.is_some());
            assert!(
                bot.nest.is_none() || game.bots.iter().filter(|other| other.nest == bot.nest).count() == 1
            );
            errands.extend(bot.errand().filter(|errand| !errands.contains(errand)));
        }
        assert!(game.objective.carrier.is_none_or(|carrier| game.bots[carrier].alive));
    }
    assert!(game.tally.deaths > 0);
    assert_eq!([game.penalties()[1], game.total(|score| score.kills)], [game.tally.deaths; 2]);
    errands
}

#[test]
fn bots_stay_on_the_mesh_at_their_speed_and_do_all_that_the_model_knows() {
    let seen =
        [watch_a_round(&demo(), 0), watch_a_round(&demo(), 1), watch_a_round(&yard().build("m").unwrap(), 2)];
    let seen = seen.concat();
    use Errand::*;
    for errand in [Objective, Pack, Attack, Retreat, Dodge, Escape] {
        assert!(seen.contains(&errand), "no {errand:?} in {seen:?}");
    }
    assert!(seen.iter().any(|errand| matches!(errand, Nest(_))));
}

#[test]
fn with_no_enemy_and_no_snag_the_bomb_is_delivered_and_nobody_gives_up() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut game = game(&arena, 12).unopposed();
    let tally = game.play_round(None).unwrap();
    assert!(tally.delivered && game.objective.position.distance(arena.bases[0]) < REACH);
    assert_eq!((tally.give_ups, tally.failed_paths.part, game.penalties()), (0, 0.0, [0, 0]));
    assert_eq!(
        (game.scores, game.total(|score| score.captures), game.total(|score| score.shots)),
        ([0, 1], 1, 1)
    );
}

/// The mesh does not show the posts, so only a follower's slipping gets a box past them.
#[test]
fn among_walls_bots_stay_out_of_the_solids_and_deliver_the_flag() {
    let map = yard().build("m").unwrap();
    let posts = (1..24).flat_map(|x| (0..6).map(move |y| Vec3::new(x as f32, y as f32 + 0.5, 0.0) * 200.0));
    let posts = posts.map(|at| Bounds { min: at - 4.0, max: at + Vec3::new(4.0, 4.0, 200.0) });
    let state = map.stored();
    let arena = Arena::new(&state).unwrap().with_walls(Solids::from_boxes(posts));
    let mut game = game(&arena, 4).unopposed();
    game.begin_round().unwrap();
    while game.winner.is_none() && game.now < ROUND {
        game.step();
        for bot in &game.bots {
            let body = bot.life.body.unwrap();
            assert_eq!(bot.position, body.position);
            assert!(
                !arena.terrain.solids().unwrap().overlaps(body.hull.bounds(body.crouched), body.position)
            );
        }
    }
    assert_eq!((game.winner, game.tally.give_ups), (Some(Team::Blue), 0));
}

#[test]
fn a_pinned_bot_is_reported_stuck_and_gives_up_when_its_patience_ends() {
    let map = yard().build("m").unwrap();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut game = game(&arena, 2).unopposed();
    game.begin_round().unwrap();
    (0..2 * SECOND).for_each(|_| game.step());
    game.bots[0].life.caught = game.now..game.now + 1 + PIN;
    let (area, patience) = (game.bots[0].area.id(), game.world.settings().tactics.patience);
    (0..patience).for_each(|_| game.step());
    assert_eq!((game.tally.give_ups, game.penalties()[0]), (0, 1));
    (patience..PIN).for_each(|_| game.step());
    // An episode is charged at its start and after 10 s; the give-up within it adds nothing.
    assert_eq!((game.tally.give_ups, game.world.penalty(area).unwrap().stucks), (1, 2));
    assert_eq!(game.bots[0].area.id(), area);
}

#[test]
fn bots_get_stuck_only_at_the_snags_and_only_the_baseline_remembers_that_next_round() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    for baseline in [false, true] {
        let mut game = Game::new(&arena, &Arm { baseline, ..Arm::default() }, 8, 3).unwrap();
        game.snags = (0..game.snags.len()).map(|area| area % 5 == 0).collect();
        let tally = game.play_round(None).unwrap();
        let [stucks, deaths] = game.penalties();
        assert!(tally.stuck_episodes > 0 && stucks > 0 && deaths > 0);
        let mut sound = game.mesh.areas().filter(|area| !game.snags[area.index()]);
        assert!(sound.all(|area| game.world.penalty(area.id()).unwrap().stucks == 0));
        game.begin_round().unwrap();
        assert_eq!(game.penalties(), [if baseline { stucks } else { 0 }, deaths]);
    }
}

#[test]
fn both_arms_of_a_run_meet_the_same_snags_and_flag_sites() {
    let map = yard().build("m").unwrap();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut other = Arm { baseline: true, ..Arm::default() };
    other.settings.tactics.attack_range = 0.0;
    let layout = |arm: &Arm, seed| {
        let mut game = Game::new(&arena, arm, 4, seed).unwrap();
        game.play_round(None).unwrap();
        game.begin_round().unwrap();
        (game.snags.clone(), game.objective.position)
    };
    assert_eq!(layout(&other, 4), layout(&Arm::default(), 4));
    assert_ne!(layout(&other, 4), layout(&other, 5));
}

#[test]
fn a_teleporting_engineer_appears_at_his_nest_unless_the_policy_refuses_him() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut ours = game(&arena, 4).unopposed();
    ours.begin_round().unwrap();
    let engineer = &ours.bots[1];
    assert_eq!(engineer.engineer, Some(Engineer::Teleport));
    assert_eq!(engineer.position, map.of_kind(Kind::Nest).nth(engineer.nest.unwrap()).unwrap().origin);

    // No nest lies behind a bomb at the start, and the game sends no teleporting engineer ahead.
    let mut arm = Arm::default();
    arm.settings.nests.policy = Policy::Stock;
    let mut stock = Game::new(&arena, &arm, 4, 3).unwrap().unopposed();
    stock.begin_round().unwrap();
    assert!(!stock.bots[1].alive);
    let [waiting, not_waiting] =
        [stock, ours].map(|mut game| game.play_round(None).unwrap().engineer_waiting);
    assert!(waiting.part > 0.0 && not_waiting.part == 0.0 && not_waiting.whole > 0.0);
}

#[test]
fn an_engineer_moves_up_behind_the_bomb_and_leaves_a_stale_nest_when_he_dies() {
    let map = demo();
    let state = map.stored();
    let arena = Arena::new(&state).unwrap();
    let mut game = game(&arena, 4).unopposed();
    game.begin_round().unwrap();
    let first = game.bots[1].nest;
    while game.tally.nests_built < 2 {
        assert!(game.now < ROUND, "it never built a second nest");
        game.step();
    }
    let second = game.bots[1].nest.unwrap();
    assert_ne!(Some(second), first);
    game.bots[1].life.health = 0.0;
    game.step();
    game.report_nests().unwrap();
    assert_eq!(game.world.stale_nests().collect::<Vec<_>>(), [second]);
}
