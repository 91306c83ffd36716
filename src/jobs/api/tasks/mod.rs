//! One file or folder for each task, with its fields, its report and `run`.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::context::Context;
use crate::api::options::read_fields;
use crate::api::protocol::Failure;

/// Lists each task once, as `Name: module, its own fields => its report`.
macro_rules! tasks {
    ($($name:ident: $module:ident, $task:ident => $report:ident;)+) => {
        $(pub mod $module;)+

        #[derive(TS)]
        #[ts(tag = "task", rename_all = "kebab-case")]
        pub enum Task {
            $($name($module::$task)),+
        }

        /// A new task adds a variant, so a `match` should end in a wildcard.
        #[derive(Clone, Debug, Serialize, TS)]
        #[serde(tag = "task", rename_all = "kebab-case")]
        #[allow(clippy::large_enum_variant, reason = "a job makes one, and it is never in a list")]
        #[non_exhaustive]
        pub enum Report {
            $($name($module::$report)),+
        }

        #[derive(Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum TaskName {
            $($name),+
        }

        impl Task {
            pub fn read(name: TaskName, fields: Map<String, Value>) -> Result<Self, Failure> {
                match name {
                    $(TaskName::$name => read_fields(fields).map(Self::$name)),+
                }
            }

            pub fn run(&self, context: Context<Report>) -> Result<Report, Failure> {
                match self {
                    $(Self::$name(task) => context.run(Report::$name, |own| $module::run(task, own))),+
                }
            }
        }
    };
}

tasks! {
    Inspect: inspect, InspectTask => InspectReport;
    ResolveRecipe: resolve_recipe, ResolveRecipeTask => ResolveRecipeReport;
    CheckRules: check_rules, CheckRulesTask => CheckRulesReport;
    Score: score, ScoreTask => ScoreReport;
    Learn: learn, LearnTask => LearnReport;
    Distance: distance, DistanceTask => DistanceReport;
    Compare: compare, CompareTask => CompareReport;
    LearningCurve: learning_curve, LearningCurveTask => LearningCurveReport;
    PriorSweep: prior_sweep, PriorSweepTask => PriorSweepReport;
    ArcStrength: arc_strength, ArcStrengthTask => ArcStrengthReport;
    EdgeCost: edge_cost, EdgeCostTask => EdgeCostReport;
    Trust: trust, TrustTask => TrustReport;
    Conclude: conclude, ConcludeTask => ConcludeReport;
    Fit: fit, FitTask => FitReport;
    LocalScores: local_scores, LocalScoresTask => LocalScoresReport;
    Describe: describe, DescribeTask => DescribeReport;
    Query: query, QueryTask => QueryReport;
    Sample: sample, SampleTask => SampleReport;
    Export: export, ExportTask => ExportReport;
    Predict: predict, PredictTask => PredictReport;
    Effect: effect, EffectTask => EffectReport;
    BeforeCause: before_cause, BeforeCauseTask => BeforeCauseReport;
    AdjustmentSets: adjustment_sets, AdjustmentSetsTask => AdjustmentSetsReport;
    TestNetwork: test_network, TestNetworkTask => TestNetworkReport;
    Separation: separation, SeparationTask => SeparationReport;
    ArcSizes: arc_sizes, ArcSizesTask => ArcSizesReport;
    EdgeWeights: edge_weights, EdgeWeightsTask => EdgeWeightsReport;
    Association: association, AssociationTask => AssociationReport;
    CompareGroups: compare_groups, CompareGroupsTask => CompareGroupsReport;
    ArcPosterior: arc_posterior, ArcPosteriorTask => ArcPosteriorReport;
    NearBest: near_best, NearBestTask => NearBestReport;
    Compose: compose, ComposeTask => ComposeReport;
    TableText: table_text, TableTextTask => TableTextReport;
}
