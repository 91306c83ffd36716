//! Least squares on rows that share a person's level or a trend.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Nuisance;

use super::cases::Cases;
use super::equations::Equations;
use super::local::Design;

/// So little of the levels is left in that a reading gets the slope that it has within people. A trait has no other, and
/// gets the slope of what the readings leave of the levels.
const LEFT_IN: f64 = 0.01;
const RIDGE: f64 = 1e-12;

pub struct Within {
    lines: Vec<usize>,
    /// By regressor and then the outcome: each case's value, without the levels and trends.
    columns: Vec<Vec<f64>>,
}

impl Within {
    pub fn new(
        cases: &Cases,
        child: usize,
        design: &Design,
        control: &Control,
    ) -> Result<Self, Halt> {
        let (dataset, lines) = (cases.dataset, cases.lines.clone());
        let _lease =
            control.memory().lease(8.0 * (design.width + 3) as f64 * lines.len() as f64)?;
        let (mut columns, mut case) = (vec![vec![0.0; lines.len()]; design.width + 1], 0);
        let mut read = |row: &[f64], _| {
            let cells = design.regressors(row).chain([(design.width, row[child])]);
            cells.for_each(|(place, value)| columns[place][case] = value);
            case += 1;
        };
        cases.each(&|_| 1, &mut read, control)?;
        let rows = Vec::from_iter(lines.iter().map(|&line| dataset.row_of(line)));
        for column in &mut columns[1..] {
            control.check()?;
            let cells = Vec::from_iter(rows.iter().copied().zip(column.iter().copied()));
            let fit = Nuisance::fit(dataset.design(), &cells);
            column
                .iter_mut()
                .zip(&rows)
                .for_each(|(own, &row)| *own -= (1.0 - LEFT_IN) * fit.at(row));
        }
        Ok(Self { lines, columns })
    }

    /// `weight` gives the rows of each line.
    pub fn coefficients(
        &self,
        design: &Design,
        weight: &dyn Fn(usize) -> u32,
        control: &Control,
    ) -> Result<Vec<f64>, Halt> {
        let (mut equations, mut terms) = (Equations::new(design, RIDGE), Vec::new());
        for (case, &line) in self.lines.iter().enumerate() {
            control.check_step(case)?;
            let rows = f64::from(weight(line));
            terms.clear();
            terms.extend(self.columns[..design.width].iter().map(|own| own[case]).enumerate());
            equations.add(&terms, rows, rows * self.columns[design.width][case]);
        }
        equations.solved(control)
    }
}
