//! The protos that the engine makes for multi candidates.

use crate::heap::ObjectId;
use crate::vm::{Body, Code, Dispatcher, SignatureId, Vm};
use metamodel::{Symbol, ty};
use trace::TypeId;

impl Vm<'_> {
    pub fn is_submethod(&self, method: ObjectId) -> bool {
        self.types.inherits(self.heap[method].class, ty::SUBMETHOD)
    }

    /// A proto of `class` that is of the same sort as `candidate`.
    pub fn new_method_proto(
        &mut self,
        class: TypeId,
        name: Symbol,
        candidate: ObjectId,
        fallback: Option<ObjectId>,
    ) -> ObjectId {
        let sort = if self.is_submethod(candidate) { ty::SUBMETHOD } else { ty::METHOD };
        let (signature, builtin) = (self.catch_all_signature(Some(class)), self.code(candidate).builtin);
        let proto = self.new_proto(sort, name, signature, fallback);
        self.update_code(proto, |code| (code.package, code.builtin) = (Some(class), builtin));
        proto
    }

    /// A built-in role's method takes the calls that none of the program's candidates does.
    pub(super) fn add_method_candidate(&mut self, proto: ObjectId, candidate: ObjectId) {
        match self.code(proto).dispatcher {
            Some(dispatcher) if self.code(candidate).builtin => {
                self.program.dispatchers[dispatcher].fallback.get_or_insert(candidate);
            }
            _ => {
                self.update_code(proto, |proto| proto.builtin = false);
                self.add_candidate(proto, candidate);
            }
        }
    }

    /// A proto that only dispatches.
    pub fn new_proto(
        &mut self,
        class: TypeId,
        name: Symbol,
        signature: SignatureId,
        fallback: Option<ObjectId>,
    ) -> ObjectId {
        let mut dispatcher = Dispatcher::default();
        dispatcher.fallback = fallback;
        let dispatcher = Some(self.program.dispatchers.push(dispatcher));
        self.new_code(
            class,
            Code { dispatcher, signature: Some(signature), ..Code::new(name, Body::OnlyStar) },
        )
    }

    /// A copy of a proto, which can be given candidates without the original gaining them.
    pub fn derive_dispatcher(&mut self, proto: ObjectId) -> ObjectId {
        let derived = self.close_over(proto, self.code(proto).outer);
        if let Some(original) = self.code(proto).dispatcher {
            let copy = self.program.dispatchers.push(self.program.dispatchers[original].clone());
            self.update_code(derived, |code| code.dispatcher = Some(copy));
        }
        derived
    }
}
