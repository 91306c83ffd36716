//! The equivalence classes within a Bayes factor of the optimum (Liao, Sharma, Cussens and van Beek, 2019).

mod enumeration;
mod search;

pub use search::{NearBest, NearBestSearch};
