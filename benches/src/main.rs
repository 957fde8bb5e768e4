//! `presence-bench`: times Presence through its C entry points. See `--help`.

fn main() -> std::process::ExitCode {
    presence_bench::cli::main()
}
