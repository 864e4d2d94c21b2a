//! Decides which findings fail an audit.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use navwise_audit::{Finding, Rule, Severity};
use navwise_core::text::{did_you_mean, parse_f32};

use super::baseline::Baseline;
use super::sarif;

const SEVERITIES: [Severity; 3] = [Severity::Error, Severity::Warning, Severity::Note];

#[derive(clap::Args)]
#[command(next_help_heading = "Continuous integration")]
pub(super) struct CiArgs {
    /// Also fail on this rule, or on this severity and worse
    #[arg(long, value_name = "RULE|SEVERITY", value_delimiter = ',', value_parser = selector)]
    deny: Vec<Selector>,
    /// Do not fail on this rule or severity. A rule outranks a severity, and then --allow outranks --deny
    #[arg(long, value_name = "RULE|SEVERITY", value_delimiter = ',', value_parser = selector)]
    allow: Vec<Selector>,
    /// Fail if engineers starve along more of the bomb's route in any stage, such as 40% or 0.4
    #[arg(long, value_name = "SHARE", value_parser = share)]
    pub(super) max_starved: Option<f64>,
    /// Do not fail on the findings that this file records
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,
    /// Record the present findings in this file, for --baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    pub(super) write_baseline: Option<PathBuf>,
    /// Write the findings to this file as SARIF 2.1.0, for code scanning; - prints them instead of the text
    #[arg(long, value_name = "FILE")]
    pub(super) sarif: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Selector {
    Rule(Rule),
    Severity(Severity),
}

impl CiArgs {
    pub(super) fn prints_sarif(&self) -> bool {
        self.sarif.as_deref() == Some(Path::new("-"))
    }

    /// Refuses an output that would replace something else, before any time is spent.
    pub(super) fn check_outputs(&self) -> anyhow::Result<()> {
        let sarif = self.sarif.as_deref().filter(|_| !self.prints_sarif());
        if let Some((sarif, baseline)) = sarif.zip(self.write_baseline.as_deref()) {
            ensure!(
                !crate::save::is_same(sarif, baseline),
                "--sarif and --write-baseline name the same file"
            );
        }
        sarif.map(sarif::ensure_replaceable).transpose()?;
        self.write_baseline.as_deref().map(Baseline::ensure_replaceable).transpose()?;
        Ok(())
    }

    /// Whether the finding fails the audit, unless a baseline records it.
    pub(super) fn denies(&self, finding: &Finding) -> bool {
        let rule = Selector::Rule(finding.rule);
        if self.allow.contains(&rule) || self.deny.contains(&rule) {
            return !self.allow.contains(&rule);
        }
        let is_denied =
            |&least: &Selector| matches!(least, Selector::Severity(least) if finding.severity <= least);
        !self.allow.contains(&Selector::Severity(finding.severity))
            && (finding.severity == Severity::Error || self.deny.iter().any(is_denied))
    }

    /// Whether anything but the count of errors decides the exit status.
    pub(super) fn changes_status(&self) -> bool {
        !self.deny.is_empty()
            || !self.allow.is_empty()
            || self.baseline.is_some()
            || self.write_baseline.is_some()
    }
}

fn selector(text: &str) -> Result<Selector, String> {
    let severities = SEVERITIES.iter().map(|&severity| (severity.name(), Selector::Severity(severity)));
    let known = severities.chain(Rule::all().map(|rule| (rule.name(), Selector::Rule(rule))));
    let wanted = text.trim().to_ascii_lowercase().replace('-', "_");
    // `--deny warnings` is how compilers spell it.
    let fits = |(name, _): &(&str, Selector)| *name == wanted || wanted.strip_suffix('s') == Some(name);
    known.clone().find(fits).map(|(_, selector)| selector).ok_or_else(|| {
        match did_you_mean(&wanted, known.map(|(name, _)| name)) {
            Some(name) => format!("no rule or severity has this name; did you mean {name}?"),
            None => "expected error, warning, note, or a rule's name such as nest_off_mesh".into(),
        }
    })
}

fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = f64::from(parse_f32(number).map_err(|error| error.to_string())?) / whole;
    (0.0..=1.0)
        .contains(&share)
        .then_some(share)
        .ok_or("expected a share from 0 to 1, or from 0% to 100%".into())
}
