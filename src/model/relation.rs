//! The fitted curve of one variable along another, with the rest of its parents as the rows have them.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Distribution as Numbers, Term};
use dagsmith_core::graph::ParentSet;

use super::cases::Cases;
use super::families::Families;
use super::local::{Distribution, Local};
use super::regression::Form;
use crate::Estimator;

const POINTS: usize = 41;
/// The curve covers all but this share of the rows at either end.
const TRIMMED: f64 = 0.01;
/// The other parents take their values from about this many rows.
const BACKGROUND: usize = 200;
/// A rise or fall counts if it is this share of the curve's whole range.
const NOTABLE: f64 = 0.2;
/// A number that changes the relation is held at these quantiles.
const LOW_AND_HIGH: [f64; 2] = [0.15, 0.85];
const MOST_STATES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Rises,
    Falls,
    UShaped,
    Peaked,
    Wavy,
    Level,
}

impl Course {
    fn of(heights: &[f64], range: f64) -> Self {
        let (mut turns, mut extremes) = (Vec::<bool>::new(), [heights[0]; 2]);
        for &height in heights {
            extremes = [extremes[0].min(height), extremes[1].max(height)];
            for (rises, change) in [(true, height - extremes[0]), (false, extremes[1] - height)] {
                if change > NOTABLE * range && turns.last() != Some(&rises) {
                    turns.push(rises);
                    extremes = [height; 2];
                    break;
                }
            }
            match turns.last() {
                Some(true) => extremes[0] = extremes[1],
                Some(false) => extremes[1] = extremes[0],
                None => {}
            }
        }
        match turns[..] {
            [] => Self::Level,
            [true] => Self::Rises,
            [false] => Self::Falls,
            [false, true] => Self::UShaped,
            [true, false] => Self::Peaked,
            _ => Self::Wavy,
        }
    }
}

/// At each of the relation's places: a number in standard units, or the probability of a state.
pub struct Curve {
    /// Of a category: the state whose probability it is.
    pub state: Option<usize>,
    /// The first modifier's state, or its number in standard units, if that is held.
    pub held: Option<f64>,
    pub heights: Vec<f64>,
    pub course: Course,
}

pub struct Relation {
    /// The parent's states, or its numbers in standard units.
    pub places: Vec<f64>,
    pub curves: Vec<Curve>,
    /// Whether the parent has a curve of its own, or in a product.
    pub is_curved: bool,
    /// The other parents that it has a product with, the most telling first.
    pub modifiers: Vec<usize>,
}

/// A number's mean, or a state's probability.
fn height(local: &Local, state: Option<usize>, row: &mut [f64]) -> f64 {
    if let Distribution::Linear { coefficients, .. } = &local.distribution {
        return local.design.predict(coefficients, row);
    }
    row[local.child] = state.unwrap_or(0) as f64;
    libm::exp(local.ln_density(row))
}

impl Relation {
    /// `None` if the family is a table, or has no rows.
    pub fn new(
        families @ &Families { dataset, ref codings, .. }: &Families,
        [child, parent]: [usize; 2],
        given: &ParentSet,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let (schema, parents) = (dataset.schema(), &given.toggled(parent));
        let form = families.form(child, parents);
        let members = parents.iter().chain([child]).collect();
        let cases =
            (form != Form::Table).then(|| Cases::new(dataset, codings, members, &[], control));
        let Some(cases) = cases.transpose()?.filter(|own| !own.lines.is_empty()) else {
            return Ok(None);
        };
        let (design, arity) =
            (families.design(child, parents, form, control)?, dataset.arity(child));
        let local = &form.fit(
            child,
            arity,
            design,
            &|visit| cases.each_once(visit, control),
            Estimator::Laplace,
            control,
        )?;
        let own_terms = || local.design.terms.iter().filter(|term| term.holds(parent));
        let mut modifiers = Vec::new();
        for other in own_terms().flat_map(Term::variables).filter(|&other| other != parent) {
            modifiers.extend((!modifiers.contains(&other)).then_some(other));
        }
        let is_curve =
            |term: &Term| term.factors().iter().any(|own| own.variable == parent && own.column > 0);
        let is_curved = schema.is_continuous(parent) && own_terms().any(is_curve);

        let values_of = |variable: usize, numbers: &dyn Fn(Numbers) -> Vec<f64>| {
            let (values, normalizer) = (dataset.values(variable), &codings[variable].normalizer);
            let all = Numbers::new(
                cases
                    .lines
                    .iter()
                    .map(|&line| (values.standard(line, normalizer), dataset.weight(line))),
            );
            if schema.is_continuous(variable) {
                numbers(all)
            } else {
                all.iter().map(|(state, _)| state).collect()
            }
        };
        let places = values_of(parent, &|all| {
            let [low, high] = [TRIMMED, 1.0 - TRIMMED].map(|share| all.quantile(share));
            (0..POINTS)
                .map(|point| low + (high - low) * point as f64 / (POINTS - 1) as f64)
                .collect()
        });
        let states: Vec<Option<usize>> = match arity {
            _ if form == Form::Linear => vec![None],
            2 => vec![Some(1)],
            _ => (0..arity.min(MOST_STATES)).map(Some).collect(),
        };
        let modifier = modifiers.first().copied().filter(|_| states.len() == 1);
        let levels = modifier
            .map(|own| values_of(own, &|all| LOW_AND_HIGH.map(|share| all.quantile(share)).into()));
        let mut levels: Vec<Option<f64>> =
            levels.map_or(vec![None], |own| own.into_iter().map(Some).collect());
        levels.dedup();

        let (step, mut passed, mut background) =
            (cases.rows() / BACKGROUND as f64, 0.0f64, Vec::new());
        cases.each_once(
            &mut |row, weight| {
                let before = (passed / step).round();
                passed += weight;
                let times = (passed / step).round() - before;
                background.extend((times > 0.0).then(|| (row.to_vec(), times / BACKGROUND as f64)));
            },
            control,
        )?;
        let mut curves = Vec::new();
        for (&state, &held) in
            states.iter().flat_map(|state| levels.iter().map(move |held| (state, held)))
        {
            control.check()?;
            let mut at = |&place: &f64| {
                let of_row = |(row, share): &mut (Vec<f64>, f64)| {
                    row[parent] = place;
                    modifier
                        .zip(held)
                        .into_iter()
                        .for_each(|(modifier, held)| row[modifier] = held);
                    *share * height(local, state, row)
                };
                background.iter_mut().map(of_row).sum::<f64>()
            };
            curves.push(Curve {
                state,
                held,
                heights: places.iter().map(&mut at).collect(),
                course: Course::Level,
            });
        }
        let range = |own: &Curve| {
            own.heights.iter().copied().fold(f64::MIN, f64::max)
                - own.heights.iter().copied().fold(f64::MAX, f64::min)
        };
        let widest = curves.iter().map(range).fold(1e-9, f64::max);
        curves.iter_mut().for_each(|own| own.course = Course::of(&own.heights, widest));
        Ok(Some(Self { places, curves, is_curved, modifiers }))
    }

    /// Whether no sign describes it: a curve turns, or one rises where its modifier makes another fall.
    pub fn goes_both_ways(&self) -> bool {
        let has = |course: Course| self.curves.iter().any(|own| own.course == course);
        let is_of_one_state = self.curves.iter().all(|own| own.state == self.curves[0].state);
        is_of_one_state
            && ([Course::UShaped, Course::Peaked, Course::Wavy].into_iter().any(has)
                || has(Course::Rises) && has(Course::Falls))
    }
}
