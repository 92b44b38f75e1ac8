//! Turns decisions into events. Nothing here runs the program's code, so tracing changes no result.

use super::pmc::{Call, Entry, Flavour, Metaobject, Object, Pmc};
use super::value::NULL;
use super::vm::Vm;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use session::arena::Handle;
use trace::{
    EventKind, LookupKind, LookupStep, ParrotEvent, PmcRef, SubRef, TypeId, TypeInfo, TypeKind, VtableAnswer,
};

/// An event lists no more entries of an MRO than this, so that a deep hierarchy cannot fill the memory.
pub(super) const LONGEST_ORDER: usize = 32;
const MOST_SLOTS: usize = 100;

impl Vm<'_, '_> {
    pub fn emit(&mut self, make: &dyn Fn(&Self) -> ParrotEvent) {
        if self.session.trace.recording {
            let event = EventKind::Parrot(make(self));
            self.session.emit(Some(self.span), || event);
        }
    }

    fn emit_within(&mut self, outer: Option<u32>, make: &dyn Fn(&Self) -> ParrotEvent) {
        if outer.is_some() {
            self.session.trace.within = outer;
            self.emit(make);
            self.session.trace.within = None;
        }
    }

    /// Whether this instruction has yet to record a decision about `subject`.
    fn wants(&mut self, subject: impl Hash) -> bool {
        self.session.trace.recording
            && self.session.trace.wants(Some(self.span), rustc_hash::FxBuildHasher.hash_one(subject))
    }

    pub fn pmc_ref(&self, pmc: Handle) -> PmcRef {
        match &self.heap[pmc] {
            Pmc::Metaobject(id) => PmcRef::Metaobject { id: *id },
            Pmc::Object(object) => PmcRef::Object { object: object.number, class: object.class },
            _ => PmcRef::Builtin { of: self.type_of(pmc) },
        }
    }

    pub fn pmc_refs(&self, pmcs: &[Handle]) -> Vec<PmcRef> {
        pmcs.iter().take(LONGEST_ORDER).map(|&pmc| self.pmc_ref(pmc)).collect()
    }

    pub fn sub_ref(&self, sub: Handle) -> SubRef {
        let (name, span) = match self.heap[sub] {
            Pmc::Sub(index) => (&*self.program.subs[index].name, Some(self.program.subs[index].span)),
            Pmc::Native(_, name) => (name, None),
            _ => (&*self.metaobjects[self.type_of(sub)].name, None),
        };
        SubRef { name: shortened(name), span }
    }

    pub fn note_metaobject(&mut self, target: TypeId) {
        self.emit(&|vm| ParrotEvent::PmcMetaobjectMade {
            target,
            parents: vm.classes_in_mro(target).skip(1).collect(),
        });
        // A PMCProxy shows what the program had put in its type's namespace.
        for overrides in [false, true] {
            let metaobject = &self.metaobjects[target];
            for (name, sub) in if overrides { &metaobject.overrides } else { &metaobject.methods }.clone() {
                if matches!(self.heap[sub], Pmc::Sub(_)) {
                    self.note_sub(target, &name, sub, overrides, true);
                }
            }
        }
    }

    pub fn note_sub(
        &mut self,
        target: TypeId,
        name: &str,
        sub: Handle,
        overrides: bool,
        from_namespace: bool,
    ) {
        self.emit(&|vm| {
            let (name, sub) = (shortened(name), vm.sub_ref(sub));
            ParrotEvent::PmcSubStored { target, name, sub, overrides, from_namespace }
        });
    }

    /// Gives a new object its number. Of those that one instruction makes of one class, the first is traced.
    pub fn number_object(&mut self, pmc: Handle) {
        self.objects_made = self.objects_made.wrapping_add(1);
        let (number, class) = (self.objects_made, self.type_of(pmc));
        let is_traced = self.wants((0, class));
        let Pmc::Object(object) = &mut self.heap[pmc] else { return };
        (object.number, object.is_traced) = (number, is_traced);
        if is_traced {
            let cloned = object.slots.clone();
            self.emit(&|vm| {
                let Metaobject { mro, slots, .. } = &vm.metaobjects[class];
                let slots = slots.iter().flat_map(|slots| slots.iter()).take(MOST_SLOTS);
                let slots = slots.map(|(owner, name)| (*owner, shortened(name))).collect();
                ParrotEvent::PmcObjectMade { object: number, class, mro: vm.pmc_refs(mro), slots }
            });
            for (slot, &value) in
                cloned.iter().enumerate().take(MOST_SLOTS).filter(|(_, value)| **value != NULL)
            {
                self.note_attribute(pmc, slot, Some(value));
            }
        }
    }

    pub fn note_attribute(&mut self, pmc: Handle, slot: usize, stored: Option<Handle>) {
        let Pmc::Object(Object { class, number, is_traced, .. }) = self.heap[pmc] else { return };
        let whose = if is_traced && stored.is_some() { number } else { 0 };
        if self.wants((1, class, whose, slot, stored.map(|value| self.type_of(value)))) {
            self.emit(&|vm| {
                let slots = vm.metaobjects[class].slots.as_deref().unwrap_or(&[]);
                let others =
                    (0..slots.len()).filter(|&other| other != slot && slots[other].1 == slots[slot].1);
                let (hidden, stored) = (
                    others.take(LONGEST_ORDER).map(|other| other as u32).collect(),
                    stored.map(|it| vm.pmc_ref(it)),
                );
                ParrotEvent::PmcAttributeUsed { object: number, class, slot: slot as u32, hidden, stored }
            });
        }
    }

    pub fn note_mro(&mut self, target: TypeId) {
        if self.wants((5, target, self.changes)) {
            self.emit(&|vm| ParrotEvent::PmcMroInspected {
                target,
                mro: vm.pmc_refs(&vm.metaobjects[target].mro),
            });
        }
    }

    pub fn note_type_check(&mut self, call: Call, result: bool) {
        let (class, asked) = (self.type_of(call.pmc), call.first());
        let wanted = match &self.heap[asked.pmc()] {
            Pmc::Key(name) | Pmc::String(Some(name)) => name.clone(),
            Pmc::Metaobject(id) => self.metaobjects[*id].full_name.clone(),
            _ => asked.text(),
        };
        if self.wants((6, class, &wanted, result)) {
            self.emit(&|vm| ParrotEvent::PmcTypeChecked {
                invocant: vm.pmc_ref(call.pmc),
                does: call.entry == Entry::Does,
                wanted: shortened(&wanted),
                mro: vm.pmc_refs(&vm.metaobjects[class].mro),
                result,
            });
        }
    }

    /// Gives the event, if the search is to be traced.
    pub fn note_lookup(
        &mut self,
        lookup: LookupKind,
        pmc: Handle,
        name: &str,
        order: &[Handle],
        cached: bool,
    ) -> Option<u32> {
        let asked = self.metaobject_of(pmc).unwrap_or(self.type_of(pmc));
        self.wants((2, asked, name, order.len(), cached, self.changes)).then(|| {
            self.emit(&|vm| ParrotEvent::PmcLookupStarted {
                lookup,
                invocant: vm.pmc_ref(pmc),
                name: shortened(name),
                order: vm.pmc_refs(order),
            });
            self.session.trace.events.len() as u32 - 1
        })
    }

    pub fn note_class_lookup(&mut self, first: Handle, name: &str, rest: Handle) -> Option<u32> {
        let order = self.session.trace.recording.then(|| self.remaining(rest))?;
        self.note_lookup(LookupKind::FindClassMethod, first, name, &order, false)
    }

    pub fn note_step(&mut self, lookup: Option<u32>, entry: Handle, step: LookupStep, rest: Handle) {
        self.emit_within(lookup, &|vm| ParrotEvent::PmcLookupStepped {
            entry: vm.pmc_ref(entry),
            step,
            rest: vm.pmc_refs(&vm.remaining(rest)),
        });
    }

    /// The entries of `order` that come after `winner` lose. If that is not among them, all do.
    pub fn note_end(
        &mut self,
        lookup: Option<u32>,
        name: &str,
        found: Handle,
        order: &[Handle],
        winner: Handle,
    ) {
        self.emit_within(lookup, &|vm| {
            let later = &order[order.iter().position(|&entry| entry == winner).map_or(0, |at| at + 1)..];
            let later = later.iter().filter_map(|&entry| vm.metaobject_of(entry));
            let hidden = later.filter(|&id| found != NULL && vm.metaobjects[id].methods.contains_key(name));
            ParrotEvent::PmcLookupEnded {
                found: (found != NULL).then(|| vm.sub_ref(found)),
                hidden: hidden.take(LONGEST_ORDER).collect(),
            }
        });
    }

    /// `owner` is the class that takes the call, with its override or else its built-in PMC.
    pub fn note_object_call(&mut self, object: Handle, entry: &str, owner: Option<TypeId>) {
        if !self.wants((3, self.type_of(object), entry, owner, self.changes)) {
            return;
        }
        self.emit(&|vm| {
            let sub = |id: TypeId| vm.metaobjects[id].overrides.get(entry).map(|&sub| vm.sub_ref(sub));
            // No `init` hides another, and none is searched for.
            let mut mro =
                vm.classes_in_mro(vm.type_of(object)).filter(|_| entry != "init").take(LONGEST_ORDER);
            ParrotEvent::PmcVtableCalled {
                invocant: vm.pmc_ref(object),
                entry: entry.into(),
                answer: match (owner, owner.and_then(sub)) {
                    (Some(owner), Some(sub)) => VtableAnswer::Override { owner, sub },
                    (Some(owner), None) => VtableAnswer::Proxy { owner },
                    _ => VtableAnswer::Own,
                },
                passed: mro.by_ref().take_while(|&id| Some(id) != owner).collect(),
                hidden: mro.filter(|&id| sub(id).is_some()).collect(),
            }
        });
    }

    /// Worth an event if the PMC ignores an override in its PMCProxy, or the question is about it.
    #[inline(never)]
    pub fn note_builtin_call(&mut self, call: Call) {
        if !self.session.trace.recording || matches!(call.entry, Entry::FindMethod | Entry::FindMethodToCall)
        {
            return;
        }
        let of = self.type_of(call.pmc);
        let is_asked =
            self.session.trace.is_asked(Some(self.span)) && !matches!(self.heap[call.pmc], Pmc::Key(_));
        if !is_asked && self.classes_in_mro(of).all(|id| self.metaobjects[id].overrides.is_empty()) {
            return;
        }
        let entry = call.name();
        let ignored =
            self.classes_in_mro(of).filter(|&id| self.metaobjects[id].overrides.contains_key(&*entry));
        let hidden: Vec<TypeId> = ignored.collect();
        if (is_asked || !hidden.is_empty()) && self.wants((4, of, &entry)) {
            self.emit(&|_| ParrotEvent::PmcVtableCalled {
                invocant: PmcRef::Builtin { of },
                entry: entry.clone(),
                answer: VtableAnswer::Own,
                passed: Vec::new(),
                hidden: hidden.clone(),
            });
        }
    }

    pub fn mentioned_types(&self) -> Vec<TypeInfo> {
        let mut is_mentioned = vec![false; self.metaobjects.len()];
        for event in &self.session.trace.events {
            event.kind.for_each_type(&mut |id| is_mentioned[id.0 as usize] = true);
        }
        let describe = |(index, metaobject): (usize, &Metaobject)| {
            let builtin = metaobject.flavour == Flavour::Proxy;
            TypeInfo {
                id: TypeId(index as u32),
                name: shortened(&metaobject.full_name),
                kind: [TypeKind::Class, TypeKind::Native, TypeKind::Custom][metaobject.flavour as usize],
                how: (*self.type_name(metaobject.pmc)).into(),
                builtin,
                studied: false,
                stand_in: false,
                span: (!builtin).then_some(metaobject.span),
                archetypes: Vec::new(),
                wraps: None,
                coerces_from: None,
                signature: None,
            }
        };
        self.metaobjects.iter().enumerate().filter(|(index, _)| is_mentioned[*index]).map(describe).collect()
    }
}

/// A program can compute names of any length.
pub(super) fn shortened(name: &str) -> String {
    name.chars().take(200).collect()
}
