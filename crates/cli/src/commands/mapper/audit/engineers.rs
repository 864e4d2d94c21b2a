//! The text on where teleporting engineers get no nest.

use navwise_audit::{Cause, Figures, Route, RouteKind, Rule, StageAudit, percent, setpos};
use navwise_core::Policy;
use navwise_core::text::printable;

use super::audited::Audited;
use super::stages;
use crate::output;

/// The game first, then ever better.
const POLICIES: [Policy; 3] = [Policy::Stock, Policy::Lists, Policy::Nearest];
const STRETCHES_SHOWN: usize = 8;

/// A mission that was paired with its map gets none, as the map's own come just before it.
fn is_wanted(audited: &Audited) -> bool {
    let audit = &audited.audit;
    let is_mvm = audit.findings.iter().all(|finding| finding.rule != Rule::NOT_MVM);
    !audited.is_paired && audited.has_engineers && is_mvm
}

/// The tables of the stages, and of the one that starves most.
pub(super) fn tables(audited: &Audited, all: bool) -> Vec<String> {
    let (audit, policy) = (&audited.audit, audited.settings.policy);
    let stage = audit.worst_stage(policy).filter(|_| is_wanted(audited) && has_enabled_nest(audited));
    let Some((stage, route)) = stage.and_then(|stage| Some((stage, stage.bomb_route()?))) else {
        return Vec::new();
    };
    let heading =
        if audit.stages.len() > 1 { format!("In the stage \"{}\"\n", stage.name) } else { String::new() };
    let mut parts = vec![stages::table(&audit.stages, &POLICIES), heading + &policies(stage, route)];
    parts.extend(stretches(stage, route, policy, all));
    parts.extend(other_routes(stage));
    parts
}

fn has_enabled_nest(audited: &Audited) -> bool {
    audited.audit.stages.iter().any(|stage| stage.nests_enabled() > 0)
}

/// A few sentences for the top of the text.
pub(super) fn answer(audited: &Audited) -> Vec<String> {
    if !is_wanted(audited) {
        return Vec::new();
    }
    let (stages, policy) = (&audited.audit.stages, audited.settings.policy);
    let stage = audited.audit.worst_stage(policy).filter(|_| has_enabled_nest(audited));
    let mut lines = match stage.and_then(|stage| Some((stage, stage.bomb_route()?))) {
        Some((stage, route)) => verdict(audited, stage, route, policy),
        None if stage.is_some() || stages.iter().all(|stage| stage.bomb_route().is_none()) => {
            vec!["No area has a route to the hatch, so no engineer can teleport in.".into()]
        }
        None if stages.iter().any(StageAudit::has_nests) => vec![
            "Every nest is disabled, so no engineer gets one. Add --mission, --fire or --enable-all.".into(),
        ],
        None => vec!["No nests were found, so no engineer gets one.".into()],
    };
    if stage.unwrap_or(&stages[0]).ignores_blocking {
        lines.push("Blocking cuts every spawn off from the hatch, so these figures ignore it.".into());
    }
    lines
}

fn verdict(audited: &Audited, stage: &StageAudit, route: &Route, policy: Policy) -> Vec<String> {
    let (starved, avoidable) = stage.shares(policy);
    let rule = match (policy, audited.settings.metric) {
        (_, Some(metric)) => format!("policy {policy} with metric {metric}"),
        (Policy::Stock, None) => "the game's rule".into(),
        (_, None) => format!("policy {policy}"),
    };
    let whole = if route.kind == RouteKind::Reachable { "the map" } else { "the bomb's route" };
    let stages = &audited.audit.stages;
    if starved == 0.0 {
        return vec![format!("Under {rule} a teleporting engineer gets a nest along all of {whole}.")];
    }
    let least = percent(stages.iter().map(|stage| stage.shares(policy).0).fold(starved, f64::min));
    let range = if least == percent(starved) { least } else { format!("{least} to {}", percent(starved)) };
    let mut lines =
        vec![format!("Under {rule} a teleporting engineer gets no nest along {range} of {whole}.")];
    if stages.len() > 1 {
        lines.push(format!("Of {} stages, the worst is \"{}\":", stages.len(), stage.name));
    }
    if avoidable > 0.0 {
        lines.push(format!(
            "  {:>6} is avoidable: a usable nest lies behind the bomb. Other ranges or the plugin end it.",
            percent(avoidable)
        ));
    }
    if starved > avoidable {
        lines.push(format!(
            "  {:>6} has no usable nest behind the bomb yet. That takes a new nest, or one ahead or nearer.",
            percent(starved - avoidable)
        ));
    }
    lines.push("For the ranges and nest places that end it, run `navwise tune` with the same map.".into());
    lines
}

fn policies(stage: &StageAudit, route: &Route) -> String {
    let figures = POLICIES.map(|policy| stage.figures(route, policy));
    let row = |label: &str, cell: fn(&Figures) -> String| {
        [vec![label.into()], figures.iter().map(cell).collect()].concat()
    };
    let rows = [
        row("Teleporting engineer starved", |f| percent(f.starved_share)),
        row("  avoidably", |f| percent(f.avoidable_share)),
        row("  with one nest occupied", |f| percent(f.starved_share_occupied[0])),
        row("  with two nests occupied", |f| percent(f.starved_share_occupied[1])),
        row("Walking engineer sent outside the band", |f| percent(f.outside_share)),
        row("  by units, on average", |f| format!("{:.0}", f.outside_mean)),
        row("  at worst", |f| format!("{:.0}", f.outside_max)),
    ];
    output::table(&["Policy (lists and nearest need the plugin)", ">stock", ">lists", ">nearest"], rows)
}

fn stretches(stage: &StageAudit, route: &Route, policy: Policy, all: bool) -> Option<String> {
    let stretches = stage.stretches(route, policy);
    let mut by_length: Vec<_> = (0..stretches.len()).collect();
    by_length.sort_by(|&a, &b| stretches[b].share.total_cmp(&stretches[a].share));
    let hidden =
        by_length.split_off(if all { stretches.len() } else { STRETCHES_SHOWN.min(stretches.len()) });
    by_length.sort_unstable();
    let rows = by_length.iter().map(|&at| &stretches[at]).map(|stretch| {
        [
            percent(stretch.share),
            format!("{:.0} to {:.0}", stretch.first.distance, stretch.last.distance),
            cause(stretch.cause),
            setpos(stretch.first.center),
        ]
    });
    let table = output::table(&[">Share", "From the hatch", "Cause", "Starts at"], rows);
    let rest = match hidden.iter().map(|&at| stretches[at].share).sum::<f64>() {
        0.0 => String::new(),
        share => format!("\n{} more, {} in all: --all lists them.", hidden.len(), percent(share)),
    };
    (!stretches.is_empty()).then(|| format!("Starved stretches under {policy}\n{table}{rest}"))
}

fn cause(cause: Cause) -> String {
    format!("{}{}", cause.explain(), if cause.is_avoidable() { " (avoidable)" } else { "" })
}

fn other_routes(stage: &StageAudit) -> Option<String> {
    let (main, others) = stage.routes.split_first().filter(|(_, others)| !others.is_empty())?;
    let rows = others.iter().map(|route| {
        let cells = POLICIES.map(|policy| {
            let figures = stage.figures(route, policy);
            format!("{} ({})", percent(figures.starved_share), percent(figures.avoidable_share))
        });
        let off_route = percent(route.share(|step| !main.contains(step.index)));
        [label(&route.kind), off_route].into_iter().chain(cells)
    });
    let table = output::table(&["Route", ">Off the bomb's", ">stock", ">lists", ">nearest"], rows);
    Some(format!("Starved (and avoidably) on other routes\n{table}"))
}

fn label(kind: &RouteKind) -> String {
    match kind {
        RouteKind::Avoiding { tag: Some(tag) } => format!("carriers with the tag {}", printable(tag)),
        RouteKind::Avoiding { tag: None } | RouteKind::Shortest => "carriers with no other tag".into(),
        RouteKind::Reachable => "all that robots can reach".into(),
    }
}
