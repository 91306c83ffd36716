//! What a sweep over priors found on one set of rows.

use dagsmith_core::graph::{self, Constraints};
use dagsmith_core::score::{ScoreKind, Takes};
use serde::Serialize;
use ts_rs::TS;

use crate::api::inputs::Names;
use crate::api::options::tidy;
use crate::api::protocol::{Arc, Pdag, Status};
use crate::study::{Optimum, Tracks, robustness_interval, stretches};

/// The lowest and highest ESS.
type Interval = [f64; 2];

/// The parameter of a score that a sweep varies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Varied {
    Ess,
    Penalty,
}

impl Varied {
    /// A score of numbers has no equivalent sample size, and its penalty plays that part.
    pub fn of(kind: &ScoreKind) -> Option<Self> {
        let has_penalty = kind.has_penalty && kind.takes != Takes::Categories;
        kind.has_prior.then_some(Self::Ess).or(has_penalty.then_some(Self::Penalty))
    }
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Robustness {
    /// Given only if it is `penalty`. The grid, each `ess` and the intervals then hold penalties.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub varies: Option<Varied>,
    pub points: Vec<SweepPoint>,
    /// The runs of points that share an equivalence class.
    pub classes: Vec<Stretch>,
    #[serde(flatten)]
    pub intervals: Intervals,
    pub orderings: Vec<Ordering>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Intervals {
    /// `averageInterval` if the job gives `orderings`, and otherwise `pointsInterval`.
    pub interval: Option<Interval>,
    /// `optimal` only if every network behind `interval` was proved, over the whole grid.
    pub interval_status: Status,
    /// The widest run of `points` in one class: RI_f, unless the job gives an `order`.
    pub points_interval: Option<Interval>,
    /// RI_o. Ten orders are averaged unasked where that costs no further counting.
    pub average_interval: Option<Interval>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SweepPoint {
    pub ess: f64,
    pub score: f64,
    pub arcs: Vec<Arc>,
    pub status: Status,
    pub upper_bound: Option<f64>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    /// From 1. A class that comes back keeps its number.
    pub class: usize,
    /// The class, also oriented by the constraints.
    pub pdag: Pdag,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Ordering {
    pub order: Vec<String>,
    pub interval: Option<Interval>,
    pub arc_counts: Vec<usize>,
    pub status: Status,
}

/// The sweep on a subsample, in brief.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SizeResult {
    pub rows: usize,
    #[serde(flatten)]
    pub intervals: Intervals,
    /// At each ESS.
    pub arc_counts: Vec<usize>,
    /// The most arcs at any ESS minus the fewest.
    pub arc_spread: usize,
}

impl SizeResult {
    pub fn new(rows: usize, Robustness { points, intervals, .. }: Robustness) -> Self {
        let arc_counts: Vec<usize> = points.iter().map(|point| point.arcs.len()).collect();
        let ends = arc_counts.iter().max().zip(arc_counts.iter().min());
        Self {
            rows,
            intervals,
            arc_spread: ends.map_or(0, |(most, fewest)| most - fewest),
            arc_counts,
        }
    }
}

fn classes(
    names: Names,
    constraints: &Constraints,
    grid: &[f64],
    track: &[Optimum],
) -> Vec<Stretch> {
    let mut seen: Vec<&graph::Pdag> = Vec::new();
    let stretch = |points: std::ops::Range<usize>| {
        let Optimum { dag, class, .. } = &track[points.start];
        let known = seen.iter().position(|&other| other == class);
        seen.extend(known.is_none().then_some(class));
        Stretch {
            from: grid[points.start],
            to: grid[points.end - 1],
            class: known.map_or(seen.len(), |index| index + 1),
            pdag: names.pdag(&graph::Pdag::with_knowledge(dag, constraints)),
        }
    };
    stretches(track).into_iter().map(stretch).collect()
}

impl Robustness {
    pub fn new(
        names: Names,
        constraints: &Constraints,
        grid: &[f64],
        orders: &[Vec<usize>],
        averaged: bool,
        Tracks(tracks): &Tracks,
    ) -> Self {
        let own = tracks.first().map_or(&[][..], Vec::as_slice);
        let interval = |track: &[Optimum]| {
            robustness_interval(track).map(|points| [grid[points.start], grid[points.end - 1]])
        };
        let status = |track: &[Optimum]| {
            Status::of_all(track.iter().map(|optimum| optimum.ending.into()), grid.len())
        };
        let ordering = |(order, track): (&Vec<usize>, &Vec<Optimum>)| Ordering {
            order: order.iter().map(|&variable| names.name(variable).into()).collect(),
            interval: interval(track),
            arc_counts: track.iter().map(|optimum| optimum.dag.arcs().count()).collect(),
            status: status(track),
        };
        let orderings: Vec<Ordering> =
            orders.iter().zip(tracks.iter().skip(1)).map(ordering).collect();
        let ends: Vec<Interval> =
            orderings.iter().filter_map(|ordering| ordering.interval).collect();
        let mean =
            |end: usize| tidy(ends.iter().map(|ends| ends[end]).sum::<f64>() / ends.len() as f64);
        let (points_interval, average_interval) =
            (interval(own), (!ends.is_empty()).then(|| [mean(0), mean(1)]));
        let (interval, interval_status) = if averaged {
            (
                average_interval,
                Status::of_all(orderings.iter().map(|ordering| ordering.status), orders.len()),
            )
        } else {
            (points_interval, status(own))
        };
        let point = |(optimum, &ess): (&Optimum, &f64)| {
            let status = optimum.ending.into();
            let upper_bound =
                if status == Status::Optimal { Some(optimum.score) } else { optimum.upper_bound };
            SweepPoint {
                ess,
                score: optimum.score,
                arcs: names.arcs(&optimum.dag),
                status,
                upper_bound,
            }
        };
        Self {
            varies: None,
            points: own.iter().zip(grid).map(point).collect(),
            classes: classes(names, constraints, grid, own),
            intervals: Intervals { interval, interval_status, points_interval, average_interval },
            orderings,
        }
    }
}
