//! The tree with the most mutual information, whatever the score.

use dagsmith_core::control::Halt;
use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::Constraints;
use dagsmith_core::score::Citation;

use crate::chow_liu::chow_liu_tree;
use crate::directions::directed_by_experiments;
use crate::{Learner, Problem, ProvedBound, Search};

pub const LEARNER: Learner = Learner {
    id: "chow-liu",
    name: "Chow-Liu tree",
    about: "The tree that fits best: at most one parent per variable.",
    phrase: "the Chow-Liu tree",
    citation: Some(Citation {
        cited: "Chow and Liu, 1968",
        authors: "Chow, C. and Liu, C.",
        title: "Approximating discrete probability distributions with dependence trees",
        venue: "IEEE Transactions on Information Theory",
        pages: "14(3), 462–467",
    }),
    short_name: Some("cl"),
    builds: Some("is {phrase}, which has the most mutual information"),
    needs_rows: true,
    objection,
    ..Learner::quick(run)
};

fn objection(constraints: &Constraints, schema: &Schema) -> Option<String> {
    let required = constraints.required();
    let child = (0..required.variables()).find(|&child| required.parents(child).len() > 1)?;
    let name = |variable: usize| schema.variables()[variable].name.as_str();
    let parents: Vec<&str> = required.parents(child).iter().map(name).collect();
    Some(format!(
        "a Chow-Liu tree gives each variable one parent, but the required arcs give \"{}\" several ({})",
        name(child),
        parents.join(", ")
    ))
}

fn run(Search { problem, incumbent, control, .. }: Search) -> Result<Option<ProvedBound>, Halt> {
    let constraints = &directed_by_experiments(problem.constraints, problem.score);
    let (tree, families) =
        chow_liu_tree(Problem { constraints, ..problem }, &incumbent.standing().families, control)?;
    incumbent.replace(tree, families);
    Ok(None)
}
