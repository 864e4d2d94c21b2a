//! Bots of the caller's own: paths, searches, hazards, reservations and goals.

mod bot;

mod marks;

mod path;

mod costs;

mod query;

mod follower;

mod search;

mod goal;
