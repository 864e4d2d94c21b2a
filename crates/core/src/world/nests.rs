//! The world's calls for engineer nests, and for masking them on a server.

use glam::Vec3;

use super::World;
use crate::error::{Error, Result};
use crate::mesh::AreaId;
use crate::nest::{
    self, Engineer, Front, Hint, HintKind, Mark, Nest, NestContext, NestReport, NestState, NoNest, StockRule,
};
use crate::steering::{Buildings, Plan};

impl World {
    /// The nests in the order they were added, which should be entity order.
    pub fn nests(&self) -> &[Nest] {
        self.nests.all()
    }

    /// Adds an enabled, empty nest and returns its index.
    pub fn add_nest(&mut self, name: &str, origin: Vec3) -> Result<usize> {
        self.nests.add(name, origin)
    }

    /// Says what has become of a nest.
    pub fn set_nest_state(&mut self, nest: usize, state: NestState) -> Result<()> {
        self.nests.set_state(nest, state)
    }

    /// Gives the area that the game itself finds for a nest, which stands in for the nearest one while it is not blocked.
    pub fn set_nest_area(&mut self, nest: usize, area: Option<AreaId>) -> Result<()> {
        let area = area.map(|area| self.mesh().index_of(area)).transpose()?;
        self.nests.set_games_area(nest, area)
    }

    /// Removes all nests and hints. A nest added again at the same origin keeps its cool-down.
    pub fn clear_nests(&mut self) {
        self.nests.clear();
        self.masking.forget_nests();
    }

    /// The hints in the order they were added.
    pub fn hints(&self) -> &[Hint] {
        self.nests.hints()
    }

    /// Adds a hint and returns its index.
    pub fn add_hint(&mut self, kind: HintKind, name: &str, origin: Vec3) -> Result<usize> {
        self.nests.add_hint(kind, name, origin)
    }

    /// The indices of a nest's hints: those with its name, in any case. Unnamed nests share all unnamed hints.
    pub fn hints_of(&self, nest: usize) -> Result<impl Iterator<Item = usize>> {
        self.nests.hints_of(nest)
    }

    /// The front under the policy and metric in force.
    #[inline]
    pub fn front(&self) -> Result<Front> {
        Front::of(&self.level, self.bombs())
    }

    /// Every nest's verdict, in the order of [`World::nests`].
    pub fn nest_reports(&self, engineer: Engineer) -> Result<impl ExactSizeIterator<Item = NestReport>> {
        Ok(NestContext::new(&self.level, &self.nests, engineer)?.reports())
    }

    /// Why a nest has its verdict and, if it is on a list but cannot be picked, what stands against it.
    pub fn explain_nest(&self, nest: usize, engineer: Engineer) -> Result<String> {
        self.nests.get(nest)?;
        Ok(NestContext::new(&self.level, &self.nests, engineer)?.explain(nest))
    }

    /// Picks a nest for an engineer. It does not mark the nest occupied: the game does, when it takes it.
    pub fn pick_nest(&mut self, engineer: Engineer) -> Result<std::result::Result<usize, NoNest>> {
        let context = NestContext::new(&self.level, &self.nests, engineer)?;
        Ok(context.pick(&mut self.random, |_| true).ok_or_else(|| context.why_none()))
    }

    /// Whether [`World::pick_nest`] would find one. It draws no random number.
    pub fn probe_nest(&self, engineer: Engineer) -> Result<std::result::Result<(), NoNest>> {
        Ok(NestContext::new(&self.level, &self.nests, engineer)?.probe())
    }

    /// Whether the game's own rule, with these values in its three cvars, could give `nest` to some kind of engineer.
    /// The policy and the ranges in force play no part. `None` on a mesh that has no stock distances.
    #[doc(hidden)]
    pub fn stock_allows(
        &self,
        nest: usize,
        forward_range: f32,
        backward_range: f32,
        min_distance: f32,
    ) -> Result<Option<bool>> {
        self.nests.get(nest)?;
        let rule = StockRule::of(&self.level).with_ranges(forward_range, backward_range, min_distance)?;
        Ok(rule.allows(&self.level, &self.nests, nest))
    }

    /// The nest that the owner of `nest` should move up to, if it should.
    ///
    /// `whole_for` is the seconds for which all its buildings have been at full health; `None` while one is not.
    pub fn move_up(
        &mut self,
        nest: usize,
        engineer: Engineer,
        whole_for: Option<f32>,
    ) -> Result<Option<usize>> {
        self.nests.get(nest)?;
        if whole_for.is_some_and(|seconds| !seconds.is_finite()) {
            return Err(Error::NotFinite("the time at full health"));
        }
        Ok(NestContext::new(&self.level, &self.nests, engineer)?.move_up(nest, whole_for, &mut self.random))
    }

    /// The nests whose buildings are destroyed once an engineer has finished building: stale, enabled and unowned.
    pub fn stale_nests(&self) -> impl Iterator<Item = usize> {
        self.nests.stale()
    }

    /// Has the `nearest` policy pass a nest over for `nest_cooldown` seconds, as after a bot gave up on it.
    pub fn cool_nest(&mut self, nest: usize) -> Result<()> {
        self.nests.cool(&self.level, nest)
    }

    /// The view for one bomb at `bomb`, whatever bombs the world has. It is empty if the policy would ignore that bomb.
    pub fn what_if(&self, bomb: Vec3) -> Result<Vec<Mark>> {
        nest::what_if(&self.level, &self.nests, bomb)
    }

    /// Decides from the nests and bombs as last set. Call it several times a second, and whenever a nest's owner changes.
    ///
    /// `buildings` has an entry for each nest. `waiting` counts the living engineer bots that own none.
    pub fn steer(&mut self, buildings: &[Buildings], waiting: u32) -> Result<Plan> {
        self.masking.step(&self.level, &self.nests, &mut self.random, buildings, waiting)
    }

    /// Overrules the last plan's offer from the next step on: with another nest for as long as the offer would have
    /// stood, or with `None` by passing it over for `offer_timeout` seconds.
    pub fn replace_offer(&mut self, nest: Option<usize>) -> Result<()> {
        self.masking.replace_offer(&self.level, &self.nests, nest)
    }
}
