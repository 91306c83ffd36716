//! A comparison's strategies over many tables, as Malone et al. (2015) sum them up.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::protocol::{Failure, Status};

/// Normalised losses that differ by less than this share a rank.
const SAME: f64 = 1e-9;

/// The few fields of a `compare` report that are summed up.
#[derive(Deserialize)]
pub struct Compared {
    strategies: Vec<Tried>,
    best: Option<usize>,
    differences: Vec<Vec<Option<Difference>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tried {
    name: String,
    loss: Option<f64>,
    normalized_loss: Option<f64>,
    status: Status,
}

#[derive(Deserialize)]
struct Difference {
    tie: bool,
}

/// One strategy on one table.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub strategy: String,
    pub loss: f64,
    pub normalized_loss: f64,
    /// From 1 for the lowest loss. Equals share the mean of their ranks.
    pub rank: f64,
    /// No strategy has a lower loss.
    pub wins: bool,
    /// It wins, or the paired test cannot tell it from the best.
    pub ties: bool,
    pub status: Status,
}

/// One strategy's means, and its counts of tables.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Total {
    pub strategy: String,
    pub normalized_loss: f64,
    pub rank: f64,
    pub wins: usize,
    pub ties: usize,
    pub stopped: usize,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct AcrossTables {
    /// By table and strategy. Null for a table on which some strategy has no loss.
    pub standings: Vec<Option<Vec<Standing>>>,
    /// How many tables have standings. Every total is over those.
    pub tables: usize,
    pub totals: Vec<Total>,
}

impl Compared {
    fn standing(&self, index: usize) -> Option<Standing> {
        let own = &self.strategies[index];
        let normalized_loss = own.normalized_loss?;
        let below = |margin: f64| {
            let losses = self.strategies.iter().map(|other| other.normalized_loss);
            losses.filter(|&other| other < Some(normalized_loss + margin)).count()
        };
        let from_best = self.differences.get(index)?.get(self.best?)?;
        let wins = below(-SAME) == 0;
        Some(Standing {
            strategy: own.name.clone(),
            loss: own.loss?,
            normalized_loss,
            rank: (below(-SAME) + below(SAME) + 1) as f64 / 2.0,
            wins,
            ties: wins || from_best.as_ref().is_some_and(|difference| difference.tie),
            status: own.status,
        })
    }

    fn standings(&self) -> Option<Vec<Standing>> {
        (0..self.strategies.len()).map(|index| self.standing(index)).collect()
    }
}

impl Total {
    fn of(first: &Standing, all: &[&Standing]) -> Self {
        let mean = |figure: fn(&Standing) -> f64| {
            all.iter().map(|one| figure(one)).sum::<f64>() / all.len() as f64
        };
        Self {
            strategy: first.strategy.clone(),
            normalized_loss: mean(|one| one.normalized_loss),
            rank: mean(|one| one.rank),
            wins: all.iter().filter(|one| one.wins).count(),
            ties: all.iter().filter(|one| one.ties).count(),
            stopped: all.iter().filter(|one| one.status == Status::Stopped).count(),
        }
    }
}

impl AcrossTables {
    /// Strategies are matched by their places, since a name may hold a limit that was chosen for its table.
    pub fn of(tables: &[Compared]) -> Result<Self, Failure> {
        if tables.windows(2).any(|pair| pair[0].strategies.len() != pair[1].strategies.len()) {
            return Err(Failure::invalid_job("the `comparisons` must have the same strategies"));
        }
        let standings: Vec<_> = tables.iter().map(Compared::standings).collect();
        let whole: Vec<&Vec<Standing>> = standings.iter().flatten().collect();
        let strategies = whole.first().into_iter().flat_map(|first| first.iter().enumerate());
        let totals = strategies.map(|(index, first)| {
            Total::of(first, &Vec::from_iter(whole.iter().map(|table| &table[index])))
        });
        Ok(Self { tables: whole.len(), totals: totals.collect(), standings })
    }
}
