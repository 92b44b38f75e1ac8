//! Runs a program against text, backtracking through a stack on the heap.

use super::class::is_word;
use super::program::{Program, Step, Test};
use super::{Anchor, Capture, Key};
use crate::text::{Graphemes, is_newline};
use alloc::vec;
use alloc::vec::Vec;

/// Told the steps taken since it was last asked and the bytes now held; answers whether to go on.
pub(crate) type Budget<'a> = &'a mut dyn FnMut(usize, usize) -> bool;

/// The budget said no.
#[derive(Debug, PartialEq)]
pub(crate) struct Stopped;

const STEPS_BETWEEN_CHECKS: usize = 1024;

impl Program {
    /// The first match that starts at one of `starts`.
    pub fn find(
        &self,
        text: &Graphemes,
        starts: core::ops::RangeInclusive<usize>,
        budget: Budget,
    ) -> Result<Option<Capture>, Stopped> {
        let marks = vec![(0, 0); self.steps.len()];
        let mut matcher = Matcher {
            program: self,
            text,
            budget,
            unpaid: marks.len(),
            stack: Vec::new(),
            log: Vec::new(),
            marks,
        };
        let mut found = None;
        for start in *starts.start()..=text.len().min(*starts.end()) {
            if let Some(end) = matcher.run(start)? {
                found = matcher.open_captures(start, end).pop().map(|(_, capture)| capture);
                break;
            }
        }
        matcher.pay().map(|()| found)
    }
}

enum Undo {
    Choice { step: usize, position: usize, log: usize },
    Mark { step: usize, previous: (usize, usize) },
}

struct Matcher<'a> {
    program: &'a Program,
    text: &'a Graphemes<'a>,
    budget: Budget<'a>,
    unpaid: usize,
    stack: Vec<Undo>,
    /// The capturing steps passed so far, and where. The match is built from these at the end.
    log: Vec<(usize, usize)>,
    /// For each `Mark` step, the position and the height of the stack when it was last passed.
    marks: Vec<(usize, usize)>,
}

impl Matcher<'_> {
    fn pay(&mut self) -> Result<(), Stopped> {
        let held = self.stack.len() * size_of::<Undo>() + self.log.len() * size_of::<(Key, Capture)>();
        if (self.budget)(core::mem::take(&mut self.unpaid), held) { Ok(()) } else { Err(Stopped) }
    }

    fn tick(&mut self) -> Result<(), Stopped> {
        self.unpaid += 1;
        if self.unpaid < STEPS_BETWEEN_CHECKS { Ok(()) } else { self.pay() }
    }

    fn choice(&mut self, step: usize, position: usize) {
        self.stack.push(Undo::Choice { step, position, log: self.log.len() });
    }

    /// Where the match that starts at `start` ends.
    fn run(&mut self, start: usize) -> Result<Option<usize>, Stopped> {
        self.log.clear();
        self.choice(0, start);
        while let Some(undo) = self.stack.pop() {
            match undo {
                Undo::Mark { step, previous } => self.marks[step] = previous,
                Undo::Choice { step, position, log } => {
                    self.log.truncate(log);
                    if let Some(end) = self.advance(step, position)? {
                        return Ok(Some(end));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Follows one path until it is accepted or fails.
    fn advance(&mut self, mut next: usize, mut position: usize) -> Result<Option<usize>, Stopped> {
        loop {
            self.tick()?;
            let step = next;
            next += 1;
            match &self.program.steps[step] {
                Step::Consume { test, backward: false } if self.accepts(test, position) => position += 1,
                Step::Consume { test, backward: true } if self.accepts(test, position.wrapping_sub(1)) => {
                    position -= 1
                }
                Step::Anchor(anchor) if self.is_at(*anchor, position) => {}
                Step::Consume { .. } | Step::Anchor(_) | Step::Fail => return Ok(None),
                Step::Jump(target) => next = *target,
                Step::Fork(target) => self.choice(*target, position),
                Step::Longest(branches) => return self.rank(step, branches, position).map(|()| None),
                Step::EndOfPrefix { .. } => {}
                Step::Mark => {
                    self.stack.push(Undo::Mark { step, previous: self.marks[step] });
                    self.marks[step] = (position, self.stack.len());
                }
                Step::Cut { mark, rewind } => {
                    let (marked, height) = self.marks[*mark];
                    self.stack.truncate(height);
                    position = if *rewind { marked } else { position };
                }
                Step::Loop { mark, to } => next = if self.marks[*mark].0 == position { next } else { *to },
                Step::Open { .. } | Step::Close | Step::MatchStart | Step::MatchEnd => {
                    self.log.push((step, position))
                }
                Step::Backreference(key) => match self.repeat_capture(key, position) {
                    Some(end) => position = end,
                    None => return Ok(None),
                },
                Step::Accept => return Ok(Some(position)),
            }
        }
    }

    fn accepts(&self, test: &Test, position: usize) -> bool {
        self.text.get(position).is_some_and(|grapheme| test.accepts(grapheme))
    }

    fn is_at(&self, anchor: Anchor, position: usize) -> bool {
        let sides = |test: fn(char) -> bool| {
            [position.wrapping_sub(1), position]
                .map(|side| self.text.get(side).is_some_and(|next| next.starts_with(test)))
        };
        let at_end = position == self.text.len();
        match anchor {
            Anchor::Start => position == 0,
            Anchor::End => at_end,
            Anchor::LineStart => position == 0 || (sides(is_newline)[0] && !at_end),
            Anchor::LineEnd => sides(is_newline)[1] || (at_end && !sides(is_newline)[0]),
            Anchor::WordStart => sides(is_word) == [false, true],
            Anchor::WordEnd => sides(is_word) == [true, false],
            Anchor::WordBoundary => sides(is_word)[0] != sides(is_word)[1],
            Anchor::WithinWord => sides(is_word) == [true, true],
        }
    }

    fn repeat_capture(&mut self, key: &Key, position: usize) -> Option<usize> {
        self.unpaid += self.log.len();
        let open = self.open_captures(0, position);
        let (_, capture) =
            open.iter().flat_map(|(_, open)| &open.children).rfind(|(known, _)| known == key)?;
        self.unpaid += capture.to.saturating_sub(capture.from) / 16;
        self.text.match_at(self.text.slice(capture.from, capture.to), position)
    }

    /// Leaves the branches as choices, the best on top: longest prefix, then longest literal, then first.
    fn rank(&mut self, head: usize, branches: &[usize], position: usize) -> Result<(), Stopped> {
        let mut ranked: Vec<((usize, usize), usize)> = Vec::new();
        for branch in branches {
            let Some(end) = self.longest_prefix(head, *branch, position)? else { continue };
            let is_literal =
                |step: &&Step| matches!(step, Step::Consume { test: Test::Exact(_) | Test::Folded(_), .. });
            let rank = (end, self.program.steps[*branch..].iter().take_while(is_literal).count());
            ranked.insert(ranked.partition_point(|(other, _)| *other < rank), (rank, *branch));
        }
        ranked.into_iter().for_each(|(_, branch)| self.choice(branch, position));
        Ok(())
    }

    /// How far the declarative prefix of a branch can reach, following all its paths in step.
    fn longest_prefix(
        &mut self,
        head: usize,
        branch: usize,
        mut position: usize,
    ) -> Result<Option<usize>, Stopped> {
        let (mut longest, mut pending, mut later, mut seen) = (None, vec![branch], Vec::new(), Vec::new());
        while let Some(step) = pending.pop() {
            self.tick()?;
            if let Err(place) = seen.binary_search(&step) {
                seen.insert(place, step);
                match &self.program.steps[step] {
                    Step::Consume { test, .. } if self.accepts(test, position) => later.push(step + 1),
                    Step::Anchor(anchor) if self.is_at(*anchor, position) => pending.push(step + 1),
                    Step::Consume { .. } | Step::Anchor(_) | Step::Fail => {}
                    Step::Jump(target) => pending.push(*target),
                    Step::Fork(target) | Step::Loop { to: target, .. } => pending.extend([*target, step + 1]),
                    Step::Longest(branches) => pending.extend(branches),
                    Step::EndOfPrefix { of } if of.is_none_or(|of| of == head) => longest = Some(position),
                    Step::Backreference(_) | Step::Accept => longest = Some(position),
                    _ => pending.push(step + 1),
                }
            }
            if pending.is_empty() {
                core::mem::swap(&mut pending, &mut later);
                seen.clear();
                position += 1;
            }
        }
        Ok(longest)
    }

    /// Replays the log. Gives the captures still open, outermost first, each with its `Open` step.
    fn open_captures(&self, from: usize, to: usize) -> Vec<(usize, Capture)> {
        let whole = Capture { from, to: usize::MAX, children: Vec::new(), lists: self.program.lists.clone() };
        let mut open = vec![(0, whole)];
        for &(step, position) in &self.log {
            match (&self.program.steps[step], open.last_mut()) {
                (Step::MatchStart, Some((_, capture))) => capture.from = position,
                (Step::MatchEnd, Some((_, capture))) => capture.to = position,
                (Step::Close, _) => self.close(&mut open, position),
                _ => open.push((step, Capture { from: position, to: usize::MAX, ..Capture::default() })),
            }
        }
        open.iter_mut().for_each(|(_, capture)| capture.to = capture.to.min(to).max(capture.from));
        open
    }

    fn close(&self, open: &mut Vec<(usize, Capture)>, position: usize) {
        if let Some((step, mut capture)) = open.pop()
            && let Step::Open { key: Some(key), lists } = &self.program.steps[step]
            && let Some((_, parent)) = open.last_mut()
        {
            capture.to = capture.to.min(position).max(capture.from);
            let siblings = if lists.is_some() { Vec::new() } else { core::mem::take(&mut capture.children) };
            capture.lists = lists.clone().unwrap_or_default();
            parent.children.push((key.clone(), capture));
            parent.children.extend(siblings);
        }
    }
}
