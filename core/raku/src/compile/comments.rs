//! Gives each `#|` to the declaration after it, and each `#=` to the one before.

use super::Compiler;
use crate::objects::Documented;

impl Compiler<'_, '_> {
    /// Declarations must be announced in the order in which they start.
    pub(super) fn document(&mut self, declared: Option<Documented>, start: u32) {
        while let Some(comment) = self.comments.pop_if(|comment| comment.start < start) {
            if let Some(owner) = if comment.is_leading { declared } else { self.last_documented } {
                self.vm.objects.comments.entry(owner).or_default()[usize::from(!comment.is_leading)]
                    .push(comment.text);
            }
        }
        self.last_documented = declared;
    }

    /// Code and attributes are known by their place, which all their copies share.
    pub(super) fn document_place(&mut self, span: session::Span) {
        self.document(self.place(span).map(Documented::Declaration), span.start);
    }
}
