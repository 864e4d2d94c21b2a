//! `navwise audit`.

mod folders;
mod json;
mod stages;
mod text;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use navwise_audit::{Audit, Severity};
use navwise_core::text::printable;
use navwise_core::{NestSettings, Policy};
use navwise_maps::{Map, map_name};

use crate::args::{NestArgs, SceneArgs};
use crate::output;

const FOUND_ERRORS: u8 = 1;

#[derive(clap::Args)]
#[group(skip)]
#[command(after_help = "Examples:
  navwise audit mvm_decoy.bsp
  navwise audit mvm_mannhattan.bsp --enable-all --policy stock --json
  navwise audit mvm_mannhattan.bsp --enable \"sentry_nest_main*\" --disable \"spawnbot*0\" --enable spawnbot_main1
  navwise audit mvm_decoy --game-dir tf --mission mvm_decoy_advanced2.pop
  navwise audit tf/maps

The starved stretches are those of the stock policy unless --policy names another.
Exit status: 0 no errors, 1 a map has errors, 2 a file could not be used.")]
pub(crate) struct Args {
    /// A .bsp, .bsp.bz2, .vmf or .nav, or a folder of them. The other half is sought beside it, then inside the .bsp
    #[arg(value_name = "MAP", required = true)]
    maps: Vec<PathBuf>,
    /// List every stretch and finding, not only the first few of a kind
    #[arg(long)]
    all: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    nests: NestArgs,
    #[command(flatten)]
    scene: SceneArgs,
}

/// One map's audit with what it was made from.
struct Audited {
    file: PathBuf,
    map: Map,
    settings: NestSettings,
    audit: Audit,
}

impl Audited {
    /// The starved and the avoidable share of the bomb route. With no hatch, no engineer teleports anywhere.
    fn shares(&self, policy: Policy) -> (f64, f64) {
        let figures = self.audit.routes.first().map(|route| self.audit.figures(route, policy));
        figures.map_or((1.0, 0.0), |figures| (figures.starved_share, figures.avoidable_share))
    }

    fn status(&self) -> u8 {
        if self.audit.count(Severity::Error) > 0 { FOUND_ERRORS } else { 0 }
    }
}

impl Args {
    pub(super) fn run(self) -> Result<ExitCode> {
        let status = match &self.maps[..] {
            [file] if !file.is_dir() => self.run_one(file),
            _ => self.run_many(),
        };
        status.map(ExitCode::from)
    }

    fn audit(&self, file: &Path) -> Result<Audited> {
        let scene = self.scene.load(file, &self.nests)?;
        // A map with no hatch is a finding, but a mesh alone is half a map.
        if scene.map.entities_source.is_err() {
            scene.need_hatch()?;
        }
        let settings = scene.world.settings();
        let audit = scene.audit().with_context(|| file.display().to_string())?;
        Ok(Audited { file: file.into(), settings: settings.nests.clone(), map: scene.map, audit })
    }

    fn describe(&self, audited: &Audited) -> String {
        text::describe(audited, self.nests.policy.unwrap_or(Policy::Stock), self.all)
    }

    fn run_one(&self, file: &Path) -> Result<u8> {
        let audited = self.audit(file)?;
        if self.json { output::json(&json::map(&audited)) } else { output::print(self.describe(&audited)) }?;
        Ok(audited.status())
    }

    fn run_many(&self) -> Result<u8> {
        let named = &self.scene.files;
        ensure!(
            named.nav.is_none() && named.entities.is_none(),
            "--nav and --entities name the halves of one map, so they cannot go with several maps or a folder"
        );
        let files = folders::expand(&self.maps);
        let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
        let bar = ProgressBar::new(files.len() as u64).with_style(style);
        let (mut maps, mut rows, mut failed, mut status) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (file, found) in files {
            bar.set_message(printable(&map_name(&file)));
            match found.and_then(|()| self.audit(&file)) {
                Ok(audited) => {
                    status = status.max(audited.status());
                    if self.json {
                        maps.push(json::map(&audited));
                    } else {
                        rows.push(text::summary_row(&audited));
                        bar.suspend(|| output::print(format_args!("{}\n", self.describe(&audited))))?;
                    }
                }
                Err(error) => {
                    status = crate::BAD_INPUT;
                    bar.suspend(|| output::error(&error));
                    failed.push((file, error));
                }
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        if self.json {
            output::json(&json::batch(maps, &failed))
        } else {
            output::print(text::summary(rows, &failed))
        }?;
        Ok(status)
    }
}
