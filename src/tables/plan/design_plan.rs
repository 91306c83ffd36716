//! What was made of a table whose rows are no independent cases.

use dagsmith_core::dataset::StudyDesign;

use super::column_plan::ColumnPlan;
use crate::choices::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Column(usize),
    FileOrder,
}

#[derive(Default)]
pub struct DesignPlan {
    /// If there is a group, and how many people it has.
    pub level: Option<Level>,
    pub people: usize,
    pub time: Option<Time>,
    pub lags: usize,
    /// The columns that say where variables were set from outside.
    pub conditions: Vec<usize>,
    /// The traits that were blank in some of a person's rows, and were filled in from the others.
    pub carried: Vec<usize>,
    /// The rows of the file, and those of them that were left out for holding nothing but traits.
    pub file_rows: usize,
    pub baseline_rows: usize,
    /// By line of the table.
    pub by_line: StudyDesign,
    /// By line: a number that rises with time, if samples are drawn by time and not by people.
    pub moments: Vec<i64>,
    /// By column: how it was read from the file's own rows, if the table has been made anew.
    pub in_file: Vec<ColumnPlan>,
}
