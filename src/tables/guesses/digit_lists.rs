//! Telling the numbers of ticked options, such as `1,3`, from numbers with a decimal comma.

use std::collections::BTreeSet;

/// Where nothing else shows it, fewer different pairs than this may all rise by chance.
const FEWEST_PAIRS: usize = 3;

fn options(text: &str) -> Option<Vec<u8>> {
    let option = |part: &str| {
        let is_plain = part.len() <= 2 && part.bytes().all(|digit| digit.is_ascii_digit());
        part.parse().ok().filter(|_| is_plain && !part.starts_with('0'))
    };
    text.split(',').map(str::trim).map(option).collect()
}

/// `answers` are a column's distinct texts. A list never repeats an option, and keeps its options in one
/// order, whereas measurements soon have `2,2`, `3,0`, or `1,3` beside `3,1`. `has_points` says that
/// other columns have decimal points.
pub fn are_digit_lists<'a>(answers: impl Iterator<Item = &'a str>, has_points: bool) -> bool {
    let Some(lists) = answers.map(options).collect::<Option<Vec<_>>>() else { return false };
    let repeats = |list: &Vec<u8>| BTreeSet::from_iter(list).len() < list.len();
    let pairs: BTreeSet<(u8, u8)> =
        lists.iter().flat_map(|list| list.windows(2)).map(|pair| (pair[0], pair[1])).collect();
    let starts: BTreeSet<u8> = lists.iter().map(|list| list[0]).collect();
    let (earlier, later): (BTreeSet<u8>, BTreeSet<u8>) = pairs.iter().copied().unzip();
    // The last option starts no list, unless it is ticked alone. Marks such as 1,3, 1,7 and 2,7 have more strangers.
    let has_singles = lists.iter().any(|list| list.len() == 1);
    let is_closed =
        later.difference(&starts).count() <= usize::from(!has_singles || pairs.len() > 8);
    let rise = pairs.iter().all(|(first, second)| first < second);
    let keep_order = pairs.iter().all(|&(first, second)| !pairs.contains(&(second, first)));
    let are_varied = earlier.len() > 1 && later.len() > 1;
    if lists.iter().any(repeats) || later.is_disjoint(&starts) {
        false
    } else if lists.iter().any(|list| list.len() > 2) {
        // Lists of one length in any order are rankings.
        keep_order || lists.iter().any(|list| list.len() != lists[0].len())
    } else if has_points {
        keep_order && (are_varied || (is_closed && starts.len() == later.len() + 1))
    } else {
        rise && are_varied && is_closed && pairs.len() >= FEWEST_PAIRS
    }
}
