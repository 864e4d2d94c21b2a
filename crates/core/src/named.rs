//! Enums whose variants have one name in settings, JSON and messages.

/// Declares a public enum with `ALL`, `name`, `Display` and a case-blind `FromStr`. It can be a setting's type.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$doc:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$doc])* $variant,)+ }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The name used in settings and JSON.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $text,)+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl $crate::setting_group::Value for $name {
            fn parse(text: &str) -> std::result::Result<Self, String> {
                text.parse().map_err(|error: $crate::error::Error| error.to_string())
            }

            fn allowed() -> String {
                [$($text),+].join(", ")
            }

            fn show(&self) -> String {
                self.name().into()
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> std::result::Result<Self, $crate::error::Error> {
                Self::ALL.iter().copied().find(|v| v.name().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
                    $crate::error::Error::BadArgument(format!(
                        "\"{}\" is not one of: {}", $crate::text::printable(text), [$($text),+].join(", ")
                    ))
                })
            }
        }
    };
}
pub(crate) use named_enum;
