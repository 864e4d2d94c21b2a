//! Findings as SARIF 2.1.0, which code hosts show beside the lines of a change.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use navwise_audit::{Finding, Rule, Severity, setpos};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::audited::{Audited, Mark};
use crate::{output, save};

/// All but the characters that a URI's path may hold as they are.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

#[derive(Default)]
pub(super) struct Sarif {
    results: Vec<Value>,
    rules: BTreeSet<Rule>,
}

impl Sarif {
    pub(super) fn add(&mut self, audited: &Audited, has_baseline: bool) {
        for (finding, mark) in audited.findings() {
            self.rules.insert(finding.rule);
            let mut result = result(audited, finding, mark);
            if has_baseline {
                result["baselineState"] = if mark.is_known { "unchanged" } else { "new" }.into();
            }
            self.results.push(result);
        }
    }

    pub(super) fn finish(self, failed: &[(PathBuf, String)]) -> Value {
        let rules = self.rules.iter().map(|&each| rule(each));
        let notifications = failed.iter().map(|(file, error)| {
            json!({"level": "error", "message": message(error), "locations": [location(file, 1)]})
        });
        json!({
            "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
            "version": "2.1.0",
            "runs": [{
                "tool": {"driver": {
                    "name": "navwise",
                    "version": env!("CARGO_PKG_VERSION"),
                    "rules": rules.collect::<Value>(),
                }},
                "invocations": [{
                    "executionSuccessful": failed.is_empty(),
                    "toolExecutionNotifications": notifications.collect::<Value>(),
                }],
                "results": self.results,
            }],
        })
    }
}

/// Writes the file, in place of an earlier one only if that is SARIF too.
pub(super) fn write(path: &Path, sarif: &Value, inputs: &[PathBuf]) -> Result<()> {
    ensure_replaceable(path)?;
    save::replace(path, output::json_text(sarif)?.as_bytes(), &["sarif", "json"], inputs)
}

pub(super) fn ensure_replaceable(path: &Path) -> Result<()> {
    #[derive(serde::Deserialize)]
    struct Stored {
        #[serde(rename = "runs")]
        _runs: serde::de::IgnoredAny,
    }
    let is_sarif = |file| serde_json::from_reader::<_, Stored>(std::io::BufReader::new(file)).is_ok();
    let is_other = save::has_contents(path) && !std::fs::File::open(path).is_ok_and(is_sarif);
    ensure!(!is_other, "{} exists and is not SARIF, so it is left alone", path.display());
    Ok(())
}

fn rule(rule: Rule) -> Value {
    let (means, why, fix) = (rule.means(), rule.why(), rule.fix());
    let help = |text: String| text.replace('{', "{{").replace('}', "}}");
    json!({
        "id": rule.name(),
        "shortDescription": message(means.split_inclusive(". ").next().unwrap_or(means).trim_end()),
        "fullDescription": message(&format!("{means} {why}")),
        "help": {
            "text": message(&format!("{means} {why} Fix: {fix}"))["text"],
            "markdown": help(format!("{means}\n\n**Why it matters:** {why}\n\n**Fix:** {fix}")),
        },
        "defaultConfiguration": {"level": rule.severity().name()},
    })
}

fn result(audited: &Audited, finding: &Finding, mark: &Mark) -> Value {
    // A mission that is packed into a map or a VPK has no path. The message has its name and line.
    let place = match finding.place.as_ref().filter(|place| Path::new(&*place.file).is_file()) {
        Some(place) => location(Path::new(&*place.file), place.line),
        None => location(&audited.file, 1),
    };
    let go_to = finding.position.map_or(String::new(), |position| format!(" ({})", setpos(position)));
    json!({
        "ruleId": finding.rule.name(),
        "level": if mark.fails { "error" } else if finding.severity == Severity::Note { "note" } else { "warning" },
        "message": message(&format!("{}{go_to} Fix: {}", finding.message, finding.fix)),
        "locations": [place],
        "properties": mark.identity,
    })
}

/// In SARIF's plain text, square brackets make a link and braces a placeholder.
fn message(text: &str) -> Value {
    json!({"text": text.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")})
}

fn location(file: &Path, line: u32) -> Value {
    json!({"physicalLocation": {"artifactLocation": {"uri": uri(file)}, "region": {"startLine": line}}})
}

/// Relative to the working folder where the file is inside it, as code hosts match paths in the repository.
fn uri(file: &Path) -> String {
    let real = file.canonicalize().unwrap_or(file.into());
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let path = real.strip_prefix(here).unwrap_or(&real);
    let parts = path.components().filter_map(|part| match part {
        Component::RootDir | Component::CurDir => None,
        Component::Prefix(drive) => {
            Some(drive.as_os_str().to_string_lossy().trim_start_matches(r"\\?\").into())
        }
        _ => Some(utf8_percent_encode(&part.as_os_str().to_string_lossy(), ESCAPED).to_string()),
    });
    format!("{}{}", if path.is_absolute() { "file:///" } else { "" }, parts.collect::<Vec<_>>().join("/"))
}
