//! A Raku program with modules, which follow it as sections of its text.

#![no_main]

quadrinity_fuzz::text_target!(|source: &str| source
    .contains("# ====")
    .then(|| quadrinity_fuzz::checks::run(&format!("raku\n{source}"))));
