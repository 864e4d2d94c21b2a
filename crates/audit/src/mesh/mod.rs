//! The faults of a mesh in any game.

use crate::rule::Rule;

pub(crate) const RULES: &[&[Rule]] = &[crate::findings::mesh::RULES];
