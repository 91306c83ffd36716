//! The engine's enums know nothing of JSON, so the interface has a twin of each one that it shows.

/// Declares a serialisable enum with the variants of an engine enum, and conversions both ways.
macro_rules! mirror {
    ($(#[$meta:meta])* $name:ident = $inner:ty { $($(#[$variant_meta:meta])* $variant:ident),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        $(#[$meta])*
        pub enum $name {
            $($(#[$variant_meta])* $variant),+
        }

        impl From<$inner> for $name {
            fn from(value: $inner) -> Self {
                match value {
                    $(<$inner>::$variant => Self::$variant),+
                }
            }
        }

        impl From<$name> for $inner {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant),+
                }
            }
        }
    };
}
