//! The commands and their options, with a file for each group of commands.
//!
//! Doc comments are the text of `--help`, so remarks for programmers are in plain comments.

mod analyze;
mod checking;
mod draw;
mod generate;
mod judge;
mod levels;
mod limits;
mod output;
mod publishing;
mod solving;

use clap::{ColorChoice, Parser, Subcommand};

pub use analyze::AnalyzeArgs;
pub use checking::{CheckArgs, FmtArgs, TestArgs};
pub use draw::{DrawArgs, DrawFormat};
pub use generate::{AimArg, ChangeArgs, GenerateArgs};
pub use judge::{ImportArgs, JudgeArgs, JudgeFormat};
pub use levels::LevelArgs;
pub use limits::{LimitArgs, SearchArgs};
pub use output::OutputArgs;
pub use publishing::{PlaygroundArgs, ShareArgs};
pub use solving::{Notation, PlayArgs, SolveArgs, VerifyArgs};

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
    /// Rate each level, count its solutions and traps, and find what it does not need
    Analyze(AnalyzeArgs),
    /// Replay moves, and say whether they win and whether they are best
    Verify(VerifyArgs),
    /// Draw levels as text, an SVG picture, a playable HTML page, a booklet to print or a DOT state graph
    Draw(DrawArgs),
    /// Play in the terminal
    Play(PlayArgs),
    /// Make a better level, or a set of levels of rising cost, from a sketch
    Generate(GenerateArgs),
    /// Print a link that opens a puzzle in a published playground
    Share(ShareArgs),
    /// Serve the playground to a browser on this computer
    Playground(PlaygroundArgs),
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
