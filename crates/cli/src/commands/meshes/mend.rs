//! `navwise mend`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use navwise_audit::mesh::{Change, Mended, Mender};
use navwise_audit::{Finding, Options, Rule, Severity, counted, setpos};
use navwise_core::AreaId;
use navwise_core::nav::Edit;
use navwise_core::text::{escaped, printable};
use navwise_maps::Map;
use serde_json::{Value, json};

use super::vscript;
use crate::args::{MAP_HELP, NestArgs, SceneArgs};
use crate::{output, recorded, save};

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise mend mvm_coaltown.bsp --dry-run
  navwise mend mvm_coaltown.bsp -o mended.nav
  navwise mend de_dust2.nav -o new.nav --cut 12:13 --link 40:41 --link 41:40

The cures cut every way into a trap, a link that is certainly not walkable where there is another
way, and the few drops that make the game's distance wrong. One that would add a finding or cut
bots off from an area is refused. Every other byte of the file is kept, and no file is replaced.")]
pub(crate) struct Args {
    #[arg(help = MAP_HELP)]
    map: PathBuf,
    /// Write the mended mesh as this new file
    #[arg(short, long, value_name = "NEW.nav", required_unless_present_any = ["dry_run", "vscript"])]
    output: Option<PathBuf>,
    /// Write the same edits as this new VScript, for a TF2 server that cannot change its mesh
    #[arg(long, value_name = "NEW.nut")]
    vscript: Option<PathBuf>,
    /// List the changes, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Cut the link from one area to another, in that direction alone
    #[arg(long, value_name = "FROM:TO", value_parser = areas)]
    cut: Vec<(AreaId, AreaId)>,
    /// Add a link from one area to another, in that direction alone
    #[arg(long, value_name = "FROM:TO", value_parser = areas)]
    link: Vec<(AreaId, AreaId)>,
    /// A server's journal-MAP.csv, or its folder: also cuts a link through a wall or over a gap where bots got stuck
    #[arg(long, value_name = "PATH")]
    journal: Option<PathBuf>,
    /// Make only the edits of --cut and --link
    #[arg(long)]
    no_cures: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

fn areas(text: &str) -> Result<(AreaId, AreaId), String> {
    let id = |text: &str| text.trim().parse().ok().map(AreaId);
    let ids = text.split_once(':').and_then(|(from, to)| id(from).zip(id(to)));
    ids.ok_or_else(|| "expected the ids of two areas, such as 12:13".into())
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        if let Some(path) = &self.output {
            let is_nav = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("nav"));
            ensure!(
                is_nav,
                "{} does not end in .nav, and a plain mesh is all that -o writes",
                path.display()
            );
        }
        let scene = self.scene.load(&self.map, &NestArgs::default())?;
        let map = &scene.map;
        ensure!(
            self.vscript.is_none() || map.mesh.is_tf2(),
            "{} is not a TF2 mesh, and --vscript writes for TF2 alone",
            map.mesh_source
        );
        let stuck_spots = &recorded::stuck_spots(self.journal.as_deref(), &scene)?;
        let audit = |mesh: navwise_core::Mesh| {
            scene.audit_with(
                &Map { mesh: mesh.into(), ..map.clone() },
                Options { stuck_spots, ..Options::default() },
            )
        };
        let mender =
            Mender { nav: &scene.mesh_bytes()?, movement: &scene.world.settings().movement, audit: &audit };
        let cuts = self.cut.iter().map(|&(from, to)| Edit::Cut(from, to));
        let by_hand: Vec<_> = cuts.chain(self.link.iter().map(|&(from, to)| Edit::Link(from, to))).collect();
        let mended = mender.mend(&by_hand, !self.no_cures).with_context(|| map.mesh_source.clone())?;

        let edits: Vec<_> = mended.changes.iter().map(|change| change.edit).collect();
        let script = vscript::write(&map.mesh, &edits)?;
        let files = [(&self.output, &mended.bytes[..]), (&self.vscript, script.as_bytes())];
        let files = files.into_iter().filter_map(|(path, bytes)| Some((path.as_deref()?, bytes)));
        let files: Vec<_> = files.filter(|_| !self.dry_run).collect();
        save::create_all(files.iter().copied())?;

        let written: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
        match self.json {
            true => output::json(&to_json(map, &mended, &written)),
            false => output::print(self.to_text(map, &mended, &written)),
        }
    }

    fn to_text(&self, map: &Map, mended: &Mended, written: &[String]) -> String {
        let name = printable(&map.name);
        let row = |change: &Change| {
            let (from, to) = change.edit.areas();
            let reason = change.cures.map_or("by hand", Rule::name);
            [format!("{} {from}:{to}", verb(change.edit)), reason.into(), setpos(change.position)]
        };
        let mut parts = vec![match mended.changes.len() {
            0 => format!("{name}: nothing is changed."),
            count => {
                let table = output::table(&["Change", "For", "To look"], mended.changes.iter().map(row));
                format!("{name}: {}.\n{table}", counted(count, "change"))
            }
        }];
        for refusal in &mended.refusals {
            let head = format!("Not mended, as the cure would {}:", refusal.harm);
            parts.push(format!("{head}\n{}", describe(&refusal.finding)));
        }
        let new: Vec<_> = mended.new_findings().map(describe).collect();
        parts
            .extend((!new.is_empty()).then(|| format!("New after the edits by hand:\n{}", new.join("\n\n"))));
        let is_left = |finding: &&Finding| finding.severity != Severity::Note && finding.cure.is_empty();
        let left: BTreeSet<_> =
            mended.after.findings.iter().filter(is_left).map(|finding| finding.rule.name()).collect();
        if !left.is_empty() {
            let rules = Vec::from_iter(left).join(", ");
            parts.push(output::wrap(
                &format!("No exact cure is known for: {rules}. `navwise audit` says what to do."),
                "",
            ));
        }
        let [before, after] = [&mended.before, &mended.after].map(|audit| {
            let [errors, warnings] =
                [Severity::Error, Severity::Warning].map(|severity| audit.count(severity));
            format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
        });
        let mut end = format!("The audit had {before}, and now has {after}.\n");
        end += &match written {
            [] => "Nothing is written.".into(),
            files => format!("Wrote {}.", escaped(&files.join(" and "))),
        };
        if self.output.is_some() && !self.dry_run && !mended.changes.is_empty() {
            end += &format!(" The game takes the mesh as maps/{name}.nav.");
        }
        parts.push(end);
        parts.join("\n\n")
    }
}

fn verb(edit: Edit) -> &'static str {
    match edit {
        Edit::Cut(..) => "cut",
        Edit::Link(..) => "link",
    }
}

fn describe(finding: &Finding) -> String {
    let place = finding.position.map_or(String::new(), |position| format!(" ({})", setpos(position)));
    output::wrap(&format!("{}: {}{place}", finding.rule.name(), finding.message), "  ")
}

fn to_json(map: &Map, mended: &Mended, written: &[String]) -> Value {
    let change = |change: &Change| {
        let (from, to) = change.edit.areas();
        json!({
            "edit": verb(change.edit),
            "from": from.0,
            "to": to.0,
            "rule": change.cures.map(Rule::name),
            "setpos": setpos(change.position),
        })
    };
    let finding = |finding: &Finding| {
        json!({
            "rule": finding.rule.name(),
            "severity": finding.severity.name(),
            "message": finding.message,
            "setpos": finding.position.map(setpos),
        })
    };
    let refused =
        mended.refusals.iter().map(|each| json!({ "finding": finding(&each.finding), "harm": each.harm }));
    json!({
        "map": map.name,
        "changes": Vec::from_iter(mended.changes.iter().map(change)),
        "refused": Vec::from_iter(refused),
        "new_findings": Vec::from_iter(mended.new_findings().map(finding)),
        "written": written,
    })
}
