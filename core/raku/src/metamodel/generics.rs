//! Generic instantiation: putting what a type environment says in place of each generic.

use super::{Attribute, Collection, Shape};
use crate::heap::{Capture, ObjectId, Payload, Value};
use crate::vm::{ContainerSpec, Parameter, Result, Signature, SignatureId, Vm};
use alloc::boxed::Box;
use trace::TypeId;

impl Vm<'_> {
    /// A generic that `environment` does not have stays as it is.
    pub fn instantiate(&mut self, target: TypeId, environment: Value) -> Result<TypeId> {
        if !self.is_generic(target) {
            return Ok(target);
        }
        match self.ask_how_for_type(target, "instantiate_generic", &[environment])? {
            Some(instantiated) => Ok(instantiated),
            None => self.nested(|vm| vm.default_instantiate(target, environment)),
        }
    }

    pub fn default_instantiate(&mut self, target: TypeId, environment: Value) -> Result<TypeId> {
        let name = self.types[target].name.clone();
        match self.types[target].shape {
            Shape::Generic => {
                let found = self.symbols.find(&name).and_then(|name| self.lookup_in(environment, name));
                Ok(found.map_or(target, |found| self.class_of(found)))
            }
            Shape::Definite { base, definite } => {
                let base = self.instantiate(base, environment)?;
                self.definite_type(base, definite)
            }
            Shape::Coercion { target, source } => {
                let (target, source) =
                    (self.instantiate(target, environment)?, self.instantiate(source, environment)?);
                self.coercion_type(target, source)
            }
            Shape::Subset { refinee, refinement } => {
                let refinee = self.instantiate(refinee, environment)?;
                let refinement = self.instantiate_value(refinement, environment)?;
                self.new_subset(Some(&name), refinee, refinement)
            }
            Shape::Collection(Collection { base, of, key }) => {
                let (of, key) = (
                    self.instantiate_optional(of, environment)?,
                    self.instantiate_optional(key, environment)?,
                );
                self.typed_collection(base, of, key)
            }
            Shape::Currying { role, .. } => {
                let mut arguments: Capture =
                    self.types[target].arguments.as_deref().cloned().unwrap_or_default();
                for value in
                    arguments.positional.iter_mut().chain(arguments.named.iter_mut().map(|(_, value)| value))
                {
                    if let Value::Type(argument) = *value {
                        *value = self.instantiate(argument, environment)?.into();
                    }
                }
                if self.types[target].builtin {
                    self.quietly(|vm| vm.default_parameterize(role, arguments))
                } else {
                    self.default_parameterize(role, arguments)
                }
            }
            _ => Ok(target),
        }
    }

    fn instantiate_optional(&mut self, target: Option<TypeId>, environment: Value) -> Result<Option<TypeId>> {
        target.map(|target| self.instantiate(target, environment)).transpose()
    }

    /// Instantiates a type, or closes code over the environment.
    fn instantiate_value(&mut self, value: Option<Value>, environment: Value) -> Result<Option<Value>> {
        Ok(match (value, value.and_then(|value| self.as_code(value))) {
            (Some(Value::Type(target)), _) => Some(self.instantiate(target, environment)?.into()),
            (_, Some(code)) => Some(self.instantiate_code(code, environment)?.into()),
            _ => value,
        })
    }

    pub fn instantiate_container(
        &mut self,
        spec: ContainerSpec,
        environment: Value,
    ) -> Result<ContainerSpec> {
        Ok(ContainerSpec {
            of: self.instantiate_optional(spec.of, environment)?,
            key: self.instantiate_optional(spec.key, environment)?,
            class: self.instantiate_optional(spec.class, environment)?,
            default: match spec.default {
                Some(Value::Type(default)) => Some(self.instantiate(default, environment)?.into()),
                other => other,
            },
            ..spec
        })
    }

    /// A copy of a role's attribute, with whatever was mixed into it.
    pub fn instantiate_attribute(&mut self, object: ObjectId, environment: Value) -> Result<ObjectId> {
        let declared = *self.attribute_data(object);
        let attribute = Attribute {
            spec: self.instantiate_container(declared.spec, environment)?,
            package: self.instantiate(declared.package, environment)?,
            build: self.instantiate_value(declared.build, environment)?,
            original: declared.original.or(Some(object)),
            ..declared
        };
        let copy = self.heap.allocate(self.heap[object].class, Payload::Attribute(Box::new(attribute)));
        self.heap[copy].slots = self.heap[object].slots.clone();
        Ok(copy)
    }

    /// A copy of a role's code that sees one run of the role's body, and whose signature says so.
    pub(super) fn instantiate_code(&mut self, code: ObjectId, environment: Value) -> Result<ObjectId> {
        let copy = self.derive_dispatcher(code);
        let outer = if let Payload::Context { environment, .. } = *self.payload(environment) {
            environment
        } else {
            None
        };
        let signature = self
            .code(code)
            .signature
            .map(|signature| self.instantiate_signature(signature, environment))
            .transpose()?;
        self.update_code(copy, |code| (code.outer, code.signature) = (code.outer.or(outer), signature));
        Ok(copy)
    }

    fn instantiate_signature(&mut self, id: SignatureId, environment: Value) -> Result<SignatureId> {
        let returns = self.program.signatures[id].returns;
        let mut types = self
            .parameters(id)
            .filter_map(|parameter| parameter.declared)
            .chain(returns.and_then(Value::as_type));
        if !types.any(|declared| self.is_generic(declared)) {
            return Ok(id);
        }
        drop(types);
        let returns = self.instantiate_value(returns, environment)?;
        let signature = self
            .program
            .signatures
            .push(Signature { returns, ..Signature::new(self.program.signatures[id].default_type) });
        for parameter in self.program.signatures[id].parameters.clone() {
            let mut parameter =
                Parameter { signature, object: None, ..self.program.parameters[parameter].clone() };
            if let Some(declared) = parameter.declared.filter(|&declared| self.is_generic(declared)) {
                let (declared, definite) =
                    (self.instantiate(declared, environment)?, parameter.constraint.definite);
                parameter.declared = Some(declared);
                parameter.constraint = self.type_constraint(parameter.sigil, declared)?;
                parameter.constraint.definite = parameter.constraint.definite.or(definite);
            }
            self.add_parameter(parameter);
        }
        Ok(signature)
    }
}
