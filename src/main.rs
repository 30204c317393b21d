//! The `maze` command.

#[cfg(target_os = "linux")]
mod huge_pages;

fn main() -> std::process::ExitCode {
    mazelang::run_command_line()
}
