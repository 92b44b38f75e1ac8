//! Collects the instructions of one routine or block, and finishes them once its variables have places.

use super::Compiler;
use crate::heap::{ObjectId, Value};
use crate::vm::{
    Body, Code, Handler, HandlerKind, Initial, Op, Place, Result, ScopeId, Site, Unit, UnitId, VariableId,
};
use alloc::vec;
use alloc::vec::Vec;
use metamodel::Symbol;
use session::{File, Span};
use trace::TypeId;

pub(super) type Label = u32;

pub(super) struct UnitBuilder {
    ops: Vec<(Op, Option<Span>)>,
    pub labels: u32,
    locals: u32,
    /// Their positions are labels.
    handlers: Vec<Handler>,
    /// Each scope that has ended, innermost first, with the labels around it.
    pub scopes: Vec<(ScopeId, Label, Label)>,
    /// Scopes are numbered as they open, so an enclosing scope is this unit's unless it is earlier.
    pub first_scope: ScopeId,
    /// For a routine, where `return` goes.
    pub exit: Option<Label>,
    /// How many blocks with a `LEAVE` are open. A `return` cannot simply jump out of those.
    pub leave_depth: u32,
    /// What a routine's signature says that it always returns.
    pub constant_result: Option<Value>,
    /// Its result is read out of its container before any `LEAVE` runs.
    pub reads_result: bool,
    pub is_library_gather: bool,
    pub anticipated: Vec<super::anticipation::Anticipated>,
    pub regex: Option<alloc::rc::Rc<crate::regex::Program>>,
    pub revision: metamodel::Revision,
}

impl UnitBuilder {
    pub fn new(first_scope: ScopeId) -> Self {
        Self {
            ops: vec![],
            labels: 0,
            locals: 0,
            handlers: vec![],
            scopes: vec![],
            first_scope,
            exit: None,
            leave_depth: 0,
            constant_result: None,
            reads_result: false,
            is_library_gather: false,
            anticipated: vec![],
            regex: None,
            revision: Default::default(),
        }
    }

    pub fn new_local(&mut self) -> u32 {
        self.locals += 1;
        self.locals - 1
    }
}

impl Compiler<'_, '_> {
    pub(super) fn emit(&mut self, op: Op) {
        self.unit.ops.push((op, self.place(self.span)));
    }

    pub(super) fn emit_all(&mut self, ops: &[Op]) {
        ops.iter().for_each(|&op| self.emit(op));
    }

    pub(super) fn emit_value(&mut self, value: Value) {
        let op = match value {
            Value::Type(class) => {
                self.vm.note_mention(class, self.place(self.span));
                Op::Type(class)
            }
            Value::Bool(truth) => Op::Bool(truth),
            Value::Int(number) if i32::try_from(number).is_ok() => Op::Int(number as i32),
            _ => Op::Constant(self.vm.keep(value)),
        };
        self.emit(op);
    }

    pub(super) fn emit_str(&mut self, text: &str) {
        let value = self.vm.new_str(text);
        self.emit_value(value);
    }

    /// Calls the code on top of the stack with the `count` values under it.
    pub(super) fn call_top(&mut self, count: u32) {
        self.emit(Op::Call(Site::positional(count)));
    }

    pub(super) fn call_setting(&mut self, routine: &str, count: u32) {
        self.call_setting_at(routine, Site::positional(count));
    }

    pub(super) fn call_setting_at(&mut self, routine: &str, site: Site) {
        let routine = self.routine_symbol(routine);
        self.emit_all(&[Op::Setting(routine), Op::Call(site)]);
    }

    pub(super) fn routine_symbol(&mut self, routine: &str) -> Symbol {
        self.vm.intern(&alloc::format!("&{routine}"))
    }

    /// `count` includes the invocant.
    pub(super) fn call_method(&mut self, name: &str, count: u32) {
        let name = self.vm.intern(name);
        self.emit(Op::CallMethod(name, Site::positional(count)));
    }

    /// Moves the value on top of the stack to a new local.
    pub(super) fn set_aside(&mut self) -> u32 {
        let local = self.unit.new_local();
        self.emit(Op::Bind(Place::Local(local)));
        local
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.unit.labels += 1;
        self.unit.labels - 1
    }

    pub(super) fn label_here(&mut self) -> Label {
        let label = self.new_label();
        self.emit(Op::Label(label));
        label
    }

    /// Puts here each label from `first` on that has no place yet.
    pub(super) fn place_labels_from(&mut self, first: Label) {
        let placed = |&(op, _): &(Op, _)| if let Op::Label(label) = op { Some(label) } else { None };
        let placed: session::collections::IndexSet<Label> =
            self.unit.ops.iter().filter_map(placed).filter(|&label| label >= first).collect();
        (first..self.unit.labels)
            .filter(|label| !placed.contains(label))
            .for_each(|label| self.emit(Op::Label(label)));
    }

    /// Notes the depth of the stack, for the handlers of what follows.
    pub(super) fn mark(&mut self) -> Option<u32> {
        let local = self.unit.new_local();
        self.emit(Op::Mark(local));
        Some(local)
    }

    /// Adds a handler for what was emitted since `start`. Inner ones must be added first.
    pub(super) fn handle(&mut self, kind: HandlerKind, start: Label, target: Label, mark: Option<u32>) {
        let end = self.label_here();
        self.unit.handlers.push(Handler { kind, start, end, target, mark });
    }

    /// Puts what `compile` emits just before `label`, which was emitted earlier.
    pub(super) fn hoist(
        &mut self,
        label: Label,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let end = self.unit.ops.len();
        compile(self)?;
        let emitted = self.unit.ops.len() - end;
        let position =
            self.unit.ops.iter().rposition(|(op, _)| matches!(op, Op::Label(found) if *found == label));
        self.unit.ops[position.unwrap_or(end)..].rotate_right(emitted);
        Ok(())
    }

    /// Compiles a new unit with a scope of its own. `compile` leaves its result on the stack.
    pub(super) fn compile_unit(
        &mut self,
        runs_once: bool,
        compile: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<UnitId> {
        let first_scope = ScopeId(self.vm.program.scopes.len() as u32);
        let outer = core::mem::replace(&mut self.unit, UnitBuilder::new(first_scope));
        self.outer_units.push(outer);
        let surroundings = (self.currying.take(), self.loop_phasers.take(), self.routine_scope, self.fatal);
        let compiled = self.scoped(runs_once, compile);
        self.unit.revision = self.vm.types.revision;
        self.anticipated.append(&mut self.unit.anticipated);
        self.emit(Op::Return);
        (self.currying, self.loop_phasers, self.routine_scope, self.fatal) = surroundings;
        let outer = self.outer_units.pop().unwrap_or_else(|| UnitBuilder::new(first_scope));
        let builder = core::mem::replace(&mut self.unit, outer);
        compiled?;
        self.finish_unit(builder)
    }

    /// Like [`Compiler::compile_unit`], and makes a code object of it that lasts the whole run.
    pub(super) fn code_unit(
        &mut self,
        class: TypeId,
        runs_once: bool,
        compile: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<ObjectId> {
        let mut compile = Some(compile);
        let unit = self.compile_unit(runs_once, &mut |compiler| {
            compile.take().map_or(Ok(()), |compile| compile(compiler))
        })?;
        Ok(self.static_code(class, Symbol::EMPTY, Body::Bytecode(unit)))
    }

    pub(super) fn static_code(&mut self, class: TypeId, name: Symbol, body: Body) -> ObjectId {
        let (span, builtin) = (self.place(self.span), self.file == File::Library);
        let code = self.vm.new_code(class, Code { span, builtin, ..Code::new(name, body) });
        self.vm.keep(code.into());
        code
    }

    pub(super) fn emit_closure(&mut self, code: ObjectId) {
        let constant = self.vm.keep(code.into());
        self.emit(Op::Closure { constant, scope: self.scope, local: None });
    }

    #[inline(never)]
    fn finish_unit(&mut self, mut builder: UnitBuilder) -> Result<UnitId> {
        for (scope, ..) in builder.scopes.clone().into_iter().rev() {
            self.place_variables(&mut builder, scope)?;
        }
        if builder
            .scopes
            .iter()
            .any(|&(scope, ..)| self.vm.program.scopes[scope].local > Some(u16::MAX.into()))
        {
            return Err(self.vm.past(session::limits::Limit::Variables));
        }

        // Making a captured variable's container may run code, and so compile some, which must not land among these instructions.
        for &(op, _) in &builder.ops {
            self.finished(&builder, op)?;
        }
        let watch = (self.vm.session.trail.is_some() && self.file != File::Library)
            .then(|| Op::Watch(builder.new_local()));
        let entry = self.vm.program.ops.len() as u32;
        let mut positions = vec![0; builder.labels as usize];
        for &(op, span) in &builder.ops {
            if let Op::Label(label) = op {
                positions[label as usize] = self.vm.program.ops.len() as u32;
            }
            for op in self.finished(&builder, op)?.into_iter().flatten() {
                // A jump gives no value, and `Switch` counts the jumps that follow it.
                if let Some(watch) = watch.filter(|_| !matches!(op, Op::Jump(_))) {
                    self.vm.program.ops.push(watch);
                    self.vm.program.spans.push(span);
                }
                self.vm.program.ops.push(op);
                self.vm.program.spans.push(span);
            }
        }
        for op in &mut self.vm.program.ops[entry as usize..] {
            if let Op::Jump(label)
            | Op::Loop(label)
            | Op::JumpIf(_, label)
            | Op::JumpIfPresent(label)
            | Op::JumpIfConcrete(label) = op
            {
                *label = positions[*label as usize];
            }
        }

        let at = |label: Label| positions[label as usize];
        let handlers = builder
            .handlers
            .iter()
            .map(|&it| Handler { start: at(it.start), end: at(it.end), target: at(it.target), ..it })
            .collect();
        let mut dynamics = Vec::new();
        for &(scope, start, end) in &builder.scopes {
            for (name, variable) in self.vm.program.scopes[scope].variables.clone() {
                if self.vm.symbols[name].get(1..2) == Some("*") {
                    dynamics.push((name, at(start)..at(end), self.final_place(&builder, variable)?));
                }
            }
        }
        // A match sets its caller's `$/`, which is found as a dynamic variable is.
        if let Some((name, variable)) = self.match_variable(&builder) {
            dynamics.push((name, 0..u32::MAX, self.final_place(&builder, variable)?));
        }
        let builtin = self.file == File::Library;
        Ok(self.vm.program.units.push(Unit {
            entry,
            locals: builder.locals,
            handlers,
            dynamics,
            builtin,
            revision: builder.revision,
            regex: builder.regex,
        }))
    }

    /// The `$/` that a unit declares or mentions.
    fn match_variable(&self, builder: &UnitBuilder) -> Option<(Symbol, VariableId)> {
        let name = self.vm.symbols.find("$/")?;
        let variable = self.vm.find_variable(builder.first_scope, name)?;
        let mentions = |(op, _): &(Op, _)| matches!(op, Op::Load(Place::Undecided(id)) if *id == variable);
        let is_own = self.vm.program.variables[variable].scope == builder.first_scope;
        (is_own || builder.ops.iter().any(mentions)).then_some((name, variable))
    }

    /// Decides whether a scope needs an environment, and what entering it must do. Outer scopes go first.
    fn place_variables(&mut self, builder: &mut UnitBuilder, id: ScopeId) -> Result<()> {
        let scopes = &mut self.vm.program.scopes;
        let parent = scopes[id].parent.filter(|parent| parent.0 >= builder.first_scope.0);
        scopes[id].outer_local =
            parent.and_then(|parent| scopes[parent].local.or(scopes[parent].outer_local));
        scopes[id].local = (scopes[id].captured > 0 && !scopes[id].runs_once).then(|| builder.new_local());

        let (runs_once, declared) =
            (scopes[id].runs_once, scopes[id].variables.values().copied().collect::<Vec<_>>());
        for declared in declared {
            let variable = &self.vm.program.variables[declared];
            let made_already = variable.constant.is_some() || (runs_once && variable.index.is_some());
            if variable.scope == id && variable.initial != Initial::Unbound && !made_already {
                let initializer = (variable.initial, self.final_place(builder, declared)?);
                self.vm.program.scopes[id].initializers.push((initializer.1, initializer.0));
            }
        }
        Ok(())
    }

    fn final_place(&mut self, builder: &UnitBuilder, id: VariableId) -> Result<Place> {
        let variable = &self.vm.program.variables[id];
        let is_own = variable.scope.0 >= builder.first_scope.0;
        Ok(match (variable.index, self.vm.program.scopes[variable.scope].local) {
            (None, _) if is_own => Place::Local(variable.local),
            (Some(index), Some(local)) if is_own => Place::Own { local, index },
            _ => self.vm.capture(id)?,
        })
    }

    /// What an instruction becomes, now that variables have places. Jump targets are still labels.
    fn finished(&mut self, builder: &UnitBuilder, op: Op) -> Result<[Option<Op>; 3]> {
        let environment = |scope: ScopeId| {
            let scope = &self.vm.program.scopes[scope];
            scope.local.or(scope.outer_local).map(|local| local as u16)
        };
        let op = match op {
            Op::Label(_) => return Ok([None; 3]),
            Op::Enter(id)
                if self.vm.program.scopes[id].local.is_none()
                    && self.vm.program.scopes[id].initializers.is_empty() =>
            {
                return Ok([None; 3]);
            }
            Op::Closure { constant, scope, .. } => Op::Closure { constant, scope, local: environment(scope) },
            Op::Context { scope, .. } => Op::Context { scope, local: environment(scope) },
            Op::Bind(Place::Undecided(variable)) => Op::Bind(self.final_place(builder, variable)?),
            Op::Load(Place::Undecided(variable)) => match self.final_place(builder, variable)? {
                Place::Local(local) => Op::Local(local),
                place => Op::Load(place),
            },
            Op::SimpleParameter { parameter, place: variable, nominal } => {
                let local = self.vm.program.variables[VariableId(variable)].local;
                let bind = Op::SimpleParameter { parameter, place: local, nominal };
                match self.final_place(builder, VariableId(variable))? {
                    Place::Local(_) => bind,
                    place => return Ok([bind, Op::Local(local), Op::Bind(place)].map(Some)),
                }
            }
            other => other,
        };
        Ok([Some(op), None, None])
    }
}
