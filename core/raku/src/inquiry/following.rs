//! Follows values through the program's instructions, for a question about a line of output.
//!
//! The compiler then puts a `Watch` before each instruction. That settles what the previous one of its frame gave,
//! and notes what the next one takes. Built-in code is not watched: its result is owed to all that it was given.

use crate::heap::{Payload, Value};
use crate::vm::{Op, ParameterKind, Place, Result, Site, Vm};
use alloc::vec::Vec;
use session::trail::{Cell, Conditions, Origin, Trail};

/// How many elements or attributes of a value are looked at, and how many frames in search of a caller.
const MOST_PARTS: usize = 64;

#[derive(Default)]
pub(crate) struct Follower {
    /// A frame keeps the index of its own in a local, so that goes with it when a lazy list is paused.
    calls: Vec<Call>,
    unused: Vec<usize>,
    compilers_call: Origin,
    /// An exception or a jump out of a block has been handled since the last instruction.
    pub has_unwound: bool,
}

#[derive(Default)]
struct Call {
    /// One for each of the frame's locals and operands.
    stack: Vec<Origin>,
    arguments: Vec<Origin>,
    /// The calls and branches that led here.
    occasion: Origin,
    conditions: Conditions,
    running: Option<Running>,
}

#[derive(Clone, Copy)]
struct Running {
    op: Op,
    address: u32,
    /// Where its operands start, and the first of them.
    base: usize,
    first: Value,
    here: Origin,
    inputs: Origin,
    /// That of its last argument.
    last: Origin,
    /// What the program's own code has given back to it so far, and whether that is its whole result.
    returned: Origin,
    is_answered: bool,
}

fn cell_of(value: Value) -> Option<Cell> {
    match value {
        Value::Scalar(scalar) => Some((0, scalar.0, 0)),
        Value::Object(object) => Some((1, object.index() as u32, 0)),
        _ => None,
    }
}

fn held_by(trail: &Trail, value: Value) -> Option<Origin> {
    trail.held(cell_of(value)?)
}

/// Where to note the origin of a value that goes into a list, where built-in code may move it about.
fn label_of(value: Value) -> Option<Cell> {
    match value {
        Value::Object(object) | Value::Str(object) => Some((3, object.index() as u32, 0)),
        Value::Int(number) => Some((4, number as u32, (number >> 32) as u32)),
        Value::Type(class) => Some((5, class.0, 0)),
        Value::Bool(truth) => Some((6, truth.into(), 0)),
        _ => None,
    }
}

/// The origin of `element` alone, if that is known, and otherwise that of the `whole` which it came from.
fn narrowed(trail: &Trail, whole: Origin, element: Value) -> Origin {
    label_of(element)
        .and_then(|label| trail.held(label))
        .filter(|&own| own <= whole && own != Origin::default())
        .unwrap_or(whole)
}

fn is_call(op: Op) -> bool {
    matches!(op, Op::Call(_) | Op::CallMethod(..) | Op::CallPrivate(..) | Op::OnlyStar)
}

impl Vm<'_> {
    /// Without the local of a `Watch`, it is the compiler that is about to make a call, as of a HOW's method.
    #[cold]
    pub fn watch(&mut self, local: Option<u32>) -> Result<()> {
        self.session.tick().map_err(|limit| self.past(limit))?;
        if let Some(local) = local.filter(|_| !self.session.follows_values()) {
            // What built-in code decides after calling back belongs to the instruction that called it.
            *self.local(local) = self.session.trace.is_feeding_line.into();
            if let Op::Return = self.program.ops[self.frame().pc as usize] {
                self.session.trace.is_feeding_line =
                    self.callers_note().is_some_and(|(_, note)| note == true.into());
            }
        }
        self.inquiry.open = self.session.trace.is_feeding_line && self.inquiry.asked < super::MOST_DECISIONS;
        if self.inquiry.open {
            self.forget_dispatches();
        }
        let Some(trail) = self.session.trail.take() else { return Ok(()) };
        match local {
            Some(local) if trail.is_following() => self.follow(trail, local),
            None if trail.is_following() => self.inquiry.follower.compilers_call = trail.here(),
            Some(_) if trail.is_over() && !self.is_within_asked() => {
                let next = self.frame().pc;
                self.program.ops[next as usize - 1] = Op::Jump(next);
            }
            _ => {}
        }
        self.session.trail = Some(trail);
        Ok(())
    }

    fn follow(&mut self, trail: &mut Trail, local: u32) {
        let (index, mut call) = match *self.local(local) {
            Value::Int(index) => {
                (index as usize, core::mem::take(&mut self.inquiry.follower.calls[index as usize]))
            }
            _ => {
                let follower = &mut self.inquiry.follower;
                let index = follower.unused.pop().unwrap_or(follower.calls.len());
                follower.calls.resize_with(follower.calls.len().max(index + 1), Call::default);
                *self.local(local) = Value::count(index);
                (index, self.entered_call(trail))
            }
        };
        self.settle(trail, &mut call);
        if self.begin(trail, &mut call) {
            self.inquiry.follower.calls[index] = call;
        } else {
            self.inquiry.follower.unused.push(index);
        }
    }

    /// The nearest watched frame below the running one, and whether no built-in code lies between them.
    fn watched_caller(&mut self) -> Option<(&mut Call, bool)> {
        let (between, Value::Int(index)) = self.callers_note()? else { return None };
        let is_direct = between == 0 && !self.was_entered_from_rust();
        Some((&mut self.inquiry.follower.calls[index as usize], is_direct))
    }

    /// How many frames lie above the nearest watched caller, and what its `Watch` has left in its local.
    fn callers_note(&self) -> Option<(usize, Value)> {
        self.frames.iter().rev().skip(1).take(MOST_PARTS).enumerate().find_map(|(between, frame)| {
            let Op::Watch(local) = self.program.ops[self.program.units[frame.unit].entry as usize] else {
                return None;
            };
            Some((between, self.stack[(frame.locals + local) as usize]))
        })
    }

    fn is_within_asked(&self) -> bool {
        self.inquiry.open || self.callers_note().is_some_and(|(_, note)| note == true.into())
    }

    fn entered_call(&mut self, trail: &mut Trail) -> Call {
        let (args, count) = (self.frame().args, self.frame().args.count as usize);
        let values: Vec<Value> = (0..args.count).map(|index| self.arg(args, index)).collect();
        let occasion = if self.program.outermost_scope.is_none() {
            self.inquiry.follower.compilers_call
        } else {
            Origin::default()
        };
        let Some((caller @ &mut Call { running: Some(running), .. }, is_direct)) = self.watched_caller()
        else {
            return Call { occasion, ..Call::default() };
        };
        let passed = caller
            .stack
            .get(running.base..)
            .filter(|passed| is_direct && is_call(running.op) && passed.len() >= count);
        // Otherwise they come from built-in code, or are the caller's own once more, as with `callsame`.
        let mut unknown = || {
            let own = if is_direct { trail.join_all(&caller.arguments) } else { running.returned };
            let all = trail.join(running.inputs, own);
            values.iter().map(|&value| narrowed(trail, all, value)).chain([all]).collect()
        };
        let arguments = passed.map_or_else(&mut unknown, <[_]>::to_vec);
        let occasion =
            trail.join_all(&[caller.occasion, caller.conditions.at(running.address), running.here]);
        Call { arguments, occasion, ..Call::default() }
    }

    /// Gives an origin to what the frame's previous instruction left.
    fn settle(&mut self, trail: &mut Trail, call: &mut Call) {
        let height = self.stack.len() - self.frame().locals as usize;
        let has_unwound = core::mem::take(&mut self.inquiry.follower.has_unwound);
        let Some(running @ Running { op, address, base, first, here, inputs, returned, .. }) =
            call.running.take()
        else {
            return call.stack.resize(height, Origin::default());
        };
        let (top, condition) =
            (self.stack.last().copied().unwrap_or(Value::Absent), call.conditions.at(address));
        let made = trail.join_all(&[here, inputs, returned, condition]);
        let argument = |trail: &mut Trail, parameter| {
            let parameter = &self.program.parameters[parameter];
            let own = call
                .arguments
                .get(parameter.position as usize)
                .filter(|_| parameter.kind == ParameterKind::Positional);
            own.copied().unwrap_or_else(|| trail.join_all(&call.arguments))
        };
        let result = match op {
            _ if has_unwound => trail.printing,
            Op::Local(local) => trail.join(call.stack[local as usize], condition),
            Op::IterateNext(local) => {
                let whole = trail.join(call.stack[local as usize], returned);
                narrowed(trail, whole, self.decont(top))
            }
            Op::Duplicate => call.stack.last().copied().unwrap_or_default(),
            Op::Load(place) => trail.join(
                self.variable_cell(place).and_then(|cell| trail.held(cell)).unwrap_or_default(),
                condition,
            ),
            Op::Argument(parameter) => argument(trail, parameter),
            Op::SimpleParameter { parameter, place, .. } => {
                call.stack[place as usize] = argument(trail, parameter);
                made
            }
            Op::Bind(Place::Local(local)) | Op::IterateStart(local) => {
                call.stack[local as usize] = made;
                made
            }
            Op::Bind(_) | Op::Assign { .. } | Op::Store | Op::Increment { .. } | Op::Collect(_) => {
                let (cell, is_partial) = match op {
                    Op::Bind(place) => (self.variable_cell(place), false),
                    Op::Collect(local) => (cell_of(*self.local(local)), true),
                    _ => (cell_of(first), false),
                };
                cell.inspect(
                    |&cell| if is_partial { trail.mix_into(cell, made) } else { trail.hold(cell, made) },
                );
                made
            }
            Op::JumpIf(_, target) if target > address => {
                let end = match self.program.ops[target as usize - 1] {
                    Op::Jump(end) => end.max(target),
                    _ => target,
                };
                call.conditions.enter(trail, address, end, made);
                made
            }
            // A container that has been assigned to speaks for itself.
            Op::OwnAttribute { .. } | Op::Attribute(_) | Op::Index { .. }
                if matches!(top, Value::Scalar(_)) && held_by(trail, top).is_some() =>
            {
                condition
            }
            Op::Index { .. } if !running.is_answered => narrowed(trail, made, self.decont(top)),
            Op::OwnAttribute { object, .. } => trail.join(call.stack[object as usize], condition),
            _ if running.is_answered => trail.join_all(&[here, returned, condition]),
            _ if is_call(op) => self
                .builtin_result(trail, running, top)
                .map_or(made, |read| trail.join_all(&[here, read, condition])),
            _ => made,
        };
        let has_result = has_unwound || is_call(op);
        call.stack.truncate(base.min(height.saturating_sub(has_result.into())));
        call.stack.resize(height, result);
    }

    /// Notes a change to a collection, as by `push`. Gives the origin of the attribute that an accessor has read.
    fn builtin_result(&self, trail: &mut Trail, running: Running, result: Value) -> Option<Origin> {
        let is_collection = matches!(self.payload(running.first), Payload::List(_) | Payload::Hash(_));
        // An element is assigned to by a call that takes the collection, the key and the value.
        if is_collection && matches!(result, Value::Scalar(_)) && self.operand_count(running.op) > 2 {
            let change = trail.join(running.here, running.inputs);
            trail.hold(cell_of(result)?, running.last);
            return Some(change);
        }
        let (invocant, result) = (self.decont(running.first), self.decont(result));
        if invocant == result && is_collection {
            let change = trail.join(running.here, running.inputs);
            trail.mix_into(cell_of(invocant)?, change);
        }
        let mut attributes = self.heap[invocant.as_object()?].slots.iter().take(MOST_PARTS);
        attributes.find(|&&slot| self.decont(slot) == result).and_then(|&slot| held_by(trail, slot))
    }

    /// Notes what the next instruction takes, and says whether the frame goes on after it.
    fn begin(&mut self, trail: &mut Trail, call: &mut Call) -> bool {
        let (address, locals) = (self.frame().pc, self.frame().locals as usize);
        let op = self.program.ops[address as usize];
        let base = call.stack.len().saturating_sub(self.operand_count(op));
        let mut inputs = Origin::default();
        // What is assigned to has no part in what it then holds.
        let is_target = |index| index == base && matches!(op, Op::Assign { .. } | Op::Store);
        for index in (base..call.stack.len()).filter(|&index| !is_target(index)) {
            let operand = self.stack[locals + index];
            call.stack[index] = trail.join(call.stack[index], held_by(trail, operand).unwrap_or_default());
            inputs = trail.join(inputs, call.stack[index]);
            if let (Op::List(_) | Op::Return | Op::Take { .. }, Some(label)) =
                (op, label_of(self.decont(operand)))
            {
                trail.hold(label, call.stack[index]);
            }
            for part in self.parts(operand).filter(|_| {
                !matches!(
                    op,
                    Op::Bind(_)
                        | Op::Fetch
                        | Op::Pop
                        | Op::Sink
                        | Op::Return
                        | Op::Decontainerize
                        | Op::Accept(_)
                        | Op::Assign { .. }
                )
            }) {
                inputs = trail.join(inputs, held_by(trail, part).unwrap_or_default());
            }
        }
        let decides_nothing = matches!(
            op,
            Op::Constant(_)
                | Op::Int(_)
                | Op::Bool(_)
                | Op::Type(_)
                | Op::Local(_)
                | Op::Load(_)
                | Op::Bind(_)
                | Op::Pop
                | Op::Fetch
                | Op::Enter(_)
                | Op::Loop(_)
                | Op::Return
        );
        let (here, condition) =
            (if decides_nothing { Origin::default() } else { trail.here() }, call.conditions.at(address));
        if !decides_nothing {
            trail.printing = trail.join_all(&[here, inputs, condition, call.occasion]);
        }
        if let Op::Return | Op::Take { .. } = op
            && let Some((Call { running: Some(running), .. }, is_direct)) = self.watched_caller()
        {
            running.is_answered = is_direct && is_call(running.op) && matches!(op, Op::Return);
            running.returned = trail.join_all(&[running.returned, inputs, condition]);
            let returned = running.returned;
            let caller = [running.here, running.inputs, returned, call.occasion];
            trail.printing = trail.join_all(&caller);
        }
        let last = call.stack.iter().rev().nth(matches!(op, Op::Call(_)).into()).copied().unwrap_or_default();
        let first = self.stack.get(locals + base).copied().unwrap_or(Value::Absent);
        call.running = Some(Running {
            op,
            address,
            base,
            first,
            here,
            inputs,
            last,
            returned: Origin::default(),
            is_answered: false,
        });
        !matches!(op, Op::Return)
    }

    /// A value, with the first of its attributes or elements.
    fn parts(&self, value: Value) -> impl Iterator<Item = Value> {
        let value = self.decont(value);
        let slots = value.as_object().into_iter().flat_map(|object| &self.heap[object].slots);
        let items = self.as_list(value).into_iter().flat_map(|list| &list.items);
        let entries = if let Payload::Hash(hash) = self.payload(value) {
            Some(hash.entries.values().map(|entry| &entry.value))
        } else {
            None
        };
        core::iter::once(value)
            .chain(slots.chain(items).chain(entries.into_iter().flatten()).copied().take(MOST_PARTS))
    }

    fn variable_cell(&self, place: Place) -> Option<Cell> {
        let (environment, index) = match place {
            Place::Static { environment, index } => (environment, index),
            Place::Own { local, index } => {
                (self.stack[(self.frame().locals + local) as usize].as_object()?, index)
            }
            Place::Outer { scope, index } => (self.heap.find_environment(scope, self.frame().outer)?, index),
            _ => return None,
        };
        Some((2, environment.index() as u32, index))
    }

    fn operand_count(&self, op: Op) -> usize {
        let arguments = |site: Site| match site.positional == Site::CAPTURE.positional {
            true => 1,
            false => site.positional as usize + self.names(site.names).len(),
        };
        match op {
            Op::Call(site) | Op::CallPrivate(_, site) => arguments(site) + 1,
            Op::CallMethod(_, site) => arguments(site),
            Op::Concatenate(count) | Op::List(count) => count as usize,
            Op::Capture(kinds) => self.program.argument_kinds[kinds as usize].len(),
            Op::BindAttribute(_) => 3,
            Op::Swap
            | Op::Assign { .. }
            | Op::Store
            | Op::Arithmetic(..)
            | Op::Index { .. }
            | Op::Smartmatch
            | Op::Verdict
            | Op::Pair
            | Op::Attribute(_)
            | Op::ReturnFrom
            | Op::CheckReturn
            | Op::AcceptAs(_)
            | Op::Constrain(_) => 2,
            Op::Constant(_)
            | Op::Int(_)
            | Op::Bool(_)
            | Op::Type(_)
            | Op::Absent
            | Op::Setting(_)
            | Op::Duplicate
            | Op::Local(_)
            | Op::Load(_)
            | Op::Enter(_)
            | Op::Closure { .. }
            | Op::Context { .. }
            | Op::Dynamic { .. }
            | Op::OwnAttribute { .. }
            | Op::Loop(_)
            | Op::JumpIfPresent(_)
            | Op::JumpIfConcrete(_)
            | Op::OnlyStar
            | Op::FrameToken
            | Op::Mark(_)
            | Op::CheckArguments(_)
            | Op::SimpleParameter { .. }
            | Op::Argument(_)
            | Op::BindingDone
            | Op::IterateNext(_) => 0,
            _ => 1,
        }
    }
}
