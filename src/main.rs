//! The `maze` command.

fn main() -> std::process::ExitCode {
    mazelang::run_command_line()
}
