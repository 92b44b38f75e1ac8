//! Describes types to the trace.

use crate::vm::Vm;
use alloc::string::ToString;
use alloc::vec::Vec;
use metamodel::Record;
use session::collections::IndexSet;
use trace::{Archetype, TypeId, TypeInfo};

impl Vm<'_> {
    /// The types that the recorded events and decisions mention, and those that these wrap.
    pub fn mentioned_types(&self) -> Vec<TypeInfo> {
        let mut mentioned = IndexSet::default();
        for event in &self.session.trace.events {
            event.kind.for_each_type(&mut |id| mentioned.extend([id]));
        }
        for decision in &self.session.trace.decisions {
            decision.kind.for_each_type(&mut |id| mentioned.extend([id]));
        }
        let mut infos = Vec::new();
        while let Some(&id) = mentioned.get_index(infos.len()) {
            let info = self.type_info(id);
            mentioned.extend([info.wraps, info.coerces_from].into_iter().flatten());
            infos.push(info);
        }
        infos.sort_unstable_by_key(|info| info.id);
        infos
    }

    fn type_info(&self, id: TypeId) -> TypeInfo {
        let it = &self.types[id];
        let body = self.types.body_of(id).filter(|_| it.is_signatured()).and_then(|body| self.as_code(body));
        let signature =
            body.and_then(|body| self.program.signatures[self.code(body).signature?].text.as_ref());
        TypeInfo {
            id,
            name: session::shortened(it.name()),
            kind: it.kind(),
            how: self.types[self.class_of_how(id)].name().to_string(),
            builtin: it.is_builtin(),
            studied: it.is_builtin() && self.setting.studied.contains(&id),
            stand_in: self.objects[self.types.group_of(id)].is_stand_in,
            span: it.span(),
            archetypes: Archetype::ALL.iter().copied().filter(|&flag| it.archetypes().has(flag)).collect(),
            wraps: it.wrappee(),
            coerces_from: if let Record::Coercion(coercion) = it.record() {
                Some(coercion.source())
            } else {
                None
            },
            signature: signature
                .map(|text| text.to_string())
                .or_else(|| self.library_role_signature(id).filter(|_| it.is_punnable())),
        }
    }
}
