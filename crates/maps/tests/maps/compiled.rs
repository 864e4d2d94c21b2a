//! Writes small `.bsp` files.

use std::io::{Cursor, Write};

use lzma_rust2::{LzmaOptions, LzmaWriter};

/// A spawn room of two brushes at an origin, and a nest.
pub(crate) const ENTITIES: &str = "{\n\"classname\" \"worldspawn\"\n}\n\
    {\n\"model\" \"*0\"\n\"origin\" \"1000 0 0\"\n\"classname\" \"func_respawnroom\"\n}\n\
    {\n\"classname\" \"bot_hint_engineer_nest\"\n\"targetname\" \"compiled\"\n}\n\0";

pub(crate) fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// The lumps of a map, by number.
pub(crate) struct Compiled(pub(crate) Vec<Vec<u8>>);

impl Compiled {
    /// Model 0 is two cubes of side 10, at x = 0 and x = 90.
    pub(crate) fn new() -> Self {
        let mut lumps = vec![Vec::new(); 64];
        lumps[0] = ENTITIES.into();
        for x in [0.0, 90.0] {
            for (axis, low) in [([1.0, 0.0, 0.0], x), ([0.0, 1.0, 0.0], 0.0), ([0.0, 0.0, 1.0], 0.0)] {
                lumps[1].extend(floats(&[axis[0], axis[1], axis[2], low + 10.0, 0.0]));
                lumps[1].extend(floats(&[-axis[0], -axis[1], -axis[2], -low, 0.0]));
            }
        }
        lumps[5] = words(&[0, -1, -2, 0, 0, 0, 0, 0]);
        // Each leaf's first brush and count share a word. The second leaf lists both brushes.
        lumps[10] = words(&[0, 0, 0, 0, 0, 0, 1 << 16, 0, 0, 0, 0, 0, 0, 0, 2 << 16, 0]);
        lumps[14] = floats(&[0.0, 0.0, 0.0, 100.0, 10.0, 10.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        lumps[17] = vec![0, 0, 1, 0];
        lumps[18] = words(&[0, 6, 1, 6, 6, 1]);
        lumps[19] = (0..12).flat_map(|plane| words(&[plane, 0])).collect();
        Self(lumps)
    }

    pub(crate) fn with(mut self, lump: usize, bytes: impl Into<Vec<u8>>) -> Self {
        self.0[lump] = bytes.into();
        self
    }

    pub(crate) fn packing(self, files: &[(&str, &[u8])]) -> Self {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        self.with(40, zip.finish().unwrap().into_inner())
    }

    /// Revision 7. Version 21 is written in Left 4 Dead 2's order.
    pub(crate) fn bytes(&self, version: i32) -> Vec<u8> {
        let mut header = [b"VBSP", &words(&[version])[..]].concat();
        let mut offset = 1036;
        for (index, lump) in self.0.iter().enumerate() {
            let mut entry = [offset, lump.len() as i32, i32::from(index == 10)];
            entry.rotate_right(usize::from(version == 21));
            header.extend([words(&entry), words(&[0])].concat());
            offset += lump.len() as i32;
        }
        [header, words(&[7]), self.0.concat()].concat()
    }
}

pub(crate) fn lzma_lump(bytes: &[u8]) -> Vec<u8> {
    let options = LzmaOptions::with_preset(0);
    let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false).unwrap();
    writer.write_all(bytes).unwrap();
    let packed = writer.finish().unwrap();
    let sizes = words(&[bytes.len() as i32, packed.len() as i32]);
    [b"LZMA", &sizes[..], &[options.get_props()], &options.dict_size.to_le_bytes(), &packed].concat()
}

pub(crate) fn bz2(bytes: &[u8]) -> Vec<u8> {
    let mut writer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

pub(crate) fn lump_file(text: &str, revision: i32) -> Vec<u8> {
    [&words(&[20, 0, 0, text.len() as i32, revision])[..], text.as_bytes()].concat()
}
