//! MMPC against bnlearn's. The two differ in one thing: which of several equally strong variables
//! is admitted first. A plain MMPC with either rule reproduces that implementation exactly.

use std::collections::BTreeSet;

use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Constraints;
use dagsmith_core::score::{DegreesOfFreedom, IndependenceTest, IndependenceTester, indicators_of};
use dagsmith_learn::{Problem, SkeletonOptions, skeleton};

use crate::brute_force::members;
use crate::harness::*;
use crate::reference::edge_set;

/// Of equal values of `rank` (from ln p), the first in `order` is admitted.
fn plain_mmpc(data: &Dataset, order: &[usize], rank: fn(f64) -> f64) -> Vec<Vec<usize>> {
    let indicators = indicators_of(data, &control()).unwrap();
    let mut tester = IndependenceTester::new(data, &indicators, DegreesOfFreedom::Unadjusted);
    let mut weakest = |x: usize, y: usize, others: &[usize]| {
        let mut most = f64::NEG_INFINITY;
        for subset in 0..1 << others.len() {
            if most <= libm::log(0.05) {
                let given: Vec<usize> = members(subset).map(|place| others[place]).collect();
                tester
                    .test_each(x, &[y], &given, &mut |_, test| most = most.max(test.ln_p_value()));
            }
        }
        Some(rank(most)).filter(|_| most <= libm::log(0.05))
    };
    let neighbours = |x: usize| {
        let (mut chosen, mut open): (Vec<usize>, Vec<usize>) =
            (Vec::new(), order.iter().copied().filter(|&y| y != x).collect());
        loop {
            let ranked: Vec<(usize, f64)> =
                open.iter().filter_map(|&y| Some((y, weakest(x, y, &chosen)?))).collect();
            let Some(&(best, _)) = ranked.iter().min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            open = ranked.iter().map(|&(y, _)| y).filter(|&y| y != best).collect();
            chosen.push(best);
        }
        let others =
            |y: usize| chosen.iter().copied().filter(|&other| other != y).collect::<Vec<_>>();
        chosen.iter().copied().filter(|&y| weakest(x, y, &others(y)).is_some()).collect()
    };
    (0..data.width()).map(neighbours).collect()
}

fn mutual_edges<'a>(data: &'a Dataset, found: &[Vec<usize>]) -> BTreeSet<[&'a str; 2]> {
    let pairs = (0..found.len()).flat_map(|a| found[a].iter().map(move |&b| [a, b]));
    pairs
        .filter(|&[a, b]| a < b && found[b].contains(&a))
        .map(|pair| pair.map(|variable| data.schema().variables()[variable].name.as_str()))
        .collect()
}

#[test]
fn skeletons_differ_from_bnlearns_only_by_ties() {
    let Some(corpus) = Corpus::find() else { return };
    for case in corpus
        .cases("heuristics")
        .iter()
        .filter(|case| case["mmpc"]["cpu_seconds"].as_f64().is_some_and(|seconds| seconds < 3.0))
    {
        let data = corpus.dataset(case);
        let constraints = Constraints::unconstrained(data.width(), 8);
        let score = &*score_named("bdeu").on(&data);
        let problem = Problem { dataset: Some(&data), score, constraints: &constraints, seed: 1 };
        let ours = skeleton(problem, &SkeletonOptions::default(), &control()).unwrap();
        let ours =
            mutual_edges(&data, &ours.iter().map(|set| set.iter().collect()).collect::<Vec<_>>());
        let by_name: Vec<usize> = (0..data.width()).collect();
        let theirs = edge_set(&case["mmpc"]["edges"], false);
        // bnlearn compares p-values, which are all 0 below 1e-308, and then takes the first column.
        assert_eq!(
            mutual_edges(&data, &plain_mmpc(&data, data.schema().column_order(), libm::exp)),
            theirs,
            "{}",
            case["dataset"]
        );
        assert_eq!(
            mutual_edges(&data, &plain_mmpc(&data, &by_name, |ln_p| ln_p)),
            ours,
            "{}",
            case["dataset"]
        );
    }
}
