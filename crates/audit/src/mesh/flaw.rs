//! A place where a mesh is wrong, and how all such places become a few warnings and one note.

use navwise_core::nav::Edit;
use navwise_core::{Area, AreaId, Link, Mesh, Vec3};

use super::traffic::Load;
use crate::rule::rules;
use crate::{Finding, Rule, Severity};

rules! {
    MESH_FLAWS = "mesh_flaws", Note, AnyMode, RightMesh {
        means: "Counts the flaws of the mesh that cut nothing off, trap no bot and lie off the ways that bots take: \
            those of the rules above, small islands, ledges that can only be left, and areas under 4 units wide.",
        why: "Shipped meshes have dozens. They matter only to a bot that is pushed or lured there.",
        fix: "Nothing, unless bots get stuck at one. `navwise audit --journal` tells.",
    }
}

/// Flaws of one kind that lie nearer each other than this are one finding.
const SAME_PLACE: f32 = 200.0;
/// Bounds the work and the text for a mesh that is wrong all over. The note counts the rest.
pub(super) const MOST_WARNINGS: usize = 200;
/// How many of each kind the note names.
const EXAMPLES: usize = 3;

/// One kind of flaw.
#[derive(PartialEq)]
pub(super) struct Kind {
    pub(super) rule: Rule,
    /// What the note calls one of them, and several.
    pub(super) names: [&'static str; 2],
    /// A sentence on what happens to a bot there.
    pub(super) effect: &'static str,
    /// The rank of this kind among the explanations of a stuck spot, from 1; `None` if it explains none.
    pub(super) suspicion: Option<u8>,
}

/// What a flaw is in.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Link(AreaId, AreaId),
    Area(AreaId),
    Pair(AreaId, AreaId),
    Ladder(u32),
}

impl std::fmt::Display for Subject {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Link(from, to) => write!(f, "{from} to {to}"),
            Self::Area(area) => write!(f, "area {area}"),
            Self::Pair(first, second) => write!(f, "{first} and {second}"),
            Self::Ladder(id) => write!(f, "ladder {id}"),
        }
    }
}

pub(super) struct Flaw {
    pub(super) kind: &'static Kind,
    pub(super) subject: Subject,
    /// What is wrong, in sentences.
    pub(super) what: String,
    /// Where to go and look.
    pub(super) position: Vec3,
    /// The ends of the edge that it lies along; both `position` where it has none.
    pub(super) edge: [Vec3; 2],
    pub(super) load: Load,
    /// It cuts something off, traps a bot, or lies on a way that bots take.
    pub(super) matters: bool,
    /// The link is certainly not walkable.
    pub(super) is_certain: bool,
    /// The name of the entity in the way.
    pub(super) entity: Option<String>,
}

impl Flaw {
    pub(super) fn new(kind: &'static Kind, subject: Subject, position: Vec3, what: String) -> Self {
        let (load, edge) = (Load::default(), [position; 2]);
        Self { kind, subject, what, position, edge, load, matters: false, is_certain: false, entity: None }
    }

    /// A flaw at the middle of the edge by which a link leaves.
    pub(super) fn of_link(kind: &'static Kind, from: Area, link: &Link, what: String) -> Self {
        let edge = edge_of(from, link);
        let subject = Subject::Link(from.id(), link.to.id());
        Self { edge, ..Self::new(kind, subject, edge[0].midpoint(edge[1]), what) }
    }

    /// The flaw with its load, which decides whether it matters.
    pub(super) fn under(self, load: Load) -> Self {
        Self { load, matters: load.is_busy(), ..self }
    }

    pub(super) fn areas(&self) -> Vec<AreaId> {
        match self.subject {
            Subject::Link(first, second) | Subject::Pair(first, second) => vec![first, second],
            Subject::Area(area) => vec![area],
            Subject::Ladder(_) => Vec::new(),
        }
    }

    /// The links that this flaw keeps a bot from walking.
    pub(super) fn impassable_links(&self, mesh: &Mesh) -> Vec<(AreaId, AreaId)> {
        match (self.kind.rule, self.subject) {
            (Rule::LINK_THROUGH_WALL | Rule::LINK_TOO_LONG, Subject::Link(from, to)) => vec![(from, to)],
            (Rule::AREA_IN_SOLID, Subject::Area(from)) => {
                mesh.area(from).into_iter().flat_map(Area::links).map(|link| (from, link.to.id())).collect()
            }
            _ => Vec::new(),
        }
    }

    fn is_beside(&self, other: &Self) -> bool {
        self.kind == other.kind && self.position.distance(other.position) < SAME_PLACE
    }

    /// The cuts that take bots off this link and off the like links beside it, if they are certainly not walkable.
    pub(super) fn cure(&self, flaws: &[Self]) -> Vec<Edit> {
        let cut = |flaw: &Self| match flaw.subject {
            Subject::Link(from, to) if flaw.is_certain => Some(Edit::Cut(from, to)),
            _ => None,
        };
        let is_reverse =
            |flaw: &Self| flaw.kind == self.kind && flaw.areas().into_iter().rev().eq(self.areas());
        let like = flaws.iter().filter(|flaw| self.is_certain && (flaw.is_beside(self) || is_reverse(flaw)));
        let mut cuts: Vec<_> = like.filter_map(cut).collect();
        cuts.sort();
        cuts.dedup();
        cuts
    }
}

/// The ends of the stretch of an area's edge by which a link leaves it. For a ladder, both are where it is mounted.
pub(super) fn edge_of(from: Area, link: &Link) -> [Vec3; 2] {
    match link.side {
        Some(side) => from.quad().portal(side, link.to.quad()),
        None => [link.climb.map_or(from.center(), |climb| climb.mount); 2],
    }
}

/// A warning for each place where flaws matter, busiest first, and one note for the rest. `scope` ends the note.
pub(super) fn report(flaws: &[Flaw], scope: &str) -> Vec<Finding> {
    let mut ranked: Vec<_> = flaws.iter().collect();
    ranked.sort_by(|a, b| b.load.on_route.cmp(&a.load.on_route).then(b.load.share.total_cmp(&a.load.share)));
    let (mut is_told, mut found) = (vec![false; ranked.len()], Vec::new());
    for (rank, flaw) in ranked.iter().enumerate().filter(|(_, flaw)| flaw.matters) {
        if is_told[rank] || found.len() == MOST_WARNINGS {
            continue;
        }
        let (mut areas, own) = (flaw.areas(), flaw.areas());
        for (other, is_told) in ranked.iter().zip(&mut is_told).filter(|(other, _)| other.kind == flaw.kind) {
            let is_reverse = own.len() == 2 && other.areas() == [own[1], own[0]];
            if (other.is_beside(flaw) || is_reverse) && !std::mem::replace(is_told, true) {
                areas.extend(other.areas());
            }
        }
        areas.sort();
        areas.dedup();
        let message = format!("{}{} {}", flaw.what, flaw.load.in_words(), flaw.kind.effect);
        let finding = Finding::new(flaw.kind.rule, Severity::Warning, message, flaw.kind.rule.fix());
        found.push(Finding {
            entity: flaw.entity.clone(),
            areas,
            cure: flaw.cure(flaws),
            ..finding.at(flaw.position)
        });
    }
    let rest: Vec<_> =
        ranked.iter().zip(is_told).filter(|(_, is_told)| !is_told).map(|(flaw, _)| *flaw).collect();
    found.extend(note(flaws, &rest, scope));
    found
}

/// `rest` is ranked, and `flaws` gives the order of the kinds.
fn note(flaws: &[Flaw], rest: &[&Flaw], scope: &str) -> Option<Finding> {
    let mut kinds = Vec::<&Kind>::new();
    flaws.iter().for_each(|flaw| kinds.extend((!kinds.contains(&flaw.kind)).then_some(flaw.kind)));
    let count = |kind: &Kind| {
        let all: Vec<_> = rest.iter().filter(|flaw| flaw.kind == kind).collect();
        let examples: Vec<_> = all.iter().take(EXAMPLES).map(|flaw| flaw.subject.to_string()).collect();
        let (name, more) =
            (kind.names[usize::from(all.len() > 1)], if all.len() > EXAMPLES { ", ..." } else { "" });
        (!all.is_empty()).then(|| format!("{} {name} ({}{more})", all.len(), examples.join(", ")))
    };
    let counts: Vec<_> = kinds.into_iter().filter_map(count).collect();
    let message = format!("Flaws that bots seldom or never meet: {}. {scope}", counts.join("; "));
    Some(
        Finding::new(Rule::MESH_FLAWS, Severity::Note, message, Rule::MESH_FLAWS.fix())
            .at(rest.first()?.position),
    )
}
