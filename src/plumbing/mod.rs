//! What every export shares: statuses, the panic guard, pointer checks, handles and logging.

mod c_text;
pub(crate) mod status;

pub(crate) mod guard;
pub(crate) mod handles;
pub(crate) mod logging;
pub(crate) mod options;
pub(crate) mod pointers;
pub(crate) mod threads;
pub(crate) mod values;

pub(crate) use guard::{guard, with_session, with_world};
pub(crate) use handles::{NavwiseWorld, Session};
pub(crate) use options::Options;
pub(crate) use pointers::{
    ClearOutputs, List, Text, bytes, input, items, optional, output, path_as_given, string,
};
pub(crate) use status::*;
pub(crate) use values::{NavwiseVec3, point, same_numbers, variant};
