//! Text for a C buffer.

/// The whole characters that leave room for a NUL in `capacity` bytes, and the NUL.
pub(super) fn terminated(text: &str, capacity: usize) -> impl Iterator<Item = u8> {
    let end = (0..capacity.min(text.len() + 1)).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
    text[..end].bytes().chain([0])
}

pub(super) fn copy_text(text: &str, room: &mut [u8]) {
    let bytes = terminated(text, room.len());
    room.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte);
}
