//! Simulated annealing over orders. A step lifts one variable out, scores every place for it at
//! once, and draws a place by the heat-bath rule.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::math::Random;
use dagsmith_core::score::Candidates;

use crate::Selection;

/// Places this many temperatures below the best are never drawn.
const REACH: f64 = 16.0;

/// Candidates laid out for fast scans. Families are numbered across all variables.
pub struct Landscape<'a> {
    pub candidates: &'a Candidates,
    /// The first family of each variable, then the number of families.
    starts: Vec<usize>,
    scores: Vec<f64>,
    /// Where each family's parents start, then their end.
    spans: Vec<u32>,
    parents: Vec<u16>,
    /// For each variable, its possible children, each with the families that would make it so.
    children: Vec<Vec<(usize, Vec<u32>)>>,
}

impl<'a> Landscape<'a> {
    pub fn new(candidates: &'a Candidates) -> Self {
        let children = vec![Vec::new(); candidates.variables()];
        let mut this = Self {
            candidates,
            starts: vec![0],
            scores: Vec::new(),
            spans: vec![0],
            parents: Vec::new(),
            children,
        };
        for (child, list) in candidates.lists().iter().enumerate() {
            for family in list {
                for parent in family.parents.iter() {
                    this.parents.push(parent as u16);
                    match this.children[parent].last_mut() {
                        Some((last, families)) if *last == child => {
                            families.push(this.scores.len() as u32)
                        }
                        _ => this.children[parent].push((child, vec![this.scores.len() as u32])),
                    }
                }
                this.scores.push(family.score);
                this.spans.push(this.parents.len() as u32);
            }
            this.starts.push(this.scores.len());
        }
        this
    }

    #[inline(always)]
    fn parents_of(&self, family: usize) -> &[u16] {
        &self.parents[self.spans[family] as usize..self.spans[family + 1] as usize]
    }
}

/// How one chain cools.
pub struct Schedule {
    pub hottest: f64,
    pub coldest: f64,
    pub sweeps: usize,
}

pub struct Annealed {
    pub best: Selection,
    /// In units of about a nanosecond.
    pub work: f64,
    /// For each variable, the candidate that it held after each sweep.
    pub visited: Vec<(usize, usize)>,
}

pub fn anneal(
    landscape: &Landscape,
    start: &Selection,
    schedule: &Schedule,
    random: Random,
    control: &Control,
) -> Result<Annealed, Halt> {
    let mut chain = Chain::new(landscape, start, random);
    let n = start.order.len();
    let (mut best, mut visited) = (None::<Selection>, Vec::new());
    let cooling = libm::pow(schedule.coldest / schedule.hottest, 1.0 / schedule.sweeps as f64);
    let (mut temperature, mut checked) = (schedule.hottest, 0);
    let snapshots = schedule.sweeps / 16 + 1;
    for sweep in 1..=schedule.sweeps + 2 {
        for variable in 0..n {
            chain.reinsert(variable, if sweep > schedule.sweeps { 1e-7 } else { temperature });
            if chain.steps > checked + 200_000 {
                checked = chain.steps;
                control.check()?;
            }
        }
        temperature *= cooling;
        let score: f64 = chain.choice.iter().map(|&family| landscape.scores[family]).sum();
        // The start is known already: only what the cold half finds says how well the chain did.
        if 2 * sweep > schedule.sweeps && best.as_ref().is_none_or(|best| score > best.score) {
            best = Some(chain.selection());
        }
        if sweep % snapshots == 0 {
            visited.extend(chain.selection().choice.into_iter().enumerate());
        }
    }
    Ok(Annealed {
        best: best.unwrap_or_else(|| chain.selection()),
        work: 6.0 * chain.steps as f64,
        visited,
    })
}

/// A variable whose family depends on which side of it the lifted variable lands.
struct Dependent {
    child: usize,
    with: usize,
    without: usize,
}

struct Chain<'a> {
    landscape: &'a Landscape<'a>,
    random: Random,
    order: Vec<u16>,
    /// For each variable, one more than its place; zero puts it before all others.
    rank: Vec<u16>,
    choice: Vec<usize>,
    dependents: Vec<Dependent>,
    /// The lifted variable's families, each with the first place from which it is the best.
    options: Vec<(usize, usize)>,
    /// For each place, the change in score on moving there from the next.
    values: Vec<f64>,
    steps: u64,
}

impl<'a> Chain<'a> {
    fn new(landscape: &'a Landscape<'a>, start: &Selection, random: Random) -> Self {
        let mut rank = vec![0; start.order.len()];
        start
            .order
            .iter()
            .enumerate()
            .for_each(|(index, &variable)| rank[variable] = index as u16 + 1);
        Self {
            landscape,
            random,
            order: start.order.iter().map(|&variable| variable as u16).collect(),
            choice: start
                .choice
                .iter()
                .zip(&landscape.starts)
                .map(|(index, start)| start + index)
                .collect(),
            values: vec![0.0; rank.len()],
            rank,
            dependents: Vec::new(),
            options: Vec::new(),
            steps: 0,
        }
    }

    fn selection(&self) -> Selection {
        let choice = self
            .choice
            .iter()
            .zip(&self.landscape.starts)
            .map(|(family, start)| family - start)
            .collect();
        Selection::of_choice(
            self.landscape.candidates,
            self.order.iter().map(|&variable| usize::from(variable)).collect(),
            choice,
        )
    }

    /// One past the latest place among a family's parents.
    #[inline(always)]
    fn needs(&self, family: usize) -> usize {
        usize::from(
            self.landscape
                .parents_of(family)
                .iter()
                .map(|&parent| self.rank[usize::from(parent)])
                .fold(0, u16::max),
        )
    }

    fn place(&self, variable: usize) -> usize {
        usize::from(self.rank[variable]) - 1
    }

    #[inline(never)]
    fn reinsert(&mut self, variable: usize, temperature: f64) {
        let old = self.place(variable);
        let (last, slack) = self.find_dependents(variable, old);
        let first = self.find_options(variable, old, slack + REACH * temperature);
        let new = self.draw_place(old, first, last, temperature);
        if new < old {
            self.order[new..=old].rotate_right(1);
        } else {
            self.order[old..=new].rotate_left(1);
        }
        (old.min(new)..=old.max(new))
            .for_each(|index| self.rank[usize::from(self.order[index])] = index as u16 + 1);
        for dependent in &self.dependents {
            let follows = self.place(dependent.child) > new;
            self.choice[dependent.child] = if follows { dependent.with } else { dependent.without };
        }
        if let Some(&(_, family)) = self.options.iter().find(|&&(from, _)| from <= new) {
            self.choice[variable] = family;
        }
    }

    /// Returns the last place open to the variable, and the most that moving it earlier can give others.
    fn find_dependents(&mut self, variable: usize, old: usize) -> (usize, f64) {
        let landscape = self.landscape;
        let (mut last, mut slack) = (self.order.len() - 1, 0.0);
        self.dependents.clear();
        for (child, families) in &landscape.children[variable] {
            let (child, at, held) = (*child, self.place(*child), self.choice[*child]);
            let mut scanned = 1;
            if at < old {
                self.rank[variable] = 0;
                let better = families
                    .iter()
                    .map(|&family| family as usize)
                    .take_while(|&family| family < held);
                if let Some(with) =
                    better.inspect(|_| scanned += 1).find(|&family| self.needs(family) <= at)
                {
                    slack += landscape.scores[with] - landscape.scores[held];
                    self.dependents.push(Dependent { child, with, without: held });
                }
            } else if landscape.parents_of(held).contains(&(variable as u16)) {
                self.rank[variable] = u16::MAX;
                match (held + 1..landscape.starts[child + 1])
                    .inspect(|_| scanned += 1)
                    .find(|&family| self.needs(family) <= at)
                {
                    Some(without) => self.dependents.push(Dependent { child, with: held, without }),
                    None => last = last.min(at - 1),
                }
            }
            self.steps += scanned;
        }
        (last, slack)
    }

    /// Lists the variable's families down to `slack` below the one it holds. Returns the first place they open.
    fn find_options(&mut self, variable: usize, old: usize, slack: f64) -> usize {
        let landscape = self.landscape;
        let floor = landscape.scores[self.choice[variable]] - slack;
        let mut first = self.order.len();
        self.options.clear();
        for family in (landscape.starts[variable]..landscape.starts[variable + 1])
            .take_while(|&family| landscape.scores[family] >= floor)
        {
            self.steps += 1;
            let needs = self.needs(family);
            // Later variables move up by one while this one is lifted out.
            let from = needs - usize::from(needs > old);
            if from < first {
                first = from;
                self.options.push((from, family));
                if first == 0 {
                    break;
                }
            }
        }
        first
    }

    fn draw_place(&mut self, old: usize, first: usize, last: usize, temperature: f64) -> usize {
        let scores = &self.landscape.scores;
        self.values.fill(0.0);
        for dependent in &self.dependents {
            let at = self.place(dependent.child);
            self.values[at - usize::from(at > old)] +=
                scores[dependent.with] - scores[dependent.without];
        }
        self.steps += 10 + (last - first) as u64;
        let values = &mut self.values[first..=last];
        let (mut others, mut option, mut best) = (0.0, 0, f64::NEG_INFINITY);
        for (offset, value) in values.iter_mut().enumerate().rev() {
            while self.options[option].0 > first + offset {
                option += 1;
            }
            others += *value;
            *value = others + scores[self.options[option].1];
            best = if *value > best { *value } else { best };
        }
        // (1 + x/16)^16 is near enough to e^x, and plain arithmetic is the same on every target.
        let (scale, mut total) = (1.0 / (REACH * temperature), 0.0);
        for value in values.iter_mut() {
            let base = 1.0 + (*value - best) * scale;
            let base = if base > 0.0 { base * base } else { 0.0 };
            let base = base * base;
            let base = base * base;
            total += base * base;
            *value = total;
        }
        let drawn = self.random.unit() * total;
        first + values.partition_point(|&sum| sum <= drawn).min(last - first)
    }
}
