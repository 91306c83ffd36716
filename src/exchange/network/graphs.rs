//! Notations for a structure alone: bnlearn's model strings, DOT and dagitty.

use super::Fault;
use super::draft::{Draft, Family};
use super::spelling::Spelling;

/// As in `[A][B|A][C|A:B]`.
pub fn read_model_string(text: &str) -> Result<Draft, Fault> {
    let (mut draft, mut rest) = (Draft::default(), text.trim_start());
    while !rest.is_empty() {
        let place = text.len() - rest.len();
        let term = rest
            .strip_prefix('[')
            .and_then(|inside| inside.split_once(']'))
            .filter(|(term, _)| !term.contains('['));
        let (term, after) = term.ok_or_else(|| {
            let found: String = rest.chars().take(30).collect();
            Fault(
                place,
                format!("expected a term such as [C|A:B], but found \"{}\"", found.trim_end()),
            )
        })?;
        let (child, parents) = term.split_once('|').unwrap_or((term, ""));
        let parents = parents
            .split(':')
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(String::from)
            .collect();
        draft.declare(place, child.trim().into(), Vec::new())?;
        draft.families.push(Family {
            place,
            child: child.trim().into(),
            parents,
            ..Family::default()
        });
        rest = after.trim_start();
    }
    Ok(draft)
}

pub fn write_model_string(spelling: &Spelling) -> String {
    let term = |&child: &usize| match (&spelling.names[child], spelling.parents(child).join(":")) {
        (name, parents) if parents.is_empty() => format!("[{name}]"),
        (name, parents) => format!("[{name}|{parents}]"),
    };
    spelling.network.dag.topological_order().iter().map(term).collect::<String>() + "\n"
}

/// `backslash` is how the notation writes one.
fn write_graph(spelling: &Spelling, keyword: &str, backslash: &str) -> String {
    let quoted = |name: &str| format!("\"{}\"", name.replace('\\', backslash).replace('"', "\\\""));
    let mut text = format!("{keyword} {{\n");
    text.extend(
        spelling.variables().map(|variable| format!("  {}\n", quoted(&spelling.names[variable]))),
    );
    for child in spelling.variables() {
        let to = quoted(&spelling.names[child]);
        text.extend(
            spelling.parents(child).into_iter().map(|from| format!("  {} -> {to}\n", quoted(from))),
        );
    }
    text + "}\n"
}

pub fn write_dot(spelling: &Spelling) -> String {
    write_graph(spelling, "digraph", r"\\")
}

pub fn write_dagitty(spelling: &Spelling) -> String {
    write_graph(spelling, "dag", r"\")
}
