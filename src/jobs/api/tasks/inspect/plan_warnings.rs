//! What was decided about a table's rows, gaps and scales, and what is left to the person to decide.

use dagsmith_core::dataset::{GAP_STATE, Kind};
use dagsmith_tables::choices::{Missing, Numbers};
use dagsmith_tables::plan::{ColumnPlan, Filter, GapPattern, Plan, Scale};

use super::gaps::GapSummary;
use super::warning::{Warning, quoted};
use crate::api::inputs::{ColumnChoice, Prepare, Prepared, RoleChoice};

const COLUMNS_NAMED: usize = 3;

pub fn about_conditions(prepared: &Prepared) -> Option<Warning> {
    let Filter { lines, all_lines, plans } = prepared.filter.as_ref()?;
    let unit = if prepared.plan.counts.is_some() { "lines" } else { "rows" };
    let message = format!(
        "only the {} of {all_lines} {unit} that meet your conditions on {} are used",
        lines.len(),
        quoted(plans.keys())?
    );
    let every_row = Prepare { conditions: Some(Vec::new()), ..Prepare::default() };
    Some(Warning::new("chosen-rows", message).offering("Use every row", every_row))
}

fn about_gaps(plan: &Plan, gaps: &GapSummary) -> Option<Warning> {
    let gappy = || plan.included().map(|(_, column)| column).filter(|column| column.gaps() > 0);
    let costliest = gaps.choices.drop.costliest.iter().flatten().take(COLUMNS_NAMED);
    let costliest: Vec<String> =
        costliest.map(|at| format!("\"{}\" ({})", at.column, at.rows)).collect();
    let fate = |missing: Missing| match missing {
        Missing::Category => format!("gaps are a state of their own, \"{GAP_STATE}\""),
        Missing::Drop => {
            format!("those rows are left out, most of them for {}", costliest.join(", "))
        }
        Missing::Impute if gappy().any(|column| column.continuous) => {
            "each gap is filled with its column's mean or most common state".into()
        }
        Missing::Impute => "each gap is filled with its column's most common state".into(),
        Missing::Em => {
            "gaps are estimated with the network, which assumes that they are missing at random"
                .into()
        }
    };
    let ways = [Missing::Em, Missing::Drop, Missing::Impute, Missing::Category];
    let used: Vec<Missing> =
        ways.into_iter().filter(|&way| gappy().any(|column| column.missing == way)).collect();
    let place = |missing: Missing| {
        let names: Vec<&str> = gappy()
            .filter(|column| column.missing == missing)
            .map(|column| &*column.name)
            .collect();
        let others = if names.len() > COLUMNS_NAMED { " and others" } else { "" };
        format!(
            "in \"{}\"{others}, {}",
            names[..names.len().min(COLUMNS_NAMED)].join("\", \""),
            fate(missing)
        )
    };
    let fates = match used[..] {
        [] => return None,
        [only] => fate(only),
        _ => used.into_iter().map(place).collect::<Vec<_>>().join("; "),
    };
    let (rows, all) = (gaps.incomplete_rows, plan.all_rows.total());
    let have = if rows == 1 { "has" } else { "have" };
    Some(Warning::new("missing-values", format!("{rows} of {all} rows {have} a gap; {fates}")))
}

fn about_column(prepared: &Prepared, index: usize) -> Option<Warning> {
    let (plan, column) = (&prepared.plan, &prepared.plan.columns[index]);
    let warning = |code: &str, what: &str| Warning::about(prepared.names_of(index), code, what);
    let is_binned =
        plan.numbers != Numbers::Bin && column.kind == Kind::Number && !column.continuous;
    let mark =
        prepared.reshaped.blank_marks.iter().find(|mark| mark.source == prepared.names_of(index).0);
    let fate = match mark {
        Some(mark) => format!("it stays a number, and \"{}\" says where it is blank", mark.name()),
        None if column.marks_blanks => {
            "it stays a number, and another column already says where it is blank".into()
        }
        None if column.continuous => "it stays a number, and its gaps are estimated".into(),
        None if is_binned => "so being blank is a state, and its numbers are cut into bins".into(),
        None => "so being blank is a state".to_string(),
    };
    let fate = if column.continuous { format!("; {fate}") } else { format!(", {fate}") };
    let open = ColumnChoice::default();
    Some(match column.gap_pattern {
        Some(GapPattern::NearlyEmpty) => {
            let (gaps, rows) = (column.gaps(), plan.all_rows.total());
            let what = format!("is blank in {gaps} of {rows} rows{fate}; consider leaving it out");
            warning("nearly-empty-column", &what)
                .offering_for_column("Leave it out", ColumnChoice { include: Some(false), ..open })
        }
        Some(GapPattern::FollowsColumn(other)) => {
            let other = &plan.columns[other].name;
            let what =
                format!("is blank or not according to \"{other}\", as a skipped question is{fate}");
            let estimating = ColumnChoice { missing: Some(Missing::Em.into()), ..open };
            let label = if column.continuous {
                "They are ordinary gaps"
            } else {
                "Estimate its gaps anyway"
            };
            warning("related-gaps", &what).offering_for_column(label, estimating)
        }
        None if is_binned && !column.states.is_empty() => warning(
            "binned-number",
            "is cut into bins, because of the text among its numbers; mark that as missing to keep them",
        ),
        None if is_binned && column.is_huge() => warning(
            "binned-number",
            "is cut into bins, because it has numbers too large to add up; if they mark gaps, say so",
        ),
        None if column.guesses.is_quantity && column.kind == Kind::Number => {
            let category = ColumnChoice { kind: Some(Kind::Category.into()), ..open };
            warning("count-column", "has few values, and is taken as a count, which is a number")
                .offering_for_column("They are codes", category)
        }
        None => return None,
    })
}

/// One press orders every scale of the table.
fn about_scale(
    prepared: &Prepared,
    Scale { columns, order, .. }: &Scale,
    all: &[Scale],
) -> Warning {
    let message = format!(
        "{} columns, starting with \"{}\", look like one rating scale from {} to {}; they are read as unordered categories, which finds fewer of their relations than an ordered scale kept as numbers does",
        columns.len(),
        prepared.plan.columns[columns[0]].name,
        order[0],
        order[order.len() - 1]
    );
    let ordered = all.iter().flat_map(|Scale { columns, order, has_end_words, .. }| {
        let choice = ColumnChoice {
            kind: Some(Kind::Ordered.into()),
            order: (!has_end_words).then(|| order.clone()),
            ..ColumnChoice::default()
        };
        columns.iter().map(move |&index| (prepared.names_of(index).0.into(), choice.clone()))
    });
    let numbers = (prepared.plan.numbers == Numbers::Bin).then(|| Numbers::Keep.into());
    let prepare = Prepare { numbers, columns: Some(ordered.collect()), ..Prepare::default() };
    Warning::new("rating-scale", message).offering("Use as ordered scales", prepare)
}

fn about_items(prepared: &Prepared) -> Option<Warning> {
    let is_item = |column: &ColumnPlan| column.guesses.is_quantity && column.kind == Kind::Ordered;
    let items: Vec<_> = prepared.plan.included().filter(|(_, column)| is_item(column)).collect();
    let (_, ColumnPlan { name, states, .. }) = items.first()?;
    let message = format!(
        "{} columns are taken as ordered scales, such as \"{name}\", which runs from {} to {}",
        items.len(),
        states.first()?.name,
        states.last()?.name
    );
    let category = ColumnChoice { kind: Some(Kind::Category.into()), ..ColumnChoice::default() };
    let columns =
        items.iter().map(|&(index, _)| (prepared.names_of(index).0.into(), category.clone()));
    let unordered = Prepare { columns: Some(columns.collect()), ..Prepare::default() };
    Some(Warning::new("ordered-scales", message).offering("They have no order", unordered))
}

fn about_weights(prepared: &Prepared) -> Option<Warning> {
    let names = prepared.names_of(prepared.plan.unused_weights?);
    let what = "holds the file's weights, which are not applied, so every result is unweighted; only weights that are all whole numbers can be taken, as counts";
    Some(Warning::about(names, "unweighted", what))
}

pub fn plan_warnings(prepared: &Prepared, gaps: &GapSummary, scales: &[Scale]) -> Vec<Warning> {
    let (plan, table) = (&prepared.plan, prepared.table());
    let counted = plan.counts.map(|index| {
        let (name, rows) = (&table.columns[index].name, plan.all_rows.total());
        let message = format!("column \"{name}\" says how many rows each line stands for, so the {} lines are {rows} rows", table.rows());
        let uncounted = Prepare { counts: Some(RoleChoice::Flag(false)), ..Prepare::default() };
        Warning::new("counted-rows", message).offering("It is no count", uncounted)
    });
    let of_scales = scales.iter().map(|scale| about_scale(prepared, scale, scales));
    let of_columns = plan.included().filter_map(|(index, _)| about_column(prepared, index));
    counted
        .into_iter()
        .chain(about_weights(prepared))
        .chain(about_gaps(plan, gaps))
        .chain(about_items(prepared))
        .chain(of_scales)
        .chain(of_columns)
        .collect()
}
