//! Built-in types that exist, but have not been declared in full because nothing has needed that yet.
//!
//! A shell has its name and its ancestors, as in Rakudo's bootstrap. That is enough to mention it, to make a
//! literal of it, and to check one class against another. Anything more completes it, by the ordinary steps.

use super::Order;
use crate::{Metamodel, Record, Result, Runtime, Task, Type, Types};
use alloc::{vec, vec::Vec};
use session::c3;
use trace::TypeId;

impl<V> Type<V> {
    #[inline]
    pub fn is_shell(&self) -> bool {
        self.is_shell
    }
}

impl<V> Types<V> {
    /// Gives a shell its ancestors. Each of `parents` has its own already.
    pub fn set_ancestors(&mut self, shell: TypeId, parents: &[TypeId]) {
        let mut classes = vec![shell];
        match parents {
            &[parent] => classes.extend(self[parent].known_mro()),
            _ => {
                let orders: Vec<&[TypeId]> =
                    parents.iter().map(|&it| self[it].known_mro()).chain([parents]).collect();
                classes.extend(c3::merge(&orders).unwrap_or_default());
            }
        }
        self[shell].order = Order::of_classes(classes);
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    pub fn new_shell(&mut self, name: &str, is_role: bool) -> Result<TypeId, R> {
        let record =
            if is_role { Record::Group(Default::default()) } else { Record::Class(crate::Class::DECLARED) };
        let shell = self.quietly(|meta| meta.new_type(Some(name), record))?;
        (self[shell].is_shell, self[shell].revision) = (true, crate::Revision::D);
        Ok(shell)
    }

    /// Has the runtime declare and compose `target`, if that is still a shell.
    #[inline]
    pub fn complete(&mut self, target: TypeId) -> Result<(), R> {
        if self[target].is_shell { self.complete_shell(target) } else { Ok(()) }
    }

    #[cold]
    fn complete_shell(&mut self, target: TypeId) -> Result<(), R> {
        self[target].is_shell = false;
        self.nested(|meta| meta.runtime.perform(Task::Complete(target)))
    }
}
