//! `./dev differential`.

use clap::Parser;
use quadrinity_core::Status;
use quadrinity_differential::{
    Answer, Disagreement, Program, Rakudo, digest, generate, known_difference, run,
};
use std::path::Path;
use std::process::ExitCode;
use std::{fs, io};

/// Runs random programs on Quadrinity and on the installed `raku`, and shrinks those that disagree.
#[derive(Parser)]
#[command(name = "./dev differential", bin_name = "./dev differential")]
struct Arguments {
    /// The seed of the first program. The others count up from it.
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many programs to run.
    #[arg(long, default_value_t = 100)]
    count: u32,
    /// Report disagreements without shrinking them.
    #[arg(long)]
    no_shrink: bool,
    /// Also give each program a `raku` process of its own, and check that it answers as the shared one does.
    #[arg(long)]
    alone: bool,
    /// Compare nothing, but print Rakudo's answers as lines of tools/differential/tests/sample.txt.
    #[arg(long, conflicts_with_all = ["no_shrink", "alone"])]
    record: bool,
}

fn main() -> ExitCode {
    match check(&Arguments::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn check(arguments: &Arguments) -> io::Result<bool> {
    let folder = Path::new("target/differential");
    let mut rakudo = Rakudo::new(folder)?;
    let (mut failing, mut lines, mut known, mut disagreeing) = (0, 0, 0, 0);
    for seed in (u64::from(arguments.seed)..).take(arguments.count as usize) {
        let program = generate(seed);
        let expected = rakudo.shared(&program)?;
        if arguments.record {
            println!("{seed} {} {}", digest(&program.source()), expected.summary());
            continue;
        }
        if arguments.alone && rakudo.alone(&program)? != expected {
            return Err(io::Error::other(format!("raku answers seed {seed} differently when it runs alone")));
        }
        failing += u32::from(expected.status != Status::Success);
        lines += expected.output.lines().count();
        let Some(found) = Disagreement::between(&expected, &ours(&program)) else { continue };

        if let Some(name) = known_difference(&program).filter(|_| rakudo.version.contains("v2022.12")) {
            known += 1;
            print!("Seed {seed} meets a known difference between Rakudo's versions ({name}) at {found}");
            continue;
        }
        disagreeing += 1;
        let program = if arguments.no_shrink { program } else { shrink(program, &found, &mut rakudo)? };
        let file = folder.join(format!("{seed}.raku"));
        fs::write(&file, program.source())?;
        let outcome = run(&program.source(), false);
        let found = Disagreement::between(&rakudo.shared(&program)?, &Answer::of(&outcome)).unwrap_or(found);
        print!("Seed {seed}, saved as {}, disagrees at {found}", file.display());
        for diagnostic in &outcome.diagnostics {
            println!("  Quadrinity says: {}", diagnostic.message);
        }
        if !arguments.no_shrink {
            println!("\n{}", program.without_survey());
        }
    }
    if !arguments.record {
        let (count, version) = (arguments.count, &rakudo.version);
        println!("{} of {count} programs agree with {version}", count - known - disagreeing);
        println!("{known} meet a known difference between its versions, and {disagreeing} disagree.");
        println!("On Rakudo, {failing} of them fail, and together they print {lines} lines.");
    }
    Ok(disagreeing == 0)
}

fn ours(program: &Program) -> Answer {
    Answer::of(&run(&program.source(), false))
}

fn shrink(program: Program, original: &Disagreement, rakudo: &mut Rakudo) -> io::Result<Program> {
    let status = ours(&program).status;
    program.shrink(|simpler| {
        // Quadrinity is much the quicker, so it goes first.
        let answer = ours(simpler);
        Ok(answer.status == status
            && Disagreement::between(&rakudo.shared(simpler)?, &answer)
                .is_some_and(|found| found.topics() == original.topics()))
    })
}
