//! Whether a player's box can walk our paths among the walls of real maps, and what waypoints and followers cost.
//!
//! Arguments: `--failures` lists where each failed walk ended, `--seed=N` draws other routes, `--hull=WIDTH`
//! leaves out the other hull, and `--only=PART` runs
//! one of `cost`, `routes`, `ladders` and `doors`.

mod cost;
mod doors;
mod ladders;
#[path = "../trials/maps.rs"]
mod maps;
mod movers;
mod routes;

fn main() {
    if maps::is_wanted("cost") {
        cost::follower_updates();
    }
    let walled = maps::walled_maps();
    if walled.is_empty() {
        return println!("\nNo real maps in ../shared: the walking trials are skipped.");
    }
    if maps::is_wanted("routes") {
        routes::trials(&walled);
    }
    if maps::is_wanted("ladders") {
        ladders::trials();
    }
    if maps::is_wanted("doors") {
        doors::trials(&walled);
    }
}
