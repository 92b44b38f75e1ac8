//! What a program may learn of this computer, which is chiefly its modules.

use crate::report;
use crate::source::Source;
use crate::watch::{self, Channel};
use quadrinity_core::Progress;
use quadrinity_core::{Host, Options, project};
use std::path::Path;
use std::time::SystemTime;
use walkdir::WalkDir;

/// A folder with more entries than this is no distribution, and is not searched to its end.
const MOST_ENTRIES: usize = 50_000;

#[derive(Debug)]
pub struct Computer {
    /// The most bytes of one file.
    pub limit: usize,
    /// The program, if what it prints is to be passed on.
    pub streamed: Option<Source>,
}

impl Host for Computer {
    fn read(&self, folder: &str, path: &str) -> Option<Result<String, String>> {
        let folder = Path::new(".").join(folder).canonicalize().ok()?;
        let file = folder.join(path).canonicalize().ok().filter(|file| file.is_file())?;
        Some(match file.starts_with(&folder) {
            true => Source::text_of(&file, self.limit),
            false => Err("it leads outside its folder".into()),
        })
    }

    fn working_folder(&self) -> Option<String> {
        Some(std::env::current_dir().ok()?.display().to_string())
    }

    fn now(&self) -> Option<f64> {
        Some(SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs_f64())
    }

    fn hear(&self, progress: Progress) {
        match (progress, &self.streamed) {
            (Progress::Output(text), Some(_)) => watch::send(Channel::Output, text),
            (Progress::ErrorOutput(text), Some(_)) => watch::send(Channel::Error, text),
            (Progress::Warning(warning, modules), Some(source)) => {
                watch::send(Channel::Error, &report::rendered(warning, source, modules))
            }
            _ => {}
        }
    }

    fn is_short_of_memory(&self) -> bool {
        watch::is_short_of_memory()
    }
}

/// A program that loads each module of a distribution, whose folders it puts first among those to search.
pub fn distribution(folder: &Path, options: &mut Options) -> Result<Source, String> {
    let name = folder.display().to_string();
    let (lib, has_metadata) = (folder.join("lib"), folder.join(project::METADATA).is_file());
    let root = if lib.is_dir() { &lib } else { folder };
    let is_shown = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown);
    let mut paths = Vec::new();
    for (count, entry) in entries.enumerate() {
        if count == MOST_ENTRIES {
            return Err(format!(
                "{name} has more than {MOST_ENTRIES} files: name the distribution's own folder"
            ));
        }
        let entry = entry.map_err(|error| format!("cannot read {name}: {error}"))?;
        paths.extend(entry.path().strip_prefix(folder).map(|path| path.to_string_lossy().replace('\\', "/")));
    }
    let text = project::overview(paths.iter().map(String::as_str));
    if text.is_empty() {
        return Err(format!("cannot read {name}: it is a folder, and has no Raku modules"));
    }
    let own = has_metadata.then(|| name.clone()).into_iter().chain([root.display().to_string()]);
    options.include.splice(..0, own);
    Ok(Source { name: format!("<the modules of {name}>"), text })
}
