//! The `quadrinity` command.

mod arguments;
mod compare;
mod disk;
mod fixes;
mod graph;
mod limits;
mod mdbook;
mod question;
mod report;
mod source;
mod watch;

use arguments::{Arguments, Command, Explain, Graph};
use clap::Parser;
use quadrinity_core::Diagnostic;
use quadrinity_core::Options;
use quadrinity_core::{DiagnosticKind, Model, Outcome, Status};
use quadrinity_diagram::internal::Fix;
use source::Source;
use std::io::BufWriter;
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
    let (source, outcome, fixes) = run(command)?;
    let printed = match command {
        Command::Run(_) => Ok(()),
        Command::Trace(_) => write(|out| {
            serde_json::to_writer_pretty(&mut *out, &outcome)
                .map_err(io::Error::from)
                .and_then(|()| writeln!(out))
        }),
        Command::Graph(graph) => graph::draw(graph, &outcome, &source).and_then(|picture| print(&picture)),
        Command::Explain(_) => print(&question::answer(&outcome, &source)),
    };
    // `run` has shown its warnings as they came.
    let is_shown =
        |it: &&Diagnostic| it.kind == DiagnosticKind::Warning && matches!(command, Command::Run(_));
    for diagnostic in outcome.diagnostics.iter().filter(|it| !is_shown(it)) {
        report::diagnostic(diagnostic, &source, &outcome.files);
    }
    fixes.iter().for_each(|fix| report::fix(fix, &source, &outcome));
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

fn run(command: &Command) -> Result<(Source, Outcome, Vec<Fix>), Refusal> {
    let (Command::Run(program)
    | Command::Trace(program)
    | Command::Graph(Graph { program, .. })
    | Command::Explain(Explain { program, .. })) = command;
    let mut options = program.running.options();
    options.trace = !matches!(command, Command::Run(_));
    options.model = program.model();
    options.include.clone_from(&program.include);
    options.study.clone_from(&program.study);

    let source = match program.file.is_dir() && options.model == Model::Raku {
        true => disk::distribution(&program.file, &mut options),
        false => Source::read(&program.file, options.limits.source_bytes),
    };
    let source = source.map_err(Refusal::bad_usage)?;
    let streamed = matches!(command, Command::Run(_)).then(|| source.clone());
    options.host = Some(Arc::new(disk::Computer { limit: options.limits.source_bytes, streamed }));
    options.name = Some(program.file.display().to_string());
    options.question = match command {
        Command::Explain(explain) => {
            question::asked(explain, &source, options.model).map_err(Refusal::bad_usage)?
        }
        Command::Graph(graph) => {
            graph.why.as_deref().map(question::about).transpose().map_err(Refusal::bad_usage)?
        }
        _ => None,
    };

    let run = |options: &Options| {
        let ran = program.running.within_limits(&options.limits, |keep_going| {
            quadrinity_core::run(&source.text, options, keep_going)
        });
        ran.map_err(Refusal::bad_usage)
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
    let fixes = fixes::find(&outcome, &source, options, &program.running);
    Ok((source, outcome, fixes))
}

fn print(text: &str) -> Result<(), Refusal> {
    write(|out| out.write_all(text.as_bytes()))
}

fn write(writing: impl FnOnce(&mut BufWriter<io::Stdout>) -> io::Result<()>) -> Result<(), Refusal> {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout());
    match writing(&mut stdout).and_then(|()| stdout.flush()) {
        // A reader such as `head` may leave once it has what it wants.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Refusal::bad_usage(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
