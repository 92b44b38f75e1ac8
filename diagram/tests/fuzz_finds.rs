//! Replays what fuzzing has found. Each line of `tools/fuzz/finds.txt` is an input of the target `run`, with `⏎`
//! for a line break.

#[path = "../../tools/fuzz/src/checks.rs"]
mod checks;
#[path = "../../tools/fuzz/src/mutation.rs"]
mod mutation;

const FINDS: &str = include_str!("../../tools/fuzz/finds.txt");

#[test]
fn no_find_comes_back() {
    let replay = || {
        for find in FINDS.lines() {
            println!("{find}");
            assert!(checks::run(&find.replace('⏎', "\n")).is_some(), "this line names no model");
        }
    };
    std::thread::Builder::new().stack_size(8 << 20).spawn(replay).unwrap().join().unwrap();
}

/// The check's choices follow from the length of its input, so spaces vary them.
#[test]
fn the_check_passes_on_a_program_of_each_model() {
    for (extension, program) in [
        ("raku", include_str!("../../static/examples/overriding.raku")),
        ("raku", include_str!("../../static/examples/conflict.raku")),
        ("raku", ""),
        ("smop", include_str!("../../static/examples/smop/pile.smop")),
        ("pir", include_str!("../../static/examples/parrot/cluster.pir")),
        ("scm", include_str!("../../static/examples/scheme/dispatch.scm")),
    ] {
        for spaces in 0..20 {
            assert!(checks::run(&format!("{extension}\n{program}{}", " ".repeat(spaces))).is_some());
        }
    }
}

#[test]
fn mutations_change_a_program_and_stay_within_their_buffer() {
    let program = b"class A { }\nsay A.new;\n";
    let changed = (0..100).filter(|&seed| {
        let mut buffer = [0; 30];
        buffer[..program.len()].copy_from_slice(program);
        mutation::mutate(&mut buffer, program.len(), seed).is_some_and(|size| buffer[..size] != *program)
    });
    assert!(changed.count() > 50);
}
