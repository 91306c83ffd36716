//! Hugin's NET language, for discrete chance nodes.

use foldhash::HashSet;

use super::Fault;
use super::draft::{Draft, Family};
use super::spelling::{Spelling, numbers};
use super::tokens::{LINE_ENDS, Syntax, Token, Tokens, names, probability};

pub const SYNTAX: Syntax = Syntax { marks: "{}();|,=", comments: &[("%", LINE_ENDS)] };

pub fn read(text: &str) -> Result<Draft, Fault> {
    let (mut tokens, mut draft) = (Tokens::new(text, SYNTAX), Draft::default());
    let (mut in_class, mut nodes) = (false, Vec::new());
    draft.holds_weights = true;
    while !tokens.at_end() {
        let keyword = tokens.next()?;
        let place = keyword.place;
        match keyword.text.to_lowercase().as_str() {
            "net" => tokens.skip_to("}")?,
            "class" | "}" if in_class == keyword.is("}") => {
                in_class = !in_class;
                if in_class {
                    tokens.skip_to("{")?;
                }
            }
            "discrete" => {}
            "node" => {
                let name = names(&tokens.until("{", "")?, |_| true).concat();
                let attributes = Attributes::read(&mut tokens)?;
                draft.declare(place, name.clone(), attributes.states())?;
                draft.label(&name, attributes.texts("label").concat());
                nodes.push(Family { place, child: name, ..Family::default() });
            }
            "potential" => {
                let family = potential(&mut tokens, place, &draft)?;
                draft.families.push(family);
            }
            kind @ ("continuous" | "decision" | "utility" | "function" | "instance"
            | "temporal") => {
                return Err(Fault(
                    place,
                    format!(
                        "only discrete chance nodes can be read, and this is of the kind \"{kind}\""
                    ),
                ));
            }
            _ if in_class => tokens.skip_to(";")?,
            _ => return Err(keyword.unexpected("\"net\", \"node\" or \"potential\"")),
        }
    }
    // A node with no potential has no parents and equal weights.
    let stated: HashSet<String> =
        draft.families.iter().map(|family| family.child.clone()).collect();
    draft.families.extend(nodes.into_iter().filter(|node| !stated.contains(&node.child)));
    Ok(draft)
}

fn potential(tokens: &mut Tokens, place: usize, draft: &Draft) -> Result<Family, Fault> {
    tokens.expect("(")?;
    let mut members = names(&tokens.until(")", "|,")?, |name| draft.has(name)).into_iter();
    tokens.expect("{")?;
    let (child, attributes) = (members.next().unwrap_or_default(), Attributes::read(tokens)?);
    let data = attributes.get("data");
    if data.is_none() && attributes.get("model_data").is_some() {
        let cause = format!(
            "the table of \"{child}\" is given only by expressions (model_data), which cannot be read; have Hugin generate it first"
        );
        return Err(Fault(place, cause));
    }
    let weights =
        |data: &[Token]| values(data).map(|token| probability(token.place, &token.text)).collect();
    let table = data.map(weights).transpose()?;
    Ok(Family { place, child, parents: members.collect(), table, ..Family::default() })
}

fn values<'a>(tokens: &'a [Token]) -> impl Iterator<Item = &'a Token<'a>> {
    tokens.iter().filter(|token| !["(", ")", ","].iter().any(|mark| token.is(mark)))
}

/// Those of one block, each a name and its value.
struct Attributes<'a>(Vec<(Token<'a>, Vec<Token<'a>>)>);

impl<'a> Attributes<'a> {
    fn read(tokens: &mut Tokens<'a>) -> Result<Self, Fault> {
        let mut attributes = Vec::new();
        while let Some(name) = tokens.before("}")? {
            tokens.expect("=")?;
            let is_list = name.is_word("states") || name.is_word("data");
            attributes.push((name, tokens.until(";", if is_list { "()," } else { SYNTAX.marks })?));
        }
        Ok(Self(attributes))
    }

    fn get(&self, wanted: &str) -> Option<&[Token<'a>]> {
        self.0.iter().rfind(|(name, _)| name.is_word(wanted)).map(|(_, value)| &value[..])
    }

    fn texts(&self, name: &str) -> Vec<String> {
        values(self.get(name).unwrap_or_default()).map(|token| token.text.to_string()).collect()
    }

    /// Hugin needs no labels for states, since its tables go by their places.
    fn states(&self) -> Vec<String> {
        let (labels, values) = (self.texts("states"), self.texts("state_values"));
        let unlabelled: Vec<String> = match self.texts("subtype").concat().as_str() {
            "interval" => {
                values.windows(2).map(|ends| format!("{} to {}", ends[0], ends[1])).collect()
            }
            "number" => values,
            "boolean" => vec!["false".into(), "true".into()],
            _ => Vec::new(),
        };
        let state = |place: usize| {
            let label = labels.get(place).filter(|label| !label.is_empty());
            label
                .or(unlabelled.get(place))
                .cloned()
                .unwrap_or_else(|| format!("State {}", place + 1))
        };
        (0..if labels.is_empty() { unlabelled.len() } else { labels.len() }).map(state).collect()
    }
}

/// One level of brackets for each parent.
fn nested(table: &[f64], arities: &[usize]) -> String {
    match arities.split_first() {
        None => format!("({})", numbers(table, " ")),
        Some((&first, rest)) => {
            format!(
                "({})",
                table
                    .chunks(table.len() / first)
                    .map(|part| nested(part, rest))
                    .collect::<String>()
            )
        }
    }
}

/// Other readers know no escapes, and some look for the end of a block or a comment inside quotes too.
fn quotable(text: &str) -> String {
    let plain = |letter: char| match letter {
        '"' => '\'',
        '\\' => '/',
        '{' => '(',
        '}' => ')',
        _ if letter.is_control() => ' ',
        _ => letter,
    };
    text.chars().map(plain).collect()
}

pub fn write(spelling: &Spelling) -> String {
    let Spelling { network, names, states } = spelling;
    let mut text = "net\n{\n}\n".to_owned();
    for variable in spelling.variables() {
        let (name, states) = (&names[variable], states[variable].join("\" \""));
        let label = match spelling.label(variable) {
            label if label == name => String::new(),
            label => format!("  label = \"{}\";\n", quotable(label)),
        };
        text += &format!("node {name}\n{{\n{label}  states = ( \"{states}\" );\n}}\n");
    }
    for child in spelling.variables() {
        let arities: Vec<usize> =
            network.dag.parents(child).iter().map(|parent| network.arity(parent)).collect();
        let (given, data) = match &network.tables[child] {
            table if arities.is_empty() => (String::new(), format!("( {} )", numbers(table, " "))),
            table => (format!(" | {}", spelling.parents(child).join(" ")), nested(table, &arities)),
        };
        text += &format!("potential ( {}{given} )\n{{\n  data = {data};\n}}\n", names[child]);
    }
    text + &spelling.notes("%", "")
}
