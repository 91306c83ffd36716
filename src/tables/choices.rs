//! What a user can say about a table, and why it may be refused.

use std::collections::{BTreeMap, BTreeSet};

use dagsmith_core::control::Halt;
use dagsmith_core::dataset::{Binning, Kind, MAX_STATES};

use crate::cells::Decimal;
use crate::table::{MAX_COLUMNS, MAX_ROWS};

/// No column with more different parts is split.
pub const MOST_SPLIT: usize = 255;
/// Counts are added in 32 bits.
pub const MOST_COUNTED_ROWS: f64 = 2e9;

/// The column that holds a table's counts, its groups or its times.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum RoleColumn {
    #[default]
    Detect,
    None,
    Named(String),
}

impl RoleColumn {
    pub fn name(&self) -> Option<&String> {
        if let Self::Named(name) = self { Some(name) } else { None }
    }
}

/// What is learned where rows have a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Each person's own level is taken out.
    Within,
    /// There is a row for each person.
    Between,
    /// The rows are taken as they are.
    Pooled,
}

/// Which variables were set from outside in which rows.
#[derive(Clone, Debug, Default)]
pub struct Interventions {
    /// Without one, each key of `targets` is a column that marks its own rows.
    pub column: Option<String>,
    /// From a state of the column to the variables that were set in its rows.
    pub targets: BTreeMap<String, Vec<String>>,
}

impl Interventions {
    pub fn columns(&self) -> Vec<&String> {
        self.column.as_ref().map_or_else(|| self.targets.keys().collect(), |column| vec![column])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    /// A gap is a state of its own.
    Category,
    /// Rows with a gap are left out.
    Drop,
    /// A gap takes the column's most common state, or the mean of a number that is kept.
    Impute,
    /// Gaps are estimated along with the network.
    Em,
}

/// What becomes of numbers and ordered scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    Bin,
    Keep,
    Rank,
}

/// What is done with a whole table's numbers and gaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Treatment {
    pub numbers: Numbers,
    pub missing: Missing,
}

impl Treatment {
    /// With whatever the user states in its place.
    pub fn overruled(self, numbers: Option<Numbers>, missing: Option<Missing>) -> Self {
        Self { numbers: numbers.unwrap_or(self.numbers), missing: missing.unwrap_or(self.missing) }
    }
}

/// The column that holds the weights which a file gives its rows.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Weights {
    /// The reader made it. It is never a variable, and must hold counts.
    OfRows(String),
    /// One of the file's variables. It holds counts if all its weights are whole.
    Variable(String),
}

impl Weights {
    pub fn column(&self) -> &String {
        let (Self::OfRows(name) | Self::Variable(name)) = self;
        name
    }
}

#[derive(Clone, Debug, Default)]
pub struct PlanOptions {
    pub as_is: bool,
    /// Whether every guess has been written out, so that what is not stated is not so.
    pub is_resolved: bool,
    pub missing: Option<Missing>,
    pub numbers: Option<Numbers>,
    pub bins: Binning,
    pub counts: RoleColumn,
    pub weights: Option<Weights>,
    /// The columns in which a blank means "no", judged from all the file's rows.
    pub ticks: BTreeSet<String>,
    /// Whether the file marks gaps with codes such as `NASK`, judged likewise.
    pub has_gap_codes: bool,
    /// The column whose rows belong together.
    pub group: RoleColumn,
    pub level: Option<Level>,
    pub time: RoleColumn,
    /// Whether the rows are in the order of time. No column is then named for it.
    pub is_in_time_order: bool,
    pub lags: Option<usize>,
    pub interventions: Option<Interventions>,
    pub decimal: Option<Decimal>,
    /// The mark to assume when no number settles it.
    pub likely_decimal: Option<Decimal>,
    /// By the column's name in the file.
    pub columns: BTreeMap<String, ColumnOptions>,
    /// From the name of a new column to the indicator columns that it stands for.
    pub join: BTreeMap<String, Vec<String>>,
}

/// The user's choices for a column. What is left out is decided from the data.
#[derive(Clone, Debug, Default)]
pub struct ColumnOptions {
    pub include: Option<bool>,
    pub name: Option<String>,
    pub kind: Option<Kind>,
    pub missing: Option<Missing>,
    pub missing_markers: Option<Vec<String>>,
    pub merge_spellings: Option<bool>,
    /// From a state's name to the name of the state that it joins or becomes.
    pub merge: BTreeMap<String, String>,
    /// States to put first.
    pub order: Vec<String>,
    pub bins: Option<Binning>,
    pub decimal: Option<Decimal>,
    /// What parts the options that are ticked in one cell. Empty if nothing does.
    pub split: Option<String>,
    /// The numbers that texts such as `<5` stand for.
    pub stands_for: Option<BTreeMap<String, f64>>,
    pub trailing_minus: Option<bool>,
    /// Whether a kept number has a variable beside it that says which of its cells are blank.
    pub mark_blanks: Option<bool>,
    /// Whether nothing in the table can cause it.
    pub has_no_parents: bool,
}

impl PlanOptions {
    pub(crate) fn guesses(&self) -> bool {
        !self.as_is && !self.is_resolved
    }
}

impl ColumnOptions {
    /// Whether the user has treated the text as a state.
    pub(crate) fn names_state(&self, text: &str) -> bool {
        self.order.iter().any(|state| state == text) || self.merge.contains_key(text)
    }

    pub(crate) fn describes_variable(&self) -> bool {
        self.include == Some(true) || self.kind.is_some() || self.bins.is_some()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error("the recipe has settings for a column \"{0}\", which the table does not have")]
    UnknownColumn(String),
    #[error(
        "column \"{0}\" would have more states than the limit of {MAX_STATES}; leave it out, merge states or use fewer bins"
    )]
    TooManyStates(String),
    #[error(
        "column \"{0}\" cannot be split, because it has more than {MOST_SPLIT} different options"
    )]
    TooManyOptions(String),
    #[error("splitting would make {0} columns, and the limit is {MAX_COLUMNS}")]
    TooManyColumns(usize),
    #[error("column \"{0}\" cannot be cut into bins, because most of its values are not numbers")]
    NotNumbers(String),
    #[error("two columns would be named \"{0}\"; rename one or leave it out")]
    DuplicateName(String),
    #[error("column \"{0}\" cannot be given a blank name")]
    BlankName(String),
    #[error("column \"{0}\" cannot be both the counts and the group")]
    CountsAreGroup(String),
    /// `row` counts the table's own rows from 0. Whoever knows the file says where that is.
    #[error(
        "has the count \"{text}\" in column \"{column}\"; a count must be a whole number, 0 or more"
    )]
    BadCount { row: usize, column: String, text: String },
    #[error("the counts add up to {0} rows, and the limit is {MOST_COUNTED_ROWS}")]
    TooManyCounted(f64),
    #[error(
        "the counts add up to {0} rows, and gaps can be estimated in at most {MAX_ROWS}; keep gaps as a state"
    )]
    TooManyToEstimate(usize),
    #[error("no row meets the condition on \"{0}\"{1}")]
    NoRowLeft(String, &'static str),
    #[error(
        "column \"{0}\" cannot be the time, because \"{1}\" is no number or date, and the column has no known order"
    )]
    NoTime(String, String),
    #[error(
        "column \"{0}\" cannot be the time, because most of its values occur more than once{1}"
    )]
    RepeatedTimes(String, &'static str),
    #[error(
        "counted rows can have neither a time nor a level but pooled; say that the table has no counts"
    )]
    CountsInDesign,
    #[error("lags need a time: name its column, or say that the rows are in order")]
    LagsWithoutTime,
    #[error("too few rows have {0} steps before them to learn from; ask for fewer lags")]
    TooManyLags(usize),
    #[error("the lags would make {0} columns, and the limit is {MAX_COLUMNS}")]
    TooManyLagged(usize),
    #[error(
        "the network between people needs a group: name the column that says whose each row is"
    )]
    LevelWithoutGroup,
    #[error("no two rows have the same \"{0}\", so nothing can be learned within a group")]
    NoRepeats(String),
    #[error("the experiments name a state \"{1}\", which column \"{0}\" does not have")]
    UnknownCondition(String, String),
    #[error(
        "\"{0}\" is set from outside in every row, so none shows how it arises; mark it as having no parents instead"
    )]
    AlwaysSet(String),
    #[error("preparing the table was stopped")]
    Stopped(Halt),
}

impl From<Halt> for PlanError {
    fn from(halt: Halt) -> Self {
        Self::Stopped(halt)
    }
}
