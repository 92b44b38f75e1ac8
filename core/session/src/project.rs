//! Several files as one program: which of them count, and where their modules are.

use alloc::{format, string::String, vec::Vec};

pub const MODULE_EXTENSIONS: [&str; 3] = ["rakumod", "pm6", "pm"];
pub const METADATA: &str = "META6.json";

/// `path` inside `folder`, without any `.` or `..` that can be worked out.
pub fn joined(folder: &str, path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')).filter(|part| !["", "."].contains(part)) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    String::from(if folder.starts_with('/') { "/" } else { "" }) + &parts.join("/")
}

/// Whether a project needs this file. What is hidden, such as `.git` and `.precomp`, it does not.
pub fn is_source(path: &str) -> bool {
    let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
    let is_raku = MODULE_EXTENSIONS.contains(&extension)
        || crate::Model::from_extension(extension) == Some(crate::Model::Raku);
    (is_raku || path.rsplit('/').next() == Some(METADATA))
        && !path.split('/').any(|part| part.starts_with('.'))
}

/// Each `lib` among the files, outermost first, and then their root. A `lib` beside a `META6.json` is reached through that too.
pub fn folders<'a>(paths: impl Iterator<Item = &'a String>) -> Vec<String> {
    let mut has_files = false;
    let mut folders: Vec<String> = Vec::new();
    for path in paths {
        has_files = true;
        let root = path.strip_suffix(METADATA).map(|root| joined(root, ""));
        let lib = format!("/{path}").find("/lib/").map(|end| String::from(&path[..end + 3]));
        folders.extend(root.or(lib).filter(|folder| !folders.contains(folder)));
    }
    folders.sort_by_key(|folder| folder.split_terminator('/').count());
    folders.extend((has_files && !folders.contains(&String::new())).then(String::new));
    folders
}

/// A program that loads the project's own modules: those of its outermost `lib`, or else all of them.
pub fn overview<'a>(paths: impl Iterator<Item = &'a str>) -> String {
    let stem = |path: &'a str| {
        path.rsplit_once('.').filter(|(_, extension)| MODULE_EXTENSIONS.contains(extension)).map(|it| it.0)
    };
    let stems: Vec<&str> = paths.filter_map(stem).collect();
    let lib_of = |stem: &&'a str| format!("/{stem}").find("/lib/").map(|end| &stem[..end + 4]);
    let lib = stems.iter().filter_map(lib_of).min_by_key(|lib| lib.matches('/').count()).unwrap_or_default();
    let names = stems.iter().filter_map(|stem| stem.strip_prefix(lib)).map(|stem| stem.replace('/', "::"));
    names
        .filter(|name| is_module_name(name))
        .fold(String::new(), |program, name| program + "need " + &name + ";\n")
}

/// Only such a name is made into a path, so none leads out of its folder.
pub fn is_module_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && part.chars().all(|next| next.is_alphanumeric() || "_-'".contains(next))
    };
    name.split("::").all(is_part)
}

/// A module that is written in the program's own text, under a line such as `# ==== lib/Shop.rakumod ====`.
pub struct Section {
    pub path: String,
    pub start: usize,
    pub text: String,
}

/// The program itself, and the sections that follow it.
pub fn sections(source: &str) -> (&str, Vec<Section>) {
    let (mut sections, mut offset, mut program) = (Vec::<Section>::new(), 0, source);
    for line in source.split_inclusive('\n') {
        let heading = line
            .trim()
            .strip_prefix("# ====")
            .and_then(|rest| rest.strip_suffix("===="))
            .map(str::trim)
            .filter(|path| is_source(path));
        match (heading, sections.last_mut()) {
            (Some(path), last) => {
                if last.is_none() {
                    program = &source[..offset];
                }
                sections.push(Section {
                    path: joined("", path),
                    start: offset + line.len(),
                    text: String::new(),
                });
            }
            (None, Some(last)) => last.text.push_str(line),
            (None, None) => {}
        }
        offset += line.len();
    }
    (program, sections)
}
