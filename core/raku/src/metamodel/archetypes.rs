//! What each type can be used for. Models Rakudo's `Metamodel::Archetypes`.

use super::{Shape, ty};
use crate::heap::{Payload, Value};
use crate::vm::{Result, Vm};
use trace::Archetype::{self, *};
use trace::TypeId;

/// A set of flags.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Archetypes(u16);

impl Archetypes {
    pub fn of(flags: &[Archetype]) -> Self {
        flags.iter().fold(Self(0), |set, &flag| set.with(flag, true))
    }

    pub fn has(self, flag: Archetype) -> bool {
        self.0 & (1 << flag as u16) != 0
    }

    pub fn with(self, flag: Archetype, raised: bool) -> Self {
        Self((self.0 & !(1 << flag as u16)) | (u16::from(raised) << flag as u16))
    }

    /// These flags, and those of `inner` that show through a wrapper.
    fn wrapping(self, inner: Self) -> Self {
        Archetype::TRANSPARENT
            .iter()
            .fold(self, |set, &flag| set.with(flag, set.has(flag) || inner.has(flag)))
    }
}

impl Vm<'_> {
    /// What the built-in HOW of this shape says, before any role arguments are considered.
    pub fn builtin_archetypes(&self, shape: Shape) -> Archetypes {
        let wrapper = |flags, inner: TypeId| Archetypes::of(flags).wrapping(self.types[inner].archetypes);
        match shape {
            Shape::Class | Shape::Pun { .. } | Shape::Mixin => {
                Archetypes::of(&[Nominal, Inheritable, Augmentable])
            }
            Shape::Collection(collection) => {
                let generic =
                    [collection.of, collection.key].into_iter().flatten().any(|it| self.is_generic(it));
                self.builtin_archetypes(Shape::Class).with(Generic, generic)
            }
            Shape::Group { .. } | Shape::Candidate { .. } | Shape::Currying { .. } => {
                Archetypes::of(&[Nominal, Composable, Inheritalizable, Parametric])
            }
            Shape::Concretization { .. } => Archetypes::of(&[Nominal, Composable]),
            Shape::Enum { .. } => Archetypes::of(&[Nominal, Composalizable, Augmentable]),
            Shape::Subset { refinee, .. } => wrapper(&[Nominalizable], refinee),
            Shape::Definite { base, .. } => wrapper(&[Nominalizable, Definite], base),
            Shape::Coercion { target, source } => wrapper(&[Nominalizable, Coercive], target)
                .with(Generic, self.is_generic(target) || self.is_generic(source)),
            Shape::Generic => Archetypes::of(&[Generic]),
            Shape::Native { .. } => Archetypes::of(&[Nominal]),
            Shape::Module | Shape::Package | Shape::Custom => Archetypes::default(),
        }
    }

    /// Asks the type's HOW.
    pub fn has_archetype(&mut self, target: TypeId, flag: Archetype) -> Result<bool> {
        if let Some(answer) = self.ask_how(target, "archetypes", &[])? {
            let Payload::Archetypes(archetypes) = *self.payload(answer) else {
                let raised = self.call_method(answer, flag.name(), &[])?;
                return self.truth(raised);
            };
            self.types[target].archetypes = archetypes;
        }
        Ok(self.types[target].archetypes.has(flag))
    }

    #[inline]
    pub fn is_generic(&self, target: TypeId) -> bool {
        self.types[target].archetypes.has(Generic)
    }

    pub fn new_archetypes(&mut self, archetypes: Archetypes) -> Value {
        self.heap.allocate(ty::ARCHETYPES, Payload::Archetypes(archetypes)).into()
    }
}
