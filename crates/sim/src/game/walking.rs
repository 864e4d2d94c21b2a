//! Trips: setting out, walking, getting caught, arriving and giving up.

use navwise_core::Vec3;
use navwise_core::tactics::{Bot, Follow, Goal, GoalKind, PathEnd, PathRequest, Place, Progress, Turn};

use super::Game;
use super::fighter::{Errand, Fighter, Trip};
use crate::error::Result;
use crate::model::{COVER_STAY, CROWD_DISTANCE, PAUSE, PIN, PIN_SHARE, SECOND, SNAG};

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
        let left = self.start_follower(index, errand, goal)?;
        let bot = &mut self.bots[index];
        let counted = errand.is_cover() && goal != Place::Area(bot.area.id());
        bot.life.trip = Some(Trip { errand, target, left, planned_at: self.now, counted });
        Ok(())
    }

    /// Returns the length of its path.
    fn start_follower(&mut self, index: usize, errand: Errand, goal: Place) -> Result<f32> {
        let (bot, mut follow) = (self.bots[index].asker(), Follow::to(goal));
        (follow.avoid_hazards, follow.reserve) = (errand.avoids_hazards(), true);
        // Smoke is no reason to stop.
        let complete = self.world.follow(&Bot { ignores_smoke: true, ..bot }, &follow)? == PathEnd::Complete;
        let ahead = self.world.follower_waypoints(self.bots[index].id).iter().skip(1);
        let (length, _) = ahead.fold((0.0, self.bots[index].position), |(length, from), waypoint| {
            (length + from.distance(waypoint.position), waypoint.position)
        });
        self.count_path(&bot, errand, goal, complete)?;
        Ok(length)
    }

    /// Adds a path to the figures.
    fn count_path(&mut self, bot: &Bot, errand: Errand, goal: Place, complete: bool) -> Result<()> {
        self.tally.failed_paths.count(!complete);
        if complete && errand == Errand::Objective && self.grenades.is_empty() {
            let length = self.world.find_path(bot, &PathRequest::to(goal))?.length;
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

    /// A snag takes hold of a bot.
    pub(super) fn catch(&mut self, index: usize) {
        let bot = &mut self.bots[index];
        bot.life.caught = self.now..self.now + 1 + if bot.rng.chance(PIN_SHARE) { PIN } else { SNAG };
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
            distance: Some(trip.left),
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
        let is_moving = |bot: &&Fighter<'_>| bot.life.body.is_some_and(|body| body.velocity != Vec3::ZERO);
        for bot in self.bots.iter().filter(is_moving) {
            let mut mates =
                self.bots.iter().filter(|mate| mate.alive && mate.team == bot.team && mate.id != bot.id);
            self.tally
                .crowding
                .count(mates.any(|mate| mate.position.distance(bot.position) < CROWD_DISTANCE));
        }
    }
}
