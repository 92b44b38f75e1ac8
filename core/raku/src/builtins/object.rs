//! `Mu`, and the words such as `WHAT` that apply to everything: <https://docs.raku.org/type/Mu>

use crate::heap::{Capture, Payload, Value};
use crate::objects::Representation;
use crate::vm::{Args, Builtin, DescriptorId, Result, Vm};
use alloc::format;
use metamodel::{Symbol, ty};
use trace::{DecisionKind, TypeId};

const fn method(name: &'static str, arguments: u32, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, arguments + 1..=arguments + 1, run).on_type().raw()
}

pub(super) const METHODS: &[Builtin] = &[
    Builtin::control("new", 1..=Builtin::MANY, new).on_type().raw().any_named(),
    Builtin::control("bless", 1..=1, bless).on_type().raw().any_named(),
    Builtin::control("POPULATE", 2..=3, populate).raw(),
    Builtin::control("BUILDALL", 2..=3, populate).raw(),
    method("CREATE", 0, |vm, args| vm.create(vm.class_of(vm.arg(args, 0)))),
    method("clone", 0, clone).any_named(),
    method("defined", 0, |vm, args| Ok(vm.arg(args, 0).is_concrete().into())),
    method("Bool", 0, |vm, args| vm.truth_by_definedness(vm.arg(args, 0)).map(Value::Bool)),
    method("so", 0, |vm, args| vm.truth(vm.arg(args, 0)).map(Value::Bool)),
    method("not", 0, |vm, args| vm.truth(vm.arg(args, 0)).map(|truth| Value::Bool(!truth))),
    method("self", 0, |vm, args| Ok(vm.arg(args, 0))),
    method("item", 0, |vm, args| vm.itemize(vm.raw_arg(args, 0))),
    method("sink", 0, |_, _| Ok(Value::NIL)),
    method("WHERE", 0, |vm, args| Ok(address(vm, vm.arg(args, 0)))),
    Builtin::new("ACCEPTS", 2..=2, accepts).on_type(),
    method("does", 1, |vm, args| {
        vm.matches_type(vm.arg(args, 0), vm.class_of(vm.arg(args, 1))).map(Value::Bool)
    }),
    Builtin::control("gist", 1..=1, gist).on_type().raw(),
    Builtin::control("Stringy", 1..=1, |vm, args| pass_to(vm, args, "Str")).on_type().raw(),
    Builtin::control("perl", 1..=1, |vm, args| pass_to(vm, args, "raku")).on_type().raw(),
];

const fn word(name: &'static str, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, 1..=1, run).raw()
}

pub(super) const ROUTINES: &[Builtin] = &[
    word("__WHAT", |vm, args| class_of_first(vm, args).map(Value::Type)),
    word("__HOW", how),
    word("__WHO", |vm, args| class_of_first(vm, args).map(|class| vm.stash(class).into())),
    word("__DEFINITE", |vm, args| Ok(vm.fetch(vm.raw_arg(args, 0))?.is_concrete().into())),
    word("__stash-name", |vm, args| Ok(vm.shared_str(vm.stash_name(vm.arg(args, 0))))),
    word("__REPR", representation),
    word("__create", |vm, args| vm.create(vm.class_of(vm.arg(args, 0)))),
    word("__read-only", |vm, args| {
        let value = vm.fetch(vm.raw_arg(args, 0))?;
        Ok(vm.new_scalar(DescriptorId::READ_ONLY, value))
    }),
    word("__as-native", as_native),
    word("__container-name", |vm, args| {
        Ok(match vm.raw_arg(args, 0) {
            Value::Scalar(scalar) => container_name(vm, scalar),
            _ => vm.new_str(""),
        })
    }),
    word("__VAR", container_object),
    word("__contained", |vm, args| Ok(contained(vm, args))),
    Builtin::new("__proxy", 3..=3, proxy),
    Builtin::new("__unless-failure", 2..=2, |vm, args| {
        Ok(vm.arg(args, u32::from(vm.class_of(vm.arg(args, 0)) != ty::FAILURE)))
    })
    .raw(),
    Builtin::new("__check-binding", 2..=2, |vm, args| {
        vm.check_binding(vm.raw_arg(args, 0), vm.class_of(vm.arg(args, 1)))
    })
    .raw(),
    Builtin::control("__mix-in", 2..=3, mix_in).raw().any_named(),
    Builtin::new("__mix-in-unseen", 2..=2, mix_in_unseen),
];

pub(super) const SCALAR_METHODS: &[Builtin] = &[
    Builtin::new("of", 1..=1, |vm, args| Ok(vm.program.descriptors[descriptor(vm, args)].of.into())),
    Builtin::new("default", 1..=1, |vm, args| Ok(vm.program.descriptors[descriptor(vm, args)].default)),
    Builtin::new("name", 1..=1, |vm, args| {
        Ok(if let Value::Scalar(scalar) = contained(vm, args) {
            container_name(vm, scalar)
        } else {
            vm.new_str("")
        })
    }),
];

impl Vm<'_> {
    fn truth_by_definedness(&mut self, value: Value) -> Result<bool> {
        Ok(value.is_concrete() && self.is_defined(value)?)
    }
}

fn class_of_first(vm: &mut Vm, args: Args) -> Result<TypeId> {
    let value = vm.fetch(vm.raw_arg(args, 0))?;
    Ok(vm.class_of(value))
}

fn how(vm: &mut Vm, args: Args) -> Result<Value> {
    let class = class_of_first(vm, args)?;
    // A built-in class leaves this step of composition until it has a HOW.
    let it = &vm.types[class];
    if it.is_builtin()
        && it.is_class_like()
        && it.how().is_none()
        && (!it.is_shell() || vm.is_described(class))
    {
        vm.compose_meta_methods(class)?;
    }
    Ok(vm.how(class).into())
}

fn pass_to(vm: &mut Vm, args: Args, method: &str) -> Result<()> {
    let name = vm.intern(method);
    vm.invoke_method(name, args)
}

fn new(vm: &mut Vm, args: Args) -> Result<()> {
    let class = class_of_first(vm, args)?;
    if args.count > 1 {
        let message =
            format!("Default constructor for '{}' only takes named arguments", vm.types[class].name());
        return Err(vm.throw("X::Constructor::Positional", message, &[("type", class.into())]));
    }
    if overrides(vm, class, Symbol::BLESS)? {
        vm.invoke_method(Symbol::BLESS, args)
    } else {
        create(vm, class, args)
    }
}

fn bless(vm: &mut Vm, args: Args) -> Result<()> {
    let class = class_of_first(vm, args)?;
    create(vm, class, args)
}

/// Each `new` asks twice, so it reads the one flag and not all of the metamodel's `Routine`.
fn overrides(vm: &mut Vm, class: TypeId, name: Symbol) -> Result<bool> {
    Ok(vm.meta().lookup_method(class, name)?.is_some_and(|method| !vm.code(method).builtin))
}

fn create(vm: &mut Vm, class: TypeId, args: Args) -> Result<()> {
    let class = vm.meta().class_or_pun(class)?;
    let Value::Object(object) = vm.create(class)? else { return vm.answer(args, Value::NIL) };
    // This is what the BUILD of Rakudo's Str does.
    if vm.representation(class) == Representation::Str
        && let Some(value) = vm.named(args, "value")
    {
        let text = vm.text(value)?;
        vm.heap[object].payload = Payload::Boxed(vm.shared_str(text));
    }
    if !overrides(vm, class, Symbol::BUILDALL)? {
        return vm.build(object, args, false);
    }
    let arguments = vm.capture_of(args, 1);
    let arguments = [object.into(), vm.new_capture(arguments)];
    let built = vm.call_setting("__build-all", &arguments)?;
    vm.answer(args, built)
}

/// Takes the named arguments as a hash, which is its last argument.
fn populate(vm: &mut Vm, args: Args) -> Result<()> {
    let (object, named) = (vm.arg(args, 0), vm.parts_of(vm.arg(args, args.count - 1))?.named);
    vm.stack.truncate(args.base as usize);
    let args = vm.push_capture(&[object], &Capture { named, ..Capture::default() });
    match object.as_object() {
        Some(object) => vm.build(object, args, false),
        None => vm.answer(args, object),
    }
}

/// An array or a hash that is given new contents is no longer shared.
fn clone(vm: &mut Vm, args: Args) -> Result<Value> {
    let original = vm.fetch(vm.raw_arg(args, 0))?;
    let Value::Object(original) = original else { return Ok(original) };
    let class = vm.heap[original].class;
    let copy = vm.shallow_copy(original);
    for (slot, attribute) in vm.slot_attributes(class).into_iter().enumerate() {
        let (name, data) = (vm.short_name(attribute), *vm.attribute_data(attribute));
        let Some(value) = vm.raw_named(args, name).filter(|_| data.has_accessor) else { continue };
        if data.spec.sigil != '$' && !matches!(vm.heap[copy].slots[slot], Value::Scalar(_)) {
            let initial = vm.initial(data.spec)?;
            vm.heap[copy].slots[slot] = vm.new_container(initial)?;
        }
        vm.assign(vm.heap[copy].slots[slot], value)?;
    }
    Ok(copy.into())
}

fn address(vm: &Vm, value: Value) -> Value {
    Value::Int(match value {
        Value::Object(object) | Value::Str(object) | Value::Proxy(object) => {
            (1 << 40) + 8 * object.index() as i64
        }
        other => (1 << 41) + 8 * i64::from(vm.class_of(other).0),
    })
}

fn accepts(vm: &mut Vm, args: Args) -> Result<Value> {
    let (matcher, topic) = (vm.arg(args, 0), vm.arg(args, 1));
    match matcher {
        Value::Type(class) => vm.matches_type(topic, class).map(Value::Bool),
        _ if !topic.is_concrete() => Ok(false.into()),
        _ => vm.call_setting("infix:<===>", &[matcher, topic]),
    }
}

fn gist(vm: &mut Vm, args: Args) -> Result<()> {
    let Value::Type(class) = vm.fetch(vm.raw_arg(args, 0))? else { return pass_to(vm, args, "raku") };
    let name = vm.name_by_how(class)?;
    let gist = vm.new_str(&format!("({})", super::metaobjects::short_name(&name)));
    vm.answer(args, gist)
}

fn representation(vm: &mut Vm, args: Args) -> Result<Value> {
    let class = class_of_first(vm, args)?;
    vm.meta().complete(class)?;
    if let Some(name) = vm.objects[class].foreign_representation {
        return Ok(vm.symbol_str(name));
    }
    let name = match vm.types[class].native_box() {
        Some(ty::INT) => "P6int",
        Some(ty::NUM) => "P6num",
        Some(_) => "P6str",
        _ if vm.representation(class) == Representation::Uninstantiable => "Uninstantiable",
        _ => "P6opaque",
    };
    Ok(vm.new_str(name))
}

/// An object that stands for a container, so that methods are called on that and not on what it holds.
fn container_object(vm: &mut Vm, args: Args) -> Result<Value> {
    let container = vm.raw_arg(args, 0);
    if !container.is_container() || vm.container_replacement(container).is_some() {
        return Ok(vm.decont(container));
    }
    let class = match container {
        Value::Proxy(proxy) => return Ok(proxy.into()),
        _ if vm.is_native_container(container) => {
            vm.setting_type(&format!("{}LexRef", vm.type_name(container)))?
        }
        _ => ty::SCALAR,
    };
    let object = vm.heap.allocate(class, Payload::Container(container));
    Ok(object.into())
}

fn contained(vm: &Vm, args: Args) -> Value {
    match (vm.arg(args, 0), vm.payload(vm.arg(args, 0))) {
        (_, &Payload::Container(container)) => container,
        (Value::Object(proxy), Payload::Proxy { .. }) => Value::Proxy(proxy),
        _ => vm.raw_arg(args, 0),
    }
}

fn descriptor(vm: &Vm, args: Args) -> DescriptorId {
    if let Value::Scalar(scalar) = contained(vm, args) {
        vm.heap[scalar].descriptor
    } else {
        DescriptorId::ANY
    }
}

fn proxy(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.create_with(
        vm.class_of(vm.arg(args, 0)),
        Payload::Proxy { fetch: vm.arg(args, 1), store: vm.arg(args, 2) },
    )
    .map(Value::Proxy)
}

/// Takes an object, a list of roles, and perhaps a value for their one public attribute. Builds the new attributes.
fn mix_in(vm: &mut Vm, args: Args) -> Result<()> {
    let (target, initial) = (vm.fetch(vm.raw_arg(args, 0))?, vm.optional_arg(args, 2));
    let mut roles = alloc::vec::Vec::new();
    for written in vm.items(vm.arg(args, 1))? {
        let named = vm.class_of(written);
        let role = vm.meta().as_composable(named)?;
        roles.push(role.ok_or_else(|| {
            let message = format!(
                "Cannot mix in non-composable type {} into object of type {}",
                vm.type_name(written),
                vm.type_name(target)
            );
            let unwind =
                vm.throw("X::Mixin::NotComposable", message, &[("target", target), ("rolish", written)]);
            let (refused, target) = (vm.class_of(written), Some(vm.class_of(target)));
            vm.refusing(unwind, |_| DecisionKind::Refused { refused, target, composed: true })
        })?);
    }

    let mut named = alloc::vec::Vec::new();
    if let Some(initial) = initial {
        let base = vm.class_of(target);
        let mixin = vm.meta().mixin_type(base, &roles)?;
        let mut built =
            vm.types[mixin].attributes().iter().copied().filter(|&it| vm.attribute_data(it).built);
        let (Some(only), None) = (built.next(), built.next()) else {
            let role = roles.first().copied().unwrap_or(mixin);
            let message = format!(
                "Can only supply an initialization value for a role if it has a single public attribute, but this is not the case for '{}'",
                vm.types[role].name()
            );
            return Err(vm.throw("X::Role::Initialization", message, &[("role", role.into())]));
        };
        named.push((vm.short_name(only), initial));
    }
    let mixed = vm.mix_in(target, &roles)?;
    vm.stack.truncate(args.base as usize);
    let args = vm.push_capture(&[mixed], &Capture { named, ..Capture::default() });
    match mixed.as_object() {
        Some(object) => vm.build(object, args, true),
        None => vm.answer(args, mixed),
    }
}

/// Mixes in one of the language's own roles, which shows neither in the trace nor in the type's name.
fn mix_in_unseen(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, role) = (vm.arg(args, 0), vm.class_of(vm.arg(args, 1)));
    if !vm.is_type(target, role)? {
        let name = vm.type_name(target);
        let mixed = vm.quietly(|vm| vm.mix_in(target, &[role]))?;
        let class = vm.class_of(mixed);
        vm.types[class].set_name(name);
    }
    Ok(target)
}

/// An element that does not exist yet is named with its subscript.
fn container_name(vm: &mut Vm, scalar: crate::heap::ScalarId) -> Value {
    let name = &vm.symbols[vm.program.descriptors[vm.heap[scalar].descriptor].name];
    let subscript =
        match vm.heap[scalar].pending.map(|pending| vm.heap[pending].slots[2]).filter(|_| name.len() > 1) {
            Some(Value::Int(index)) if name.starts_with('@') => format!("[{index}]"),
            Some(key) => vm.as_text(key).map(|key| format!("{{'{key}'}}")).unwrap_or_default(),
            None => Default::default(),
        };
    vm.new_str(&format!("{name}{subscript}"))
}

fn as_native(vm: &mut Vm, args: Args) -> Result<Value> {
    let of = match vm.raw_arg(args, 0) {
        Value::Int(_) => ty::NATIVE_INT,
        Value::Num(_) => ty::NATIVE_NUM,
        Value::Str(_) => ty::NATIVE_STR,
        other => return Ok(other),
    };
    let descriptor = vm.descriptor(Symbol::EMPTY, Some(of), Some(Value::Absent))?;
    Ok(vm.new_scalar(descriptor, vm.arg(args, 0)))
}
