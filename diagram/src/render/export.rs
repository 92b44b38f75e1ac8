//! DOT and Mermaid, for tools that do their own layout.

use crate::text::printable;
use crate::{Drawing, Kind, Node, Relation};

const FAILURE_COLOUR: &str = "#c62828";
/// By default Mermaid would break most rows of a node in two.
const MERMAID_SETTINGS: &str = "---\nconfig:\n  flowchart:\n    wrappingWidth: 600\n---\n";

impl Drawing {
    /// The graph at `step`, in Graphviz's language.
    pub fn to_dot(&self, step: usize) -> String {
        let mut dot = format!("digraph quadrinity {{\n  rankdir={};\n", self.direction());
        dot +=
            "  node [fontname=monospace, margin=\"0.25,0.1\"];\n  edge [fontname=monospace, fontsize=11];\n";
        let captions = self.captions(step);
        if !captions.is_empty() {
            dot += &format!("  label={};\n", dot_string(&captions, "\\l"));
        }
        let failure =
            |failed| if failed { format!(", color=\"{FAILURE_COLOUR}\", penwidth=2") } else { String::new() };
        for (index, node) in self.nodes_at(step) {
            let (label, shape) = (dot_string(&rows(node, step), "\\l"), dot_shape(node.kind));
            let (kind, failure) = (node.kind.name(), failure(node.has_failed(step)));
            dot += &format!("  n{index} [label={label}, class={kind}, shape={shape}{failure}];\n");
        }
        for (_, edge) in self.edges_at(step) {
            let style = match edge.relation {
                Relation::Does => ", style=dashed",
                Relation::Is => ", arrowhead=empty",
                _ => "",
            };
            let (label, failure) = (dot_string(&edge.label, "\\n"), failure(edge.has_failed(step)));
            dot += &format!("  n{} -> n{} [label={label}{style}{failure}];\n", edge.from, edge.to);
        }
        dot + "}\n"
    }

    /// The graph at `step`, as a Mermaid flowchart.
    pub fn to_mermaid(&self, step: usize) -> String {
        let mut chart = format!("{MERMAID_SETTINGS}flowchart {}\n", self.direction());
        let failure = format!("stroke:{FAILURE_COLOUR},stroke-width:3px");
        for (index, node) in self.nodes_at(step) {
            let (open, close) = mermaid_shape(node.kind);
            chart += &format!("  n{index}{open}{}{close}\n", mermaid_string(&rows(node, step)));
            if node.has_failed(step) {
                chart += &format!("  style n{index} {failure}\n");
            }
        }
        for (position, (_, edge)) in self.edges_at(step).enumerate() {
            let arrow = if edge.relation == Relation::Does { "-.->" } else { "-->" };
            chart += &format!("  n{} {arrow}|{}| n{}\n", edge.from, mermaid_string(&edge.label), edge.to);
            if edge.has_failed(step) {
                chart += &format!("  linkStyle {position} {failure}\n");
            }
        }
        let captions = self.captions(step);
        if !captions.is_empty() {
            chart +=
                &format!("  notes[{}]\n  style notes fill:none,stroke:none\n", mermaid_string(&captions));
        }
        chart
    }

    fn direction(&self) -> &'static str {
        if self.points_upward { "BT" } else { "TB" }
    }

    /// What the graph would mislead without: the failure, and what was collapsed.
    fn captions(&self, step: usize) -> Vec<String> {
        let failure = self.step(step).filter(|step| step.failed).map(|step| &step.sentence);
        failure.into_iter().chain(&self.notes).map(|sentence| printable(sentence)).collect()
    }
}

/// The text of a node, with punctuation in place of rules and columns.
fn rows(node: &Node, step: usize) -> Vec<String> {
    let mut rows: Vec<String> = node.lines[..2].iter().map(|line| line.text.clone()).collect();
    for (heading, part) in node.parts(step, |line| &line.text) {
        rows.push(format!("— {heading} —"));
        rows.extend(part);
    }
    rows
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
    let lines: Vec<String> = lines.iter().map(|line| line.chars().map(encode).collect()).collect();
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
