//! Cutting numbers into bins. A value equal to a cut goes below it, and no bin is ever empty.

/// Distinct values in ascending order, each with its number of rows.
pub struct Distribution(Vec<(f64, u32)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Binning {
    Median,
    EqualCount(usize),
    EqualWidth(usize),
    Cuts(Vec<f64>),
}

impl Default for Binning {
    fn default() -> Self {
        Self::EqualCount(3)
    }
}

impl Binning {
    /// The number of bins asked for. Ties and empty stretches can leave fewer.
    pub fn bins(&self) -> usize {
        match self {
            Self::Median => 2,
            Self::EqualCount(bins) | Self::EqualWidth(bins) => *bins,
            Self::Cuts(cuts) => cuts.len() + 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Histogram {
    /// One more than `counts`.
    pub edges: Vec<f64>,
    pub counts: Vec<u32>,
}

const BARS: usize = 30;
/// A label keeps a number of this many characters, which is seven digits and a point.
const LONGEST_LABEL: usize = 8;

impl Distribution {
    pub fn new(values: impl Iterator<Item = (f64, u32)>) -> Self {
        let mut values: Vec<(f64, u32)> = values.filter(|&(_, rows)| rows > 0).collect();
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        values.dedup_by(|later, earlier| {
            let same = later.0 == earlier.0;
            earlier.1 += if same { later.1 } else { 0 };
            same
        });
        Self(values)
    }

    pub fn iter(&self) -> impl Iterator<Item = (f64, u32)> + '_ {
        self.0.iter().copied()
    }

    pub fn values(&self) -> &[(f64, u32)] {
        &self.0
    }

    pub fn remove(&mut self, unwanted: &[f64]) {
        self.0.retain(|(value, _)| !unwanted.contains(value));
    }

    pub fn distinct(&self) -> usize {
        self.0.len()
    }

    pub fn rows(&self) -> usize {
        self.0.iter().map(|&(_, rows)| rows as usize).sum()
    }

    pub fn is_whole(&self) -> bool {
        self.0.iter().all(|(value, _)| value.fract() == 0.0)
    }

    pub fn range(&self) -> Option<(f64, f64)> {
        Some((self.0.first()?.0, self.0.last()?.0))
    }

    /// The least value that has this share of the rows at or below it, or 0 if there is none.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut left = share * self.rows() as f64;
        let reached = self.iter().find(|&(_, rows)| {
            left -= f64::from(rows);
            left <= 0.0
        });
        reached.map_or(0.0, |(value, _)| value)
    }

    /// Ascending cuts, with at least one value on each side of each.
    pub fn cuts(&self, binning: &Binning) -> Vec<f64> {
        let Some((low, high)) = self.range() else { return Vec::new() };
        let mut cuts = match *binning {
            Binning::Median => self.median().into_iter().collect(),
            Binning::EqualCount(bins) => self.equal_count(bins),
            Binning::EqualWidth(bins) => {
                let width = high / bins as f64 - low / bins as f64;
                (1..bins).map(|bin| rounded(low + bin as f64 * width, width)).collect()
            }
            Binning::Cuts(ref cuts) => cuts.clone(),
        };
        cuts.sort_by(f64::total_cmp);
        let mut below_last = 0;
        cuts.retain(|&cut| {
            let below = self.0.partition_point(|&(value, _)| value <= cut);
            below < self.0.len() && std::mem::replace(&mut below_last, below) < below
        });
        cuts
    }

    /// If the median is also the largest value, the cut goes just below it.
    fn median(&self) -> Option<f64> {
        let (half, mut seen) = (self.rows().div_ceil(2), 0);
        let middle = self.0.iter().position(|&(_, rows)| {
            seen += rows as usize;
            seen >= half
        })?;
        Some(self.0[middle.min(self.0.len().checked_sub(2)?)].0)
    }

    /// Each bin takes as near an equal share of the rows still left as ties allow.
    fn equal_count(&self, bins: usize) -> Vec<f64> {
        let (mut cuts, mut left, mut held) = (Vec::new(), self.rows() as f64, 0.0);
        for (place, pair) in self.0.windows(2).enumerate() {
            held += f64::from(pair[0].1);
            let bins_left = bins - cuts.len();
            let values_run_short = self.0.len() - 1 - place < bins_left;
            if bins_left > 1
                && (values_run_short
                    || held + f64::from(pair[1].1) / 2.0 >= left / bins_left as f64)
            {
                cuts.push(pair[0].0);
                left -= std::mem::take(&mut held);
            }
        }
        cuts
    }

    /// Intervals that together cover the values' range, as `[low, cut]`, `(cut, high]`. With `shorten`, a number
    /// with many digits gives way to a short one that parts the values in the same place.
    pub fn labels(
        &self,
        cuts: &[f64],
        shorten: bool,
        label: impl Fn(f64) -> String,
    ) -> Vec<String> {
        let Some((low, high)) = self.range() else { return vec!["any number".into()] };
        let ends = [low].into_iter().chain(cuts.iter().copied()).chain([high]).enumerate();
        let ends = Vec::from_iter(
            ends.map(|(place, end)| if shorten { self.shortened(end, place == 0) } else { end }),
        );
        let interval = |(bin, pair): (usize, &[f64])| match bin {
            0 if pair[0] == pair[1] => label(low),
            0 => format!("[{}, {}]", label(pair[0]), label(pair[1])),
            _ => format!("({}, {}]", label(pair[0]), label(pair[1])),
        };
        ends.windows(2).enumerate().map(interval).collect()
    }

    /// The lowest end is rounded down, and any other up.
    fn shortened(&self, end: f64, is_lowest: bool) -> f64 {
        let Some((low, high)) =
            self.range().filter(|_| format!("{:e}", end.abs()).find('e') > Some(LONGEST_LABEL))
        else {
            return end;
        };
        let next = self
            .0
            .get(self.0.partition_point(|&(value, _)| value <= end))
            .map_or(f64::MAX, |own| own.0);
        let first = (3.0
            - libm::log10(
                (high - low).min(end.abs()).max(1e-3 * (high - low)).max(1e-12 * end.abs()),
            )
            .floor())
        .clamp(0.0, 300.0) as usize;
        let short = |decimals: usize| {
            let units = end * libm::pow(10.0, decimals as f64);
            format!("{}e-{decimals}", if is_lowest { units.floor() } else { units.ceil() })
                .parse()
                .ok()
        };
        (first..first + 8)
            .filter_map(short)
            .find(|&own| is_lowest || (end..next).contains(&own))
            .unwrap_or(end)
    }

    /// Whole numbers get bars of whole width, so that no bar is empty by accident.
    pub fn histogram(&self) -> Option<Histogram> {
        let (low, high) = self.range()?;
        let (start, width, bars) = if (self.is_whole() && high - low < 1e9) || low == high {
            let width = ((high - low + 1.0) / BARS as f64).ceil();
            (low - 0.5, width, ((high - low + 1.0) / width).ceil() as usize)
        } else {
            (low, high / BARS as f64 - low / BARS as f64, BARS)
        };
        let mut counts = vec![0; bars];
        self.0.iter().for_each(|&(value, rows)| {
            counts[(((value - start) / width) as usize).min(bars - 1)] += rows
        });
        Some(Histogram {
            edges: (0..=bars).map(|bar| start + bar as f64 * width).collect(),
            counts,
        })
    }
}

/// `value` to about a thousandth of `scale`, so that labels stay short.
fn rounded(value: f64, scale: f64) -> f64 {
    let decimals = (3.0 - libm::log10(scale).floor()).clamp(0.0, 300.0) as usize;
    format!("{value:.decimals$}").parse().unwrap_or(value)
}
