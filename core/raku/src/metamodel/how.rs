//! Metaobjects, and the way by which each step of the metamodel reaches one that a program wrote.

use super::{Shape, ty};
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::vm::{Result, Vm};
use alloc::{rc::Rc, vec};
use trace::{TypeId, TypeKind};

fn how_class(shape: Shape) -> TypeId {
    match shape.kind() {
        TypeKind::Group => ty::GROUP_HOW,
        TypeKind::Candidate => ty::CANDIDATE_HOW,
        TypeKind::Currying => ty::CURRYING_HOW,
        TypeKind::Concretization => ty::CONCRETIZATION_HOW,
        TypeKind::Subset => ty::SUBSET_HOW,
        TypeKind::Enum => ty::ENUM_HOW,
        TypeKind::Definite => ty::DEFINITE_HOW,
        TypeKind::Coercion => ty::COERCION_HOW,
        TypeKind::Generic => ty::GENERIC_HOW,
        TypeKind::Native => ty::NATIVE_HOW,
        TypeKind::Module => ty::MODULE_HOW,
        TypeKind::Package => ty::PACKAGE_HOW,
        _ => ty::CLASS_HOW,
    }
}

impl Vm<'_> {
    /// What `.HOW` gives.
    pub fn how(&mut self, target: TypeId) -> ObjectId {
        let class = self.class_of_how(target);
        let how = self.types[target].how.unwrap_or_else(|| self.heap.allocate(class, Payload::How(target)));
        self.types[target].how = Some(how);
        how
    }

    pub fn class_of_how(&self, target: TypeId) -> TypeId {
        self.types[target].how.map_or_else(|| how_class(self.types[target].shape), |how| self.heap[how].class)
    }

    /// Gives a new type a metaobject of `class`, made by that class's own `new`.
    pub fn give_how(&mut self, target: TypeId, class: TypeId) -> Result<()> {
        if class.0 > ty::LAST.0
            && let Value::Object(how) = self.call_method(class.into(), "new", &[])?
        {
            self.heap[how].payload = Payload::How(target);
            self.types[target].how = Some(how);
        }
        Ok(())
    }

    /// The metaobject, if the program wrote or mixed in its method `name`.
    #[inline]
    pub fn overriding_how(&mut self, target: TypeId, name: &str) -> Result<Option<Value>> {
        match self.types[target].how {
            Some(how) if self.heap[how].class.0 > ty::LAST.0 => {
                let name = self.intern(name);
                let method = self.lookup_method(self.heap[how].class, name)?;
                Ok(method.filter(|&method| !self.code(method).builtin).map(|_| how.into()))
            }
            _ => Ok(None),
        }
    }

    /// The answer of the program's own metamethod, if it has one. Otherwise the caller does the default.
    pub fn ask_how(&mut self, target: TypeId, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if self.overriding_how(target, name)?.is_none() {
            return Ok(None);
        }
        self.call_how(target, name, Capture { positional: arguments.to_vec(), named: vec![] }).map(Some)
    }

    /// Calls `target.^name(|arguments)`.
    pub fn call_how(&mut self, target: TypeId, name: &str, arguments: Capture) -> Result<Value> {
        let how = self.how(target).into();
        let args = self.push_capture(&[how, target.into()], &arguments);
        let answer = self.call_method_with(name, args)?;
        self.fetch(answer)
    }

    /// Like [`Vm::ask_how`], for a metamethod that gives a type.
    pub(super) fn ask_how_for_type(
        &mut self,
        target: TypeId,
        name: &str,
        arguments: &[Value],
    ) -> Result<Option<TypeId>> {
        Ok(self.ask_how(target, name, arguments)?.map(|answer| self.class_of(answer)))
    }

    /// What `.^name` gives.
    pub fn name_by_how(&mut self, target: TypeId) -> Result<Rc<str>> {
        if let Some(name) = self.ask_how(target, "name", &[])? {
            let name = self.text(name)?;
            if self.types[target].shape == Shape::Custom {
                self.types[target].name = name.clone();
            }
            return Ok(name);
        }
        Ok(self.types[target].name.clone())
    }

    /// Finishes a type of any kind, as `.^compose` does.
    pub fn compose(&mut self, target: TypeId) -> Result<()> {
        if self.ask_how(target, "compose", &[])?.is_none() {
            self.default_compose(target)?;
        }
        Ok(())
    }

    pub fn default_compose(&mut self, target: TypeId) -> Result<()> {
        match self.types[target].shape {
            Shape::Candidate { .. } => self.building(target, |vm| vm.compose_candidate(target))?,
            Shape::Concretization { .. } if !self.types[target].composed => {
                self.compose_concretization(target)?
            }
            shape if shape.is_class_like() => self.building(target, |vm| vm.compose_class(target))?,
            _ => {}
        }
        self.types[target].composed = true;
        self.types.changed();
        Ok(())
    }
}
