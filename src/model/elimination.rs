//! Choosing the order in which inference sums variables out (Kjærulff, 1990).

use dagsmith_core::dataset::Schema;
use dagsmith_core::graph::Dag;
use fixedbitset::FixedBitSet;

/// A clique with more cells than this fits in no memory, so the search for an order gives up.
const HOPELESS: f64 = 1e13;

/// Each variable, in order, with the neighbours that it has when its turn comes.
pub struct Elimination {
    pub steps: Vec<(usize, Vec<usize>)>,
    /// In all the cliques. If the search gave up, it is a lower bound and `steps` is incomplete.
    pub cells: f64,
}

impl Elimination {
    /// The better of two greedy rules: fewest new edges first, and smallest table first.
    pub fn new(schema: &Schema, dag: &Dag) -> Self {
        let [by_fill, by_size] =
            [true, false].map(|fill_first| Self::greedy(schema, dag, fill_first));
        if by_fill.cells <= by_size.cells { by_fill } else { by_size }
    }

    fn greedy(schema: &Schema, dag: &Dag, fill_first: bool) -> Self {
        let mut graph = moral_graph(dag);
        let cells =
            |graph: &[FixedBitSet], variable: usize| schema.configurations(graph[variable].ones());
        let cost = |graph: &[FixedBitSet], variable: usize| {
            let (around, cells) = (&graph[variable], cells(graph, variable));
            let fill = || around.ones().map(|other| around.difference_count(&graph[other])).sum();
            (
                if cells > HOPELESS {
                    usize::MAX
                } else if fill_first {
                    fill()
                } else {
                    0
                },
                cells,
            )
        };
        let mut costs: Vec<_> =
            (0..dag.variables()).map(|variable| Some(cost(&graph, variable))).collect();
        let mut found = Self { steps: Vec::new(), cells: 0.0 };
        while found.cells <= HOPELESS {
            let open =
                costs.iter().enumerate().filter_map(|(variable, cost)| Some((variable, (*cost)?)));
            let cheapest = open.min_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            let Some((variable, (_, cells))) = cheapest else { break };
            let mut around = std::mem::take(&mut graph[variable]);
            around.remove(variable);
            let mut touched = around.clone();
            for other in around.ones() {
                graph[other].union_with(&around);
                graph[other].remove(variable);
                touched.union_with(&graph[other]);
            }
            touched.ones().for_each(|other| costs[other] = Some(cost(&graph, other)));
            costs[variable] = None;
            found.cells += cells;
            found.steps.push((variable, around.ones().collect()));
        }
        found
    }
}

/// Each variable's neighbours and itself, once the members of every family are joined.
fn moral_graph(dag: &Dag) -> Vec<FixedBitSet> {
    let mut graph = vec![FixedBitSet::with_capacity(dag.variables()); dag.variables()];
    for child in 0..dag.variables() {
        let family = dag.parents(child).iter().chain([child]);
        family.clone().for_each(|member| graph[member].extend(family.clone()));
    }
    graph
}
