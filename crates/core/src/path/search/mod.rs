//! The search: which areas a path leads through.

mod component_index;
mod components;
mod corridor;
mod costs;
mod graph;
mod landmarks;
mod next_steps;
mod priced;
mod tables;

pub(super) use corridor::CorridorFinder;

#[cfg(test)]
#[path = "search_test.rs"]
mod tests;
