use std::fs;

use super::*;

/// An index of one file, `scripts/population/robots.pop`, whose first two bytes are preloaded.
fn index(version: u32, archive: u16, content: &[u8]) -> Vec<u8> {
    let mut tree = b"pop\0scripts/population\0robots\0".to_vec();
    tree.extend(crc32fast::hash(content).to_le_bytes());
    tree.extend([2, archive].map(u16::to_le_bytes).concat());
    tree.extend([0, content.len() as u32 - 2].map(u32::to_le_bytes).concat());
    tree.extend([b"\xff\xff", &content[..2], b"\0\0\0"].concat());
    let header = [0x55aa_1234, version, tree.len() as u32, 0, 0, 0, 0].map(u32::to_le_bytes);
    [&header[..if version == 1 { 3 } else { 7 }].concat(), &tree, &content[2..]].concat()
}

fn look_up(files: &[(&str, &[u8])]) -> std::result::Result<String, String> {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = root.path().join("tf").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let mut search = Search::default();
    let found =
        GameDirs::open(&[root.path().into()]).unwrap().find("scripts/population/Robots.pop", &mut search);
    let bytes = found.ok_or(search.to_string())?.read().map_err(|error| error.to_string())?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[test]
fn both_vpk_versions_and_numbered_archives_are_read() {
    assert_eq!(look_up(&[("misc_dir.vpk", &index(1, 0x7fff, b"inline"))]).unwrap(), "inline");
    let split = [("misc_dir.vpk", &index(2, 7, b"ab123")[..]), ("misc_007.vpk", b"123")];
    assert_eq!(look_up(&split).unwrap(), "ab123");
}

#[test]
fn custom_comes_before_vpks_before_loose_files_before_downloads() {
    let packed = index(2, 0x7fff, b"packed");
    let files = [
        ("custom/mine/Scripts/population/robots.pop", &b"custom"[..]),
        ("misc_dir.vpk", &packed),
        ("scripts/population/robots.pop", b"loose"),
        ("download/scripts/population/robots.pop", b"download"),
    ];
    for (first, expected) in ["custom", "packed", "loose", "download"].into_iter().enumerate() {
        assert_eq!(look_up(&files[first..]).unwrap(), expected);
    }
}

#[test]
fn a_damaged_vpk_is_named_wherever_it_is_cut() {
    let whole = index(2, 0x7fff, b"content");
    for length in 0..whole.len() {
        let message = look_up(&[("misc_dir.vpk", &whole[..length])]).unwrap_err();
        assert!(message.contains("misc_dir.vpk") && message.contains("cut short"), "{length}: {message}");
    }
    assert!(
        look_up(&[("misc_dir.vpk", &index(2, 1, b"abc"))])
            .unwrap_err()
            .contains("misc_001.vpk: no such file")
    );
}
