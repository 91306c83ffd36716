//! A `.jkl` file, read as a score.

use dagsmith_core::dataset::Schema;
use dagsmith_core::score::ListedScore;
use dagsmith_exchange::{JklError, read_jkl};

use crate::api::protocol::Failure;

pub struct ScoreFile {
    pub schema: Schema,
    pub score: ListedScore,
}

impl ScoreFile {
    pub fn read(bytes: &[u8]) -> Result<Self, Failure> {
        let (schema, lists) = read_jkl(bytes).map_err(|error| {
            let too_large = matches!(error, JklError::TooLarge(..));
            Failure::new(if too_large { "too-large" } else { "unreadable-scores" }, error)
        })?;
        Ok(Self { schema, score: ListedScore::new(lists) })
    }
}
