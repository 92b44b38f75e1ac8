//! The way by which each step reaches a HOW that the program wrote.

use crate::{Capture, Metamodel, Result, Runtime, ty};
use trace::TypeId;

impl<R: Runtime> Metamodel<'_, R> {
    pub(crate) fn has_builtin_how(&self, target: TypeId) -> bool {
        self[target].how().is_none_or(|how| ty::is_core(self.runtime.class_of(how.into())))
    }

    /// Whether the program wrote or mixed in the metamethod `name` of `target`.
    #[inline]
    pub fn is_overridden(&mut self, target: TypeId, name: &str) -> Result<bool, R> {
        let Some(how) = self[target].how().filter(|_| !self.has_builtin_how(target)) else {
            return Ok(false);
        };
        let Some(name) = self.runtime.symbols().find(name) else { return Ok(false) };
        let class = self.runtime.class_of(how.into());
        // A HOW that was written from nothing has only what it declares or composes.
        if self[target].kind() == trace::TypeKind::Custom {
            return Ok(self
                .lookup_method(class, name)?
                .is_some_and(|method| self.runtime.routine(method).package != Some(ty::MU)));
        }
        self.has_own_code_for(class, name)
    }

    /// The answer of the program's own metamethod, if it has one. Otherwise the caller does the default.
    pub fn ask_how(
        &mut self,
        target: TypeId,
        name: &str,
        arguments: &[R::Value],
    ) -> Result<Option<R::Value>, R> {
        if !self.is_overridden(target, name)? {
            return Ok(None);
        }
        self.call_how(target, name, Capture::of(arguments)).map(Some)
    }

    /// A step that takes only the type, and whose answer does not matter.
    pub(crate) fn step(
        &mut self,
        target: TypeId,
        name: &str,
        default: fn(&mut Self, TypeId) -> Result<(), R>,
    ) -> Result<(), R> {
        match self.ask_how(target, name, &[])? {
            Some(_) => Ok(()),
            None => default(self, target),
        }
    }

    /// Like [`Metamodel::ask_how`], for a metamethod that gives a type.
    pub(crate) fn ask_how_for_type(
        &mut self,
        target: TypeId,
        name: &str,
        arguments: &[R::Value],
    ) -> Result<Option<TypeId>, R> {
        Ok(self.ask_how(target, name, arguments)?.map(|answer| self.runtime.class_of(answer)))
    }

    /// Calls `target.^name(|arguments)`, which is overridden.
    pub(crate) fn call_how(
        &mut self,
        target: TypeId,
        name: &str,
        mut arguments: Capture<R::Value>,
    ) -> Result<R::Value, R> {
        arguments.positional.insert(0, target.into());
        let how = self[target].how().map_or(target.into(), R::Value::from);
        self.runtime.call_method(how, name, &arguments)
    }
}
