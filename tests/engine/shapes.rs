//! The additive score, on numbers that are skewed, curved, mistyped, or act together.

use dagsmith_core::dataset::{Dataset, Kind, Values, Variable, Weighting};
use dagsmith_core::graph::{Constraints, ParentSet};
use dagsmith_core::math::Random;
use dagsmith_core::score::{BoundedScores, Candidates, FamilyScores, Score};
use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::{Linear, answer, edges_of, name, normals, rows_of, shd};

fn learned(fields: Value, table: &str) -> Value {
    run(with(json!({"task": "learn", "timeLimit": 3600}), fields), &mut source(table))
}

/// Each column takes up to three earlier ones, through curves and a product.
fn curved(variables: usize, rows: usize, seed: u64) -> Linear {
    let curves: [fn(f64) -> f64; 4] =
        [|x| 0.7 * x * x, |x| 1.3 * libm::tanh(2.0 * x), |x| 1.6 * x.abs(), |x| x];
    let (random, mut table) =
        (&mut Random::new(seed, 0), Linear { columns: Vec::new(), arcs: Vec::new() });
    for child in 0..variables {
        let parents = Vec::from_iter(random.permutation(child).into_iter().take(random.below(4)));
        let mut column = normals(rows, seed, 1 + child as u64);
        for &parent in &parents {
            let (curve, slope) = (curves[random.below(4)], 0.6 + 0.4 * random.unit());
            column
                .iter_mut()
                .zip(&table.columns[parent])
                .for_each(|(y, &x)| *y += slope * curve(x));
            table.arcs.push([name(parent), name(child)]);
        }
        if let [a, b] = parents[..] {
            (0..rows)
                .for_each(|row| column[row] += 0.6 * table.columns[a][row] * table.columns[b][row]);
        }
        let mean = column.iter().sum::<f64>() / rows as f64;
        let deviation =
            (column.iter().map(|x| (x - mean) * (x - mean)).sum::<f64>() / rows as f64).sqrt();
        table.columns.push(column.iter().map(|x| (x - mean) / deviation).collect());
    }
    table
}

/// The first column is cut into three states.
fn dataset_of(table: &Linear) -> Dataset {
    let column = |(at, numbers): (usize, &Vec<f64>)| {
        let category = Variable::category(name(at), ["a", "b", "c"].map(String::from).into());
        let codes: Vec<u8> =
            numbers.iter().map(|&x| u8::from(x > -0.4) + u8::from(x > 0.4)).collect();
        match at {
            0 => (category, codes.into()),
            _ => (
                Variable { kind: Kind::Number, continuous: true, ..category },
                Values { numbers: numbers.clone(), ..codes.into() },
            ),
        }
    };
    Dataset::new(table.columns.iter().enumerate().map(column).collect(), Weighting::Equal)
}

#[test]
fn skew_slips_and_curves_cost_few_errors_where_the_straight_score_makes_many() {
    let mut errors = [[0.0; 2]; 4];
    for seed in 0..6 {
        let (straight, bent, random) =
            (Linear::new(9, 800, seed), curved(9, 800, seed), &mut Random::new(seed, 99));
        let tables = [
            (straight.csv(|_, x| x.to_string()), &straight),
            (straight.csv(|_, x| libm::exp(x).to_string()), &straight),
            (
                straight.csv(|_, x| {
                    ((5.0 + x) * if random.below(200) == 0 { 10.0 } else { 1.0 }).to_string()
                }),
                &straight,
            ),
            (bent.csv(|_, x| x.to_string()), &bent),
        ];
        for (errors, (csv, truth)) in errors.iter_mut().zip(tables) {
            let scores = [json!({}), json!({"score": {"name": "bic-g", "penalty": 1.5}})];
            errors
                .iter_mut()
                .zip(scores)
                .for_each(|(sum, score)| *sum += shd(&learned(score, &csv), &truth.arcs));
        }
    }
    let [straight, others @ ..] = errors;
    assert!(straight[0] <= straight[1] + 2.0, "{errors:?}");
    assert!(
        others.iter().all(|own| own[0] <= straight[0] + 6.0 && 3.0 * own[0] < own[1]),
        "{errors:?}"
    );
}

#[test]
fn straight_lines_with_lopsided_noise_are_not_turned_round() {
    for seed in 0..5 {
        let table = rows_of(["a", "b", "c", "d"], (1500, seed), |random| {
            let [a, b, c, d] = [(); 4].map(|()| -libm::log(1.0 - random.unit()));
            [a, b, a + b + c, 0.7 * (a + b + c) + d]
        });
        let report = learned(json!({}), &table);
        assert_eq!(report["arcs"], json!([["a", "c"], ["b", "c"], ["c", "d"]]));
    }
}

#[test]
fn the_reference_shapes_are_found() {
    let Some(corpus) = Corpus::find() else { return };
    let truth: Value =
        serde_json::from_slice(&std::fs::read(corpus.0.join("shapes/truth.json")).unwrap())
            .unwrap();
    let (mut all, mut straight) = (0.0, 0.0);
    for case in items(&truth["cases"]) {
        let table = &mut open(&corpus.0.join(format!("shapes/{}.csv", text(&case["dataset"]))));
        let report = run(json!({"task": "learn", "timeLimit": 3600}), table);
        assert_eq!(report["status"], "optimal");
        all += shd(&report, &case["truth"]);
        straight += if case["kind"] == "straight" { shd(&report, &case["truth"]) } else { 0.0 };
    }
    assert!(all <= 100.0 && straight <= 22.0, "{all} and {straight}");
}

#[test]
fn every_learner_finds_the_waves_and_the_report_says_what_their_shape_decides() {
    for algorithm in ["exact", "astar", "ilp", "order", "tabu", "ges", "mmhc", "pc"] {
        let report =
            run(json!({"task": "learn", "algorithm": algorithm}), &mut answer("waves.csv"));
        assert_eq!(
            edges_of(&report),
            ["across-angle", "across-lift", "angle-up", "lift-up"],
            "{algorithm}"
        );
    }
    let report = run(json!({"task": "learn"}), &mut answer("waves.csv"));
    assert_eq!(report["directedByShape"], json!([["angle", "across"], ["angle", "up"]]));
    assert_eq!(
        [items(&report["cpdag"]["undirected"]).len(), items(&report["pdag"]["undirected"]).len()],
        [2, 0]
    );
    assert!(
        items(&report["shapes"])
            .contains(&json!({"from": "across", "to": "lift", "curved": true, "dependsOn": []}))
    );
    assert!(items(&report["slopes"]).iter().all(|slope| slope["from"] == "up"));
}

#[test]
fn straight_lines_decide_no_direction() {
    let decided = |seed: &u64| {
        !learned(json!({}), &Linear::new(6, 500, *seed).csv(|_, x| x.to_string()))["directedByShape"].is_null()
    };
    assert!((0..40).filter(decided).count() <= 1);
}

#[test]
fn few_rows_of_many_unrelated_numbers_give_few_arcs() {
    let arcs = |seed: u64| {
        let table = Linear {
            columns: (0..80).map(|stream| normals(25, seed, stream)).collect(),
            arcs: Vec::new(),
        };
        items(&learned(json!({"algorithm": "tabu"}), &table.csv(|_, x| x.to_string()))["arcs"])
            .len()
    };
    let found: Vec<usize> = (0..10).map(arcs).collect();
    assert!(found.iter().sum::<usize>() <= 20 && found.iter().all(|&arcs| arcs <= 8), "{found:?}");
}

/// The log-likelihood of a least-squares fit, less a constant, by Gram-Schmidt on the rows themselves.
fn fit(columns: Vec<Vec<f64>>) -> f64 {
    let (dot, rows) =
        (|a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>(), columns[0].len());
    let mut basis = vec![vec![1.0; rows]];
    for mut column in columns {
        for earlier in &basis {
            let share = dot(&column, earlier) / dot(earlier, earlier);
            column.iter_mut().zip(earlier).for_each(|(x, e)| *x -= share * e);
        }
        basis.push(column);
    }
    -(rows as f64) / 2.0 * libm::log(dot(&basis[basis.len() - 1], &basis[basis.len() - 1]))
}

#[test]
fn a_family_scores_its_regression_on_the_rows_less_its_prices() {
    let mut with_terms = 0;
    for seed in 0..8 {
        let data = dataset_of(&curved(5, 300, seed));
        let score = Score::default_for(&data).on(&data);
        let (shapes, price) = (score.shapes().unwrap(), 1.5 * libm::log(300.0) / 2.0);
        if shapes.codings.iter().any(|own| own.has_outliers) {
            continue;
        }
        let row = |line| {
            Vec::from_iter(
                (0..5).map(|at| data.values(at).standard(line, &shapes.codings[at].normalizer)),
            )
        };
        let rows: Vec<Vec<f64>> = (0..300).map(row).collect();
        let column =
            |value: &dyn Fn(&[f64]) -> f64| Vec::from_iter(rows.iter().map(|row| value(row)));
        for child in 1..5 {
            let parents: ParentSet = (0..5).filter(|&other| other != child).collect();
            let mut columns = vec![
                column(&|row| f64::from(row[0] == 1.0)),
                column(&|row| f64::from(row[0] == 2.0)),
            ];
            columns.extend(parents.iter().skip(1).map(|parent| column(&|row| row[parent])));
            let mut prices = vec![1.0; columns.len()];
            for term in score.terms(child, &parents) {
                columns.push(column(&|row| term.value(&shapes.codings, row)));
                prices.push(
                    4.0 / 3.0
                        * shapes.terms[child]
                            .iter()
                            .find(|own| own.term == *term)
                            .unwrap()
                            .inflation,
                );
                with_terms += 1;
            }
            columns.push(column(&|row| row[child]));
            let paid: f64 = prices
                .iter()
                .enumerate()
                .map(|(earlier, own)| price * own * 300.0 / (297.5 - earlier as f64))
                .sum();
            let expected = fit(columns) - fit(vec![column(&|row| row[child])]) - paid;
            assert_close(
                score.family(child, &parents) - score.family(child, &ParentSet::default()),
                expected,
                1e-6,
                seed,
            );
        }
    }
    assert!(with_terms > 30, "{with_terms}");
}

#[test]
fn exact_search_matches_the_best_of_all_orders() {
    for seed in 0..12 {
        let (table, limit) = (curved(6, 250, seed), 1 + seed as usize % 5);
        let data = dataset_of(&table);
        let score = Score::default_for(&data).on(&data);
        assert!(!score.is_equivalent());
        let family = |child: usize, set: usize| {
            score.family(child, &(0..6).filter(|at| set >> at & 1 == 1).collect())
        };
        let families: Vec<Vec<f64>> = (0..6)
            .map(|child| (0..64).map(|set| family(child, set & !(1 << child))).collect())
            .collect();
        let best =
            crate::numbers::best_of_all(63, &|child, set| families[child][set], limit as u32);
        let csv = table.csv(|at, x| {
            if at == 0 {
                ["a", "b", "c"][usize::from(x > -0.4) + usize::from(x > 0.4)].into()
            } else {
                x.to_string()
            }
        });
        for algorithm in ["exact", "astar", "ilp"] {
            let report = learned(json!({"algorithm": algorithm, "maxParents": limit}), &csv);
            assert_eq!(report["status"], "optimal");
            assert_close(number(&report["score"]), best, 1e-9, algorithm);
        }
    }
}

#[test]
fn the_bound_leaves_the_families_that_scoring_them_all_does() {
    for seed in 0..16 {
        let data = dataset_of(&curved(9, [60, 300][seed as usize % 2], seed));
        let (score, control) = (Score::default_for(&data).on(&data), &control());
        let rules = Constraints::unconstrained(9, 8);
        let kept = |scores: &mut dyn FamilyScores| {
            scores.raise_to(8, control).unwrap();
            let candidates = Candidates::new(scores, rules.clone(), control).unwrap();
            let sets = |child: usize| {
                std::collections::BTreeSet::from_iter(
                    candidates.of(child).iter().map(|own| own.parents.clone()),
                )
            };
            Vec::from_iter((0..9).map(sets))
        };
        let bound = score.superset_bound(8, control).unwrap().unwrap();
        let bounded = &mut BoundedScores::new(&*score, bound, &rules, control).unwrap();
        assert_eq!(kept(bounded), kept(&mut *score.family_scores(control).unwrap()), "{seed}");
    }
}

#[test]
fn threads_the_order_of_rows_and_counting_them_change_nothing() {
    let table = curved(6, 3000, 3)
        .csv(|at, x| format!("{:.3}", if at % 2 == 0 { libm::exp(x / 2.0) } else { x }));
    let (header, rows) = table.split_once('\n').unwrap();
    let twice = format!("{header}\n{rows}\n{rows}");
    let reports =
        [1, 3].map(|threads| on_threads(threads, || without_seconds(learned(json!({}), &twice))));
    assert_eq!(reports[0], reports[1]);
    let counted = format!(
        "{header},n{}",
        String::from_iter(rows.lines().rev().map(|row| format!("\n{row},2")))
    );
    let report = learned(json!({"prepare": {"counts": "n"}}), &counted);
    assert_eq!([&report["pdag"], &report["shapes"]], [&reports[0]["pdag"], &reports[0]["shapes"]]);
    assert_close(number(&report["score"]), number(&reports[0]["score"]), 1e-7, "the score");
}

/// At a true rate of 5%, more than 19 of 200 has a chance of 0.3%.
#[test]
fn tests_hold_their_level_beside_a_curved_and_skewed_common_cause() {
    let joined = |seed: &u64| {
        let table = rows_of(["x", "y", "z"], (400, *seed), |random| {
            let [x, y, z] = [(); 3].map(|()| random.normal());
            [z * z + x, libm::exp(0.5 * (z.abs() + z + y)), z]
        });
        let edges = edges_of(&learned(json!({"algorithm": "pc"}), &table));
        assert!(edges.contains(&"x-z".into()) && edges.contains(&"y-z".into()), "{edges:?}");
        edges.len() == 3
    };
    let count = (0..200).filter(joined).count();
    assert!(count <= 19, "{count}");
}
