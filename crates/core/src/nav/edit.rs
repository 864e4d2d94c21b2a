//! Cuts and adds links in a `.nav` file of any dialect, and keeps every other byte.

use std::ops::Range;

use super::read::{self, numbers};
use crate::error::{Error, Result};
use crate::geometry::{Quad, Side};
use crate::mesh::{AreaId, AreaIndex, Mesh};

/// A change to the link from one area to another, in that direction alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    /// Removes the link from every side that lists it.
    Cut(AreaId, AreaId),
    /// Adds a link on the side that [faces](facing_side) the other area.
    Link(AreaId, AreaId),
}

impl Edit {
    /// The areas that the link leads from and to.
    pub fn areas(self) -> (AreaId, AreaId) {
        let (Self::Cut(from, to) | Self::Link(from, to)) = self;
        (from, to)
    }
}

/// One area's links as the file lists them.
#[derive(Debug, Clone)]
struct StoredLinks {
    /// Where the four lists lie in the file.
    bytes: Range<usize>,
    sides: [Vec<u32>; 4],
}

/// A `.nav` file that is being edited.
#[derive(Debug)]
pub struct NavEditor<'a> {
    bytes: &'a [u8],
    /// The mesh before any edit.
    mesh: Mesh,
    links: Vec<StoredLinks>,
}

impl<'a> NavEditor<'a> {
    /// Opens any file that [`Mesh::from_nav`] reads.
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let file = read::parse(bytes)?;
        let stored = |area: &read::StoredArea| StoredLinks {
            bytes: area.link_bytes.clone(),
            sides: area.sides.map(|list| numbers(list).collect()),
        };
        let links = file.areas().iter().map(stored).collect();
        Ok(Self { bytes, mesh: file.into_mesh()?, links })
    }

    /// Makes one change. Cutting a link that is not there, or adding one that is, is an error.
    pub fn apply(&mut self, edit: Edit) -> Result<()> {
        let (from, to) = edit.areas();
        let (source, target) = (self.mesh.index_of(from)?, self.mesh.index_of(to)?);
        let is_linked = self.links[source].sides.iter().any(|list| list.contains(&to.0));
        let refusal = match edit {
            Edit::Cut(..) if is_linked => {
                self.links[source].sides.iter_mut().for_each(|list| list.retain(|&id| id != to.0));
                return Ok(());
            }
            Edit::Cut(..) if self.is_climbed(source, target) => {
                format!("only a ladder leads from area {from} to area {to}, and ladders are not edited")
            }
            Edit::Cut(..) => format!("no link leads from area {from} to area {to}"),
            Edit::Link(..) if from == to => format!("area {from} cannot be linked to itself"),
            Edit::Link(..) if is_linked => format!("a link already leads from area {from} to area {to}"),
            Edit::Link(..) => {
                let side = facing_side(&self.mesh.quads[source], &self.mesh.quads[target]);
                self.links[source].sides[side as usize].push(to.0);
                return Ok(());
            }
        };
        Err(Error::BadArgument(refusal))
    }

    fn is_climbed(&self, from: AreaIndex, to: AreaIndex) -> bool {
        self.mesh.area_at_index(from).links().any(|link| link.side.is_none() && link.to.index() == to.get())
    }

    /// The file with the edits made so far.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut out, mut copied) = (Vec::with_capacity(self.bytes.len()), 0);
        for links in &self.links {
            out.extend(&self.bytes[copied..links.bytes.start]);
            for list in &links.sides {
                out.extend((list.len() as u32).to_le_bytes());
                out.extend(list.iter().flat_map(|id| id.to_le_bytes()));
            }
            copied = links.bytes.end;
        }
        out.extend(&self.bytes[copied..]);
        out
    }
}

/// The side of `from` by which one leaves for `to`: the one past which `to` lies furthest.
pub fn facing_side(from: &Quad, to: &Quad) -> Side {
    let further = |a: Side, b: Side| if from.gap(b, to) > from.gap(a, to) { b } else { a };
    Side::ALL.iter().copied().fold(Side::North, further)
}

#[cfg(test)]
#[path = "edit_test.rs"]
mod tests;
