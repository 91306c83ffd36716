//! The only way to `optimal`: a bound from a search that closed its gap, and a network that is
//! checked against it without trusting anything that the search computed about that network.

use dagsmith_core::graph::{Constraints, Dag, ParentSet};
use dagsmith_core::score::{Candidates, LocalScore};

use crate::{Selection, tolerance};

/// Two ways to a network's score may differ by this share of it. It is well above the sum of the
/// tolerances in `docs/exact-search.md`.
const RELATIVE_ERROR: f64 = 1e-9;

/// And by this many times the score's own rounding error, for each family.
const ROUNDINGS: f64 = 10.0;

/// No network that `scope` admits scores more than `score`.
#[derive(Clone, Debug)]
pub struct ProvedBound {
    score: f64,
    scope: Constraints,
}

impl ProvedBound {
    pub(super) fn new(score: f64, scope: Constraints) -> Self {
        Self { score, scope }
    }

    /// The best network that follows `order`, which needs no search: each variable takes its best
    /// family among those before it. `None` if `candidates` are only a selection, or if the order goes
    /// against a required arc.
    pub fn in_order(candidates: &Candidates, order: &[usize]) -> Option<(Selection, Self)> {
        let scope = candidates.scope()?.clone().following(order);
        let best = Selection::for_order(candidates, order.to_vec())?;
        let bound = Self::new(best.score, scope);
        Some((best, bound))
    }

    /// The weight of the heaviest branching under `constraints`, which no network of single parents exceeds.
    pub(crate) fn of_best_forest(score: f64, constraints: &Constraints) -> Self {
        Self::new(score, constraints.limited_to(1))
    }

    pub(crate) fn is_reached_by(&self, score: f64) -> bool {
        score >= self.score - tolerance(self.score)
    }

    /// The score of a network that was certified before, under `scope` and on the same table.
    pub fn of_earlier_optimum(score: f64, scope: Constraints) -> Self {
        Self::new(score, scope)
    }
}

/// A network that is said to be optimal, and what it is said to score.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub parents: &'a [ParentSet],
    pub score: f64,
}

/// Why a claim was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the score is of estimated values, and not of the table")]
    EstimatedData,
    #[error("the bound is for a lower parent limit, or for fewer arcs, than the problem allows")]
    RestrictedSearch,
    #[error("the network is no DAG over the variables")]
    NotADag,
    #[error("the network is past the parent limit, or goes against the rules")]
    BreaksConstraints,
    #[error("the network does not have the score that was claimed")]
    WrongScore,
    #[error("the network scores less than the bound")]
    BelowBound,
    #[error("the network scores more than the bound")]
    AboveBound,
}

/// That a network is optimal. Only [`Self::check`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Certificate {
    covers_all_networks: bool,
}

impl Certificate {
    pub fn check(
        claim: Claim,
        bound: &ProvedBound,
        score: &dyn LocalScore,
        constraints: &Constraints,
    ) -> Result<Self, Flaw> {
        let require = |holds: bool, flaw: Flaw| if holds { Ok(()) } else { Err(flaw) };
        require(!score.is_estimated(), Flaw::EstimatedData)?;
        require(bound.scope.covers(constraints), Flaw::RestrictedSearch)?;
        let variables = constraints.variables();
        let known = claim.parents.iter().flat_map(ParentSet::iter).all(|parent| parent < variables);
        require(claim.parents.len() == variables && known, Flaw::NotADag)?;
        let dag = Dag::new(claim.parents.to_vec()).map_err(|_| Flaw::NotADag)?;
        require(constraints.admits(&dag), Flaw::BreaksConstraints)?;

        let families = score.network(&dag);
        let (rescored, size): (f64, f64) =
            (families.iter().sum(), families.iter().map(|family| family.abs()).sum());
        let error = RELATIVE_ERROR * (size + variables as f64)
            + ROUNDINGS * variables as f64 * score.rounding_error();
        // Each is written so that a NaN fails it.
        require(rescored.is_finite() && (rescored - claim.score).abs() <= error, Flaw::WrongScore)?;
        require(rescored >= bound.score - error, Flaw::BelowBound)?;
        require(rescored <= bound.score + error, Flaw::AboveBound)?;
        Ok(Self { covers_all_networks: !bound.scope.has_limit() })
    }

    /// Whether the network would be optimal with no parent limit, under the same background knowledge.
    pub fn covers_all_networks(self) -> bool {
        self.covers_all_networks
    }
}
