//! Numbers that stand for a gap, such as 999 for an age that is not known.

use dagsmith_core::dataset::Distribution;

#[derive(Clone, Debug)]
pub struct GapCodes {
    /// Each with its rows.
    pub codes: Vec<(f64, u32)>,
    /// The lowest and the highest of the other values.
    pub others: (f64, f64),
    /// Whether they are taken for gaps, or only pointed out.
    pub is_sure: bool,
}

/// The digits of a number that could be a code.
fn digits(value: f64) -> Option<String> {
    let text = Some(value.abs()).filter(|size| *size < 1e12)?.to_string().replace('.', "");
    Some(text).filter(|_| value.abs() >= 1.0)
}

/// 9, 99, 999.9, -9999, and the -999.25 of well logs.
fn is_nines(value: f64) -> bool {
    value == -999.25 || digits(value).is_some_and(|text| text.bytes().all(|digit| digit == b'9'))
}

/// Surveys tell their kinds of gap apart by the nines' neighbours: 98, 997, 888, 77, -8.
fn is_neighbour(value: f64) -> bool {
    let Some(text) = digits(value).filter(|_| value.fract() == 0.0) else { return false };
    let (last, rest) = (text.as_bytes()[text.len() - 1], &text[..text.len() - 1]);
    let repeats = |digit: u8| rest.bytes().all(|other| other == digit);
    matches!(last, b'5'..=b'8') && (repeats(b'9') || repeats(last))
}

/// Whether it is spelled as codes for gaps are.
pub fn could_be_code(value: f64) -> bool {
    is_nines(value) || is_neighbour(value)
}

/// Prices end in nines too.
fn are_prices(values: &[(f64, u32)]) -> bool {
    let ends_in_nine = |(value, _): &&(f64, u32)| *value > 1.0 && value.to_string().ends_with('9');
    2 * values.iter().take(50).filter(ends_in_nine).count() > values.len().min(50)
}

/// Whether `codes`, which lie at one end of a column, are too far from the `others` to be measurements.
/// `None` if they are no codes, and `false` if they may be.
fn stand_apart(codes: &[(f64, u32)], others: &[(f64, u32)]) -> Option<bool> {
    let &[(low, _), .., (high, _)] = others else { return None };
    let rows: u32 = codes.iter().map(|&(_, rows)| rows).sum();
    let (first, last) = (codes[0].0, codes[codes.len() - 1].0);
    let distance = (first - high).max(low - last) / (high - low);
    let nines = codes.iter().map(|&(code, _)| code).find(|&code| is_nines(code))?;
    if last < 0.0 && low >= 0.0 && (rows > 1 || nines < -9.0) {
        Some(true)
    } else if nines.abs() < 10.0 {
        // A 9 beside the codes 1 to 5 is as often a last category, such as "other".
        let are_codes = others.len() as f64 == high - low + 1.0 && low <= 1.0;
        (are_codes && distance >= 0.5).then_some(nines < 0.0)
    } else if are_prices(others) {
        None
    } else if distance >= if rows > 1 { 2.0 } else { 5.0 } {
        Some(true)
    } else {
        (rows >= 3 && distance >= 0.25 && others.len() > 5).then_some(false)
    }
}

/// The codes at each end of the column.
pub fn gap_codes(numbers: &Distribution) -> Vec<GapCodes> {
    let all = numbers.values();
    let may_be_code = |(value, _): &&(f64, u32)| could_be_code(*value);
    let lowest = all.iter().take_while(|one| one.0 < 0.0).take_while(may_be_code).count();
    let highest =
        all[lowest..].iter().rev().take_while(|one| one.0 > 0.0).take_while(may_be_code).count();
    let found = |codes: &[(f64, u32)], others: &[(f64, u32)]| {
        let is_sure = stand_apart(codes, others)?;
        Some(GapCodes {
            codes: codes.into(),
            others: (others[0].0, others[others.len() - 1].0),
            is_sure,
        })
    };
    // The most codes that are sure, or else the fewest that may be.
    let best = |candidates: Vec<GapCodes>| {
        candidates.iter().rfind(|one| one.is_sure).or(candidates.first()).cloned()
    };
    let split = |count: usize| all[lowest..].split_at(all.len() - lowest - count);
    let above =
        best((1..=highest).map(split).filter_map(|(others, codes)| found(codes, others)).collect());
    let sure_above =
        above.iter().filter(|one| one.is_sure).map(|one| one.codes.len()).sum::<usize>();
    let split = |count: usize| all[..all.len() - sure_above].split_at(count);
    let below =
        best((1..=lowest).map(split).filter_map(|(codes, others)| found(codes, others)).collect());
    below.into_iter().chain(above).collect()
}
