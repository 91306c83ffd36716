//! Slow, obvious answers that share no counting, scoring or search with the product.

use std::collections::BTreeMap;

use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::ParentSet;
use dagsmith_core::score::LocalScore;
use libm::{lgamma, log};

/// Each variable's parents as a bit mask.
pub type Masks = Vec<usize>;

pub fn members(mask: usize) -> impl Iterator<Item = usize> + Clone {
    (0..usize::BITS as usize).filter(move |bit| mask >> bit & 1 == 1)
}

/// By the recurrence of Kontkanen and Myllymäki (2007), where the product uses a different sum.
fn regret(categories: usize, rows: f64) -> f64 {
    let ln_power = |k: f64| if k == 0.0 { 0.0 } else { k * log(k / rows) };
    let term = |k: f64| {
        libm::exp(
            lgamma(rows + 1.0) - lgamma(k + 1.0) - lgamma(rows - k + 1.0)
                + ln_power(k)
                + ln_power(rows - k),
        )
    };
    let mut pair = (1.0, (0..=rows as usize).map(|k| term(k as f64)).sum::<f64>());
    for k in 1..categories {
        pair = (pair.1, pair.1 + rows / k as f64 * pair.0);
    }
    log(pair.0)
}

pub fn local_score(data: &Dataset, name: &str, ess: f64, child: usize, parents: usize) -> f64 {
    let variables = data.schema().variables();
    let (arity, rows) = (variables[child].arity(), data.rows() as f64);
    let mut table: BTreeMap<Vec<u8>, Vec<f64>> = BTreeMap::new();
    for row in 0..data.rows() {
        let key = members(parents).map(|parent| data.codes(parent)[row]).collect();
        table.entry(key).or_insert_with(|| vec![0.0; arity])
            [usize::from(data.codes(child)[row])] += 1.0;
    }
    let configurations: usize = members(parents).map(|parent| variables[parent].arity()).product();
    let (r, q) = (arity as f64, configurations as f64);
    let over_rows = |term: &dyn Fn(&[f64], f64) -> f64| {
        table.values().map(|counts| term(counts, counts.iter().sum())).sum::<f64>()
    };
    let dirichlet = |cell: f64| {
        over_rows(&|counts, total| {
            lgamma(r * cell) - lgamma(r * cell + total)
                + counts.iter().map(|n| lgamma(cell + n) - lgamma(cell)).sum::<f64>()
        })
    };
    let likelihood = over_rows(&|counts, total| {
        counts.iter().filter(|&&n| n > 0.0).map(|n| n * log(n / total)).sum()
    });
    match name {
        "bdeu" => dirichlet(ess / (q * r)),
        "bds" => dirichlet(ess / (table.len() as f64 * r)),
        "k2" => dirichlet(1.0),
        "loglik" => likelihood,
        "aic" => likelihood - q * (r - 1.0),
        "bic" => likelihood - q * (r - 1.0) * log(rows) / 2.0,
        "fnml" => likelihood - over_rows(&|_, total| regret(arity, total)),
        "qnml" => likelihood - regret(configurations * arity, rows) + regret(configurations, rows),
        _ => panic!("no score is called {name}"),
    }
}

fn is_acyclic(dag: &[usize]) -> bool {
    let placed = (0..dag.len()).fold(0, |placed, _| {
        (0..dag.len())
            .filter(|&node| dag[node] & !placed == 0)
            .fold(placed, |set, node| set | 1 << node)
    });
    placed == (1 << dag.len()) - 1
}

/// Every DAG on up to five variables.
pub fn all_dags(variables: usize) -> &'static [Masks] {
    static DAGS: [std::sync::OnceLock<Vec<Masks>>; 6] = [const { std::sync::OnceLock::new() }; 6];
    DAGS[variables].get_or_init(|| {
        let mut graphs = vec![Vec::new()];
        for child in 0..variables {
            let sets = (0..1usize << variables).filter(|set| set >> child & 1 == 0);
            graphs = graphs
                .iter()
                .flat_map(|start| sets.clone().map(move |set| [&start[..], &[set]].concat()))
                .collect();
        }
        graphs.retain(|graph| is_acyclic(graph));
        graphs
    })
}

/// The local score of every child with every set of parents.
pub fn all_scores(data: &Dataset, name: &str, ess: f64) -> Vec<Vec<f64>> {
    let n = data.width();
    (0..n)
        .map(|child| {
            (0..1usize << n)
                .map(|set| local_score(data, name, ess, child, set & !(1 << child)))
                .collect()
        })
        .collect()
}

/// The best score among the DAGs that are `allowed`.
pub fn optimum(scores: &[Vec<f64>], allowed: impl Fn(&Masks) -> bool) -> f64 {
    let total =
        |dag: &Masks| dag.iter().zip(scores).map(|(&parents, scores)| scores[parents]).sum::<f64>();
    all_dags(scores.len())
        .iter()
        .filter(|dag| allowed(dag))
        .map(total)
        .fold(f64::NEG_INFINITY, f64::max)
}

/// Random background knowledge, with its own check of a DAG.
pub struct Rules {
    pub limit: usize,
    pub required: Vec<(usize, usize)>,
    pub forbidden: Vec<(usize, usize)>,
    /// 0 is no tier.
    pub tiers: Vec<usize>,
}

impl Rules {
    pub fn none(variables: usize, limit: usize) -> Self {
        Self { limit, required: Vec::new(), forbidden: Vec::new(), tiers: vec![0; variables] }
    }

    pub fn random(variables: usize, limit: usize, seed: u64) -> Self {
        let mut random = dagsmith_core::math::Random::new(seed, 1);
        let mut arcs = |most: usize| {
            (0..random.below(most + 1))
                .map(|_| random.permutation(variables))
                .map(|pair| (pair[0], pair[1]))
                .collect()
        };
        let (required, forbidden) = (arcs(2), arcs(3));
        let depth = 1 + 3 * random.below(2);
        Self {
            limit,
            required,
            forbidden,
            tiers: (0..variables).map(|_| random.below(depth)).collect(),
        }
    }

    pub fn admit(&self, dag: &Masks) -> bool {
        let has = |&(from, to): &(usize, usize)| dag[to] >> from & 1 == 1;
        let in_order = |to: usize| {
            self.tiers[to] == 0 || members(dag[to]).all(|from| self.tiers[from] <= self.tiers[to])
        };
        self.required.iter().all(has)
            && !self.forbidden.iter().any(has)
            && (0..dag.len()).all(|to| dag[to].count_ones() as usize <= self.limit && in_order(to))
    }

    pub fn to_json(&self) -> serde_json::Value {
        let name = |variable: usize| format!("v{variable:02}");
        let arcs = |arcs: &[(usize, usize)]| {
            arcs.iter().map(|&(from, to)| [name(from), name(to)]).collect::<Vec<_>>()
        };
        let tier = |tier: usize| {
            (0..self.tiers.len())
                .filter(|&variable| self.tiers[variable] == tier)
                .map(name)
                .collect::<Vec<_>>()
        };
        serde_json::json!({"required": arcs(&self.required), "forbidden": arcs(&self.forbidden), "tiers": [tier(1), tier(2), tier(3)]})
    }
}

/// The masks of a report's arcs between columns v00, v01, ….
pub fn masks_of(arcs: &serde_json::Value, variables: usize) -> Masks {
    let index = |name: &serde_json::Value| name.as_str().unwrap()[1..].parse::<usize>().unwrap();
    let mut masks = vec![0; variables];
    arcs.as_array().unwrap().iter().for_each(|arc| masks[index(&arc[1])] |= 1 << index(&arc[0]));
    masks
}

#[test]
fn the_number_of_dags_is_the_known_one() {
    assert_eq!([1, 2, 3, 4, 5].map(|variables| all_dags(variables).len()), [1, 3, 25, 543, 29281]);
}

/// A score that has nothing but the three methods which define one.
pub struct Tabulated(pub Vec<Vec<f64>>);

impl LocalScore for Tabulated {
    fn variables(&self) -> usize {
        self.0.len()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        self.0[child][parents.iter().map(|parent| 1 << parent).sum::<usize>()]
    }

    fn is_equivalent(&self) -> bool {
        false
    }
}

pub fn sets_of(masks: &[usize]) -> Vec<ParentSet> {
    masks.iter().map(|&mask| members(mask).collect()).collect()
}

/// The arcs of `dag` between columns v00, v01, ….
pub fn arcs_of(dag: &Masks) -> Vec<[String; 2]> {
    let arcs = (0..dag.len()).flat_map(|to| members(dag[to]).map(move |from| [from, to]));
    arcs.map(|arc| arc.map(|end| format!("v{end:02}"))).collect()
}

/// The edges and the v-structures, which equivalent DAGs share and no others do (Verma and Pearl, 1990).
pub fn class_of(dag: &Masks) -> Vec<[usize; 3]> {
    let has = |from: usize, to: usize| dag[to] >> from & 1 == 1;
    let pairs = (0..dag.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let marks = |(a, b): (usize, usize)| match has(a, b) || has(b, a) {
        true => vec![[a, b, usize::MAX]],
        false => (0..dag.len()).filter(|&c| has(a, c) && has(b, c)).map(|c| [a, b, c]).collect(),
    };
    pairs.flat_map(marks).collect()
}

/// Every DAG that the rules admit, with its score.
pub fn scored_dags(table: &str, score: &str, rules: &Rules) -> Vec<(&'static Masks, f64)> {
    let scores = all_scores(&crate::harness::dataset_of_csv(table), score, 1.0);
    let admitted = all_dags(scores.len()).iter().filter(|dag| rules.admit(dag));
    admitted
        .map(|dag| (dag, dag.iter().enumerate().map(|(child, &set)| scores[child][set]).sum()))
        .collect()
}

/// A table of five variables, rules that some DAG meets, those DAGs with their scores, and a job for them.
pub fn ruled_cases(
    count: u64,
) -> impl Iterator<Item = (String, Vec<(&'static Masks, f64)>, serde_json::Value)> {
    (0..count).filter_map(|seed| {
        let (at, limit) = (seed as usize, 1 + seed as usize % 4);
        let table = crate::harness::random_csv(5, [15, 60, 400, 10_000, 100][at % 5], 3, seed);
        let rules = if seed % 3 == 0 { Rules::none(5, limit) } else { Rules::random(5, limit, seed) };
        let score = ["bdeu", "bic", "bdeu", "k2", "bdeu", "qnml", "bdeu"][at % 7];
        let dags = scored_dags(&table, score, &rules);
        let job = serde_json::json!({"score": {"name": score}, "maxParents": limit, "constraints": rules.to_json(), "seed": seed});
        (!dags.is_empty()).then_some((table, dags, job))
    })
}
