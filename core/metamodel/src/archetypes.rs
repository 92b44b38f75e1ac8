//! What each type can be used for. Models Rakudo's `Metamodel::Archetypes`.

use crate::{Capture, ClassOrigin, Metamodel, Record, Result, Runtime, Type, Types};
use trace::Archetype::{self, *};
use trace::TypeId;

/// A set of flags.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Archetypes(u16);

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

impl<V> Type<V> {
    #[inline]
    pub fn is_generic(&self) -> bool {
        self.archetypes.has(Generic)
    }
}

impl<V> Types<V> {
    /// What the built-in HOW of such a type says, before any role arguments are considered.
    pub fn builtin_archetypes(&self, record: &Record<V>) -> Archetypes {
        let wrapper = |flags, inner: TypeId| Archetypes::of(flags).wrapping(self[inner].archetypes);
        match record {
            Record::Class(class) => {
                let parts = if let ClassOrigin::Collection(it) = class.origin() {
                    [it.of, it.key]
                } else {
                    [None; 2]
                };
                let is_generic = parts.into_iter().flatten().any(|part| self[part].is_generic());
                Archetypes::of(&[Nominal, Inheritable, Augmentable]).with(Generic, is_generic)
            }
            Record::Group(_) | Record::Candidate(_) | Record::Currying(_) => {
                Archetypes::of(&[Nominal, Composable, Inheritalizable, Parametric])
            }
            Record::Concretization(_) => Archetypes::of(&[Nominal, Composable]),
            Record::Enum(_) => Archetypes::of(&[Nominal, Composalizable, Augmentable]),
            Record::Subset(subset) => wrapper(&[Nominalizable], subset.refinee()),
            Record::Definite(definite) => wrapper(&[Nominalizable, Definite], definite.base()),
            Record::Coercion(coercion) => wrapper(&[Nominalizable, Coercive], coercion.target())
                .with(Generic, self[coercion.target()].is_generic() || self[coercion.source()].is_generic()),
            Record::Generic => Archetypes::of(&[Generic]),
            Record::Native(_) => Archetypes::of(&[Nominal]),
            Record::Module | Record::Package | Record::Custom => Archetypes::default(),
        }
    }
}

impl<R: Runtime> Metamodel<'_, R> {
    /// Asks the type's HOW.
    pub fn has_archetype(&mut self, target: TypeId, flag: Archetype) -> Result<bool, R> {
        if let Some(answer) = self.ask_how(target, "archetypes", &[])? {
            let Some(archetypes) = self.runtime.archetypes(answer) else {
                let raised = self.runtime.call_method(answer, flag.name(), &Capture::default())?;
                return self.runtime.test(raised, None);
            };
            self[target].archetypes = archetypes;
        }
        Ok(self[target].archetypes.has(flag))
    }
}
