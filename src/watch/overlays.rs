//! The penalties and the searches, as beams and in words.

use libc::c_char;
use navwise_core::tactics::{Bot, Place, Search};
use navwise_core::{Team, Vec3};

use crate::plumbing::*;
use crate::view::NavwiseBeam;

/// Draws the penalised areas. A stuck-prone area is red and crossed, with a post if it is avoided. An area with fewer
/// stucks is yellow, and one with only deaths is blue.
///
/// - `position`: the point to draw around.
/// - `out`, `capacity` (out): the beams. No more than `capacity` are drawn, so the buffer is never too short.
/// - `count` (out): the number of beams drawn. It may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_view_penalty_beams(
    world: NavwiseWorld,
    position: *const NavwiseVec3,
    out: *mut NavwiseBeam,
    capacity: usize,
    count: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let position = point(position, "position")?;
        List::new(out, capacity, count)?
            .fill(world.penalty_beams(position, capacity)?.into_iter().map(Into::into))
    })
    .zero_on_error(count)
}

/// Gives the totals of stucks and deaths, then a line for each of the 20 worst areas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_view_penalty_text(
    world: NavwiseWorld,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| Text::new(out, capacity, needed)?.fill(&world.explain_penalties()))
        .empty_on_error(out, capacity, needed)
}

/// A search to draw or describe.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct NavwiseSearchView {
    /// A NAVWISE_SEARCH.
    pub search: i32,
    /// Whose hazards and reservations count.
    pub team: i32,
    /// Where the bot would stand.
    pub position: NavwiseVec3,
    /// The enemy, whom an attack also advances on, or the grenade.
    pub threat: NavwiseVec3,
}

impl NavwiseSearchView {
    fn run<T>(self, look: impl FnOnce(&Bot, Search<'_>) -> Result<T, navwise_core::Error>) -> Outcome<T> {
        let (position, goal): (Vec3, Vec3) = (self.position.into(), self.threat.into());
        let threat = Place::from(goal);
        let searches = [
            Search::Attack { threat, goal },
            Search::Retreat { threats: &[threat] },
            Search::Grenade { grenade: threat },
            Search::Escape,
        ];
        let bot = Bot { team: Some(Team::new(self.team.into())?), ..Bot::at(position) };
        Ok(look(&bot, variant(&searches, self.search, "kind of search")?)?)
    }
}

/// Draws a search's pick in green, and a cross on each area that it skips. It does not advance the random stream.
///
/// - `view`: the search to draw.
/// - `out`, `capacity` (out): the beams. No more than `capacity` are drawn, so the buffer is never too short.
/// - `count` (out): the number of beams drawn. It may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_view_search_beams(
    world: NavwiseWorld,
    view: *const NavwiseSearchView,
    out: *mut NavwiseBeam,
    capacity: usize,
    count: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (view, list) = (input(view, "view")?, List::new(out, capacity, count)?);
        list.fill(
            view.run(|bot, search| world.search_beams(bot, search, capacity))?.into_iter().map(Into::into),
        )
    })
    .zero_on_error(count)
}

/// Describes a search in words: the pick, then a line for each reason to skip, with its colour and its areas.
///
/// - `view`: the search to describe.
/// - `out`, `capacity`, `needed` (out): the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn navwise_view_search_text(
    world: NavwiseWorld,
    view: *const NavwiseSearchView,
    out: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> NavwiseStatus {
    with_world(world, |world| {
        let (view, text) = (input(view, "view")?, Text::new(out, capacity, needed)?);
        text.fill(&view.run(|bot, search| world.explain_search(bot, search))?)
    })
    .empty_on_error(out, capacity, needed)
}
