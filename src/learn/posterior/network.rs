//! The DAG that a chain stands on.

use dagsmith_core::graph::Dag;
use dagsmith_core::math::Random;

use super::weights::Weights;

pub struct Network<'a> {
    weights: &'a [Weights],
    /// For each variable, as the bits of its weights.
    pub parents: Vec<u64>,
    children: Vec<Vec<usize>>,
}

impl<'a> Network<'a> {
    pub fn new(weights: &'a [Weights], parents: Vec<u64>) -> Self {
        let mut network = Self {
            weights,
            parents: vec![0; weights.len()],
            children: vec![Vec::new(); weights.len()],
        };
        parents.into_iter().enumerate().for_each(|(child, bits)| network.set(child, bits));
        network
    }

    fn set(&mut self, child: usize, bits: u64) {
        let (own, before) =
            (&self.weights[child], std::mem::replace(&mut self.parents[child], bits));
        own.members(before)
            .for_each(|parent| self.children[parent].retain(|&other| other != child));
        own.members(bits).for_each(|parent| self.children[parent].push(child));
    }

    pub fn dag(&self) -> Option<Dag> {
        Dag::new(
            self.weights
                .iter()
                .zip(&self.parents)
                .map(|(own, &bits)| own.members(bits).collect())
                .collect(),
        )
        .ok()
    }

    /// Gives `mark` to a variable and its descendants, and returns their number.
    fn mark_below(
        &self,
        top: usize,
        mark: usize,
        marks: &mut [usize],
        open: &mut Vec<usize>,
    ) -> usize {
        open.clear();
        open.push(top);
        marks[top] = mark;
        let mut next = 0;
        while let Some(&variable) = open.get(next) {
            open.extend(
                self.children[variable]
                    .iter()
                    .filter(|&&child| std::mem::replace(&mut marks[child], mark) != mark),
            );
            next += 1;
        }
        open.len()
    }

    /// Gibbs step: draws the families of two variables together, which can turn an arc between them (Goudie and
    /// Mukherjee, 2016). Each may take parents among the other's descendants, but not both.
    pub fn redraw_pair(&mut self, pair: [usize; 2], random: &mut Random, work: &mut usize) {
        pair.iter().for_each(|&own| self.set(own, 0));
        let below = pair.map(|top| {
            let mut marks = vec![0; self.parents.len()];
            *work += 100 + 4 * self.mark_below(top, 1, &mut marks, &mut Vec::new());
            marks
        });
        let sides = [0, 1].map(|side| {
            let own = &self.weights[pair[side]];
            let [barred, marked] =
                [side, 1 - side].map(|of| own.bits(|other| below[of][other] == 1));
            (own, barred, marked, own.sums(barred, marked, work))
        });
        let cases = [[0, 0], [1, 0], [0, 1]];
        let case =
            cases[random.by_ln_weight(&cases.map(|[a, b]| (sides[0].3[a] * sides[1].3[b]).ln()))];
        for (side, (own, barred, marked, sums)) in sides.into_iter().enumerate() {
            let fit =
                |bits: u64| bits & barred == 0 && usize::from(bits & marked != 0) == case[side];
            self.set(pair[side], own.draw(fit, sums[case[side]], random));
        }
    }

    /// An order that the network follows, and ln of its probability under this rule: of the variables whose parents are
    /// placed, take one in proportion to its descendants and itself. That is uniform for a tree, and nearly so for others.
    /// With `given`, that order is taken and none is drawn.
    pub fn order(
        &self,
        given: Option<&[usize]>,
        random: &mut Random,
        work: &mut usize,
    ) -> (Vec<usize>, f64) {
        let n = self.parents.len();
        let (mut marks, mut open) = (vec![n; n], Vec::new());
        let sizes: Vec<usize> =
            (0..n).map(|top| self.mark_below(top, top, &mut marks, &mut open)).collect();
        let mut waiting: Vec<u32> = self.parents.iter().map(|bits| bits.count_ones()).collect();
        let mut ready: Vec<usize> = (0..n).filter(|&variable| waiting[variable] == 0).collect();
        let (mut order, mut ln_probability) = (Vec::with_capacity(n), 0.0);
        *work += 4 * sizes.iter().sum::<usize>();
        for step in 0..n {
            let total = ready.iter().map(|&variable| sizes[variable]).sum::<usize>() as f64;
            let next = match given {
                Some(given) => given[step],
                None => {
                    ready[random
                        .weighted(ready.iter().map(|&variable| sizes[variable] as f64 / total))]
                }
            };
            *work += 40 + 3 * ready.len();
            ln_probability += libm::log(sizes[next] as f64 / total);
            ready.retain(|&variable| variable != next);
            for &child in &self.children[next] {
                waiting[child] -= 1;
                ready.extend((waiting[child] == 0).then_some(child));
            }
            order.push(next);
        }
        (order, ln_probability)
    }
}
