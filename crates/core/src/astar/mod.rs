//! Best-first search over any costs: one area at a time where the order matters, and in buckets where it does not.

mod best_first;
mod bucket_lists;
mod buckets;
mod queue;
mod rows;

pub(crate) use best_first::{AStar, SearchGraph, Way};
pub(crate) use buckets::{Buckets, RowGraph};
pub(crate) use rows::{NO_ROW, ROW, Row, Rows};
