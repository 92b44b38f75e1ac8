//! Where `callsame` and its family go: through wrappers, then a proto's other candidates, then the MRO.

use super::frame::Binding;
use super::{Args, Link, Result, Vm};
use crate::heap::{ObjectId, Payload, Value};
use alloc::format;
use alloc::vec::Vec;
use metamodel::ty;

/// Something that a call may defer to.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub code: ObjectId,
    kind: StepKind,
}

#[derive(Clone, Copy, PartialEq)]
enum StepKind {
    /// A method or a wrapper, called as usual.
    Whole,
    /// The routine inside all of its wrappers.
    Unwrapped,
    /// Passed over if it does not bind.
    Candidate,
}

impl Vm<'_> {
    pub(super) fn invoke_wrapped(
        &mut self,
        code: ObjectId,
        wrappers: ObjectId,
        args: Args,
        link: Link,
    ) -> Result<()> {
        if link.binding != Binding::Strict && !self.binds(code, args)? {
            return self.try_next_candidate(args, link);
        }
        let wrappers = self.items(wrappers.into())?;
        let mut steps: Vec<Step> = wrappers
            .iter()
            .rev()
            .filter_map(|&wrapper| Some(Step { code: self.as_code(wrapper)?, kind: StepKind::Whole }))
            .collect();
        steps.push(Step { code, kind: StepKind::Unwrapped });
        steps.extend(self.steps_after(code, args, link)?);
        self.take_step(steps, args, link)
    }

    fn steps_after(&mut self, code: ObjectId, args: Args, link: Link) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        if link.exhausted {
            return Ok(steps);
        }
        if let Some(proto) = link.dispatcher {
            let candidates = self.applicable_candidates(proto, args)?;
            let later = candidates.into_iter().skip_while(|&candidate| candidate != code).skip(1);
            steps.extend(later.map(|code| Step { code, kind: StepKind::Candidate }));
            let fallback = self.code(proto).dispatcher.and_then(|id| self.program.dispatchers[id].fallback);
            steps.extend(fallback.map(|code| Step { code, kind: StepKind::Whole }));
        }
        match link.steps.map(|steps| &self.heap[steps].payload) {
            Some(Payload::Steps(rest)) => steps.extend(rest),
            _ => {
                steps.extend(self.later_methods(args, link)?.map(|code| Step { code, kind: StepKind::Whole }))
            }
        }
        steps.drain(..steps.len().min(link.taken.into()));
        Ok(steps)
    }

    fn later_methods(&mut self, args: Args, link: Link) -> Result<impl Iterator<Item = ObjectId> + use<>> {
        let methods = match link.method {
            Some((name, _)) => self.model.methods_in_order(self, self.arg(args, 0), name)?,
            None => Vec::new(),
        };
        let entry = link.method.map(|(_, entry)| entry);
        Ok(methods.into_iter().skip_while(move |&method| Some(method) != entry).skip(1))
    }

    /// Calls the first of `steps`, or answers `Nil`.
    fn take_step(&mut self, mut steps: Vec<Step>, args: Args, link: Link) -> Result<()> {
        if steps.is_empty() {
            return self.answer(args, Value::NIL);
        }
        let Step { code, kind } = steps.remove(0);
        let link = Link {
            method: link
                .method
                .map(|(name, entry)| (name, if kind == StepKind::Candidate { entry } else { code })),
            steps: Some(self.heap.allocate(ty::MU, Payload::Steps(steps))),
            binding: if kind == StepKind::Candidate { Binding::Deferred } else { Binding::Strict },
            ..Link::default()
        };
        match kind {
            StepKind::Unwrapped => self.invoke_unwrapped(code, args, link),
            _ => self.nested(|vm| vm.invoke_code(code, args, link)),
        }
    }

    /// Goes on after a candidate has failed to bind.
    pub(super) fn try_next_candidate(&mut self, args: Args, link: Link) -> Result<()> {
        match (link.binding, link.dispatcher, link.steps.map(|steps| &self.heap[steps].payload)) {
            (Binding::Candidate(next), Some(proto), _) => self.dispatch(proto, args, link, next.into()),
            (_, _, Some(Payload::Steps(steps))) => {
                let steps = steps.clone();
                self.note_redispatch(None, steps.first().map(|step| step.code));
                self.take_step(steps, args, link)
            }
            _ => self.answer(args, Value::NIL),
        }
    }

    /// A built-in method stands for one candidate among those of its name along the MRO. If the
    /// next there is built in, passes it the call and says so.
    pub fn defer_to_builtin(&mut self, args: Args, link: Link) -> Result<bool> {
        let next = self
            .later_methods(args, link)?
            .find(|&method| self.code(method).dispatcher.is_none() || self.code(method).builtin);
        match (next, link.method) {
            (Some(next), Some((name, _))) if self.code(next).builtin => {
                self.invoke_code(next, args, Link { method: Some((name, next)), ..Link::default() })?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// The innermost frame that is part of a dispatch, or else the innermost routine if that is a method.
    fn dispatching_frame(&mut self, caller: &str) -> Result<usize> {
        // A method of the setting is passed over, unless it is the one that asks.
        if self.frame().link.method.is_some() || self.frame().link.steps.is_some() {
            return Ok(self.frames.len() - 1);
        }
        let in_dispatch = |frame: &super::Frame| {
            let link = frame.link;
            !self.program.units[frame.unit].builtin
                && (link.method.is_some()
                    || link.dispatcher.is_some()
                    || link.steps.is_some()
                    || self.is_in_method_table(frame.code))
        };
        let found = self.frames.iter().rposition(in_dispatch).or_else(|| {
            self.routine_frame()
                .filter(|&frame| !self.types.inherits(self.heap[self.frames[frame].code].class, ty::SUB))
        });
        found.ok_or_else(|| {
            let attributes = [("redispatcher", self.new_str(caller))];
            self.throw(
                "X::NoDispatcher",
                format!("{caller} is not in the dynamic scope of a dispatcher"),
                &attributes,
            )
        })
    }

    fn routine_frame(&self) -> Option<usize> {
        self.frames.iter().rposition(|frame| {
            !self.program.units[frame.unit].builtin
                && self.types.inherits(self.heap[frame.code].class, ty::ROUTINE)
        })
    }

    fn is_in_method_table(&self, code: ObjectId) -> bool {
        let found = self.code(code);
        self.is_method(code)
            && found.package.is_some_and(|it| self.types[it].methods().contains_key(&found.name))
    }

    /// `callsame` or, if the call's own `args` are to be passed on, `callwith`.
    pub fn call_next(&mut self, args: Args, name: &str) -> Result<()> {
        let with_new_arguments = name.ends_with("with");
        let index = self.dispatching_frame(name)?;
        let (code, link) = (self.frames[index].code, self.frames[index].link);
        // A method that was called as a code object defers along the MRO too.
        if link.method.is_none()
            && link.dispatcher.is_none()
            && link.steps.is_none()
            && self.is_in_method_table(code)
        {
            self.frames[index].link.method = Some((self.code(code).name, code));
        }
        let frame = self.frames[index];
        let steps = self.steps_after(frame.code, frame.args, frame.link)?;
        self.frames[index].link.exhausted = true;
        if self.inquiry.open {
            self.note_redispatch(Some((index, frame.code)), steps.first().map(|step| step.code));
        }

        let keeps_invocant = self.is_method(frame.code) && !self.is_wrapper(frame.link);
        let args = match with_new_arguments {
            false => self.repeat_args(frame.args),
            true if keeps_invocant => self.insert_arg(args, 0, self.raw_arg(frame.args, 0)),
            true => args,
        };
        self.take_step(steps, args, frame.link)
    }

    /// Whether the steps ahead are those of a wrapper, which passes the invocant on itself.
    fn is_wrapper(&self, link: Link) -> bool {
        let Some(Payload::Steps(steps)) = link.steps.map(|steps| &self.heap[steps].payload) else {
            return false;
        };
        steps.iter().any(|step| step.kind == StepKind::Unwrapped)
    }

    pub fn is_method(&self, code: ObjectId) -> bool {
        let class = self.heap[code].class;
        self.types.inherits(class, ty::METHOD) || self.types.inherits(class, ty::SUBMETHOD)
    }

    /// `samewith`: the same dispatch again, from its start.
    pub fn call_again(&mut self, args: Args) -> Result<()> {
        let Some(index) = self.routine_frame() else {
            return Err(self.die("Cannot use samewith outside of a routine"));
        };
        let frame = self.frames[index];
        let args = if self.is_method(frame.code) {
            self.insert_arg(args, 0, self.raw_arg(frame.args, 0))
        } else {
            args
        };
        self.invoke_code(frame.link.dispatcher.unwrap_or(frame.code), args, Link::default())
    }

    /// `lastcall`.
    pub fn stop_deferring(&mut self) -> Result<()> {
        let index = self.dispatching_frame("lastcall")?;
        self.frames[index].link.exhausted = true;
        Ok(())
    }

    /// `nextcallee`: gives what would have been next, and leaves the steps after it.
    pub fn take_next_callee(&mut self) -> Result<Option<ObjectId>> {
        let index = self.dispatching_frame("nextcallee")?;
        let frame = self.frames[index];
        let mut next = None;
        for step in self.steps_after(frame.code, frame.args, frame.link)? {
            self.frames[index].link.taken = self.frames[index].link.taken.saturating_add(1);
            if step.kind != StepKind::Candidate || self.binds(step.code, frame.args)? {
                next = Some(step);
                break;
            }
        }
        Ok(next.map(|step| {
            if step.kind != StepKind::Unwrapped {
                return step.code;
            }
            let bare = self.close_over(step.code, self.code(step.code).outer);
            self.update_code(bare, |code| code.wrappers = None);
            bare
        }))
    }
}
