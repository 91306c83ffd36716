//! The engine against independent answers. One binary, because linking each would dwarf running it.
#![allow(clippy::unwrap_used, clippy::expect_used, reason = "a test fails by panicking")]

mod brute_force;
mod harness;

mod bounds;
mod cases;
mod catalogue;
mod certificates;
mod command_line;
mod comparing;
mod conclusions;
mod counted_rows;
mod counting;
mod effects;
mod exact;
mod exchange;
mod gaps;
mod graphs;
mod heuristics;
mod inference;
mod jobs;
mod layering;
mod lean_pruning;
mod meanings;
mod models;
mod number_models;
mod numbers;
mod other_networks;
mod other_tables;
mod predicting;
mod preparing;
mod reading;
mod recipes;
mod reference;
mod released;
mod replaying;
mod scales;
mod score_files;
mod scores;
mod separating;
mod shards;
mod simulated;
mod skeletons;
mod starting;
mod stopping;
mod trusting;
