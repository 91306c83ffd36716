//! Files, threads, the clock and the terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use dagsmith::api::v2::{Progress, Provenance, Report, Runtime, Signature};
use dagsmith::api::{self, Failure, FinishedFold, Host, Source};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

struct Terminal(Instant);

impl Host for Terminal {
    fn now(&self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }

    fn stop_requested(&self) -> bool {
        interrupted()
    }
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

pub fn start(threads: Option<usize>) -> Result<(), Failure> {
    // Where no handler can be set, Ctrl-C just ends the program, as a second one does here.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(130);
        }
    });
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // While a binary file is read, a panic is answered as damage to the file.
        if !api::is_reading() {
            usual(panic);
        }
    }));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    pool.build_global().map_err(|error| {
        Failure::new("no-threads", format!("the threads could not start: {error}"))
    })
}

pub fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| Failure::new("unreadable-file", format!("cannot read {}: {error}", path.display()))
}

/// The country in a locale such as `ru_RU.UTF-8`, from the first variable that names one.
fn region() -> String {
    let set = |name| std::env::var(name).ok().filter(|locale| !locale.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set).unwrap_or_default();
    locale
        .split(['.', '@'])
        .next()
        .and_then(|name| name.split('_').nth(1))
        .unwrap_or_default()
        .into()
}

pub fn open(path: &Path) -> Result<Source, Failure> {
    let file = File::open(path).map_err(unreadable(path))?;
    let size = file.metadata().map_err(unreadable(path))?.len();
    let mut source =
        Source::new(&path.file_name().unwrap_or_default().to_string_lossy(), size as f64)?
            .in_region(&region());
    let mut reader = BufReader::with_capacity(1 << 20, file);
    loop {
        let chunk = reader.fill_buf().map_err(unreadable(path))?;
        if chunk.is_empty() {
            return Ok(source);
        }
        source.append(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
}

pub fn read_json(path: &Path) -> Result<Value, Failure> {
    let text = if path == Path::new("-") {
        std::io::read_to_string(std::io::stdin())
    } else {
        std::fs::read_to_string(path)
    };
    serde_json::from_str(text.map_err(unreadable(path))?.trim_start_matches('\u{feff}')).map_err(
        |error| {
            Failure::invalid_job(format!("the file {} is not valid JSON: {error}", path.display()))
        },
    )
}

/// Runs a job, with a progress bar if standard error is a terminal.
pub fn run(job: Value, source: &mut Source) -> Result<Report, Failure> {
    resume(job, source, &[], None)
}

/// As [`run`], from `earlier` results, telling `on_partial` of each newer report.
pub fn resume(
    job: Value,
    source: &mut Source,
    earlier: &[FinishedFold],
    on_partial: Option<&(dyn Fn(&Report) + Sync)>,
) -> Result<Report, Failure> {
    let style = ProgressStyle::with_template("{bar:24} {elapsed:>4} {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(1000).with_style(style);
    let show = |progress: Progress| {
        let best =
            progress.score.map(|score| format!("; best score {score:.3}")).unwrap_or_default();
        bar.set_position((1000.0 * progress.fraction.unwrap_or(0.0)) as u64);
        bar.set_message(format!("{}{best}", progress.phase));
        if let Some((listener, partial)) = on_partial.zip(progress.partial) {
            listener(&partial);
        }
    };
    let runtime = Runtime {
        host: &Terminal(Instant::now()),
        on_progress: if bar.is_hidden() && on_partial.is_none() { None } else { Some(&show) },
    };
    // Starting inside the pool spares every parallel step a hand-over between threads.
    let report = rayon::scope(|_| api::v2::resume(job, source, earlier, runtime));
    bar.finish_and_clear();
    source.signature().faults.iter().flatten().for_each(|fault| eprintln!("dagsmith: {fault}"));
    report
}

/// A closed pipe means that the reader has all it wants.
pub fn print(text: &str) {
    drop(writeln!(std::io::stdout(), "{text}"));
}

/// Users' text without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A name as a job spells it.
pub fn spelled(name: &impl api::Serialize) -> String {
    serde_json::to_value(name)
        .ok()
        .and_then(|name| name.as_str().map(String::from))
        .unwrap_or_default()
}

/// A line that says so, if a study was ended early.
pub fn stop_notice(stopped_by: Option<api::StoppedBy>) -> Option<String> {
    stopped_by.map(|cause| {
        format!("Stopped ({}) before the end. This is only what was done.", spelled(&cause))
    })
}

/// With the fields of its [`Signature`].
pub fn signed(report: &Report, source: &Source) -> Value {
    let (Value::Object(mut fields), Value::Object(added)) =
        (json!(report), json!(source.signature()))
    else {
        unreachable!("both are structs")
    };
    added.into_iter().for_each(|(name, value)| _ = fields.entry(name).or_insert(value));
    fields.into()
}

/// The same for a summary.
pub fn signed_text(summary: &str, source: &Source) -> String {
    let Signature {
        provenance: Provenance { release, sha256, .. }, unused_weights, chosen, ..
    } = source.signature();
    let paragraphs = [
        Some(summary.trim_end().into()),
        chosen.map(|chosen| format!("Chosen automatically: {}", chosen.words.join(" "))),
        unused_weights.map(|column| {
            let column = printable(&column);
            format!(
                "This result is unweighted: the file's weights, in \"{column}\", were not applied."
            )
        }),
        Some(format!("Dagsmith {release}, on the file with SHA-256 {sha256}")),
    ];
    Vec::from_iter(paragraphs.into_iter().flatten()).join("\n\n")
}

/// Prints each file's output as it is made. One bad file does not cost the others theirs.
pub fn for_each_file(
    files: &[PathBuf],
    mut output: impl FnMut(usize, &Path) -> Result<String, Failure>,
) -> Result<(), Failure> {
    let mut failures = 0;
    for (index, file) in files.iter().enumerate().take_while(|_| !interrupted()) {
        match output(index, file) {
            Ok(text) => print(&text),
            Err(failure) if files.len() == 1 => return Err(failure),
            Err(failure) => {
                eprintln!("dagsmith: {}: {failure}", file.display());
                failures += 1;
            }
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(Failure::new("failed", format!("{failures} of the tables gave no result"))),
    }
}
