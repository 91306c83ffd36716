//! Predicting a job's time on more threads than the machine has. The job is planned for that many,
//! its tasks run one after another and are timed, and the times are dealt out as the pool would deal
//! the tasks. Competition for memory and the cost of waking a thread are left out.

use std::ops::AddAssign;

use super::{Halt, Ledger};

/// The seconds that a piece of work takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Span {
    /// On one thread.
    pub work: f64,
    /// Of its longest chain of tasks, which no number of threads can shorten.
    pub chain: f64,
    /// On the threads of the replay.
    pub predicted: f64,
}

impl AddAssign for Span {
    fn add_assign(&mut self, later: Self) {
        self.work += later.work;
        self.chain += later.chain;
        self.predicted += later.predicted;
    }
}

impl Span {
    /// Each task in turn goes to the worker that is free first.
    fn of_tasks(tasks: &[Self], workers: usize) -> Self {
        let mut busy_until = vec![0.0; workers];
        for task in tasks {
            let first_free = busy_until.iter_mut().min_by(|a, b| f64::total_cmp(a, b));
            first_free.into_iter().for_each(|until| *until += task.predicted);
        }
        Self {
            work: tasks.iter().map(|task| task.work).sum(),
            chain: tasks.iter().map(|task| task.chain).fold(0.0, f64::max),
            predicted: busy_until.into_iter().fold(0.0, f64::max),
        }
    }
}

/// A host that returns one has its jobs replayed.
pub struct Replay {
    threads: usize,
    account: Ledger<Account>,
}

#[derive(Default)]
struct Account {
    phases: Vec<(String, Span)>,
    /// The tasks under way, outermost first, each with the threads that its own tasks may use.
    running: Vec<(Span, usize)>,
    /// When time was last added. Nothing counts before the first phase.
    clock: f64,
}

impl Account {
    fn add(&mut self, span: Span) {
        let task = self.running.last_mut().map(|(task, _)| task);
        let current = task.or(self.phases.last_mut().map(|(_, phase)| phase));
        current.into_iter().for_each(|current| *current += span);
    }

    fn advance(&mut self, now: f64) {
        let seconds = now - std::mem::replace(&mut self.clock, now);
        self.add(Span { work: seconds, chain: seconds, predicted: seconds });
    }
}

impl Replay {
    pub fn new(threads: usize) -> Self {
        Self { threads: threads.max(1), account: Ledger::default() }
    }

    /// The phases in the order in which they began, with those of one name added up.
    pub fn phases(&self, now: f64) -> Vec<(String, Span)> {
        self.account.update(|account| {
            account.advance(now);
            let mut totals: Vec<(String, Span)> = Vec::new();
            for (name, span) in &account.phases {
                match totals.iter_mut().find(|(known, _)| known == name) {
                    Some((_, total)) => *total += *span,
                    None => totals.push((name.clone(), *span)),
                }
            }
            totals
        })
    }

    pub(super) fn threads(&self) -> usize {
        self.threads
    }

    /// A parallel step counts whole toward the phase in which it began.
    pub(super) fn enter(&self, phase: &str, now: f64) {
        self.account.update(|account| {
            let is_new = account.phases.last().is_none_or(|(name, _)| name != phase);
            if is_new && account.running.is_empty() {
                account.advance(now);
                account.phases.push((phase.into(), Span::default()));
            }
        });
    }

    /// Runs and times the tasks of a parallel step. Tasks within a task get an even share of the threads.
    pub(super) fn run(
        &self,
        now: &dyn Fn() -> f64,
        (workers, count): (usize, usize),
        task: &dyn Fn(usize) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let available = self.account.update(|account| {
            account.advance(now());
            account.running.last().map_or(self.threads, |&(_, threads)| threads)
        });
        let (workers, mut spans) = (workers.clamp(1, available), Vec::new());
        let result = (0..count).try_for_each(|index| {
            let begun = (Span::default(), available / workers);
            self.account.update(|account| account.running.push(begun));
            let result = task(index);
            self.account.update(|account| {
                account.advance(now());
                spans.extend(account.running.pop().map(|(span, _)| span));
            });
            result
        });
        self.account.update(|account| account.add(Span::of_tasks(&spans, workers)));
        result
    }
}
