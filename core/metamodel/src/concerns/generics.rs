//! Generic instantiation: putting what a type environment says in place of each generic.

use crate::{Collection, Metamodel, Record, Result, Runtime, Value};
use trace::TypeId;

impl<R: Runtime> Metamodel<'_, R> {
    /// A generic that `environment` does not have stays as it is.
    pub fn instantiate(&mut self, target: TypeId, environment: R::Value) -> Result<TypeId, R> {
        if !self[target].is_generic() {
            return Ok(target);
        }
        match self.ask_how_for_type(target, "instantiate_generic", &[environment])? {
            Some(instantiated) => Ok(instantiated),
            None => self.nested(|meta| meta.default_instantiate(target, environment)),
        }
    }

    pub fn instantiate_optional(
        &mut self,
        target: Option<TypeId>,
        environment: R::Value,
    ) -> Result<Option<TypeId>, R> {
        target.map(|target| self.instantiate(target, environment)).transpose()
    }

    /// Instantiates a type, or has the runtime close code over the environment.
    pub fn instantiate_value(
        &mut self,
        value: Option<R::Value>,
        environment: R::Value,
    ) -> Result<Option<R::Value>, R> {
        let instantiated = value.map(|value| match value.as_type() {
            Some(target) => self.instantiate(target, environment).map(R::Value::from),
            None => self.runtime.instantiate(value, environment),
        });
        instantiated.transpose()
    }

    pub fn default_instantiate(&mut self, target: TypeId, environment: R::Value) -> Result<TypeId, R> {
        let name = self[target].name().clone();
        if let Some(Collection { base, of, key }) = self[target].collection() {
            let (of, key) =
                (self.instantiate_optional(of, environment)?, self.instantiate_optional(key, environment)?);
            return self.typed_collection(base, of, key);
        }
        match *self[target].record() {
            Record::Generic => Ok(self
                .runtime
                .look_up(environment, &name)
                .map_or(target, |found| self.runtime.class_of(found))),
            Record::Definite(definite) => {
                let base = self.instantiate(definite.base(), environment)?;
                self.definite_type(base, definite.wants_instance())
            }
            Record::Coercion(coercion) => {
                let target = self.instantiate(coercion.target(), environment)?;
                let source = self.instantiate(coercion.source(), environment)?;
                self.coercion_type(target, source)
            }
            Record::Subset(subset) => {
                let refinee = self.instantiate(subset.refinee(), environment)?;
                let refinement = self.instantiate_value(subset.refinement(), environment)?;
                self.new_subset(Some(&name), refinee, refinement)
            }
            Record::Currying(ref currying) => {
                let (role, mut arguments) = (currying.role(), currying.arguments().clone());
                for value in arguments.values_mut() {
                    if let Some(argument) = value.as_type() {
                        *value = self.instantiate(argument, environment)?.into();
                    }
                }
                if self[target].is_builtin() {
                    self.quietly(|meta| meta.default_parameterize(role, arguments))
                } else {
                    self.curry_as(role, arguments, true)
                }
            }
            _ => Ok(target),
        }
    }
}
