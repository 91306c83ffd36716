//! The Bayesian Interchange Format. It is written with the spaces and commas that bnlearn needs.

use super::Fault;
use super::draft::{Draft, Family, labels_of};
use super::spelling::{Spelling, numbers};
use super::tokens::{LINE_ENDS, Syntax, Tokens, names};

pub const SYNTAX: Syntax =
    Syntax { marks: "{}();|,", comments: &[("//", LINE_ENDS), ("/*", &["*/"])] };

pub fn read(text: &str) -> Result<Draft, Fault> {
    let (mut tokens, mut draft) = (Tokens::new(text, SYNTAX), Draft::default());
    while !tokens.at_end() {
        let keyword = tokens.next()?;
        if keyword.is_word("network") {
            while let Some(word) = tokens.before("}")? {
                if word.is_word("property") {
                    tokens.skip_text()?;
                }
            }
        } else if keyword.is_word("variable") {
            let name = names(&tokens.until("{", "")?, |_| true).concat();
            draft.declare(keyword.place, name, states(&mut tokens)?)?;
        } else if keyword.is_word("probability") {
            let family = family(&mut tokens, keyword.place, &draft)?;
            draft.families.push(family);
        } else if !keyword.is(";") {
            return Err(keyword.unexpected("\"network\", \"variable\" or \"probability\""));
        }
    }
    Ok(draft)
}

fn states(tokens: &mut Tokens) -> Result<Vec<String>, Fault> {
    let mut states = Vec::new();
    while let Some(keyword) = tokens.before("}")? {
        if keyword.is_word("type") {
            let kind = names(&tokens.until("{", "")?, |_| false).concat();
            let count =
                kind.trim_matches(|letter: char| !letter.is_ascii_digit()).parse::<usize>().ok();
            let list = tokens.until("}", ",")?;
            let separated = count == Some(1) || list.iter().any(|token| token.is(","));
            states = names(&list, |_| separated);
            if let Some(count) = count.filter(|&count| count != states.len()) {
                let cause =
                    format!("{count} states are announced, but {} are listed", states.len());
                return Err(Fault(keyword.place, cause));
            }
        } else if keyword.is_word("property") {
            tokens.skip_text()?;
        } else if !keyword.is(";") {
            return Err(keyword.unexpected("\"type\", \"property\" or \"}\""));
        }
    }
    Ok(states)
}

fn family(tokens: &mut Tokens, place: usize, draft: &Draft) -> Result<Family, Fault> {
    tokens.expect("(")?;
    let mut members = names(&tokens.until(")", "|,")?, |name| draft.has(name)).into_iter();
    let child = members.next().unwrap_or_default();
    let mut family = Family {
        place,
        child,
        parents: members.collect(),
        child_slowest: true,
        ..Family::default()
    };
    tokens.expect("{")?;
    while let Some(entry) = tokens.before("}")? {
        if entry.is("(") {
            let list = tokens.until(")", ",")?;
            let separated = family.parents.len() == 1 || list.iter().any(|token| token.is(","));
            family.rows.push((
                entry.place,
                names(&list, |_| separated),
                tokens.probabilities(",")?,
            ));
        } else if entry.is_word("table") {
            family.table = Some(tokens.probabilities(",")?);
        } else if entry.is_word("default") {
            family.default = Some(tokens.probabilities(",")?);
        } else if entry.is_word("property") {
            tokens.skip_text()?;
        } else {
            return Err(entry.unexpected("a row in brackets, \"table\", \"default\" or \"}\""));
        }
    }
    Ok(family)
}

pub fn write(spelling: &Spelling) -> String {
    let Spelling { network, names, states } = spelling;
    let mut text = "network dagsmith {\n}\n".to_owned();
    for variable in spelling.variables() {
        let (name, states) = (&names[variable], &states[variable]);
        text += &format!(
            "variable {name} {{\n  type discrete [ {} ] {{ {} }};\n}}\n",
            states.len(),
            states.join(", ")
        );
    }
    for child in spelling.variables() {
        let (name, table) = (&names[child], &network.tables[child]);
        let parents: Vec<&Vec<String>> =
            network.dag.parents(child).iter().map(|parent| &states[parent]).collect();
        if parents.is_empty() {
            text += &format!("probability ( {name} ) {{\n  table {};\n", numbers(table, ", "));
        } else {
            text +=
                &format!("probability ( {name} | {} ) {{\n", spelling.parents(child).join(", "));
            for (row, values) in table.chunks(network.arity(child)).enumerate() {
                text += &format!(
                    "  ({}) {};\n",
                    labels_of(row, &parents).join(", "),
                    numbers(values, ", ")
                );
            }
        }
        text += "}\n";
    }
    text + &spelling.notes("//", "")
}
