//! Metamethods about a type as a whole: making it, naming it, and its ancestors.

use super::{bit, meta, type_list};
use crate::heap::Value;
use crate::vm::{Args, Builtin, Found, MetaCall, Result, Vm};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::{MroView, Revision, ty};
use trace::{TypeId, TypeKind};

pub(super) const COMMON: &[Builtin] =
    &[
        Builtin::new("new_type", 1..=Builtin::MANY, new_type).on_type().raw().any_named(),
        meta("name", 0, |vm, call| Ok(vm.shared_str(vm.types[call.target].name().clone()))).shallow(),
        meta("shortname", 0, |vm, call| {
            vm.objects[call.target]
                .property("shortname")
                .map_or_else(|| vm.name_by_how(call.target).map(|name| vm.new_str(&short_name(&name))), Ok)
        }),
        meta("set_name", 1, set_name),
        meta("archetypes", 0, |vm, call| Ok(vm.new_archetypes(vm.types[call.target].archetypes()))),
        meta("compose", 0, |vm, call| vm.meta().default_compose(call.target).map(|()| call.target.into()))
            .any_named(),
        meta("is_composed", 0, |vm, call| Ok(bit(vm.types[call.target].is_composed()))),
        meta("type_check", 1, |vm, call| {
            vm.meta().default_type_check(call.target, call.argument_type, &mut Default::default()).map(bit)
        })
        .shallow(),
        meta("find_method", 1, find_method).any_named(),
        meta("instantiate_generic", 1, |vm, call| {
            vm.meta().default_instantiate(call.target, call.argument).map(Value::Type)
        }),
        meta("language_revision", 0, |vm, call| Ok(Value::Int(vm.types[call.target].revision() as i64 + 1))),
        meta("language-revision", 0, |vm, call| {
            Ok(vm.new_str(revision_letter(vm.types[call.target].revision())))
        }),
    ];

/// The steps of `compose` that a HOW can override. The caches are dropped whenever a type changes, so there is
/// nothing to publish.
pub(super) const COMPOSITION: &[Builtin] = &[
    meta("compose_attributes", 0, |vm, call| vm.meta().compose_attributes(call.target).map(|()| Value::NIL))
        .any_named(),
    meta("create_BUILDPLAN", 0, |vm, call| vm.create_build_plan(call.target).map(|()| Value::NIL)),
    meta("compose_repr", 0, |vm, call| vm.compose_representation(call.target).map(|()| Value::NIL)),
    meta("compose_meta_methods", 0, |vm, call| vm.compose_meta_methods(call.target).map(|()| Value::NIL)),
    meta("unsigned", 0, |vm, call| {
        Ok(bit(matches!(vm.types[call.target].record(), metamodel::Record::Native(it) if !it.is_signed())))
    }),
    meta("nativesize", 0, |vm, call| {
        Ok(Value::Int(if let metamodel::Record::Native(it) = vm.types[call.target].record() {
            it.bits().into()
        } else {
            0
        }))
    }),
    meta("set_nativesize", 1, |vm, call| {
        let bits = vm.int(call.argument)?.clamp(1, 64) as u8;
        vm.types[call.target].update_native(Some(bits), None);
        Ok(call.argument)
    }),
    meta("set_unsigned", 1, |vm, call| {
        let is_unsigned = vm.truth(call.argument)?;
        vm.types[call.target].update_native(None, Some(!is_unsigned));
        Ok(call.argument)
    }),
    meta("BUILDPLAN", 0, |vm, call| Ok(vm.described_plan(call.target, true))),
    meta("BUILDALLPLAN", 0, |vm, call| Ok(vm.described_plan(call.target, false))),
    meta("set_language_revision", 1, set_language_revision).any_named(),
    meta("set_composed", 0, |vm, call| {
        vm.types[call.target].mark_composed();
        Ok(bit(true))
    }),
    meta("publish_method_cache", 0, |_, _| Ok(Value::NIL)),
    meta("publish_type_cache", 0, |_, _| Ok(Value::NIL)),
    meta("publish_boolification_spec", 0, |_, _| Ok(Value::NIL)),
    meta("publish_container_spec", 0, |_, _| Ok(Value::NIL)),
    meta("invalidate_method_caches", 0, |_, _| Ok(Value::NIL)),
];

pub(super) const VERSIONING: &[Builtin] = &[
    meta("ver", 0, |vm, call| property(vm, call, "ver")),
    meta("auth", 0, |vm, call| property(vm, call, "auth")),
    meta("api", 0, |vm, call| property(vm, call, "api")),
    meta("set_ver", 1, |vm, call| Ok(set_property(vm, call, "ver"))),
    meta("set_auth", 1, |vm, call| Ok(set_property(vm, call, "auth"))),
    meta("set_api", 1, |vm, call| Ok(set_property(vm, call, "api"))),
];

pub(super) const INHERITANCE: &[Builtin] = &[
    meta("add_parent", 1, add_parent).named(&["hides"]),
    meta("parents", 0, parents).named(&["local", "all", "excl", "tree"]),
    meta("mro", 0, |vm, call| mro(vm, call, false)).named(&["roles", "concretizations", "unhidden"]),
    meta("mro_unhidden", 0, |vm, call| mro(vm, call, true)).named(&["roles", "concretizations"]),
    meta("compute_mro", 0, |vm, call| {
        vm.meta().default_compute_mro(call.target).and_then(|()| mro(vm, call, false))
    }),
    meta("hides", 0, |vm, call| Ok(type_list(vm, vm.types[call.target].hides().to_vec()))),
    meta("hidden", 0, |vm, call| Ok(bit(vm.types[call.target].is_hidden()))),
    meta("set_hidden", 0, set_hidden),
    meta("isa", 1, |vm, call| vm.meta().mro(call.target).map(|mro| bit(mro.contains(&call.argument_type)))),
    meta("does", 1, |vm, call| vm.matches_type(call.target.into(), call.argument_type).map(Value::Bool)),
    meta("trusts", 0, |vm, call| Ok(type_list(vm, vm.types[call.target].trustees().to_vec()))),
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
    let [group, refinee, base] =
        ["group", "refinee", "base_type"].map(|name| Some(vm.class_of(vm.named(args, name)?)));
    let [first, second] =
        [1, 2].map(|index| vm.optional_arg(args, index).map_or(ty::MU, |it| vm.class_of(it)));
    let name = vm.named(args, "name").map(|name| vm.text(name)).transpose()?;
    let name = name.as_deref();
    if !vm.types.inherits(how, ty::NATIVE_HOW)
        && vm.named(args, "repr").is_some_and(|repr| vm.as_text(repr).as_deref() != Some("P6opaque"))
    {
        return Err(vm.not_supported("a representation other than P6opaque"));
    }
    let new = match vm
        .meta()
        .mro(how)?
        .iter()
        .copied()
        .find(|&class| ty::is_core(class))
        .unwrap_or(ty::CLASS_HOW)
    {
        ty::GROUP_HOW => vm.meta().new_group(name)?,
        ty::CANDIDATE_HOW => {
            let is_signatured = vm.flag(args, "signatured", false)?;
            vm.meta().new_candidate(name, group, is_signatured)?
        }
        ty::CONCRETIZATION_HOW => vm.meta().new_bare_concretization(name)?,
        ty::SUBSET_HOW => {
            let refinement = vm.named(args, "refinement").filter(|it| *it != Value::NIL);
            vm.meta().new_subset(name, refinee.unwrap_or(ty::ANY), refinement)?
        }
        ty::ENUM_HOW => vm.meta().new_enum(name)?,
        ty::GENERIC_HOW => vm.meta().new_plain_type(name, TypeKind::Generic)?,
        ty::MODULE_HOW => vm.meta().new_plain_type(name, TypeKind::Module)?,
        ty::PACKAGE_HOW => vm.meta().new_plain_type(name, TypeKind::Package)?,
        ty::NATIVE_HOW => vm.meta().new_native(name)?,
        ty::CURRYING_HOW => {
            let arguments = vm.capture_of(args, 2);
            return vm.meta().default_parameterize(first, arguments).map(Value::Type);
        }
        ty::COERCION_HOW => return vm.meta().coercion_type(first, second).map(Value::Type),
        ty::DEFINITE_HOW => {
            let wants_instance = vm.flag(args, "definite", false)?;
            return vm.meta().definite_type(base.unwrap_or(ty::MU), wants_instance).map(Value::Type);
        }
        _ => vm.meta().new_class(name)?,
    };
    vm.give_how(new, how)?;
    for key in ["ver", "auth", "api"] {
        vm.named(args, key).inspect(|&value| vm.objects[new].set_property(key, value));
    }
    if let (TypeKind::Enum, Some(base)) = (vm.types[new].kind(), base) {
        vm.meta().add_parent(new, base, false)?;
    }
    Ok(new.into())
}

fn set_name(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let target = call.target;
    if ty::is_core(target) {
        return Err(vm.not_supported(&format!("renaming the built-in type {}", vm.types[target].name())));
    }
    let name = vm.text(call.argument)?;
    vm.types[target].set_name(name);
    Ok(Value::NIL)
}

fn find_method(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, name) = (call.target, vm.symbol_of(call.argument)?);
    let with_fallbacks = !vm.flag(call.args, "no_fallback", false)?;
    match vm.default_find_method(target, vm.arg(call.args, 1), name, with_fallbacks)? {
        None => Ok(Value::MU),
        Some(Found::Method(method)) => Ok(method.into()),
        Some(Found::Computed(code)) => Ok(code),
        Some(Found::Redirect(Value::Type(pun))) if vm.meta().lookup_method(pun, name)?.is_none() => {
            Ok(Value::MU)
        }
        Some(Found::Redirect(pun)) => vm.call_setting("__calling", &[call.argument, pun]),
        Some(Found::Fallback(_)) => vm.call_setting("__calling", &[call.argument]),
    }
}

/// A group answers for its default candidate.
pub(super) fn answering_type(vm: &mut Vm, call: MetaCall) -> Result<Option<TypeId>> {
    let target = call.target;
    if vm.types[target].kind() == TypeKind::Group {
        vm.meta().default_candidate(target)
    } else {
        Ok(Some(target))
    }
}

fn property(vm: &mut Vm, call: MetaCall, key: &str) -> Result<Value> {
    let Some(target) = answering_type(vm, call)? else { return Ok(Value::MU) };
    let it = &vm.types[target];
    match vm.objects[target].property(key) {
        Some(value) => Ok(value),
        None if key != "ver" => Ok(vm.new_str("")),
        // The core is of the first version of the language, and a subset is of its own.
        None if it.is_builtin() || it.kind() == TypeKind::Subset => {
            let version = format!("6.{}", if it.is_builtin() { "c" } else { revision_letter(it.revision()) });
            Ok(vm.new_str(&version))
        }
        None => Ok(Value::MU),
    }
}

fn set_property(vm: &mut Vm, call: MetaCall, key: &'static str) -> Value {
    let (target, value) = (call.target, call.argument);
    vm.objects[target].set_property(key, value);
    value
}

fn add_parent(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let hides = vm.flag(call.args, "hides", false)?;
    vm.meta().default_add_parent(call.target, call.argument_type, hides).map(|()| Value::NIL)
}

pub(super) fn parents(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let parents = match answering_type(vm, call)? {
        None => Vec::new(),
        Some(target) if vm.flag(call.args, "local", false)? => vm.types[target].parents().to_vec(),
        Some(target) if vm.flag(call.args, "tree", false)? => {
            return vm.call_setting("__parent-tree", &[target.into()]);
        }
        Some(target) => {
            let all = vm.flag(call.args, "all", false)?;
            vm.meta().ancestors(target, all)?
        }
    };
    Ok(type_list(vm, parents))
}

fn mro(vm: &mut Vm, call: MetaCall, unhidden: bool) -> Result<Value> {
    let view = match (vm.flag(call.args, "concretizations", false)?, vm.flag(call.args, "roles", false)?) {
        (true, _) => MroView::Concretizations,
        (false, true) => MroView::Groups,
        (false, false) => MroView::Classes,
    };
    let (target, unhidden) = (call.target, vm.flag(call.args, "unhidden", unhidden)?);
    let mut types = vm.meta().mro_view(target, view, unhidden)?;
    // A subset is followed by what it refines.
    let mut outer = target;
    while let Some(inner) = vm.types[outer].wrappee() {
        types.extend(vm.meta().mro_view(inner, view, unhidden)?);
        outer = inner;
    }
    Ok(type_list(vm, types))
}

fn set_hidden(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let target = call.target;
    vm.types[target].set_hidden(true);
    Ok(bit(true))
}

fn is_trusted(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, claimant) = (call.target, call.argument_type);
    Ok(bit(target == claimant || vm.types[target].trustees().contains(&claimant)))
}

fn add_trustee(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let (target, trustee) = (call.target, call.argument_type);
    vm.types[target].add_trustee(trustee);
    Ok(Value::NIL)
}

fn set_language_revision(vm: &mut Vm, call: MetaCall) -> Result<Value> {
    let revision = match &*vm.text(call.argument)? {
        "1" | "c" => Revision::C,
        "2" | "d" => Revision::D,
        _ => Revision::E,
    };
    vm.types[call.target].set_revision(revision);
    Ok(call.argument)
}
