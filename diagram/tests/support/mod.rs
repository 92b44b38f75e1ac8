//! Runs real programs and reads their diagrams.

#![allow(dead_code, reason = "each file of tests uses a part")]

pub mod invariants;
pub mod picture;

use quadrinity_core::{Model, Outcome, Question, Span};
use quadrinity_diagram::internal::{Element, Inspection, Node, Sketch, sketch};
use quadrinity_diagram::{Options, View};
use std::fs;
use std::path::{Path, PathBuf};

pub const SHOP: &str = include_str!("../../../tests/pictures/shop.raku");
pub const LIBRARY: &str = include_str!("../../../tests/pictures/library.raku");

/// The views of a Raku run that draw shapes and arrows.
pub const GRAPHS: [View; 4] = [View::LifeCycle, View::Archetypes, View::Concretizations, View::Hierarchy];

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The programs of `model` at or under `path`.
pub fn programs(path: &Path, model: Model) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => {
            let mut paths: Vec<_> =
                entries.flat_map(|entry| programs(&entry.unwrap().path(), model)).collect();
            paths.sort();
            paths
        }
        Err(_) if path.extension().is_some_and(|extension| extension == model.extension()) => {
            vec![path.to_owned()]
        }
        Err(_) => Vec::new(),
    }
}

pub fn run(source: &str) -> Outcome {
    run_on(Model::Raku, source)
}

pub fn run_on(model: Model, source: &str) -> Outcome {
    ask(model, source, None)
}

pub fn ask(model: Model, source: &str, question: Option<Question>) -> Outcome {
    let mut options = quadrinity_core::Options::default();
    (options.model, options.trace, options.question) = (model, true, question);
    quadrinity_core::run(source, &options, &mut || true)
}

pub fn view(source: &str, view: View) -> Sketch {
    view_on(Model::Raku, source, view)
}

pub fn view_on(model: Model, source: &str, view: View) -> Sketch {
    sketch(&run_on(model, source), source, &Options::new(view))
}

pub fn text_at(source: &str, span: Span) -> &str {
    &source[span.start as usize..span.end as usize]
}

/// `count` of `items`, or all if there are fewer.
pub fn sample<T>(random: &mut fastrand::Rng, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    random.shuffle(&mut items);
    items.truncate(count);
    items
}

/// Six namespaces of 50 types each, whose long names differ only in their middles.
pub fn three_hundred_types() -> String {
    let mut source = String::new();
    for area in ["Billing", "Shipping", "Catalogue", "Accounts", "Reporting", "Support"] {
        for thing in ["Invoice", "Receipt", "Refund", "Voucher", "Statement"] {
            let name =
                |part: &str| format!("Acme::Enterprise::{area}::Customer{thing}{part}ProcessingService");
            source += &format!("role {} {{ method audit {{ }} }}\n", name("Audited"));
            source += &format!("class {} does {} {{ }}\n", name("Base"), name("Audited"));
            for part in ["Daily", "Weekly", "Monthly", "Yearly", "V1", "V2", "Draft", "Final"] {
                source += &format!("class {} is {} {{ }}\n", name(part), name("Base"));
            }
        }
    }
    source
}

pub fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attributes.iter().find(|(found, _)| *found == name).map(|(_, value)| value.as_str())
}

/// The elements that have a `data-kind`.
pub fn drawn_nodes(element: &Element) -> Vec<&Element> {
    match attribute(element, "data-kind") {
        Some(_) => vec![element],
        None => element.children.iter().flat_map(drawn_nodes).collect(),
    }
}

pub fn title(node: &Node) -> String {
    format!("{} {}", node.card.kind.name(), node.card.whole_name())
}

/// The nodes that the view has a part for.
pub fn titles(sketch: &Sketch) -> Vec<String> {
    sketch.nodes.iter().filter(|node| !node.is_aside).map(title).collect()
}

#[track_caller]
pub fn node<'a>(sketch: &'a Sketch, wanted: &str) -> &'a Node {
    let found = sketch.nodes.iter().find(|node| !node.is_aside && title(node) == wanted);
    found.unwrap_or_else(|| panic!("no {wanted} among {:?}", titles(sketch)))
}

#[track_caller]
pub fn inspection<'a>(sketch: &'a Sketch, wanted: &str) -> &'a Inspection {
    &sketch.types[node(sketch, wanted).listing].inspection
}

/// The headings and rows of a node's card at the end of the run, with a bar between cells.
#[track_caller]
pub fn rows(sketch: &Sketch, wanted: &str) -> Vec<String> {
    let (step, mut rows) = (sketch.last_step(), Vec::new());
    for part in &node(sketch, wanted).card.parts {
        rows.push(part.heading.clone());
        rows.extend(part.rows_at(step).map(|row| {
            let cells = row.cells().filter(|cell| cell.is_shown(step));
            cells.map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" | ")
        }));
    }
    rows
}

pub fn edges(sketch: &Sketch) -> Vec<String> {
    let title = |index: usize| title(&sketch.nodes[index]);
    let edges = sketch.edges.iter();
    edges.map(|edge| format!("{} ({}) {}", title(edge.from), edge.label.join(", "), title(edge.to))).collect()
}

#[track_caller]
pub fn assert_has(all: &[String], wanted: &[&str]) {
    for each in wanted {
        assert!(all.iter().any(|found| found == each), "no {each:?} among {all:#?}");
    }
}
