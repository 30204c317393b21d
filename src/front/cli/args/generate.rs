//! The options of `generate`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};

use super::limits::{SearchArgs, count};
use super::output::OutputArgs;
use crate::tools::generate::{BoardSize, MOST_IN_A_SET, USUAL_SEED, USUAL_TRIES, WantedCosts};

/// All the levels of `--random` are in memory until they are printed.
const MOST_SAMPLES: usize = 10_000;

#[derive(Args)]
pub struct GenerateArgs {
    /// A .maze file with a level, which may be a rough sketch
    pub file: PathBuf,
    /// The level to start from [default: the first]
    #[arg(long, value_name = "NAME|NUMBER")]
    pub level: Option<String>,
    /// Make a set of so many different levels, of rising cost
    #[arg(long, value_name = "N", value_parser = up_to(MOST_IN_A_SET))]
    pub count: Option<usize>,
    /// Make so many solvable levels at random, and neither improve nor tidy them
    #[arg(long, value_name = "N", value_parser = up_to(MOST_SAMPLES))]
    #[arg(conflicts_with_all = ["count", "aim"])]
    pub random: Option<usize>,
    /// Add the levels to FILE, instead of printing a file of their own
    #[arg(long)]
    pub append: bool,
    /// The same seed gives the same levels
    #[arg(long, value_name = "N", default_value_t = USUAL_SEED)]
    pub seed: u64,
    /// How many changes to try for each level
    #[arg(long, value_name = "N", default_value_t = USUAL_TRIES, value_parser = count)]
    pub tries: u64,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub changes: ChangeArgs,
    #[command(flatten)]
    pub wishes: WishArgs,
    #[command(flatten)]
    pub search: SearchArgs,
}

// What the generator may do to the level.
#[derive(Args)]
#[command(next_help_heading = "What may change")]
pub struct ChangeArgs {
    /// Cells among these symbols, where a piece or group starts, a variable's start value, `turns` (signs) or `walls` (thin walls); repeatable [default: what suits the level]
    #[arg(long, value_name = "SYMBOLS|NAME", allow_hyphen_values = true)]
    pub vary: Vec<String>,
    /// Give the board so many rows and columns, such as 7x9, with its outer wall
    #[arg(long, value_name = "RxC", value_parser = board_size)]
    pub size: Option<BoardSize>,
    /// Let the outer wall change too, and leave things that do not matter to the solution
    #[arg(long)]
    pub no_tidy: bool,
}

// What the generator is to look for.
#[derive(Args)]
#[command(next_help_heading = "What is wanted")]
pub struct WishArgs {
    /// Aim at this cost, or at one in this range, instead of the highest; a set spreads over the range
    #[arg(long, value_name = "N|A..B", value_parser = costs)]
    pub cost: Option<WantedCosts>,
    /// What to have most of
    #[arg(long, value_name = "WHAT", default_value = "cost")]
    pub aim: AimArg,
    /// Accept only levels that cannot be won without this move, group or tag; repeatable
    #[arg(long, value_name = "NAME")]
    pub need: Vec<String>,
    /// Accept only levels whose start meets a condition, such as 'count(shell) <= 3'; repeatable
    #[arg(long, value_name = "COND")]
    pub keep: Vec<String>,
    /// Accept only levels that can be won from every reachable state
    #[arg(long)]
    pub no_traps: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AimArg {
    /// The dearest best solution
    Cost,
    /// The most cells on which a player must choose the right move
    Decisions,
    /// The most moves for a player who wanders towards the goal, as `analyze` gives it
    Difficulty,
}

fn up_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

/// One cost, or the least and the most.
fn costs(text: &str) -> Result<WantedCosts, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| {
        count(text.trim()).map_err(|_| "write a cost or a range, such as 30 or 10..40")
    };
    let costs = WantedCosts { least: end(least)?, most: end(most)? };
    if costs.least > costs.most {
        return Err("write the lower cost first");
    }
    Ok(costs)
}

/// Rows and columns.
fn board_size(text: &str) -> Result<BoardSize, &'static str> {
    const HELP: &str = "write the rows, an x and the columns, such as 7x9";
    let (rows, cols) = text.split_once(['x', 'X', '×']).ok_or(HELP)?;
    let side = |text: &str| text.trim().parse().ok().filter(|&side| side > 0).ok_or(HELP);
    Ok(BoardSize { rows: side(rows)?, cols: side(cols)? })
}
