//! Digits that name something and measure nothing, such as postcodes and diagnoses.

use super::headings::Heading;

/// Why a column of numbers is taken for codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NominalCodes {
    LeadingZeros,
    Heading,
}

/// `texts` are the column's distinct texts that are numbers, each with its rows.
pub fn nominal_codes<'a>(
    name: &str,
    texts: impl Iterator<Item = (&'a str, u32)>,
) -> Option<NominalCodes> {
    let (mut all, mut padded, mut widths, mut are_whole) = (0, 0, 0u64, true);
    let (mut has_zero, mut rare) = (false, 0);
    for (text, rows) in texts {
        let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
        if !whole.bytes().all(|letter| letter.is_ascii_digit()) {
            return None;
        }
        all += 1;
        rare += usize::from(rows <= 2);
        has_zero |= whole.bytes().all(|digit| digit == b'0');
        padded += usize::from(whole.len() > 1 && whole.starts_with('0'));
        widths |= 1 << whole.len().min(63);
        are_whole &= fraction.bytes().all(|digit| digit == b'0');
    }
    // One zero before a number among many of other widths is a slip of the finger.
    let is_padded = padded > 0 && (widths.is_power_of_two() || (padded > 1 && 20 * padded >= all));
    // Amounts from a file of fixed widths are padded too, but they start at zero and thin out.
    let are_amounts = has_zero && 4 * rare >= all;
    if is_padded && !are_amounts {
        Some(NominalCodes::LeadingZeros)
    } else {
        (are_whole && Heading::new(name).names_code()).then_some(NominalCodes::Heading)
    }
}
