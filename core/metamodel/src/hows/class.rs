//! Classes, and the order in which one is composed. Models Rakudo's `Metamodel::ClassHOW`.

use crate::{Metamodel, Record, Result, Runtime, Task, Type, ty};
use alloc::vec::Vec;
use trace::{EventKind, TypeId, TypeKind};

#[derive(Clone, Copy)]
pub struct Class {
    origin: ClassOrigin,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ClassOrigin {
    Declared,
    /// It stands in for this role.
    Pun(TypeId),
    Mixin,
    Collection(Collection),
}

/// A parameterized `Array` or `Hash`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Collection {
    pub base: TypeId,
    pub of: Option<TypeId>,
    pub key: Option<TypeId>,
}

impl Class {
    pub(crate) const DECLARED: Self = Self { origin: ClassOrigin::Declared };

    pub fn origin(self) -> ClassOrigin {
        self.origin
    }
}

impl<V> Type<V> {
    /// Nothing, unless it is a class.
    #[inline]
    pub fn class_origin(&self) -> Option<ClassOrigin> {
        if let Record::Class(class) = self.record { Some(class.origin) } else { None }
    }

    pub fn is_declared_class(&self) -> bool {
        self.class_origin() == Some(ClassOrigin::Declared)
    }

    pub fn is_mixin(&self) -> bool {
        self.class_origin() == Some(ClassOrigin::Mixin)
    }

    pub fn pun_source(&self) -> Option<TypeId> {
        if let Some(ClassOrigin::Pun(role)) = self.class_origin() { Some(role) } else { None }
    }

    pub fn collection(&self) -> Option<Collection> {
        if let Some(ClassOrigin::Collection(collection)) = self.class_origin() {
            Some(collection)
        } else {
            None
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Without a `name` it gets an anonymous one.
    pub fn new_class(&mut self, name: Option<&str>) -> Result<TypeId, R> {
        self.new_class_from(name, ClassOrigin::Declared)
    }

    pub(crate) fn new_class_from(&mut self, name: Option<&str>, origin: ClassOrigin) -> Result<TypeId, R> {
        self.new_type(name, Record::Class(Class { origin }))
    }

    /// An enum is composed in the same way. Composing again, as `augment` does, takes in new roles and
    /// methods but leaves instances as they are.
    pub(super) fn compose_class(&mut self, target: TypeId) -> Result<(), R> {
        self.emit(None, |_| EventKind::CompositionStarted { target });
        self.within_last_event(|meta| {
            let concretizations = meta.specialize_roles(target)?;
            let declared = meta[target].methods().len();
            meta.step(target, "compose_attributes", Self::compose_attributes)?;
            let requirements = meta.apply_roles(target, &concretizations, declared)?;

            let is_first_time = !meta[target].is_composed;
            if is_first_time {
                if meta[target].parents().is_empty() && target != ty::MU {
                    let parent = meta.runtime.default_parent(target)?;
                    meta.add_parent(target, parent, false)?;
                }
                meta.compute_mro(target)?;
                meta[target].is_composed = true;
            }
            meta.step(target, "incorporate_multi_candidates", Self::incorporate_multi_candidates)?;
            meta.step(target, "compose_attributes", Self::compose_attributes)?;
            meta.check_requirements(target, requirements)?;
            if is_first_time {
                meta.step(target, "create_BUILDPLAN", |meta, it| {
                    meta.runtime.perform(Task::CreateBuildPlan(it))
                })?;
                meta.step(target, "compose_repr", |meta, it| {
                    meta.runtime.perform(Task::ComposeRepresentation(it))
                })?;
            }
            // Caches are filled as they are used, so the built-in HOWs have nothing to publish.
            for name in [
                "publish_type_cache",
                "publish_method_cache",
                "publish_boolification_spec",
                "publish_container_spec",
            ] {
                meta.ask_how(target, name, &[])?;
            }
            meta.step(target, "compose_meta_methods", |meta, it| {
                meta.runtime.perform(Task::ComposeMetaMethods(it))
            })?;
            meta.emit(None, |meta| EventKind::Composed {
                target,
                mro: meta[target].known_mro().to_vec(),
                extended: meta.extended_multis(target),
            });
            Ok(())
        })
    }

    /// Specializes the waiting roles, last first, and gives their concretizations.
    fn specialize_roles(&mut self, target: TypeId) -> Result<Vec<TypeId>, R> {
        let mut concretizations = Vec::new();
        if !self[target].roles_to_compose().is_empty() {
            // Choosing a candidate type-checks the class, so parents that C3 refuses fail before any body runs.
            self.default_compute_mro(target)?;
        }
        while let Some(role) = self[target].next_role_to_compose() {
            // The roles that make an enum an enum are the language's business.
            let concretization = match self[role].is_builtin && self[target].kind() == TypeKind::Enum {
                true => self.quietly(|meta| meta.specialize(role, target))?,
                false => self.specialize(role, target)?,
            };
            if self[target].pun_source() == Some(role) {
                self.take_after(target, concretization);
            }
            self.add_concretization(target, role, concretization);
            self[target].count_as_doing(role);
            concretizations.push(concretization);
        }
        self.types_mut().specializations.remove(&target);
        for &concretization in &concretizations {
            self.match_role(target, concretization)?;
        }
        if !concretizations.is_empty() {
            self.compute_mro(target)?;
        }
        Ok(concretizations)
    }

    /// Gives a type that stands for `source` its revision, and hides it if that is hidden.
    pub(super) fn take_after(&mut self, target: TypeId, source: TypeId) {
        let (revision, is_hidden) = (self[source].revision, self[source].is_hidden());
        self[target].revision = revision;
        self[target].set_hidden(is_hidden);
    }
}
