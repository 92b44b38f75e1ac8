//! The arenas that hold a run's objects and containers, and their mark-and-sweep collector.
//!
//! Rust code never has to root a value. Collection happens only between instructions, and when Rust
//! code re-enters the interpreter, everything that exists at that moment is pinned until the call
//! returns: see [`Heap::pin`].

mod object;
mod value;

pub(crate) use object::{Capture, Entry, Hash, JunctionKind, List, Object, Payload, Range, Scalar, Usage};
pub(crate) use value::{ObjectId, ScalarId, Value};

use crate::trace::TypeId;
use alloc::{vec, vec::Vec};
use core::ops::{Index, IndexMut};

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

    #[inline]
    fn claim(&mut self, era: u64, blank: impl FnOnce() -> T) -> (u32, &mut T) {
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(blank());
            self.eras.push(FREE);
            self.entries.len() as u32 - 1
        });
        self.eras[index as usize] = era;
        (index, &mut self.entries[index as usize])
    }

    fn older_than(&self, era: u64) -> impl Iterator<Item = u32> {
        (0..).zip(&self.eras).filter(move |(_, born)| **born < era).map(|(index, _)| index)
    }

    fn sweep(&mut self, marked: &[bool], release: impl Fn(&mut T)) {
        for index in (0..marked.len()).rev() {
            if !marked[index] && self.eras[index] != FREE {
                self.eras[index] = FREE;
                release(&mut self.entries[index]);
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
        }
    }

    /// A new object with no slots. A reused entry keeps its slots' capacity.
    #[inline]
    pub fn allocate(&mut self, class: TypeId, payload: Payload) -> ObjectId {
        let blank = || Object { class, slots: Vec::new(), payload: Payload::None };
        let (index, object) = self.objects.claim(self.era, blank);
        object.class = class;
        object.payload = payload;
        self.bytes += object.bytes();
        ObjectId(index)
    }

    #[inline]
    pub fn allocate_scalar(&mut self, scalar: Scalar) -> ScalarId {
        let (index, entry) = self.scalars.claim(self.era, || scalar);
        *entry = scalar;
        self.bytes += size_of::<Scalar>();
        ScalarId(index)
    }

    /// Accounts for memory that an existing object gains.
    pub fn grew(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub fn wants_collection(&self) -> bool {
        self.bytes > self.collect_at
    }

    /// Keeps all that exists now alive until the result is given to [`Heap::unpin`].
    pub fn pin(&mut self) -> u64 {
        self.era += 1;
        core::mem::replace(&mut self.pinned_before, self.era)
    }

    pub fn unpin(&mut self, previous: u64) {
        self.pinned_before = previous;
    }

    /// Frees what is neither pinned nor reachable from `roots`. The next collection comes before
    /// the heap is far past `limit`.
    pub fn collect(&mut self, roots: Vec<Value>, limit: usize) {
        let mut pending = roots;
        pending
            .extend(self.objects.older_than(self.pinned_before).map(|index| Value::Object(ObjectId(index))));
        pending
            .extend(self.scalars.older_than(self.pinned_before).map(|index| Value::Scalar(ScalarId(index))));

        let mut live_objects = vec![false; self.objects.entries.len()];
        let mut live_scalars = vec![false; self.scalars.entries.len()];
        self.bytes = 0;
        while let Some(value) = pending.pop() {
            match value {
                Value::Object(id) | Value::Str(id) | Value::Proxy(id) if !live_objects[id.0 as usize] => {
                    live_objects[id.0 as usize] = true;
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
            object.payload = Payload::None;
            object.slots.clear();
            object.slots.shrink_to(16);
        });
        // A sweep costs as much as the arenas are long, even when they are mostly empty.
        let growth = self.bytes.max(8 * (live_objects.len() + live_scalars.len())).min(limit / 4);
        self.collect_at = self.bytes + growth.max(SMALLEST_GROWTH);
    }
}

impl Index<ObjectId> for Heap {
    type Output = Object;

    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        &self.objects.entries[id.0 as usize]
    }
}

impl IndexMut<ObjectId> for Heap {
    #[inline]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.objects.entries[id.0 as usize]
    }
}

impl Index<ScalarId> for Heap {
    type Output = Scalar;

    #[inline]
    fn index(&self, id: ScalarId) -> &Scalar {
        &self.scalars.entries[id.0 as usize]
    }
}

impl IndexMut<ScalarId> for Heap {
    #[inline]
    fn index_mut(&mut self, id: ScalarId) -> &mut Scalar {
        &mut self.scalars.entries[id.0 as usize]
    }
}
