//! Lists the examples and the lessons, gives the engine a large stack in wasm, and turns the cases into browser tests.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const EXAMPLE_FOLDER: &str = "static/examples";

/// The cases that run in wasm, besides those in the folders that `QUADRINITY_CASES` names.
const CASE_FOLDERS: &[&str] = &["tests/cases", EXAMPLE_FOLDER];

/// The files that stand beside programs.
const COMPANIONS: &[&str] = &["out", "err", "menu", "md"];

/// The stack that Rust keeps in wasm memory. The default is 1 MiB, and untouched pages cost nothing.
const STACK_BYTES: usize = 16 << 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?;
    fs::write(Path::new(&out_dir).join("examples.rs"), examples()?)?;
    fs::write(Path::new(&out_dir).join("lesson_titles.rs"), lesson_titles()?)?;
    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        return Ok(());
    }
    for engine in ["engine", "engine-raku"] {
        println!("cargo::rustc-link-arg-bin={engine}=-zstack-size={STACK_BYTES}");
    }
    println!("cargo::rustc-link-arg-tests=-zstack-size={STACK_BYTES}");

    // The site's own build has no tests, and should not start again whenever a case changes.
    if env::var("PROFILE").as_deref() == Ok("release") {
        return Ok(());
    }
    fs::write(Path::new(&out_dir).join("cases.rs"), case_tests()?)
}

fn in_checkout(folder: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder)
}

/// The programs under `folder`, in order of their paths.
fn programs_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let (mut programs, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                pending.push(entry?.path());
            }
        } else if path.extension().is_some_and(|ending| COMPANIONS.iter().all(|other| ending != *other)) {
            programs.push(path);
        }
    }
    programs.sort();
    Ok(programs)
}

fn words_of(program: &Path) -> Vec<String> {
    let stem = program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Each lesson's slug and title, for the list of drafts, which does not wait for the lessons to be fetched.
fn lesson_titles() -> io::Result<String> {
    let (folder, mut titles) = (in_checkout("static/lessons"), Vec::new());
    println!("cargo::rerun-if-changed={}", folder.display());
    for entry in fs::read_dir(folder)? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if let Some((_, slug)) = name.to_string_lossy().split_once('-') {
            let text = fs::read_to_string(path.join("lesson.md"))?;
            let title = text.lines().find_map(|line| line.strip_prefix("title:")).unwrap_or(slug);
            titles.push((slug.to_owned(), title.trim().trim_matches('"').to_owned()));
        }
    }
    titles.sort();
    Ok(format!("&{titles:?}"))
}

/// `NAME.menu` may give an example's `title`, `view` and `place`. Without it, the file's name decides.
fn examples() -> io::Result<String> {
    let folder = in_checkout(EXAMPLE_FOLDER);
    let mut entries = Vec::new();
    for program in programs_in(&folder)? {
        let menu = fs::read_to_string(program.with_extension("menu")).unwrap_or_default();
        let field = |name| menu.lines().find_map(|line| Some(line.strip_prefix(name)?.trim()));
        let mut named = words_of(&program).join(" ");
        named.get_mut(..1).map(str::make_ascii_uppercase);

        let place = field("place:").map_or(Ok(u32::MAX), str::parse).map_err(io::Error::other)?;
        let path = with_slashes(program.strip_prefix(&folder).map_err(io::Error::other)?);
        let (title, view) = (field("title:").unwrap_or(&named), field("view:").unwrap_or_default());
        entries.push((
            (path.contains('/'), place),
            format!("Example {{ path: {path:?}, title: {title:?}, view: {view:?} }},\n"),
            program,
        ));
    }
    // Raku's, which are in no folder, come first.
    entries.sort();
    let (.., first) = entries.first().ok_or_else(|| io::Error::other("there are no examples"))?;
    let list: String = entries.iter().map(|(_, entry, _)| entry.as_str()).collect();
    Ok(format!(
        "const EXAMPLES: &[Example] = &[{list}];\nconst FIRST_SOURCE: &str = include_str!({first:?});\n"
    ))
}

/// A case is a program beside `NAME.out`, and beside `NAME.err` if it must fail.
fn case_tests() -> io::Result<String> {
    println!("cargo::rerun-if-env-changed=QUADRINITY_CASES");
    let extra = env::var_os("QUADRINITY_CASES").unwrap_or_default();
    let extra = env::split_paths(&extra).filter(|folder| !folder.as_os_str().is_empty());

    let mut cases = Vec::new();
    for folder in CASE_FOLDERS.iter().map(PathBuf::from).chain(extra).map(in_checkout) {
        let before = cases.len();
        cases.extend(programs_in(&folder)?.into_iter().filter(|path| path.with_extension("out").exists()));
        if cases.len() == before {
            return Err(io::Error::other(format!("there are no cases in {}", folder.display())));
        }
    }
    Ok(cases.iter().enumerate().map(|(number, program)| case_test(number, program)).collect())
}

fn case_test(number: usize, program: &Path) -> String {
    let (name, path) = (words_of(program).join("_"), with_slashes(program));
    let (output, errors) = (program.with_extension("out"), program.with_extension("err"));
    let errors = if errors.exists() { format!("Some(include_str!({errors:?}))") } else { "None".to_owned() };
    format!(
        "#[wasm_bindgen_test]
        fn case_{number:03}_{name}() {{
            check({path:?}, include_str!({program:?}), include_str!({output:?}), {errors});
        }}\n"
    )
}
