//! The columns through which a variable can enter a regression, and products of them.

use smallvec::SmallVec;

use super::normalizer::Normalizer;

/// Each column has mean 0 and variance 1 in the table.
#[derive(Clone, Debug)]
pub enum Basis {
    /// An indicator of each state, whose shares of the rows these are.
    States(Vec<f64>),
    /// The number itself, and then its curves. A curve is given at evenly spaced points from the first of the `ends`
    /// to the second. It is straight between them, and goes on straight beyond them.
    Curves { ends: [f64; 2], curves: Vec<Vec<f64>> },
}

impl Basis {
    pub fn columns(&self) -> usize {
        match self {
            Self::States(shares) => shares.len(),
            Self::Curves { curves, .. } => 1 + curves.len(),
        }
    }

    /// Those that a straight fit has: the number, or each state that occurs but the first.
    pub fn straight(&self) -> Vec<usize> {
        match self {
            Self::States(shares) => {
                (0..shares.len()).filter(|&at| shares[at] > 0.0).skip(1).collect()
            }
            Self::Curves { .. } => vec![0],
        }
    }

    /// `value` is a state, or a number in standard units.
    #[inline]
    pub fn column(&self, column: usize, value: f64) -> f64 {
        match self {
            Self::States(shares) => {
                let (share, is_met) = (shares[column], value as usize == column);
                (f64::from(is_met) - share) / (share * (1.0 - share)).sqrt().max(1e-9)
            }
            Self::Curves { .. } if column == 0 => value,
            Self::Curves { ends, curves } => interpolated(&curves[column - 1], *ends, value),
        }
    }

    /// [`Self::column`] of many values, each then `converted`.
    #[inline]
    pub fn column_of<T>(
        &self,
        column: usize,
        values: impl Iterator<Item = f64>,
        converted: impl Fn(f64) -> T,
    ) -> Vec<T> {
        match self {
            Self::States(_) => {
                let [other, own] =
                    [column + 1, column].map(|state| self.column(column, state as f64));
                values
                    .map(|value| converted(if value == column as f64 { own } else { other }))
                    .collect()
            }
            Self::Curves { .. } if column == 0 => values.map(converted).collect(),
            Self::Curves { ends, curves } => values
                .map(|value| converted(interpolated(&curves[column - 1], *ends, value)))
                .collect(),
        }
    }
}

/// A curve of [`Basis::Curves`] at a value.
#[inline]
pub fn interpolated(curve: &[f64], [low, high]: [f64; 2], value: f64) -> f64 {
    let place = (value - low) * ((curve.len() - 1) as f64 / (high - low));
    let below = (place as i32).clamp(0, curve.len() as i32 - 2);
    let (from, to) = (curve[below as usize], curve[below as usize + 1]);
    from + (place - f64::from(below)) * (to - from)
}

/// All that turns a variable's cells into columns.
#[derive(Clone, Debug)]
pub struct Coding {
    pub normalizer: Normalizer,
    pub basis: Basis,
    /// Whether it is a straight sum of other variables and of noise that is no bell curve. It is then in no score's terms.
    pub is_straight: bool,
    /// Whether the table has any.
    pub has_outliers: bool,
    /// What no answer should pass: 0 below an amount, and the ends of an ordered scale.
    pub bounds: [f64; 2],
    /// Whether the table has only whole numbers.
    pub is_whole: bool,
}

impl Coding {
    /// With nothing known beyond these.
    pub fn new(normalizer: Normalizer, basis: Basis) -> Self {
        let bounds = Normalizer::IDENTITY.fences;
        Self { normalizer, basis, is_straight: false, has_outliers: false, bounds, is_whole: false }
    }

    pub fn bounded(&self, number: f64) -> f64 {
        number.max(self.bounds[0]).min(self.bounds[1])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Factor {
    pub variable: usize,
    /// Of its [`Basis`].
    pub column: usize,
}

/// What a regression has beyond its straight columns: one variable's curve, or a product of several variables' columns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(SmallVec<[Factor; 3]>);

impl Term {
    pub fn new(factors: impl IntoIterator<Item = Factor>) -> Self {
        let mut factors: SmallVec<_> = factors.into_iter().collect();
        factors.sort_unstable();
        Self(factors)
    }

    pub fn factors(&self) -> &[Factor] {
        &self.0
    }

    pub fn variables(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.0.iter().map(|factor| factor.variable)
    }

    pub fn holds(&self, variable: usize) -> bool {
        self.variables().any(|own| own == variable)
    }

    /// `row` has each variable's state, or its number in standard units. Beyond the rows, a curve in a product stays level,
    /// since a few rows decide its last slope.
    #[inline]
    pub fn value(&self, codings: &[Coding], row: &[f64]) -> f64 {
        let factor = |&Factor { variable, column }: &Factor| match &codings[variable].basis {
            basis @ Basis::Curves { ends, .. } if column > 0 && self.0.len() > 1 => {
                basis.column(column, row[variable].max(ends[0]).min(ends[1]))
            }
            basis => basis.column(column, row[variable]),
        };
        self.0.iter().map(factor).product()
    }
}
