//! A function of the covariances of a table.

use std::sync::Arc;

use super::determinants::Determinants;
use super::gaussian_bound::GaussianBound;
use super::independence::GaussianTester;
use super::set_values::{SetFunction, SetValues};
use super::term_gains::{Scratch, TermGains};
use crate::control::{Control, Halt};
use crate::dataset::{Covariance, Shapes, Term};
use crate::graph::ParentSet;
use crate::score::{FamilyScores, IndependenceTest, LocalScore, NeighbourScorer, SupersetBound};

/// With fewer columns than this, a neighbourhood is scored faster than another thread can be woken.
const FEW_COLUMNS: usize = 500;

pub struct GaussianScore {
    function: SetFunction,
    shapes: Option<Arc<Shapes>>,
    /// The price of a slope, if the score is the log-likelihood less that for each.
    per_slope: Option<f64>,
}

impl GaussianScore {
    /// F of a set of d columns, with correlations R and standard deviations s, is
    /// a + b ln det(R + `ridge` I) + Σ `offset`(s). `coefficients` gives a and b, for each d from 0 in turn.
    pub fn of_sets(
        covariance: Arc<Covariance>,
        ridge: f64,
        coefficients: impl FnMut(usize) -> (f64, f64),
        offset: impl Fn(f64) -> f64,
    ) -> Box<Self> {
        let own = |variable| covariance.deviations[covariance.columns(variable)].iter().copied();
        let function = SetFunction {
            coefficients: (0..=covariance.deviations.len()).map(coefficients).collect(),
            offsets: (0..covariance.variables())
                .map(|variable| own(variable).map(&offset).sum())
                .collect(),
            covariance,
            ridge,
            gains: None,
        };
        Box::new(Self { function, per_slope: None, shapes: None })
    }

    /// A family also gains from its child's terms, at this price for each slope. The covariance must be that of `shapes`.
    pub fn with_terms(mut self: Box<Self>, shapes: Arc<Shapes>, price: f64) -> Box<Self> {
        let has_terms = shapes.terms.iter().any(|terms| !terms.is_empty());
        self.function.gains = has_terms.then(|| TermGains { shapes: Arc::clone(&shapes), price });
        self.shapes = Some(shapes);
        self
    }

    /// Declares that F is the log-likelihood, less at least this for each slope and a constant for each column.
    pub fn penalised(mut self: Box<Self>, per_slope: f64) -> Box<Self> {
        self.per_slope = Some(per_slope);
        self
    }

    fn columns(&self) -> usize {
        self.function.covariance.deviations.len()
    }
}

impl LocalScore for GaussianScore {
    fn variables(&self) -> usize {
        self.function.offsets.len()
    }

    fn family(&self, child: usize, parents: &ParentSet) -> f64 {
        let totals = self.function.determinants().of_family(child, parents.iter());
        self.function.family(child, totals)
            + self.function.gain(child, parents.iter(), &mut Scratch::default())
    }

    fn is_equivalent(&self) -> bool {
        self.function.gains.is_none()
    }

    fn shapes(&self) -> Option<&Shapes> {
        self.shapes.as_deref()
    }

    fn terms(&self, child: usize, parents: &ParentSet) -> Vec<&Term> {
        let (mut scratch, gains) = (Scratch::default(), self.function.gains.as_ref());
        self.function.gain(child, parents.iter(), &mut scratch);
        let term = |place: usize| Some(&gains?.shapes.terms[child][place].term);
        scratch.taken.into_iter().filter_map(term).collect()
    }

    fn tester(&self) -> Option<Box<dyn IndependenceTest + '_>> {
        Some(Box::new(GaussianTester::new(&self.function.covariance, self.function.gains.as_ref())))
    }

    fn rounding_error(&self) -> f64 {
        self.function.rounding_error()
    }

    fn neighbourhood_cost(&self) -> f64 {
        let width = self.columns() as f64 / self.variables() as f64;
        3000.0
            + 60.0 * width * self.columns() as f64
            + self.variables() as f64 * self.function.gain_cost(3)
    }

    fn neighbour_scorers(
        &self,
        control: &Control,
    ) -> Result<Vec<Box<dyn NeighbourScorer + '_>>, Halt> {
        let function = &self.function;
        let scorer = |_| {
            let (alone, scratch) = Default::default();
            Box::new(Updater { function, set: function.determinants(), alone, scratch }) as _
        };
        Ok((0..if self.columns() < FEW_COLUMNS { 1 } else { control.threads() })
            .map(scorer)
            .collect())
    }

    fn family_scores(&self, control: &Control) -> Result<Box<dyn FamilyScores + '_>, Halt> {
        Ok(Box::new(SetValues::new(&self.function, control)?))
    }

    fn superset_bound(
        &self,
        max_parents: usize,
        _: &Control,
    ) -> Result<Option<Box<dyn SupersetBound + '_>>, Halt> {
        let price = self.per_slope.filter(|&price| price > 0.0);
        let bound = price.and_then(|price| {
            GaussianBound::new(&self.function, price, max_parents, self.shapes.is_none())
        });
        Ok(bound.map(|bound| Box::new(bound) as _))
    }
}

/// Regresses every column on a family once, and reads all its additions off the residuals.
struct Updater<'a> {
    function: &'a SetFunction,
    set: Determinants<'a>,
    /// For each addition, the total of the parents with it and without the child.
    alone: Vec<(usize, f64)>,
    scratch: Scratch,
}

impl NeighbourScorer for Updater<'_> {
    fn neighbours(
        &mut self,
        child: usize,
        parents: &ParentSet,
        additions: &[usize],
        visit: &mut dyn FnMut(usize, f64),
    ) -> f64 {
        let Self { function, set, alone, scratch } = self;
        let has_terms = function.gains.as_ref().is_some_and(|gains| gains.has_terms(child));
        let mut visit = |toggled: usize, straight: f64| match has_terms {
            true => visit(
                toggled,
                straight + function.gain(child, parents.toggled(toggled).iter(), scratch),
            ),
            false => visit(toggled, straight),
        };
        if !additions.is_empty() {
            set.clear();
            parents.iter().for_each(|parent| set.push(parent));
            alone.clear();
            alone.extend(additions.iter().map(|&added| set.with(added)));
            set.push(child);
            for (&added, &alone) in additions.iter().zip(&*alone) {
                visit(added, function.family(child, [alone, set.with(added)]));
            }
        }
        for removed in parents.iter() {
            let others = parents.iter().filter(|&parent| parent != removed);
            visit(removed, function.family(child, set.of_family(child, others)));
        }
        function.family(child, set.of_family(child, parents.iter()))
            + function.gain(child, parents.iter(), scratch)
    }
}
