//! Syntax tree to bytecode.

use super::heap::{ObjectId, Value};
use super::vm::{Result, Vm};
use crate::trace::TypeId;

pub(crate) fn program(vm: &mut Vm, _: &str) -> Result<ObjectId> {
    Err(vm.not_supported("running programs"))
}

pub(crate) fn setting_item(vm: &mut Vm, _: &str, _: &str, _: Option<TypeId>) -> Result<Option<Value>> {
    Err(vm.not_supported("running programs"))
}
