//! The commands and their options.
//!
//! Doc comments are the text of `--help`, so remarks for programmers are in plain comments.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};
use fundu::{DurationParser, TimeUnit};

use crate::tools::generate::USUAL_TRIES;

const AFTER_HELP: &str = "\
A FILE of `-` is standard input. To begin: maze example theseus | maze solve -

Exit codes: 0 done, 1 errors in the input or a failed check, 2 wrong usage, 3 a limit stopped the work.";

/// Checks, solves, draws and plays logic mazes and grid puzzles
#[derive(Parser)]
#[command(name = "maze", version, after_help = AFTER_HELP, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report every error and warning, without searching
    Check(CheckArgs),
    /// Print the best solution of each level
    Solve(SolveArgs),
    /// Check every `expect` line; a level with none must be solvable
    Test(TestArgs),
    /// Count solutions, states and traps, and find which moves are needed
    Analyze(AnalyzeArgs),
    /// Replay moves, and say whether they win and whether they are best
    Verify(VerifyArgs),
    /// Draw levels as text, an SVG picture, a playable HTML page or a DOT state graph
    Draw(DrawArgs),
    /// Play in the terminal
    Play(PlayArgs),
    /// Search for a level with a longer, unique solution, and print it
    Generate(GenerateArgs),
    /// Format files in place
    Fmt(FmtArgs),
    /// Read a judge's input, and print that judge's output
    Judge(JudgeArgs),
    /// Print a judge's input as a .maze file
    Import(ImportArgs),
    /// List the bundled examples, or print one
    Example {
        /// The example to print
        name: Option<String>,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Explain a diagnostic's code, or list them all
    Explain {
        /// A code such as `unknown-name`
        code: Option<String>,
    },
    /// Run the language server on standard input and output
    #[cfg(feature = "lsp")]
    Lsp {
        /// Accepted because editors pass it; there is no other transport
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct CheckArgs {
    /// Files, or folders to search for .maze files
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A .maze file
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
pub struct TestArgs {
    /// Files, or folders to search for .maze files
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Say what each search did
    #[arg(long)]
    pub stats: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct AnalyzeArgs {
    /// A .maze file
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

#[derive(Args)]
pub struct VerifyArgs {
    /// A .maze file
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
pub struct DrawArgs {
    /// A .maze file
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
    Dot,
}

#[derive(Args)]
pub struct PlayArgs {
    /// A .maze file
    pub file: PathBuf,
    /// Do not say when the level can no longer be won
    #[arg(long)]
    pub no_notice: bool,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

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

#[derive(Args)]
pub struct FmtArgs {
    /// Files, or folders to search for .maze files; `-` formats standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Change nothing; name the files that would change, and fail if there are any
    #[arg(long)]
    pub check: bool,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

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

#[derive(Args, Clone, Copy)]
pub struct OutputArgs {
    /// Print one JSON object a line, diagnostics included
    #[arg(long)]
    pub json: bool,
}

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

// The limits of any command that reads a file.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop at this much memory, such as 500M or 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,
    /// Stop each level after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

// The limits and settings of a command that searches.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct SearchArgs {
    /// Stop a search after this many states
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_states: Option<u64>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Use no invariants, symmetry or bounds: look at every state that costs less than the answer
    #[arg(long)]
    pub blind: bool,
}

/// Checks the form of a `--set`. Its meaning is checked with the file.
fn setting(text: &str) -> Result<String, &'static str> {
    if text.contains('=') {
        Ok(text.into())
    } else {
        Err("write a name, `=` and a value, as in `most=10`")
    }
}

/// A whole number, whose digits may be grouped as the commands print them.
fn count(text: &str) -> Result<u64, &'static str> {
    text.replace([',', '_'], "")
        .parse()
        .map_err(|_| "write a whole number, such as 5000000")
}

/// How many times the best a cost may be.
fn factor(text: &str) -> Result<f64, &'static str> {
    match text.parse::<f64>() {
        Ok(factor) if factor.is_finite() && factor >= 1.0 => Ok(factor),
        _ => Err("write a number of at least 1: 1.5 allows half as much again as the best cost"),
    }
}

/// A number of bytes. Every unit is a power of 1024, as is usual for memory.
fn size(text: &str) -> Result<u64, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes > 0 => Ok(bytes),
        _ => Err("write a size such as 500M or 2G"),
    }
}

/// A number of seconds, with or without an `s`.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    const HELP: &str = "write a number of seconds, such as 10 or 0.5";
    let parser = DurationParser::builder()
        .time_units(&[TimeUnit::Second])
        .disable_infinity()
        .build();
    let duration = parser.parse(text).map_err(|_| HELP)?;
    duration.try_into().map_err(|_| HELP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        for text in ["2G", "2g", "2GB", "2 GiB", "2048M", "2147483648"] {
            assert_eq!(size(text), Ok(2 << 30), "{text}");
        }
        assert_eq!(size("1.5k"), Ok(1536));
        for text in ["", "0", "-1M", "G", "2X"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_are_in_seconds() {
        for text in ["0.5", ".5", "0.5s", "5e-1"] {
            assert_eq!(seconds(text), Ok(Duration::from_millis(500)), "{text}");
        }
        for text in ["", "-1", "inf", "2m", "soon"] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }
}
