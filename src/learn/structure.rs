//! What a learner gives. A caller that needs one DAG must say what it does with the other kinds.

use dagsmith_core::graph::{Constraints, Dag, Pag, Pdag};

#[derive(Clone, Debug)]
pub enum Structure {
    Dag(Dag),
    /// A class that no DAG within the constraints has, and a DAG that is near it.
    Class {
        class: Pdag,
        stand_in: Dag,
    },
    /// What holds even with hidden common causes, and the DAG that it was found from.
    Pag {
        pag: Pag,
        stand_in: Dag,
    },
    /// Networks that predict together, each with the same weight, and the best one that was met.
    Average {
        best: Dag,
        draws: Vec<Dag>,
    },
}

impl Structure {
    /// For a caller who chose the learner, and chose one that gives a DAG.
    pub fn dag(&self) -> &Dag {
        let Self::Dag(dag) = self else { unreachable!("the learner gave no single DAG") };
        dag
    }

    /// The DAG that is scored and shown. Whoever uses it must pass on [`Self::has_stand_in`].
    pub fn representative(&self) -> &Dag {
        let (Self::Dag(dag)
        | Self::Class { stand_in: dag, .. }
        | Self::Pag { stand_in: dag, .. }
        | Self::Average { best: dag, .. }) = self;
        dag
    }

    pub fn has_stand_in(&self) -> bool {
        matches!(self, Self::Class { .. } | Self::Pag { .. })
    }

    pub fn pag(&self) -> Option<&Pag> {
        if let Self::Pag { pag, .. } = self { Some(pag) } else { None }
    }

    /// The networks whose predictions are averaged. A class has none of its own, and gives its stand-in.
    pub fn predictors(&self) -> &[Dag] {
        match self {
            Self::Average { draws, .. } => draws,
            _ => std::slice::from_ref(self.representative()),
        }
    }

    /// Of an average, the best network's.
    pub fn class(&self) -> Pdag {
        match self {
            Self::Class { class, .. } => class.clone(),
            Self::Pag { pag, .. } => pag.as_pdag(),
            _ => Pdag::equivalence_class(self.representative()),
        }
    }

    /// Also directed by the constraints, unless the network breaks them.
    pub fn class_under(&self, constraints: &Constraints) -> Pdag {
        let dag = self.representative();
        if self.has_stand_in() || !constraints.admits(dag) {
            return self.class();
        }
        Pdag::with_knowledge(dag, constraints)
    }

    /// Each pair that it joins, once.
    pub fn edges(&self) -> Vec<(usize, usize)> {
        match self {
            Self::Class { class, .. } => class.edges().map(|(a, b, _)| (a, b)).collect(),
            Self::Pag { pag, .. } => pag.edges().map(|([a, b], _)| (a, b)).collect(),
            _ => self.representative().arcs().collect(),
        }
    }

    pub fn joins(&self, a: usize, b: usize) -> bool {
        match self {
            Self::Class { class, .. } => class.adjacent(a, b),
            Self::Pag { pag, .. } => pag.adjacent(a, b),
            _ => self.representative().adjacent(a, b),
        }
    }

    /// With each variable `v` called `number[v]`.
    pub fn renumbered(&self, number: &[usize]) -> Self {
        let dag = self.representative().renumbered(number);
        match self {
            Self::Dag(_) => Self::Dag(dag),
            Self::Class { class, .. } => {
                Self::Class { class: class.renumbered(number), stand_in: dag }
            }
            Self::Pag { pag, .. } => Self::Pag { pag: pag.renumbered(number), stand_in: dag },
            Self::Average { draws, .. } => Self::Average {
                best: dag,
                draws: draws.iter().map(|draw| draw.renumbered(number)).collect(),
            },
        }
    }
}
