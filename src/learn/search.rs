//! What a learner is given.

use dagsmith_core::control::Control;

use super::{Cache, Incumbent, Options, Problem};

pub struct Search<'a, 'p, 'i> {
    pub problem: Problem<'p>,
    pub options: &'a Options,
    pub cache: &'a mut Cache<'p>,
    /// Starts as the network of the required arcs. What it holds at the end, or at a stop, is the result.
    pub incumbent: &'a mut Incumbent<'i>,
    pub control: &'a Control<'a>,
}
