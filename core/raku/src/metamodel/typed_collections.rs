//! `Array[Int]` and `Hash[Str]`: subclasses whose containers are typed, and which do the matching currying.

use super::{Collection, Derivation, Representation, Shape, ty};
use crate::vm::{Result, Vm};
use alloc::format;
use trace::TypeId;

impl Vm<'_> {
    /// `base` itself, if there is neither an element type nor a key type.
    pub fn typed_collection(
        &mut self,
        base: TypeId,
        of: Option<TypeId>,
        key: Option<TypeId>,
    ) -> Result<TypeId> {
        let Some(of) = of.or(key.map(|_| ty::ANY)) else { return Ok(base) };
        let collection = Collection { base, of: Some(of), key };
        if let Some(&class) = self.types.interned.get(&Derivation::Collection(collection)) {
            return Ok(class);
        }
        let class = self.quietly(|vm| vm.new_collection_type(collection, of))?;
        self.types.interned.insert(Derivation::Collection(collection), class);
        Ok(class)
    }

    fn new_collection_type(&mut self, collection: Collection, of: TypeId) -> Result<TypeId> {
        let Collection { base, key, .. } = collection;
        let (outer, inner) = (&self.types[base].name, &self.types[of].name);
        let name = key.map_or_else(
            || format!("{outer}[{inner}]"),
            |key| format!("{outer}[{inner},{}]", self.types[key].name),
        );
        let class = self.new_type(Some(&name), Shape::Collection(collection))?;

        let is_array = self.inherits(base, ty::ARRAY);
        let element = self.intern(if is_array { "@" } else { "%" });
        let descriptor = Some(self.descriptor(element, Some(of), None)?);
        self.types[class].representation =
            if is_array { Representation::List(descriptor) } else { Representation::Hash(descriptor, key) };
        let role = self.curry_quietly(if is_array { ty::POSITIONAL } else { ty::ASSOCIATIVE }, of)?;
        self.types[class].roles.push(role);
        self.types[class].role_typecheck_list.insert(role);
        self.add_parent(class, base, false)?;
        self.compose(class)?;
        Ok(class)
    }
}
