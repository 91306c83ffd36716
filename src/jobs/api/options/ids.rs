//! The names by which jobs choose a score and a learner. They come from the engine's own lists.

use std::sync::LazyLock;

use dagsmith_core::score::{SCORES, ScoreKind};
use dagsmith_learn::{LEARNERS, Learner};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

#[derive(Clone, Copy)]
pub struct Algorithm(pub(crate) &'static Learner);

impl Algorithm {
    pub fn id(self) -> &'static str {
        self.0.id
    }

    fn all() -> impl Iterator<Item = Self> {
        LEARNERS.iter().map(Self)
    }
}

impl Default for Algorithm {
    fn default() -> Self {
        Self(&LEARNERS[0])
    }
}

#[derive(Clone, Copy, Default)]
pub enum ScoreName {
    /// The job leaves it to the engine. No report has this.
    #[default]
    Unnamed,
    Of(&'static ScoreKind),
    /// Whatever score a `.jkl` file holds.
    OfFile,
}

impl ScoreName {
    pub fn id(self) -> &'static str {
        match self {
            Self::Unnamed => "",
            Self::Of(kind) => kind.id,
            Self::OfFile => "jkl",
        }
    }

    pub(crate) fn kind(self) -> Option<&'static ScoreKind> {
        if let Self::Of(kind) = self { Some(kind) } else { None }
    }

    fn all() -> impl Iterator<Item = Self> {
        SCORES.iter().map(Self::from).chain([Self::OfFile])
    }
}

impl From<&'static ScoreKind> for ScoreName {
    fn from(kind: &'static ScoreKind) -> Self {
        Self::Of(kind)
    }
}

/// Makes a type with `id` and `all` behave as an enum of its ids would, in Rust, JSON and TypeScript.
macro_rules! like_an_enum {
    ($name:ident) => {
        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl Eq for $name {}

        impl std::fmt::Debug for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str(self.id())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.id())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                static IDS: LazyLock<Vec<&str>> =
                    LazyLock::new(|| $name::all().map($name::id).collect());
                let id = String::deserialize(deserializer)?;
                let found = Self::all().find(|known| known.id() == id);
                found.ok_or_else(|| D::Error::unknown_variant(&id, &IDS))
            }
        }

        impl TS for $name {
            type WithoutGenerics = Self;
            type OptionInnerType = Self;

            fn name() -> String {
                stringify!($name).into()
            }

            fn inline() -> String {
                Self::all().map(|known| format!("{:?}", known.id())).collect::<Vec<_>>().join(" | ")
            }

            fn inline_flattened() -> String {
                Self::inline()
            }

            fn decl() -> String {
                format!("type {} = {};", Self::name(), Self::inline())
            }

            fn decl_concrete() -> String {
                Self::decl()
            }

            fn output_path() -> Option<std::path::PathBuf> {
                Some(format!("{}.ts", Self::name()).into())
            }
        }
    };
}

like_an_enum!(Algorithm);
like_an_enum!(ScoreName);
