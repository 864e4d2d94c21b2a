//! `navwise explain`.

use anyhow::Result;
use navwise_audit::{Rule, RuleGroup};
use navwise_core::text::did_you_mean;
use serde_json::{Value, json};

use crate::output::{self, wrap};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  navwise explain trap\n  navwise explain")]
pub(crate) struct Args {
    /// The name in a finding's square brackets [default: list every rule]
    #[arg(value_parser = rule)]
    rule: Option<Rule>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        match (self.rule, self.json) {
            (Some(rule), true) => output::json(&as_json(rule)),
            (None, true) => output::json(&json!({"rules": Rule::all().map(as_json).collect::<Value>()})),
            (Some(rule), false) => output::print(describe(rule)),
            (None, false) => output::print(RuleGroup::ALL.iter().map(list).collect::<Vec<_>>().join("\n\n")),
        }
    }
}

/// Takes a name as it is typed, or pasted from a finding's heading such as `warning[trap]`.
fn rule(text: &str) -> Result<Rule, String> {
    let name = text.rsplit('[').next().unwrap_or(text).trim().trim_end_matches(']');
    let name = name.to_ascii_lowercase().replace('-', "_");
    Rule::all().find(|rule| rule.name() == name).ok_or_else(|| {
        match did_you_mean(&name, Rule::all().map(Rule::name)) {
            Some(likely) => format!("no rule has this name; did you mean {likely}?"),
            None => "no rule has this name; `navwise explain` lists them".into(),
        }
    })
}

fn describe(rule: Rule) -> String {
    let parts = [("What it means", rule.means()), ("Why it matters", rule.why()), ("Fix", rule.fix())];
    let parts = parts.map(|(heading, text)| format!("{heading}\n{}", wrap(text, "  ")));
    format!("{}[{}]\n\n{}", rule.severity().name(), rule.name(), parts.join("\n\n"))
}

fn list(group: &RuleGroup) -> String {
    let rows = group.rules().map(|rule| [rule.name(), rule.severity().name(), rule.why()].map(String::from));
    output::table(&[group.title, "", ""], rows)
}

fn as_json(rule: Rule) -> Value {
    json!({
        "rule": rule.name(),
        "severity": rule.severity().name(),
        "means": rule.means(),
        "why": rule.why(),
        "fix": rule.fix(),
    })
}
