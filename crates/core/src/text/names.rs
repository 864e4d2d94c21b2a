//! Comparing names as the game does, without regard to ASCII case.

use std::ops::{Index, Range};

/// The name of a map or a mission without its folders, a workshop's `.ugc123` and its extensions.
///
/// It takes text or bytes. Settings sections, journals and replays all go by this name.
pub fn bare_name<T: AsRef<[u8]> + Index<Range<usize>> + ?Sized>(path: &T) -> &T::Output {
    const EXTENSIONS: [&[u8]; 5] = [b"pop", b"bsp", b"bz2", b"vmf", b"nav"];
    let bytes = path.as_ref().trim_ascii_end();
    let folders = bytes.iter().rposition(|byte| matches!(byte, b'/' | b'\\'));
    let start = folders.map_or(bytes.len() - bytes.trim_ascii_start().len(), |slash| slash + 1);
    let mut name = &bytes[start..];
    while let Some(dot) = name.iter().rposition(|&byte| byte == b'.') {
        let ending = name[dot + 1..].to_ascii_lowercase();
        if !ending.starts_with(b"ugc") && !EXTENSIONS.contains(&&ending[..]) {
            break;
        }
        name = &name[..dot];
    }
    &path[start..start + name.len()]
}

/// The candidate that `name` is most likely a misspelling of: at most one edit in three characters away.
/// The first of equally near ones wins.
pub fn did_you_mean<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // The comparison is quadratic, and nobody mistypes a name this long.
    const LONGEST: usize = 128;
    if name.len() > LONGEST {
        return None;
    }
    let name = name.to_ascii_lowercase();
    let allowed = (name.chars().count() / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| !candidate.is_empty() && candidate.len().abs_diff(name.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(edits, _)| edits <= allowed)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// Whether all of `name` fits `pattern`, in which `*` stands for any text and `?` for one character.
pub fn wildcard_match(pattern: &str, name: &str) -> bool {
    let (mut pattern, mut name) = (pattern.chars(), name.chars());
    // Only the latest star ever needs to take more, which keeps the work to one product of the lengths.
    let mut after_star = None;
    loop {
        let name_before = name.clone();
        match (pattern.next(), name.next()) {
            (None, None) => return true,
            (Some('*'), _) => {
                name = name_before;
                after_star = Some((pattern.clone(), name.clone()));
            }
            (Some(wanted), Some(found)) if wanted == '?' || wanted.eq_ignore_ascii_case(&found) => {}
            _ => {
                let Some((star_pattern, star_name)) = &mut after_star else { return false };
                if star_name.next().is_none() {
                    return false;
                }
                (pattern, name) = (star_pattern.clone(), star_name.clone());
            }
        }
    }
}

#[cfg(test)]
#[path = "names_test.rs"]
mod tests;
