//! The state of a run, its memory, and what stops it.

use super::code::{Program, Sub};
use super::pmc::{Forwarding, Metaobject, Pmc};
use super::value::{NULL, Text, Value, sub_pmc};
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use session::arena::{Arena, Handle};
use session::collections::{HashMap, Table};
use session::{BYTES_PER_FUEL, Diagnostic, DiagnosticKind, Limit, Session, Span};
use trace::TypeId;

pub(super) struct Vm<'p, 'host> {
    pub program: &'p Program,
    pub session: Session<'host>,
    pub heap: Arena<Pmc>,
    pub frames: Vec<Frame<'p>>,
    /// One for each frame, while values are being followed.
    pub followed: Vec<crate::following::Call>,
    /// The PMCs that unfinished instructions have made or taken, which no register may hold yet.
    pub pinned: Vec<Handle>,
    /// How many vtable calls are on the machine's stack.
    pub depth: usize,
    /// The instruction that is running.
    pub span: Span,
    pub metaobjects: Table<TypeId, Metaobject>,
    /// The memory of the metaobjects, which are never freed.
    pub permanent_bytes: usize,
    /// The memory outside the heap at the last collection: that, and the frames.
    outside_bytes: usize,
    pub namespaces: HashMap<Text, Namespace>,
    /// Counts the changes to metaobjects, after which a decision is worth recording again.
    pub changes: u32,
    /// Counts the new parents of classes that are parents themselves, which make C3 orders stale.
    pub rearrangements: u32,
    pub objects_made: u32,
    pub forwarding: Option<Forwarding>,
    /// The last value that the question's statements produced.
    pub answer: Option<Value>,
    /// The session's mark, once the question's statements have started.
    pub before_question: Option<[usize; 3]>,
}

pub(super) struct Frame<'p> {
    pub sub: &'p Sub,
    pub next: usize,
    pub registers: Vec<Value>,
    /// The addresses of its exception handlers, the newest last.
    pub handlers: Vec<usize>,
    /// The arguments of the coming call, or the results of the last one, or the exception just caught.
    pub passed: Option<Vec<Value>>,
}

#[derive(Default)]
pub(super) struct Namespace {
    pub owner: Option<TypeId>,
    /// The methods and overrides that wait for a class of this name.
    pub waiting: Vec<usize>,
}

pub(super) enum Stop {
    Limit(Limit),
    /// An error is an exception, which a handler may catch. Nothing else is.
    Fault(Box<Diagnostic>),
}

pub(super) type Result<T = Value> = core::result::Result<T, Stop>;

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Fault(Box::new(diagnostic))
    }
}

#[cold]
pub(super) fn exception(message: core::fmt::Arguments) -> Diagnostic {
    Diagnostic::new(DiagnosticKind::Error, alloc::fmt::format(message))
}

/// Returns from the function with an exception.
macro_rules! throw {
    ($($message:tt)*) => {
        return Err($crate::vm::exception(format_args!($($message)*)).into())
    };
}
pub(super) use throw;

#[cold]
pub(super) fn not_supported<T>(what: &str) -> Result<T> {
    Err(Diagnostic::not_supported(what).into())
}

impl<'p, 'host> Vm<'p, 'host> {
    pub fn new(program: &'p Program, session: Session<'host>) -> Self {
        let mut vm = Self {
            program,
            session,
            heap: Arena::default(),
            frames: Vec::new(),
            followed: Vec::new(),
            pinned: Vec::new(),
            depth: 0,
            span: Span::default(),
            metaobjects: Table::default(),
            permanent_bytes: 0,
            outside_bytes: 0,
            namespaces: HashMap::default(),
            changes: 0,
            rearrangements: 0,
            objects_made: 0,
            forwarding: None,
            answer: None,
            before_question: None,
        };
        vm.heap.allocate(Pmc::Null);
        for (index, sub) in program.subs.iter().enumerate() {
            vm.heap.allocate(Pmc::Sub(index));
            if sub.is_method || sub.overrides.is_some() {
                vm.namespaces.entry(sub.namespace.clone()).or_default().waiting.push(index);
            }
        }
        vm
    }

    pub fn allocate(&mut self, pmc: Pmc) -> Handle {
        let handle = self.heap.allocate(pmc);
        self.pin(handle)
    }

    /// Keeps `pmc` until the running instruction ends, whatever an override does meanwhile.
    pub fn pin(&mut self, pmc: Handle) -> Handle {
        self.pinned.push(pmc);
        pmc
    }

    /// Accounts for memory that is about to be taken, and for the work of filling it.
    pub fn reserve(&mut self, bytes: usize) -> Result<()> {
        self.session.check_room(self.heap.bytes() + self.outside_bytes, bytes)?;
        self.heap.grew(bytes);
        Ok(self.session.spend(bytes / BYTES_PER_FUEL)?)
    }

    /// The same for a change to a metaobject.
    pub fn reserve_for_good(&mut self, bytes: usize) -> Result<()> {
        self.permanent_bytes += bytes;
        self.reserve(bytes)
    }

    pub fn concatenate(&mut self, left: &str, right: &str) -> Result {
        self.reserve(left.len() + right.len())?;
        let mut joined = String::with_capacity(left.len() + right.len());
        joined.extend([left, right]);
        Ok(Text::from(joined).into())
    }

    /// Runs only between instructions.
    #[cold]
    pub fn collect_garbage(&mut self) -> Result<()> {
        let mut roots = self.pinned.clone();
        roots.push(NULL);
        roots.extend((0..self.program.subs.len()).map(sub_pmc));
        roots.extend(self.answer.iter().map(Value::pmc));
        self.metaobjects.iter().for_each(|metaobject| metaobject.references(&mut roots));
        let mut outside = self.permanent_bytes;
        for frame in &self.frames {
            outside += frame.handlers.len() * size_of::<usize>();
            for value in frame.registers.iter().chain(frame.passed.iter().flatten()) {
                outside += size_of::<Value>() + value.owned_bytes();
                roots.extend(Some(value.pmc()).filter(|&pmc| pmc != NULL));
            }
        }
        let limit = self.session.limits.heap_bytes;
        self.heap.collect(roots, limit);
        self.outside_bytes = outside;
        self.session.spend(outside / BYTES_PER_FUEL)?;
        if self.heap.bytes() + outside > limit { Err(Limit::Heap.into()) } else { Ok(()) }
    }

    pub fn describe(&self, stop: Stop) -> Diagnostic {
        let mut failure = match stop {
            Stop::Limit(limit) => self.session.limits.reached(limit),
            Stop::Fault(fault) => *fault,
        };
        if failure.message.is_empty() {
            failure.message = "No exception handler and no message".into();
        }
        failure.span.get_or_insert(self.span);
        failure
    }
}
