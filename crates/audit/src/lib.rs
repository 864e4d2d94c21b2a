//! Finds where a map starves its engineers, and how to fix it.
#![forbid(unsafe_code)]
