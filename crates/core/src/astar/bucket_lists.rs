//! The buckets of a search: a linked list of entries for each range of keys.

/// Ends a list.
pub(super) const END: u32 = u32::MAX;
/// The bucket of all keys that lie beyond the others.
const OVERFLOW: usize = 64;

/// How keys are divided among buckets. A key's height over the first bucket is scaled and added to `base`, and the
/// bucket is read from the bits of that sum, which is quicker than a conversion to an integer.
#[derive(Debug, Clone, Copy)]
pub(super) struct Spacing {
    scale: f32,
    base: f32,
    ignored_bits: u32,
}

impl Spacing {
    /// The first buckets are 16 units wide, for the narrow front of a short search. After every 16 buckets the float's
    /// exponent rises and the width doubles, up to 128.
    pub(super) const WIDENING: Self = Self { scale: 1.0, base: 256.0, ignored_bits: 19 };

    /// All buckets have one width. From 2 to the power of 23 up, floats lie 1 apart.
    #[inline]
    pub(super) fn even(width: f32) -> Self {
        Self { scale: 1.0 / width.max(1.0), base: (1 << 23) as f32, ignored_bits: 0 }
    }
}

/// The lists' heads. The links are in the caller's entries.
pub(super) struct BucketLists {
    heads: [u32; OVERFLOW + 1],
    spacing: Spacing,
    /// The key at which the first bucket starts.
    floor: f32,
    /// The bucket that is being expanded. Those before it are empty.
    current: usize,
}

impl BucketLists {
    #[inline]
    pub(super) fn new(spacing: Spacing, floor: f32) -> Self {
        Self { heads: [END; OVERFLOW + 1], spacing, floor, current: 0 }
    }

    /// Starts the buckets again at another key. They must be empty.
    #[inline]
    pub(super) fn restart(&mut self, floor: f32) {
        self.floor = floor;
        self.current = 0;
    }

    /// Gives each key its bucket, from `least` to the overflow bucket. The limits are applied to the float, which takes
    /// no branch.
    #[inline(always)]
    fn bucket_of(&self, least: usize) -> impl Fn(f32) -> usize + use<> {
        let (Spacing { scale, base, ignored_bits }, floor) = (self.spacing, self.floor);
        let start = |bucket: usize| f32::from_bits(base.to_bits() + ((bucket as u32) << ignored_bits));
        let (low, high) = (start(least), start(OVERFLOW));
        move |key| {
            let sum = (key - floor) * scale + base;
            let sum = if sum > low { sum } else { low };
            let sum = if sum < high { sum } else { high };
            ((sum.to_bits() - base.to_bits()) >> ignored_bits) as usize
        }
    }

    /// A function that puts an entry at the head of its key's bucket, or `least_advance` buckets past the current one
    /// if that is later. It returns the former head, which the entry must link to.
    #[inline(always)]
    pub(super) fn pusher(&mut self, least_advance: usize) -> impl FnMut(u32, f32) -> u32 {
        let (bucket_of, heads) = (self.bucket_of(self.current + least_advance), &mut self.heads);
        move |entry, key| std::mem::replace(&mut heads[bucket_of(key)], entry)
    }

    /// Empties the current bucket, and returns its list.
    #[inline(always)]
    pub(super) fn take_current(&mut self) -> u32 {
        std::mem::replace(&mut self.heads[self.current], END)
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.current += 1;
    }

    #[inline(always)]
    pub(super) fn is_at_overflow(&self) -> bool {
        self.current == OVERFLOW
    }

    /// Whether no later bucket holds keys as low as this one.
    #[inline(always)]
    pub(super) fn has_reached(&self, key: f32) -> bool {
        self.bucket_of(self.current)(key) == self.current
    }
}
