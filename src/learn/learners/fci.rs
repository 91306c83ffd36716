//! What can be said of causes if some common ones were never measured.

use dagsmith_core::control::Halt;
use dagsmith_core::score::Citation;

use crate::{
    ALPHA, Learner, ProvedBound, Search, SkeletonOptions, Structure, TEST, pag_from, quick_order,
    with_testers,
};

pub const LEARNER: Learner = Learner {
    id: "fci",
    name: "FCI",
    about: "Starts from a network found by score, tests its edges, and keeps only the arrows that a hidden common cause could not explain.",
    phrase: "FCI from a network found by score",
    citation: Some(Citation {
        cited: "Ogarrio et al., 2016",
        authors: "Ogarrio, J. M., Spirtes, P. and Ramsey, J.",
        title: "A hybrid causal search algorithm for latent variable models",
        venue: "Proceedings of the International Conference on Probabilistic Graphical Models",
        pages: "368–379",
    }),
    extension: Some((
        "with the complete orientation rules",
        Citation {
            cited: "Zhang, 2008",
            authors: "Zhang, J.",
            title: "On the completeness of orientation rules for causal discovery in the presence of latent confounders and selection bias",
            venue: "Artificial Intelligence",
            pages: "172(16–17), 1873–1896",
        },
    )),
    headline: Some(
        "This graph allows for hidden common causes; it rests on tests, and is not proved",
    ),
    options: &[ALPHA, TEST],
    needs_rows: true,
    allows_hidden: true,
    ..Learner::quick(run)
};

fn run(
    Search { problem, options, incumbent, control, .. }: Search,
) -> Result<Option<ProvedBound>, Halt> {
    quick_order(problem, incumbent, control)?;
    control.phase("Testing for hidden causes", None);
    let (stand_in, tests) = (incumbent.dag().clone(), SkeletonOptions::from(options));
    let pag = with_testers(problem, &tests, control, |mut testers| {
        pag_from(&stand_in, problem.constraints, (&mut *testers[0], tests.alpha), control)
    })?;
    incumbent.settle(Structure::Pag { pag, stand_in }, incumbent.standing().families.clone());
    Ok(None)
}
