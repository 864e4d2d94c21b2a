//! The lines that TF2 writes to its log for a bot in a bad place. There are no game events for them.
//!
//! ```text
//! "Scout<12><BOT><Blue>" stuck (position "-87.50 12.00 418.31") (duration "3.40")␣
//! "Scout<12><BOT><Blue>" startsolid killed (position "-87.50 12.00 418.31")⏎
//! "Scout<12><BOT><Blue>" underground (position "-87.50 12.00 418.31")⏎
//! ```
//!
//! Chat, names and a client's reason for leaving reach the same log, and can hold all of this. But the game always
//! quotes a player's words, which adds to the quotes that these lines have.

use super::facts::Event;

/// What a whole, untrimmed line of the game's log says of a bot, with the bot's user id; `None` for any other line.
pub fn parse_log_line(line: &str) -> Option<(Event, u32)> {
    let mut parts = line.split('"').map(Some).chain(std::iter::repeat(None));
    let parts: [_; 8] = std::array::from_fn(|_| parts.next().flatten());
    let [Some(""), Some(who), Some(what), Some(position), rest @ ..] = parts else { return None };
    let is_number = |text: &str| text.parse::<f32>().is_ok();
    let event = match (what, rest) {
        (" stuck (position ", [Some(") (duration "), Some(seconds), Some(") "), None])
            if is_number(seconds) =>
        {
            Event::Stuck
        }
        (" startsolid killed (position " | " underground (position ", [Some(")\n"), None, ..]) => {
            Event::InSolid
        }
        _ => return None,
    };
    // From the end, since the name may hold anything.
    let (who, _team) = who.strip_suffix('>')?.rsplit_once('<')?;
    let (_name, userid) = who.strip_suffix("><BOT>")?.rsplit_once('<')?;
    let is_sound = position.split(' ').count() == 3 && position.split(' ').all(is_number);
    userid.parse::<u16>().ok().filter(|_| is_sound).map(|userid| (event, userid.into()))
}

#[cfg(test)]
#[path = "log_line_test.rs"]
mod tests;
