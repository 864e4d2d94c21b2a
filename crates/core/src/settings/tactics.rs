//! The numbers in the rules for paths, searches, stuck episodes and goals.

use crate::mesh::Mesh;
use crate::named::named_enum;
use crate::player::Team;
use crate::setting_group::settings_group;

named_enum! {
    /// Which bodies a bot cannot walk through.
    pub enum SolidBodies {
        /// None.
        None = "none",
        /// Those of the other team, as in TF2. A body with no team is everyone's enemy.
        Enemies = "enemies",
        /// All.
        All = "all",
    }
}

impl SolidBodies {
    /// Whether bodies of these two teams collide.
    #[inline]
    pub fn collide(self, one: Option<Team>, other: Option<Team>) -> bool {
        self == Self::All || self == Self::Enemies && (one.is_none() || one != other)
    }
}

settings_group! {
    /// Paths, searches, stuck episodes and goals.
    pub struct TacticsSettings {
        /// A bot's stuck event at most this many seconds after its last one belongs to the same episode.
        stuck_episode_gap: f32 = 2.0, 0.0..=3600.0;
        /// An episode is charged again each time it has lasted this many seconds more.
        stuck_episode_repeat: f32 = 10.0, 0.1..=3600.0;
        /// A bot in a spawn room, or nearer than this to a spawn point, is in a crowd and not stuck.
        spawn_crowd_radius: f32 = 100.0, 0.0..=1e4;
        /// What the length of a link that takes a jump is multiplied by.
        jump_multiplier: f32 = 2.0, 1.0..=1e3;
        /// What the length of a ladder is multiplied by.
        ladder_multiplier: f32 = 3.0, 1.0..=1e3;
        /// What a link into an area with the mesh's crouch flag is multiplied by.
        crouch_multiplier: f32 = 1.0, 1.0..=1e3;
        /// What a link into an area with the mesh's avoid flag is multiplied by.
        avoid_multiplier: f32 = 1.0, 1.0..=1e3;
        /// How far waypoints keep from the ends of a shared edge, where it is wide enough.
        waypoint_margin: f32 = 0.0, 0.0..=1e3;
        /// The width of a bot's box, which paths keep clear of the mesh's edges. `auto` is 48 on a TF2 mesh and 32 on any other, and 0 is a point.
        hull_width: Option<f32> = None, 0.0..=128.0;
        /// The height of a standing bot's box. Paths avoid areas with a lower floor overhead. `auto` is 82 on a TF2 mesh and 72 on any other.
        hull_height: Option<f32> = None, 0.0..=255.0;
        /// The bodies that followers steer round. `auto` is `enemies` on a TF2 mesh and `all` on any other.
        solid_bodies: Option<SolidBodies> = None;
        /// The most areas that one path or search expands before it answers with what it has.
        search_budget: u32 = 20_000, 1..=1_000_000;
        /// The seconds for which a bot's path stays reserved.
        reservation_time: f32 = 30.0, 0.0..=3600.0;
        /// What each teammate's reservation adds to the cost of entering an area.
        reservation_cost: f32 = 50.0, 0.0..=1e6;
        /// How far a bot walks to the next cover when it attacks.
        attack_range: f32 = 1000.0, 0.0..=1e5;
        /// How far a bot walks to cover when it retreats.
        retreat_range: f32 = 1000.0, 0.0..=1e5;
        /// A retreat is drawn from this many of the nearest best areas.
        retreat_choices: u32 = 10, 1..=1000;
        /// How far a bot walks to get away from a grenade.
        grenade_range: f32 = 2000.0, 0.0..=1e5;
        /// Cover from a grenade is at least this far from it.
        grenade_distance: f32 = 458.0, 0.0..=1e5;
        /// An escape from a hazard is drawn from this many of the nearest safe areas.
        escape_choices: u32 = 5, 1..=1000;
        /// The turns without progress that a freshly spawned bot puts up with.
        patience: u32 = 40, 1..=1_000_000;
        /// The patience lost with each goal given up.
        patience_loss: u32 = 5, 0..=1_000_000;
        /// Giving up never takes the patience below this.
        min_patience: u32 = 20, 1..=1_000_000;
        /// The least gain in travel distance that counts as progress.
        min_progress: f32 = 8.0, 0.0..=1e4;
        /// A bot that takes detours has its goal set anew when it is further than this from where it last progressed.
        detour_distance: f32 = 150.0, 1.0..=1e5;
    }
}

impl TacticsSettings {
    /// The setting `solid_bodies`, with `auto` worked out for a mesh.
    #[inline]
    pub fn solid_bodies_on(&self, mesh: &Mesh) -> SolidBodies {
        self.solid_bodies.unwrap_or(if mesh.is_tf2() { SolidBodies::Enemies } else { SolidBodies::All })
    }
}
