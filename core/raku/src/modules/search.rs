//! Finding a module's file by its name.

use crate::heap::Value;
use crate::vm::{Result, Unwind, Vm};
use alloc::{format, string::String, vec, vec::Vec};
use session::project::{self, METADATA, MODULE_EXTENSIONS};
use session::{Diagnostic, Limit};

/// The modules that come with Rakudo, and are not here.
const BUNDLED: [&str; 8] = [
    "Telemetry",
    "Pod::To::Text",
    "CompUnit::Repository::Staging",
    "SIL",
    "SL",
    "MoarVM",
    "BUILDPLAN",
    "RakuDoc",
];

pub(crate) struct Wanted {
    pub name: String,
    /// A hash of its `:ver`, `:auth` and `:api`, if it has any.
    pub identity: Option<Value>,
}

pub(super) struct Found {
    pub folder: String,
    pub path: String,
    text: core::result::Result<String, String>,
}

impl Vm<'_> {
    pub(super) fn given_folders(&self) -> Vec<String> {
        let options = self.session.options;
        let files = options.files.keys().filter(|_| options.include.is_empty());
        [
            project::folders(self.modules.sections.iter().map(|section| &section.path).chain(files)),
            options.include.clone(),
        ]
        .concat()
    }

    /// A file's text, or why it cannot be read. Nothing, if there is none.
    pub fn read_file(&self, folder: &str, path: &str) -> Option<core::result::Result<String, String>> {
        let options = self.session.options;
        let whole = project::joined(folder, path);
        let section =
            self.modules.sections.iter().find(|section| section.path == whole).map(|section| &section.text);
        section
            .or(options.files.get(&whole))
            .cloned()
            .map(Ok)
            .or_else(|| options.host.as_ref()?.read(folder, path))
    }

    pub fn metadata(&mut self, folder: &str) -> Result<Option<serde_json::Value>> {
        let parse = |text: String| {
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| format!("{error}"))
        };
        let parsed = self.read_file(folder, METADATA).map(|text| text.and_then(parse)).transpose();
        parsed.map_err(|problem| {
            self.die(format!("Cannot read {}: {problem}", project::joined(folder, METADATA)))
        })
    }

    pub(super) fn find_module(&mut self, wanted: &Wanted) -> Result<Found> {
        let folders = [self.modules.libraries.clone(), self.given_folders()].concat();
        for folder in folders.iter().filter(|_| project::is_module_name(&wanted.name)) {
            let paths = match self.metadata(folder)? {
                None => MODULE_EXTENSIONS
                    .map(|extension| format!("{}.{extension}", wanted.name.replace("::", "/")))
                    .into(),
                Some(metadata) => {
                    let listed = metadata["provides"][&wanted.name]
                        .as_str()
                        .map(|path| project::joined("", &path.replace('\\', "/")));
                    let Some(path) = listed.filter(|path| project::is_source(path)) else { continue };
                    if let Some(identity) = wanted.identity {
                        let arguments = [identity, self.json_value(&metadata)?];
                        if self.call_setting("__satisfies", &arguments)? != true.into() {
                            continue;
                        }
                    }
                    vec![path]
                }
            };
            if let Some((path, text)) =
                paths.iter().find_map(|path| Some((path, self.read_file(folder, path)?)))
            {
                return Ok(Found { folder: folder.clone(), path: project::joined(folder, path), text });
            }
        }
        Err(self.not_found(wanted, &folders))
    }

    pub(super) fn read_module(&mut self, found: &Found) -> Result<String> {
        let text = found
            .text
            .as_ref()
            .map_err(|problem| self.die(format!("Cannot read {}: {problem}", found.path)))?;
        if text.len() > self.session.limits.source_bytes {
            return Err(self.past(Limit::Source));
        }
        self.reserve(16 * text.len())?;
        Ok(if text.contains('\n') { text.clone() } else { text.replace('\r', "\n") })
    }

    fn not_found(&mut self, wanted: &Wanted, folders: &[String]) -> Unwind {
        let name = &wanted.name;
        if BUNDLED.iter().any(|bundled| name == bundled || name.starts_with(&format!("{bundled}::"))) {
            return self.not_supported(&format!("Rakudo's own module {name}"));
        }
        let places =
            Vec::from_iter(folders.iter().map(|folder| if folder.is_empty() { "." } else { folder }));
        let (asked, file) = (
            if wanted.identity.is_some() { " of the version that is asked for" } else { "" },
            name.replace("::", "/"),
        );
        let report = match &places[..] {
            [] => Diagnostic::error(format!("Could not find {name}: no folder of modules was given")),
            _ => {
                Diagnostic::error(format!("Could not find {name}{asked} in:\n    {}", places.join("\n    ")))
            }
        };
        let attributes = [("specification", self.new_str(name))];
        let report = report
            .with_hint(format!("add the folder that has {file}.rakumod, or a META6.json that provides it"));
        self.throw_reported("X::CompUnit::UnsatisfiedDependency", vec![report], &attributes)
    }

    pub fn json_value(&mut self, json: &serde_json::Value) -> Result<Value> {
        use serde_json::Value as Json;
        Ok(match json {
            Json::Null => Value::ANY,
            Json::Bool(truth) => Value::Bool(*truth),
            Json::Number(number) => {
                number.as_i64().map_or(Value::Num(number.as_f64().unwrap_or_default()), Value::Int)
            }
            Json::String(text) => self.new_str(text),
            Json::Array(items) => {
                let items =
                    items.iter().map(|item| self.nested(|vm| vm.json_value(item))).collect::<Result<_>>()?;
                self.new_array(items)
            }
            Json::Object(entries) => {
                let hash = self.new_hash();
                for (key, value) in entries {
                    let value = self.nested(|vm| vm.json_value(value))?;
                    self.hash_insert(hash, key.as_str().into(), value);
                }
                hash.into()
            }
        })
    }
}
