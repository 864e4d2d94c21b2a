//! The places where bots got stuck, died or gave up, kept by map.
