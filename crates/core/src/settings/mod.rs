//! Every number in the rules is a setting. Each subject has a group of them, and this gathers the groups under flat keys.

mod file;
mod movement;
mod nests;
mod observe;
mod penalties;
mod steering;
mod tactics;
mod watch;

pub use file::SettingsFile;
pub use movement::MovementSettings;
pub use nests::{Metric, NestSettings, Policy};
pub use observe::ObserveSettings;
pub use penalties::PenaltySettings;
pub use steering::{Mode, SteeringSettings};
pub use tactics::{SolidBodies, TacticsSettings};
pub use watch::WatchSettings;

use crate::error::{Error, Result};
use crate::setting_group::Group;
use crate::text;

macro_rules! settings {
    ($(#[doc = $doc:literal] $field:ident: $type:ty,)+) => {
        /// The settings in force. The name of a group's field is its key in a settings file.
        #[derive(Debug, Clone, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Settings { $(#[doc = $doc] pub $field: $type,)+ }

        impl Settings {
            /// The subject and the allowed values of each key, in the order of [`Settings::keys`]. The settings
            /// page is generated from this.
            #[doc(hidden)]
            pub fn subjects_and_values(&self) -> impl Iterator<Item = (&'static str, String)> {
                let groups = [$($doc.trim()),+].into_iter().zip(self.groups());
                groups.flat_map(|(subject, group)| group.allowed().into_iter().map(move |values| (subject, values)))
            }

            fn groups(&self) -> impl Iterator<Item = &dyn Group> {
                [$(&self.$field as &dyn Group),+].into_iter()
            }

            fn groups_mut(&mut self) -> impl Iterator<Item = &mut dyn Group> {
                [$(&mut self.$field as &mut dyn Group),+].into_iter()
            }
        }
    };
}

settings! {
    /// How a server's engineers are steered.
    steering: SteeringSettings,
    /// Which nest an engineer gets.
    nests: NestSettings,
    /// What a bot can climb and drop.
    movement: MovementSettings,
    /// What stucks and deaths cost.
    penalties: PenaltySettings,
    /// Paths, searches, hazards and goals.
    tactics: TacticsSettings,
    /// How the game's own bots are watched.
    watch: WatchSettings,
    /// Observations and replays.
    observe: ObserveSettings,
}

impl Settings {
    /// Every key with a sentence or two of help.
    pub fn keys(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.groups().flat_map(Group::keys).map(|&(key, help)| (key, help.trim()))
    }

    /// The value of `key`, in any case, as a settings file would give it.
    pub fn get(&self, key: &str) -> Result<String> {
        let known = self.known_key(key)?;
        Ok(self.groups().find_map(|group| group.get(known)).unwrap_or_default())
    }

    /// Sets `key`, in any case, from text.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let known = self.known_key(key)?;
        let outcome = self.groups_mut().find_map(|group| group.set(known, value)).unwrap_or(Ok(()));
        outcome.map_err(|cause| Error::BadArgument(format!("{known}: {cause}")))
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.groups().try_for_each(Group::check).map_err(Error::BadArgument)
    }

    fn known_key(&self, key: &str) -> Result<&'static str> {
        let keys = || self.keys().map(|(key, _)| key);
        keys().find(|known| known.eq_ignore_ascii_case(key)).ok_or_else(|| {
            // The game's cvars contain our names, and operators know them.
            let lower = key.to_ascii_lowercase();
            let cvar = || keys().find(|known| lower.starts_with("tf_bot_") && lower.contains(known));
            unknown("setting", key, text::did_you_mean(key, keys()).or_else(cvar))
        })
    }
}

fn unknown(what: &str, name: &str, likely: Option<&str>) -> Error {
    let hint = likely.map(|likely| format!("; did you mean \"{likely}\"?")).unwrap_or_default();
    Error::BadArgument(format!("unknown {what} \"{}\"{hint}", text::printable(name)))
}
