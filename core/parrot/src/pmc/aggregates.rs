//! ResizablePMCArray, its iterator, and Hash.

use super::vtable::Call;
use super::{Entry, HASH_ENTRY_BYTES, Pmc};
use crate::value::{Kind, NULL, Text, VOID, Value};
use crate::vm::{Result, Vm, not_supported, throw};
use alloc::{boxed::Box, collections::VecDeque, vec::Vec};
use session::arena::{Collectable, Handle};
use session::collections::IndexMap;

impl Vm<'_, '_> {
    #[inline(never)]
    pub(super) fn array_entry(&mut self, call: Call) -> Result<Option<Value>> {
        // Conversions come first, because an override that one runs may change the array.
        let index = match call.entry {
            entry if entry.is_keyed() => self.convert(call.first().clone(), Kind::Int)?.int(),
            _ => call.first().int(),
        };
        let stores = matches!(call.entry, Entry::Push | Entry::Unshift | Entry::SetKeyed);
        let element = if stores { self.convert(call.last().clone(), Kind::Pmc)?.pmc() } else { NULL };
        let Pmc::Array(array) = &mut self.heap[call.pmc] else { return Ok(None) };
        let length = array.len();
        let from_start = if index < 0 { index + length as i64 } else { index };
        let position = (from_start >= 0).then(|| usize::try_from(from_start).unwrap_or(usize::MAX));
        let found = position.and_then(|position| array.get(position).copied()).unwrap_or(NULL);

        let taken = match call.entry {
            Entry::Get | Entry::Elements => return self.convert(length.into(), call.result).map(Some),
            Entry::GetBool => return Ok(Some((length > 0).into())),
            Entry::Exists => return Ok(Some((found != NULL).into())),
            Entry::GetIter => self.allocate(Pmc::Iterator { array: call.pmc, next: 0, end: length }),
            Entry::Clone => self.copy(call.pmc)?,
            Entry::IsEqual => return self.have_equal_elements(call.pmc, call.first().pmc()).map(Some),
            Entry::Pop | Entry::Shift if length == 0 => {
                throw!("Can't {} from an empty array", if call.entry == Entry::Pop { "pop" } else { "shift" })
            }
            Entry::Pop => array.pop_back().unwrap_or(NULL),
            Entry::Shift => array.pop_front().unwrap_or(NULL),
            Entry::GetKeyed if position.is_none() => throw!("get: index out of bounds"),
            Entry::GetKeyed if found == NULL && call.first().kind() == Kind::Int => {
                return Ok(Some(missing(call)));
            }
            Entry::GetKeyed => found,
            _ => return self.change_array(call, index, position, element),
        };
        self.pin(taken);
        self.convert(taken.into(), call.result).map(Some)
    }

    fn change_array(
        &mut self,
        call: Call,
        index: i64,
        position: Option<usize>,
        element: Handle,
    ) -> Result<Option<Value>> {
        let Pmc::Array(array) = &self.heap[call.pmc] else { return Ok(None) };
        let length = array.len();
        let (new_length, work) = match (call.entry, position) {
            (Entry::Push | Entry::Unshift, _) => (length + 1, 0),
            (Entry::SetKeyed, None) => throw!("set: index out of bounds"),
            (Entry::SetKeyed, Some(position)) => (length.max(position.saturating_add(1)), 0),
            (Entry::Delete, _) if index != 0 && !(0..length as i64).contains(&index) => {
                throw!("delete: index out of bounds")
            }
            (Entry::Delete, _) => (length, length / 64),
            (Entry::Set, _) if call.first().kind() != Kind::Int => return Ok(None),
            (Entry::Set, _) if index < 0 => throw!("illegal argument"),
            (Entry::Set, Some(position)) => (position, 0),
            (Entry::Assign, _) if call.first().kind() == Kind::Pmc => {
                return self.assign_array(call).map(Some);
            }
            _ => return Ok(None),
        };
        self.session.spend(work)?;
        self.reserve(new_length.saturating_sub(length).saturating_mul(2 * size_of::<Handle>()))?;
        if let Pmc::Array(array) = &mut self.heap[call.pmc] {
            match (call.entry, position) {
                (Entry::Push, _) => array.push_back(element),
                (Entry::Unshift, _) => array.push_front(element),
                (Entry::Delete, _) => drop(array.remove(index as usize)),
                (Entry::SetKeyed, Some(position)) => {
                    array.resize(new_length, NULL);
                    array[position] = element;
                }
                _ => array.resize(new_length, NULL),
            }
        }
        Ok(Some(VOID))
    }

    fn assign_array(&mut self, call: Call) -> Result {
        let source = call.first().pmc();
        let source = self.proxy_attribute(source).unwrap_or(source);
        if !matches!(self.heap[source], Pmc::Array(_)) {
            throw!("Can't set self from this type");
        }
        let copy = self.copy(source)?;
        self.heap[call.pmc] = core::mem::take(&mut self.heap[copy]);
        Ok(VOID)
    }

    #[inline(never)]
    pub(super) fn iterator_entry(&mut self, call: Call) -> Result<Option<Value>> {
        let Pmc::Iterator { array, next, end } = self.heap[call.pmc] else { return Ok(None) };
        Ok(Some(match call.entry {
            Entry::GetBool => (next < end).into(),
            Entry::Get | Entry::Elements if call.result == Kind::Int => (end - next).into(),
            Entry::Clone => self.copy(call.pmc)?.into(),
            Entry::GetIter => call.pmc.into(),
            Entry::Shift if next == end => throw!("StopIteration"),
            Entry::Shift => {
                self.heap[call.pmc] = Pmc::Iterator { array, next: next + 1, end };
                self.vtable(array, Entry::GetKeyed, &[next.into()], call.result)?
            }
            Entry::GetKeyed | Entry::Exists => {
                let index = self.convert(call.first().clone(), Kind::Int)?.int().saturating_add(next as i64);
                self.vtable(array, call.entry, &[Value::Int(index)], call.result)?
            }
            Entry::Pop | Entry::Set => return self.unsupported_entry(call),
            _ => return Ok(None),
        }))
    }

    #[inline(never)]
    pub(super) fn hash_entry(&mut self, call: Call) -> Result<Option<Value>> {
        let key = match call.entry.is_keyed() {
            true => self.convert(call.first().clone(), Kind::Str)?.text(),
            false => Text::default(),
        };
        let mut stored = NULL;
        if call.entry == Entry::SetKeyed {
            self.reserve(HASH_ENTRY_BYTES + key.len())?;
            stored = self.convert(call.last().clone(), Kind::Pmc)?.pmc();
        }
        let Pmc::Hash(hash) = &mut self.heap[call.pmc] else { return Ok(None) };
        Ok(Some(match call.entry {
            Entry::Get | Entry::Elements if call.result == Kind::Int => hash.len().into(),
            Entry::GetBool => (!hash.is_empty()).into(),
            Entry::Exists => hash.contains_key(&key).into(),
            Entry::SetKeyed => hash.insert(key, stored).map_or(VOID, |_| VOID),
            Entry::Delete => hash.swap_remove(&key).map_or(VOID, |_| VOID),
            Entry::GetKeyed => match hash.get(&key) {
                Some(&found) => {
                    self.pin(found);
                    self.convert(found.into(), call.result)?
                }
                None => missing(call),
            },
            Entry::Clone => self.clone_deeply(call.pmc)?.into(),
            Entry::IsEqual => self.have_equal_elements(call.pmc, call.first().pmc())?,
            Entry::Get => return not_supported("a Hash as a string, which in Parrot is its address"),
            Entry::GetIter => return not_supported("iterating over a Hash, whose order in Parrot is random"),
            Entry::Set if call.first().kind() == Kind::Int => return self.unsupported_entry(call),
            _ => return Ok(None),
        }))
    }

    pub(super) fn new_array(&mut self, elements: &[Handle]) -> Result<Handle> {
        self.reserve(size_of_val(elements))?;
        Ok(self.allocate(Pmc::Array(VecDeque::from(elements.to_vec()))))
    }

    pub(super) fn new_hash(&mut self, entries: IndexMap<Text, Handle>) -> Result<Handle> {
        self.session.spend(entries.len())?;
        Ok(self.allocate(Pmc::Hash(Box::new(entries))))
    }

    fn copy(&mut self, pmc: Handle) -> Result<Handle> {
        self.reserve(self.heap[pmc].owned_bytes())?;
        Ok(self.allocate(self.heap[pmc].clone()))
    }

    /// A Hash and an Object clone what they hold. An array does not.
    pub(super) fn clone_deeply(&mut self, pmc: Handle) -> Result<Handle> {
        let (copy, mut held) = (self.copy(pmc)?, Vec::new());
        self.heap[copy].references(&mut held);
        for part in held.iter_mut().filter(|part| **part != NULL) {
            self.reserve(size_of::<Handle>())?;
            *part = self.vtable(*part, Entry::Clone, &[], Kind::Pmc)?.pmc();
        }
        match &mut self.heap[copy] {
            Pmc::Hash(hash) => hash.values_mut().zip(held).for_each(|(value, clone)| *value = clone),
            Pmc::Object(object) => object.slots = held.into(),
            _ => {}
        }
        Ok(copy)
    }

    fn have_equal_elements(&mut self, left: Handle, right: Handle) -> Result {
        let pairs: Option<Vec<(Handle, Handle)>> = match (&self.heap[left], &self.heap[right]) {
            (Pmc::Array(left), Pmc::Array(right)) if left.len() == right.len() => {
                Some(left.iter().copied().zip(right.iter().copied()).collect())
            }
            (Pmc::Hash(left), Pmc::Hash(right)) if left.len() == right.len() => {
                left.iter().map(|(key, &ours)| Some((ours, *right.get(key)?))).collect()
            }
            _ => None,
        };
        let Some(pairs) = pairs else { return Ok(false.into()) };
        self.reserve(2 * size_of_val(&*pairs))?;
        self.pinned.extend(pairs.iter().flat_map(|&(ours, theirs)| [ours, theirs]));
        for (ours, theirs) in pairs.into_iter().filter(|(ours, theirs)| ours != theirs) {
            if ours == NULL
                || theirs == NULL
                || self.vtable(ours, Entry::IsEqual, &[theirs.into()], Kind::Int)?.int() == 0
            {
                return Ok(false.into());
            }
        }
        Ok(true.into())
    }
}

/// What an element that is not there reads as.
fn missing(call: Call) -> Value {
    if call.result == Kind::Str { Text::default().into() } else { call.result.null() }
}
