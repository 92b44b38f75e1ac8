//! Arguments, calls of routines, and the words that only look like calls.

use super::Compiler;
use crate::vm::{ArgumentKind, Control, Op, Result, Site};
use alloc::format;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use session::File;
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
            if self.vm.program.has_native_candidates && self.is_native(argument) {
                self.call_setting("__as-native", 1);
            }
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

    /// Whether Rakudo would have this as a native value, which matters to dispatch.
    fn is_native(&self, argument: &Expr) -> bool {
        match &argument.kind {
            ExprKind::Number(_) | ExprKind::Str(_) => self.file != File::Library,
            ExprKind::Variable(name) => self
                .lookup(name)
                .and_then(|it| self.vm.program.variables[it].bound_type)
                .is_some_and(|it| self.vm.types[it].native_box().is_some()),
            ExprKind::Parens(inner) | ExprKind::Prefix { operand: inner, .. } => self.is_native(inner),
            ExprKind::Infix { left, right, .. } => {
                self.is_native(left)
                    && self.is_native(right)
                    && [left, right].iter().any(|it| !matches!(it.kind, ExprKind::Number(_)))
            }
            _ => false,
        }
    }

    /// In Rakudo an untyped parameter has a container of its own, which cannot be assigned to. Here it gets one where that shows.
    pub(super) fn read_only_operand(&mut self, operand: &Expr) -> Result<()> {
        self.operand(operand)?;
        if let ExprKind::Variable(name) = &operand.kind
            && name.starts_with('$')
            && self
                .lookup(name)
                .map(|it| &self.vm.program.variables[it])
                .is_some_and(|it| !it.rebindable && it.constant.is_none())
        {
            self.call_setting("__read-only", 1);
        }
        Ok(())
    }

    pub(super) fn macro_operand(&mut self, name: &str, operand: &Expr) -> Result<()> {
        let is_bare = || matches!(&operand.kind, ExprKind::Variable(name) if self.lookup(name).is_some_and(|it| self.vm.program.variables[it].is_bare));
        if name == "VAR" && !is_bare() { self.read_only_operand(operand) } else { self.operand(operand) }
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
        if name.starts_with("nqp::") && !self.pragmas().nqp && self.file != File::Library {
            return Err(self.undeclared(&routine));
        }
        if let Some(op) = name.strip_prefix("nqp::")
            && self.low_level_form(op, arguments)?
        {
            return Ok(());
        }
        let is_bare = arguments.is_empty() && self.span.end as usize - self.span.start as usize == name.len();
        if is_bare && ["say", "put", "print"].contains(&name) && self.lookup(&routine).is_none() {
            let report = session::Diagnostic::error(format!("Unsupported use of bare \"{name}\""))
                .with_hint(format!("write .{name} for $_, or {name}() for nothing"));
            return Err(self.error_reported("X::Obsolete", report, &[("old", name)]));
        }
        // The parser takes a name for a routine's if it cannot see that it is a term's.
        let meaning = self.resolve(&routine)?;
        if meaning.is_none() {
            let term = format!("&term:<{name}>");
            if self.resolve(&term)?.is_some() {
                return self.named_call(&term[1..], arguments);
            }
            if name.starts_with("nqp::") {
                self.vm.refuse_if_core(&routine)?;
            }
            if self.resolve(name)?.is_some()
                || self.required.iter().any(|required| required == name)
                || (name.contains("::")
                    && name.rsplit("::").next().is_some_and(|last| last.starts_with(char::is_uppercase)))
            {
                self.load_name(name)?;
                return if arguments.is_empty() { Ok(()) } else { self.invoke_top(arguments) };
            }
            self.vm.refuse_if_core(&term)?;
            self.vm
                .refuse_if_core(name)
                .or_else(|unwind| if self.file == File::Library { Ok(()) } else { Err(unwind) })?;
        }
        if name == "new"
            && meaning.is_none()
            && let [Expr { kind: ExprKind::Name(class), .. }] = arguments
        {
            let report = session::Diagnostic::error(format!(
                "Unsupported use of 'new {}' to construct an object",
                class.name
            ))
            .with_hint(format!("call the method, as in {}.new", class.name));
            return Err(self.error_reported("X::Obsolete", report, &[("old", "C++ constructor syntax")]));
        }
        let site = self.arguments(arguments, 0)?;
        self.load_name(&routine)?;
        self.emit(Op::Call(site));
        self.note_call(&routine, arguments)
    }

    /// Compiles a word that needs to know where it stands, and says whether this is one.
    #[inline(never)]
    fn special_form(&mut self, name: &str, arguments: &[Expr]) -> Result<bool> {
        let in_setting = self.file == File::Library;
        match name {
            "make" if arguments.len() == 1 => {
                self.load_implicit("$/")?;
                self.expression(&arguments[0])?;
                self.call_setting("__make", 2);
            }
            "return"
                if !arguments.is_empty()
                    && let Some(constant) = self.unit.constant_result
                    && !matches!(&arguments[0].kind, ExprKind::Name(it) if it.name == "Nil") =>
            {
                if self.scope != self.routine_scope {
                    return Err(self
                        .vm
                        .not_supported("returning a value in place of the signature's constant"));
                }
                let message = format!(
                    "No return arguments allowed when return value {} is already specified in the signature",
                    self.vm.show(constant)
                );
                return Err(self.error("X::Comp::AdHoc", message, &[]));
            }
            "return" | "return-rw" => {
                self.one_value(arguments)?;
                if name == "return" { self.return_top() } else { self.return_container() }?;
            }
            "die" if arguments.is_empty() && !in_setting => {
                self.last_error_or("Died")?;
                self.call_setting("die", 1);
            }
            "fail" if arguments.is_empty() && !in_setting => {
                self.last_error_or("Failed")?;
                self.call_setting("__exception", 1);
                self.return_failure()?;
            }
            "fail" => {
                let site = self.arguments(arguments, 0)?;
                self.call_setting_at("__exception", site);
                self.return_failure()?;
            }
            "nextsame" | "nextwith" => {
                let site = self.arguments(arguments, 0)?;
                self.call_setting_at(&alloc::format!("__{name}"), site);
                self.return_container()?;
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
            _ if MACROS.contains(&name) && arguments.len() == 1 => {
                self.macro_operand(name, &arguments[0])?;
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
            1 if flattened(&arguments[0]).is_none() => {}
            1 => self.call_setting("__unslipped", 1),
            count => self.emit(Op::List(count as u32)),
        }
        Ok(())
    }

    fn last_error_or(&mut self, message: &str) -> Result<()> {
        let is_set = self.new_label();
        self.load_implicit("$!")?;
        self.emit_all(&[Op::JumpIfConcrete(is_set), Op::Pop]);
        self.emit_str(message);
        self.emit(Op::Label(is_set));
        Ok(())
    }

    fn eval(&mut self, arguments: &[Expr]) -> Result<()> {
        let is_literal =
            arguments.first().is_none_or(|text| matches!(text.kind, ExprKind::Str(_) | ExprKind::Word(_)));
        let pragmas = self.pragmas();
        if !is_literal && !pragmas.see_no_eval && !pragmas.test && self.file != File::Library {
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
