//! Runs a program against text, backtracking through a stack on the heap.

use super::{Program, Step, Subject};
use crate::heap::Value;
use crate::text::{is_newline, unicode::is_word};
use alloc::{rc::Rc, vec, vec::Vec};
use syntax::regex::{Anchor, Key};

const STEPS_BETWEEN_PAUSES: usize = 512;

/// A match in progress. Once it has ended, only its log is needed.
#[derive(Clone)]
pub(crate) struct Run {
    pub program: Rc<Program>,
    pub start: usize,
    pub position: usize,
    /// If it fails it starts again, one place later.
    scans: bool,
    /// The step that it is at.
    step: usize,
    stack: Vec<Undo>,
    registers: Vec<(usize, usize)>,
    /// The capturing steps passed so far. The captures are made from these when they are asked for.
    log: Vec<Logged>,
    /// What a `** { }` has just given.
    bounds: (usize, usize),
}

#[derive(Clone, Copy)]
enum Undo {
    Choice {
        step: usize,
        position: usize,
        log: usize,
    },
    Register(usize, (usize, usize)),
    /// A rule that may have another match.
    Retry {
        step: usize,
        log: usize,
        found: Value,
    },
}

#[derive(Clone, Copy)]
struct Logged {
    step: usize,
    from: usize,
    to: usize,
    found: Value,
}

/// Why a run has stopped.
pub(crate) enum Request {
    Matched,
    Failed,
    Handler(usize),
    /// It needs the next match of the rule that gave this one.
    Retry(Value),
    /// It needs the order in which to try the branches at this step.
    Rank(usize),
    /// It has done a share of work, which must be paid for.
    Pause,
}

/// How a run goes on.
pub(crate) enum Answer {
    /// From where it is.
    Resume,
    /// By backtracking.
    No,
    Truth(bool),
    Bounds(usize, usize),
    Called {
        found: Value,
        from: usize,
        to: usize,
        can_retry: bool,
    },
}

/// A capture. A rule's has its `value`, and any other has its parts.
pub(crate) struct Found<'a> {
    pub from: usize,
    pub to: usize,
    pub value: Value,
    pub children: Vec<(&'a Key, Found<'a>)>,
    pub lists: &'a [Key],
}

impl Run {
    pub fn new(program: Rc<Program>, start: usize, scans: bool) -> Self {
        let registers = vec![(0, 0); program.registers];
        Self {
            program,
            start,
            position: start,
            scans,
            step: 0,
            stack: Vec::new(),
            registers,
            log: Vec::new(),
            bounds: (0, 0),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.stack[..]) + size_of_val(&self.log[..])
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        found.extend(self.log.iter().map(|logged| logged.found));
        found.extend(
            self.stack
                .iter()
                .filter_map(|undo| if let Undo::Retry { found, .. } = undo { Some(*found) } else { None }),
        );
    }

    pub fn waiting_for(&self) -> &Step {
        &self.program.steps[self.step]
    }

    /// Whether backtracking could find another match.
    pub fn has_choices(&self) -> bool {
        self.stack.iter().any(|undo| !matches!(undo, Undo::Register(..)))
    }

    /// Its match is final, or any other must start at the same place.
    pub fn settle(&mut self, is_final: bool) {
        self.scans = false;
        if is_final {
            (self.stack, self.registers) = Default::default();
        }
    }

    /// Leaves a branch to be tried before those offered so far.
    pub fn offer(&mut self, step: usize) {
        self.stack.push(Undo::Choice { step, position: self.position, log: self.log.len() });
    }

    pub fn go_on(&mut self, text: &Subject, answer: Answer) -> Request {
        let program = self.program.clone();
        let mut is_alive = self.take_answer(&program, answer);
        for _ in 0..STEPS_BETWEEN_PAUSES {
            if !is_alive && let Some(request) = self.backtrack(text) {
                return request;
            }
            is_alive = match &program.steps[self.step] {
                Step::Ask { handler, .. } => return Request::Handler(*handler),
                Step::Longest(_) => return Request::Rank(self.step),
                Step::Accept => return Request::Matched,
                step => self.take_step(step, text),
            };
        }
        if is_alive { Request::Pause } else { self.backtrack(text).unwrap_or(Request::Pause) }
    }

    fn take_answer(&mut self, program: &Program, answer: Answer) -> bool {
        match (answer, &program.steps[self.step]) {
            (Answer::Resume, _) => return true,
            (Answer::Truth(truth), Step::Ask { expected, .. }) if truth == *expected => {}
            (Answer::Bounds(minimum, maximum), _) => self.bounds = (minimum, maximum),
            (Answer::Called { found, from, to, can_retry }, Step::Ask { keys, backtracks, .. }) => {
                self.stack.extend((can_retry && *backtracks).then_some(Undo::Retry {
                    step: self.step,
                    log: self.log.len(),
                    found,
                }));
                self.log.extend((!keys.is_empty()).then_some(Logged { step: self.step, from, to, found }));
                self.position = to;
            }
            _ => return false,
        }
        self.step += 1;
        true
    }

    /// Returns to the latest choice. Gives a request if it cannot simply go on from there.
    fn backtrack(&mut self, text: &Subject) -> Option<Request> {
        loop {
            match self.stack.pop() {
                Some(Undo::Register(register, previous)) => self.registers[register] = previous,
                Some(Undo::Choice { step, position, log }) => {
                    (self.step, self.position) = (step, position);
                    self.log.truncate(log);
                    return None;
                }
                Some(Undo::Retry { step, log, found }) => {
                    self.step = step;
                    self.log.truncate(log);
                    return Some(Request::Retry(found));
                }
                None if self.scans && self.start < text.len() => {
                    self.start += 1;
                    (self.step, self.position) = (0, self.start);
                    self.log.clear();
                    return None;
                }
                None => return Some(Request::Failed),
            }
        }
    }

    fn set(&mut self, register: usize, value: (usize, usize)) {
        self.stack.push(Undo::Register(register, self.registers[register]));
        self.registers[register] = value;
    }

    /// Says whether the match is still alive.
    #[inline]
    fn take_step(&mut self, step: &Step, text: &Subject) -> bool {
        let (here, position) = (self.step, self.position);
        self.step += 1;
        match step {
            Step::Text(wanted) => {
                return text.match_at(wanted, position).map(|end| self.position = end).is_some();
            }
            Step::Consume(class) if class.accepts(text, position) => self.position += 1,
            Step::Span(class, fewest) => {
                while class.accepts(text, self.position) {
                    self.position += 1;
                }
                return self.position - position >= *fewest;
            }
            Step::Anchor(anchor) => return is_at(*anchor, text, position),
            Step::Jump(target) => self.step = *target,
            Step::Fork(target) => self.offer(*target),
            Step::Mark(mark) => self.set(*mark, (position, self.stack.len() + 1)),
            Step::Cut(mark) => self.stack.truncate(self.registers[*mark].1),
            Step::Rewind(mark) => self.position = self.registers[*mark].0,
            Step::AtMark(mark) => return position == self.registers[*mark].0,
            Step::Back { mark, furthest } => {
                if position > 0 && self.registers[*mark].0 - position < *furthest {
                    self.stack.push(Undo::Choice { step: here, position: position - 1, log: self.log.len() });
                }
            }
            Step::Reset { counter, bounds } => {
                self.set(*counter, (0, usize::MAX));
                self.set(counter + 1, bounds.unwrap_or(self.bounds));
            }
            &Step::Round { counter, frugal, exit } => {
                let ((count, began), (minimum, maximum)) =
                    (self.registers[counter], self.registers[counter + 1]);
                self.set(counter, (count, position));
                match () {
                    _ if count < minimum => {}
                    _ if count >= maximum || began == position => self.step = exit,
                    _ if frugal => {
                        self.offer(here + 1);
                        self.step = exit;
                    }
                    _ => self.offer(exit),
                }
            }
            &Step::Counted(counter, target) => {
                self.set(counter, (self.registers[counter].0 + 1, self.registers[counter].1));
                self.step = target;
            }
            &Step::JumpIfFirst(counter, target) if self.registers[counter].0 == 0 => self.step = target,
            Step::JumpIfFirst(..) => {}
            Step::Open { .. } | Step::Close | Step::MatchStart | Step::MatchEnd => {
                self.log.push(Logged { step: here, from: position, to: position, found: Value::Absent })
            }
            Step::Backreference(key) => {
                return self.repeated(key, text).map(|end| self.position = end).is_some();
            }
            _ => return false,
        }
        true
    }

    fn repeated(&self, key: &Key, text: &Subject) -> Option<usize> {
        let open = self.open_captures();
        // A round bracket has captures of its own, and sees no others.
        let is_scope = |step: usize| matches!(self.program.steps[step], Step::Open { lists: Some(_), .. });
        let scope = open.iter().skip(1).rposition(|&(step, _)| is_scope(step)).map_or(0, |inner| inner + 1);
        let (_, capture) =
            open[scope..].iter().flat_map(|(_, open)| &open.children).rfind(|(known, _)| *known == key)?;
        text.match_at(text.slice(capture.from, capture.to), self.position)
    }

    /// Whether it is inside a round bracket.
    pub fn is_in_scope(&self) -> bool {
        let mut closed = 0;
        self.program.steps[..self.step].iter().rev().any(|step| {
            closed += i32::from(matches!(step, Step::Close)) - i32::from(matches!(step, Step::Open { .. }));
            let is_open = closed < 0;
            closed = closed.max(0);
            is_open && matches!(step, Step::Open { lists: Some(_), .. })
        })
    }

    pub fn opens_scope(&self, step: usize) -> bool {
        matches!(self.program.steps[step], Step::Open { lists: Some(_), .. })
    }

    /// Where the whole match starts and ends, by any `<(` and `)>`.
    pub fn extent(&self) -> (usize, usize) {
        let is_marker = |logged: &Logged| {
            logged.found == Value::Absent
                && matches!(self.program.steps[logged.step], Step::MatchStart | Step::MatchEnd)
        };
        if !self.log.iter().any(is_marker) {
            return (self.start, self.position);
        }
        self.open_captures().first().map_or((0, 0), |(_, whole)| (whole.from, whole.to))
    }

    /// Replays the log. Gives the whole match so far, and then the captures that are still open, each with its `Open` step.
    pub fn open_captures(&self) -> Vec<(usize, Found<'_>)> {
        let opened =
            |from, lists| Found { from, to: usize::MAX, value: Value::Absent, children: Vec::new(), lists };
        let mut open = vec![(0, opened(self.start, &self.program.lists[..]))];
        for &Logged { step, from, to, found } in &self.log {
            let Some((_, innermost)) = open.last_mut() else { break };
            match &self.program.steps[step] {
                Step::MatchStart => innermost.from = from,
                Step::MatchEnd => innermost.to = to,
                Step::Ask { keys, .. } => innermost
                    .children
                    .extend(keys.iter().map(|key| (key, Found { to, value: found, ..opened(from, &[]) }))),
                Step::Open { lists, .. } => {
                    open.push((step, opened(from, lists.as_deref().unwrap_or_default())))
                }
                _ => self.close(&mut open, to),
            }
        }
        open.iter_mut().for_each(|(_, capture)| capture.to = capture.to.min(self.position).max(capture.from));
        open
    }

    fn close<'a>(&'a self, open: &mut Vec<(usize, Found<'a>)>, position: usize) {
        if let Some((step, mut capture)) = open.pop()
            && let Step::Open { key: Some(key), lists } = &self.program.steps[step]
            && let Some((_, parent)) = open.last_mut()
        {
            capture.to = capture.to.min(position).max(capture.from);
            let siblings = if lists.is_some() { Vec::new() } else { core::mem::take(&mut capture.children) };
            parent.children.push((key, capture));
            parent.children.extend(siblings);
        }
    }
}

fn is_at(anchor: Anchor, text: &Subject, position: usize) -> bool {
    let sides = |test: fn(char) -> bool| {
        [position.wrapping_sub(1), position]
            .map(|side| text.get(side).is_some_and(|next| next.starts_with(test)))
    };
    let at_end = position == text.len();
    match anchor {
        Anchor::Start => position == 0,
        Anchor::End => at_end,
        Anchor::LineStart => position == 0 || (sides(is_newline)[0] && !at_end),
        Anchor::LineEnd => sides(is_newline)[1] || (at_end && !sides(is_newline)[0]),
        Anchor::WordStart => sides(is_word) == [false, true],
        Anchor::WordEnd => sides(is_word) == [true, false],
        Anchor::WordBoundary => sides(is_word)[0] != sides(is_word)[1],
    }
}
