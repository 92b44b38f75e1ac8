//! The built-in methods, metamethods and operators that differ from Raku's.

use super::{construction, events, is_participant, is_role, journal, lookup, pile, prototype_of, storage};
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::format;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use trace::{ObjectOrigin, PileEnd, TypeId};

const fn row(name: &'static str, arguments: u32, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, arguments..=arguments, run).on_type().raw()
}

/// Tried when no pile has the method, and before Raku's own `Any` and `Mu`.
const METHODS: &[Builtin] = &[
    Builtin::new("new", 1..=Builtin::MANY, new).on_type().raw().any_named(),
    row("bless", 1, new).any_named(),
    row("CREATE", 1, |vm, args| {
        Ok(construction::create(vm, vm.class_of(vm.arg(args, 0)), ObjectOrigin::New).into())
    }),
    row("clone", 1, |vm, args| construction::clone(vm, vm.arg(args, 0), &vm.capture_of(args, 1))).any_named(),
    row("defined", 1, |vm, args| Ok(is_defined(vm, vm.arg(args, 0)).into())),
    row("WHENCE", 1, |vm, args| Ok(storage::whence(vm, vm.arg(args, 0)).map_or(Value::NIL, Value::Object))),
];

/// Their arguments are the HOW, the object, and then their own.
const METAMETHODS: &[Builtin] = &[
    row("pile", 2, pile_entries),
    row("add_parent", 3, |vm, args| add_to_pile(vm, args, PileEnd::Top)),
    row("add_role", 3, |vm, args| add_to_pile(vm, args, PileEnd::Bottom)),
    row("add_method", 4, add_method),
    row("can", 3, can),
    row("isa", 3, matches_type),
    row("does", 3, matches_type),
    row("attributes", 2, attributes),
];

/// Each takes the place of Raku's routine of that name, and passes on the calls about Raku's objects.
const REPLACEMENTS: &[Builtin] = &[
    Builtin::control("__WHAT", 1..=1, |vm, args| ask_prototype(vm, args, "__WHAT")).raw(),
    Builtin::control("__HOW", 1..=1, |vm, args| ask_prototype(vm, args, "__HOW")).raw(),
    Builtin::control("__DEFINITE", 1..=1, definite).raw(),
    Builtin::control("infix:<does>", 2..=Builtin::MANY, |vm, args| mix_in(vm, args, "infix:<does>"))
        .raw()
        .any_named(),
    Builtin::control("infix:<but>", 2..=Builtin::MANY, |vm, args| mix_in(vm, args, "infix:<but>"))
        .raw()
        .any_named(),
];

/// What the compiler calls for the syntax that only prototypes have.
const ADDITIONS: &[Builtin] = &[
    row("__class-slot", 2, |vm, args| match vm.arg(args, 1) {
        Value::Object(attribute) => {
            let class = vm.class_of(vm.arg(args, 0));
            let class = vm.prototypes.roles.get(&class).copied().unwrap_or(class);
            let container = storage::class_slot(vm, class, attribute)?;
            journal::touch(vm, vm.prototypes.participants[&class].class_storage);
            Ok(container)
        }
        _ => Ok(Value::NIL),
    }),
    row("__whence", 2, |vm, args| {
        let class = vm.class_of(vm.arg(args, 0));
        if !is_participant(vm, class) && !is_role(vm, class) {
            return Err(vm.not_supported(&format!("a WHENCE closure for {}", vm.types[class].name())));
        }
        let class = pile::participant(vm, class)?;
        Ok(construction::with_whence(vm, class, vm.arg(args, 1)).into())
    }),
];

pub(super) fn replace_routines(vm: &mut Vm) -> Result<()> {
    for builtin in REPLACEMENTS {
        let original = vm.setting_routine(builtin.name)?;
        vm.define_in_setting(&format!("&__raku-{}", builtin.name), original);
    }
    for builtin in REPLACEMENTS.iter().chain(ADDITIONS) {
        let routine = vm.new_builtin(ty::SUB, builtin, None);
        vm.define_in_setting(&format!("&{}", builtin.name), routine.into());
    }
    Ok(())
}

fn pass_on(vm: &mut Vm, args: Args, routine: &str) -> Result<()> {
    vm.invoke_setting(&format!("__raku-{routine}"), args)
}

fn code_of(vm: &mut Vm, table: &'static [Builtin], name: Symbol) -> Option<ObjectId> {
    let builtin = table.iter().find(|builtin| builtin.name == &*vm.symbols[name])?;
    if let Some(&known) = vm.prototypes.builtins.get(builtin.name) {
        return Some(known);
    }
    let code = vm.new_builtin(ty::METHOD, builtin, Some(ty::MU));
    vm.keep(code.into());
    vm.prototypes.builtins.insert(builtin.name, code);
    Some(code)
}

pub(super) fn method(vm: &mut Vm, name: Symbol) -> Option<ObjectId> {
    code_of(vm, METHODS, name)
}

/// Raku's other metamethods know nothing of piles, so their answers would be wrong.
pub(super) fn metamethod(vm: &mut Vm, how: Value, name: Symbol) -> Result<Option<ObjectId>> {
    let Payload::How(target) = *vm.payload(how) else { return Ok(None) };
    if !is_participant(vm, target) && !is_role(vm, target) {
        return Ok(None);
    }
    let own = code_of(vm, METAMETHODS, name);
    let is_harmless = matches!(&*vm.symbols[name], "name" | "shortname") || !vm.is_called_by_program();
    if own.is_some() || is_harmless || vm.meta().lookup_method(ty::ANY, name)?.is_some() {
        return Ok(own);
    }
    Err(vm.not_supported(&format!("the metamethod '{}' in the SMOP model", vm.symbols[name])))
}

fn is_defined(vm: &Vm, value: Value) -> bool {
    value.is_concrete() && storage::whence(vm, value).is_none()
}

fn new(vm: &mut Vm, args: Args) -> Result<Value> {
    let class = vm.class_of(vm.arg(args, 0));
    if args.count > 1 {
        let message =
            format!("Default constructor for '{}' only takes named arguments", vm.types[class].name());
        return Err(vm.throw("X::Constructor::Positional", message, &[("type", class.into())]));
    }
    let object = construction::create(vm, class, ObjectOrigin::New);
    construction::build(vm, object, &vm.capture_of(args, 1)).map(|()| object.into())
}

fn ask_prototype(vm: &mut Vm, args: Args, routine: &str) -> Result<()> {
    let class = vm.class_of(vm.arg(args, 0));
    if is_participant(vm, class) {
        vm.stack[args.base as usize] = vm.prototypes.participants[&prototype_of(vm, class)].named.into();
    }
    pass_on(vm, args, routine)
}

fn definite(vm: &mut Vm, args: Args) -> Result<()> {
    let value = vm.arg(args, 0);
    if is_participant(vm, vm.class_of(value)) {
        return vm.answer(args, is_defined(vm, value).into());
    }
    pass_on(vm, args, "__DEFINITE")
}

/// `does` pushes the pile of its operand, and `but` that of a clone.
fn mix_in(vm: &mut Vm, args: Args, operator: &str) -> Result<()> {
    let mut target = vm.arg(args, 0);
    let roles: Vec<_> = (1..args.count).map(|index| vm.arg(args, index)).collect();
    let is_ours = |vm: &Vm, it: Value| is_participant(vm, vm.class_of(it)) || is_role(vm, vm.class_of(it));
    if !is_ours(vm, target) && !roles.iter().any(|&role| is_ours(vm, role)) {
        return pass_on(vm, args, operator);
    }
    if !is_ours(vm, target) || !vm.names(args.names).is_empty() || roles.iter().any(|it| it.is_concrete()) {
        return Err(vm.not_supported("in the SMOP model, a mixin with a value or into a built-in object"));
    }
    if operator == "infix:<but>" {
        target = vm.call_method(target, "clone", &[])?;
    }
    for role in roles {
        pile_on(vm, target, role, PileEnd::Bottom)?;
    }
    vm.answer(args, target)
}

/// The participant that a change to `value` goes into.
fn changed_participant(vm: &mut Vm, value: Value) -> Result<TypeId> {
    match value {
        Value::Object(object) if is_participant(vm, vm.heap[object].class) => {
            pile::own_participant(vm, object)
        }
        _ => pile::participant(vm, vm.class_of(value)),
    }
}

fn pile_on(vm: &mut Vm, target: Value, entry: Value, end: PileEnd) -> Result<()> {
    let entry = prototype_of(vm, vm.class_of(entry));
    let class = changed_participant(vm, target)?;
    pile::add(vm, class, entry, end, true)
}

fn add_to_pile(vm: &mut Vm, args: Args, end: PileEnd) -> Result<Value> {
    pile_on(vm, vm.arg(args, 1), vm.arg(args, 2), end).map(|()| Value::NIL)
}

/// The participant that a metamethod asks about.
fn subject(vm: &mut Vm, args: Args) -> Result<TypeId> {
    pile::participant(vm, vm.class_of(vm.arg(args, 1)))
}

fn pile_entries(vm: &mut Vm, args: Args) -> Result<Value> {
    let class = subject(vm, args)?;
    if vm.asked_site().is_some() {
        events::note_pile(vm, vm.arg(args, 1), None);
    }
    let it = &vm.prototypes.participants[&class];
    let is_plain_object = vm.arg(args, 1).is_concrete() && it.prototype.is_none();
    let pile = if is_plain_object { &[class][..] } else { &it.pile };
    let named = pile.iter().map(|entry| vm.prototypes.participants[entry].named.into()).collect();
    Ok(vm.new_list(named))
}

fn add_method(vm: &mut Vm, args: Args) -> Result<Value> {
    let (name, code) = (vm.symbol_of(vm.arg(args, 2))?, vm.arg(args, 3));
    let method = vm.as_code(code).ok_or_else(|| vm.expected("code", code))?;
    let class = changed_participant(vm, vm.arg(args, 1))?;
    vm.types[class].install_method(trace::MemberKind::Method, name, method);
    vm.types.changed();
    events::method_added(vm, class, name, method);
    Ok(code)
}

fn can(vm: &mut Vm, args: Args) -> Result<Value> {
    let (class, name) = (subject(vm, args)?, vm.symbol_of(vm.arg(args, 2))?);
    let methods = lookup::methods_in_order(vm, class, name)?;
    Ok(vm.new_list(methods.into_iter().map(Value::Object).collect()))
}

fn matches_type(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.matches_type(vm.arg(args, 1), vm.class_of(vm.arg(args, 2))).map(Value::Bool)
}

fn attributes(vm: &mut Vm, args: Args) -> Result<Value> {
    let class = subject(vm, args)?;
    let order = pile::lookup_order(vm, class)?;
    let attributes: Vec<Value> =
        order.iter().flat_map(|&it| vm.types[it].attributes()).map(|&it| it.into()).collect();
    Ok(vm.new_list(attributes))
}
