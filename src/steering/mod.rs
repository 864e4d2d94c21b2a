//! Steering the game's own nest finder.
