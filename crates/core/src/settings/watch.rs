//! The settings for watching the game's own bots.

use crate::setting_group::settings_group;

settings_group! {
    /// How the game's own bots are watched.
    pub struct WatchSettings {
        /// During a stall, puts a robot on its route if it is wedged off the ground or fails to leave its spawn room. Also
        /// moves a bomb that no robot can fetch. It kills nothing.
        unstall: bool = true;
        /// A wave has stalled when none of the robots that it waits for has spawned, died, been hurt or come nearer
        /// to the hatch for this many seconds.
        stall_time: f32 = 60.0, 20.0..=1e5;
        /// The seconds in one turn of a watched robot.
        turn_interval: f32 = 0.25, 0.05..=10.0;
        /// The seconds after a shot or a hit for which a robot still counts as fighting.
        fight_time: f32 = 2.0, 0.0..=1e4;
        /// An engineer this near its nest or one of its hints has arrived.
        arrival_distance: f32 = 100.0, 1.0..=1e4;
        /// A robot this near a blocked area, with no other way to the hatch, is at a gate and not stuck.
        gate_distance: f32 = 200.0, 0.0..=1e4;
        /// The seconds for which a robot may be held up in a spawn room, as in a crowd, on top of its patience.
        spawn_crowd_time: f32 = 10.0, 0.0..=1e4;
        /// Moves any robot that has given up, stall or not, to the nearest area without stucks along its route.
        rescue: bool = false;
        /// The furthest that a rescue moves it.
        rescue_distance: f32 = 1000.0, 1.0..=1e5;
        /// Kills a robot that this many rescues in a row have not freed, if the players cannot reach it. 0 never does.
        remove_after_rescues: u32 = 0, 0..=100;
        /// Puts a func_nav_avoid on stuck-prone areas for the rest of the round, so that robots of the size
        /// that was trapped there go around.
        avoid: bool = false;
        /// The most such volumes in a round. Each takes one of the server's 2048 entity slots.
        avoid_limit: u32 = 16, 0..=128;
        /// Has bomb carriers heed them too, which can change the bomb's route.
        avoid_carriers: bool = false;
        /// Keeps a journal of the places where bots get stuck, die, give up and stall waves, for the mapper.
        journal: bool = true;
        /// The size of one map's journal, in MiB. Old entries make room for new ones.
        journal_mib: u32 = 4, 1..=32;
    }
}
