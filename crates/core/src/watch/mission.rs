//! The few keys of a mission's file that a server needs while it plays.

use crate::error::{Error, Result, within};
use crate::text::{self, Dialect, Event, Reader};

/// The largest real missions have about a megabyte. This is read inside a game's tick.
const MAX_BYTES: usize = 8 << 20;

/// The values of a key that stands directly in a mission's outermost block, such as `CustomNavFile`, or before that
/// block, as `#base` does. They are in the file's order. Like the game, this forgives a text that breaks off.
pub fn mission_values(bytes: &[u8], key: &str) -> Result<Vec<String>> {
    within(bytes.len(), MAX_BYTES, "bytes in a mission")?;
    let text = text::decode(bytes).map_err(|error| Error::BadArgument(error.to_string()))?;
    let (mut reader, mut depth, mut values) = (Reader::new(&text, Dialect::Mission), 0, Vec::new());
    while let Ok(Some(event)) = reader.next_event() {
        match event {
            Event::Open { .. } => depth += 1,
            Event::Close => depth -= 1,
            Event::Pair { key: found, value, condition } => {
                let holds = condition.is_none_or(|condition| text::condition_holds(condition.text));
                values.extend((depth <= 1 && found.is(key) && holds).then(|| value.text.to_owned()));
            }
        }
    }
    Ok(values)
}

#[cfg(test)]
#[path = "mission_test.rs"]
mod tests;
