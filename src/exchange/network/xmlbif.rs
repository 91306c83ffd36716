//! XMLBIF, in whose tables the child runs fastest and the first parent slowest.

use roxmltree::Node;

use super::Fault;
use super::draft::{Draft, Family};
use super::spelling::{Spelling, numbers};
use super::xml::{DECLARATION, children, each, table, texts, unsupported};

pub fn read(root: Node) -> Result<Draft, Fault> {
    let foreign = || Fault(root.range().start, "this XML is neither XMLBIF nor XDSL".into());
    let network = children(root, &["network"]).next().ok_or_else(foreign)?;
    let mut draft = Draft::default();
    for node in children(network, &["variable"]) {
        if let Some(kind @ ("decision" | "utility")) = node.attribute("TYPE") {
            return Err(unsupported(node, kind));
        }
        draft.declare(
            node.range().start,
            texts(node, &["name"]).concat(),
            texts(node, &["outcome", "value"]),
        )?;
    }
    for node in children(network, &["definition", "probability"]) {
        draft.families.push(Family {
            place: node.range().start,
            child: texts(node, &["for"]).concat(),
            parents: texts(node, &["given"]),
            table: table(node, "table")?,
            ..Family::default()
        });
    }
    Ok(draft)
}

pub fn write(spelling: &Spelling) -> String {
    let mut text =
        format!("{DECLARATION}<BIF VERSION=\"0.3\">\n<NETWORK>\n<NAME>dagsmith</NAME>\n");
    for variable in spelling.variables() {
        let (name, outcomes) = (
            &spelling.names[variable],
            each(&spelling.states[variable], "<OUTCOME>", "</OUTCOME>"),
        );
        text +=
            &format!("<VARIABLE TYPE=\"nature\">\n  <NAME>{name}</NAME>\n{outcomes}</VARIABLE>\n");
    }
    for child in spelling.variables() {
        let (name, given) =
            (&spelling.names[child], each(&spelling.parents(child), "<GIVEN>", "</GIVEN>"));
        let table = numbers(&spelling.network.tables[child], " ");
        text += &format!(
            "<DEFINITION>\n  <FOR>{name}</FOR>\n{given}  <TABLE>{table}</TABLE>\n</DEFINITION>\n"
        );
    }
    text + "</NETWORK>\n</BIF>\n" + &spelling.notes("<!--", " -->")
}
