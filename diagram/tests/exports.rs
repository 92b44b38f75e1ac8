//! SVG, DOT and Mermaid, with text that would mean something in each.

mod support;

use quadrinity_core::{Model, Question};
use quadrinity_diagram::internal::{LineStyle, sketch};
use quadrinity_diagram::{Diagram, Options, View, diagram};
use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};
use support::picture::Picture;
use support::{GRAPHS, SHOP, ask, programs, root, run, run_on, three_hundred_types, view};

const HOSTILE: &[&str] = &["<script>x</script>", "]]>&amp;&lt;", r#""]; a -> b ["\N"#, "`**b**` #35; $$x$$"];

/// A picture in which `text` is a role's argument.
fn naming(text: &str) -> Picture {
    let picture =
        Picture::whole(&view(&format!("role R[$x] {{ }}; class C does R['{text}'] {{ }}"), View::LifeCycle));
    // It is shown as a Raku string, which may add backslashes.
    assert!(lines(&picture).any(|line| line.replace('\\', "").contains(&text.replace('\\', ""))));
    picture
}

fn lines(picture: &Picture) -> impl Iterator<Item = &String> {
    let lines = picture.drawing.shapes.iter().flat_map(|shape| &shape.lines);
    lines.filter(|line| !matches!(line.style, LineStyle::Heading | LineStyle::Rule)).map(|line| &line.text)
}

#[track_caller]
fn assert_shows_every_line(svg: &str, picture: &Picture) {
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
        assert_shows_every_line(&picture.scene().to_svg(), &picture);
    }
}

#[test]
fn control_characters_do_not_break_the_svg() {
    let picture = Picture::whole(&view("class C { }; die \"a\\x[0]b\\x[1b]\\nc\\x[ffff]\"", View::LifeCycle));
    assert!(texts(&picture.scene().to_svg()).iter().any(|text| text.contains("a␀b␛ c")));
}

#[test]
fn svg_marks_only_nodes_with_a_kind() {
    let picture = naming("x");
    assert_eq!(picture.scene().to_svg().matches("data-kind=").count(), 5);
    assert_eq!(Picture::at(&picture.sketch, 1).scene().to_svg().matches("data-kind=").count(), 1);
}

#[test]
fn graphviz_reads_back_the_same_text() {
    for text in HOSTILE {
        let picture = naming(text);
        let Some(svg) = through_graphviz(&picture.scene().to_dot()) else { return };
        assert_shows_every_line(&svg, &picture);
        assert_eq!(svg.matches("class=\"node").count(), 5);
        assert_eq!(svg.matches("class=\"edge").count(), 6);
    }
}

#[test]
fn mermaid_encodes_all_punctuation() {
    let picture = naming("<b>`#35;");
    assert!(
        Picture::at(&picture.sketch, 1)
            .scene()
            .to_mermaid()
            .ends_with("flowchart BT\n  n0[(\"group<br>R\")]\n  style n0 stroke:#d9a400,stroke-width:3px\n")
    );
    let chart = picture.scene().to_mermaid();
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
            let picture = Picture::whole(&view(&source, each));
            assert!(picture.sketch.steps.iter().all(|step| !step.failed));
            assert_eq!(picture.drawing.arrows.is_empty(), each == View::Members);
            assert_shows_every_line(&picture.scene().to_svg(), &picture);
            let Some(svg) = through_graphviz(&picture.scene().to_dot()) else { return };
            assert_eq!(svg.matches("class=\"node").count(), picture.drawing.shapes.len());
            let shown = texts(&svg).concat();
            let labels =
                picture.drawing.arrows.iter().flat_map(|arrow| &picture.sketch.edges[arrow.edge].label);
            // In Graphviz, a table has no columns to give headings to.
            let is_heading = |line: &str| ["declared in", "arrived by"].contains(&line);
            assert_eq!(
                lines(&picture).chain(labels).find(|it| !shown.contains(*it) && !is_heading(it)),
                None
            );
        }
    }
}

#[test]
fn graphviz_accepts_the_views_of_every_model() {
    for &model in Model::ALL {
        let cases = programs(&root().join("tests/cases").join(model.name()), model);
        for case in cases.iter().step_by(cases.len() / 4 + 1) {
            let source = std::fs::read_to_string(case).unwrap();
            let outcome = run_on(model, &source);
            for &each in View::of(model) {
                let picture = Picture::whole(&sketch(&outcome, &source, &Options::new(each)));
                let Some(svg) = through_graphviz(&picture.scene().to_dot()) else { return };
                assert_eq!(
                    svg.matches("class=\"node").count(),
                    picture.drawing.shapes.len(),
                    "{case:?} in {each:?}"
                );
            }
        }
    }
}

#[test]
fn an_svg_file_holds_its_styles_and_refers_to_nothing() {
    let svg = Picture::at(&naming("x").sketch, 3).scene().to_svg();
    assert!(svg.contains(".qd-paper {") && !svg.contains("href") && !svg.contains("url("));
}

#[test]
fn text_says_what_the_picture_shows_at_a_step() {
    let picture =
        view("role A { method m { } }; role B { method m { } }; class C does A does B { }", View::Hierarchy);
    let text = Picture::whole(&picture).scene().to_text();
    let class = "class C (failed)
  does role A (line 1) (failed)
  does role B (line 1) (failed)
  from roles:
    ✗ method m · from B, clashes
    ✗ method m · from A, clashes
";
    assert!(text.ends_with(class), "{text}");

    let early = Picture::at(&picture, picture.nodes[0].card.step).scene().outline();
    assert_eq!(
        early.items.iter().map(|item| (&*item.title, item.current, item.parts.len())).collect::<Vec<_>>(),
        [("role A (line 1)", true, 0)]
    );
    assert_eq!(Picture::at(&picture, 0).scene().to_text(), "Hierarchy\n");
}

#[test]
fn text_has_whole_names_the_flags_and_no_control_characters() {
    let name = "Long".repeat(12);
    let picture = view(&format!("subset {name} of Int(); die \"\\e[2J\""), View::Archetypes);
    let text = Picture::whole(&picture).scene().to_text();
    assert!(
        text.contains(&format!("\nsubset {name}\n  wraps coercion Int(Any) (coercive shows through)\n")),
        "{text}"
    );
    assert!(text.contains(&format!("  subset {name}: nominalizable, coercive (shows through)\n")), "{text}");
    assert!(text.contains("␛[2J"), "{text}");
}

#[test]
fn every_format_has_the_shapes_that_are_on_screen() {
    for (source, each) in
        [SHOP, &three_hundred_types()].into_iter().flat_map(|it| GRAPHS.map(|view| (it, view)))
    {
        let picture = Picture::of(source, each, |_| ());
        let (scene, count) = (picture.scene(), picture.drawing.shapes.len());
        let declared = |text: String| {
            let nodes = text.lines().filter_map(|line| line.strip_prefix("  n"));
            nodes.filter(|it| it.starts_with(char::is_numeric) && !it.contains(" -")).count()
        };
        assert_shows_every_line(&scene.to_svg(), &picture);
        assert_eq!(scene.to_svg().matches("data-kind=").count(), count, "{each:?}");
        assert_eq!([declared(scene.to_dot()), declared(scene.to_mermaid())], [count; 2], "{each:?}");
        assert_eq!(scene.outline().items.len(), count, "{each:?}");
        let Some(svg) = through_graphviz(&scene.to_dot()) else { continue };
        assert_eq!(svg.matches("class=\"node").count(), count);
    }
}

/// The hierarchy in which `B.m` is asked about, and the step of the answer.
fn answered(dark: bool) -> (Diagram, usize) {
    let source = "class A { method m { } }; class B is A { }; class C is A { }";
    let mut options = Options::new(View::Hierarchy);
    (options.answer, options.dark) = (Some(0), dark);
    let picture =
        diagram(&ask(Model::Raku, source, Some(Question::Expression("B.m".into()))), source, &options);
    let step = picture.answer_step().unwrap();
    (picture, step)
}

#[test]
fn a_path_is_lit_and_the_rest_fades() {
    let (picture, step) = answered(false);
    let svg = picture.to_svg(step);
    let document = roxmltree::Document::parse(&svg).unwrap();
    let states = |wanted: &str| -> Vec<&str> {
        let classes = document.descendants().filter_map(|node| node.attribute("class"));
        classes.filter(|it| it.starts_with(wanted)).filter_map(|it| it.rsplit(' ').next()).collect()
    };
    assert_eq!(states("qd-node "), ["qd-current", "qd-current", "qd-dimmed"]);
    // The lit arrow is drawn last, and so on top.
    assert_eq!(states("qd-edge "), ["qd-dimmed", "qd-current"]);
    assert!(texts(&svg).iter().any(|text| text.contains("Why did .m on B")), "{:?}", texts(&svg));
}

#[test]
fn the_other_formats_light_the_path_too() {
    let (picture, step) = answered(false);
    let starts = |text: String, mark: &str| -> Vec<String> {
        let lit = text.lines().filter(|line| line.contains(mark));
        lit.map(|line| line.split(" [").next().unwrap().split(" stroke").next().unwrap().trim().into())
            .collect()
    };
    assert_eq!(starts(picture.to_dot(step), "penwidth=2"), ["n0", "n1", "n1 -> n0"]);
    assert_eq!(starts(picture.to_mermaid(step), "stroke-width"), ["style n0", "style n1", "linkStyle 0"]);
    let text = picture.to_text(step);
    assert!(
        text.contains("class B\n  is class A (lit)\n") && text.contains("class C\n  is class A\n"),
        "{text}"
    );
    for written in [text, picture.to_dot(step), picture.to_mermaid(step)] {
        assert!(written.contains("A is the first class in the search order"), "{written}");
    }
}

#[test]
fn an_answer_that_the_run_lacks_lights_nothing() {
    let (source, mut options) = ("class A { }; class B is A { }", Options::new(View::Hierarchy));
    let plain = diagram(&run(source), source, &options);
    options.answer = Some(99);
    let picture = diagram(&run(source), source, &options);
    assert_eq!(picture.answer_step(), None);
    assert_eq!(picture.to_svg(picture.last_step()), plain.to_svg(plain.last_step()));
}

#[test]
fn the_dark_theme_changes_only_colours() {
    let [(light, step), (dark, _)] = [false, true].map(answered);
    let root = |class: &str| format!("class=\"{class}\">\n<title>");
    assert!(dark.to_svg(step).contains(&root("qd-diagram qd-dark")));
    assert_eq!(
        dark.to_svg(step).replace(&root("qd-diagram qd-dark"), &root("qd-diagram")),
        light.to_svg(step)
    );
    assert_eq!(dark.to_mermaid(step).replacen("  theme: dark\n", "", 1), light.to_mermaid(step));
    assert_ne!(dark.to_mermaid(step), light.to_mermaid(step));
    assert_eq!(dark.to_text(step), light.to_text(step));
    assert_eq!([&light, &dark].map(|picture| picture.to_dot(step).contains("bgcolor")), [false, true]);
    let [Some(light), Some(dark)] = [light, dark].map(|it| through_graphviz(&it.to_dot(step))) else {
        return;
    };
    assert_eq!(texts(&dark), texts(&light));
    assert!(!dark.contains("\"black\""), "{dark}");
}
