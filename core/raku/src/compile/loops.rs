//! `for`, `while`, `repeat` and `loop`, and the ways out of them.

use super::Compiler;
use super::units::Label;
use crate::vm::{Control, HandlerKind, Op, Place, Result};
use metamodel::{Symbol, ty};
use syntax::ast::{Body, Expr, ExprKind, Loop, LoopKind};

/// The locals through which a loop works with its body's phasers.
#[derive(Clone, Copy)]
pub(super) struct LoopPhasers {
    /// True during the first turn.
    pub is_first: u32,
    /// True until that has begun.
    is_fresh: u32,
    /// The code of `NEXT` and of `LAST`, once the body has been entered.
    pub next: u32,
    pub last: u32,
}

/// Where a loop's parts start, and what its body needs to know.
struct Layout {
    label: Symbol,
    mark: Option<u32>,
    next: Label,
    end: Label,
    /// The list of each turn's value, if the loop's value is wanted.
    results: Option<u32>,
    phasers: Option<LoopPhasers>,
}

fn has_loop_phasers(body: &Body) -> bool {
    let is_phaser = |statement: &Expr| matches!(&statement.kind, ExprKind::Prefixed { keyword, .. } if matches!(keyword.as_str(), "FIRST" | "NEXT" | "LAST"));
    matches!(body, Body::Block(block) if block.statements.iter().any(is_phaser))
}

impl Compiler<'_, '_> {
    pub(super) fn repetition(&mut self, repetition: &Loop, wanted: bool) -> Result<()> {
        let (iteration, top) = (self.unit.new_local(), self.new_label());
        self.unit.new_local();
        match &repetition.kind {
            LoopKind::For(source) => {
                self.expression(source)?;
                self.emit(Op::IterateStart(iteration));
            }
            LoopKind::CStyle { start: Some(start), .. } => self.statement(start, false)?,
            _ => {}
        }
        self.labels.extend(repetition.label.clone());
        let layout = self.start_loop(repetition, wanted);
        let present = self.new_label();
        if let LoopKind::While { repeat: true, .. } = repetition.kind {
            self.emit_all(&[Op::Type(ty::MU), Op::Jump(present)]);
        }
        self.emit(Op::Label(top));

        // Each way of deciding to go round leaves a value for the body.
        self.transparently_scoped(false, &mut |compiler| {
            compiler.loop_scopes.push(compiler.scope);
            match &repetition.kind {
                LoopKind::For(_) => {
                    compiler.emit_all(&[Op::IterateNext(iteration), Op::JumpIfPresent(present)])
                }
                LoopKind::While { condition, until, .. } => {
                    compiler.loop_condition(condition, !until, present)?
                }
                LoopKind::CStyle { condition: Some(condition), .. } => {
                    compiler.loop_condition(condition, true, present)?
                }
                LoopKind::CStyle { .. } => compiler.emit_all(&[Op::Bool(true), Op::Jump(present)]),
            }
            compiler.emit_all(&[Op::Jump(layout.end), Op::Label(present)]);
            compiler.loop_body(repetition, iteration, &layout)?;

            compiler.emit(Op::Label(layout.next));
            compiler.run_phaser(layout.phasers.map(|phasers| phasers.next));
            if let LoopKind::CStyle { step: Some(step), .. } = &repetition.kind {
                compiler.statement(step, false)?;
            }
            compiler.emit(Op::Loop(top));
            compiler.loop_scopes.pop();
            Ok(())
        })?;

        self.emit(Op::Label(layout.end));
        self.run_phaser(layout.phasers.map(|phasers| phasers.last));
        if let Some(results) = layout.results {
            self.emit(Op::Local(results));
        }
        Ok(())
    }

    fn start_loop(&mut self, repetition: &Loop, wanted: bool) -> Layout {
        let local_with = |compiler: &mut Self, op| {
            compiler.emit(op);
            compiler.set_aside()
        };
        let results = wanted.then(|| local_with(self, Op::List(0)));
        let phasers = has_loop_phasers(&repetition.body).then(|| LoopPhasers {
            is_first: local_with(self, Op::Bool(true)),
            is_fresh: local_with(self, Op::Bool(true)),
            next: local_with(self, Op::Absent),
            last: local_with(self, Op::Absent),
        });
        let label = self.vm.intern(repetition.label.as_deref().unwrap_or(""));
        Layout { label, mark: self.mark(), next: self.new_label(), end: self.new_label(), results, phasers }
    }

    fn loop_condition(&mut self, condition: &Expr, goes_on_if: bool, body: Label) -> Result<()> {
        self.untested(condition)?;
        self.emit_all(&[Op::Duplicate, Op::JumpIf(goes_on_if, body), Op::Pop]);
        Ok(())
    }

    fn loop_body(&mut self, repetition: &Loop, iteration: u32, layout: &Layout) -> Result<()> {
        let is_for = matches!(repetition.kind, LoopKind::For(_));
        let turn = |compiler: &mut Self, body: &mut dyn FnMut(&mut Self, bool) -> Result<()>| {
            let start = compiler.label_here();
            compiler.loop_phasers = layout.phasers;
            if let Some(LoopPhasers { is_first, is_fresh, .. }) = layout.phasers {
                compiler.emit_all(&[
                    Op::Local(is_fresh),
                    Op::Bind(Place::Local(is_first)),
                    Op::Bool(false),
                    Op::Bind(Place::Local(is_fresh)),
                ]);
            }
            body(compiler, layout.results.is_some())?;
            if let Some(results) = layout.results {
                // The list of a `for` has the very containers that its turns gave.
                if !is_for {
                    compiler.emit(Op::Decontainerize);
                }
                compiler.emit(Op::Collect(results));
            }
            compiler.loop_exits(start, layout);
            Ok(())
        };
        match &repetition.body {
            Body::Block(block) => self.scoped(false, &mut |compiler| {
                compiler.bind_block_parameters(block, is_for, &mut |compiler| {
                    compiler.emit(if is_for { Op::IterateNext(iteration) } else { Op::Absent })
                })?;
                turn(compiler, &mut |compiler, wanted| compiler.block_contents(block, wanted))
            }),
            Body::Statement(statement) => self.transparently_scoped(false, &mut |compiler| {
                if is_for {
                    compiler.bind_topic()
                } else {
                    compiler.emit(Op::Pop)
                }
                turn(compiler, &mut |compiler, wanted| compiler.statement(statement, wanted))
            }),
        }
    }

    /// One turn of a loop that has no block, label or value, as `nqp::while` has none.
    pub(super) fn plain_turn(&mut self, body: &[Expr], mark: Option<u32>, end: Label) -> Result<()> {
        let layout =
            Layout { label: Symbol::EMPTY, mark, next: self.new_label(), end, results: None, phasers: None };
        let start = self.label_here();
        body.iter().try_for_each(|statement| self.expression(statement).map(|()| self.emit(Op::Pop)))?;
        self.loop_exits(start, &layout);
        self.emit(Op::Label(layout.next));
        Ok(())
    }

    /// Adds the handlers of `next`, `last` and `redo` for the turn that began at `start`.
    fn loop_exits(&mut self, start: Label, layout: &Layout) {
        let exits = [
            (Control::Next, Op::Jump(layout.next)),
            (Control::Last, Op::Jump(layout.end)),
            (Control::Redo, Op::Loop(start)),
        ];
        let targets = exits.map(|(kind, _)| {
            let target = self.new_label();
            self.handle(HandlerKind::Control(kind, layout.label), start, target, layout.mark);
            target
        });
        self.emit(Op::Jump(layout.next));
        for (target, (_, jump)) in targets.into_iter().zip(exits) {
            // From 6.e on, `next` and `last` may have a value for the loop's list.
            let valued = self.new_label();
            self.emit_all(&[Op::Label(target), Op::JumpIfPresent(valued), jump, Op::Label(valued)]);
            match layout.results {
                Some(results) => self.emit(Op::Collect(results)),
                None if self.unit.is_library_gather => {
                    self.emit_all(&[Op::Take { internal: true, whole: false }, Op::Pop])
                }
                None => self.emit(Op::Pop),
            }
            self.emit(jump);
        }
    }

    fn run_phaser(&mut self, local: Option<u32>) {
        let Some(local) = local else { return };
        let (present, end) = (self.new_label(), self.new_label());
        self.emit_all(&[Op::Local(local), Op::JumpIfPresent(present), Op::Jump(end), Op::Label(present)]);
        self.call_top(0);
        self.emit_all(&[Op::Pop, Op::Label(end)]);
    }

    pub(super) fn loop_control(&mut self, keyword: &str, arguments: &[Expr]) -> Result<()> {
        let label = match arguments.first().map(|argument| &argument.kind) {
            None => "",
            Some(ExprKind::Name(name)) => &name.name,
            Some(ExprKind::Call { name, arguments }) if arguments.is_empty() => name,
            Some(_) if self.pragmas().revision >= metamodel::Revision::E && keyword != "redo" => "",
            Some(_) => {
                return Err(self
                    .vm
                    .not_supported(&alloc::format!("'{keyword}' with a label that is worked out")));
            }
        };
        match arguments.first().filter(|_| label.is_empty()) {
            Some(value) => self.expression(value)?,
            None => self.emit(Op::Absent),
        }
        let kind = match keyword {
            "next" => Control::Next,
            "last" => Control::Last,
            _ => Control::Redo,
        };
        let label = self.vm.intern(label);
        self.emit(Op::Control(kind, label));
        Ok(())
    }
}
