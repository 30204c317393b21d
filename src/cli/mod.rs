//! The command line. All I/O lives here and in `lsp`.

mod args;
mod commands;
mod console;
mod input;
mod machine;
mod parallel;
mod resources;

use std::process::ExitCode;

use clap::Parser;

use args::Cli;
use console::Console;

/// Runs the `maze` command. It is public only for the binary's sake.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let Cli { command, color } = Cli::parse();
    let mut console = Console::new(color);
    let ending = commands::run(command, &mut console);
    console.finish(ending)
}
