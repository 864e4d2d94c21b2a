//! An audit for people: the answer, what to do, then the detail.

use std::path::PathBuf;

use navwise_audit::{
    Audit, Cause, Figures, Finding, Route, RouteKind, Rule, Severity, counted, percent, setpos,
};
use navwise_core::Policy;
use navwise_core::text::printable;

use super::super::wrap;
use super::Audited;
use crate::output;

/// The game first, then ever better.
const POLICIES: [Policy; 3] = [Policy::Stock, Policy::Lists, Policy::Nearest];
const STRETCHES_SHOWN: usize = 8;
const FINDINGS_SHOWN: usize = 3;

pub(super) fn describe(audited: &Audited, policy: Policy, all: bool) -> String {
    let audit = &audited.audit;
    let mut parts = vec![answer(audited, policy)];
    if let Some(route) = audit.routes.first().filter(|_| !lacks_nests(audit)) {
        parts.push(policies(audit, route));
        parts.extend(stretches(audit, route, policy, all));
        parts.extend(other_routes(audit));
    }
    for same in audit.findings.chunk_by(|a, b| (a.rule, a.severity) == (b.rule, b.severity)) {
        parts.push(findings(same, if all { same.len() } else { FINDINGS_SHOWN }));
    }
    parts.join("\n\n")
}

/// Tables would hold nothing but 100%.
fn lacks_nests(audit: &Audit) -> bool {
    audit.findings.iter().any(|finding| matches!(finding.rule, Rule::NoNests | Rule::NestsDisabled))
}

fn answer(audited: &Audited, policy: Policy) -> String {
    let (audit, name) = (&audited.audit, printable(&audited.map.name));
    let counts = [Severity::Error, Severity::Warning, Severity::Note];
    let counts = counts.map(|severity| counted(audit.count(severity), severity.name())).join(", ");
    let mut lines = vec![format!("{name}: {counts}")];
    let is_disabled = audit.findings.iter().any(|finding| finding.rule == Rule::NestsDisabled);
    match audit.routes.first() {
        None => lines.push("No area has a route to the hatch, so no engineer can teleport in.".into()),
        Some(_) if is_disabled => lines.push(
            "Every nest is disabled, so no engineer gets one. If map logic enables them, add --enable-all."
                .into(),
        ),
        Some(_) if lacks_nests(audit) => lines.push("No nests were found, so no engineer gets one.".into()),
        Some(route) => lines.extend(verdict(audited, route, policy)),
    }
    if audit.ignores_blocking {
        lines.push("Blocking cuts every spawn off from the hatch, so these figures ignore it.".into());
    }
    lines.iter().map(|line| wrap(line, "")).collect::<Vec<_>>().join("\n")
}

fn verdict(audited: &Audited, route: &Route, policy: Policy) -> Vec<String> {
    let (starved, avoidable) = audited.shares(policy);
    let rule = match (policy, audited.settings.metric.filter(|_| audited.settings.policy == policy)) {
        (_, Some(metric)) => format!("policy {policy} with metric {metric}"),
        (Policy::Stock, None) => "the game's rule".into(),
        (_, None) => format!("policy {policy}"),
    };
    let whole = if route.kind == RouteKind::Shortest { "the bomb's route" } else { "the map" };
    if starved == 0.0 {
        return vec![format!("Under {rule} a teleporting engineer gets a nest along all of {whole}.")];
    }
    let mut lines = vec![format!(
        "Under {rule} a teleporting engineer gets no nest along {} of {whole}.",
        percent(starved)
    )];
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

fn policies(audit: &Audit, route: &Route) -> String {
    let figures = POLICIES.map(|policy| audit.figures(route, policy));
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

fn stretches(audit: &Audit, route: &Route, policy: Policy, all: bool) -> Option<String> {
    let stretches = audit.stretches(route, policy);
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

fn other_routes(audit: &Audit) -> Option<String> {
    let (main, others) = audit.routes.split_first().filter(|(_, others)| !others.is_empty())?;
    let rows = others.iter().map(|route| {
        let cells = POLICIES.map(|policy| {
            let figures = audit.figures(route, policy);
            format!("{} ({})", percent(figures.starved_share), percent(figures.avoidable_share))
        });
        let off_route = percent(route.share(|step| !main.contains(step.index)));
        [label(&route.kind), off_route].into_iter().chain(cells)
    });
    let table = output::table(&["Route", ">Off the shortest", ">stock", ">lists", ">nearest"], rows);
    Some(format!("Starved (and avoidably) on other routes\n{table}"))
}

fn label(kind: &RouteKind) -> String {
    let RouteKind::Avoiding { group, tag } = kind else { return "all that robots can reach".into() };
    let group = group.as_deref().map_or("the enabled nav volumes".into(), printable);
    tag.as_deref().map_or(group.clone(), |tag| format!("{group}, {}", printable(tag)))
}

/// Findings of one rule and severity. Advice that they share is given once.
fn findings(same: &[Finding], limit: usize) -> String {
    const INDENT: &str = "  ";
    let mut lines = vec![format!("{}[{}]", same[0].severity.name(), same[0].rule.name())];
    let shown = &same[..limit.min(same.len())];
    for (at, finding) in shown.iter().enumerate() {
        lines.push(wrap(&finding.message, INDENT));
        lines.extend(finding.position.map(|position| format!("{INDENT}{INDENT}{}", setpos(position))));
        if shown.get(at + 1).is_none_or(|next| next.fix != finding.fix) {
            lines.push(wrap(&format!("Fix: {}", finding.fix), INDENT));
        }
    }
    if same.len() > shown.len() {
        lines.push(format!("{INDENT}{} more: --all lists them.", same.len() - shown.len()));
    }
    lines.join("\n")
}

pub(super) fn summary_row(audited: &Audited) -> [String; 7] {
    let (starved, avoidable) = audited.shares(Policy::Stock);
    let count = |severity| audited.audit.count(severity).to_string();
    let share = |share| if lacks_nests(&audited.audit) { "-".into() } else { percent(share) };
    let nests = audited.map.of_kind(navwise_maps::Kind::Nest);
    [
        printable(&audited.map.name),
        format!("{} of {}", nests.clone().filter(|nest| nest.enabled).count(), nests.count()),
        share(starved),
        share(avoidable),
        count(Severity::Error),
        count(Severity::Warning),
        count(Severity::Note),
    ]
}

pub(super) fn summary(rows: Vec<[String; 7]>, failed: &[(PathBuf, anyhow::Error)]) -> String {
    let mut lines = vec![format!("{} audited, {} failed.", counted(rows.len(), "map"), failed.len())];
    if !rows.is_empty() {
        let headings =
            ["Map", ">Nests enabled", ">Starved (stock)", ">Avoidably", ">Errors", ">Warnings", ">Notes"];
        lines.push(output::table(&headings, rows));
    }
    lines.extend(
        failed.iter().map(|(file, _)| format!("failed: {}", file.display().to_string().replace('\n', "\\n"))),
    );
    lines.join("\n")
}
