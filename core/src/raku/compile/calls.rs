//! Calls of routines and methods, and the words that only look like calls.

use super::names::{Meaning, split_qualified};
use super::{Compiler, Origin};
use crate::Span;
use crate::raku::metamodel::ty;
use crate::raku::symbol::Symbol;
use crate::raku::syntax::ast::{CallMode, Expr, ExprKind, MethodCall, MethodName};
use crate::raku::vm::{ArgumentKind, Control, Op, Result, Site, Unwind, Vm};
use crate::trace::TypeId;
use alloc::{format, vec::Vec};

/// Method-like words that no class can override.
const MACROS: &[&str] = &["WHAT", "HOW", "WHO", "VAR", "DEFINITE", "REPR"];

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

    fn unguarded_eval(&mut self, arguments: &[Expr]) -> Result<()> {
        self.emit_full_context()?;
        let site = self.arguments(arguments, 1)?;
        self.call_setting_at("__eval", site);
        Ok(())
    }

    pub(super) fn method_call(&mut self, call: &MethodCall) -> Result<()> {
        let name = if let MethodName::Literal(name) = &call.method { name.as_str() } else { "" };
        if name == "EVAL" && call.mode == CallMode::Plain {
            return self.unguarded_eval(core::slice::from_ref(&call.invocant));
        }
        if matches!(&call.invocant.kind, ExprKind::Name(_)) && call.invocant.span.end == call.name_span.start
        {
            let written = Span { end: call.name_span.end, ..call.invocant.span };
            self.check_self_call(
                self.source.get(written.start as usize..written.end as usize).unwrap_or(name),
            )?;
        }
        if let (true, Some(mode)) = (
            MACROS.contains(&name),
            match call.mode {
                CallMode::Maybe => Some('?'),
                CallMode::All => Some('*'),
                CallMode::AtLeastOne => Some('+'),
                _ => None,
            },
        ) {
            return Err(self.error(
                "X::Comp::AdHoc",
                format!("Cannot use .{mode} on a non-identifier method call"),
                &[],
            ));
        }
        let is_tested = matches!(name, "defined" | "so" | "not" | "Bool");
        if is_tested { self.tested_operand(&call.invocant) } else { self.operand(&call.invocant) }?;
        // Rakudo ignores a hyper arrow before a metamethod or a macro, and asks the list itself.
        if !call.hyper || call.mode == CallMode::Meta || MACROS.contains(&name) {
            return self.dispatch(call, name);
        }
        let code = self.code_with_argument(|compiler| compiler.dispatch(call, name))?;
        self.emit_closure(code);
        if name.is_empty() || call.mode != CallMode::Plain {
            self.emit(Op::Type(ty::NIL))
        } else {
            self.emit_str(name)
        }
        self.call_setting("__hyper-call", 3);
        Ok(())
    }

    /// Makes the call on the invocant that is on top of the stack. `name` is empty unless it is literal.
    #[inline(never)]
    fn dispatch(&mut self, call: &MethodCall, name: &str) -> Result<()> {
        match call.mode {
            CallMode::Assign => self.emit(Op::Duplicate),
            CallMode::Meta => {
                self.emit_all(&[Op::Fetch, Op::Duplicate]);
                self.call_setting("__HOW", 1);
                self.emit(Op::Swap);
            }
            CallMode::Private => return self.private_call(call, name),
            _ => {}
        }
        let leading = 1 + u32::from(call.mode == CallMode::Meta);
        let helper = match call.mode {
            CallMode::Maybe => Some("__call-maybe"),
            CallMode::All => Some("__call-all"),
            CallMode::AtLeastOne => Some("__call-at-least-one"),
            _ => None,
        };
        match (&call.method, helper, split_qualified(name)) {
            (MethodName::Code(code), ..) => {
                self.expression(code)?;
                let code = self.set_aside();
                let site = self.arguments(&call.arguments, leading)?;
                self.emit_all(&[Op::Local(code), Op::Call(site)]);
            }
            (_, None, Some((qualifier, method))) => {
                self.load_name(qualifier)?;
                self.emit_dispatch_context()?;
                self.emit_str(&method);
                self.call_helper("__call-qualified", call, leading + 3)?;
            }
            (MethodName::Literal(_), None, _) if MACROS.contains(&name) && call.mode != CallMode::Meta => {
                if !call.arguments.is_empty() {
                    return Err(self.error(
                        "X::Syntax::Argument::MOPMacro",
                        format!("Cannot give arguments to {name}"),
                        &[("macro", name)],
                    ));
                }
                self.call_setting(&format!("__{name}"), 1);
            }
            (MethodName::Literal(_), None, _) if name == "return" => self.return_top()?,
            (MethodName::Literal(_), None, _) => {
                let (site, name) = (self.arguments(&call.arguments, leading)?, self.vm.intern(name));
                self.emit(Op::CallMethod(name, site));
            }
            _ => {
                // The name goes right after the invocant, which for a metamethod is the HOW.
                let object = (call.mode == CallMode::Meta).then(|| self.set_aside());
                self.method_name(call, name)?;
                if let Some(object) = object {
                    self.emit(Op::Local(object));
                }
                self.call_helper(helper.unwrap_or("__call-named"), call, leading + 1)?;
            }
        }
        if call.mode == CallMode::Assign {
            self.emit(Op::Assign);
        }
        Ok(())
    }

    fn method_name(&mut self, call: &MethodCall, literal: &str) -> Result<()> {
        match &call.method {
            MethodName::Quoted(name) => self.expression(name)?,
            _ => self.emit_str(literal),
        }
        Ok(())
    }

    fn call_helper(&mut self, helper: &str, call: &MethodCall, leading: u32) -> Result<()> {
        let site = self.arguments(&call.arguments, leading)?;
        self.call_setting_at(helper, site);
        Ok(())
    }

    /// The concretization or class whose code this is, from which a qualified call looks for a role.
    fn emit_dispatch_context(&mut self) -> Result<()> {
        match self.lookup(if self.in_role() { "$?CONCRETIZATION" } else { "$?CLASS" }) {
            Some(context) => self.load(context),
            None => self.emit(Op::Type(ty::MU)),
        }
        Ok(())
    }

    fn private_call(&mut self, call: &MethodCall, name: &str) -> Result<()> {
        let (owner, method) = match split_qualified(name) {
            Some((owner, method)) => (self.trusted_owner(owner, &method)?, method),
            None => {
                let Some(class) = self.lookup("$?CLASS") else {
                    let message = format!(
                        "Private method call to {name} must be fully qualified with the package containing the method"
                    );
                    return Err(self.error("X::Method::Private::Unqualified", message, &[("method", name)]));
                };
                let symbol = self.vm.intern(name);
                if let Some(package) = self.packages.last_mut().filter(|_| !name.is_empty()) {
                    package.private_calls.push((symbol, call.name_span));
                }
                (Meaning::Variable(class), name.into())
            }
        };
        if name.is_empty() {
            self.load_meaning(owner);
            self.method_name(call, name)?;
            return self.call_helper("__call-private", call, 3);
        }
        let (site, method) = (self.arguments(&call.arguments, 1)?, self.vm.intern(&method));
        self.load_meaning(owner);
        self.emit(Op::CallPrivate(method, site));
        Ok(())
    }

    fn trusted_owner(&mut self, name: &str, method: &str) -> Result<Meaning> {
        let caller = self.packages.last().map(|package| self.vm.group_of(package.target));
        let owner = match self.constant(name)? {
            Some(owner) => self.vm.class_of(owner),
            None if Vm::is_core_term(name) => {
                return Err(self.untrusted(name, caller, method));
            }
            None => return Err(self.undeclared(name)),
        };
        if caller == Some(owner) {
            return Ok(self.lookup("$?CLASS").map_or(Meaning::Value(owner.into()), Meaning::Variable));
        }
        if self.origin == Origin::Setting
            || caller.is_some_and(|caller| self.vm.types[owner].trusts.contains(&caller))
        {
            return Ok(Meaning::Value(owner.into()));
        }
        Err(self.untrusted(&self.vm.types[owner].name.clone(), caller, method))
    }

    fn untrusted(&mut self, owner: &str, caller: Option<TypeId>, method: &str) -> Unwind {
        let caller = caller.map_or_else(|| "GLOBAL".into(), |caller| self.vm.types[caller].name.clone());
        let message = format!(
            "Cannot call private method '{method}' on package '{owner}' because it does not trust the '{caller}' package."
        );
        self.error(
            "X::Method::Private::Permission",
            message,
            &[("method", method), ("source-package", owner), ("calling-package", &caller)],
        )
    }
}
