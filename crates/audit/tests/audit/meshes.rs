//! The rules for a mesh in any game, each with a small case and a sound twin.

use navwise_audit::mesh::StuckSpot;
use navwise_audit::{Audit, Finding, Options, Rule, Severity};
use navwise_core::nav::facing_side;
use navwise_core::{AreaId, Mesh, Quad, Settings, Side, Vec3};
use navwise_maps::{Bounds, Choice, Entity, Map, Solids};

/// A mesh that is written as a version 6 file, the simplest that has ladders.
#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(crate) floors: Vec<Quad>,
    pub(crate) links: Vec<(u32, u32)>,
    /// The top and the foot, and the area at each.
    pub(crate) ladders: Vec<([Vec3; 2], [u32; 2])>,
    pub(crate) brushes: Option<Vec<Bounds>>,
    pub(crate) entities: Vec<Entity>,
}

impl Drawing {
    /// Areas 1 to 20: squares of 100 in a row along x, linked both ways.
    pub(crate) fn street() -> Self {
        let mut drawing = Self::default();
        drawing.row([0.0, 0.0, 0.0], 20);
        drawing
    }

    /// Adds a row of squares of 100, and returns the id of the first.
    pub(crate) fn row(&mut self, [x, y, z]: [f32; 3], count: u32) -> u32 {
        let first = self.floors.len() as u32 + 1;
        for at in (0..count).map(|step| x + 100.0 * step as f32) {
            self.floors.push(Quad::flat([at, y], [at + 100.0, y + 100.0], z));
        }
        (first..first + count - 1).for_each(|id| self.join(id, id + 1));
        first
    }

    pub(crate) fn join(&mut self, a: u32, b: u32) {
        self.links.extend([(a, b), (b, a)]);
    }

    pub(crate) fn to_nav(&self) -> Vec<u8> {
        let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
        let point = |point: Vec3| words(&point.to_array().map(f32::to_bits));
        let mut out = [words(&[0xFEED_FACE, 6, 0]), vec![0; 2], words(&[self.floors.len() as u32])].concat();
        for (id, quad) in (1..).zip(&self.floors) {
            let heights = words(&[quad.ne_z, quad.sw_z].map(f32::to_bits));
            out.extend([words(&[id]), vec![0], point(quad.nw), point(quad.se), heights].concat());
            for &side in Side::ALL {
                let targets = self.links.iter().filter(|link| link.0 == id).map(|link| link.1);
                let list = Vec::from_iter(
                    targets.filter(|&to| facing_side(quad, &self.floors[to as usize - 1]) == side),
                );
                out.extend([words(&[list.len() as u32]), words(&list)].concat());
            }
            out.extend([0; 8]);
        }
        out.extend(words(&[self.ladders.len() as u32]));
        for (id, &([top, foot], [upper, lower])) in (1..).zip(&self.ladders) {
            let length = words(&[top.distance(foot).to_bits(), 0]);
            out.extend(
                [words(&[id, 0]), point(top), point(foot), length, vec![0], words(&[upper, 0, 0, 0, lower])]
                    .concat(),
            );
        }
        out
    }

    pub(crate) fn audit_of(
        &self,
        mesh: Mesh,
        stuck_spots: &[StuckSpot],
    ) -> Result<Audit, navwise_audit::Error> {
        let map =
            Map { entities: self.entities.clone(), entities_source: Ok("m".into()), ..Map::bare("m", mesh) };
        let solids = self.brushes.clone().map(Solids::from_boxes);
        let options = Options { solids: solids.as_ref().map(Ok), stuck_spots, ..Options::default() };
        Audit::with(&map.play(None, &Choice::default())?, &Settings::default(), None, &options)
    }

    fn findings(&self, stuck_spots: &[StuckSpot]) -> Vec<Finding> {
        let audit = self.audit_of(Mesh::from_nav(&self.to_nav()).unwrap(), stuck_spots).unwrap();
        audit.findings.into_iter().filter(|finding| finding.rule != Rule::NOT_MVM).collect()
    }

    #[track_caller]
    fn assert_sound(&self) {
        assert_eq!(self.findings(&[]), []);
    }

    /// The one finding above a note.
    #[track_caller]
    fn warning(&self, rule: Rule, words: &str) -> Finding {
        let all = self.findings(&[]);
        let warnings = Vec::from_iter(all.iter().filter(|finding| finding.severity != Severity::Note));
        assert!(matches!(warnings[..], [one] if one.rule == rule && one.message.contains(words)), "{all:#?}");
        warnings[0].clone()
    }

    #[track_caller]
    fn assert_only_counted(&self, words: &str) {
        let all = self.findings(&[]);
        assert!(
            matches!(&all[..], [one] if one.rule == Rule::MESH_FLAWS && one.message.contains(words)),
            "{all:#?}"
        );
    }
}

pub(crate) fn solid(min: [f32; 3], max: [f32; 3]) -> Bounds {
    Bounds { min: min.into(), max: max.into() }
}

pub(crate) fn brush_entity(class: &str, name: &str, bounds: Bounds) -> Entity {
    Entity { class: class.into(), ..Entity::volume(navwise_maps::Kind::Other, name, bounds) }
}

/// Areas 21 and 22 lie 200 under the street, which drops into them from areas 5 and 6.
pub(crate) fn with_pit() -> Drawing {
    let mut drawing = Drawing::street();
    drawing.row([400.0, 100.0, -200.0], 2);
    drawing.links.extend([(5, 21), (6, 22)]);
    drawing
}

/// A second street from area 21 on starts this far after the end of the first.
fn two_streets(offset: [f32; 3]) -> Drawing {
    let mut drawing = Drawing::street();
    drawing.row([2000.0 + offset[0], offset[1], offset[2]], 15);
    drawing.join(20, 21);
    drawing
}

/// Across the street, between areas 10 and 11.
pub(crate) fn wall() -> Bounds {
    solid([992.0, -90.0, 0.0], [1008.0, 190.0, 300.0])
}

#[test]
fn a_pit_is_a_trap_with_every_way_in_named() {
    let trap = with_pit().warning(Rule::TRAP, "The 2 ways in: 5 to 21, 6 to 22");
    assert_eq!(trap.areas, [AreaId(21), AreaId(22)]);

    let mut dead_end = Drawing::street();
    dead_end.links.retain(|&link| link != (20, 19));
    assert!(dead_end.warning(Rule::TRAP, "The way in: 19 to 20").fix.contains("--link 20:19"));

    let mut with_ladder = with_pit();
    with_ladder.ladders.push(([Vec3::new(450.0, 100.0, 0.0), Vec3::new(450.0, 100.0, -200.0)], [5, 21]));
    with_ladder.assert_sound();
    let mut with_teleporter = with_pit();
    with_teleporter.entities.push(brush_entity(
        "trigger_teleport",
        "",
        solid([400.0, 100.0, -200.0], [450.0, 200.0, -100.0]),
    ));
    with_teleporter.assert_sound();
    with_teleporter
        .entities
        .push(Entity::new("filter_activator_tfteam").with("targetname", "red").with("TeamNum", "2"));
    for (key, value) in [("filtername", "red"), ("spawnflags", "8")] {
        let mut not_for_bots = with_teleporter.clone();
        not_for_bots.entities[0].set(key, value);
        not_for_bots.warning(Rule::TRAP, "2 areas");
    }
}

#[test]
fn a_one_way_drop_to_a_large_part_is_no_trap() {
    let mut drawing = Drawing::street();
    drawing.row([2000.0, 0.0, -200.0], 20);
    drawing.links.push((20, 21));
    drawing.assert_sound();
}

#[test]
fn a_fall_that_kills_leaves_no_bot_in_a_pit() {
    let mut drawing = Drawing::street();
    drawing.row([400.0, 100.0, -900.0], 1);
    drawing.links.push((5, 21));
    drawing.assert_sound();
}

#[test]
fn a_ledge_and_a_small_island_are_only_counted() {
    let mut drawing = Drawing::street();
    let ledge = drawing.row([0.0, 100.0, 200.0], 1);
    drawing.join(ledge, 1);
    drawing.row([0.0, 900.0, 0.0], 1);
    drawing.assert_only_counted(
        "1 part that can be left but not entered (area 21); 1 island (area 22); 1 link that is too high or deep (1 to 21)",
    );
}

#[test]
fn a_link_that_is_too_high_is_a_warning_where_it_cuts_off_a_large_part() {
    two_streets([0.0, 0.0, 80.0]).warning(Rule::LINK_TOO_HIGH, "from area 20 to 21 rises 80 units");
    two_streets([0.0, 0.0, 70.0]).assert_sound();

    let mut top_of_a_wall = two_streets([0.0, 0.0, 80.0]);
    top_of_a_wall.floors[20..].iter_mut().for_each(|floor| floor.se.y = 10.0);
    top_of_a_wall.assert_only_counted("1 link that is too high or deep (20 to 21)");
}

#[test]
fn a_large_part_that_meets_the_rest_with_no_link_is_a_warning() {
    let mut drawing = two_streets([0.0; 3]);
    drawing.assert_sound();
    drawing.links.retain(|&link| link != (20, 21) && link != (21, 20));
    drawing.warning(Rule::ISLANDS, "a part of 15 areas, although its area 21 meets area 20");
    drawing.brushes = Some(vec![solid([1996.0, -900.0, 0.0], [2004.0, 900.0, 300.0])]);
    drawing.assert_only_counted("1 island");
}

#[test]
fn a_link_that_is_too_long_is_a_warning_where_bots_take_it_and_nothing_carries_them() {
    let mut drawing = two_streets([600.0, 0.0, 0.0]);
    drawing.warning(Rule::LINK_TOO_LONG, "a gap of 600 units");
    drawing.brushes = Some(vec![solid([0.0, 0.0, -16.0], [4100.0, 100.0, 0.0])]);
    drawing.assert_sound();
    two_streets([100.0, 0.0, 0.0]).assert_sound();
    let mut over_other_areas = Drawing::street();
    over_other_areas.join(3, 12);
    over_other_areas.assert_sound();

    let mut unused = Drawing::street();
    let perch = unused.row([0.0, 900.0, 0.0], 1);
    unused.links.push((perch, 1));
    unused.assert_only_counted("1 link that is too long (21 to 1)");
}

#[test]
fn a_link_at_a_corner_is_a_warning_where_it_is_the_only_way() {
    let mut drawing = two_streets([0.0, 100.0, 0.0]);
    drawing.warning(Rule::LINK_AT_CORNER, "meet only at a corner");
    let elbow = drawing.row([2000.0, 0.0, 0.0], 1);
    drawing.join(20, elbow);
    drawing.join(elbow, 21);
    drawing.assert_only_counted("2 links at a corner");
    two_streets([0.0, 50.0, 0.0]).assert_sound();
}

#[test]
fn a_doubled_area_is_a_warning_where_it_has_no_way_out() {
    let mut drawing = Drawing::street();
    let twin = drawing.row([900.0, 0.0, 2.0], 1);
    drawing.warning(Rule::AREA_DOUBLED, "Areas 10 and 21 lie on the same floor. Area 21 has no way out.");
    drawing.join(twin, 11);
    drawing.assert_only_counted("1 pair of areas that overlap (10 and 21)");

    let mut hidden = Drawing::street();
    hidden.row([900.0, 0.0, -2.0], 1);
    hidden.assert_only_counted("1 pair of areas that overlap");
    let mut bridge = Drawing::street();
    bridge.row([900.0, 0.0, 60.0], 1);
    bridge.join(21, 11);
    bridge.assert_sound();
}

#[test]
fn a_tiny_area_is_counted() {
    let with_strip = |depth: f32| {
        let mut drawing = Drawing::street();
        drawing.floors.push(Quad::flat([0.0, 100.0], [100.0, 100.0 + depth], 0.0));
        drawing.join(1, 21);
        drawing
    };
    with_strip(0.0).assert_only_counted("1 tiny area (area 21)");
    with_strip(25.0).assert_sound();
}

/// A ladder of this height at the end of the street, and a roof at 200 behind it.
fn with_ladder(height: f32, top_area: u32) -> Drawing {
    let mut drawing = Drawing::street();
    drawing.row([2000.0, 0.0, 200.0], 10);
    drawing.ladders.push(([Vec3::new(2000.0, 50.0, height), Vec3::new(2000.0, 50.0, 0.0)], [top_area, 20]));
    drawing
}

#[test]
fn a_loose_ladder_is_a_warning_where_it_is_the_only_way_up() {
    with_ladder(200.0, 21).assert_sound();
    with_ladder(200.0, 0).warning(Rule::LADDER_LOOSE, "Ladder 1 has no area at its top");
    let mut spare = with_ladder(200.0, 21);
    spare.ladders.extend(with_ladder(200.0, 0).ladders);
    spare.assert_only_counted("1 ladder with a loose end (ladder 2)");
}

#[test]
fn a_ladder_may_run_past_its_floor_but_not_end_short_of_it() {
    with_ladder(100.0, 21).warning(Rule::LADDER_MISSES_FLOOR, "Ladder 1 ends 100 units below area 21");
    with_ladder(400.0, 21).assert_sound();
}

fn street_with(brushes: &[Bounds]) -> Drawing {
    Drawing { brushes: Some(brushes.into()), ..Drawing::street() }
}

#[test]
fn a_brush_across_the_way_is_one_warning_wherever_it_stands_in_the_area() {
    for x in [1000.0, 1030.0, 1050.0] {
        let brush = solid([x - 4.0, -90.0, 0.0], [x + 4.0, 190.0, 300.0]);
        let found =
            street_with(&[brush]).warning(Rule::LINK_THROUGH_WALL, "A world brush stands across the link");
        assert!(
            found.areas.contains(&AreaId(11)) && found.message.contains("Props are not seen"),
            "{found:?}"
        );
    }
}

#[test]
fn a_doorway_a_pillar_a_crate_and_a_low_beam_let_a_player_through() {
    let door = [
        solid([992.0, -900.0, 0.0], [1008.0, 3.0, 300.0]),
        solid([992.0, 36.0, 0.0], [1008.0, 900.0, 300.0]),
    ];
    street_with(&door).assert_sound();
    street_with(&[solid([980.0, 30.0, 0.0], [1020.0, 70.0, 300.0])]).assert_sound();
    street_with(&[solid([980.0, -900.0, 0.0], [1020.0, 900.0, 50.0])]).assert_sound();
    street_with(&[solid([980.0, -900.0, 40.0], [1020.0, 900.0, 300.0])]).assert_sound();
}

#[test]
fn a_wall_entity_is_named_unless_map_logic_may_remove_it() {
    let mut drawing = street_with(&[]);
    drawing.entities.push(brush_entity("func_wall", "fence", wall()));
    let found = drawing.warning(Rule::LINK_THROUGH_WALL, "The func_wall \"fence\" stands across");
    assert_eq!(found.entity.as_deref(), Some("fence"));
    let relay = Entity::new("logic_relay").with("OnTrigger", "fen*,Kill,,0,-1");
    for other in [relay, Entity::new("point_template").with("Template01", "FENCE")] {
        Drawing { entities: vec![drawing.entities[0].clone(), other], ..drawing.clone() }.assert_sound();
    }
}

#[test]
fn an_area_inside_a_brush_is_a_warning_where_bots_walk_over_it() {
    street_with(&[solid([880.0, -90.0, 0.0], [1020.0, 190.0, 300.0])])
        .warning(Rule::AREA_IN_SOLID, "no room on area 10");
    let mut nook = street_with(&[solid([-90.0, 100.0, 0.0], [190.0, 290.0, 300.0])]);
    nook.floors.push(Quad::flat([0.0, 125.0], [100.0, 150.0], 0.0));
    nook.join(1, 21);
    nook.assert_only_counted("1 area with no room for a player (area 21)");
}

#[test]
fn warnings_of_one_rule_come_busiest_first() {
    let near_the_end = solid([292.0, -90.0, 0.0], [308.0, 190.0, 300.0]);
    let found = street_with(&[near_the_end, wall()]).findings(&[]);
    let places = Vec::from_iter(found.iter().map(|finding| (finding.position.unwrap().x / 100.0).round()));
    assert_eq!(places, [10.0, 3.0]);
}

#[test]
fn brushes_that_cannot_be_read_fail_the_audit() {
    let map = Map::bare("m", Mesh::from_nav(&Drawing::street().to_nav()).unwrap());
    let options = Options { solids: Some(Err("lump 18 is damaged".into())), ..Options::default() };
    let audit =
        Audit::with(&map.play(None, &Choice::default()).unwrap(), &Settings::default(), None, &options)
            .unwrap();
    let found = Vec::from_iter(audit.findings.iter().map(|finding| (finding.rule, finding.severity)));
    assert_eq!(found, [(Rule::WALLS_NOT_CHECKED, Severity::Error), (Rule::MESH_ALONE, Severity::Note)]);
}

#[test]
fn stuck_spots_come_first_worst_first_each_with_its_cause() {
    let mut drawing = Drawing { brushes: Some(vec![wall()]), ..with_pit() };
    let step = drawing.row([1500.0, 100.0, 60.0], 1);
    drawing.join(16, step);
    let spot = |x, y, z, count| StuckSpot { position: Vec3::new(x, y, z), count };
    let spots = [
        spot(1550.0, 84.0, 0.0, 5),
        spot(970.0, 50.0, 0.0, 40),
        spot(50.0, 50.0, 0.0, 4),
        spot(450.0, 150.0, -200.0, 9),
        spot(50.0, 700.0, 0.0, 3),
        spot(1950.0, 50.0, 0.0, 2),
    ];
    let found = drawing.findings(&spots);
    let causes = [
        "40 times, on area 10. A world brush stands across",
        "9 times, on area 21. Bots can get into 2 areas",
        "5 times, on area 16. The link from area 16 to 23 takes a jump up 60 units",
        "3 times, off the mesh",
        "4 times, on area 1. Nothing in the mesh explains it",
    ];
    for (finding, cause) in found.iter().zip(causes) {
        assert!(finding.rule == Rule::STUCK_SPOT && finding.message.contains(cause), "{}", finding.message);
    }
    assert_eq!((found[4].severity, found[5].rule), (Severity::Note, Rule::LINK_THROUGH_WALL));
}
