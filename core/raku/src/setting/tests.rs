use super::{Entry, Library};
use crate::objects::RakuObjects;
use crate::vm::{Body, Vm};
use alloc::{format, string::String, vec::Vec};
use session::{Options, Session};

/// What goes wrong when each declaration of the library is compiled or composed.
fn faults(vm: &mut Vm) -> Vec<String> {
    let mut faults = Vec::new();
    for (name, entry) in vm.setting.index.clone() {
        let result = match entry {
            Entry::Source(_) => {
                vm.setting_symbol(name).map(|found| faults.extend(found.is_none().then(|| name.into())))
            }
            Entry::Type { is_role, .. } if !name.starts_with("__") || !is_role => {
                vm.setting_type(name).and_then(|id| {
                    let holder = vm.meta().candidates(id)?.first().copied().unwrap_or(id);
                    for (method, code) in vm.meta().own_methods(holder)? {
                        let is_promised = !vm.is_lacking(code);
                        vm.materialize(code)?;
                        if is_promised && matches!(vm.code(code).body, Body::Library(_)) {
                            faults.push(format!(
                                "{name} takes '{}' from where there is none",
                                vm.symbols[method]
                            ));
                        }
                    }
                    Ok(())
                })
            }
            _ => Ok(()),
        };
        if let Err(signal) = result {
            faults.extend(
                crate::describe_failure(vm, *signal).iter().map(|it| format!("{name}: {}", it.message)),
            );
        }
    }
    faults
}

#[test]
fn all_of_the_library_compiles() {
    let keep_going = &mut || true;
    let options = Options::default();
    let mut vm = Vm::new(Session::new("", &options, keep_going), &RakuObjects, Library::WHOLE);
    assert_eq!(faults(&mut vm).join("\n"), "");
}
