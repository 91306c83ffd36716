//! Partial correlations on a network's edges, against formulas and by simulation.

use serde_json::{Value, json};

use crate::harness::*;
use crate::simulated::{csv_of, normals, texts};

fn weights(table: &str, arcs: Value) -> Value {
    run(json!({"task": "edge-weights", "arcs": arcs}), &mut source(table))
}

#[test]
fn two_categories_weigh_their_correlation_and_more_states_have_no_sign() {
    let report = weights("a,b,count\nx,u,10\nx,v,30\ny,u,30\ny,v,10", json!([["a", "b"]]));
    assert_close(number(&report["edges"][0]["weight"]), -0.5, 1e-8, "phi");
    assert_close(
        number(&report["variables"][0]["explained"]),
        1.0 - 0.75 * 79.0 / 78.0,
        1e-8,
        "R²",
    );
    assert_close(number(&report["variables"][1]["strength"]), 0.5, 1e-8, "strength");

    // Against two states, the highest correlation is Cramér's V.
    let table = "a,b,count\nx,u,10\nx,v,30\ny,u,30\ny,v,10\nz,u,20\nz,v,20";
    let edge = &weights(table, json!([["a", "b"]]))["edges"][0];
    assert_close(number(&edge["weight"]), (20.0f64 / 120.0).sqrt(), 1e-8, "V");
    assert_eq!(edge["signed"], false);
}

/// Given z, the correlation of x and y is −1 / √5. `noise` draws what each has of its own.
fn coverage(
    rows: usize,
    noise: impl Fn(u64, u64) -> Vec<f64>,
    cell: impl Fn(usize, f64) -> String,
    people: usize,
) -> usize {
    let holds = |&seed: &u64| {
        let (z, [u, v]) = (normals(rows, seed, 0), [1, 2].map(|stream| noise(seed, stream)));
        let x = (0..rows).map(|row| cell(row, z[row] + u[row]));
        let y = (0..rows).map(|row| z[row] - u[row] / 2.0 + v[row]);
        let ids = (0..rows).map(|row| format!("p{}", row * people / rows)).collect();
        let table =
            csv_of(&[("id", ids), ("x", x.collect()), ("y", texts(y)), ("z", texts(z.clone()))]);
        let prepare = json!({"time": false, "level": (people < rows).then_some("pooled")});
        let job =
            json!({"task": "edge-weights", "arcs": [["x", "y"], ["z", "x"]], "prepare": prepare});
        let ends = &run(job, &mut source(table))["edges"][0]["interval"];
        (number(&ends[0])..number(&ends[1])).contains(&-(0.2f64.sqrt()))
    };
    (0..200).filter(holds).count()
}

#[test]
fn intervals_hold_the_truth_with_uneven_noise_gaps_and_people() {
    let (plain, written) = (|seed, stream| normals(300, seed, stream), |_, x: f64| x.to_string());
    let uneven = |seed, stream| {
        let scaled = |(row, own): (usize, f64)| own * if row * 7 % 5 == 0 { 2.2 } else { 1.0 };
        plain(seed, stream).into_iter().enumerate().map(scaled).collect()
    };
    let shared = |seed, stream| {
        let (own, levels) = (plain(seed, stream), plain(seed, stream + 10));
        (0..300).map(|row| own[row] / 2.0 + levels[row / 6]).collect()
    };
    let gappy =
        |row: usize, x: f64| if row.is_multiple_of(4) { String::new() } else { x.to_string() };
    let held = [
        coverage(300, uneven, written, 300),
        coverage(300, plain, gappy, 300),
        coverage(300, shared, written, 50),
    ];
    assert!(held.iter().all(|own| (180..=197).contains(own)), "{held:?} of 200");
}
