//! Local scores in the `.jkl` format of Jaakkola et al. (2010), which exact solvers read.
//!
//! The first line gives the number of variables. Each variable has a line with its name and its number
//! of parent sets, and then a line for each set: its score, its size and its members.

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::ParentSet;
use dagsmith_tables::table::MAX_COLUMNS;
use foldhash::HashMap;

use dagsmith_tables::text::{TextError, decode, filled_lines, line_at};

/// In all. With the solvers' indexes, this many take about a gigabyte.
const MOST_PARENT_SETS: usize = 5_000_000;
/// Sums of scores must stay finite.
const LARGEST_SCORE: f64 = 1e100;

#[derive(Debug, thiserror::Error)]
pub enum JklError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("line {line}: {cause}")]
    Invalid { line: usize, cause: String },
    #[error("the file has more {0} than the limit of {1}")]
    TooLarge(&'static str, usize),
}

/// A line, and the byte at which it starts.
type Line<'a> = (usize, &'a str);

/// For each variable, the score of each of its parent sets.
pub type ScoreLists = Vec<HashMap<ParentSet, f64>>;

pub fn read_jkl(bytes: &[u8]) -> Result<(Schema, ScoreLists), JklError> {
    let text = decode(bytes, None, None)?.text;
    let sections = sections(&text)?;
    let schema = Schema::of_names(sections.iter().map(|(name, _)| name.to_string()));
    let read_list = |(&child, (_, lines)): (&usize, &(&str, Vec<Line>))| {
        let mut list = HashMap::default();
        for &(place, line) in lines {
            let (parents, score) =
                family(line, child, &schema).map_err(|cause| invalid(&text, place, cause))?;
            if list.insert(parents, score).is_some() {
                return Err(invalid(&text, place, "this parent set is listed twice".into()));
            }
        }
        Ok(list)
    };
    let lists =
        schema.column_order().iter().zip(&sections).map(read_list).collect::<Result<_, _>>()?;
    let lists = schema.by_variable(lists);
    Ok((schema, lists))
}

fn invalid(text: &str, place: usize, cause: String) -> JklError {
    JklError::Invalid { line: line_at(text, place), cause }
}

/// Each variable's name, with the lines of its parent sets.
fn sections(text: &str) -> Result<Vec<(&str, Vec<Line<'_>>)>, JklError> {
    let mut lines = filled_lines(text).filter(|(_, line)| !line.starts_with('#'));
    let count = |word: &str| word.parse::<usize>().ok().filter(|&count| count > 0);
    let (place, first) = lines.next().unwrap_or_default();
    let variables = count(first)
        .ok_or_else(|| invalid(text, place, "expected the number of variables".into()))?;
    if variables > MAX_COLUMNS {
        return Err(JklError::TooLarge("variables", MAX_COLUMNS));
    }
    let (mut sections, mut room): (Vec<(&str, Vec<Line>)>, _) = (Vec::new(), MOST_PARENT_SETS);
    while let Some((place, line)) = lines.next() {
        let refuse = |cause: String| Err(invalid(text, place, cause));
        let heading = line.split_once(char::is_whitespace);
        let Some((name, sets)) = heading.and_then(|(name, sets)| Some((name, count(sets.trim())?)))
        else {
            return refuse("expected a variable and its number of parent sets, 1 or more".into());
        };
        if sections.iter().any(|&(known, _)| known == name) {
            return refuse(format!("the variable \"{name}\" is listed twice"));
        } else if sections.len() == variables {
            return refuse(format!(
                "the file has more variables than the {variables} that it declares"
            ));
        }
        room = room.checked_sub(sets).ok_or(JklError::TooLarge("parent sets", MOST_PARENT_SETS))?;
        let own: Vec<Line> = lines.by_ref().take(sets).collect();
        if own.len() < sets {
            return refuse(format!(
                "the file ends after {} of the {sets} parent sets of \"{name}\"",
                own.len()
            ));
        }
        sections.push((name, own));
    }
    if sections.len() < variables {
        let cause =
            format!("the file declares {variables} variables, but lists {}", sections.len());
        return Err(invalid(text, place, cause));
    }
    Ok(sections)
}

fn family(line: &str, child: usize, schema: &Schema) -> Result<(ParentSet, f64), String> {
    let mut words = line.split_whitespace();
    let score = words.next().and_then(|word| word.parse().ok());
    let score = score
        .filter(|score: &f64| score.abs() <= LARGEST_SCORE)
        .ok_or_else(|| format!("expected a score, of at most {LARGEST_SCORE:e} in size"))?;
    let size = words.next().and_then(|word| word.parse::<usize>().ok());
    let parent = |name: &str| match schema.find(name) {
        None => Err(format!("the parent \"{name}\" is not among the variables")),
        Some(parent) if parent == child => Err(format!("\"{name}\" cannot be its own parent")),
        Some(parent) => Ok(parent),
    };
    let parents: ParentSet = words.clone().map(parent).collect::<Result<_, _>>()?;
    if size != Some(parents.len()) || size != Some(words.count()) {
        return Err("expected a score, a number of parents, and that many different parents".into());
    }
    Ok((parents, score))
}

/// For each variable, its parent sets with their scores. Variables are numbered from 0.
pub fn write_jkl(variables: &[Vec<(f64, Vec<usize>)>]) -> String {
    let mut text = format!("{}\n", variables.len());
    for (child, families) in variables.iter().enumerate() {
        text += &format!("{child} {}\n", families.len());
        for (score, parents) in families {
            let members: String = parents.iter().map(|parent| format!(" {parent}")).collect();
            text += &format!("{score} {}{members}\n", parents.len());
        }
    }
    text
}
