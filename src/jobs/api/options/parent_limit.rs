//! A job's `maxParents`.

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ParentLimit {
    None,
    #[serde(untagged)]
    AtMost(u32),
}

impl ParentLimit {
    /// As a report gives it.
    pub fn among(self, variables: usize) -> u32 {
        match self {
            Self::None => variables.saturating_sub(1) as u32,
            Self::AtMost(parents) => parents,
        }
    }
}

/// By hand, because a derived reader would not say what is wrong with a value such as 2.5.
impl<'de> Deserialize<'de> for ParentLimit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LimitVisitor)
    }
}

#[derive(Clone, Copy)]
struct LimitVisitor;

impl Visitor<'_> for LimitVisitor {
    type Value = ParentLimit;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a whole number, 0 or more")
    }

    fn visit_u64<E: Error>(self, parents: u64) -> Result<ParentLimit, E> {
        let too_large = |_| E::invalid_value(Unexpected::Unsigned(parents), &self);
        u32::try_from(parents).map(ParentLimit::AtMost).map_err(too_large)
    }

    fn visit_i64<E: Error>(self, parents: i64) -> Result<ParentLimit, E> {
        let negative = |_| E::invalid_value(Unexpected::Signed(parents), &self);
        self.visit_u64(u64::try_from(parents).map_err(negative)?)
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<ParentLimit, E> {
        match word {
            "none" => Ok(ParentLimit::None),
            _ => Err(E::invalid_value(Unexpected::Str(word), &"a whole number or \"none\"")),
        }
    }
}
