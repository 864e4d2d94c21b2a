//! Groups recorded positions into spots, and ranks them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use navwise_audit::mesh::StuckSpot;
use navwise_core::watch::{Cause, IncidentKind};
use navwise_core::{Mesh, Vec3};
use serde::Serialize;

use super::activity::{Activity, point};
use crate::output;

/// A spot takes in the positions this near, seen from above.
const RADIUS: f32 = 128.0;
/// And this far above or below: more than a jump, and less than the distance between two floors.
const HEIGHT: f32 = 72.0;
/// A position this far from every area is off the mesh.
const OFF_MESH: f32 = 48.0;
/// How many spots of a kind the page and the terminal list.
pub(crate) const LISTED: usize = 10;
/// How many of a kind the page draws.
const DRAWN: usize = 1000;
/// Each kind's name and title, in the order of listing.
const KINDS: [(&str, &str); 4] =
    [("stall", "Stalls"), ("stuck", "Stucks"), ("give_up", "Give-ups"), ("death", "Deaths")];

#[derive(Serialize)]
pub(crate) struct Spot {
    count: u64,
    /// The recorded position that is nearest the middle of all that it holds.
    position: [i32; 3],
    setpos: String,
    /// The id of the area there; null off the mesh.
    area: Option<u32>,
    /// For stalls, their causes in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    causes: Vec<&'static str>,
}

/// For each kind that occurred, its spots with the worst first.
#[derive(Default, Serialize)]
pub(crate) struct Spots(BTreeMap<&'static str, Vec<Spot>>);

impl Spots {
    pub(crate) fn new(activity: &Activity, mesh: &Mesh) -> Self {
        let spot = |kind, (position, count)| Spot {
            causes: if kind == IncidentKind::Stall.name() {
                causes_near(activity, position)
            } else {
                Vec::new()
            },
            count,
            position,
            setpos: navwise_core::setpos(point(position)),
            area: mesh.nearest_area(point(position), OFF_MESH).map(|area| area.id().0),
        };
        let ranked = |kind, counts| group(counts).into_iter().take(DRAWN).map(|it| spot(kind, it)).collect();
        Self(activity.events.iter().map(|(&kind, counts)| (kind, ranked(kind, counts))).collect())
    }

    pub(crate) fn listed(&self) -> BTreeMap<&'static str, &[Spot]> {
        self.0.iter().map(|(&kind, spots)| (kind, &spots[..spots.len().min(LISTED)])).collect()
    }

    /// A few spots off the mesh are just where robots get stuck, so they prove nothing.
    pub(crate) fn are_mostly_off_mesh(&self) -> bool {
        let off_mesh = self.0.values().flatten().filter(|spot| spot.area.is_none()).count();
        off_mesh >= LISTED && off_mesh * 2 > self.0.values().map(Vec::len).sum()
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = String> {
        let listed = self.listed();
        KINDS.into_iter().filter_map(move |(kind, title)| {
            let rows = listed.get(kind)?.iter().map(|spot| {
                let area = spot.area.map_or("off the mesh".into(), |id| id.to_string());
                [
                    spot.count.to_string(),
                    area,
                    [spot.setpos.as_str()]
                        .into_iter()
                        .chain(spot.causes.iter().copied())
                        .collect::<Vec<_>>()
                        .join("  // "),
                ]
            });
            Some(format!("{title}: the worst spots\n{}", output::table(&[">Count", "Area", "To look"], rows)))
        })
    }
}

fn is_near(a: Vec3, b: Vec3) -> bool {
    (a - b).truncate().length() <= RADIUS && (a.z - b.z).abs() <= HEIGHT
}

fn causes_near(activity: &Activity, position: [i32; 3]) -> Vec<&'static str> {
    let near = activity.stalls.iter().filter(|&&(at, _)| is_near(at, point(position)));
    near.map(|&(_, cause)| cause).collect::<BTreeSet<_>>().into_iter().map(Cause::in_words).collect()
}

/// The places where bots got stuck or gave up, worst first.
pub(crate) fn stuck_spots(activity: &Activity) -> Vec<StuckSpot> {
    let mut counts = BTreeMap::new();
    let kinds = [IncidentKind::Stuck, IncidentKind::GiveUp].map(|kind| activity.events.get(kind.name()));
    for (&position, count) in kinds.into_iter().flatten().flatten() {
        *counts.entry(position).or_default() += count;
    }
    let groups = group(&counts).into_iter().take(DRAWN);
    groups.map(|(position, count)| StuckSpot { position: point(position), count }).collect()
}

/// Each group's position and count, largest first. The busiest places gather their neighbours first.
fn group(counts: &BTreeMap<[i32; 3], u64>) -> Vec<([i32; 3], u64)> {
    let cell_of = |position| {
        (point(position) / Vec3::new(RADIUS, RADIUS, HEIGHT)).floor().to_array().map(|at| at as i32)
    };
    let mut cells = BTreeMap::<[i32; 3], Vec<([i32; 3], u64)>>::new();
    for (&position, &count) in counts {
        cells.entry(cell_of(position)).or_default().push((position, count));
    }
    let mut order: Vec<_> = cells.iter().map(|(&cell, members)| (Reverse(total(members)), cell)).collect();
    order.sort_unstable();

    let mut groups = Vec::new();
    for (_, cell @ [x, y, z]) in order {
        while let Some(seed) = middle(&cells[&cell]) {
            let is_member = |&mut (position, _): &mut _| is_near(point(position), point(seed));
            let mut members = Vec::new();
            for neighbour in (0..27).map(|at| [x + at % 3 - 1, y + at / 3 % 3 - 1, z + at / 9 - 1]) {
                if let Some(others) = cells.get_mut(&neighbour) {
                    members.extend(others.extract_if(.., is_member));
                }
            }
            groups.push((middle(&members).unwrap_or(seed), total(&members)));
        }
    }
    groups.sort_by_key(|&(position, count)| (Reverse(count), position));
    groups
}

fn total(members: &[([i32; 3], u64)]) -> u64 {
    members.iter().map(|&(_, count)| count).sum()
}

/// The member nearest their mean. Unlike the mean itself, it is a place where someone has stood.
fn middle(members: &[([i32; 3], u64)]) -> Option<[i32; 3]> {
    let sum: Vec3 = members.iter().map(|&(position, count)| point(position) * count as f32).sum();
    let mean = sum / total(members) as f32;
    let gap = |position: &[i32; 3]| point(*position).distance_squared(mean);
    members.iter().map(|&(position, _)| position).min_by(|a, b| gap(a).total_cmp(&gap(b)))
}
