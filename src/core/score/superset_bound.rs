//! What a score must offer for its supersets to be bounded.

use crate::control::{Control, Halt};
use crate::count::VariableSet;
use crate::math::choose;

/// A score of the form F(parents and child) − F(parents), which is a *fit* less a [`Penalty`]. Another
/// parent never lowers the fit, and two variables gain equally from each other, given the same others.
///
/// Variables are numbered by their places in [`Self::ranking`].
pub trait SupersetBound: Send + Sync {
    fn ranking(&self) -> &[usize];

    fn penalty(&self) -> &Penalty;

    /// Each variable's fit with all the others as its parents.
    fn saturated_fits(&self) -> &[f64];

    /// False if the fit is only bounded by the saturated one, so that nothing follows from what variables gain from each
    /// other. A family may then pay more than the penalty, and have a [`Self::gain`].
    fn is_symmetric(&self) -> bool {
        true
    }

    /// What a family adds to its difference in F. The saturated fits must allow for it.
    fn gain(&self, _child: usize, _parents: VariableSet) -> f64 {
        0.0
    }

    /// F of ascending `sets` of one size, which may be zero.
    fn values(&self, sets: &[VariableSet], control: &Control) -> Result<Vec<f64>, Halt>;

    /// The work of [`Self::values`], in units of about a nanosecond.
    fn cost(&self, sets: &[VariableSet]) -> f64;
}

/// A family pays its child's price for each unit of its parents' width.
#[derive(Clone)]
pub struct Penalty {
    pub prices: Vec<f64>,
    pub widths: Vec<f64>,
    pub kind: Widths,
}

/// How the widths of variables make that of a set.
#[derive(Clone, Copy)]
pub enum Widths {
    /// As states do in a table.
    Multiply,
    /// As columns do in a regression.
    Add,
}

/// Up to this many sets cost nothing either way, and bounds may show that the parent limit never bound.
const FEW_SETS: f64 = 2048.0;

impl Penalty {
    #[inline(always)]
    pub fn width(&self, set: VariableSet) -> f64 {
        let widths = set.members().map(|member| self.widths[member]);
        match self.kind {
            Widths::Multiply => widths.product(),
            Widths::Add => widths.sum(),
        }
    }

    #[inline(always)]
    pub fn with(&self, width: f64, member: usize) -> f64 {
        match self.kind {
            Widths::Multiply => width * self.widths[member],
            Widths::Add => width + self.widths[member],
        }
    }

    #[inline(always)]
    pub fn without(&self, width: f64, member: usize) -> f64 {
        match self.kind {
            Widths::Multiply => width / self.widths[member],
            Widths::Add => width - self.widths[member],
        }
    }

    /// The variables, narrowest first.
    pub fn by_width(&self) -> Vec<usize> {
        let mut variables: Vec<usize> = (0..self.widths.len()).collect();
        variables.sort_by(|&a, &b| self.widths[a].total_cmp(&self.widths[b]));
        variables
    }

    /// Whether bounds are likely to save more than their bookkeeping costs. `headroom` is the most
    /// that parents could add to a variable's fit. They are, if for most variables the penalty takes
    /// half of that before the parent limit is reached, and before the sets are at their most numerous.
    pub fn is_worth_bounding(&self, max_parents: usize, headroom: impl Fn(usize) -> f64) -> bool {
        let n = self.prices.len();
        let sets: f64 = (0..=max_parents + 1).map(|size| choose(n, size)).sum();
        let (none, median) = (self.width(VariableSet::default()), self.by_width()[n / 2]);
        let typical = (0..max_parents.min(n / 2)).fold(none, |width, _| self.with(width, median));
        let bounded = (0..n).filter(|&child| self.prices[child] * typical >= headroom(child) / 2.0);
        sets <= FEW_SETS || 2 * bounded.count() >= n
    }
}
