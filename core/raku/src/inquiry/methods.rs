//! Searches for methods, and what a program asks of types.

use super::{Entered, Site};
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Body, Found, Parameter, Vm};
use alloc::string::{String, ToString};
use metamodel::{MroView, Symbol};
use session::{Question, Span};
use trace::{DecisionKind, Manner, MemberKind, Routine, Search, Table, TypeId};

const ANSWERED: [&str; 4] = ["isa", "can", "lookup", "find_method"];

impl Vm<'_> {
    pub(super) fn routine(&self, id: ObjectId) -> Routine {
        let code = self.code(id);
        let kind = match code.body {
            Body::Accessor(_) => Some(MemberKind::Accessor),
            _ if self.is_submethod(id) => Some(MemberKind::Submethod),
            _ if !self.is_method(id) => None,
            _ if code.multi || code.dispatcher.is_some() => Some(MemberKind::MultiMethod),
            _ => Some(MemberKind::Method),
        };
        // Only the source has the text of a where clause, and only the parameter its filled-in type.
        let text = |parameter: &Parameter| match &parameter.text {
            Some(written) if parameter.is_constrained() => written.to_string(),
            _ => self.parameter_text(parameter),
        };
        let mut parameters =
            if code.dispatcher.is_some() { String::new() } else { self.written_parameters(id, text) };
        let mut all = code.signature.into_iter().flat_map(|signature| self.parameters(signature));
        if let Some(invocant) = all.find(|it| it.invocant && it.constraint.definite.is_some()) {
            parameters = alloc::format!("{}: {parameters}", self.parameter_text(invocant)).trim_end().into();
        }
        Routine {
            name: self.symbols[code.name].to_string(),
            kind,
            parameters,
            origin: code.package,
            builtin: code.builtin,
            wrapped: code.wrappers.is_some(),
            default: code.default,
            span: code.span.or_else(|| self.candidates(id).iter().rev().find_map(|&it| self.code(it).span)),
        }
    }

    /// Records what an ordinary call found, if the question is about it.
    pub fn note_method(&mut self, invocant: Value, name: Symbol, found: Option<Found>, by_how: bool) {
        let Some(site) = self.asked_site() else { return };
        let (manner, code) = match found {
            // The call starts again on the pun, and is recorded then.
            Some(Found::Redirect(_)) => return,
            Some(Found::Method(code)) => (Manner::Ordinary, Some(code)),
            Some(Found::Fallback(code) | Found::Computed(code)) => (Manner::Fallback, self.as_code(code)),
            None => (Manner::Ordinary, None),
        };
        if code.is_some_and(|code| self.code(code).builtin) {
            if !self.is_called_by_program() {
                return;
            }
            let text = self.symbols[name].to_string();
            match *self.payload(invocant) {
                // These are recorded once they have their answer.
                Payload::How(_) if ANSWERED.contains(&&*text) && !self.model.has_prototypes() => return,
                Payload::How(target) => return self.show_type(site, target, Some(text)),
                _ if site.distance != Some(0) => return,
                _ => {}
            }
        }
        let search = self.search(invocant, name, if by_how { Manner::How } else { manner }, code);
        self.note_search(site, search, code);
    }

    pub fn note_search(&mut self, site: Site, search: Search, code: Option<ObjectId>) {
        let decision = self.decide(site, DecisionKind::MethodSought(search));
        self.note_entry(code, decision);
    }

    /// Records the answer of a metamethod that asks about one name or one ancestor.
    #[cold]
    pub fn note_metamethod(&mut self, metamethod: &str, call: crate::vm::MetaCall, answer: Value) {
        let is_passed_on = || {
            *self.symbols[self.code(self.frame().code).name] == *metamethod
                && self
                    .frames
                    .iter()
                    .rev()
                    .nth(1)
                    .is_some_and(|caller| !self.program.units[caller.unit].builtin)
        };
        let is_wanted = ANSWERED.contains(&metamethod) && (self.is_called_by_program() || is_passed_on());
        let Some(site) = self.asked_site().filter(|_| is_wanted) else { return };
        let (target, mro) = (call.target, self.types[call.target].known_mro().to_vec());
        if metamethod == "isa" {
            let found = matches!(answer, Value::Bool(true) | Value::Int(1));
            self.decide(
                site,
                DecisionKind::AncestorSought { target, wanted: call.argument_type, mro, found },
            );
        } else if let Some(name) = self.as_text(call.argument) {
            let first = self.as_list(answer).map_or(Some(answer), |methods| methods.items.front().copied());
            let (name, found) = (self.intern(&name), first.and_then(|first| self.as_code(first)));
            let search = self.search(target.into(), name, Manner::Inspected, found);
            self.decide(site, DecisionKind::MethodSought(search));
        }
    }

    /// `__note-delegation(through, rule, method, delegate)` gives the delegate.
    pub fn note_delegation(&mut self, args: crate::vm::Args) -> crate::vm::Result<Value> {
        if let Some(site) = self.asked_site() {
            let text = |index| self.as_text(self.arg(args, index)).map(|text| text.to_string());
            let (through, method) = (text(0).unwrap_or_default(), text(2).unwrap_or_default());
            let (rule, delegate) = (text(1), self.shown(self.arg(args, 3)));
            self.decide(site, DecisionKind::Delegated { through, rule, delegate, method });
        }
        Ok(self.raw_arg(args, 3))
    }

    /// Notes that `decision` is about to call `code`, so that a redispatch from there is tied to it.
    pub(super) fn note_entry(&mut self, code: Option<ObjectId>, decision: usize) {
        let frame = self.frames.len();
        self.inquiry.entered.retain(|earlier| earlier.frame < frame);
        self.inquiry.entered.extend(code.map(|code| Entered { frame, code, decision }));
    }

    /// The search along the MRO of the invocant, or of the class that `manner` names.
    pub fn search(
        &mut self,
        invocant: Value,
        name: Symbol,
        manner: Manner,
        found: Option<ObjectId>,
    ) -> Search {
        let start = match manner {
            Manner::Qualified { qualifier, .. } => self.types.nominal_class(qualifier),
            _ => self.types.searched_class(self.types.nominal_class(self.class_of(invocant))),
        };
        let classes = self.types[start].known_mro().to_vec();
        let unhidden =
            if classes.is_empty() { None } else { self.meta().mro_view(start, MroView::Classes, true).ok() };
        // Built-in classes add their methods as they are looked for, and the call stopped at the first.
        classes.iter().for_each(|&class| drop(self.meta().own_method(class, name)));
        let mut search = self.search_in(&classes, invocant, name, manner, found);
        for table in search.tables.iter_mut().skip(1) {
            table.hidden = unhidden.as_ref().is_some_and(|unhidden| !unhidden.contains(&table.holder));
        }
        search
    }

    pub fn search_in(
        &self,
        holders: &[TypeId],
        invocant: Value,
        name: Symbol,
        manner: Manner,
        found: Option<ObjectId>,
    ) -> Search {
        let is_private = matches!(manner, Manner::Private { .. });
        let entry = |holder: TypeId| {
            let it = &self.types[holder];
            if is_private { it.private_methods().get(&name) } else { it.methods().get(&name) }.copied()
        };
        let table = |&holder: &TypeId| Table {
            holder,
            method: entry(holder).map(|code| self.routine(code)),
            hidden: false,
        };
        Search {
            invocant: self.shown(invocant),
            class: self.class_of(invocant),
            name: self.symbols[name].to_string(),
            manner,
            tables: holders.iter().map(table).collect(),
            found: found.map(|code| self.routine(code)),
            holder: holders.iter().copied().find(|&holder| found.is_some() && entry(holder) == found),
        }
    }

    pub(super) fn show_type(&mut self, site: Site, target: TypeId, metamethod: Option<String>) {
        crate::smop::note_pile(self, target.into(), None);
        let mro = self.types[target].known_mro().to_vec();
        self.decide(site, DecisionKind::TypeShown { target, metamethod, mro });
    }

    /// Records that the source names `target` at `span`, if the question is about that place.
    pub fn note_mention(&mut self, target: TypeId, span: Option<Span>) {
        let trace = &self.session.trace;
        if self.inquiry.open && matches!(trace.question, Some(Question::Place(_))) && trace.is_asked(span) {
            self.show_type(Site { span, distance: Some(0) }, target, None);
        }
    }
}
