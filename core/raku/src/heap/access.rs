//! Reading the heap. What the interpreter's shortcuts use is always inlined; elsewhere, index.

use super::{Heap, Object, ObjectId, Payload, Scalar, ScalarId, Value};
use crate::vm::ScopeId;
use core::ops::{Index, IndexMut};
use metamodel::ty;
use trace::TypeId;

impl Heap {
    #[inline(always)]
    pub fn object(&self, id: ObjectId) -> &Object {
        &self.stores.objects.entries.as_slice()[id.index()]
    }

    #[inline(always)]
    pub fn scalar(&self, id: ScalarId) -> &Scalar {
        &self.stores.scalars.entries.as_slice()[id.0 as usize]
    }

    #[inline(always)]
    pub fn scalar_mut(&mut self, id: ScalarId) -> &mut Scalar {
        &mut self.stores.scalars.entries.as_mut_slice()[id.0 as usize]
    }

    #[inline(always)]
    pub fn slot(&self, object: ObjectId, index: u32) -> Option<&Value> {
        let slots = self.object(object).slots.as_slice();
        if (index as usize) < slots.len() { Some(&slots[index as usize]) } else { None }
    }

    /// What is in a `Scalar`, or else the value itself.
    #[inline(always)]
    pub fn held<'a>(&'a self, value: &'a Value) -> &'a Value {
        if let Value::Scalar(scalar) = *value { &self.scalar(scalar).value } else { value }
    }

    /// Like [`Heap::held`], unless only running the code of a `Proxy` would tell.
    #[inline(always)]
    pub fn plain<'a>(&'a self, value: &'a Value) -> Option<&'a Value> {
        match self.held(value) {
            Value::Proxy(_) => None,
            held => Some(held),
        }
    }

    /// The type of a value that is not in a `Scalar`.
    #[inline(always)]
    pub fn class_of(&self, value: &Value) -> TypeId {
        if let Value::Object(object) = *value {
            return self.object(object).class;
        }
        match *value {
            Value::Type(class) => class,
            Value::Int(_) => ty::INT,
            Value::Str(_) => ty::STR,
            Value::Bool(_) => ty::BOOL,
            Value::Num(_) => ty::NUM,
            Value::Proxy(_) => ty::PROXY,
            _ => ty::MU,
        }
    }

    /// The environment of `scope` along the chain from `innermost`.
    #[inline(always)]
    pub fn find_environment(&self, scope: ScopeId, innermost: Option<ObjectId>) -> Option<ObjectId> {
        let mut next = innermost?;
        while let Payload::Environment { scope: found, parent } = self.object(next).payload {
            if found == scope {
                return Some(next);
            }
            next = parent?;
        }
        None
    }
}

impl Index<ObjectId> for Heap {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        self.object(id)
    }
}

impl IndexMut<ObjectId> for Heap {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.stores.objects.entries.as_mut_slice()[id.index()]
    }
}

impl Index<ScalarId> for Heap {
    type Output = Scalar;

    #[inline]
    fn index(&self, id: ScalarId) -> &Scalar {
        self.scalar(id)
    }
}

impl IndexMut<ScalarId> for Heap {
    #[inline]
    fn index_mut(&mut self, id: ScalarId) -> &mut Scalar {
        self.scalar_mut(id)
    }
}
