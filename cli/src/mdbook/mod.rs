//! The mdBook preprocessor. mdBook sends `[context, book]` as JSON and takes the book back. Only the
//! chapters' text is touched, so fields that other versions of mdBook add pass through.

mod blocks;
mod chapter;
mod html;
mod marks;

use crate::{Exit, Refusal};
use chapter::Chapter;
use clap::{Args, Subcommand};
use serde_json::Value;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

const SET_UP: &str = "mdBook runs this command once book.toml has the lines\n\
    [preprocessor.quadrinity]\ncommand = \"quadrinity mdbook\"";

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    query: Option<Query>,
    /// Stop each example after this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = crate::arguments::parse_seconds)]
    timeout: Duration,
}

#[derive(Subcommand)]
enum Query {
    /// Tell mdBook, by the exit status, whether its renderer can show examples
    Supports { renderer: String },
}

/// What holds for the whole book.
struct Settings {
    root: PathBuf,
    /// The folder of the chapters, from `root`.
    sources: PathBuf,
    /// The address of `embed.js`.
    embed: Option<String>,
    timeout: Duration,
}

pub fn execute(arguments: &Arguments) -> Result<Exit, Refusal> {
    if let Some(Query::Supports { renderer }) = &arguments.query {
        // mdBook takes the status 1 for "no".
        return Ok(if renderer == "html" { Exit::Success } else { Exit::ProgramFailed });
    }
    if io::stdin().is_terminal() {
        return Err(Refusal::bad_usage(SET_UP.to_owned()));
    }
    let not_a_book = |why: &str| Refusal::bad_usage(format!("the input is not a book ({why})\n{SET_UP}"));
    let (context, mut book): (Value, Value) =
        serde_json::from_reader(io::stdin().lock()).map_err(|error| not_a_book(&error.to_string()))?;
    let settings = Settings::read(&context, arguments.timeout)?;

    // mdBook 0.4 calls them sections.
    let key = if book.get("sections").is_some() { "sections" } else { "items" };
    let items = book.get_mut(key).ok_or_else(|| not_a_book("it has no chapters"))?;
    match expand(items, &settings) {
        0 => crate::print(&book.to_string()).map(|()| Exit::Success),
        1 => Err(Refusal { exit: Exit::ProgramFailed, message: "1 example is broken".to_owned() }),
        broken => {
            Err(Refusal { exit: Exit::ProgramFailed, message: format!("{broken} examples are broken") })
        }
    }
}

impl Settings {
    fn read(context: &Value, timeout: Duration) -> Result<Self, Refusal> {
        let text = |pointer| context.pointer(pointer).and_then(Value::as_str);
        let embed = context.pointer("/config/preprocessor/quadrinity/embed").map(|address| {
            let problem = "'embed' in book.toml must be the address of embed.js, in quotes";
            address.as_str().map(str::to_owned).ok_or_else(|| Refusal::bad_usage(problem.to_owned()))
        });
        Ok(Self {
            root: text("/root").unwrap_or(".").into(),
            sources: text("/config/book/src").unwrap_or("src").into(),
            embed: embed.transpose()?,
            timeout,
        })
    }
}

/// Replaces the examples under `items`, and counts the broken ones. The JSON parser bounds the depth.
fn expand(items: &mut Value, settings: &Settings) -> usize {
    let chapters = items.as_array_mut().into_iter().flatten().filter_map(|item| item.get_mut("Chapter"));
    let mut broken = 0;
    for fields in chapters {
        let text = |key: &str| fields.get(key).and_then(Value::as_str);
        // A draft has no path, and a chapter that another preprocessor made has no source.
        if let (Some(content), Some(path)) = (text("content"), text("path")) {
            let file = settings.sources.join(text("source_path").unwrap_or(path));
            match (Chapter { content, file: &file, settings }).expand() {
                Ok(expanded) => fields["content"] = expanded.into(),
                Err(count) => broken += count,
            }
        }
        broken += fields.get_mut("sub_items").map_or(0, |items| expand(items, settings));
    }
    broken
}
