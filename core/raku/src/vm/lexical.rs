//! Scopes and their variables, which outlive compilation so that they can be found by name.
//!
//! A variable is a local of its frame unless a closure uses it; then it is in its scope's
//! environment. Every such scope also has an environment at compile time, which is what `BEGIN`
//! blocks and role bodies see. A scope that runs only once goes on using that one.

use super::{Initial, Place, Result, Vm};
use crate::heap::{ObjectId, Payload, Value};
use alloc::format;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
use session::Span;
use session::collections::{IndexMap, id};
use trace::TypeId;

id!(ScopeId);
id!(VariableId);

#[derive(Default)]
pub(crate) struct Scope {
    pub parent: Option<ScopeId>,
    pub variables: IndexMap<Symbol, VariableId>,
    pub runs_once: bool,
    /// How many of its variables are in its environment.
    pub captured: u32,
    /// The environment of its most recent entry.
    pub latest: Option<ObjectId>,
    /// The local that holds its environment, if each entry makes one.
    pub local: Option<u32>,
    /// The local that holds the next environment out, unless that is the frame's `outer`.
    pub outer_local: Option<u32>,
    /// What each entry does.
    pub initializers: Vec<(Place, Initial)>,
    /// The class, role or module that it is inside, for `EVAL`.
    pub package: Option<TypeId>,
    pub pragmas: Pragmas,
}

/// What has been asked for with `use`. A scope starts with those of the scope around it, and a file with none.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pragmas {
    pub revision: metamodel::Revision,
    pub nqp: bool,
    pub monkey_typing: bool,
    pub see_no_eval: bool,
    pub test: bool,
    pub is_lax: bool,
    /// What `use variables :D`, `use attributes :D` and `use parameters :D` have asked for.
    pub smileys: [Option<bool>; 3],
}

pub(crate) struct Variable {
    pub scope: ScopeId,
    pub initial: Initial,
    /// Its value, if that is fixed at compile time: a type or a constant. It then needs no storage.
    pub constant: Option<Value>,
    /// For a type capture, what stands for it at compile time.
    pub generic: Option<TypeId>,
    pub local: u32,
    /// Its index in the environment, once captured.
    pub index: Option<u32>,
    /// What binding to it must satisfy.
    pub bound_type: Option<TypeId>,
    pub rebindable: bool,
    /// A parameter whose type rules out a list. Rakudo gives it no container, since nothing could flatten.
    pub is_bare: bool,
    pub used: bool,
    pub span: Option<Span>,
}

impl Vm<'_> {
    /// Moves a variable to its scope's environment, and says where that is.
    pub fn capture(&mut self, id: VariableId) -> Result<Place> {
        let Variable { scope, initial, generic, index, .. } = self.program.variables[id];
        let environment = match self.program.scopes[scope].latest {
            Some(environment) => environment,
            None => self.new_environment(scope, None),
        };
        let index = match index {
            Some(index) => index,
            None => {
                let value =
                    generic.map_or_else(|| self.new_container(initial), |generic| Ok(generic.into()))?;
                let index = self.program.scopes[scope].captured;
                self.program.scopes[scope].captured += 1;
                self.program.variables[id].index = Some(index);
                self.heap[environment].slots.push(value);
                index
            }
        };
        Ok(if self.program.scopes[scope].runs_once {
            Place::Static { environment, index }
        } else {
            Place::Outer { scope, index }
        })
    }

    fn new_environment(&mut self, scope: ScopeId, parent: Option<ObjectId>) -> ObjectId {
        let environment = self.heap.allocate(ty::MU, Payload::Environment { scope, parent });
        let scope = &mut self.program.scopes[scope];
        self.heap[environment].slots.resize(scope.captured as usize, Value::MU);
        scope.latest = Some(environment);
        environment
    }

    /// The innermost environment of the running frame, given the local that would hold it.
    pub(super) fn environment(&mut self, local: Option<u32>) -> Option<ObjectId> {
        match local {
            Some(local) => self.local(local).as_object(),
            None => self.frame().outer,
        }
    }

    pub(super) fn enter(&mut self, id: ScopeId) -> Result<()> {
        let Scope { local, outer_local, .. } = self.program.scopes[id];
        if let Some(local) = local {
            let parent = self.environment(outer_local);
            *self.local(local) = self.new_environment(id, parent).into();
        }
        for index in 0..self.program.scopes[id].initializers.len() {
            let (place, initial) = self.program.scopes[id].initializers[index];
            let value = match (initial, self.new_container(initial)?) {
                (Initial::Closure(_), Value::Object(code)) if !self.program.scopes[id].runs_once => {
                    let outer = self.environment(local.or(outer_local));
                    self.close_over(code, outer).into()
                }
                (_, value) => value,
            };
            self.bind(place, value);
        }
        Ok(())
    }

    /// The environment of `scope` along the chain from `innermost`, or else its latest.
    #[inline]
    fn find_environment(&self, scope: ScopeId, innermost: Option<ObjectId>) -> Option<ObjectId> {
        self.heap.find_environment(scope, innermost).or(self.program.scopes[scope].latest)
    }

    #[inline]
    fn slot(&mut self, frame: usize, place: Place) -> Option<&mut Value> {
        let frame = &self.frames[frame];
        let (environment, index) = match place {
            Place::Local(local) => return self.stack.get_mut((frame.locals + local) as usize),
            Place::Own { local, index } => (self.stack[(frame.locals + local) as usize].as_object()?, index),
            Place::Static { environment, index } => (environment, index),
            Place::Outer { scope, index } => (self.find_environment(scope, frame.outer)?, index),
            Place::Undecided(_) => return None,
        };
        self.heap[environment].slots.get_mut(index as usize)
    }

    #[inline]
    pub(super) fn load(&mut self, place: Place) -> Value {
        self.slot(self.frames.len() - 1, place).map_or(Value::MU, |slot| *slot)
    }

    #[inline]
    pub(super) fn bind(&mut self, place: Place, value: Value) {
        if let Some(slot) = self.slot(self.frames.len() - 1, place) {
            *slot = value;
        }
    }

    /// The innermost declaration of a dynamic variable, leaving out `skip` frames.
    pub fn find_dynamic(&mut self, name: Symbol, skip: u32) -> Option<Value> {
        (0..self.frames.len()).rev().skip(skip as usize).find_map(|index| self.dynamic_in_frame(name, index))
    }

    fn dynamic_in_frame(&mut self, name: Symbol, index: usize) -> Option<Value> {
        let frame = &self.frames[index];
        let mut declared = self.program.units[frame.unit].dynamics.iter();
        let (_, _, place) = declared
            .find(|(declared, range, _)| *declared == name && range.contains(&frame.pc.saturating_sub(1)))?;
        self.slot(index, *place).copied()
    }

    /// Puts `found` in the `$/` of the innermost routine that has one or is the program's, and gives it back.
    pub fn remember_match(&mut self, found: Value) -> Result<Value> {
        if let Some(variable) = self.match_variable().filter(|&variable| self.is_writable(variable)) {
            self.assign(variable, found)?;
        }
        Ok(found)
    }

    pub fn match_variable(&mut self) -> Option<Value> {
        let name = self.symbols.find("$/")?;
        for index in (1..self.frames.len()).rev() {
            let frame = self.frames[index];
            let (variable, is_library) =
                (self.dynamic_in_frame(name, index), self.program.units[frame.unit].builtin);
            if variable.is_some()
                || !is_library && self.types.inherits(self.heap[frame.code].class, ty::ROUTINE)
            {
                return variable;
            }
        }
        None
    }

    pub(super) fn dynamic(&mut self, name: Symbol, skip: u32) -> Result<Value> {
        if let Some(found) = self.find_dynamic(name, skip) {
            return Ok(found);
        }
        let text = self.symbols[name].clone();
        if let Some(package) = self.package.filter(|_| &*text == "$*PACKAGE" && self.compiling > 0) {
            return Ok(package.into());
        }

        let bare = format!("{}{}", &text[..1], &text[2..]);
        if let Some(found) =
            self.hash_get(self.global, &bare).or_else(|| self.hash_get(self.modules.process?, &bare))
        {
            return Ok(found);
        }
        if let Some(found) = self.setting_symbol(&format!("{}__{}", &text[..1], &text[2..]))? {
            return Ok(found);
        }
        self.refuse_if_core(&text)?;
        if ["$*W", "$*LANG", "%*LANG"].contains(&&*text) && self.compiling > 0 {
            return Err(self.not_supported(&format!("changing the compiler, as through {text}")));
        }
        let attributes = [("name", self.symbol_str(name))];
        let error =
            self.throw("X::Dynamic::NotFound", format!("Dynamic variable {text} not found"), &attributes);
        self.fail(error)
    }

    /// That of the innermost code that the program wrote.
    pub fn caller_revision(&self) -> metamodel::Revision {
        let mut units = self.frames.iter().rev().map(|frame| &self.program.units[frame.unit]);
        units.find(|unit| !unit.builtin).map_or(self.types.revision, |unit| unit.revision)
    }

    pub fn new_context(&mut self, scope: ScopeId, environment: Option<ObjectId>) -> Value {
        self.heap.allocate(ty::MU, Payload::Context { scope, environment }).into()
    }

    pub fn find_variable(&self, innermost: ScopeId, name: Symbol) -> Option<VariableId> {
        let mut scopes = core::iter::successors(Some(innermost), |&scope| self.program.scopes[scope].parent);
        scopes.find_map(|scope| self.program.scopes[scope].variables.get(&name).copied())
    }

    /// The code that a routine's name stands for at compile time.
    pub fn static_routine(&self, variable: VariableId) -> Option<ObjectId> {
        let variable = &self.program.variables[variable];
        let closure = if let Initial::Closure(constant) = variable.initial {
            Some(self.program.constants[constant as usize])
        } else {
            None
        };
        self.as_code(variable.constant.or(closure)?)
    }

    /// What a variable holds, as seen from `environment`. A local of some frame cannot be seen.
    pub fn variable_value(&self, id: VariableId, environment: Option<ObjectId>) -> Option<Value> {
        let variable = &self.program.variables[id];
        variable.constant.or_else(|| {
            let environment = self.find_environment(variable.scope, environment)?;
            self.heap[environment].slots.get(variable.index? as usize).copied()
        })
    }

    /// Looks a name up in a type environment: a context, or a hash that a program made.
    pub fn lookup_in(&self, environment: Value, name: Symbol) -> Option<Value> {
        match self.payload(environment) {
            &Payload::Context { scope, environment } => {
                self.variable_value(self.find_variable(scope, name)?, environment)
            }
            Payload::Hash(hash) => hash.entries.get(&self.symbols[name]).map(|entry| entry.value),
            _ => None,
        }
    }

    /// The names and values in a type environment's own scope.
    pub fn entries_of(&self, environment: Value) -> Vec<(alloc::rc::Rc<str>, Value)> {
        match self.payload(environment) {
            &Payload::Context { scope, environment } => {
                let variables = self.program.scopes[scope].variables.iter();
                let named = variables.filter(|(name, _)| !self.symbols[**name].contains(' '));
                named
                    .filter_map(|(&name, &id)| {
                        Some((self.symbols[name].clone(), self.variable_value(id, environment)?))
                    })
                    .collect()
            }
            Payload::Hash(hash) => {
                hash.entries.iter().map(|(name, entry)| (name.clone(), entry.value)).collect()
            }
            _ => Vec::new(),
        }
    }
}
