//! Forward selection by least squares.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::count::long_dot;
use dagsmith_core::dataset::Term;
use dagsmith_core::math::{Cholesky, Matrix, add_multiple};

use super::glm::times;
use super::sheet::Sheet;

const PASSES: usize = 4;
/// A column is passed over if the others leave less than this share of it.
const LEAST_NEW: f64 = 1e-7;

/// A least-squares fit that grows a column at a time.
pub struct Forward<'a> {
    pub sheet: &'a Sheet<'a>,
    pub weights: &'a [f64],
    roots: Vec<f64>,
    /// Orthonormal. They and the residuals are multiplied by the `roots` of the weights.
    basis: Vec<Vec<f64>>,
    residuals: Vec<f64>,
    rows_per_case: f64,
}

impl<'a> Forward<'a> {
    pub fn new(
        sheet: &'a Sheet,
        (response, weights): (Vec<f64>, &'a [f64]),
        terms: &[Term],
        control: &Control,
    ) -> Result<Self, Halt> {
        let known = response.into_iter().map(|own| if own.is_nan() { 0.0 } else { own });
        let roots = Vec::from_iter(weights.iter().map(|own| own.sqrt()));
        let residuals = times(&sheet.centred(known.collect(), weights), &roots);
        let rows_per_case = sheet.rows_per_case(weights);
        let mut this = Self { sheet, weights, basis: Vec::new(), residuals, roots, rows_per_case };
        this.add(this.unit_part(this.roots.clone()));
        for term in terms {
            control.check()?;
            this.add(this.unit_part(this.column(term)));
        }
        Ok(this)
    }

    pub fn column(&self, term: &Term) -> Vec<f64> {
        times(&self.sheet.regressor(term, self.weights), &self.roots)
    }

    /// What the basis leaves of a column, with a length of 1. `None` if that is nothing.
    pub fn unit_part(&self, mut column: Vec<f64>) -> Option<Vec<f64>> {
        for earlier in &self.basis {
            let along = long_dot(earlier, &column);
            add_multiple(&mut column, -along, earlier);
        }
        let left = long_dot(&column, &column);
        (left > LEAST_NEW * self.rows())
            .then(|| column.iter().map(|own| own / left.sqrt()).collect())
    }

    pub fn rows(&self) -> f64 {
        long_dot(&self.roots, &self.roots)
    }

    pub fn add(&mut self, column: Option<Vec<f64>>) {
        if let Some(column) = column {
            let along = long_dot(&column, &self.residuals);
            add_multiple(&mut self.residuals, -along, &column);
            self.basis.push(column);
        }
    }

    /// The chi-squared statistic of a column. It is too low unless the column is orthogonal to the basis.
    pub fn statistic(&self, column: &[f64]) -> f64 {
        let (along, squares) =
            (long_dot(column, &self.residuals), long_dot(&self.residuals, &self.residuals));
        let free_rows = self.rows() - self.basis.len() as f64;
        let noise = (squares / free_rows.max(1.0)).max(LEAST_NEW);
        along * along / long_dot(column, column).max(LEAST_NEW) / noise / self.rows_per_case
    }

    /// The most promising first.
    pub fn ranked<'t>(
        &self,
        terms: &'t [Term],
        control: &Control,
    ) -> Result<Vec<(f64, &'t Term)>, Halt> {
        let mut ranked = control.map(terms.len(), |place| {
            Ok((self.statistic(&self.column(&terms[place])), &terms[place]))
        })?;
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Ok(ranked)
    }

    /// At most so many of the candidates, each of which pays its price.
    pub fn take(
        &mut self,
        candidates: &[Term],
        (price, most): (f64, usize),
        control: &Control,
    ) -> Result<Vec<Term>, Halt> {
        let mut taken = Vec::new();
        for _ in 0..PASSES {
            let before = taken.len();
            for (_, term) in
                self.ranked(candidates, control)?.into_iter().take_while(|own| own.0 > price / 8.0)
            {
                control.check()?;
                let part =
                    (taken.len() < most).then(|| self.unit_part(self.column(term))).flatten();
                let paying = part.filter(|own| self.statistic(own) > price);
                taken.extend(paying.is_some().then(|| term.clone()));
                self.add(paying);
            }
            if taken.len() == before {
                break;
            }
        }
        Ok(taken)
    }

    /// Whether the columns leave anything of the response.
    pub fn has_noise(&self) -> bool {
        long_dot(&self.residuals, &self.residuals) > LEAST_NEW * self.rows()
    }

    /// The score statistic of some further terms, which holds however the noise's spread varies, and its degrees of freedom.
    pub fn robust_statistic(&self, terms: &[Term]) -> (f64, usize) {
        let parts = terms.iter().filter_map(|term| self.unit_part(self.column(term)));
        let scores = Vec::from_iter(parts.map(|own| times(&own, &self.residuals)));
        let per_row = Vec::from_iter(self.weights.iter().map(|own| 1.0 / own.max(1.0)));
        let spreads = Matrix::from_fn(scores.len(), |a, b| {
            long_dot(&times(&scores[a], &per_row), &scores[b])
        });
        let mut sums = Vec::from_iter(scores.iter().map(|own| own.iter().sum()));
        (Cholesky::of(&spreads).explained(&mut sums), scores.len())
    }
}
