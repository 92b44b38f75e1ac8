//! Code objects: blocks, routines, protos and built-ins.

use super::multi_plan::PlanCache;
use super::{Args, Result, SignatureId, UnitId, Vm};
use crate::heap::{ObjectId, Payload, Value};
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use metamodel::Symbol;
use session::Span;
use session::collections::id;
use trace::TypeId;

id!(DispatcherId);

#[derive(Clone, Copy)]
pub(crate) struct Code {
    pub body: Body,
    pub name: Symbol,
    /// The environment that it closed over. Without one it sees each outer scope's latest.
    pub outer: Option<ObjectId>,
    /// Absent for built-ins written in Rust.
    pub signature: Option<SignatureId>,
    pub package: Option<TypeId>,
    /// Set for a proto.
    pub dispatcher: Option<DispatcherId>,
    /// A list of the code wrapped around it, innermost first.
    pub wrappers: Option<ObjectId>,
    pub span: Option<Span>,
    pub multi: bool,
    /// Its body is `...`.
    pub stub: bool,
    pub rw: bool,
    /// `is default`, which settles a tie between candidates.
    pub default: bool,
    /// Part of the language rather than of the program.
    pub builtin: bool,
    pub listing: crate::setting::Listing,
}

#[derive(Clone, Copy)]
pub(crate) enum Body {
    /// Declared further down, and not compiled yet.
    Pending,
    Bytecode(UnitId),
    Native(&'static Builtin),
    /// A built-in type's method that has not been needed yet, or that the engine lacks.
    Library(crate::setting::MethodId),
    /// The body of a built-in role, which only binds its type parameters.
    LibraryRole,
    /// Reads an attribute that `package` has.
    Accessor(Symbol),
    /// A proto that does nothing but dispatch.
    OnlyStar,
    /// Ignores its arguments, and gives this constant.
    Constant(u32),
}

/// The candidates of a proto.
#[derive(Clone, Default)]
pub(crate) struct Dispatcher {
    /// A role group's: a candidate that need not be tried can win though it refuses a named argument.
    pub overlooks_names: bool,
    pub candidates: Vec<ObjectId>,
    /// Known once it has a candidate.
    pub proto: Option<ObjectId>,
    /// The built-in routine of the same name, which takes the calls that no candidate does.
    pub fallback: Option<ObjectId>,
    /// The program wrote the proto itself, so built-in methods of this name are hidden.
    pub explicit: bool,
    pub(super) cache: PlanCache,
    pub(super) index: super::multi_index::CandidateIndex,
}

/// A routine or method written in Rust.
pub(crate) struct Builtin {
    pub name: &'static str,
    /// Positional arguments, counting a method's invocant.
    pub arity: RangeInclusive<u32>,
    pub run: Run,
    /// The named arguments that it understands; others are not supported. `None` accepts any.
    pub named: Option<&'static [&'static str]>,
    /// Also applies to a type object. Otherwise the next method in the MRO gets such a call.
    pub on_type: bool,
    /// Takes junctions and proxies as they are. Otherwise it is threaded over, or fetches, them.
    pub raw: bool,
    /// Needs the whole of each list among its arguments. They are then completed before the call,
    /// so that recursion through `map` or `gather` uses no machine stack.
    pub eager: bool,
    /// Needs only the text of the program's objects. That too is worked out before the call, for the same reason.
    pub stringifies: bool,
    /// A metamethod that can answer for a built-in type without that being composed.
    pub is_shallow: bool,
    /// As a routine, it leaves an object to its own method of this name.
    pub defers_to_method: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Run {
    Value(fn(&mut Vm, Args) -> Result<Value>),
    Meta(fn(&mut Vm, MetaCall) -> Result<Value>),
    /// Ends by calling [`Vm::invoke`] or [`Vm::answer`] itself, so it can pass the call on.
    Control(fn(&mut Vm, Args) -> Result<()>),
}

/// A call of a metamethod. Its arguments are the HOW, then the type, then its own.
#[derive(Clone, Copy)]
pub(crate) struct MetaCall {
    pub args: Args,
    /// The type that the HOW was made for.
    pub target: TypeId,
    /// Its first argument of its own, and the type of that.
    pub argument: Value,
    pub argument_type: TypeId,
}

impl MetaCall {
    pub fn new(vm: &Vm, args: Args) -> Self {
        let [how, object, argument] =
            [0, 1, 2].map(|index| vm.optional_arg(args, index).unwrap_or(Value::MU));
        let target = if let Payload::How(target) = *vm.payload(how) { target } else { vm.class_of(object) };
        Self { args, target, argument, argument_type: vm.class_of(argument) }
    }
}

impl Builtin {
    /// The upper arity of a built-in that takes any number of arguments.
    pub const MANY: u32 = u32::MAX;

    pub const fn new(
        name: &'static str,
        arity: RangeInclusive<u32>,
        run: fn(&mut Vm, Args) -> Result<Value>,
    ) -> Self {
        Self::with(name, arity, Run::Value(run))
    }

    pub const fn control(
        name: &'static str,
        arity: RangeInclusive<u32>,
        run: fn(&mut Vm, Args) -> Result<()>,
    ) -> Self {
        Self::with(name, arity, Run::Control(run))
    }

    pub const fn with(name: &'static str, arity: RangeInclusive<u32>, run: Run) -> Self {
        Self {
            name,
            arity,
            run,
            named: Some(&[]),
            on_type: false,
            raw: false,
            eager: false,
            stringifies: false,
            is_shallow: false,
            defers_to_method: false,
        }
    }

    #[inline(always)]
    pub fn takes(&self, count: u32) -> bool {
        *self.arity.start() <= count && count <= *self.arity.end()
    }

    pub const fn named(mut self, names: &'static [&'static str]) -> Self {
        self.named = Some(names);
        self
    }

    pub const fn any_named(mut self) -> Self {
        self.named = None;
        self
    }

    pub const fn on_type(mut self) -> Self {
        self.on_type = true;
        self
    }

    pub const fn raw(mut self) -> Self {
        self.raw = true;
        self
    }

    pub const fn or_method(mut self) -> Self {
        self.defers_to_method = true;
        self
    }

    pub const fn shallow(mut self) -> Self {
        self.is_shallow = true;
        self
    }

    pub const fn eager(mut self) -> Self {
        self.eager = true;
        self
    }

    pub const fn stringifying(mut self) -> Self {
        self.stringifies = true;
        self
    }
}

impl Code {
    pub const fn new(name: Symbol, body: Body) -> Self {
        Self {
            body,
            name,
            outer: None,
            signature: None,
            package: None,
            dispatcher: None,
            wrappers: None,
            span: None,
            multi: false,
            stub: false,
            rw: false,
            default: false,
            builtin: false,
            listing: crate::setting::Listing::Listed,
        }
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        found.extend([self.outer, self.wrappers].into_iter().flatten().map(Value::Object));
    }
}

static NOT_CODE: Code = Code::new(Symbol::EMPTY, Body::Pending);

impl Vm<'_> {
    pub fn new_code(&mut self, class: TypeId, code: Code) -> ObjectId {
        self.heap.allocate(class, Payload::Code(code))
    }

    pub fn new_builtin(
        &mut self,
        class: TypeId,
        builtin: &'static Builtin,
        package: Option<TypeId>,
    ) -> ObjectId {
        let name = self.intern(builtin.name);
        self.new_code(class, Code { package, builtin: true, ..Code::new(name, Body::Native(builtin)) })
    }

    /// The code object that `value` is or holds.
    pub fn as_code(&self, value: Value) -> Option<ObjectId> {
        let object = self.heap.held(&value).as_object()?;
        if let Payload::Code(_) = self.heap.object(object).payload { Some(object) } else { None }
    }

    /// Any other object reads as code that is not compiled yet, and so cannot be called.
    #[inline]
    pub fn code(&self, object: ObjectId) -> &Code {
        if let Payload::Code(code) = &self.heap.object(object).payload { code } else { &NOT_CODE }
    }

    pub fn update_code(&mut self, object: ObjectId, change: impl FnOnce(&mut Code)) {
        if let Payload::Code(code) = &mut self.heap[object].payload {
            change(code);
        }
    }

    /// A copy of `code`, with whatever was mixed into it, that sees the variables of `outer`.
    pub fn close_over(&mut self, code: ObjectId, outer: Option<ObjectId>) -> ObjectId {
        let closure = self.new_code(self.heap[code].class, Code { outer, ..*self.code(code) });
        if !self.heap[code].slots.is_empty() {
            self.heap[closure].slots = self.heap[code].slots.clone();
        }
        closure
    }

    /// The first proto that has this candidate, or a closure of the same code.
    pub fn proto_of(&self, candidate: ObjectId) -> Option<ObjectId> {
        let is_same = |&other: &ObjectId| match (self.code(other).body, self.code(candidate).body) {
            (Body::Bytecode(theirs), Body::Bytecode(ours)) => theirs == ours,
            _ => other == candidate,
        };
        self.program.dispatchers.iter().find(|dispatcher| dispatcher.candidates.iter().any(is_same))?.proto
    }

    /// The candidates of a proto, or else the code itself.
    pub fn candidates(&self, code: ObjectId) -> Vec<ObjectId> {
        match self.code(code).dispatcher {
            Some(dispatcher) => self.program.dispatchers[dispatcher].candidates.clone(),
            None => alloc::vec![code],
        }
    }
}
