//! The prediction for more threads, against schedules worked out on paper.

use dagsmith_core::control::{Control, Halt, Host, Ledger, MemoryBudget, Replay};

/// Its clock moves only when told to.
struct Scripted(Replay, Ledger<f64>);

impl Host for Scripted {
    fn now(&self) -> f64 {
        self.1.read(|&now| now)
    }

    fn stop_requested(&self) -> bool {
        false
    }

    fn replay(&self) -> Option<&Replay> {
        Some(&self.0)
    }
}

#[test]
fn tasks_go_to_the_first_free_thread_and_inner_tasks_share_the_rest() -> Result<(), Halt> {
    let host = Scripted(Replay::new(4), Ledger::default());
    let control = Control::new(&host, MemoryBudget::new(1e6));
    let spend = |seconds: f64| {
        host.1.update(|now| *now += seconds);
        Ok(())
    };
    control.phase("flat", None);
    spend(1.0)?;
    control.map(6, |index| spend([5.0, 1.0, 2.0, 3.0, 6.0, 1.0][index]))?;
    control.phase("nested", None);
    control.map(2, |_| control.map(4, |_| spend(1.0)))?;
    let phases = host.0.phases(host.now());
    let found: Vec<_> = phases
        .iter()
        .map(|(name, span)| (&name[..], span.work, span.chain, span.predicted))
        .collect();
    assert_eq!(found, [("flat", 19.0, 7.0, 8.0), ("nested", 8.0, 1.0, 2.0)]);
    Ok(())
}
