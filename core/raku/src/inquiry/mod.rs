//! Records the run-time decisions that a question is about, and the one that makes a run fail.
//!
//! The code that decides calls in here with what it found. Like events, nothing here runs the
//! program's code or changes what a type has, so asking cannot change what a program does.

mod checks;
mod expression;
mod following;
mod methods;
mod objects;
mod redispatch;

pub(crate) use expression::answer;
pub(crate) use objects::Tried;

use super::heap::{ObjectId, Value};
use super::vm::{Op, Signal, Unwind, Vm};
use alloc::vec::Vec;
use session::{Question, Span};
use trace::{Decision, DecisionKind, Shown};

/// Past this many, a question's later decisions are left out and the run goes on at full speed.
const MOST_DECISIONS: usize = 500;

/// How many of the calls in progress may be the one that a place asks about.
const MOST_CALLERS: usize = 32;

#[derive(Default)]
pub(crate) struct Inquiry {
    /// Whether a decision made now may be asked about. Fast paths test only this.
    pub open: bool,
    /// The calls that recorded decisions have led to.
    entered: Vec<Entered>,
    /// The objects whose builds are being recorded, each with the index of its decision.
    building: Vec<(ObjectId, usize)>,
    /// The dispatches that are trying a candidate: where their arguments are, and their decision.
    trying: Vec<(u32, usize)>,
    /// The latest decision that threw, and its exception.
    pub refusal: Option<(Decision, Value)>,
    asked: usize,
    pub follower: following::Follower,
}

struct Entered {
    /// The index of the frame that the call makes.
    frame: usize,
    code: ObjectId,
    decision: usize,
}

/// Where a decision is being made, and how far that is from what was asked about.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    span: Option<Span>,
    distance: Option<u32>,
}

impl Inquiry {
    pub fn new(question: Option<&Question>) -> Self {
        Self { open: matches!(question, Some(Question::Place(_))), ..Self::default() }
    }
}

impl Vm<'_> {
    /// The current site, if the question is about what is decided there.
    #[inline]
    pub fn asked_site(&self) -> Option<Site> {
        if !self.inquiry.open || self.types.is_making_builtins() {
            return None;
        }
        Some(self.site()).filter(|site| site.distance.is_some())
    }

    #[cold]
    fn site(&self) -> Site {
        let (declared, first_frame) = self.declaring;
        let running = |frame: &super::vm::Frame| frame.pc.saturating_sub(1) as usize;
        let frames = self.frames.iter().skip(first_frame).rev().take(MOST_CALLERS);
        let spans: Vec<Span> = frames.filter_map(|frame| self.program.spans[running(frame)]).collect();
        // What is decided about an argument belongs to the call, not to the routine that takes it.
        let top = running(self.frame());
        let is_binding = self.program.spans[top].is_some()
            && matches!(self.program.ops[top], Op::Accept(_) | Op::AcceptAs(_) | Op::SimpleParameter { .. });
        let skipped = usize::from(is_binding && spans.len() > 1);

        let trace = &self.session.trace;
        let distance = match trace.question {
            Some(Question::Place(_)) => spans.iter().position(|&span| trace.is_asked(Some(span))),
            _ => trace.is_asked(None).then(|| spans.len().saturating_sub(1)),
        };
        Site {
            span: spans.get(skipped).copied().or(declared),
            distance: distance.map(|calls| calls.saturating_sub(skipped) as u32),
        }
    }

    /// Records a decision, and gives its index.
    pub fn decide(&mut self, site: Site, kind: DecisionKind) -> usize {
        self.inquiry.asked += usize::from(site.distance.is_some());
        self.inquiry.open &= self.inquiry.asked < MOST_DECISIONS;
        self.session.trace.decide(kind, site.span, site.distance)
    }

    /// Notes the decision behind an exception, in case that ends the run. The innermost one counts.
    #[cold]
    pub fn refusing(&mut self, unwind: Unwind, kind: impl FnOnce(&mut Self) -> DecisionKind) -> Unwind {
        if let Signal::Throw { exception, .. } = *unwind
            && self.is_tracing()
            && self.inquiry.refusal.as_ref().is_none_or(|&(_, earlier)| earlier != exception)
        {
            let (site, kind) = (self.site(), kind(self));
            if self.asked_site().is_some() {
                self.decide(site, kind.clone());
            }
            self.inquiry.refusal = Some((
                Decision { fatal: true, ..self.session.trace.decision(kind, site.span, site.distance) },
                exception,
            ));
        }
        unwind
    }

    pub fn is_tracing(&self) -> bool {
        let trace = &self.session.trace;
        (trace.recording || trace.is_full()) && !self.types.is_making_builtins()
    }

    /// Records the decision behind `signal`, which nothing has caught.
    pub fn record_refusal(&mut self, signal: &Signal) {
        if let (Some((decision, blamed)), Signal::Throw { exception, .. }) =
            (self.inquiry.refusal.take(), signal)
            && blamed == *exception
        {
            self.session.trace.decisions.push(decision);
        }
    }

    pub fn shown(&self, value: Value) -> Shown {
        Shown { text: self.show(value), type_object: self.decont(value).as_type() }
    }
}
