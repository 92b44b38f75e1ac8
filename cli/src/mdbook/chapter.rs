//! Runs a chapter's examples, and puts HTML in their place or reports them.

use super::blocks::{self, Block};
use super::marks::Marks;
use super::{Settings, html};
use crate::report;
use crate::source::Source;
use quadrinity_core::{Diagnostic, Outcome, Status};
use quadrinity_diagram::internal::with_scene;
use std::path::Path;
use std::time::Instant;

pub struct Chapter<'a> {
    /// Its Markdown, as earlier preprocessors left it.
    pub content: &'a str,
    /// Where its author wrote it, from the book's root.
    pub file: &'a Path,
    pub settings: &'a Settings,
}

/// Why an example cannot go into the book.
struct Fault {
    message: String,
    diagnostics: Vec<Diagnostic>,
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self { message, diagnostics: Vec::new() }
    }
}

impl Chapter<'_> {
    /// The new Markdown, or how many examples were reported as broken.
    pub fn expand(&self) -> Result<String, usize> {
        let blocks = blocks::find(self.content);
        let (mut expanded, mut copied, mut broken) = (String::new(), 0, 0);
        let mut page = html::Page::new(self.settings.embed.clone());
        for (index, block) in blocks.iter().enumerate() {
            expanded += &self.content[copied..block.range.start];
            copied = block.range.end;
            match self.example(block, &mut page) {
                Ok(line) => expanded += &line,
                Err(fault) => {
                    self.report(&blocks, index, fault);
                    broken += 1;
                }
            }
        }
        if broken > 0 { Err(broken) } else { Ok(expanded + &self.content[copied..]) }
    }

    fn example(&self, block: &Block, page: &mut html::Page) -> Result<String, Fault> {
        let marks = Marks::parse(&block.info)?;
        let outcome = self.run(&block.code, &marks)?;
        let last_step = outcome.events.len();
        let step = marks.step.unwrap_or(last_step);
        if step > last_step {
            return Err(format!("there is no step {step}: this example's run from 0 to {last_step}").into());
        }
        if marks.live {
            let unset = "a live example needs the address of embed.js: \
                set 'embed' under [preprocessor.quadrinity] in book.toml";
            return page.live(&block.code, &marks).ok_or_else(|| unset.to_owned().into());
        }
        let options = quadrinity_diagram::Options::new(marks.view.unwrap_or_default());
        let diagram = quadrinity_diagram::diagram(&outcome, &block.code, &options);
        Ok(with_scene(&diagram, step, |scene| page.picture(&block.code, &marks, &outcome, scene)))
    }

    fn run(&self, code: &str, marks: &Marks) -> Result<Outcome, Fault> {
        let mut options = quadrinity_core::Options::default();
        options.trace = true;
        options.model = marks.model;
        options.slots = marks.slots.unwrap_or_default();
        let started = Instant::now();
        let timeout = self.settings.timeout;
        let outcome = crate::watch::over(&options.limits, timeout, || {
            quadrinity_core::run(code, &options, &mut || started.elapsed() < timeout)
        })?;
        let message = match (outcome.status, marks.should_fail) {
            (Status::Success, false) | (Status::Failed | Status::LimitReached, true) => return Ok(outcome),
            (Status::Success, true) => "this example is marked should_fail, but it ran to its end",
            (Status::Failed | Status::LimitReached, false) => {
                "this example failed; if it is meant to, mark it should_fail"
            }
            // The real implementation might run it, so this is not the failure that its author means.
            _ => "this example uses something that is not supported",
        };
        Err(Fault { message: message.to_owned(), diagnostics: outcome.diagnostics })
    }

    /// `{{#include}}` has already moved the lines of `content`, so places are given in the author's file.
    fn report(&self, blocks: &[Block], index: usize, Fault { message, diagnostics }: Fault) {
        let block = &blocks[index];
        let name = self.file.display().to_string();
        let text = std::fs::read_to_string(self.settings.root.join(self.file)).unwrap_or_default();
        let written = blocks::find(&text);
        let original = if written.len() == blocks.len() {
            written.get(index)
        } else {
            written.iter().find(|other| other.info == block.info && other.code == block.code)
        };
        let (file, placed) = match original {
            Some(original) => (Source { name, text }, original),
            None => (Source { name: name + " (with its includes)", text: self.content.to_owned() }, block),
        };

        let line = file.text[..placed.range.start].split('\n').count();
        report::error(&format!("{}:{line}: {message}", file.name));
        if placed.code != block.code {
            let name = format!("the example at {}:{line}", file.name);
            let included = Source { name, text: block.code.clone() };
            return diagnostics.iter().for_each(|diagnostic| report::diagnostic(diagnostic, &included, &[]));
        }
        for mut diagnostic in diagnostics {
            let related = diagnostic.related.iter_mut().map(|label| &mut label.span);
            diagnostic.span.iter_mut().chain(related).for_each(|span| *span = placed.locate(*span));
            report::diagnostic(&diagnostic, &file, &[]);
        }
    }
}
