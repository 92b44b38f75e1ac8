//! Checks the engine against answers recorded from Rakudo, so it needs no `raku`.
//!
//! Each line of `sample.txt` has a seed, a digest of its program, and then Rakudo's status, count of
//! lines and a digest of its output.

use quadrinity_differential::{Answer, digest, generate, run};

const RECORD: &str = "./dev differential --record > tools/differential/tests/sample.txt";

#[test]
fn each_recorded_program_gives_rakudos_answer() {
    let sample = include_str!("sample.txt");
    assert!(
        sample.contains("Success") && sample.contains("Failed"),
        "the sample is incomplete; run {RECORD}"
    );
    for line in sample.lines() {
        let [seed, program, expected] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("cannot read the line '{line}'");
        };
        let source = generate(seed.parse().unwrap()).source();
        assert_eq!(digest(&source), program, "the generator has changed; run {RECORD}");
        let actual = Answer::of(&run(&source, false)).summary();
        assert_eq!(actual, expected, "see how with ./dev differential --seed {seed} --count 1");
    }
}
