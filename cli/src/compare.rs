//! `quadrinity compare`: one hierarchy on all four models.

use crate::arguments::{Running, model_parser};
use crate::source::Source;
use crate::{Refusal, print, report};
use clap::{Args, ValueEnum};
use quadrinity_core::{Model, Status};
use quadrinity_diagram::internal::compare::compare;
use quadrinity_diagram::internal::for_terminal;
use std::path::PathBuf;

#[derive(Args)]
pub struct Compare {
    /// The Raku program that declares the classes and roles, or - to read it from standard input
    file: PathBuf,
    /// How to write the comparison
    #[arg(long, default_value = "text")]
    format: Format,
    /// Print the program that was generated for this model, and no table
    #[arg(long, value_name = "MODEL", value_parser = model_parser(), conflicts_with = "format")]
    program: Option<Model>,
    #[command(flatten)]
    running: Running,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn execute(arguments: &Compare) -> Result<Status, Refusal> {
    let options = arguments.running.options();
    let source = Source::read(&arguments.file, options.limits.source_bytes).map_err(Refusal::bad_usage)?;
    let model = arguments.file.extension().and_then(|extension| Model::from_extension(extension.to_str()?));
    if matches!(model, Some(Model::Parrot | Model::Scheme)) {
        return Err(Refusal::bad_usage(format!(
            "compare starts from a Raku program, and {} is not one",
            source.name
        )));
    }

    let comparison = arguments
        .running
        .within_limits(&options.limits, |keep_going| compare(&source.text, &options, keep_going))
        .map_err(Refusal::bad_usage)?;
    let program = comparison.programs.iter().find(|program| Some(program.model) == arguments.program);
    print(&match (program, arguments.format) {
        (Some(program), _) => {
            comparison
                .notes
                .iter()
                .for_each(|note| report::verbatim(&for_terminal(&format!("note: {note}\n"))));
            program.source.clone()
        }
        (None, Format::Text) => comparison.to_text(),
        (None, Format::Json) => {
            serde_json::to_string_pretty(&comparison)
                .map_err(|error| Refusal::bad_usage(format!("cannot write the comparison: {error}")))?
                + "\n"
        }
    })?;
    for diagnostic in &comparison.diagnostics {
        report::diagnostic(diagnostic, &source, &[]);
    }
    Ok(comparison.status)
}
