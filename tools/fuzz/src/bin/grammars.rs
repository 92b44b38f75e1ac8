//! A grammar's rules, with the text to parse on the last line.

#![no_main]

quadrinity_fuzz::text_target!(|input: &str| {
    let (rules, text) = input.trim_end().rsplit_once('\n')?;
    quadrinity_fuzz::checks::run(&format!(
        "raku\ngrammar G {{\n{rules}\n}}\nsay G.parse(｢{text}｣), G.subparse(｢{text}｣).caps"
    ))
});
