//! What is left of a variable once some others are allowed for, with the same slopes in every group of rows and an
//! intercept for each.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Rows, Unbinned};
use dagsmith_core::graph::ParentSet;
use dagsmith_core::math::ln_sum_exp;

use super::equations::EachRow;
use super::local::Design;
use super::logistic::{CONVERGED, logistic};
use super::regression::least_squares;

pub struct Residuals {
    /// One for a number, and one for each of a category's states but the first. `None` where the family has a gap.
    pub columns: Vec<Vec<Option<f64>>>,
    /// Of a number: the numbers of its family, itself included, each with its coefficient in the residual.
    pub coefficients: Vec<(usize, f64)>,
}

impl Residuals {
    /// A number's regression is linear, and a category's is logistic.
    pub fn new(
        cells: &[Unbinned],
        groups: &[Rows],
        (child, given): (usize, &ParentSet),
        control: &Control,
    ) -> Result<Self, Halt> {
        // The group comes after the variables in a row.
        let design = Design::empty().with_arity(cells.len(), Some(groups.len()));
        let design =
            given.iter().fold(design, |design, own| design.with_arity(own, cells[own].arity));
        let each_line = |visit: &mut dyn FnMut(usize, &[f64], f64)| {
            let mut row = vec![0.0; cells.len() + 1];
            for (group, rows) in groups.iter().enumerate() {
                row[cells.len()] = group as f64;
                for (step, (line, weight)) in rows.weighted().enumerate() {
                    control.check_step(step)?;
                    let read = |own: usize| cells[own].values[line].map(|value| row[own] = value);
                    if given.iter().chain([child]).try_for_each(read).is_some() {
                        visit(line, &row, weight.into());
                    }
                }
            }
            Ok(())
        };
        let rows: EachRow = &|visit| each_line(&mut |_, row, weight| visit(row, weight));
        let blank = vec![None; cells[child].values.len()];
        let Some(arity) = cells[child].arity else {
            let (slopes, mut column) =
                (least_squares(child, &design, rows, control)?.coefficients, blank);
            each_line(&mut |line, row, _| {
                column[line] = Some(row[child] - design.predict(&slopes, row))
            })?;
            let numbers = design.parents.iter().filter(|parent| parent.arity.is_none());
            let others = numbers.map(|parent| (parent.variable, -slopes[parent.place]));
            return Ok(Self {
                columns: vec![column],
                coefficients: others.chain([(child, 1.0)]).collect(),
            });
        };
        let states = logistic(
            child,
            vec![vec![0.0; design.width]; arity],
            &design,
            rows,
            CONVERGED,
            control,
        )?;
        let (mut columns, mut logits) = (vec![blank; arity.saturating_sub(1)], Vec::new());
        each_line(&mut |line, row, _| {
            logits.clear();
            logits.extend(states.iter().map(|slopes| design.predict(slopes, row)));
            let total = ln_sum_exp(logits.iter().copied());
            for (state, column) in (1..).zip(&mut columns) {
                column[line] = Some(
                    f64::from(row[child] as usize == state) - libm::exp(logits[state] - total),
                );
            }
        })?;
        Ok(Self { columns, coefficients: Vec::new() })
    }
}
