//! A self-contained SVG file: the picture, with what a page would show around it.

use super::element::Element;
use super::legend::{SAMPLE_HEIGHT, SAMPLE_WIDTH};
use super::{STYLESHEET, Scene};
use crate::framing::told_apart;
use crate::geometry::text_width;
use crate::text::{columns, wrapped};
use crate::{FlagRow, explain_flag};
use quadrinity_core::trace::Archetype;

const MARGIN: f32 = 24.0;
const NARROWEST: f32 = 720.0;
const FONT: f32 = 12.0;
const LINE_HEIGHT: f32 = 18.0;
const PROSE_COLUMNS: usize = 92;
const FLAG_COLUMN_WIDTH: f32 = 30.0;
const TABLE_ROW_HEIGHT: f32 = 22.0;

impl Scene<'_> {
    pub fn svg_width(self) -> f32 {
        self.drawing.size.width.max(NARROWEST).ceil()
    }

    /// An SVG file of the picture, with its notes and a legend. It holds its own styles.
    pub fn to_svg(self) -> String {
        let (mut sheet, size) = (Sheet { parts: Vec::new(), top: MARGIN - 6.0 }, self.drawing.size);
        let width = self.svg_width();
        let title = self.title();
        sheet.paragraph("qd-name", &title);
        self.notes().for_each(|note| sheet.paragraph("qd-faint", note));

        sheet.parts.push(self.draw().moved_to((width - size.width) / 2.0, sheet.top));
        sheet.top += size.height;
        // Under the picture, so that its length never moves a shape.
        if let Some(answer) = self.look.answer.and_then(|answer| self.sketch.explanations.get(answer)) {
            sheet.paragraph("qd-name", &answer.title);
            sheet.paragraph("qd-plain", &answer.verdict);
        } else if let Some((step, sentence)) = self.lit_step().zip(self.step_sentence()) {
            sheet.paragraph(if step.failed { "qd-problem" } else { "qd-plain" }, &sentence);
        }

        if !self.sketch.flag_table.is_empty() {
            sheet.flag_table(&self.sketch.flag_table, self.look.step);
        }
        sheet.legend(self, width);

        let height = (sheet.top + MARGIN).ceil();
        let svg = Element::new("svg")
            .with("xmlns", "http://www.w3.org/2000/svg")
            .with("width", width)
            .with("height", height)
            .with("viewBox", format!("0 0 {width} {height}"))
            .with("class", if self.look.is_dark { "qd-diagram qd-dark" } else { "qd-diagram" })
            .with_children([
                Element::new("title").with_text(&title),
                Element::new("style").with_text(STYLESHEET),
                Element::rectangle("qd-paper", 0.0, 0.0, width, height),
            ]);
        let mut xml = String::new();
        svg.with_children(sheet.parts).write(&mut xml);
        xml
    }
}

/// Blocks stacked from the top down.
struct Sheet {
    parts: Vec<Element>,
    top: f32,
}

impl Sheet {
    fn text(&mut self, class: &str, text: &str, x: f32) {
        self.parts.push(Element::label(class, text, x, self.top, FONT));
    }

    fn paragraph(&mut self, class: &str, text: &str) {
        for line in wrapped(text, PROSE_COLUMNS) {
            self.top += LINE_HEIGHT;
            self.text(class, &line, MARGIN);
        }
        self.top += 4.0;
    }

    /// Labels or the key speak for the arrows, so this explains only the shapes.
    fn legend(&mut self, scene: Scene, width: f32) {
        let items = scene.legend_of_kinds();
        if !items.is_empty() {
            self.top += 8.0;
            self.parts.push(Element::path("qd-rule", format!("M{MARGIN} {}H{}", self.top, width - MARGIN)));
            self.top += 4.0;
        }
        let name_left = MARGIN + SAMPLE_WIDTH + 10.0;
        for item in items {
            self.top += SAMPLE_HEIGHT + 5.0;
            self.parts.push(item.sample.with("x", MARGIN).with("y", self.top - SAMPLE_HEIGHT + 6.0));
            self.text("qd-plain", item.name, name_left);
            self.text("qd-faint", item.explanation, name_left + text_width(16, FONT));
        }
    }

    fn flag_table(&mut self, rows: &[FlagRow], step: usize) {
        let names: Vec<String> =
            told_apart(&rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>(), 24);
        let name_columns = names.iter().map(|name| columns(name)).max().unwrap_or(0);
        let kind_left = MARGIN + 6.0 + text_width(name_columns + 2, FONT);
        let flags_left = kind_left + text_width(15, FONT);
        let center = |column: usize| flags_left + (column as f32 + 0.5) * FLAG_COLUMN_WIDTH;

        self.top += 92.0;
        for (column, flag) in Archetype::ALL.iter().enumerate() {
            let turn = format!("translate({} {}) rotate(-50)", center(column).round(), self.top);
            self.parts.push(Element::label("qd-plain", flag.name(), 0.0, 0.0, FONT).with("transform", turn));
        }
        self.top += 4.0;
        for (index, (row, name)) in rows.iter().zip(&names).enumerate() {
            self.top += TABLE_ROW_HEIGHT;
            if row.step > step {
                continue;
            }
            if index % 2 == 0 {
                let width = center(Archetype::ALL.len()) - FLAG_COLUMN_WIDTH / 2.0 - MARGIN;
                self.parts.push(Element::rectangle(
                    "qd-stripe",
                    MARGIN,
                    self.top - 15.0,
                    width,
                    TABLE_ROW_HEIGHT,
                ));
            }
            self.text("qd-name", name, MARGIN + 6.0);
            self.text(&format!("qd-caption qd-{}", row.kind.name()), row.kind.name(), kind_left);
            for (column, flag) in Archetype::ALL.iter().enumerate() {
                let (class, radius) = match (row.raised.contains(flag), row.passed_through.contains(flag)) {
                    (false, _) => ("qd-lowered", 1.5),
                    (true, false) => ("qd-raised", 5.0),
                    (true, true) => ("qd-passed", 4.2),
                };
                self.parts.push(Element::circle(class, center(column), self.top - 4.0, radius));
            }
        }

        self.top += 10.0;
        self.paragraph("qd-faint", "● raised by the type itself · ○ shows through from a type that it wraps");
        for &flag in Archetype::ALL {
            self.top += LINE_HEIGHT;
            self.text("qd-plain", flag.name(), MARGIN);
            self.text("qd-faint", explain_flag(flag), MARGIN + text_width(17, FONT));
        }
        self.top += 10.0;
    }
}
