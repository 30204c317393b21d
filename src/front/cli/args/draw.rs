//! The options of `draw`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::levels::LevelArgs;
use super::limits::SearchArgs;

#[derive(Args)]
pub struct DrawArgs {
    /// A .maze file, or a file of boards for `--rules`
    pub file: PathBuf,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// What to draw [default: by the ending of OUT, else text]
    #[arg(long)]
    pub format: Option<DrawFormat>,
    /// Add the best solution's route
    #[arg(long)]
    pub solution: bool,
    /// Draw the best solution as a strip of small boards, as text or SVG
    #[arg(long, conflicts_with = "animate")]
    pub steps: bool,
    /// Draw the best solution as one SVG that plays itself
    #[arg(long)]
    pub animate: bool,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum DrawFormat {
    Text,
    Svg,
    Html,
    Booklet,
    Dot,
}
