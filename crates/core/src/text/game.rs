//! Values as the game reads them. It refuses none, so each function here always has an answer.
//!
//! Try the strict reader first, such as [`super::parse_f32`]: its error is the note for the user.

use glam::Vec3;

/// The number that `text` starts with, or 0, as C's `atof` reads a decimal. It is infinite past the range.
pub fn leading_f32(text: &str) -> f32 {
    let text = text.trim_ascii_start();
    let mut end = digits_end(text, sign_end(text, 0));
    if text[end..].starts_with('.') {
        end = digits_end(text, end + 1);
    }
    let with_exponent =
        text[end..].starts_with(['e', 'E']).then(|| digits_end(text, sign_end(text, end + 1)));
    with_exponent.into_iter().chain([end]).find_map(|end| text[..end].parse().ok()).unwrap_or(0.0)
}

/// The whole number that `text` starts with, or 0, as C's `atoi` reads it. It stops at the ends of the range.
pub fn leading_i32(text: &str) -> i32 {
    let text = text.trim_ascii_start();
    text[..digits_end(text, sign_end(text, 0))].parse::<f64>().map_or(0, |number| number as i32)
}

/// An `origin` or `angles`: the leading number of each of the first three words, and 0 for a missing word.
pub fn leading_vec3(text: &str) -> Vec3 {
    let mut words = text.split_ascii_whitespace();
    Vec3::from_array(std::array::from_fn(|_| words.next().map_or(0.0, leading_f32)))
}

fn sign_end(text: &str, at: usize) -> usize {
    at + usize::from(text[at..].starts_with(['+', '-']))
}

fn digits_end(text: &str, at: usize) -> usize {
    at + text[at..].bytes().take_while(u8::is_ascii_digit).count()
}

/// The names that a condition can test, in the order in which the game looks for them.
const PLATFORMS: [(&str, bool); 8] = [
    ("$SIGSEGV", true),
    ("$DECK", false),
    ("$X360", false),
    // To the game this means any PC.
    ("$WIN32", true),
    ("$WINDOWS", false),
    ("$OSX", false),
    ("$LINUX", true),
    ("$POSIX", true),
];

/// Whether a condition in square brackets holds on a Linux server with sigsegv-mvm.
///
/// The game does not evaluate `||` and `&&`. It tests the first of its platforms that the condition names
/// anywhere, and only a `!` at the very start negates the result. A condition that names none never holds.
pub fn condition_holds(condition: &str) -> bool {
    let condition = condition.to_ascii_uppercase();
    let tested = PLATFORMS.iter().find(|(name, _)| condition.contains(name));
    tested.is_some_and(|(_, holds)| *holds != condition.starts_with('!'))
}

#[cfg(test)]
#[path = "game_test.rs"]
mod tests;
