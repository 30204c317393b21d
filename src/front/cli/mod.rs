//! The command line: the front end that has the files, the terminal, signals and threads.

mod args;
mod commands;
mod console;
mod ending;
mod files;
mod input;
mod reading;
mod resources;

use std::process::ExitCode;

use clap::Parser;

pub use resources::Allocator;

use args::Cli;
use console::Console;

/// Runs the `maze` command. It is public only for the binary's sake.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    ending::ctrl_c::listen();
    let Cli { command, color } = Cli::parse();
    let mut console = Console::new(color);
    let done = commands::run(command, &mut console);
    console.finish(done)
}
