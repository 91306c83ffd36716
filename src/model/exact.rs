//! Exact inference, where the local distributions allow it: all tables, or all linear.

use dagsmith_core::control::{Control, Halt};

use super::gaussian::JointNormal;
use super::{Belief, Beliefs, Finding, Local, Model};

/// The memory that it needs. `None` if the network has no exact inference.
pub fn exact_bytes(network: &Model) -> Option<f64> {
    let size = network.size() as f64;
    let of_normals = || network.locals.iter().all(Local::is_linear).then_some(12.0 * size * size);
    network.tree().map(|tree| tree.bytes()).or_else(of_normals)
}

/// For a network that has [`exact_bytes`]. `None` if the observations have probability zero.
pub fn exact_beliefs(
    network: &Model,
    findings: &[Finding],
    control: &Control,
) -> Result<Option<Beliefs>, Halt> {
    match network.tree().zip(network.tables()) {
        Some((tree, tables)) => {
            tree.beliefs((&network.schema, &network.dag, &tables), findings, control)
        }
        None => of_normals(network, findings, control).map(Some),
    }
}

/// Every variable must be a number.
fn of_normals(network: &Model, findings: &[Finding], control: &Control) -> Result<Beliefs, Halt> {
    let _lease = control.memory().lease(exact_bytes(network).unwrap_or(0.0))?;
    let mut row: Vec<f64> = findings.iter().map(|finding| finding.value().unwrap_or(0.0)).collect();
    let unknown: Vec<usize> =
        (0..row.len()).filter(|&at| findings[at] == Finding::Unknown).collect();
    let is_uncut = |local: &&Local| !matches!(findings[local.child], Finding::Set(_));
    let families: Vec<&Local> = network.locals.iter().filter(is_uncut).collect();
    let joint = JointNormal::within(&unknown, &families, &mut row, control)?;
    let belief = |variable: usize| {
        let deviation =
            unknown.binary_search(&variable).map_or(0.0, |place| joint.deviation(place));
        Ok(Belief::Normal { mean: row[variable], deviation })
    };
    let density =
        families.iter().map(|local| local.ln_density(&row)).sum::<f64>() - joint.ln_peak();
    let observed = findings.iter().any(|finding| finding.is_observed());
    Ok(Beliefs {
        by_variable: control.map(row.len(), belief)?,
        ln_evidence: if observed { density - network.ln_units_observed(findings) } else { 0.0 },
        effective_samples: None,
    })
}
