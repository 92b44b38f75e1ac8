//! `Metamodel::Primitives` and `Metamodel::Archetypes`, and what compiled code asks of the metamodel.

use super::bit;
use crate::heap::{Payload, Value};
use crate::metamodel::{Archetypes, Representation, Shape};
use crate::vm::{Args, Builtin, Result, Vm};
use trace::Archetype;

const fn primitive(name: &'static str, arguments: u32, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, 1 + arguments..=1 + arguments, run).on_type().raw()
}

pub(crate) const PRIMITIVES_METHODS: &[Builtin] = &[
    Builtin::new("create_type", 2..=3, create_type).on_type().raw().named(&["mixin"]),
    primitive("configure_type_checking", 2, configure_type_checking)
        .named(&["authoritative", "call_accepts"]),
    primitive("is_type", 2, |vm, args| {
        vm.is_type(vm.arg(args, 1), vm.class_of(vm.arg(args, 2))).map(Value::Bool)
    }),
    primitive("install_method_cache", 2, install_method_cache).named(&["authoritative"]),
    primitive("compose_type", 2, compose_type),
    primitive("set_package", 2, set_package),
    primitive("rebless", 2, rebless),
];

macro_rules! flag {
    ($($flag:ident)|+, $name:expr) => {
        Builtin::new($name, 1..=1, |vm, args| Ok(has_any(vm, args, &[$(Archetype::$flag),+])))
    };
    ($flag:ident) => {
        flag!($flag, Archetype::$flag.name())
    };
}

pub(crate) const ARCHETYPES_METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=1, new_archetypes).on_type().any_named(),
    flag!(Nominal),
    flag!(Nominalizable),
    flag!(Inheritable),
    flag!(Inheritalizable),
    flag!(Composable),
    flag!(Composalizable),
    flag!(Generic),
    flag!(Parametric),
    flag!(Coercive),
    flag!(Definite),
    flag!(Augmentable),
    flag!(Composable | Composalizable, "composablish"),
    flag!(Nominal | Nominalizable, "nominalish"),
];

pub(crate) const ROUTINES: &[Builtin] = &[
    Builtin::new("__parameterize", 1..=Builtin::MANY, |vm, args| {
        for_caller(vm, |vm| vm.parameterize(vm.class_of(vm.arg(args, 0)), vm.capture_of(args, 1)))
    })
    .raw()
    .any_named(),
    Builtin::new("__definite", 2..=2, |vm, args| {
        for_caller(vm, |vm| {
            vm.definite_type(vm.class_of(vm.arg(args, 0)), vm.arg(args, 1) == true.into()).map(Value::Type)
        })
    })
    .raw(),
    Builtin::new("__instantiate", 2..=2, |vm, args| {
        for_caller(vm, |vm| vm.instantiate(vm.class_of(vm.arg(args, 0)), vm.arg(args, 1)).map(Value::Type))
    })
    .raw(),
    Builtin::new("__concretization", 0..=0, |vm, _| {
        Ok(vm.types.specializing.take().map_or(Value::MU, Value::Type))
    }),
    Builtin::new("__consumer-generic", 0..=0, |vm, _| {
        vm.quietly(|vm| vm.new_type(Some("$?CLASS"), Shape::Generic)).map(Value::Type)
    }),
    Builtin::new("__coerce", 2..=2, coerce).raw(),
    Builtin::new("__entries", 1..=1, entries).raw(),
];

/// A type that the setting's own code mentions stays out of the program's trace.
fn for_caller(vm: &mut Vm, make: impl FnOnce(&mut Vm) -> Result<Value>) -> Result<Value> {
    if vm.is_called_by_program() { make(vm) } else { vm.quietly(make) }
}

fn has_any(vm: &Vm, args: Args, flags: &[Archetype]) -> Value {
    bit(
        matches!(*vm.payload(vm.arg(args, 0)), Payload::Archetypes(raised) if flags.iter().any(|&flag| raised.has(flag))),
    )
}

fn new_archetypes(vm: &mut Vm, args: Args) -> Result<Value> {
    let mut archetypes = Archetypes::default();
    for &flag in Archetype::ALL {
        archetypes = archetypes.with(flag, vm.flag(args, flag.name(), false)?);
    }
    Ok(vm.new_archetypes(archetypes))
}

fn create_type(vm: &mut Vm, args: Args) -> Result<Value> {
    let how = vm.arg(args, 1).as_object().ok_or_else(|| vm.not_supported("a HOW that is a type object"))?;
    let representation = match vm.optional_arg(args, 2).and_then(|name| vm.as_text(name)).as_deref() {
        None | Some("P6opaque") => Representation::Opaque,
        Some("Uninstantiable") => Representation::Uninstantiable,
        Some(other) => return Err(vm.not_supported(&alloc::format!("the representation {other}"))),
    };
    let new = vm.new_type(Some("<anon>"), Shape::Custom)?;
    (vm.types[new].how, vm.types[new].representation) = (Some(how), representation);
    vm.types[new].reblessable = vm.flag(args, "mixin", false)?;
    Ok(new.into())
}

fn configure_type_checking(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.class_of(vm.arg(args, 1));
    vm.types[target].role_typecheck_list =
        vm.items(vm.arg(args, 2))?.into_iter().map(|it| vm.class_of(it)).collect();
    vm.types[target].accepts_values = vm.flag(args, "call_accepts", false)?;
    vm.types[target].checks_are_published = vm.flag(args, "authoritative", true)?;
    vm.types.changed();
    Ok(target.into())
}

fn install_method_cache(vm: &mut Vm, args: Args) -> Result<Value> {
    // Rakudo keeps this for old code, but always asks `find_method`.
    Ok(vm.arg(args, 1))
}

fn compose_type(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.class_of(vm.arg(args, 1));
    vm.types[target].composed = true;
    Ok(target.into())
}

fn set_package(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.class_of(vm.arg(args, 1));
    vm.types[target].stash = vm.arg(args, 2).as_object();
    Ok(target.into())
}

fn rebless(vm: &mut Vm, args: Args) -> Result<Value> {
    let (object, class) = (vm.arg(args, 1), vm.class_of(vm.arg(args, 2)));
    match object.as_object() {
        Some(id) if vm.types[class].reblessable && vm.types[vm.heap[id].class].shape == Shape::Custom => {
            vm.heap[id].class = class
        }
        Some(id) if vm.types[class].shape == Shape::Mixin && vm.inherits(class, vm.heap[id].class) => {
            vm.heap[id].class = class
        }
        _ => {
            return Err(vm.die(alloc::format!(
                "New type {} for {} is not a mixin type",
                vm.types[class].name,
                vm.type_name(object)
            )));
        }
    }
    Ok(object)
}

/// `Type(value)`.
fn coerce(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, source) = (vm.class_of(vm.arg(args, 0)), vm.class_of(vm.arg(args, 1)));
    let coercion = vm.quietly(|vm| vm.coercion_type(target, source))?;
    vm.coerce(coercion, vm.arg(args, 1))
}

/// The pairs of a type environment.
fn entries(vm: &mut Vm, args: Args) -> Result<Value> {
    let pairs = vm.entries_of(vm.arg(args, 0)).into_iter().map(|(name, value)| {
        let name = vm.shared_str(name);
        vm.new_pair(name, value)
    });
    let pairs = pairs.collect();
    Ok(vm.new_list(pairs))
}
