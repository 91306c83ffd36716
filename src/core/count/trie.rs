//! The distinct rows as a prefix tree: level j has a node for each joint state of variables 0..=j.

use super::cells::{Cells, Column};
use crate::control::{Control, Halt, Lease};

pub(super) struct Trie {
    /// For each level and node, `parent << 8 | state`. Nodes are in lexicographic order.
    pub links: Vec<Vec<u32>>,
    pub arities: Vec<usize>,
    /// How many rows end at each node of the last level.
    pub weights: Vec<u32>,
    _lease: Lease,
}

impl Trie {
    /// `counts` are the rows that each line stands for, if they differ.
    pub fn new(
        columns: &[Column],
        counts: Option<&[u32]>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let rows = columns.first().map_or(0, |column| column.codes.len());
        let mut lease = control.memory().lease(0.0)?;
        let mut cells = Cells::default();
        cells.reset(rows);
        let (mut links, mut weights, mut states) = (Vec::new(), Vec::new(), Vec::new());
        // The node of each label at the level above.
        let mut node_of = vec![0u32];
        for &column in columns {
            control.check()?;
            cells.split(column);
            cells.sizes(counts, &mut weights);
            states.resize(cells.count(), 0);
            cells
                .labels()
                .iter()
                .zip(column.codes)
                .for_each(|(&label, &code)| states[label as usize] = code);
            let mut level = Vec::new();
            let mut nodes = vec![0; cells.count()];
            for label in (0..cells.count()).filter(|&label| weights[label] > 0) {
                nodes[label] = level.len() as u32;
                level.push(node_of[cells.groups()[label] as usize] << 8 | u32::from(states[label]));
            }
            level.shrink_to_fit();
            lease.grow(4.0 * level.len() as f64)?;
            links.push(level);
            node_of = nodes;
        }
        weights.retain(|&weight| weight > 0);
        let arities = columns.iter().map(|column| column.arity).collect();
        Ok(Self { links, arities, weights, _lease: lease })
    }
}
