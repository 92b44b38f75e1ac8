//! Metamethods about roles: those of the four role HOWs, and those of whatever composes roles.

use super::{bit, members, meta, target, type_argument, type_list, types};
use crate::heap::Value;
use crate::metamodel::Shape;
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::vec::Vec;
use trace::DecisionKind;

const fn variadic(name: &'static str, arguments: u32, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, 2 + arguments..=Builtin::MANY, run).on_type().raw().any_named()
}

const ROLES: Builtin = meta("roles", 0, roles).named(&["local", "transitive", "mro", "all"]);
const PARAMETERIZE: Builtin = variadic("parameterize", 0, |vm, args| {
    vm.default_parameterize(target(vm, args), vm.capture_of(args, 2)).map(Value::Type)
});
const TYPECHECK_LIST: Builtin = meta("role_typecheck_list", 0, role_typecheck_list);

pub(super) const ROLE_CONTAINER: &[Builtin] = &[
    ROLES,
    TYPECHECK_LIST,
    meta("add_role", 1, add_role),
    meta("roles_to_compose", 0, |vm, args| {
        Ok(type_list(vm, vm.types[target(vm, args)].roles_to_compose.clone()))
    }),
];

pub(super) const PUNNING: &[Builtin] = &[
    meta("pun", 0, |vm, args| vm.pun(target(vm, args)).map(Value::Type)),
    meta("inheritalize", 0, |vm, args| vm.pun(target(vm, args)).map(Value::Type)),
    variadic("specialize", 1, |vm, args| {
        vm.default_specialize(target(vm, args), type_argument(vm, args), &vm.capture_of(args, 3))
            .map(Value::Type)
    }),
];

pub(super) const GROUP: &[Builtin] = &[
    ROLES,
    PARAMETERIZE,
    TYPECHECK_LIST,
    meta("candidates", 0, |vm, args| vm.role_candidates(target(vm, args)).map(|it| type_list(vm, it))),
    meta("add_possibility", 1, |vm, args| {
        vm.add_possibility(target(vm, args), type_argument(vm, args)).map(|()| Value::NIL)
    }),
    meta("lookup", 1, members::lookup),
    meta("methods", 0, members::methods).named(&["local", "all", "excl"]),
    meta("attributes", 0, members::attributes).named(&["local", "all", "excl"]),
    meta("parents", 0, types::parents).named(&["local", "all", "excl", "tree"]),
];

pub(super) const CANDIDATE: &[Builtin] = &[
    PARAMETERIZE,
    meta("group", 0, |vm, args| Ok(vm.group_of(target(vm, args)).into())),
    meta("signatured", 0, |vm, args| {
        Ok(bit(matches!(vm.types[target(vm, args)].shape, Shape::Candidate { signatured: true, .. })))
    }),
    meta("body_block", 0, body_block),
    meta("set_body_block", 1, set_body_block),
    meta("set_group", 1, set_group),
];

pub(super) const CURRYING: &[Builtin] = &[
    meta("curried_role", 0, |vm, args| {
        Ok(if let Shape::Currying { role, .. } = vm.types[target(vm, args)].shape {
            role.into()
        } else {
            Value::MU
        })
    }),
    meta("role_arguments", 0, |vm, args| {
        Ok(vm.new_list(
            vm.types[target(vm, args)].arguments.as_ref().map_or_else(Vec::new, |it| it.positional.clone()),
        ))
    }),
    meta("accepts_type", 1, |vm, args| {
        vm.default_accepts_type(target(vm, args), vm.arg(args, 2), &mut Default::default()).map(bit)
    }),
];

pub(super) const CONCRETIZATIONS: &[Builtin] = &[
    meta("concretizations", 0, concretizations).named(&["local", "transitive"]),
    meta("concretization", 1, concretization).named(&["local", "transitive", "relaxed"]),
    meta("is_pun", 0, |vm, args| Ok(bit(matches!(vm.types[target(vm, args)].shape, Shape::Pun { .. })))),
    meta("pun_source", 0, |vm, args| {
        Ok(if let Shape::Pun { source } = vm.types[target(vm, args)].shape {
            source.into()
        } else {
            Value::MU
        })
    }),
];

pub(super) const MIXINS: &[Builtin] = &[
    PARAMETERIZE,
    variadic("mixin", 1, mixin),
    meta("is_mixin", 0, |vm, args| {
        Ok(bit(matches!(vm.types[target(vm, args)].shape, Shape::Mixin | Shape::Collection(_))))
    }),
    meta("mixin_base", 0, |vm, args| {
        vm.mro(target(vm, args)).map(|mro| {
            mro.iter().find(|&&it| vm.types[it].shape != Shape::Mixin).map_or(Value::MU, |&it| it.into())
        })
    }),
];

fn roles(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, transitive) = (target(vm, args), vm.flag(args, "transitive", true)?);
    let shape = vm.types[target].shape;
    let merged = vm.flag(args, "mro", false)?
        && (shape.is_class_like() || matches!(shape, Shape::Concretization { .. }));
    let mut roles = vm.local_roles(target, transitive, merged)?;
    let local = vm.flag(args, "local", false)?;
    if !local && !matches!(shape, Shape::Enum { .. }) {
        for &ancestor in &vm.mro(target)?[1..] {
            roles.extend(vm.local_roles(ancestor, transitive, merged)?);
        }
    }
    if let Some(site) = vm.asked_site().filter(|_| vm.is_called_by_program()) {
        vm.decide(site, DecisionKind::RolesListed { target, local, transitive, roles: roles.clone() });
    }
    Ok(type_list(vm, roles))
}

fn role_typecheck_list(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = target(vm, args);
    vm.complete_currying(target)?;
    Ok(type_list(vm, vm.types[target].role_typecheck_list.iter().copied().collect()))
}

fn add_role(vm: &mut Vm, args: Args) -> Result<Value> {
    vm.default_add_role(target(vm, args), type_argument(vm, args));
    Ok(Value::NIL)
}

fn body_block(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(if let Shape::Candidate { body: Some(body), .. } = vm.types[target(vm, args)].shape {
        body
    } else {
        Value::MU
    })
}

fn set_body_block(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, block) = (target(vm, args), vm.arg(args, 2));
    if let Shape::Candidate { body, .. } = &mut vm.types[target].shape {
        *body = Some(block);
    }
    Ok(block)
}

fn set_group(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, new) = (target(vm, args), type_argument(vm, args));
    if let Shape::Candidate { group, .. } = &mut vm.types[target].shape {
        *group = Some(new);
    }
    Ok(Value::NIL)
}

fn concretizations(vm: &mut Vm, args: Args) -> Result<Value> {
    let (local, transitive) = (vm.flag(args, "local", false)?, vm.flag(args, "transitive", true)?);
    let found = vm.concretizations(target(vm, args), local, transitive)?;
    Ok(type_list(vm, found))
}

fn concretization(vm: &mut Vm, args: Args) -> Result<Value> {
    let (local, relaxed) = (vm.flag(args, "local", false)?, vm.flag(args, "relaxed", false)?);
    vm.concretization(target(vm, args), type_argument(vm, args), local, relaxed).map(Value::Type)
}

fn mixin(vm: &mut Vm, args: Args) -> Result<Value> {
    let roles: Vec<_> =
        vm.flatten(&vm.args_from(args, 2))?.into_iter().map(|role| vm.class_of(role)).collect();
    vm.mix_in(vm.arg(args, 1), &roles)
}
