//! GeNIe's XDSL, in whose tables the child runs fastest and the first parent slowest. pyAgrum 3.3.1
//! reads and writes the parents in the other order, and names itself in the files that it writes.

use roxmltree::Node;

use super::Fault;
use super::draft::{Draft, Family};
use super::noisy_max::NoisyMax;
use super::spelling::{Spelling, numbers};
use super::xml::{DECLARATION, children, escaped, table, texts, unsupported, words};

fn id(node: Node) -> String {
    node.attribute("id").unwrap_or_default().into()
}

fn family(node: Node, states: &[String]) -> Result<Family, Fault> {
    let place = node.range().start;
    let family =
        Family { place, child: id(node), parents: words(node, "parents"), ..Family::default() };
    Ok(match node.tag_name().name() {
        "cpt" => Family { table: table(node, "probabilities")?, ..family },
        "deterministic" => {
            let row = |result: String| states.iter().map(move |state| f64::from(*state == result));
            Family {
                table: Some(words(node, "resultingstates").into_iter().flat_map(row).collect()),
                ..family
            }
        }
        "noisymax" => {
            let parameters = table(node, "parameters")?.unwrap_or_default();
            Family {
                noisy_max: Some(NoisyMax { strengths: words(node, "strengths"), parameters }),
                ..family
            }
        }
        kind => return Err(unsupported(node, kind)),
    })
}

pub fn read(root: Node) -> Result<Draft, Fault> {
    let is_temporal = |node: &Node| node.has_tag_name("dynamic") || node.has_attribute("dynamic");
    if let Some(node) = root.descendants().find(is_temporal) {
        let cause = "this is a dynamic network (<dynamic>), whose arcs between time steps cannot be read; unroll it in GeNIe first";
        return Err(Fault(node.range().start, cause.into()));
    }
    let genie = root.descendants().find(|node| node.has_tag_name("genie"));
    let is_reversed =
        genie.and_then(|genie| genie.attribute("app")).is_some_and(|app| app.contains("aGrUM"));
    let mut draft = Draft::default();
    for node in
        children(root, &["nodes"]).flat_map(|nodes| nodes.children()).filter(Node::is_element)
    {
        let states: Vec<String> = children(node, &["state"]).map(id).collect();
        let mut family = family(node, &states)?;
        if is_reversed {
            family.parents.reverse();
        }
        draft.declare(family.place, id(node), states)?;
        draft.families.push(family);
    }
    for node in genie.iter().flat_map(Node::descendants).filter(|node| node.has_tag_name("node")) {
        draft.label(&id(node), texts(node, &["name"]).concat());
    }
    Ok(draft)
}

pub fn write(spelling: &Spelling) -> String {
    write_with(spelling, "Dagsmith", |_| ())
}

pub fn write_for_pyagrum(spelling: &Spelling) -> String {
    write_with(spelling, "Dagsmith, in aGrUM's order", |parents| parents.reverse())
}

/// XDSL wants parents before their children.
fn write_with(spelling: &Spelling, app: &str, arrange: fn(&mut [&str])) -> String {
    let Spelling { network, names, states } = spelling;
    let mut text = format!(
        "{DECLARATION}<smile version=\"1.0\" id=\"dagsmith\" numsamples=\"1000\">\n<nodes>\n"
    );
    for &child in network.dag.topological_order() {
        text += &format!("<cpt id=\"{}\">\n", names[child]);
        for (id, state) in states[child].iter().zip(network.states(child)) {
            let label =
                if id == state { String::new() } else { format!(" label=\"{}\"", escaped(state)) };
            text += &format!("  <state id=\"{id}\"{label} />\n");
        }
        let mut parents = spelling.parents(child);
        arrange(&mut parents);
        if !parents.is_empty() {
            text += &format!("  <parents>{}</parents>\n", parents.join(" "));
        }
        text += &format!(
            "  <probabilities>{}</probabilities>\n</cpt>\n",
            numbers(&network.tables[child], " ")
        );
    }
    text += &format!(
        "</nodes>\n<extensions>\n<genie version=\"1.0\" app=\"{app}\" name=\"dagsmith\">\n"
    );
    for (variable, (left, top)) in spelling.variables().zip(grid(spelling)) {
        text += &format!(
            "<node id=\"{}\">\n  <name>{}</name>\n{LOOK}  <position>{left} {top} {} {}</position>\n</node>\n",
            names[variable],
            escaped(spelling.label(variable)),
            left + 100,
            top + 50
        );
    }
    text + "</genie>\n</extensions>\n</smile>\n" + &spelling.notes("<!--", " -->")
}

/// GeNIe writes these for every node.
const LOOK: &str = "  <interior color=\"ffffff\" />\n  <outline color=\"000000\" />\n  <font color=\"000000\" name=\"Arial\" size=\"8\" />\n";

/// A place for each variable, in the table's order: one row for each depth in the network.
fn grid(spelling: &Spelling) -> impl Iterator<Item = (usize, usize)> {
    let dag = &spelling.network.dag;
    let (mut depths, mut taken) = (vec![0; dag.variables()], vec![0; dag.variables()]);
    for &child in dag.topological_order() {
        depths[child] =
            dag.parents(child).iter().map(|parent| depths[parent] + 1).max().unwrap_or(0);
    }
    spelling.variables().map(move |variable| {
        let depth = depths[variable];
        taken[depth] += 1;
        (130 * taken[depth] - 110, 20 + 100 * depth)
    })
}
