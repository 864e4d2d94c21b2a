//! Reads a replay frame by frame, whatever its size.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use super::files::{description_path, part_path};
use super::frame::Part;
use super::{Description, ReplayError, ReplayFrame, npy};

/// Ten times the description of the widest schema.
const MAX_DESCRIPTION_BYTES: u64 = 4 << 20;
const OTHER_FIELDS: &str = "its fields are not those of the schema in the JSON file beside it";

/// One `.npy` file, read up to its next row.
pub(super) struct Input<'a> {
    pub(super) path: PathBuf,
    pub(super) part: Part,
    rows: Box<dyn Read + 'a>,
    /// The number of rows by its header.
    pub(super) counted: u64,
    /// The number of whole rows in it.
    pub(super) present: u64,
    /// The bytes of a last row that is not whole.
    pub(super) stray_bytes: u64,
}

/// An open replay.
pub struct Replay<'a> {
    description: Description,
    pub(super) inputs: Vec<Input<'a>>,
    /// Where reading ends, in frames.
    pub(super) end: u64,
    read: u64,
    row: Vec<u8>,
    observation: Vec<f32>,
    /// Whether the files disagree on whose frame the latest one is.
    pub(super) misaligned: bool,
}

/// A reader and the number of bytes in it.
type Opened<'a> = (Box<dyn Read + 'a>, u64);

impl<'a> Replay<'a> {
    /// Opens the replay that `path`, any of its `.npy` files or its `.json` file, belongs to.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        open_file(path)?;
        let main = main_of(path)?;
        let json_path = description_path(&main);
        let mut json = Vec::new();
        let (file, _) = open_file(&json_path).map_err(|error| match error {
            ReplayError::Io { path, cause, .. } => {
                ReplayError::Io { action: "open the replay's description,", path, cause }
            }
            other => other,
        })?;
        let mut file = file.take(MAX_DESCRIPTION_BYTES + 1);
        file.read_to_end(&mut json).map_err(ReplayError::io("read", &json_path))?;
        Self::new(&main, &json, |path, _| open_file(path))
    }

    /// Opens a replay held in memory: its description, and its main file followed by any further ones.
    pub fn from_bytes(json: &[u8], files: &[&'a [u8]]) -> Result<Self, ReplayError> {
        Self::new(Path::new("replay.npy"), json, |path, part| match files.get(part) {
            Some(&bytes) => Ok((Box::new(bytes), bytes.len() as u64)),
            None => Err(ReplayError::malformed(path, "this file of the replay is missing")),
        })
    }

    fn new(
        main: &Path,
        json: &[u8],
        open: impl Fn(&Path, usize) -> Result<Opened<'a>, ReplayError>,
    ) -> Result<Self, ReplayError> {
        let json_path = description_path(main);
        if json.len() as u64 > MAX_DESCRIPTION_BYTES {
            return Err(ReplayError::malformed(&json_path, "over 4 MiB, too large to describe a replay"));
        }
        let description = Description::from_json(json, &json_path)?;
        // The replay's own column list and headers give its layout, whichever schema this release writes.
        let columns = &description.schema.columns;
        let mut unplaced: BTreeMap<_, _> =
            columns.iter().map(|column| column.name.as_str()).zip(0..).collect();
        let mut inputs = Vec::new();
        while inputs.is_empty() || !unplaced.is_empty() {
            let path = part_path(main, inputs.len());
            if inputs.len() > description.slot_files {
                return Err(ReplayError::malformed(main, OTHER_FIELDS));
            }
            let (mut rows, bytes) = open(&path, inputs.len())?;
            let header = npy::read_header(&mut rows).map_err(|cause| ReplayError::malformed(&path, cause))?;
            let part = Part::stored(&header.fields, inputs.is_empty(), columns, &mut unplaced)
                .ok_or_else(|| ReplayError::malformed(&path, OTHER_FIELDS))?;
            let (body, row) = (bytes.saturating_sub(header.bytes), part.row_bytes() as u64);
            inputs.push(Input {
                path,
                part,
                rows,
                counted: header.rows,
                present: body / row,
                stray_bytes: body % row,
            });
        }
        let end = inputs.iter().map(|input| input.counted.min(input.present)).min().unwrap_or(0);
        let observation = vec![0.0; description.width()];
        Ok(Self { description, inputs, end, read: 0, row: Vec::new(), observation, misaligned: false })
    }

    /// What the JSON file says.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The next of the flushed frames, as stored. [`Self::check`] tells whether they are sound.
    pub fn next_frame(&mut self) -> Result<Option<ReplayFrame<'_>>, ReplayError> {
        if self.read >= self.end {
            return Ok(None);
        }
        self.read += 1;
        self.misaligned = false;
        let mut main = None;
        for input in &mut self.inputs {
            self.row.resize(input.part.row_bytes(), 0);
            input.rows.read_exact(&mut self.row).map_err(ReplayError::io("read", &input.path))?;
            let frame = input.part.decode(&self.row, &mut self.observation);
            let main = main.get_or_insert(frame);
            self.misaligned |= (main.time.to_bits(), main.bot) != (frame.time.to_bits(), frame.bot);
        }
        Ok(main.map(|frame| ReplayFrame { observation: &self.observation, ..frame }))
    }

    /// The observation of the latest frame.
    pub(super) fn observation(&self) -> &[f32] {
        &self.observation
    }
}

fn open_file(path: &Path) -> Result<Opened<'static>, ReplayError> {
    // Opening a pipe would wait for ever.
    let metadata = path.metadata().map_err(ReplayError::io("open", path))?;
    if !metadata.is_file() {
        return Err(ReplayError::malformed(path, "this is not a file; name a replay's .npy file"));
    }
    let file = File::open(path).map_err(ReplayError::io("open", path))?;
    Ok((Box::new(BufReader::with_capacity(1 << 16, file)), metadata.len()))
}

/// The main file of the replay that `path` belongs to.
pub fn main_of(path: &Path) -> Result<PathBuf, ReplayError> {
    let extension = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let stem = path.with_extension("");
    let is_slots = extension(&stem).strip_prefix("slots").is_some_and(|part| part.parse::<u8>().is_ok());
    match extension(path).as_str() {
        "npy" if is_slots => Ok(stem.with_extension("npy")),
        "npy" => Ok(path.to_owned()),
        "json" => Ok(path.with_extension("npy")),
        _ => Err(ReplayError::malformed(path, "a replay is an .npy file with a .json file beside it")),
    }
}

#[cfg(test)]
#[path = "reader_test.rs"]
mod tests;
