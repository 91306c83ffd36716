//! The command line. Imports only `api`.

mod across_tables;
mod arc_posterior;
mod association;
mod catalogue;
mod compare;
mod compare_groups;
mod effect;
mod flags;
mod given_network;
mod journal;
mod learn;
mod near_best;
mod own_network;
mod predict;
mod replay;
mod separation;
mod session;
mod shard;
mod trust;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use dagsmith::api::Failure;

/// Learn Bayesian networks from a table. Ctrl-C stops a search and prints its best result so far.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
}

#[derive(Subcommand)]
enum Command {
    /// Learn a network from a table, or from each of several
    Learn(learn::Learn),
    /// Find by cross-validation which learning strategy predicts best
    Compare(compare::Compare),
    /// Learn a network for each group of rows, and test whether they differ
    CompareGroups(compare_groups::CompareGroups),
    /// Show the rows behind an edge, and how strong it is
    Association(association::Association),
    #[command(flatten)]
    Trust(trust::Analysis),
    /// Give the probability of every arc, over all networks
    ArcPosterior(arc_posterior::ArcPosterior),
    /// List the networks that explain the table nearly as well as the best
    NearBest(near_best::NearBest),
    /// Find by cross-validation how well a column can be predicted, and predict it for new cases
    Predict(predict::Predict),
    /// Estimate the effect of one column on another
    Effect(effect::Effect),
    /// Test the independences that a network of your own implies
    TestNetwork(own_network::TestNetwork),
    /// List what a network of your own says to adjust for
    AdjustmentSets(own_network::AdjustmentSets),
    /// Find whether some variables of a network d-separate two others
    Separation(separation::Separation),
    /// Run a JSON job on a file, and print the JSON report
    Run {
        /// The job, or - for standard input
        job: PathBuf,
        file: PathBuf,
        /// Run on one thread, and print with the report each phase's predicted seconds on N
        #[arg(long, value_name = "N")]
        replay: Option<usize>,
    },
}

fn main() -> ExitCode {
    let Err(failure) = execute(Arguments::parse()) else { return ExitCode::SUCCESS };
    eprintln!("dagsmith: {failure}");
    ExitCode::FAILURE
}

fn execute(arguments: Arguments) -> Result<(), Failure> {
    session::start(arguments.threads)?;
    session::print(&match arguments.command {
        Command::Learn(command) => return command.execute(),
        Command::CompareGroups(command) => command.execute()?,
        Command::Association(command) => command.execute()?,
        Command::Compare(command) => return command.execute(),
        Command::Trust(command) => command.execute()?,
        Command::ArcPosterior(command) => command.execute()?,
        Command::NearBest(command) => command.execute()?,
        Command::Predict(command) => command.execute()?,
        Command::Effect(command) => command.execute()?,
        Command::TestNetwork(command) => command.execute()?,
        Command::AdjustmentSets(command) => command.execute()?,
        Command::Separation(command) => command.execute()?,
        Command::Run { job, file, replay } => {
            let (job, mut source) = (session::read_json(&job)?, session::open(&file)?);
            match replay {
                None => session::signed(&session::run(job, &mut source)?, &source).to_string(),
                Some(threads) => replay::run(job, &mut source, threads)?.to_string(),
            }
        }
    });
    Ok(())
}
