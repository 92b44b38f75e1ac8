//! `Metamodel::Primitives` and `Metamodel::Archetypes`, and what compiled code asks of the metamodel.

use super::bit;
use crate::heap::{Payload, Value};
use crate::objects::{Documented, Representation};
use crate::vm::{Args, Builtin, Result, Vm};
use metamodel::{Archetypes, Metamodel};
use trace::{Archetype, TypeId, TypeKind};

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
        let arguments = vm.capture_of(args, 1);
        derive(vm, args, |meta, target| meta.parameterize(target, arguments))
    })
    .raw()
    .any_named(),
    Builtin::new("__definite", 2..=2, |vm, args| {
        let wants_instance = vm.arg(args, 1) == true.into();
        derive(vm, args, |meta, base| meta.definite_type(base, wants_instance).map(Value::Type))
    })
    .raw(),
    Builtin::new("__instantiate", 2..=2, |vm, args| {
        let environment = vm.arg(args, 1);
        derive(vm, args, |meta, generic| meta.instantiate(generic, environment).map(Value::Type))
    })
    .raw(),
    Builtin::new("__instantiate-member", 2..=2, |vm, args| {
        let (member, environment) = (vm.arg(args, 0).as_object().unwrap_or(vm.global), vm.arg(args, 1));
        vm.meta().instantiate_member(member, environment).map(Value::Object)
    })
    .raw(),
    Builtin::new("__concretization", 0..=0, |vm, _| {
        Ok(vm.types.take_specializing().map_or(Value::MU, Value::Type))
    }),
    Builtin::new("__consumer-generic", 0..=0, |vm, _| {
        vm.quietly(|vm| vm.meta().new_plain_type(Some("$?CLASS"), TypeKind::Generic)).map(Value::Type)
    }),
    Builtin::new("__property", 2..=3, |vm, args| {
        let (target, key) = (vm.class_of(vm.arg(args, 0)), vm.text(vm.arg(args, 1))?);
        Ok(vm.objects[target].property(&key).or(vm.optional_arg(args, 2)).unwrap_or(Value::MU))
    })
    .raw(),
    Builtin::new("__set-property", 3..=3, |vm, args| {
        let (target, key, value) = (vm.class_of(vm.arg(args, 0)), vm.text(vm.arg(args, 1))?, vm.arg(args, 2));
        vm.objects[target].set_property(&key, value);
        Ok(value)
    })
    .raw(),
    Builtin::new("__type-of", 2..=2, |vm, args| Ok(crate::vm::MetaCall::new(vm, args).target.into())).raw(),
    Builtin::new("__documentation", 1..=2, documentation).raw(),
    Builtin::new("__comments", 1..=1, comments).raw(),
    Builtin::new("__coerce", 2..=2, coerce).raw(),
    Builtin::new("__entries", 1..=1, entries).raw(),
];

/// Makes a type from the first argument. One that the setting's own code mentions stays out of the program's trace.
fn derive(
    vm: &mut Vm,
    args: Args,
    make: impl FnOnce(&mut Metamodel<Vm>, TypeId) -> Result<Value>,
) -> Result<Value> {
    let source = vm.class_of(vm.arg(args, 0));
    if vm.is_called_by_program() {
        make(&mut vm.meta(), source)
    } else {
        vm.quietly(|vm| make(&mut vm.meta(), source))
    }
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
    let new = vm.meta().new_plain_type(Some("<anon>"), TypeKind::Custom)?;
    vm.types[new].set_how(how);
    vm.objects[new].representation = Some(representation);
    vm.objects[new].is_reblessable = vm.flag(args, "mixin", false)?;
    Ok(new.into())
}

fn configure_type_checking(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.class_of(vm.arg(args, 1));
    let matched = vm.items(vm.arg(args, 2))?.into_iter().map(|it| vm.class_of(it)).collect();
    let (is_authoritative, calls_accepts) =
        (vm.flag(args, "authoritative", true)?, vm.flag(args, "call_accepts", false)?);
    vm.types.configure_type_checking(target, matched, is_authoritative, calls_accepts);
    Ok(target.into())
}

fn install_method_cache(vm: &mut Vm, args: Args) -> Result<Value> {
    // Rakudo keeps this for old code, but always asks `find_method`.
    Ok(vm.arg(args, 1))
}

fn compose_type(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.class_of(vm.arg(args, 1));
    vm.types[target].mark_composed();
    Ok(target.into())
}

fn set_package(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = vm.class_of(vm.arg(args, 1));
    vm.objects[target].stash = vm.arg(args, 2).as_object();
    Ok(target.into())
}

fn rebless(vm: &mut Vm, args: Args) -> Result<Value> {
    let (object, class) = (vm.arg(args, 1), vm.class_of(vm.arg(args, 2)));
    match object.as_object() {
        Some(id)
            if vm.objects[class].is_reblessable && vm.types[vm.heap[id].class].kind() == TypeKind::Custom =>
        {
            vm.heap[id].class = class
        }
        Some(id) if vm.types[class].is_mixin() && vm.types.inherits(class, vm.heap[id].class) => {
            vm.heap[id].class = class
        }
        _ => {
            return Err(vm.die(alloc::format!(
                "New type {} for {} is not a mixin type",
                vm.types[class].name(),
                vm.type_name(object)
            )));
        }
    }
    Ok(object)
}

/// `Type(value)`.
fn coerce(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, source) = (vm.class_of(vm.arg(args, 0)), vm.class_of(vm.arg(args, 1)));
    let coercion = vm.quietly(|vm| vm.meta().coercion_type(target, source))?;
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

/// Gives the documentation of code, an attribute or a parameter. With a second argument, sets it.
fn documentation(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(object) = vm.arg(args, 0).as_object() else { return Ok(Value::NIL) };
    let span = vm.code(object).span.or(vm.attribute_data(object).span).filter(|_| !vm.code(object).builtin);
    let key = span.map_or(Documented::Object(object), Documented::Declaration);
    if let Some(documentation) = vm.optional_arg(args, 1) {
        vm.keep(object.into());
        vm.objects.documentation.insert(key, documentation);
    }
    Ok(vm.objects.documentation.get(&key).copied().unwrap_or(Value::NIL))
}

/// The `#|` and the `#=` of a declaration, as two lists. `Nil`, if it has none.
fn comments(vm: &mut Vm, args: Args) -> Result<Value> {
    let key = match (vm.arg(args, 0), vm.payload(vm.arg(args, 0))) {
        (Value::Type(target), _) => Some(Documented::Type(target)),
        (_, &Payload::Parameter(parameter)) => Some(Documented::Parameter(parameter)),
        (_, Payload::Code(code)) => code.span.map(Documented::Declaration),
        (_, Payload::Attribute(attribute)) => attribute.span.map(Documented::Declaration),
        _ => None,
    };
    let Some(sides) = key.and_then(|key| vm.objects.comments.get(&key)).cloned() else {
        return Ok(Value::NIL);
    };
    let sides = sides.map(|texts| {
        let texts = texts.iter().map(|text| vm.new_str(text)).collect();
        vm.new_list(texts)
    });
    Ok(vm.new_list(sides.into()))
}
