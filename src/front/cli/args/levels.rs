//! The options that say which levels a command works on.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

// Which levels a command works on.
#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Levels")]
pub struct LevelArgs {
    /// Only these levels: names, numbers from 1, ranges and lists, as in 2,4,7-9; repeatable
    #[arg(long, value_name = "LEVELS")]
    pub level: Vec<String>,
    /// FILE holds only boards; take the rules from this example or .maze file [default for .sok, .xsb and .slc: sokoban]
    #[arg(long, value_name = "RULES", conflicts_with = "grids")]
    pub rules: Option<PathBuf>,
    /// Take the levels from a file of boards: plain text, a judge's input, .sok, .xsb, .slc or JSON
    #[arg(long, value_name = "FILE")]
    pub grids: Option<PathBuf>,
    /// Each line of the file of boards holds a whole board, which is this many cells wide
    #[arg(long, value_name = "N")]
    pub width: Option<NonZeroUsize>,
    /// Replace a `def`, or a `var`'s start value, in every level; repeatable
    #[arg(long, value_name = "NAME=EXPR", value_parser = setting)]
    pub set: Vec<String>,
    /// The command has no `--rules` and no `--grids`, so a hint must not name them.
    #[arg(skip)]
    pub lacks_board_options: bool,
}

/// Checks the form of a `--set`. Its meaning is checked with the file.
fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') {
        Ok(text.into())
    } else {
        Err("write a name, `=` and a value, as in `most=10`")
    }
}
