//! The shapes and arrows at one step.

use super::Scene;
use super::element::{Element, rounded};
use crate::geometry::{
    LABEL_LINE_HEIGHT, NAME_FONT, READABLE_SCALE, SAMPLE_ROOM, SIDE_PADDING, SMALL_FONT, font_size,
    label_size, outline,
};
use crate::text::printable;
use crate::{Arrow, Edge, Form, Item, Level, Line, LineStyle, Point, Relation, Shape};

const ARROW_LENGTH: f32 = 8.0;

/// How an edge stands out. The more it does, the later it is drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Emphasis {
    Dimmed,
    None,
    Current,
    Failed,
}

impl Emphasis {
    fn class(self) -> &'static str {
        match self {
            Self::Dimmed => " qd-dimmed",
            Self::None => "",
            Self::Current => " qd-current",
            Self::Failed => " qd-failed",
        }
    }
}

impl Scene<'_> {
    /// The picture, as a `<g>` to put inside an `<svg>`.
    ///
    /// Each shape is a `<g class="qd-node">` with its `data-kind`, and with the index of its type in
    /// `data-node` or of its group in `data-group`.
    pub fn draw(self) -> Element {
        let (step, has_path, is_near) =
            (self.look.step, self.path().is_some(), self.look.far_scale.is_none());
        let selected = self.look.selected_nodes(self.sketch);
        let mut arrows = Vec::new();
        for (arrow, edge) in self.arrows() {
            let touches_selection = selected.contains(&edge.from) || selected.contains(&edge.to);
            let emphasis = if edge.has_failed(step) {
                Emphasis::Failed
            } else if (touches_selection && !has_path) || self.is_edge_lit(arrow, edge) {
                Emphasis::Current
            } else if has_path {
                Emphasis::Dimmed
            } else {
                Emphasis::None
            };
            arrows.push((emphasis, arrow, edge));
        }
        arrows.sort_by_key(|&(emphasis, ..)| emphasis);

        let lines = arrows
            .iter()
            .map(|(emphasis, it, edge)| arrow(edge.relation, &it.points, emphasis.class()).keyed(it.edge));
        let labels = arrows_with_labels(&arrows)
            .filter(|_| is_near)
            .map(|&(emphasis, it, edge)| label(it, edge, emphasis).keyed(it.edge));
        let shapes = |are_boxes: bool| {
            let is_box = |shape: &Shape| matches!(shape.item, Item::Group(_)) && shape.form == Form::Open;
            let shapes = self.shapes().filter(move |(_, shape)| is_box(shape) == are_boxes);
            Element::new("g").with_children(shapes.map(|(_, shape)| self.draw_shape(shape, has_path)))
        };
        let key = self.drawing.lines.iter().filter(|_| is_near).flat_map(|line| draw_line(line, 0.0, false));
        Element::group("qd-diagram").with_children([
            shapes(true),
            Element::new("g").with_children(lines),
            Element::new("g").with_children(labels),
            shapes(false),
            Element::group("qd-key").with_children(key),
        ])
    }

    fn draw_shape(self, shape: &Shape, has_path: bool) -> Element {
        let (step, width, is_lit, has_failed) =
            (self.look.step, shape.size.width, self.is_lit(shape), self.has_failed(shape));
        let is_table = self.drawing.level == Level::Members;
        let mut class = format!("qd-node qd-{}", shape.kind.name());
        for (holds, state) in [
            (matches!(shape.item, Item::Node(node) if self.sketch.nodes[node].builtin), " qd-builtin"),
            (is_table, " qd-table"),
            (is_lit, " qd-current"),
            (has_path && !is_lit && !is_table, " qd-dimmed"),
            (self.is_selected(shape), " qd-selected"),
            (has_failed, " qd-failed"),
        ] {
            class += if holds { state } else { "" };
        }

        let outline = outline(shape.kind, width, shape.size.height);
        let mut parts = vec![
            Element::new("title").with_text(&printable(&self.name_of(shape))),
            Element::path("qd-halo", outline.clone()),
            Element::path("qd-paper", outline.clone()),
            Element::path("qd-shape", outline),
        ];
        if let Some(scale) = self.look.far_scale {
            parts.push(enlarged_name(shape, scale));
        }
        let marks_news = (is_lit && !has_path) || (is_table && self.lit_step().is_some());
        for line in shape.lines.iter().filter(|line| line.is_shown(step) && self.look.far_scale.is_none()) {
            let is_new = marks_news && line.step == step && shape.step < step;
            if self.has_marker(shape, line) {
                parts.push(Element::rectangle(
                    "qd-marker",
                    line.offset.x - 3.0,
                    line.offset.y - 12.0,
                    line.width + 6.0,
                    16.0,
                ));
            }
            parts.extend(draw_line(line, width, is_new));
        }
        if has_failed {
            parts.push(Element::circle("qd-badge", width - 4.0, 2.0, 10.0));
            parts.push(Element::label("qd-badge-text", "!", width - 4.0, 7.0, 14.0));
        }
        let (attribute, index, key) = match shape.item {
            Item::Node(node) => ("data-node", self.sketch.nodes[node].listing, node),
            Item::Group(group) => ("data-group", group, self.sketch.nodes.len() + group),
        };
        let group =
            Element::group(&class).with("data-kind", shape.kind.name()).with(attribute, index).keyed(key);
        group.moved_to(shape.position.x, shape.position.y).with_children(parts)
    }

    /// A table has no lit outline, so the rows that a step adds are marked as well.
    pub(super) fn has_marker(self, shape: &Shape, line: &Line) -> bool {
        let is_new_row = line.step == self.look.step && shape.step < line.step && line.member.is_some();
        self.is_marked(line)
            || (self.drawing.level == Level::Members && self.lit_step().is_some() && is_new_row)
    }

    /// Whether the step concerns a line, or it shows the member that was searched for.
    pub fn is_marked(self, line: &Line) -> bool {
        (self.lit_step().is_some() && line.lit_at.contains(&self.look.step))
            || (line.member.is_some() && line.member == self.look.member)
    }
}

/// Of those that share a label, the one that is drawn last.
fn arrows_with_labels<'a>(
    arrows: &'a [(Emphasis, &Arrow, &Edge)],
) -> impl Iterator<Item = &'a (Emphasis, &'a Arrow, &'a Edge)> {
    let has_own_label = |&(position, (_, arrow, _)): &(usize, &(Emphasis, &Arrow, &Edge))| {
        let covers = |later: &(Emphasis, &Arrow, &Edge)| later.1.label_center == arrow.label_center;
        !arrow.label_widths.is_empty() && !arrows[position + 1..].iter().any(covers)
    };
    arrows.iter().enumerate().filter(has_own_label).map(|(_, arrow)| arrow)
}

/// From afar, a name takes the room of the rest of its shape's text.
fn enlarged_name(shape: &Shape, scale: f32) -> Element {
    let name = Line::new(shape.name().to_owned(), LineStyle::Name, 0.0, 0.0);
    let is_box = matches!(shape.item, Item::Group(_)) && shape.form == Form::Open;
    let height = if is_box { 50.0 } else { shape.size.height };
    let growth = (READABLE_SCALE / scale)
        .min((shape.size.width - 8.0) / name.width.max(1.0))
        .min(height / NAME_FONT / 1.2);
    let (x, y) = ((shape.size.width - name.width * growth) / 2.0, (height + NAME_FONT * growth * 0.7) / 2.0);
    fitted(Element::label("qd-name", &name.text, x, y, NAME_FONT * growth), name.width * growth)
}

/// Its text, and any rule or sample that goes with it on a shape of `width`.
fn draw_line(line: &Line, width: f32, is_new: bool) -> impl Iterator<Item = Element> {
    let Point { x, y } = line.offset;
    let rule = |start: f32, y: f32| {
        let end = width - SIDE_PADDING;
        Some(Element::path("qd-rule", format!("M{} {}H{end}", rounded(start.min(end)), rounded(y))))
    };
    let (style, ornament) = match line.style {
        LineStyle::Caption => ("qd-caption", None),
        LineStyle::Name => ("qd-name", None),
        LineStyle::Heading => ("qd-heading", rule(line.right() + 6.0, y - 3.5)),
        LineStyle::Plain => ("qd-plain", None),
        LineStyle::Gained => ("qd-gained", None),
        LineStyle::Faint => ("qd-faint", None),
        LineStyle::Struck => ("qd-struck", None),
        LineStyle::Problem => ("qd-problem", None),
        LineStyle::Rule => ("", rule(x, y)),
        LineStyle::Shape(kind) => {
            let sample = Element::group(&format!("qd-sample qd-{}", kind.name())).with(
                "transform",
                format!("translate({} {}) scale(0.42)", rounded(x - SAMPLE_ROOM), rounded(y - 11.5)),
            );
            ("qd-plain", Some(sample.with_children([Element::path("qd-swatch", outline(kind, 58.0, 35.0))])))
        }
        LineStyle::Arrow(relation) => {
            let points = [x - SAMPLE_ROOM, x - 5.0].map(|x| Point { x, y: y - 4.0 });
            ("qd-plain", Some(arrow(relation, &points, "")))
        }
    };
    let class = if is_new { format!("{style} qd-new") } else { style.to_owned() };
    let text = || fitted(Element::label(&class, &line.text, x, y, font_size(line.style)), line.width);
    ornament.into_iter().chain((!line.text.is_empty()).then(text))
}

/// Characters outside ASCII may come from a fallback font of any width.
fn fitted(text: Element, width: f32) -> Element {
    if text.text.as_deref().is_some_and(str::is_ascii) { text } else { text.with_number("textLength", width) }
}

/// A line through `points`, level or upright at each of them, with a head at the last.
pub(super) fn arrow(relation: Relation, points: &[Point], state: &str) -> Element {
    let style = match relation {
        Relation::CandidateOf => "qd-candidate",
        Relation::CurriedFrom => "qd-currying",
        Relation::ArgumentsFrom => "qd-currying qd-dotted",
        Relation::SpecializedFrom => "qd-concretization",
        Relation::Composes => "qd-class qd-thick",
        Relation::Is => "qd-neutral qd-hollow",
        Relation::Does => "qd-neutral qd-dashed",
        Relation::Wraps => "qd-neutral qd-thick",
        Relation::InstanceOf => "qd-object qd-dashed qd-hollow",
        Relation::Holds => "qd-neutral",
        Relation::PointsTo => "qd-iterator qd-thick",
        Relation::Proxies => "qd-proxy qd-dashed",
        Relation::Describes => "qd-descriptor",
        Relation::SpecializesOn => "qd-method qd-dashed",
        Relation::Asks => "qd-lookup qd-dashed",
        _ => "qd-neutral qd-dotted",
    };
    let group = Element::group(&format!("qd-edge {style}{state}"));
    let [.., before_tip, tip] = *points else { return group };

    let length = (tip.x - before_tip.x).hypot(tip.y - before_tip.y).max(f32::EPSILON);
    let along = [tip.x - before_tip.x, tip.y - before_tip.y].map(|part| part / length * ARROW_LENGTH);
    let base = Point { x: tip.x - along[0], y: tip.y - along[1] };
    let at = |x: f32, y: f32| format!("{} {}", rounded(x), rounded(y));

    // Drawn from the head, so that the dashes of edges that end together fall together.
    let mut line = format!("M{}L{}", at(base.x, base.y), at(before_tip.x, before_tip.y));
    for pair in points[..points.len() - 1].windows(2).rev() {
        let (from, to) = (pair[1], pair[0]);
        let middle = (from.y + to.y) / 2.0;
        line += &if from.x == to.x {
            format!("V{}", rounded(to.y))
        } else {
            format!("C{} {} {}", at(from.x, middle), at(to.x, middle), at(to.x, to.y))
        };
    }

    let [wing_x, wing_y] = [along[1] * 0.55, -along[0] * 0.55];
    let wings = [at(base.x + wing_x, base.y + wing_y), at(base.x - wing_x, base.y - wing_y)];
    let head = format!("M{}L{}L{}Z", at(tip.x, tip.y), wings[0], wings[1]);
    group.with_children([Element::path("qd-line", line), Element::path("qd-head", head)])
}

fn label(arrow: &Arrow, edge: &Edge, emphasis: Emphasis) -> Element {
    let crate::Size { width, height } = label_size(&arrow.label_widths);
    let top = -height / 2.0;
    let backing = Element::rectangle("qd-paper", -width / 2.0, top, width, height).with("rx", 9);
    let lines = edge.label.iter().enumerate().map(|(index, text)| {
        let baseline = top + (index + 1) as f32 * LABEL_LINE_HEIGHT - 1.5;
        fitted(Element::label("qd-label-text", text, 0.0, baseline, SMALL_FONT), arrow.label_widths[index])
    });
    Element::group(&format!("qd-label{}", emphasis.class()))
        .moved_to(arrow.label_center.x, arrow.label_center.y)
        .with_children([backing])
        .with_children(lines)
}
