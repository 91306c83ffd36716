//! Columns that are several variables or part of one.

use std::collections::BTreeMap;

use dagsmith_core::dataset::Kind;
use dagsmith_tables::guesses::separator_of;
use dagsmith_tables::plan::{Replacement, one_hot_groups};

use super::warning::{Warning, quoted};
use crate::api::inputs::{ColumnChoice, Prepare, Prepared};

fn multi_select(prepared: &Prepared, index: usize) -> Option<Warning> {
    let splitting =
        |separator: &str| ColumnChoice { split: Some(separator.into()), ..ColumnChoice::default() };
    let warning = |separator: &str, fate: &str| {
        let what = format!("holds several answers in one cell, parted by \"{separator}\"{fate}");
        Warning::about(prepared.names_of(index), "multi-select", what)
    };
    match &prepared.reshaped.replacements[index] {
        Some(Replacement::Split { separator, options, .. }) => Some(
            warning(separator, &format!(", and is split into {options} yes/no variables"))
                .offering_for_column("Keep it whole", splitting("")),
        ),
        None if prepared.plan.columns[index].kind == Kind::Category => {
            let separator = separator_of(&prepared.table().columns[index])?;
            let warning = warning(separator, "; each could be a yes/no variable of its own");
            Some(warning.offering_for_column("Split it", splitting(separator)))
        }
        _ => None,
    }
}

fn joining(name: &str, sources: Vec<String>) -> Prepare {
    Prepare { join: Some([(name.into(), sources)].into()), ..Prepare::default() }
}

fn one_hot(prepared: &Prepared) -> Vec<Warning> {
    let (table, mut joined) = (prepared.table(), BTreeMap::<_, Vec<_>>::new());
    for (column, replacement) in table.columns.iter().zip(&prepared.reshaped.replacements) {
        if let Some(Replacement::Joined { name }) = replacement {
            joined.entry(name).or_default().push(&column.name);
        }
    }
    let done = joined.into_iter().map(|(name, sources)| {
        let message = format!(
            "{} columns, starting with \"{}\", are joined into \"{name}\"",
            sources.len(),
            sources[0]
        );
        Warning::new("joined-columns", message).offering("Part them", joining(name, Vec::new()))
    });
    let offered = one_hot_groups(table, &prepared.plan.columns).into_iter().map(|group| {
        let sources: Vec<String> = group.columns.iter().map(|&index| table.columns[index].name.clone()).collect();
        let message = format!(
            "{} columns look like indicators of one variable, since no row has two of them: {}; the arcs among them would say only that",
            sources.len(),
            quoted(sources.iter()).unwrap_or_default()
        );
        Warning::new("one-hot-columns", message).offering("Join them", joining(&group.name, sources))
    });
    done.chain(offered).collect()
}

pub fn shape_warnings(prepared: &Prepared) -> Vec<Warning> {
    let of_columns =
        (0..prepared.plan.columns.len()).filter_map(|index| multi_select(prepared, index));
    of_columns.chain(one_hot(prepared)).collect()
}
