//! The `quadrinity` command.

mod arguments;
mod compare;
mod disk;
mod graph;
mod limits;
mod mdbook;
mod question;
mod report;
mod source;

use arguments::{Arguments, Command, Explain, Graph};
use clap::Parser;
use quadrinity_core::{DiagnosticKind, Model, Outcome, Status};
use source::Source;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::Arc;

#[derive(Clone, Copy)]
enum Exit {
    Success = 0,
    ProgramFailed = 1,
    BadUsage = 2,
    LimitReached = 3,
    NotSupported = 4,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Success => Self::Success,
            Status::LimitReached => Self::LimitReached,
            Status::NotSupported => Self::NotSupported,
            _ => Self::ProgramFailed,
        }
    }
}

/// Why the command, as opposed to the program, could not go on.
struct Refusal {
    exit: Exit,
    message: String,
}

impl Refusal {
    fn bad_usage(message: String) -> Self {
        Self { exit: Exit::BadUsage, message }
    }
}

fn main() -> ExitCode {
    let finished = match Arguments::parse().job {
        arguments::Job::Program(command) => execute(&command),
        arguments::Job::Compare(arguments) => compare::execute(&arguments).map(Exit::from),
        arguments::Job::Mdbook(arguments) => mdbook::execute(&arguments),
    };
    let exit = finished.unwrap_or_else(|refusal| {
        report::error(&refusal.message);
        refusal.exit
    });
    ExitCode::from(exit as u8)
}

fn execute(command: &Command) -> Result<Exit, Refusal> {
    let (source, outcome) = run(command)?;
    let printed = match command {
        Command::Run(_) => print(&outcome.output).inspect(|()| report::verbatim(&outcome.error_output)),
        Command::Trace(_) => serde_json::to_string_pretty(&outcome)
            .map_err(|error| Refusal::bad_usage(format!("cannot write the trace: {error}")))
            .and_then(|json| print(&(json + "\n"))),
        Command::Graph(graph) => graph::draw(graph, &outcome, &source).and_then(|picture| print(&picture)),
        Command::Explain(_) => print(&question::answer(&outcome, &source)),
    };
    for diagnostic in &outcome.diagnostics {
        report::diagnostic(diagnostic, &source, &outcome.files);
    }
    let failures = question::failures(&outcome);
    for diagnostic in failures {
        report::diagnostic(diagnostic, &question::with_expression(&source, &outcome), &outcome.files);
    }
    printed?;
    Ok(match outcome.status {
        Status::Success => match failures.first().map(|failure| failure.kind) {
            None => Exit::Success,
            Some(DiagnosticKind::Limit) => Exit::LimitReached,
            Some(DiagnosticKind::NotSupported) => Exit::NotSupported,
            Some(_) => Exit::ProgramFailed,
        },
        status => status.into(),
    })
}

fn run(command: &Command) -> Result<(Source, Outcome), Refusal> {
    let (Command::Run(program)
    | Command::Trace(program)
    | Command::Graph(Graph { program, .. })
    | Command::Explain(Explain { program, .. })) = command;
    let mut options = program.running.options();
    options.trace = !matches!(command, Command::Run(_));
    options.model = program.model();
    options.include.clone_from(&program.include);
    options.study.clone_from(&program.study);
    options.host = Some(Arc::new(disk::Disk { limit: options.limits.source_bytes }));
    let source = match program.file.is_dir() && options.model == Model::Raku {
        true => disk::distribution(&program.file, &mut options),
        false => Source::read(&program.file, options.limits.source_bytes),
    };
    let source = source.map_err(Refusal::bad_usage)?;
    options.name = Some(program.file.display().to_string());
    options.question = match command {
        Command::Explain(explain) => question::asked(explain, &source).map_err(Refusal::bad_usage)?,
        Command::Graph(graph) => {
            graph.why.as_deref().map(question::about).transpose().map_err(Refusal::bad_usage)?
        }
        _ => None,
    };

    let run = |options: &quadrinity_core::Options| {
        let run = || quadrinity_core::run(&source.text, options, &mut program.running.start_clock());
        limits::with_stack_for(&options.limits, run).map_err(Refusal::bad_usage)
    };
    let mut outcome = run(&options)?;
    // A built-in type that the picture is to be about has its making traced.
    if let Command::Graph(Graph { focus, select, .. }) = command
        && options.model == Model::Raku
        && options.study.is_empty()
        && let Some(name) = focus.iter().chain(select).filter_map(|it| it.rsplit(' ').next()).find(|name| {
            name.starts_with(char::is_uppercase)
                && !outcome.types.iter().any(|it| it.name == *name && !it.builtin)
        })
    {
        options.study.push(name.into());
        outcome = Some(run(&options)?)
            .filter(|studied| studied.diagnostics.len() == outcome.diagnostics.len())
            .unwrap_or(outcome);
    }
    Ok((source, outcome))
}

fn print(text: &str) -> Result<(), Refusal> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave once it has what it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Refusal::bad_usage(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
