//! Exact arc probabilities, by inclusion and exclusion over sets of sinks (Tian and He, 2009), in time 3ⁿ.
//!
//! Let A(v, U) be the weight of v's families within U, and F(U) that of all DAGs on U. The *term* of U and a further
//! set T is F(U) times A(v, U) for each v in T: the DAGs on both in which T are sinks. F is the alternating sum of the
//! terms. A second pass, from the whole set down, finds the probability that U is just the variables that do not descend
//! from v. Given that, v's family is drawn from those within U.
//!
//! No term exceeds the sum that it is part of, so in [`Wide`] arithmetic little cancels. Terms only shrink as T grows, so
//! one that is negligible ends its branch.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::Wide;
use dagsmith_core::score::Family;

use crate::exact::without_bit;

/// As a share of a sum, or as a probability.
const NEGLIGIBLE: f64 = 1e-19;
/// The sets that share this many of their highest bits are one task's to add to.
const BLOCK_BITS: usize = 6;
/// Sets that are worked on together.
const CHUNK: usize = 2048;

pub fn exact_posterior_bytes(variables: usize) -> f64 {
    (4.0 * variables as f64 + 24.0) * libm::exp2(variables as f64)
}

/// A variable that can follow a set, with the weight of its families there.
type Step = (usize, Wide);

/// For each variable and each set of the others: ln A, less the score of its best family.
struct FamilySums(Vec<Vec<f64>>);

impl FamilySums {
    fn new(lists: &[Vec<Family>], control: &Control) -> Result<Self, Halt> {
        let tables = control.map(lists.len(), |child| {
            control
                .phase("Summing each variable's families", Some(child as f64 / lists.len() as f64));
            let best = lists[child].iter().map(|family| family.score).fold(f64::MIN, f64::max);
            let mut sums = vec![Wide::ZERO; 1 << (lists.len() - 1)];
            for Family { score, parents } in &lists[child] {
                sums[without_bit(parents.iter().map(|parent| 1 << parent).sum(), child)] =
                    Wide::exp(score - best);
            }
            for bit in 0..lists.len() - 1 {
                control.check()?;
                for both in sums.chunks_exact_mut(2 << bit) {
                    let (without, with) = both.split_at_mut(1 << bit);
                    with.iter_mut().zip(without).for_each(|(with, without)| *with += *without);
                }
            }
            Ok(sums.iter().map(|sum| sum.ln()).collect())
        })?;
        Ok(Self(tables))
    }

    fn ln(&self, child: usize, set: usize) -> f64 {
        self.0[child][without_bit(set as u64, child)]
    }

    fn steps(&self, set: usize) -> Vec<Step> {
        let outside = (0..self.0.len()).filter(|child| set >> child & 1 == 0);
        outside
            .map(|child| (child, Wide::exp(self.ln(child, set))))
            .filter(|(_, weight)| weight.mantissa > 0.0)
            .collect()
    }

    /// Zeros in the units of each set's heaviest order. F is at least that, and at most n! times as much.
    fn empty_totals(&self, control: &Control) -> Result<Vec<Wide>, Halt> {
        let mut heaviest = vec![0.0; 1 << self.0.len()];
        for set in 1..heaviest.len() {
            if set % CHUNK == 0 {
                control.check()?;
            }
            let lasts = (0..self.0.len()).filter(|last| set >> last & 1 == 1);
            let weights =
                lasts.map(|last| heaviest[set ^ 1 << last] + self.ln(last, set ^ 1 << last));
            heaviest[set] = weights.fold(f64::NEG_INFINITY, f64::max);
        }
        Ok(heaviest.into_iter().map(|ln| Wide { mantissa: 0.0, ..Wide::exp(ln) }).collect())
    }
}

fn sets_of_size(variables: usize, size: usize) -> Vec<usize> {
    (0..1usize << variables).filter(|set| set.count_ones() as usize == size).collect()
}

/// F for every set.
fn total_weights(sums: &FamilySums, control: &Control) -> Result<Vec<Wide>, Halt> {
    let (n, mut totals) = (sums.0.len(), sums.empty_totals(control)?);
    let low_bits = n.saturating_sub(BLOCK_BITS);
    totals[0].mantissa = 1.0;
    for size in 0..n {
        control.phase("Summing over all networks", Some(0.5 * size as f64 / n as f64));
        for sets in sets_of_size(n, size).chunks(CHUNK) {
            let sources = control
                .map(sets.len(), |at| Ok((sets[at], totals[sets[at]], sums.steps(sets[at]))))?;
            let mut blocks: Vec<&mut [Wide]> = totals.chunks_mut(1 << low_bits).collect();
            control.map_mut(&mut blocks, |high, block| {
                for (set, total, steps) in sources
                    .iter()
                    .filter(|(set, total, _)| set >> low_bits & !high == 0 && total.mantissa > 0.0)
                {
                    let (low_steps, high_steps) =
                        steps.split_at(steps.partition_point(|step| step.0 < low_bits));
                    let sinks =
                        high_steps.iter().filter(|step| high >> (step.0 - low_bits) & 1 == 1);
                    let count = (high ^ set >> low_bits).count_ones();
                    if sinks.clone().count() == count as usize {
                        let term = sinks.fold(*total, |term, step| term * step.1);
                        let (place, sign) =
                            (set % (1 << low_bits), if count % 2 == 1 { 1.0 } else { -1.0 });
                        if count == 0 || add_term(&mut block[place], term, sign) {
                            add_terms(block, place, term, -sign, low_steps);
                        }
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(totals)
}

/// Returns whether it was worth adding.
#[inline]
fn add_term(total: &mut Wide, term: Wide, sign: f64) -> bool {
    let value = term.in_units(total.exponent);
    total.mantissa += sign * value;
    value > NEGLIGIBLE
}

/// Adds the terms with any of `steps` as further sinks.
fn add_terms(block: &mut [Wide], place: usize, term: Wide, sign: f64, steps: &[Step]) {
    for (at, &(sink, weight)) in steps.iter().enumerate() {
        let (place, term) = (place | 1 << sink, term * weight);
        if add_term(&mut block[place], term, sign) && at > 0 {
            add_terms(block, place, term, -sign, &steps[..at]);
        }
    }
}

/// The alternating sum of the terms, each times the weight of its completions in `rests`. Adds to `shares` the part that
/// has each variable.
fn sum_terms(
    rests: &[Wide],
    set: usize,
    term: Wide,
    sign: f64,
    steps: &[Step],
    shares: &mut [f64],
) -> f64 {
    let mut sum = 0.0;
    for (at, &(root, weight)) in steps.iter().enumerate() {
        let (set, term) = (set | 1 << root, term * weight);
        let probability = (term * rests[set]).in_units(0);
        let mut branch = sign * probability;
        if probability.abs() > NEGLIGIBLE && at > 0 {
            branch += sum_terms(rests, set, term, -sign, &steps[..at], shares);
        }
        shares[root] += branch;
        sum += branch;
    }
    sum
}

/// From, to and probability, for every ordered pair.
pub fn arc_probabilities(
    lists: &[Vec<Family>],
    control: &Control,
) -> Result<Vec<(usize, usize, f64)>, Halt> {
    let n = lists.len();
    let _lease = control.memory().lease(exact_posterior_bytes(n))?;
    let sums = FamilySums::new(lists, control)?;
    // From the largest sets down, F gives way to the weight of a set's completions, over that of all DAGs.
    let mut table = total_weights(&sums, control)?;
    let divided = |probability: f64, total: Wide| match total.mantissa > 0.0 {
        true => Wide { mantissa: probability / total.mantissa, exponent: -total.exponent },
        false => Wide::ZERO,
    };
    table[(1 << n) - 1] = divided(1.0, table[(1 << n) - 1]);
    let mut arcs = vec![0.0; n * n];
    for size in (0..n).rev() {
        control.phase("Summing over all networks", Some(1.0 - 0.5 * size as f64 / n as f64));
        let sets = sets_of_size(n, size);
        let tasks: Vec<&[usize]> = sets.chunks(sets.len().div_ceil(CHUNK / 8)).collect();
        let found = control.map(tasks.len(), |task| {
            let (mut rests, mut arcs) = (Vec::new(), vec![0.0; n * n]);
            for &set in tasks[task] {
                control.check()?;
                let mut shares = vec![0.0; n];
                rests.push(divided(
                    sum_terms(&table, set, table[set], 1.0, &sums.steps(set), &mut shares),
                    table[set],
                ));
                for (to, share) in
                    shares.into_iter().enumerate().filter(|(_, share)| share.abs() > NEGLIGIBLE)
                {
                    for from in (0..n).filter(|from| set >> from & 1 == 1) {
                        arcs[from * n + to] -=
                            share * libm::expm1(sums.ln(to, set ^ 1 << from) - sums.ln(to, set));
                    }
                }
            }
            Ok((rests, arcs))
        })?;
        for (sets, (rests, own)) in tasks.iter().zip(found) {
            sets.iter().zip(rests).for_each(|(&set, rest)| table[set] = rest);
            arcs.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
        }
    }
    let each = arcs.into_iter().enumerate().map(|(at, p)| (at / n, at % n, p.clamp(0.0, 1.0)));
    Ok(each.filter(|(from, to, _)| from != to).collect())
}
