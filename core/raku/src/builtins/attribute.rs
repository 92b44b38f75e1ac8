//! `Attribute`: <https://docs.raku.org/type/Attribute>

use super::unary;
use crate::heap::{ObjectId, Value};
use crate::objects::Attribute;
use crate::vm::{Args, Builtin, ContainerSpec, Result, Vm};
use metamodel::ty;

pub(super) const METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=1, new).on_type().named(&[
        "name",
        "type",
        "package",
        "has_accessor",
        "is_built",
        "is_bound",
        "build",
        "rw",
    ]),
    unary("name", |vm, args| Ok(vm.symbol_str(data(vm, args).spec.name))),
    unary("type", |vm, args| vm.container_type(data(vm, args).spec).map(Value::Type)),
    unary("package", |vm, args| Ok(data(vm, args).package.into())),
    unary("original", |vm, args| Ok(data(vm, args).original.unwrap_or(invocant(vm, args)).into())),
    unary("has_accessor", |vm, args| Ok(data(vm, args).has_accessor.into())),
    unary("rw", |vm, args| Ok((data(vm, args).rw == Some(true)).into())),
    unary("readonly", |vm, args| Ok((data(vm, args).rw != Some(true)).into())),
    unary("is_built", |vm, args| Ok(data(vm, args).built.into())),
    unary("is_bound", |vm, args| Ok(data(vm, args).bound.into())),
    unary("required", |vm, args| Ok(data(vm, args).required.unwrap_or(Value::MU))),
    unary("build", |vm, args| Ok(data(vm, args).build.unwrap_or(Value::MU))),
    unary("container", container),
    unary("__is-composed", |vm, args| Ok(data(vm, args).composed.into())),
    unary("set_rw", |vm, args| update(vm, args, |it, _| it.rw = Some(true))),
    unary("set_readonly", |vm, args| update(vm, args, |it, _| it.rw = Some(false))),
    Builtin::new("set_build", 2..=2, |vm, args| update(vm, args, |it, build| it.build = Some(build))),
    Builtin::new("set_required", 2..=2, |vm, args| update(vm, args, |it, reason| it.required = Some(reason))),
    Builtin::new("get_value", 2..=2, |vm, args| {
        vm.attribute(vm.arg(args, 1), data(vm, args).package, data(vm, args).spec.name)
    })
    .raw(),
    Builtin::new("set_value", 3..=3, set_value).raw(),
    Builtin::new("compose", 2..=2, compose).any_named(),
];

fn invocant(vm: &Vm, args: Args) -> ObjectId {
    vm.arg(args, 0).as_object().unwrap_or(vm.global)
}

fn data(vm: &Vm, args: Args) -> Attribute {
    *vm.attribute_data(invocant(vm, args))
}

/// `change` is also given the method's argument.
fn update(vm: &mut Vm, args: Args, change: fn(&mut Attribute, Value)) -> Result<Value> {
    let argument = vm.arg(args, 1);
    vm.update_attribute(invocant(vm, args), |it| change(it, argument));
    Ok(Value::NIL)
}

fn new(vm: &mut Vm, args: Args) -> Result<Value> {
    let [Some(name), Some(declared), Some(package)] =
        ["name", "type", "package"].map(|name| vm.named(args, name))
    else {
        return Err(vm.die("Attribute.new needs the named arguments name, type and package"));
    };
    let (name, declared, has_accessor) =
        (vm.symbol_of(name)?, vm.class_of(declared), vm.flag(args, "has_accessor", false)?);
    // Whatever its sigil, an attribute that is made by hand has a scalar container.
    let spec = ContainerSpec::new(name, '$', Some(declared).filter(|&declared| declared != ty::MU));
    let attribute = Attribute {
        has_accessor,
        built: vm.flag(args, "is_built", has_accessor)?,
        bound: vm.flag(args, "is_bound", false)?,
        rw: vm.flag(args, "rw", false)?.then_some(true),
        build: vm.named(args, "build"),
        span: vm.current_span(),
        ..Attribute::new(spec, vm.class_of(package))
    };
    vm.new_attribute(vm.class_of(vm.arg(args, 0)), attribute).map(Value::Object)
}

fn container(vm: &mut Vm, args: Args) -> Result<Value> {
    if let Some(mixed) = data(vm, args).container.and_then(|container| vm.container_replacement(container)) {
        return Ok(mixed);
    }
    let initial = vm.initial(data(vm, args).spec)?;
    let container = vm.new_container(initial)?;
    vm.update_attribute(invocant(vm, args), |it| it.container = Some(container));
    Ok(container)
}

fn set_value(vm: &mut Vm, args: Args) -> Result<Value> {
    let (attribute, value) = (data(vm, args), vm.raw_arg(args, 2));
    vm.bind_attribute(vm.arg(args, 1), attribute.package, attribute.spec.name, value)?;
    Ok(value)
}

fn compose(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.default_compose_attribute(invocant(vm, args), vm.class_of(vm.arg(args, 1)))?;
    Ok(Value::NIL)
}
