//! A few whole numbers that count something, as rooms do, and are no codes for categories.

use super::headings::Heading;

/// A count has at least so many values: if its name says what it is, if it thins out from 0, and otherwise.
const FEWEST_NAMED: usize = 3;
const FEWEST_FROM_ZERO: usize = 5;
const FEWEST: usize = 6;
/// Its last value has at most this share of the rows of its commonest.
const THIN: f64 = 0.25;

/// Whether the rows rise to one peak and then thin out, but for chance.
fn thins_out(rows: &[f64]) -> bool {
    let peak = (0..rows.len()).max_by(|&a, &b| rows[a].total_cmp(&rows[b])).unwrap_or(0);
    let is_in_step = |at: usize| {
        let (nearer, further) =
            if at < peak { (rows[at + 1], rows[at]) } else { (rows[at], rows[at + 1]) };
        further - nearer <= 2.0 * (further + nearer).sqrt()
    };
    (0..rows.len() - 1).all(is_in_step)
        && rows[rows.len() - 1] <= THIN * rows[peak]
        && peak + 2 < rows.len()
}

/// `values` are whole and ascend, each with its rows.
pub fn is_count(name: &str, values: &[(f64, u32)]) -> bool {
    let (heading, rows) =
        (Heading::new(name), Vec::from_iter(values.iter().map(|own| f64::from(own.1))));
    let [(least, _), .., (most, _)] = values[..] else { return false };
    // Codes run from 0 or 1, and may end with a 9 or a 99 for "other".
    let is_unlike_codes = least > 1.0 && most < 10.0 * least;
    match values.len() {
        _ if least < 0.0 || heading.names_kind() => false,
        distinct if heading.names_count() => distinct >= FEWEST_NAMED,
        distinct if distinct >= FEWEST => thins_out(&rows) || is_unlike_codes,
        distinct => distinct >= FEWEST_FROM_ZERO && least == 0.0 && thins_out(&rows),
    }
}
