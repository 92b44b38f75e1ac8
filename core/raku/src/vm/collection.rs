//! Lists, arrays, hashes and pairs, as far as the interpreter itself needs them.

use super::{DescriptorId, Result, Vm};
use crate::heap::{Entry, Hash, List, ObjectId, Payload, Range, Usage, Value};
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec::Vec;
use alloc::{format, vec};
use metamodel::ty;
use trace::TypeId;

impl Range {
    /// Its first and last values, if it is a range of small integers.
    pub fn int_bounds(&self) -> Option<(i64, i64)> {
        let (Value::Int(min), Value::Int(max)) = (self.min, self.max) else { return None };
        Some((min.checked_add(self.excludes_min.into())?, max.checked_sub(self.excludes_max.into())?))
    }
}

impl Vm<'_> {
    pub fn new_list(&mut self, items: Vec<Value>) -> Value {
        self.new_list_of(ty::LIST, items)
    }

    /// `class` is `List`, `Slip` or `Seq`.
    pub fn new_list_of(&mut self, class: TypeId, items: Vec<Value>) -> Value {
        let usage = if class == ty::SEQ { Usage::Fresh } else { Usage::Keeps };
        self.heap
            .allocate(class, Payload::List(List { items: items.into(), usage, ..List::default() }))
            .into()
    }

    /// An untyped array, with each of `items` in a new container.
    pub fn new_array(&mut self, mut items: Vec<Value>) -> Value {
        for item in &mut items {
            let value = if self.decont(*item) == Value::NIL { Value::ANY } else { *item };
            *item =
                if let Value::Proxy(_) = value { value } else { self.new_scalar(DescriptorId::ANY, value) };
        }
        let array = List { items: items.into(), descriptor: Some(DescriptorId::ANY), ..List::default() };
        self.heap.allocate(ty::ARRAY, Payload::List(array)).into()
    }

    pub fn new_hash(&mut self) -> ObjectId {
        self.heap.allocate(
            ty::HASH,
            Payload::Hash(Box::new(Hash { descriptor: Some(DescriptorId::ANY), ..Hash::default() })),
        )
    }

    /// Sets a string key, unchecked. In a mutable hash the value gets a new container.
    pub fn hash_insert(&mut self, hash: ObjectId, key: Rc<str>, value: Value) {
        let Payload::Hash(existing) = &self.heap[hash].payload else { return };
        let value = existing.descriptor.map_or(value, |descriptor| self.new_scalar(descriptor, value));
        self.hash_bind(hash, key, value);
    }

    /// Like [`Vm::hash_insert`], but the value keeps its own container, or its lack of one.
    pub fn hash_bind(&mut self, hash: ObjectId, key: Rc<str>, value: Value) {
        let entry = Entry { key: self.shared_str(key.clone()), value };
        self.heap.grew(2 * size_of::<Entry>());
        if let Payload::Hash(hash) = &mut self.heap[hash].payload {
            hash.entries.insert(key, entry);
        }
    }

    pub fn hash_get(&self, hash: ObjectId, key: &str) -> Option<Value> {
        let Payload::Hash(hash) = &self.heap[hash].payload else { return None };
        hash.entries.get(key).map(|entry| entry.value)
    }

    pub fn new_pair(&mut self, key: Value, value: Value) -> Value {
        let key = self.decont(key);
        self.heap.allocate(ty::PAIR, Payload::Pair { key, value }).into()
    }

    #[inline]
    pub fn as_list(&self, value: Value) -> Option<&List> {
        if let Payload::List(list) = self.payload(value) { Some(list) } else { None }
    }

    pub fn as_list_mut(&mut self, object: ObjectId) -> Option<&mut List> {
        if let Payload::List(list) = &mut self.heap[object].payload { Some(list) } else { None }
    }

    /// Whether a value flattens and iterates. One in a container does not.
    #[inline]
    pub fn is_iterable(&mut self, value: Value) -> Result<bool> {
        if let Value::Object(_) = value { self.is_type(value, ty::ITERABLE) } else { Ok(false) }
    }

    /// Whether a value, not in a container, is a lazy list or an endless range.
    pub fn is_lazy(&self, value: Value) -> bool {
        match (value, self.payload(value)) {
            (Value::Object(_), Payload::List(list)) => list.lazy && list.producer.is_some(),
            (Value::Object(_), Payload::Range(range)) => {
                matches!(range.max, Value::Num(max) if max == f64::INFINITY)
            }
            _ => false,
        }
    }

    /// A list of what iterating over `value` gives, whether or not it is in a container. That is
    /// the value itself if it is a list, and it may be unfinished.
    pub fn iterable(&mut self, value: Value) -> Result<ObjectId> {
        let value = self.fetch(value)?;
        let class = self.class_of(value);
        let declared = !ty::is_core(class) && value.is_concrete();
        let list = if declared && self.overrides(class, "iterator")? {
            self.call_setting("__iterate", &[value])?
        } else if declared && self.as_list(value).is_none() && self.overrides(class, "list")? {
            let list = self.call_method(value, "list", &[])?;
            self.builtin_iterable(self.decont(list))?
        } else {
            self.builtin_iterable(value)?
        };
        list.as_object().filter(|_| self.as_list(list).is_some()).ok_or_else(|| self.expected("List", list))
    }

    fn overrides(&mut self, class: TypeId, method: &str) -> Result<bool> {
        let name = self.intern(method);
        let method = self.meta().lookup_method(class, name)?;
        let inherited = |vm: &Self, method| vm.code(method).package.is_some_and(ty::is_core);
        Ok(method.is_some_and(|method| !inherited(self, method)))
    }

    /// Like [`Vm::iterable`], but ignores any `iterator` method that the program gave the value.
    pub fn builtin_iterable(&mut self, value: Value) -> Result<Value> {
        Ok(match self.payload(value) {
            Payload::List(_) => value,
            Payload::Range(_) => self.call_setting("__range-list", &[value])?,
            Payload::Capture(capture) => self.new_list(capture.positional.clone()),
            Payload::Hash(hash) => {
                let entries: Vec<Entry> = hash.entries.values().copied().collect();
                self.spend(entries.len())?;
                let pairs = entries.into_iter().map(|entry| self.new_pair(entry.key, entry.value)).collect();
                self.new_list(pairs)
            }
            _ => self.new_list(vec![value]),
        })
    }

    /// All that iterating over `value` gives. Elements keep their containers. A lazy list is refused.
    pub fn items(&mut self, value: Value) -> Result<Vec<Value>> {
        if let Payload::Range(range) = self.payload(value)
            && let Some((first, last)) = range.int_bounds()
        {
            let count = usize::try_from(last.saturating_sub(first).max(0)).unwrap_or(usize::MAX);
            self.reserve(count.saturating_mul(size_of::<Value>()))?;
            return Ok((first..=last).map(Value::Int).collect());
        }
        let list = self.iterable(value)?;
        if self.is_lazy(list.into()) {
            let attributes = [("action", self.new_str("use all of"))];
            let message = format!("Cannot use all of a lazy {}", self.type_name(value));
            return Err(self.throw("X::Cannot::Lazy", message, &attributes));
        }
        self.reify(list, usize::MAX)?;
        let Some(found) = self.as_list(list.into()) else { return Ok(Vec::new()) };
        let hole =
            found.descriptor.map_or(Value::NIL, |descriptor| self.program.descriptors[descriptor].default);
        let items: Vec<Value> =
            found.items.iter().map(|&item| if item == Value::Absent { hole } else { item }).collect();
        self.spend(items.len() / 4)?;
        Ok(items)
    }

    /// `values`, with each list that is not in a container replaced by its elements, at any depth.
    pub fn flatten(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        let mut flat = Vec::new();
        let mut pending: Vec<Value> = values.iter().rev().copied().collect();
        while let Some(value) = pending.pop() {
            if self.is_iterable(value)? {
                pending.extend(self.items(value)?.into_iter().rev());
                self.check_growth(flat.len() + pending.len())?;
            } else {
                flat.push(value);
            }
        }
        Ok(flat)
    }

    pub fn is_slip(&self, value: Value) -> bool {
        matches!(value, Value::Object(object) if self.heap[object].class == ty::SLIP)
    }

    pub fn splice_slips(&mut self, values: Vec<Value>) -> Result<Vec<Value>> {
        if !values.iter().any(|&value| self.is_slip(value)) {
            return Ok(values);
        }
        let mut spliced = Vec::new();
        for value in values {
            if self.is_slip(value) {
                spliced.extend(self.items(value)?);
                self.check_growth(spliced.len())?;
            } else {
                spliced.push(value);
            }
        }
        Ok(spliced)
    }

    /// Adds `value` to a list, or a slip's elements. In an array each gets a checked container.
    pub fn append(&mut self, list: ObjectId, value: Value) -> Result<()> {
        if self.is_slip(self.decont(value)) {
            return self.items(value)?.into_iter().try_for_each(|item| self.push_item(list, item));
        }
        self.push_item(list, value)
    }

    /// Adds `value` to a list as one element. In an array it gets a checked container.
    pub fn push_item(&mut self, list: ObjectId, mut value: Value) -> Result<()> {
        if let Some(descriptor) = self.as_list(list.into()).and_then(|list| list.descriptor) {
            value = self.fetch(value)?;
            value = self.checked(descriptor, value)?;
            value = self.new_scalar(descriptor, value);
        }
        self.heap.grew(size_of::<Value>());
        if let Some(list) = self.as_list_mut(list) {
            list.items.push_back(value);
        }
        Ok(())
    }

    /// What the comma operator makes.
    pub fn comma_list(&mut self, mut values: Vec<Value>) -> Result<Value> {
        for value in values.iter_mut().filter(|value| self.is_slip(self.decont(**value))) {
            *value = self.decont(*value);
        }
        if values.iter().any(|&value| self.is_slip(value) && self.is_lazy(value)) {
            let parts = self.new_list(values);
            return self.call_setting("__lazy-comma", &[parts]);
        }
        let items = self.splice_slips(values)?;
        Ok(self.new_list(items))
    }
}
