//! Everything that the model assumes. Times are in turns and lengths in Hammer units.
//!
//! These are round numbers for a team shooter, fitted to no measurement. None is a rule of Navwise: those are
//! the world's settings.

/// Turns in a second: the rate at which a server ends its bots' turns.
pub(crate) const SECOND: u32 = 4;
/// A turn in seconds.
pub(crate) const TURN_SECONDS: f32 = 1.0 / SECOND as f32;

/// A body moves this many times a turn, as on a server with 32 ticks a second.
pub(crate) const TICKS_PER_TURN: u32 = 8;

pub(crate) const ROUND: u32 = 180 * SECOND;
pub(crate) const RESPAWN: u32 = 10 * SECOND;

/// TF2's number, speed in units a second, and health. Unequal speeds keep a team from marching in step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) number: i32,
    pub(crate) speed: f32,
    pub(crate) health: f32,
}

/// Soldier, scout, demoman and heavy, dealt out in turn.
pub(crate) const CLASSES: [Class; 4] = [
    Class { number: 3, speed: 240.0, health: 200.0 },
    Class { number: 1, speed: 400.0, health: 125.0 },
    Class { number: 4, speed: 280.0, health: 175.0 },
    Class { number: 6, speed: 230.0, health: 300.0 },
];
pub(crate) const ENGINEER: Class = Class { number: 9, speed: 300.0, health: 125.0 };

pub(crate) const SIGHT_RANGE: f32 = 1500.0;
/// Per shot at a completely visible enemy; half that at a partly visible one. A bot shoots once a turn.
pub(crate) const HIT_CHANCE: f32 = 0.5;
pub(crate) const HIT_DAMAGE: f32 = 25.0;
pub(crate) const CLIP: u32 = 16;
pub(crate) const RELOAD: u32 = 2 * SECOND;
/// Below this share of its health a bot backs away from fire, and looks for a health pack.
pub(crate) const HURT: f32 = 0.5;
/// How long a bot stays in the cover that it has reached.
pub(crate) const COVER_STAY: u32 = 2 * SECOND;
/// The pause after a search that found nothing, and after reaching a goal that is not cover.
pub(crate) const PAUSE: u32 = SECOND;

/// Per turn with an enemy in throwing range. A bot spawns with one grenade.
pub(crate) const THROW_CHANCE: f32 = 0.05;
pub(crate) const THROW_RANGE: std::ops::Range<f32> = 400.0..1000.0;
pub(crate) const SMOKE_SHARE: f32 = 0.25;
pub(crate) const SMOKE: u32 = 10 * SECOND;
pub(crate) const FUSE: u32 = 3 * SECOND;
/// The damage falls in a straight line from its full value at the grenade to none at the radius.
pub(crate) const BLAST_RADIUS: f32 = 400.0;
pub(crate) const BLAST_DAMAGE: f32 = 150.0;

/// The share of areas that hold a snag, which the mesh does not show. They stay put for the whole match.
pub(crate) const SNAG_SHARE: f32 = 0.02;
/// Per bot that enters such an area.
pub(crate) const SNAG_CHANCE: f32 = 0.25;
pub(crate) const SNAG: u32 = 3 * SECOND;
/// The share of caught bots that are pinned, which outlasts their patience.
pub(crate) const PIN_SHARE: f32 = 0.2;
pub(crate) const PIN: u32 = 15 * SECOND;

/// A bot takes a pack or the objective from this far.
pub(crate) const REACH: f32 = 64.0;
pub(crate) const PACK_RANGE: f32 = 1000.0;
pub(crate) const PACK_RETURN: u32 = 10 * SECOND;
/// How near bots go to a carrier, friend or foe.
pub(crate) const ESCORT_DISTANCE: f32 = 200.0;
/// A bot sets out anew at most this often, if its goal has moved by the escort distance.
pub(crate) const REPATH: u32 = 2 * SECOND;
pub(crate) const DEPLOY: u32 = 2 * SECOND;
pub(crate) const OBJECTIVE_RETURN: u32 = 60 * SECOND;
pub(crate) const BUILD: u32 = 10 * SECOND;
/// A walking bot this near a teammate counts as crowded: two body widths.
pub(crate) const CROWD_DISTANCE: f32 = 100.0;

/// On a map with no spawn points for a team, it spawns on this many areas at one end.
pub(crate) const SYNTHETIC_SPAWNS: usize = 16;
/// A team's base lies this share of the way from its spawn to the other's.
pub(crate) const BASE_DEPTH: f32 = 0.15;
/// The flag starts where the two teams' walks differ by at most this share of the way between their spawns.
pub(crate) const FLAG_FAIRNESS: f32 = 0.1;
