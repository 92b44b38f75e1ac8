//! A step of a diagram in words, for those who cannot see the picture.

use crate::geometry::SIDE_PADDING;
use crate::text::printable;
use crate::{Drawing, Line, LineStyle, Node, View};
use std::fmt;

/// All that the picture at one step says. Displayed, it is an indented list in plain text.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub title: String,
    /// What led to this step, and the diagram's notes.
    pub sentences: Vec<String>,
    /// The nodes that have appeared.
    pub items: Vec<OutlineItem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutlineItem {
    pub node: usize,
    /// As in `class C` or `candidate R (line 3)`.
    pub title: String,
    /// Whether the step concerns it.
    pub current: bool,
    pub failed: bool,
    /// Each heading on the node, with its rows. No name is shortened to fit a shape.
    pub parts: Vec<(String, Vec<String>)>,
    /// Each arrow that leaves it, as in `is class A`, with the node that it points at.
    pub arrows: Vec<(String, usize)>,
}

impl Drawing {
    /// The text equivalent of the picture at `step`.
    pub fn outline(&self, step: usize) -> Outline {
        let current = self.step(step);
        let item = |(index, node): (usize, &Node)| {
            let arrows = self.edges_at(step).filter(|(_, edge)| edge.from == index).map(|(_, edge)| {
                let (verb, asides) =
                    edge.label.split_first().map_or(("to", &[][..]), |(verb, rest)| (verb, rest));
                let asides = asides.iter().map(|aside| aside.trim_matches(['(', ')']));
                let asides: Vec<&str> = asides.chain(edge.has_failed(step).then_some("failed")).collect();
                (with_asides(format!("{verb} {}", self.nodes[edge.to].title()), &asides), edge.to)
            });
            OutlineItem {
                node: index,
                title: node.title(),
                current: current.is_some_and(|current| current.nodes.contains(&index)),
                failed: node.has_failed(step),
                parts: node.parts(step, |line| line.whole.as_ref().unwrap_or(&line.text)),
                arrows: arrows.collect(),
            }
        };
        let sentences = self.step_sentence(step).into_iter().chain(self.notes.iter().cloned());
        Outline {
            title: self.title(step),
            sentences: sentences.collect(),
            items: self.nodes_at(step).map(item).collect(),
        }
    }

    /// The outline of `step` as plain text, with the table of flags if there is one.
    pub fn to_text(&self, step: usize) -> String {
        let mut text = self.outline(step).to_string();
        for (index, row) in self.flag_table.iter().filter(|row| row.step <= step).enumerate() {
            let flags = row.raised.iter().map(|flag| {
                format!(
                    "{}{}",
                    flag.name(),
                    if row.passed_through.contains(flag) { " (shows through)" } else { "" }
                )
            });
            let flags =
                if row.raised.is_empty() { "none".to_owned() } else { flags.collect::<Vec<_>>().join(", ") };
            text += if index == 0 { "\nFlags\n" } else { "" };
            text += &format!("  {} {}: {flags}\n", row.kind.name(), printable(&row.name));
        }
        text
    }

    pub(super) fn title(&self, step: usize) -> String {
        match self.view {
            View::LifeCycle => format!("{} · {}", self.view.title(), self.role_counts(step)),
            _ => self.view.title().to_owned(),
        }
    }

    pub(super) fn step_sentence(&self, step: usize) -> Option<String> {
        Some(format!("Step {step} of {}. {}", self.last_step(), self.step(step)?.sentence))
    }
}

impl Node {
    fn title(&self) -> String {
        let [caption, name] =
            [0, 1].map(|index| &self.lines[index]).map(|line| line.whole.as_ref().unwrap_or(&line.text));
        let mut words = caption.split(" · ");
        with_asides(format!("{} {name}", words.next().unwrap_or_default()), &words.collect::<Vec<_>>())
    }

    /// The rows under each heading at `step`, with punctuation in place of columns.
    pub(super) fn parts(&self, step: usize, text: fn(&Line) -> &String) -> Vec<(String, Vec<String>)> {
        let mut parts: Vec<(String, Vec<String>)> = Vec::new();
        for line in self.lines[2..].iter().filter(|line| line.is_shown(step)) {
            if line.style == LineStyle::Heading {
                parts.push((text(line).clone(), Vec::new()));
            } else if let Some((_, rows)) = parts.last_mut() {
                let text =
                    format!("{}{}", text(line), if line.lit_at.contains(&step) { " (now)" } else { "" });
                match rows.last_mut() {
                    Some(row) if line.offset.x > SIDE_PADDING => *row += &format!(" · {text}"),
                    _ => rows.push(text),
                }
            }
        }
        parts
    }
}

fn with_asides(text: String, asides: &[&str]) -> String {
    if asides.is_empty() { text } else { format!("{text} ({})", asides.join(", ")) }
}

impl fmt::Display for Outline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in [&self.title].into_iter().chain(&self.sentences) {
            writeln!(formatter, "{}", printable(line))?;
        }
        for item in &self.items {
            writeln!(formatter, "\n{}{}", item.title, if item.failed { " (failed)" } else { "" })?;
            for (arrow, _) in &item.arrows {
                writeln!(formatter, "  {arrow}")?;
            }
            for (heading, rows) in &item.parts {
                writeln!(formatter, "  {heading}:")?;
                rows.iter().try_for_each(|row| writeln!(formatter, "    {row}"))?;
            }
        }
        Ok(())
    }
}
