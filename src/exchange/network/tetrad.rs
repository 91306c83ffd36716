//! Tetrad's text, which causal-learn prints too: a line of nodes, and numbered edges such as `1. A --> B`.

use dagsmith_core::graph::Endpoint;
use dagsmith_tables::text::filled_lines;

use super::Fault;
use super::draft::Draft;
use super::spelling::Spelling;

pub const NODES: &str = "Graph Nodes:";
pub const EDGES: &str = "Graph Edges:";

pub fn edge_sign([first, second]: [Endpoint; 2]) -> String {
    let sign = |mark, arrow| match mark {
        Endpoint::Tail => '-',
        Endpoint::Circle => 'o',
        Endpoint::Arrow => arrow,
    };
    format!("{}-{}", sign(first, '<'), sign(second, '>'))
}

/// One that was not measured stands in round brackets.
fn read_nodes(draft: &mut Draft, place: usize, line: &str) -> Result<(), Fault> {
    for name in line.split([';', ',']).map(str::trim).filter(|name| !name.is_empty()) {
        let hidden = name.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
        let number = draft.mention(place, hidden.unwrap_or(name))?;
        if hidden.is_some() {
            draft.hide(number);
        }
    }
    Ok(())
}

/// Whatever follows the second name, such as a bootstrap's shares, is passed over.
fn read_edge(draft: &mut Draft, place: usize, line: &str) -> Result<(), Fault> {
    let is_sign =
        |word: &&str| matches!(word.as_bytes(), [b'<' | b'o' | b'-', b'-', b'>' | b'o' | b'-']);
    let words = Vec::from_iter(line.split_whitespace());
    let Some(&[first, sign, second]) = words.windows(3).find(|own| is_sign(&own[1])) else {
        return Err(Fault(place, "expected an edge such as \"1. A --> B\"".into()));
    };
    let ends @ [first, second] = [draft.mention(place, first)?, draft.mention(place, second)?];
    match sign {
        "-->" => draft.add_arc(place, first, second),
        "<--" => draft.add_arc(place, second, first),
        "<->" => draft.add_hidden_cause(place, ends)?,
        _ => return Err(Fault::open_edge(place, sign)),
    }
    Ok(())
}

pub fn read(text: &str) -> Result<Draft, Fault> {
    let (mut draft, mut heading) = (Draft::default(), "");
    for (place, line) in filled_lines(text).map(|(place, line)| (place, line.trim())) {
        match heading {
            _ if line.ends_with(':') => heading = line,
            NODES => read_nodes(&mut draft, place, line)?,
            EDGES => read_edge(&mut draft, place, line)?,
            _ => {}
        }
    }
    Ok(draft)
}

pub fn write(Spelling { network, names, .. }: &Spelling) -> String {
    let node = |&at: &usize| match network.latent.contains(at) {
        true => format!("({})", names[at]),
        false => names[at].clone(),
    };
    let nodes = Vec::from_iter(network.schema.column_order().iter().map(node)).join(";");
    let edges = (1..).zip(network.edges()).map(|(number, ([a, b], marks))| {
        format!("{number}. {} {} {}\n", names[a], edge_sign(marks), names[b])
    });
    format!("{NODES}\n{nodes}\n\n{EDGES}\n{}", String::from_iter(edges))
}
