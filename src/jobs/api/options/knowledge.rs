//! A job's `constraints`, and conflicts among them in plain words.

use dagsmith_core::dataset::Role;
use dagsmith_core::graph::{Conflict, Constraints, Knowledge};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::inputs::Names;
use crate::api::protocol::{Arc, Failure};

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ConstraintsChoice {
    pub required: Option<Vec<Arc>>,
    pub forbidden: Option<Vec<Arc>>,
    /// No arc goes to an earlier tier. A variable in no tier is free.
    pub tiers: Option<Vec<Vec<String>>>,
}

impl ConstraintsChoice {
    pub fn is_empty(&self) -> bool {
        let mut arcs = self.required.iter().chain(&self.forbidden).flatten();
        arcs.next().is_none() && self.tiers.iter().flatten().all(Vec::is_empty)
    }

    pub(in crate::api) fn checked(
        self,
        names: Names,
        max_parents: u32,
    ) -> Result<Constraints, Failure> {
        let tier = |tier: &Vec<String>| names.variables(tier, "the tiers");
        let knowledge = Knowledge {
            required: names.numbered(&self.required.unwrap_or_default(), "the required arcs")?,
            forbidden: names.numbered(&self.forbidden.unwrap_or_default(), "the forbidden arcs")?,
            tiers: self.tiers.iter().flatten().map(tier).collect::<Result<_, _>>()?,
        };
        let constraints = Constraints::new(names.count(), max_parents as usize, &knowledge)
            .map_err(|conflict| {
                Failure::new("conflicting-constraints", explain(&conflict, names))
            })?;
        names.check_scorable(constraints.required())?;
        let role = |variable: usize| names.0.role(variable);
        let is_barred = |from: usize, to: usize| !role(from).may_be_parent_of(role(to));
        if let Some(&(from, to)) = knowledge.required.iter().find(|arc| is_barred(arc.0, arc.1)) {
            let reason = match role(to) {
                Role { lag: 1.., .. } => "an earlier step has no parents",
                Role { has_no_parents: true, .. } => "its child is marked as having no parents",
                _ => "its child never changes within a person, and its parent does",
            };
            let message =
                format!("the arc {} cannot be required, because {reason}", names.path([from, to]));
            return Err(Failure::new("conflicting-constraints", message));
        }
        let regimes = (0..names.count()).map(|variable| role(variable).regime).collect();
        let has_roles = (0..names.count()).any(|variable| role(variable) != Role::default());
        Ok(if has_roles {
            constraints.forbidding(is_barred).with_regimes(regimes)
        } else {
            constraints
        })
    }
}

fn explain(conflict: &Conflict, names: Names) -> String {
    match *conflict {
        Conflict::RequiredAndForbidden { from, to } => {
            format!("the arc {} is both required and forbidden", names.path([from, to]))
        }
        Conflict::RequiredAgainstTiers { from, to, from_tier, to_tier } => format!(
            "the required arc {} goes against the tiers: \"{}\" is in tier {}, after \"{}\" in tier {}",
            names.path([from, to]),
            names.name(from),
            from_tier + 1,
            names.name(to),
            to_tier + 1,
        ),
        Conflict::RequiredCycle(ref cycle) => {
            format!("the required arcs form a cycle: {}", names.cycle(cycle))
        }
        Conflict::TooManyRequired { child, ref parents, limit } => format!(
            "the required arcs give \"{}\" {} {} ({}), but the parent limit (`maxParents`) is {limit}",
            names.name(child),
            parents.len(),
            if parents.len() == 1 { "parent" } else { "parents" },
            names.list(parents.iter()),
        ),
        Conflict::InTwoTiers { variable, first, second } => {
            format!(
                "the tiers hold \"{}\" twice: in tier {} and in tier {}",
                names.name(variable),
                first + 1,
                second + 1
            )
        }
    }
}
