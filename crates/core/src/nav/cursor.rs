//! Reads little-endian fields, and says where the file ran out.

use glam::Vec3;

use crate::error::{Error, Result};

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    total: usize,
    /// The largest 32-bit count of records that has been read.
    pub(super) largest_count: u32,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, total: bytes.len(), largest_count: 0 }
    }

    pub(super) fn remaining(&self) -> usize {
        self.rest.len()
    }

    /// How many bytes have been read.
    pub(super) fn position(&self) -> usize {
        self.total - self.rest.len()
    }

    #[cold]
    fn cut(&self, what: &str) -> Error {
        let (total, at) = (self.total, self.position());
        Error::BadMesh(format!(
            "the file ends at byte {total}, inside {what} at byte {at}: it is cut short or damaged"
        ))
    }

    /// Takes `count` records of `size` bytes. A false count fails here, before anything is allocated for it.
    #[inline]
    pub(super) fn records(&mut self, count: u32, size: usize, what: &str) -> Result<&'a [u8]> {
        let split = (count as usize).checked_mul(size).and_then(|length| self.rest.split_at_checked(length));
        let taken;
        (taken, self.rest) = split.ok_or_else(|| self.cut(what))?;
        Ok(taken)
    }

    /// Takes a 32-bit count of records.
    #[inline]
    pub(super) fn count32(&mut self, what: &str) -> Result<u32> {
        let count = self.u32(what)?;
        self.largest_count = self.largest_count.max(count);
        Ok(count)
    }

    /// Takes a 32-bit count and that many records.
    #[inline]
    pub(super) fn list32(&mut self, size: usize, what: &str) -> Result<&'a [u8]> {
        let count = self.count32(what)?;
        self.records(count, size, what)
    }

    /// Takes an 8-bit count and that many records.
    #[inline]
    pub(super) fn list8(&mut self, size: usize, what: &str) -> Result<&'a [u8]> {
        let count = self.u8(what)?;
        self.records(count.into(), size, what)
    }

    #[inline]
    pub(super) fn skip(&mut self, bytes: usize, what: &str) -> Result<()> {
        self.records(1, bytes, what).map(drop)
    }

    #[inline]
    fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        let (taken, rest) = self.rest.split_first_chunk().ok_or_else(|| self.cut(what))?;
        self.rest = rest;
        Ok(*taken)
    }

    pub(super) fn u8(&mut self, what: &str) -> Result<u8> {
        self.array(what).map(u8::from_le_bytes)
    }

    pub(super) fn u16(&mut self, what: &str) -> Result<u16> {
        self.array(what).map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self, what: &str) -> Result<u32> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub(super) fn f32(&mut self, what: &str) -> Result<f32> {
        self.array(what).map(f32::from_le_bytes)
    }

    pub(super) fn vec3(&mut self, what: &str) -> Result<Vec3> {
        Ok(Vec3::new(self.f32(what)?, self.f32(what)?, self.f32(what)?))
    }
}
