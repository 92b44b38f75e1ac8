//! A package's symbol table.

use crate::heap::{ObjectId, Payload, Value};
use crate::vm::Vm;
use alloc::boxed::Box;
use alloc::rc::Rc;
use metamodel::ty;
use trace::TypeId;

impl Vm<'_> {
    /// What `.WHO` gives.
    pub fn stash(&mut self, package: TypeId) -> ObjectId {
        if let Some(stash) = self.objects[package].stash {
            return stash;
        }
        let stash = self.heap.allocate(ty::STASH, Payload::Hash(Box::default()));
        self.objects[package].stash = Some(stash);
        if package == ty::BOOL {
            self.hash_insert(stash, "False".into(), false.into());
            self.hash_insert(stash, "True".into(), true.into());
        }
        stash
    }

    /// The name of the package whose stash this is.
    pub fn stash_name(&self, stash: Value) -> Rc<str> {
        let owner = self.objects.rows.iter().position(|row| row.stash.map(Value::Object) == Some(stash));
        owner.map_or_else(|| "GLOBAL".into(), |owner| self.types[TypeId(owner as u32)].name().clone())
    }
}
