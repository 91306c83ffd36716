//! One arc to a line, as CSV or as `A -> B`. A name on its own is a variable with no arcs.

use dagsmith_tables::text::filled_lines;
use dagsmith_tables::writing::{csv_cell, guarded, unguarded};

use super::Fault;
use super::draft::Draft;
use super::spelling::Spelling;
use super::tetrad::edge_sign;

/// Each line's place and fields.
fn records(text: &str) -> Vec<(usize, Vec<String>)> {
    let lines = filled_lines(text);
    let first = lines.clone().next().map_or("", |(_, line)| line);
    let arrow = ["->", "→"]
        .into_iter()
        .find(|arrow| text.contains(arrow) && !first.contains([',', ';', '\t']));
    let separator =
        [b',', b';', b'\t'].into_iter().find(|separator| first.as_bytes().contains(separator));
    if let Some(arrow) = arrow {
        let field = |field: &str| field.trim().trim_matches('"').into();
        return lines
            .map(|(place, line)| (place, line.split(arrow).map(field).collect()))
            .collect();
    }
    let Some(separator) = separator else {
        return lines
            .map(|(place, line)| (place, line.split_whitespace().map(String::from).collect()))
            .collect();
    };
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(separator);
    let record = |record: csv::StringRecord| {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let blank =
            text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        (start + blank, record.iter().map(|field| unguarded(field).into()).collect())
    };
    reader.from_reader(text.as_bytes()).into_records().flatten().map(record).collect()
}

pub fn read(text: &str) -> Result<Draft, Fault> {
    let records = records(text);
    // A header may put the two among other columns, as R's row numbers or an arc's strength.
    let column =
        |name: &str| records.first()?.1.iter().position(|field| field.eq_ignore_ascii_case(name));
    let header = column("from").zip(column("to"));
    let (mut draft, signs) = (Draft::default(), column("edge").filter(|_| header.is_some()));
    for (place, fields) in records.iter().skip(usize::from(header.is_some())) {
        if header.is_none() && fields.len() > 2 {
            let cause = format!(
                "this is not a network file, and as a list of arcs it has {} fields where two are expected",
                fields.len()
            );
            return Err(Fault(*place, cause));
        }
        let (from, to) = header.unwrap_or((0, 1));
        let [from, to] =
            [from, to].map(|column| fields.get(column).filter(|name| !name.is_empty()));
        let mut mention =
            |name: Option<&String>| name.map(|own| draft.mention(*place, own)).transpose();
        let Some((from, to)) = mention(from)?.zip(mention(to)?) else { continue };
        match signs.and_then(|column| fields.get(column)).map(String::as_str) {
            Some("<->") => draft.add_hidden_cause(*place, [from, to])?,
            Some(sign @ ("o->" | "o-o")) => return Err(Fault::open_edge(*place, sign)),
            _ => draft.add_arc(*place, from, to),
        }
    }
    Ok(draft)
}

/// A PAG has a third column, with each edge as Tetrad writes it.
pub fn write(spelling: &Spelling) -> String {
    let (edges, is_pag) = (spelling.network.edges(), spelling.network.pag.is_some());
    let line = |cells: [&str; 3]| {
        Vec::from_iter(cells[..2 + usize::from(is_pag)].iter().map(|own| csv_cell(own))).join(",")
            + "\n"
    };
    let mut text = line(["from", "to", "edge"]);
    for child in spelling.variables() {
        let name = &spelling.names[child];
        for &([from, _], marks) in edges.iter().filter(|(ends, _)| ends[1] == child) {
            text += &line([&spelling.names[from], name, &guarded(&edge_sign(marks))]);
        }
        if !edges.iter().any(|(ends, _)| ends.contains(&child)) {
            text += &line([name, "", ""]);
        }
    }
    text
}
