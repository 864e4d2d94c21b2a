//! The settings for masking nests on a server.

use crate::named::named_enum;
use crate::setting_group::settings_group;

named_enum! {
    /// What a server does with the decisions.
    pub enum Mode {
        /// It applies them.
        On = "on",
        /// It changes nothing, and logs them beside the game's.
        Observe = "observe",
        /// It leaves the game alone.
        Off = "off",
    }
}

settings_group! {
    /// How a server's engineers are steered.
    pub struct SteeringSettings {
        /// The mode on steers the engineers, observe only logs Navwise's pick beside the game's, and off does neither.
        mode: Mode = Mode::On;
        /// A mesh under maps/ to load instead of the map's own. A mission's CustomNavFile is found without this.
        nav_file: String = String::new();
        /// The seconds for which an engineer may leave the offered nest untaken. After that the game briefly chooses
        /// for itself, to see whether it refuses the nest.
        offer_timeout: f32 = 5.0, 2.5..=1e4;
        /// Abandoned buildings are destroyed once an engineer has finished its sentry and teleporter. This is the
        /// seconds that it gets, after the sentry, to start a teleporter.
        teleporter_grace: f32 = 5.0, 0.0..=1e4;
    }
}
