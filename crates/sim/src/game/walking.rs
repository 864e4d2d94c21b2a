//! Trips: setting out, walking, getting caught, arriving and giving up.

use navwise_core::Vec3;
use navwise_core::tactics::{Bot, Goal, GoalKind, PathEnd, PathRequest, Place, Progress, Turn};

use super::Game;
use super::fighter::{Errand, Trip};
use super::frames::IN_JUMP;
use super::route::Route;
use crate::error::Result;
use crate::model::{
    COVER_STAY, CROWD_DISTANCE, PAUSE, PIN, PIN_SHARE, REPATH, SECOND, SNAG, SNAG_CHANCE, TURN_SECONDS,
};

impl Game<'_> {
    /// Sends a bot to within `radius` of `target`, which is the position of `goal`.
    pub(super) fn set_out(
        &mut self,
        index: usize,
        errand: Errand,
        (goal, target): (Place, Vec3),
        radius: f32,
    ) -> Result<()> {
        self.end_trip(index, false);
        let kind = match errand {
            Errand::Objective => GoalKind::Objective,
            Errand::Nest(nest) => GoalKind::Nest(nest),
            _ => GoalKind::Other,
        };
        // A new path around a penalty may be longer than the old, and that is no lack of progress.
        self.world
            .set_goal(self.bots[index].id, Goal { kind, radius, takes_detours: true, ..Goal::at(goal) })?;
        let (route, left) = match self.bots[index].life.body {
            Some(_) => (None, self.start_follower(index, errand, goal)?),
            None => (Some(self.plan(index, errand, goal)?), 0.0),
        };
        let bot = &mut self.bots[index];
        let counted = errand.is_cover() && goal != Place::Area(bot.area.id());
        bot.life.trip = Some(Trip { errand, goal, target, route, left, planned_at: self.now, counted });
        Ok(())
    }

    /// Finds a new path for the trip that a bot is on, which keeps its goal and so its impatience.
    /// A follower finds its own.
    pub(super) fn repath(&mut self, index: usize) -> Result<()> {
        if let Some(trip) = self.bots[index].life.trip.take_if(|trip| trip.route.is_some()) {
            let route = Some(self.plan(index, trip.errand, trip.goal)?);
            self.bots[index].life.trip = Some(Trip { route, planned_at: self.now, ..trip });
        }
        Ok(())
    }

    fn plan(&mut self, index: usize, errand: Errand, goal: Place) -> Result<Route> {
        let (bot, from) = (self.bots[index].asker(), self.bots[index].position);
        let request =
            PathRequest { avoid_hazards: errand.avoids_hazards(), reserve: true, ..PathRequest::to(goal) };
        // Smoke is no reason to stop.
        let path = self.world.find_path(&Bot { ignores_smoke: true, ..bot }, &request)?;
        let (route, length) = (Route::new(path, from), path.length);
        self.count_path(&bot, errand, goal, route.complete.then_some(length))?;
        Ok(route)
    }

    /// Adds a path to the figures. `length` is `None` for a partial one.
    pub(super) fn count_path(
        &mut self,
        bot: &Bot,
        errand: Errand,
        goal: Place,
        length: Option<f32>,
    ) -> Result<()> {
        self.tally.failed_paths.count(length.is_none());
        if let Some(length) = length.filter(|_| errand == Errand::Objective && self.grenades.is_empty()) {
            // A bot of no team sees the same penalties, but no reservations. Nor hazards, so grenades would confound this.
            let alone = self.world.find_path(&Bot::at(bot.place), &PathRequest::to(goal))?;
            if alone.end == PathEnd::Complete {
                self.tally.detour.add((length - alone.length).into(), alone.length.into());
            }
        }
        Ok(())
    }

    pub(super) fn end_trip(&mut self, index: usize, reached: bool) {
        if self.bots[index].life.trip.take().is_some_and(|trip| trip.counted) {
            self.tally.cover_reached.count(reached);
        }
    }

    /// Moves a bot that has no body along its route.
    pub(super) fn walk(&mut self, index: usize) -> Result<()> {
        let (now, snags) = (self.now, &self.snags);
        let bot = &mut self.bots[index];
        if bot.life.body.is_some() {
            return Ok(());
        }
        (bot.life.velocity, bot.life.airborne) = (Vec3::ZERO, false);
        let heading = bot.life.trip.as_ref().and_then(|trip| trip.route.as_ref()?.heading());
        bot.heading = heading.unwrap_or_default();
        bot.face_heading();
        if bot.life.caught.contains(&now) {
            return self.struggle(index);
        }
        let Some(Trip { route: Some(route), planned_at, .. }) = &mut bot.life.trip else { return Ok(()) };
        if heading.is_some() {
            let catches = |area: navwise_core::Area<'_>| snags[area.index()] && bot.dice.chance(SNAG_CHANCE);
            let stride = route.advance(self.mesh, bot.class.speed * TURN_SECONDS, catches)?;
            bot.life.velocity = (stride.position - bot.position) / TURN_SECONDS;
            (bot.area, bot.position, bot.life.airborne) = (stride.area, stride.position, stride.jumped);
            bot.buttons |= if stride.jumped { IN_JUMP } else { 0 };
            if stride.caught {
                self.catch(index);
                return self.repath(index);
            }
        }
        if !route.complete && now >= *planned_at + REPATH { self.repath(index) } else { Ok(()) }
    }

    /// A snag takes hold of a bot.
    pub(super) fn catch(&mut self, index: usize) {
        let bot = &mut self.bots[index];
        bot.life.caught = self.now..self.now + 1 + if bot.dice.chance(PIN_SHARE) { PIN } else { SNAG };
        self.tally.stuck_episodes += 1;
    }

    /// As the game does, this reports a bot that is held once every second.
    pub(super) fn struggle(&mut self, index: usize) -> Result<()> {
        let bot = &self.bots[index];
        if (self.now - bot.life.caught.start).is_multiple_of(SECOND) {
            self.world.bot_stuck(bot.id, bot.place())?;
        }
        Ok(())
    }

    pub(super) fn end_turn(&mut self, index: usize) -> Result<()> {
        let bot = &self.bots[index];
        let Some(trip) = &bot.life.trip else { return Ok(()) };
        let (errand, threat) = (trip.errand, bot.life.threats.first());
        let turn = Turn {
            distance: Some(trip.route.as_ref().map_or(trip.left, |route| route.remaining(trip.target))),
            threat: threat.map(|threat| self.bots[threat.bot].place()),
            has_objective: bot.engineer.is_none(),
            ..Turn::default()
        };
        match self.world.end_turn(&bot.asker(), &turn)? {
            Progress::Reached => {
                self.end_trip(index, true);
                let life = &mut self.bots[index].life;
                life.stays_until = self.now + if errand.is_cover() { COVER_STAY } else { PAUSE };
                if let Errand::Nest(_) = errand {
                    life.arrived_at_nest.get_or_insert(self.now);
                }
            }
            Progress::GaveUp { advice, .. } => {
                self.tally.give_ups += 1;
                self.end_trip(index, false);
                self.follow(index, advice)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn count_crowding(&mut self) {
        for bot in self.bots.iter().filter(|bot| bot.life.velocity != Vec3::ZERO) {
            let mut mates =
                self.bots.iter().filter(|mate| mate.alive && mate.team == bot.team && mate.id != bot.id);
            self.tally
                .crowding
                .count(mates.any(|mate| mate.position.distance(bot.position) < CROWD_DISTANCE));
        }
    }
}
