//! How much one variable tells of another, given some more, by the gain in the likelihood of a network's family.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Kind, Variable};
use dagsmith_core::graph::ParentSet;

use super::cases::Cases;
use super::equations::EachRow;
use super::families::Families;
use super::local::Design;
use super::regression::{Form, LEAST_DEVIATION, least_squares};
use super::relation::Relation;
use crate::Estimator;

pub struct Association {
    /// The conditional mutual information, in nats for each row.
    pub information: f64,
    /// The parameters that it takes, and the rows in which all the variables are known.
    pub parameters: f64,
    pub rows: f64,
}

fn mean_log_likelihood(
    form: Form,
    child: usize,
    design: Design,
    cases: &Cases,
    control: &Control,
) -> Result<f64, Halt> {
    let rows: EachRow = &|visit| cases.each_once(visit, control);
    if form == Form::Linear {
        let fit = least_squares(child, &design, rows, control)?;
        return Ok(-libm::log((fit.squares / fit.cases).sqrt().max(LEAST_DEVIATION)));
    }
    let arity = cases.dataset.arity(child);
    let (local, mut sum) =
        (form.fit(child, arity, design, rows, Estimator::MaximumLikelihood, control)?, 0.0);
    rows(&mut |row, weight| sum += weight * local.ln_density(row))?;
    Ok(sum / cases.rows())
}

impl Association {
    /// With `blanks`, a gap that is a state of either variable counts as any other.
    pub fn new(
        families @ &Families { dataset, ref codings, .. }: &Families,
        [child, other]: [usize; 2],
        given: &ParentSet,
        blanks: bool,
        control: &Control,
    ) -> Result<Self, Halt> {
        let (schema, pair) = (dataset.schema(), [child, other]);
        let answered = if blanks { &[][..] } else { &pair };
        let cases =
            Cases::new(dataset, codings, given.iter().chain(pair).collect(), answered, control)?;
        if cases.lines.is_empty() {
            return Ok(Self { information: 0.0, parameters: 0.0, rows: 0.0 });
        }
        let (all, form) = (&given.toggled(other), families.form(child, &given.toggled(other)));
        let (with, without) = (
            families.design(child, all, form, control)?,
            families.design(child, given, form, control)?,
        );
        let strata = if form == Form::Table { schema.configurations(given.iter()) } else { 1.0 };
        let [own, others] = pair.map(|variable| schema.variables()[variable].dimension() as f64);
        let others = others + with.terms.iter().filter(|term| term.holds(other)).count() as f64;
        let gain = mean_log_likelihood(form, child, with, &cases, control)?
            - mean_log_likelihood(form, child, without, &cases, control)?;
        Ok(Self {
            information: gain.max(0.0),
            parameters: strata * own * others,
            rows: cases.rows(),
        })
    }

    /// From 0 to 1 (Linfoot, 1957). Between numbers it is the size of their partial correlation.
    pub fn size(&self) -> f64 {
        (1.0 - libm::exp(-2.0 * self.information)).sqrt()
    }

    /// Less what unrelated variables would show by chance, which favours those with many states.
    pub fn beyond_chance(&self) -> f64 {
        (self.information - self.parameters / (2.0 * self.rows)).max(0.0)
    }

    /// Whether they rise together, by the sign of a slope over their numbers or states. `None` if either has no order, or
    /// if the relation rises in some places and falls in others.
    pub fn rises(
        families @ &Families { dataset, ref codings, .. }: &Families,
        pair @ [child, other]: [usize; 2],
        given: &ParentSet,
        control: &Control,
    ) -> Result<Option<bool>, Halt> {
        let has_order = |own: &Variable| own.kind != Kind::Category || own.answers().len() == 2;
        if !pair.iter().all(|&variable| has_order(&dataset.schema().variables()[variable])) {
            return Ok(None);
        }
        if Relation::new(families, pair, given, control)?.is_some_and(|own| own.goes_both_ways()) {
            return Ok(None);
        }
        let cases =
            Cases::new(dataset, codings, given.iter().chain(pair).collect(), &pair, control)?;
        let design = Design::new(dataset.schema(), given).with_arity(other, None);
        let mut fit =
            least_squares(child, &design, &|visit| cases.each_once(visit, control), control)?;
        Ok(fit.coefficients.pop().filter(|slope| slope.abs() > 1e-9).map(|slope| slope > 0.0))
    }
}
