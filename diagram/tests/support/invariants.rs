//! What must hold of every picture. Text is measured as it is written out, and not as layout reckons it.

use super::{attribute, drawn_nodes};
use quadrinity_diagram::internal::{Element, Form, Item, Lead, Level, LineStyle, Scene, Shape};
use unicode_width::UnicodeWidthStr;

/// The advance of DejaVu Sans Mono and Menlo, the widest fonts in the stylesheet, in ems.
const ADVANCE: f32 = 0.6021;
/// How far a shape may cut into its box at the sides.
const DEEPEST_CUT: f32 = 12.0;
/// Coordinates are written to a tenth of a pixel.
const ROUNDING: f32 = 0.1;

macro_rules! ensure {
    ($holds:expr, $($fault:tt)*) => {
        if !$holds {
            return Err(format!($($fault)*));
        }
    };
}

/// The first fault of a picture.
pub fn check(scene: Scene) -> Result<(), String> {
    let drawn = scene.draw();
    check_places(scene, &drawn)?;
    check_text(scene, &drawn)?;
    check_arrows(scene)?;
    check_attention(scene)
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

    fn of(shape: &Shape) -> Self {
        Self::new(shape.position.x, shape.position.y, shape.size.width, shape.size.height)
    }

    fn moved(self, x: f32, y: f32) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn contains(self, other: Self) -> bool {
        self.left <= other.left + ROUNDING
            && other.right <= self.right + ROUNDING
            && self.top <= other.top + ROUNDING
            && other.bottom <= self.bottom + ROUNDING
    }
}

fn is_box(shape: &Shape) -> bool {
    matches!(shape.item, Item::Group(_)) && shape.form == Form::Open
}

fn check_places(scene: Scene, drawn: &Element) -> Result<(), String> {
    let (drawing, sketch) = (scene.drawing, scene.sketch);
    let bounds = Area::new(0.0, 0.0, drawing.size.width, drawing.size.height);
    let mut areas = Vec::new();
    for shape in &drawing.shapes {
        ensure!(shape.step <= sketch.last_step(), "{} never appears", shape.name());
        if is_box(shape) {
            ensure!(bounds.contains(Area::of(shape)), "the group {} is clipped", shape.name());
            // Other shapes keep clear of its title.
            let title = shape.lines.iter().map(|line| line.offset.y).fold(0.0, f32::max);
            areas.push(Area { bottom: shape.position.y + title, ..Area::of(shape) });
        } else {
            areas.push(Area::of(shape));
        }
    }
    for label in with_class(drawn, "qd-label") {
        areas.push(label_area(label)?);
    }
    areas.extend(with_class(drawn, "qd-key").into_iter().flat_map(texts).map(text_area));
    check_apart_within(&areas, bounds)?;

    for outer in drawing.shapes.iter().filter(|shape| is_box(shape)) {
        let is_around = |inner: &Shape, outer: &Shape| {
            let innermost = match inner.item {
                Item::Node(node) => Some(sketch.nodes[node].group),
                Item::Group(group) => sketch.groups[group].parent,
            };
            innermost
                .into_iter()
                .flat_map(|it| sketch.groups_around(it))
                .any(|it| Item::Group(it) == outer.item)
        };
        for other in
            drawing.shapes.iter().filter(|other| other.item != outer.item && !is_around(outer, other))
        {
            let (outline, area) = (Area::of(outer), Area::of(other));
            let is_in_place =
                if is_around(other, outer) { outline.contains(area) } else { !outline.overlaps(area) };
            ensure!(is_in_place, "{} is on the wrong side of the outline of {}", other.name(), outer.name());
        }
    }
    Ok(())
}

fn check_text(scene: Scene, drawn: &Element) -> Result<(), String> {
    let mut shapes: Vec<&Shape> = scene.shapes().map(|(_, shape)| shape).collect();
    shapes.sort_by_key(|shape| !is_box(shape));
    let elements = drawn_nodes(drawn);
    ensure!(elements.len() == shapes.len(), "{} of {} shapes are drawn", elements.len(), shapes.len());
    for (shape, element) in shapes.into_iter().zip(elements) {
        let name = shape.name();
        let lines =
            || shape.lines.iter().filter(|line| !line.text.is_empty() && line.style != LineStyle::Rule);
        let never = lines().find(|line| line.step > scene.sketch.last_step());
        ensure!(never.is_none(), "a line of {name} never appears: {never:?}");

        let is_line = |text: &&Element| attribute(text, "class") != Some("qd-badge-text");
        let areas: Vec<Area> = texts(element).filter(is_line).map(text_area).collect();
        let shown = lines().filter(|line| line.is_shown(scene.look.step)).count();
        ensure!(areas.len() == shown, "{} of the {shown} lines of {name} are drawn", areas.len());
        let inside = Area::new(DEEPEST_CUT, 0.0, shape.size.width - 2.0 * DEEPEST_CUT, shape.size.height);
        check_apart_within(&areas, inside).map_err(|fault| format!("on {name}, {fault}"))?;
    }
    Ok(())
}

fn check_arrows(scene: Scene) -> Result<(), String> {
    let shapes = &scene.drawing.shapes;
    for arrow in &scene.drawing.arrows {
        let edge = &scene.sketch.edges[arrow.edge];
        let name = format!("the arrow from {} to {}", shapes[arrow.from].name(), shapes[arrow.to].name());
        let [first, .., last] = arrow.points[..] else { return Err(format!("{name} has no route")) };
        for (shape, node, point) in
            [(&shapes[arrow.from], edge.from, first), (&shapes[arrow.to], edge.to, last)]
        {
            ensure!(shape.item == Item::Node(node), "{name} joins the wrong shapes");
            ensure!(
                Area::of(shape).contains(Area::new(point.x, point.y, 0.0, 0.0)),
                "{name} has a loose end"
            );
            ensure!(shape.step <= edge.step, "{name} appears before {}", shape.name());
        }
        // Each curve stays within the box of its two points.
        for pair in arrow.points.windows(2) {
            let (one, other) = (pair[0], pair[1]);
            let (width, height) = ((one.x - other.x).abs(), (one.y - other.y).abs());
            let piece = Area::new(one.x.min(other.x), one.y.min(other.y), width, height);
            for (index, shape) in shapes.iter().enumerate().filter(|(_, shape)| !is_box(shape)) {
                let is_an_end = index == arrow.from || index == arrow.to;
                ensure!(is_an_end || !Area::of(shape).overlaps(piece), "{name} crosses {}", shape.name());
            }
        }
    }
    Ok(())
}

/// What the picture follows is in it, and an overview has a shape for everything.
fn check_attention(scene: Scene) -> Result<(), String> {
    let Scene { sketch, drawing, look } = scene;
    let all: Vec<usize> = (0..sketch.nodes.len()).filter(|&node| !sketch.nodes[node].is_aside).collect();
    let followed = match look.lead {
        Lead::Selection => &look.selected_nodes(sketch)[..1],
        _ if drawing.level == Level::Members || look.focus.is_some() => &[],
        Lead::Step => sketch.step(look.step).map_or(&[][..], |step| &step.nodes),
        Lead::Answer => look.path(sketch),
        Lead::Overview => &all,
    };
    for &node in followed {
        let it = &sketch.nodes[node];
        let stands_for_it = |shape: &Shape| match shape.item {
            Item::Node(own) => own == node || (own == it.head && shape.form == Form::Counts),
            Item::Group(group) => !is_box(shape) && sketch.groups_around(it.group).any(|each| each == group),
        };
        let is_there = scene.shapes().any(|(_, shape)| stands_for_it(shape));
        ensure!(is_there || it.card.step > look.step, "nothing shows {}", super::title(it));
    }
    Ok(())
}

fn check_apart_within(areas: &[Area], bounds: Area) -> Result<(), String> {
    for (index, area) in areas.iter().enumerate() {
        ensure!(bounds.contains(*area), "{area:?} is clipped by {bounds:?}");
        let overlapping = areas[..index].iter().find(|other| other.overlaps(*area));
        ensure!(overlapping.is_none(), "{area:?} overlaps {overlapping:?}");
    }
    Ok(())
}

fn with_class<'a>(element: &'a Element, class: &str) -> Vec<&'a Element> {
    match attribute(element, "class").and_then(|classes| classes.split(' ').next()) {
        Some(first) if first == class => vec![element],
        Some("qd-node") => Vec::new(),
        _ => element.children.iter().flat_map(|child| with_class(child, class)).collect(),
    }
}

fn texts(element: &Element) -> impl Iterator<Item = &Element> {
    element.children.iter().filter(|child| child.tag == "text")
}

fn number(element: &Element, name: &str) -> f32 {
    attribute(element, name).unwrap().parse().unwrap()
}

fn text_area(text: &Element) -> Area {
    let size = number(text, "font-size");
    let width = text.text.as_ref().unwrap().width() as f32 * size * ADVANCE;
    Area::new(number(text, "x"), number(text, "y") - 0.85 * size, width, 1.1 * size)
}

fn label_area(label: &Element) -> Result<Area, String> {
    let [left, top, width, height] =
        ["x", "y", "width", "height"].map(|name| number(&label.children[0], name));
    let backing = Area::new(left, top, width, height);
    let lines: Vec<Area> =
        texts(label).map(text_area).map(|area| area.moved(-area.right / 2.0, 0.0)).collect();
    ensure!(!lines.is_empty(), "a label is empty");
    check_apart_within(&lines, backing)?;

    let offset =
        attribute(label, "transform").unwrap().trim_start_matches("translate(").trim_end_matches(')');
    let (x, y) = offset.split_once(' ').unwrap();
    Ok(backing.moved(x.parse().unwrap(), y.parse().unwrap()))
}
