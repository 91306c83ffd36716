//! What the reader guessed about a file.

use dagsmith_tables::cells::Decimal;
use dagsmith_tables::readers::Notice;

use super::warning::Warning;
use crate::api::inputs::{DecimalMark, Prepared, ReadChoice};

fn of_notice(notice: &Notice) -> Warning {
    let warning = |code: &str| Warning::new(code, notice);
    let (skipped, open) = (warning("skipped-rows"), ReadChoice::default());
    match notice {
        Notice::Titles(_) => skipped
            .offering_to_read("Skip nothing above", ReadChoice { title_rows: Some(0), ..open }),
        Notice::Subheading(_) | Notice::Arities(_) => {
            skipped.offering_to_read("It is a case", ReadChoice { subheader_rows: Some(0), ..open })
        }
        Notice::OptionNames(_) => warning("two-row-header")
            .offering_to_read(
                "Name them from the first row",
                ReadChoice { subheader_names: Some(false), ..open.clone() },
            )
            .offering_to_read("It is a case", ReadChoice { subheader_rows: Some(0), ..open }),
        Notice::Footer(_) => skipped
            .offering_to_read("Skip nothing below", ReadChoice { footer_rows: Some(0), ..open }),
        Notice::RepeatedHeader | Notice::Comments(_) => skipped,
        Notice::NoHeader => warning("no-header")
            .offering_to_read("It holds names", ReadChoice { header: Some(true), ..open }),
        Notice::Renamed(_) => warning("renamed-column"),
        Notice::Encoding { encoding, .. } => {
            let named = |label: &str| ReadChoice { encoding: Some(label.into()), ..open.clone() };
            let warning =
                warning("guessed-encoding").offering_to_read("Read it as UTF-8", named("utf-8"));
            match encoding.as_str() {
                "windows-1252" => warning,
                _ => warning.offering_to_read("Read it as Western", named("windows-1252")),
            }
        }
        Notice::Malformed { .. } | Notice::MalformedColumn { .. } => warning("malformed-text"),
        Notice::LongCell(_) => warning("long-cell"),
        Notice::StrayCell(_) => warning("stray-cell"),
        Notice::MergedCells(_) => warning("merged-cells"),
        Notice::HiddenRows(_) => warning("hidden-rows"),
    }
}

fn ambiguous_number(prepared: &Prepared) -> Option<Warning> {
    let (index, text) = prepared.plan.ambiguous_number.as_ref()?;
    let (mark, label, other) = match prepared.plan.decimal {
        Decimal::Comma => ("comma", "Use a decimal point", DecimalMark::Point),
        Decimal::Point => ("point", "Use a decimal comma", DecimalMark::Comma),
    };
    let (source, name) = prepared.names_of(*index);
    let message = format!(
        "\"{text}\" in column \"{name}\" could have a decimal mark or a thousands mark; it was read with a decimal {mark}"
    );
    let warning =
        Warning { column: Some(source.into()), ..Warning::new("ambiguous-number", message) };
    Some(
        warning
            .offering_to_read(label, ReadChoice { decimal: Some(other), ..ReadChoice::default() }),
    )
}

pub fn reading_warnings(prepared: &Prepared) -> impl Iterator<Item = Warning> {
    prepared.reading().notices.iter().map(of_notice).chain(ambiguous_number(prepared))
}
