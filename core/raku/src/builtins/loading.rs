//! Modules while the program runs, and what the host tells of the world.

use crate::compile::imports;
use crate::heap::Value;
use crate::modules::Wanted;
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::string::String;

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("__require", 1..=1, require),
    Builtin::new("__module", 0..=0, module),
    Builtin::new("__working-folder", 0..=0, |vm, _| {
        let folder = vm.session.options.host.as_ref().and_then(|host| host.working_folder());
        Ok(vm.new_str(folder.as_deref().unwrap_or("/")))
    }),
    Builtin::new("__program-name", 0..=0, |vm, _| {
        Ok(vm.new_str(vm.session.options.name.as_deref().unwrap_or("-e")))
    }),
    Builtin::new("__clock", 0..=0, |vm, _| {
        Ok(vm.session.options.host.as_ref().and_then(|host| host.now()).map_or(Value::NIL, Value::Num))
    }),
];

/// Loads the module of this name, and gives a map of what it exports by default.
fn require(vm: &mut Vm, args: Args) -> Result<Value> {
    let wanted = Wanted { name: String::from(&*vm.text(vm.arg(args, 0))?), identity: None };
    let offer = vm.catchably(|vm| vm.load_module(&wanted))?;
    let exported = vm.create(metamodel::ty::MAP)?;
    for (name, value) in imports::exported(vm, &wanted.name, &offer, Default::default())? {
        exported.as_object().inspect(|&map| vm.hash_insert(map, name, value));
    }
    Ok(exported)
}

/// The folder of the module that is being compiled, and its metadata or else `Nil`. For the program, only `Nil`.
fn module(vm: &mut Vm, _: Args) -> Result<Value> {
    let Some(folder) = vm.current_folder().map(String::from) else { return Ok(Value::NIL) };
    let metadata = vm.metadata(&folder)?.map_or(Ok(Value::NIL), |metadata| vm.json_value(&metadata))?;
    let folder = vm.new_str(&folder);
    Ok(vm.new_list([folder, metadata].into()))
}
