//! Files of every version and dialect, for the tests.

/// Every version and subversion that is read.
pub(super) fn dialects() -> Vec<(u32, u32)> {
    (1..=16).map(|version| (version, 0)).chain([(16, 1), (16, 2), (15, 13), (16, 14)]).collect()
}

/// Writes a file field by field, apart from the library's own writer.
pub(super) struct File {
    version: u32,
    subversion: u32,
    pub(super) bytes: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Record<'a> {
    pub(super) east: &'a [u32],
    pub(super) up: &'a [u32],
    pub(super) down: &'a [u32],
    pub(super) sees: &'a [(u32, u8)],
    pub(super) inherit: u32,
}

impl File {
    pub(super) fn new(version: u32, subversion: u32, areas: u32) -> Self {
        let mut file = Self { version, subversion, bytes: Vec::new() };
        file.words(&[0xFEED_FACE, version])
            .since(10, &subversion.to_le_bytes())
            .since(4, &[9; 4])
            .since(14, &[1]);
        file.since(5, b"\x01\x00\x04\x00Mid\0").since(12, &[1]).left_4_dead(b"default\0\0\0").words(&[areas]);
        file
    }

    fn since(&mut self, version: u32, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(if self.version >= version { bytes } else { &[] });
        self
    }

    fn only(&mut self, subversion: u32, bytes: &[u8]) -> &mut Self {
        self.since(10, if self.subversion == subversion { bytes } else { &[] })
    }

    fn left_4_dead(&mut self, bytes: &[u8]) -> &mut Self {
        self.only(13, bytes).only(14, bytes)
    }

    pub(super) fn words(&mut self, words: &[u32]) -> &mut Self {
        self.bytes.extend(words.iter().flat_map(|word| word.to_le_bytes()));
        self
    }

    fn list(&mut self, words: &[u32]) -> &mut Self {
        self.words(&[words.len() as u32]).words(words)
    }

    /// One record of `size` bytes after its 8-bit count.
    fn one(&mut self, size: usize) -> &mut Self {
        self.since(0, &[1]).since(0, &vec![7; size])
    }

    /// Area `id` spans x from `100 id` to `100 id + 100`.
    pub(super) fn area(&mut self, id: u32, record: Record<'_>) -> &mut Self {
        let (version, x) = (self.version, id as f32 * 100.0);
        self.words(&[id]).since(0, &[0x81]).since(9, &[0]).since(13, &[0, 0]);
        self.words(&[x, 0.0, 0.0, x + 100.0, 100.0, 0.0, 0.0, 0.0].map(f32::to_bits));
        self.list(&[]).list(record.east).list(&[]).list(&[]);
        self.since(0, &[1]).since(2, &[7; 4]).words(&[x + 5.0, 6.0, 7.0].map(f32::to_bits)).since(2, &[9]);
        if version < 15 {
            self.one(14);
        }
        let (fixed, spot) = if version < 3 { (32, 16) } else { (10, 5) };
        self.words(&[1]).since(0, &vec![7; fixed]).one(spot).since(5, &[1, 0]);
        if version >= 7 {
            self.list(record.up).list(record.down);
        }
        self.since(8, &[0; 8]).since(11, &[0; 16]).left_4_dead(&[0, 8, 0, 0, 0, 0]);
        if version >= 16 || self.subversion == 13 {
            self.words(&[record.sees.len() as u32]);
            for &(area, bits) in record.sees {
                self.words(&[area]).since(0, &[bits]);
            }
            self.words(&[record.inherit]);
        }
        self.only(2, &0x20_0000u32.to_le_bytes()).only(1, &[0])
    }

    /// Ladder 5, 80 long, with these areas: forward, left, right, behind, bottom.
    pub(super) fn ladder(&mut self, areas: [u32; 5]) -> Vec<u8> {
        if self.version >= 6 {
            self.words(&[1, 5]).words(&[32.0, 0.0, 0.0, 80.0, 0.0, 0.0, 0.0, 80.0, 0.0].map(f32::to_bits));
            let dangling: &[u8] = if self.version == 6 { &[0] } else { &[] };
            self.since(0, dangling).words(&areas);
        }
        self.left_4_dead(&[0; 4]).bytes.clone()
    }
}
