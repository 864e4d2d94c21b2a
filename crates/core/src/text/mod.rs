//! Text files as people save them, and the KeyValues syntax.
