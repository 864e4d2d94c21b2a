//! The line that TF2 writes to its log for a stuck bot. There is no game event for that.
//!
//! ```text
//! "Scout<12><BOT><Blue>" stuck (position "-87.50 12.00 418.31") (duration "3.40")␣
//! ```
//!
//! Chat, names and a client's reason for leaving reach the same log, and can hold all of this. But the game ends
//! those lines with a line break and this one with a space, and it always quotes a player's words, which adds to the
//! six quotes that this line has.

/// The user id of the bot that a whole, untrimmed line of the game's log calls stuck; `None` for any other line.
pub fn stuck_line_userid(line: &str) -> Option<u32> {
    let mut parts = line.split('"');
    let parts: [_; 8] = std::array::from_fn(|_| parts.next());
    let [
        Some(""),
        Some(who),
        Some(" stuck (position "),
        Some(position),
        Some(") (duration "),
        Some(duration),
        Some(") "),
        None,
    ] = parts
    else {
        return None;
    };
    // From the end, since the name may hold anything.
    let (who, _team) = who.strip_suffix('>')?.rsplit_once('<')?;
    let (_name, userid) = who.strip_suffix("><BOT>")?.rsplit_once('<')?;
    let mut numbers = position.split(' ').chain([duration]);
    let is_sound = numbers.clone().count() == 4 && numbers.all(|number| number.parse::<f32>().is_ok());
    userid.parse::<u16>().ok().filter(|_| is_sound).map(u32::from)
}

#[cfg(test)]
#[path = "log_line_test.rs"]
mod tests;
