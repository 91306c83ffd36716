//! One word for how far an edge can be trusted. `docs/methods.md` states the rule for users.

/// The bootstrap support that a solid edge has, as Sachs et al. (2005) asked of theirs.
pub const SOLID_SUPPORT: f64 = 0.85;
/// A log Bayes factor below this is "not worth more than a bare mention" (Kass and Raftery, 1995).
pub const SOLID_COST: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The user demanded it, so the data were not asked.
    Required,
    Solid,
    DependsOnPrior,
    Fragile,
}

/// What is known of an edge. `None` is what was not measured.
pub struct Evidence {
    pub required: bool,
    pub in_network: bool,
    /// Whether the network is a proved optimum.
    pub is_proved: bool,
    /// `None` from too few resamples.
    pub support: Option<f64>,
    /// For each prior of the grid, whether the network found has the edge, and whether it is proved.
    pub priors: Vec<(bool, bool)>,
    /// The least and the most that doing without it can cost.
    pub cost: (Option<f64>, Option<f64>),
}

impl Evidence {
    /// `None` if what was shown does not settle it.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.required {
            return Some(Verdict::Required);
        }
        // The network's own prior counts too, as it need not be on the grid.
        let networks = || self.priors.iter().copied().chain([(self.in_network, self.is_proved)]);
        // Between unproved networks, a difference may come from the search.
        if [true, false].iter().all(|&present| networks().any(|one| one == (present, true))) {
            return Some(Verdict::DependsOnPrior);
        }
        let (least, most) = self.cost;
        if !self.in_network
            || most.is_some_and(|most| most < SOLID_COST)
            || self.support? < SOLID_SUPPORT
        {
            return Some(Verdict::Fragile);
        }
        // Only a proved network has costs, so for another the bootstrap and the priors must do.
        let is_dear = !self.is_proved || least >= Some(SOLID_COST);
        (is_dear && networks().all(|(present, _)| present)).then_some(Verdict::Solid)
    }
}
