//! The statements of a block, with its phasers.

use super::Compiler;
use super::loops::LoopPhasers;
use super::units::Label;
use crate::heap::ObjectId;
use crate::vm::{Control, DescriptorId, HandlerKind, Initial, Op, Place, Result};
use alloc::format;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use syntax::ast::{Block, Body, Expr, ExprKind, Operator};

/// A block that is being compiled.
struct Open {
    /// What is hoisted to here runs on entry, after what is hoisted to `first`.
    entry: Label,
    first: Label,
    loop_phasers: Option<LoopPhasers>,
    /// Those of the loop's locals that have been given a phaser.
    filled: Vec<u32>,
    /// Locals that hold the code of its `CATCH` and `CONTROL`.
    catch: Option<u32>,
    control: Option<u32>,
    /// Locals that hold code to run on the way out, in order of declaration.
    leave: Vec<u32>,
}

/// The keyword and body of a phaser that belongs to the block around it.
fn block_phaser(statement: &Expr) -> Option<(&str, &Body)> {
    let ExprKind::Prefixed { keyword, body } = &statement.kind else { return None };
    let keywords = [
        "CATCH", "CONTROL", "ENTER", "LEAVE", "KEEP", "UNDO", "FIRST", "NEXT", "LAST", "PRE", "POST", "QUIT",
        "CLOSE",
    ];
    keywords.contains(&keyword.as_str()).then_some((keyword, body))
}

/// Whether a `when` with a block is, or is a part of, this statement.
fn succeeds(statement: &Expr) -> bool {
    match &statement.kind {
        ExprKind::When { body, .. } => matches!(body, Body::Block(_)),
        ExprKind::Parens(inner) | ExprKind::Infix { right: inner, .. } => succeeds(inner),
        ExprKind::Prefixed { keyword, body: Body::Statement(inner) } => keyword == "do" && succeeds(inner),
        ExprKind::Variables(declaration) => {
            matches!(&declaration.initializer, Some(syntax::ast::Initializer::Assign(value)) if succeeds(value))
        }
        _ => false,
    }
}

fn temporizes(statement: &Expr) -> bool {
    match &statement.kind {
        ExprKind::Prefix { operator, .. } => operator == "temp" || operator == "let",
        ExprKind::Infix { operator: Operator::Plain(_) | Operator::Assign(_), left, .. } => temporizes(left),
        ExprKind::If { branches, .. } => {
            matches!(&branches[0].body, Body::Statement(statement) if temporizes(statement))
        }
        ExprKind::Variables(declaration) => {
            declaration.traits.iter().any(|it| matches!(it.kind, syntax::ast::TraitKind::Will { .. }))
        }
        _ => false,
    }
}

impl Compiler<'_, '_> {
    /// A block that runs where it stands, in the frame of the code around it.
    pub(super) fn inline_block(&mut self, block: &Block, wanted: bool) -> Result<()> {
        self.refuse_placeholders(block)?;
        self.scoped(true, &mut |compiler| compiler.block_contents(block, wanted))
    }

    pub(super) fn refuse_placeholders(&mut self, block: &Block) -> Result<()> {
        let Some(name) = block.placeholders.iter().find(|name| self.lookup(name).is_none()) else {
            return Ok(());
        };
        let message = format!(
            "Placeholder variable '{name}' may not be used here because the surrounding block does not take a signature"
        );
        Err(self.error("X::Placeholder::Block", message, &[("placeholder", name)]))
    }

    /// Compiles a block's statements in the current scope. A `when` that matches leaves the block.
    pub(super) fn block_contents(&mut self, block: &Block, wanted: bool) -> Result<()> {
        let has_when = block.statements.iter().any(succeeds);
        if !has_when {
            return self.statements_with_phasers(block, wanted);
        }
        let (mark, start, end) = (self.mark(), self.label_here(), self.new_label());
        self.statements_with_phasers(block, true)?;
        self.handle(HandlerKind::Control(Control::Succeed, Symbol::EMPTY), start, end, mark);
        self.emit(Op::Label(end));
        if !wanted {
            self.emit(Op::Sink);
        }
        Ok(())
    }

    fn statements_with_phasers(&mut self, block: &Block, wanted: bool) -> Result<()> {
        self.predeclare_routines(&block.statements)?;
        let loop_phasers = self.loop_phasers.take();
        if block.statements.iter().any(|statement| block_phaser(statement).is_some() || temporizes(statement))
        {
            return self.guarded_statements(block, wanted, loop_phasers);
        }
        self.unit.reads_result = false;
        let Some((last, others)) = block.statements.split_last() else {
            self.emit_nil_if(wanted);
            return Ok(());
        };
        others.iter().try_for_each(|statement| self.statement(statement, false))?;
        self.block_statement(last, wanted)
    }

    /// A loop gives its list only after `do` or in brackets. As a block's last statement it gives `Nil`.
    fn block_statement(&mut self, statement: &Expr, wanted: bool) -> Result<()> {
        let is_loop = matches!(statement.kind, ExprKind::Loop(_));
        self.statement(statement, wanted && !is_loop)?;
        self.emit_nil_if(wanted && is_loop);
        Ok(())
    }

    #[inline(never)]
    fn guarded_statements(
        &mut self,
        block: &Block,
        wanted: bool,
        loop_phasers: Option<LoopPhasers>,
    ) -> Result<()> {
        let mark = self.mark();
        let mut open = Open {
            first: self.label_here(),
            entry: self.label_here(),
            loop_phasers,
            filled: Vec::new(),
            catch: None,
            control: None,
            leave: Vec::new(),
        };
        let reads_result = core::mem::take(&mut self.unit.reads_result);
        if block.statements.iter().any(temporizes) {
            self.restore_on_leave(&mut open)?;
        }
        // A phaser is a statement too. So if it is the last, the block gives `Nil`, or the value of an `ENTER`.
        let last = block.statements.len() - 1;
        self.unit.leave_depth += 1;
        for (index, statement) in block.statements.iter().enumerate() {
            // KEEP and UNDO need the block's value even if nothing else does.
            let is_needed = index == last && (wanted || !open.leave.is_empty());
            match block_phaser(statement) {
                Some(("ENTER", body)) if is_needed => {
                    let value = self.unit.new_local();
                    self.hoist(open.entry, |compiler| {
                        compiler.body(body, true).map(|()| compiler.emit(Op::Bind(Place::Local(value))))
                    })?;
                    self.emit(Op::Local(value));
                }
                Some((keyword, body)) => {
                    self.at(statement.span, |compiler| compiler.phaser(&mut open, keyword, body))?;
                    self.emit_nil_if(index == last);
                }
                None => {
                    self.block_statement(statement, is_needed)?;
                    self.emit_nil_if(index == last && !is_needed);
                }
            }
        }
        self.unit.leave_depth -= 1;
        if reads_result && !open.leave.is_empty() {
            self.emit(Op::Decontainerize);
        }

        let handled = self.new_label();
        for kind in
            [open.catch.map(HandlerKind::Catch), open.control.map(HandlerKind::Warning)].into_iter().flatten()
        {
            self.handle(kind, open.entry, handled, mark);
        }
        self.emit(Op::Label(handled));
        for local in open.leave.into_iter().rev() {
            self.handle(HandlerKind::Leave(local), open.entry, handled, mark);
            self.emit_all(&[Op::Duplicate, Op::Local(local)]);
            self.call_top(1);
            self.emit(Op::Pop);
        }
        if !wanted {
            self.emit(Op::Sink);
        }
        Ok(())
    }

    /// A phaser is compiled where it stands, so that it sees the variables above it, but is made
    /// ready when the block is entered.
    fn phaser(&mut self, open: &mut Open, keyword: &str, body: &Body) -> Result<()> {
        let (code, local) = match (keyword, open.loop_phasers) {
            ("ENTER", _) => return self.hoist(open.entry, |compiler| compiler.body(body, false)),
            ("PRE", _) => {
                return self.hoist(open.first, |compiler| {
                    compiler.condition(keyword, body).map(|()| compiler.emit(Op::Pop))
                });
            }
            ("POST", _) => {
                open.leave.insert(0, self.unit.new_local());
                (
                    self.code_with_argument(|compiler| {
                        compiler.bind_topic();
                        compiler.condition(keyword, body)
                    })?,
                    open.leave[0],
                )
            }
            // They belong to a `supply` or a `whenever`, which cannot run.
            ("QUIT" | "CLOSE", _) => return Ok(()),
            ("FIRST", None) => {
                return self.hoist(open.entry, |compiler| {
                    compiler.only_once(&mut |compiler| compiler.body(body, false))
                });
            }
            ("FIRST", Some(phasers)) => {
                return self.hoist(open.first, |compiler| compiler.first(phasers.is_first, body));
            }
            ("NEXT", Some(phasers)) => return self.loop_phaser(open, phasers.next, body, true),
            ("LAST", Some(phasers)) => return self.loop_phaser(open, phasers.last, body, false),
            ("CATCH" | "CONTROL", _) => {
                let text = if let Body::Block(block) = body { self.source_text(block.span) } else { None };
                if keyword == "CONTROL"
                    && text
                        .is_some_and(|text| text.matches("CX::").count() > text.matches("CX::Warn").count())
                {
                    return Err(self.vm.not_supported("catching control exceptions other than warnings"));
                }
                let slot = if keyword == "CATCH" { &mut open.catch } else { &mut open.control };
                let local = self.unit.new_local();
                if slot.replace(local).is_some() {
                    return Err(self.error(
                        "X::Phaser::Multiple",
                        format!("Only one {keyword} block is allowed"),
                        &[("block", keyword)],
                    ));
                }
                (self.handler_block(body)?, local)
            }
            ("LEAVE" | "KEEP" | "UNDO", _) => {
                open.leave.push(self.unit.new_local());
                (self.leave_block(keyword, body)?, open.leave[open.leave.len() - 1])
            }
            _ => {
                return Err(self
                    .vm
                    .not_supported(&format!("{keyword} outside the body of a loop statement")));
            }
        };
        self.make_ready(open.entry, code, local)
    }

    fn condition(&mut self, keyword: &str, body: &Body) -> Result<()> {
        self.body(body, true)?;
        self.emit_str(keyword);
        self.emit_str(
            &self
                .source_text(match body {
                    Body::Block(block) => block.span,
                    Body::Statement(statement) => statement.span,
                })
                .unwrap_or_default(),
        );
        self.call_setting("__check-condition", 3);
        Ok(())
    }

    fn make_ready(&mut self, entry: Label, code: ObjectId, local: u32) -> Result<()> {
        self.hoist(entry, |compiler| {
            compiler.emit_closure(code);
            compiler.emit(Op::Bind(Place::Local(local)));
            Ok(())
        })
    }

    /// Several `NEXT` or `LAST` blocks share their `local`.
    fn loop_phaser(&mut self, open: &mut Open, local: u32, body: &Body, runs_first: bool) -> Result<()> {
        let code = self.thunk(body)?;
        if !open.filled.contains(&local) {
            open.filled.push(local);
            return self.make_ready(open.entry, code, local);
        }
        self.hoist(open.entry, |compiler| {
            compiler.emit_closure(code);
            compiler.emit(Op::Local(local));
            if !runs_first {
                compiler.emit(Op::Swap);
            }
            compiler.call_setting("__one-after-another", 2);
            compiler.emit(Op::Bind(Place::Local(local)));
            Ok(())
        })
    }

    fn first(&mut self, is_first: u32, body: &Body) -> Result<()> {
        let end = self.new_label();
        self.emit_all(&[Op::Local(is_first), Op::JumpIf(false, end)]);
        self.body(body, false)?;
        self.emit(Op::Label(end));
        Ok(())
    }

    /// Code that takes an exception as its topic, and says whether a `when` or `default` took it.
    fn handler_block(&mut self, body: &Body) -> Result<ObjectId> {
        self.code_with_argument(|compiler| {
            compiler.bind_topic();
            let (start, handled) = (compiler.label_here(), compiler.new_label());
            match body {
                Body::Block(block) => compiler.statements_with_phasers(block, false)?,
                Body::Statement(statement) => compiler.statement(statement, false)?,
            }
            compiler.handle(HandlerKind::Control(Control::Succeed, Symbol::EMPTY), start, handled, None);
            compiler.emit_all(&[Op::Bool(false), Op::Return, Op::Label(handled), Op::Sink, Op::Bool(true)]);
            Ok(())
        })
    }

    fn leave_block(&mut self, keyword: &str, body: &Body) -> Result<ObjectId> {
        self.code_with_argument(|compiler| {
            let skipped = compiler.new_label();
            if keyword == "LEAVE" {
                compiler.emit(Op::Pop)
            } else {
                compiler.emit_all(&[Op::Defined, Op::JumpIf(keyword == "UNDO", skipped)])
            }
            compiler.body(body, false)?;
            compiler.emit_all(&[Op::Label(skipped), Op::Type(ty::NIL)]);
            Ok(())
        })
    }

    /// Declares the list in which `temp` and `let` save values, and puts those back on the way out.
    fn restore_on_leave(&mut self, open: &mut Open) -> Result<()> {
        let saved =
            self.declare("saved values", Initial::Array { class: ty::ARRAY, descriptor: DescriptorId::ANY });
        let code = self.code_with_argument(|compiler| {
            compiler.load(saved);
            compiler.call_setting("__restore", 2);
            Ok(())
        })?;
        let local = self.unit.new_local();
        open.leave.push(local);
        self.make_ready(open.entry, code, local)
    }

    /// What a statement without braces declares is in the scope around it.
    pub(super) fn thunk(&mut self, body: &Body) -> Result<ObjectId> {
        let outer = self.declaring_scope;
        self.code_unit(ty::BLOCK, false, |compiler| {
            if let Body::Statement(_) = body {
                compiler.declaring_scope = outer;
            }
            compiler.body(body, true)
        })
    }
}
