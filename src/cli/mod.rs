//! The command line: one file a command.

mod arguments;
mod bake;
mod bench;
mod check;
mod doctor;
mod export;
mod farm;
mod frames;
mod new;
mod nodes;
mod plan;
mod render;
mod sample;
mod snapshot;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::diagnostic::{Diagnostic, Error};
use crate::files::folder_of;
use crate::folder::Written;
use arguments::Sources;

/// Build oceans and their foam from node graphs. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "spume", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    /// A graph file, or the name of a shipped graph
    #[arg(default_value = crate::library::USUAL_GRAPH)]
    graph: PathBuf,
    #[command(flatten)]
    sources: Sources,
}

#[derive(Subcommand)]
enum Command {
    /// Report every fault in graphs and their shaders. Needs no GPU
    Check(check::Check),
    /// Print a graph's pass list or its shaders. Needs no GPU
    Plan(plan::Plan),
    /// Write a graph's picture as PNG, JPEG or linear EXR, or as a video
    Render(render::Render),
    /// Write any output's values as CSV, EXR, PNG or PLY
    Sample(sample::Sample),
    /// Write a graph's picture, or what its bake nodes ask for, for a game engine, for Blender or as USD
    Bake(bake::Bake),
    /// Write a graph as a folder that a game plays live. Needs no GPU
    Export(export::Export),
    /// Save the state of every simulation, for later runs to start from
    Snapshot(snapshot::Snapshot),
    /// Write a job that shares a long render out among a farm's machines. Needs no GPU
    Farm(farm::Farm),
    /// Measure the GPU time of one tick and one picture
    Bench(bench::Bench),
    /// List the library's nodes, or describe one
    Nodes(nodes::Nodes),
    /// Make a graph or a node to start from
    #[command(subcommand)]
    New(new::New),
    /// Describe the GPU and ffmpeg, and run a short self-test
    Doctor(doctor::Doctor),
}

enum Failure {
    Usage(String),
    Diagnostic(Error),
    /// Whoever was reading standard output has seen enough.
    ClosedPipe,
}

impl<T: Into<Error>> From<T> for Failure {
    fn from(error: T) -> Self {
        Self::Diagnostic(error.into())
    }
}

type Outcome = Result<(), Failure>;

/// Runs `spume` with this process's arguments. Wrong usage exits the process, with status 2.
pub fn run_command_line() -> ExitCode {
    // The graphics crates log what is also returned to us, so they stay quiet unless asked.
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("spume=warn"))
        .format(|line, record| match record.level() {
            // These are faults, which say what they are.
            log::Level::Warn if record.target().starts_with("spume") => writeln!(line, "{}", record.args()),
            level => writeln!(line, "[{level} {}] {}", record.target(), record.args()),
        })
        .try_init()
        .unwrap_or_default();
    let status = run(std::env::args_os());
    if crate::engine::has_left_work_running() {
        signal_hook::low_level::exit(i32::from(status != ExitCode::SUCCESS));
    }
    status
}

pub(crate) fn run(arguments: impl Iterator<Item = std::ffi::OsString>) -> ExitCode {
    let mut usage = CommandLine::command();
    let matches = usage.try_get_matches_from_mut(arguments).unwrap_or_else(|error| error.exit());
    let CommandLine { command, graph, sources } =
        CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match command {
        None => open_editor(&graph, &sources),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Plan(plan)) => plan.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Sample(sample)) => sample.run(),
        Some(Command::Bake(bake)) => bake.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Snapshot(snapshot)) => snapshot.run(),
        Some(Command::Farm(farm)) => farm.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Nodes(nodes)) => nodes.run(),
        Some(Command::New(new)) => new.run(),
        Some(Command::Doctor(doctor)) => doctor.run(),
    };
    match outcome {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Usage(message)) => {
            let mut asked = matches
                .subcommand_name()
                .and_then(|name| usage.find_subcommand(name))
                .unwrap_or(&usage)
                .clone();
            asked.error(clap::error::ErrorKind::ValueValidation, message).exit()
        }
        Err(Failure::Diagnostic(error)) => {
            say(error);
            ExitCode::FAILURE
        }
    }
}

fn open_editor(graph: &Path, sources: &Sources) -> Outcome {
    // A bare word that is no graph may be a mistyped command.
    let (word, commands) = (graph.display().to_string(), CommandLine::command());
    let mut commands = commands.get_subcommands().map(clap::Command::get_name);
    match commands.find(|command| !graph.exists() && strsim::damerau_levenshtein(command, &word) <= 1) {
        Some(command) => {
            Err(Failure::Usage(format!("`{word}` is no command or graph; did you mean `{command}`?")))
        }
        #[cfg(feature = "editor")]
        None => Ok(crate::editor::run(sources.project(graph), sources.tier)?),
        #[cfg(not(feature = "editor"))]
        None => Err(Failure::Usage(format!(
            "this build has no editor to open {}",
            sources.project(graph).title()
        ))),
    }
}

/// So that Ctrl+C clears the unfinished files away. A second one ends it at once.
fn cancel_on_signals() -> Arc<AtomicBool> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        drop(signal_hook::flag::register_conditional_default(signal, is_cancelled.clone()));
        drop(signal_hook::flag::register(signal, is_cancelled.clone()));
    }
    is_cancelled
}

/// Writes a message to standard error. With that closed, there is nobody left to tell.
fn say(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").unwrap_or_default();
}

/// Writes results to standard output.
fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    write(&mut stdout).and_then(|()| stdout.flush()).map_err(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Diagnostic::new(format!("cannot write to standard output: {cause}")).into(),
    })
}

fn print(result: impl std::fmt::Display) -> Outcome {
    to_stdout(|stdout| writeln!(stdout, "{result:#}"))
}

/// Says how a bake or an export ended, and prints its index's path.
fn report_written(written: Written, index: &Path, verb: &str) -> Outcome {
    match written {
        Written::Done(warnings) => warnings.iter().for_each(say),
        Written::Refused(mut diagnostics) => {
            let help = format!(
                "move these files away, {verb} into another folder, or give `--force` to let them go"
            );
            let message = format!("nothing was written into {}", folder_of(index).display());
            diagnostics.insert(0, Diagnostic::new(message).help(help));
            return Err(Error { diagnostics }.into());
        }
    }
    print(index.display())
}
