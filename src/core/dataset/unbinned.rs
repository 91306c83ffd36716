//! A variable's cells as the table has them: a number is in no bin, and nothing stands in a gap.

use super::bins::Distribution;
use super::rows::Rows;
use super::transform::Transform;

#[derive(Clone)]
pub struct Unbinned {
    /// `None` for a number or an ordered scale.
    pub arity: Option<usize>,
    /// A state or a number, for each line of the plan's dataset.
    pub values: Vec<Option<f64>>,
}

impl Unbinned {
    /// The values that are known in some rows, with their weights.
    pub fn known_in<'a>(&'a self, rows: &'a Rows) -> impl Iterator<Item = (f64, u32)> + Clone + 'a {
        rows.weighted().filter_map(|(line, weight)| Some((self.values[line]?, weight)))
    }

    /// With the numbers of each group replaced by the normal scores of their ranks in it, which have mean 0 and
    /// variance 1. A line in no group is a gap.
    pub fn standardised_within(&self, groups: &[Rows]) -> Self {
        let mut values = vec![None; self.values.len()];
        for rows in groups {
            if self.arity.is_some() {
                rows.lines.iter().for_each(|&line| values[line] = self.values[line]);
                continue;
            }
            let numbers = Distribution::new(self.known_in(rows));
            let scores = Transform::normal_scores(&numbers);
            let moment = |term: &dyn Fn(f64) -> f64| {
                let terms =
                    numbers.iter().map(|(x, weight)| f64::from(weight) * term(scores.apply(x)));
                terms.sum::<f64>() / numbers.rows() as f64
            };
            let mean = moment(&|score| score);
            let deviation = moment(&|score| (score - mean) * (score - mean)).sqrt().max(1e-9);
            for &line in &rows.lines {
                values[line] = self.values[line].map(|x| (scores.apply(x) - mean) / deviation);
            }
        }
        Self { arity: self.arity, values }
    }
}
