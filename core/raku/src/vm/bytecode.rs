//! The instructions of the stack machine, and the units that they are grouped in.

use super::{NamesId, ParameterId, ScopeId, SignatureId, VariableId, Vm};
use crate::heap::ObjectId;
use alloc::vec::Vec;
use metamodel::Symbol;
use session::collections::id;
use trace::TypeId;

id!(UnitId);

/// The compiled body of one routine, block or program.
#[derive(Default)]
pub(crate) struct Unit {
    pub entry: u32,
    pub locals: u32,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    /// The dynamic variables that it declares, innermost first.
    pub dynamics: Vec<(Symbol, core::ops::Range<u32>, Place)>,
    /// Part of the language rather than of the program.
    pub builtin: bool,
    pub revision: metamodel::Revision,
    /// Set for the body of a regex.
    pub regex: Option<alloc::rc::Rc<crate::regex::Program>>,
}

impl UnitId {
    /// Runs the build plan of a new object.
    pub const BUILD: Self = Self(1);
    /// Runs a built-in once the lists among its arguments are complete.
    pub const EAGER_CALL: Self = Self(2);
}

/// Where a variable lives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Place {
    Local(u32),
    /// In the environment that a local of this frame holds.
    Own {
        local: u32,
        index: u32,
    },
    /// In the environment of a scope that runs only once.
    Static {
        environment: ObjectId,
        index: u32,
    },
    /// In the environment of an enclosing scope of another unit.
    Outer {
        scope: ScopeId,
        index: u32,
    },
    /// Only while compiling: not known until it is known whether a closure captures the variable.
    Undecided(VariableId),
}

/// The arguments of a call, which are on the stack with the named ones last.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub positional: u32,
    pub names: NamesId,
}

impl Site {
    /// The arguments are instead in a capture on top of the stack.
    pub const CAPTURE: Self = Self { positional: u32::MAX, names: NamesId::NONE };

    pub const fn positional(count: u32) -> Self {
        Self { positional: count, names: NamesId::NONE }
    }
}

/// Operators that have a fast path for plain numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Modulo,
    Divisible,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Comments give the effect on the stack, top last. While compiling, jump targets are label numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    Constant(u32),
    Int(i32),
    Bool(bool),
    Type(TypeId),
    Absent,
    /// Becomes a `Constant` when first run, so that the setting loads only what is used.
    Setting(Symbol),
    Pop,
    Duplicate,
    Swap,

    Local(u32),
    Load(Place),
    /// value →
    Bind(Place),
    /// Makes the scope's environment and its variables' containers.
    Enter(ScopeId),
    /// → a copy of the constant code, closed over the environment in `local` or else the frame's.
    Closure {
        constant: u32,
        scope: ScopeId,
        local: Option<u16>,
    },
    /// → context
    Context {
        scope: ScopeId,
        local: Option<u16>,
    },
    /// → the dynamic variable, looking from this many frames down.
    Dynamic {
        name: Symbol,
        skip: u32,
    },
    /// context → container, from a spec that mentions generics.
    GenericContainer(u32),

    /// container → value
    Fetch,
    /// value → the value in a read-only container, if it would otherwise flatten.
    Itemize,
    /// container → what a routine that is not `rw` returns for it.
    Decontainerize,
    /// value → value, unless it is a `Failure`, which is thrown.
    Fatalize,
    /// container value → container. Rakudo words a failure differently for a variable.
    Assign {
        to_variable: bool,
    },
    /// collection values → collection
    Store,
    /// container → container or, if `post`, the old value.
    Increment {
        by: i8,
        post: bool,
    },
    /// left right → result. The symbol names the routine that handles the general case.
    Arithmetic(Arithmetic, Symbol),
    /// collection index → element. The symbol names the routine that handles the general case.
    Index {
        routine: Symbol,
        associative: bool,
    },
    /// topic matcher → matcher, and what its `ACCEPTS` gave.
    Smartmatch,
    /// matcher result → the result's truth or, for a regex, the result itself.
    Verdict,
    /// value → whether it is true.
    Truth,
    Not,
    /// value → whether it is defined.
    Defined,
    /// value → what it interpolates as.
    Stringify,
    /// parts → string
    Concatenate(u32),
    /// items → list, with slips flattened.
    List(u32),
    /// key value → pair
    Pair,
    /// arguments → capture, with the flattening that `Program::argument_kinds` gives.
    Capture(u32),
    /// Runs a list on top of the stack to its end, unless it is lazy.
    Reify,
    /// value →
    Sink,

    /// object class → container
    Attribute(Symbol),
    /// object → container. A shortcut for `self` in a class.
    OwnAttribute {
        object: u32,
        class: TypeId,
        name: Symbol,
    },
    /// value object class → value
    BindAttribute(Symbol),

    Jump(u32),
    /// A jump that may repeat, and so spends fuel.
    Loop(u32),
    /// value →
    JumpIf(bool, u32),
    /// Jumps, keeping the top value, unless it is absent; then drops it.
    JumpIfPresent(u32),
    /// Jumps if the top value, which stays, is an instance.
    JumpIfConcrete(u32),
    /// number →, passing over that many of the jumps that follow.
    Switch,
    /// Only while compiling.
    Label(u32),

    /// arguments callee → result
    Call(Site),
    /// invocant arguments → result
    CallMethod(Symbol, Site),
    /// invocant arguments class → result
    CallPrivate(Symbol, Site),
    /// → result of dispatching this frame's arguments among its proto's candidates.
    OnlyStar,
    /// value →
    Return,
    /// → a token by which a closure can return from this frame.
    FrameToken,
    /// value token →
    ReturnFrom,
    /// value type → value
    CheckReturn,
    /// value →, leaving for the nearest handler of this kind, with this label if any.
    Control(Control, Symbol),
    /// Notes in a local how deep the stack is, for a handler to restore.
    Mark(u32),

    CheckArguments(SignatureId),
    /// Binds a required positional with a plain nominal type.
    SimpleParameter {
        parameter: ParameterId,
        place: u32,
        nominal: TypeId,
    },
    /// → the parameter's argument, or absent.
    Argument(ParameterId),
    /// value → value, checked, coerced and contained as the parameter says.
    Accept(ParameterId),
    /// value type → value, for a parameter whose type is generic.
    AcceptAs(ParameterId),
    /// value truth → value
    Constrain(ParameterId),
    /// value → the frame's former arguments, and the value's parts as its arguments for now.
    Unpack,
    EndUnpack,
    BindingDone,

    /// value →, keeping its iteration in this local and the next.
    IterateStart(u32),
    /// → the next item, or absent.
    IterateNext(u32),
    /// value →, adding it to the list in this local.
    Collect(u32),
    /// code → seq
    Gather {
        internal: bool,
    },
    /// value → value
    Take {
        internal: bool,
        /// A `Slip` stays one element.
        whole: bool,
    },

    BuildStep,
    EagerCall,
    /// Comes before each other instruction of the program while a line of output is asked about. The local is its own.
    Watch(u32),
}

/// A way out of a block, other than an exception or `return`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Next,
    Last,
    Redo,
    Succeed,
    Proceed,
}

/// What happens when control leaves a range of instructions early.
#[derive(Clone, Copy)]
pub(crate) struct Handler {
    pub kind: HandlerKind,
    pub start: u32,
    pub end: u32,
    /// Where to go on, with the signal's value pushed.
    pub target: u32,
    /// The local that `Op::Mark` set, if there may be operands to keep.
    pub mark: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum HandlerKind {
    Try,
    /// The local holds code that is given the exception, and says whether it handled it.
    Catch(u32),
    /// The local holds code that is given a warning, and says whether it handled it.
    Warning(u32),
    /// The local holds code to run on the way out. It is given the block's value.
    Leave(u32),
    Control(Control, Symbol),
    Return,
}

impl Vm<'_> {
    /// Adds the host's unit and those that [`UnitId`] names, in order.
    pub(super) fn add_engine_units(&mut self) {
        for (op, locals) in [(Op::Absent, 0), (Op::BuildStep, 2), (Op::EagerCall, 0)] {
            let entry = self.program.ops.len() as u32;
            self.program.ops.extend([op, Op::Return]);
            self.program.spans.extend([None, None]);
            self.program.units.push(Unit { entry, locals, builtin: true, ..Unit::default() });
        }
    }
}
