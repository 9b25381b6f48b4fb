//! The `extenso` command.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    extenso_cli::run(std::env::args_os()).into()
}
