//! Scheme.

use crate::session::Session;
use crate::{Diagnostic, Options, Outcome};
use alloc::vec;

pub(crate) fn run(_source: &str, _options: &Options, mut session: Session) -> Outcome {
    session.fail(vec![Diagnostic::not_supported("the scheme model")], None);
    session.finish(vec![])
}
