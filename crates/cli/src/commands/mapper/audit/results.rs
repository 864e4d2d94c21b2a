//! Prints audits as they are made, and writes the files that were asked for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use navwise_audit::counted;

use super::audited::Audited;
use super::baseline::Recording;
use super::ci::CiArgs;
use super::json::Batch;
use super::sarif::Sarif;
use super::summary::Summary;
use super::{json, text};
use crate::output;

const FOUND_ERRORS: u8 = 1;

/// What goes to standard output.
enum Format {
    Text(Summary),
    Json,
    JsonBatch(Batch),
    Sarif,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Several maps or missions are audited, so a summary follows them.
    pub(super) is_batch: bool,
    pub(super) json: bool,
    pub(super) all: bool,
}

pub(super) struct Results<'a> {
    style: Style,
    ci: &'a CiArgs,
    format: Format,
    sarif: Sarif,
    recorded: Recording,
    inputs: BTreeSet<PathBuf>,
    /// The missions for which no map was found.
    unpaired: Vec<PathBuf>,
    /// The files that could not be used, each with the reason.
    failed: Vec<(PathBuf, String)>,
    failing: usize,
    known: usize,
    new: usize,
}

impl<'a> Results<'a> {
    pub(super) fn new(style: Style, ci: &'a CiArgs, paths: &[PathBuf]) -> Self {
        let format = match (ci.prints_sarif(), style.json, style.is_batch) {
            (true, ..) => Format::Sarif,
            (_, true, true) => Format::JsonBatch(Batch::default()),
            (_, true, false) => Format::Json,
            _ => Format::Text(Summary::default()),
        };
        Self {
            style,
            ci,
            format,
            sarif: Sarif::default(),
            recorded: Recording::default(),
            inputs: paths.iter().chain(&ci.baseline).cloned().collect(),
            unpaired: Vec::new(),
            failed: Vec::new(),
            failing: 0,
            known: 0,
            new: 0,
        }
    }

    /// With a baseline the text has only what is new, so that a run with nothing new is one line.
    fn shows_only_new(&self) -> bool {
        self.ci.baseline.is_some() && !self.style.all
    }

    pub(super) fn add(&mut self, audited: &Audited) -> Result<()> {
        let (ci, marks, only_new) = (self.ci, &audited.marks, self.shows_only_new());
        let new = marks.iter().filter(|mark| !mark.is_known).count();
        self.failing += marks.iter().filter(|mark| mark.fails).count();
        self.known += marks.len() - new;
        self.new += new;
        if ci.write_baseline.is_some() {
            self.recorded.record(marks.iter().map(|mark| &mark.identity));
        }
        self.unpaired.extend(audited.map.is_none().then(|| audited.file.clone()));
        self.inputs.extend(audited.inputs.iter().cloned());
        if ci.sarif.is_some() {
            self.sarif.add(audited, ci.baseline.is_some());
        }
        match &mut self.format {
            Format::Text(summary) if only_new && new == 0 => summary.count(audited),
            Format::Text(summary) => {
                summary.add(audited);
                let text = if only_new {
                    text::new_findings(audited)
                } else {
                    text::describe(audited, self.style.all)
                };
                output::print(text + if self.style.is_batch || ci.changes_status() { "\n" } else { "" })?;
            }
            Format::Json => output::json(&json::audit(audited))?,
            Format::JsonBatch(batch) => batch.add(audited)?,
            Format::Sarif => {}
        }
        Ok(())
    }

    /// Reports a file that cannot be used.
    pub(super) fn fail(&mut self, file: &Path, error: &anyhow::Error) {
        output::error(error);
        self.failed.push((file.into(), format!("{error:#}")));
    }

    /// Returns the exit status.
    pub(super) fn finish(self) -> Result<u8> {
        let (ci, outcome, inputs) = (self.ci, self.outcome(), Vec::from_iter(self.inputs));
        let sarif = self.sarif.finish(&self.failed);
        match self.format {
            Format::Text(summary) => {
                let table = self.style.is_batch.then(|| summary.text(self.unpaired.len(), &self.failed));
                outcome.into_iter().chain(table).try_for_each(output::print)?;
            }
            Format::Json => {}
            Format::JsonBatch(batch) => batch.finish(&self.unpaired, &self.failed)?,
            Format::Sarif => output::json(&sarif)?,
        }
        if let Some(path) = ci.sarif.as_ref().filter(|_| !ci.prints_sarif()) {
            super::sarif::write(path, &sarif, &inputs)?;
        }
        if !self.failed.is_empty() {
            // A baseline written now would lack the findings of the files that failed.
            if ci.write_baseline.is_some() {
                output::note("the baseline was not written, as a file could not be used");
            }
            return Ok(crate::BAD_INPUT);
        }
        if let Some(path) = &ci.write_baseline {
            self.recorded.write(path, &inputs)?;
        }
        Ok(if self.failing > 0 { FOUND_ERRORS } else { 0 })
    }

    /// A sentence on the exit status, where one count of errors does not tell it.
    fn outcome(&self) -> Option<String> {
        let verdict = match self.failing {
            0 if self.shows_only_new() && self.new == 0 => "Nothing is new.".into(),
            0 => "No finding fails the audit.".into(),
            count => format!("The audit fails on {}.", counted(count, "finding")),
        };
        let hidden = match self.known {
            0 => String::new(),
            count => format!(
                " The baseline records {}{}.",
                counted(count, "finding"),
                if self.style.all { "" } else { ", which --all shows" }
            ),
        };
        let is_wanted = self.ci.changes_status() || (self.style.is_batch && self.failing > 0);
        // "No finding fails" would read as a pass.
        let is_true = self.failing > 0 || self.failed.is_empty();
        (is_wanted && is_true).then(|| verdict + &hidden)
    }
}
