//! Numbers and switches, with errors that name the usual slips.

use glam::Vec3;

use super::printable;

/// Why a value is not what its key needs. The message quotes the value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{value}\" {problem}")]
pub struct NumberError {
    value: String,
    problem: &'static str,
}

fn error(value: &str, problem: &'static str) -> NumberError {
    NumberError { value: printable(value), problem }
}

const COMMA: &str =
    "has a comma: write a decimal comma as a point (1.5), and thousands with no separator (1500)";

/// A finite decimal number.
pub fn parse_f32(text: &str) -> Result<f32, NumberError> {
    match text.trim().parse::<f32>() {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err(error(text, "is not a finite number")),
        Err(_) if text.trim().replace([',', '.'], "").parse::<i128>().is_ok() && text.contains(',') => {
            Err(error(text, COMMA))
        }
        Err(_) if text.contains('\u{2212}') => {
            Err(error(text, "has a typographic minus sign; use a plain -"))
        }
        Err(_) => Err(error(text, "is not a number")),
    }
}

/// A whole number; `3.0` counts as one.
pub fn parse_int(text: &str) -> Result<i64, NumberError> {
    let trimmed = text.trim();
    let whole = match trimmed.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|b| b == b'0') => whole,
        _ => trimmed,
    };
    whole.parse().or_else(|_| {
        let too_large = parse_f32(text)?.abs() >= i64::MAX as f32;
        Err(error(text, if too_large { "is too large" } else { "is not a whole number" }))
    })
}

/// `1`, `on`, `true` or `yes`, or their opposites, in any case.
pub fn parse_bool(text: &str) -> Result<bool, NumberError> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    if is_any(["1", "on", "true", "yes"]) {
        Ok(true)
    } else if is_any(["0", "off", "false", "no"]) {
        Ok(false)
    } else {
        Err(error(text, "is neither on (1) nor off (0)"))
    }
}

/// Three numbers with spaces between them, as in an entity's `origin`.
pub fn parse_vec3(text: &str) -> Result<Vec3, NumberError> {
    let mut parts = text.split_whitespace();
    match [parts.next(), parts.next(), parts.next(), parts.next()] {
        [Some(x), Some(y), Some(z), None] => Ok(Vec3::new(parse_f32(x)?, parse_f32(y)?, parse_f32(z)?)),
        _ => Err(error(text, "is not three numbers with spaces between them")),
    }
}

#[cfg(test)]
#[path = "number_test.rs"]
mod tests;
