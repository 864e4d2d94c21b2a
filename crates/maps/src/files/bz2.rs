//! Seeking in a `.bz2` without keeping it, so that a large map costs the memory of the lumps we need.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use bzip2::read::MultiBzDecoder;

pub(super) struct Unpacked<R> {
    /// `None` only after a failed rewind.
    decoder: Option<MultiBzDecoder<R>>,
    position: u64,
}

impl<R: Read> Unpacked<R> {
    pub(super) fn new(packed: R) -> Self {
        Self { decoder: Some(MultiBzDecoder::new(packed)), position: 0 }
    }
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let decoder = self.decoder.as_mut().ok_or(ErrorKind::BrokenPipe)?;
        let count = decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::InvalidInput => io::Error::other(format!("the .bz2 archive is damaged ({error})")),
            _ => error,
        })?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<R: Read + Seek> Seek for Unpacked<R> {
    /// Forward it unpacks and discards; backward it starts again.
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Start(target) = to else { return Err(ErrorKind::Unsupported.into()) };
        if target < self.position
            && let Some(decoder) = self.decoder.take()
        {
            let mut packed = decoder.into_inner();
            packed.rewind()?;
            *self = Self::new(packed);
        }
        let gap = target.saturating_sub(self.position);
        io::copy(&mut self.by_ref().take(gap), &mut io::sink())?;
        Ok(self.position)
    }
}
