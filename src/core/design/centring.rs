//! Taking the levels and trends out of the numbers that were observed. This comes before their gaps are estimated, so that
//! what is drawn for a gap has no level in it either.

use std::borrow::Cow;

use crate::control::{Control, Halt};
use crate::dataset::{Centring, Dataset, Normalizer, Nuisance, StudyDesign, Values};
use crate::shape::codings_of;

/// Also gives the level in each row.
fn centred_values(
    dataset: &Dataset,
    variable: usize,
    normalizer: &Normalizer,
) -> (Values, Vec<f64>) {
    let (mut values, design) = (dataset.values(variable).clone(), dataset.design());
    if values.numbers.is_empty() || dataset.schema().role(variable).is_trait {
        return (values, Vec::new());
    }
    // Where a condition has a level of its own, what was set in it must lose that level, as its children do.
    let is_known =
        |line: usize| !values.gaps.contains(line) && !values.is_outlier(line, normalizer);
    let counts = |line: usize| design.shifts > 0 || !dataset.is_set(variable, line);
    let lines = (0..dataset.lines()).filter(|&line| is_known(line) && counts(line));
    let cells = lines.map(|line| (dataset.row_of(line), values.standard(line, normalizer)));
    let fit = Nuisance::fit(design, &Vec::from_iter(cells));
    for (line, number) in values.numbers.iter_mut().enumerate() {
        let left = normalizer.standard(*number) - fit.at(dataset.row_of(line));
        *number = normalizer.original(if values.gaps.contains(line) { 0.0 } else { left });
    }
    (values, design.people.iter().map(|&person| fit.levels[person as usize]).collect())
}

/// Each reading that is a number, as it would be if every person had the same level and there were no trend. It stays in
/// its own units. A skewed one is centred in its logarithm.
pub fn centred<'a>(dataset: &'a Dataset, control: &Control) -> Result<Cow<'a, Dataset>, Halt> {
    let design = dataset.design();
    if !design.has_nuisance() || design.centring.is_some() {
        return Ok(Cow::Borrowed(dataset));
    }
    let normalizers =
        Vec::from_iter(codings_of(dataset, true, control)?.iter().map(|own| own.normalizer));
    let columns =
        control.map(dataset.width(), |own| Ok(centred_values(dataset, own, &normalizers[own])))?;
    let (values, levels) = columns.into_iter().unzip();
    let centring = Some(Centring { normalizers, levels });
    let design = StudyDesign { centring, ..StudyDesign::clone(design) };
    Ok(Cow::Owned(dataset.with_values(values).with_design(design)))
}
