//! What must hold of every picture, checked on every example, case and large program.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::internal::{Drawing, Element, drawing};
use quadrinity_diagram::{Options, View};
use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs, iter};
use support::{attribute, drawn_nodes, programs, root, run_on, view};
use unicode_width::UnicodeWidthStr;

/// The advance of DejaVu Sans Mono and Menlo, the widest fonts in the stylesheet, in ems.
const ADVANCE: f32 = 0.6021;
/// How far a shape may cut into its box at the sides.
const DEEPEST_CUT: f32 = 12.0;

#[test]
fn the_examples_are_laid_out_cleanly() {
    check_programs(&root().join("static/examples"));
}

#[test]
fn the_cases_are_laid_out_cleanly() {
    check_programs(&root().join("tests/cases/raku"));
}

#[test]
fn further_cases_are_laid_out_cleanly() {
    check_programs(&root().join("tests/cases/parrot"));
    check_programs(&root().join("tests/cases/scheme"));
    let folders = env::var_os("QUADRINITY_CASES").unwrap_or_default();
    for folder in env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()) {
        check_programs(&root().join(folder));
    }
}

#[test]
fn large_programs_are_laid_out_cleanly() {
    for name in ["classes", "chain", "diamonds"] {
        check_programs(&root().join(format!("bench/{name}.raku")));
    }
}

#[test]
fn large_programs_fit_a_laptops_pane_at_half_size_or_more() {
    for name in ["classes", "chain", "diamonds"] {
        let source = fs::read_to_string(root().join(format!("bench/{name}.raku"))).unwrap();
        for &each in View::of(Model::Raku) {
            let picture = view(&source, each);
            let pane_width = if picture.flag_table.is_empty() { 860.0 } else { 400.0 };
            let scale = (pane_width / picture.width).min(550.0 / picture.height);
            assert!(scale >= 0.5, "{name}'s {each:?} is shown at {scale}");
        }
    }
}

#[test]
fn wide_characters_and_long_names_fit_their_nodes() {
    let long = "VeryLong".repeat(40);
    let source = format!(
        "role 役割[$挨拶] {{ method こんにちは {{ }} }}; role {long}End {{ method {long} {{ }} }}
         class 型 does 役割['👩‍👩‍👧‍👧 こんにちは'] does {long}End {{ }}"
    );
    for &each in View::of(Model::Raku) {
        let picture = view(&source, each);
        // Two columns of text at most, where the name alone would take 2,900.
        assert!(picture.nodes.iter().all(|node| node.width < 620.0));
        let texts = || picture.nodes.iter().flat_map(|node| &node.lines).map(|line| &line.text);
        assert!(texts().any(|text| text.contains("役割")));
        assert!(texts().any(|text| text.contains('…') && text.contains("End")));
        check(&picture, "wide and long names");
    }
}

fn check_programs(path: &Path) {
    let mut node_count = 0;
    for (model, program) in
        Model::ALL.iter().flat_map(|&model| iter::repeat(model).zip(programs(path, model)))
    {
        let source = fs::read_to_string(&program).unwrap();
        let outcome = run_on(model, &source);
        let mut with_builtins = Options::new(View::of(model)[0]);
        with_builtins.builtins = true;
        for options in View::of(model).iter().map(|&view| Options::new(view)).chain([with_builtins]) {
            let picture = drawing(&outcome, &source, &options);
            check(&picture, &format!("{} with {options:?}", program.display()));
            node_count += picture.nodes.len();
        }
    }
    assert!(node_count > 0, "nothing was drawn for {}", path.display());
}

#[derive(Clone, Copy, Debug)]
struct Area {
    left: f32,
    top: f32,
    right: f32,
    bottom: f32,
}

impl Area {
    fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn contains(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }
}

fn check(picture: &Drawing, what: &str) {
    let drawing = picture.draw(picture.last_step(), None);
    let nodes: Vec<Area> = picture
        .nodes
        .iter()
        .map(|node| Area::new(node.position.x, node.position.y, node.width, node.height))
        .collect();
    assert_eq!(drawn_nodes(&drawing).len(), nodes.len(), "{what}: a node never appears");

    let mut boxes = nodes.clone();
    boxes.extend(drawing.children[1].children.iter().map(|label| label_area(label, what)));
    assert_apart_within(&boxes, Area::new(0.0, 0.0, picture.width, picture.height), what);

    for (node, drawn) in picture.nodes.iter().zip(drawn_nodes(&drawing)) {
        let lines = drawn.children.iter().filter(|child| child.tag == "text");
        let lasting = node.lines.iter().filter(|line| line.until.is_none()).count();
        let lines: Vec<Area> = lines.take(lasting).map(text_area).collect();
        assert_eq!(lines.len(), lasting, "{what}: a line never appears");
        assert_apart_within(
            &lines,
            Area::new(DEEPEST_CUT, 0.0, node.width - 2.0 * DEEPEST_CUT, node.height),
            what,
        );
    }
    check_edges(picture, &nodes, what);
    check_steps(picture, what);
}

fn assert_apart_within(areas: &[Area], bounds: Area, what: &str) {
    for (index, area) in areas.iter().enumerate() {
        assert!(bounds.contains(*area), "{what}: {area:?} is clipped by {bounds:?}");
        let overlapping = areas[..index].iter().find(|other| other.overlaps(*area));
        assert!(overlapping.is_none(), "{what}: {area:?} overlaps {overlapping:?}");
    }
}

fn number(element: &Element, name: &str) -> f32 {
    attribute(element, name).unwrap().parse().unwrap()
}

fn text_area(text: &Element) -> Area {
    let size = number(text, "font-size");
    let width = text.text.as_ref().unwrap().width() as f32 * size * ADVANCE;
    Area::new(number(text, "x"), number(text, "y") - 0.85 * size, width, 1.1 * size)
}

fn label_area(label: &Element, what: &str) -> Area {
    let [backing, lines @ ..] = &label.children[..] else { panic!("{what}: an empty label") };
    let [left, top, width, height] = ["x", "y", "width", "height"].map(|name| number(backing, name));
    let centered = |area: Area| Area { left: -area.right / 2.0, right: area.right / 2.0, ..area };
    let lines: Vec<Area> = lines.iter().map(|line| centered(text_area(line))).collect();
    assert_apart_within(&lines, Area::new(left, top, width, height), what);

    let offset =
        attribute(label, "transform").unwrap().trim_start_matches("translate(").trim_end_matches(')');
    let (x, y) = offset.split_once(' ').unwrap();
    Area::new(x.parse::<f32>().unwrap() + left, y.parse::<f32>().unwrap() + top, width, height)
}

fn check_edges(picture: &Drawing, nodes: &[Area], what: &str) {
    for edge in &picture.edges {
        for (node, point) in [(edge.from, edge.points[0]), (edge.to, edge.points[edge.points.len() - 1])] {
            assert!(
                nodes[node].overlaps(Area::new(point.x - 0.1, point.y - 0.1, 0.2, 0.2)),
                "{what}: a loose end"
            );
            assert!(picture.nodes[node].step <= edge.step, "{what}: an edge appears before its node");
        }
        // Each curve stays within the box of its two points.
        for pair in edge.points.windows(2) {
            let (one, other) = (pair[0], pair[1]);
            let piece = Area::new(
                one.x.min(other.x),
                one.y.min(other.y),
                (one.x - other.x).abs(),
                (one.y - other.y).abs(),
            );
            let is_in_the_way =
                |&node: &usize| node != edge.from && node != edge.to && nodes[node].overlaps(piece);
            assert_eq!((0..nodes.len()).find(is_in_the_way), None, "{what}: an edge crosses a node");
        }
    }
}

/// From one step to the next, nodes and lines appear, and none moves, changes shape or leaves.
fn check_steps(picture: &Drawing, what: &str) {
    let mut before: BTreeMap<usize, _> = BTreeMap::new();
    let stride = picture.last_step() / 200 + 1;
    for step in (0..=picture.last_step()).step_by(stride) {
        let drawing = picture.draw(step, None);
        let mut now = BTreeMap::new();
        for node in drawn_nodes(&drawing) {
            let parts = node
                .children
                .iter()
                .filter(|part| attribute(part, "class") != Some("qd-marker"))
                .map(|part| ["d", "x", "y"].map(|name| attribute(part, name).map(str::to_owned)));
            now.insert(
                node.key.unwrap(),
                (attribute(node, "transform").map(str::to_owned), parts.collect::<Vec<_>>()),
            );
        }
        for (node, (place, parts)) in &before {
            let (place_now, parts_now) = &now[node];
            let parts: &Vec<[Option<String>; 3]> = parts;
            assert_eq!(place, place_now, "{what}: a node moved at step {step}");
            // A pile's entries and a slot's value are replaced, so there only the outline must stay.
            let changes = picture.nodes[*node].lines.iter().any(|line| line.until.is_some());
            let mut lasting = parts.iter().filter(|[_, x, _]| !changes || x.is_none());
            assert!(lasting.all(|part| parts_now.contains(part)), "{what}: a node changed at step {step}");
        }
        before = now;
    }
}
