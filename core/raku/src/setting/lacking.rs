//! Tells what Rakudo has and the engine lacks from a program's own mistake.

use crate::vm::{Result, Vm};
use alloc::format;

/// What is out of scope, and the core names that belong to each.
const TOPICS: &[(&str, &str)] = &[
    ("threads and concurrency", "Promise Thread Supply Supplier Channel Semaphore &await &sleep"),
    ("files", "IO &open &slurp &spurt &dir &mkdir &unlink &get &prompt &lines  $*IN"),
    ("processes", "Proc &run &shell $*PID"),
];

impl Vm<'_> {
    /// Fails as "not supported" if Rakudo has this name, which the setting lacks.
    pub fn refuse_if_core(&self, name: &str) -> Result<()> {
        match name.strip_prefix('&') {
            _ if !self.setting.is_core_name(name) => Ok(()),
            Some(routine) => self.refuse_core(name, &format!("the routine '{routine}'")),
            None => self.refuse_core(name, &format!("'{name}'")),
        }
    }

    /// Refuses `what`, which belongs to the core's `name`.
    pub fn refuse_core<T>(&self, name: &str, what: &str) -> Result<T> {
        let belongs = |listed: &str| {
            name.strip_prefix(listed).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
        };
        Err(match TOPICS.iter().find(|(_, names)| names.split(' ').any(belongs)) {
            Some((topic, _)) => self.not_supported(&format!("{topic}, such as {what}")),
            None => self.not_supported(what),
        })
    }
}
