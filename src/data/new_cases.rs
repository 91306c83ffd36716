//! A second table, encoded as the first was. Whatever the first cannot make sense of becomes a gap.

use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::column_plan::Value;
use super::gap_markers::is_usual_marker;
use super::number::{MARK_SAMPLE, MarkEvidence};
use super::recipe::ColumnRecipe;
use super::spelling::{spelling_key, tidy};
use super::{
    ColumnPlan, Dataset, Kind, Plan, Recipe, Reshaped, Schema, Table, TextColumn, Values, Weighting,
};
use crate::control::{Control, Halt};

/// The square of a larger number could overflow.
const LARGEST: f64 = 1e100;

pub struct NewCases {
    pub dataset: Dataset,
    /// The variables that it has no column for.
    pub absent: Vec<usize>,
    pub unseen: Vec<Unseen>,
}

/// The cells of one variable that are no gaps, and that the first table has no state for.
pub struct Unseen {
    pub variable: usize,
    pub rows: usize,
    pub example: String,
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

/// Also gives the lines whose texts were never seen.
fn encode(texts: &TextColumn, meaning: &ColumnPlan, recipe: &ColumnRecipe) -> (Values, Vec<usize>) {
    let (found, lines) = (values_of(texts, meaning), Vec::from_iter(0..texts.rows()));
    let is_known: Vec<bool> =
        found.iter().map(|value| value.is_some_and(|value| recipe.knows(value))).collect();
    let gaps: FixedBitSet = (0..texts.rows()).filter(|&line| !is_known[texts.code(line)]).collect();
    let unseen = gaps.ones().filter(|&line| found[texts.code(line)] != Some(Value::Gap)).collect();
    let values: Vec<Value> = found.iter().map(|value| value.unwrap_or(Value::Gap)).collect();
    (Values { gaps, ..recipe.spread(&values, texts, &lines) }, unseen)
}

impl NewCases {
    /// A column is found by its name in the first file, or else by its variable's name.
    pub fn new(
        table: &Table,
        (first, plan, recipe): (&Reshaped, &Plan, &Recipe),
        schema: &Schema,
        control: &Control,
    ) -> Result<Self, Halt> {
        let table = first.applied_to(table);
        let column_for = |recipe: &ColumnRecipe| {
            let names =
                [&first.table.columns[recipe.column].name, &plan.columns[recipe.column].name];
            names.into_iter().find_map(|name| table.find(name).ok()).map(|at| &*table.columns[at])
        };
        let blank = TextColumn::of(String::new(), std::iter::repeat_n("", table.rows()));
        let encoded = control.map(recipe.columns.len(), |place| {
            let own = &recipe.columns[place];
            Ok(encode(column_for(own).unwrap_or(&blank), &plan.columns[own.column], own))
        })?;
        let (mut columns, mut absent, mut unseen) = (Vec::new(), Vec::new(), Vec::new());
        for (place, (mut values, lines)) in encoded.into_iter().enumerate() {
            let variable = schema.column_order()[place];
            match column_for(&recipe.columns[place]) {
                Some(texts) => unseen.extend(lines.first().map(|&line| Unseen {
                    variable,
                    rows: lines.len(),
                    example: texts.text_in(line).into(),
                })),
                None => {
                    // Not even a blank is known of it.
                    values.gaps = (0..table.rows()).collect();
                    absent.push(variable);
                }
            }
            columns.push(values);
        }
        let dataset =
            Dataset::of_schema(schema.by_variable(columns), schema.clone(), Weighting::Equal);
        Ok(Self { dataset, absent, unseen })
    }
}
