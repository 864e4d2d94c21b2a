//! Collects audits as they are made, prints them, and writes the files that were asked for.

use std::path::{Path, PathBuf};

use anyhow::Result;
use navwise_audit::counted;
use serde_json::Value;

use super::baseline::Baseline;
use super::sarif::Sarif;
use super::summary::Summary;
use super::{Args, Audited, json, text};
use crate::{output, save};

const FOUND_ERRORS: u8 = 1;

pub(super) struct Results<'a> {
    args: &'a Args,
    /// Several maps or missions are audited, so a summary follows them.
    is_batch: bool,
    maps: Vec<Value>,
    missions: Vec<Value>,
    summary: Summary,
    sarif: Sarif,
    recorded: Baseline,
    inputs: Vec<PathBuf>,
    failing: usize,
    known: usize,
}

impl<'a> Results<'a> {
    pub(super) fn new(args: &'a Args, is_batch: bool) -> Self {
        Self {
            args,
            is_batch,
            maps: Vec::new(),
            missions: Vec::new(),
            summary: Summary::default(),
            sarif: Sarif::default(),
            recorded: Baseline::default(),
            inputs: args.maps.iter().chain(&args.ci.baseline).cloned().collect(),
            failing: 0,
            known: 0,
        }
    }

    fn prints_sarif(&self) -> bool {
        self.args.ci.sarif.as_deref() == Some(Path::new("-"))
    }

    pub(super) fn add(&mut self, audited: &Audited) -> Result<()> {
        let (args, marks) = (self.args, &audited.marks);
        self.failing += marks.iter().filter(|mark| mark.fails).count();
        self.known += marks.iter().filter(|mark| mark.is_known).count();
        self.recorded.record(marks.iter().map(|mark| &mark.identity));
        self.inputs.extend(args.scene.inputs(&audited.map));
        if args.ci.sarif.is_some() {
            self.sarif.add(audited, args.ci.baseline.is_some());
        }
        if args.json {
            let list = if audited.is_paired { &mut self.missions } else { &mut self.maps };
            list.push(json::map(audited));
        } else if !self.prints_sarif() {
            self.summary.add(audited, args.policy());
            let gap = if self.is_batch { "\n" } else { "" };
            output::print(text::describe(audited, args.policy(), args.all) + gap)?;
        }
        Ok(())
    }

    /// Returns the exit status.
    pub(super) fn finish(self, unpaired: &[PathBuf], failed: &[(PathBuf, anyhow::Error)]) -> Result<u8> {
        let (args, prints_sarif, outcome) = (self.args, self.prints_sarif(), self.outcome());
        let sarif = self.sarif.finish(failed);
        if prints_sarif {
            output::json(&sarif)?;
        } else if args.json && self.is_batch {
            output::json(&json::batch(self.maps, self.missions, unpaired, failed))?;
        } else if args.json {
            output::json(&self.maps[0])?;
        } else {
            let parts: Vec<_> = outcome
                .into_iter()
                .chain(self.is_batch.then(|| self.summary.text(unpaired, failed)))
                .collect();
            if !parts.is_empty() {
                output::print(format_args!("{}{}", if self.is_batch { "" } else { "\n" }, parts.join("\n")))?;
            }
        }
        if let Some(path) = args.ci.sarif.as_ref().filter(|_| !prints_sarif) {
            save::replace(path, output::json_text(&sarif)?.as_bytes(), &["sarif", "json"], &self.inputs)?;
        }
        if !failed.is_empty() {
            // A baseline written now would lack the findings of the files that failed.
            if args.ci.write_baseline.is_some() {
                output::note("the baseline was not written, as a file could not be used");
            }
            return Ok(crate::BAD_INPUT);
        }
        if let Some(path) = &args.ci.write_baseline {
            self.recorded.write(path, &self.inputs)?;
        }
        Ok(if self.failing > 0 { FOUND_ERRORS } else { 0 })
    }

    /// A sentence on the exit status, where the count of errors does not tell it.
    fn outcome(&self) -> Option<String> {
        let verdict = match self.failing {
            0 => "No finding fails the audit.".into(),
            count => format!("The audit fails on {}.", counted(count, "finding")),
        };
        let hidden = match self.known {
            0 => String::new(),
            count => format!(
                " The baseline records {}{}.",
                counted(count, "finding"),
                if self.args.all { "" } else { ", which --all shows" }
            ),
        };
        self.args.ci.changes_status().then(|| verdict + &hidden)
    }
}
