//! A choice of a table's lines, and how many rows each stands for.

#[derive(Clone, Default)]
pub struct Rows {
    pub lines: Vec<usize>,
    /// By place in `lines`, each at least one. `None` if every line is one row.
    pub weights: Option<Vec<u32>>,
}

impl From<Vec<usize>> for Rows {
    fn from(lines: Vec<usize>) -> Self {
        Self { lines, weights: None }
    }
}

impl Rows {
    /// Each of `lines` once, weighted by how often it is listed.
    pub fn tallied(mut lines: Vec<usize>) -> Self {
        lines.sort_unstable();
        let runs = lines.chunk_by(|a, b| a == b);
        let (lines, weights) = runs.map(|run| (run[0], run.len() as u32)).unzip();
        Self { lines, weights: Some(weights) }
    }

    /// Each line with its weight.
    pub fn weighted(&self) -> impl Iterator<Item = (usize, u32)> + Clone + '_ {
        let weight = |place: usize| self.weights.as_ref().map_or(1, |weights| weights[place]);
        self.lines.iter().enumerate().map(move |(place, &line)| (line, weight(place)))
    }

    pub fn total(&self) -> usize {
        self.weighted().map(|(_, weight)| weight as usize).sum()
    }

    pub fn keeping(&self, keep: impl Fn(usize) -> bool) -> Self {
        let kept = || self.weighted().filter(|&(line, _)| keep(line));
        Self {
            lines: kept().map(|(line, _)| line).collect(),
            weights: self.weights.is_some().then(|| kept().map(|(_, weight)| weight).collect()),
        }
    }

    /// Each line as often as its weight.
    pub fn written_out(&self) -> Vec<usize> {
        self.weighted().flat_map(|(line, rows)| std::iter::repeat_n(line, rows as usize)).collect()
    }
}
