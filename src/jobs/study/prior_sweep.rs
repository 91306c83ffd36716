//! The best network at each equivalent sample size of a grid (Correia, de Campos and van der Gaag, 2019).

use std::collections::BTreeMap;
use std::ops::Range;

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::dataset::Dataset;
use dagsmith_core::graph::{Constraints, Dag, Pdag};
use dagsmith_core::score::{Candidates, LocalScore, Score, SetTables, TalliedScore};
use dagsmith_learn::{
    Certificate, Claim, EXACT, Ending, Method, Outcome, Problem, ProvedBound, TABU, learn, solve,
};

use super::pace::Pace;

/// Optima whose scores are this close, relatively, are tied.
const TIE: f64 = 1e-10;

/// Seconds for a unit of work on a thread faster than any.
const FASTEST: f64 = 1e-10;

#[derive(Clone)]
pub struct Optimum {
    pub dag: Dag,
    pub class: Pdag,
    pub score: f64,
    pub ending: Ending,
    pub upper_bound: Option<f64>,
}

impl Optimum {
    fn new(dag: Dag, score: f64, ending: Ending, upper_bound: Option<f64>) -> Self {
        Self { class: Pdag::equivalence_class(&dag), dag, score, ending, upper_bound }
    }
}

impl From<Outcome> for Optimum {
    fn from(Outcome { best, ending }: Outcome) -> Self {
        let score = best.score();
        let (dag, class) = (best.structure.representative().clone(), best.structure.class());
        Self { dag, class, score, ending, upper_bound: best.upper_bound }
    }
}

/// The optima from the start of the grid, as far as they are known. Track 0 has the job's own
/// constraints, and each further track also follows one of the orders.
#[derive(Default)]
pub struct Tracks(pub Vec<Vec<Optimum>>);

/// The runs of grid points that share an equivalence class.
pub fn stretches(track: &[Optimum]) -> Vec<Range<usize>> {
    let mut end = 0;
    let place = |run: &[Optimum]| {
        end += run.len();
        end - run.len()..end
    };
    track.chunk_by(|a, b| a.class == b.class).map(place).collect()
}

/// The stretch with the most grid points, and the lowest of equals.
pub fn robustness_interval(track: &[Optimum]) -> Option<Range<usize>> {
    stretches(track).into_iter().rev().max_by_key(Range::len)
}

#[derive(Clone, Copy)]
pub struct Sweep<'a> {
    pub dataset: &'a Dataset,
    pub constraints: &'a Constraints,
    /// By ascending equivalent sample size.
    pub grid: &'a [Score],
    pub method: &'a Method,
    /// Each must put the required parents first.
    pub orders: &'a [Vec<usize>],
    /// Whether the orders are wanted even if each needs searches of its own.
    pub needs_orders: bool,
    pub seed: u64,
    pub time_limit: f64,
}

impl Sweep<'_> {
    pub fn run(&self, tracks: &Ledger<Tracks>, control: &Control) -> Result<(), Halt> {
        let tables = self.count_once(control);
        let orders = if tables.is_some() || self.needs_orders { self.orders } else { &[] };
        tracks.update(|tracks| tracks.0 = vec![Vec::new(); 1 + orders.len()]);
        let searches = self.grid.len() * if tables.is_some() { 1 } else { 1 + orders.len() };
        let words = ("Varying the prior", "values");
        let pace = Pace::new(control, words, self.grid.len(), searches, self.time_limit);
        let start = self.starting_order(control);
        let waiting = Ledger::new((0, BTreeMap::new()));
        let limit = self.constraints.max_parents();
        let bytes = tables.as_ref().map_or(0.0, |tables| tables.bytes_to(limit));
        control.side_by_side(self.grid.len(), bytes, |point, lane| {
            let optima = self.optima_at(point, tables.as_ref(), &start, orders, &pace, lane);
            if lane.is_cramped() {
                return Ok(());
            }
            // Ties are settled going up the grid, so a point waits for those below it.
            waiting.update(|(next, waiting)| {
                waiting.insert(point, optima);
                while let Some(optima) = waiting.remove(next) {
                    tracks.update(|tracks| self.extend(tracks, optima, self.grid[*next]));
                    *next += 1;
                }
            });
            pace.step_done();
            Ok(())
        })
    }

    fn problem<'b>(&'b self, score: &'b dyn LocalScore) -> Problem<'b> {
        Problem {
            dataset: Some(self.dataset),
            score,
            constraints: self.constraints,
            seed: self.seed,
        }
    }

    /// One counting pass for every prior, if it fits in the memory and in one run's time.
    fn count_once(&self, control: &Control) -> Option<SetTables<'_>> {
        let is_counted = self.grid[0].on(self.dataset).formula().is_some();
        if self.method.learner.id != EXACT.id || !is_counted {
            return None;
        }
        let limit = self.constraints.max_parents();
        let clock = control.within(self.time_limit.min(control.seconds_left() / 2.0));
        let mut tables = SetTables::for_any_formula(self.dataset, &clock).ok()?;
        let least_seconds = tables.cost_to(limit) * FASTEST / control.threads() as f64;
        (least_seconds < clock.seconds_left()).then(|| tables.raise_to(limit, &clock).ok())??;
        Some(tables)
    }

    /// Tabu search's order in the middle of the grid, so that even a point with no time has a fair network.
    fn starting_order(&self, control: &Control) -> Vec<usize> {
        let score = self.grid[self.grid.len() / 2].on(self.dataset);
        let clock = control.quiet().within(self.time_limit);
        learn(self.problem(&*score), &TABU.into(), None, &clock)
            .best
            .structure
            .dag()
            .topological_order()
            .into()
    }

    fn optima_at(
        &self,
        point: usize,
        tables: Option<&SetTables>,
        start: &[usize],
        orders: &[Vec<usize>],
        pace: &Pace,
        lane: &Control,
    ) -> Vec<Optimum> {
        let score = self.grid[point].on(self.dataset);
        let problem = self.problem(&*score);
        let clock = || pace.start(lane, self.method.learner.is_long);
        let first = clock();
        let listed = tables.zip(score.formula()).and_then(|(tables, formula)| {
            let tallied = TalliedScore::new(tables, formula);
            Some((tallied.candidates(self.constraints, &first).ok()?, tallied))
        });
        let in_order = |order: &Vec<usize>| {
            let constraints = &self.constraints.clone().following(order);
            let direct = listed.as_ref().and_then(|(candidates, tallied)| {
                optimum_in_order(
                    candidates,
                    order,
                    Problem { constraints, ..self.problem(tallied) },
                )
            });
            direct.unwrap_or_else(|| {
                learn(Problem { constraints, ..problem }, self.method, None, &clock()).into()
            })
        };
        if let Some((candidates, _)) = &listed {
            let ordered: Vec<Optimum> = orders.iter().map(in_order).collect();
            let free = solve(problem, candidates.clone(), start, &first);
            return [free.into()].into_iter().chain(ordered).collect();
        }
        let free = learn(problem, self.method, None, &first);
        [free.into()].into_iter().chain(orders.iter().map(in_order)).collect()
    }

    /// Optima of different classes can tie, so a class is kept for as long as nothing beats it.
    fn extend(&self, tracks: &mut Tracks, optima: Vec<Optimum>, score: Score) {
        let score = score.on(self.dataset);
        for (index, (track, found)) in tracks.0.iter_mut().zip(optima).enumerate() {
            let rival = track.last().filter(|last| last.class != found.class);
            let order = index.checked_sub(1).map(|index| &self.orders[index][..]);
            let kept = rival.and_then(|last| self.if_tied(&last.dag, &found, order, &*score));
            track.push(kept.unwrap_or(found));
        }
    }

    /// `dag` in the place of `found`, if it scores as well. A proof carries over only by a new check.
    fn if_tied(
        &self,
        dag: &Dag,
        found: &Optimum,
        order: Option<&[usize]>,
        score: &dyn LocalScore,
    ) -> Option<Optimum> {
        let kept: f64 = score.network(dag).iter().sum();
        if kept < found.score - TIE * found.score.abs() {
            return None;
        }
        let mut ending = found.ending;
        if ending.is_proved() {
            let own = self.constraints.clone();
            let constraints = if let Some(order) = order { own.following(order) } else { own };
            let bound = ProvedBound::of_earlier_optimum(found.score, constraints.clone());
            let claim = Claim { parents: dag.parent_sets(), score: kept };
            ending =
                Ending::ProvedOptimal(Certificate::check(claim, &bound, score, &constraints).ok()?);
        }
        Some(Optimum::new(dag.clone(), kept, ending, found.upper_bound))
    }
}

/// The problem's constraints must follow `order`.
fn optimum_in_order(candidates: &Candidates, order: &[usize], problem: Problem) -> Option<Optimum> {
    let (best, bound) = ProvedBound::in_order(candidates, order)?;
    let parents = best.parent_sets(candidates);
    let claim = Claim { parents: &parents, score: best.score };
    let certificate = Certificate::check(claim, &bound, problem.score, problem.constraints).ok()?;
    Some(Optimum::new(
        Dag::new(parents).ok()?,
        best.score,
        Ending::ProvedOptimal(certificate),
        None,
    ))
}
