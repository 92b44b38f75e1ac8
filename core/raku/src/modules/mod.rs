//! Loading modules, each once.
//!
//! All files declare into one `GLOBAL`. Rakudo gives each its own and merges them on `use`, so here a name that a module
//! has put there is hidden from the files that have not used that module.

mod search;

use crate::compile;
use crate::heap::{ObjectId, Value};
use crate::vm::{Result, Vm};
use alloc::{format, rc::Rc, string::String, vec::Vec};
use session::collections::IndexSet;
use session::{Diagnostic, File};

pub(crate) use search::Wanted;

#[derive(Default)]
pub(crate) struct Modules {
    loaded: Vec<Module>,
    /// Those that are being loaded, outermost first.
    loading: Vec<usize>,
    /// What `use lib` has added, latest first.
    pub libraries: Vec<String>,
    pub sections: Vec<session::project::Section>,
    pub hidden: IndexSet<Rc<str>>,
    /// The stash of `PROCESS`, once it has been mentioned.
    pub process: Option<ObjectId>,
}

struct Module {
    name: String,
    path: String,
    file: File,
    folder: String,
    /// Nothing, if it could not be compiled.
    offer: Option<Offer>,
}

/// What a file has for those that use it. Invariant: each object is among the program's constants.
#[derive(Clone, Default)]
pub(crate) struct Offer {
    /// The outermost names that it has declared in `GLOBAL`.
    pub globals: IndexSet<Rc<str>>,
    /// The stashes of its `EXPORT` and `EXPORTHOW`.
    pub exports: Option<ObjectId>,
    pub declarators: Option<ObjectId>,
    /// Its `sub EXPORT`.
    pub routine: Option<Value>,
}

impl Vm<'_> {
    pub fn load_module(&mut self, wanted: &Wanted) -> Result<Offer> {
        let found = self.find_module(wanted)?;
        if let Some(index) = self.modules.loaded.iter().position(|module| module.path == found.path) {
            if let Some(first) = self.modules.loading.iter().position(|&open| open == index) {
                return Err(self.cycle(first));
            }
            let offer = self.modules.loaded[index].offer.clone();
            return offer.ok_or_else(|| self.die(format!("{} could not be compiled", wanted.name)));
        }
        let text = self.read_module(&found)?;
        let is_own = self.modules.libraries.contains(&found.folder)
            || self.given_folders().first().is_some_and(|first| {
                *first == found.folder
                    || session::project::joined(first, "lib") == session::project::joined(&found.folder, "")
            });
        let file = match self.modules.sections.iter().find(|section| section.path == found.path) {
            Some(section) => File::Module { start: section.start as u32 },
            None => self.session.add_module(&found.path, &text, !is_own),
        };
        let index = self.modules.loaded.len();
        self.modules.loaded.push(Module {
            name: wanted.name.clone(),
            path: found.path,
            file,
            folder: found.folder,
            offer: None,
        });
        self.modules.loading.push(index);
        let outer = self.package.take();
        let offer = self.nested(|vm| compile::module(vm, &text, file));
        self.package = outer;
        self.modules.loading.pop();
        offer.inspect(|offer| {
            self.modules.hidden.extend(offer.globals.iter().cloned());
            self.modules.loaded[index].offer = Some(offer.clone());
        })
    }

    fn cycle(&mut self, first: usize) -> crate::vm::Unwind {
        let open = &self.modules.loading[first..];
        let modules = || open.iter().chain(&open[..1]).map(|&index| &self.modules.loaded[index]);
        let message = format!(
            "Circular module loading detected: {}",
            Vec::from_iter(modules().map(|it| &*it.path)).join(" uses ")
        );
        let hint = format!(
            "move what they share to a module of its own, or have one 'require' {} when it needs it",
            self.modules.loaded[open[0]].name
        );
        self.die_reported(Diagnostic::error(message).with_hint(hint))
    }

    /// The folder of the module that is being compiled or run. Nothing, for the program.
    pub fn current_folder(&self) -> Option<&str> {
        let at = self.current_span()?.start;
        let module = self
            .modules
            .loaded
            .iter()
            .filter_map(|module| match module.file {
                File::Module { start } if start <= at => Some((start, module)),
                _ => None,
            })
            .max_by_key(|&(start, _)| start)?
            .1;
        Some(&module.folder)
    }
}
