//! The interpreter. Its call frames are on the heap, so a program's recursion uses no machine stack.
//!
//! [`Vm`] is the whole state of a run. The object model and the built-ins extend it with methods,
//! because any of their steps may run the program's code.

mod arguments;
mod binding;
mod binding_errors;
mod budget;
mod bytecode;
mod call;
mod code;
mod collection;
mod container;
mod convert;
mod error;
mod execute;
mod frame;
mod instructions;
mod lazy;
mod lexical;
mod multi;
mod multi_index;
mod multi_plan;
mod object_model;
mod redispatch;
mod shortcuts;
mod signature;
mod stack;
mod unwind;

pub(crate) use arguments::{Args, ArgumentKind, NamesId};
pub(crate) use bytecode::{Arithmetic, Control, Handler, HandlerKind, Op, Place, Site, Unit, UnitId};
pub(crate) use code::{Body, Builtin, Code, Dispatcher, DispatcherId, MetaCall, Run};
pub(crate) use container::{ContainerSpec, Descriptor, DescriptorId, Initial};
pub(crate) use error::{Result, Signal, Unwind, wrapped};
pub(crate) use frame::{Frame, Link};
pub(crate) use lazy::Producer;
pub(crate) use lexical::{Pragmas, Scope, ScopeId, Variable, VariableId};
pub(crate) use multi::Selection;
pub(crate) use multi_index::FEW_CANDIDATES;
pub(crate) use object_model::{Found, ObjectModel};
pub(crate) use redispatch::Step;
pub(crate) use signature::{
    Mismatch, Parameter, ParameterId, ParameterKind, Passing, Signature, SignatureId, TypeConstraint,
};

use super::heap::{Heap, ObjectId, Payload, Value};
use super::inquiry::Inquiry;
use super::objects::Objects;
use super::setting::Setting;
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::{Symbol, Symbols, Types, ty};
use session::collections::{HashMap, Table};
use session::{Session, Span};
use stack::Stack;

pub(crate) struct Vm<'host> {
    pub heap: Heap,
    pub symbols: Symbols,
    pub types: Types<Value>,
    pub objects: Objects,
    pub model: &'static dyn ObjectModel,
    /// The state of SMOP's model, as `objects` is that of Raku's.
    pub prototypes: crate::smop::Prototypes,
    pub setting: Setting,
    pub program: Program,
    pub modules: crate::modules::Modules,
    pub setbacks: crate::setbacks::Setbacks,
    /// The innermost package that is being declared, which is `$*PACKAGE`.
    pub package: Option<trace::TypeId>,
    recent_texts: [Option<Rc<crate::regex::Subject>>; 2],

    /// Each frame's arguments, then its locals, then its operands.
    pub stack: Stack<Value>,
    /// Never empty: the first frame stands for the host.
    pub frames: Stack<Frame>,
    /// Frames below this index belong to an interpreter loop further down the machine stack.
    floor: usize,
    /// Why the last trial binding failed.
    last_mismatch: Option<Mismatch>,
    frame_tokens: u32,

    pub session: Session<'host>,
    pub inquiry: Inquiry,
    pub engine_depth: usize,
    /// How many texts are being compiled, one for the sake of another.
    pub compiling: usize,
    /// What is being declared, and how many frames there were when that began.
    pub declaring: (Option<Span>, usize),

    pub iteration_end: Value,
    pub whatever: Value,
    /// The `GLOBAL` package's stash.
    pub global: ObjectId,
    /// `END` blocks, in order of declaration.
    pub end_phasers: Vec<Value>,
}

/// All that has been compiled so far. It grows during the run, with `EVAL` and the setting.
#[derive(Default)]
pub(crate) struct Program {
    pub ops: Vec<Op>,
    /// One for each op.
    pub spans: Vec<Option<Span>>,
    pub constants: Vec<Value>,
    pub units: Table<UnitId, Unit>,
    pub scopes: Table<ScopeId, Scope>,
    pub variables: Table<VariableId, Variable>,
    pub signatures: Table<SignatureId, Signature>,
    pub parameters: Table<ParameterId, Parameter>,
    pub dispatchers: Table<DispatcherId, Dispatcher>,
    pub descriptors: Table<DescriptorId, Descriptor>,
    pub container_specs: Vec<ContainerSpec>,
    /// Some multi takes a native type, so calls must say which of their arguments are native.
    pub has_native_candidates: bool,
    pub argument_kinds: Vec<Rc<[ArgumentKind]>>,
    /// Where a question's expression is evaluated. Known once the whole program has compiled.
    pub outermost_scope: Option<ScopeId>,
    name_lists: Table<NamesId, Rc<[Symbol]>>,
    names_ids: HashMap<Rc<[Symbol]>, NamesId>,
}

impl<'host> Vm<'host> {
    pub fn new(
        session: Session<'host>,
        model: &'static dyn ObjectModel,
        library: crate::setting::Library,
    ) -> Self {
        let mut heap = Heap::default();
        let iteration_end = heap.allocate(ty::MU, Payload::None);
        let whatever = heap.allocate(ty::WHATEVER, Payload::None).into();
        let global = heap.allocate(ty::STASH, Payload::Hash(Default::default()));
        let mut vm = Self {
            heap,
            symbols: Symbols::default(),
            types: Types::default(),
            objects: Objects::default(),
            model,
            prototypes: Default::default(),
            setting: Setting::new(library),
            program: Program::default(),
            modules: Default::default(),
            setbacks: Default::default(),
            package: None,
            recent_texts: Default::default(),
            stack: Stack::new(),
            frames: Stack::new(),
            floor: 1,
            last_mismatch: None,
            frame_tokens: 0,
            inquiry: Inquiry::new(session.trace.question.as_ref()),
            session,
            engine_depth: 0,
            compiling: 0,
            declaring: (None, 0),
            iteration_end: iteration_end.into(),
            whatever,
            global,
            end_phasers: Vec::new(),
        };
        vm.frames.push(Frame::host(iteration_end));
        vm.intern_names(&[]);
        vm.add_standard_descriptors();
        vm.add_engine_units();
        vm.prepare_core_types();
        vm
    }

    pub fn intern(&mut self, name: &str) -> Symbol {
        self.symbols.intern(name)
    }

    #[inline]
    pub fn push(&mut self, value: Value) {
        self.stack.push(value);
    }

    #[inline]
    pub fn pop(&mut self) -> Value {
        let value = self.peek();
        self.stack.len = self.stack.len.saturating_sub(1);
        value
    }

    #[inline(always)]
    fn peek(&self) -> Value {
        if self.stack.len == 0 { Value::Absent } else { self.stack[self.stack.len - 1] }
    }

    fn pop_many(&mut self, count: u32) -> Vec<Value> {
        self.stack.split_off(self.stack.len() - count as usize)
    }

    /// Keeps `value` for the rest of the run, and gives its index among the constants.
    pub fn keep(&mut self, value: Value) -> u32 {
        self.program.constants.push(value);
        self.program.constants.len() as u32 - 1
    }
}
