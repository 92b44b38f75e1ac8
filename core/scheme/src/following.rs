//! Follows values through the machine's instructions, for a question about a line of output.

use crate::compile::{Control, Op};
use crate::value::{Object, Value};
use crate::vm::{Result, Vm};
use alloc::vec::Vec;
use session::arena::Handle;
use session::collections::HashMap;
use session::trail::{Cell, Conditions, Origin, Trail};

#[derive(Default)]
pub(crate) struct Follower {
    running: Call,
    /// By their frames.
    waiting: HashMap<Handle, Call>,
}

#[derive(Clone, Default)]
struct Call {
    stack: Vec<Origin>,
    /// The calls and branches that led here, and those of them that its result is owed to.
    occasion: Origin,
    route: Origin,
    conditions: Conditions,
}

fn global(name: crate::value::Symbol) -> Cell {
    (0, name.0, 0)
}

fn variable(scope: Handle, index: u32) -> Cell {
    (1, scope.0, index)
}

fn object(value: Value) -> Option<Cell> {
    value.handle().map(|handle| (2, handle.0, 0))
}

impl Vm<'_> {
    /// Runs one instruction, as `step` does.
    #[cold]
    pub(super) fn followed_step(&mut self) -> Result<()> {
        self.session.tick()?;
        if !self.session.follows_values() {
            return self.step();
        }
        let (address, frame, scope, (op, span)) =
            (self.next, self.frame, self.scope, self.code[self.next as usize]);
        let mut call = core::mem::take(&mut self.follower.running);
        let Some(trail) = self.session.trail.take() else { return Ok(()) };
        // A raised condition has started a call that no instruction did.
        call.stack.resize(self.stack.len(), trail.printing);
        let (condition, top) = (call.conditions.at(address), call.stack.last().copied().unwrap_or_default());
        let scope_at = |up| (0..up).fold(scope, |scope, _| self.outer_scope(scope));
        let (mut result, mut arguments, mut here) = (condition, Vec::new(), Origin::default());
        match op {
            Op::Local { up, index, .. } => {
                result = trail.join(trail.held(variable(scope_at(up), index)).unwrap_or_default(), condition)
            }
            Op::Global(name) => result = trail.join(trail.held(global(name)).unwrap_or_default(), condition),
            Op::SetLocal { up, index } => trail.hold(variable(scope_at(up), index), top),
            Op::SetGlobal(name) | Op::Define(name) => trail.hold(global(name), top),
            Op::Call(count) | Op::TailCall(count) => {
                let base = self.stack.len().saturating_sub(count as usize + 1);
                (arguments, here) = (call.stack.split_off(base), trail.here());
                arguments.pop();
                result = self.follow_call(trail, &arguments, [here, condition]);
                trail.printing = trail.join(result, call.occasion);
            }
            Op::Control(Control::JumpUnless(target) | Control::Settle { target, .. }) if span.is_some() => {
                let end = if let (Op::Control(Control::Jump(end)), _) = self.code[target as usize - 1] {
                    end
                } else {
                    target
                };
                // A branch in tail position never meets the other.
                let leaves = matches!(
                    self.code[target as usize - 1].0,
                    Op::TailCall(_) | Op::Control(Control::Return)
                );
                call.conditions.enter(trail, address, if leaves { u32::MAX } else { end }, top);
            }
            Op::Control(Control::Enter { given, .. }) => {
                arguments = call.stack.split_off(call.stack.len() - given as usize)
            }
            Op::Control(Control::Return) => result = top,
            _ => {}
        }
        let callee = self.stack.last().copied();
        self.session.trail = Some(trail);
        let stepped = self.step();
        let Some(trail) = self.session.trail.take() else { return stepped };

        let is_call = matches!(op, Op::Call(_) | Op::TailCall(_));
        let has_entered = self.stack.is_empty() && is_call;
        if has_entered {
            let way = trail.join(here, condition);
            let route = if self.frame == frame { trail.join(call.route, way) } else { way };
            let callee = Call { occasion: trail.join(call.occasion, way), route, ..Call::default() };
            let caller = core::mem::replace(&mut call, callee);
            self.follower
                .waiting
                .extend(self.frame.filter(|_| self.frame != frame).map(|waiting| (waiting, caller)));
        } else if self.frame != frame || matches!(op, Op::TailCall(_) | Op::Control(Control::Return)) {
            result = trail.join(result, call.route);
            call = frame.and_then(|frame| self.follower.waiting.get(&frame).cloned()).unwrap_or_default();
        } else if matches!(op, Op::SetLocal { .. } | Op::SetGlobal(_) | Op::Define(_) | Op::SetBuiltin(_)) {
            call.stack.pop();
        }
        if has_entered || matches!(op, Op::Control(Control::Enter { .. })) {
            // Unless a closure was called as it is, which argument became which variable is not known.
            let is_known = !is_call || callee.is_some_and(|callee| matches!(*self.object(callee), Object::Closure { lambda, .. } if !self.lambdas[lambda].rest));
            let all = if is_known { Origin::default() } else { trail.join_all(&arguments) };
            let Object::Scope { variables, .. } = &self.heap[self.scope] else { return stepped };
            for index in 0..variables.len() {
                trail.hold(
                    variable(self.scope, index as u32),
                    arguments.get(index).copied().filter(|_| is_known).unwrap_or(all),
                );
            }
        }
        call.stack.resize(self.stack.len(), result);
        (self.follower.running, self.session.trail) = (call, Some(trail));
        stepped
    }

    /// What the result of the call on top of the stack is owed to, if a primitive gives it.
    fn follow_call(&self, trail: &mut Trail, arguments: &[Origin], own: [Origin; 2]) -> Origin {
        let [operands @ .., callee] = &self.stack[self.stack.len() - arguments.len() - 1..] else {
            return own[0];
        };
        let given = [trail.join_all(arguments), trail.join_all(&own)];
        let given = trail.join_all(&given);
        if matches!(*callee, Value::Primitive(index) if self.primitives[index as usize].name.ends_with('!')) {
            operands
                .iter()
                .take(2)
                .filter_map(|&it| object(it))
                .take(1)
                .for_each(|changed| trail.mix_into(changed, given));
        }
        let changes =
            Vec::from_iter(operands.iter().filter_map(|&it| trail.held(object(it)?)).chain([given]));
        trail.join_all(&changes)
    }
}
