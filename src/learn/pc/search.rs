//! The steps of PC in turn.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::graph::{Dag, ParentSet, Pdag};

use super::orientation::{direct_colliders, stand_in};
use super::skeleton::Skeleton;
use crate::testers::with_testers;
use crate::{
    ClassStep, ClassStepKind, Incumbent, Options, Problem, Remark, SkeletonOptions, Structure,
    TRACE,
};

/// A stopped search keeps this many of its strongest edges for each variable.
const EDGES_WHEN_STOPPED: usize = 2;

pub fn search(
    problem: Problem,
    options: &Options,
    incumbent: &mut Incumbent,
    control: &Control,
) -> Result<(), Halt> {
    let (tests, trace) = (SkeletonOptions::from(options), options.is_on(&TRACE));
    let mut skeleton = Skeleton::new(problem.constraints, tests.alpha, control)?;
    let (mut size, mut steps) = (0, Vec::new());
    let result = with_testers(problem, &tests, control, |mut testers| {
        while skeleton.has_sets_of(size) {
            let changes = skeleton.thin(size, &mut testers, control)?;
            if trace && !changes.is_empty() {
                let after = skeleton.undirected(&skeleton.edges());
                steps.push(ClassStep {
                    kind: ClassStepKind::Separate,
                    changes,
                    after,
                    score: None,
                });
            }
            size += 1;
        }
        Ok(())
    });
    let mut edges = skeleton.edges();
    if result.is_err() {
        edges.truncate(EDGES_WHEN_STOPPED * problem.score.variables() * size.min(1));
        let dag = stand_in(problem, &edges, &skeleton.undirected(&edges));
        incumbent.replace(dag.clone(), problem.score.network(&dag));
        return result;
    }

    let undirected = skeleton.undirected(&edges);
    let mut with_colliders = undirected.clone();
    let conflicts = direct_colliders(problem, &skeleton, &edges, &mut with_colliders);
    let mut class = with_colliders.clone();
    class.apply_meek_rules_without_cycles();
    if trace {
        steps.push(directing(ClassStepKind::Collide, &undirected, &with_colliders));
        steps.push(directing(ClassStepKind::Propagate, &with_colliders, &class));
    }
    let member = class
        .extension()
        .filter(|dag| problem.constraints.admits(dag) && is_scorable(problem, dag));
    steps.into_iter().for_each(|step| incumbent.remark(Remark::Step(step)));
    incumbent.remark(Remark::Conflicts(conflicts));
    let structure = member.map_or_else(
        || Structure::Class { stand_in: stand_in(problem, &edges, &class), class },
        Structure::Dag,
    );
    let families = problem.score.network(structure.representative());
    incumbent.settle(structure, families);
    Ok(())
}

fn is_scorable(problem: Problem, dag: &Dag) -> bool {
    dag.parent_sets()
        .iter()
        .all(|own| own.iter().next().is_none_or(|one| problem.score.can_extend(&own.toggled(one))))
}

fn directing(kind: ClassStepKind, before: &Pdag, after: &Pdag) -> ClassStep {
    let directed =
        after.edges().filter(|&(from, to, is_arc)| is_arc && before.undirected(from, to));
    let changes = directed.map(|(from, to, _)| ((from, to), ParentSet::default())).collect();
    ClassStep { kind, changes, after: after.clone(), score: None }
}
