//! Reads the areas and ladders of a `.nav` file into a mesh.

use std::ops::Range;

use glam::Vec3;

use super::annotations::{self, StoredAnnotations};
use super::cursor::Cursor;
use super::header::{self, Dialect};
use super::{COMPLETELY_VISIBLE, NavInfo, POTENTIALLY_VISIBLE};
use crate::error::{Error, Result, within};
use crate::geometry::{Quad, Side};
use crate::limits;
use crate::mesh::{AreaId, AreaIndex, Mesh, MeshBuilder, Sight, StoredLadder, Visibility};

const APPROACH_BYTES: usize = 14;
const SIGHT_BYTES: usize = 5;
const UNKNOWN_DIALECT: &str = "a dialect of the mesh format that Navwise does not know";

/// Lists stay as slices of the file until every id is known.
pub(super) struct StoredArea<'a> {
    id: AreaId,
    flags: u32,
    tf_flags: u32,
    annotations: StoredAnnotations<'a>,
    quad: Quad,
    pub(super) sides: [&'a [u8]; 4],
    /// Where `sides` lie in the file, with their counts.
    pub(super) link_bytes: Range<usize>,
    ladders_up: &'a [u8],
    ladders_down: &'a [u8],
    sights: &'a [u8],
    inherit: u32,
}

struct LadderRecord {
    id: u32,
    top: Vec3,
    bottom: Vec3,
    length: f32,
    facing: Option<Side>,
    /// Forward, left, right, behind, bottom; 0 for none.
    areas: [u32; 5],
}

impl LadderRecord {
    fn kept(&self) -> Option<StoredLadder> {
        let [top_areas @ .., bottom_area] = self.areas.map(AreaId);
        let ladder = StoredLadder { id: self.id, top: self.top, bottom: self.bottom, top_areas, bottom_area };
        (self.top.is_finite() && self.bottom.is_finite()).then_some(ladder)
    }
}

struct Body<'a> {
    dialect: Dialect,
    areas: Vec<StoredArea<'a>>,
    ladders: Vec<LadderRecord>,
    trailing_bytes: usize,
}

impl Mesh {
    /// Reads the bytes of a `.nav` file of any Source game, versions 1 to 16.
    pub fn from_nav(bytes: &[u8]) -> Result<Self> {
        parse(bytes)?.into_mesh()
    }
}

/// A file whose records have all been found, but not yet checked against each other.
pub(super) struct StoredFile<'a> {
    info: NavInfo,
    place_names: Vec<String>,
    body: Body<'a>,
}

impl<'a> StoredFile<'a> {
    pub(super) fn areas(&self) -> &[StoredArea<'a>] {
        &self.body.areas
    }

    pub(super) fn into_mesh(self) -> Result<Mesh> {
        assemble(self.info, self.place_names, self.body)
    }
}

pub(super) fn parse(bytes: &[u8]) -> Result<StoredFile<'_>> {
    within(bytes.len(), limits::MESH_BYTES, "bytes in a mesh")?;
    let (info, place_names, at) = header::read(bytes)?;
    let body = guess_body(&info, &at)?;
    Ok(StoredFile { info, place_names, body })
}

/// Ending exactly on the last byte is the best sign that a dialect is the right one.
fn guess_body<'a>(info: &NavInfo, at: &Cursor<'a>) -> Result<Body<'a>> {
    let likely = Dialect::of(info);
    let first = likely.map(|dialect| read_body(info.version, dialect, at.clone()));
    let exact = |body: &Body| body.trailing_bytes == 0;
    if info.subversion.is_some() && !matches!(&first, Some(Ok(body)) if exact(body)) {
        let mut others = Dialect::ALL.into_iter().filter(|&dialect| Some(dialect) != likely);
        if let Some(body) =
            others.find_map(|dialect| read_body(info.version, dialect, at.clone()).ok().filter(exact))
        {
            return Ok(body);
        }
    }
    // Like the game, accept bytes after a known layout's end: a mod may keep its own data there.
    match first {
        Some(Ok(body)) => Ok(body),
        Some(Err(error)) if Dialect::is_known(info) => Err(error),
        _ => Err(Error::Unsupported(format!(
            "version {}.{} is {UNKNOWN_DIALECT}",
            info.version,
            info.subversion.unwrap_or(0)
        ))),
    }
}

fn read_body(version: u32, dialect: Dialect, mut at: Cursor<'_>) -> Result<Body<'_>> {
    if dialect == Dialect::LeftForDead {
        while at.u8("the population name")? != 0 {}
        at.skip(2, "the header")?;
    }
    let count = at.u32("the area count")? as usize;
    within(count, limits::AREAS, "areas")?;
    let mut areas = Vec::new();
    for number in 1..=count {
        areas.push(read_area(version, dialect, &mut at).map_err(|error| match error {
            // Cutting a file makes no impossible count. Data of a game's own at the end of each area does, at once.
            Error::BadMesh(_) if (2..=4).contains(&number) && at.largest_count as usize > limits::AREAS => {
                Error::Unsupported(format!(
                    "its areas do not have the layout that its version stands for, so this is {UNKNOWN_DIALECT}"
                ))
            }
            Error::BadMesh(cause) => Error::BadMesh(format!("area record {number} of {count}: {cause}")),
            other => other,
        })?);
    }
    let mut ladders = Vec::new();
    if version >= 6 {
        let count = at.u32("the ladder count")? as usize;
        within(count, u16::MAX.into(), "ladders")?;
        for _ in 0..count {
            ladders.push(read_ladder(version, &mut at)?);
        }
    }
    if dialect == Dialect::LeftForDead {
        at.skip(4, "the last field")?;
    }
    Ok(Body { dialect, areas, ladders, trailing_bytes: at.remaining() })
}

fn read_area<'a>(version: u32, dialect: Dialect, at: &mut Cursor<'a>) -> Result<StoredArea<'a>> {
    let id = AreaId(at.u32("its id")?);
    let flags = match version {
        ..=8 => at.u8("its flags")?.into(),
        9..=12 => at.u16("its flags")?.into(),
        _ => at.u32("its flags")?,
    };
    let part = "its corners";
    let quad = Quad { nw: at.vec3(part)?, se: at.vec3(part)?, ne_z: at.f32(part)?, sw_z: at.f32(part)? };
    let mut sides: [&[u8]; 4] = [&[]; 4];
    let links_start = at.position();
    for side in &mut sides {
        *side = at.list32(4, "its links")?;
    }
    let link_bytes = links_start..at.position();
    let hiding_spots = at.list8(annotations::hiding_spot_bytes(version), "its hiding spots")?;
    skip_encounters(version, at)?;
    let place = if version >= 5 { at.u16("its place")? } else { 0 };
    let mut area = StoredArea {
        id,
        flags,
        tf_flags: 0,
        annotations: StoredAnnotations { hiding_spots, place, spawn_attributes: 0 },
        quad,
        sides,
        link_bytes,
        ladders_up: &[],
        ladders_down: &[],
        sights: &[],
        inherit: 0,
    };
    if version >= 7 {
        area.ladders_up = at.list32(4, "its ladders")?;
        area.ladders_down = at.list32(4, "its ladders")?;
    }
    at.skip(if version >= 8 { 8 } else { 0 }, "its occupy times")?;
    at.skip(if version >= 11 { 16 } else { 0 }, "its light")?;
    if dialect == Dialect::LeftForDead {
        area.annotations.spawn_attributes = at.u32("its spawn attributes")?;
        at.skip(2, "its spawn attributes")?;
    }
    if dialect.has_visibility(version) {
        area.sights = at.list32(SIGHT_BYTES, "its visibility")?;
        area.inherit = at.u32("its visibility")?;
    }
    match dialect {
        Dialect::TeamFortress => area.tf_flags = at.u32("its TF attributes")?,
        Dialect::CounterStrike => drop(at.list8(APPROACH_BYTES, "its approaches")?),
        Dialect::Plain | Dialect::LeftForDead => {}
    }
    Ok(area)
}

/// Skips the approaches and encounters, which only Counter-Strike's bots use.
fn skip_encounters(version: u32, at: &mut Cursor<'_>) -> Result<()> {
    if version < 15 {
        at.list8(APPROACH_BYTES, "its approaches")?;
    }
    let (fixed, per_spot) = if version < 3 { (32, 16) } else { (10, 5) };
    for _ in 0..at.count32("its encounters")? {
        at.skip(fixed, "its encounters")?;
        at.list8(per_spot, "its encounters")?;
    }
    Ok(())
}

fn read_ladder(version: u32, at: &mut Cursor<'_>) -> Result<LadderRecord> {
    let part = "a ladder";
    let id = at.u32(part)?;
    at.skip(4, part)?;
    let (top, bottom, length) = (at.vec3(part)?, at.vec3(part)?, at.f32(part)?);
    // The file has the direction in which the ladder's front points.
    let facing = Side::ALL.get(at.u32(part)? as usize).map(|front| front.opposite());
    at.skip(usize::from(version == 6), part)?;
    let mut areas = [0; 5];
    for area in &mut areas {
        *area = at.u32(part)?;
    }
    Ok(LadderRecord { id, top, bottom, length, facing, areas })
}

pub(super) fn numbers(list: &[u8]) -> impl Iterator<Item = u32> + '_ {
    list.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

fn assemble(mut info: NavInfo, place_names: Vec<String>, mut body: Body<'_>) -> Result<Mesh> {
    let mut builder = MeshBuilder::new();
    for area in &body.areas {
        builder.add_area(area.id, area.quad, area.flags)?;
        for (&side, list) in Side::ALL.iter().zip(area.sides) {
            info.links += list.len() / 4;
            numbers(list).try_for_each(|to| builder.add_link(area.id, AreaId(to), side))?;
        }
    }
    info.ladders = body.ladders.len();
    body.ladders.sort_by_key(|ladder| ladder.id);
    info.stored_ladders = body.ladders.iter().filter_map(LadderRecord::kept).collect();
    add_ladders(info.version, &body, &mut builder)?;
    let mut mesh = builder.build()?;
    mesh.visibility = read_visibility(info.version, &body, &mesh);
    mesh.tf_flags = body.areas.iter().map(|area| area.tf_flags).collect();
    mesh.annotations =
        annotations::gather(info.version, place_names, body.areas.iter().map(|area| &area.annotations));
    mesh.nav_info = Some(info);
    Ok(mesh)
}

/// Real ladders lack a top or a bottom area at times; an end that names no area links nothing.
fn add_ladders(version: u32, body: &Body<'_>, builder: &mut MeshBuilder) -> Result<()> {
    if body.ladders.is_empty() {
        return Ok(());
    }
    let mut ids: Vec<AreaId> = body.areas.iter().map(|area| area.id).collect();
    ids.sort_unstable();
    let known = |id: u32| ids.binary_search(&AreaId(id)).ok().map(|at| ids[at]);
    let mut climb = |from: AreaId, ladder: &LadderRecord, up: bool| {
        // Bots do not climb off behind a ladder, though they may come down from there.
        let (targets, ends) = match up {
            true => (&ladder.areas[..3], [ladder.bottom, ladder.top]),
            false => (&ladder.areas[4..], [ladder.top, ladder.bottom]),
        };
        targets
            .iter()
            .filter_map(|&id| known(id))
            .try_for_each(|to| builder.add_climb(from, to, ends, ladder.length.abs(), ladder.facing))
    };
    if version == 6 {
        // Areas do not list their ladders yet.
        for ladder in &body.ladders {
            for (slot, &id) in ladder.areas.iter().enumerate() {
                known(id).map_or(Ok(()), |from| climb(from, ladder, slot == 4))?;
            }
        }
    }
    for area in &body.areas {
        for (list, up) in [(area.ladders_up, true), (area.ladders_down, false)] {
            for id in numbers(list) {
                if let Ok(at) = body.ladders.binary_search_by_key(&id, |ladder| ladder.id) {
                    climb(area.id, &body.ladders[at], up)?;
                }
            }
        }
    }
    Ok(())
}

/// Entries for areas that are gone are dropped, as the game drops them.
fn read_visibility(version: u32, body: &Body<'_>, mesh: &Mesh) -> Visibility {
    let entries: usize = body.areas.iter().map(|area| area.sights.len() / SIGHT_BYTES).sum();
    if entries == 0 {
        return Visibility::default();
    }
    let target = |number: u32| match body.dialect {
        // Left 4 Dead 2 lists areas by their position in the file.
        Dialect::LeftForDead if version >= 16 => {
            ((number as usize) < mesh.area_count()).then_some(AreaIndex(number))
        }
        _ => mesh.find(AreaId(number)),
    };
    let mut visibility = Visibility::with_capacity(body.areas.len(), entries);
    for area in &body.areas {
        let seen = area.sights.as_chunks::<SIGHT_BYTES>().0.iter().filter_map(|&[a, b, c, d, bits]| {
            let sight = match (bits & COMPLETELY_VISIBLE, bits & POTENTIALLY_VISIBLE) {
                (0, 0) => Sight::Hidden,
                (0, _) => Sight::Partial,
                _ => Sight::Complete,
            };
            Some((target(u32::from_le_bytes([a, b, c, d]))?, sight))
        });
        visibility.push(seen, mesh.find(AreaId(area.inherit)));
    }
    visibility
}
