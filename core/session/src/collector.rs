//! The mark-and-sweep collector of every model. A heap is one or more [`Store`]s and a [`Collector`].

use alloc::vec::Vec;

/// Small enough that short-lived objects are reused while still in the processor's cache.
const SMALLEST_GROWTH: usize = 1 << 20;

/// The era of an entry that is not in use.
const FREE: u64 = u64::MAX;

/// Entries of one kind. It is dropped flat, however deeply they refer to one another.
pub struct Store<T> {
    pub entries: Vec<T>,
    eras: Vec<u64>,
    free: Vec<u32>,
    /// Empty but during a collection.
    marks: Vec<bool>,
}

/// What a collection needs to know of a heap's stores.
pub trait Stores {
    type Reference;

    /// Calls [`Store::start_marking`] on each.
    fn start_marking(&mut self, pinned_before: u64, found: &mut Vec<Self::Reference>);
    /// If the entry was not marked yet, adds what it refers to and gives its bytes.
    fn mark(&mut self, reference: Self::Reference, found: &mut Vec<Self::Reference>) -> usize;
    /// Calls [`Store::sweep`] on each, and gives the sum.
    fn sweep(&mut self) -> usize;
}

pub struct Collector {
    /// Stamped on each new entry. Advances with each [`Collector::pin`].
    era: u64,
    /// Entries from before this era are kept whether or not they can be reached.
    pinned_before: u64,
    /// What survived the last collection, and all that was allocated since.
    bytes: usize,
    collect_at: usize,
    /// What the last collection set `collect_at` to, under whichever pin.
    latest_threshold: usize,
}

/// What [`Collector::unpin`] puts back.
pub struct Pin {
    pinned_before: u64,
    collect_at: usize,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), eras: Vec::new(), free: Vec::new(), marks: Vec::new() }
    }
}

impl<T> Store<T> {
    /// The index of an entry that is free no longer. It holds what [`Store::sweep`] left, or else a `blank`.
    #[inline(always)]
    pub fn claim(&mut self, collector: &mut Collector, blank: fn() -> T) -> usize {
        let index = match self.free.pop() {
            Some(index) => index as usize,
            None => self.add_entry(blank),
        };
        self.eras.as_mut_slice()[index] = collector.era;
        collector.bytes += size_of::<T>();
        index
    }

    #[cold]
    fn add_entry(&mut self, blank: fn() -> T) -> usize {
        self.entries.push(blank());
        self.eras.push(FREE);
        self.entries.len() - 1
    }

    /// Gives the pinned entries.
    pub fn start_marking(&mut self, pinned_before: u64) -> impl Iterator<Item = usize> {
        self.marks.resize(self.entries.len(), false);
        let searched = if pinned_before > 0 { self.eras.len() } else { 0 };
        (0..searched).filter(move |&index| self.eras[index] < pinned_before)
    }

    /// Whether the entry was not marked yet.
    #[inline(always)]
    pub fn mark(&mut self, index: usize) -> bool {
        !core::mem::replace(&mut self.marks.as_mut_slice()[index], true)
    }

    /// Frees what is not marked, and gives the number of entries that it went through.
    pub fn sweep(&mut self, release: impl Fn(&mut T)) -> usize {
        let (entries, eras, marks) =
            (self.entries.as_mut_slice(), self.eras.as_mut_slice(), self.marks.as_slice());
        let mut index = marks.len();
        while index > 0 {
            index -= 1;
            if !marks[index] && eras[index] != FREE {
                eras[index] = FREE;
                release(&mut entries[index]);
                self.free.push(index as u32);
            }
        }
        self.marks.clear();
        entries.len()
    }
}

impl Default for Collector {
    fn default() -> Self {
        Self { era: 0, pinned_before: 0, bytes: 0, collect_at: SMALLEST_GROWTH, latest_threshold: 0 }
    }
}

impl Collector {
    /// Accounts for memory that an entry owns or gains.
    #[inline(always)]
    pub fn grew(&mut self, bytes: usize) {
        self.bytes = self.bytes.saturating_add(bytes);
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn wants_collection(&self) -> bool {
        self.bytes > self.collect_at
    }

    /// Keeps all that exists now alive until the result is given to [`Collector::unpin`].
    #[inline]
    pub fn pin(&mut self) -> Pin {
        let pin = Pin { pinned_before: self.pinned_before, collect_at: self.collect_at };
        self.era += 1;
        self.pinned_before = self.era;
        self.collect_at = self.collect_at.max(self.latest_threshold);
        pin
    }

    /// A collection under a pin cannot free the garbage from before it, so it does not put off the
    /// one that can. It does put off those under later pins, which would do no better.
    #[inline]
    pub fn unpin(&mut self, pin: Pin) {
        (self.pinned_before, self.collect_at) = (pin.pinned_before, pin.collect_at);
    }

    /// Frees what is neither pinned nor reachable from `roots`. The next collection comes before
    /// the heap is far past `limit`.
    pub fn collect<S: Stores>(&mut self, stores: &mut S, roots: Vec<S::Reference>, limit: usize) {
        let mut pending = roots;
        stores.start_marking(self.pinned_before, &mut pending);
        self.bytes = 0;
        while let Some(reference) = pending.pop() {
            self.bytes += stores.mark(reference, &mut pending);
        }
        // A sweep costs as much as the stores are long, even when they are mostly empty.
        let growth = self.bytes.max(8 * stores.sweep()).min(limit / 4);
        self.collect_at = self.bytes + growth.max(SMALLEST_GROWTH);
        self.latest_threshold = self.collect_at;
    }
}
