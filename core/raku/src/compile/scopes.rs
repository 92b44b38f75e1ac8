//! Opening scopes, and declaring and using their variables.

use super::Compiler;
use crate::heap::Value;
use crate::vm::{Initial, Op, Place, Result, Scope, ScopeId, Variable, VariableId};
use alloc::format;
use metamodel::Symbol;

impl Compiler<'_, '_> {
    /// Runs `compile` in a new scope. That is taken to run once only if `runs_once`, and the scope around it does.
    pub(super) fn scoped(
        &mut self,
        runs_once: bool,
        compile: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let outer = (self.scope, self.declaring_scope);
        let runs_once = runs_once && self.vm.program.scopes[self.scope].runs_once;
        let package = self.packages.last().map(|package| package.target);
        let scope = self.vm.program.scopes.push(Scope {
            parent: Some(self.scope),
            runs_once,
            package,
            pragmas: self.pragmas(),
            ..Scope::default()
        });
        (self.scope, self.declaring_scope) = (scope, scope);
        let start = self.label_here();
        self.emit(Op::Enter(scope));
        let compiled = compile(self);
        let end = self.label_here();
        self.unit.scopes.push((scope, start, end));
        (self.scope, self.declaring_scope) = outer;
        compiled
    }

    /// Like [`Compiler::scoped`], but what `compile` declares with `my` goes in the scope around it.
    pub(super) fn transparently_scoped(
        &mut self,
        runs_once: bool,
        compile: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let declaring_scope = self.declaring_scope;
        self.scoped(runs_once, &mut |compiler| {
            compiler.declaring_scope = declaring_scope;
            compile(compiler)
        })
    }

    pub(super) fn declare(&mut self, name: &str, initial: Initial) -> VariableId {
        self.declare_in(self.declaring_scope, name, initial)
    }

    pub(super) fn declare_in(&mut self, scope: ScopeId, name: &str, initial: Initial) -> VariableId {
        let span = self.place(self.span);
        let mut units = [&mut self.unit].into_iter().chain(self.outer_units.iter_mut().rev());
        let local = units.find(|unit| unit.first_scope.0 <= scope.0).map_or(0, |unit| unit.new_local());
        let variable = Variable {
            scope,
            initial,
            constant: None,
            generic: None,
            local,
            index: None,
            bound_type: None,
            is_bare: false,
            rebindable: true,
            used: false,
            span,
        };
        let (name, variable) = (self.vm.intern(name), self.vm.program.variables.push(variable));
        if let Some(shadowed) = self.vm.program.scopes[scope].variables.insert(name, variable) {
            let hidden = self.vm.intern(&format!("shadowed {}", shadowed.0));
            self.vm.program.scopes[scope].variables.insert(hidden, shadowed);
        }
        variable
    }

    /// A variable that the program cannot name.
    pub(super) fn declare_hidden(&mut self, scope: ScopeId, initial: Initial) -> VariableId {
        self.declare_in(scope, &format!("hidden {}", self.vm.program.variables.len()), initial)
    }

    pub(super) fn declare_constant(&mut self, name: &str, value: Value) -> VariableId {
        if !matches!(value, Value::Type(_)) {
            self.vm.keep(value);
        }
        let variable = self.declare(name, Initial::Unbound);
        self.vm.program.variables[variable].constant = Some(value);
        self.vm.program.variables[variable].rebindable = false;
        variable
    }

    /// Binds `$_` in the current scope to the value on top of the stack.
    pub(super) fn bind_topic(&mut self) {
        let topic = self.declare_in(self.scope, "$_", Initial::Unbound);
        self.bind(topic);
    }

    pub(super) fn lookup(&self, name: &str) -> Option<VariableId> {
        self.vm.find_variable(self.scope, self.vm.symbols.find(name)?)
    }

    pub(super) fn declared_here(&self, name: &str) -> Option<VariableId> {
        self.vm.program.scopes[self.declaring_scope].variables.get(&self.vm.symbols.find(name)?).copied()
    }

    /// `$_`, `$!` or `$/`. Each routine has its own, though only once it is used.
    pub(super) fn implicit_variable(&mut self, name: &str) -> Result<VariableId> {
        let in_eval =
            self.outer_units.first().is_some_and(|root| root.first_scope.0 + 1 == self.routine_scope.0);
        match self.lookup(name) {
            Some(found) if in_eval || self.vm.program.variables[found].scope.0 >= self.routine_scope.0 => {
                Ok(found)
            }
            _ => {
                let symbol = self.vm.intern(name);
                let descriptor = self.vm.descriptor(symbol, None, (name != "$_").then_some(Value::NIL))?;
                Ok(self.declare_in(self.routine_scope, name, Initial::Scalar(descriptor)))
            }
        }
    }

    pub(super) fn load_implicit(&mut self, name: &str) -> Result<()> {
        let variable = self.implicit_variable(name)?;
        self.load(variable);
        Ok(())
    }

    pub(super) fn load(&mut self, id: VariableId) {
        let variable = &mut self.vm.program.variables[id];
        variable.used = true;
        match variable.constant {
            Some(value) => self.emit_value(value),
            None => self.emit(Op::Load(Place::Undecided(id))),
        }
    }

    /// Binds a variable to the value on top of the stack.
    pub(super) fn bind(&mut self, id: VariableId) {
        self.emit(Op::Bind(Place::Undecided(id)));
    }

    pub(super) fn is_own(&self, id: VariableId) -> bool {
        self.vm.program.variables[id].scope.0 >= self.unit.first_scope.0
    }

    /// Makes each variable of `scope` findable by name at run time.
    pub(super) fn capture_scope(&mut self, scope: ScopeId) -> Result<()> {
        for variable in
            self.vm.program.scopes[scope].variables.values().copied().collect::<alloc::vec::Vec<_>>()
        {
            if self.vm.program.variables[variable].constant.is_none() {
                self.vm.program.variables[variable].used = true;
                self.vm.capture(variable)?;
            }
        }
        Ok(())
    }

    /// Emits a context in which every variable that is visible here can be found.
    pub(super) fn emit_full_context(&mut self) -> Result<()> {
        self.implicit_variable("$_")?;
        self.implicit_variable("$!")?;
        self.emit_context(&|_, _| true)
    }

    /// Emits a context in which at least the variables that are `wanted` can be found.
    pub(super) fn emit_context(&mut self, wanted: &dyn Fn(Symbol, &Variable) -> bool) -> Result<()> {
        let mut next = Some(self.scope);
        // The scopes around an EVAL have been entered already, and were captured for it.
        let outermost = self.outer_units.first().map_or(self.unit.first_scope, |unit| unit.first_scope);
        while let Some(scope) = next.filter(|scope| scope.0 >= outermost.0) {
            let variables = self.vm.program.scopes[scope]
                .variables
                .iter()
                .map(|(&name, &id)| (name, id, &self.vm.program.variables[id]));
            let variables = variables
                .filter(|&(name, _, variable)| variable.constant.is_none() && wanted(name, variable));
            for variable in variables.map(|(_, id, _)| id).collect::<alloc::vec::Vec<_>>() {
                self.vm.program.variables[variable].used = true;
                self.vm.capture(variable)?;
            }
            next = self.vm.program.scopes[scope].parent;
        }
        self.emit(Op::Context { scope: self.scope, local: None });
        Ok(())
    }
}
