//! Every program in `tests/runaways`, whose README gives the format.

mod support;

use quadrinity_core::{Model, Status};

/// Enough to pass every limit here. Unoptimized code is slow to read a hundred thousand of anything.
const MOST_REPEATS: usize = 2_000;

fn expanded(line: &str) -> String {
    let mut parts = line.split('⟦');
    let mut source = parts.next().unwrap().to_owned();
    for part in parts {
        let (text, after) = part.split_once('⟧').unwrap();
        let (count, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        source += &(text.repeat(count.parse::<usize>().unwrap().min(MOST_REPEATS)) + rest);
    }
    source.replace('⏎', "\n")
}

fn complaint(model: Model, program: &str, expected: &str) -> Option<String> {
    let patience = if expected.starts_with("time") { 100 } else { support::PATIENCE };
    let outcome = support::run_for(patience, &expanded(program), |options| {
        (options.model, options.trace) = (model, true);
        let limits = &mut options.limits;
        (limits.heap_bytes, limits.call_depth, limits.number_bits) = (3 << 20, 1_000, 4_000);
        (limits.output_bytes, limits.trace_events) = (10_000, 1_000);
    });
    let message = outcome.diagnostics.last().map_or("", |last| &last.message);
    let status = if expected.ends_with("limit") { Status::LimitReached } else { Status::Failed };
    let is_right = outcome.status == status && expected.split('|').any(|start| message.starts_with(start));
    (!is_right)
        .then(|| format!("{program}\n    expected {expected}, but got {:?}: {message}", outcome.status))
}

fn check_all(model: Model, list: &str) {
    let (mut expected, mut complaints) = (None, Vec::new());
    for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        match line.strip_prefix("> ") {
            Some(heading) => expected = Some(heading),
            None => complaints.extend(complaint(model, line, expected.unwrap())),
        }
    }
    assert!(expected.is_some() && complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn raku() {
    check_all(Model::Raku, include_str!("../../tests/runaways/raku.txt"));
}

#[test]
fn smop() {
    check_all(Model::Smop, include_str!("../../tests/runaways/smop.txt"));
}

#[test]
fn parrot() {
    check_all(Model::Parrot, include_str!("../../tests/runaways/parrot.txt"));
}

#[test]
fn scheme() {
    check_all(Model::Scheme, include_str!("../../tests/runaways/scheme.txt"));
}
