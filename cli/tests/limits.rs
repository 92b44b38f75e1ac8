//! Limits hold for the whole process, and output is passed on as it comes.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

const COMMAND: &str = env!("CARGO_BIN_EXE_quadrinity");
const HEAP_KIB: usize = 64 << 10;
/// Address space that is reserved and hardly used: the program's own file, stacks, and the allocator's arena for a second thread.
const RESERVED_KIB: usize = 192 << 10;

fn saved(name: &str, text: &str) -> PathBuf {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path
}

/// Both streams go to one pipe.
fn in_shell(before: &str, arguments: &str, name: &str, text: &str) -> (Option<i32>, String) {
    let script = format!("{before} exec \"$0\" {arguments} \"$1\" 2>&1");
    let Output { status, stdout, .. } =
        Command::new("sh").args(["-c", &script, COMMAND]).arg(saved(name, text)).output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap())
}

#[test]
fn no_program_outgrows_a_cap_of_twice_the_heap() {
    let long_names = "my $n = 'm' x 1_000_000; for ^100 { my $c := Metamodel::ClassHOW.new_type; $c.^add_method($n, method { }); $c.^compose }";
    for (name, text, status) in [
        ("names.raku", long_names, 0),
        ("quoted.raku", "say (\"\\x01\" x 20_000_000).raku.chars", 3),
        ("method.raku", "class A { }; A.\"{'x' x 20_000_000}\"()", 3),
        ("hoard.smop", "my @all; loop { @all.push: 'x' x 100_000 }", 3),
        ("hoard.scm", "(let more ((all '())) (more (cons (make-vector 10000 0) all)))", 3),
        ("hoard.pir", ".sub main\n$S0 = 'x'\nmore:\n$S0 = concat $S0, $S0\ngoto more\n.end\n", 3),
    ] {
        for subcommand in ["run", "trace", "graph", "explain"] {
            let (cap, arguments) = (
                format!("ulimit -v {};", 2 * HEAP_KIB + RESERVED_KIB),
                format!("{subcommand} --timeout 100 --limit heap-bytes={}", HEAP_KIB << 10),
            );
            let (code, printed) = in_shell(&cap, &arguments, name, text);
            assert_eq!(
                code,
                Some(status),
                "{subcommand} {name}: {}",
                &printed[printed.floor_char_boundary(printed.len().saturating_sub(500))..]
            );
        }
    }
}

#[test]
fn the_two_streams_come_in_order() {
    let (_, printed) = in_shell("", "run", "order.raku", "say 1; note 2; say 3; warn 'four'; say 5");
    assert!(printed.starts_with("1\n2\n3\nwarning: four") && printed.ends_with("\n5\n"), "{printed}");
}

#[test]
fn output_comes_while_the_program_is_running() {
    let program = saved("endless.raku", "say 'early'; loop { }");
    let mut child = Command::new(COMMAND)
        .args(["run", "--timeout", "600"])
        .arg(program)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((&*first.unwrap().unwrap(), is_running), ("early", true));
}

#[test]
fn only_the_programs_own_output_may_hold_control_codes() {
    let source = "class A { }; A.^add_method(\"a\\e[31mRED\\x9b\", method { 1 }); A.^compose; A.\"a\\e[31mRED\\x9bz\"()";
    for subcommand in ["run", "explain", "graph --format text", "compare"] {
        let (_, printed) = in_shell("", subcommand, "codes.raku", source);
        assert!(!printed.is_empty() && !printed.contains(['\x1b', '\u{9b}']), "{subcommand}: {printed:?}");
    }
    assert_eq!(in_shell("", "run", "own.raku", "print \"\\e[1m\"").1, "\x1b[1m");
}

#[test]
fn an_error_names_a_wrong_language_or_a_typographic_quote() {
    for (name, text, cause) in [
        ("scheme.raku", ";; Hello\n(define x 1)\n(display x)\n", "looks like Scheme, but was run as Raku"),
        ("pir.raku", ".sub main :main\n  say 'hi'\n.end\n", "looks like PIR, but was run as Raku"),
        ("raku.scm", "class A { }\nsay A;\n", "looks like Raku, but was run as Scheme"),
        ("raku.pir", "role R { }\n", "looks like Raku, but was run as PIR"),
        ("quotes.scm", "(display “hi there”)", "“ is a typographic quote"),
        ("quotes.pir", ".sub main\n  say ‘hi’\n.end\n", "‘ is a typographic quote"),
    ] {
        let (code, printed) = in_shell("", "run", name, text);
        assert!(code == Some(1) && printed.contains(cause), "{name}: {printed}");
    }
}
