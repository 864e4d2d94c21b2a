//! Numbers, names and places as a mapper reads them.

use navwise_core::Vec3;
use navwise_core::text::{did_you_mean, printable};

/// The console command that takes a player to a place. It holds numbers only, so it is safe to paste.
pub fn setpos(position: Vec3) -> String {
    // A player put exactly on a slope is stuck in it.
    const LIFT: Vec3 = Vec3::new(0.0, 0.0, 16.0);
    navwise_core::setpos((position + LIFT).round())
}

/// Such as `nest "yard"` or `unnamed nest`.
pub(crate) fn called(what: &str, name: &str) -> String {
    if name.is_empty() { format!("unnamed {what}") } else { format!("{what} \"{}\"", printable(name)) }
}

/// Such as `1 area` or `3 areas`.
pub fn counted(count: usize, what: &str) -> String {
    format!("{count} {what}{}", if count == 1 { "" } else { "s" })
}

/// The first few, and how many more there are.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 5;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// A share from 0 to 1, such as `53.1%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0 + 0.0)
}

/// The name for which `name` is a likely slip of the keyboard.
///
/// A name with another word in it, such as `flank_right` for `flank_left`, is another thing and not a slip.
pub(crate) fn likely_meant<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let is_another_word = |(a, b): (&str, &str)| {
        let initial = |word: &str| word.bytes().next().map(|letter| letter.to_ascii_lowercase());
        initial(a) != initial(b) && did_you_mean(a, [b]).is_none()
    };
    let has_another_word = |other: &str| {
        let (words, others) = (name.split('_'), other.split('_'));
        words.clone().count() == others.clone().count() && words.zip(others).any(is_another_word)
    };
    did_you_mean(name, candidates.into_iter().filter(|other| !has_another_word(other)))
}
