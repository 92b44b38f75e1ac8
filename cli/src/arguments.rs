//! The command line. The doc comments here are the text of `--help`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use quadrinity_core::Limits;
use quadrinity_core::{Model, Options, SlotPolicy};
use quadrinity_diagram::View;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const EXIT_STATUSES: &str = "\
Exit status:
  0  success
  1  the program failed
  2  bad usage or unreadable file
  3  limit reached
  4  not supported";

/// Runs programs about roles and classes, and draws what the metamodel does
#[derive(Parser)]
#[command(name = "quadrinity", version, after_help = EXIT_STATUSES)]
pub struct Arguments {
    #[command(subcommand)]
    pub job: Job,
}

#[derive(Subcommand)]
pub enum Job {
    #[command(flatten)]
    Program(Command),
    /// Build a Raku program's classes and roles on all four models, and show what differs
    #[command(after_help = EXIT_STATUSES)]
    Compare(crate::compare::Compare),
    /// Turn the marked code blocks of a book into pictures, as a preprocessor for mdBook
    Mdbook(crate::mdbook::Arguments),
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a program and print its output
    #[command(after_help = EXIT_STATUSES)]
    Run(Program),
    /// Run a program and print what the metamodel decided, as JSON
    #[command(after_help = EXIT_STATUSES)]
    Trace(Program),
    /// Run a program and draw what the metamodel built
    #[command(after_help = EXIT_STATUSES)]
    Graph(Graph),
    /// Run a program and say why something in it went as it did
    #[command(after_help = EXIT_STATUSES)]
    Explain(Explain),
}

#[derive(Args)]
pub struct Program {
    /// The program, a distribution's folder, or - to read the program from standard input
    pub file: PathBuf,
    /// Look for modules in this folder
    #[arg(short = 'I', value_name = "DIR")]
    pub include: Vec<String>,
    /// Trace the making of this built-in type too, such as Rat or 'Array[Int]'
    #[arg(long, value_name = "TYPE")]
    pub study: Vec<String>,
    /// The object model to run it on [default: from the file's extension, else raku]
    #[arg(long, value_parser = model_parser())]
    model: Option<Model>,
    #[command(flatten)]
    pub running: Running,
}

// The flags of every command that runs a file.
#[derive(Args)]
pub struct Running {
    /// How Scheme classes lay out their slots
    #[arg(long, default_value = SlotPolicy::default().name(), value_parser = slots_parser())]
    slots: SlotPolicy,
    /// Stop the program after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    timeout: Duration,
    /// Change a limit: source-bytes, nesting, call-depth, engine-depth, heap-bytes, number-bits,
    /// output-bytes or trace-events
    #[arg(long, value_name = "NAME=NUMBER", value_parser = crate::limits::Setting::parse)]
    limit: Vec<crate::limits::Setting>,
}

#[derive(Args)]
pub struct Graph {
    #[command(flatten)]
    pub program: Program,
    /// What to draw [default: the model's first view]
    #[arg(long, value_parser = view_parser())]
    pub view: Option<View>,
    /// Draw the state after this many events of the trace [default: all of them]
    #[arg(long, value_name = "N")]
    pub step: Option<usize>,
    /// How to write the picture
    #[arg(long, default_value = "svg")]
    pub format: Format,
    /// Also draw the built-in types that the program does not name, such as Any
    #[arg(long)]
    pub builtins: bool,
    /// Draw only this type and its neighbours: a name, or a kind and a name, as in 'candidate R'
    #[arg(long, value_name = "NAME")]
    pub focus: Option<String>,
    /// Select this type, method or attribute, as a click or a search would
    #[arg(long, value_name = "NAME")]
    pub select: Option<String>,
    /// Open this group in the overview of a large program
    #[arg(long, value_name = "NAME")]
    pub open: Option<String>,
    /// Light the path of the answer about this expression, such as 'Dog.new.speak'
    #[arg(long, value_name = "EXPRESSION")]
    pub why: Option<String>,
    /// The pixels in which the picture is to be read. More give more detail [default: 820x475]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = parse_size)]
    pub size: Option<(u32, u32)>,
    /// The colours to draw in
    #[arg(long, default_value = "light")]
    pub theme: Theme,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub program: Program,
    /// What to ask about, such as 'Pet.new.speak' or 'Dog ~~ Pet'. It is evaluated when the program
    /// has ended [default: the program's failure]
    #[arg(group = "question")]
    pub expression: Option<String>,
    /// Ask about the call, type or error at this place in the file
    #[arg(long, group = "question", value_name = "LINE:COLUMN", value_parser = parse_position)]
    pub at: Option<Position>,
    /// Ask about this line of the program's output
    #[arg(long, group = "question", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub output_line: Option<u32>,
    /// Also say why it did not come to this class, role or candidate
    #[arg(long, value_name = "NAME", requires = "expression")]
    pub why_not: Option<String>,
}

/// Both count from 1. A column is a character.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Svg,
    Dot,
    Mermaid,
    Text,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Theme {
    Light,
    Dark,
}

impl Program {
    pub fn model(&self) -> Model {
        self.model.or_else(|| Model::from_extension(self.file.extension()?.to_str()?)).unwrap_or_default()
    }
}

impl Running {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.slots = self.slots;
        self.limit.iter().for_each(|setting| setting.apply(&mut options.limits));
        options
    }

    /// Gives `job` a function that says to go on until the timeout, which counts from now.
    pub fn within_limits<T: Send>(
        &self,
        limits: &Limits,
        job: impl FnOnce(&mut dyn FnMut() -> bool) -> T + Send,
    ) -> Result<T, String> {
        let started = Instant::now();
        crate::watch::over(limits, self.timeout, || job(&mut || started.elapsed() < self.timeout))
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above zero, such as 10 or 0.5")
}

fn parse_position(text: &str) -> Result<Position, &'static str> {
    let (line, column) =
        two_counts(text, ':').ok_or("expected a line and a column, each from 1, such as 12:5")?;
    Ok(Position { line: line as usize, column: column as usize })
}

fn parse_size(text: &str) -> Result<(u32, u32), &'static str> {
    two_counts(text, 'x').ok_or("expected a width and a height in pixels, such as 1600x1000")
}

fn two_counts(text: &str, separator: char) -> Option<(u32, u32)> {
    let count = |text: &str| text.parse().ok().filter(|&count| count > 0);
    text.split_once(separator).and_then(|(first, second)| count(first).zip(count(second)))
}

fn view_parser() -> impl TypedValueParser<Value = View> {
    PossibleValuesParser::new(View::ALL.iter().map(|view| view.name()))
        .try_map(|name| View::from_name(&name).ok_or("unknown view"))
}

pub fn model_parser() -> impl TypedValueParser<Value = Model> {
    PossibleValuesParser::new(Model::ALL.iter().map(|model| model.name()))
        .try_map(|name| Model::from_name(&name).ok_or("unknown model"))
}

fn slots_parser() -> impl TypedValueParser<Value = SlotPolicy> {
    PossibleValuesParser::new(SlotPolicy::ALL.iter().map(|policy| policy.name()))
        .try_map(|name| SlotPolicy::from_name(&name).ok_or("unknown slot policy"))
}
