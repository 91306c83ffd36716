//! What one column means: which texts are gaps, whether it holds numbers, and what its states are.

use std::collections::BTreeMap;

use dagsmith_core::dataset::{Binning, Clock, Histogram, Kind, MAX_STATES, Role, Rows};
use foldhash::HashMap;

use super::census::{Census, MOST_TOLD_APART, is_ticked};
use super::states::{Merging, State, arrange, group, ticks};
use crate::cells::{Decimal, Notation};
use crate::choices::{ColumnOptions, Missing, Numbers, PlanOptions, Treatment};
use crate::guesses::{Flag, GapCodes, NominalCodes, Order, flag_numbers, flag_texts};
use crate::table::TextColumn;

/// Sums of larger numbers could overflow. One is a program's code for a gap, if it is anything.
const LARGEST_KEPT: f64 = 1e250;

/// Why a column's gaps are not estimated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GapPattern {
    /// Too little is left to estimate the rest from.
    NearlyEmpty,
    /// That column all but decides which rows are blank, as it does for a skipped question.
    FollowsColumn(usize),
}

/// What a cell holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Gap,
    Number(f64),
    State(usize),
}

impl Value {
    /// `levels` are the numbers of an ordered scale's states.
    pub fn number(self, levels: &[f64]) -> Option<f64> {
        match self {
            Self::Gap => None,
            Self::Number(number) => Some(number),
            Self::State(state) => levels.get(state).copied(),
        }
    }
}

#[derive(Clone)]
pub struct ColumnPlan {
    pub name: String,
    pub included: bool,
    pub kind: Kind,
    /// Whether it is analysed as a number, and not by its bins or states.
    pub continuous: bool,
    /// What becomes of its gaps.
    pub missing: Missing,
    /// If they are no accident, although they were to be estimated. A category then has them as a state.
    pub gap_pattern: Option<GapPattern>,
    /// Whether a variable beside it should say which of its cells are blank.
    pub marks_blanks: bool,
    pub flag: Option<Flag>,
    pub can_be_number: bool,
    /// Different values, gaps aside.
    pub distinct: usize,
    /// The texts read as gaps, with their rows.
    pub markers: Vec<(String, u32)>,
    /// Of a category, its states; of a number, its stray texts. Cut short past the limit.
    pub states: Vec<State>,
    pub order: Order,
    pub too_many_states: bool,
    pub binning: Binning,
    pub histogram: Option<Histogram>,
    pub vocabulary: Vocabulary,
    pub guesses: Guesses,
    pub role: Role,
}

/// What was decided about a column that its user should hear of.
#[derive(Clone)]
pub struct Guesses {
    pub gap_codes: Vec<GapCodes>,
    /// If it would otherwise be a number.
    pub nominal_codes: Option<NominalCodes>,
    /// Some states that differ only in case.
    pub kept_apart: Vec<String>,
    /// Whether its one text was taken for "yes", and a blank for "no".
    pub is_ticked: bool,
    /// Whether it has few values, and was taken for a count or an item of a scale.
    pub is_quantity: bool,
}

/// How a column's texts are read.
#[derive(Clone)]
pub struct Vocabulary {
    pub(crate) notation: Notation,
    /// The numbers that texts such as `<5` stand for.
    pub stand_ins: BTreeMap<String, f64>,
    /// Everything that does not spell a number.
    values: HashMap<String, Value>,
}

impl Vocabulary {
    pub fn decimal(&self) -> Decimal {
        self.notation.decimal
    }

    pub fn has_trailing_minus(&self) -> bool {
        self.notation.trailing_minus
    }

    /// The number that a text spells or stands for, even if it marks a gap.
    pub fn number(&self, text: &str) -> Option<f64> {
        self.notation.parse(text).or_else(|| self.stand_ins.get(text).copied())
    }

    /// Of a text that the column has, and that spells no number.
    pub(crate) fn listed(&self, text: &str) -> Option<Value> {
        self.values.get(text).copied()
    }

    /// `None` for a text that is no number and that the column does not have.
    #[inline]
    pub fn value(&self, text: &str) -> Option<Value> {
        self.listed(text).or_else(|| self.notation.parse(text).map(Value::Number))
    }
}

fn flag(column: &TextColumn, census: &Census, kind: Kind, states: &[State]) -> Option<Flag> {
    let of_numbers = || flag_numbers(column, &census.numbers);
    let of_texts = || {
        let texts: Vec<_> = states.iter().map(|state| (state.name.as_str(), state.rows)).collect();
        flag_texts(&column.name, &texts)
    };
    match census.is_numeric() {
        _ if census.notation.clock.is_some()
            && (kind == Kind::Number || !census.has_many_numbers()) =>
        {
            None
        }
        true => of_numbers(),
        false => of_texts(),
    }
}

/// Times that were given as cuts are put into the column's day.
fn binning(binning: &Binning, clock: Option<Clock>) -> Binning {
    match (binning, clock) {
        (Binning::Cuts(cuts), Some(clock)) => {
            Binning::Cuts(cuts.iter().map(|&cut| clock.in_day(cut)).collect())
        }
        _ => binning.clone(),
    }
}

impl ColumnPlan {
    /// With `as_is`, whatever `options` leaves open is taken literally instead of being decided.
    pub fn new(
        column: &TextColumn,
        rows: &Rows,
        options: &ColumnOptions,
        all: &PlanOptions,
        decimal: Decimal,
    ) -> Self {
        let &PlanOptions { as_is, bins: ref default_bins, numbers: treatment, .. } = all;
        let mut census = Census::new(column, rows, options, all, decimal);
        let has_many = census.has_many_numbers()
            && (!as_is || treatment.is_some_and(|own| own != Numbers::Bin));
        let codes = (has_many && !as_is).then(|| census.nominal_codes()).flatten();
        let is_measured = options.bins.is_some() || (has_many && codes.is_none());
        let kind = options.kind.unwrap_or(if is_measured { Kind::Number } else { Kind::Category });

        let stand_ins = match kind {
            Kind::Number => census.take_as_number(),
            _ => options.stands_for.clone().unwrap_or_default(),
        };

        let mut markers: BTreeMap<&str, u32> = BTreeMap::new();
        let gaps = census.cells().filter(|&(text, _)| census.is_gap(text, kind));
        gaps.for_each(|(text, rows)| *markers.entry(text).or_default() += rows);
        let labels: Vec<(&str, u32)> = match kind {
            Kind::Number => census.words.clone(),
            _ => census
                .cells()
                .filter(|(text, _)| !markers.contains_key(text))
                .take(MOST_TOLD_APART)
                .collect(),
        };
        let merging = match options.merge_spellings {
            Some(true) => Merging::All,
            None if !as_is && column.declared.is_none() => Merging::Slips,
            _ => Merging::None,
        };
        let by_value = (census.is_numeric() && codes.is_none()).then_some(&census.notation);
        let is_ticked = is_ticked(column, options, all);
        let (states, kept_apart) = if is_ticked {
            (ticks(&labels), Vec::new())
        } else {
            group(&labels, merging, by_value)
        };
        let distinct =
            states.len() + if kind == Kind::Number { census.numbers.distinct() } else { 0 };
        let flag = match distinct {
            0 => Some(Flag::Empty),
            1 if markers.is_empty() => Some(Flag::Constant),
            _ => flag(column, &census, kind, &states),
        };
        let (mut states, order) = arrange(
            states,
            options,
            column.declared.as_deref().unwrap_or_default(),
            &census.notation,
        );
        let too_many_states = states.len() + usize::from(!markers.is_empty()) > MAX_STATES;
        let flag = flag.or(too_many_states.then_some(Flag::TooManyStates));
        states.truncate(MAX_STATES);

        let spelled = states.iter().enumerate().flat_map(|(index, state)| {
            state.spellings.iter().map(move |text| (text.clone(), Value::State(index)))
        });
        let numbers = stand_ins.iter().map(|(text, &number)| (text.clone(), Value::Number(number)));
        let numbers = numbers.filter(|_| kind == Kind::Number);
        let gaps = markers.keys().map(|&text| (text.into(), Value::Gap));
        let values = numbers.chain(gaps).chain(spelled).collect();
        Self {
            name: options.name.as_deref().map_or(column.name.as_str(), str::trim).into(),
            included: options.include.unwrap_or(as_is || flag.is_none()),
            markers: markers.into_iter().map(|(text, rows)| (text.into(), rows)).collect(),
            binning: binning(options.bins.as_ref().unwrap_or(default_bins), census.notation.clock),
            histogram: census.numbers.histogram().filter(|_| census.can_be_number()),
            kind,
            continuous: false,
            missing: Missing::Category,
            gap_pattern: None,
            marks_blanks: false,
            flag,
            can_be_number: census.can_be_number(),
            distinct,
            states,
            order,
            too_many_states,
            role: Role { has_no_parents: options.has_no_parents, ..Role::default() },
            vocabulary: Vocabulary { notation: census.notation, stand_ins, values },
            guesses: Guesses {
                gap_codes: census.gap_codes,
                nominal_codes: codes.filter(|_| options.kind.is_none() && kind == Kind::Category),
                kept_apart,
                is_ticked,
                is_quantity: false,
            },
        }
    }

    /// Decides what becomes of its gaps and whether it is continuous, which bear on each other: a gap
    /// can be a state only among other states, and so can a stray text.
    pub(crate) fn settle(
        &mut self,
        own: &ColumnOptions,
        all: Treatment,
        pattern: Option<GapPattern>,
    ) {
        let can_be_continuous = all.numbers != Numbers::Bin
            && match self.kind {
                Kind::Number => own.bins.is_none() && self.states.is_empty() && !self.is_huge(),
                Kind::Ordered => self.order != Order::Unknown,
                Kind::Category => false,
            };
        let estimated =
            all.missing == Missing::Em || (all.missing == Missing::Category && can_be_continuous);
        self.gap_pattern = pattern.filter(|_| estimated && own.missing.is_none());
        self.missing = own.missing.unwrap_or(match self.gap_pattern {
            Some(_) if !can_be_continuous => Missing::Category,
            _ if estimated => Missing::Em,
            _ => all.missing,
        });
        self.continuous =
            can_be_continuous && (self.missing != Missing::Category || self.gaps() == 0);
        self.marks_blanks = self.continuous
            && self.gaps() > 0
            && own.mark_blanks.unwrap_or(self.gap_pattern.is_some());
    }

    /// If it is a number that holds times of day.
    pub fn clock(&self) -> Option<Clock> {
        self.vocabulary
            .notation
            .clock
            .filter(|clock| self.kind == Kind::Number && !clock.is_stopwatch)
    }

    pub fn is_huge(&self) -> bool {
        self.histogram
            .iter()
            .flat_map(|bars| &bars.edges)
            .any(|edge| edge.is_nan() || edge.abs() > LARGEST_KEPT)
    }

    /// Of an ordered scale, the number of each state: its own if all are numbers and rise, or else its
    /// place from 1.
    pub fn levels(&self) -> Vec<f64> {
        let states = if self.kind == Kind::Ordered { &self.states[..] } else { &[] };
        let own: Option<Vec<f64>> =
            states.iter().map(|state| self.vocabulary.number(&state.name)).collect();
        let places = || (1..=states.len()).map(|place| place as f64).collect();
        own.filter(|own| own.is_sorted_by(|a, b| a < b) && !self.is_huge()).unwrap_or_else(places)
    }

    pub fn gaps(&self) -> u32 {
        self.markers.iter().map(|&(_, rows)| rows).sum()
    }

    pub fn is_gap(&self, text: &str) -> bool {
        self.vocabulary.values.get(text) == Some(&Value::Gap)
    }

    /// What each of the column's texts holds, by code.
    pub fn values(&self, column: &TextColumn) -> Vec<Value> {
        column.texts().map(|text| self.value(text)).collect()
    }

    #[inline]
    pub fn value(&self, text: &str) -> Value {
        self.vocabulary.value(text).unwrap_or(Value::Gap)
    }
}
