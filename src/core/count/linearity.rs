//! Where a linear model would misread a dataset's numbers. The rules flag only what is plain to the eye.

use crate::dataset::Dataset;

/// A large table is judged from evenly spaced rows, and a wide one by its first numbers.
const MOST_ROWS: usize = 2000;
const MOST_PAIRED: usize = 200;
const FEWEST_ROWS: usize = 30;

/// A number is skewed if this share of its rows holds over half of its variance.
const FEW: f64 = 0.01;

/// Curves come in families, and the plainest few tell the story.
const MOST_CURVES: usize = 5;
const BINS: usize = 8;
/// A relation is curved if the means in bins of one number explain this much more of the other's
/// variance than a line does, and if chance would do so less than once in a million pairs.
const CURVED: f64 = 0.08;
const CHI_SQUARED: f64 = 40.0;

#[derive(Default)]
pub struct Linearity {
    pub skewed: Vec<usize>,
    /// Each pair once, the most curved first: the second is a curved function of the first.
    pub curved: Vec<(usize, usize)>,
}

/// A number, centred and scaled, in the sampled rows, with NaN for a gap.
struct Sampled {
    variable: usize,
    values: Vec<f64>,
    bins: Vec<usize>,
}

impl Sampled {
    fn new(dataset: &Dataset, variable: usize, lines: &[usize]) -> Option<Self> {
        let own = dataset.values(variable);
        let value =
            |&line: &usize| if own.gaps.contains(line) { f64::NAN } else { own.numbers[line] };
        Self::of_values(variable, lines.iter().map(value).collect())
    }

    fn of_values(variable: usize, values: Vec<f64>) -> Option<Self> {
        let mut sorted: Vec<f64> = values.iter().copied().filter(|x| !x.is_nan()).collect();
        sorted.sort_by(f64::total_cmp);
        let (low, high) = (*sorted.first()?, *sorted.last()?);
        let mean: f64 = sorted.iter().map(|x| x / sorted.len() as f64).sum();
        let bin = |x: &f64| BINS * sorted.partition_point(|other| other < x) / (sorted.len() + 1);
        (sorted.len() >= FEWEST_ROWS && low < high).then(|| Self {
            variable,
            bins: values.iter().map(bin).collect(),
            values: values.iter().map(|x| (x - mean) / (high - low)).collect(),
        })
    }

    /// Less the mean of each row's own state of a category.
    fn within(&self, states: &[u8]) -> Option<Self> {
        let (mut sums, cells) = ([(0.0, 0.0); 256], self.values.iter().zip(states));
        for (x, &state) in cells.clone().filter(|(x, _)| !x.is_nan()) {
            let (rows, sum) = &mut sums[usize::from(state)];
            (*rows, *sum) = (*rows + 1.0, *sum + x);
        }
        let centred =
            |(x, &state): (&f64, &u8)| x - sums[usize::from(state)].1 / sums[usize::from(state)].0;
        Self::of_values(self.variable, cells.map(centred).collect())
    }

    fn is_skewed(&self) -> bool {
        let mut squares: Vec<f64> =
            self.values.iter().filter(|x| !x.is_nan()).map(|x| x * x).collect();
        squares.sort_by(|a, b| b.total_cmp(a));
        let few = (FEW * squares.len() as f64).ceil() as usize;
        2.0 * squares[..few].iter().sum::<f64>() > squares.iter().sum()
    }

    /// The share of the other's variance that this one's bins explain and a line does not, if it is clear.
    fn curvature(&self, other: &Self) -> Option<f64> {
        let (mut bins, [mut n, mut x, mut y, mut xx, mut xy, mut yy]) =
            ([(0.0, 0.0); BINS], [0.0; 6]);
        for ((&a, &b), &bin) in self.values.iter().zip(&other.values).zip(&self.bins) {
            if !(a + b).is_nan() {
                bins[bin] = (bins[bin].0 + 1.0, bins[bin].1 + b);
                [n, x, y, xx, xy, yy] = [n + 1.0, x + a, y + b, xx + a * a, xy + a * b, yy + b * b];
            }
        }
        let (total, covariance) = (yy - y * y / n, xy - x * y / n);
        let by_line = covariance * covariance / (xx - x * x / n) / total;
        let filled = bins.iter().filter(|(rows, _)| *rows > 0.0);
        let by_bins = (filled.map(|(rows, sum)| sum * sum / rows).sum::<f64>() - y * y / n) / total;
        let excess = by_bins - by_line;
        (excess >= CURVED && n * excess > CHI_SQUARED * (1.0 - by_bins)).then_some(excess)
    }
}

impl Linearity {
    pub fn of(dataset: &Dataset) -> Self {
        let (step, mut passed) = (dataset.rows().div_ceil(MOST_ROWS).max(1), 0usize);
        let times_drawn = |line: usize| {
            let before = passed.div_ceil(step);
            passed += dataset.weight(line) as usize;
            std::iter::repeat_n(line, passed.div_ceil(step) - before)
        };
        let lines: Vec<usize> = (0..dataset.lines()).flat_map(times_drawn).collect();
        let schema = dataset.schema();
        let continuous = schema.column_order().iter().filter(|&&at| schema.is_continuous(at));
        let numbers = continuous.filter_map(|&variable| Sampled::new(dataset, variable, &lines));
        let (mut skewed, mut paired) = (Vec::new(), Vec::new());
        for number in numbers {
            skewed.extend(number.is_skewed().then_some(number.variable));
            paired.extend((paired.len() < MOST_PAIRED).then_some(number));
        }
        let mut curved = Vec::new();
        for (place, a) in paired.iter().enumerate() {
            curved.extend(paired[..place].iter().filter_map(|b| {
                let ways = [(a, b), (b, a)].map(|(x, y)| Some((x.curvature(y)?, (x, y))));
                ways.into_iter().flatten().max_by(|a, b| a.0.total_cmp(&b.0))
            }));
        }
        curved.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Clusters also look like a curve. If a category tells them apart, the
        // model has them already.
        let categories =
            (0..schema.width()).filter(|&at| !schema.is_continuous(at)).take(MOST_PAIRED);
        let states: Vec<Vec<u8>> = categories
            .map(|at| lines.iter().map(|&line| dataset.codes(at)[line]).collect())
            .collect();
        let stays = |(x, y): &(&Sampled, &Sampled)| {
            states.iter().all(|own| {
                x.within(own).zip(y.within(own)).is_some_and(|(x, y)| x.curvature(&y).is_some())
            })
        };
        let plainest = curved.into_iter().take(4 * MOST_CURVES).map(|(_, pair)| pair).filter(stays);
        Self {
            skewed,
            curved: plainest.take(MOST_CURVES).map(|(x, y)| (x.variable, y.variable)).collect(),
        }
    }
}
