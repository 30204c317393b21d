//! The `maze` command, run as a user runs it. One file for each feature.

mod analyze;
mod analyze_parts;
mod answers;
mod any_solution;
mod api;
mod boards;
mod booklet;
mod bounds;
mod bundled_rules;
mod check;
mod collections;
#[cfg(unix)]
mod docs;
mod draw;
#[cfg(target_os = "linux")]
mod expects;
mod file_system;
mod fmt;
mod generate;
mod generate_sets;
mod grids;
mod harness;
mod invariants;
mod judge;
mod level_lists;
mod limits;
mod live_looks;
mod looks;
mod lsp;
#[cfg(target_os = "linux")]
mod phases;
mod pictures;
mod saved_files;
mod scale;
mod share;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod state_limit;
#[cfg(unix)]
mod terminal;
mod verdicts;
mod verify;
