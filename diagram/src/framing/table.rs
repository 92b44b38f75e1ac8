//! Sets the members view's card as a table, as wide as the frame and as long as it needs to be.

use super::shape::{Lettering, open_names};
use crate::geometry::{ROW_HEIGHT, SIDE_PADDING, SMALL_FONT, columns_in, text_width};
use crate::sketch::Sketch;
use crate::sketch::card::{Cell, Row};
use crate::text::{broken, columns};
use crate::{Drawing, Form, Item, Level, Line, LineStyle, members};

/// With fewer columns of text than this, a row's cells go one under another.
const NARROWEST_TABLE: usize = 72;
/// In pixels. Across more, the eye would lose the row.
const WIDEST_TABLE: f32 = 1300.0;
const COLUMN_GAP: usize = 2;

pub fn draw(sketch: &Sketch, node: usize, step: usize, width: f32) -> Drawing {
    let (card, width) = (members::card(sketch, node, step), width.min(WIDEST_TABLE));
    let is_role = card.kind == crate::Kind::Role;
    let mut lettering =
        Lettering::new(card.kind, Some(&card.caption), &open_names(&[card.whole_name()], width)[0]);

    // Measured at the end of the run, so that the columns stay where they are.
    let last = members::card(sketch, node, sketch.last_step());
    let rows = || last.parts.iter().flat_map(|part| &part.versions[0].1);
    let total = columns_in(width - 2.0 * SIDE_PADDING).max(16);
    let needed =
        |cell: fn(&Row) -> &Cell| rows().map(|row| columns(&cell(row).text)).max().unwrap_or(0).max(12);
    let widths =
        [needed(|row| &row.main).min(total * 3 / 10), needed(|row| &row.remarks[0]).min(total * 3 / 10)];
    let starts = [0, widths[0] + COLUMN_GAP, widths[0] + widths[1] + 2 * COLUMN_GAP];
    let is_stacked = total < NARROWEST_TABLE;
    let (starts, widths) = match is_stacked {
        true => ([0, 2, 2], [total, total - 2, total - 2]),
        false => (starts, [widths[0], widths[1], total - starts[2]]),
    };
    let left = |column: usize| SIDE_PADDING + text_width(starts[column], SMALL_FONT);

    for part in &card.parts {
        lettering.baseline += ROW_HEIGHT + 10.0;
        let headings =
            [part.heading.as_str(), "declared in", if is_role { "in classes" } else { "arrived by" }];
        for (column, heading) in headings.into_iter().enumerate().take(if is_stacked { 1 } else { 3 }) {
            lettering.lines.push(Line::new(
                heading.to_owned(),
                LineStyle::Caption,
                left(column),
                lettering.baseline,
            ));
        }
        for row in &part.versions[0].1 {
            lettering.baseline += 6.0;
            lettering.lines.push(Line::new(String::new(), LineStyle::Rule, SIDE_PADDING, lettering.baseline));
            let (top, mut bottom) = (lettering.baseline, lettering.baseline);
            for (index, cell) in row.cells().enumerate() {
                let column = index.min(2);
                if index <= 2 && !is_stacked {
                    lettering.baseline = top;
                }
                for text in broken(&cell.text, widths[column]) {
                    lettering.baseline += ROW_HEIGHT;
                    lettering.place(cell, text, left(column));
                }
                bottom = bottom.max(lettering.baseline);
            }
            lettering.baseline = bottom;
        }
    }
    if card.parts.is_empty() {
        lettering.center(
            if last.parts.is_empty() { "no members" } else { "no members yet" }.into(),
            LineStyle::Faint,
        );
    }
    let shape = lettering.finish(Item::Node(node), Form::Open, card.step, width);
    let note = Some("The methods of built-in classes are not listed.".to_owned()).filter(|_| !is_role);
    Drawing { level: Level::Members, size: shape.size, shapes: vec![shape], note, ..Drawing::default() }
}
