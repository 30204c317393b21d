//! The options that choose the form of a command's results.

use clap::Args;

#[derive(Args, Clone, Copy)]
pub struct OutputArgs {
    /// Print one JSON object a line, diagnostics included
    #[arg(long)]
    pub json: bool,
}
