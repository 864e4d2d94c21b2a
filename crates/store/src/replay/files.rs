//! The files of one replay, written so that they load whenever the process dies.
//!
//! A file gets its name only once its header is whole. Rows are appended first and counted in the header
//! afterwards, and the main file is counted last.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::frame::Part;
use super::{Description, ReplayError, ReplayFrame, npy};
use crate::draft::draft_path;

/// An open file. Tests put a slow, full or dying one here.
pub(super) trait Medium: Write + Seek + Send {
    /// Waits until all that was written would survive a power cut.
    fn settle(&mut self) -> io::Result<()>;
    fn truncate(&mut self, bytes: u64) -> io::Result<()>;
}

impl Medium for File {
    fn settle(&mut self) -> io::Result<()> {
        self.sync_data()
    }

    fn truncate(&mut self, bytes: u64) -> io::Result<()> {
        self.set_len(bytes)
    }
}

/// How files are reached.
#[derive(Clone)]
pub(super) struct Disk {
    pub(super) open: Arc<dyn Fn(File) -> Box<dyn Medium> + Send + Sync>,
    /// Whether to guard against a power cut as well as a crash.
    pub(super) settle: bool,
}

impl Disk {
    pub(super) fn real(settle: bool) -> Self {
        Self { open: Arc::new(|file| Box::new(file)), settle }
    }

    /// Puts `bytes` at `path` all at once, and gives the file, still open.
    fn publish(&self, path: &Path, bytes: &[u8]) -> Result<Box<dyn Medium>, ReplayError> {
        let draft = draft_path(path);
        let mut file = (self.open)(File::create(&draft).map_err(ReplayError::io("create", &draft))?);
        let written = file.write_all(bytes).and_then(|()| if self.settle { file.settle() } else { Ok(()) });
        if let Err(cause) = written.and_then(|()| fs::rename(&draft, path)) {
            drop(file);
            let _ = fs::remove_file(&draft);
            return Err(ReplayError::io("write", path)(cause));
        }
        Ok(file)
    }
}

/// The path of file `part` of the replay whose main file is `main`.
pub(super) fn part_path(main: &Path, part: usize) -> PathBuf {
    if part == 0 { main.to_owned() } else { main.with_extension(format!("slots{part}.npy")) }
}

pub(super) fn description_path(main: &Path) -> PathBuf {
    main.with_extension("json")
}

/// What a replay will be like, worked out before any file is made.
pub(super) struct Plan {
    description: Description,
    parts: Vec<(Part, npy::Header)>,
    /// The size of all files while they hold no frame, with room for the count of dropped frames.
    pub(super) empty_bytes: u64,
    /// What each frame adds.
    pub(super) frame_bytes: u64,
}

impl Plan {
    pub(super) fn new(description: Description, parts: Vec<Part>) -> Self {
        let with_header = |part: Part| {
            let header = npy::header(&part.fields(&description.schema.columns));
            (part, header)
        };
        let parts: Vec<_> = parts.into_iter().map(with_header).collect();
        let json = Description { dropped: u64::MAX, ..description.clone() }.to_json();
        let headers: usize = parts.iter().map(|(_, header)| header.bytes.len()).sum();
        let frame_bytes: usize = parts.iter().map(|(part, _)| part.row_bytes()).sum();
        Self {
            description,
            parts,
            empty_bytes: (json.len() + headers) as u64,
            frame_bytes: frame_bytes as u64,
        }
    }

    /// Makes the files. It overwrites nothing, and leaves nothing behind if it fails.
    pub(super) fn create(self, main: &Path, disk: &Disk) -> Result<Files, ReplayError> {
        let mut made = Vec::new();
        match self.publish_all(main, disk, &mut made) {
            Ok(media) => Ok(Files {
                main: main.to_owned(),
                disk: disk.clone(),
                identities: made.iter().skip(1).map(|path| (path.clone(), identity(path))).collect(),
                waiting: vec![Vec::new(); media.len()],
                media,
                plan: self,
                flushed: 0,
            }),
            Err(error) => {
                for path in made {
                    let _ = fs::remove_file(path);
                }
                Err(error)
            }
        }
    }

    fn publish_all(
        &self,
        main: &Path,
        disk: &Disk,
        made: &mut Vec<PathBuf>,
    ) -> Result<Vec<Box<dyn Medium>>, ReplayError> {
        let paths: Vec<_> = (0..self.parts.len()).map(|part| part_path(main, part)).collect();
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(ReplayError::io("create", taken)(io::ErrorKind::AlreadyExists.into()));
        }
        // Of several servers that share a folder, only one can make this file, and so owns the name.
        let json = description_path(main);
        File::create_new(&json).map_err(ReplayError::io("create", &json))?;
        made.push(json.clone());
        disk.publish(&json, self.description.to_json().as_bytes())?;
        let mut media = Vec::new();
        for (path, (_, header)) in paths.into_iter().zip(&self.parts).rev() {
            media.insert(0, disk.publish(&path, &header.bytes)?);
            made.push(path);
        }
        Ok(media)
    }
}

/// A replay that is being written.
pub(super) struct Files {
    pub(super) main: PathBuf,
    pub(super) plan: Plan,
    disk: Disk,
    media: Vec<Box<dyn Medium>>,
    /// Each `.npy` file, and what told it from other files when it was made.
    identities: Vec<(PathBuf, Option<Identity>)>,
    /// Per file, the rows since the last flush.
    waiting: Vec<Vec<u8>>,
    flushed: u64,
}

impl Files {
    pub(super) fn push(&mut self, frame: &ReplayFrame<'_>) {
        for ((part, _), rows) in self.plan.parts.iter().zip(&mut self.waiting) {
            part.encode(frame, rows);
        }
    }

    pub(super) fn waiting_frames(&self) -> u64 {
        (self.waiting[0].len() / self.plan.parts[0].0.row_bytes()) as u64
    }

    /// The size of all files after the next flush.
    pub(super) fn bytes(&self) -> u64 {
        self.plan.empty_bytes + (self.flushed + self.waiting_frames()) * self.plan.frame_bytes
    }

    /// Whether someone has moved or deleted one of the files. Writing to an open file would go on without an error.
    pub(super) fn is_removed(&self) -> bool {
        self.identities.iter().any(|(path, made)| made.is_none() || identity(path) != *made)
            || !description_path(&self.main).exists()
    }

    /// Writes the waiting frames. If that fails they are gone, and the files are as before.
    pub(super) fn flush(&mut self) -> Result<(), ReplayError> {
        let total = self.flushed + self.waiting_frames();
        if total == self.flushed {
            return Ok(());
        }
        let result = self.append().and_then(|()| self.count(total));
        self.waiting.iter_mut().for_each(Vec::clear);
        if result.is_ok() {
            self.flushed = total;
        } else if self.count(self.flushed).is_ok() {
            for (medium, (part, header)) in self.media.iter_mut().zip(&self.plan.parts) {
                // Rows past the count do no harm, so neither does a failure to remove them.
                let _ = medium.truncate(end_of(part, header, self.flushed));
            }
        }
        result.map_err(ReplayError::io("write", &self.main))
    }

    fn append(&mut self) -> io::Result<()> {
        for ((medium, (part, header)), rows) in self.media.iter_mut().zip(&self.plan.parts).zip(&self.waiting)
        {
            medium.seek(SeekFrom::Start(end_of(part, header, self.flushed)))?;
            medium.write_all(rows)?;
            if self.disk.settle {
                medium.settle()?;
            }
        }
        Ok(())
    }

    fn count(&mut self, frames: u64) -> io::Result<()> {
        for (medium, (_, header)) in self.media.iter_mut().zip(&self.plan.parts).rev() {
            medium.seek(SeekFrom::Start(header.count_offset))?;
            medium.write_all(npy::count_text(frames).as_bytes())?;
        }
        Ok(())
    }

    /// Adds to the description's count of dropped frames.
    pub(super) fn note_dropped(&mut self, frames: u64) -> Result<(), ReplayError> {
        let mut description = self.plan.description.clone();
        description.dropped += frames;
        self.disk.publish(&description_path(&self.main), description.to_json().as_bytes())?;
        self.plan.description = description;
        Ok(())
    }
}

/// Tells a file from a later one of the same name, which another server may make in a cleared folder.
#[cfg(unix)]
type Identity = u64;
#[cfg(not(unix))]
type Identity = Option<std::time::SystemTime>;

/// `None` if there is no such file.
fn identity(path: &Path) -> Option<Identity> {
    let metadata = path.metadata().ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ino(&metadata));
    #[cfg(not(unix))]
    Some(metadata.created().ok())
}

fn end_of(part: &Part, header: &npy::Header, frames: u64) -> u64 {
    header.bytes.len() as u64 + frames * part.row_bytes() as u64
}
