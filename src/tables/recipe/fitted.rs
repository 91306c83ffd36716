//! The part of preparation that is learned from rows: cuts, ranks and fill values. A category's states
//! come from the whole table, so a state first met in a test row is no surprise.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::{
    Dataset, Distribution, Encoded, GAP_STATE, Kind, Rows, Transform, Unbinned, Values, Variable,
    Weighting,
};
use fixedbitset::FixedBitSet;

use crate::choices::{Missing, Numbers};
use crate::plan::{ColumnPlan, Plan, Value, Vocabulary};
use crate::table::{Table, TextColumn};

/// How one column's values become states: its bins first, then its other states, then the gap.
#[derive(Clone, Debug)]
pub struct ColumnRecipe {
    /// The column's place in the table.
    pub column: usize,
    pub cuts: Vec<f64>,
    pub states: Vec<String>,
    /// Of a column of numbers: the least and the greatest in the rows.
    range: Option<(f64, f64)>,
    /// The code of each of the plan's states, unless only dropped rows have it.
    codes: Vec<Option<u8>>,
    gap_code: u8,
    /// `None` unless the column is continuous.
    measure: Option<Measure>,
}

/// How a continuous column's values become numbers.
#[derive(Clone, Debug)]
struct Measure {
    /// Of an ordered scale, the number of each of the plan's states.
    levels: Vec<f64>,
    transform: Transform,
    /// Stands in a gap.
    mean: f64,
}

impl Measure {
    fn fit(meaning: &ColumnPlan, numbers: Numbers, distribution: &Distribution) -> Self {
        let transform = match numbers {
            Numbers::Rank => Transform::normal_scores(distribution),
            _ => Transform::Identity,
        };
        let all = distribution.rows() as f64;
        let part = |(number, rows): (f64, u32)| transform.apply(number) * (f64::from(rows) / all);
        Self { levels: meaning.levels(), mean: distribution.iter().map(part).sum(), transform }
    }

    fn number(&self, value: Value) -> f64 {
        value.number(&self.levels).map_or(self.mean, |number| self.transform.apply(number))
    }
}

impl ColumnRecipe {
    pub fn unbinned(&self, table: &Table, plan: &Plan) -> Unbinned {
        let (texts, meaning) = (&table.columns[self.column], &plan.columns[self.column]);
        let (is_category, levels) = (meaning.kind == Kind::Category, meaning.levels());
        let read = |value: Value| match value {
            _ if !is_category => value.number(&levels),
            Value::Gap if meaning.missing != Missing::Category => None,
            _ => Some(self.code(value).into()),
        };
        let by_text: Vec<Option<f64>> = meaning.values(texts).into_iter().map(read).collect();
        let rows = plan.as_encoded(&plan.rows);
        Unbinned {
            arity: is_category.then_some(self.states.len()),
            values: rows.lines.iter().map(|&line| by_text[texts.code(line)]).collect(),
        }
    }

    pub fn fit(table: &Table, plan: &Plan, column: usize, rows: &Rows) -> Self {
        let (texts, meaning) = (&table.columns[column], &plan.columns[column]);
        let (values, counts) = (meaning.values(texts), texts.counts_in(rows));
        let (cuts, states, range, codes) = Default::default();
        let mut recipe = Self { column, cuts, states, range, codes, gap_code: 0, measure: None };
        if meaning.kind == Kind::Number || meaning.continuous {
            let levels = meaning.levels();
            let cells = values.iter().zip(&counts);
            let numbers = Distribution::new(
                cells.filter_map(|(value, &rows)| Some((value.number(&levels)?, rows))),
            );
            if meaning.kind == Kind::Number {
                recipe.range = numbers.range();
                recipe.cuts = numbers.cuts(&meaning.binning);
                let notation = &meaning.vocabulary.notation;
                recipe.states = numbers
                    .labels(&recipe.cuts, notation.clock.is_none(), |end| notation.label(end));
            }
            recipe.measure =
                meaning.continuous.then(|| Measure::fit(meaning, plan.numbers, &numbers));
        }
        for (state, survives) in
            meaning.states.iter().zip(plan.states_in(&plan.rows, table, column))
        {
            let code = survives.then(|| recipe.code_for(&state.name));
            recipe.codes.push(code);
        }
        if meaning.gaps() > 0 && (meaning.missing == Missing::Category || recipe.states.is_empty())
        {
            recipe.gap_code = recipe.code_for(GAP_STATE);
        } else if meaning.gaps() > 0 && meaning.missing != Missing::Drop {
            let mut totals = vec![0; recipe.states.len()];
            let present = values.iter().zip(&counts).filter(|(value, _)| **value != Value::Gap);
            present.for_each(|(&value, rows)| totals[usize::from(recipe.code(value))] += rows);
            recipe.gap_code =
                (0..totals.len()).rev().max_by_key(|&state| totals[state]).unwrap_or(0) as u8;
        }
        recipe
    }

    /// States with the same name are one.
    fn code_for(&mut self, name: &str) -> u8 {
        let known = self.states.iter().position(|state| state == name);
        self.states.extend(known.is_none().then(|| name.into()));
        known.unwrap_or(self.states.len() - 1) as u8
    }

    /// What was done to a continuous column's numbers.
    pub fn transform(&self) -> &Transform {
        self.measure.as_ref().map_or(&Transform::Identity, |measure| &measure.transform)
    }

    /// Whether it has a state or a number for the value, and need not fill one in.
    pub(crate) fn knows(&self, value: Value) -> bool {
        match value {
            Value::Gap => {
                self.states[usize::from(self.gap_code)] == GAP_STATE && self.measure.is_none()
            }
            Value::Number(_) => true,
            Value::State(state) => self.codes[state].is_some(),
        }
    }

    /// The range of the rows' numbers, if the value is a number that lies outside it.
    pub(crate) fn range_missed_by(&self, value: Value) -> Option<(f64, f64)> {
        let Value::Number(number) = value else { return None };
        self.range.filter(|&(least, greatest)| number < least || number > greatest)
    }

    pub(crate) fn code(&self, value: Value) -> u8 {
        match value {
            Value::Gap => self.gap_code,
            Value::Number(number) => self.cuts.partition_point(|&cut| cut < number) as u8,
            Value::State(state) => self.codes[state].unwrap_or(0),
        }
    }

    /// `values` are those of the column's texts. Marks no gap.
    pub(crate) fn spread(&self, values: &[Value], texts: &TextColumn, lines: &[usize]) -> Values {
        fn by_line<T: Copy>(by_text: Vec<T>, texts: &TextColumn, lines: &[usize]) -> Vec<T> {
            lines.iter().map(|&line| by_text[texts.code(line)]).collect()
        }
        let codes = by_line(values.iter().map(|&value| self.code(value)).collect(), texts, lines);
        let numbers = self.measure.as_ref().map_or_else(Vec::new, |measure| {
            by_line(values.iter().map(|&value| measure.number(value)).collect(), texts, lines)
        });
        Values { numbers, ..codes.into() }
    }

    /// Also gives the places in `lines` whose gaps were filled in for good.
    fn encode(
        &self,
        texts: &TextColumn,
        meaning: &ColumnPlan,
        lines: &[usize],
    ) -> (Values, FixedBitSet) {
        let values = meaning.values(texts);
        let gaps_under = |missing: Missing| -> FixedBitSet {
            let lines = if meaning.missing == missing && meaning.gaps() > 0 { lines } else { &[] };
            (0..lines.len())
                .filter(|&place| values[texts.code(lines[place])] == Value::Gap)
                .collect()
        };
        let encoded =
            Values { gaps: gaps_under(Missing::Em), ..self.spread(&values, texts, lines) };
        (encoded, gaps_under(Missing::Impute))
    }
}

/// Turns the text of a cell into a state or a number, long after the table is gone.
#[derive(Clone)]
pub struct Encoder {
    kind: Kind,
    vocabulary: Vocabulary,
    recipe: ColumnRecipe,
}

impl Encoder {
    /// `None` for a text that stands for none of the fitted states. A number beyond the fitted range
    /// goes into the nearest bin.
    pub fn state(&self, text: &str) -> Option<usize> {
        let state = match self.vocabulary.value(text)? {
            Value::Gap => return self.recipe.states.iter().position(|state| state == GAP_STATE),
            Value::Number(_) if self.kind != Kind::Number => return None,
            Value::State(state) if self.recipe.codes[state].is_none() => return None,
            value => self.recipe.code(value),
        };
        Some(state.into())
    }

    /// The range of the rows' numbers as the table writes them, if the text is a number that lies outside it.
    pub fn range_missed_by(&self, text: &str) -> Option<[String; 2]> {
        let (least, greatest) = self.recipe.range_missed_by(self.vocabulary.value(text)?)?;
        Some([least, greatest].map(|end| self.vocabulary.notation.label(end)))
    }

    /// Of a continuous variable: the number that a cell's text, or a level's name, stands for.
    pub fn number(&self, text: &str) -> Option<f64> {
        let ColumnRecipe { states, codes, measure, .. } = &self.recipe;
        let is_named = |code: &Option<u8>| code.is_some_and(|code| states[code as usize] == text);
        let value = codes.iter().position(is_named).map(Value::State);
        value.or_else(|| self.vocabulary.value(text))?.number(&measure.as_ref()?.levels)
    }

    /// What was done to a continuous variable's numbers.
    pub fn transform(&self) -> &Transform {
        self.recipe.transform()
    }

    /// Of an ordered scale that is continuous: its levels' names and numbers.
    pub fn levels(&self) -> impl Iterator<Item = (&str, f64)> {
        let ColumnRecipe { states, codes, measure, .. } = &self.recipe;
        let numbers = measure.iter().flat_map(|measure| &measure.levels);
        codes
            .iter()
            .zip(numbers)
            .filter_map(|(code, &number)| Some((&*states[(*code)? as usize], number)))
    }
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub columns: Vec<ColumnRecipe>,
}

impl Recipe {
    /// Looks at `rows` of the table and no others.
    pub fn fit(table: &Table, plan: &Plan, rows: &Rows, control: &Control) -> Result<Self, Halt> {
        let included: Vec<usize> = plan.included().map(|(index, _)| index).collect();
        let columns = control.map(included.len(), |place| {
            control.phase("Choosing bins", Some(place as f64 / included.len() as f64));
            Ok(ColumnRecipe::fit(table, plan, included[place], rows))
        })?;
        Ok(Self { columns })
    }

    /// A number beyond the fitted range goes into the nearest bin.
    pub fn apply(
        &self,
        table: &Table,
        plan: &Plan,
        rows: &Rows,
        control: &Control,
    ) -> Result<Encoded, Halt> {
        let Rows { lines, weights } = &*plan.as_encoded(rows);
        let encoded = control.map(self.columns.len(), |place| {
            control.phase("Encoding the table", Some(place as f64 / self.columns.len() as f64));
            let recipe = &self.columns[place];
            let meaning @ &ColumnPlan { kind, continuous, role, .. } = &plan.columns[recipe.column];
            let (values, filled) = recipe.encode(&table.columns[recipe.column], meaning, lines);
            let (name, states) = (meaning.name.clone(), recipe.states.clone());
            let clock = meaning.clock();
            let variable =
                Variable { kind, continuous, clock, role, ..Variable::category(name, states) };
            Ok(((variable, values), filled))
        })?;
        let (columns, filled): (_, Vec<FixedBitSet>) = encoded.into_iter().unzip();
        let dataset =
            Dataset::new(columns, weights.clone().map_or(Weighting::Equal, Weighting::Counts))
                .with_design(plan.design.by_line.subset(lines));
        Ok(Encoded { filled: dataset.schema().by_variable(filled), dataset })
    }

    /// One for each included column, in the table's order.
    pub fn encoders(&self, plan: &Plan) -> Vec<Encoder> {
        let encoder = |recipe: &ColumnRecipe| {
            let column = &plan.columns[recipe.column];
            let vocabulary = column.vocabulary.clone();
            Encoder { kind: column.kind, vocabulary, recipe: recipe.clone() }
        };
        self.columns.iter().map(encoder).collect()
    }
}
