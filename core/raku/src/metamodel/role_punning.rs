//! The class that stands in for a role that is used as one. Models Rakudo's `RolePunning`.

use super::Shape;
use crate::symbol::Symbol;
use crate::vm::{Result, Vm};
use trace::{EventKind, TypeId};

/// A role answers these itself, with the methods of `Mu`.
const NOT_PUNNED: &[&str] = &[
    "ACCEPTS", "Bool", "DUMP", "Numeric", "Real", "Str", "Stringy", "WHERE", "WHICH", "WHY", "defined",
    "gist", "item", "not", "note", "perl", "print", "put", "raku", "say", "set_why", "sink", "so",
];

impl Vm<'_> {
    pub fn is_punned_call(&self, name: Symbol) -> bool {
        !NOT_PUNNED.contains(&&*self.symbols[name])
    }

    pub fn pun(&mut self, role: TypeId) -> Result<TypeId> {
        if let Some(pun) = self.types[role].pun {
            return Ok(pun);
        }
        let pun = self.new_type(Some(&self.types[role].name.clone()), Shape::Pun { source: role })?;
        self.emit(None, |_| EventKind::Punned { role, pun });
        self.within_last_event(|vm| {
            vm.add_role(pun, role)?;
            vm.nested(|vm| vm.compose(pun))
        })?;
        self.types[role].pun = Some(pun);
        Ok(pun)
    }

    /// The class to inherit from, in place of an inheritalizable type.
    pub fn inheritalize(&mut self, role: TypeId) -> Result<TypeId> {
        match self.ask_how_for_type(role, "inheritalize", &[])? {
            Some(class) => Ok(class),
            None => self.pun(role),
        }
    }
}
