//! What a whole table means: its columns' plans, how many rows each line is, and which are analysed.

use std::borrow::Cow;
use std::collections::BTreeSet;

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Kind, MAX_STATES, Rows};

use super::column_plan::{ColumnPlan, Value};
use super::counted_rows::{self, CountFault};
use super::design_plan::DesignPlan;
use super::few_values::quantities;
use super::gap_patterns::gap_patterns;
use super::reshape::Reshaped;
use super::treatment::automatic;
use crate::cells::{Decimal, MARK_SAMPLE, MarkEvidence};
use crate::choices::{
    ColumnOptions, Interventions, Missing, Numbers, PlanError, PlanOptions, RoleColumn, Treatment,
    Weights,
};
use crate::guesses::Flag;
use crate::table::{MAX_ROWS, Table};

pub struct Plan {
    /// One for each column of the table.
    pub columns: Vec<ColumnPlan>,
    /// As asked for the whole table. Each column's plan says what is done in it.
    pub missing: Missing,
    pub numbers: Numbers,
    /// What those two are where the user leaves them open.
    pub automatic: Treatment,
    /// The column of counts, and the one whose rows belong together. Neither is a variable.
    pub counts: Option<usize>,
    pub group: Option<usize>,
    pub design: DesignPlan,
    /// The column of the file's own weights, if they are not the counts and so are not applied.
    pub unused_weights: Option<usize>,
    /// The mark used where a column's own numbers do not settle it.
    pub decimal: Decimal,
    /// A column and one of its values, where the decimal mark had to be assumed.
    pub ambiguous_number: Option<(usize, String)>,
    /// Before any are dropped for their gaps.
    pub all_rows: Rows,
    /// Those that are analysed.
    pub rows: Rows,
}

/// How each column's numbers are written.
struct Marks<'a> {
    evidence: Vec<MarkEvidence<'a>>,
    /// Stated, or settled by the table as a whole.
    known: Option<Decimal>,
    decimal: Decimal,
}

pub(crate) struct Planner<'a> {
    table: &'a Table,
    options: &'a PlanOptions,
    marks: Marks<'a>,
    automatic: ColumnOptions,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        Reshaped { table, replacements, .. }: &'a Reshaped,
        options: &'a PlanOptions,
    ) -> Self {
        let evidence: Vec<MarkEvidence> =
            table.columns.iter().map(|column| MarkEvidence::of(column, MARK_SAMPLE)).collect();
        // The commas of a column that was split are no decimal marks.
        let whole = evidence.iter().zip(replacements).filter(|(_, replaced)| replaced.is_none());
        let joined = whole.fold(MarkEvidence::default(), |all, (own, _)| all.joined(*own));
        let known = options.decimal.or(joined.verdict());
        let decimal = known.or(options.likely_decimal).unwrap_or(Decimal::Point);
        let marks = Marks { evidence, known, decimal };
        Self { table, options, marks, automatic: ColumnOptions::default() }
    }

    fn options_of(&self, index: usize) -> &ColumnOptions {
        self.options.columns.get(&self.table.columns[index].name).unwrap_or(&self.automatic)
    }

    fn decimal_of(&self, index: usize) -> Decimal {
        let stated = self.options_of(index).decimal.or(self.options.decimal);
        stated.or(self.marks.evidence[index].verdict()).unwrap_or(self.marks.decimal)
    }

    pub(crate) fn column(&self, index: usize, rows: &Rows) -> ColumnPlan {
        let (column, own) = (&self.table.columns[index], self.options_of(index));
        ColumnPlan::new(column, rows, own, self.options, self.decimal_of(index))
    }

    fn columns(&self, rows: &Rows, control: &Control) -> Result<Vec<ColumnPlan>, Halt> {
        let table = self.table;
        control.map(table.columns.len(), |index| {
            control.phase("Reviewing the columns", Some(index as f64 / table.columns.len() as f64));
            Ok(self.column(index, rows))
        })
    }

    /// The plans that counts and the items of scales have if numbers are kept.
    fn quantities(&self, columns: &[ColumnPlan], rows: &Rows) -> Vec<(usize, ColumnPlan)> {
        let open = |index: usize| Some(self.options_of(index)).filter(|own| own.kind.is_none());
        let found = self.options.guesses().then(|| quantities(self.table, columns, rows, open));
        let plan = |(index, own): (usize, ColumnOptions)| {
            let mut plan = ColumnPlan::new(
                &self.table.columns[index],
                rows,
                &own,
                self.options,
                self.decimal_of(index),
            );
            plan.guesses.is_quantity = true;
            plan.included.then_some((index, plan))
        };
        found.into_iter().flatten().filter_map(plan).collect()
    }

    fn counted_rows(&self, index: usize) -> Result<Rows, PlanError> {
        let column = &self.table.columns[index];
        let rows = match &self.options.weights {
            Some(Weights::Variable(name)) if *name == column.name => {
                counted_rows::weighted_rows(column)
            }
            _ => counted_rows::counted_rows(column, self.decimal_of(index)),
        };
        rows.map_err(|fault| match fault {
            CountFault::Bad(row, text) => {
                PlanError::BadCount { row, column: column.name.clone(), text }
            }
            CountFault::TooMany(total) => PlanError::TooManyCounted(total),
        })
    }

    /// Whether the user leaves it to us what one of the file's variables is for.
    fn is_open(&self, index: usize) -> bool {
        !self.options.as_is && !self.options_of(index).describes_variable()
    }

    /// The column of counts that the user or the file names.
    fn named_counts(&self) -> Result<Option<usize>, PlanError> {
        match (&self.options.counts, &self.options.weights) {
            (RoleColumn::Named(name), _) | (RoleColumn::Detect, Some(Weights::OfRows(name))) => {
                self.table.find(name).map(Some)
            }
            (RoleColumn::Detect, Some(Weights::Variable(name))) => {
                let are_counts =
                    |&index: &usize| self.is_open(index) && self.counted_rows(index).is_ok();
                Ok(Some(self.table.find(name)?).filter(are_counts))
            }
            _ => Ok(None),
        }
    }

    /// The column of counts, the rows that it makes, and the columns' plans for those rows.
    fn weigh(
        &self,
        control: &Control,
    ) -> Result<(Option<usize>, Rows, Vec<ColumnPlan>), PlanError> {
        let options = self.options;
        let index = match self.named_counts()? {
            Some(index) => index,
            None => {
                let rows = Rows::from((0..self.table.rows()).collect::<Vec<_>>());
                let columns = self.columns(&rows, control)?;
                let guess = matches!(options.counts, RoleColumn::Detect) && !options.as_is;
                let found =
                    guess.then(|| counted_rows::detect(self.table, &columns, self.marks.decimal));
                // Whoever says how to treat a column means it for a variable.
                match found.flatten().filter(|&index| !self.options_of(index).describes_variable())
                {
                    Some(index) => index,
                    None => return Ok((None, rows, columns)),
                }
            }
        };
        let rows = self.counted_rows(index)?;
        let mut columns = self.columns(&rows, control)?;
        for (other, column) in columns.iter_mut().enumerate() {
            if self.is_open(other) && counted_rows::names_lines(self.table, other) {
                (column.included, column.flag) = (false, Some(Flag::Identifier));
            }
        }
        Ok((Some(index), rows, columns))
    }

    fn ambiguous_number(&self, columns: &[ColumnPlan]) -> Option<(usize, String)> {
        let Marks { evidence, known, decimal } = &self.marks;
        // 1.234 in a file that gives no other hint is an ordinary decimal, and not worth a warning.
        let doubtful = |text: &&str| text.contains(',') || *decimal == Decimal::Comma;
        (0..columns.len())
            .filter(|&index| known.is_none() && columns[index].kind == Kind::Number)
            .filter(|&index| self.options_of(index).decimal.is_none())
            .find_map(|index| Some((index, evidence[index].ambiguous.filter(doubtful)?.into())))
    }
}

impl Plan {
    pub(crate) fn new(
        reshaped @ Reshaped { table, replacements, blank_marks }: &Reshaped,
        options: &PlanOptions,
        control: &Control,
    ) -> Result<Self, PlanError> {
        let planner = Planner::new(reshaped, options);
        for name in options.columns.keys().filter(|name| !options.could_make(name, table)) {
            table.find(name)?;
        }
        let place_of = |name: Option<&String>| name.map(|name| table.find(name)).transpose();
        let group = place_of(options.group.name())?;
        let conditions = options.interventions.iter().flat_map(Interventions::columns);
        let conditions = conditions.map(|name| table.find(name)).collect::<Result<Vec<_>, _>>()?;
        let (counts, all_rows, mut columns) = planner.weigh(control)?;
        if let Some(index) = group.filter(|_| group == counts) {
            return Err(PlanError::CountsAreGroup(table.columns[index].name.clone()));
        }
        let replaced = (0..columns.len()).filter(|&index| replacements[index].is_some());
        let weights = place_of(options.weights.as_ref().map(Weights::column))?;
        let is_no_variable = |&index: &usize| {
            matches!(options.weights, Some(Weights::OfRows(_))) || planner.is_open(index)
        };
        let roles = [counts, group, place_of(options.time.name())?, weights.filter(is_no_variable)];
        for index in roles.into_iter().flatten().chain(replaced).chain(conditions.iter().copied()) {
            (columns[index].included, columns[index].flag) = (false, None);
        }
        let quantities = planner.quantities(&columns, &all_rows);
        let is_mark =
            |index: usize| blank_marks.iter().any(|mark| mark.name() == table.columns[index].name);
        let used = (0..columns.len()).filter(|&index| columns[index].included && !is_mark(index));
        let used = used.map(|index| {
            let quantity = quantities.iter().find(|own| own.0 == index);
            (quantity.map_or(&columns[index], |own| &own.1), planner.options_of(index))
        });
        let automatic = automatic(&Vec::from_iter(used), all_rows.total(), options);
        let treatment @ Treatment { numbers, missing } =
            automatic.overruled(options.numbers, options.missing);
        if numbers != Numbers::Bin {
            quantities.into_iter().for_each(|(index, plan)| columns[index] = plan);
        }
        let may_estimate = missing == Missing::Em || numbers != Numbers::Bin;
        let patterns = if may_estimate {
            gap_patterns(table, &columns, &all_rows, is_mark)
        } else {
            Vec::new()
        };
        for (index, column) in columns.iter_mut().enumerate() {
            column.settle(
                planner.options_of(index),
                treatment,
                patterns.get(index).copied().flatten(),
            );
        }
        let mut plan = Self {
            ambiguous_number: planner.ambiguous_number(&columns),
            columns,
            missing,
            numbers,
            automatic,
            counts,
            group,
            design: DesignPlan { conditions, ..DesignPlan::default() },
            unused_weights: weights.filter(|_| weights != counts),
            decimal: planner.marks.decimal,
            rows: Rows::default(),
            all_rows,
        };
        plan.check(table)?;
        plan.rows = plan.complete_in(table, |column| column.missing == Missing::Drop);
        match plan.rows.total() {
            rows if rows > MAX_ROWS && plan.estimates_gaps() => {
                Err(PlanError::TooManyToEstimate(rows))
            }
            _ => Ok(plan),
        }
    }

    fn check(&self, table: &Table) -> Result<(), PlanError> {
        let mut names = BTreeSet::new();
        for (index, column) in self.included() {
            let source = || table.columns[index].name.clone();
            let bins = if column.kind == Kind::Number { column.binning.bins() } else { 0 };
            if column.kind == Kind::Number && !column.can_be_number {
                return Err(PlanError::NotNumbers(source()));
            } else if column.too_many_states
                || bins + column.states.len() + usize::from(column.gaps() > 0) > MAX_STATES
            {
                return Err(PlanError::TooManyStates(source()));
            } else if column.name.is_empty() {
                return Err(PlanError::BlankName(source()));
            } else if !names.insert(&column.name) {
                return Err(PlanError::DuplicateName(column.name.clone()));
            }
        }
        Ok(())
    }

    /// The rows with no gap in any included column that `matters`.
    pub fn complete_in(&self, table: &Table, matters: impl Fn(&ColumnPlan) -> bool) -> Rows {
        let mut complete = vec![true; table.rows()];
        for (index, plan) in self.included().filter(|(_, plan)| plan.gaps() > 0 && matters(plan)) {
            let column = &table.columns[index];
            let filled: Vec<bool> = column.texts().map(|text| !plan.is_gap(text)).collect();
            complete
                .iter_mut()
                .enumerate()
                .for_each(|(line, complete)| *complete &= filled[column.code(line)]);
        }
        self.all_rows.keeping(|line| complete[line])
    }

    /// The line of the step before, if it is the same person's.
    pub fn previous(&self, line: usize) -> Option<usize> {
        let steps = &self.design.by_line.steps;
        line.checked_sub(1).filter(|&before| line < steps.len() && steps[before] + 1 == steps[line])
    }

    /// The columns to analyse, with their places in the table.
    pub fn included(&self) -> impl Iterator<Item = (usize, &ColumnPlan)> + Clone {
        self.columns.iter().enumerate().filter(|(_, column)| column.included)
    }

    pub fn gaps(&self) -> usize {
        self.included().map(|(_, column)| column.gaps() as usize).sum()
    }

    pub fn estimates_gaps(&self) -> bool {
        self.included().any(|(_, column)| column.missing == Missing::Em && column.gaps() > 0)
    }

    /// Where gaps are estimated, counted rows are written out, since each row gets values of its own.
    pub(crate) fn as_encoded<'a>(&self, rows: &'a Rows) -> Cow<'a, Rows> {
        if self.estimates_gaps() {
            Cow::Owned(rows.written_out().into())
        } else {
            Cow::Borrowed(rows)
        }
    }

    /// For each state of a column, whether one of `rows` has it.
    pub fn states_in(&self, rows: &Rows, table: &Table, index: usize) -> Vec<bool> {
        let (column, plan) = (&table.columns[index], &self.columns[index]);
        let mut found = vec![rows.lines.len() == self.all_rows.lines.len(); plan.states.len()];
        if found.contains(&false) {
            for (value, rows) in plan.values(column).into_iter().zip(column.counts_in(rows)) {
                if let (Value::State(state), 1..) = (value, rows) {
                    found[state] = true;
                }
            }
        }
        found
    }
}
