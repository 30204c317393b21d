//! The options that say which levels a command works on.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

// Which levels a command works on.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Levels")]
pub struct LevelArgs {
    /// Only this level; a name wins over a number, and numbers count from 1
    #[arg(long, value_name = "NAME|NUMBER")]
    pub level: Option<String>,
    /// Take the levels from a file of boards: plain text, a judge's input, .sok, .xsb, .slc or JSON
    #[arg(long, value_name = "FILE")]
    pub grids: Option<PathBuf>,
    /// Each line of `--grids` holds a whole board, which is this many cells wide
    #[arg(long, value_name = "N", requires = "grids")]
    pub width: Option<NonZeroUsize>,
    /// Replace a `def`, or a `var`'s start value, in every level; repeatable
    #[arg(long, value_name = "NAME=EXPR", value_parser = setting)]
    pub set: Vec<String>,
}

/// Checks the form of a `--set`. Its meaning is checked with the file.
fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') {
        Ok(text.into())
    } else {
        Err("write a name, `=` and a value, as in `most=10`")
    }
}
