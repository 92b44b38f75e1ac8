//! Copies of a role's attributes and code, with what a type environment says in place of each generic.

use super::Attribute;
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Body, ContainerSpec, Parameter, Result, Signature, SignatureId, Vm};
use alloc::boxed::Box;

impl Vm<'_> {
    pub fn instantiate_container(
        &mut self,
        spec: ContainerSpec,
        environment: Value,
    ) -> Result<ContainerSpec> {
        Ok(ContainerSpec {
            of: self.meta().instantiate_optional(spec.of, environment)?,
            key: self.meta().instantiate_optional(spec.key, environment)?,
            class: self.meta().instantiate_optional(spec.class, environment)?,
            default: match spec.default {
                Some(Value::Type(default)) => Some(self.meta().instantiate(default, environment)?.into()),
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
            package: self.meta().instantiate(declared.package, environment)?,
            build: self.meta().instantiate_value(declared.build, environment)?,
            original: declared.original.or(Some(object)),
            ..declared
        };
        let copy = self.heap.allocate(self.heap[object].class, Payload::Attribute(Box::new(attribute)));
        self.heap[copy].slots = self.heap[object].slots.clone();
        Ok(copy)
    }

    /// A copy of a role's code that sees one run of the role's body, and whose signature says so.
    pub(super) fn instantiate_code(&mut self, code: ObjectId, environment: Value) -> Result<ObjectId> {
        if let Body::Library(_) = self.code(code).body {
            return Ok(self.close_over(code, environment.as_object()));
        }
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
        if !types.any(|declared| self.types[declared].is_generic()) {
            return Ok(id);
        }
        drop(types);
        let returns = self.meta().instantiate_value(returns, environment)?;
        let signature = self
            .program
            .signatures
            .push(Signature { returns, ..Signature::new(self.program.signatures[id].default_type) });
        for parameter in self.program.signatures[id].parameters.clone() {
            let mut parameter =
                Parameter { signature, object: None, ..self.program.parameters[parameter].clone() };
            if let Some(declared) = parameter.declared.filter(|&declared| self.types[declared].is_generic()) {
                let (declared, definite) =
                    (self.meta().instantiate(declared, environment)?, parameter.constraint.definite);
                parameter.declared = Some(declared);
                parameter.constraint = self.type_constraint(parameter.sigil, declared)?;
                parameter.constraint.definite = parameter.constraint.definite.or(definite);
            }
            self.add_parameter(parameter);
        }
        Ok(signature)
    }
}
