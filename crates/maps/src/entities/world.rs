//! What stops a player in the world of one `.vmf`: its brushes, those of `func_detail`, and its displacements.

use glam::{DAffine3, Vec3};
use navwise_core::text::{Dialect, Event, Reader, TextError, Token, leading_i32, leading_vec3};

use super::draft::{self, MAX_SIDES};
use super::keys::leading_number;
use crate::brush::{MAX_TRIANGLES, displace};
use crate::error::{Result, refuse};
use crate::limits::Budget;
use crate::{Plane, Solid};

/// The tool textures that stop a player. A brush with any other lets one through.
const SOLID_TOOLS: [&str; 9] = [
    "nodraw",
    "clip",
    "playerclip",
    "invisible",
    "invisibleladder",
    "skybox",
    "skybox2d",
    "black",
    "blockbullets",
];
/// The folders whose materials are not solid.
const FLUID_FOLDERS: [&str; 3] = ["water", "liquids", "effects"];
/// What the names of such materials have in the folders `nature` and `dev`, and have as their first word elsewhere.
const FLUIDS: [&str; 3] = ["water", "slime", "fog"];
/// A displacement's flag for "no hull collision".
const NO_HULL_COLLISION: i32 = 4;

/// Brushes and the triangles of displacements.
#[derive(Default)]
pub(crate) struct Geometry {
    pub(crate) brushes: Vec<Solid>,
    pub(crate) triangles: Vec<[Vec3; 3]>,
}

impl Geometry {
    /// Adds one copy of a file's geometry.
    pub(super) fn place(&mut self, part: &Self, by: &DAffine3, budget: &mut Budget) -> Result<()> {
        for brush in &part.brushes {
            let sides = brush.planes.len();
            budget.spend(sides * (Budget::PER_PLANE + sides * sides / 8))?;
            let mut brush = Solid { planes: brush.planes.iter().map(|plane| plane.moved(by)).collect() };
            if let Some(bounds) = brush.bounds() {
                brush.add_bevels();
                // The first plane along each axis is taken for the brush's box.
                brush.planes.splice(..0, Solid::from_bounds(bounds).planes);
                self.brushes.push(brush);
            }
        }
        let moved = |point: Vec3| by.transform_point3(point.as_dvec3()).as_vec3();
        self.add_triangles(part.triangles.iter().map(|corners| corners.map(moved)))
    }

    fn add_triangles(&mut self, triangles: impl ExactSizeIterator<Item = [Vec3; 3]>) -> Result<()> {
        if self.triangles.len() + triangles.len() > MAX_TRIANGLES {
            refuse!("the map's displacements have more than the limit of {MAX_TRIANGLES} triangles");
        }
        self.triangles.extend(triangles);
        Ok(())
    }
}

/// Hidden brushes are left out, as the compiler leaves them out.
pub(super) fn parse(text: &str, budget: &mut Budget) -> Result<Geometry> {
    let (mut reader, mut out) = (Reader::new(text, Dialect::Map), Geometry::default());
    while let Some(event) = reader.next_event()? {
        let Event::Open { key, .. } = event else { continue };
        // The class may come after the brushes.
        let (mut is_world, mut brushes) = (key.is("world"), Vec::new());
        while let Some(event) = next_in_block(&mut reader)? {
            match event {
                Event::Pair { key, value, .. } => is_world |= key.is("classname") && value.is("func_detail"),
                Event::Open { key, .. } if key.is("solid") => brushes.push(read_sides(&mut reader, budget)?),
                _ => reader.skip_block()?,
            }
        }
        for sides in brushes.iter().filter(|_| is_world) {
            add_brush(text, sides, &mut out)?;
        }
    }
    Ok(out)
}

/// `None` at the end of the block.
fn next_in_block<'a>(reader: &mut Reader<'a>) -> Result<Option<Event<'a>>> {
    Ok(reader.next_event()?.filter(|event| *event != Event::Close))
}

struct Side<'a> {
    plane: Token<'a>,
    material: &'a str,
    displacement: Option<Displacement>,
}

#[derive(Default)]
struct Displacement {
    start: Vec3,
    elevation: f32,
    flags: i32,
    /// Three numbers for each point, row by row; so has `offsets`.
    normals: Vec<f32>,
    distances: Vec<f32>,
    offsets: Vec<f32>,
}

fn read_sides<'a>(reader: &mut Reader<'a>, budget: &mut Budget) -> Result<Vec<Side<'a>>> {
    budget.spend(Budget::PER_PLANE)?;
    let mut sides = Vec::new();
    while let Some(event) = next_in_block(reader)? {
        match event {
            Event::Open { key, .. } if key.is("side") && sides.len() <= MAX_SIDES => {
                budget.spend(Budget::PER_PLANE)?;
                sides.extend(read_side(reader, budget)?);
            }
            Event::Open { .. } => reader.skip_block()?,
            _ => {}
        }
    }
    Ok(sides)
}

fn read_side<'a>(reader: &mut Reader<'a>, budget: &mut Budget) -> Result<Option<Side<'a>>> {
    let (mut plane, mut material, mut displacement) = (None, "", None);
    while let Some(event) = next_in_block(reader)? {
        match event {
            Event::Pair { key, value, .. } if key.is("plane") => plane = Some(value),
            Event::Pair { key, value, .. } if key.is("material") => material = value.text,
            Event::Open { key, .. } if key.is("dispinfo") => {
                displacement = Some(read_displacement(reader, budget)?);
            }
            Event::Open { .. } => reader.skip_block()?,
            _ => {}
        }
    }
    Ok(plane.map(|plane| Side { plane, material, displacement }))
}

fn read_displacement(reader: &mut Reader, budget: &mut Budget) -> Result<Displacement> {
    let mut info = Displacement::default();
    while let Some(event) = next_in_block(reader)? {
        match event {
            Event::Pair { key, value, .. } if key.is("startposition") => {
                info.start = leading_vec3(value.text.trim_start_matches('['));
            }
            Event::Pair { key, value, .. } if key.is("elevation") => {
                info.elevation = leading_number(value.text)
            }
            Event::Pair { key, value, .. } if key.is("flags") => info.flags = leading_i32(value.text),
            Event::Open { key, .. } if key.is("normals") => info.normals = read_rows(reader, budget)?,
            Event::Open { key, .. } if key.is("distances") => info.distances = read_rows(reader, budget)?,
            Event::Open { key, .. } if key.is("offsets") => info.offsets = read_rows(reader, budget)?,
            Event::Open { .. } => reader.skip_block()?,
            _ => {}
        }
    }
    Ok(info)
}

fn read_rows(reader: &mut Reader, budget: &mut Budget) -> Result<Vec<f32>> {
    let mut numbers = Vec::new();
    while let Some(event) = next_in_block(reader)? {
        let Event::Pair { value, .. } = event else {
            reader.skip_block()?;
            continue;
        };
        budget.spend(value.text.split_whitespace().count())?;
        numbers.extend(value.text.split_whitespace().map(leading_number));
    }
    Ok(numbers)
}

/// Of a brush with a displacement, only the displaced faces are left in the compiled map.
fn add_brush(text: &str, sides: &[Side], out: &mut Geometry) -> Result<()> {
    let solid = draft::solid(text, &Vec::from_iter(sides.iter().map(|side| side.plane)))?;
    if sides.iter().all(|side| side.displacement.is_none()) {
        out.brushes.extend(sides.iter().all(|side| stops_players(side.material)).then_some(solid));
        return Ok(());
    }
    for side in sides {
        let Some(info) = side.displacement.as_ref().filter(|info| info.flags & NO_HULL_COLLISION == 0) else {
            continue;
        };
        let Some(&plane) = draft::solid(text, &[side.plane])?.planes.first() else { continue };
        let Some(corners) = four_corners(&solid, plane) else { continue };
        let Some(triangles) = info.triangles(corners, plane) else {
            let cause = "this side's displacement is no grid of 3, 5, 9 or 17 rows within the map";
            return Err(TextError::at(text, side.plane.span, cause).into());
        };
        out.add_triangles(triangles.into_iter())?;
    }
    Ok(())
}

fn stops_players(material: &str) -> bool {
    let name = material.to_ascii_lowercase().replace('\\', "/");
    match name.strip_prefix("tools/tools") {
        Some(tool) => SOLID_TOOLS.contains(&tool),
        None => !is_fluid(&name),
    }
}

fn is_fluid(material: &str) -> bool {
    let (folder, name) = material.rsplit_once('/').unwrap_or(("", material));
    let first_word = name.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    FLUID_FOLDERS.contains(&folder)
        || FLUIDS.contains(&first_word)
        || matches!(folder, "nature" | "dev") && FLUIDS.iter().any(|fluid| name.contains(fluid))
}

/// A face's corners, clockwise from outside. Rounding in a decompiled map may split one into several.
fn four_corners(solid: &Solid, plane: Plane) -> Option<[Vec3; 4]> {
    let mut corners = Vec::<Vec3>::new();
    for corner in solid.face(plane).into_iter().map(|corner| corner.as_vec3()) {
        corners.extend(corners.iter().all(|other| other.distance(corner) > 0.5).then_some(corner));
    }
    let [a, b, c, d] = corners[..] else { return None };
    Some(if (a - b).cross(c - b).dot(plane.normal) > 0.0 { [a, b, c, d] } else { [d, c, b, a] })
}

impl Displacement {
    fn triangles(&self, corners: [Vec3; 4], plane: Plane) -> Option<Vec<[Vec3; 3]>> {
        let vector = |numbers: &[f32], point: usize| {
            numbers.get(3 * point..3 * point + 3).map_or(Vec3::ZERO, Vec3::from_slice)
        };
        let offset = |(point, distance): (usize, &f32)| {
            vector(&self.normals, point) * distance
                + vector(&self.offsets, point)
                + plane.normal * self.elevation
        };
        let offsets: Vec<_> = self.distances.iter().enumerate().map(offset).collect();
        [9, 25, 81, 289].contains(&offsets.len()).then(|| displace(corners, self.start, &offsets))?
    }
}
