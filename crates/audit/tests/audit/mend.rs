//! The cures, and their refusal.

use navwise_audit::mesh::{Mended, Mender, StuckSpot};
use navwise_audit::{Audit, Rule, Severity};
use navwise_core::nav::Edit;
use navwise_core::{AreaId, MovementSettings, Quad, Settings, Vec3};
use navwise_maps::{Map, MapBuilder};

use crate::meshes::{Drawing, solid, wall, with_pit};
use crate::{CELL, audited, built, center, corner, corridor, hairpin};

fn cut(from: u32, to: u32) -> Edit {
    Edit::Cut(AreaId(from), AreaId(to))
}

fn mend(drawing: &Drawing, by_hand: &[Edit]) -> Mended {
    let audit = &|mesh| drawing.audit_of(mesh, &[]);
    Mender { nav: &drawing.to_nav(), movement: &MovementSettings::default(), audit }
        .mend(by_hand, true)
        .unwrap()
}

fn mend_map(map: &MapBuilder) -> Mended {
    let audit = &|mesh: navwise_core::Mesh| {
        audited(&Map { mesh: mesh.into(), ..built(map) }, &Settings::default(), None)
    };
    Mender { nav: &map.to_nav().unwrap(), movement: &MovementSettings::default(), audit }
        .mend(&[], true)
        .unwrap()
}

fn edits(mended: &Mended) -> Vec<Edit> {
    mended.changes.iter().map(|change| change.edit).collect()
}

fn has(audit: &Audit, rule: Rule) -> bool {
    audit.findings.iter().any(|finding| finding.rule == rule)
}

#[test]
fn every_way_into_a_trap_is_cut_and_nothing_else_changes() {
    let mended = mend(&with_pit(), &[]);
    assert_eq!(edits(&mended), [cut(5, 21), cut(6, 22)]);
    assert_eq!(mended.after.count(Severity::Warning), 0);
    let mut expected = with_pit();
    expected.links.retain(|link| ![(5, 21), (6, 22)].contains(link));
    assert_eq!(mended.bytes, expected.to_nav());
    assert_eq!(mend(&expected, &[]).bytes, expected.to_nav());
}

#[test]
fn a_trap_is_still_cured_after_its_first_way_in_is_cut_by_hand() {
    let mut drawing = Drawing::street();
    drawing.row([400.0, 100.0, -200.0], 4);
    drawing.links.extend([(5, 21), (8, 24)]);
    let mended = mend(&drawing, &[cut(5, 21)]);
    assert_eq!((edits(&mended), mended.new_findings().count()), (vec![cut(5, 21), cut(8, 24)], 0));
}

/// A second street beside the first, 400 away, which joins it at both ends.
fn ring() -> Drawing {
    let mut drawing = Drawing::street();
    let back = drawing.row([0.0, 400.0, 0.0], 20);
    for (x, mut last, end) in [(0.0, 1, back), (1900.0, 20, back + 19)] {
        for y in [100.0, 200.0, 300.0] {
            let next = drawing.row([x, y, 0.0], 1);
            drawing.join(std::mem::replace(&mut last, next), next);
        }
        drawing.join(last, end);
    }
    drawing
}

#[test]
fn a_link_through_a_wall_is_cut_only_where_there_is_another_way() {
    let mended = mend(&Drawing { brushes: Some(vec![wall()]), ..ring() }, &[]);
    assert_eq!((edits(&mended), mended.after.count(Severity::Warning)), (vec![cut(10, 11), cut(11, 10)], 0));

    let mut street = Drawing::street();
    street.brushes = Some(vec![wall()]);
    let mended = mend(&street, &[]);
    assert!(mended.bytes == street.to_nav() && mended.refusals[0].harm.contains("cut bots off from area"));
}

#[test]
fn a_wall_off_the_busy_ways_is_cut_only_where_bots_got_stuck() {
    let mut drawing = Drawing::street();
    let ledge = drawing.row([0.0, 100.0, 0.0], 4);
    drawing.links.extend([(ledge, 1), (ledge + 3, 4)]);
    drawing.brushes = Some(vec![solid([-900.0, 96.0, 0.0], [200.0, 104.0, 300.0])]);
    assert_eq!(edits(&mend(&drawing, &[])), []);

    let spots = [StuckSpot { position: Vec3::new(50.0, 125.0, 0.0), count: 9 }];
    let audit = &|mesh| drawing.audit_of(mesh, &spots);
    let mended = Mender { nav: &drawing.to_nav(), movement: &MovementSettings::default(), audit }
        .mend(&[], true)
        .unwrap();
    assert_eq!((edits(&mended), mended.changes[0].cures), (vec![cut(21, 1)], Some(Rule::STUCK_SPOT)));
}

#[test]
fn another_way_through_the_same_wall_does_not_count() {
    let mended = mend(
        &Drawing { brushes: Some(vec![solid([992.0, -90.0, 0.0], [1008.0, 600.0, 300.0])]), ..ring() },
        &[],
    );
    assert_eq!(edits(&mended), []);
}

#[test]
fn a_link_that_a_fast_bot_might_jump_is_not_cut() {
    let mut drawing = ring();
    drawing.join(10, 30);
    let mended = mend(&drawing, &[]);
    assert!(has(&mended.before, Rule::LINK_TOO_LONG) && mended.changes.is_empty());

    let mut drawing = ring();
    drawing.join(5, 35);
    assert_eq!(edits(&mend(&drawing, &[])), [cut(5, 35), cut(35, 5)]);
}

#[test]
fn an_edit_by_hand_is_made_whatever_follows_and_no_cure_builds_on_it() {
    let mended = mend(&Drawing::street(), &[cut(20, 19)]);
    assert_eq!(edits(&mended), [cut(20, 19)]);
    assert_eq!(Vec::from_iter(mended.new_findings().map(|finding| finding.rule)), [Rule::TRAP]);
}

#[test]
fn the_drop_that_makes_the_games_distance_wrong_is_cut() {
    let mended = mend_map(&hairpin(true));
    // The balcony is the last area, and area 13 is the lower lane's third.
    assert_eq!(edits(&mended), [cut(22, 13)]);
    assert!(
        has(&mended.before, Rule::STOCK_DISTANCE_WRONG) && !has(&mended.after, Rule::STOCK_DISTANCE_WRONG)
    );
}

#[test]
fn a_cure_that_would_add_a_finding_is_refused() {
    let mut map = corridor(&[8]);
    let (nw, se) = (corner(5, 1, 0.0), corner(5, 1, 0.0) + CELL);
    map.area(Quad::flat([nw.x, nw.y], [se.x, se.y], -200.0));
    assert_eq!(edits(&mend_map(&map)), [cut(6, 21)]);

    let goal = crate::named("info_target", "goal").moved(center(5, 1, -195.0));
    let volume = solid([2000.0, 0.0, -8.0], [2250.0, 250.0, 100.0]);
    let prerequisite = crate::meshes::brush_entity("func_nav_prerequisite", "", volume);
    map.entities.extend([goal, prerequisite.with("Task", "2").with("Entity", "goal")]);
    let mended = mend_map(&map);
    assert_eq!(
        (edits(&mended), &*mended.refusals[0].harm),
        (vec![], "add a finding of prerequisite_unreachable")
    );
}
