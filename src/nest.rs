//! Telling a world about its nests, hints and bombs.

use libc::c_char;
use navwise_core::{Bomb, Error, HintKind, Nest, NestState, World, limits};

use crate::plumbing::*;

/// The map has switched the nest off.
pub const NAVWISE_NEST_DISABLED: u32 = 1;
/// An engineer owns it.
pub const NAVWISE_NEST_OCCUPIED: u32 = 2;
/// A building with no builder stands on one of its hints.
pub const NAVWISE_NEST_STALE: u32 = 4;
/// A player or a building is where an engineer would teleport in.
pub const NAVWISE_NEST_BLOCKED: u32 = 8;

/// A `bot_hint_sentrygun`.
pub const NAVWISE_HINT_SENTRY: i32 = 0;
/// A `bot_hint_teleporter_exit`.
pub const NAVWISE_HINT_TELEPORTER: i32 = 1;

same_numbers! { NAVWISE_HINT_SENTRY = HintKind::Sentry, NAVWISE_HINT_TELEPORTER = HintKind::Teleporter }

/// A place where an engineer builds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseHint {
    /// Its place in the order in which hints were added.
    pub index: u32,
    /// A NAVWISE_HINT.
    pub kind: i32,
    pub origin: NavwiseVec3,
}

/// An `item_teamflag`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseBomb {
    /// For a carried bomb, the carrier's position.
    pub position: NavwiseVec3,
    pub disabled: i32,
}

/// The front: how far the leading bomb has come.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct NavwiseFront {
    /// The leading bomb's distance from the hatch; with no bomb, the largest of any area outside spawn rooms.
    pub distance: f32,
    /// The index of that bomb, or -1.
    pub bomb: i32,
    /// Set when blocked areas cut every bomb off from the hatch. Distances then ignore blocking.
    pub ignores_blocking: i32,
}

/// Pairs each field of a state with its NAVWISE_NEST bit.
fn fields(state: &mut NestState) -> [(&mut bool, u32); 4] {
    [
        (&mut state.disabled, NAVWISE_NEST_DISABLED),
        (&mut state.occupied, NAVWISE_NEST_OCCUPIED),
        (&mut state.stale, NAVWISE_NEST_STALE),
        (&mut state.blocked, NAVWISE_NEST_BLOCKED),
    ]
}

pub(crate) fn state_bits(mut state: NestState) -> u32 {
    fields(&mut state).into_iter().map(|(set, bit)| u32::from(*set) * bit).sum()
}

fn nest_at(world: &World, nest: u32) -> Outcome<&Nest> {
    Ok(world.nests().get(nest as usize).ok_or(Error::UnknownNest(nest as usize))?)
}

/// Removes all nests and hints. A nest added again at the same origin keeps its cool-down.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_nest_clear(world: NavwiseWorld) -> NavwiseStatus {
    with_world(world, |world| {
        world.clear_nests();
        Ok(NAVWISE_OK)
    })
}

/// Adds an enabled, empty nest and gives its index, counted from 0. Add them in entity order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_add(
    world: NavwiseWorld,
    name: *const c_char,
    origin: *const NavwiseVec3,
    nest: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (name, origin, nest) = (string(name, "name")?, point(origin, "origin")?, output(nest, "nest")?);
        *nest = world.add_nest(&name, origin)? as u32;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(nest)
}

/// Sets a nest's state: a sum of NAVWISE_NEST bits, 0 for enabled and empty.
#[unsafe(no_mangle)]
pub extern "C" fn navwise_nest_set_state(world: NavwiseWorld, nest: u32, state: u32) -> NavwiseStatus {
    with_world(world, |world| {
        let mut known = NestState::default();
        fields(&mut known).into_iter().for_each(|(set, bit)| *set = state & bit != 0);
        if state_bits(known) != state {
            return Err(fail(
                NAVWISE_ERROR_BAD_ARGUMENT,
                format_args!("the nest state {state:#x} has unknown bits"),
            ));
        }
        done(world.set_nest_state(nest as usize, known))
    })
}

/// Gives a nest's targetname.
///
/// - `nest`: the nest's index.
/// - `out`, `capacity`, `needed` (out): the name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_name(
    world: NavwiseWorld,
    nest: u32,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| Text::new(out, capacity, needed)?.fill(&nest_at(world, nest)?.name))
        .empty_on_error(out, capacity, needed)
}

/// Adds a hint. It belongs to every nest with the same name, ignoring case.
///
/// - `kind`: a NAVWISE_HINT.
/// - `name`: its targetname.
/// - `origin`: its origin.
/// - `hint` (out): its index, counted from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_hint_add(
    world: NavwiseWorld,
    kind: i32,
    name: *const c_char,
    origin: *const NavwiseVec3,
    hint: *mut u32,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (name, origin, hint) = (string(name, "name")?, point(origin, "origin")?, output(hint, "hint")?);
        *hint = world.add_hint(variant(HintKind::ALL, kind, "kind of hint")?, &name, origin)? as u32;
        Ok(NAVWISE_OK)
    })
    .zero_on_error(hint)
}

/// Lists a nest's hints.
///
/// - `nest`: the nest's index.
/// - `out`, `capacity`, `needed` (out): the hints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_nest_hints(
    world: NavwiseWorld,
    nest: u32,
    out: *mut NavwiseHint,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        List::new(out, capacity, needed)?.fill(world.hints_of(nest as usize)?.map(|index| {
            let hint = &world.hints()[index];
            NavwiseHint { index: index as u32, kind: hint.kind as i32, origin: hint.origin.into() }
        }))
    })
    .zero_on_error(needed)
}

/// Replaces the bombs. Call it whenever one has moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_bombs_set(
    world: NavwiseWorld,
    bombs: *const NavwiseBomb,
    count: usize,
) -> NavwiseStatus {
    with_session(world, |session| {
        let given = items(bombs, count, "bombs")?.iter().take(limits::BOMBS + 1);
        session.bombs.clear();
        session.bombs.extend(given.map(|given| {
            let mut bomb = Bomb::at(given.position.into());
            bomb.disabled = given.disabled != 0;
            bomb
        }));
        done(session.world.set_bombs(&session.bombs))
    })
}

/// The front under the policy and metric in force.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_bombs_front(world: NavwiseWorld, front: *mut NavwiseFront) -> NavwiseStatus {
    with_world(world, |world| {
        let (out, front) = (output(front, "front")?, world.front()?);
        *out = NavwiseFront {
            distance: front.distance,
            bomb: front.bomb.map_or(-1, |bomb| bomb as i32),
            ignores_blocking: front.ignores_blocking.into(),
        };
        Ok(NAVWISE_OK)
    })
    .zero_on_error(front)
}
