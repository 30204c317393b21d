//! Tests of drawing: what each change does, and all that it must leave alone.

mod by_pointer;
mod changes;
mod drafter;
mod examples;
mod gates;
mod lines;
mod restraint;
mod start_grids;
