//! The options of the commands that look for a solution or follow one: `solve`, `verify` and `play`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::levels::LevelArgs;
use super::limits::SearchArgs;
use super::output::OutputArgs;

#[derive(Args)]
pub struct SolveArgs {
    /// A .maze file, or a file of boards for `--rules`
    pub file: PathBuf,
    /// Stop at the first solution that is found, which may not be the best
    #[arg(long)]
    pub any: bool,
    /// Stop at a solution that is proved to cost at most so many times the best, such as 1.5
    #[arg(long, value_name = "FACTOR", value_parser = factor, allow_negative_numbers = true)]
    #[arg(conflicts_with = "any")]
    pub within: Option<f64>,
    /// How to write the moves
    #[arg(long, default_value = "names")]
    pub notation: Notation,
    /// Say what the search did: storage, bits a state, states, time and memory
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Notation {
    /// As the rules name them: `walk(E) push(E)`
    Names,
    /// A letter for each direction, which is a capital if another piece moves too: `rR`
    Lurd,
}

#[derive(Args)]
pub struct VerifyArgs {
    /// A .maze file, or a file of boards for `--rules`
    pub file: PathBuf,
    /// The moves as `solve` prints them, as text or JSON; or letters, `lurd` or `NESW` [default: standard input]
    #[arg(long)]
    pub moves: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// A .maze file, or a file of boards for `--rules`
    pub file: PathBuf,
    /// Do not say when the level can no longer be won
    #[arg(long)]
    pub no_notice: bool,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

/// How many times the best a cost may be.
fn factor(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(factor) if factor.is_finite() && factor >= 1.0 => Ok(factor),
        _ => Err("write a number of at least 1: 1.5 allows half as much again as the best cost"),
    }
}
