use super::sprintf::{Arguments, Problem, sprintf};
use super::*;
use crate::number::Number;
use alloc::vec::Vec;

#[test]
fn a_mark_belongs_to_the_letter_before_it() {
    let text = Graphemes::new("xq\u{301}q\r\n!");
    assert_eq!(text.len(), 5);
    assert_eq!(text.find("q", 0), Some((2, 3)));
    assert_eq!(text.find_last("q", 1), None);
    assert_eq!(text.slice(3, 99), "\r\n!");
    assert_eq!(flip("aq\u{301}"), "q\u{301}a");
}

#[test]
fn quoting_escapes_what_would_interpolate() {
    assert_eq!(quote("\u{301}$a {b}\t\u{1b}é"), r#""\x[301]\$a \{b}\t\x[1B]é""#);
}

#[test]
fn lines_end_in_any_convention() {
    assert_eq!(lines("a\r\nb\rc\n\nd").map(chomp).collect::<Vec<_>>(), ["a", "b", "c", "", "d"]);
}

#[test]
fn strings_count_in_their_own_alphabets() {
    for (text, next) in
        [("az", "ba"), ("Zz", "AAa"), ("a-9", "a-10"), ("img001.png", "img002.png"), ("ρ", "σ")]
    {
        assert_eq!(successor(text), next);
    }
    assert_eq!(predecessor("b00").as_deref(), Some("a99"));
    assert_eq!(predecessor("10").as_deref(), Some("09"));
    assert_eq!(predecessor("aa"), None);
}

impl Arguments for Vec<&str> {
    type Error = Problem;
    fn count(&self) -> usize {
        self.len()
    }
    fn text(&mut self, index: usize) -> Result<String, Problem> {
        Ok(self[index].into())
    }
    fn number(&mut self, index: usize, directive: char) -> Result<Number, Problem> {
        Number::parse_small(self[index]).ok_or(Problem::Value(index, directive))
    }
    fn reserve(&mut self, _: usize) -> Result<(), Problem> {
        Ok(())
    }
    fn error(&mut self, problem: Problem) -> Problem {
        problem
    }
}

fn formatted(format: &str, arguments: &str) -> Result<String, Problem> {
    sprintf(format, &mut arguments.split(' ').collect::<Vec<_>>())
}

#[test]
fn sprintf_prints_what_rakudo_prints() {
    for (format, arguments, expected) in [
        ("%5s|%-5s|%05s|%.2s%%", "a b c def", "    a|b    |0000c|de%"),
        ("%+d|% d|%5.3d|%05d|%*d", "1 2 4 -6 3 7", "+1| 2|  004|-0006|  7"),
        ("%#x|%#o|%08b|%X|%c", "255 8 5 -255 65", "0xff|010|00000101|-FF|A"),
        ("%.0f|%.2f|%010.2f|%5f", "2.5 2.675e0 -3.14159 NaN", "3|2.68|-000003.14|  NaN"),
        ("%e|%g|%g|%.3g", "1234.5 0.00001234 100000 3.14159", "1.234500e+03|1.234e-05|100000|3.14"),
        ("%2$s %1$s", "a b", "b a"),
    ] {
        assert_eq!(formatted(format, arguments).as_deref(), Ok(expected));
    }
    assert_eq!(formatted("%d %d", "1"), Err(Problem::Count(2)));
    assert_eq!(formatted("%ld", "1"), Err(Problem::Directive("ld".into())));
}
