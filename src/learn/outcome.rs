//! How a run ended, and with what network.

use dagsmith_core::control::{Control, Halt};

use super::{Certificate, Claim, Flaw, Problem, ProvedBound, Standing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// No network that meets the constraints scores higher.
    ProvedOptimal(Certificate),
    /// The method finished, and proves nothing.
    Converged,
    Stopped(Halt),
}

impl Ending {
    pub fn halt(self) -> Option<Halt> {
        if let Self::Stopped(halt) = self { Some(halt) } else { None }
    }

    pub fn is_proved(self) -> bool {
        matches!(self, Self::ProvedOptimal(_))
    }

    /// Whether it is proved, and would be with no parent limit.
    pub fn covers_all_networks(self) -> bool {
        matches!(self, Self::ProvedOptimal(certificate) if certificate.covers_all_networks())
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub best: Standing,
    pub ending: Ending,
}

impl Outcome {
    /// Of a search that left `best` and gave `result`. A bound that does not pass the check is a
    /// solver's bug: the caller is told, the network is kept, and all that was said of others is dropped.
    pub(super) fn new(
        problem: Problem,
        best: Standing,
        result: Result<Option<ProvedBound>, Halt>,
        control: &Control,
    ) -> Self {
        let bound = match result {
            Ok(Some(bound)) => bound,
            Ok(None) => return Self { best, ending: Ending::Converged },
            Err(halt) => return Self { best, ending: Ending::Stopped(halt) },
        };
        let claim = Claim { parents: best.structure.dag().parent_sets(), score: best.score() };
        match Certificate::check(claim, &bound, problem.score, problem.constraints) {
            Ok(certificate) => Self { best, ending: Ending::ProvedOptimal(certificate) },
            Err(flaw) => {
                if flaw != Flaw::EstimatedData {
                    control.note_fault(&format!(
                        "a solver's proof failed its check ({flaw}), so its network is not called optimal"
                    ));
                }
                let best = Standing { upper_bound: None, proved_limit: None, ..best };
                Self { best, ending: Ending::Converged }
            }
        }
    }
}
