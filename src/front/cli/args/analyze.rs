//! The options of `analyze`.

use std::path::PathBuf;

use clap::Args;

use super::levels::LevelArgs;
use super::limits::SearchArgs;
use super::output::OutputArgs;

#[derive(Args)]
pub struct AnalyzeArgs {
    /// A .maze file, or a file of boards for `--rules`
    pub file: PathBuf,
    /// List the first N best solutions
    #[arg(long, value_name = "N")]
    pub all: Option<usize>,
    /// Say what the search for the best solutions did
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}
