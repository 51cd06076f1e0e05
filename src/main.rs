//! The `laststick` command.

fn main() -> std::process::ExitCode {
    laststick::run_command_line()
}
