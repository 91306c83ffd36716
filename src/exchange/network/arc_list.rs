//! One arc to a line, as CSV or as `A -> B`. A name on its own is a variable with no arcs.

use std::collections::BTreeMap;

use dagsmith_tables::text::filled_lines;
use dagsmith_tables::writing::{csv_cell, unguarded};

use super::Fault;
use super::draft::{Draft, Family};
use super::spelling::Spelling;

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
    let (mut draft, mut families) = (Draft::default(), BTreeMap::new());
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
        for name in from.into_iter().chain(to) {
            if !draft.has(name) {
                draft.declare(*place, name.clone(), Vec::new())?;
            }
        }
        if let Some((from, to)) = from.zip(to) {
            let family: &mut Family = families.entry(to).or_default();
            (family.place, family.child) = (*place, to.clone());
            family.parents.extend((!family.parents.contains(from)).then(|| from.clone()));
        }
    }
    draft.families = families.into_values().collect();
    Ok(draft)
}

pub fn write(spelling: &Spelling) -> String {
    let (mut text, dag) = ("from,to\n".to_owned(), &spelling.network.dag);
    for child in spelling.variables() {
        let name = csv_cell(&spelling.names[child]);
        text.extend(
            spelling.parents(child).into_iter().map(|from| format!("{},{name}\n", csv_cell(from))),
        );
        if !spelling.variables().any(|other| dag.adjacent(child, other)) {
            text += &format!("{name},\n");
        }
    }
    text
}
