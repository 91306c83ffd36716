//! Exact inference, where the local distributions allow it: all tables, or all linear in what is unknown.

use dagsmith_core::control::{Control, Halt};

use super::gaussian::JointNormal;
use super::{Belief, Beliefs, Finding, Local, Model};

fn unknown(findings: &[Finding]) -> Vec<usize> {
    (0..findings.len()).filter(|&at| findings[at] == Finding::Unknown).collect()
}

/// The families that no intervention cuts.
fn uncut<'a>(network: &'a Model, findings: &[Finding]) -> Vec<&'a Local> {
    network
        .locals
        .iter()
        .filter(|local| !matches!(findings[local.child], Finding::Set(_)))
        .collect()
}

/// The memory that it needs. `None` if the network has no exact inference under these findings.
pub fn exact_bytes(network: &Model, findings: &[Finding]) -> Option<f64> {
    let (size, unknown) = (network.size() as f64, &unknown(findings));
    let is_linear = || uncut(network, findings).iter().all(|local| local.is_linear_in(unknown));
    let has_only_numbers =
        (0..network.size()).all(|variable| network.schema.is_continuous(variable));
    let of_normals = || (has_only_numbers && is_linear()).then_some(12.0 * size * size);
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
    let _lease = control.memory().lease(exact_bytes(network, findings).unwrap_or(0.0))?;
    let mut row: Vec<f64> = findings.iter().map(|finding| finding.value().unwrap_or(0.0)).collect();
    let (unknown, families) = (unknown(findings), uncut(network, findings));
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
