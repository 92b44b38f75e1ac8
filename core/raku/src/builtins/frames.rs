//! Looking at scopes and calls from the program: pseudo-packages and backtraces.

use super::{control::look_up, unary};
use crate::heap::{Payload, Value};
use crate::vm::{Args, Builtin, Result, Vm};

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__backtrace", 0..=0, |vm, _| Ok(vm.backtrace())),
    // Takes a context and a name. Gives a list of what that means, which may be empty.
    Builtin::new("__meaning", 2..=2, |vm, args| {
        let name = vm.text(vm.arg(args, 1))?;
        look_up(vm, vm.arg(args, 0), &name).map(|found| vm.new_list(found.into_iter().collect()))
    }),
    unary("__is-core-name", |vm, args| {
        vm.text(vm.arg(args, 0)).map(|name| vm.setting.is_core_name(&name).into())
    }),
    unary("__outer-context", outer_context),
    Builtin::new("__latest-match", 0..=0, |vm, _| {
        Ok(vm.match_variable().map_or(Value::NIL, |variable| vm.decont(variable)))
    }),
];

/// `Nil` for that of a whole file.
fn outer_context(vm: &mut Vm, args: Args) -> Result<Value> {
    let Payload::Context { scope, environment } = *vm.payload(vm.arg(args, 0)) else { return Ok(Value::NIL) };
    let parent = vm.program.scopes[scope].parent.filter(|&parent| vm.program.scopes[parent].parent.is_some());
    Ok(parent.map_or(Value::NIL, |parent| vm.new_context(parent, environment)))
}
