//! The scores, learners and options as forms, flags and methods paragraphs show them.

use dagsmith_core::score::{Citation, SCORES, ScoreKind, UAI};
use dagsmith_learn::{ASTAR, ILP, LEARNERS, Learner, all_options};
use serde::Serialize;
use ts_rs::TS;

use super::learner_options::OptionEntry;
use super::studies::StudyDefaults;
use super::verdicts::{VERDICTS, Verdicts};
use crate::api::options::{Algorithm, ScoreName};
use crate::api::protocol::SolverName;

const SILANDER_2006: Citation = Citation {
    cited: "Silander and Myllymäki, 2006",
    authors: "Silander, T. and Myllymäki, P.",
    title: "A simple approach for finding the globally optimal Bayesian network structure",
    venue: UAI,
    pages: "445–452",
};

mirror! {
    #[serde(rename_all = "lowercase")]
    Takes = dagsmith_core::score::Takes { Categories, Numbers, Both }
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Catalogue {
    pub scores: Vec<ScoreEntry>,
    pub learners: Vec<LearnerEntry>,
    /// Every option of any learner.
    pub options: Vec<OptionEntry>,
    pub solvers: Vec<SolverEntry>,
    /// Every work that a phrase here cites.
    pub references: Vec<Reference>,
    pub studies: StudyDefaults,
    pub verdicts: Verdicts,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ScoreEntry {
    pub id: ScoreName,
    pub name: &'static str,
    /// For a methods paragraph, with its citation.
    pub phrase: String,
    pub has_prior: bool,
    pub has_penalty: bool,
    pub takes: Takes,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LearnerEntry {
    pub id: Algorithm,
    pub name: &'static str,
    pub about: &'static str,
    /// For a methods paragraph, with its citation.
    pub phrase: String,
    /// In the name of a strategy.
    pub short_name: &'static str,
    /// Null if it maximises the score within a parent limit. Otherwise what its network is, to follow
    /// "The network".
    pub builds: Option<String>,
    /// What to say of a result that it did not prove.
    pub headline: String,
    /// The `field` of each of the catalogue's options that it takes.
    pub options: Vec<&'static str>,
    /// With more variables than this, tabu search takes its place under a `maxTreewidth`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub most_variables_under_treewidth: Option<usize>,
    pub proves: bool,
    /// Whether it predicts by the mean of many networks, and not by the one that it reports.
    pub averages: bool,
    /// Whether it gives a `pag`.
    pub allows_hidden: bool,
    /// Whether it reads the table itself, and so cannot learn from a `.jkl` file.
    pub needs_rows: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SolverEntry {
    pub id: SolverName,
    pub name: &'static str,
    pub phrase: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Reference {
    /// As running text names it, between brackets.
    pub cited: &'static str,
    /// As a list of references gives it.
    pub text: String,
}

fn cited(phrase: &str, citation: Option<Citation>) -> String {
    citation.map_or(phrase.into(), |citation| format!("{phrase} ({})", citation.cited))
}

fn reference(Citation { cited, authors, title, venue, pages }: Citation) -> Reference {
    let year = cited.rsplit(' ').next().unwrap_or_default();
    let comma = if pages.is_empty() { "" } else { ", " };
    Reference { cited, text: format!("{authors} ({year}). {title}. {venue}{comma}{pages}.") }
}

fn score_entry(kind: &'static ScoreKind) -> ScoreEntry {
    let phrase = cited(kind.phrase, kind.citation);
    ScoreEntry {
        id: kind.into(),
        name: kind.name,
        phrase,
        has_prior: kind.has_prior,
        has_penalty: kind.has_penalty,
        takes: kind.takes.into(),
    }
}

fn learner_entry(learner: &'static Learner) -> LearnerEntry {
    let (name, mut phrase) = (learner.name, cited(learner.phrase, learner.citation));
    if let Some((part, citation)) = learner.extension {
        phrase = format!("{phrase} {}", cited(part, Some(citation)));
    }
    let found = || format!("{name} found this network; a better one may exist");
    LearnerEntry {
        id: Algorithm(learner),
        name,
        about: learner.about,
        short_name: learner.short_name.unwrap_or(learner.id),
        builds: learner.builds.map(|text| text.replace("{phrase}", &phrase)),
        headline: learner.headline.map_or_else(found, String::from),
        options: learner.options.iter().map(|option| option.field).collect(),
        most_variables_under_treewidth: learner.most_variables_under_treewidth(),
        proves: learner.proves,
        averages: learner.averages,
        allows_hidden: learner.allows_hidden,
        needs_rows: learner.needs_rows,
        phrase,
    }
}

fn solver_entries() -> Vec<SolverEntry> {
    let entry = |id, name, learner: &Learner| SolverEntry {
        id,
        name,
        phrase: cited(learner.phrase, learner.citation),
    };
    let name = "dynamic programming";
    vec![
        SolverEntry { id: SolverName::Subsets, name, phrase: cited(name, Some(SILANDER_2006)) },
        entry(SolverName::AStar, "A*", ASTAR),
        entry(SolverName::Ilp, "integer programming", ILP),
    ]
}

impl Default for Catalogue {
    fn default() -> Self {
        let citations = SCORES
            .iter()
            .map(|kind| kind.citation)
            .chain(LEARNERS.iter().map(|learner| learner.citation))
            .chain(LEARNERS.iter().map(|learner| learner.extension.map(|(_, citation)| citation)));
        Self {
            scores: SCORES.iter().map(score_entry).collect(),
            learners: LEARNERS.iter().map(learner_entry).collect(),
            options: all_options().map(Into::into).collect(),
            solvers: solver_entries(),
            references: citations.flatten().chain([SILANDER_2006]).map(reference).collect(),
            studies: StudyDefaults::default(),
            verdicts: VERDICTS,
        }
    }
}
