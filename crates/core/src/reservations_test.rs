use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::Team::{Blue, Red};
use crate::tactics::test_support::*;
use crate::tactics::{Bot, PathRequest};
use crate::testing::{cell, seeded};
use crate::{AreaId, Error, Team};

#[test]
fn an_area_counts_other_teammates_for_thirty_seconds() {
    let mut world = world(&row(1));
    for (bot, team) in [(1, Red), (200, Red), (3, Blue)] {
        world.reserve(id(bot), team, [cell(0, 0); 2].into_iter()).unwrap();
    }
    world.set_time(29.9).unwrap();
    assert_eq!(world.reservations(Red, cell(0, 0), Some(id(1))), Ok(1));
    assert_eq!(world.reservations(Red, cell(0, 0), None), Ok(2));
    world.set_time(30.0).unwrap();
    assert_eq!(world.reservations(Red, cell(0, 0), None), Ok(0));
}

#[test]
fn an_unknown_area_leaves_the_old_reservation() {
    let mut world = world(&row(2));
    world.reserve(id(1), Red, [cell(0, 0)].into_iter()).unwrap();
    let refused = world.reserve(id(1), Red, [cell(1, 0), AreaId(9)].into_iter());
    assert_eq!(refused, Err(Error::UnknownArea(AreaId(9))));
    assert_eq!([0, 1].map(|column| world.reservations(Red, cell(column, 0), None)), [Ok(1), Ok(0)]);
}

#[derive(Debug, Clone)]
enum Event {
    Path(i64, Team, u32, u32),
    Death(i64),
    Spawn(i64),
    Wait(f64),
    Round,
}

const BOTS: [i64; 6] = [0, 1, 63, 64, 130, 255];

fn event() -> impl Strategy<Value = Event> {
    let bot = || prop::sample::select(&BOTS[..]);
    let team = prop::sample::select(&[Red, Blue][..]);
    prop_oneof![
        10 => (bot(), team, 0..8u32, 0..8u32).prop_map(|(bot, team, from, to)| Event::Path(bot, team, from, to)),
        2 => bot().prop_map(Event::Death),
        1 => bot().prop_map(Event::Spawn),
        4 => (0..20u8).prop_map(|seconds| Event::Wait(seconds.into())),
        1 => Just(Event::Round),
    ]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn counts_follow_a_plain_list_and_return_to_zero(events in prop::collection::vec(event(), 1..60)) {
        let mut world = world(&row(8));
        let mut held = BTreeMap::new();
        for event in events {
            match event {
                Event::Path(bot, team, from, to) => {
                    let request = PathRequest { reserve: true, ..PathRequest::to(cell(to, 0)) };
                    world.find_path(&Bot::new(id(bot), team, cell(from, 0)), &request).unwrap();
                    held.insert(bot, (team, from.min(to)..=from.max(to), world.time() + 30.0));
                }
                Event::Death(bot) => _ = (world.bot_died(id(bot), None), held.remove(&bot)),
                Event::Spawn(bot) => _ = (world.bot_spawned(id(bot)), held.remove(&bot)),
                Event::Wait(seconds) => world.set_time(world.time() + seconds).unwrap(),
                Event::Round => _ = (world.new_round(), held.clear()),
            }
            for (column, asking) in (0..8).flat_map(|column| [(column, Red), (column, Blue)]) {
                let holders = held.iter().filter(|&(&bot, (team, columns, until))| {
                    bot != 64 && *team == asking && columns.contains(&column) && *until > world.time()
                });
                let (count, now) = (holders.count() as u32, world.time());
                prop_assert_eq!(world.reservations(asking, cell(column, 0), Some(id(64))), Ok(count));
                let tally = world.reservations_mut().tally(now, Some(asking), Some(id(64)));
                prop_assert_eq!(tally.get(column as usize).map_or(0, |&count| count.into()), count);
            }
        }
        BOTS.into_iter().for_each(|bot| _ = world.bot_died(id(bot), None));
        for team in [Red, Blue] {
            prop_assert!(world.reservations_mut().tally(0.0, Some(team), None).iter().all(|&count| count == 0));
        }
    }
}
