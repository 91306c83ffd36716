//! Where some steps lead.

/// By variable: whether any steps, or none, lead there from one of `starts`.
pub fn reached<I: Iterator<Item = usize>>(
    variables: usize,
    starts: &[usize],
    steps: impl Fn(usize) -> I,
) -> Vec<bool> {
    let (mut seen, mut open) = (vec![false; variables], starts.to_vec());
    starts.iter().for_each(|&start| seen[start] = true);
    while let Some(at) = open.pop() {
        open.extend(steps(at).filter(|&next| !std::mem::replace(&mut seen[next], true)));
    }
    seen
}
