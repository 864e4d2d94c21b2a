//! Paths, searches, hazards, reservations and goals.
