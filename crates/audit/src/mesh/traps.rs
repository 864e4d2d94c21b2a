//! Places that bots can get into and not out of.

use navwise_core::nav::Edit;
use navwise_core::{Area, AreaId, Vec3};
use navwise_maps::{Entity, Kind};

use super::filters::lets_through;
use super::flaw::{self, Flaw, MOST_WARNINGS, Subject};
use super::network::{Network, spread};
use super::survey::Survey;
use super::walker::STEP_HEIGHT;
use crate::avoid::Robot;
use crate::context::AuditContext;
use crate::rule::rules;
use crate::words::{counted, listed};
use crate::{Finding, Rule, Severity};

rules! {
    TRAP = "trap", Warning, AnyMode, RightMesh {
        means: "Bots can walk or drop into areas with no walk to the hatch, or on a map with no hatch, back to the \
            rest of the mesh. Not raised where a `trigger_hurt`, a teleporter or a push takes them out again. With no \
            hatch, a pit that under 0.1% of all walks pass is only counted.",
        why: "A bot that is pushed or lured there stays. A robot holds up the wave until it is killed.",
        fix: "Give the place a way out, fence it off with a clip brush, or fill it with a `trigger_hurt`. `navwise \
            mend` cuts the links into it, so that no bot chooses to go there.",
    }
}

const REMOTE_PIT: flaw::Kind =
    flaw::Kind { rule: Rule::TRAP, names: ["remote pit", "remote pits"], effect: "", suspicion: Some(3) };

/// A pit is remote if its share of the areas and the share of all walks that pass it add up to less than this.
const REMOTE: f32 = 0.001;
/// A fall of this depth kills in Half-Life 2, Counter-Strike and Left 4 Dead. None kills a healthy TF2 player.
const DEADLY_FALL: f32 = 700.0;
/// A TF2 player's size.
const WIDTH: f32 = 48.0;
const HEIGHT: f32 = 82.0;

/// Areas that bots get into and cannot leave.
struct Pit<'a> {
    /// In the order in which a bot meets them.
    areas: Vec<Area<'a>>,
    /// The two areas of each link into it from where there is a way home. Bots get to the first of those links.
    ways_in: Vec<[Area<'a>; 2]>,
}

/// The pits into which links lead from `reached` areas, but for those that one of the `triggers` empties.
fn pits<'a>(
    network: &Network<'a>,
    reached: &[bool],
    leads_home: &[bool],
    triggers: &[&Entity],
) -> Vec<Pit<'a>> {
    let lost_from = |area: usize| network.targets(area).filter(|&to| !leads_home[to]);
    let ledges = (0..reached.len()).filter(|&area| reached[area] && leads_home[area]);
    let mut is_trapped = vec![false; reached.len()];
    let order = spread(ledges.flat_map(lost_from), &mut is_trapped, lost_from);
    let mut is_taken: Vec<_> = is_trapped.iter().map(|is_trapped| !is_trapped).collect();
    let mut pits = Vec::new();
    for first in order {
        let members =
            spread([first], &mut is_taken, |area| network.targets(area).chain(network.priced.sources(area)));
        let links_into = |&to: &usize| network.priced.sources(to).map(move |from| [from, to]);
        let mut ways_in: Vec<_> =
            members.iter().flat_map(links_into).filter(|&[from, _]| leads_home[from]).collect();
        ways_in.sort_by_key(|&[from, to]| (!reached[from], from, to));
        ways_in.dedup();
        let pit = Pit {
            areas: members.into_iter().map(|area| network.areas[area]).collect(),
            ways_in: ways_in.into_iter().map(|way| way.map(|area| network.areas[area])).collect(),
        };
        if !pit.areas.is_empty() && !pit.is_emptied_by(triggers) {
            pits.push(pit);
        }
    }
    pits
}

impl Pit<'_> {
    fn is_emptied_by(&self, triggers: &[&Entity]) -> bool {
        self.ways_in.iter().all(|&[ledge, pit]| meets_on_the_way_down(triggers, ledge, pit))
            || self.areas.iter().any(|&area| meets_on(triggers, area))
    }

    fn is_entered_by_deadly_falls(&self) -> bool {
        self.ways_in.iter().all(|[ledge, pit]| ledge.center().z - pit.center().z >= DEADLY_FALL)
    }

    /// A way in that could be walked back, as it is no drop.
    fn level_way_in(&self) -> Option<[AreaId; 2]> {
        let is_level = |[from, to]: &&[Area; 2]| {
            from.links()
                .any(|link| link.to.id() == to.id() && link.side.is_some() && link.rise.abs() < STEP_HEIGHT)
        };
        self.ways_in.iter().find(is_level).map(|way| way.map(Area::id))
    }

    /// `lacks` says which walk there is none of, and `effect` what follows from that.
    fn finding(&self, who: &str, lacks: &str, effect: &str) -> Finding {
        const MOST_NAMED: usize = 16;
        let named =
            self.ways_in.iter().take(MOST_NAMED).map(|[from, to]| format!("{} to {}", from.id(), to.id()));
        let ways: Vec<_> = named.chain((self.ways_in.len() > MOST_NAMED).then(|| "...".into())).collect();
        let message = format!(
            "{who} can get into {} ({}) from which no walk leads {lacks}. {}: {}. {effect}",
            counted(self.areas.len(), "area"),
            listed(self.areas.iter().map(|area| area.id().to_string())),
            if self.ways_in.len() == 1 {
                "The way in".into()
            } else {
                format!("The {} ways in", self.ways_in.len())
            },
            ways.join(", "),
        );
        let fix = match self.level_way_in() {
            Some([from, to]) => format!(
                "Area {to} is level with area {from}, so the link back is probably missing. Add it with nav_connect, or \
                 with `navwise mend --link {to}:{from}`."
            ),
            None => "Give it a way out and join that with nav_connect, fence it off with a clip brush, or fill it with a \
                trigger_hurt. `navwise mend` cuts the ways in, which does not stop a bot from being pushed in."
                .into(),
        };
        Finding {
            areas: self.areas.iter().map(|area| area.id()).collect(),
            cure: self.ways_in.iter().map(|[from, to]| Edit::Cut(from.id(), to.id())).collect(),
            ..Finding::new(Rule::TRAP, Severity::Warning, message, fix).at(self.areas[0].center())
        }
    }
}

fn takes_bots_out(entity: &Entity, entities: &[Entity]) -> bool {
    /// The spawn flags for players and for everything.
    const TOUCHES_PLAYERS: u32 = 1 | 64;
    let touches_players =
        || entity.key("spawnflags").is_empty() || entity.number("spawnflags") as u32 & TOUCHES_PLAYERS != 0;
    (entity.kind == Kind::Hurt && entity.number("damage") > 0.0 || entity.is_mover())
        && touches_players()
        && lets_through(entity, &Robot::default(), entities) != Some(false)
}

/// The traps of one stage of a map with a hatch.
pub(crate) fn of_stage(context: &AuditContext) -> Vec<Finding> {
    let open = context.open();
    let has_route: Vec<_> = context.distance.iter().map(Option::is_some).collect();
    let network = Network::new(&context.map.mesh, &context.movement, Some(&open));
    let reached = context.reach(&context.starts, |area| has_route[area.index()] && open[area.index()]);
    let entities = context.map.entities.iter().enumerate();
    let enabled = entities.filter(|&(index, entity)| {
        takes_bots_out(entity, &context.map.entities) && context.state.is_enabled(index)
    });
    let triggers: Vec<_> = enabled.map(|(_, entity)| entity).collect();
    let finding = |pit: &Pit| {
        let mut ways_on = pit.areas.iter().flat_map(|&area| context.ways(area));
        let is_shut = ways_on.any(|link| context.blocked[link.to.index()]);
        let lacks = if is_shut { "to the hatch, as the way on is blocked" } else { "to the hatch" };
        let effect =
            "One that is pushed or lured there finds no path out, and holds up the wave until it is killed.";
        let mut finding = pit.finding("Robots", lacks, effect);
        if is_shut {
            // The links are needed once the way is open.
            finding.cure.clear();
            finding.fix = "Open the way on while robots can get there, or block the ways in as well.".into();
        }
        finding
    };
    pits(&network, &reached, &has_route, &triggers).iter().map(finding).collect()
}

/// The traps of a mesh with no hatch, with those beside the busiest ways first. Remote ones are added to `flaws`.
pub(super) fn of_mesh(survey: &Survey, flaws: &mut Vec<Flaw>) -> Vec<Finding> {
    let (network, entities) = (&survey.network, survey.site.entities);
    let triggers: Vec<_> = entities.iter().filter(|entity| takes_bots_out(entity, entities)).collect();
    let effect = match entities {
        [] => {
            "One that is pushed or lured there stays, unless the map kills or carries it, which a mesh does not show."
        }
        _ => "One that is pushed or lured there stays.",
    };
    let starts = (0..network.areas.len()).filter(|&area| survey.entered[area] || survey.ground[area]);
    let mut pits = pits(network, &network.reached_from(starts), &survey.leads_home, &triggers);
    pits.retain(|pit| survey.site.mesh.is_tf2() || !pit.is_entered_by_deadly_falls());
    // Bots are pushed in from the ways beside a pit, and lured in by what happens in it.
    let share = |pit: &Pit| {
        let beside = pit.ways_in.iter().map(|&[ledge, _]| survey.traffic.of_area(ledge).share);
        beside.fold(0.0, f32::max) + pit.areas.len() as f32 / network.areas.len() as f32
    };
    pits.sort_by_cached_key(|pit| std::cmp::Reverse(share(pit).to_bits()));
    let mut found = Vec::new();
    for pit in &pits {
        let (finding, first) = (pit.finding("Bots", "back to the rest of the mesh", effect), pit.areas[0]);
        if share(pit) >= REMOTE && found.len() < MOST_WARNINGS {
            found.push(finding);
        } else {
            flaws.push(Flaw::new(&REMOTE_PIT, Subject::Area(first.id()), first.center(), finding.message));
        }
    }
    found
}

fn meets_on_the_way_down(triggers: &[&Entity], ledge: Area, pit: Area) -> bool {
    let landing = pit.quad().floor_point(ledge.center()).lerp(pit.center(), 0.1);
    let depth = (ledge.quad().floor_point(landing).z - landing.z).max(0.0);
    touches(triggers, &[landing + Vec3::Z * depth / 2.0], depth / 2.0)
}

/// Whether a trigger lies on an area, or in a hole at its edge, as Mannhattan's grinder does.
fn meets_on(triggers: &[&Entity], area: Area) -> bool {
    let outward = |corner: Vec3| corner + (corner - area.center()).signum().with_z(0.0) * WIDTH;
    touches(triggers, &area.quad().corners().map(outward), HEIGHT)
}

fn touches(triggers: &[&Entity], polygon: &[Vec3], reach: f32) -> bool {
    triggers.iter().flat_map(|trigger| &trigger.solids).any(|solid| solid.cuts_into(polygon, reach))
}
