//! A network as its file states it, and the checks that make it a sound one.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::dataset::{Schema, Variable};
use dagsmith_core::graph::{Cycle, Dag, ParentSet};
use dagsmith_model::{MOST_CELLS, each_cell, table_cells};
use dagsmith_tables::table::MAX_COLUMNS;
use foldhash::{HashMap, HashSet};

use super::Fault;
use super::NetworkFile;
use super::noisy_max::NoisyMax;
use super::spelling::{named_by_labels, restore_names};

/// Files round their numbers, so a row this near to 1 is rescaled. One further off is a mistake.
const ROUNDING: f64 = 0.02;
const TYPED_ROUNDING: f64 = 1e-6;

#[derive(Default)]
pub struct Draft {
    /// Each with its place in the file.
    variables: Vec<(usize, Variable)>,
    numbers: HashMap<String, usize>,
    pub families: Vec<Family>,
    /// In a file of arcs alone: by each child's number, its last place in the file and its parents.
    arcs: BTreeMap<usize, (usize, BTreeSet<usize>)>,
    latent: Vec<usize>,
    /// Whether rows are weights, which may have any sum, and are equal where none are given.
    pub holds_weights: bool,
    /// Whether they were typed for this program, and so owe nothing to another's rounding.
    pub is_typed: bool,
}

#[derive(Default)]
pub struct Family {
    pub place: usize,
    pub child: String,
    pub parents: Vec<String>,
    /// The whole table, with the first parent slowest.
    pub table: Option<Vec<f64>>,
    /// In the place of `table`.
    pub noisy_max: Option<NoisyMax>,
    /// Whether in `table` the child is slower still, and not the fastest.
    pub child_slowest: bool,
    /// Rows by their place and their parents' states. These overrule `table`, as it does `default`.
    pub rows: Vec<(usize, Vec<String>, Vec<f64>)>,
    pub default: Option<Vec<f64>>,
}

fn repeated(names: &[String]) -> Option<&String> {
    let mut seen = HashSet::default();
    names.iter().find(|&name| !seen.insert(name))
}

impl Draft {
    pub fn declare(
        &mut self,
        place: usize,
        name: String,
        states: Vec<String>,
    ) -> Result<(), Fault> {
        let cause = if self.has(&name) {
            format!("the variable \"{name}\" is declared twice")
        } else if name.is_empty() {
            "a variable has no name".into()
        } else if let Some(state) = repeated(&states) {
            format!("the variable \"{name}\" has the state \"{state}\" twice")
        } else if self.variables.len() == MAX_COLUMNS {
            format!("the network has more variables than the limit of {MAX_COLUMNS}")
        } else {
            self.numbers.insert(name.clone(), self.variables.len());
            self.variables.push((place, Variable::category(name, states)));
            return Ok(());
        };
        Err(Fault(place, cause))
    }

    /// The number of a variable in a file of arcs alone, which needs no declaration.
    pub fn mention(&mut self, place: usize, name: &str) -> Result<usize, Fault> {
        if !self.has(name) {
            self.declare(place, name.into(), Vec::new())?;
        }
        self.number(place, name)
    }

    pub fn add_arc(&mut self, place: usize, from: usize, to: usize) {
        let (last, parents) = self.arcs.entry(to).or_default();
        *last = place;
        parents.insert(from);
    }

    pub fn hide(&mut self, variable: usize) {
        self.latent.push(variable);
    }

    /// An edge with two arrowheads stands for a common cause that was not measured.
    pub fn add_hidden_cause(&mut self, place: usize, ends: [usize; 2]) -> Result<(), Fault> {
        let [a, b] = ends.map(|end| &self.variables[end].1.name);
        let (a, b) = (a.min(b), a.max(b));
        let hidden = self.mention(place, &format!("Cause of {a} and {b}"))?;
        self.hide(hidden);
        ends.into_iter().for_each(|end| self.add_arc(place, hidden, end));
        Ok(())
    }

    /// Does nothing for a variable that is not declared.
    pub fn label(&mut self, name: &str, label: String) {
        if let Some(&number) = self.numbers.get(name) {
            self.variables[number].1.label = Some(label).filter(|label| !label.trim().is_empty());
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
    }

    fn number(&self, place: usize, name: &str) -> Result<usize, Fault> {
        let unknown = || Fault(place, format!("the variable \"{name}\" is never declared"));
        self.numbers.get(name).copied().ok_or_else(unknown)
    }

    /// `text` is the whole file, whose comments may hold the names from before it was written.
    pub fn finish(
        mut self,
        has_tables: bool,
        text: &str,
        by_labels: bool,
    ) -> Result<NetworkFile, Fault> {
        if self.variables.is_empty() {
            return Err(Fault(0, "the file holds no variables".into()));
        }
        let name = |&number: &usize| self.variables[number].1.name.clone();
        self.families.extend(self.arcs.iter().map(|(child, (place, parents))| Family {
            place: *place,
            child: name(child),
            parents: parents.iter().map(name).collect(),
            ..Family::default()
        }));
        let declared: Vec<Variable> =
            self.variables.iter().map(|(_, variable)| variable.clone()).collect();
        let restored = restore_names(declared, text);
        let schema = Schema::new(if by_labels { named_by_labels(restored) } else { restored });
        let mut stated: Vec<Option<(&Family, Vec<usize>)>> = vec![None; schema.width()];
        for family in &self.families {
            let number =
                |name: &String| Ok(schema.column_order()[self.number(family.place, name)?]);
            let parents = family.parents.iter().map(number).collect::<Result<_, Fault>>()?;
            let twice =
                stated[number(&family.child)?].replace((family, parents)).map(|_| &family.child);
            if let Some(name) = twice.or(repeated(&family.parents)) {
                return Err(Fault(family.place, format!("\"{name}\" is given twice")));
            }
        }
        let parents = stated
            .iter()
            .map(|family| family.iter().flat_map(|(_, parents)| parents).copied().collect());
        let dag = Dag::new(parents.collect::<Vec<ParentSet>>()).map_err(|Cycle(cycle)| {
            let names: Vec<&str> = cycle
                .iter()
                .chain(cycle.first())
                .map(|&member| &*schema.variables()[member].name)
                .collect();
            let place = cycle
                .iter()
                .filter_map(|&member| stated[member].as_ref())
                .map(|(family, _)| family.place)
                .max();
            Fault(place.unwrap_or(0), format!("the arcs form a cycle: {}", names.join(" → ")))
        })?;
        let latent = self.latent.iter().map(|&own| schema.column_order()[own]).collect();
        let mut network = NetworkFile { latent, ..NetworkFile::of_arcs(schema, dag) };
        if has_tables {
            network.tables = self.tables(&network, &stated)?;
        }
        Ok(network)
    }

    fn tables(
        &self,
        network: &NetworkFile,
        stated: &[Option<(&Family, Vec<usize>)>],
    ) -> Result<Vec<Vec<f64>>, Fault> {
        let (mut tables, mut cells) = (vec![Vec::new(); network.size()], 0.0);
        if let Some((place, variable)) =
            self.variables.iter().find(|(_, variable)| variable.states.is_empty())
        {
            return Err(Fault(*place, format!("the variable \"{}\" has no states", variable.name)));
        }
        for ((place, variable), &child) in self.variables.iter().zip(network.schema.column_order())
        {
            let missing = || {
                Fault(
                    *place,
                    format!("the variable \"{}\" has no table of probabilities", variable.name),
                )
            };
            let (family, parents) = stated[child].as_ref().ok_or_else(missing)?;
            cells += table_cells(&network.schema, &network.dag, child);
            if cells > MOST_CELLS {
                let cause = format!(
                    "with that of \"{}\" the tables have {cells:.3e} cells, and the limit is {MOST_CELLS}",
                    variable.name
                );
                return Err(Fault(family.place, cause));
            }
            let ours: Vec<usize> = network.dag.parents(child).iter().chain([child]).collect();
            let (theirs, table) = ([&parents[..], &[child]].concat(), self.rows_in_order(family)?);
            each_cell(
                |member| network.arity(member),
                &ours,
                &theirs,
                |_, cell| tables[child].push(table[cell]),
            );
        }
        Ok(tables)
    }

    /// The table with the child fastest and the parents in the file's order.
    fn rows_in_order(&self, family: &Family) -> Result<Vec<f64>, Fault> {
        let Family { place, child, .. } = family;
        let states = |name: &String| Ok(&self.variables[self.number(*place, name)?].1.states);
        let parents: Vec<&Vec<String>> =
            family.parents.iter().map(states).collect::<Result<_, Fault>>()?;
        let (r, q) = (states(child)?.len(), parents.iter().map(|states| states.len()).product());
        let sized = |place: usize, values: &[f64], expected: usize| match values.len() {
            found if found == expected => Ok(()),
            found => Err(Fault(
                place,
                format!("\"{child}\" needs {expected} probabilities here, but has {found}"),
            )),
        };
        let default = family.default.clone().or(self.holds_weights.then(|| vec![1.0; r]));
        let mut rows = vec![default.map(|row| (*place, row)); q];
        let arities: Vec<usize> = parents.iter().map(|states| states.len()).collect();
        let expanded = family.noisy_max.as_ref().map(|noisy| noisy.table(r, &arities)).transpose();
        let expanded = expanded
            .map_err(|cause| Fault(*place, format!("the noisy-max node \"{child}\" {cause}")))?;
        if let Some(table) = expanded.as_ref().or(family.table.as_ref()) {
            sized(*place, table, q * r)?;
            let cell = |row: usize, state: usize| {
                table[if family.child_slowest { state * q + row } else { row * r + state }]
            };
            rows = (0..q)
                .map(|row| Some((*place, (0..r).map(|state| cell(row, state)).collect())))
                .collect();
        }
        let mut labelled = HashSet::default();
        for (place, labels, values) in &family.rows {
            let row =
                row_of(labels, &family.parents, &parents).map_err(|cause| Fault(*place, cause))?;
            if !labelled.insert(row) {
                return Err(Fault(
                    *place,
                    format!("\"{child}\" has the row ({}) twice", labels.join(", ")),
                ));
            }
            rows[row] = Some((*place, values.clone()));
        }
        let mut table = Vec::with_capacity(q * r);
        for (row, values) in rows.into_iter().enumerate() {
            let given = || {
                if parents.is_empty() {
                    String::new()
                } else {
                    format!(" given ({})", labels_of(row, &parents).join(", "))
                }
            };
            let (place, values) = values.ok_or_else(|| {
                Fault(*place, format!("\"{child}\" has no probabilities{}", given()))
            })?;
            sized(place, &values, r)?;
            let total: f64 = values.iter().sum();
            if values.iter().any(|&value| value < 0.0) {
                return Err(Fault(
                    place,
                    format!("a probability of \"{child}\"{} is negative", given()),
                ));
            }
            let rounding = if self.is_typed { TYPED_ROUNDING } else { ROUNDING };
            if (total - 1.0).abs() > rounding && !(self.holds_weights && total.is_normal()) {
                return Err(Fault(
                    place,
                    format!("the probabilities of \"{child}\"{} sum to {total:.4}, not 1", given()),
                ));
            }
            // A row that is as exact as can be is left alone, so that writing and reading changes no bit.
            let total = if (total - 1.0).abs() < 1e-13 { 1.0 } else { total };
            table.extend(values.iter().map(|value| value / total));
        }
        Ok(table)
    }
}

fn row_of(labels: &[String], names: &[String], parents: &[&Vec<String>]) -> Result<usize, String> {
    if labels.len() != parents.len() {
        return Err(format!("the row names {} states for {} parents", labels.len(), parents.len()));
    }
    labels.iter().zip(names).zip(parents).try_fold(0, |row, ((label, name), states)| {
        let state = states.iter().position(|state| state == label);
        Ok(row * states.len()
            + state.ok_or_else(|| format!("\"{label}\" is not a state of \"{name}\""))?)
    })
}

/// The parents' states in one row of a table whose first parent is slowest.
pub fn labels_of<'a>(mut row: usize, parents: &[&'a Vec<String>]) -> Vec<&'a str> {
    let mut labels = vec![""; parents.len()];
    for (label, states) in labels.iter_mut().zip(parents).rev() {
        (*label, row) = (&states[row % states.len()], row / states.len());
    }
    labels
}
