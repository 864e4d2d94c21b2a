//! Putting a frame of game state together, piece by piece.

use navwise_core::observe::{Body, Frame, Objective, Pickup, Player, Schema};
use navwise_core::{BotId, Error, limits};

use super::State;
use crate::plumbing::*;

/// The state of the round in one frame.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseFrame {
    /// The wave or round number.
    pub round: u32,
    /// The round has ended since the previous frame.
    pub round_ended: i32,
    /// The team that won it, or 0.
    pub winner: i32,
    /// Only increases in the two scores matter.
    pub red_score: i32,
    pub blue_score: i32,
}

/// A bot or a person in one frame. Leave a field 0 if the game has no such thing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwisePlayer {
    pub bot: i32,
    pub team: i32,
    /// A person is playing. Replays record it, but it is not a column of the observation.
    pub human: i32,
    /// The position of the feet.
    pub position: NavwiseVec3,
    /// The view's pitch, yaw and roll, in degrees.
    pub rotation: NavwiseVec3,
    pub velocity: NavwiseVec3,
    /// In hit points.
    pub health: f32,
    pub on_ground: i32,
    pub speed_boosted: i32,
    pub dead: i32,
    pub jumped: i32,
    pub double_jumped: i32,
    pub player_class: i32,
    /// -1 for no weapon in hand.
    pub weapon_slot: i32,
    pub points: i32,
    pub captures: i32,
    pub self_inflicted_deaths: i32,
    pub assists: i32,
    /// Carriers killed.
    pub defences: i32,
    /// Attempts to deliver the objective.
    pub shots: i32,
    pub kills: i32,
}

/// An active bomb, flag or the like in one frame.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseObjective {
    /// Any number that stays with it from frame to frame.
    pub id: i32,
    /// While it is carried, its carrier's position and velocity are used instead.
    pub position: NavwiseVec3,
    /// Pitch, yaw and roll, in degrees.
    pub rotation: NavwiseVec3,
    pub velocity: NavwiseVec3,
    pub carried: i32,
    /// One of the frame's players. Read only if `carried` is set.
    pub carrier: i32,
}

fn body(position: NavwiseVec3, rotation: NavwiseVec3, velocity: NavwiseVec3) -> Body {
    Body { position: position.into(), rotation: rotation.into(), velocity: velocity.into() }
}

impl State {
    fn open_frame(&mut self) -> Outcome<&mut Frame> {
        let frame = self.is_frame_open.then_some(&mut self.frame);
        frame.ok_or_else(|| fail(NAVWISE_ERROR_BAD_ARGUMENT, "no frame has been begun"))
    }
}

/// Adds to a list of the frame, which must not grow without bound before it is checked.
fn add<T>(list: &mut Vec<T>, item: T, limit: usize, what: &'static str) -> Outcome {
    if list.len() == limit {
        return Err(Error::Limit { what, limit }.into());
    }
    list.push(item);
    Ok(NAVWISE_OK)
}

/// Begins a frame with no players, objectives or pickups, in place of any that was not committed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_frame_begin(
    world: NavwiseWorld,
    frame: *const NavwiseFrame,
) -> NavwiseStatus {
    with_session(world, |session| {
        let given = input(frame, "frame")?;
        let winner = (given.winner != 0).then(|| values::team(given.winner)).transpose()?;
        let frame = &mut session.observe.frame;
        (frame.round, frame.round_ended, frame.winner) = (given.round, given.round_ended != 0, winner);
        (frame.red_score, frame.blue_score) = (given.red_score, given.blue_score);
        frame.players.clear();
        frame.objectives.clear();
        frame.pickups.clear();
        session.observe.is_frame_open = true;
        Ok(NAVWISE_OK)
    })
}

/// Adds a player, alive or dead, in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_frame_add_player(
    world: NavwiseWorld,
    player: *const NavwisePlayer,
) -> NavwiseStatus {
    with_session(world, |session| {
        let given = input(player, "player")?;
        let mut player = Player::new(BotId::new(given.bot.into())?, values::team(given.team)?);
        player.human = given.human != 0;
        player.body = body(given.position, given.rotation, given.velocity);
        player.health = given.health;
        player.on_ground = given.on_ground != 0;
        player.speed_boosted = given.speed_boosted != 0;
        player.dead = given.dead != 0;
        player.jumped = given.jumped != 0;
        player.double_jumped = given.double_jumped != 0;
        player.class = given.player_class;
        player.weapon_slot = given.weapon_slot;
        player.score.points = given.points;
        player.score.captures = given.captures;
        player.score.self_inflicted_deaths = given.self_inflicted_deaths;
        player.score.assists = given.assists;
        player.score.defences = given.defences;
        player.score.shots = given.shots;
        player.score.kills = given.kills;
        add(&mut session.observe.open_frame()?.players, player, limits::BOTS, "players in a frame")
    })
}

/// Adds an objective. Of several, the one that sets the front is observed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_frame_add_objective(
    world: NavwiseWorld,
    objective: *const NavwiseObjective,
) -> NavwiseStatus {
    with_session(world, |session| {
        let given = input(objective, "objective")?;
        let carrier = (given.carried != 0).then(|| BotId::new(given.carrier.into())).transpose()?;
        let objective =
            Objective::new(given.id, body(given.position, given.rotation, given.velocity), carrier);
        add(&mut session.observe.open_frame()?.objectives, objective, limits::BOMBS, "objectives in a frame")
    })
}

/// Fills the next pickup slot, so add packs in the same order in every frame. Past the last slot it is
/// NAVWISE_NOTHING. `returns_in` is in seconds, and 0 for a pack that is there or will not return.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_frame_add_pickup(
    world: NavwiseWorld,
    available: i32,
    returns_in: f32,
) -> NavwiseStatus {
    with_session(world, |session| {
        let pickups = &mut session.observe.open_frame()?.pickups;
        if pickups.len() == Schema::PICKUP_SLOTS {
            return Ok(NAVWISE_NOTHING);
        }
        pickups.push(Pickup::new(available != 0, returns_in));
        Ok(NAVWISE_OK)
    })
}

/// Makes the frame the latest one, at the world's time, which must have moved on since the round's last frame.
///
/// A frame with a NaN, or with an id given twice, is refused here, and the last good one stays. No mesh is needed.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_frame_commit(world: NavwiseWorld) -> NavwiseStatus {
    with_session(world, |session| {
        session.world.observe(session.observe.open_frame()?)?;
        session.observe.is_frame_open = false;
        Ok(NAVWISE_OK)
    })
}
