//! What a bot can climb and drop, and what each kind of link costs it.

use crate::error::{Error, Result};
use crate::level::Level;
use crate::mesh::area_flags::{AVOID, CROUCH};
use crate::mesh::{Agility, AreaIndex, Crossing, Edge, MAX_HULL_WIDTH, Mesh};
use crate::setting_group::Group;
use crate::settings::{MovementSettings, Settings, TacticsSettings};

/// The mesh generator leaves this much headroom everywhere, also in crouch areas.
const CROUCH_HEIGHT: f32 = 55.0;
/// What a hull keeps from the mesh's edges beyond half its width, as no bot follows a line exactly.
const HULL_PADDING: f32 = 4.0;
/// What a link adds when its opening is narrower than the hull, and as much again when the opening has no width at
/// all. It is a cost and no refusal, because meshes are drawn tighter than the walls.
const NARROW_COST: f32 = 1000.0;

/// How one kind of bot moves. Start from [`Profile::new`]; each field is the setting of the same name.
///
/// Paths are quickest to find for the settings' own profile, so put the commonest bot's numbers in the settings.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// A rise of this much or more takes a jump.
    pub step_height: f32,
    /// A rise of this much or more cannot be climbed.
    pub jump_height: f32,
    /// The widest gap that is jumped.
    pub jump_length: f32,
    /// The deepest drop that is taken.
    pub max_drop: f32,
    /// For a link that takes a jump; at least 1, like the next three.
    pub jump_multiplier: f32,
    /// For a ladder.
    pub ladder_multiplier: f32,
    /// For a link into a crouch area.
    pub crouch_multiplier: f32,
    /// For a link into an avoid area.
    pub avoid_multiplier: f32,
    /// How far waypoints keep from the ends of a shared edge.
    pub waypoint_margin: f32,
    /// The width of the bot's box, up to 128; 0 for a point, or [`Profile::AUTO`].
    pub hull_width: f32,
    /// The height of the standing bot's box, up to 255; 0 for a point, or [`Profile::AUTO`].
    pub hull_height: f32,
}

impl Profile {
    /// In place of a size of the hull: that of a player in the mesh's game.
    pub const AUTO: f32 = -1.0;

    /// The profile that these settings describe.
    pub fn new(settings: &Settings) -> Self {
        let (movement, tactics) = (&settings.movement, &settings.tactics);
        Self {
            step_height: movement.step_height,
            jump_height: movement.jump_height,
            jump_length: movement.jump_length,
            max_drop: movement.max_drop,
            jump_multiplier: tactics.jump_multiplier,
            ladder_multiplier: tactics.ladder_multiplier,
            crouch_multiplier: tactics.crouch_multiplier,
            avoid_multiplier: tactics.avoid_multiplier,
            waypoint_margin: tactics.waypoint_margin,
            hull_width: tactics.hull_width.unwrap_or(Self::AUTO),
            hull_height: tactics.hull_height.unwrap_or(Self::AUTO),
        }
    }

    /// The settings' profile on a level's mesh.
    pub(crate) fn of(level: &Level) -> Self {
        Self::new(level.settings()).on(level.mesh())
    }

    /// Puts the size of the mesh's player in place of [`Profile::AUTO`].
    pub(crate) fn on(self, mesh: &Mesh) -> Self {
        self.with_player_for(Self::AUTO, mesh)
    }

    /// Gives a point the box of the mesh's player, for those uses that need a body.
    pub(crate) fn with_body(self, mesh: &Mesh) -> Self {
        self.with_player_for(0.0, mesh)
    }

    fn with_player_for(self, missing: f32, mesh: &Mesh) -> Self {
        let ([width, height], or) =
            (mesh.player_hull(), |size, player| if size == missing { player } else { size });
        Self { hull_width: or(self.hull_width, width), hull_height: or(self.hull_height, height), ..self }
    }

    #[inline]
    pub(crate) fn agility(&self) -> Agility {
        let Self { step_height, jump_height, jump_length, max_drop, .. } = *self;
        Agility { step_height, jump_height, jump_length, max_drop }
    }

    /// Each field has the range of its setting. Call it once the hull is [sized](Profile::on).
    pub(crate) fn check(&self) -> Result<()> {
        let (mut movement, mut tactics) = (MovementSettings::default(), TacticsSettings::default());
        for (name, value, setting) in [
            ("step_height", self.step_height, &mut movement.step_height),
            ("jump_height", self.jump_height, &mut movement.jump_height),
            ("jump_length", self.jump_length, &mut movement.jump_length),
            ("max_drop", self.max_drop, &mut movement.max_drop),
            ("jump_multiplier", self.jump_multiplier, &mut tactics.jump_multiplier),
            ("ladder_multiplier", self.ladder_multiplier, &mut tactics.ladder_multiplier),
            ("crouch_multiplier", self.crouch_multiplier, &mut tactics.crouch_multiplier),
            ("avoid_multiplier", self.avoid_multiplier, &mut tactics.avoid_multiplier),
            ("waypoint_margin", self.waypoint_margin, &mut tactics.waypoint_margin),
            ("hull_width", self.hull_width, tactics.hull_width.insert(0.0)),
            ("hull_height", self.hull_height, tactics.hull_height.insert(0.0)),
        ] {
            if !value.is_finite() {
                return Err(Error::NotFinite(name));
            }
            *setting = value;
        }
        movement.check().and(tactics.check()).map_err(Error::BadArgument)
    }

    /// What a link costs before any penalty; `None` if it cannot be taken.
    #[inline]
    pub(crate) fn cost(&self, mesh: &Mesh, edge: &Edge) -> Option<f32> {
        let effort = match self.agility().crossing(edge).ok()? {
            Crossing::Ladder => self.ladder_multiplier,
            Crossing::Jump | Crossing::Gap => self.jump_multiplier,
            Crossing::Walk | Crossing::Drop => 1.0,
        };
        let flagged = |flag, multiplier| if mesh.flags[edge.to] & flag != 0 { multiplier } else { 1.0 };
        Some(
            edge.length
                * effort
                * flagged(CROUCH, self.crouch_multiplier)
                * flagged(AVOID, self.avoid_multiplier)
                + self.squeeze_cost(mesh, edge),
        )
    }

    /// What a link adds for being too narrow, or for leading under too low a floor.
    #[inline]
    fn squeeze_cost(&self, mesh: &Mesh, edge: &Edge) -> f32 {
        if self.hull_width == 0.0 && self.hull_height == 0.0 {
            return 0.0;
        }
        let (outline, mut cost) = (mesh.outline(), 0.0);
        if outline.opening(edge) < self.hull_width {
            cost = NARROW_COST * (2.0 - outline.opening(edge) / self.hull_width);
        }
        if outline.is_lower_than(edge.to, self.hull_height) { cost + NARROW_COST } else { cost }
    }

    /// How far the middle of the hull keeps from the mesh's edges; `None` for a point.
    pub(crate) fn clearance(&self) -> Option<f32> {
        let wanted = self.hull_width / 2.0 + self.waypoint_margin.max(HULL_PADDING);
        (self.hull_width > 0.0).then(|| wanted.min(MAX_HULL_WIDTH / 2.0 + HULL_PADDING))
    }

    /// Whether the bot must crouch in an area. One of unknown height goes by the mesh's flag.
    #[inline]
    pub(crate) fn crouches_in(&self, mesh: &Mesh, area: AreaIndex) -> bool {
        let flagged = mesh.flags[area] & CROUCH != 0;
        if self.hull_height == 0.0 {
            return flagged;
        }
        flagged && self.hull_height > CROUCH_HEIGHT || mesh.outline().is_lower_than(area, self.hull_height)
    }

    /// Whether no link is cheaper for this profile than for `other`, so that `other`'s lower bounds hold for it.
    pub(crate) fn is_bounded_by(&self, other: &Self) -> bool {
        self.step_height <= other.step_height
            && self.jump_height <= other.jump_height
            && self.jump_length <= other.jump_length
            && self.max_drop <= other.max_drop
            && self.jump_multiplier >= other.jump_multiplier
            && self.ladder_multiplier >= other.ladder_multiplier
            && self.crouch_multiplier >= other.crouch_multiplier
            && self.avoid_multiplier >= other.avoid_multiplier
            && self.hull_width >= other.hull_width
            && self.hull_height >= other.hull_height
    }

    /// Whether every link costs both profiles the same.
    pub(crate) fn prices_like(&self, other: &Self) -> bool {
        *self == Self { waypoint_margin: self.waypoint_margin, ..*other }
    }
}
