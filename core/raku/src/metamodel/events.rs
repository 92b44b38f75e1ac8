//! Describes the metamodel's decisions to the trace. Nothing here runs the program's code or changes
//! a type, so tracing cannot change what a program does.

use super::Shape;
use crate::heap::{Capture, ObjectId, Value};
use crate::symbol::Symbol;
use crate::vm::{Body, Parameter, ParameterKind, Result, Signal, Vm};
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use session::Span;
use session::collections::IndexSet;
use trace::{Archetype, Binding, EventKind, Member, MemberKind, TypeId, TypeInfo};

impl Vm<'_> {
    /// Records an event at `span`, or else at the current place. `event` runs only while tracing.
    #[inline]
    pub fn emit(&mut self, span: Option<Span>, event: impl FnOnce(&Self) -> EventKind) {
        if self.session.trace.recording {
            let event = event(self);
            self.record(span, event);
        }
    }

    fn record(&mut self, span: Option<Span>, event: EventKind) {
        let span = span.or_else(|| self.current_span());
        self.session.trace.record(event, span);
    }

    /// Runs `step`, whose events are enclosed by the one just recorded.
    pub(super) fn within_last_event<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.enter_last_event();
        let result = step(self);
        self.session.trace.within = outer;
        result
    }

    /// Makes what is recorded from now on part of the last event, and gives what it was part of before.
    pub(super) fn enter_last_event(&mut self) -> Option<u32> {
        let trace = &mut self.session.trace;
        let outer = trace.within;
        if trace.recording {
            trace.within = trace.events.len().checked_sub(1).map(|index| index as u32);
        }
        outer
    }

    /// Runs `step` on the language's behalf: it records nothing, and its types are built-in ones.
    pub fn quietly<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let recording = core::mem::replace(&mut self.session.trace.recording, false);
        let making_builtins = core::mem::replace(&mut self.types.making_builtins, true);
        let result = step(self);
        (self.session.trace.recording, self.types.making_builtins) = (recording, making_builtins);
        result
    }

    /// Runs `step`, and blames `target` if that throws.
    pub fn building<T>(&mut self, target: TypeId, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        step(self).inspect_err(|unwind| self.blame(target, unwind))
    }

    fn blame(&mut self, target: TypeId, signal: &Signal) {
        if let Signal::Throw { exception, .. } = *signal
            && self.types.failed.is_none_or(|(_, blamed_for)| blamed_for != exception)
        {
            self.types.failed = Some((target, exception));
        }
    }

    /// Makes an interned type the program's, if so far only the language had used it.
    pub(super) fn adopt(&mut self, target: TypeId) -> bool {
        let adopted = self.types[target].builtin && !self.types.making_builtins;
        if adopted {
            self.types[target].builtin = false;
            self.types[target].span = self.current_span();
        }
        adopted
    }

    pub(super) fn binding(&self, name: Option<&str>, value: Value) -> Binding {
        Binding { name: name.map(String::from), value: self.shown(value) }
    }

    pub fn bindings(&self, arguments: &Capture) -> Vec<Binding> {
        let named =
            arguments.named.iter().map(|&(name, value)| self.binding(Some(&self.symbols[name]), value));
        arguments.positional.iter().map(|&value| self.binding(None, value)).chain(named).collect()
    }

    /// `kind` is refined for a submethod or an accessor. `holder` is the origin of code with no package.
    pub(super) fn method_member(
        &self,
        holder: TypeId,
        kind: MemberKind,
        name: Symbol,
        method: ObjectId,
    ) -> Member {
        let code = self.code(method);
        let kind = match code.body {
            Body::Accessor(_) => MemberKind::Accessor,
            _ if kind == MemberKind::Method && self.is_submethod(method) => MemberKind::Submethod,
            _ if kind == MemberKind::Method && code.dispatcher.is_some() => MemberKind::Proto,
            _ if kind == MemberKind::MultiMethod && self.is_submethod(method) => MemberKind::MultiSubmethod,
            _ => kind,
        };
        let detail = self.written_parameters(method, |parameter| self.parameter_text(parameter));
        let (origin, name) = (code.package.unwrap_or(holder), self.symbols[name].to_string());
        Member { kind, name, detail, origin, stub: code.stub, span: code.span }
    }

    /// The parameters of `code`, without those that every method has.
    pub fn written_parameters(&self, code: ObjectId, text: impl Fn(&Parameter) -> String) -> String {
        let parameters =
            self.code(code).signature.into_iter().flat_map(|signature| self.parameters(signature));
        let written = parameters
            .filter(|it| !it.invocant && (it.kind != ParameterKind::SlurpyHash || it.text.is_some()));
        written.map(text).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn attribute_member(&self, object: ObjectId) -> Member {
        let attribute = self.attribute_data(object);
        let detail = attribute.spec.of.map_or_else(String::new, |of| self.types[of].name.to_string());
        let name = self.symbols[attribute.spec.name].to_string();
        Member {
            kind: MemberKind::Attribute,
            name,
            detail,
            origin: attribute.origin,
            stub: false,
            span: attribute.span,
        }
    }

    /// The types that the recorded events and decisions mention, and those that these wrap.
    pub fn mentioned_types(&self) -> Vec<TypeInfo> {
        let mut mentioned = IndexSet::default();
        for event in &self.session.trace.events {
            event.kind.for_each_type(&mut |id| mentioned.extend([id]));
        }
        for decision in &self.session.trace.decisions {
            decision.kind.for_each_type(&mut |id| mentioned.extend([id]));
        }
        let mut infos = Vec::new();
        while let Some(&id) = mentioned.get_index(infos.len()) {
            let info = self.type_info(id);
            mentioned.extend([info.wraps, info.coerces_from].into_iter().flatten());
            infos.push(info);
        }
        infos.sort_unstable_by_key(|info| info.id);
        infos
    }

    fn type_info(&self, id: TypeId) -> TypeInfo {
        let it = &self.types[id];
        let signature = match it.shape {
            Shape::Candidate { body: Some(body), signatured: true, .. } => {
                let signature = self.as_code(body).and_then(|body| self.code(body).signature);
                signature
                    .and_then(|signature| self.program.signatures[signature].text.as_ref())
                    .map(|text| format!("{text}"))
            }
            _ => None,
        };
        TypeInfo {
            id,
            name: it.name.to_string(),
            kind: it.shape.kind(),
            how: self.types[self.class_of_how(id)].name.to_string(),
            builtin: it.builtin,
            span: it.span,
            archetypes: Archetype::ALL.iter().copied().filter(|&flag| it.archetypes.has(flag)).collect(),
            wraps: it.shape.wrappee(),
            coerces_from: if let Shape::Coercion { source, .. } = it.shape { Some(source) } else { None },
            signature,
        }
    }
}
