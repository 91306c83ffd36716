//! Finding the group and the time that a job leaves open.

use dagsmith_core::control::{Control, Halt};
use dagsmith_core::dataset::Kind;

use super::people::{count_of, people_of, trait_lines};
use super::resemblance::{
    explains_order, follows_time, intraclass_correlation, is_near_neighbours,
};
use super::sequence::{REGULAR, Sequence};
use super::signals::{Column, MOST_COLUMNS, signal, some_of};
use super::times::{spacing, times_of};
use crate::choices::{PlanError, PlanOptions, RoleColumn};
use crate::guesses::{Flag, Heading};
use crate::plan::{Plan, Time};
use crate::table::Table;

/// Rows are judged by so many of the first.
const MOST_JUDGED: usize = 4000;
/// With fewer values than this, a column called "subject" or "child" is a variable.
const FEWEST_PEOPLE: usize = 8;
/// With so many rows for each value, an identifier repeats. Between the two, its rows must also be alike.
const ROWS_EACH: [f64; 2] = [1.3, 2.0];
const ALIKE: f64 = 0.4;
/// The share of the rows that may repeat a time, in a column that is found and in one that is named.
const REPEATS: [f64; 2] = [0.05, 0.5];
/// A column without an identifier's name is the group only if its values have this share of all the times.
const FULL: f64 = 0.6;
const FEWEST_IN_SERIES: usize = 60;

pub struct Found {
    pub group: Option<usize>,
    pub time: Option<Time>,
    pub sequence: Sequence,
}

pub struct Finder<'a> {
    pub table: &'a Table,
    pub plan: &'a Plan,
    pub options: &'a PlanOptions,
    pub control: &'a Control<'a>,
}

impl<'a> Finder<'a> {
    fn column(&self, index: usize) -> Column<'a> {
        (&self.table.columns[index], &self.plan.columns[index])
    }

    fn heading(&self, index: usize) -> Heading {
        Heading::new(&self.table.columns[index].name)
    }

    /// Those that nobody has given a use, in the order of their names.
    fn open_columns(&self) -> Vec<usize> {
        let is_open = |&index: &usize| {
            let ((column, plan), named) =
                (self.column(index), [&self.options.group, &self.options.time]);
            plan.distinct > 1
                && !self
                    .options
                    .columns
                    .get(&column.name)
                    .is_some_and(|own| own.describes_variable())
                && !named.iter().any(|role| role.name() == Some(&column.name))
                && !self.plan.design.conditions.contains(&index)
        };
        let mut open = Vec::from_iter((0..self.plan.columns.len()).filter(is_open));
        open.sort_by_key(|&index| &self.table.columns[index].name);
        open
    }

    /// The number of variables for which `test` holds, and the number that were judged.
    fn count(
        &self,
        sequence: &Sequence,
        is_judged: impl Fn(usize) -> bool,
        test: impl Fn(&[Option<f64>]) -> bool,
    ) -> Result<(usize, usize), Halt> {
        let judged = self.plan.included().map(|own| own.0).filter(|&index| is_judged(index));
        let judged = some_of(judged.map(|index| self.column(index)).collect());
        let lines = &sequence.lines[..sequence.lines.len().min(MOST_JUDGED)];
        self.control.check()?;
        Ok((judged.iter().filter(|&&column| test(&signal(column, lines))).count(), judged.len()))
    }

    fn people(&self, group: Option<usize>) -> Vec<u32> {
        let of_column = |(column, plan)| people_of(column, plan);
        group.map_or_else(|| vec![0; self.table.rows()], |index| of_column(self.column(index)))
    }

    /// The repeating identifier with the most values.
    fn identifier(&self) -> Result<Option<usize>, Halt> {
        let mut open = self.open_columns();
        open.sort_by_key(|&index| std::cmp::Reverse(self.plan.columns[index].distinct));
        for index in open {
            let (heading, (column, plan)) = (self.heading(index), self.column(index));
            let is_person = (heading.names_person_by_number() && plan.distinct > 2)
                || (heading.names_person() && plan.distinct >= FEWEST_PEOPLE);
            let is_name = column.name.trim().eq_ignore_ascii_case("name");
            let is_named = is_person
                || (plan.flag == Some(Flag::Identifier) && heading.names_identifier())
                || (is_name && plan.distinct >= FEWEST_PEOPLE);
            if !is_named
                || (column.texts().len() == column.rows() && column.rows() <= usize::from(u16::MAX))
            {
                continue;
            }
            let people = self.people(Some(index));
            let rows_each = people.len() as f64 / count_of(&people) as f64;
            let are_alike = || {
                let sequence = &Sequence::new(&people, None);
                let test = |signal: &[_]| intraclass_correlation(sequence, signal) > ALIKE;
                self.count(sequence, |own| own != index, test).map(|(alike, all)| 2 * alike > all)
            };
            // A mere number, as on a shirt or a sample, may be given out again to someone else.
            let is_trait = |(own, plan): (usize, _)| {
                own != index && trait_lines(&people, &self.table.columns[own], plan).is_some()
            };
            let is_sure = rows_each >= ROWS_EACH[1]
                && (is_person || heading.has(&["id"]) || self.plan.included().any(is_trait));
            if is_sure || (rows_each >= ROWS_EACH[0] && !is_name && are_alike()?) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn names_time(&self, index: usize) -> bool {
        let heading = self.heading(index);
        (self.plan.columns[index].flag == Some(Flag::Date) || heading.names_time())
            && !heading.has(&["birth", "dob", "born"])
    }

    /// Numbered visits before dates, and an age last.
    fn time_columns(&self, has_group: bool) -> Vec<usize> {
        let mut open = self.open_columns();
        open.retain(|&index| {
            self.names_time(index) || (has_group && self.heading(index).has(&["age"]))
        });
        open.sort_by_key(|&index| (!self.names_time(index), self.plan.columns[index].distinct));
        open
    }

    fn times(&self, index: usize) -> Result<Vec<Option<f64>>, &'a str> {
        let (column, plan) = self.column(index);
        let by_code = times_of(column, plan)?;
        Ok((0..column.rows()).map(|line| by_code[column.code(line)]).collect())
    }

    /// Whether most of the measurements, which must be two and half of all variables, are nearest to their neighbours.
    fn are_near(&self, sequence: &Sequence) -> Result<bool, Halt> {
        let is_measured =
            |index: usize| self.plan.columns[index].kind == Kind::Number && !self.names_time(index);
        let (near, all) =
            self.count(sequence, is_measured, |own| is_near_neighbours(sequence, own))?;
        let variables = self.plan.included().count().min(MOST_COLUMNS);
        Ok(near >= 2 && 5 * near >= 3 * all && 2 * near >= variables)
    }

    /// The rows in a column's order, if they then resemble those before them.
    fn in_order_of(&self, index: usize, group: Option<usize>) -> Result<Option<Found>, Halt> {
        let (people, rows) = (self.people(group), self.table.rows());
        let can_differ =
            self.table.columns[index].texts().len() * count_of(&people) >= rows * 9 / 10;
        let Some(times) = can_differ.then(|| self.times(index).ok()).flatten() else {
            return Ok(None);
        };
        let sequence = Sequence::new(&people, Some(&times));
        if sequence.repeats > REPEATS[0] || 2 * times.iter().flatten().count() < rows {
            return Ok(None);
        }
        let is_other = |own: usize| {
            own != index
                && Some(own) != group
                && !self.names_time(own)
                && !self.heading(own).has(&["age"])
        };
        // Any measurement of time sorts the rows by whatever goes with it. A record is dated evenly, or is clearly a series.
        let resembles = if group.is_some() || spacing(times.iter().flatten().copied()).1 >= REGULAR
        {
            let (following, all) =
                self.count(&sequence, is_other, |own| follows_time(&sequence, own))?;
            following >= 2 || (following == 1 && (all <= 2 || group.is_some()))
        } else {
            self.are_near(&sequence)?
        };
        Ok(resembles.then_some(Found { group, time: Some(Time::Column(index)), sequence }))
    }

    fn in_file_order(&self, group: Option<usize>) -> Found {
        let people = self.people(group);
        let mut seen = vec![0.0; count_of(&people)];
        let count = |&person: &u32| {
            seen[person as usize] += 1.0;
            Some(seen[person as usize])
        };
        let times = Vec::from_iter(people.iter().map(count));
        Found { group, time: Some(Time::FileOrder), sequence: Sequence::new(&people, Some(&times)) }
    }

    /// The rows as they stand, if they resemble their neighbours and no column explains their order.
    fn series(&self, group: Option<usize>) -> Result<Option<Found>, Halt> {
        let found = self.in_file_order(group);
        if self.table.rows() < FEWEST_IN_SERIES || !self.are_near(&found.sequence)? {
            return Ok(None);
        }
        // A year beside a month only names the order that the rows have, and so does a row number.
        let has =
            |words: &[&str]| (0..self.plan.columns.len()).any(|own| self.heading(own).has(words));
        let is_calendar = has(&["year"]) && has(&["month", "quarter", "week"]);
        let explains = |index: usize| {
            let (column, plan) = self.column(index);
            let is_label = plan.flag.is_some() && column.texts().len() == column.rows();
            !(is_label || is_calendar && self.names_time(index))
                && explains_order(&found.sequence, (column, plan))
        };
        let explaining = self.control.map(self.plan.columns.len(), |index| Ok(explains(index)))?;
        Ok((!explaining.contains(&true)).then_some(found))
    }

    /// Several series in one table: a column whose values each have most of the times, once.
    fn panel(&self, times: &[usize]) -> Result<Option<Found>, Halt> {
        let rows = self.table.rows() as f64;
        let distinct = |index: usize| self.plan.columns[index].distinct as f64;
        for &time in times.iter().filter(|&&time| distinct(time) >= 4.0) {
            let fills = |&index: &usize| {
                !self.names_time(index)
                    && self.plan.columns[index].gaps() == 0
                    && (FULL..=1.0).contains(&(rows / (distinct(index) * distinct(time))))
            };
            let mut groups = Vec::from_iter(self.open_columns().into_iter().filter(fills));
            groups.sort_by_key(|&index| self.plan.columns[index].included);
            for group in groups {
                if let Some(found) =
                    self.in_order_of(time, Some(group))?.filter(|own| own.sequence.repeats == 0.0)
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn named_time(
        &self,
        index: usize,
        group: Option<usize>,
        may_guess: bool,
    ) -> Result<Found, PlanError> {
        let name = || self.table.columns[index].name.clone();
        let times = self.times(index).map_err(|text| PlanError::NoTime(name(), text.into()))?;
        let sequence = Sequence::new(&self.people(group), Some(&times));
        if sequence.repeats < REPEATS[1] {
            return Ok(Found { group, time: Some(Time::Column(index)), sequence });
        }
        let hint = if group.is_some() {
            " in the same group"
        } else {
            "; name the group that says whose each row is"
        };
        let panel = (may_guess && group.is_none()).then(|| self.panel(&[index])).transpose()?;
        panel.flatten().ok_or_else(|| PlanError::RepeatedTimes(name(), hint))
    }

    /// `None` for a table of independent cases.
    pub fn find(&self) -> Result<Option<Found>, PlanError> {
        let options = self.options;
        let guesses = |role: &RoleColumn| options.guesses() && *role == RoleColumn::Detect;
        let group = if guesses(&options.group) { self.identifier()? } else { self.plan.group };
        if let Some(name) = options.time.name() {
            return self
                .named_time(self.table.find(name)?, group, guesses(&options.group))
                .map(Some);
        } else if options.is_in_time_order {
            return Ok(Some(self.in_file_order(group)));
        }
        let mut found = None;
        if guesses(&options.time) {
            let times = Vec::from_iter(
                self.time_columns(group.is_some()).into_iter().filter(|&own| Some(own) != group),
            );
            for &index in &times {
                found =
                    found.map_or_else(|| self.in_order_of(index, group), |own| Ok(Some(own)))?;
            }
            if found.is_none() && group.is_none() && guesses(&options.group) {
                found = self.panel(&times)?;
            }
            found = found.map_or_else(|| self.series(group), |own| Ok(Some(own)))?;
        }
        let timeless =
            |_| Found { group, time: None, sequence: Sequence::new(&self.people(group), None) };
        Ok(found.or_else(|| group.map(timeless)))
    }

    /// The other variables that only tell the time: they are named for it, and never fall as it goes on.
    pub fn clocks(&self, Found { sequence, time, .. }: &Found) -> Vec<usize> {
        let never_falls = |index: usize| {
            let ((column, plan), Sequence { lines, people, .. }) = (self.column(index), sequence);
            let number = |place: usize| plan.vocabulary.number(column.text_in(lines[place]));
            let pairs =
                (1..lines.len().min(MOST_JUDGED)).filter(|&at| people[at - 1] == people[at]);
            let rises = Vec::from_iter(pairs.filter_map(|at| Some(number(at)? - number(at - 1)?)));
            rises.iter().all(|&rise| rise >= 0.0) && rises.iter().any(|&rise| rise > 0.0)
        };
        let is_clock = |&index: &usize| {
            time.is_some()
                && self.plan.columns[index].included
                && self.names_time(index)
                && never_falls(index)
        };
        self.open_columns().into_iter().filter(is_clock).collect()
    }
}
