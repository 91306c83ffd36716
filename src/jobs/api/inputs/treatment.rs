//! What a job says of a table's numbers and gaps. `auto` is the same as saying nothing.

use dagsmith_tables::choices;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// As `mirror!`, with one more variant for leaving the choice to the engine.
macro_rules! or_automatic {
    ($name:ident { $($variant:ident),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
        #[serde(rename_all = "lowercase")]
        pub enum $name {
            Auto,
            $($variant),+
        }

        impl From<choices::$name> for $name {
            fn from(value: choices::$name) -> Self {
                match value {
                    $(choices::$name::$variant => Self::$variant),+
                }
            }
        }

        impl $name {
            pub fn stated(self) -> Option<choices::$name> {
                match self {
                    Self::Auto => None,
                    $(Self::$variant => Some(choices::$name::$variant)),+
                }
            }
        }
    };
}

or_automatic!(Missing { Category, Drop, Impute, Em });
or_automatic!(Numbers { Bin, Keep, Rank });
