//! Structure learning. Never fits parameters; only `exact::ilp` knows the LP solver.

mod cache;
mod chow_liu;
mod directions;
mod exact;
mod fci;
mod ges;
mod incumbent;
mod learner;
mod learners;
mod local;
mod mmpc;
mod near_best;
mod options;
mod orders;
mod outcome;
mod pc;
mod posterior;
mod problem;
mod quick;
mod remarks;
mod search;
mod selection;
mod solve;
mod solver;
mod start;
mod structure;
mod testers;
mod treewidth;

pub use cache::Cache;
pub use directions::{direct_by_shape, first_of_ties};
pub use exact::{Certificate, Claim, Flaw, Proof, ProvedBound};
pub use fci::pag_from;
pub use incumbent::{Incumbent, Standing, StandingListener};
pub use learner::{Learner, Method, learn, learn_sharing};
pub use learners::{
    ASTAR, AVERAGED, CHOW_LIU, EMPTY, EXACT, HC, ILP, LEARNERS, MMHC, ORDER, PLAIN, TABU,
    all_options,
};
pub use local::{RESTARTS, START, TABU_LENGTH, TabuOptions};
pub use mmpc::skeleton;
pub use near_best::{NearBest, NearBestSearch};
pub use options::{LearnerOption, OptionKind, OptionValue, Options, TRACE, TREEWIDTH, WORK};
pub use outcome::{Ending, Outcome};
pub use posterior::{ArcPosterior, Convergence, Posterior, exact_posterior_bytes};
pub use problem::{Problem, tolerance};
pub use quick::quick_order;
pub use remarks::{ClassStep, ClassStepKind, Move, MoveKind, Remark};
pub use search::Search;
pub use selection::Selection;
pub use solve::solve;
pub use solver::Solver;
pub use structure::Structure;
pub use testers::{ALPHA, SkeletonOptions, TEST, with_testers};
