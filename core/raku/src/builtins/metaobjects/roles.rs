//! Metamethods about roles: those of the four role HOWs, and those of whatever composes roles.

use super::{bit, members, meta, type_list, types};
use crate::heap::Value;
use crate::vm::{Builtin, MetaCall, Result, Vm};
use alloc::vec::Vec;
use trace::{DecisionKind, TypeKind};

const fn variadic(
    name: &'static str,
    arguments: u32,
    run: fn(&mut Vm, MetaCall) -> Result<Value>,
) -> Builtin {
    Builtin::with(name, 2 + arguments..=Builtin::MANY, crate::vm::Run::Meta(run)).on_type().raw().any_named()
}

const ROLES: Builtin = meta("roles", 0, roles).named(&["local", "transitive", "mro", "all"]);
const PARAMETERIZE: Builtin = variadic("parameterize", 0, |vm, call| {
    let arguments = vm.capture_of(call.args, 2);
    vm.meta().default_parameterize(call.target, arguments).map(Value::Type)
});
const TYPECHECK_LIST: Builtin = meta("role_typecheck_list", 0, role_typecheck_list);

pub(super) const ROLE_CONTAINER: &[Builtin] = &[
    ROLES,
    TYPECHECK_LIST,
    meta("add_role", 1, add_role),
    meta("roles_to_compose", 0, |vm, call| {
        Ok(type_list(vm, vm.types[call.target].roles_to_compose().to_vec()))
    }),
];

pub(super) const PUNNING: &[Builtin] = &[
    meta("pun", 0, |vm, call| vm.meta().pun(call.target).map(Value::Type)),
    meta("inheritalize", 0, |vm, call| vm.meta().pun(call.target).map(Value::Type)),
    meta("specialize_with", 3, |vm, call| {
        let environment = vm.arg(call.args, 3);
        vm.meta().instantiate_members(call.target, call.argument_type, environment).map(|()| call.argument)
    }),
    variadic("specialize", 1, |vm, call| {
        let arguments = vm.capture_of(call.args, 3);
        vm.meta().default_specialize(call.target, call.argument_type, &arguments).map(Value::Type)
    }),
];

pub(super) const GROUP: &[Builtin] = &[
    ROLES,
    PARAMETERIZE,
    TYPECHECK_LIST,
    meta("candidates", 0, |vm, call| {
        vm.meta().candidates(call.target).map(Vec::from).map(|it| type_list(vm, it))
    }),
    meta("add_possibility", 1, |vm, call| {
        vm.meta().add_possibility(call.target, call.argument_type).map(|()| Value::NIL)
    }),
    meta("lookup", 1, members::lookup),
    meta("methods", 0, members::methods).named(&["local", "all", "excl", "implementation-detail"]),
    meta("attributes", 0, members::attributes).named(&["local", "all", "excl"]),
    meta("parents", 0, types::parents).named(&["local", "all", "excl", "tree"]),
];

pub(super) const CANDIDATE: &[Builtin] = &[
    PARAMETERIZE,
    meta("group", 0, |vm, call| Ok(vm.types.group_of(call.target).into())),
    meta("signatured", 0, |vm, call| Ok(bit(vm.types[call.target].is_signatured()))),
    meta("body_block", 0, |vm, call| Ok(vm.types.body_of(call.target).unwrap_or(Value::MU))),
    meta("set_body_block", 1, |vm, call| {
        vm.meta().set_body_block(call.target, call.argument);
        Ok(call.argument)
    }),
    meta("set_group", 1, |vm, call| {
        vm.meta().set_group(call.target, call.argument_type);
        Ok(Value::NIL)
    }),
];

pub(super) const CURRYING: &[Builtin] = &[
    meta("curried_role", 0, |vm, call| {
        Ok(vm.types[call.target].curried_role().map_or(Value::MU, Value::Type))
    }),
    meta("role_arguments", 0, |vm, call| Ok(vm.new_list(vm.types[call.target].role_arguments().to_vec()))),
    meta("accepts_type", 1, |vm, call| {
        vm.meta().default_accepts_type(call.target, call.argument, &mut Default::default()).map(bit)
    }),
];

pub(super) const CONCRETIZATIONS: &[Builtin] = &[
    meta("concretizations", 0, concretizations).named(&["local", "transitive"]),
    meta("concretization", 1, concretization).named(&["local", "transitive", "relaxed"]),
    meta("is_pun", 0, |vm, call| Ok(bit(vm.types[call.target].pun_source().is_some()))),
    meta("pun_source", 0, |vm, call| Ok(vm.types[call.target].pun_source().map_or(Value::MU, Value::Type))),
];

pub(super) const MIXINS: &[Builtin] = &[
    PARAMETERIZE,
    variadic("mixin", 1, mixin),
    meta("is_mixin", 0, |vm, call| {
        Ok(bit(vm.types[call.target].is_mixin()
            || vm.objects[call.target].property("is-mixin").is_some()
            || vm.types[call.target].collection().is_some()))
    }),
    meta("mixin_base", 0, |vm, call| {
        vm.meta()
            .mro(call.target)
            .map(|mro| mro.iter().find(|&&it| !vm.types[it].is_mixin()).map_or(Value::MU, |&it| it.into()))
    }),
];

fn roles(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, transitive) = (call.target, vm.flag(call.args, "transitive", true)?);
    let kind = vm.types[target].kind();
    let merged = vm.flag(call.args, "mro", false)?
        && (vm.types[target].is_class_like() || kind == TypeKind::Concretization);
    let mut roles = vm.meta().local_roles(target, transitive, merged)?;
    let local = vm.flag(call.args, "local", false)?;
    if !local && kind != TypeKind::Enum {
        for &ancestor in &vm.meta().mro(target)?[1..] {
            roles.extend(vm.meta().local_roles(ancestor, transitive, merged)?);
        }
    }
    if let Some(site) = vm.asked_site().filter(|_| vm.is_called_by_program()) {
        vm.decide(site, DecisionKind::RolesListed { target, local, transitive, roles: roles.clone() });
    }
    Ok(type_list(vm, roles))
}

fn role_typecheck_list(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let target = call.target;
    vm.meta().complete_currying(target)?;
    Ok(type_list(vm, vm.types[target].role_typecheck_list().iter().copied().collect()))
}

fn add_role(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    vm.meta().default_add_role(call.target, call.argument_type);
    Ok(Value::NIL)
}

fn concretizations(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (local, transitive) = (vm.flag(call.args, "local", false)?, vm.flag(call.args, "transitive", true)?);
    let found = vm.meta().concretizations(call.target, local, transitive)?;
    Ok(type_list(vm, found))
}

fn concretization(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (local, relaxed) = (vm.flag(call.args, "local", false)?, vm.flag(call.args, "relaxed", false)?);
    vm.meta().concretization(call.target, call.argument_type, local, relaxed).map(Value::Type)
}

fn mixin(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let roles: Vec<_> =
        vm.flatten(&vm.args_from(call.args, 2))?.into_iter().map(|role| vm.class_of(role)).collect();
    vm.mix_in(vm.arg(call.args, 1), &roles)
}
