//! All that the interpreter knows about how objects find their methods and attributes.

use super::{Result, Unwind, Vm};
use crate::heap::{ObjectId, Value};
use crate::symbol::Symbol;
use alloc::vec::Vec;
use trace::TypeId;

/// An object system that runs on this interpreter. A method or a slot that it has put in the
/// metamodel's caches is not asked for again.
pub(crate) trait ObjectModel {
    /// Called before the program is compiled.
    fn start(&self, _vm: &mut Vm) -> Result<()> {
        Ok(())
    }

    /// Called when the program has ended, in whatever way.
    fn finish(&self, _vm: &mut Vm) {}

    /// Whether classes are objects that can be cloned, with class storage and WHENCE closures.
    fn has_prototypes(&self) -> bool {
        false
    }

    /// Ends the declaration of a class, a role or a package.
    fn compose(&self, vm: &mut Vm, target: TypeId) -> Result<()> {
        vm.compose(target)
    }

    /// The method for `invocant.qualifier::name`, called from the code of `context`.
    fn find_qualified_method(
        &self,
        vm: &mut Vm,
        invocant: Value,
        context: TypeId,
        qualifier: TypeId,
        name: Symbol,
    ) -> Result<ObjectId> {
        vm.find_qualified_method(invocant, context, qualifier, name)
    }

    fn find_method(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Option<Found>>;

    /// Each method of this name that `invocant` has, in the order that `callsame` visits them.
    fn methods_in_order(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Result<Vec<ObjectId>>;

    /// What to raise when [`ObjectModel::find_method`] finds nothing.
    fn method_not_found(&self, vm: &mut Vm, invocant: Value, name: Symbol) -> Unwind;

    fn find_private_method(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<ObjectId>;

    /// The object and slot that hold the attribute `name` of `owner`, as seen from `invocant`.
    fn attribute_slot(
        &self,
        vm: &mut Vm,
        invocant: Value,
        owner: TypeId,
        name: Symbol,
    ) -> Result<(ObjectId, usize)>;
}

/// What takes a method call.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Method(ObjectId),
    /// The call goes to this stand-in for the invocant.
    Redirect(Value),
    /// The code takes the method's name after the invocant.
    Fallback(Value),
    /// The code was worked out for this call, and has no place in an MRO.
    Computed(Value),
}
