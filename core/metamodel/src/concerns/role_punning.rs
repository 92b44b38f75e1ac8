//! The class that stands in for a role that is used as one. Models Rakudo's `Metamodel::RolePunning`.

use crate::types::Derivation;
use crate::{ClassOrigin, Metamodel, Result, Runtime};
use trace::{EventKind, TypeId};

impl<R: Runtime> Metamodel<'_, R> {
    pub fn pun(&mut self, role: TypeId) -> Result<TypeId, R> {
        if let Some(&pun) = self.types().derived.get(&Derivation::Pun(role)) {
            return Ok(pun);
        }
        let pun = self.new_class_from(Some(&self[role].name().clone()), ClassOrigin::Pun(role))?;
        self.emit(None, |_| EventKind::Punned { role, pun });
        self.within_last_event(|meta| {
            meta.add_role(pun, role)?;
            meta.nested(|meta| meta.compose(pun))
        })?;
        self.types_mut().derived.insert(Derivation::Pun(role), pun);
        Ok(pun)
    }

    pub fn class_or_pun(&mut self, target: TypeId) -> Result<TypeId, R> {
        if self[target].is_punnable() { self.pun(target) } else { Ok(target) }
    }

    /// The class to inherit from, in place of an inheritalizable type.
    pub fn inheritalize(&mut self, role: TypeId) -> Result<TypeId, R> {
        match self.ask_how_for_type(role, "inheritalize", &[])? {
            Some(class) => Ok(class),
            None => self.pun(role),
        }
    }
}
