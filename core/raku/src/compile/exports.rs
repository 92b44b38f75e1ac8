//! `is export`, which puts a declaration in the `EXPORT` of its file and in that of each package around it.

use super::Compiler;
use crate::heap::{ObjectId, Payload, Value};
use crate::vm::Result;
use alloc::{boxed::Box, string::String, vec::Vec};
use metamodel::ty;
use session::File;
use syntax::ast::{Expr, ExprKind, Trait, TraitKind};
use trace::TypeKind;

fn tags_in(argument: &Expr) -> Vec<&str> {
    match &argument.kind {
        ExprKind::Pair { key, .. } => [&**key].into(),
        ExprKind::List(tags) => tags.iter().flat_map(tags_in).collect(),
        _ => Vec::new(),
    }
}

pub(super) fn is_export(written: &Trait) -> bool {
    matches!(&written.kind, TraitKind::Is { name, .. } if name.name == "export")
}

impl Compiler<'_, '_> {
    pub(super) fn export(&mut self, traits: &[Trait], name: Option<&str>, value: Value) -> Result<()> {
        let Some(name) = name.filter(|_| self.file != File::Library && traits.iter().any(is_export)) else {
            return Ok(());
        };
        let name = super::split_qualified(name).map_or_else(|| String::from(name), |(_, last)| last);
        let mut tags = Vec::from(["ALL"]);
        for written in traits.iter().filter(|it| is_export(it)) {
            let listed = if let TraitKind::Is { argument: Some(listed), .. } = &written.kind {
                tags_in(listed)
            } else {
                Vec::new()
            };
            tags.extend(if listed.is_empty() { ["DEFAULT"].into() } else { listed });
        }
        let mut roots = Vec::from_iter(self.file_stash("EXPORT"));
        for package in
            Vec::from_iter(self.packages.iter().map(|package| self.vm.types.group_of(package.target)))
        {
            let stash = self.vm.stash(package);
            roots.push(self.inner_stash(stash, "EXPORT")?);
        }
        for (root, tag) in roots.into_iter().flat_map(|root| tags.iter().map(move |tag| (root, tag))) {
            let stash = self.inner_stash(root, tag)?;
            self.vm.hash_insert(stash, name.as_str().into(), value);
        }
        Ok(())
    }

    /// The stash of this file's `EXPORT` or `EXPORTHOW`, wherever in the file those are declared.
    pub(super) fn file_stash(&mut self, name: &str) -> Option<ObjectId> {
        let slot = match name {
            "EXPORT" => &mut self.offer.exports,
            "EXPORTHOW" => &mut self.offer.declarators,
            _ => return None,
        };
        Some(*slot.get_or_insert_with(|| {
            let stash = self.vm.heap.allocate(ty::STASH, Payload::Hash(Box::default()));
            self.vm.keep(stash.into());
            stash
        }))
    }

    fn inner_stash(&mut self, outer: ObjectId, name: &str) -> Result<ObjectId> {
        let package = match self.vm.hash_get(outer, name) {
            Some(package) => self.vm.class_of(package),
            None => self.vm.quietly(|vm| vm.meta().new_plain_type(Some(name), TypeKind::Package))?,
        };
        self.vm.hash_insert(outer, name.into(), package.into());
        Ok(self.vm.stash(package))
    }
}
