//! The outcome's mean under two values of the cause in a table without gaps, and how far those can be trusted.
//!
//! Each is the mean of a regression's predictions. With a propensity, the arm's weighted residuals are added, and the result is
//! right if either model is (Robins, Rotnitzky and Zhao, 1994). Near the fit it is a weighted sum of the outcomes, and its
//! errors follow from those weights.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Term;
use dagsmith_core::math::{add_multiple, dot};

use super::glm::{Glm, Link, Regressors, times};
use super::propensity::Chances;
use super::sheet::Sheet;

/// The precision of a prior on each slope of a model that has a link. It only keeps them finite.
const RIDGE: f64 = 0.05;
/// A unit's residual is raised for its own pull on the fit, up to this share.
const MOST_LEVERAGE: f64 = 0.9;

#[derive(Clone, Copy, Default)]
pub struct Means {
    /// Under the value that the cause goes from, and under the one that it goes to.
    pub values: [f64; 2],
    pub variances: [f64; 2],
    pub covariance: f64,
    /// Of their difference: its skewness, and its degrees of freedom by Satterthwaite's rule.
    pub skewness: f64,
    pub degrees: f64,
    /// The rows of a plain mean that would be as precise as each.
    pub sizes: [f64; 2],
    /// The difference that would explain as much of the outcome as the regression leaves.
    pub noise: f64,
}

/// The regression of the outcome. Each list is by place in the sheet.
struct Fitted<'a> {
    sheet: &'a Sheet<'a>,
    link: Link,
    terms: &'a [Term],
    regressors: Regressors,
    glm: Glm,
    outcomes: Vec<f64>,
    means: Vec<f64>,
}

/// One of the two means.
struct Mean {
    value: f64,
    /// For one row of each place: the weight of its outcome, and what its prediction adds beyond the others'.
    weights: Vec<f64>,
    shares: Vec<f64>,
}

impl Fitted<'_> {
    fn residual(&self, place: usize) -> f64 {
        self.outcomes[place] - self.means[place]
    }

    fn mean_at(&self, level: f64, arm: Option<&Chances>) -> Mean {
        let Self { sheet, link, regressors, glm, means, .. } = self;
        let (rows, places) = (&sheet.weights, 0..means.len());
        let (total, mut predictors) = (rows.iter().sum::<f64>(), glm.predictors.clone());
        let of_cause =
            (1..).zip(self.terms).filter(|own| own.1.holds(sheet.question.contrast.cause));
        let shifts = Vec::from_iter(of_cause.map(|(column, term)| {
            let mut shift = sheet.term(term, Some(level));
            add_multiple(&mut shift, -1.0, &sheet.term(term, None));
            add_multiple(&mut predictors, glm.coefficients[column], &shift);
            (column, shift)
        }));
        let predicted = Vec::from_iter(predictors.into_iter().map(|own| link.mean(own)));
        let inverse =
            |at: usize| arm.map_or(0.0, |arm| arm.members[at] / arm.chances[at].max(arm.floor));
        let mut weights = Vec::from_iter(places.clone().map(inverse));
        let sum = dot(&weights, rows).max(f64::MIN_POSITIVE);
        weights.iter_mut().for_each(|own| *own /= sum);
        let plain = dot(&predicted, rows) / total;
        let value = plain
            + places.clone().map(|at| rows[at] * weights[at] * self.residual(at)).sum::<f64>();

        let slopes =
            Vec::from_iter(places.clone().map(|at| rows[at] / total * link.slope(predicted[at])));
        let net =
            places.clone().map(|at| slopes[at] - rows[at] * weights[at] * link.slope(means[at]));
        let mut gradient = regressors.along(&Vec::from_iter(net));
        shifts.iter().for_each(|(column, shift)| gradient[*column] += dot(&slopes, shift));
        glm.factor.solve(&mut gradient);
        let through_fit = regressors.combined(&gradient);
        places.for_each(|at| weights[at] += link.pull(means[at]) * through_fit[at]);
        Mean { value, weights, shares: predicted.iter().map(|own| (own - plain) / total).collect() }
    }

    /// The share of a unit's part in the difference that the fit takes out of its residuals (Bell and McCaffrey, 2002).
    /// `parts` has the deviation of each row's.
    fn leverage(&self, unit: &[usize], parts: &[f64], rows: &dyn Fn(usize) -> f64) -> f64 {
        let mut pull = vec![0.0; self.regressors.0.len()];
        for &at in unit {
            let scale = rows(at)
                * parts[at]
                * self.link.curvature(self.outcomes[at], self.means[at]).sqrt();
            pull.iter_mut().zip(&self.regressors.0).for_each(|(sum, own)| *sum += scale * own[at]);
        }
        let squares: f64 = unit.iter().map(|&at| rows(at) * parts[at] * parts[at]).sum();
        (self.glm.factor.explained(&mut pull) / squares.max(f64::MIN_POSITIVE)).min(MOST_LEVERAGE)
    }

    fn summary(&self, both: [Mean; 2], control: &Control) -> Result<Means, Halt> {
        let (sheet, mut places) = (self.sheet, Vec::from_iter(0..self.means.len()));
        let deviation = |at: usize| self.link.variance(self.means[at]).sqrt();
        let parts = Vec::from_iter(
            places.iter().map(|&at| (both[1].weights[at] - both[0].weights[at]) * deviation(at)),
        );
        let units = sheet.units();
        places.sort_by_key(|&at| units[at]);
        // A counted line is so many units, unless its rows belong to one.
        let is_grouped = sheet.question.units.is_some();
        let rows = &|at: usize| if is_grouped { sheet.weights[at] } else { 1.0 };
        let (mut means, mut moments, mut expected) = (Means::default(), [0.0; 2], [0.0; 2]);
        for (step, unit) in places.chunk_by(|&a, &b| units[a] == units[b]).enumerate() {
            control.check_step(step)?;
            let copies = if is_grouped { 1.0 } else { sheet.weights[unit[0]] };
            let raised = 1.0 / (1.0 - self.leverage(unit, &parts, rows)).sqrt();
            let sum = |term: &dyn Fn(usize) -> f64| {
                unit.iter().map(|&at| rows(at) * term(at)).sum::<f64>()
            };
            let [from, to] = both.each_ref().map(|own| {
                sum(&|at| own.shares[at] + raised * own.weights[at] * self.residual(at))
            });
            add_multiple(&mut means.variances, copies, &[from * from, to * to]);
            means.covariance += copies * from * to;
            let (change, squares) = (to - from, sum(&|at| parts[at] * parts[at]));
            add_multiple(&mut moments, copies * change * change, &[1.0, change]);
            add_multiple(&mut expected, copies * squares, &[1.0, squares]);
        }
        let scaled =
            places.iter().map(|&at| (self.residual(at) / deviation(at), sheet.weights[at]));
        let residual_squares: f64 = scaled.map(|(residual, rows)| rows * residual * residual).sum();
        let degrees = expected[0] * expected[0] / expected[1].max(f64::MIN_POSITIVE) - 1.0;
        // The variance of a share of independent rows follows from the share.
        let is_binomial = self.link == Link::Logit && !is_grouped;
        Ok(Means {
            values: both.each_ref().map(|own| own.value),
            skewness: moments[1] / (moments[0] * moments[0].sqrt()).max(f64::MIN_POSITIVE),
            degrees: if is_binomial { f64::INFINITY } else { degrees },
            sizes: both
                .each_ref()
                .map(|own| 1.0 / dot(&times(&own.weights, &own.weights), &sheet.weights)),
            noise: (expected[0] * residual_squares).sqrt(),
            ..means
        })
    }
}

/// `sheet` has no gaps left.
pub fn means(
    sheet: &Sheet,
    (link, terms): (Link, &[Term]),
    arms: Option<[Chances; 2]>,
    control: &Control,
) -> Result<Means, Halt> {
    let (question, rows) = (sheet.question, &sheet.weights);
    let coding = &question.codings[question.contrast.outcome];
    let mut outcomes = sheet.values(question.contrast.outcome);
    outcomes.iter_mut().for_each(|own| *own = coding.normalizer.original(*own));
    // The fit is in units near 1.
    let mut unit = coding.normalizer.unit_at(coding.normalizer.original(0.0));
    if link == Link::Log {
        outcomes.iter_mut().for_each(|own| *own = own.max(0.0));
        unit = (dot(&outcomes, rows) / rows.iter().sum::<f64>()).max(f64::MIN_POSITIVE);
    }
    let outcomes = sheet.centred(outcomes.into_iter().map(|own| own / unit).collect(), rows);
    let regressors =
        Regressors::new(rows.len(), terms.iter().map(|term| sheet.regressor(term, rows)));
    let ridge = if link == Link::Identity { 0.0 } else { RIDGE };
    let glm = Glm::fit((link, ridge), &regressors, &outcomes, rows, control)?;
    let means = glm.predictors.iter().map(|&own| link.mean(own)).collect();
    let fitted = Fitted { sheet, link, terms, regressors, glm, outcomes, means };
    let both = [0, 1]
        .map(|side| fitted.mean_at(question.levels()[side], arms.as_ref().map(|arms| &arms[side])));
    let found = fitted.summary(both, control)?;
    Ok(Means {
        values: found.values.map(|own| unit * own),
        variances: found.variances.map(|own| unit * unit * own),
        covariance: unit * unit * found.covariance,
        noise: unit * found.noise,
        ..found
    })
}
