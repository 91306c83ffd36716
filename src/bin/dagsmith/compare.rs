//! `dagsmith compare`.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::Args;
use dagsmith::api::v2::Report;
use dagsmith::api::{CompareReport, Defaults, Failure, StrategyResult};
use serde_json::{Value, json};

use crate::across_tables::{Summary, Table};
use crate::catalogue::{algorithm_called, finite, with_default};
use crate::flags::{JobFlags, parent_limit};
use crate::journal::{Journal, study_key};
use crate::session::{self, printable};
use crate::shard::Shard;

#[derive(Args)]
pub struct Compare {
    /// One or more tables
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Such as tabu2, opt8, opt-none, cl, avg3, tabu4-tw4 (treewidth 4), hc3:bic or opt3:bdeu:10 (an ESS of 10); may be repeated [default: the eight of Malone et al.]
    #[arg(long, short, value_name = "NAME", value_delimiter = ',', value_parser = strategy)]
    strategy: Vec<Value>,
    #[arg(long, value_name = "N", help = with_default("Folds of the cross-validation", "/folds"))]
    folds: Option<u32>,
    /// Test row p in fold p % folds
    #[arg(long)]
    no_shuffle: bool,
    /// Where each finished fold is kept; the same command then resumes from it
    #[arg(long, value_name = "FILE", default_value = "dagsmith-compare.jsonl")]
    results: PathBuf,
    /// Make only every Nth run, from the Kth, into a file beside --results. The same command without this merges them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Write one line for each table and strategy
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    csv: Option<PathBuf>,
    /// Write one line for each strategy, with its means and wins over the tables
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    summary_csv: Option<PathBuf>,
    #[command(flatten)]
    flags: JobFlags,
}

/// A method, then optionally a parent limit, `-tw` and a treewidth, a colon and a score, and a colon and an ESS.
fn strategy(text: &str) -> Result<Value, &'static str> {
    let (name, score) =
        text.split_once(':').map_or((text, None), |(name, score)| (name, Some(score)));
    let (name, width) =
        name.split_once("-tw").map_or((name, None), |(name, width)| (name, Some(width)));
    let width = width
        .map(str::parse::<u32>)
        .transpose()
        .map_err(|_| "the treewidth must be a whole number")?;
    let method = name.strip_suffix("-none");
    let method = method.unwrap_or(name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    let limit =
        Some(name[method.len()..].trim_start_matches('-')).filter(|limit| !limit.is_empty());
    let limit = limit.map(parent_limit).transpose().map_err(|_| "the limit is too large")?;
    let score = match score.map(|score| score.split_once(':').ok_or(score)) {
        Some(Ok((name, ess))) => {
            json!({"name": name, "ess": finite(ess).map_err(|_| "the ESS must be a number")?})
        }
        Some(Err(name)) => json!({"name": name}),
        None => Value::Null,
    };
    Ok(
        json!({"algorithm": algorithm_called(method), "maxParents": limit, "maxTreewidth": width, "score": score}),
    )
}

impl Compare {
    pub fn execute(&self) -> Result<(), Failure> {
        let job = self.flags.job(json!({
            "task": "compare",
            "strategies": Some(&self.strategy).filter(|chosen| !chosen.is_empty()),
            "folds": self.folds,
            "shuffle": !self.no_shuffle,
        }))?;
        let defaults = Defaults::default();
        let strategies = job["strategies"].as_array().map_or(defaults.strategies.len(), Vec::len);
        let runs = strategies * self.folds.unwrap_or(defaults.folds) as usize;
        let results = self.shard.map_or(self.results.clone(), |shard| shard.results(&self.results));
        let mut journal = Journal::open(&results)?;
        if self.shard.is_none() {
            journal.merge_shards()?;
            self.announce_the_most(&job, runs);
        }
        let (journal, mut compared) = (Mutex::new(journal), Vec::new());
        let outcome = session::for_each_file(&self.files, |index, file| {
            let shard = self.shard.map(|shard| shard.after(index * runs));
            self.compare(file, &job, shard, &journal, &mut compared)
        });
        if session::interrupted() {
            eprintln!("Interrupted. Run the same command to go on from {}.", results.display());
        }
        let study = Summary::of(compared)?;
        if self.files.len() > 1 && self.shard.is_none() && !self.flags.json {
            session::print(&study.text());
        }
        self.csv.iter().try_for_each(|path| study.write_tables(path))?;
        self.summary_csv.iter().try_for_each(|path| study.write_summary(path))?;
        outcome
    }

    fn announce_the_most(&self, job: &Value, runs: usize) {
        let limit = job["timeLimit"].as_f64().unwrap_or(Defaults::default().time_limit);
        let each = (runs as f64 * limit).min(job["budget"].as_f64().unwrap_or(f64::INFINITY));
        eprintln!(
            "note: {runs} runs for each table, of up to {limit} s each: at most {:.0} min in all. --budget bounds a table's time.",
            (each * self.files.len() as f64 / 60.0).ceil()
        );
    }

    fn compare(
        &self,
        file: &Path,
        job: &Value,
        shard: Option<(u32, u32)>,
        journal: &Mutex<Journal>,
        compared: &mut Vec<Table>,
    ) -> Result<String, Failure> {
        let journal = || journal.lock().unwrap_or_else(PoisonError::into_inner);
        let (table, mut source) = (file.display().to_string(), session::open(file)?);
        self.flags.print_warnings(&mut source)?;
        // The shards of a study share its key.
        let (key, mut job) = (study_key(source.bytes(), job), job.clone());
        job["shard"] = json!(shard);
        let earlier = journal().finished(&key);
        if !earlier.is_empty() {
            eprintln!(
                "note: {table}: {} runs are taken from {}",
                earlier.len(),
                self.results.display()
            );
        }
        let record = |report: &Report| match report {
            Report::Compare(report) => journal().record(&key, &table, report),
            _ => Ok(()),
        };
        // If the disk is full, recording the final report says so.
        let report =
            session::resume(job, &mut source, &earlier, Some(&|report| drop(record(report))))?;
        record(&report)?;
        let provenance = source.provenance().clone();
        compared.push(Table { name: table.clone(), provenance, report: json!(report) });
        match report {
            Report::Compare(report) if !self.flags.json && shard.is_some() => {
                let runs = report.comparison.strategies.iter().map(|result| result.folds.len());
                Ok(format!(
                    "{}: this shard has {} of the runs",
                    printable(&table),
                    runs.sum::<usize>()
                ))
            }
            Report::Compare(report) if !self.flags.json => {
                Ok(session::signed_text(&summary(&table, &report), &source) + "\n")
            }
            report => {
                Ok(json!({"table": table, "report": session::signed(&report, &source)}).to_string())
            }
        }
    }
}

fn summary(table: &str, report: &CompareReport) -> String {
    let (comparison, study) = (&report.comparison, &report.study);
    let number = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.4}"));
    let line = |(index, result): (usize, &StrategyResult)| {
        let tie = comparison.best.and_then(|best| comparison.differences[index][best].as_ref());
        let mut remarks = Vec::new();
        if comparison.best == Some(index) {
            remarks.push("best".into());
        } else if tie.is_some_and(|difference| difference.tie) {
            remarks.push("ties with the best".into());
        }
        if result.stopped_folds > 0 {
            remarks.push(format!(
                "best found, not proved or finished, on {} folds",
                result.stopped_folds
            ));
        }
        if result.folds.len() < report.folds {
            remarks.push(format!("only {} folds", result.folds.len()));
        }
        let distance = result.fold_distances.as_ref().map(|spread| spread.mean);
        let [loss, normalized, distance] =
            [result.loss, result.normalized_loss, distance].map(number);
        format!(
            "{:<14}{loss:>8}{normalized:>12}{distance:>10}  {}",
            result.strategy.name,
            remarks.join("; ")
        )
    };
    let head = format!(
        "{}: {} rows, {} variables, {} folds, {:.1} s\n{:<14}{:>8}{:>12}{:>10}",
        printable(table),
        study.rows,
        study.variables.len(),
        report.folds,
        study.seconds,
        "Strategy",
        "Loss",
        "Normalised",
        "Fold SHD"
    );
    let lines = comparison.strategies.iter().enumerate().map(line);
    let lines = lines.chain(session::stop_notice(study.stopped_by));
    lines.fold(head + "\n", |text, line| text + line.trim_end() + "\n")
}
