//! Filling, reading and writing slots.

use super::classes::{CLASS, METHOD};
use crate::library::{Primitive, compute, redirect};
use crate::value::{FALSE, Object, Symbol, Value};
use crate::vm::{Result, Vm, error, unsupported};
use alloc::{format, vec, vec::Vec};
use trace::{SchemeEvent, SchemeFilling, SchemeSlotRefusal as Refusal, SchemeSource, TypeId};

pub(crate) const PRIMITIVES: &[Primitive] = &[
    redirect("slot-ref", 2, 2, by_name),
    redirect("slot-set!", 3, 3, by_name),
    redirect("slot-bound?", 2, 2, |vm| {
        let (object, name) = (vm.stack[0], vm.symbol(vm.stack[1])?);
        let Some(index) = vm.find_slot(vm.class_of(object), name)? else { return by_name(vm) };
        vm.stack = vec![is_bound(vm.cells(object)[index]).into()];
        Ok(vm.builtin("values"))
    }),
    compute("slot-ref-using-class", 3, 3, using_class),
    compute("slot-set-using-class!", 4, 4, using_class),
    compute("%fill!", 3, 3, fill),
    compute("%store!", 3, 3, |vm, args| {
        let index = vm.index(args[1], usize::MAX)?;
        vm.cells(args[0])[index] = args[2];
        Ok(Value::Unspecified)
    }),
];

/// Sagittarius takes the unspecified value for no value.
fn is_bound(value: Value) -> bool {
    !matches!(value, Value::Unbound | Value::Unspecified)
}

/// One reading or writing of a slot.
pub(super) struct Access {
    pub object: Value,
    /// The class whose layout gives the index, if not the object's own.
    pub through: Option<TypeId>,
    pub name: Symbol,
    pub index: Option<usize>,
    pub new_value: Option<Value>,
}

/// `slot-ref` and `slot-set!`, which hand a failure to a generic function.
fn by_name(vm: &mut Vm) -> Result {
    let (object, name, new_value) = (vm.stack[0], vm.symbol(vm.stack[1])?, vm.stack.get(2).copied());
    let class = vm.class_of(object);
    let index = vm.find_slot(class, name)?;
    let handler = match vm.access(&Access { object, through: None, name, index, new_value })? {
        Ok(value) => {
            vm.stack.clear();
            vm.stack.push(value);
            return Ok(vm.builtin("values"));
        }
        Err(Refusal::Immutable) => {
            vm.advise("declare the field as (mutable name), or give the slot the option :mutable #t");
            return error(format!("the field {} of {} is immutable", vm.name(name), vm.class_name(class)));
        }
        Err(Refusal::Unbound) => "slot-unbound",
        Err(_) => "slot-missing",
    };
    vm.stack.insert(0, Value::Class(class));
    Ok(vm.builtin(handler))
}

fn using_class(vm: &mut Vm, args: &[Value]) -> Result {
    let (class, object, name) = (vm.class(args[0])?, args[1], vm.symbol(args[2])?);
    let index = vm.find_slot(class, name)?;
    vm.access_through(&Access { object, through: Some(class), name, index, new_value: args.get(3).copied() })
}

/// Initialises the slots from an index on. At one with a thunk it stops, and gives `(index . thunk)`.
fn fill(vm: &mut Vm, args: &[Value]) -> Result {
    let (object, class) = (args[0], vm.class_of(args[0]));
    let initargs = vm.items(args[1])?;
    let count = vm.meta.classes[class].slots.len();
    for index in vm.index(args[2], count + 1)?..count {
        vm.session.spend(1 + initargs.len() / 16)?;
        match vm.first_value(class, index, &initargs)? {
            (SchemeSource::InitForm, thunk) => return Ok(vm.cons(index.into(), thunk)),
            (SchemeSource::Nothing, _) => {}
            (_, value) => vm.cells(object)[index] = value,
        }
    }
    if vm.session.trace.recording {
        let source = |index| vm.first_value(class, index, &initargs).map_or(SchemeSource::Nothing, |it| it.0);
        vm.note_filling(object, (0..count).map(source).collect());
    }
    Ok(object)
}

impl Vm<'_> {
    /// The last slot of that name, which belongs to the most specific class that declares it.
    fn find_slot(&mut self, class: TypeId, name: Symbol) -> Result<Option<usize>> {
        if (CLASS..=METHOD).contains(&class) {
            return unsupported("the slots of metaobjects");
        }
        let slots = &self.meta.classes[class].slots;
        self.session.spend(slots.len() / 16)?;
        Ok(slots.iter().rposition(|slot| slot.name == name))
    }

    fn first_value(&self, class: TypeId, index: usize, initargs: &[Value]) -> Result<(SchemeSource, Value)> {
        let slot = &self.meta.classes[class].slots[index];
        let (pairs, left_over) = initargs.as_chunks();
        let is_ours = |key: Value| matches!(key, Value::Keyword(key) if slot.keywords.contains(&key));
        match (pairs.iter().find(|&&[key, _]| is_ours(key)), left_over) {
            (Some(&[_, value]), _) if is_bound(value) => Ok((SchemeSource::InitKeyword, value)),
            (None, &[last]) if !slot.keywords.is_empty() => error(format!(
                "make takes keywords and values in pairs, and {} is left over",
                self.brief(last)
            )),
            _ => {
                Ok(slot.default.map_or((SchemeSource::Nothing, FALSE), |(source, value, _)| (source, value)))
            }
        }
    }

    pub(super) fn note_filling(&mut self, object: Value, sources: Vec<SchemeSource>) {
        let class = self.class_of(object);
        if self.is_builtin(class) {
            return;
        }
        self.record_once(&("filling", class, &sources), None, |vm| {
            let values =
                if let Object::Instance { slots, .. } = vm.object(object) { &slots[..] } else { &[] };
            let slots = sources.iter().copied().zip(values).map(|(source, &value)| SchemeFilling {
                source,
                value: is_bound(value).then(|| vm.brief(value)),
            });
            SchemeEvent::InstanceFilled { class, slots: slots.collect() }
        });
    }

    /// The index comes from the layout of another class, and nothing corrects it for this object.
    pub(super) fn access_through(&mut self, access: &Access) -> Result {
        self.access(access)?.or_else(|refusal| {
            let class = self.class_name(access.through.unwrap_or(CLASS));
            error(match refusal {
                Refusal::Missing => format!("the class {class} has no slot named {}", self.name(access.name)),
                _ => format!("{} is not an instance of {class}", self.brief(access.object)),
            })
        })
    }

    fn access(&mut self, access: &Access) -> Result<core::result::Result<Value, Refusal>> {
        let &Access { object, through, name, index, new_value } = access;
        let class = self.class_of(object);
        let fits = through.map_or(Ok(true), |through| self.is_a(object, through))?;
        let index = index.filter(|_| fits);
        let result = match (index, new_value) {
            _ if !fits => Err(Refusal::NotAnInstance),
            (None, _) => Err(Refusal::Missing),
            (Some(index), None) => match self.cells(object)[index] {
                value if through.is_none() && !is_bound(value) => Err(Refusal::Unbound),
                value => Ok(value),
            },
            (Some(index), Some(_))
                if through.is_none() && !self.is_mutable(class, &self.meta.classes[class].slots[index]) =>
            {
                Err(Refusal::Immutable)
            }
            (Some(index), Some(value)) => {
                self.cells(object)[index] = value;
                Ok(Value::Unspecified)
            }
        };
        if self.is_builtin(class) {
            return Ok(result);
        }
        let (write, refusal) = (new_value.is_some(), result.err());
        self.record_once(&("access", class, through, name, write, refusal), None, |vm| {
            let layout = &vm.meta.classes[through.unwrap_or(class)].slots;
            let meant = index.and_then(|index| vm.true_index(class, &layout[index]));
            let value = new_value.or(result.ok()).map(|value| vm.brief(value));
            let [index, meant] = [index, meant].map(|index| index.map(|index| index as u32));
            SchemeEvent::SlotAccessed {
                class,
                through,
                name: vm.label(name),
                write,
                index,
                meant,
                value,
                refusal,
            }
        });
        Ok(result)
    }
}
