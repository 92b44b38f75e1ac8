//! What any model can rely on, whatever it draws.

use super::{Direction, Sketch};
use crate::card::{Card, Cell, Row};
use crate::history::History;
use crate::{Drawing, Inspection, Kind, LineStyle, Options, Relation, layout};

/// A sketch with a few steps, and nothing in it.
fn blank() -> Sketch {
    let source = "class A { }; class B { }";
    let mut options = quadrinity_core::Options::default();
    options.trace = true;
    let outcome = quadrinity_core::run(source, &options, &mut || true);
    Sketch::new(&History::replay(&outcome, source), Direction::Down)
}

fn add(sketch: &mut Sketch, kind: Kind, name: &str) -> usize {
    sketch.add_node(Card::new(kind, kind.name(), name, 1), Inspection::new(name, "", None))
}

fn finished(sketch: Sketch, focus: Option<&str>) -> Drawing {
    let mut diagram = sketch.into_draft(&Options { focus: focus.map(str::to_owned), ..Options::default() });
    layout::arrange(&mut diagram);
    diagram
}

fn names(diagram: &Drawing) -> Vec<&str> {
    diagram.nodes.iter().map(|node| node.inspection.name.as_str()).collect()
}

#[test]
fn rows_and_values_that_change_take_each_others_places() {
    let cell = |text: &str, step| Cell::new(text, LineStyle::Plain, step);
    let mut card = Card::new(Kind::Layout, "layout", "P", 1);
    let versions =
        vec![(1, vec![cell("old", 1).into()]), (3, vec![cell("new", 1).into(), cell("old", 1).into()])];
    card.add_changing_part("pile", versions, 9);
    let remarks = vec![cell("1", 1).until(2), cell("2", 2).lit_at([4])];
    card.add_part("slots", vec![Row { main: cell("x", 1), remarks }], 9);
    let mut sketch = blank();
    sketch.add_node(card, Inspection::default());
    let diagram = finished(sketch, None);

    let rows = |step| {
        diagram.outline(step).items.remove(0).parts.into_iter().flat_map(|part| part.1).collect::<Vec<_>>()
    };
    assert_eq!(rows(1), ["old", "x · 1"]);
    assert_eq!(rows(4), ["new", "old", "x · 2 (now)"]);
    let heights: Vec<f32> = diagram.nodes[0].lines.iter().map(|line| line.offset.y).collect();
    assert_eq!((heights[3], heights[8]), (heights[4], heights[9]));
    assert_eq!([4, 5].map(|step| diagram.to_svg(step).contains("class=\"qd-marker\"")), [true, false]);
    assert_eq!([4, 5].map(|step| diagram.steps[step - 1].nodes.len()), [1, 0]);
}

#[test]
fn an_edge_can_move_and_can_point_at_its_own_node() {
    let mut sketch = blank();
    let [iterator, first] =
        [(Kind::Iterator, "i"), (Kind::Class, "A")].map(|(kind, name)| add(&mut sketch, kind, name));
    let edge = sketch.add_edge(iterator, Relation::PointsTo, first, 2);
    sketch.edges[edge].until = Some(3);
    sketch.add_labelled_edge(iterator, Relation::Holds, iterator, 3, "<b>\"é\0");
    let diagram = finished(sketch, None);
    let arrows = |step| diagram.outline(step).items.remove(0).arrows;
    assert_eq!(
        [1, 2, 3].map(arrows),
        [vec![], vec![("points to class A".into(), 1)], vec![("<b>\"é␀ iterator i".into(), 0)]]
    );
    assert!(diagram.edges.iter().all(|edge| edge.points.len() > 2));
    assert!(roxmltree::Document::parse(&diagram.to_svg(3)).is_ok());
}

fn many_objects() -> Sketch {
    let mut sketch = blank();
    let class = add(&mut sketch, Kind::Class, "A");
    for number in 1..=9 {
        let object = add(&mut sketch, Kind::Object, &format!("o{number}"));
        sketch.add_edge(object, Relation::InstanceOf, class, 2);
    }
    sketch.most_nodes = 3;
    sketch
}

#[test]
fn too_many_nodes_are_left_out_but_not_the_one_that_failed() {
    let mut sketch = many_objects();
    sketch.nodes[9].failed_at = Some(3);
    let diagram = finished(sketch, None);
    assert_eq!(names(&diagram), ["A", "o1", "o9"]);
    assert_eq!(diagram.notes, ["Collapsed to keep the picture readable: 7 objects."]);
    assert_eq!((&diagram.steps[1].edges[..], &diagram.steps[2].nodes[..]), (&[0, 1][..], &[2][..]));
}

#[test]
fn a_node_that_would_be_left_out_can_be_focused_on() {
    let diagram = finished(many_objects(), Some("object o7"));
    assert_eq!(names(&diagram), ["A", "o7"]);
    assert_eq!((diagram.types.len(), diagram.focus, diagram.types[7].node), (10, Some(7), Some(1)));
}
