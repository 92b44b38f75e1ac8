//! Lazy lists. Each is filled by a coroutine, whose frames move off the stack while it is paused.
//! `gather` is one, and so are the setting's `map`, `grep` and the like.

use super::frame::OnReturn;
use super::{Body, Frame, Link, Result, Vm};
use crate::heap::{List, ObjectId, Payload, Usage, Value};
use crate::metamodel::ty;
use alloc::{boxed::Box, vec::Vec};
use session::Limit;

#[derive(Clone)]
pub(crate) enum Producer {
    /// `internal` if it is the setting's, so that the program's `take` goes past it.
    Ready {
        code: ObjectId,
        internal: bool,
    },
    Running,
    Paused {
        frames: Vec<Frame>,
        stack: Vec<Value>,
    },
}

impl Producer {
    pub fn bytes(&self) -> usize {
        match self {
            Self::Paused { frames, stack } => size_of_val(&frames[..]) + size_of_val(&stack[..]),
            _ => size_of::<Self>(),
        }
    }

    pub fn references(&self, found: &mut Vec<Value>) {
        match self {
            Self::Ready { code, .. } => found.push(Value::Object(*code)),
            Self::Running => {}
            Self::Paused { frames, stack } => {
                found.extend(stack);
                frames.iter().for_each(|frame| frame.references(found));
            }
        }
    }
}

impl List {
    /// It has more to make, and may be run to its end.
    pub fn is_unfinished(&self) -> bool {
        !self.lazy && self.producer.as_ref().is_some_and(|producer| !matches!(**producer, Producer::Running))
    }
}

impl Vm<'_> {
    pub(super) fn new_gather(&mut self, code: Value, internal: bool) -> Value {
        let producer = code.as_object().map(|code| Box::new(Producer::Ready { code, internal }));
        self.heap
            .allocate(ty::SEQ, Payload::List(List { producer, usage: Usage::Fresh, ..List::default() }))
            .into()
    }

    /// Runs a list's producer until it has `wanted` elements or ends, and keeps them. Uses the
    /// machine stack.
    pub fn reify(&mut self, list: ObjectId, wanted: usize) -> Result<()> {
        match self.as_list_mut(list) {
            Some(List { usage: Usage::Consumed, .. }) => return Err(self.consumed()),
            Some(found) => found.usage = Usage::Keeps,
            None => {}
        }
        if self.can_produce(list, wanted) {
            self.reenter(self.stack.len() as u32, &mut |vm| vm.produce(list, wanted))?;
        }
        Ok(())
    }

    fn can_produce(&self, list: ObjectId, wanted: usize) -> bool {
        self.as_list(list.into()).is_some_and(|list| {
            list.items.len() < wanted
                && list.producer.as_ref().is_some_and(|producer| !matches!(**producer, Producer::Running))
        })
    }

    /// If `value` is an unfinished list, finishes it and then repeats the running instruction.
    pub(super) fn finish_first(&mut self, value: Value) -> Result<bool> {
        let unfinished = self.as_list(value).is_some_and(List::is_unfinished);
        let Some(list) = self.decont(value).as_object().filter(|_| unfinished) else { return Ok(false) };
        self.repeat_instruction();
        self.produce(list, usize::MAX)?;
        Ok(true)
    }

    /// Puts a producer's frames on the stack. They leave no result there.
    fn produce(&mut self, list: ObjectId, wanted: usize) -> Result<()> {
        let Some(slot) = self.as_list_mut(list).and_then(|list| list.producer.as_deref_mut()) else {
            return Ok(());
        };
        let wanted = u32::try_from(wanted).unwrap_or(u32::MAX);
        match core::mem::replace(slot, Producer::Running) {
            Producer::Running => {}
            Producer::Ready { code, internal } => {
                let Body::Bytecode(unit) = self.code(code).body else { return Ok(()) };
                let args = self.push_args(&[]);
                self.push_frame(code, unit, self.code(code).outer, args, Link::default())?;
                self.frame_mut().on_return = OnReturn::Produce { list, wanted, internal };
            }
            Producer::Paused { mut frames, stack } => {
                if self.frames.len() + frames.len() > self.session.limits.call_depth {
                    return Err(self.past(Limit::CallDepth));
                }
                frames.iter_mut().for_each(|frame| frame.relocate(0, self.stack.len() as u32));
                if let OnReturn::Produce { wanted: paused_at, .. } = &mut frames[0].on_return {
                    *paused_at = wanted;
                }
                self.frames.push_all(&frames);
                self.stack.push_all(&stack);
            }
        }
        Ok(())
    }

    pub(super) fn finish_producing(&mut self, list: ObjectId) {
        if let Some(list) = self.as_list_mut(list) {
            list.producer = None;
        }
    }

    /// Gives the value on top of the stack to the nearest producer, and pauses that if it has enough.
    pub(super) fn take(&mut self, from_setting: bool, whole: bool) -> Result<()> {
        let producing =
            self.frames.iter().enumerate().rev().find_map(|(index, frame)| match frame.on_return {
                OnReturn::Produce { list, wanted, internal } if internal == from_setting => {
                    Some((index, list, wanted))
                }
                _ => None,
            });
        let Some((index, list, wanted)) = producing else {
            let attributes = [("illegal", self.new_str("take")), ("enclosing", self.new_str("gather"))];
            return Err(self.throw("X::ControlFlow", "take without gather", &attributes));
        };
        if whole { self.push_item(list, self.peek()) } else { self.append(list, self.peek()) }?;

        // Frames cannot be moved from under a built-in that is waiting for them, so then it runs on.
        let has_enough = self.as_list(list.into()).is_some_and(|list| list.items.len() >= wanted as usize);
        if has_enough && index >= self.floor {
            let mut frames = self.frames.split_off(index);
            let base = frames[0].base;
            frames.iter_mut().for_each(|frame| frame.relocate(base, 0));
            let stack = self.stack.split_off(base as usize);
            if let Some(producer) = self.as_list_mut(list).and_then(|list| list.producer.as_deref_mut()) {
                *producer = Producer::Paused { frames, stack };
            }
        }
        Ok(())
    }

    /// Keeps a source in `local` and a position in the next. For a range of integers, the source
    /// is the last of them.
    pub(super) fn start_iteration(&mut self, local: u32) -> Result<()> {
        let value = self.pop();
        let bounds = match (value, self.payload(value)) {
            (Value::Object(_), Payload::Range(range)) => {
                range.int_bounds().filter(|&(_, last)| last < i64::MAX)
            }
            _ => None,
        };
        let (source, position) = match bounds {
            Some((first, last)) => (Value::Int(last), first),
            None if value.is_container() => (self.new_list(alloc::vec![value]), 0),
            None => {
                let list = self.iterable(value)?;
                match self.as_list_mut(list).map(|list| &mut list.usage) {
                    Some(Usage::Consumed) => return Err(self.consumed()),
                    Some(usage @ Usage::Fresh) => *usage = Usage::Consumed,
                    _ => {}
                }
                (list.into(), 0)
            }
        };
        *self.local(local) = source;
        *self.local(local + 1) = Value::Int(position);
        Ok(())
    }

    pub(super) fn iterate(&mut self, local: u32) -> Result<()> {
        let (source, Value::Int(position)) = (*self.local(local), *self.local(local + 1)) else {
            return Ok(());
        };
        let mut advance = 1;
        let item = match source {
            Value::Int(last) if position <= last => Value::Int(position),
            Value::Object(object) => {
                let index = position as usize;
                if self.can_produce(object, index + 1) {
                    self.repeat_instruction();
                    return self.produce(object, index + 1);
                }
                match self.as_list_mut(object) {
                    Some(list) if list.usage == Usage::Consumed => {
                        advance = 0;
                        list.items.pop_front().unwrap_or(Value::Absent)
                    }
                    Some(list) if list.items.get(index) == Some(&Value::Absent) => {
                        self.call_method(source, "AT-POS", &[Value::Int(position)])?
                    }
                    list => list.and_then(|list| list.items.get(index).copied()).unwrap_or(Value::Absent),
                }
            }
            _ => Value::Absent,
        };
        *self.local(local + 1) = Value::Int(position.saturating_add(advance));
        self.push(item);
        Ok(())
    }

    fn consumed(&mut self) -> super::Unwind {
        let message = "The iterator of this Seq is already in use/consumed by another Seq (you might solve this by adding .cache on usages of the Seq, or by assigning the Seq into an array)";
        self.throw("X::Seq::Consumed", message, &[])
    }
}
