//! Telling the caller how a job is going, often enough to look alive and no more.

use std::collections::BTreeSet;
use std::sync::Mutex;

use dagsmith_core::control::{Control, Host, Ledger, MemoryBudget, Replay};

/// Seconds between messages.
const INTERVAL: f64 = 0.08;

/// How a job is going. `R` is the kind of report that it makes.
pub struct Update<R> {
    pub phase: String,
    pub fraction: Option<f64>,
    pub seconds: f64,
    pub partial: Option<R>,
}

impl<R> Update<R> {
    pub fn map<S>(self, convert: impl FnOnce(R) -> S) -> Update<S> {
        let Self { phase, fraction, seconds, partial } = self;
        Update { phase, fraction, seconds, partial: partial.map(convert) }
    }
}

/// The caller of a job, as the job sees it.
pub struct Watcher<'a, R> {
    pub host: &'a dyn Host,
    /// The bugs that the job has survived, in sentences.
    pub faults: &'a Ledger<BTreeSet<String>>,
    pub on_update: Option<&'a (dyn Fn(Update<R>) + Sync)>,
}

/// What a whole job may use.
pub struct Limits {
    pub memory: MemoryBudget,
    pub seconds: f64,
}

impl Limits {
    pub fn none() -> Self {
        Self { memory: MemoryBudget::new(f64::INFINITY), seconds: f64::INFINITY }
    }
}

type PhaseSender<'a> = &'a (dyn Fn(&Phase, f64) + Sync);

/// Stands between the work and the host, and sends a message when the work looks at the clock and
/// one is due. So a result that was found just before a long step is still sent.
struct Reporter<'a> {
    host: &'a dyn Host,
    faults: &'a Ledger<BTreeSet<String>>,
    started: f64,
    state: Mutex<Phase>,
    /// Is given the phase and the seconds so far.
    send: Option<PhaseSender<'a>>,
}

struct Phase {
    name: String,
    fraction: Option<f64>,
    next_message: f64,
}

impl Host for Reporter<'_> {
    fn now(&self) -> f64 {
        self.host.now()
    }

    fn stop_requested(&self) -> bool {
        self.send_if_due();
        self.host.stop_requested()
    }

    fn replay(&self) -> Option<&Replay> {
        self.host.replay()
    }

    fn note_fault(&self, account: &str) {
        let fault = format!("This run met a bug in Dagsmith: {account}.");
        self.faults.update(|faults| faults.insert(fault));
    }
}

impl Reporter<'_> {
    fn send_if_due(&self) {
        let Some(send) = self.send else { return };
        let seconds = self.now() - self.started;
        let Ok(mut phase) = self.state.try_lock() else { return };
        if seconds >= phase.next_message {
            phase.next_message = seconds + INTERVAL;
            send(&phase, seconds);
        }
    }

    fn enter(&self, name: &str, fraction: Option<f64>) {
        if let Ok(mut phase) = self.state.lock() {
            name.clone_into(&mut phase.name);
            phase.fraction = fraction;
        }
        self.send_if_due();
    }
}

impl<R> Watcher<'_, R> {
    /// Runs `work` under a control that reports to the caller, and returns its result and the
    /// seconds it took. `partial` is given the seconds so far, and returns a report if it has a new one.
    pub fn watch<T>(
        &self,
        limits: Limits,
        partial: &(dyn Fn(f64) -> Option<R> + Sync),
        work: impl FnOnce(&Control) -> T,
    ) -> (T, f64) {
        let send = self.on_update.map(|on_update| {
            move |Phase { name, fraction, .. }: &Phase, seconds| {
                on_update(Update {
                    phase: name.clone(),
                    fraction: *fraction,
                    seconds,
                    partial: partial(seconds),
                })
            }
        });
        let first =
            Phase { name: "Starting".into(), fraction: None, next_message: f64::NEG_INFINITY };
        let reporter = Reporter {
            host: self.host,
            faults: self.faults,
            started: self.host.now(),
            state: Mutex::new(first),
            send: send.as_ref().map(|send| send as _),
        };
        let listener = |phase: &str, fraction| reporter.enter(phase, fraction);
        let control = Control::new(&reporter, limits.memory).within(limits.seconds);
        let result = work(&control.reporting_to(&listener));
        (result, self.host.now() - reporter.started)
    }
}
