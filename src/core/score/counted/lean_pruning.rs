//! Pruning where memory is short. Each family is compared with its subsets directly, so that no best
//! scores are stored, and the largest sets are judged as they are counted and then forgotten.

use std::sync::Mutex;

use super::set_tables::SetTables;
use crate::control::{Control, Halt, Lease};
use crate::count::{SetSink, Tally};
use crate::graph::{Constraints, ParentSet};
use crate::score::formula::SetFormula;
use crate::score::ranks::{Binomials, advance, retreat};
use crate::score::set_pruning::CHUNK;
use crate::score::{Counts, Families, Family, Terms};

/// The tables must hold F of all sets of up to as many variables as there may be parents.
pub fn families(
    tables: &SetTables,
    formula: &SetFormula,
    (constraints, margin): (&Constraints, f64),
    control: &Control,
) -> Result<Families, Halt> {
    let (variables, largest) = (constraints.variables(), constraints.max_parents() + 1);
    let binomials = &Binomials::new(variables, largest);
    let (mut lists, lease) =
        (vec![Vec::new(); variables], Mutex::new(control.memory().lease(0.0)?));
    for size in 1..=largest {
        let subsets = &likeliest_first(size - 1);
        let judge = |members| {
            let (kept, lease) = (Vec::new(), &lease);
            Judge { tables, binomials, constraints, margin, subsets, members, kept, lease }
        };
        let kept = match tables.levels.get(size) {
            Some(level) => control.map(level.sets().div_ceil(CHUNK), |chunk| {
                let mut judge = judge(binomials.unrank(size, chunk * CHUNK));
                for rank in (chunk * CHUNK..level.sets()).take(CHUNK) {
                    judge.keep_unbeaten(level.value(rank))?;
                    advance(&mut judge.members);
                }
                Ok(judge.kept)
            })?,
            None => stream(formula, size, tables, judge, control)?,
        };
        kept.into_iter().flatten().for_each(|(child, family)| lists[child].push(family));
    }
    Ok(Families { lists, lease: lease.into_inner().map_err(|_| Halt::Memory)? })
}

/// Counts the sets of `size`. `judge` makes one that starts at the given members.
fn stream<'a>(
    formula: &SetFormula,
    size: usize,
    tables: &SetTables,
    judge: impl Fn(Vec<usize>) -> Judge<'a> + Sync,
    control: &Control,
) -> Result<Vec<Vec<(usize, Family)>>, Halt> {
    let new_sink = |shared: &[usize]| {
        let end = shared.last().copied().unwrap_or(tables.dataset.width());
        let highest = (end + shared.len() - size..end).chain(shared.iter().rev().copied());
        let terms = Some(Terms::new(tables.dataset));
        Ok(Streamed { judge: judge(highest.collect()), formula, terms })
    };
    let phase = format!("Scoring sets of up to {} parents", size - 1);
    let progress = |fraction| control.phase(&phase, Some(fraction));
    let (sizes, counter) = (size..=size, &tables.counter);
    let parts = counter.count(&sizes, counter.plan(&sizes).0, new_sink, progress, control)?;
    Ok(parts.into_iter().map(|part| part.judge.kept).collect())
}

/// The proper subsets of this many parents, as bits. A family is most often beaten by one of its
/// smallest subsets or one of its largest.
fn likeliest_first(parents: usize) -> Vec<u32> {
    let mut subsets: Vec<u32> = (0..(1 << parents) - 1).collect();
    let rarity = |size: u32| (2 * size).min(2 * (parents as u32 - size) + 1);
    subsets.sort_by_key(|subset| rarity(subset.count_ones()));
    subsets
}

struct Judge<'a> {
    tables: &'a SetTables<'a>,
    binomials: &'a Binomials,
    constraints: &'a Constraints,
    margin: f64,
    subsets: &'a [u32],
    /// Of the set that is judged next, ascending.
    members: Vec<usize>,
    kept: Vec<(usize, Family)>,
    lease: &'a Mutex<Lease>,
}

impl Judge<'_> {
    /// Judges each family of the members, whose F is `joint`.
    fn keep_unbeaten(&mut self, joint: f64) -> Result<(), Halt> {
        let (ranking, all) = (self.tables.counter.ranking(), (1 << self.members.len()) - 1);
        for (place, &member) in self.members.iter().enumerate() {
            let (child, own) = (ranking[member], 1 << place);
            let score = joint - self.value(all ^ own);
            let required = self.places_of(self.constraints.required().parents(child));
            let beats = |&subset: &u32| {
                let subset = (subset & (own - 1)) | ((subset & !(own - 1)) << 1);
                subset & required == required
                    && score <= self.value(subset | own) - self.value(subset) + self.margin
            };
            if self.subsets.iter().any(beats) {
                continue;
            }
            let variables = self.members.iter().map(|&member| ranking[member]);
            let parents: ParentSet = variables.filter(|&variable| variable != child).collect();
            if self.constraints.admits_family(child, &parents) {
                self.lease.lock().map_err(|_| Halt::Memory)?.grow(Family::BYTES)?;
                self.kept.push((child, Family { score, parents }));
            }
        }
        Ok(())
    }

    /// F of the members at these places.
    #[inline(always)]
    fn value(&self, mut places: u32) -> f64 {
        let (mut size, mut rank) = (0, 0);
        while places != 0 {
            size += 1;
            rank += self.binomials.choose(self.members[places.trailing_zeros() as usize], size);
            places &= places - 1;
        }
        self.tables.levels[size].value(rank)
    }

    #[inline(always)]
    fn places_of(&self, variables: &ParentSet) -> u32 {
        let ranking = self.tables.counter.ranking();
        let place = |variable| self.members.iter().position(|&member| ranking[member] == variable);
        variables.iter().filter_map(place).map(|place| 1 << place).sum()
    }
}

struct Streamed<'a, 'f> {
    judge: Judge<'a>,
    formula: &'f SetFormula,
    /// Dropped when the task ends, since there are thousands of tasks.
    terms: Option<Terms>,
}

impl SetSink for Streamed<'_, '_> {
    fn accept(&mut self, _: usize, q: f64, tallies: &[Tally]) -> Result<(), Halt> {
        if let Some(terms) = &mut self.terms {
            self.judge.keep_unbeaten((self.formula)(terms, q, Counts::Tallies(tallies)))?;
            retreat(&mut self.judge.members);
        }
        Ok(())
    }

    fn finish(&mut self) {
        self.terms = None;
    }
}
