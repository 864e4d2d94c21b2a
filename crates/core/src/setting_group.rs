//! Declares a group of settings once: its struct, defaults, limits, keys and help.

use std::ops::RangeInclusive;

use crate::text;

/// A type that a setting can have.
pub(crate) trait Value: Sized {
    fn parse(text: &str) -> Result<Self, String>;
    fn show(&self) -> String;
    /// The values that the type allows, in words. A number's range takes the place of this.
    fn allowed() -> String {
        "any".into()
    }
}

macro_rules! value {
    ($($type:ty: $parse:expr;)+) => {$(
        impl Value for $type {
            fn parse(text: &str) -> Result<Self, String> {
                $parse(text).map_err(|error| error.to_string())
            }

            fn show(&self) -> String {
                self.to_string()
            }
        }
    )+};
}

fn parse_count(text: &str) -> Result<u32, String> {
    let number = text::parse_int(text).map_err(|error| error.to_string())?;
    u32::try_from(number).map_err(|_| format!("{number} is not from 0 to {}", u32::MAX))
}

value! {
    f32: text::parse_f32;
    u32: parse_count;
    String: |text: &str| text.trim().parse::<String>();
}

impl Value for bool {
    fn parse(text: &str) -> Result<Self, String> {
        text::parse_bool(text).map_err(|error| error.to_string())
    }

    fn allowed() -> String {
        "on, off".into()
    }

    fn show(&self) -> String {
        if *self { "on" } else { "off" }.into()
    }
}

/// `auto` stands for `None`.
impl<T: Value> Value for Option<T> {
    fn parse(text: &str) -> Result<Self, String> {
        match text.trim().eq_ignore_ascii_case("auto") {
            true => Ok(None),
            false => T::parse(text).map(Some).map_err(|cause| format!("{cause}, or auto")),
        }
    }

    fn allowed() -> String {
        format!("{}, auto", T::allowed())
    }

    fn show(&self) -> String {
        self.as_ref().map_or_else(|| "auto".into(), T::show)
    }
}

/// The fields of one settings struct, reached by key.
pub(crate) trait Group {
    /// Each key with its help.
    fn keys(&self) -> &'static [(&'static str, &'static str)];
    /// `None` for a key of another group. A bad value changes nothing.
    fn set(&mut self, key: &str, text: &str) -> Option<Result<(), String>>;
    fn get(&self, key: &str) -> Option<String>;
    /// The values that each key allows, in words, in the order of [`Group::keys`].
    fn allowed(&self) -> Vec<String>;
    /// Checks fields that were written directly.
    fn check(&self) -> Result<(), String>;
}

/// A setting that holds a number, or `auto` in its place.
pub(crate) trait Ranged {
    type Number: Value + PartialOrd + std::fmt::Display;
    /// What the type allows besides numbers, in words.
    const BESIDES: &str = "";

    fn number(&self) -> Option<&Self::Number>;

    fn check_range(&self, range: RangeInclusive<Self::Number>) -> Result<(), String> {
        match self.number() {
            Some(number) if !range.contains(number) => {
                Err(format!("{number} is not from {} to {}", range.start(), range.end()))
            }
            _ => Ok(()),
        }
    }

    fn show_range(range: RangeInclusive<Self::Number>) -> String {
        format!("{} to {}{}", range.start().show(), range.end().show(), Self::BESIDES)
    }
}

impl Ranged for f32 {
    type Number = Self;

    fn number(&self) -> Option<&Self> {
        Some(self)
    }
}

impl Ranged for u32 {
    type Number = Self;

    fn number(&self) -> Option<&Self> {
        Some(self)
    }
}

impl Ranged for Option<f32> {
    type Number = f32;
    const BESIDES: &str = ", auto";

    fn number(&self) -> Option<&f32> {
        self.as_ref()
    }
}

/// Each line is `/// help`, then `key: type = default;` or `key: type = default, least..=most;`.
macro_rules! settings_group {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:expr $(, $range:expr)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $name { $($(#[doc = $help])+ pub $key: $type,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $crate::setting_group::Group for $name {
            fn keys(&self) -> &'static [(&'static str, &'static str)] {
                &[$((stringify!($key), concat!($($help),+)),)*]
            }

            fn set(&mut self, key: &str, _text: &str) -> Option<std::result::Result<(), String>> {
                match key {
                    $(stringify!($key) => Some(<$type as $crate::setting_group::Value>::parse(_text).and_then(|value| {
                        $($crate::setting_group::Ranged::check_range(&value, $range)?;)?
                        self.$key = value;
                        Ok(())
                    })),)*
                    _ => None,
                }
            }

            fn get(&self, key: &str) -> Option<String> {
                match key {
                    $(stringify!($key) => Some($crate::setting_group::Value::show(&self.$key)),)*
                    _ => None,
                }
            }

            fn allowed(&self) -> Vec<String> {
                vec![$({
                    None$(.or(Some(<$type as $crate::setting_group::Ranged>::show_range($range))))?
                        .unwrap_or_else(<$type as $crate::setting_group::Value>::allowed)
                },)*]
            }

            fn check(&self) -> std::result::Result<(), String> {
                $($($crate::setting_group::Ranged::check_range(&self.$key, $range)
                    .map_err(|cause| format!("{}: {cause}", stringify!($key)))?;)?)*
                Ok(())
            }
        }
    };
}
pub(crate) use settings_group;
