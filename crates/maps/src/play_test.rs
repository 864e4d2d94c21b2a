use navwise_core::Vec3;

use super::*;
use crate::{Entity, Kind, MapBuilder};

/// Three disabled nests. The wave's start enables the first, the gate the second, and another start the third.
fn gated() -> Map {
    let mut map = MapBuilder::default();
    map.grid(Vec3::ZERO, 5, 1, 200.0);
    ["first", "second", "third"].into_iter().for_each(|name| map.nest(name, Vec3::splat(100.0)));
    map.entities.iter_mut().for_each(|entity| entity.enabled = entity.kind != Kind::Nest);
    let sender = |class, name, event, nest| {
        Entity::new(class).with("targetname", name).with(event, &format!("{nest},Enable,,0,-1"))
    };
    map.add(sender("logic_relay", "wave_start_relay", "OnTrigger", "first"));
    map.add(sender("trigger_timer_door", "gate", "OnCapTeam2", "second"));
    map.add(sender("logic_relay", "wave_start_endurance", "OnTrigger", "third"));
    map.build("mvm_gated").unwrap()
}

fn described(stage: &Stage) -> (String, Vec<String>) {
    (stage.name.clone(), stage.state.enabled(Kind::Nest).map(|nest| nest.name.clone()).collect())
}

#[track_caller]
fn assert_first(choice: Choice, name: &str, nests: &[&str]) {
    let first = described(&gated().first_stage(None, &choice).unwrap());
    assert_eq!(first, (name.into(), nests.iter().map(|&nest| nest.into()).collect()));
    assert_eq!(described(&gated().play(None, &choice).unwrap().stages[0]), first);
}

fn staged(name: &str) -> Choice {
    Choice { stage: Some(name.into()), ..Choice::default() }
}

fn fired(input: &str) -> Choice {
    Choice { inputs: vec![input.into()], ..Choice::default() }
}

#[test]
fn with_no_choice_a_map_is_in_its_first_stage() {
    assert_first(Choice::default(), "wave start", &["first"]);
    assert_eq!(gated().play(None, &Choice::default()).unwrap().stages.len(), 2);
}

#[test]
fn a_stage_is_chosen_by_name() {
    assert_first(staged("Stored"), "stored", &[]);
    assert_first(staged("after gate"), "after gate", &["first", "second"]);
    let error = gated().first_stage(None, &staged("later")).unwrap_err().to_string();
    assert!(error.contains("\"wave start\", \"after gate\", \"stored\""), "{error}");
}

#[test]
fn inputs_follow_the_first_stage_unless_they_start_the_wave() {
    assert_first(fired("gate"), "wave start, then gate", &["first", "second"]);
    assert_first(fired("wave_start_endurance"), "round start, then wave_start_endurance", &["third"]);
    assert_first(
        Choice { inputs: vec!["gate".into()], ..staged(STORED) },
        "round start, then gate",
        &["second"],
    );
}

#[test]
fn edits_come_after_the_logic() {
    let edits = Edits { enable: vec!["third".into()], disable: vec!["first".into()], ..Edits::default() };
    assert_first(Choice { edits, ..Choice::default() }, "wave start, edited", &["third"]);
}

#[test]
fn waves_that_start_alike_share_a_stage() {
    let wave = |relay| format!("Wave {{ StartWaveOutput {{ Target {relay} Action Trigger }} }}");
    let text = format!("x {{ {0} {0} {1} }}", wave("wave_start_endurance"), wave("wave_start_relay"));
    let mission = Mission::from_bytes(text.as_bytes()).unwrap();
    let play = gated().play(Some(&mission), &Choice::default()).unwrap();
    let indices: Vec<_> = play.waves.iter().map(|wave| wave.indices.clone()).collect();
    assert_eq!(indices, [[0, 1], [0, 1], [2, 3]]);
    let first = gated().first_stage(Some(&mission), &staged("wave start")).unwrap();
    assert_eq!(described(&first), ("wave 1: wave start".into(), vec!["third".into()]));
}
