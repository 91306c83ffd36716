//! Max-min parents and children (Tsamardinos, Brown and Aliferis, 2006).

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Constraints, ParentSet};
use dagsmith_core::score::IndependenceTest;

use super::Problem;
use super::testers::{SkeletonOptions, Tester, with_testers};

/// Each variable's neighbours: the pairs in which each finds the other.
pub fn skeleton(
    problem: Problem,
    options: &SkeletonOptions,
    control: &Control,
) -> Result<Vec<ParentSet>, Halt> {
    with_testers(problem, options, control, |testers| {
        skeleton_by(testers, problem.constraints, options, control)
    })
}

fn skeleton_by(
    mut testers: Vec<Tester>,
    constraints: &Constraints,
    options: &SkeletonOptions,
    control: &Control,
) -> Result<Vec<ParentSet>, Halt> {
    let n = constraints.variables();
    let found = control.map_with(&mut testers, n, |tester, target| {
        control.phase("Testing for independence", Some(target as f64 / n as f64));
        let known = |other: &usize| constraints.required().adjacent(target, *other);
        let possible = |other: &usize| {
            constraints.allows(target, *other) || constraints.allows(*other, target)
        };
        let (known, open) = (0..n).filter(possible).partition(known);
        let mut search = Search {
            tester: &mut **tester,
            target,
            ln_alpha: libm::log(options.alpha),
            given: Vec::new(),
            control,
        };
        search.neighbours(known, open)
    })?;
    Ok((0..n).map(|a| found[a].iter().filter(|&b| found[b].contains(a)).collect()).collect())
}

/// A variable not yet shown independent of the target, and its largest ln p-value so far.
struct Suspect {
    variable: usize,
    weakest: f64,
}

struct Search<'a> {
    tester: &'a mut dyn IndependenceTest,
    target: usize,
    ln_alpha: f64,
    given: Vec<usize>,
    control: &'a Control<'a>,
}

impl Search<'_> {
    fn neighbours(&mut self, known: Vec<usize>, open: Vec<usize>) -> Result<ParentSet, Halt> {
        let mut suspects: Vec<Suspect> = open
            .into_iter()
            .map(|variable| Suspect { variable, weakest: f64::NEG_INFINITY })
            .collect();
        self.test_subsets(&known, &mut suspects)?;
        let mut chosen = known.clone();
        // Forward: admit the variable whose weakest association is the strongest. Only the
        // conditioning sets that hold it are new.
        while let Some(place) =
            (0..suspects.len()).min_by(|&a, &b| suspects[a].weakest.total_cmp(&suspects[b].weakest))
        {
            let admitted = suspects.remove(place).variable;
            self.given.push(admitted);
            self.test_subsets(&chosen, &mut suspects)?;
            self.given.clear();
            chosen.push(admitted);
        }
        // Backward: drop those that later arrivals explain away. Sets of earlier arrivals alone
        // were tried on the way in. As in bnlearn, a dropped variable still serves in later sets.
        let mut kept = known.clone();
        for place in known.len()..chosen.len() {
            let mut others = chosen.clone();
            let mut suspect =
                vec![Suspect { variable: others.remove(place), weakest: f64::NEG_INFINITY }];
            for later in place..others.len() {
                self.given.push(others[later]);
                self.test_subsets(&others[..later], &mut suspect)?;
                self.given.clear();
            }
            kept.extend(suspect.pop().map(|suspect| suspect.variable));
        }
        Ok(kept.into_iter().collect())
    }

    /// Tests the suspects given `self.given` with each subset of `optional`, dropping the independent.
    fn test_subsets(
        &mut self,
        optional: &[usize],
        suspects: &mut Vec<Suspect>,
    ) -> Result<(), Halt> {
        if suspects.is_empty() {
            return Ok(());
        }
        self.control.check()?;
        let others: Vec<usize> = suspects.iter().map(|suspect| suspect.variable).collect();
        let mut each = suspects.iter_mut();
        self.tester.test_each(self.target, &others, &self.given, &mut |_, test| {
            if let Some(suspect) = each.next() {
                suspect.weakest = suspect.weakest.max(test.ln_p_value());
            }
        });
        suspects.retain(|suspect| suspect.weakest <= self.ln_alpha);
        for (place, &variable) in optional.iter().enumerate() {
            self.given.push(variable);
            self.test_subsets(&optional[place + 1..], suspects)?;
            self.given.pop();
        }
        Ok(())
    }
}
