//! What may be said of a run's network, in the words that the page and the command share.

use serde::Serialize;
use ts_rs::TS;

/// `{limit}` stands for a parent limit, such as "at most 3 parents". `{rules}` stands for a clause
/// such as "that obey your rules, ", or for nothing.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Verdicts {
    pub proved: &'static str,
    /// For any number of parents. A remark follows, if the job had a limit.
    pub proved_for_all: [&'static str; 2],
    /// With a remark.
    pub estimated: [&'static str; 2],
    pub within_treewidth: &'static str,
    /// Without a bound and with one, which is `{gap}` above the score. `{time}` is how long it ran.
    pub stopped: [&'static str; 2],
    /// Of a stopped run that proved a lower limit.
    pub proved_below: &'static str,
}

pub const VERDICTS: Verdicts = Verdicts {
    proved: "Proved best among all networks {rules}with {limit} per variable",
    proved_for_all: [
        "Proved best among all networks {rules}with any number of parents",
        "The parent limit turned out not to matter.",
    ],
    estimated: [
        "Found with the gaps estimated; a better network may exist",
        "The estimates assume that values are missing at random.",
    ],
    within_treewidth: "Found within the treewidth; a better network may exist",
    stopped: [
        "Best found in {time}; a better network may exist",
        "Best found in {time}; no network scores more than {gap} higher",
    ],
    proved_below: "Of the networks {rules}with {limit}, none is better.",
};
