//! Mutual information for every pair, and the heaviest forest under it.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::PairCounter;
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::{Constraints, Dag};
use dagsmith_core::math::x_ln_x;
use dagsmith_core::score::{Counts, FamilyCounts, Formula, Terms};

use super::branching::heaviest_branching;
use crate::Problem;
use crate::testers::{SkeletonOptions, with_testers};

/// Mutual information below this is rounding error, and earns no arc.
const INDEPENDENT: f64 = 1e-12;

/// A longer table of logarithms would not stay in the cache.
const MOST_TABULATED: f64 = 65_536.0;

/// The tree and its local scores. `least` holds those of the required arcs alone, which may give no
/// variable two parents.
pub fn chow_liu_tree(
    problem: Problem,
    least: &[f64],
    control: &Control,
) -> Result<(Dag, Vec<f64>), Halt> {
    let (dataset, constraints) = (problem.rows(), problem.constraints);
    if constraints.max_parents() == 0 {
        return Ok((constraints.required().clone(), least.to_vec()));
    }
    let pairs = (!dataset.schema().has_continuous() && dataset.design().is_plain())
        .then(|| PairCounter::new(dataset, control))
        .transpose()?;
    let information = match &pairs {
        Some(pairs) => mutual_information(dataset, pairs, control)?,
        None => tested_information(problem, control)?,
    };
    let n = dataset.width();
    let arcs = if constraints.is_symmetric() {
        spanning_forest(&information, constraints)
    } else {
        directed_forest(&information, constraints)
    };
    let Ok(dag) = Dag::from_arcs(n, arcs) else { unreachable!("a forest has no cycle") };
    let mut families = least.to_vec();
    match problem.score.formula().zip(pairs.as_ref()) {
        Some((formula, pairs)) => score_pairs(formula, dataset, pairs, &dag, &mut families),
        None => families = problem.score.network(&dag),
    }
    Ok((dag, families))
}

/// Scores the families of a forest that have a parent, without another pass over the rows.
fn score_pairs(
    formula: &Formula,
    dataset: &Dataset,
    pairs: &PairCounter,
    forest: &Dag,
    families: &mut [f64],
) {
    let (mut terms, mut table) = (Terms::new(dataset), Vec::new());
    for (parent, child) in forest.arcs() {
        pairs.count(parent, child, &mut table);
        let counts = FamilyCounts {
            r: dataset.arity(child) as f64,
            q: dataset.arity(parent) as f64,
            parents: Counts::Cells(dataset.state_counts(parent)),
            joint: Counts::Cells(&table),
        };
        families[child] = formula.family(&mut terms, counts);
    }
}

/// For each variable, its mutual information with each lower one.
fn mutual_information(
    dataset: &Dataset,
    pairs: &PairCounter,
    control: &Control,
) -> Result<Vec<Vec<f64>>, Halt> {
    let (n, rows) = (dataset.width(), f64::from(dataset.total_count()));
    // Where cells far outnumber rows, the same counts keep recurring.
    let states: usize = dataset.schema().variables().iter().map(|variable| variable.arity()).sum();
    let tabulated = (states as f64 * states as f64 / 16.0).min(rows + 1.0).min(MOST_TABULATED);
    let terms: Vec<f64> = (0..tabulated as usize).map(|count| x_ln_x(count as f64)).collect();
    let term = |&count: &u32| {
        terms.get(count as usize).copied().unwrap_or_else(|| x_ln_x(f64::from(count)))
    };
    let sum_terms = |counts: &[u32]| counts.iter().map(term).sum::<f64>();
    let margins: Vec<f64> =
        (0..n).map(|variable| sum_terms(dataset.state_counts(variable))).collect();
    let whole = x_ln_x(rows);
    // The longest rows go first, so that the threads end together.
    let mut information =
        control.map_with(&mut control.per_thread(Vec::new), n, |table, done| {
            let a = n - 1 - done;
            control.phase(
                "Measuring each pair of variables",
                Some(1.0 - (a * a) as f64 / (n * n) as f64),
            );
            let with = |b: usize| {
                pairs.count(a, b, table);
                (sum_terms(table) - margins[a] - margins[b] + whole) / rows
            };
            Ok((0..a).map(with).collect::<Vec<f64>>())
        })?;
    information.reverse();
    Ok(information)
}

/// As [`mutual_information`], from the statistics of the score's own tests.
fn tested_information(problem: Problem, control: &Control) -> Result<Vec<Vec<f64>>, Halt> {
    let dataset = problem.rows();
    with_testers(problem, &SkeletonOptions::default(), control, |mut testers| {
        control.map_with(&mut testers, dataset.width(), |tester, a| {
            let (lower, mut information): (Vec<usize>, _) = ((0..a).collect(), Vec::new());
            let per_statistic = 0.5 / dataset.rows() as f64;
            tester.test_each(a, &lower, &[], &mut |_, test| {
                information.push(test.statistic * per_statistic)
            });
            Ok(information)
        })
    })
}

/// Prim's algorithm, which suits a graph with every edge. Each tree is directed away from its
/// first variable.
fn spanning_forest(information: &[Vec<f64>], constraints: &Constraints) -> Vec<(usize, usize)> {
    let unlinked = |variable| Outsider { variable, link: None, weight: INDEPENDENT };
    let mut outside: Vec<Outsider> = (0..information.len()).map(unlinked).collect();
    let (mut arcs, mut next) = (Vec::new(), 0);
    while !outside.is_empty() {
        let Outsider { variable, link, .. } = outside.remove(next);
        arcs.extend(link.map(|from| (from, variable)));
        next = link_to(variable, &mut outside, information, constraints);
    }
    arcs
}

/// A variable not yet in the forest, with its strongest link into it.
struct Outsider {
    variable: usize,
    link: Option<usize>,
    weight: f64,
}

/// Offers each outsider a link to `joined`. Returns the place of the first of the best linked.
#[inline(never)]
fn link_to(
    joined: usize,
    outside: &mut [Outsider],
    information: &[Vec<f64>],
    constraints: &Constraints,
) -> usize {
    let mut best = (0, INDEPENDENT);
    for (place, other) in outside.iter_mut().enumerate() {
        let weight = information[joined.max(other.variable)][joined.min(other.variable)];
        if weight > other.weight && constraints.allows(joined, other.variable) {
            (other.link, other.weight) = (Some(joined), weight);
        }
        if other.weight > best.1 {
            best = (place, other.weight);
        }
    }
    best.0
}

/// Where knowledge tells directions apart, the best tree is a branching rather than a spanning tree.
fn directed_forest(information: &[Vec<f64>], constraints: &Constraints) -> Vec<(usize, usize)> {
    let parents = heaviest_branching(information.len(), |from, to| {
        let required = constraints.required().parents(to);
        let Some(from) = from else { return required.is_empty().then_some(INDEPENDENT) };
        let open = if required.is_empty() {
            constraints.allows(from, to)
        } else {
            required.contains(from)
        };
        open.then(|| information[from.max(to)][from.min(to)])
    });
    parents.into_iter().enumerate().filter_map(|(to, from)| Some((from?, to))).collect()
}
