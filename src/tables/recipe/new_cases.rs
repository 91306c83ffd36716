//! A second table, encoded as the first was. Whatever the first cannot make sense of becomes a gap.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{Dataset, Kind, Schema, Values, Weighting};
use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::fitted::{ColumnRecipe, Recipe};
use crate::cells::{MARK_SAMPLE, MarkEvidence, spelling_key, tidy};
use crate::design::advanced;
use crate::guesses::is_usual_marker;
use crate::plan::{ColumnPlan, Condition, Filter, Plan, Reshaped, Value};
use crate::table::{Table, TextColumn};

/// The square of a larger number could overflow.
const LARGEST: f64 = 1e100;

pub struct NewCases {
    pub dataset: Dataset,
    /// The variables that it has no column for.
    pub absent: Vec<usize>,
    pub outside: Vec<Outside>,
    /// Whether each case is the step after its row.
    pub is_advanced: bool,
}

/// The cells of one column that are unlike any in the first table's rows, in one way.
pub struct Outside {
    pub column: String,
    pub unlike: Unlike,
    pub lines: FixedBitSet,
    pub example: String,
}

pub enum Unlike {
    /// They are no gaps, and the first table has no state for them.
    Unseen,
    /// They are numbers outside this range.
    Beyond([String; 2]),
    /// They fail a condition by which the first table's rows were chosen.
    NotChosen,
}

impl Outside {
    /// `is_unlike` takes the code of one of the texts. `None` if it holds for none.
    fn among(
        texts: &TextColumn,
        meaning: &ColumnPlan,
        unlike: Unlike,
        is_unlike: impl Fn(usize) -> bool,
    ) -> Option<Self> {
        let lines: FixedBitSet =
            (0..texts.rows()).filter(|&line| is_unlike(texts.code(line))).collect();
        let example = texts.text_in(lines.minimum()?).into();
        Some(Self { column: meaning.name.clone(), unlike, lines, example })
    }
}

/// What each of a new column's texts holds. A state may be spelled in another case, or a number with other digits.
fn values_of(texts: &TextColumn, meaning: &ColumnPlan) -> Vec<Option<Value>> {
    let (vocabulary, mut notation) = (&meaning.vocabulary, meaning.vocabulary.notation.clone());
    notation.decimal = MarkEvidence::of(texts, MARK_SAMPLE).verdict().unwrap_or(notation.decimal);
    let key = |text: &str, number: Option<f64>| {
        number.map_or_else(|| spelling_key(&tidy(text)).to_lowercase(), |number| number.to_string())
    };
    let states = meaning.states.iter().enumerate().flat_map(|(index, state)| {
        state.spellings.iter().chain([&state.name]).map(move |text| (text, Value::State(index)))
    });
    let markers = meaning.markers.iter().map(|(text, _)| (text, Value::Gap));
    let alike: HashMap<String, Value> = states
        .chain(markers)
        .map(|(text, value)| (key(text, vocabulary.number(text)), value))
        .collect();
    let gap_codes: Vec<f64> =
        meaning.markers.iter().filter_map(|(text, _)| vocabulary.number(text)).collect();
    let value = |text: &str| {
        vocabulary.listed(text).or_else(|| match notation.parse(text) {
            Some(number) if meaning.kind == Kind::Number && !gap_codes.contains(&number) => {
                (number.abs() < LARGEST).then_some(Value::Number(number))
            }
            number => (alike.get(&key(text, number)).copied())
                .or(is_usual_marker(text).then_some(Value::Gap)),
        })
    };
    texts.texts().map(value).collect()
}

fn encode(
    texts: &TextColumn,
    meaning: &ColumnPlan,
    recipe: &ColumnRecipe,
) -> (Values, Vec<Outside>) {
    let (found, lines) = (values_of(texts, meaning), Vec::from_iter(0..texts.rows()));
    let is_known: Vec<bool> =
        found.iter().map(|value| value.is_some_and(|value| recipe.knows(value))).collect();
    let gaps: FixedBitSet = (0..texts.rows()).filter(|&line| !is_known[texts.code(line)]).collect();
    let values: Vec<Value> = found.iter().map(|value| value.unwrap_or(Value::Gap)).collect();
    let is_unseen = |code: usize| !is_known[code] && found[code] != Some(Value::Gap);
    let unseen = Outside::among(texts, meaning, Unlike::Unseen, is_unseen);
    let missed = |code: usize| recipe.range_missed_by(values[code]);
    let beyond = (0..values.len()).find_map(missed).and_then(|(least, greatest)| {
        let range = [least, greatest].map(|end| meaning.vocabulary.notation.label(end));
        Outside::among(texts, meaning, Unlike::Beyond(range), |code| missed(code).is_some())
    });
    (
        Values { gaps, ..recipe.spread(&values, texts, &lines) },
        unseen.into_iter().chain(beyond).collect(),
    )
}

/// A gap could be anything, so it is not outside.
fn not_chosen(texts: &TextColumn, meaning: &ColumnPlan, condition: &Condition) -> Option<Outside> {
    let found = values_of(texts, meaning);
    let meets = |(text, value): (&str, &Option<Value>)| match *value {
        None => false,
        Some(Value::Gap) => true,
        Some(Value::Number(_)) => condition.judge([text].into_iter(), meaning)[0],
        Some(Value::State(state)) => {
            let spellings = meaning.states[state].spellings.iter().map(String::as_str);
            condition.judge(spellings, meaning).contains(&true)
        }
    };
    let meets: Vec<bool> = texts.texts().zip(&found).map(meets).collect();
    Outside::among(texts, meaning, Unlike::NotChosen, |code| !meets[code])
}

impl NewCases {
    /// A column is found by its name in the first file, or else by its variable's name. The `conditions` are those
    /// by which the `filter` chose the first table's rows. For a forecast, a row without lags is the step before.
    pub fn new(
        table: &Table,
        (first, plan, recipe): (&Reshaped, &Plan, &Recipe),
        (filter, conditions): (Option<&Filter>, &[Condition]),
        (schema, is_forecast): (&Schema, bool),
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut table = first.applied_to(table);
        let names_lag = |(index, own): (usize, &ColumnPlan)| {
            let names = [&first.table.columns[index].name, &own.name];
            own.role.lag > 0 && names.into_iter().any(|name| table.find(name).is_ok())
        };
        let is_advanced = is_forecast && !plan.included().any(names_lag);
        let rows = table.rows();
        if is_advanced {
            table = advanced(&table, &first.table, plan);
        }
        let called = |names: [&String; 2]| {
            names.into_iter().find_map(|name| table.find(name).ok()).map(|at| &*table.columns[at])
        };
        let column_for = |recipe: &ColumnRecipe| {
            called([&first.table.columns[recipe.column].name, &plan.columns[recipe.column].name])
        };
        let blank = TextColumn::of(String::new(), std::iter::repeat_n("", rows));
        let encoded = control.map(recipe.columns.len(), |place| {
            let own = &recipe.columns[place];
            Ok(encode(column_for(own).unwrap_or(&blank), &plan.columns[own.column], own))
        })?;
        let (mut columns, mut absent, mut outside) = (Vec::new(), Vec::new(), Vec::new());
        for (source, meaning) in filter.iter().flat_map(|filter| &filter.plans) {
            let own =
                conditions.iter().filter(|own| [source, &meaning.name].contains(&&own.column));
            let texts = called([source, &meaning.name]);
            outside.extend(own.filter_map(|condition| not_chosen(texts?, meaning, condition)));
        }
        for (place, (mut values, unlike)) in encoded.into_iter().enumerate() {
            if column_for(&recipe.columns[place]).is_some() {
                outside.extend(unlike);
            } else {
                // Not even a blank is known of it.
                values.gaps = (0..rows).collect();
                absent.push(schema.column_order()[place]);
            }
            columns.push(values);
        }
        let dataset =
            Dataset::of_schema(schema.by_variable(columns), schema.clone(), Weighting::Equal);
        Ok(Self { dataset, absent, outside, is_advanced })
    }
}
