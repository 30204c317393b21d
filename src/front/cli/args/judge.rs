//! The options of `judge` and `import`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::limits::{LimitArgs, SearchArgs};
use super::output::OutputArgs;

#[derive(Args)]
pub struct ImportArgs {
    #[command(flatten)]
    pub input: JudgeInputArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    pub input: JudgeInputArgs,
    /// Say what the searches did, on standard error
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub search: SearchArgs,
}

// What `judge` and `import` share.
#[derive(Args)]
pub struct JudgeInputArgs {
    /// Whose format it is
    pub format: JudgeFormat,
    /// The judge's input
    #[arg(default_value = "-")]
    pub file: PathBuf,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum JudgeFormat {
    /// Codeforces 676D, "Theseus and labyrinth"
    Cf676d,
    /// UVa 816, "Abbott's Revenge"
    Uva816,
}
