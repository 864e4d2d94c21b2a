//! The manual's page of findings is made from the rules' declarations. `scripts/generate` rewrites it.

use std::collections::BTreeSet;
use std::path::Path;

use navwise_audit::{Rule, RuleGroup};

const OPENING: &str = "\
<!-- Made by scripts/generate from the rules' declarations in crates/audit. -->
# Findings

These are the rules of `navwise audit`. `navwise explain RULE` prints one.

An **error** means that the map or mission is broken for robots, or that a part of it could not be checked. It fails the
audit unless `--allow RULE` accepts it. A **warning** is something that does not do what its author meant, and a **note**
is often intended.
";

fn page() -> String {
    let mut page = String::from(OPENING);
    for group in RuleGroup::ALL {
        page +=
            &format!("\n## {}\n\n| Rule | Severity | Raised when | Why it matters | Fix |\n", group.title);
        page += "|---|---|---|---|---|\n";
        for rule in group.rules() {
            let cells = [rule.severity().name(), rule.means(), rule.why(), rule.fix()];
            page += &format!(
                "| `{}` | {} |\n",
                rule.name(),
                cells.map(|cell| cell.replace('|', "\\|")).join(" | ")
            );
        }
    }
    page
}

#[test]
fn the_page_of_findings_follows_the_rules() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/findings.md");
    if std::env::var_os("NAVWISE_GENERATE").is_some() {
        std::fs::write(&path, page()).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed == page(), "docs/findings.md is out of date: run scripts/generate");
}

#[test]
fn every_rule_has_a_name_of_its_own_and_whole_sentences() {
    let mut names = BTreeSet::new();
    for rule in Rule::all() {
        assert!(names.insert(rule.name()), "{rule:?} is declared twice");
        assert!([rule.means(), rule.why(), rule.fix()].iter().all(|text| text.ends_with('.')), "{rule:?}");
    }
}
