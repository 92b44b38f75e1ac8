//! Runs real programs and reads their diagrams.

#![allow(dead_code, reason = "each file of tests uses a part")]

use quadrinity_core::{Model, Outcome};
use quadrinity_diagram::internal::{Drawing, Element, Node, drawing};
use quadrinity_diagram::{Options, View};
use std::fs;
use std::path::{Path, PathBuf};

pub fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

/// The programs of `model` at or under `path`.
pub fn programs(path: &Path, model: Model) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| programs(&entry.unwrap().path(), model)).collect(),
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
    let mut options = quadrinity_core::Options::default();
    (options.model, options.trace) = (model, true);
    quadrinity_core::run(source, &options, &mut || true)
}

pub fn view(source: &str, view: View) -> Drawing {
    drawing(&run(source), source, &Options::new(view))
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
    format!("{} {}", node.kind.name(), node.lines[1].text)
}

pub fn node<'a>(picture: &'a Drawing, wanted: &str) -> &'a Node {
    let titles: Vec<_> = picture.nodes.iter().map(title).collect();
    let found = titles.iter().position(|title| title == wanted);
    &picture.nodes[found.unwrap_or_else(|| panic!("no {wanted} among {titles:?}"))]
}

/// The text under a node's name, with a bar between columns.
pub fn rows(picture: &Drawing, wanted: &str) -> Vec<String> {
    let rows = node(picture, wanted).lines[2..].chunk_by(|one, other| one.offset.y == other.offset.y);
    rows.map(|row| row.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" | ")).collect()
}

pub fn edges(picture: &Drawing) -> Vec<String> {
    let title = |index: usize| title(&picture.nodes[index]);
    picture
        .edges
        .iter()
        .map(|edge| format!("{} ({}) {}", title(edge.from), edge.label.join(", "), title(edge.to)))
        .collect()
}

#[track_caller]
pub fn assert_has(all: &[String], wanted: &[&str]) {
    for each in wanted {
        assert!(all.iter().any(|found| found == each), "no {each:?} among {all:#?}");
    }
}
