//! The C ABI. It checks and translates; every rule is in `navwise-core`.
//!
//! All exports have one safety contract: a pointer that is not null is valid for the count given with it. Only
//! [`plumbing::pointers`] and [`plumbing::options`] dereference pointers, so the exports do not repeat the contract.
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]
// cbindgen sees only `pub` items.
#![allow(unreachable_pub)]

// The header follows this order.
mod plumbing;

mod library;

mod world;

mod settings;

mod mesh;

mod area;

mod flags;

mod annotations;

mod terrain;

mod nest;

mod pick;

mod view;

mod tactics;

mod observe;

mod steering;

mod watch;
