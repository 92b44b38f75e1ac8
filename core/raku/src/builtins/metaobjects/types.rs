//! Metamethods about a type as a whole: making it, naming it, and its ancestors.

use super::{bit, meta, target, type_argument, type_list};
use crate::heap::Value;
use crate::metamodel::{MroView, Revision, Shape, ty};
use crate::vm::{Args, Builtin, Found, Result, Vm};
use alloc::{format, string::String, vec::Vec};
use trace::TypeId;

pub(super) const COMMON: &[Builtin] = &[
    Builtin::new("new_type", 1..=Builtin::MANY, new_type).on_type().raw().any_named(),
    meta("name", 0, |vm, args| Ok(vm.shared_str(vm.types[target(vm, args)].name.clone()))),
    meta("shortname", 0, |vm, args| {
        vm.name_by_how(target(vm, args)).map(|name| vm.new_str(&short_name(&name)))
    }),
    meta("set_name", 1, set_name),
    meta("archetypes", 0, |vm, args| Ok(vm.new_archetypes(vm.types[target(vm, args)].archetypes))),
    meta("compose", 0, |vm, args| vm.default_compose(target(vm, args)).map(|()| target(vm, args).into()))
        .any_named(),
    meta("is_composed", 0, |vm, args| Ok(bit(vm.types[target(vm, args)].composed))),
    meta("type_check", 1, |vm, args| {
        vm.default_type_check(target(vm, args), type_argument(vm, args), &mut Default::default()).map(bit)
    }),
    meta("find_method", 1, find_method).any_named(),
    meta("instantiate_generic", 1, |vm, args| {
        vm.default_instantiate(target(vm, args), vm.arg(args, 2)).map(Value::Type)
    }),
    meta("language_revision", 0, |vm, args| Ok(Value::Int(vm.types[target(vm, args)].revision as i64 + 1))),
    meta("language-revision", 0, |vm, args| {
        Ok(vm.new_str(revision_letter(vm.types[target(vm, args)].revision)))
    }),
];

pub(super) const VERSIONING: &[Builtin] = &[
    meta("ver", 0, |vm, args| property(vm, args, "ver")),
    meta("auth", 0, |vm, args| property(vm, args, "auth")),
    meta("api", 0, |vm, args| property(vm, args, "api")),
    meta("set_ver", 1, |vm, args| Ok(set_property(vm, args, "ver"))),
    meta("set_auth", 1, |vm, args| Ok(set_property(vm, args, "auth"))),
    meta("set_api", 1, |vm, args| Ok(set_property(vm, args, "api"))),
];

pub(super) const INHERITANCE: &[Builtin] = &[
    meta("add_parent", 1, add_parent).named(&["hides"]),
    meta("parents", 0, parents).named(&["local", "all", "excl", "tree"]),
    meta("mro", 0, |vm, args| mro(vm, args, false)).named(&["roles", "concretizations", "unhidden"]),
    meta("mro_unhidden", 0, |vm, args| mro(vm, args, true)).named(&["roles", "concretizations"]),
    meta("compute_mro", 0, |vm, args| mro(vm, args, false)),
    meta("hides", 0, |vm, args| Ok(type_list(vm, vm.types[target(vm, args)].hides.clone()))),
    meta("hidden", 0, |vm, args| Ok(bit(vm.types[target(vm, args)].hidden))),
    meta("set_hidden", 0, set_hidden),
    meta("isa", 1, |vm, args| {
        vm.mro(target(vm, args)).map(|mro| bit(mro.contains(&type_argument(vm, args))))
    }),
    meta("does", 1, |vm, args| {
        vm.matches_type(target(vm, args).into(), type_argument(vm, args)).map(Value::Bool)
    }),
    meta("trusts", 0, |vm, args| Ok(type_list(vm, vm.types[target(vm, args)].trusts.clone()))),
    meta("is_trusted", 1, is_trusted),
    meta("add_trustee", 1, add_trustee),
];

/// A name without its packages, also inside any brackets.
pub(crate) fn short_name(name: &str) -> String {
    let parts = name.split_inclusive(['[', ',', '(', '{']);
    parts
        .map(|part| {
            part.rsplit_once("::").filter(|(package, _)| !package.is_empty()).map_or(part, |(_, short)| short)
        })
        .collect()
}

fn revision_letter(revision: Revision) -> &'static str {
    match revision {
        Revision::C => "c",
        Revision::D => "d",
        Revision::E => "e",
    }
}

fn new_type(vm: &mut Vm, args: Args) -> Result<Value> {
    let how = vm.class_of(vm.arg(args, 0));
    let named_type = |vm: &Vm, name| vm.named(args, name).map(|value| vm.class_of(value));
    let name = vm.named(args, "name").map(|name| vm.text(name)).transpose()?;
    if vm.named(args, "repr").is_some_and(|repr| vm.as_text(repr).as_deref() != Some("P6opaque")) {
        return Err(vm.not_supported("a representation other than P6opaque"));
    }
    let shape =
        match vm.mro(how)?.iter().copied().find(|class| class.0 <= ty::LAST.0).unwrap_or(ty::CLASS_HOW) {
            ty::GROUP_HOW => Shape::Group { selector: None },
            ty::CANDIDATE_HOW => Shape::Candidate {
                body: None,
                group: named_type(vm, "group"),
                signatured: vm.flag(args, "signatured", false)?,
            },
            ty::CONCRETIZATION_HOW => Shape::Concretization { candidate: None },
            ty::SUBSET_HOW => Shape::Subset {
                refinee: named_type(vm, "refinee").unwrap_or(ty::ANY),
                refinement: vm.named(args, "refinement").filter(|it| *it != Value::NIL),
            },
            ty::ENUM_HOW => Shape::Enum { role: None },
            ty::GENERIC_HOW => Shape::Generic,
            ty::MODULE_HOW => Shape::Module,
            ty::PACKAGE_HOW => Shape::Package,
            ty::NATIVE_HOW => return Err(vm.not_supported("making a native type")),
            ty::CURRYING_HOW => {
                return vm
                    .default_parameterize(vm.class_of(vm.arg(args, 1)), vm.capture_of(args, 2))
                    .map(Value::Type);
            }
            ty::COERCION_HOW => {
                return vm
                    .coercion_type(vm.class_of(vm.arg(args, 1)), vm.class_of(vm.arg(args, 2)))
                    .map(Value::Type);
            }
            ty::DEFINITE_HOW => {
                let definite = vm.flag(args, "definite", false)?;
                return vm
                    .definite_type(named_type(vm, "base_type").unwrap_or(ty::MU), definite)
                    .map(Value::Type);
            }
            _ => Shape::Class,
        };
    let new = vm.new_type(name.as_deref(), shape)?;
    vm.give_how(new, how)?;
    for key in ["ver", "auth", "api"] {
        let property = vm.named(args, key).map(|value| (key, value));
        vm.types[new].properties.extend(property);
    }
    if let (Shape::Enum { .. }, Some(base)) = (shape, named_type(vm, "base_type")) {
        vm.add_parent(new, base, false)?;
    }
    Ok(new.into())
}

fn set_name(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = target(vm, args);
    if target.0 <= ty::LAST.0 {
        return Err(vm.not_supported(&format!("renaming the built-in type {}", vm.types[target].name)));
    }
    vm.types[target].name = vm.text(vm.arg(args, 2))?;
    Ok(Value::NIL)
}

fn find_method(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, name) = (target(vm, args), vm.symbol_of(vm.arg(args, 2))?);
    let with_fallbacks = !vm.flag(args, "no_fallback", false)?;
    match vm.default_find_method(target, vm.arg(args, 1), name, with_fallbacks)? {
        None => Ok(Value::MU),
        Some(Found::Method(method)) => Ok(method.into()),
        Some(Found::Computed(code)) => Ok(code),
        Some(Found::Redirect(pun)) if vm.lookup_method(vm.class_of(pun), name)?.is_none() => Ok(Value::MU),
        Some(Found::Redirect(pun)) => vm.call_setting("__calling", &[vm.arg(args, 2), pun]),
        Some(Found::Fallback(_)) => vm.call_setting("__calling", &[vm.arg(args, 2)]),
    }
}

/// A group answers for its default candidate.
pub(super) fn answering_type(vm: &mut Vm, args: Args) -> Result<Option<TypeId>> {
    let target = target(vm, args);
    if let Shape::Group { .. } = vm.types[target].shape {
        vm.default_candidate(target)
    } else {
        Ok(Some(target))
    }
}

fn property(vm: &mut Vm, args: Args, key: &str) -> Result<Value> {
    let Some(target) = answering_type(vm, args)? else { return Ok(Value::MU) };
    match vm.types[target].properties.iter().rfind(|(known, _)| *known == key) {
        Some(&(_, value)) => Ok(value),
        None if key != "ver" => Ok(vm.new_str("")),
        None if vm.types[target].builtin => Err(vm.not_supported("the version of a built-in type")),
        None => Ok(Value::MU),
    }
}

fn set_property(vm: &mut Vm, args: Args, key: &'static str) -> Value {
    let (target, value) = (target(vm, args), vm.arg(args, 2));
    vm.types[target].properties.push((key, value));
    value
}

fn add_parent(vm: &mut Vm, args: Args) -> Result<Value> {
    let hides = vm.flag(args, "hides", false)?;
    vm.default_add_parent(target(vm, args), type_argument(vm, args), hides).map(|()| Value::NIL)
}

pub(super) fn parents(vm: &mut Vm, args: Args) -> Result<Value> {
    let parents = match answering_type(vm, args)? {
        None => Vec::new(),
        Some(target) if vm.flag(args, "local", false)? => vm.types[target].parents.clone(),
        Some(target) if vm.flag(args, "tree", false)? => {
            return vm.call_setting("__parent-tree", &[target.into()]);
        }
        Some(target) => {
            let all = vm.flag(args, "all", false)?;
            vm.ancestors(target, all)?
        }
    };
    Ok(type_list(vm, parents))
}

fn mro(vm: &mut Vm, args: Args, unhidden: bool) -> Result<Value> {
    let view = match (vm.flag(args, "concretizations", false)?, vm.flag(args, "roles", false)?) {
        (true, _) => MroView::Concretizations,
        (false, true) => MroView::Groups,
        (false, false) => MroView::Classes,
    };
    let (target, unhidden) = (target(vm, args), vm.flag(args, "unhidden", unhidden)?);
    let has_bare_roles =
        |class: &TypeId| vm.types[*class].roles.len() > vm.types[*class].concretizations.len();
    if view != MroView::Classes
        && vm.types[target].composed
        && vm.types[target].parents.iter().chain([&target]).any(has_bare_roles)
    {
        return Err(vm.not_supported("the roles in the MRO of a built-in class"));
    }
    let types = vm.mro_view(target, view, unhidden)?;
    Ok(type_list(vm, types))
}

fn set_hidden(vm: &mut Vm, args: Args) -> Result<Value> {
    let target = target(vm, args);
    vm.types[target].hidden = true;
    Ok(bit(true))
}

fn is_trusted(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, claimant) = (target(vm, args), type_argument(vm, args));
    Ok(bit(target == claimant || vm.types[target].trusts.contains(&claimant)))
}

fn add_trustee(vm: &mut Vm, args: Args) -> Result<Value> {
    let (target, trustee) = (target(vm, args), type_argument(vm, args));
    vm.types[target].trusts.push(trustee);
    Ok(Value::NIL)
}
