//! Notations for a structure alone: bnlearn's model strings, and DOT.

use dagsmith_core::graph::Endpoint;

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

pub fn write_dot(spelling: &Spelling) -> String {
    let quoted =
        |at: usize| format!("\"{}\"", spelling.names[at].replace('\\', r"\\").replace('"', "\\\""));
    let mut text = String::from("digraph {\n");
    for variable in spelling.variables() {
        let style = if spelling.network.latent.contains(variable) { " [style=dashed]" } else { "" };
        text += &format!("  {}{style}\n", quoted(variable));
    }
    for ([from, to], marks) in spelling.network.edges() {
        let [tail, head] =
            marks.map(|mark| if mark == Endpoint::Circle { "odot" } else { "normal" });
        let ends = format!(" [dir=both, arrowtail={tail}, arrowhead={head}]");
        let ends = if marks[0] == Endpoint::Tail { "" } else { &ends };
        text += &format!("  {} -> {}{ends}\n", quoted(from), quoted(to));
    }
    text + "}\n"
}
