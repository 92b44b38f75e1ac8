//! Describes decisions to the trace. Nothing here runs the program's code or changes a type, so tracing
//! cannot change what a program does.

use crate::{Capture, Metamodel, Runtime, Symbol};
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::mem::replace;
use session::Span;
use session::arena::ObjectId;
use trace::{Binding, EventKind, Member, MemberKind, TypeId};

/// Runs `step` on the language's behalf: it records nothing, and the types that it makes are built-in ones.
pub fn quietly<R: Runtime, T>(runtime: &mut R, step: impl FnOnce(&mut R) -> T) -> T {
    let recording = replace(&mut runtime.recorder_mut().recording, false);
    let making_builtins = replace(&mut runtime.types_mut().making_builtins, true);
    let result = step(runtime);
    runtime.recorder_mut().recording = recording;
    runtime.types_mut().making_builtins = making_builtins;
    result
}

impl<R: Runtime> Metamodel<'_, R> {
    pub(crate) fn is_recording(&self) -> bool {
        self.runtime.recorder().recording
    }

    /// Records an event at `span`, or else at the current place. `event` runs only while tracing.
    #[inline]
    pub(crate) fn emit(&mut self, span: Option<Span>, event: impl FnOnce(&Self) -> EventKind) {
        if self.is_recording() {
            let event = event(self);
            self.record(span, event);
        }
    }

    fn record(&mut self, span: Option<Span>, event: EventKind) {
        let span = span.or_else(|| self.runtime.current_span());
        self.runtime.recorder_mut().record(event, span);
    }

    /// Runs `step`, whose events are enclosed by the one just recorded.
    pub(crate) fn within_last_event<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.enter_last_event();
        let result = step(self);
        self.runtime.recorder_mut().within = outer;
        result
    }

    /// Makes what is recorded from now on part of the last event, and gives what it was part of before.
    pub(crate) fn enter_last_event(&mut self) -> Option<u32> {
        let trace = self.runtime.recorder_mut();
        let outer = trace.within;
        if trace.recording {
            trace.within = trace.events.len().checked_sub(1).map(|index| index as u32);
        }
        outer
    }

    pub(crate) fn quietly<T>(&mut self, step: impl FnOnce(&mut Metamodel<R>) -> T) -> T {
        quietly(self.runtime, |runtime| step(&mut Metamodel::new(runtime)))
    }

    /// `kind` is refined for a submethod, a proto or an accessor. `holder` is the origin of code with no package.
    pub(crate) fn method_member(
        &self,
        holder: TypeId,
        kind: MemberKind,
        name: Symbol,
        method: ObjectId,
    ) -> Member {
        let routine = self.runtime.routine(method);
        let kind = match kind {
            _ if routine.is_accessor => MemberKind::Accessor,
            MemberKind::Method if routine.is_submethod => MemberKind::Submethod,
            MemberKind::Method if routine.is_proto => MemberKind::Proto,
            MemberKind::MultiMethod if routine.is_submethod => MemberKind::MultiSubmethod,
            _ => kind,
        };
        let (origin, name) = (routine.package.unwrap_or(holder), self.member_name(name));
        Member {
            kind,
            name,
            detail: self.runtime.parameters(method),
            origin,
            stub: routine.is_stub,
            span: routine.span,
        }
    }

    pub(crate) fn attribute_member(&self, object: ObjectId) -> Member {
        let crate::Attribute { name, of, origin, span, .. } = self.runtime.attribute(object);
        let detail = of.map_or_else(String::new, |of| self[of].name().to_string());
        let name = self.member_name(name);
        Member { kind: MemberKind::Attribute, name, detail, origin, stub: false, span }
    }

    /// Each view copies a member's name several times, and a program can make one of any length.
    fn member_name(&self, name: Symbol) -> String {
        const MOST_BYTES: usize = 1000;
        let name = &self.runtime.symbols()[name];
        if name.len() <= MOST_BYTES {
            return name.to_string();
        }
        alloc::format!("{}…", &name[..name.floor_char_boundary(MOST_BYTES)])
    }
}

impl<V: Copy> Capture<V> {
    /// As the trace has them.
    pub fn bindings(&self, runtime: &impl Runtime<Value = V>) -> Vec<Binding> {
        let named =
            self.named.iter().map(|&(name, value)| (Some(runtime.symbols()[name].to_string()), value));
        let all = self.positional.iter().map(|&value| (None, value)).chain(named);
        all.map(|(name, value)| Binding { name, value: runtime.show(value) }).collect()
    }
}
