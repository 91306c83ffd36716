//! The variables of a table or a network, without any rows.

use super::clock::Clock;
use super::design::Role;
use crate::math::inverse;

/// States are stored in one byte.
pub const MAX_STATES: usize = 255;

/// The last state of a variable whose gaps are a state.
pub const GAP_STATE: &str = "(missing)";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Category,
    /// Cut into bins, which are its first states.
    Number,
    /// A scale, whose states are in its order.
    Ordered,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    /// Whether it is analysed as a number. Its states then serve only the formats that need some.
    pub continuous: bool,
    /// Empty where only the name is known, as in a list of arcs.
    pub states: Vec<String>,
    /// If its numbers are times of day.
    pub clock: Option<Clock>,
    /// What a network file calls it for people, beside the name that programs use.
    pub label: Option<String>,
    pub role: Role,
}

impl Variable {
    pub fn category(name: String, states: Vec<String>) -> Self {
        let (clock, label, role) = Default::default();
        Self { name, kind: Kind::Category, continuous: false, states, clock, label, role }
    }

    /// Its columns in a linear model: itself, or an indicator of each state but the first.
    pub fn dimension(&self) -> usize {
        if self.continuous { 1 } else { self.arity().saturating_sub(1) }
    }

    /// Its states, without that of the gaps.
    pub fn answers(&self) -> &[String] {
        &self.states
            [..self.arity() - usize::from(self.states.last().is_some_and(|last| last == GAP_STATE))]
    }

    /// The number of states, written r in the literature.
    pub fn arity(&self) -> usize {
        self.states.len()
    }
}

/// Variables are numbered in the order of their names, so that ties never depend on how a file
/// arranges its columns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    variables: Vec<Variable>,
    column_order: Vec<usize>,
}

impl Schema {
    /// Takes variables with distinct names, in the file's order.
    pub fn new(columns: Vec<Variable>) -> Self {
        let mut numbered: Vec<(usize, Variable)> = columns.into_iter().enumerate().collect();
        numbered.sort_by(|(_, a), (_, b)| a.name.cmp(&b.name));
        let (column_of, variables): (Vec<usize>, _) = numbered.into_iter().unzip();
        Self { variables, column_order: inverse(&column_of) }
    }

    /// Of variables that are known only by name.
    pub fn of_names(names: impl IntoIterator<Item = String>) -> Self {
        Self::new(names.into_iter().map(|name| Variable::category(name, Vec::new())).collect())
    }

    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    pub fn width(&self) -> usize {
        self.variables.len()
    }

    /// The variables' numbers, in the order of the file's columns.
    pub fn column_order(&self) -> &[usize] {
        &self.column_order
    }

    /// Takes one item for each of the file's columns, and gives them in the variables' order.
    pub fn by_variable<T>(&self, by_column: Vec<T>) -> Vec<T> {
        let mut numbered: Vec<_> = self.column_order.iter().zip(by_column).collect();
        numbered.sort_by_key(|&(&variable, _)| variable);
        numbered.into_iter().map(|(_, item)| item).collect()
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.variables.binary_search_by(|variable| variable.name.as_str().cmp(name)).ok()
    }

    pub fn is_continuous(&self, variable: usize) -> bool {
        self.variables[variable].continuous
    }

    pub fn role(&self, variable: usize) -> Role {
        self.variables[variable].role
    }

    /// The variable that one is a lag of, or else itself.
    pub fn source(&self, variable: usize) -> usize {
        let Role { series, lag, .. } = self.role(variable);
        let is_source = |own: &Variable| own.role.series == series && own.role.lag == 0;
        (lag > 0).then(|| self.variables.iter().position(is_source)).flatten().unwrap_or(variable)
    }

    pub fn has_continuous(&self) -> bool {
        self.variables.iter().any(|variable| variable.continuous)
    }

    /// The number of joint states of `variables`, observed or not: q in the literature.
    pub fn configurations(&self, variables: impl Iterator<Item = usize>) -> f64 {
        variables.map(|variable| self.variables[variable].arity() as f64).product()
    }
}
