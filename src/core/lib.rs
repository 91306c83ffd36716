//! What every other crate of the engine stands on: graphs, datasets, counts and scores.

// Each module imports only from those declared before it.

pub mod math;

pub mod control;

pub mod graph;

pub mod dataset;

pub mod count;

pub mod shape;

pub mod design;

pub mod score;
