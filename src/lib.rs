//! The C ABI. It checks and translates; every rule is in `navwise-core`.
//!
//! All exports have one safety contract, stated at the top of the header: a pointer that is not null is valid for the
//! count given with it. Only [`plumbing::pointers`] relies on that, so the exports do not repeat it block by block.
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

mod terrain;

mod nest;

mod pick;

mod view;

mod tactics;

mod observe;

mod steering;

mod watch;

#[cfg(test)]
mod tests {
    #[test]
    fn the_committed_header_is_the_generated_one() {
        let generated = include_str!(concat!(env!("OUT_DIR"), "/navwise.h"));
        assert!(generated.lines().eq(include_str!("../include/navwise.h").lines()), "run scripts/header");
    }
}
