//! The options of `generate`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::limits::SearchArgs;
use super::output::OutputArgs;
use crate::tools::generate::USUAL_TRIES;

#[derive(Args)]
pub struct GenerateArgs {
    /// A .maze file
    pub file: PathBuf,
    /// The level to start from [default: the first]
    #[arg(long, value_name = "NAME|NUMBER")]
    pub level: Option<String>,
    /// What may change: cells among these symbols, where a piece or group starts, `turns` (signs) or `walls` (thin walls); repeatable
    #[arg(long, required = true, value_name = "SYMBOLS|NAME", allow_hyphen_values = true)]
    pub vary: Vec<String>,
    /// Aim at this cost, instead of the highest
    #[arg(long, value_name = "N")]
    pub cost: Option<u64>,
    /// What to have most of
    #[arg(long, value_name = "WHAT", default_value = "cost")]
    pub aim: AimArg,
    /// Accept only levels that cannot be won without this move; repeatable
    #[arg(long, value_name = "MOVE")]
    pub need: Vec<String>,
    /// Add the level to FILE, instead of printing a file of its own
    #[arg(long)]
    pub append: bool,
    /// Accept only levels that can be won from every reachable state
    #[arg(long)]
    pub no_traps: bool,
    /// The same seed gives the same level
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// How many changes to try
    #[arg(long, value_name = "N", default_value_t = USUAL_TRIES)]
    pub tries: u64,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AimArg {
    /// The dearest best solution
    Cost,
    /// The most cells on which a player must choose the right move
    Decisions,
}
