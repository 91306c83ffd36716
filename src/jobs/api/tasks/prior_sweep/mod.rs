//! The `prior-sweep` task: how the best network depends on the equivalent sample size, or for a
//! score of numbers on its penalty.

mod robustness;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::Constraints;
use dagsmith_core::math::Random;
use dagsmith_core::score::{SCORES, Score, ScoreKind};
use dagsmith_learn::Method;
use dagsmith_tables::recipe::Population;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::context::{Completed, Context};
use crate::api::inputs::Names;
use crate::api::options::{Algorithm, EssGrid, MethodChoice, ScoreChoice, Settings};
use crate::api::protocol::{Failure, checked_count, checked_sizes};
use crate::api::reports::Study;
use crate::study::{Sweep, Tracks, completed_sample, halving_sizes};
pub use robustness::Varied;
use robustness::{Robustness, SizeResult};

const DEFAULT_ORDERINGS: u32 = 10;
const MOST_ORDERINGS: usize = 1000;
const ORDER_STREAMS: u64 = 3 << 40;

#[derive(Clone, Default, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PriorSweepTask {
    pub ess: Option<EssGrid>,
    /// Every variable once. Arcs then go from earlier to later.
    pub order: Option<Vec<String>>,
    /// The number of seeded random orders whose intervals are averaged into `interval`.
    pub orderings: Option<u32>,
    /// Also sweep nested subsamples of these numbers of rows.
    pub sizes: Option<Vec<u32>>,
    /// Without `sizes`: sweep all rows and up to four halvings of them.
    pub subsamples: Option<bool>,
    /// `exact` unless a quicker one is named, which then proves nothing.
    pub algorithm: Option<Algorithm>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct PriorSweepReport {
    #[serde(flatten)]
    pub study: Study,
    #[serde(flatten)]
    pub sweep: SweepResult,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SweepResult {
    /// The ESS values. A stopped sweep has `points` for only the first of them.
    pub grid: Vec<f64>,
    pub algorithm: Algorithm,
    #[serde(flatten)]
    pub robustness: Robustness,
    pub sizes: Vec<SizeResult>,
}

/// A checked job, and what it has found so far.
pub struct SweepPlan<'a> {
    dataset: &'a Dataset,
    /// If there are subsamples to draw.
    population: Option<Population<'a>>,
    varies: Varied,
    values: Vec<f64>,
    grid: Vec<Score>,
    algorithm: Algorithm,
    method: Method,
    constraints: Constraints,
    orders: Vec<Vec<usize>>,
    needs_orders: bool,
    seed: u64,
    time_limit: f64,
    whole: Ledger<Tracks>,
    /// By number of rows. One that takes all the rows stays empty, and `whole` stands for it.
    subsamples: Vec<(usize, Ledger<Tracks>)>,
}

fn in_order(
    constraints: Constraints,
    order: &[String],
    names: Names,
) -> Result<Constraints, Failure> {
    let order = names.variables(order, "the `order`")?;
    let times = |variable: usize| order.iter().filter(|&&other| other == variable).count();
    if let Some(variable) = (0..names.count()).find(|&variable| times(variable) != 1) {
        return Err(Failure::invalid_job(format!(
            "the `order` must name every variable once, but names \"{}\" {} times",
            names.name(variable),
            times(variable)
        )));
    }
    let place = |variable: usize| order.iter().position(|&other| other == variable);
    if let Some((from, to)) =
        constraints.required().arcs().find(|&(from, to)| place(from) > place(to))
    {
        let message =
            format!("the required arc {} goes against the `order`", names.path([from, to]));
        return Err(Failure::new("conflicting-constraints", message));
    }
    Ok(constraints.following(&order))
}

impl PriorSweepTask {
    pub fn plan<'a>(
        &self,
        settings: &Settings,
        table: &'a Completed,
    ) -> Result<SweepPlan<'a>, Failure> {
        let (dataset, names) = (table.dataset(), Names(table.dataset().schema()));
        let score = settings.score_choice(dataset);
        let varies = Varied::of(score.checked(dataset)?.kind).ok_or_else(|| {
            let numbers = dataset.needs_regressions();
            let fits = |kind: &&ScoreKind| Varied::of(kind) == Some(if numbers { Varied::Penalty } else { Varied::Ess });
            let able: Vec<&str> = SCORES.iter().filter(fits).map(|kind| kind.id).collect();
            let whose = if numbers { ", whose penalty is varied instead" } else { "" };
            Failure::invalid_job(format!(
                "a prior sweep varies the equivalent sample size (ESS), and the score {} has none; choose {}{whose}",
                score.name.id(),
                able.join(" or ")
            ))
        })?;
        let grid = self.ess.clone().unwrap_or_default();
        let values = match varies {
            Varied::Ess => grid.values()?,
            Varied::Penalty => grid.penalties(score.penalty.unwrap_or(1.0))?,
        };
        let at = |&value: &f64| match varies {
            Varied::Ess => ScoreChoice { ess: Some(value), ..score }.checked(dataset),
            Varied::Penalty => ScoreChoice { penalty: Some(value), ..score }.checked(dataset),
        };
        let mut constraints = settings.constraints(names, settings.max_parents(names))?;
        let orderings = match (&self.order, self.orderings) {
            (Some(_), Some(_)) => {
                return Err(Failure::invalid_job(
                    "give an `order` or a number of `orderings`, not both",
                ));
            }
            (Some(order), None) => {
                constraints = in_order(constraints, order, names)?;
                0
            }
            (None, count) => checked_count(
                count.unwrap_or(DEFAULT_ORDERINGS),
                1..=MOST_ORDERINGS,
                "the number of orders",
                "orderings",
            )?,
        };
        let seed = settings.seed();
        let order = |index: usize| {
            constraints.random_order(&mut Random::new(seed, ORDER_STREAMS + index as u64))
        };
        let sizes = match (&self.sizes, self.subsamples) {
            (Some(sizes), _) => checked_sizes(sizes, dataset.rows())?,
            (None, Some(true)) => halving_sizes(dataset.rows()),
            (None, _) => Vec::new(),
        };
        let algorithm = self.algorithm.unwrap_or_default();
        let population = (!sizes.is_empty()).then(|| table.prepared.population()).transpose()?;
        Ok(SweepPlan {
            dataset,
            population: population.map(|population| population.shuffled(seed)),
            varies,
            grid: values.iter().map(at).collect::<Result<_, _>>()?,
            values,
            algorithm,
            method: MethodChoice::of(algorithm).checked(names, &constraints)?,
            orders: (0..orderings).map(order).collect(),
            constraints,
            needs_orders: self.orderings.is_some(),
            seed,
            time_limit: settings.time_limit()?,
            whole: Ledger::default(),
            subsamples: sizes.into_iter().map(|size| (size, Ledger::default())).collect(),
        })
    }
}

impl SweepPlan<'_> {
    pub fn run(&self, control: &Control) -> Result<(), Halt> {
        let stages = 1 + usize::from(self.smaller().next().is_some());
        control.in_stages(stages, |stage, control| {
            if stage == 0 { self.run_whole(control) } else { self.run_subsamples(control) }
        })
    }

    pub fn run_whole(&self, control: &Control) -> Result<(), Halt> {
        self.sweep(self.dataset).run(&self.whole, control)
    }

    pub fn run_subsamples(&self, control: &Control) -> Result<(), Halt> {
        let Some(population) = &self.population else { return Ok(()) };
        let smaller: Vec<_> = self.smaller().collect();
        control.in_stages(smaller.len(), |stage, control| {
            let (size, tracks) = smaller[stage];
            let sample = population.subsample(*size, control)?;
            self.sweep(&*completed_sample(&sample, self.seed, control)?).run(tracks, control)
        })
    }

    fn smaller(&self) -> impl Iterator<Item = &(usize, Ledger<Tracks>)> {
        self.subsamples.iter().filter(|(size, _)| *size < self.dataset.rows())
    }

    fn sweep<'b>(&'b self, dataset: &'b Dataset) -> Sweep<'b> {
        let Self {
            ref constraints,
            ref grid,
            ref method,
            ref orders,
            needs_orders,
            seed,
            time_limit,
            ..
        } = *self;
        Sweep { dataset, constraints, grid, method, orders, needs_orders, seed, time_limit }
    }

    pub fn points(&self) -> usize {
        self.grid.len()
    }

    pub fn has_news(&self) -> bool {
        self.subsamples
            .iter()
            .fold(self.whole.has_news(), |news, (_, tracks)| tracks.has_news() | news)
    }

    pub fn result(&self) -> SweepResult {
        let dataset = self.dataset;
        let summary = |tracks: &Ledger<Tracks>| {
            tracks.read(|tracks| {
                Robustness::new(
                    Names(dataset.schema()),
                    &self.constraints,
                    &self.values,
                    &self.orders,
                    self.needs_orders,
                    tracks,
                )
            })
        };
        let size = |(rows, tracks): &(usize, Ledger<Tracks>)| {
            SizeResult::new(
                *rows,
                summary(if *rows < dataset.rows() { tracks } else { &self.whole }),
            )
        };
        SweepResult {
            grid: self.values.clone(),
            algorithm: self.algorithm,
            robustness: Robustness {
                varies: Some(self.varies).filter(|&varies| varies != Varied::Ess),
                ..summary(&self.whole)
            },
            sizes: self.subsamples.iter().map(size).collect(),
        }
    }
}

pub fn run(
    task: &PriorSweepTask,
    mut context: Context<PriorSweepReport>,
) -> Result<PriorSweepReport, Failure> {
    let settings = context.searching(task.algorithm.unwrap_or_default().0)?;
    let table = context.completed()?;
    let plan = task.plan(&settings, &table)?;
    context.study(
        table.dataset(),
        || plan.has_news(),
        |study| PriorSweepReport { study, sweep: plan.result() },
        |control| plan.run(control),
    )
}
