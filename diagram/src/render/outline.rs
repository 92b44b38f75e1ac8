//! A step of a diagram in words, for those who cannot see the picture.

use super::Scene;
use crate::sketch::card::{Card, Row};
use crate::text::printable;
use crate::{Form, Item, Level, Shape, View, members};
use std::fmt;

/// The tables of a long line of descent grow with its square.
const MOST_TABLES: usize = 300;

/// All that the picture at one step says. Displayed, it is an indented list in plain text.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub title: String,
    /// What led to this step, and the diagram's notes.
    pub sentences: Vec<String>,
    /// The shapes that have appeared.
    pub items: Vec<OutlineItem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OutlineItem {
    pub item: Item,
    /// As in `class C` or `candidate R (line 3)`.
    pub title: String,
    /// Whether the step concerns it.
    pub current: bool,
    pub failed: bool,
    /// Each heading on its card, open or not, with its rows. Nothing is shortened to fit a shape.
    pub parts: Vec<(String, Vec<String>)>,
    /// Each arrow that leaves it, as in `is class A`, with the type that it points at.
    pub arrows: Vec<(String, usize)>,
}

impl<'a> Scene<'a> {
    /// The text equivalent of the picture.
    pub fn outline(self) -> Outline {
        let sentences = self.step_sentence().into_iter().chain(self.notes().cloned());
        let items = self.shapes().map(|(index, shape)| self.outline_item(index, shape)).collect();
        Outline { title: self.title(), sentences: sentences.collect(), items }
    }

    fn outline_item(self, index: usize, shape: &Shape) -> OutlineItem {
        let (sketch, step) = (self.sketch, self.look.step);
        let arrows = self.arrows().filter(|(arrow, _)| arrow.from == index).map(|(arrow, edge)| {
            let (verb, asides) =
                edge.label.split_first().map_or(("to", &[][..]), |(verb, rest)| (verb, rest));
            let states = [
                (edge.has_failed(step), "failed"),
                (self.path().is_some() && self.is_edge_lit(arrow, edge), "lit"),
            ];
            let states = states.into_iter().filter_map(|(holds, state)| holds.then_some(state));
            let asides: Vec<&str> =
                asides.iter().map(|aside| aside.trim_matches(['(', ')'])).chain(states).collect();
            let target = &sketch.nodes[edge.to];
            (with_asides(format!("{verb} {}", title(&target.card)), &asides), target.listing)
        });
        let (title, mut parts) = match shape.item {
            Item::Node(node) if self.drawing.level == Level::Members => {
                (title(&sketch.nodes[node].card), parts(&members::card(sketch, node, step), step))
            }
            Item::Node(node) => (title(&sketch.nodes[node].card), parts(&sketch.nodes[node].card, step)),
            Item::Group(group) => {
                (format!("{} {}", sketch.groups[group].caption, sketch.groups[group].name), Vec::new())
            }
        };
        if shape.form == Form::Counts {
            let is_counted = |&node: &usize| {
                let (it, is_own) = (&sketch.nodes[node], shape.item == Item::Node(node));
                let is_listed = it.head == node || matches!(shape.item, Item::Node(_));
                is_listed && !is_own && !it.is_aside && it.card.step <= step && self.shows(shape, node)
            };
            let counted =
                (0..sketch.nodes.len()).filter(is_counted).map(|node| self::title(&sketch.nodes[node].card));
            parts.push(("stands for".into(), counted.collect()));
            parts.retain(|(_, rows)| !rows.is_empty());
        }
        let (current, failed) = (self.is_lit(shape), self.has_failed(shape));
        OutlineItem { item: shape.item, title, current, failed, parts, arrows: arrows.collect() }
    }

    /// The outline as plain text, with the table of flags if there is one. A page shows the members of
    /// one class at a time, but with none chosen this gives those of all.
    pub fn to_text(self) -> String {
        let (sketch, step, mut outline) = (self.sketch, self.look.step, self.outline());
        if self.drawing.level == Level::Members
            && self.look.selected.or(self.look.focus).or(self.look.answer).is_none()
        {
            let has_table = |&node: &usize| {
                let it = &sketch.nodes[node];
                it.card.kind != crate::Kind::Role && !it.is_aside && !it.builtin && it.card.step <= step
            };
            let item = |node| {
                self.outline_item(
                    0,
                    &Shape { item: Item::Node(node), ..self.drawing.shapes[0].without_text() },
                )
            };
            let classes: Vec<OutlineItem> =
                (0..sketch.nodes.len()).filter(has_table).take(MOST_TABLES).map(item).collect();
            if classes.len() == MOST_TABLES {
                outline.sentences.push(format!("No more than {MOST_TABLES} classes are listed at once."));
            }
            outline.items = if classes.is_empty() { outline.items } else { classes };
        }
        outline.sentences.extend(self.answer_sentences().cloned());
        let mut text = outline.to_string();
        for (index, row) in sketch.flag_table.iter().filter(|row| row.step <= step).enumerate() {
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

    pub(super) fn title(self) -> String {
        match self.sketch.view {
            View::LifeCycle => {
                format!("{} · {}", View::LifeCycle.title(), self.sketch.role_counts(self.look.step))
            }
            view => view.title().to_owned(),
        }
    }

    /// The question whose path is lit, and its verdict.
    pub(super) fn answer_sentences(self) -> impl Iterator<Item = &'a String> {
        let answer = self.look.answer.and_then(|answer| self.sketch.explanations.get(answer));
        answer.into_iter().flat_map(|answer| [&answer.title, &answer.verdict])
    }

    pub(super) fn step_sentence(self) -> Option<String> {
        let (sketch, step) = (self.sketch, self.look.step);
        Some(format!("Step {step} of {}. {}", sketch.last_step(), sketch.step(step)?.sentence))
    }
}

fn title(card: &Card) -> String {
    let mut words = card.caption.split(" · ");
    let title = format!("{} {}", words.next().unwrap_or_default(), card.whole_name());
    printable(&with_asides(title, &words.collect::<Vec<_>>()))
}

/// The rows under each heading at `step`, with punctuation in place of columns.
fn parts(card: &Card, step: usize) -> Vec<(String, Vec<String>)> {
    let text = |row: &Row| {
        let cells = row
            .cells()
            .filter(|cell| cell.is_shown(step))
            .map(|cell| printable(&cell.text) + if cell.lit_at.contains(&step) { " (now)" } else { "" });
        cells.collect::<Vec<_>>().join(" · ")
    };
    let parts = card
        .parts
        .iter()
        .map(|part| (printable(&part.heading), part.rows_at(step).map(text).collect::<Vec<_>>()));
    parts.filter(|(_, rows)| !rows.is_empty()).collect()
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
