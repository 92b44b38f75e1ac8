//! The members view's card: a row for each member of one type at one step.
//!
//! A row's remarks are where it was declared, the path by which it arrived, and then what it
//! overrides, satisfies or clashes with. A role's rows say which classes took each member instead.

use super::{Holding, inherited};
use crate::sketch::Sketch;
use crate::sketch::card::{Card, Cell, Row, bare_name};
use crate::{Kind, LineStyle};
use quadrinity_core::trace::{MemberKind, MigrationResult};
use std::collections::{BTreeMap, VecDeque};

/// A longer path names the types at its two ends, or the rows of a deep class would grow with its square.
const LONGEST_PATH: usize = 24;

struct Sheet<'a> {
    sketch: &'a Sketch,
    subject: usize,
    step: usize,
    /// For each ancestor, the child by which the subject comes to it soonest.
    children: BTreeMap<usize, usize>,
    rows: Vec<(&'a Holding, Row)>,
}

/// The node of the class with the most members, or else of the first type with any.
pub fn default_subject(sketch: &Sketch) -> Option<usize> {
    let weight = |&node: &usize| {
        let table = &sketch.tables[sketch.nodes[node].listing];
        let inherited: usize =
            table.order.iter().skip(1).map(|&each| sketch.tables[each].holdings.len()).sum();
        (sketch.nodes[node].card.kind == Kind::Class, table.holdings.len() + inherited)
    };
    let is_offered = |&node: &usize| !sketch.nodes[node].is_aside && !sketch.nodes[node].builtin;
    (0..sketch.nodes.len()).rev().filter(is_offered).max_by_key(weight)
}

pub fn card(sketch: &Sketch, node: usize, step: usize) -> Card {
    let subject = sketch.nodes[node].listing;
    let mut sheet = Sheet { sketch, subject, step, children: children(sketch, subject), rows: Vec::new() };
    if sketch.types[subject].kind == Kind::Candidate {
        sheet.add_role()
    } else {
        sheet.add_class()
    }

    let mut rows = sheet.rows;
    rows.sort_by_key(|(holding, _)| bare_name(&holding.name).to_lowercase());
    let (attributes, methods): (Vec<_>, Vec<_>) =
        rows.into_iter().partition(|(it, _)| it.kind == MemberKind::Attribute);
    let mut card = Card { parts: Vec::new(), ..sketch.nodes[node].card.clone() };
    for (heading, rows) in [("attributes", attributes), ("methods", methods)] {
        card.add_part(heading, rows.into_iter().map(|(_, row)| row).collect(), usize::MAX);
    }
    card
}

fn children(sketch: &Sketch, class: usize) -> BTreeMap<usize, usize> {
    let (mut children, mut pending) = (BTreeMap::new(), VecDeque::from([class]));
    while let Some(child) = pending.pop_front() {
        for &parent in &sketch.types[child].parents {
            if parent != class && !children.contains_key(&parent) {
                children.insert(parent, child);
                pending.push_back(parent);
            }
        }
    }
    children
}

impl<'a> Sheet<'a> {
    fn holdings(&self, holder: usize) -> impl Iterator<Item = &'a Holding> + use<'a> {
        let step = self.step;
        self.sketch.tables[holder].holdings.iter().filter(move |holding| holding.step <= step)
    }

    fn add_class(&mut self) {
        let (sketch, subject, step) = (self.sketch, self.subject, self.step);
        let table = &sketch.tables[subject];
        let ancestors = table.order.get(1..).filter(|_| table.composed_at <= step).unwrap_or_default();
        for holding in self.holdings(subject).filter(|holding| holding.is_held()) {
            self.add_row(
                holding,
                subject,
                if holding.via.is_empty() { LineStyle::Plain } else { LineStyle::Gained },
            );
        }
        for &ancestor in ancestors {
            for holding in
                self.holdings(ancestor).filter(|it| it.is_held() && it.kind == MemberKind::Attribute)
            {
                self.add_row(holding, ancestor, LineStyle::Gained);
            }
        }
        let mut methods = inherited(&sketch.tables, subject);
        methods.retain(|method| method.step <= step);
        let (hidden, found): (Vec<_>, Vec<_>) = methods
            .iter()
            .partition(|method| method.hidden_by.is_some_and(|(_, hidden_at)| hidden_at <= step));
        for method in found {
            let row = self.add_row(method.holding, method.ancestor, LineStyle::Gained);
            if let Some(builtin) = method.behind_builtin {
                self.remark(row, format!("unless {} has one", sketch.types[builtin].title), LineStyle::Faint);
            }
        }
        for method in hidden {
            if let Some(row) = self.row_in_place_of(method.holding) {
                let loser = method.holding;
                let hidden = if self.rows[row].0.is_copy_of(loser) {
                    format!("the copy in {}", sketch.types[method.ancestor].title)
                } else {
                    self.whose(loser)
                };
                self.remark(row, format!("overrides {hidden}"), LineStyle::Plain);
            }
        }
        for &holder in [subject].iter().chain(ancestors) {
            let is_passed_down = |it: &Holding| {
                holder == subject || (it.kind != MemberKind::PrivateMethod && !it.is_submethod())
            };
            for holding in self.holdings(holder).filter(|it| !it.is_held() && is_passed_down(it)) {
                self.add_refused(holding, holder);
            }
        }
    }

    /// A member that a role offered, and that was not taken.
    fn add_refused(&mut self, holding: &'a Holding, holder: usize) {
        let other = holding.other.map(|(other, _)| self.sketch.types[other].inspection.name.as_str());
        let (whose, row) = (self.whose(holding), self.row_in_place_of(holding));
        // A class may go on to resolve a clash inside a role. If it does several roles, it need not.
        let table = &self.sketch.tables[holder];
        let is_past = holding.result == MigrationResult::Clashed && !table.order.is_empty();
        let is_resolved = is_past && table.holdings.iter().any(|it| it.is_held() && it.is_namesake(holding));
        let result = if is_resolved { MigrationResult::Overridden } else { holding.result };
        let (row, text, style) = match (result, row) {
            (MigrationResult::Clashed, _) if is_past => {
                let text = format!("left out for a clash with {}'s", other.unwrap_or("another role"));
                (self.add_row(holding, holder, LineStyle::Faint), text, LineStyle::Faint)
            }
            // An ancestor refused it, and the class has since composed it anew.
            (MigrationResult::Overridden, Some(row)) if self.rows[row].0.is_copy_of(holding) => return,
            (MigrationResult::Overridden, Some(row)) => (row, format!("overrides {whose}"), LineStyle::Plain),
            (MigrationResult::Satisfied, Some(row)) => (row, format!("satisfies {whose}"), LineStyle::Plain),
            (MigrationResult::Shared, Some(row)) => {
                (row, format!("also by {}", self.path(holding, holder)), LineStyle::Faint)
            }
            (MigrationResult::Clashed, row) => {
                row.into_iter()
                    .for_each(|row| self.remark(row, format!("clashes with {whose}"), LineStyle::Problem));
                let text = format!("clashes with {}'s", other.unwrap_or("another role"));
                (self.add_row(holding, holder, LineStyle::Problem), text, LineStyle::Problem)
            }
            (MigrationResult::Missing, _) => (
                self.add_row(holding, holder, LineStyle::Problem),
                "required, and missing".into(),
                LineStyle::Problem,
            ),
            (result, _) => {
                let text = match (result, other) {
                    (MigrationResult::Satisfied, other) => {
                        format!("provided by {}", other.unwrap_or("an ancestor"))
                    }
                    (MigrationResult::Overridden, other) => {
                        format!("overridden by {}", other.unwrap_or("the class"))
                    }
                    (MigrationResult::Shared, _) => "offered again".into(),
                    _ => "stays in its role".into(),
                };
                (self.add_row(holding, holder, LineStyle::Faint), text, LineStyle::Faint)
            }
        };
        self.remark(row, text, style);
    }

    /// The row of the member that won against `loser`, or of whatever has since taken that one's place.
    fn row_in_place_of(&self, loser: &Holding) -> Option<usize> {
        let namesakes = || {
            (0..self.rows.len())
                .filter(move |&row| self.rows[row].0.is_held() && self.rows[row].0.is_namesake(loser))
        };
        let winner_span = loser.other.map_or(loser.span, |(_, span)| span);
        let held = |row: usize| self.rows[row].0;
        namesakes().min_by_key(|&row| (held(row).span != winner_span, held(row).code != loser.code))
    }

    fn add_role(&mut self) {
        let (sketch, subject) = (self.sketch, self.subject);
        let offers: Vec<(usize, &Holding)> = (0..sketch.tables.len())
            .flat_map(|class| self.holdings(class).map(move |holding| (class, holding)))
            .filter(|(class, it)| {
                *class != subject && it.declarer == subject && it.kind != MemberKind::Accessor
            })
            .collect();
        for holding in self.holdings(subject) {
            let row = self.add_row(holding, subject, LineStyle::Plain);
            self.rows[row].1.remarks.truncate(1);
            for (result, verb, style) in [
                (MigrationResult::Moved, "taken by", LineStyle::Gained),
                (MigrationResult::Satisfied, "provided in", LineStyle::Plain),
                (MigrationResult::Overridden, "overridden in", LineStyle::Plain),
                (MigrationResult::Kept, "not copied to", LineStyle::Faint),
                (MigrationResult::Clashed, "clashes in", LineStyle::Problem),
                (MigrationResult::Missing, "missing from", LineStyle::Problem),
            ] {
                let is_meant =
                    |it: &Holding| (it.result, it.span, &it.name) == (result, holding.span, &holding.name);
                let classes = offers.iter().filter(|(_, offer)| is_meant(offer));
                let mut names: Vec<&str> =
                    classes.map(|(class, _)| sketch.types[*class].title.as_str()).collect();
                names.dedup();
                if !names.is_empty() {
                    self.remark(row, format!("{verb} {}", names.join(", ")), style);
                }
            }
        }
    }

    fn add_row(&mut self, holding: &'a Holding, holder: usize, style: LineStyle) -> usize {
        let step = if holder == self.subject {
            holding.step
        } else {
            holding.step.max(self.sketch.tables[self.subject].composed_at)
        };
        let line =
            holding.line.as_ref().map(|line| format!(", line {}", without_folders(line))).unwrap_or_default();
        let declared = self.sketch.types[holding.declarer].described() + &line;
        let remarks = [(declared, LineStyle::Plain), (self.path(holding, holder), LineStyle::Faint)];
        let main = Cell::new(&holding.code, style, step).of_member(&holding.name);
        let remarks = remarks.map(|(text, style)| Cell::new(text, style, step)).into();
        self.rows.push((holding, Row { main, remarks }));
        self.rows.len() - 1
    }

    fn remark(&mut self, row: usize, text: String, style: LineStyle) {
        let Row { main, remarks } = &mut self.rows[row].1;
        if remarks.iter().all(|earlier| earlier.text != text) {
            remarks.push(Cell::new(text, style, main.step));
        }
    }

    /// As in "R's (line 3)".
    fn whose(&self, holding: &Holding) -> String {
        let what = if holding.result == MigrationResult::Satisfied { " requirement" } else { "" };
        let line = holding.line.as_ref().map(|line| format!(" (line {line})")).unwrap_or_default();
        format!("{}'s{what}{line}", self.sketch.types[holding.declarer].inspection.name)
    }

    /// The types that it passed through, from its declarer to the subject.
    fn path(&self, holding: &Holding, holder: usize) -> String {
        let descent = std::iter::successors(Some(holder), |parent| self.children.get(parent).copied());
        let mut types: Vec<usize> = holding.via.iter().copied().chain(descent).collect();
        // A custom order can name a class that is no ancestor.
        if types.last() != Some(&self.subject) {
            types.push(self.subject);
        }
        let mut names: Vec<&str> = types.iter().map(|&each| self.sketch.types[each].title.as_str()).collect();
        let between = format!("({} between)", names.len().saturating_sub(LONGEST_PATH - 1));
        if names.len() > LONGEST_PATH {
            names.splice(LONGEST_PATH / 2..=names.len() - LONGEST_PATH / 2, [between.as_str()]);
        }
        if names.len() == 1 { "its own".to_owned() } else { names.join(" → ") }
    }
}

/// `3 of Cart.rakumod` for `3 of Shop/Cart.rakumod`. The type's name beside it says the rest.
fn without_folders(line: &str) -> String {
    match line.split_once(" of ") {
        Some((number, path)) => format!("{number} of {}", path.rsplit('/').next().unwrap_or(path)),
        None => line.to_owned(),
    }
}
