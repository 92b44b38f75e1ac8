//! A comparison as text, for a terminal.

use super::table::{Cell, ClassTable, Comparison};
use crate::text::{columns, printable, wrapped};

/// Cells wrap here, unless they have a longer word.
const COLUMN_WIDTH: usize = 22;
const LINE_WIDTH: usize = 100;

impl Comparison {
    /// A table for each class, and then the notes.
    pub fn to_text(&self) -> String {
        let mut parts: Vec<String> = self.classes.iter().map(|class| self.class_text(class)).collect();
        let mut cells = self.classes.iter().flat_map(|class| &class.rows).flat_map(|row| &row.cells);
        if self.classes.is_empty() {
            parts.push("There is no class to compare.\n".into());
        } else if cells.any(|cell| cell.differs) {
            parts.push("* differs from Raku\n".into());
        }
        if !self.notes.is_empty() {
            let note = |note: &String| format!("- {}\n", wrapped(note, LINE_WIDTH).join("\n  "));
            parts.push(format!("Notes\n{}", self.notes.iter().map(note).collect::<String>()));
        }
        parts.join("\n")
    }

    fn class_text(&self, class: &ClassTable) -> String {
        let headings = self.programs.iter().map(|program| vec![format!("  {}", program.title)]);
        let mut grid: Vec<Vec<Vec<String>>> = vec![[vec![]].into_iter().chain(headings).collect()];
        for row in &class.rows {
            grid.push([lines(&row.title)].into_iter().chain(row.cells.iter().map(cell_lines)).collect());
        }
        let width = |column: usize| grid.iter().flat_map(|row| &row[column]).map(|line| columns(line)).max();
        let widths: Vec<usize> = (0..grid[0].len()).map(|column| width(column).unwrap_or(0)).collect();

        let mut text = format!("{}\n", printable(&class.declaration));
        for row in &grid {
            for depth in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
                let padded = row.iter().zip(&widths).map(|(cell, width)| {
                    let line = cell.get(depth).map_or("", String::as_str);
                    format!("  {line}{}", " ".repeat(width - columns(line)))
                });
                text += padded.collect::<String>().trim_end();
                text += "\n";
            }
        }
        let mut reasons: Vec<(Vec<&str>, &str)> = Vec::new();
        for (row, reason) in class
            .rows
            .iter()
            .flat_map(|row| row.cells.iter().filter_map(move |cell| Some((row, cell.reason.as_deref()?))))
        {
            match reasons.iter_mut().find(|(_, known)| *known == reason) {
                Some((titles, _)) => titles.push(&row.title),
                None => reasons.push((vec![&row.title], reason)),
            }
        }
        for (titles, reason) in reasons {
            text += &format!(
                "  * {}\n",
                wrapped(&format!("{}: {reason}", titles.join(", ")), LINE_WIDTH).join("\n    ")
            );
        }
        text
    }
}

fn lines(text: &str) -> Vec<String> {
    wrapped(text, text.split_whitespace().map(columns).fold(COLUMN_WIDTH, usize::max))
}

fn cell_lines(cell: &Cell) -> Vec<String> {
    let remark = cell.remark.iter().flat_map(|remark| lines(&format!("({remark})")));
    let marked = |(depth, line)| format!("{} {line}", if depth == 0 && cell.differs { '*' } else { ' ' });
    lines(&cell.text).into_iter().chain(remark).enumerate().map(marked).collect()
}
