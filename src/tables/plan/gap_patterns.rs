//! Gaps that are no accident, so that being blank says something.

use dagsmith_core::dataset::{Binning, Distribution, Rows};
use dagsmith_core::math::{ln_chi_squared_tail, x_ln_x};

use super::column_plan::{ColumnPlan, GapPattern, Value};
use crate::table::{Table, TextColumn};

const NEARLY_EMPTY: f64 = 0.9;
/// The share of the entropy of being blank that the other column must explain, and the p-value that
/// it must reach. A weaker link is what "missing at random" allows for.
const EXPLAINED: f64 = 0.5;
const P_VALUE: f64 = 1e-6;

/// The other column's numbers are cut into this many bins.
const BINS: usize = 8;
const GAP: u8 = u8::MAX;
/// A large table is judged from evenly spaced lines, so that about this many cells are looked at.
const MOST_LOOKUPS: f64 = 2e8;
const MOST_LINES: usize = 20_000;

/// For each column, the pattern of its gaps if they have one. A column that `is_mark` of blanks explains none.
pub fn gap_patterns(
    table: &Table,
    plans: &[ColumnPlan],
    rows: &Rows,
    is_mark: impl Fn(usize) -> bool,
) -> Vec<Option<GapPattern>> {
    let included = || (0..plans.len()).filter(|&index| plans[index].included && !is_mark(index));
    let total = rows.total() as f64;
    let gaps: f64 = included().map(|index| f64::from(plans[index].gaps())).sum();
    if gaps == 0.0 {
        return vec![None; plans.len()];
    }
    let lookups = gaps / total * rows.lines.len() as f64 * included().count() as f64;
    let step = ((lookups / MOST_LOOKUPS) as usize).max(rows.lines.len() / MOST_LINES) + 1;
    let sample: Vec<(usize, u32)> = rows.weighted().step_by(step).collect();
    let coded: Vec<Coded> = included()
        .map(|index| Coded::new(index, &table.columns[index], &plans[index], &sample))
        .collect();
    let mut patterns = vec![None; plans.len()];
    for own in coded.iter().filter(|own| plans[own.column].gaps() > 0) {
        let blank: Vec<usize> = (0..sample.len()).filter(|&at| own.codes[at] == GAP).collect();
        let links = coded.iter().map(|other| (other.explains(&blank, &sample), other.column));
        let best = links.filter(|link| link.0 >= EXPLAINED).max_by(|a, b| a.0.total_cmp(&b.0));
        patterns[own.column] = if f64::from(plans[own.column].gaps()) >= NEARLY_EMPTY * total {
            Some(GapPattern::NearlyEmpty)
        } else {
            best.map(|(_, other)| GapPattern::FollowsColumn(other))
        };
    }
    patterns
}

/// A column's states or bins in the sampled lines.
struct Coded {
    column: usize,
    codes: Vec<u8>,
    /// The rows of each code but [`GAP`].
    totals: Vec<f64>,
}

impl Coded {
    fn new(column: usize, texts: &TextColumn, plan: &ColumnPlan, sample: &[(usize, u32)]) -> Self {
        let values: Vec<Value> =
            sample.iter().map(|&(line, _)| plan.value(texts.text_in(line))).collect();
        let numbers = values.iter().zip(sample).filter_map(|(value, &(_, rows))| match *value {
            Value::Number(number) => Some((number, rows)),
            _ => None,
        });
        let cuts = Distribution::new(numbers).cuts(&Binning::EqualCount(BINS));
        let code = |value: &Value| match *value {
            Value::Gap => GAP,
            Value::State(state) => state as u8,
            Value::Number(number) => {
                (plan.states.len() + cuts.partition_point(|&cut| cut < number)) as u8
            }
        };
        let codes: Vec<u8> = values.iter().map(code).collect();
        let mut totals = vec![0.0; plan.states.len() + cuts.len() + 1];
        for (&code, &(_, rows)) in codes.iter().zip(sample).filter(|(code, _)| **code != GAP) {
            totals[usize::from(code)] += f64::from(rows);
        }
        Self { column, codes, totals }
    }

    /// Where this column is not blank itself: the share of the entropy of being among `blank` that it
    /// explains (Theil's U), or 0 if that may be chance.
    fn explains(&self, blank: &[usize], sample: &[(usize, u32)]) -> f64 {
        let mut blanks = vec![0.0; self.totals.len()];
        for &at in blank.iter().filter(|&&at| self.codes[at] != GAP) {
            blanks[usize::from(self.codes[at])] += f64::from(sample[at].1);
        }
        let entropy = |(part, all): (&f64, &f64)| x_ln_x(*all) - x_ln_x(*part) - x_ln_x(all - part);
        let before = entropy((&blanks.iter().sum(), &self.totals.iter().sum()));
        let gain = before - blanks.iter().zip(&self.totals).map(entropy).sum::<f64>();
        let degrees = self.totals.iter().filter(|&&rows| rows > 0.0).count() as f64 - 1.0;
        let is_clear = gain > 0.0
            && degrees > 0.0
            && ln_chi_squared_tail(2.0 * gain, degrees) < libm::log(P_VALUE);
        if is_clear { gain / before } else { 0.0 }
    }
}
