//! The command line: the front end that has the files, the terminal, signals and threads.
//!
//! `args` parses the command, and a file of `commands` carries it out. Each loads its levels through
//! `input`, hands the work to `jobs`, and prints what comes back through `console`.

mod args;
mod carrying;
mod commands;
mod console;
mod ending;
mod files;
mod input;
mod jobs;
mod memory;
mod origin;
mod reading;
mod selection;
mod site;

use std::process::ExitCode;

use clap::Parser;

pub use memory::Allocator;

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
