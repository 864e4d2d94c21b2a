use super::*;
use crate::World;
use crate::tactics::{Bot, Search};
use crate::testing::{cell, corridor, middle, set};

fn penalised() -> World {
    let mut world = corridor(0, &[]);
    for column in [4, 4, 6] {
        world.record_stuck(cell(column, 0)).unwrap();
    }
    (0..80).for_each(|column| world.record_death(cell(column + 20, 0)).unwrap());
    world
}

fn count(beams: &[Beam], color: Color) -> usize {
    beams.iter().filter(|beam| beam.color == color).count()
}

#[test]
fn distant_stucks_are_drawn_before_near_deaths() {
    let beams = penalised().penalty_beams(middle(50, 0), 20).unwrap();
    assert_eq!([Color::RED, Color::YELLOW, Color::BLUE].map(|color| count(&beams, color)), [6, 4, 8]);
    assert!(beams.iter().filter(|beam| beam.color == Color::RED).all(|b| (400.0..=500.0).contains(&b.to.x)));
}

#[test]
fn the_text_lists_the_worst_areas_with_a_way_to_go_there() {
    let mut world = penalised();
    set(&mut world, "avoid", "on");
    assert_eq!(world.avoided_areas().len(), 1);
    let text = world.explain_penalties();
    let lines: Vec<_> = text.lines().collect();
    assert!(lines[0].starts_with("Stucks this round: 3. Deaths on this map: 80. Stuck-prone areas: 1"));
    assert_eq!(lines[1], "  area 5: stucks 2, deaths 0, cost 2000, stuck-prone, avoided; setpos 450 50 0");
    assert_eq!(lines[21..], ["  and 62 more areas"]);
}

#[test]
fn a_search_shows_its_pick_and_what_it_skipped_without_drawing_a_number() {
    let (mut world, bot) = (penalised(), Bot::at(middle(4, 0)));
    let mut untouched = world.random().clone();
    let beams = world.search_beams(&bot, Search::Escape, 96).unwrap();
    assert_eq!((count(&beams, Color::GREEN), count(&beams, Color::RED), beams.len()), (5, 2, 7));
    let text = world.explain_search(&bot, Search::Escape).unwrap();
    assert!(
        text.contains(&setpos(beams[0].from)) && text.ends_with("skipped 1 as stuck_prone (red): 5"),
        "{text}"
    );
    assert_eq!(world.random().clone().below(1 << 30), untouched.below(1 << 30));
}
