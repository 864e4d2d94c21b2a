//! Bodies that are in each other's way, and how a follower gets past them.
//!
//! A follower takes the direction, of 16, that gains the most ground before it meets a body or the mesh's edge. It
//! keeps some space, and keeps right when others come toward it. One that is held up makes a claim. A body in the way of
//! an older claim makes room and passes the claim on to those behind it, so that a whole queue can back out of a doorway.
//! The weights were fitted by a random search on the scenes of the benchmark `crowd`, with seeds below 30.
//!
//! Reciprocal velocity obstacles, as in the crate dodgy_2d, were not used. They are for discs, which stick where
//! these boxes slide, they have no turns at a door, and that crate allocates and draws on the thread's random numbers.

mod avoid;
mod bodies;
mod neighbors;
mod sweep;

pub(crate) use avoid::Encounter;
pub(crate) use bodies::{Crowd, Figure};
pub(crate) use neighbors::Walker;
