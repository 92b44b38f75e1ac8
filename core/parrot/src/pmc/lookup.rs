//! The two ways to find a method.
//!
//! With `find_method` the invocant walks its class's MRO and reads each class's table itself. With the
//! proposed `find_class_method` each entry looks in its own table only, and hands one iterator on.

use super::vtable::Call;
use super::{Entry, HASH_ENTRY_BYTES, Pmc};
use crate::events::LONGEST_ORDER;
use crate::value::{Kind, NULL, Text};
use crate::vm::{Result, Vm};
use alloc::{format, string::String, vec, vec::Vec};
use session::arena::Handle;
use trace::{LookupKind, LookupStep, TypeId};

/// The end of a `find_method`.
#[derive(Clone, Copy)]
pub(crate) struct Found {
    pub method: Handle,
    /// The entry of the MRO that gave it.
    entry: Handle,
}

/// A `find_class_method` whose override is running. When that passes the iterator on, the trace shows
/// one search, not two.
#[derive(Clone, Copy)]
pub(crate) struct Forwarding {
    rest: Handle,
    event: Option<u32>,
}

/// Who walks an MRO for `find_method`.
#[derive(Clone, Copy, PartialEq)]
enum Walker {
    /// For it, a class's override of `find_method` comes before that class's methods.
    Object(Handle),
    /// It passes over a Sub that is not marked `:method`.
    Builtin,
    Class,
}

impl Vm<'_, '_> {
    pub(super) fn find_method(&mut self, class: TypeId, call: Call) -> Result<Handle> {
        let (name, mro) = (call.first().text(), self.metaobjects[class].mro.clone());
        let cached = self.metaobjects[class].cache.get(&name).copied();
        let event = self.note_lookup(LookupKind::FindMethod, call.pmc, &name, &mro, cached.is_some());
        let found = match cached {
            Some(found) => {
                self.note_step(event, found.entry, LookupStep::Cached, NULL);
                found
            }
            None => self.walk(&mro, &name, Walker::Object(call.pmc), event)?,
        };
        self.note_end(event, &name, found.method, &mro, found.entry);
        if cached.is_none() && found.method != NULL {
            self.reserve_for_good(HASH_ENTRY_BYTES + name.len())?;
            self.metaobjects[class].cache.insert(name, found);
        }
        Ok(found.method)
    }

    /// A built-in PMC looks in its type's methods, and for no override.
    pub(super) fn find_builtin_method(&mut self, call: Call) -> Result<Handle> {
        let (name, of) = (call.first().text(), self.type_of(call.pmc));
        let mro = self.metaobjects[of].mro.clone();
        let found = self.walk(&mro, &name, Walker::Builtin, None)?;
        let is_routine =
            call.entry == Entry::FindMethodToCall && matches!(self.heap[found.method], Pmc::Native(..));
        if self.session.trace.recording && (!is_routine || self.session.trace.is_asked(Some(self.span))) {
            return self.search_tables(LookupKind::FindMethod, call.pmc, &mro, &name);
        }
        Ok(found.method)
    }

    /// The method `find_method` of a Class. It heeds neither overrides nor the cache.
    pub(super) fn find_method_of_class(&mut self, class: TypeId, name: &Text) -> Result<Handle> {
        let class = &self.metaobjects[class];
        self.search_tables(LookupKind::FindMethodOfClass, class.pmc, &class.mro.clone(), name)
    }

    fn search_tables(
        &mut self,
        kind: LookupKind,
        invocant: Handle,
        mro: &[Handle],
        name: &Text,
    ) -> Result<Handle> {
        let event = self.note_lookup(kind, invocant, name, mro, false);
        let walker = if kind == LookupKind::FindMethod { Walker::Builtin } else { Walker::Class };
        let found = self.walk(mro, name, walker, event)?;
        self.note_end(event, name, found.method, mro, found.entry);
        Ok(found.method)
    }

    fn walk(&mut self, mro: &[Handle], name: &Text, walker: Walker, event: Option<u32>) -> Result<Found> {
        for &entry in mro {
            let Some(class) = self.class_of_entry(entry) else {
                self.note_step(event, entry, LookupStep::Skipped, NULL);
                continue;
            };
            if let (Walker::Object(object), Some(&sub)) =
                (walker, self.metaobjects[class].overrides.get("find_method"))
            {
                self.note_step(event, entry, LookupStep::Overridden, NULL);
                let method =
                    self.call_override(sub, vec![object.into(), name.clone().into()], Kind::Pmc)?.pmc();
                return Ok(Found { method, entry });
            }
            let is_plain_sub = |&sub: &Handle| matches!(self.heap[sub], Pmc::Sub(index) if !self.program.subs[index].is_method);
            if walker == Walker::Builtin
                && self.metaobjects[class].methods.get(name).is_some_and(is_plain_sub)
            {
                self.note_step(event, entry, LookupStep::Missed, NULL);
            } else if let Some(method) = self.own_method(class, name, event, NULL) {
                return Ok(Found { method, entry });
            }
        }
        Ok(Found { method: NULL, entry: NULL })
    }

    fn own_method(&mut self, id: TypeId, name: &Text, event: Option<u32>, rest: Handle) -> Option<Handle> {
        let method = self.metaobjects[id].methods.get(name).copied();
        let step = if method.is_some() { LookupStep::Found } else { LookupStep::Missed };
        self.note_step(event, self.metaobjects[id].pmc, step, rest);
        method
    }

    #[inline(never)]
    pub(super) fn find_class_method(&mut self, call: Call) -> Result<Handle> {
        let name = call.first().text();
        let rest = match call.arguments.get(1) {
            Some(rest) if !rest.is_null() => rest.pmc(),
            _ => {
                let mro = self
                    .metaobject_of(call.pmc)
                    .map_or([call.pmc].into(), |id| self.metaobjects[id].mro.clone());
                let array = self.new_array(&mro)?;
                self.allocate(Pmc::Iterator { array, next: 1, end: mro.len() })
            }
        };
        let outer = self.forwarding;
        let continued = outer.filter(|outer| outer.rest == rest);
        let event = match continued {
            Some(outer) => outer.event,
            None => self.note_class_lookup(call.pmc, &name, rest),
        };
        self.forwarding = Some(Forwarding { rest, event });
        let found = self.ask_in_turn(call.pmc, &name, rest, event);
        self.forwarding = outer;
        let found = found?;
        if continued.is_none() && event.is_some() {
            self.note_end(event, &name, found, &self.remaining(rest), NULL);
        }
        Ok(found)
    }

    /// Each metaobject's answer to a miss is the next one's, so a loop does for the chain of calls.
    fn ask_in_turn(
        &mut self,
        first: Handle,
        name: &Text,
        rest: Handle,
        event: Option<u32>,
    ) -> Result<Handle> {
        let mut entry = first;
        while let Some(id) = self.metaobject_of(entry) {
            if let Some(method) = self.own_method(id, name, event, rest) {
                return Ok(method);
            } else if !self.truth(&rest.into())? {
                return Ok(NULL);
            }
            entry = self.vtable(rest, Entry::Shift, &[], Kind::Pmc)?.pmc();
        }
        let sub = match &self.heap[entry] {
            Pmc::Object(object) => self.find_override(object.class, "find_class_method"),
            _ => None,
        };
        let Some(sub) = sub else { return Err(self.not_implemented(entry, "find_class_method")) };
        self.note_step(event, entry, LookupStep::Overridden, rest);
        Ok(self.call_override(sub, vec![entry.into(), name.clone().into(), rest.into()], Kind::Pmc)?.pmc())
    }

    /// What an iterator has left, as far as that can be seen without running the program's code.
    pub fn remaining(&self, rest: Handle) -> Vec<Handle> {
        let (array, next, end) = match self.heap[rest] {
            Pmc::Iterator { array, next, end } => (array, next, end),
            _ => (rest, 0, usize::MAX),
        };
        let Pmc::Array(entries) = &self.heap[array] else { return Vec::new() };
        entries.iter().take(end).skip(next).take(LONGEST_ORDER).copied().collect()
    }

    pub fn missing_method_hint(&self, invocant: Handle, name: &str) -> Option<String> {
        let of = self.type_of(invocant);
        let has_it = |id: TypeId| self.metaobjects[id].methods.contains_key(name);
        if self.metaobjects[of].mro.iter().filter_map(|&entry| self.metaobject_of(entry)).any(has_it) {
            return Some("an entry of the MRO has it, but find_method does not look inside that one".into());
        } else if self.metaobject_of(invocant).is_some_and(has_it) {
            return Some("that is a method of the class's instances, not of the class object".into());
        }
        let known =
            self.classes_in_mro(of).flat_map(|id| self.metaobjects[id].methods.keys().map(|name| &**name));
        session::spelling::closest(name, known).map(|similar| format!("did you mean '{similar}'?"))
    }
}
