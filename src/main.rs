fn main() -> std::process::ExitCode {
    spume::run_command_line()
}
