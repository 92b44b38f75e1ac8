//! Parses the built-in library, and packs its declarations so that a run finds each without parsing the rest.
//! `library/README.md` describes the files.

extern crate alloc;

#[path = "src/setting/declarations.rs"]
mod declarations;

use declarations::{Attribute, Entry, Index, Listing, Method, MethodKind, TypeBody};
use session::Span;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};
use syntax::ast::{
    DeclarationTarget, Expr, ExprKind, Multiness, PackageDeclaration, RoutineDeclaration, RoutineKind,
    TraitKind,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The terms of the library that do not start with a capital.
const SMALL_TERMS: &str = "pi tau e i π τ 𝑒 int uint num str byte atomicint array utf8 utf16 utf32 blob8 blob16 blob32 blob64 buf8 buf16 buf32 buf64 num32 num64 int8 int16 int32 int64 uint8 uint16 uint32 uint64";

#[derive(Default)]
struct Library {
    sources: BTreeMap<String, String>,
    types: BTreeMap<&'static str, (bool, TypeBody<'static>)>,
    names: BTreeMap<&'static str, Entry<'static>>,
}

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=library");
    let mut library = Library::default();
    let names: &'static str = fs::read_to_string("library/core-names.txt")?.leak();
    library.names.extend(names.lines().map(|line| match line.split_once(' ') {
        Some((keyword, name)) => (name, Entry::Undescribed { is_role: keyword == "role" }),
        None if line.starts_with(char::is_uppercase)
            && !line.contains("::")
            && names.contains(&format!(" {line}::")) =>
        {
            (line, Entry::Source(format!("package {line} {{ }}").leak()))
        }
        None => (line, Entry::Lacking),
    }));
    let mut small = Library { names: library.names.clone(), ..Library::default() };
    small.read_folder("essentials")?;
    library.read_folder("essentials")?;
    library.read_folder("extras")?;
    // The small engine must know what it lacks, or it would blame a program for using that.
    for name in library.sources.keys().filter(|name| !name.contains("__") || name.starts_with("&__6e-")) {
        small.names.entry(name.clone().leak()).or_insert(Entry::Lacking);
    }
    for (name, library) in [("essentials", small), ("extras", library)] {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("up-to-{name}.bin")), library.packed()?)?;
    }
    Ok(())
}

impl Library {
    fn read_folder(&mut self, folder: &str) -> Result<()> {
        let entries = fs::read_dir(Path::new("library").join(folder))?;
        let mut paths: Vec<_> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
        paths.sort();
        for path in paths {
            self.read(fs::read_to_string(&path)?.leak())
                .map_err(|error| format!("{}: {error}", path.display()))?;
        }
        Ok(())
    }

    fn read(&mut self, text: &'static str) -> Result<()> {
        let mut is_term = |name: &str| {
            name.trim_start_matches('_').starts_with(|first: char| first.is_ascii_uppercase())
                && !matches!(name, "EVAL" | "__WHAT" | "__HOW" | "__VAR")
                || SMALL_TERMS.split(' ').any(|term| term == name)
        };
        let tree = syntax::parse(text, &mut is_term, &session::Limits::default()).map_err(|refusal| {
            let start = refusal.diagnostic.span.unwrap_or_default().start as usize;
            format!("line {}: {}", text[..start].lines().count(), refusal.diagnostic.message)
        })?;
        for statement in &tree.block.statements {
            let name = match &statement.kind {
                ExprKind::Package(package) if matches!(&*package.keyword, "class" | "role") => {
                    let name = package.name.clone().unwrap_or_default().leak();
                    let body = type_body(text, package).map_err(|error| format!("{name}: {error}"))?;
                    if self.types.insert(name, (package.keyword == "role", body)).is_some() {
                        return Err(format!("{name} is declared twice").into());
                    }
                    continue;
                }
                ExprKind::Package(package) => package.name.clone(),
                ExprKind::Routine(routine) => routine.name.as_ref().map(|name| format!("&{name}")),
                ExprKind::Constant(constant) => Some(constant.name.clone()),
                ExprKind::Enum(enumeration) => {
                    let name = enumeration.name.clone().unwrap_or_default();
                    let alias = |key: &str| (key.to_owned(), format!("constant {key} = {name}::{key};"));
                    self.sources.extend(words(&enumeration.values).into_iter().map(alias));
                    Some(name)
                }
                ExprKind::Subset(subset) => subset.name.clone(),
                _ => None,
            };
            let name = name.ok_or_else(|| format!("not a declaration: {}", slice(text, statement.span)))?;
            *self.sources.entry(name).or_default() += &condensed(text, statement.span);
        }
        Ok(())
    }

    /// With those that its roles bring.
    fn parents(&self, name: &str) -> Vec<&'static str> {
        let Some((_, body)) = self.types.get(name.split('[').next().unwrap_or(name)) else {
            return Vec::new();
        };
        body.parents.iter().copied().chain(body.roles.iter().flat_map(|role| self.parents(role))).collect()
    }

    fn packed(&self) -> Result<Vec<u8>> {
        let mut entries: BTreeMap<&str, Entry> = self.names.clone();
        entries.extend(self.sources.iter().map(|(name, source)| (&**name, Entry::Source(source))));
        for (&name, &(is_role, ref body)) in &self.types {
            let mut needed =
                body.parents.iter().chain(&body.roles).filter_map(|written| written.split('[').next());
            if let Some(missing) = needed.find(|needed| !self.types.contains_key(needed)) {
                return Err(format!(
                    "{name} needs {missing}, which is not declared in its folder or an earlier one"
                )
                .into());
            }
            let (parents, body) = (
                self.parents(name).join(" ").leak(),
                postcard::to_allocvec(body).map_err(|error| error.to_string())?.leak(),
            );
            entries.insert(name, Entry::Type { is_role, parents, body });
        }
        let mut index = Index::from_iter(entries);
        // Most steps of a search then compare only lengths.
        index.sort_by_key(|&(name, _)| name.len());
        Ok(postcard::to_allocvec(&index).map_err(|error| error.to_string())?)
    }
}

fn slice(text: &'static str, span: Span) -> &'static str {
    text[span.start as usize..span.end as usize].trim()
}

/// A statement without its indentation and its lines of comment.
fn condensed(text: &'static str, span: Span) -> String {
    let lines: Vec<&str> =
        slice(text, span).lines().map(str::trim_start).filter(|line| !line.starts_with('#')).collect();
    lines.join("\n") + ";"
}

fn type_body(text: &'static str, package: &PackageDeclaration) -> Result<TypeBody<'static>> {
    let mut body = TypeBody::default();
    for parameter in package.signature.iter().flat_map(|signature| &signature.parameters) {
        let default = parameter.default.as_ref().map_or("", |default| slice(text, default.span));
        body.parameters.push((parameter.type_captures.concat().leak(), default));
    }
    for written in &package.traits {
        match &written.kind {
            TraitKind::Is { name, .. } if name.name == "unimplemented" => body.is_unimplemented = true,
            TraitKind::Is { name, .. } if name.name == "repr" => body.is_list = true,
            TraitKind::Is { name, .. } => body.parents.push(slice(text, name.span)),
            TraitKind::Does(role) => body.roles.push(slice(text, role.span)),
            _ => return Err("only 'is' and 'does' are understood".into()),
        }
    }
    for statement in &package.body.statements {
        match &statement.kind {
            ExprKind::Routine(routine) => add_source(&mut body, routine, &condensed(text, statement.span)),
            ExprKind::Variables(attribute) => {
                let is_hidden =
                    matches!(&attribute.target, DeclarationTarget::One { name, .. } if name.contains("!__"));
                body.attributes.push(Attribute::Stored {
                    source: condensed(text, statement.span).leak(),
                    is_listed: !is_hidden,
                });
            }
            ExprKind::Call { name, arguments } => {
                add_list(&mut body, name, &arguments.iter().flat_map(words).collect::<Vec<_>>())?
            }
            _ => return Err(format!("not a member: {}", slice(text, statement.span)).into()),
        }
    }
    Ok(body)
}

fn words(list: &Expr) -> Vec<&'static str> {
    match &list.kind {
        ExprKind::List(items) => items.iter().flat_map(words).collect(),
        ExprKind::Parens(inner) => words(inner),
        ExprKind::Word(word) | ExprKind::Str(word) | ExprKind::Pair { key: word, .. } => {
            vec![word.clone().leak()]
        }
        _ => Vec::new(),
    }
}

/// The entry for a name in a list, where a `*` at its end marks a multi, and a `^` at its start a metamethod.
fn method<'a>(body: &'a mut TypeBody<'static>, word: &'static str) -> &'a mut Method<'static> {
    let name = word.trim_matches(['*', '^']);
    let index = body.methods.iter().position(|method| method.name == name).unwrap_or_else(|| {
        let kind = match name {
            "BUILD" | "TWEAK" | "DESTROY" => MethodKind::Submethod,
            _ if word.starts_with('^') => MethodKind::Meta,
            _ if name != word => MethodKind::Multi,
            _ => MethodKind::Only,
        };
        body.methods.push(Method { name, kind, ..Method::default() });
        body.methods.len() - 1
    });
    &mut body.methods[index]
}

fn add_source(body: &mut TypeBody<'static>, routine: &RoutineDeclaration, source: &str) {
    let method = method(body, routine.name.clone().unwrap_or_default().leak());
    method.source = (method.source.to_owned() + source).leak();
    method.kind = match (routine.kind, routine.multiness, &routine.body.statements[..]) {
        (.., [Expr { kind: ExprKind::Stub { .. }, .. }]) => MethodKind::Stub,
        (RoutineKind::PrivateMethod, ..) => MethodKind::Private,
        (RoutineKind::Submethod, ..) => MethodKind::Submethod,
        (_, Multiness::Multi, _) => MethodKind::Multi,
        _ => MethodKind::Only,
    };
}

fn add_list(body: &mut TypeBody<'static>, keyword: &str, words: &[&'static str]) -> Result<()> {
    match (keyword, words) {
        ("from", &[from, ref names @ ..]) => names.iter().for_each(|name| method(body, name).from = from),
        ("lacking", _) => words.iter().for_each(|name| _ = method(body, name)),
        ("foreign", _) => words.iter().for_each(|name| method(body, name).listing = Listing::Foreign),
        ("unlisted", _) => words.iter().for_each(|name| method(body, name).listing = Listing::Unlisted),
        ("describes", _) => body
            .attributes
            .extend(words.chunks_exact(2).map(|pair| Attribute::Described { of: pair[0], name: pair[1] })),
        _ => return Err(format!("'{keyword}' is not understood").into()),
    }
    Ok(())
}
