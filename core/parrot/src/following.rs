//! Follows values through instructions, for a question about a line of output.

use crate::code::{Instruction, Op, Operand};
use crate::value::Value;
use crate::vm::{Result, Vm};
use alloc::{vec, vec::Vec};
use session::trail::{Conditions, Origin, Trail};

/// What is known of one frame.
#[derive(Default)]
pub(crate) struct Call {
    registers: Vec<Origin>,
    /// The arguments or results that are on their way.
    passed: Vec<Origin>,
    /// The calls and branches that led here, and the latest call that it has made.
    occasion: Origin,
    calling: Origin,
    conditions: Conditions,
}

impl Vm<'_, '_> {
    /// Runs one instruction, as `execute` does.
    #[cold]
    pub(super) fn execute_followed(&mut self, instruction: &Instruction) -> Result<Option<Vec<Value>>> {
        self.session.tick()?;
        let depth = self.frames.len() - 1;
        let address = self.frame().next as u32 - 1;
        let Some(trail) = self.session.trail.take_if(|trail| trail.is_following()) else {
            return self.execute(instruction);
        };
        self.followed.truncate(depth + usize::from(address > 0));
        while self.followed.len() <= depth {
            let entered = self.entered_call(trail);
            self.followed.push(entered);
        }
        let (call, registers) = (&mut self.followed[depth], &self.frames[depth].registers);
        let Instruction { op, operands, .. } = instruction;
        let register = |operand: &Operand| {
            if let Operand::Register(register) = *operand { Some(register) } else { None }
        };
        let pmc = |register: usize| {
            if let Value::Pmc(pmc) = registers[register] { Some((0, pmc.0, 0)) } else { None }
        };
        let mut origin = |register| {
            trail.join(
                call.registers[register],
                pmc(register).and_then(|cell| trail.held(cell)).unwrap_or_default(),
            )
        };
        let given: Vec<Origin> =
            operands.iter().map(|it| register(it).map(&mut origin).unwrap_or_default()).collect();
        let target = operands.first().and_then(register);
        let changed = target.and_then(pmc).filter(|_| {
            let read = |operand: &Operand| match operand {
                Operand::Register(register) => registers[*register].clone(),
                Operand::Constant(value) => value.clone(),
            };
            crate::execute::in_place_entry(*op, &Vec::from_iter(operands.iter().skip(1).map(read))).is_some()
        });
        let reads_first = changed.is_some()
            || !writes_first(*op)
            || matches!((op, operands.len()), (Op::Step(_), _) | (Op::Math(_), 2));
        let (here, condition) = (trail.here(), call.conditions.at(address));
        let inputs = trail.join_all(given.get(usize::from(!reads_first)..).unwrap_or_default());
        let made = trail.join_all(&[here, condition, inputs]);
        call.calling = trail.join(here, condition);
        trail.printing = trail.join(made, call.occasion);
        match (op, operands.last()) {
            (Op::SetArguments, _) => call.passed = given,
            // A sub of the program's puts its own results in the place of these.
            (Op::Invoke | Op::CallMethod, _) => {
                let all = trail.join_all(&call.passed);
                call.passed.push(trail.join(all, made));
            }
            (Op::GetResults, _) => {
                let last = call.passed.last().copied().unwrap_or(made);
                operands.iter().filter_map(register).for_each(|register| call.registers[register] = last);
            }
            (Op::Return, _) if depth > 0 => {
                let caller = &mut self.followed[depth - 1];
                caller.passed = vec![trail.join_all(&[inputs, condition, caller.calling])];
                trail.printing = trail.join(trail.printing, caller.passed[0]);
            }
            (Op::If(_) | Op::IfNull(_) | Op::IfCompare(_), Some(Operand::Constant(label))) => {
                let (code, target) = (&self.frames[depth].sub.code, label.int() as usize);
                let jump =
                    target.checked_sub(1).map(|before| &code[before]).filter(|before| before.op == Op::Goto);
                let end = match jump.and_then(|jump| jump.operands.last()) {
                    Some(Operand::Constant(end)) => target.max(end.int() as usize),
                    _ => target,
                };
                call.conditions.enter(trail, address, end as u32, made);
            }
            _ => {}
        }
        let overridden = core::mem::take(&mut self.followed[depth].passed);
        let is_passing =
            matches!(op, Op::SetArguments | Op::Invoke | Op::CallMethod | Op::MakeKey | Op::FindSub);
        self.followed[depth].passed = if is_passing { overridden } else { Vec::new() };
        self.session.trail = Some(trail);
        let executed = self.execute(instruction);
        if let (Some(trail), Some(call)) = (&mut self.session.trail, self.followed.get_mut(depth)) {
            // An override of a vtable entry may have run.
            let returned = if is_passing { Origin::default() } else { trail.join_all(&call.passed) };
            let made = trail.join(made, returned);
            match (changed, target) {
                (Some(cell), _) => trail.mix_into(cell, made),
                (_, Some(register)) if writes_first(*op) => call.registers[register] = made,
                _ => {}
            }
        }
        executed
    }

    fn entered_call(&mut self, trail: &mut Trail) -> Call {
        let sub = self.frames[self.followed.len()].sub;
        let mut call = Call { registers: vec![Origin::default(); sub.registers.len()], ..Call::default() };
        if let Some(caller) = self.followed.last() {
            call.occasion = trail.join(caller.occasion, caller.calling);
            for (index, &register) in sub.parameters.iter().enumerate() {
                call.registers[register] = caller.passed.get(index).copied().unwrap_or(trail.printing);
            }
        }
        call
    }
}

fn writes_first(op: Op) -> bool {
    use Op::*;
    !matches!(
        op,
        Do(_)
            | Print { .. }
            | Goto
            | If(_)
            | IfNull(_)
            | IfCompare(_)
            | PushHandler
            | PopHandler
            | Die
            | SetArguments
            | GetResults
            | Invoke
            | CallMethod
            | Return
    )
}
