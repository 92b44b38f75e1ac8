//! The arenas that hold a run's objects and containers, and their mark-and-sweep collector.
//!
//! Rust code never has to root a value. Collection happens only between instructions, and when Rust
//! code re-enters the interpreter, everything that exists at that moment is pinned until the call
//! returns: see [`Heap::pin`].

mod access;
mod object;
mod value;

pub(crate) use object::{Capture, Entry, Hash, JunctionKind, List, Object, Payload, Range, Scalar, Usage};
pub(crate) use value::{ObjectId, ScalarId, Value};

use super::metamodel::ty;
use super::vm::DescriptorId;
use alloc::{vec, vec::Vec};
use trace::TypeId;

/// Small enough that short-lived objects are reused while still in the processor's cache.
const SMALLEST_GROWTH: usize = 1 << 20;

pub(crate) struct Heap {
    objects: Arena<Object>,
    scalars: Arena<Scalar>,
    /// Stamped on each new entry. Advances with each [`Heap::pin`].
    era: u64,
    /// Entries from before this era are kept whether or not they can be reached.
    pinned_before: u64,
    /// What survived the last collection, and all that was allocated since.
    bytes: usize,
    collect_at: usize,
    /// What the last collection set `collect_at` to, under whichever pin.
    latest_threshold: usize,
}

/// What [`Heap::unpin`] puts back.
pub(crate) struct Pin {
    pinned_before: u64,
    collect_at: usize,
}

struct Arena<T> {
    entries: Vec<T>,
    /// The era of each entry, or [`FREE`].
    eras: Vec<u64>,
    free: Vec<u32>,
}

const FREE: u64 = u64::MAX;

impl<T> Arena<T> {
    fn new() -> Self {
        Self { entries: Vec::new(), eras: Vec::new(), free: Vec::new() }
    }

    /// The index of an entry that is free no longer.
    #[inline(always)]
    fn claim(&mut self, era: u64, blank: fn() -> T) -> usize {
        let index = match self.free.pop() {
            Some(index) => index as usize,
            None => self.add_entry(blank),
        };
        self.eras.as_mut_slice()[index] = era;
        index
    }

    #[cold]
    fn add_entry(&mut self, blank: fn() -> T) -> usize {
        self.entries.push(blank());
        self.eras.push(FREE);
        self.entries.len() - 1
    }

    fn add_older(&self, era: u64, found: &mut Vec<Value>, value: fn(usize) -> Value) {
        if era > 0 {
            found.extend((0..self.eras.len()).filter(|&index| self.eras[index] < era).map(value));
        }
    }

    fn sweep(&mut self, marked: &[bool], release: impl Fn(&mut T)) {
        let (entries, eras) = (self.entries.as_mut_slice(), self.eras.as_mut_slice());
        let mut index = marked.len();
        while index > 0 {
            index -= 1;
            if !marked[index] && eras[index] != FREE {
                eras[index] = FREE;
                release(&mut entries[index]);
                self.free.push(index as u32);
            }
        }
    }
}

impl Heap {
    pub fn new() -> Self {
        Self {
            objects: Arena::new(),
            scalars: Arena::new(),
            era: 0,
            pinned_before: 0,
            bytes: 0,
            collect_at: SMALLEST_GROWTH,
            latest_threshold: 0,
        }
    }

    /// A new object with no slots.
    pub fn allocate(&mut self, class: TypeId, payload: Payload) -> ObjectId {
        let object = self.allocate_bare(class);
        self.bytes += payload.bytes();
        self[object].payload = payload;
        object
    }

    /// A new object with no slots and no payload. A reused entry keeps its slots' capacity.
    pub fn allocate_bare(&mut self, class: TypeId) -> ObjectId {
        let blank = || Object { class: ty::MU, slots: Vec::new(), payload: Payload::None };
        let index = self.objects.claim(self.era, blank);
        self.objects.entries.as_mut_slice()[index].class = class;
        self.bytes += size_of::<Object>();
        ObjectId::at(index)
    }

    /// A container that has not been assigned to.
    #[inline]
    pub fn new_scalar(&mut self, descriptor: DescriptorId, value: &Value) -> ScalarId {
        const BLANK: Scalar =
            Scalar { value: Value::Absent, descriptor: DescriptorId::ANY, assigned: false, pending: None };
        let index = self.scalars.claim(self.era, || BLANK);
        self.scalars.entries.as_mut_slice()[index] = Scalar { value: *value, descriptor, ..BLANK };
        self.bytes += size_of::<Scalar>();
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
        self.bytes = self.bytes.saturating_add(bytes);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.bytes > self.collect_at
    }

    /// Keeps all that exists now alive until the result is given to [`Heap::unpin`].
    pub fn pin(&mut self) -> Pin {
        let pin = Pin { pinned_before: self.pinned_before, collect_at: self.collect_at };
        self.era += 1;
        self.pinned_before = self.era;
        self.collect_at = self.collect_at.max(self.latest_threshold);
        pin
    }

    /// A collection under a pin cannot free the garbage from before it, so it does not put off the
    /// one that can. It does put off those under later pins, which would do no better.
    pub fn unpin(&mut self, pin: Pin) {
        (self.pinned_before, self.collect_at) = (pin.pinned_before, pin.collect_at);
    }

    /// Frees what is neither pinned nor reachable from `roots`. The next collection comes before
    /// the heap is far past `limit`.
    pub fn collect(&mut self, roots: Vec<Value>, limit: usize) {
        let mut pending = roots;
        self.objects.add_older(self.pinned_before, &mut pending, |index| ObjectId::at(index).into());
        self.scalars.add_older(self.pinned_before, &mut pending, |index| ScalarId(index as u32).into());

        let mut live_objects = vec![false; self.objects.entries.len()];
        let mut live_scalars = vec![false; self.scalars.entries.len()];
        self.bytes = 0;
        while let Some(value) = pending.pop() {
            match value {
                Value::Object(id) | Value::Str(id) | Value::Proxy(id) if !live_objects[id.index()] => {
                    live_objects[id.index()] = true;
                    self.bytes += self[id].bytes();
                    self[id].references(&mut pending);
                }
                Value::Scalar(id) if !live_scalars[id.0 as usize] => {
                    live_scalars[id.0 as usize] = true;
                    self.bytes += size_of::<Scalar>();
                    pending.push(self[id].value);
                    pending.extend(self[id].pending.map(Value::Object));
                }
                _ => {}
            }
        }

        self.scalars.sweep(&live_scalars, |_| {});
        self.objects.sweep(&live_objects, |object| {
            if !matches!(object.payload, Payload::None) {
                object.payload = Payload::None;
            }
            object.slots.clear();
            if object.slots.capacity() > 16 {
                object.slots = Vec::new();
            }
        });
        // A sweep costs as much as the arenas are long, even when they are mostly empty.
        let growth = self.bytes.max(8 * (live_objects.len() + live_scalars.len())).min(limit / 4);
        self.collect_at = self.bytes + growth.max(SMALLEST_GROWTH);
        self.latest_threshold = self.collect_at;
    }
}
