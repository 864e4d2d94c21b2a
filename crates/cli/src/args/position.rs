//! Positions on the command line.

use std::ffi::OsString;

use navwise_core::Vec3;
use navwise_core::text::parse_f32;

/// Reads `X,Y,Z`, `X Y Z`, or the game's answer to `getpos`. For clap:
/// `#[arg(value_name = "POS", value_parser = position, allow_hyphen_values = true)]`.
pub(crate) fn position(text: &str) -> Result<Vec3, String> {
    let command = text.split(';').next().unwrap_or_default().trim().to_ascii_lowercase();
    let numbers = command.trim_start_matches("setpos_exact").trim_start_matches("setpos");
    let numbers = numbers.trim_matches(['(', ')', '[', ']', ' ']);
    let parts: Vec<_> = numbers.split([',', ' ', '\t']).filter(|part| !part.is_empty()).collect();
    // "1,5 2" has three parts too, but is two numbers.
    let commas = numbers.matches(',').count();
    match parts[..] {
        [x, y, z] if commas != 1 => {
            let number = |part| parse_f32(part).map_err(|error| error.to_string());
            Ok(Vec3::new(number(x)?, number(y)?, number(z)?))
        }
        [_, _, _, _, ..] if commas > 0 => {
            Err("expected three numbers, X,Y,Z; write a decimal comma as a point".into())
        }
        _ => Err("expected X,Y,Z, or in quotes the line that the game's getpos prints".into()),
    }
}

/// Turns `--bomb A B` into `--bomb A --bomb B`.
///
/// clap can take several values or values that start with a minus, but given both it swallows every later option.
pub(crate) fn repeat_bomb_flag(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut out: Vec<OsString> = Vec::new();
    for argument in arguments {
        let follows_bomb = matches!(&out[..], [.., flag, _] if flag == "--bomb");
        if follows_bomb && argument.to_str().is_some_and(|text| position(text).is_ok()) {
            out.push("--bomb".into());
        }
        out.push(argument);
    }
    out
}

#[cfg(test)]
#[path = "position_test.rs"]
mod tests;
