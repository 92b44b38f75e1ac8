//! Containers: making them, reading them and assigning to them.

use super::{Program, Result, Unwind, Vm};
use crate::heap::{Hash, Heap, List, ObjectId, Payload, ScalarId, Value};
use alloc::boxed::Box;
use alloc::format;
use alloc::string::String;
use metamodel::{Symbol, ty};
use session::collections::id;
use trace::{Purpose, TypeId, Via};

id!(DescriptorId);

/// What the containers of one declaration have in common.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Descriptor {
    pub name: Symbol,
    pub of: TypeId,
    /// What a container starts with, and what assigning `Nil` puts back. Absent, for one that only marks a value as native.
    pub default: Value,
}

impl DescriptorId {
    /// Accepts anything.
    pub const ANY: Self = Self(0);
    /// Only keeps a list from flattening.
    pub const READ_ONLY: Self = Self(1);
}

/// A variable's or an attribute's container as declared. Its types may be generic.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ContainerSpec {
    pub name: Symbol,
    pub sigil: char,
    pub of: Option<TypeId>,
    pub key: Option<TypeId>,
    /// `is SomeType`, in place of `Array` or `Hash`.
    pub class: Option<TypeId>,
    /// `is default`. It is among the program's constants.
    pub default: Option<Value>,
}

/// How to make what a variable or an attribute starts with.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Initial {
    /// It is bound before it is used.
    Unbound,
    Scalar(DescriptorId),
    Array {
        class: TypeId,
        descriptor: DescriptorId,
    },
    Hash {
        class: TypeId,
        descriptor: DescriptorId,
        key: Option<TypeId>,
    },
    /// A scalar that holds this constant, which it was given at compile time.
    Assigned(DescriptorId, u32),
    Instance(TypeId),
    /// A copy of the object that is this constant.
    Copy(u32),
    /// The code that is this constant, closed over the scope.
    Closure(u32),
}

impl ContainerSpec {
    pub const fn new(name: Symbol, sigil: char, of: Option<TypeId>) -> Self {
        Self { name, sigil, of, key: None, class: None, default: None }
    }
}

impl Program {
    /// Assigns `value`, which is in no container, if there is nothing to check or to call. Says whether it did.
    #[inline(always)]
    pub(super) fn assign_unchecked(&self, heap: &mut Heap, container: &Value, value: &Value) -> bool {
        let Value::Scalar(id) = *container else { return false };
        let scalar = heap.scalar(id);
        let of = self.descriptors.row(scalar.descriptor).of;
        let fits = match *value {
            Value::Type(class) => of == ty::MU && class != ty::NIL,
            _ => of == ty::MU || (of == heap.class_of(value) && value.is_concrete()),
        };
        if !fits || scalar.descriptor == DescriptorId::READ_ONLY || scalar.pending.is_some() {
            return false;
        }
        let scalar = heap.scalar_mut(id);
        (scalar.value, scalar.assigned) = (*value, true);
        true
    }
}

impl Vm<'_> {
    pub(super) fn add_standard_descriptors(&mut self) {
        for _ in [DescriptorId::ANY, DescriptorId::READ_ONLY] {
            self.program.descriptors.push(Descriptor {
                name: Symbol::EMPTY,
                of: ty::MU,
                default: Value::ANY,
            });
        }
    }

    pub fn descriptor(
        &mut self,
        name: Symbol,
        of: Option<TypeId>,
        default: Option<Value>,
    ) -> Result<DescriptorId> {
        let default = match (default, of) {
            (Some(default), _) => default,
            (None, None) => Value::ANY,
            (None, Some(of)) => self.default_of(of)?,
        };
        let descriptor = Descriptor { name, of: of.unwrap_or(ty::MU), default };
        // A generic declaration asks again each time that it runs.
        let table = &mut self.program.descriptors;
        let recent =
            (2..table.len() as u32).rev().take(32).map(DescriptorId).find(|&id| table[id] == descriptor);
        Ok(recent.unwrap_or_else(|| table.push(descriptor)))
    }

    pub fn initial(&mut self, spec: ContainerSpec) -> Result<Initial> {
        if let Some(class) = spec.class {
            return Ok(Initial::Instance(match spec.of {
                Some(of) => {
                    let parameterized =
                        self.meta().parameterize(class, metamodel::Capture::of(&[of.into()]))?;
                    self.class_of(parameterized)
                }
                None => class,
            }));
        }
        let of = if spec.sigil == '&' {
            Some(self.container_type(spec)?)
        } else {
            spec.of.or(spec.key.map(|_| ty::ANY))
        };
        let descriptor = self.descriptor(spec.name, of, spec.default)?;
        Ok(match spec.sigil {
            '@' => {
                let base = if spec.of.is_some_and(|of| self.types[of].native_box().is_some()) {
                    ty::NATIVE_ARRAY
                } else {
                    ty::ARRAY
                };
                Initial::Array { class: self.meta().typed_collection(base, spec.of, None)?, descriptor }
            }
            '%' => Initial::Hash {
                class: self.meta().typed_collection(ty::HASH, spec.of, spec.key)?,
                descriptor,
                key: spec.key,
            },
            _ => Initial::Scalar(descriptor),
        })
    }

    /// What may be bound in place of such a container.
    pub fn container_type(&mut self, spec: ContainerSpec) -> Result<TypeId> {
        match (spec.class, Self::sigil_role(spec.sigil), spec.of) {
            (Some(class), _, _) => Ok(class),
            (None, Some(role), Some(of)) => self.curry_quietly(role, of),
            (None, role, of) => Ok(role.or(of).unwrap_or(ty::MU)),
        }
    }

    #[inline]
    pub fn new_container(&mut self, initial: Initial) -> Result<Value> {
        match initial {
            Initial::Scalar(descriptor) => Ok(self.new_empty_scalar(descriptor).into()),
            _ => self.new_other_container(initial),
        }
    }

    fn new_other_container(&mut self, initial: Initial) -> Result<Value> {
        Ok(match initial {
            Initial::Unbound | Initial::Scalar(_) => Value::MU,
            Initial::Closure(constant) => self.program.constants[constant as usize],
            Initial::Assigned(descriptor, constant) => {
                self.new_scalar(descriptor, self.program.constants[constant as usize])
            }
            Initial::Copy(constant) => self.program.constants[constant as usize]
                .as_object()
                .map_or(Value::MU, |original| self.shallow_copy(original).into()),
            Initial::Instance(class) => self.call_method(class.into(), "new", &[])?,
            Initial::Array { class, descriptor } => self
                .heap
                .allocate(class, Payload::List(List { descriptor: Some(descriptor), ..List::default() }))
                .into(),
            Initial::Hash { class, descriptor, key } => {
                let hash = Hash { descriptor: Some(descriptor), key_type: key, ..Hash::default() };
                self.heap.allocate(class, Payload::Hash(Box::new(hash))).into()
            }
        })
    }

    #[inline]
    pub fn new_empty_scalar(&mut self, descriptor: DescriptorId) -> ScalarId {
        self.heap.new_scalar(descriptor, &self.program.descriptors.row(descriptor).default)
    }

    /// A container that holds `value`, unchecked.
    pub fn new_scalar(&mut self, descriptor: DescriptorId, value: Value) -> Value {
        let scalar = self.heap.new_scalar(descriptor, &self.decont(value));
        self.heap[scalar].assigned = true;
        scalar.into()
    }

    /// A container for an element that does not exist. Its first assignment calls `attach` with
    /// the collection, the key and the container.
    pub fn new_pending_scalar(
        &mut self,
        descriptor: DescriptorId,
        attach: Value,
        collection: Value,
        key: Value,
    ) -> Value {
        let pending = self.heap.allocate(ty::MU, Payload::None);
        self.heap[pending].slots.extend([attach, collection, key]);
        let scalar = self.new_empty_scalar(descriptor);
        self.heap[scalar].pending = Some(pending);
        Value::Scalar(scalar)
    }

    /// What is in a `Scalar`, or else the value itself. A `Proxy` is left as it is.
    #[inline]
    pub fn decont(&self, value: Value) -> Value {
        *self.heap.held(&value)
    }

    /// What is in any container, or else the value itself.
    #[inline]
    pub fn fetch(&mut self, value: Value) -> Result<Value> {
        match value {
            Value::Scalar(scalar) => Ok(self.heap.scalar(scalar).value),
            Value::Proxy(proxy) => self.fetch_proxy(proxy),
            _ => Ok(value),
        }
    }

    fn proxy_code(&self, proxy: ObjectId) -> [Value; 2] {
        if let Payload::Proxy { fetch, store } = self.heap[proxy].payload {
            [fetch, store]
        } else {
            [Value::NIL; 2]
        }
    }

    #[cold]
    fn fetch_proxy(&mut self, proxy: ObjectId) -> Result<Value> {
        let fetched = self.call(self.proxy_code(proxy)[0], &[proxy.into()])?;
        self.nested(|vm| vm.fetch(fetched))
    }

    #[inline]
    pub fn is_writable(&self, value: Value) -> bool {
        match value {
            Value::Scalar(scalar) => {
                self.heap[scalar].descriptor != DescriptorId::READ_ONLY
                    && self.program.descriptors[self.heap[scalar].descriptor].default != Value::Absent
            }
            other => matches!(other, Value::Proxy(_)),
        }
    }

    /// `value` as a single item, which no list flattens.
    #[inline]
    pub fn itemize(&mut self, value: Value) -> Result<Value> {
        Ok(if self.is_iterable(value)? { self.new_scalar(DescriptorId::READ_ONLY, value) } else { value })
    }

    #[inline]
    pub fn assign(&mut self, container: Value, value: Value) -> Result<()> {
        let value = self.fetch(value)?;
        if self.program.assign_unchecked(&mut self.heap, &container, &value) {
            return Ok(());
        }
        self.assign_with_checks(container, value)
    }

    #[inline(never)]
    fn assign_with_checks(&mut self, container: Value, value: Value) -> Result<()> {
        let id = match container {
            Value::Scalar(id) if self.is_writable(container) => id,
            Value::Proxy(proxy) => {
                return self.call(self.proxy_code(proxy)[1], &[proxy.into(), value]).map(drop);
            }
            Value::Object(_) if self.can(container, "STORE")? => {
                return self.store(container, value).map(drop);
            }
            _ => return Err(self.immutable(container)),
        };
        let value = self.checked(self.heap[id].descriptor, value)?;
        (self.heap[id].value, self.heap[id].assigned) = (value, true);
        if let Some(pending) = self.heap[id].pending.take()
            && let [attach, collection, key] = self.heap[pending].slots[..]
        {
            self.call(attach, &[collection, key, container])?;
        }
        Ok(())
    }

    /// `value` as a container with this descriptor would hold it.
    pub fn checked(&mut self, descriptor: DescriptorId, value: Value) -> Result<Value> {
        let Descriptor { name, of, default } = self.program.descriptors[descriptor];
        let value =
            if value == Value::NIL && self.types[of].native_box().is_none() { default } else { value };
        if of == ty::MU {
            return Ok(value);
        }
        if self.types[of].native_box().is_some() {
            return self.native_value(of, value);
        }
        let mut notes = self.check_notes();
        if self.meta().check(value, of, Via::Wrapped, &mut notes)? {
            if self.inquiry.open && self.is_called_by_program() && !self.types[of].is_class_like() {
                self.note_check(notes, |vm| Purpose::Variable((*vm.symbols[name]).into()));
            }
            return self.types.find_coercion(of).map_or(Ok(value), |coercion| self.coerce(coercion, value));
        }
        let symbol = self.symbols[name].clone();
        let target = match symbol.chars().next() {
            None => String::from("in assignment"),
            Some('@' | '%') => format!("for an element of {symbol}"),
            _ => format!("in assignment to {symbol}"),
        };
        let was_reset =
            matches!(self.types[of].record(), metamodel::Record::Definite(it) if value == it.base().into());
        let guess = if was_reset { " (perhaps Nil was assigned to a :D which had no default?)" } else { "" };
        let message = format!(
            "Type check failed {target}; expected {} but got {}{guess}",
            self.types[of].name().clone(),
            self.describe(value)?
        );
        let attributes = [("symbol", self.symbol_str(name)), ("got", value), ("expected", of.into())];
        let unwind = self.throw("X::TypeCheck::Assignment", message, &attributes);
        Err(self.refusing_type(unwind, (value, of), notes, Purpose::Variable((*symbol).into())))
    }

    #[cold]
    pub fn immutable(&mut self, container: Value) -> Unwind {
        if container.is_container() {
            return self.die("Cannot assign to a readonly variable or a value");
        }
        let name = self.type_name(container);
        let message = match container {
            Value::NIL => String::from("Cannot modify an immutable Nil value"),
            Value::Type(_) => format!("Cannot modify an immutable '{name}' type object"),
            _ => match self.gist(container) {
                Ok(gist) => format!("Cannot modify an immutable {name} ({gist})"),
                Err(unwind) => return unwind,
            },
        };
        let attributes = [("value", container), ("typename", self.new_str(&name))];
        self.throw("X::Assignment::RO", message, &attributes)
    }

    /// Assigns to an array, a hash or anything else with a `STORE`, and gives it back.
    pub fn store(&mut self, collection: Value, values: Value) -> Result<Value> {
        self.call_method(collection, "STORE", &[values])?;
        Ok(collection)
    }

    pub(super) fn increment(&mut self, container: Value, by: i8, post: bool) -> Result<Value> {
        let old = self.fetch(container)?;
        let old = if old.is_concrete() {
            old
        } else if old == ty::BOOL.into() {
            Value::Bool(false)
        } else {
            Value::Int(0)
        };
        if !self.is_writable(container) {
            let operator =
                format!("{}fix:<{}>", if post { "post" } else { "pre" }, if by > 0 { "++" } else { "--" });
            let message = format!(
                "Cannot resolve caller {operator}({}:D); it needs a writable container",
                self.type_name(old)
            );
            return Err(self.throw("X::Multi::NoMatch", message, &[]));
        }
        let new = match old {
            Value::Int(number) if number.unsigned_abs() < i64::MAX as u64 => {
                Value::Int(number + i64::from(by))
            }
            // An enum's member, or any other kind of Int, steps by its number.
            Value::Int(_) | Value::Object(_)
                if self.types.inherits(self.class_of(old), ty::INT)
                    && !self.types.inherits(self.class_of(old), ty::BOOL) =>
            {
                self.call_setting("infix:<+>", &[old, Value::Int(by.into())])?
            }
            _ => self.call_method(old, if by > 0 { "succ" } else { "pred" }, &[])?,
        };
        self.assign(container, new)?;
        Ok(if post {
            old
        } else if self.is_native_container(container) {
            container
        } else {
            self.decont(container)
        })
    }
}

impl From<ScalarId> for Value {
    fn from(scalar: ScalarId) -> Self {
        Self::Scalar(scalar)
    }
}
