//! Where one variable's blanks lie among the values of another.

use std::collections::BTreeMap;

use dagsmith_core::math::x_ln_x;
use serde::Serialize;
use ts_rs::TS;

use super::cells::Cells;

/// Of G². It is well past what the best of many values reaches by chance.
const LEAST_STATISTIC: f64 = 15.0;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Blanks {
    pub variable: String,
    pub rows: u32,
    /// The value of the other variable at which they gather most, if they do so beyond chance.
    pub gathered: Option<Gathering>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Gathering {
    /// A state, a bin or a number.
    pub value: String,
    /// The rows with that value, and those of them that are blank.
    pub rows: u32,
    pub blank: u32,
}

/// The log-likelihood of some rows under their own share of blanks.
fn fit(rows: u32, blank: u32) -> f64 {
    x_ln_x(blank.into()) + x_ln_x((rows - blank).into()) - x_ln_x(rows.into())
}

impl Blanks {
    pub fn of(own: &Cells, other: &Cells) -> Option<Self> {
        let (mut all, mut by_state, mut by_number) =
            ([0; 2], vec![[0; 2]; other.states().count()], BTreeMap::new());
        for (line, rows) in own.lines() {
            let at_number =
                other.number(line).map(|x| by_number.entry(x.to_bits()).or_insert([0; 2]));
            for tally in [&mut all, &mut by_state[other.state(line)]].into_iter().chain(at_number) {
                *tally = [tally[0] + rows, tally[1] + rows * u32::from(own.is_blank(line))];
            }
        }
        let statistic = |&Gathering { rows, blank, .. }: &Gathering| {
            let is_above =
                u64::from(blank) * u64::from(all[0]) > u64::from(all[1]) * u64::from(rows);
            let gain = fit(rows, blank) + fit(all[0] - rows, all[1] - blank) - fit(all[0], all[1]);
            if is_above { 2.0 * gain } else { 0.0 }
        };
        let numbers = by_number
            .into_iter()
            .filter(|(_, tally)| tally[1] > 0)
            .map(|(bits, tally)| (f64::from_bits(bits).to_string(), tally));
        // Of equals the last is taken, and a number says more than the bin that holds only it.
        let gathered = (other.states().map(String::from).zip(by_state).chain(numbers))
            .map(|(value, [rows, blank])| Gathering { value, rows, blank })
            .max_by(|a, b| statistic(a).total_cmp(&statistic(b)))
            .filter(|most| statistic(most) >= LEAST_STATISTIC);
        (all[1] > 0).then(|| Self { variable: own.variable.name.clone(), rows: all[1], gathered })
    }
}
