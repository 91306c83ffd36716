//! The optimum, then the classes around it, and then a proof that there are no others.

use dagsmith_core::control::{Control, Halt, Ledger};
use dagsmith_core::graph::{Dag, class_fingerprint};
use dagsmith_core::score::Pruning;
use foldhash::HashSet;

use super::enumeration::classes_above;
use crate::exact::Completions;
use crate::ges::{Class, Operator, Operators};
use crate::local::Neighbourhoods;
use crate::{EXACT, Ending, MoveKind, Problem, learn, tolerance};

/// The share of the time that the optimum may take.
const OPTIMUM_SHARE: f64 = 0.7;

#[derive(Default)]
pub struct NearBest {
    /// The best member of each class, best first. There may be one more than the limit, which shows that it binds.
    pub networks: Vec<(Dag, f64)>,
    /// How the search for the first ended.
    pub ending: Option<Ending>,
    /// Whether it is proved that no other class is within the factor and scores more than the last.
    pub is_exhaustive: bool,
}

pub struct NearBestSearch<'a> {
    pub problem: Problem<'a>,
    pub ln_factor: f64,
    pub limit: usize,
}

impl NearBestSearch<'_> {
    pub fn run(&self, found: &Ledger<NearBest>, control: &Control) -> Result<(), Halt> {
        let Problem { score, constraints, .. } = self.problem;
        let optimum = learn(
            self.problem,
            &EXACT.into(),
            None,
            &control.within(OPTIMUM_SHARE * control.seconds_left()),
        );
        let best =
            Class::new(optimum.best.structure.dag().clone(), optimum.best.families, constraints);
        found.update(|found| {
            (found.networks, found.ending) =
                (vec![(best.dag.clone(), best.score())], Some(optimum.ending))
        });
        self.explore(best, found, control)?;
        if let Some(halt) = optimum.ending.halt() {
            return Err(halt);
        }
        if score.variables() > Completions::MOST_VARIABLES {
            return Ok(());
        }
        // What exploring found may already fill the list, and then nothing below its last can matter.
        let (best, floor) = found.read(|found| {
            let best = found.networks[0].1;
            (
                best,
                found.networks.get(self.limit).map_or(best - self.ln_factor, |last| last.1)
                    - tolerance(best),
            )
        });
        let mut scores = score.family_scores(control)?;
        scores.raise_to(constraints.max_parents(), control)?;
        let slack = best - floor + 2.0 * score.rounding_error();
        let families = scores.families(constraints, Pruning::Subsets { slack }, control)?;
        drop(scores);
        control.phase("Looking for any other class", None);
        let networks = classes_above(floor, self.limit + 1, &families.lists, control)?;
        found.update(|found| {
            (found.networks, found.is_exhaustive) = (networks, !score.is_estimated())
        });
        Ok(())
    }

    /// Goes from class to class by the operators of GES, always to the best that is in reach.
    fn explore(
        &self,
        start: Class,
        found: &Ledger<NearBest>,
        control: &Control,
    ) -> Result<(), Halt> {
        let mut operators = Operators::new(Neighbourhoods::new(self.problem, control)?, control)?;
        let mut lease = control.memory().lease(0.0)?;
        let mut seen: HashSet<u64> = [class_fingerprint(&start.dag)].into_iter().collect();
        let (mut best, mut classes) = (start.score(), vec![start]);
        // The score that each promises, best last, and the class that it starts from.
        let mut open: Vec<(f64, usize, Operator)> = Vec::new();
        while classes.len() <= self.limit {
            control.phase(&format!("Listing classes: {} so far", classes.len()), None);
            lease.grow(400.0 * self.problem.score.variables() as f64)?;
            let (latest, floor) = (classes.len() - 1, best - self.ln_factor - tolerance(best));
            let (pdag, score) = (&classes[latest].pdag, classes[latest].score());
            operators.survey(pdag, control)?;
            for kind in [MoveKind::Add, MoveKind::Delete, MoveKind::Reverse] {
                operators.each(pdag, kind, floor - score, |operator, gain| {
                    open.push((score + gain, latest, operator));
                    floor - score
                });
            }
            open.sort_by(|a, b| a.0.total_cmp(&b.0));
            open.drain(..open.len().saturating_sub(20 * self.limit + 1000));
            let next = loop {
                control.check()?;
                let Some((_, origin, operator)) = open.pop() else { return Ok(()) };
                let next = operators.apply(&classes[origin], &operator);
                if let Some(next) = next.filter(|next| {
                    next.score() >= floor && seen.insert(class_fingerprint(&next.dag))
                }) {
                    break next;
                }
            };
            best = best.max(next.score());
            found.update(|NearBest { networks, .. }| {
                let place =
                    networks.partition_point(|(_, score)| *score + tolerance(best) >= next.score());
                networks.insert(place, (next.dag.clone(), next.score()));
                networks.retain(|(_, score)| *score >= best - self.ln_factor - tolerance(best));
            });
            classes.push(next);
        }
        Ok(())
    }
}
