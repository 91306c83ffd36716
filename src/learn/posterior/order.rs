//! An order of the variables, weighted by all the networks that follow it (Friedman and Koller, 2003).

use dagsmith_core::math::{Random, inverse};

use super::weights::Weights;

/// Gibbs step: takes a variable out, and draws its place. Below 1, `coolness` flattens the weights.
pub fn relocate(
    order: &mut Vec<usize>,
    weights: &[Weights],
    coolness: f64,
    random: &mut Random,
    work: &mut usize,
) {
    let moved = order.remove(random.below(order.len()));
    order.push(moved);
    let places = inverse(order);
    order.pop();
    let mut ln_weights = weights[moved].by_place(&places, work);
    let mut following = vec![0.0; order.len()];
    let mut preceding = 0.0;
    for (place, &child) in order.iter().enumerate() {
        if let Ok(bit) = weights[child].candidates.binary_search(&moved) {
            let barred = weights[child].bits(|other| places[other] > place) ^ 1 << bit;
            let [without, mut with] = weights[child].sums(barred, 1 << bit, work);
            with += without;
            following[place] = with.ln();
            preceding += without.ln();
        }
        ln_weights[place + 1] += preceding;
    }
    let mut rest = 0.0;
    for place in (0..order.len()).rev() {
        rest += following[place];
        ln_weights[place] += rest;
    }
    ln_weights.iter_mut().for_each(|ln_weight| *ln_weight *= coolness);
    order.insert(random.by_ln_weight(&ln_weights), moved);
}

pub fn ln_weight(order: &[usize], weights: &[Weights]) -> f64 {
    let places = inverse(order);
    let of = |child: usize| {
        weights[child].sums(weights[child].bits(|other| places[other] > places[child]), 0, &mut 0)
            [0]
        .ln()
    };
    (0..order.len()).map(of).sum()
}

/// A family for each variable, from those before it.
pub fn draw_families(
    order: &[usize],
    weights: &[Weights],
    random: &mut Random,
    work: &mut usize,
) -> Vec<u64> {
    let places = inverse(order);
    let draw = |(child, own): (usize, &Weights)| {
        let barred = own.bits(|other| places[other] > places[child]);
        own.draw(|bits| bits & barred == 0, own.sums(barred, 0, work)[0], random)
    };
    weights.iter().enumerate().map(draw).collect()
}
