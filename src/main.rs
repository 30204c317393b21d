//! The `maze` command.

#[cfg(target_os = "linux")]
mod huge_pages;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    huge_pages::prepare_heap();
    mazelang::run_command_line()
}
