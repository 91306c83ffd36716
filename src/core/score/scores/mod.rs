//! One file for each score, which defines its `KIND`.

use super::ScoreKind;

macro_rules! scores {
    ($($module:ident,)+) => {
        $(mod $module;)+

        /// In the order in which they are offered. The first is the default.
        pub const SCORES: &[ScoreKind] = &[$($module::KIND),+];
    };
}

scores! {
    bdeu,
    bic,
    aic,
    k2,
    loglik,
    bds,
    fnml,
    qnml,
    bic_a,
    bic_g,
    bge,
}

/// The default where numbers are kept.
pub const BIC_A: &ScoreKind = &bic_a::KIND;
