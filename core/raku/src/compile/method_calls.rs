//! Calls of methods, in each of their modes.

use super::Compiler;
use super::calls::MACROS;
use super::names::{Meaning, split_qualified};
use crate::vm::{Op, Result, Unwind};
use alloc::format;
use metamodel::ty;
use session::{File, Span};
use syntax::ast::{CallMode, ExprKind, MethodCall, MethodName};
use trace::TypeId;

impl Compiler<'_, '_> {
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
        if is_tested {
            self.tested_operand(&call.invocant)
        } else {
            self.macro_operand(name, &call.invocant)
        }?;
        // Rakudo ignores a hyper arrow before a metamethod or a macro, and asks the list itself.
        if !call.hyper || call.mode == CallMode::Meta || MACROS.contains(&name) {
            return self.dispatch(call, name);
        }
        let code = self.code_with_argument(|compiler| compiler.dispatch(call, name))?;
        self.emit_closure(code);
        if let MethodName::Code(routine) = &call.method
            && matches!(routine.kind, ExprKind::Variable(_))
        {
            self.expression(routine)?
        } else if name.is_empty() || call.mode != CallMode::Plain {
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
            (MethodName::Literal(_), None, _)
                if name == "fail" && call.mode == CallMode::Plain && call.arguments.is_empty() =>
            {
                let ordinary = self.new_label();
                self.emit(Op::Duplicate);
                self.call_setting("__fails-caller", 1);
                self.emit(Op::JumpIf(false, ordinary));
                self.return_failure()?;
                self.emit(Op::Label(ordinary));
                self.call_method(name, 1);
            }
            (MethodName::Literal(_), None, _) if name == "return-rw" => self.return_container()?,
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
            self.emit(Op::Assign { to_variable: false });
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
        let caller = self.packages.last().map(|package| self.vm.types.group_of(package.target));
        let owner = match self.constant(name)? {
            Some(owner) => self.vm.class_of(owner),
            None if self.vm.setting.is_core_name(name) => {
                return Err(self.untrusted(name, caller, method));
            }
            None => return Err(self.undeclared(name)),
        };
        if caller == Some(owner) {
            return Ok(self.lookup("$?CLASS").map_or(Meaning::Value(owner.into()), Meaning::Variable));
        }
        if self.file == File::Library
            || caller.is_some_and(|caller| self.vm.types[owner].trustees().contains(&caller))
        {
            return Ok(Meaning::Value(owner.into()));
        }
        Err(self.untrusted(&self.vm.types[owner].name().clone(), caller, method))
    }

    fn untrusted(&mut self, owner: &str, caller: Option<TypeId>, method: &str) -> Unwind {
        let caller = caller.map_or_else(|| "GLOBAL".into(), |caller| self.vm.types[caller].name().clone());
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
