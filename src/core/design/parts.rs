//! The datasets on which the variables of a table with a study design are scored.

use std::sync::Arc;

use super::centring::centred;
use super::dynamic_bias::correct;
use super::readings::{Column, columns_of, states_of, values_of};
use crate::control::{Control, Halt};
use crate::dataset::{Centring, Dataset, Levels, Normalizer, Parts, StudyDesign, Values};
use crate::math::Matrix;
use crate::shape::codings_of;

/// A row for each person, in which the readings are constant.
fn people_of(dataset: &Dataset) -> Dataset {
    let first = dataset.subset(&dataset.design().first_rows());
    let values = |variable: usize| match first.values(variable) {
        own if first.schema().role(variable).is_trait => own.clone(),
        own => Values { numbers: vec![0.0; own.numbers.len()], ..vec![0; first.lines()].into() },
    };
    first.with_values((0..first.width()).map(values).collect()).with_design(StudyDesign::default())
}

/// By person, with the mean of a gap's completions in its place.
fn trait_columns(people: &Dataset, variable: usize, by: &Normalizer) -> Vec<Vec<f64>> {
    let (own, copies) = (people.values(variable), people.count_per_row() as usize);
    let averaged = |cell: &dyn Fn(usize) -> f64| {
        let of_person = |person: usize| (person * copies..(person + 1) * copies).map(cell).sum();
        (0..people.rows()).map(of_person).map(|sum: f64| sum / copies as f64).collect()
    };
    if people.schema().is_continuous(variable) {
        return vec![averaged(&|at| {
            if own.is_outlier(at, by) { 0.0 } else { own.standard(at, by) }
        })];
    }
    let indicator = |state| averaged(&|line| f64::from(usize::from(own.codes[line]) == state));
    states_of(people, variable).skip(1).map(indicator).collect()
}

/// The covariances of `width` columns, given the cells of each of `count` cases.
fn covariances(
    (width, count): (usize, usize),
    cell: impl Fn(usize, usize) -> f64,
    control: &Control,
) -> Result<Matrix, Halt> {
    let mean = |column| (0..count).map(|case| cell(column, case)).sum::<f64>() / count as f64;
    let (means, mut sums) = (Vec::from_iter((0..width).map(mean)), Matrix::zeros(width));
    for case in 0..count {
        control.check_step(case)?;
        let cells = Vec::from_iter((0..width).map(|column| cell(column, case) - means[column]));
        sums.add_outer(1.0 / count as f64, &cells);
    }
    Ok(sums)
}

fn levels_of(
    (people, lines): (&Dataset, usize),
    centring: &Centring,
    readings: &[Vec<Column>],
    control: &Control,
) -> Result<Levels, Halt> {
    let codings = codings_of(people, true, control)?;
    let (mut between, mut within, mut columns, mut units) = (vec![], vec![], vec![], vec![]);
    for (variable, own) in readings.iter().enumerate() {
        let (start, mut by) = (between.len(), &centring.normalizers[variable]);
        if people.schema().role(variable).is_trait {
            by = &codings[variable].normalizer;
            between.extend(trait_columns(people, variable, by));
            within.resize(between.len(), None);
        }
        between.extend(own.iter().map(|column| column.levels.clone()));
        within.extend(own.iter().map(Some));
        columns.push(start..between.len());
        units.push((by.unit_at(by.original(0.0)), by.logarithm.is_some()));
    }
    let about_level = |column: usize, line: usize| {
        within[column]
            .map_or(0.0, |own: &Column| own.values[line] + own.correction.get(line).unwrap_or(&0.0))
    };
    let width = between.len();
    Ok(Levels {
        people: people.rows(),
        columns,
        within: covariances((width, lines), about_level, control)?,
        between: covariances((width, people.rows()), |column, at| between[column][at], control)?,
        units,
    })
}

/// The readings without their levels and trends, and if there are traits, the people and their levels.
fn take_out(
    dataset: &Dataset,
    centring: &Centring,
    control: &Control,
) -> Result<(Dataset, Option<(Dataset, Levels)>), Halt> {
    let (schema, design) = (dataset.schema(), dataset.design());
    let width: usize = schema.variables().iter().map(|own| own.dimension() + 1).sum();
    let _lease = control.memory().lease(24.0 * width as f64 * dataset.lines() as f64)?;
    let is_trait = |variable: usize| schema.role(variable).is_trait;
    let mut columns = control.map(dataset.width(), |own| {
        Ok(if is_trait(own) { Vec::new() } else { columns_of(dataset, centring, own) })
    })?;
    correct(dataset, &mut columns, control)?;
    let values =
        control.map(dataset.width(), |own| Ok(values_of(dataset, centring, own, &columns[own])))?;
    let absorbed = design.persons() - 1 + design.trends.len();
    let readings = dataset
        .with_values(values)
        .with_design(StudyDesign { absorbed, ..StudyDesign::clone(design) });
    let Some(people) = (0..dataset.width()).any(is_trait).then(|| people_of(dataset)) else {
        return Ok((readings, None));
    };
    let levels = levels_of((&people, dataset.lines()), centring, &columns, control)?;
    Ok((readings, Some((people, levels))))
}

fn measure(dataset: &Dataset, control: &Control) -> Result<Parts, Halt> {
    let dataset = centred(dataset, control)?;
    let (readings, between) = match &dataset.design().centring {
        Some(centring) => take_out(&dataset, centring, control)?,
        None => (dataset.into_owned(), None),
    };
    let rows = readings.lines() / readings.count_per_row() as usize;
    let left_alone = |regime: usize| {
        let free = (0..rows).filter(|&row| !readings.design().set[regime].contains(row));
        let written = free.flat_map(|row| std::iter::repeat_n(row, readings.weight(row) as usize));
        // A variable that was set in every row of a sample has nothing else to be scored on.
        let written = Some(Vec::from_iter(written)).filter(|rows| !rows.is_empty());
        Ok(written.map_or_else(|| readings.clone(), |rows| readings.subset(&rows)))
    };
    let mut datasets = control.map(readings.design().set.len(), left_alone)?;
    let (people, levels) = between.unzip();
    datasets.insert(0, readings);
    datasets.extend(people);
    Ok(Parts { datasets, levels })
}

/// As [`parts_of`], on the threads of `control` and within its limits.
pub fn measure_parts<'a>(
    dataset: &'a Dataset,
    control: &Control,
) -> Result<Option<&'a Parts>, Halt> {
    if dataset.design().is_plain() {
        return Ok(None);
    }
    let known = &dataset.measured.parts;
    let parts = known.get().cloned().map_or_else(|| measure(dataset, control).map(Arc::new), Ok)?;
    Ok(Some(known.get_or_init(|| parts)))
}

/// `None` for an ordinary table. They are made once for each dataset, which must have no gaps left to estimate.
pub fn parts_of(dataset: &Dataset) -> Option<&Parts> {
    Control::unlimited(|control| measure_parts(dataset, control))
}
