//! The `maze` command.

#[global_allocator]
static ALLOCATOR: mazelang::Allocator = mazelang::Allocator;

fn main() -> std::process::ExitCode {
    mazelang::run_command_line()
}
