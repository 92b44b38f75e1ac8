//! Gives each of the metamodel's errors its exception, with Rakudo's words and a hint of our own.

use crate::heap::{ObjectId, Value};
use crate::vm::{Unwind, Vm};
use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use metamodel::{MetaError, Symbol};
use session::Diagnostic;
use session::collections::IndexSet;
use trace::{Archetype, TypeId};

impl Vm<'_> {
    #[cold]
    pub(super) fn exception_for(&mut self, error: MetaError<Value>) -> Unwind {
        let name = |id: TypeId| self.types[id].name().clone();
        let message = match error {
            MetaError::NotInheritable { target, parent } => return self.not_inheritable(target, parent),
            MetaError::NotComposable { target, role } => return self.not_composable(target, role),
            MetaError::NotParametric { target } => return self.not_parametric(target),
            MetaError::Conflicts { target, problems } => return self.conflicts(target, problems),
            MetaError::BodyFailed { candidate, exception } => {
                return self.could_not_instantiate(candidate, exception);
            }
            MetaError::NoSuchCandidate { group, arguments, rejected } => {
                return self.no_such_candidate(group, &arguments, &rejected);
            }
            MetaError::DuplicateMethod { target, name, method, existing } => {
                return self.duplicate_method(target, name, method, existing);
            }
            MetaError::NoLinearization { target, blocked, merge } => {
                let unwind = self.no_linearization(target, &blocked);
                return match merge {
                    Some(merge) => self.refusing(unwind, |_| *merge),
                    None => unwind,
                };
            }
            MetaError::OwnParent { target } => {
                let (message, child) =
                    (format!("'{}' cannot inherit from itself.", name(target)), name(target));
                let attributes = [("name", self.shared_str(child))];
                return self.throw("X::Inheritance::SelfInherit", message, &attributes);
            }
            MetaError::ParentNotComposed { target, parent } => {
                let (child, parent) = (name(target), name(parent));
                let message = format!(
                    "'{child}' cannot inherit from '{parent}' because '{parent}' isn't composed yet (maybe it is stubbed)"
                );
                let attributes =
                    [("child-name", self.shared_str(child)), ("parent-name", self.shared_str(parent))];
                return self.throw("X::Inheritance::NotComposed", message, &attributes);
            }
            MetaError::PunHasRequirements { target, role, required } => format!(
                "{} {} can't pun role {} because it has required methods: {}. Did you mean to use \"does\" instead?",
                if self.types[target].is_punnable() { "Role" } else { "Class" },
                name(target),
                name(role),
                required.iter().map(|&method| &*self.symbols[method]).collect::<Vec<_>>().join(", ")
            ),
            MetaError::ParentAfterComposition { target } => {
                format!("Parents cannot be added to class '{}' after it has been composed", name(target))
            }
            MetaError::DuplicateParent { target, parent } => {
                format!("Package '{}' already has parent '{}'", name(target), name(parent))
            }
            MetaError::MultiBesideOnlyMethod { target, name: method } => format!(
                "Cannot have a multi candidate for '{}' when an only method is also in the package '{}'",
                self.symbols[method],
                name(target)
            ),
            MetaError::DuplicateAttribute { target, name: attribute } => {
                format!(
                    "Package '{}' already has an attribute named '{}'",
                    name(target),
                    self.symbols[attribute]
                )
            }
            MetaError::NoConcretization { role } => format!("No concretization found for {}", name(role)),
            MetaError::AmbiguousConcretization { role } => {
                format!("Ambiguous concretization lookup for {}", name(role))
            }
            MetaError::NotRefinable => String::from(
                "The 'of' type of a subset must either be a valid nominal type or a type that can provide one",
            ),
        };
        self.die(message)
    }

    fn not_inheritable(&mut self, target: TypeId, parent: TypeId) -> Unwind {
        let (child, name) = (self.types[target].name().clone(), self.types[parent].name());
        let message = format!("{name} does not support inheritance, so {child} cannot inherit from it");
        let hint = match self.types[parent].wrappee() {
            Some(inner) => {
                format!("{name} only wraps {}; inherit from a class instead", self.types[inner].name())
            }
            None => format!("the archetypes of {name} are neither inheritable nor inheritalizable"),
        };
        let attributes = [("child-typename", self.shared_str(child)), ("parent", parent.into())];
        let report = Diagnostic::error(message).with_hint(hint);
        self.throw_reported("X::Inheritance::Unsupported", vec![report], &attributes)
    }

    fn not_composable(&mut self, target: TypeId, role: TypeId) -> Unwind {
        let (consumer, name) = (self.types[target].name().clone(), self.types[role].name());
        let hint = if self.types[role].archetypes().has(Archetype::Inheritable) {
            format!("{name} is a class: inherit from it with 'is {name}', or declare it as a role")
        } else {
            format!("the archetypes of {name} are neither composable nor composalizable")
        };
        let report = Diagnostic::error(format!("{name} is not composable, so {consumer} cannot compose it"));
        let attributes = [("target-name", self.shared_str(consumer)), ("composer", role.into())];
        self.throw_reported("X::Composition::NotComposable", vec![report.with_hint(hint)], &attributes)
    }

    fn not_parametric(&mut self, target: TypeId) -> Unwind {
        match self.setting_type("QuantHash").and_then(|role| self.is_type(target.into(), role)) {
            Ok(true) if self.types[target].is_builtin() => {
                self.not_supported("parameterized sets, bags and mixes")
            }
            Ok(_) => {
                let message = format!("{} cannot be parameterized", self.types[target].name());
                self.throw("X::NotParametric", message, &[("type", target.into())])
            }
            Err(limit) => limit,
        }
    }

    fn no_linearization(&mut self, target: TypeId, blocked: &[TypeId]) -> Unwind {
        let names: IndexSet<&str> = blocked.iter().map(|&class| &**self.types[class].name()).collect();
        let hint = format!(
            "the ancestors of {} disagree about the order of {}; list a class before its own parents",
            self.types[target].name(),
            Vec::from_iter(names).join(" and ")
        );
        self.die_reported(
            Diagnostic::error("Could not build C3 linearization: ambiguous hierarchy").with_hint(hint),
        )
    }

    fn duplicate_method(
        &mut self,
        target: TypeId,
        name: Symbol,
        method: ObjectId,
        existing: ObjectId,
    ) -> Unwind {
        let (package, text) = (self.types[target].name().clone(), self.symbols[name].clone());
        let kind = if self.is_submethod(method) { "submethod" } else { "method" };
        let message = format!(
            "Package '{package}' already has a {kind} '{text}' (did you mean to declare a multi method?)"
        );
        let report = Diagnostic::error(message).with_related(self.code(existing).span, "the first one");
        let attributes = [
            ("method", self.shared_str(text)),
            ("method-type", self.new_str(kind)),
            ("typename", self.shared_str(package)),
        ];
        self.throw_reported("X::Method::Duplicate", vec![report], &attributes)
    }

    fn could_not_instantiate(&mut self, candidate: TypeId, exception: Value) -> Unwind {
        let mut reports = match self.reports(exception) {
            Ok(reports) => reports,
            Err(unwind) => return unwind,
        };
        if let Some(report) = reports.first_mut() {
            let role = self.types[candidate].name();
            report.message = format!("Could not instantiate role '{role}':\n{}", report.message);
        }
        self.throw_reported(
            "X::Role::Instantiation",
            reports,
            &[("role", candidate.into()), ("exception", exception)],
        )
    }
}
