//! Tests of drawing: what each change does, and all that it must leave alone.

mod changes;
mod examples;
mod gates;
mod restraint;
mod start_grids;
