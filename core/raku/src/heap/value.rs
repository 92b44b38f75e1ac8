//! What a variable, an argument or a stack slot holds.

use metamodel::ty;
pub(crate) use session::arena::ObjectId;
use session::collections::id;
use trace::TypeId;

id!(ScalarId);

/// Equality is identity, as in `=:=`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    /// No value at all: an argument that was not passed, a hole in an array. Programs never see it.
    Absent,
    /// A type object.
    Type(TypeId),
    Bool(bool),
    Int(i64),
    Num(f64),
    /// A plain `Str`. Its object has [`Payload::Str`](super::Payload::Str).
    Str(ObjectId),
    Object(ObjectId),
    /// A container. Invariant: it never holds another.
    Scalar(ScalarId),
    /// A container whose object has [`Payload::Proxy`](super::Payload::Proxy).
    Proxy(ObjectId),
}

impl Value {
    pub const NIL: Self = Self::Type(ty::NIL);
    pub const ANY: Self = Self::Type(ty::ANY);
    pub const MU: Self = Self::Type(ty::MU);

    /// Whether this is an instance, as `.DEFINITE` says. Does not look inside a container.
    #[inline(always)]
    pub fn is_concrete(self) -> bool {
        !matches!(self, Self::Type(_) | Self::Absent)
    }

    pub fn is_container(self) -> bool {
        matches!(self, Self::Scalar(_) | Self::Proxy(_))
    }

    pub fn count(count: usize) -> Self {
        Self::Int(count as i64)
    }

    #[inline(always)]
    pub fn as_object(self) -> Option<ObjectId> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub fn as_type(self) -> Option<TypeId> {
        if let Self::Type(type_id) = self { Some(type_id) } else { None }
    }
}

impl From<TypeId> for Value {
    fn from(type_id: TypeId) -> Self {
        Self::Type(type_id)
    }
}

impl From<ObjectId> for Value {
    fn from(object: ObjectId) -> Self {
        Self::Object(object)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Bool(truth)
    }
}
