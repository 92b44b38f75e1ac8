//! Runs regexes. Knows values, but nothing else of the VM.
//!
//! A regex is a method, whose frame drives a [`Run`] of its [`Program`]. The run backtracks through a stack on the
//! heap, and pauses whenever it needs a rule called or code run, which the frame then does by ordinary instructions.
//! So a grammar's rules are dispatched as any method is, and use no machine stack.

mod class;
mod matcher;
mod prefix;
mod program;

pub(crate) use class::folded;
pub(crate) use matcher::{Answer, Found, Request, Run};
pub(crate) use prefix::Prefixes;
pub(crate) use program::{Handler, Program, Step};

use crate::heap::Value;
use crate::text::Graphemes;
use alloc::{rc::Rc, vec::Vec};

pub(crate) type Subject = Graphemes<Rc<str>>;

/// What a `Match` is made of, from before its regex starts until after it ends. Positions count graphemes.
#[derive(Clone)]
pub(crate) struct Cursor {
    pub text: Rc<Subject>,
    pub original: Value,
    pub actions: Value,
    pub state: State,
    pub from: usize,
    pub to: usize,
    /// Where what follows it starts, which `)>` can put past `to`.
    pub position: usize,
    pub made: Value,
    /// Code that is given this match, and gives the next one. Absent, if there can be no other.
    pub restart: Value,
    /// Its captures as a `Capture`, once they have been asked for.
    pub parts: Value,
    pub run: Option<Run>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum State {
    /// A regex that is called on it may start at any later place too.
    Scanning,
    Matched,
    Failed,
}

impl Cursor {
    /// An empty match at `position` in the same text.
    pub fn at(&self, position: usize) -> Self {
        Self::new(self.text.clone(), self.original, self.actions, position)
    }

    pub fn new(text: Rc<Subject>, original: Value, actions: Value, position: usize) -> Self {
        let (made, restart, parts) = (Value::NIL, Value::Absent, Value::Absent);
        Self {
            text,
            original,
            actions,
            state: State::Matched,
            from: position,
            to: position,
            position,
            made,
            restart,
            parts,
            run: None,
        }
    }

    pub fn is_match(&self) -> bool {
        self.state != State::Failed
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.run.as_ref().map_or(0, Run::bytes)
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        found.extend([self.original, self.actions, self.made, self.restart, self.parts]);
        self.run.iter().for_each(|run| run.references(found));
    }
}
