//! The stores that hold a run's objects and containers.
//!
//! Rust code never has to root a value. Collection happens only between instructions, and when Rust
//! code re-enters the interpreter, everything that exists at that moment is pinned until the call
//! returns: see [`Collector::pin`].

mod access;
mod object;
mod text;
mod value;

pub(crate) use object::{Capture, Entry, Hash, JunctionKind, List, Object, Payload, Range, Scalar, Usage};
pub(crate) use text::{SHARED_FROM, Text};
pub(crate) use value::{ObjectId, ScalarId, Value};

use super::vm::DescriptorId;
use alloc::vec::Vec;
use metamodel::ty;
use session::collector::{Collector, Store, Stores};
use trace::TypeId;

#[derive(Default)]
pub(crate) struct Heap {
    stores: HeapStores,
    pub collector: Collector,
}

#[derive(Default)]
struct HeapStores {
    objects: Store<Object>,
    scalars: Store<Scalar>,
}

impl Heap {
    /// A new object with no slots.
    pub fn allocate(&mut self, class: TypeId, payload: Payload) -> ObjectId {
        let object = self.allocate_bare(class);
        self.grew(payload.bytes());
        self[object].payload = payload;
        object
    }

    /// A new object with no slots and no payload. A reused entry keeps its slots' capacity.
    pub fn allocate_bare(&mut self, class: TypeId) -> ObjectId {
        let blank = || Object { class: ty::MU, slots: Vec::new(), payload: Payload::None };
        let index = self.stores.objects.claim(&mut self.collector, blank);
        self.stores.objects.entries.as_mut_slice()[index].class = class;
        ObjectId::at(index)
    }

    /// A container that has not been assigned to.
    #[inline]
    pub fn new_scalar(&mut self, descriptor: DescriptorId, value: &Value) -> ScalarId {
        const BLANK: Scalar =
            Scalar { value: Value::Absent, descriptor: DescriptorId::ANY, assigned: false, pending: None };
        let index = self.stores.scalars.claim(&mut self.collector, || BLANK);
        self.stores.scalars.entries.as_mut_slice()[index] = Scalar { value: *value, descriptor, ..BLANK };
        ScalarId(index as u32)
    }

    /// A new container in the same state as `original`.
    pub fn copy_scalar(&mut self, original: ScalarId) -> ScalarId {
        let copy = self.new_scalar(DescriptorId::ANY, &Value::Absent);
        self[copy] = self[original];
        copy
    }

    /// Accounts for memory that an existing object gains.
    pub fn grew(&mut self, bytes: usize) {
        self.collector.grew(bytes);
    }

    pub fn collect(&mut self, roots: Vec<Value>, limit: usize) {
        self.collector.collect(&mut self.stores, roots, limit);
    }
}

impl Stores for HeapStores {
    type Reference = Value;

    fn start_marking(&mut self, pinned_before: u64, found: &mut Vec<Value>) {
        found.extend(self.objects.start_marking(pinned_before).map(|index| Value::from(ObjectId::at(index))));
        found.extend(
            self.scalars.start_marking(pinned_before).map(|index| Value::from(ScalarId(index as u32))),
        );
    }

    #[inline(always)]
    fn mark(&mut self, value: Value, found: &mut Vec<Value>) -> usize {
        match value {
            Value::Object(id) | Value::Str(id) | Value::Proxy(id) if self.objects.mark(id.index()) => {
                let object = &self.objects.entries[id.index()];
                object.references(found);
                object.bytes()
            }
            Value::Scalar(id) if self.scalars.mark(id.0 as usize) => {
                let scalar = &self.scalars.entries[id.0 as usize];
                found.push(scalar.value);
                found.extend(scalar.pending.map(Value::Object));
                size_of::<Scalar>()
            }
            _ => 0,
        }
    }

    fn sweep(&mut self) -> usize {
        let release = |object: &mut Object| {
            if !matches!(object.payload, Payload::None) {
                object.payload = Payload::None;
            }
            object.slots.clear();
            if object.slots.capacity() > 16 {
                object.slots = Vec::new();
            }
        };
        self.scalars.sweep(|_| {}) + self.objects.sweep(release)
    }
}
