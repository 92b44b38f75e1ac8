//! All that the metamodel asks of whatever runs the program.

use crate::{Archetypes, MetaError, Symbol, Symbols, Types};
use alloc::{rc::Rc, string::String, vec::Vec};
use session::arena::ObjectId;
use session::{Recorder, Span};
use trace::{Binding, Rejection, Shown, TypeId};

/// Owns the [`Types`], knows what values are, and runs code.
///
/// A method that takes `&self` runs none of the program's code. Any other may, and so may come back into the
/// metamodel. Those with a body are for what a runtime can do without.
pub trait Runtime: Sized {
    type Value: Value;
    /// Any way in which a step can end early, such as an exception or a limit.
    type Error;

    fn types(&self) -> &Types<Self::Value>;
    fn types_mut(&mut self) -> &mut Types<Self::Value>;
    fn symbols(&self) -> &Symbols;
    fn recorder(&self) -> &Recorder;
    fn recorder_mut(&mut self) -> &mut Recorder;

    /// Gives the error its words and its place.
    fn raise(&mut self, error: MetaError<Self::Value>) -> Self::Error;

    fn class_of(&self, value: Self::Value) -> TypeId;
    fn identity(&self, value: Self::Value) -> Identity;
    fn show(&self, value: Self::Value) -> Shown;
    fn routine(&self, code: ObjectId) -> Routine;
    fn attribute(&self, attribute: ObjectId) -> Attribute;
    /// Whether multiple dispatch could not tell these two apart.
    fn same_dispatch(&self, first: ObjectId, second: ObjectId) -> bool;
    /// What a type environment has under this name.
    fn look_up(&self, environment: Self::Value, name: &str) -> Option<Self::Value>;

    /// Multiple dispatch over the bodies of a group's candidates.
    fn choose(
        &mut self,
        group: TypeId,
        consumer: TypeId,
        arguments: &Capture<Self::Value>,
    ) -> Result<Choice, Self::Error>;
    /// Runs a role's body, and gives its type environment or else what it threw.
    fn run_body(
        &mut self,
        body: Self::Value,
        consumer: TypeId,
        arguments: &Capture<Self::Value>,
    ) -> Result<Result<Self::Value, Self::Value>, Self::Error>;
    /// A copy of a role's method, attribute or other code for one run of its body. Any other value stays as it is.
    fn instantiate(
        &mut self,
        member: Self::Value,
        environment: Self::Value,
    ) -> Result<Self::Value, Self::Error>;
    fn call_method(
        &mut self,
        invocant: Self::Value,
        name: &str,
        arguments: &Capture<Self::Value>,
    ) -> Result<Self::Value, Self::Error>;
    /// As `value ~~ pattern` does. Without a pattern, whether the value is true.
    fn test(&mut self, value: Self::Value, pattern: Option<Self::Value>) -> Result<bool, Self::Error>;
    fn string(&mut self, name: Symbol) -> Self::Value;
    fn new_proto(&mut self, proto: NewProto) -> ObjectId;
    fn add_candidate(&mut self, proto: ObjectId, candidate: ObjectId);

    // Limits.

    /// Accounts for `units` of work, and refuses if there is no room for `bytes` more.
    fn spend(&mut self, _units: usize, _bytes: usize) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Runs a step that takes more of the machine's stack.
    fn nested<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, Self::Error>,
    ) -> Result<T, Self::Error> {
        step(self)
    }

    // Details for the trace.

    fn current_span(&self) -> Option<Span> {
        None
    }

    fn parameters(&self, _code: ObjectId) -> String {
        String::new()
    }

    fn bindings(&self, _environment: Self::Value) -> Vec<Binding> {
        Vec::new()
    }

    // Values that stand for others.

    /// What is in a container.
    fn fetch(&mut self, value: Self::Value) -> Result<Self::Value, Self::Error> {
        Ok(value)
    }

    fn coerce(&mut self, _coercion: TypeId, value: Self::Value) -> Result<Self::Value, Self::Error> {
        Ok(value)
    }

    /// The parent of a class that names none, and gets none from its roles.
    fn default_parent(&mut self, _class: TypeId) -> Result<TypeId, Self::Error> {
        Ok(crate::ty::ANY)
    }

    /// The flags in what a HOW's `archetypes` gave, if that is the built-in kind of object.
    fn archetypes(&self, _answer: Self::Value) -> Option<Archetypes> {
        None
    }

    /// The runtime's own part in a step of the metamodel.
    fn perform(&mut self, _task: Task<'_, Self::Error>) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// What a runtime may have to do to its built-in library, or to its objects.
pub enum Task<'a, Error> {
    /// Add this method to a built-in class, if it has one.
    LoadMethod(TypeId, Symbol),
    LoadAllMethods(TypeId),
    /// Declare all that a built-in type is made of, and compose it.
    Complete(TypeId),
    /// The attribute has joined a type that `is rw`.
    MakeWritable(ObjectId),
    /// Add the attribute's accessor and delegates to this class.
    ComposeAttribute(ObjectId, TypeId),
    /// Work out how the class's instances are built.
    CreateBuildPlan(TypeId),
    /// Fix what the class's instances are made of.
    ComposeRepresentation(TypeId),
    /// Make the class's `method ^name` declarations methods of its HOW.
    ComposeMetaMethods(TypeId),
    /// Give a new type a HOW of the same class as this other type's.
    CopyHow {
        to: TypeId,
        from: TypeId,
    },
    /// Make the role that stands for an enum, and give it to [`Types::set_enum_role`].
    ComposalizeEnum(TypeId),
    /// The type was being composed when this went wrong.
    Blame(TypeId, &'a Error),
}

/// A handle to anything that a program can hold. Equality is identity.
pub trait Value: Copy + PartialEq + From<TypeId> + From<ObjectId> + From<bool> {
    /// The type, if this is its type object.
    fn as_type(self) -> Option<TypeId>;
    fn as_object(self) -> Option<ObjectId>;
    fn is_concrete(self) -> bool;
}

/// Arguments.
#[derive(Clone, Debug)]
pub struct Capture<V> {
    pub positional: Vec<V>,
    pub named: Vec<(Symbol, V)>,
}

impl<V: Copy> Capture<V> {
    pub fn of(positional: &[V]) -> Self {
        Self { positional: positional.to_vec(), named: Vec::new() }
    }

    pub fn values(&self) -> impl Iterator<Item = V> {
        self.positional.iter().copied().chain(self.named.iter().map(|&(_, value)| value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.positional.iter_mut().chain(self.named.iter_mut().map(|(_, value)| value))
    }
}

impl<V: Copy> Default for Capture<V> {
    fn default() -> Self {
        Self::of(&[])
    }
}

/// What makes two arguments of a role the same one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    Type(TypeId),
    /// A plain number, string or truth value, by its type and text.
    Plain(TypeId, Rc<str>),
    Object(ObjectId),
}

/// What composition needs to know of a method.
#[derive(Clone, Copy, Default)]
pub struct Routine {
    /// Its body is `...`, so in a role it is a requirement.
    pub is_stub: bool,
    pub is_submethod: bool,
    pub is_accessor: bool,
    pub is_proto: bool,
    pub is_builtin: bool,
    /// The class or candidate that declares it.
    pub package: Option<TypeId>,
    pub span: Option<Span>,
}

/// What composition needs to know of an attribute.
#[derive(Clone, Copy)]
pub struct Attribute {
    /// With its sigil and the twigil `!`.
    pub name: Symbol,
    pub of: Option<TypeId>,
    /// The class or candidate that declares it.
    pub origin: TypeId,
    /// The attribute of a role that this one was instantiated from.
    pub original: Option<ObjectId>,
    pub has_accessor: bool,
    /// It is in class storage, where it does not clash with an instance's of the same name.
    pub is_shared: bool,
    pub span: Option<Span>,
}

/// The candidate that fits a role's arguments best, and why each other lost.
pub struct Choice {
    pub chosen: Option<TypeId>,
    pub rejected: Vec<Rejection>,
}

pub enum NewProto {
    /// A copy of an ancestor's, which can gain candidates without the original gaining them.
    Derived(ObjectId),
    /// One of the same sort as `candidate`. What no candidate takes goes to the built-in method `fallback`.
    Fresh { class: TypeId, name: Symbol, candidate: ObjectId, fallback: Option<ObjectId> },
}
