//! A file, and what has been made of it so far.

use std::sync::{Arc, OnceLock};

use dagsmith_core::control::Control;
use dagsmith_exchange::NetworkOptions;
use dagsmith_tables::choices::PlanError;
use dagsmith_tables::design::planned;
use dagsmith_tables::plan::{Filter, Reshaped};
use dagsmith_tables::readers::{ReadOptions, Reading, binary_format, read_text_table};
use dagsmith_tables::table::Table;
use dagsmith_tables::text::Region;
use sha2::{Digest, Sha256};

use super::binary::BinaryReader;
use super::open_network::OpenNetwork;
use super::prepare::Prepare;
use super::prepared::Prepared;
use super::score_file::ScoreFile;
use super::signature::{Latest, Provenance, Signature};
use crate::api::protocol::Failure;

const MOST_BYTES: f64 = 1e9;

pub struct Source {
    name: String,
    bytes: Vec<u8>,
    region: Option<Region>,
    #[doc(hidden)]
    pub binary: BinaryReader,
    provenance: OnceLock<Provenance>,
    pub(in crate::api) latest: Latest,
    read: Option<(ReadOptions, Arc<(Table, Reading)>)>,
    prepared: Option<(Prepare, Arc<Prepared>)>,
    network: Option<(NetworkOptions, Arc<OpenNetwork>)>,
    scores: Option<Arc<ScoreFile>>,
}

impl Source {
    /// Makes room for a file of `size` bytes, to be filled by [`Self::append`].
    pub fn new(name: &str, size: f64) -> Result<Self, Failure> {
        if size > MOST_BYTES {
            let message = format!(
                "the file \"{name}\" has {:.0} MB, and the limit is {:.0} MB",
                (size / 1e6).ceil(),
                MOST_BYTES / 1e6
            );
            return Err(Failure::new("too-large", message));
        }
        let mut bytes = Vec::new();
        let no_room = |_| {
            Failure::new(
                "out-of-memory",
                format!("there is not enough memory to hold the file \"{name}\""),
            )
        };
        bytes.try_reserve_exact(size as usize).map_err(no_room)?;
        Ok(Self {
            name: name.into(),
            bytes,
            region: None,
            binary: BinaryReader::default(),
            provenance: OnceLock::new(),
            latest: Latest::default(),
            read: None,
            prepared: None,
            network: None,
            scores: None,
        })
    }

    /// Names the user's country by its two letters, such as `RU`, as a hint at the encoding of a text that
    /// does not declare one. Anything else is no hint.
    pub fn in_region(self, country: &str) -> Self {
        Self { region: Region::new(country), prepared: None, ..self }
    }

    pub fn append(&mut self, chunk: &[u8]) {
        self.bytes.extend_from_slice(chunk);
        self.provenance.take();
        (self.read, self.prepared, self.network, self.scores) = (None, None, None, None);
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn provenance(&self) -> &Provenance {
        self.provenance.get_or_init(|| {
            // In pieces, because a browser swaps in optimised code only between calls.
            let hash = self.bytes.chunks(1 << 14).fold(Sha256::new(), Sha256::chain_update);
            Provenance {
                release: env!("CARGO_PKG_VERSION"),
                sha256: format!("{:x}", hash.finalize()),
            }
        })
    }

    /// For the report of the latest job.
    pub fn signature(&self) -> Signature {
        let Latest { chosen, faults } = &self.latest;
        let unused_weights = self.prepared.as_ref().and_then(|(_, prepared)| {
            Some(prepared.names_of(prepared.plan.unused_weights?).0.into())
        });
        Signature {
            status: "finished",
            provenance: self.provenance().clone(),
            unused_weights,
            chosen: Some(chosen.clone()).filter(|chosen| !chosen.words.is_empty()),
            faults: Some(faults.clone()).filter(|faults| !faults.is_empty()),
        }
    }

    /// Whether it is a `.jkl` file, going by its name.
    pub fn holds_scores(&self) -> bool {
        self.name.to_lowercase().ends_with(".jkl")
    }

    pub(in crate::api) fn scores(&mut self) -> Result<Arc<ScoreFile>, Failure> {
        let read = || ScoreFile::read(&self.bytes).map(Arc::new);
        let file = self.scores.take().map_or_else(read, Ok)?;
        Ok(Arc::clone(self.scores.insert(file)))
    }

    pub(in crate::api) fn network(
        &mut self,
        options: NetworkOptions,
    ) -> Result<Arc<OpenNetwork>, Failure> {
        let options = NetworkOptions { region: self.region, ..options };
        let file = match self.network.take().filter(|(known, _)| *known == options) {
            Some((_, file)) => file,
            None => Arc::new(OpenNetwork::read(&self.name, &self.bytes, &options)?),
        };
        Ok(Arc::clone(&self.network.insert((options, file)).1))
    }

    fn read_afresh(
        &mut self,
        options: &ReadOptions,
        control: &Control,
    ) -> Result<(Table, Reading), Failure> {
        Ok(match binary_format(&self.name, &self.bytes, options) {
            Some(format) => self.binary.read((format, &self.bytes), options, control)?,
            None => read_text_table(&self.name, &self.bytes, options, control)?,
        })
    }

    pub(in crate::api) fn table(
        &mut self,
        options: &ReadOptions,
        control: &Control,
    ) -> Result<Arc<(Table, Reading)>, Failure> {
        if self.holds_scores() {
            let message = "a .jkl file holds scores and no rows, so only a `learn` job can use it";
            return Err(Failure::new("unreadable-table", message));
        }
        let options = &ReadOptions { region: self.region, ..options.clone() };
        let read = match self.read.take().filter(|(known, _)| known == options) {
            Some((_, read)) => read,
            None => Arc::new(self.read_afresh(options, control)?),
        };
        Ok(Arc::clone(&self.read.insert((options.clone(), read)).1))
    }

    pub(in crate::api) fn prepare(
        &mut self,
        prepare: Prepare,
        control: &Control,
    ) -> Result<Arc<Prepared>, Failure> {
        // Whatever is out of date is freed before its replacement is made.
        let is_same = |(known, prepared): &(Prepare, Arc<Prepared>)| {
            *known == prepare.clone().settled(prepared.plan.automatic)
        };
        if let Some(known) = self.prepared.take().filter(is_same) {
            return Ok(Arc::clone(&self.prepared.insert(known).1));
        }
        let options = prepare.read_options()?;
        let read = self.table(&options, control)?;
        let (table, reading) = &*read;
        let choices = prepare.plan_options(table, reading)?;
        let filter = Filter::new(table, &prepare.conditions()?, &choices)?;
        let kept = filter.as_ref().map(|filter| table.with_rows(&filter.lines));
        let reshaped = Reshaped::new(kept.as_ref().unwrap_or(table), &choices)?;
        let (reshaped, plan) = match planned(reshaped, table, &choices, control) {
            Err(fault @ PlanError::BadCount { row, .. }) => {
                let row = filter.map_or(row, |filter| filter.lines[row]);
                let options = ReadOptions { locate_row: Some(row), region: self.region, ..options };
                let place = self.read_afresh(&options, control)?.1.located;
                let place = place.unwrap_or_else(|| format!("row {}", row + 1));
                return Err(Failure::new("invalid-recipe", format!("{place} {fault}")));
            }
            plan => plan?,
        };
        let prepared = Arc::new(Prepared::new(reshaped, reading.clone(), filter, plan, control)?);
        let settled = prepare.settled(prepared.plan.automatic);
        Ok(Arc::clone(&self.prepared.insert((settled, prepared)).1))
    }
}
