//! SVG, DOT and Mermaid, with text that would mean something in each.

#[allow(dead_code, reason = "these tests read text, not elements")]
mod support;

use quadrinity_diagram::{Diagram, LineStyle, View};
use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};
use support::view;

const HOSTILE: &[&str] = &["<script>x</script>", "]]>&amp;&lt;", r#""]; a -> b ["\N"#, "`**b**` #35; $$x$$"];

/// A picture in which `text` is a role's argument.
fn naming(text: &str) -> Diagram {
    let picture = view(&format!("role R[$x] {{ }}; class C does R['{text}'] {{ }}"), View::LifeCycle);
    // It is shown as a Raku string, which may add backslashes.
    assert!(lines(&picture).any(|line| line.replace('\\', "").contains(&text.replace('\\', ""))));
    picture
}

fn lines(picture: &Diagram) -> impl Iterator<Item = &String> {
    let lines = picture.nodes.iter().flat_map(|node| &node.lines);
    lines.filter(|line| line.style != LineStyle::Heading).map(|line| &line.text)
}

#[track_caller]
fn assert_shows_every_line(svg: &str, picture: &Diagram) {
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
        let mut dot =
            match Command::new("dot").arg("-Tsvg").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    return eprintln!("skipped: Graphviz is not installed");
                }
                started => started.unwrap(),
            };
        dot.stdin.take().unwrap().write_all(picture.to_dot(picture.last_step()).as_bytes()).unwrap();
        let svg = String::from_utf8(dot.wait_with_output().unwrap().stdout).unwrap();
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
