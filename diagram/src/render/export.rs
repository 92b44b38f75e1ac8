//! DOT and Mermaid, for tools that do their own layout.

use super::Scene;
use crate::geometry::SIDE_PADDING;
use crate::text::printable;
use crate::{Kind, Level, LineStyle, Relation, Shape};

/// By default Mermaid would break most rows of a node in two.
const MERMAID_SETTINGS: &str = "  flowchart:\n    wrappingWidth: 600\n";

impl Scene<'_> {
    /// The graph in Graphviz's language.
    pub fn to_dot(self) -> String {
        let mut dot = format!("digraph quadrinity {{\n  rankdir={};\n", self.direction());
        dot +=
            "  node [fontname=monospace, margin=\"0.25,0.1\"];\n  edge [fontname=monospace, fontsize=11];\n";
        if self.look.is_dark {
            let ink = "color=\"#c3cde0\", fontcolor=\"#e8ebf2\"";
            dot += &format!("  graph [bgcolor=\"#171a21\", {ink}];\n  node [{ink}];\n  edge [{ink}];\n");
        }
        let captions = self.captions();
        if !captions.is_empty() {
            dot += &format!("  label={};\n", dot_string(&captions, "\\l"));
        }
        let stroke = |colour: Option<&str>| {
            colour.map(|it| format!(", color=\"{it}\", penwidth=2")).unwrap_or_default()
        };
        for (index, shape) in self.shapes() {
            let (label, outline) = (dot_string(&self.rows(shape), "\\l"), dot_shape(shape.kind));
            let stroke = stroke(self.colour(self.has_failed(shape), self.is_lit(shape)));
            dot += &format!(
                "  n{index} [label={label}, class={}, shape={outline}{stroke}];\n",
                shape.kind.name()
            );
        }
        for (arrow, edge) in self.arrows() {
            let style = match edge.relation {
                Relation::Does => ", style=dashed",
                Relation::Is => ", arrowhead=empty",
                _ => "",
            };
            let stroke = stroke(self.colour(edge.has_failed(self.look.step), self.is_edge_lit(arrow, edge)));
            let label = dot_string(&edge.label, "\\n");
            dot += &format!("  n{} -> n{} [label={label}{style}{stroke}];\n", arrow.from, arrow.to);
        }
        dot + "}\n"
    }

    /// The graph as a Mermaid flowchart.
    pub fn to_mermaid(self) -> String {
        let theme = if self.look.is_dark { "  theme: dark\n" } else { "" };
        let mut chart =
            format!("---\nconfig:\n{theme}{MERMAID_SETTINGS}---\nflowchart {}\n", self.direction());
        for (index, shape) in self.shapes() {
            let (open, close) = mermaid_shape(shape.kind);
            chart += &format!("  n{index}{open}{}{close}\n", mermaid_string(&self.rows(shape)));
            if let Some(colour) = self.colour(self.has_failed(shape), self.is_lit(shape)) {
                chart += &format!("  style n{index} stroke:{colour},stroke-width:3px\n");
            }
        }
        for (position, (arrow, edge)) in self.arrows().enumerate() {
            let line = if edge.relation == Relation::Does { "-.->" } else { "-->" };
            chart += &format!("  n{} {line}|{}| n{}\n", arrow.from, mermaid_string(&edge.label), arrow.to);
            if let Some(colour) = self.colour(edge.has_failed(self.look.step), self.is_edge_lit(arrow, edge))
            {
                chart += &format!("  linkStyle {position} stroke:{colour},stroke-width:3px\n");
            }
        }
        let captions = self.captions();
        if !captions.is_empty() {
            chart +=
                &format!("  notes[{}]\n  style notes fill:none,stroke:none\n", mermaid_string(&captions));
        }
        chart
    }

    fn direction(self) -> &'static str {
        if self.sketch.manner.points_upward { "BT" } else { "TB" }
    }

    /// The colour of a stroke that stands out.
    fn colour(self, has_failed: bool, is_lit: bool) -> Option<&'static str> {
        let failure = if self.look.is_dark { "#ff6b62" } else { "#c62828" };
        if has_failed { Some(failure) } else { is_lit.then_some("#d9a400") }
    }

    /// What the graph would mislead without: the failure, what was left out, and why a path is lit.
    fn captions(self) -> Vec<String> {
        let failure = self.sketch.step(self.look.step).filter(|step| step.failed).map(|step| &step.sentence);
        failure
            .into_iter()
            .chain(self.notes())
            .chain(self.answer_sentences())
            .map(|sentence| printable(sentence))
            .collect()
    }

    /// The text of a shape, with punctuation in place of rules and columns.
    fn rows(self, shape: &Shape) -> Vec<String> {
        let is_captioned = shape.lines[0].style == LineStyle::Caption;
        let mut rows = if is_captioned { Vec::new() } else { vec![shape.kind.name().to_owned()] };
        if self.drawing.level == Level::Members {
            rows.extend(shape.lines[..2].iter().map(|line| line.text.clone()));
            for (heading, part) in self.outline().items.into_iter().flat_map(|item| item.parts) {
                rows.push(format!("— {heading} —"));
                rows.extend(part);
            }
            return rows;
        }
        let mut is_in_part = false;
        for line in shape.lines.iter().filter(|line| line.is_shown(self.look.step)) {
            let text = format!("{}{}", line.text, if self.is_marked(line) { " (now)" } else { "" });
            is_in_part |= line.style == LineStyle::Heading;
            match (line.style, rows.last_mut()) {
                (LineStyle::Heading, _) => rows.push(format!("— {text} —")),
                (LineStyle::Shape(kind), _) => {
                    rows.push(text.parse().map_or(text, |count| kind.counted(count)))
                }
                (_, Some(row)) if is_in_part && line.offset.x > SIDE_PADDING => *row += &format!(" · {text}"),
                _ => rows.push(text),
            }
        }
        rows
    }
}

fn dot_string(lines: &[String], line_end: &str) -> String {
    // Graphviz reads entities even in plain strings.
    let escape =
        |line: &String| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;") + line_end;
    format!("\"{}\"", lines.iter().map(escape).collect::<String>())
}

/// Mermaid looks for Markdown, HTML, icons and mathematics in labels, so all punctuation is encoded.
fn mermaid_string(lines: &[String]) -> String {
    let encode = |character: char| match character {
        _ if character.is_ascii_punctuation() => format!("#{};", character as u32),
        _ => character.to_string(),
    };
    // Mermaid breaks a line at `\n` even when that is spelled in entities, so an unseen joiner goes between the two.
    let encoded = |line: &String| line.replace("\\n", "\\\u{2060}n").chars().map(encode).collect();
    let lines: Vec<String> = lines.iter().map(encoded).collect();
    format!("\"{}\"", lines.join("<br>"))
}

fn dot_shape(kind: Kind) -> &'static str {
    match kind {
        Kind::Group => "folder",
        Kind::Candidate => "note",
        Kind::Currying => "hexagon",
        Kind::Concretization => "box, style=rounded",
        Kind::Class => "box, style=bold",
        Kind::Enum => "box, peripheries=2",
        Kind::Subset => "invtrapezium",
        Kind::Definite => "octagon",
        Kind::Coercion => "cds",
        Kind::Generic => "box, style=\"rounded,dashed\"",
        Kind::Native => "parallelogram",
        Kind::Module => "component",
        Kind::Package => "tab",
        Kind::Custom => "trapezium",
        Kind::Role => "box, style=rounded, peripheries=2",
        Kind::Prototype => "house",
        Kind::Object => "ellipse",
        Kind::Pmc => "box3d",
        Kind::Proxy => "box, style=dashed",
        Kind::Method => "cds",
        Kind::Function => "invhouse",
        Kind::Lookup => "invtrapezium",
        Kind::Iterator => "rarrow",
        Kind::Autoloader => "septagon",
        Kind::Descriptor => "signature",
        Kind::Layout => "box, style=diagonals",
        Kind::Collapsed => "box, style=dotted",
    }
}

/// Mermaid has fewer shapes than there are kinds. Each label starts with its kind.
fn mermaid_shape(kind: Kind) -> (&'static str, &'static str) {
    match kind {
        Kind::Group => ("[(", ")]"),
        Kind::Candidate | Kind::Coercion | Kind::Method | Kind::Iterator => (">", "]"),
        Kind::Currying | Kind::Definite | Kind::Function | Kind::Autoloader => ("{{", "}}"),
        Kind::Concretization | Kind::Role => ("(", ")"),
        Kind::Enum | Kind::Module | Kind::Package | Kind::Pmc | Kind::Layout => ("[[", "]]"),
        Kind::Subset => ("[\\", "/]"),
        Kind::Generic | Kind::Object => ("([", "])"),
        Kind::Native | Kind::Proxy => ("[/", "/]"),
        Kind::Custom => ("[/", "\\]"),
        Kind::Descriptor | Kind::Lookup => ("[\\", "\\]"),
        Kind::Class | Kind::Prototype | Kind::Collapsed => ("[", "]"),
    }
}
