//! Studies made of many runs, and the jobs through which programs reach them.

pub mod study;

pub mod api;
