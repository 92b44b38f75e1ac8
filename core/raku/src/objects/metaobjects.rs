//! The object that `.HOW` gives.

use crate::heap::{ObjectId, Payload, Value};
use crate::vm::{Result, Vm};
use alloc::rc::Rc;
use alloc::vec::Vec;
use metamodel::{Archetypes, Symbol, ty};
use trace::{MemberKind, TypeId, TypeKind};

impl Vm<'_> {
    pub fn how(&mut self, target: TypeId) -> ObjectId {
        let class = self.class_of_how(target);
        let how = self.types[target].how().unwrap_or_else(|| self.heap.allocate(class, Payload::How(target)));
        self.types[target].set_how(how);
        how
    }

    pub fn class_of_how(&self, target: TypeId) -> TypeId {
        // Rakudo's own HOWs are written in NQP.
        let is_how = (ty::CLASS_HOW.0..=ty::NQP_CLASS_HOW.0).contains(&self.types.mixin_base(target).0);
        self.types[target].how().map_or_else(
            || if is_how { ty::NQP_CLASS_HOW } else { self.types[target].builtin_how() },
            |how| self.heap[how].class,
        )
    }

    /// Gives a new type a metaobject of `class`, made by that class's own `new`.
    pub fn give_how(&mut self, target: TypeId, class: TypeId) -> Result<()> {
        if class == ty::GRAMMAR_HOW {
            let how = self.how(target);
            self.heap[how].class = class;
        } else if !ty::is_core(class)
            && let Value::Object(how) = self.call_method(class.into(), "new", &[])?
        {
            self.heap[how].payload = Payload::How(target);
            self.types[target].set_how(how);
        }
        Ok(())
    }

    /// What `.^name` gives.
    pub fn name_by_how(&mut self, target: TypeId) -> Result<Rc<str>> {
        let Some(name) = self.meta().ask_how(target, "name", &[])? else {
            return Ok(self.types[target].name().clone());
        };
        let name = self.text(name)?;
        if self.types[target].kind() == TypeKind::Custom {
            self.types[target].set_name(name.clone());
        }
        Ok(name)
    }

    pub fn new_archetypes(&mut self, archetypes: Archetypes) -> Value {
        self.heap.allocate(ty::ARCHETYPES, Payload::Archetypes(archetypes)).into()
    }

    /// `method ^name` becomes a method of the type's HOW, by way of a role that is mixed into that.
    pub fn compose_meta_methods(&mut self, target: TypeId) -> Result<()> {
        let mut methods: Vec<(Symbol, ObjectId)> = Vec::new();
        for &class in self.meta().mro(target)?.iter() {
            for &(name, method) in self.types[class].meta_methods() {
                methods.extend(methods.iter().all(|&(seen, _)| seen != name).then_some((name, method)));
            }
        }
        if methods.is_empty() {
            return Ok(());
        }
        self.quietly(|vm| {
            let role = vm.meta().new_candidate(Some("<anon>"), None, false)?;
            for (name, method) in methods {
                vm.types[role].install_method(MemberKind::Method, name, method);
            }
            vm.meta().compose(role)?;
            let how = Value::Object(vm.how(target));
            vm.mix_in(how, &[role]).map(drop)
        })
    }
}
