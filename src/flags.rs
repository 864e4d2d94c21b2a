//! The names of an area's attribute bits.
#![allow(dead_code)]

use navwise_core::{area_flags, tf_flags};

/// In `flags`: crouched through.
pub const NAVWISE_AREA_CROUCH: u32 = 0x1;
/// In `flags`: entered with a jump.
pub const NAVWISE_AREA_JUMP: u32 = 0x2;
/// In `flags`: paths keep to its middle, and followers do not step aside.
pub const NAVWISE_AREA_PRECISE: u32 = 0x4;
/// In `flags`: never jumped onto or on.
pub const NAVWISE_AREA_NO_JUMP: u32 = 0x8;
/// In `flags`: bots should stop on entering.
pub const NAVWISE_AREA_STOP: u32 = 0x10;
/// In `flags`: bots should run.
pub const NAVWISE_AREA_RUN: u32 = 0x20;
/// In `flags`: bots should walk.
pub const NAVWISE_AREA_WALK: u32 = 0x40;
/// In `flags`: costs avoid_multiplier times as much.
pub const NAVWISE_AREA_AVOID: u32 = 0x80;
/// In `flags`: may become blocked.
pub const NAVWISE_AREA_TRANSIENT: u32 = 0x100;
/// In `flags`: gets no hiding spots.
pub const NAVWISE_AREA_DONT_HIDE: u32 = 0x200;
/// In `flags`: a bot that hides there should stand.
pub const NAVWISE_AREA_STAND: u32 = 0x400;
/// In `flags`: not for hostages.
pub const NAVWISE_AREA_NO_HOSTAGES: u32 = 0x800;
/// In `flags`: a rise at its top or foot is walked.
pub const NAVWISE_AREA_STAIRS: u32 = 0x1000;
/// In `flags`: the top of an obstacle.
pub const NAVWISE_AREA_OBSTACLE_TOP: u32 = 0x4000;
/// In `flags`: beside a deep drop.
pub const NAVWISE_AREA_CLIFF: u32 = 0x8000;

/// In `tf_flags`: in one of RED's spawn rooms.
pub const NAVWISE_TF_SPAWN_ROOM_RED: u32 = 0x2;
/// In `tf_flags`: in one of BLU's spawn rooms.
pub const NAVWISE_TF_SPAWN_ROOM_BLUE: u32 = 0x4;
/// In `tf_flags`: in a spawn room, with a link out of it.
pub const NAVWISE_TF_SPAWN_ROOM_EXIT: u32 = 0x8;
/// In `tf_flags`: BLU's gate, shut during setup.
pub const NAVWISE_TF_BLUE_SETUP_GATE: u32 = 0x800;
/// In `tf_flags`: RED's gate, shut during setup.
pub const NAVWISE_TF_RED_SETUP_GATE: u32 = 0x1000;
/// In `tf_flags`: blocked once a point is captured.
pub const NAVWISE_TF_BLOCKED_AFTER_POINT_CAPTURE: u32 = 0x2000;
/// In `tf_flags`: blocked until a point is captured.
pub const NAVWISE_TF_BLOCKED_UNTIL_POINT_CAPTURE: u32 = 0x4000;
/// In `tf_flags`: BLU's one-way door.
pub const NAVWISE_TF_BLUE_ONE_WAY_DOOR: u32 = 0x8000;
/// In `tf_flags`: RED's one-way door.
pub const NAVWISE_TF_RED_ONE_WAY_DOOR: u32 = 0x1_0000;
/// In `tf_flags`: marked for snipers.
pub const NAVWISE_TF_SNIPER_SPOT: u32 = 0x20_0000;
/// In `tf_flags`: marked for sentries.
pub const NAVWISE_TF_SENTRY_SPOT: u32 = 0x40_0000;
/// In `tf_flags`: no bot is spawned there.
pub const NAVWISE_TF_NO_SPAWNING: u32 = 0x200_0000;
/// In `tf_flags`: robots reach it with no jump, so the bomb may be left there.
pub const NAVWISE_TF_BOMB_CAN_DROP_HERE: u32 = 0x800_0000;
/// In `tf_flags`: a door over it does not block it.
pub const NAVWISE_TF_DOOR_NEVER_BLOCKS: u32 = 0x1000_0000;
/// In `tf_flags`: a door over it always blocks it.
pub const NAVWISE_TF_DOOR_ALWAYS_BLOCKS: u32 = 0x2000_0000;
/// In `tf_flags`: nothing blocks it.
pub const NAVWISE_TF_UNBLOCKABLE: u32 = 0x4000_0000;

const _: () = {
    assert!(NAVWISE_AREA_CROUCH == area_flags::CROUCH);
    assert!(NAVWISE_AREA_JUMP == area_flags::JUMP);
    assert!(NAVWISE_AREA_PRECISE == area_flags::PRECISE);
    assert!(NAVWISE_AREA_NO_JUMP == area_flags::NO_JUMP);
    assert!(NAVWISE_AREA_AVOID == area_flags::AVOID);
    assert!(NAVWISE_AREA_STAIRS == area_flags::STAIRS);
    assert!(NAVWISE_TF_SPAWN_ROOM_RED == tf_flags::SPAWN_ROOM_RED);
    assert!(NAVWISE_TF_SPAWN_ROOM_BLUE == tf_flags::SPAWN_ROOM_BLUE);
    assert!(NAVWISE_TF_SPAWN_ROOM_EXIT == tf_flags::SPAWN_ROOM_EXIT);
    assert!(NAVWISE_TF_BOMB_CAN_DROP_HERE == tf_flags::BOMB_CAN_DROP_HERE);
};
