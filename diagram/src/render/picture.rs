//! The nodes and edges at one step.

use super::element::{Element, rounded};
use crate::geometry::{LABEL_LINE_HEIGHT, SIDE_PADDING, SMALL_FONT, font_size, label_size, outline};
use crate::sorting::sort_by_key;
use crate::text::printable;
use crate::{Drawing, Edge, Line, LineStyle, Node, Point, Relation, Step};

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

/// The nodes and edges that stand out.
#[derive(Clone, Copy, Default)]
pub(super) struct Lighting<'a> {
    nodes: &'a [usize],
    edges: &'a [usize],
    /// Whether they are an explanation's path, beside which all else fades, or only a step's.
    is_path: bool,
    /// Whether the lines that the step concerns are marked.
    marks_lines: bool,
}

impl<'a> Lighting<'a> {
    pub fn of_step(step: &'a Step) -> Self {
        Self { nodes: &step.nodes, edges: &step.edges, is_path: false, marks_lines: true }
    }
}

impl Drawing {
    /// The picture at `step`, as a `<g>` to put inside an `<svg>`.
    ///
    /// Each node is a `<g class="qd-node">` with its `data-kind`, and with its index in `data-node`.
    /// What the step concerns is highlighted, and so is the node `selected`.
    pub fn draw(&self, step: usize, selected: Option<usize>) -> Element {
        self.draw_with(step, selected, self.step(step).map(Lighting::of_step).unwrap_or_default())
    }

    /// Like [`Self::draw`], but lights a path of `nodes` and `edges` in place of the step's own, and
    /// fades the rest. With no part of the path in the picture, it is the same as `draw`.
    pub fn draw_path(
        &self,
        step: usize,
        selected: Option<usize>,
        nodes: &[usize],
        edges: &[usize],
    ) -> Element {
        let is_in_sight = self.nodes_at(step).any(|(index, _)| nodes.contains(&index))
            || self.edges_at(step).any(|(index, _)| edges.contains(&index));
        if !is_in_sight {
            return self.draw(step, selected);
        }
        self.draw_with(step, selected, Lighting { nodes, edges, is_path: true, marks_lines: true })
    }

    pub(super) fn draw_with(&self, step: usize, selected: Option<usize>, lit: Lighting) -> Element {
        let mut edges = Vec::new();
        for (index, edge) in self.edges_at(step) {
            let touches_selection = selected.is_some_and(|node| node == edge.from || node == edge.to);
            let emphasis = if edge.has_failed(step) {
                Emphasis::Failed
            } else if (touches_selection && !lit.is_path) || lit.edges.contains(&index) {
                Emphasis::Current
            } else if lit.is_path {
                Emphasis::Dimmed
            } else {
                Emphasis::None
            };
            edges.push((emphasis, index, edge));
        }
        sort_by_key(&mut edges, |&(emphasis, ..)| emphasis);

        let lines = edges.iter().map(|&(emphasis, index, edge)| {
            arrow(edge.relation, &edge.points, emphasis.class()).keyed(index)
        });
        let labels = edges.iter().enumerate().filter_map(|(position, &(emphasis, index, edge))| {
            let is_covered =
                edges[position + 1..].iter().any(|later| later.2.label_center == edge.label_center);
            (!is_covered).then(|| label(edge, emphasis).keyed(index))
        });
        let nodes = self.nodes_at(step).map(|(index, node)| {
            draw_node(node, step, lit, index, selected == Some(index)).with("data-node", index).keyed(index)
        });

        Element::group("qd-diagram").with_children([
            Element::new("g").with_children(lines),
            Element::new("g").with_children(labels),
            Element::new("g").with_children(nodes),
        ])
    }

    pub(super) fn nodes_at(&self, step: usize) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.step <= step)
    }

    pub(super) fn edges_at(&self, step: usize) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges.iter().enumerate().filter(move |(_, edge)| edge.is_shown(step))
    }
}

impl Node {
    pub(super) fn has_failed(&self, step: usize) -> bool {
        self.failed_at.is_some_and(|failed_at| failed_at <= step)
    }
}

impl Edge {
    pub(super) fn has_failed(&self, step: usize) -> bool {
        self.failed_at.is_some_and(|failed_at| failed_at <= step)
    }
}

fn draw_node(node: &Node, step: usize, lit: Lighting, index: usize, is_selected: bool) -> Element {
    let is_current = lit.nodes.contains(&index);
    let mut class = format!("qd-node qd-{}", node.kind.name());
    for (holds, state) in [
        (node.builtin, " qd-builtin"),
        (is_current, " qd-current"),
        (lit.is_path && !is_current, " qd-dimmed"),
        (is_selected, " qd-selected"),
        (node.has_failed(step), " qd-failed"),
    ] {
        class += if holds { state } else { "" };
    }

    let shape = outline(node.kind, node.width, node.height);
    let mut parts = vec![
        Element::new("title").with_text(&printable(&node.inspection.name)),
        Element::path("qd-halo", shape.clone()),
        Element::path("qd-paper", shape.clone()),
        Element::path("qd-shape", shape),
    ];
    for line in node.lines.iter().filter(|line| line.is_shown(step)) {
        if lit.marks_lines && line.lit_at.contains(&step) {
            parts.push(Element::rectangle(
                "qd-marker",
                line.offset.x - 3.0,
                line.offset.y - 12.0,
                line.width + 6.0,
                16.0,
            ));
        }
        if line.style == LineStyle::Heading {
            parts.push(heading_rule(line, node.width));
        }
        parts.push(draw_line(line, is_current && !lit.is_path && line.step == step && node.step < step));
    }
    if node.has_failed(step) {
        parts.push(Element::circle("qd-badge", node.width - 4.0, 2.0, 10.0));
        parts.push(Element::label("qd-badge-text", "!", node.width - 4.0, 7.0, 14.0));
    }
    let group = Element::group(&class).with("data-kind", node.kind.name());
    group.moved_to(node.position.x, node.position.y).with_children(parts)
}

/// Runs from the end of a heading to the node's far side.
fn heading_rule(line: &Line, node_width: f32) -> Element {
    let end = node_width - SIDE_PADDING;
    let start = (line.offset.x + line.width + 6.0).min(end);
    Element::path("qd-rule", format!("M{} {}H{end}", rounded(start), rounded(line.offset.y - 3.5)))
}

fn draw_line(line: &Line, is_new: bool) -> Element {
    let style = match line.style {
        LineStyle::Caption => "qd-caption",
        LineStyle::Name => "qd-name",
        LineStyle::Heading => "qd-heading",
        LineStyle::Plain => "qd-plain",
        LineStyle::Gained => "qd-gained",
        LineStyle::Faint => "qd-faint",
        LineStyle::Struck => "qd-struck",
        LineStyle::Problem => "qd-problem",
    };
    let class = if is_new { format!("{style} qd-new") } else { style.to_owned() };
    let text = Element::label(&class, &line.text, line.offset.x, line.offset.y, font_size(line.style));
    fitted(text, line.width)
}

/// Characters outside ASCII may come from a fallback font of any width.
fn fitted(text: Element, width: f32) -> Element {
    if text.text.as_deref().is_some_and(str::is_ascii) { text } else { text.with_number("textLength", width) }
}

/// A line through `points`, level or upright at each of them, with a head at the last.
pub(super) fn arrow(relation: Relation, points: &[Point], state: &str) -> Element {
    let style = match relation {
        Relation::CandidateOf => "qd-candidate",
        Relation::CurriedFrom | Relation::ArgumentsFrom => "qd-currying",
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

fn label(edge: &Edge, emphasis: Emphasis) -> Element {
    let (width, height) = label_size(&edge.label_widths);
    let top = -height / 2.0;
    let backing = Element::rectangle("qd-paper", -width / 2.0, top, width, height).with("rx", 9);
    let lines = edge.label.iter().enumerate().map(|(index, text)| {
        let baseline = top + (index + 1) as f32 * LABEL_LINE_HEIGHT - 1.5;
        fitted(Element::label("qd-label-text", text, 0.0, baseline, SMALL_FONT), edge.label_widths[index])
    });
    Element::group(&format!("qd-label{}", emphasis.class()))
        .moved_to(edge.label_center.x, edge.label_center.y)
        .with_children([backing])
        .with_children(lines)
}
