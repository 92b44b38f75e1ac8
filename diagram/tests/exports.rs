//! SVG, DOT and Mermaid, with text that would mean something in each.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::internal::{Drawing, LineStyle, drawing};
use quadrinity_diagram::{Options, View};
use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};
use support::{programs, root, run_on, view};

const HOSTILE: &[&str] = &["<script>x</script>", "]]>&amp;&lt;", r#""]; a -> b ["\N"#, "`**b**` #35; $$x$$"];

/// A picture in which `text` is a role's argument.
fn naming(text: &str) -> Drawing {
    let picture = view(&format!("role R[$x] {{ }}; class C does R['{text}'] {{ }}"), View::LifeCycle);
    // It is shown as a Raku string, which may add backslashes.
    assert!(lines(&picture).any(|line| line.replace('\\', "").contains(&text.replace('\\', ""))));
    picture
}

fn lines(picture: &Drawing) -> impl Iterator<Item = &String> {
    let lines = picture.nodes.iter().flat_map(|node| &node.lines);
    lines.filter(|line| line.style != LineStyle::Heading).map(|line| &line.text)
}

#[track_caller]
fn assert_shows_every_line(svg: &str, picture: &Drawing) {
    let shown = texts(svg);
    assert_eq!(lines(picture).find(|line| !shown.contains(line)), None, "{svg}");
}

/// The content of each `<text>`, as an XML parser reads it.
fn texts(svg: &str) -> Vec<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(svg, options).unwrap();
    assert!(!document.descendants().any(|node| node.has_tag_name("script")));
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

/// The SVG that Graphviz makes of `source`, without a warning, if it is installed.
fn through_graphviz(source: &str) -> Option<String> {
    let mut command = Command::new("dot");
    command.arg("-Tsvg").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut dot = match command.spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            eprintln!("skipped: Graphviz is not installed");
            return None;
        }
        started => started.unwrap(),
    };
    dot.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = dot.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn svg_keeps_text_as_text() {
    for text in HOSTILE {
        let picture = naming(text);
        assert_shows_every_line(&picture.to_svg(picture.last_step()), &picture);
    }
}

#[test]
fn control_characters_do_not_break_the_svg() {
    let picture = view("class C { }; die \"a\\x[0]b\\x[1b]\\nc\\x[ffff]\"", View::LifeCycle);
    assert!(texts(&picture.to_svg(picture.last_step())).iter().any(|text| text.contains("a␀b␛ c")));
}

#[test]
fn svg_marks_only_nodes_with_a_kind() {
    let picture = naming("x");
    assert_eq!(picture.to_svg(picture.last_step()).matches("data-kind=").count(), 5);
    assert_eq!(picture.to_svg(1).matches("data-kind=").count(), 1);
}

#[test]
fn graphviz_reads_back_the_same_text() {
    for text in HOSTILE {
        let picture = naming(text);
        let Some(svg) = through_graphviz(&picture.to_dot(picture.last_step())) else { return };
        assert_shows_every_line(&svg, &picture);
        assert_eq!(svg.matches("class=\"node").count(), 5);
        assert_eq!(svg.matches("class=\"edge").count(), 6);
    }
}

#[test]
fn mermaid_encodes_all_punctuation() {
    let picture = naming("<b>`#35;");
    assert!(picture.to_mermaid(1).ends_with("flowchart BT\n  n0[(\"group<br>R\")]\n"));
    let chart = picture.to_mermaid(picture.last_step());
    assert!(chart.contains("#36;x → #34;#60;b#62;#96;#35;35#59;#34;"), "{chart}");
    assert!(chart.contains("  n1 -->|\"candidate of\"| n0\n"));
}

#[test]
fn graphviz_accepts_every_view_of_hostile_names() {
    for text in HOSTILE {
        let source = format!(
            "role R[$x] {{ }}; class P does R['{text}'] {{ }}; subset S of P:D; class C is P {{ }}
             C.^set_name('{text}'); P.^add_method('{text}', method {{ }})"
        );
        for &each in View::of(Model::Raku) {
            let picture = view(&source, each);
            let last = picture.last_step();
            assert!(picture.steps.iter().all(|step| !step.failed) && !picture.edges.is_empty());
            assert_shows_every_line(&picture.to_svg(last), &picture);
            let Some(svg) = through_graphviz(&picture.to_dot(last)) else { return };
            assert_eq!(svg.matches("class=\"node").count(), picture.nodes.len());
            let shown = texts(&svg).concat();
            let labels = picture.edges.iter().flat_map(|edge| &edge.label);
            assert_eq!(lines(&picture).chain(labels).find(|line| !shown.contains(*line)), None);
        }
    }
}

#[test]
fn graphviz_accepts_the_views_of_every_model() {
    for &model in Model::ALL {
        let mut cases = programs(&root().join("tests/cases").join(model.name()), model);
        cases.sort();
        for case in cases.iter().step_by(cases.len() / 4 + 1) {
            let source = std::fs::read_to_string(case).unwrap();
            let outcome = run_on(model, &source);
            for &each in View::of(model) {
                let picture = drawing(&outcome, &source, &Options::new(each));
                let Some(svg) = through_graphviz(&picture.to_dot(picture.last_step())) else { return };
                assert_eq!(svg.matches("class=\"node").count(), picture.nodes.len(), "{case:?} in {each:?}");
            }
        }
    }
}

#[test]
fn an_svg_file_holds_its_styles_and_refers_to_nothing() {
    let svg = naming("x").to_svg(3);
    assert!(svg.contains(".qd-paper {") && !svg.contains("href") && !svg.contains("url("));
}

#[test]
fn text_says_what_the_picture_shows_at_a_step() {
    let picture =
        view("role A { method m { } }; role B { method m { } }; class C does A does B { }", View::Hierarchy);
    let text = picture.to_text(picture.last_step());
    let class = "class C (failed)
  does role A (line 1) (failed)
  does role B (line 1) (failed)
  from roles:
    ✗ method m · from B, clashes
    ✗ method m · from A, clashes
";
    assert!(text.ends_with(class), "{text}");

    let early = picture.outline(picture.nodes[0].step);
    assert_eq!(
        early.items.iter().map(|item| (&*item.title, item.current, item.parts.len())).collect::<Vec<_>>(),
        [("role A (line 1)", true, 0)]
    );
    assert_eq!(picture.to_text(0), "Hierarchy\n");
}

#[test]
fn text_has_whole_names_the_flags_and_no_control_characters() {
    let name = "Long".repeat(12);
    let picture = view(&format!("subset {name} of Int(); die \"\\e[2J\""), View::Archetypes);
    let text = picture.to_text(picture.last_step());
    assert!(
        text.contains(&format!("\nsubset {name}\n  wraps coercion Int(Any) (coercive shows through)\n")),
        "{text}"
    );
    assert!(text.contains(&format!("  subset {name}: nominalizable, coercive (shows through)\n")), "{text}");
    assert!(text.contains("␛[2J"), "{text}");
}
