//! One file for each command.

mod analyze;
mod check;
mod draw;
mod example;
mod explain;
mod fmt;
mod generate;
mod judge;
mod play;
mod playground;
mod share;
mod solve;
mod test;
mod verify;

use clap::CommandFactory;

use super::args::{Cli, Command};
use super::console::{Console, Done};

pub fn run(command: Command, console: &mut Console) -> Done {
    match command {
        Command::Check(args) => check::run(&args, console),
        Command::Solve(args) => solve::run(&args, console),
        Command::Test(args) => test::run(&args, console),
        Command::Analyze(args) => analyze::run(&args, console),
        Command::Verify(args) => verify::run(&args, console),
        Command::Fmt(args) => fmt::run(&args, console),
        Command::Judge(args) => judge::run(&args, console),
        Command::Import(args) => judge::import(&args, console),
        Command::Example { name, output } => example::run(name.as_deref(), output, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "maze", &mut script);
            console.print(script)
        }
        Command::Draw(args) => draw::run(&args, console),
        Command::Play(args) => play::run(&args, console),
        Command::Share(args) => share::run(&args, console),
        Command::Playground(args) => playground::run(&args, console),
        Command::Generate(args) => generate::run(&args, console),
        Command::Explain { code } => explain::run(code.as_deref(), console),
        #[cfg(feature = "lsp")]
        Command::Lsp { .. } => serve_editor(console),
    }
}

/// The protocol asks for a failure if the editor leaves without a shutdown.
#[cfg(feature = "lsp")]
fn serve_editor(console: &mut Console) -> Done {
    match crate::front::lsp::serve() {
        Ok(was_shut_down) => {
            console.has_failed = !was_shut_down;
            Ok(())
        }
        Err(error) => {
            console.has_failed = true;
            console.remark(&format!("error: the language server stopped: {error}\n"))
        }
    }
}
