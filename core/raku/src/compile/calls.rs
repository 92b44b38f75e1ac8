//! Arguments, calls of routines, and the words that only look like calls.

use super::{Compiler, Origin};
use crate::metamodel::ty;
use crate::symbol::Symbol;
use crate::vm::{ArgumentKind, Control, Op, Result, Site};
use alloc::{format, vec::Vec};
use syntax::ast::{Expr, ExprKind};

/// Method-like words that no class can override.
pub(super) const MACROS: &[&str] = &["WHAT", "HOW", "WHO", "VAR", "DEFINITE", "REPR"];

fn flattened(argument: &Expr) -> Option<&Expr> {
    match &argument.kind {
        ExprKind::Prefix { operator, operand } if operator == "|" && !super::whatever::curries(argument) => {
            Some(operand)
        }
        _ => None,
    }
}

impl Compiler<'_, '_> {
    /// Emits arguments after the `leading` ones that are on the stack already.
    pub(super) fn arguments(&mut self, arguments: &[Expr], leading: u32) -> Result<Site> {
        if arguments.iter().any(|argument| flattened(argument).is_some()) {
            self.capture(arguments, leading)?;
            return Ok(Site::CAPTURE);
        }
        let mut positional = leading;
        for argument in arguments.iter().filter(|argument| !matches!(argument.kind, ExprKind::Pair { .. })) {
            self.expression(argument)?;
            positional += 1;
        }
        let mut names = Vec::new();
        for argument in arguments {
            if let ExprKind::Pair { key, value } = &argument.kind {
                self.expression(value)?;
                names.push(self.vm.intern(key));
            }
        }
        Ok(Site { positional, names: self.vm.intern_names(&names) })
    }

    pub(super) fn capture(&mut self, arguments: &[Expr], leading: u32) -> Result<()> {
        let mut kinds = alloc::vec![ArgumentKind::Positional; leading as usize];
        for argument in arguments {
            let (kind, value) = match (&argument.kind, flattened(argument)) {
                (ExprKind::Pair { key, value }, _) => (ArgumentKind::Named(self.vm.intern(key)), &**value),
                (_, Some(operand)) => (ArgumentKind::Flattened, operand),
                _ => (ArgumentKind::Positional, argument),
            };
            self.expression(value)?;
            if let ArgumentKind::Flattened = kind {
                self.emit(Op::Reify);
            }
            kinds.push(kind);
        }
        self.vm.program.argument_kinds.push(kinds.into());
        self.emit(Op::Capture(self.vm.program.argument_kinds.len() as u32 - 1));
        Ok(())
    }

    pub(super) fn invocation(&mut self, callee: &Expr, arguments: &[Expr]) -> Result<()> {
        self.expression(callee)?;
        self.invoke_top(arguments)
    }

    /// Calls the value on top of the stack.
    pub(super) fn invoke_top(&mut self, arguments: &[Expr]) -> Result<()> {
        let callee = self.set_aside();
        let site = self.arguments(arguments, 0)?;
        self.emit_all(&[Op::Local(callee), Op::Call(site)]);
        Ok(())
    }

    pub(super) fn named_call(&mut self, name: &str, arguments: &[Expr]) -> Result<()> {
        let routine = format!("&{name}");
        if self.lookup(&routine).is_none() && self.special_form(name, arguments)? {
            return Ok(());
        }
        if name.starts_with("nqp::") && !self.vm.program.pragmas.nqp && self.origin != Origin::Setting {
            return Err(self.undeclared(&routine));
        }
        // The parser takes a name for a routine's if it cannot see that it is a term's.
        let meaning = self.resolve(&routine)?;
        if meaning.is_none() {
            let term = format!("&term:<{name}>");
            if self.lookup(&term).is_some() {
                return self.named_call(&term[1..], arguments);
            }
            if self.resolve(name)?.is_some()
                || (name.contains("::")
                    && name.rsplit("::").next().is_some_and(|last| last.starts_with(char::is_uppercase)))
            {
                self.load_name(name)?;
                return if arguments.is_empty() { Ok(()) } else { self.invoke_top(arguments) };
            }
            self.vm
                .refuse_if_core(name)
                .or_else(|unwind| if self.origin == Origin::Setting { Ok(()) } else { Err(unwind) })?;
        }
        let site = self.arguments(arguments, 0)?;
        self.load_name(&routine)?;
        self.emit(Op::Call(site));
        self.note_call(&routine, arguments)
    }

    /// Compiles a word that needs to know where it stands, and says whether this is one.
    #[inline(never)]
    fn special_form(&mut self, name: &str, arguments: &[Expr]) -> Result<bool> {
        let in_setting = self.origin == Origin::Setting;
        match name {
            "return" | "return-rw" => {
                self.one_value(arguments)?;
                if name == "return" { self.return_top() } else { self.return_container() }?;
            }
            "fail" => {
                let site = self.arguments(arguments, 0)?;
                self.call_setting_at("__exception", site);
                self.return_failure()?;
            }
            "nextsame" | "nextwith" => {
                let site = self.arguments(arguments, 0)?;
                self.call_setting_at(&name.replace("next", "call"), site);
                self.return_top()?;
            }
            "take" | "take-rw" | "__emit" | "__emit-whole" if !name.starts_with("__") || in_setting => {
                self.one_value(arguments)?;
                if name == "take" {
                    self.emit(Op::Decontainerize);
                }
                self.emit(Op::Take { internal: name.starts_with("__"), whole: name == "__emit-whole" });
            }
            "__gather" if in_setting => {
                let [Expr { kind: ExprKind::Closure(block), .. }] = arguments else { return Ok(false) };
                self.gather(&mut |compiler| compiler.block_contents(block, false), true)?;
            }
            "next" | "last" | "redo" => self.loop_control(name, arguments)?,
            "succeed" | "proceed" => {
                self.one_value(arguments)?;
                self.emit(Op::Control(
                    if name == "succeed" { Control::Succeed } else { Control::Proceed },
                    Symbol::EMPTY,
                ));
            }
            "EVAL" => self.eval(arguments)?,
            "import" => self.import(arguments)?,
            "require" | "need" => return Err(self.vm.not_supported(&format!("'{name}'"))),
            _ if MACROS.contains(&name) && arguments.len() == 1 => {
                self.expression(&arguments[0])?;
                self.call_setting(&format!("__{name}"), 1);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// `Nil` for no arguments, and a list for several.
    fn one_value(&mut self, arguments: &[Expr]) -> Result<()> {
        arguments.iter().try_for_each(|argument| self.expression(argument))?;
        match arguments.len() {
            0 => self.emit(Op::Type(ty::NIL)),
            1 => {}
            count => self.emit(Op::List(count as u32)),
        }
        Ok(())
    }

    fn eval(&mut self, arguments: &[Expr]) -> Result<()> {
        let is_literal =
            arguments.first().is_none_or(|text| matches!(text.kind, ExprKind::Str(_) | ExprKind::Word(_)));
        let pragmas = self.vm.program.pragmas;
        if !is_literal && !pragmas.see_no_eval && !pragmas.test && self.origin != Origin::Setting {
            let message = "EVAL is a very dangerous function!!! (use the MONKEY-SEE-NO-EVAL pragma to override this error)";
            return Err(self.error("X::SecurityPolicy::Eval", message.into(), &[]));
        }
        self.unguarded_eval(arguments)
    }

    pub(super) fn unguarded_eval(&mut self, arguments: &[Expr]) -> Result<()> {
        self.emit_full_context()?;
        let site = self.arguments(arguments, 1)?;
        self.call_setting_at("__eval", site);
        Ok(())
    }
}
