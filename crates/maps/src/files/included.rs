//! The limits on files that include files, shared by instances and `#base`.

use std::rc::Rc;

use navwise_core::text::decode;

use super::Source;
use crate::error::{Result, refuse};
use crate::limits::{MAX_FILE_BYTES, MAX_INCLUDED_FILES, MAX_LEVELS, check_size};

/// A file and those that led to it.
pub(crate) struct Chain {
    pub(crate) file: Source,
    identity: Source,
    parent: Option<Rc<Chain>>,
}

impl Chain {
    pub(crate) fn start(file: &Source) -> Rc<Self> {
        Rc::new(Self { file: file.clone(), identity: file.clone().canonical(), parent: None })
    }

    /// One level down, into a canonical `file`. `what` names the mechanism in the refusal.
    pub(crate) fn enter(self: &Rc<Self>, file: &Source, what: &str) -> Result<Rc<Self>> {
        let mut files: Vec<_> = std::iter::successors(Some(self), |link| link.parent.as_ref())
            .map(|link| &link.identity)
            .collect();
        files.reverse();
        if let Some(start) = files.iter().position(|earlier| *earlier == file) {
            let cycle = files[start..].iter().chain([&file]);
            let names: Vec<_> =
                cycle.map(|file| file.path().file_name().unwrap_or_default().to_string_lossy()).collect();
            refuse!("{what} form a cycle: {}", names.join(" -> "));
        }
        if files.len() > MAX_LEVELS {
            refuse!("{what} are nested deeper than the limit of {MAX_LEVELS} levels");
        }
        Ok(Rc::new(Self { file: file.clone(), identity: file.clone(), parent: Some(self.clone()) }))
    }
}

/// How much one map or mission has pulled in.
#[derive(Default)]
pub(crate) struct Included {
    names: usize,
    bytes: u64,
}

impl Included {
    /// Call before each look-up, found or not.
    pub(crate) fn count_name(&mut self) -> Result<()> {
        self.names += 1;
        if self.names > MAX_INCLUDED_FILES {
            refuse!("it includes more files than the limit of {MAX_INCLUDED_FILES}");
        }
        Ok(())
    }

    pub(crate) fn read(&mut self, source: &Source) -> Result<String> {
        let bytes = source.read()?;
        self.bytes += bytes.len() as u64;
        check_size("the text, with all that it includes,", self.bytes, MAX_FILE_BYTES)?;
        Ok(decode(&bytes)?.into_owned())
    }
}
