//! The preprocessor, in books that the installed mdBook builds.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

const QUADRINITY: &str = env!("CARGO_BIN_EXE_quadrinity");

/// The guide's code blocks in `language`.
fn snippets(language: &str) -> Vec<String> {
    let guide = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/mdbook.md")).unwrap();
    let fence = if language == "markdown" { "````" } else { "```" };
    let opening = format!("\n{fence}{language}\n");
    guide.split(&opening).skip(1).map(|rest| rest.split(fence).next().unwrap().to_owned()).collect()
}

struct Book {
    folder: PathBuf,
    built: Output,
}

/// Builds a book whose nested chapter is `src/part/page.md`, set up as the guide says.
fn build(name: &str, page: &str, included: &[(&str, &str)]) -> Book {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("books").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("src/part")).unwrap();
    fs::write(folder.join("book.toml"), snippets("toml").concat()).unwrap();
    let summary = "# Part\n\n- [Top](top.md)\n  - [Page](part/page.md)\n- [Draft]()\n\n---\n";
    let chapters = [("../SUMMARY.md", summary), ("../top.md", "# Top\n"), ("page.md", page)];
    for (file, text) in chapters.iter().chain(included) {
        fs::write(folder.join("src/part").join(file), text).unwrap();
    }
    let path = format!("{}:{}", Path::new(QUADRINITY).parent().unwrap().display(), env::var("PATH").unwrap());
    let built = Command::new("mdbook").arg("build").arg(&folder).env("PATH", path).output();
    Book { built: built.expect("mdbook must be on PATH, where ./dev test puts it"), folder }
}

impl Book {
    fn log(&self) -> String {
        String::from_utf8_lossy(&self.built.stderr).into_owned()
    }

    #[track_caller]
    fn page(&self) -> String {
        assert!(self.built.status.success() && !self.log().contains("WARN"), "{}", self.log());
        let html = fs::read_to_string(self.folder.join("book/part/page.html")).unwrap();
        between(&html, "<main>", "</main>").remove(0).to_owned()
    }

    #[track_caller]
    fn assert_fails(&self, messages: &[&str]) {
        assert!(!self.built.status.success());
        assert_has(&self.log(), messages);
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

fn between<'a>(html: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    html.split(start).skip(1).map(|rest| rest.split_once(end).unwrap().0).collect()
}

/// The text of each element that opens with `start`. None may hold markup.
fn texts(html: &str, start: &str) -> Vec<String> {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")];
    let decoded =
        |text: &str| entities.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to));
    between(html, start, "<").into_iter().map(decoded).collect()
}

fn samples(html: &str, class: &str) -> Vec<String> {
    texts(html, &format!("<pre class=\"{class}\"><samp>"))
}

/// All the text within each live element.
fn programs(html: &str) -> Vec<String> {
    let elements = between(html, "<quadrinity-playground", "</quadrinity-playground>");
    elements.iter().map(|element| texts(&format!("{element}<"), ">").concat()).collect()
}

fn quadrinity(arguments: &[&str], input: &str) -> Output {
    let mut command = Command::new(QUADRINITY);
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn the_guides_examples_build() {
    let html = build("guide", &snippets("markdown").join("\n"), &[]).page();
    assert_eq!(html.matches("<svg xmlns").count(), 2);
    assert_eq!(html.matches("<style>").count(), 1);
    assert_has(&html, &["data-kind=\"group\"", "data-kind=\"currying\"", "data-kind=\"concretization\""]);
    assert_eq!(samples(&html, "qd-output"), ["42\n"]);
    assert_has(&samples(&html, "qd-failure")[0], &["Method 'm' must be resolved by class C"]);
    assert_has(&samples(&html, "qd-text")[1], &["Concretizations"]);

    assert_eq!(programs(&html), ["class A { }\nclass B is A { }\nsay B.^mro;\n"]);
    let element = "<quadrinity-playground model=\"raku\" view=\"hierarchy\" autorun=\"\">";
    assert_has(&html, &[element, "<script data-embed=\"quadrinity/embed.js\""]);
}

#[test]
fn the_text_equivalent_is_the_commands() {
    let code = "class A { }\nclass B is A { }\nsay 'late';\n";
    let cases = [
        ("quadrinity view=hierarchy step=2", ["--view", "hierarchy", "--step", "2"], 0),
        ("smop,quadrinity,view=storage", ["--model", "smop", "--view", "storage"], 1),
        ("text, quadrinity, model=\"smop\"", ["--model", "smop", "--view", "pile"], 1),
    ];
    for (info, flags, outputs) in cases {
        let html = build("options", &format!("```{info}\n{code}```\n"), &[]).page();
        let text = quadrinity(&[&["graph", "-", "--format", "text"], &flags[..]].concat(), code).stdout;
        assert_eq!(samples(&html, "qd-text"), [String::from_utf8(text).unwrap()]);
        assert_eq!(samples(&html, "qd-output").len(), outputs);
        assert!(!html.contains("<script"));
    }
}

#[test]
fn users_text_stays_text() {
    let text = "</pre></svg><script>x(\"1\")</script> ]]> --> &amp; *a* `b` {{c}}\n\n```\n\n    # d \\";
    let name = "</text><script>]]>&lt;`";
    let code = format!(
        "\n\tprint Q«{text}»;\nclass C {{ }}\nmy $type := Metamodel::ClassHOW.new_type(name => Q«{name}»);\n\
         $type.^compose;\ndie Q«{text}»;\n"
    );
    let page = format!(
        "````raku,quadrinity,should_fail,view=hierarchy\n{code}````\n\
         ````raku,quadrinity,should_fail,live,height=1\"><script>x\n{code}````\n*after*\n"
    );
    let html = build("inert", &page, &[]).page();
    assert_eq!(texts(&html, "<code class=\"language-raku\">"), [&*code]);
    assert_eq!(programs(&html), [&*code]);
    assert_eq!(samples(&html, "qd-output"), [text]);
    assert_eq!(samples(&html, "qd-failure"), [text]);
    assert_has(&samples(&html, "qd-text")[0], &[name]);
    assert_has(
        between(&html, "<svg xmlns", "<details>")[0],
        &["&lt;/text&gt;&lt;script&gt;]]&gt;&amp;lt;`</text>"],
    );
    assert_has(&html, &["height=\"1&quot;&gt;&lt;script&gt;x\"", "<p><em>after</em></p>"]);
    assert_eq!(html.matches("<script").count(), 1);
}

#[test]
fn blocks_keep_their_place_in_lists_and_quotes() {
    let page = "\u{feff}1. one\n   ```raku,quadrinity\n   say 1;\n\n   say 2;\n   ```\n   *still one*\n2. two\n\n\
        > ~~~quadrinity\n> say 3;\n> ~~~\n> *quoted*\n\n> ```quadrinity\n> say 4;\n*outside*\n\n\
        ```raku\nunmarked\n```\n\n````markdown\n```quadrinity\nquoted\n```\n````\n";
    for page in [page.to_owned(), page.replace('\n', "\r\n")] {
        let html = build("nested", &page, &[]).page();
        let items = between(&html, "<li>", "</li>");
        assert_eq!((samples(items[0], "qd-output"), items[1]), (vec!["1\n2\n".to_owned()], "two"));
        assert_has(items[0], &["<em>still one</em>"]);
        let quotes = between(&html, "<blockquote>", "</blockquote>");
        assert_has(quotes[0], &["<samp>3\n", "<em>quoted</em>"]);
        assert_has(quotes[1], &["<samp>4\n"]);
        assert_has(&html, &["<p><em>outside</em></p>", "unmarked", "```quadrinity\nquoted"]);
        assert_eq!(html.matches("<figure").count(), 3);
    }
}

#[test]
fn every_broken_example_is_named_by_its_line_in_the_authors_file() {
    let page = "{{#include prose.md}}\n\n> ```raku,quadrinity\n> say 1;\n> class C is Missing { }\n> ```\n\n\
        ```raku,quadrinity,live\n{{#include code.raku}}\n```\n";
    let included = [("prose.md", "a\n\nb\n\nc\n"), ("code.raku", "say 1;\ndie 'included';\n")];
    for page in [page.to_owned(), format!("\u{feff}{}", page.replace('\n', "\r\n"))] {
        build("broken", &page, &included).assert_fails(&[
            "src/part/page.md:3: this example failed",
            "src/part/page.md:5:",
            "> class C is Missing { }",
            "src/part/page.md:8: this example failed",
            "die 'included'",
            "2 examples are broken",
        ]);
    }
    build("included", "{{#include more.md}}", &[("more.md", "\n```quadrinity\ndie\n```\n")])
        .assert_fails(&["src/part/page.md (with its includes):2: this example failed"]);
}

#[test]
fn wrong_marks_fail_the_build() {
    let cases = [
        ("should_fail", "say 1", "this example is marked should_fail, but it ran to its end"),
        ("should_fail", "await start { 1 }", "this example uses something that is not supported"),
        ("shouldfail", "die", "there is no option 'shouldfail': try model="),
        ("view=pile", "", "there is no raku view 'pile': try life-cycle"),
        ("model=perl", "", "there is no model 'perl': try raku, smop"),
        ("step=-1", "", "step must be a whole number, not '-1'"),
        ("step=99", "", "there is no step 99"),
        ("autorun", "", "'autorun' is for live examples"),
    ];
    let page = cases.map(|(option, code, _)| format!("```quadrinity,{option}\n{code}\n```\n")).concat();
    let book = build("marks", &(page + "```rust,quadrinity\n```\n"), &[]);
    for (index, (_, _, message)) in cases.iter().enumerate() {
        book.assert_fails(&[&format!("src/part/page.md:{}: {message}", index * 3 + 1)]);
    }
    book.assert_fails(&["no model runs 'rust'"]);
}

#[test]
fn speaks_the_protocol_of_mdbook_0_4_too() {
    let input = |info: &str, code: &str| {
        let chapter = serde_json::json!({ "content": format!("```{info}\n{code}\n```"), "path": "a.md" });
        serde_json::json!([{}, { "sections": [{ "Chapter": chapter }], "__non_exhaustive": null }])
            .to_string()
    };
    let book = quadrinity(&["mdbook"], &input("quadrinity", "class C { }")).stdout;
    assert_has(&String::from_utf8(book).unwrap(), &["{\"__non_exhaustive\":null,\"sections\":", "<svg"]);

    let refusals = [
        (input("quadrinity,live", ""), 1, "set 'embed' under [preprocessor.quadrinity]"),
        (input("quadrinity", "loop { }"), 1, "time limit reached"),
        ("say 1".to_owned(), 2, "the input is not a book"),
        ("[1, 2]".to_owned(), 2, "it has no chapters"),
    ];
    for (input, status, message) in refusals {
        let finished = quadrinity(&["mdbook", "--timeout", "0.2"], &input);
        assert_has(&String::from_utf8(finished.stderr).unwrap(), &[message]);
        assert_eq!((finished.status.code(), finished.stdout.len()), (Some(status), 0));
    }
}

#[test]
fn supports_only_the_html_renderer() {
    let status = |renderer| quadrinity(&["mdbook", "supports", renderer], "").status.code();
    assert_eq!([status("html"), status("epub")], [Some(0), Some(1)]);
}
