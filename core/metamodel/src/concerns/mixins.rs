//! Subclasses that are made at run time, and only once. Models Rakudo's `Metamodel::Mixins`.

use crate::types::Derivation;
use crate::{Capture, ClassOrigin, Collection, Metamodel, Result, Runtime, Task, ty};
use alloc::{format, vec::Vec};
use trace::{EventKind, TypeId, TypeKind};

impl<V> crate::Types<V> {
    /// The class that `class` was before any role was mixed in.
    pub fn mixin_base(&self, class: TypeId) -> TypeId {
        self[class].known_mro().iter().copied().find(|&it| !self[it].is_mixin()).unwrap_or(class)
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// The class of an instance of `base` into which `roles` have been mixed.
    pub fn mixin_type(&mut self, base: TypeId, roles: &[TypeId]) -> Result<TypeId, R> {
        let base = self.class_or_pun(base)?;
        let key = Derivation::Mixin(base, roles.to_vec());
        if let Some(&mixin) = self.types().derived.get(&key) {
            return Ok(mixin);
        }
        let names: Vec<&str> = roles.iter().map(|&role| &**self[role].name()).collect();
        let name = format!("{}+{{{}}}", self[base].name(), names.join(","));
        let mixin = self.new_class_from(Some(&name), ClassOrigin::Mixin)?;
        if !self.has_builtin_how(base) && self[base].kind() != TypeKind::Enum {
            self.runtime.perform(Task::CopyHow { to: mixin, from: base })?;
        }
        for &role in roles {
            if self[role].revision > self[mixin].revision {
                self[mixin].revision = self[role].revision;
            }
        }

        self.emit(None, |_| EventKind::MixinCreated { base, mixin, roles: roles.to_vec() });
        self.within_last_event(|meta| {
            meta.add_parent(mixin, base, false)?;
            roles.iter().try_for_each(|&role| meta.add_role(mixin, role))?;
            meta.nested(|meta| meta.compose(mixin))
        })?;
        self.types_mut().derived.insert(key, mixin);
        Ok(mixin)
    }

    /// `Array[Int]` or `Hash[Str]`, which does the matching currying. Without either type, `base` itself.
    pub fn typed_collection(
        &mut self,
        base: TypeId,
        of: Option<TypeId>,
        key: Option<TypeId>,
    ) -> Result<TypeId, R> {
        let Some(of) = of.or(key.map(|_| ty::ANY)) else { return Ok(base) };
        let collection = Collection { base, of: Some(of), key };
        if let Some(&class) = self.types().derived.get(&Derivation::Collection(collection)) {
            return Ok(class);
        }
        let class = match self.types().records_collections {
            true => self.new_collection_type(collection, of)?,
            false => self.quietly(|meta| meta.new_collection_type(collection, of))?,
        };
        self.types_mut().derived.insert(Derivation::Collection(collection), class);
        Ok(class)
    }

    fn new_collection_type(&mut self, collection: Collection, of: TypeId) -> Result<TypeId, R> {
        let Collection { base, key, .. } = collection;
        let key = key.map(|key| format!(",{}", self[key].name())).unwrap_or_default();
        let name = format!("{}[{}{key}]", self[base].name(), self[of].name());
        let class = self.new_class_from(Some(&name), ClassOrigin::Collection(collection))?;

        let role = match collection.key {
            _ if base == ty::NATIVE_ARRAY => ty::POSITIONAL,
            _ if self.types().inherits(base, ty::ARRAY) => ty::TYPED_ARRAY,
            None => ty::TYPED_HASH,
            Some(_) => ty::OBJECT_HASH,
        };
        let arguments: Vec<R::Value> = [of]
            .into_iter()
            .chain(collection.key.filter(|_| role == ty::OBJECT_HASH))
            .map(R::Value::from)
            .collect();
        let role = self.curry(role, Capture::of(&arguments))?;
        self.add_parent(class, base, false)?;
        self.add_role(class, role)?;
        self.compose(class)?;
        Ok(class)
    }
}
