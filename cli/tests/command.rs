//! The command as a user meets it: arguments in, two streams and a status out.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

const ONE_ROLE: &str = "role R[::T] { has T $.a }; class C does R[Int] { }";
const CONFLICT: &str = "role A { method m { } }\nrole B { method m { } }\nclass C does A does B { }\n";

struct Finished {
    status: i32,
    stdout: String,
    stderr: String,
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrinity"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn finish(mut child: Child, input: &[u8]) -> Finished {
    // The command may rightly leave without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: output.status.code().unwrap(), stdout, stderr }
}

fn quadrinity(arguments: &[&str], input: impl AsRef<[u8]>) -> Finished {
    finish(start(arguments), input.as_ref())
}

fn saved(name: &str, text: &str) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

#[track_caller]
fn assert_ends(finished: &Finished, status: i32, message: &str) {
    assert!(finished.stderr.contains(message), "no {message:?} in:\n{}", finished.stderr);
    assert_eq!(finished.status, status, "{}", finished.stderr);
}

#[test]
fn run_keeps_the_two_streams_apart() {
    let finished = quadrinity(&["run", &saved("streams.raku", "say 6 * 7; note 'aside'")], "");
    assert_eq!((finished.status, &*finished.stdout, &*finished.stderr), (0, "42\n", "aside\n"));
}

#[test]
fn a_failure_keeps_the_output_before_it() {
    let finished = quadrinity(&["run", "-"], "say 'before';\ndie 'oops';");
    assert_eq!(finished.stdout, "before\n");
    assert_ends(&finished, 1, "error: oops\n --> <stdin>:2:1");
}

#[test]
fn a_diagnostic_shows_each_place_involved_and_a_hint() {
    let finished = quadrinity(&["run", "-"], CONFLICT);
    for part in ["1 | role A { method m { } }", "2 | role B { method m { } }", "3 | class C", "= hint: "] {
        assert_ends(&finished, 1, part);
    }
}

#[test]
fn the_caret_is_under_the_fault_however_the_file_was_saved() {
    let clean = quadrinity(&["run", "-"], "say 1;\n    say 'ab'; die 'oops';\n");
    let saved = quadrinity(&["run", "-"], "\u{feff}say 1;\r\n\tsay '🦋'; die 'oops';\r\n");
    let carets =
        |finished: &Finished| finished.stderr.lines().find(|line| line.contains('^')).unwrap().to_owned();
    assert_eq!(carets(&saved), carets(&clean));
    assert_eq!(carets(&clean).find('^'), clean.stderr.lines().find_map(|line| line.find("die")));
    assert_ends(&quadrinity(&["run", "-"], "\u{feff}die 'oops'"), 1, "<stdin>:1:1");
    assert_ends(&quadrinity(&["run", "-"], "# e\u{301}\r'e\u{301}';\u{a0}die 'oops'"), 1, "<stdin>:2:7");
}

#[test]
fn a_fault_in_a_very_long_line_is_shown_briefly() {
    let finished = quadrinity(&["run", "-"], "(".repeat(10_000));
    assert_ends(&finished, 3, "<stdin>:1:");
    assert!(finished.stderr.len() < 1000, "{}", finished.stderr);
}

#[test]
fn the_timeout_is_a_limit() {
    let finished = quadrinity(&["run", "--timeout", "0.2", "-"], "say 'started'; loop { }");
    assert_eq!(finished.stdout, "started\n");
    assert_ends(&finished, 3, "time");
}

#[test]
fn too_much_source_is_a_limit_even_if_cut_within_a_character() {
    assert_ends(&quadrinity(&["run", "-"], "é".repeat(1 << 20)), 3, "error");
}

#[test]
fn what_is_not_implemented_has_its_own_status() {
    assert_ends(&quadrinity(&["run", "-"], "start { }"), 4, "not supported");
}

#[test]
fn the_extension_chooses_the_model_unless_a_flag_does() {
    let scheme = saved("model.scm", "say 1");
    assert_ne!(quadrinity(&["run", &scheme], "").stdout, "1\n");
    assert_eq!(quadrinity(&["run", "--model", "raku", &scheme], "").stdout, "1\n");
    for name in ["model.sls", "model.SS", "model.sps", "model.sld"] {
        assert_eq!(quadrinity(&["run", &saved(name, "(display 2)")], "").stdout, "2", "{name}");
    }
}

#[test]
fn unreadable_input_is_named_for_what_it_is() {
    assert_ends(&quadrinity(&["run", "absent.raku"], ""), 2, "absent.raku: there is no such file");
    assert_ends(&quadrinity(&["run", concat!(env!("CARGO_MANIFEST_DIR"), "/src")], ""), 2, "it is a folder");
    assert_ends(&quadrinity(&["run", "-"], b"say 1;\nsay 'caf\xe9';"), 2, "line 2 is not UTF-8");
}

#[test]
fn bad_usage_says_what_would_do() {
    assert_ends(&quadrinity(&[], ""), 2, "Usage");
    assert_ends(&quadrinity(&["run", "--timeout", "0", "-"], ""), 2, "above zero");
    assert_ends(
        &quadrinity(&["graph", "--view", "tree", "-"], ""),
        2,
        "life-cycle, archetypes, concretizations",
    );
    assert_ends(&quadrinity(&["graph", "--step", "999", "-"], ONE_ROLE), 2, "there is no step 999");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for command in ["run", "trace", "graph"] {
        let mut child = start(&[command, "-"]);
        child.stdout = None;
        let finished = finish(child, b"say 1");
        assert_eq!((finished.status, &*finished.stderr), (0, ""));
    }
    let mut child = start(&["run", "-"]);
    child.stderr = None;
    let finished = finish(child, b"note 1; warn 2; say 3; die 4");
    assert_eq!((finished.status, &*finished.stdout), (1, "3\n"));
}

#[test]
fn trace_is_printed_for_a_failed_program_too() {
    let finished = quadrinity(&["trace", "-"], CONFLICT);
    let trace: serde_json::Value = serde_json::from_str(&finished.stdout).unwrap();
    assert_eq!((finished.status, &trace["format"], &trace["output"]), (1, &1.into(), &"".into()));
    assert_eq!(trace["diagnostics"][0]["kind"], "error");
    assert_eq!(trace["events"][0]["kind"], "group-created");
    assert_eq!(trace["events"].as_array().unwrap().last().unwrap()["kind"], "failed");
}

#[test]
fn graph_follows_its_flags() {
    let graph = |flags: &[&str]| quadrinity(&[&["graph", "-"], flags].concat(), ONE_ROLE).stdout;
    let node_count = |flags| graph(flags).matches("data-kind=").count();
    assert!(graph(&[]).starts_with("<svg"));
    assert!(graph(&["--format", "dot"]).starts_with("digraph"));
    assert!(graph(&["--format", "mermaid"]).contains("\nflowchart BT\n"));
    assert_eq!(node_count(&[]), 5);
    assert_eq!(node_count(&["--step", "1"]), 1);
    assert_eq!(node_count(&["--view", "concretizations"]), 2);
    assert_eq!(node_count(&["--builtins"]), 8);
}

const LIBRARY: &str = include_str!("../../tests/pictures/library.raku");

fn graph(flags: &str, program: &str) -> Finished {
    quadrinity(&Vec::from_iter(["graph", "-"].into_iter().chain(flags.split(' '))), program)
}

#[test]
fn graph_selects_a_type_or_a_member() {
    let svg = |flags: &str| graph(&format!("--view hierarchy {flags}"), LIBRARY).stdout;
    assert!(!svg("--theme light").contains(">method ship<"));
    assert!(svg("--select Ebook").contains(">method ship<"));
    assert_eq!(svg("--select Ebook").matches(" qd-selected\"").count(), 1);
    assert_eq!(svg("--select heavier").matches("class=\"qd-marker\"").count(), 1);
    assert_eq!(svg("--select $!grams"), svg("--select grams"));
}

#[test]
fn graph_lists_members_as_text_and_as_svg() {
    let text = graph("--view members --select Ebook --format text", LIBRARY).stdout;
    assert!(
        text.contains("    accessor grams · role Shippable, line 28 · Shippable → Book → Ebook\n"),
        "{text}"
    );
    assert_eq!(text.matches("\nclass ").count(), 1);
    assert_eq!(graph("--view members --format text", LIBRARY).stdout.matches("\nclass ").count(), 6);

    let svg = graph("--view members --focus Ebook --select key", LIBRARY).stdout;
    assert!(svg.contains("<title>Ebook</title>") && svg.contains("class=\"qd-marker\""), "{svg}");
}

#[test]
fn graph_opens_a_group() {
    let program: String = (0..60).map(|index| format!("class N{}::C{index} {{ }}\n", index % 4)).collect();
    let class_count = |flags| graph(flags, &program).stdout.matches("data-kind=\"class\"").count();
    assert_eq!(["--view hierarchy", "--view hierarchy --open N2"].map(class_count), [0, 15]);
}

#[test]
fn graph_shows_more_in_a_larger_frame() {
    let has_cards = |flags| graph(flags, LIBRARY).stdout.contains(">method ship<");
    assert_eq!(["--view hierarchy", "--view hierarchy --size 6000x6000"].map(has_cards), [false, true]);
    for size in ["1x1", "4294967295x4294967295"] {
        for view in ["life-cycle", "members"] {
            let finished = graph(&format!("--view {view} --size {size}"), ONE_ROLE);
            assert_eq!((finished.status, &*finished.stderr), (0, ""));
            let width = finished.stdout.split("width=\"").nth(1).and_then(|rest| rest.split('"').next());
            assert!(
                width.unwrap().parse::<u32>().is_ok_and(|width| width <= 20_000),
                "{view} is {width:?} wide"
            );
        }
    }
}

#[test]
fn graph_lights_the_answer_to_why() {
    let finished = graph("--view hierarchy --why Ebook.new.key", LIBRARY);
    assert_eq!((finished.status, &*finished.stderr), (0, ""));
    let is_lit = |name: &str| {
        let before = finished.stdout.split_once(&format!("<title>{name}</title>")).map(|(before, _)| before);
        before.and_then(|it| it.rsplit("<g ").next()).is_some_and(|shape| shape.contains("qd-current"))
    };
    assert_eq!(["Ebook", "Identified", "Customer"].map(is_lit), [true, true, false]);
}

#[test]
fn graph_is_dark_if_asked() {
    let is_dark = |flags| graph(flags, ONE_ROLE).stdout.contains("class=\"qd-diagram qd-dark\"");
    assert_eq!(["--theme light", "--theme dark"].map(is_dark), [false, true]);
}

#[test]
fn graph_refuses_what_it_cannot_show() {
    for (flags, message) in [
        ("--focus Gone", "there is no 'Gone' to focus on"),
        ("--select Gone", "there is no 'Gone' to select"),
        ("--select=", "there is no '' to select"),
        ("--open Gone", "there is no 'Gone' to open"),
        ("--open=", "there is no '' to open"),
        ("--why=", "the expression is empty"),
        ("--size 800", "such as 1600x1000"),
        ("--size 0x600", "such as 1600x1000"),
        ("--theme blue", "light, dark"),
    ] {
        let finished = graph(flags, ONE_ROLE);
        assert_ends(&finished, 2, message);
        assert_eq!(finished.stdout, "");
    }
}

#[test]
fn graph_says_when_why_has_no_path() {
    let finished = graph("--model smop --why 1", "class A { }");
    assert_ends(&finished, 0, "no path is lit");
    assert!(finished.stdout.starts_with("<svg"));
    assert_ends(&graph("--why C.new.gone", ONE_ROLE), 1, "then the expression");
}

#[test]
fn graph_warns_of_a_view_that_the_model_lacks() {
    let finished = quadrinity(&["graph", "-", "--model", "smop", "--view", "hierarchy"], "class A { }");
    assert_ends(&finished, 0, "there is no smop view 'hierarchy', so this is 'pile': try pile, storage");
    assert_eq!(quadrinity(&["graph", "-", "--model", "smop"], "class A { }").stderr, "");
}

#[test]
fn explain_blames_a_parrot_expression_for_its_own_failure() {
    let finished = quadrinity(&["explain", "-", "--model", "parrot", "die 'no'"], ".sub main :main\n.end\n");
    assert!(finished.stdout.starts_with("Why did the expression fail?"), "{}", finished.stdout);
    assert_ends(&finished, 1, "then the expression");
}

#[test]
fn explain_says_so_when_a_question_meets_no_decision() {
    let finished = quadrinity(&["explain", "-", "--model", "smop", "--output-line", "1"], "say 1");
    assert!(finished.stdout.contains("No decision of the object system was found"), "{}", finished.stdout);
}

#[test]
fn compare_takes_limits() {
    let finished = quadrinity(&["compare", "-", "--limit", "trace-events=2"], ONE_ROLE);
    assert!(finished.stdout.contains("The trace reached its limit"), "{}", finished.stdout);
    assert_eq!(finished.status, 3);
}

#[test]
fn graph_draws_a_failed_program_and_exits_as_it_did() {
    let finished = quadrinity(&["graph", "-"], CONFLICT);
    assert!(finished.stdout.contains("The program fails here"));
    assert_ends(&finished, 1, "error");
}

const PETS: &str = "role Loud { method speak { 'woof' } }\nclass Pet does Loud { }\nsay Pet.new.speak;\n";

#[test]
fn explain_takes_an_expression_a_place_or_a_line_of_output() {
    for question in [&["Pet.new.speak"][..], &["--at", "3:14"], &["--output-line", "1"]] {
        let finished = quadrinity(&[&["explain", "-"], question].concat(), PETS);
        assert_eq!((finished.status, &*finished.stderr), (0, ""));
        assert!(finished.stdout.contains("Pet got 'speak' from the role Loud"), "{}", finished.stdout);
    }
}

#[test]
fn explain_without_a_question_explains_the_failure() {
    let finished = quadrinity(&["explain", "-"], CONFLICT);
    assert!(finished.stdout.starts_with("Why is 'm' a conflict in C?"), "{}", finished.stdout);
    assert_ends(&finished, 1, "must be resolved");
}

#[test]
fn explain_refuses_a_bad_question() {
    assert_ends(&quadrinity(&["explain", "-", "--at", "9:1"], PETS), 2, "no line 9");
    assert_ends(&quadrinity(&["explain", "-", "--at", "3"], PETS), 2, "such as 12:5");
    assert_ends(&quadrinity(&["explain", "-", "Pet", "--output-line", "1"], PETS), 2, "cannot be used with");
    assert_ends(&quadrinity(&["explain", "-", " "], PETS), 2, "empty");
    assert_ends(&quadrinity(&["explain", "-", "Pet.new.spek"], PETS), 1, "Pet.new.spek");
}

#[test]
fn compare_prints_a_table_or_json_or_a_program_that_runs() {
    let table = quadrinity(&["compare", "-"], CONFLICT);
    assert_eq!(table.status, 0);
    assert!(table.stdout.contains("* accepted") && table.stdout.ends_with("* differs from Raku\n"));

    let json = quadrinity(&["compare", "-", "--format", "json", "--slots", "clos"], CONFLICT);
    let json: serde_json::Value = serde_json::from_str(&json.stdout).unwrap();
    assert_eq!(json["slots"], "clos");
    assert_eq!(json["classes"][0]["rows"][0]["cells"][0]["verdict"], "refused");

    let program = quadrinity(&["compare", "-", "--program", "parrot"], CONFLICT).stdout;
    assert!(quadrinity(&["run", "-", "--model", "parrot"], program).stdout.contains("refused: A conflict"));

    assert_ends(&quadrinity(&["compare", "-"], "class C is Missing { }"), 1, "Missing");
    assert_ends(&quadrinity(&["compare", &saved("compared.scm", "")], ""), 2, "from a Raku program");
}

#[test]
fn a_limit_can_be_changed() {
    let deep = "sub down($n) { $n && down($n - 1) }; say down(100)";
    assert_eq!(quadrinity(&["run", "-"], deep).stdout, "0\n");
    assert_ends(&quadrinity(&["run", "--limit", "call-depth=50", "-"], deep), 3, "50 calls");
    assert_ends(&quadrinity(&["run", "--limit", "depth=50", "-"], deep), 2, "call-depth");
}

#[test]
fn the_stack_holds_the_most_that_its_limits_may_be_raised_to() {
    let most = ["run", "--limit", "nesting=2000", "--limit", "engine-depth=4000", "-"];
    let nested = format!("say {}1{}", "do { ".repeat(1990), " }".repeat(1990));
    assert_eq!(quadrinity(&most, nested).stdout, "1\n");
    let chained = format!("class A {{ method gist {{ say self }} }}; (BEGIN say A.new){}", ".a".repeat(7900));
    assert_ends(&quadrinity(&most, chained), 3, "4000 deep");
    assert_ends(&quadrinity(&["run", "--limit", "nesting=2001", "-"], ""), 2, "at most 2000");
}

#[test]
fn a_folder_is_drawn_and_its_modules_can_be_asked_about() {
    let root = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("shop");
    std::fs::create_dir_all(root.join("lib/Shop")).unwrap();
    saved("shop/lib/Shop/Saved.rakumod", "unit role Shop::Saved;\nmethod save { 1 }");
    saved("shop/lib/Shop/User.rakumod", "use Shop::Saved;\nunit class Shop::User does Shop::Saved;");
    let (folder, lib) = (root.to_str().unwrap(), root.join("lib"));
    let drawn = quadrinity(&["graph", folder, "--view", "hierarchy", "--format", "text"], "");
    assert!(drawn.stdout.contains("class Shop::User"), "{}{}", drawn.stdout, drawn.stderr);
    let asked = quadrinity(
        &["explain", "-I", lib.to_str().unwrap(), "-", "Shop::User.^lookup('save')"],
        "use Shop::User",
    );
    assert!(
        asked.stdout.contains("from the role Shop::Saved")
            && asked.stdout.contains("(line 2 of Shop/Saved.rakumod)"),
        "{}",
        asked.stdout
    );
    assert_ends(
        &quadrinity(&["run", "-I", lib.to_str().unwrap(), "-"], "use Shop::Cart"),
        1,
        "Could not find Shop::Cart in:",
    );
}

#[test]
fn a_fix_is_printed_under_its_error() {
    assert_ends(&quadrinity(&["run", "-"], CONFLICT), 1, "fix: Let C use the 'm' of A");
}

#[test]
fn explain_says_why_not() {
    let asked = quadrinity(
        &["explain", "-", "B.m", "--why-not", "A"],
        "class A { method m { } }; class B is A { method m { } }",
    );
    assert!(asked.stdout.contains("Why not A?\nB has 'm' too, and comes before A"), "{}", asked.stdout);
}
