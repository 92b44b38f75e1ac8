//! Finding types, methods and attributes by name.

mod support;

use quadrinity_core::Model;
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Lead, Look, Sketch};
use support::picture::{FRAMES, Picture};
use support::{LIBRARY, text_at, view, view_on};

const DISPATCH: &str = include_str!("../../static/examples/scheme/dispatch.scm");

fn found(sketch: &Sketch, text: &str) -> Vec<String> {
    sketch.search(text, usize::MAX).iter().map(|found| format!("{}, {}", found.title, found.aside)).collect()
}

#[test]
fn only_names_are_searched() {
    for &each in View::of(Model::Raku) {
        let sketch = view(LIBRARY, each);
        let hits = found(&sketch, "id");
        assert_eq!(hits[..2], ["has Int $!id, in role Identified", "Identified, role"]);
        assert!(hits.iter().all(|hit| hit.contains("Identified")), "{hits:?}");
        for word in ["candidate", "class", "method", "line", "", " "] {
            assert_eq!(found(&sketch, word), [""; 0], "{word}");
        }
    }
}

#[test]
fn a_member_is_found_once_where_it_was_written() {
    let sketch = view(LIBRARY, View::LifeCycle);
    assert_eq!(found(&sketch, "key"), ["method key, in role Identified"]);
    assert!(text_at(LIBRARY, sketch.search("key", 1)[0].span.unwrap()).contains("key"));
    for spelling in ["grams", "$!grams", "$.grams", ".grams", " GRAMS "] {
        assert_eq!(found(&sketch, spelling), ["has $!grams, in role Shippable"]);
    }
}

#[test]
fn case_does_not_matter_in_any_script() {
    let sketch = view("class Ünï { method Straße { } }; role ΟΔΟΣ { }", View::Hierarchy);
    assert_eq!(found(&sketch, "ünï"), ["Ünï, class"]);
    assert_eq!(found(&sketch, "STRASSE"), ["method Straße, in class Ünï"]);
    assert_eq!(found(&sketch, "οδος")[0], "ΟΔΟΣ, role");
}

#[test]
fn whole_names_come_before_starts_and_starts_before_middles() {
    let sketch = view(
        "class Notebook { }; class Bookshelf { }; class Shop::Book { }; class Book { }",
        View::Hierarchy,
    );
    assert_eq!(
        found(&sketch, "Book"),
        ["Book, class", "Shop::Book, class", "Bookshelf, class", "Notebook, class"]
    );
    assert_eq!(sketch.search("Book", 2).len(), 2);
}

#[test]
fn a_role_is_found_once_and_not_for_each_class_that_does_it() {
    let classes: String = (0..30).map(|index| format!("class C{index} does Named {{ }};")).collect();
    let sketch =
        view(&format!("role Named {{ has $.name-of }}; {classes} class Rename {{ }}"), View::LifeCycle);
    assert_eq!(found(&sketch, "name")[..3], ["Named, role", "has $!name-of, in role Named", "Rename, class"]);
    assert_eq!(found(&sketch, "Named")[0], "Named, role");
}

/// Selecting each hit must show it, with its row marked if it is a member.
#[track_caller]
fn assert_shows_its_hits(sketch: &Sketch, text: &str) {
    for (hit, frame) in sketch.search(text, 2).into_iter().zip([FRAMES[3], FRAMES[0]]) {
        let (step, selected, member) = (sketch.last_step(), Some(hit.listing), hit.member.clone());
        let picture = Picture::new(
            sketch,
            Look { frame, step, lead: Lead::Selection, selected, member, ..Look::default() },
        );
        let scene = picture.scene();
        assert!(scene.shapes().any(|(_, shape)| scene.is_selected(shape)), "{hit:?} in {:?}", sketch.view);
        let mut lines = scene.shapes().flat_map(|(_, shape)| &shape.lines);
        let has_members = sketch.view != View::Archetypes;
        let is_marked = lines.any(|line| scene.is_marked(line));
        assert_eq!(is_marked, hit.member.is_some() && has_members, "{hit:?} in {:?}", sketch.view);
    }
}

#[test]
fn what_is_found_is_selected_and_shown() {
    for &each in View::of(Model::Raku) {
        let sketch = view(LIBRARY, each);
        for text in ["id", "key", "Ebook", "ship", "orders"] {
            assert_shows_its_hits(&sketch, text);
        }
    }
}

#[test]
fn a_generic_function_and_its_methods_are_found_in_every_scheme_view() {
    for &each in View::of(Model::Scheme) {
        let sketch = view_on(Model::Scheme, DISPATCH, each);
        assert_eq!(
            found(&sketch, "greet"),
            [
                "greet, function",
                "greet (<animal> <animal>), in function greet",
                "greet (<animal> <dog>), in function greet",
                "greet (<cat> <animal>), in function greet",
                "greet :before (<dog> <top>), in function greet",
            ]
        );
        assert_shows_its_hits(&sketch, "greet");
    }
}

#[test]
fn every_view_of_a_model_finds_all_that_the_program_declares() {
    let smop =
        "class Unused { method idle { } }; class Lamp { has $!colour; method shine { } }; Lamp.new.shine";
    let pir = ".sub main :main\n$P0 = newclass 'Unused'\n$P1 = newclass 'Lamp'\naddattribute $P1, 'colour'
        $P2 = new $P1\n$P2.'shine'()\n.end\n.namespace ['Lamp']\n.sub 'shine' :method\n.end
        .namespace ['Unused']\n.sub 'idle' :method\n.end\n";
    let scheme = "(import (rnrs) (clos user)) (define-class Unused () ()) (define-class Lamp () (colour))
        (define-method shine ((it Lamp)) 1) (define-method idle ((it Unused)) 1)";
    for (model, source) in
        [(Model::Raku, smop), (Model::Smop, smop), (Model::Parrot, pir), (Model::Scheme, scheme)]
    {
        for &each in View::of(model) {
            let sketch = view_on(model, source, each);
            for name in ["unused", "lamp"] {
                assert!(sketch.search(name, 1).iter().any(|it| it.member.is_none()), "{name} in {each:?}");
            }
            for name in ["colour", "shine", "idle"] {
                let hits = sketch.search(name, usize::MAX);
                let hit = hits.iter().find(|it| it.member.as_deref() == Some(name));
                let span =
                    hit.and_then(|hit| hit.span).unwrap_or_else(|| panic!("{name} in {each:?}: {hits:?}"));
                assert!(span.end as usize <= source.len());
            }
        }
    }
}
