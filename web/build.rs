//! Gives the engine a large stack in wasm, and turns the conformance cases into browser tests.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The cases that run in wasm, besides those in the folders that `QUADRINITY_CASES` names.
const CASE_FOLDERS: &[&str] = &["tests/cases/raku", "static/examples"];

/// The stack that Rust keeps in wasm memory. The default is 1 MiB, and untouched pages cost nothing.
const STACK_BYTES: usize = 16 << 20;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        return Ok(());
    }
    println!("cargo::rustc-link-arg-bin=engine=-zstack-size={STACK_BYTES}");
    println!("cargo::rustc-link-arg-tests=-zstack-size={STACK_BYTES}");

    // The site's own build has no tests, and should not start again whenever a case changes.
    if env::var("PROFILE").as_deref() == Ok("release") {
        return Ok(());
    }
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("cargo did not set OUT_DIR"))?;
    fs::write(Path::new(&out_dir).join("cases.rs"), case_tests()?)
}

fn case_tests() -> io::Result<String> {
    println!("cargo::rerun-if-env-changed=QUADRINITY_CASES");
    let extra = env::var_os("QUADRINITY_CASES").unwrap_or_default();
    let extra = env::split_paths(&extra).filter(|folder| !folder.as_os_str().is_empty());

    let mut programs = Vec::new();
    for folder in CASE_FOLDERS.iter().map(PathBuf::from).chain(extra) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
        println!("cargo::rerun-if-changed={}", folder.display());
        let before = programs.len();
        if !folder.is_dir() || find_cases(&folder, &mut programs).map(|()| programs.len())? == before {
            return Err(io::Error::other(format!("there are no cases in {}", folder.display())));
        }
    }
    programs.sort();
    Ok(programs.iter().enumerate().map(|(number, program)| case_test(number, program)).collect())
}

/// A case is `NAME.raku` beside `NAME.out`, and beside `NAME.err` if it must fail.
fn find_cases(folder: &Path, programs: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_cases(&path, programs)?;
        } else if path.extension() == Some("raku".as_ref()) && path.with_extension("out").exists() {
            programs.push(path);
        }
    }
    Ok(())
}

fn case_test(number: usize, program: &Path) -> String {
    let stem = program.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let (name, output, errors) =
        (words.join("_"), program.with_extension("out"), program.with_extension("err"));
    let errors = if errors.exists() { format!("Some(include_str!({errors:?}))") } else { "None".to_owned() };
    format!(
        "#[wasm_bindgen_test]
        fn case_{number:03}_{name}() {{ check(include_str!({program:?}), include_str!({output:?}), {errors}); }}\n"
    )
}
