//! The published source of a score or a learner.

pub const UAI: &str = "Proceedings of the Conference on Uncertainty in Artificial Intelligence";

#[derive(Clone, Copy, Debug)]
pub struct Citation {
    /// As running text names it, ending in the year: "Heckerman et al., 1995".
    pub cited: &'static str,
    pub authors: &'static str,
    pub title: &'static str,
    pub venue: &'static str,
    /// The volume and the pages, as far as it has them.
    pub pages: &'static str,
}
