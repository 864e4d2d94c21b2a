//! Applies the cures of an audit's findings to a `.nav` file, and keeps only those that do no harm.

use navwise_core::nav::{Edit, NavEditor, facing_side};
use navwise_core::{AreaId, Mesh, MovementSettings, Vec3};

use super::network::{Network, spread};
use crate::{Audit, Finding, Result, Rule, within};

/// Cutting a link sends bots over the next one, which may go through the same wall. So a cure may grow this often.
const MOST_ROUNDS: usize = 4;
/// Each cure takes an audit. Real meshes have up to five.
const MAX_CURES: usize = 500;
/// A finding that has moved by less than this is the same one.
const SAME_PLACE: f32 = 200.0;

/// One edit that was made.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// What was done.
    pub edit: Edit,
    /// The rule whose finding it cures; `None` for an edit by hand.
    pub cures: Option<Rule>,
    /// The middle of the edge by which the link leaves its area.
    pub position: Vec3,
}

/// A cure that was not applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    /// The finding that it was for.
    pub finding: Finding,
    /// What it would have done, as the end of a sentence.
    pub harm: String,
}

/// A mended mesh, and how it came about.
pub struct Mended {
    /// The new `.nav` file.
    pub bytes: Vec<u8>,
    /// The edits by hand, then the cures.
    pub changes: Vec<Change>,
    /// The cures that would have done harm.
    pub refusals: Vec<Refusal>,
    /// The audit of the mesh as it was.
    pub before: Audit,
    /// The audit of the new mesh.
    pub after: Audit,
}

impl Mended {
    /// The findings that the old mesh did not have. Only an edit by hand causes one.
    pub fn new_findings(&self) -> impl Iterator<Item = &Finding> {
        added(&self.before, &self.after)
    }
}

/// Mends one file.
pub struct Mender<'a> {
    /// The bytes of the `.nav` file.
    pub nav: &'a [u8],
    /// What bots can climb and drop.
    pub movement: &'a MovementSettings,
    /// Audits the map with this mesh in place of its own.
    pub audit: &'a dyn Fn(Mesh) -> Result<Audit>,
}

/// The file with some edits made.
struct Version {
    edits: Vec<(Edit, Option<Rule>)>,
    bytes: Vec<u8>,
    audit: Audit,
}

impl Mender<'_> {
    /// Makes the edits by hand, and then, if `with_cures`, the cures of the findings that the file had before.
    pub fn mend(&self, by_hand: &[Edit], with_cures: bool) -> Result<Mended> {
        let before = self.version(Vec::new())?.audit;
        let mut current = self.version(by_hand.iter().map(|&edit| (edit, None)).collect())?;
        let is_wanted =
            |finding: &&Finding| with_cures && !finding.cure.is_empty() && is_in(finding, &before);
        within(before.findings.iter().filter(is_wanted).count(), MAX_CURES, "findings to cure at once")?;
        let mut refusals = Vec::<Refusal>::new();
        loop {
            // A cure changes the findings, and with them the other cures.
            let is_untried =
                |finding: &&Finding| !refusals.iter().any(|refusal| refusal.finding.cure == finding.cure);
            let Some(finding) = current.audit.findings.iter().filter(is_wanted).find(is_untried) else {
                break;
            };
            match self.try_cure(&current, finding)? {
                Ok(version) => current = version,
                Err(harm) => refusals.push(Refusal { finding: finding.clone(), harm }),
            }
        }
        let mesh = mesh_of(&before);
        let change = |&(edit, cures): &(Edit, Option<Rule>)| {
            Ok(Change { edit, cures, position: place_of(mesh, edit)? })
        };
        let changes = current.edits.iter().map(change).collect::<Result<_>>()?;
        Ok(Mended { bytes: current.bytes, changes, refusals, before, after: current.audit })
    }

    fn version(&self, edits: Vec<(Edit, Option<Rule>)>) -> Result<Version> {
        let mut editor = NavEditor::new(self.nav)?;
        edits.iter().try_for_each(|&(edit, _)| editor.apply(edit))?;
        let bytes = editor.to_bytes();
        Ok(Version { audit: (self.audit)(Mesh::from_nav(&bytes)?)?, edits, bytes })
    }

    /// The inner error says what harm the cure would do.
    fn try_cure(&self, current: &Version, finding: &Finding) -> Result<std::result::Result<Version, String>> {
        let (mut edits, mut cuts) = (current.edits.clone(), finding.cure.clone());
        let mut harm = String::new();
        for _ in 0..MOST_ROUNDS {
            for cut in cuts {
                let (from, to) = cut.areas();
                if edits.contains(&(Edit::Link(from, to), None)) {
                    return Ok(Err(format!("cut the link from area {from} to {to} that you asked for")));
                }
                let mut links = mesh_of(&current.audit).area(from)?.links();
                if !links.any(|link| link.to.id() == to && link.side.is_some()) {
                    return Ok(Err(format!("have to cut the ladder from area {from} to {to}")));
                }
                edits.extend(
                    (!edits.iter().any(|(edit, _)| *edit == cut)).then_some((cut, Some(finding.rule))),
                );
            }
            let trial = self.version(edits.clone())?;
            if let Some(area) = self.cut_off(current, &trial, finding)? {
                return Ok(Err(format!("cut bots off from area {area}")));
            }
            let new: Vec<_> = added(&current.audit, &trial.audit).collect();
            let Some(first) = new.first() else { return Ok(Ok(trial)) };
            harm = format!("add a finding of {}", first.rule.name());
            let is_more_of_it =
                |new: &&Finding| !new.cure.is_empty() && new.rule != Rule::TRAP && !is_whole_map(new);
            if !new.iter().all(is_more_of_it) {
                break;
            }
            cuts = new.iter().flat_map(|finding| finding.cure.clone()).collect();
        }
        Ok(Err(harm))
    }

    /// An area that bots could get to before the trial's cuts and cannot after them, but for a trap that is cured.
    fn cut_off(&self, current: &Version, trial: &Version, finding: &Finding) -> Result<Option<AreaId>> {
        let mesh = mesh_of(&trial.audit);
        let network = Network::new(mesh, self.movement, None);
        let walkable = |from: usize| {
            let (areas, impassable) = (&network.areas, &trial.audit.impassable);
            network
                .targets(from)
                .filter(move |&to| impassable.binary_search(&(areas[from].id(), areas[to].id())).is_err())
        };
        for (from, to) in trial.edits[current.edits.len()..].iter().map(|(cut, _)| cut.areas()) {
            let is_trap = finding.rule == Rule::TRAP && finding.areas.contains(&to);
            let mut reached = vec![false; mesh.area_count()];
            spread([mesh.area(from)?.index()], &mut reached, walkable);
            if !is_trap && !reached[mesh.area(to)?.index()] {
                return Ok(Some(to));
            }
        }
        // The other way may be shut in some stage. A stage's last route holds all the ground that robots use.
        let stages = current.audit.stages.iter().zip(&trial.audit.stages);
        let mut grounds = stages.filter_map(|(old, new)| Some((old.routes.last()?, new.routes.last())));
        Ok(grounds.find_map(|(old, new)| {
            let lost = old.steps.iter().find(|step| !new.is_some_and(|new| new.contains(step.index)));
            lost.map(|step| step.area)
        }))
    }
}

fn mesh_of(audit: &Audit) -> &Mesh {
    &audit.stages[0].state.map().mesh
}

fn place_of(mesh: &Mesh, edit: Edit) -> Result<Vec3> {
    let (from, to) = edit.areas();
    let (from, to) = (mesh.area(from)?.quad(), mesh.area(to)?.quad());
    let [start, end] = from.portal(facing_side(from, to), to);
    Ok(start.midpoint(end))
}

/// Such a finding points at its worst place, which any edit may move.
fn is_whole_map(finding: &Finding) -> bool {
    matches!(finding.rule, Rule::STOCK_DISTANCE_WRONG | Rule::STOCK_DISTANCE_MISSING)
}

/// Whether an audit has this finding, as severe or more so.
fn is_in(finding: &Finding, audit: &Audit) -> bool {
    audit.findings.iter().any(|old| {
        let is_near = old.position.zip(finding.position).is_none_or(|(a, b)| a.distance(b) < SAME_PLACE);
        // A trap is told at its first way in, which an edit may have cut.
        let is_same_trap =
            || old.rule == Rule::TRAP && old.areas.iter().any(|area| finding.areas.contains(area));
        (old.rule, &old.entity, &old.place) == (finding.rule, &finding.entity, &finding.place)
            && old.severity <= finding.severity
            && (is_near || is_whole_map(finding) || is_same_trap())
    })
}

/// The counted note is left out, as a trap with no way in is an island there. A journal's spots are old news.
fn added<'a>(before: &'a Audit, after: &'a Audit) -> impl Iterator<Item = &'a Finding> {
    let counts = |finding: &&Finding| !matches!(finding.rule, Rule::MESH_FLAWS | Rule::STUCK_SPOT);
    after.findings.iter().filter(counts).filter(|finding| !is_in(finding, before))
}
