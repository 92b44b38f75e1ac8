//! Hashes that agree with `eq?`, `eqv?` and `equal?`.

use crate::value::{Object, Value};
use crate::vm::{Result, Vm};
use alloc::vec;
use core::hash::{Hash, Hasher};
use rustc_hash::FxHasher;

/// How much of a list, a vector or a record counts. A cycle has no end.
const MOST_PARTS: usize = 32;

/// `(%hash value 'eq)`, or with `'eqv` or `'equal`.
pub(super) fn hash(vm: &mut Vm, args: &[Value]) -> Result {
    let test = vm.name(vm.symbol(args[1])?);
    let (by_value, is_deep) = (test != "eq", test == "equal");
    let (mut hasher, mut pending, mut work) = (FxHasher::default(), vec![args[0]], 0);
    for _ in 0..MOST_PARTS {
        let Some(value) = pending.pop() else { break };
        match vm.object(value) {
            Object::Exact(exact) if by_value => exact.numer().hash(&mut hasher),
            Object::Text(text) if is_deep => {
                text.hash(&mut hasher);
                work += text.len();
            }
            &Object::Pair(first, rest) if is_deep => pending.extend([rest, first]),
            Object::Vector(items) if is_deep => pending.extend(items.iter().take(MOST_PARTS).rev()),
            Object::Instance { class, slots, .. } if by_value && vm.is_record_type(*class) => {
                // A key may be changed while it is in a table, so only the fields that cannot be count.
                let layout = &vm.meta.classes[*class].slots;
                let fixed = slots.iter().zip(layout).filter(|(_, slot)| !vm.is_mutable(*class, slot));
                pending.extend(fixed.map(|(field, _)| field));
            }
            _ => value.hash(&mut hasher),
        }
    }
    vm.session.spend(work / session::BYTES_PER_FUEL)?;
    Ok(Value::Int((hasher.finish() as u32 >> 2).into()))
}
