//! The operators, their precedence, and how meta-operators are spelled.

use super::ast::Operator;
use crate::scan::{identifier_length, name_length};
use alloc::{boxed::Box, format, string::String, vec::Vec};

/// Higher binds tighter. The gaps leave room for `is tighter` and `is looser`.
pub(super) type Level = u32;

const fn level(rank: u32) -> Level {
    (2 * rank + 1) << 16
}

/// For a prefix that takes the next term without its postfixes.
pub(super) const TERM: Level = level(25);
pub(super) const METHOD_CALL: Level = level(24);
pub(super) const AUTOINCREMENT: Level = level(23);
pub(super) const EXPONENTIATION: Level = level(22);
pub(super) const SYMBOLIC_UNARY: Level = level(21);
pub(super) const DOTTY: Level = level(20);
const MULTIPLICATIVE: Level = level(19);
const ADDITIVE: Level = level(18);
const REPLICATION: Level = level(17);
const CONCATENATION: Level = level(16);
const JUNCTIVE_AND: Level = level(15);
const JUNCTIVE_OR: Level = level(14);
const STRUCTURAL: Level = level(12);
const CHAINING: Level = level(11);
const TIGHT_AND: Level = level(10);
const TIGHT_OR: Level = level(9);
pub(super) const CONDITIONAL: Level = level(8);
pub(super) const ITEM_ASSIGNMENT: Level = level(7);
pub(super) const LOOSE_UNARY: Level = level(6);
pub(super) const COMMA: Level = level(5);
pub(super) const LIST_INFIX: Level = level(4);
pub(super) const LIST_PREFIX: Level = level(3);
const LOOSE_AND: Level = level(2);
const LOOSE_OR: Level = level(1);
const FEED: Level = level(0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Associativity {
    Left,
    Right,
    Non,
    Chain,
    List,
}

/// How tightly an operator binds, and to which side.
#[derive(Clone, Copy, Debug)]
pub struct Precedence {
    pub(crate) level: Level,
    pub(crate) associativity: Associativity,
}

use Associativity::{Chain, Left, List, Non, Right};

const INFIXES: &[(Level, Associativity, &[&str])] = &[
    (EXPONENTIATION, Right, &["**"]),
    (MULTIPLICATIVE, Left, &["*", "/", "%", "%%", "div", "mod", "gcd", "lcm", "+&", "+<", "+>", "~&", "?&"]),
    (ADDITIVE, Left, &["+", "-", "+|", "+^", "~|", "~^", "?|", "?^"]),
    (MULTIPLICATIVE, Left, &["~<", "~>"]),
    (REPLICATION, Left, &["x", "xx"]),
    (CONCATENATION, Left, &["~", "o"]),
    (JUNCTIVE_AND, List, &["&", "(&)", "(.)"]),
    (JUNCTIVE_OR, List, &["|", "^", "(|)", "(+)", "(-)", "(^)"]),
    (STRUCTURAL, Non, &["..", "^..", "..^", "^..^", "<=>", "cmp", "leg", "unicmp", "coll"]),
    (STRUCTURAL, Non, &["but", "does"]),
    (CHAINING, Chain, &["==", "!=", "<", "<=", ">", ">=", "eq", "ne", "lt", "le", "gt", "ge", "~~", "!~~"]),
    (CHAINING, Chain, &["===", "=:=", "=~=", "eqv", "before", "after", "(elem)", "(cont)"]),
    (CHAINING, Chain, &["(<)", "(>)", "(<=)", "(>=)", "(==)"]),
    (TIGHT_AND, Left, &["&&"]),
    (TIGHT_OR, Left, &["||", "//"]),
    (TIGHT_OR, List, &["^^", "min", "max"]),
    (CONDITIONAL, Right, &["??", "!!", "ff", "^ff", "ff^", "^ff^", "fff", "^fff", "fff^", "^fff^"]),
    (ITEM_ASSIGNMENT, Right, &["=", "=>", ":=", "::="]),
    (COMMA, List, &[","]),
    (LIST_INFIX, List, &["Z", "X", "...", "...^", "^...", "^...^", "minmax"]),
    (LOOSE_AND, Left, &["and", "andthen", "notandthen"]),
    (LOOSE_OR, Left, &["or", "orelse"]),
    (FEED, Left, &["==>", "==>>"]),
    (FEED, Right, &["<==", "<<=="]),
    (LOOSE_OR, List, &["xor"]),
];

const PREFIXES: &[(Level, Associativity, &[&str])] = &[
    (AUTOINCREMENT, Right, &["++", "--", "temp", "let", "⚛"]),
    (SYMBOLIC_UNARY, Right, &["+", "-", "~", "?", "!", "|", "^", "+^", "~^", "?^"]),
    (LOOSE_UNARY, Right, &["so", "not"]),
];

const POSTFIXES: &[(Level, Associativity, &[&str])] =
    &[(AUTOINCREMENT, Left, &["++", "--"]), (METHOD_CALL, Left, &["i"])];

/// A leading `!` on the ASCII spelling negates it.
#[rustfmt::skip]
const UNICODE_SPELLINGS: &[(&str, &str)] = &[
    ("×", "*"), ("÷", "/"), ("−", "-"), ("∘", "o"), ("≤", "<="), ("≥", ">="), ("≠", "!="), ("≅", "=~="),
    ("⩵", "=="), ("⩶", "==="), ("…", "..."), ("…^", "...^"), ("⇒", "=>"), ("∩", "(&)"), ("⊍", "(.)"),
    ("∪", "(|)"), ("⊎", "(+)"), ("∖", "(-)"), ("⊖", "(^)"), ("∈", "(elem)"), ("∊", "(elem)"),
    ("∋", "(cont)"), ("∍", "(cont)"), ("⊂", "(<)"), ("⊃", "(>)"), ("⊆", "(<=)"), ("⊇", "(>=)"),
    ("≡", "(==)"), ("∉", "!(elem)"), ("∌", "!(cont)"), ("⊄", "!(<)"), ("⊅", "!(>)"), ("⊈", "!(<=)"),
    ("⊉", "!(>=)"), ("≢", "!(==)"),
    ("⚛++", "++"), ("⚛--", "--"), ("⚛=", "="), ("⚛+=", "+="), ("⚛-=", "-="),
];

/// `&infix:<*>` for `&infix:<×>`. A negated or an atomic operator has no other name.
pub fn ascii_routine_name(name: &str) -> Option<String> {
    let (category, symbol) = name.strip_suffix('>')?.split_once(":<").filter(|_| !name.is_ascii())?;
    let (_, ascii) = UNICODE_SPELLINGS.iter().find(|(unicode, ascii)| {
        *unicode == symbol && !ascii.starts_with("!(") && !symbol.starts_with('⚛')
    })?;
    Some(alloc::format!("{category}:<{ascii}>"))
}

/// How many meta-operators may wrap one operator.
const META_DEPTH: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fixity {
    Infix,
    Prefix,
    Postfix,
    Circumfix,
    Postcircumfix,
}

/// An operator at the start of some text.
pub(super) struct Found {
    pub operator: Operator,
    pub precedence: Precedence,
    pub length: usize,
}

#[derive(Clone)]
pub(super) struct UserOperator {
    fixity: Fixity,
    symbol: String,
    pub precedence: Precedence,
}

/// The operators in scope.
#[derive(Default)]
pub(super) struct Operators {
    pub declared: Vec<UserOperator>,
}

impl Operators {
    /// Declares the routine `name`, if it is an operator's, and says whether it was.
    pub fn declare(&mut self, name: &str) -> bool {
        let Some((fixity, symbol)) = split_name(name) else { return false };
        let level = match fixity {
            Fixity::Infix => ADDITIVE,
            Fixity::Prefix => SYMBOLIC_UNARY,
            _ => AUTOINCREMENT,
        };
        let precedence = self.precedence_of(name).unwrap_or(Precedence { level, associativity: Left });
        self.declared.push(UserOperator { fixity, symbol: symbol.into(), precedence });
        true
    }

    pub fn precedence_of(&self, name: &str) -> Option<Precedence> {
        let (fixity, symbol) = split_name(name)?;
        self.plain(fixity, symbol).filter(|found| found.length == symbol.len()).map(|found| found.precedence)
    }

    /// The longest operator that starts `text`, without meta-operators.
    pub fn plain(&self, fixity: Fixity, text: &str) -> Option<Found> {
        let first = *text.as_bytes().first()?;
        let mut best: Option<(&str, Precedence)> = None;
        let mut consider = |symbol, precedence| {
            if best.is_none_or(|(known, _)| str::len(symbol) >= known.len()) {
                best = Some((symbol, precedence));
            }
        };
        let table = match fixity {
            Fixity::Infix => INFIXES,
            Fixity::Prefix => PREFIXES,
            Fixity::Postfix => POSTFIXES,
            _ => &[],
        };
        for &(level, associativity, symbols) in table {
            for &symbol in symbols
                .iter()
                .filter(|symbol| symbol.as_bytes().first() == Some(&first) && starts_with_token(text, symbol))
            {
                consider(symbol, Precedence { level, associativity });
            }
        }
        // A word may follow a program's postfix, since that may be another, as in `4kV`.
        let is_here =
            |symbol| starts_with_token(text, symbol) || fixity == Fixity::Postfix && text.starts_with(symbol);
        for declared in
            self.declared.iter().filter(|declared| declared.fixity == fixity && is_here(&declared.symbol))
        {
            consider(&declared.symbol, declared.precedence);
        }
        match best {
            Some((symbol, precedence)) => {
                Some(Found { operator: Operator::Plain(symbol.into()), precedence, length: symbol.len() })
            }
            None if first.is_ascii() => None,
            None => {
                let (unicode, ascii) =
                    UNICODE_SPELLINGS.iter().rfind(|(unicode, _)| text.starts_with(unicode))?;
                let found =
                    if fixity == Fixity::Infix { self.infix(ascii) } else { self.plain(fixity, ascii) };
                let mut found = Found { length: unicode.len(), ..found? };
                // What a program adds to one spelling, the other does not get.
                if self.declared.iter().any(|it| it.fixity == fixity && it.symbol == *ascii)
                    && !unicode.starts_with('⚛')
                {
                    found.operator = Operator::Plain((*unicode).into());
                }
                Some(found)
            }
        }
    }

    /// The opener and the closer of the declared brackets that start `text`.
    pub fn brackets(&self, fixity: Fixity, text: &str) -> Option<(String, String)> {
        let mut pairs =
            self.declared.iter().filter(|it| it.fixity == fixity).filter_map(|it| it.symbol.split_once(' '));
        pairs
            .rfind(|(open, _)| starts_with_token(text, open))
            .map(|(open, close)| (open.into(), close.trim().into()))
    }

    /// The longest infix that starts `text`, with its meta-operators.
    pub fn infix(&self, text: &str) -> Option<Found> {
        let mut found = self.hyper(text).or_else(|| self.wrapped(text, META_DEPTH))?;
        if assigns(&found, text) {
            let level = if found.precedence.level > COMMA { ITEM_ASSIGNMENT } else { LIST_PREFIX };
            let precedence = Precedence { level, associativity: Right };
            // `R+=` is `+=` reversed, and `Z+=` zips with it. The other reading is written `[R+]=`.
            let (meta, inner, precedence): (fn(_) -> _, _, _) = match found.operator {
                Operator::Reversed(inner) if text.starts_with('R') => (Operator::Reversed, inner, precedence),
                Operator::Zip(inner) if text.starts_with('Z') => (Operator::Zip, inner, found.precedence),
                Operator::Cross(inner) if text.starts_with('X') => (Operator::Cross, inner, found.precedence),
                _ => return Some(wrap(Found { precedence, ..found }, Operator::Assign, 1)),
            };
            found = wrap(Found { operator: Operator::Assign(inner), precedence, ..found }, meta, 1);
        }
        Some(found)
    }

    fn wrapped(&self, text: &str, depth: usize) -> Option<Found> {
        let plain = self.plain(Fixity::Infix, text);
        let inner = || self.wrapped(text.get(1..)?, depth.checked_sub(1)?);
        let listy =
            |found| Found { precedence: Precedence { level: LIST_INFIX, associativity: List }, ..found };
        let meta = match text.as_bytes().first()? {
            b'!' => inner().map(|found| wrap(found, Operator::Negated, 1)),
            b'R' => inner().map(|found| wrap(found, Operator::Reversed, 1)),
            // Everything here is worked out in sequence anyway.
            b'S' if text[1..].starts_with(['&', '|', '^']) => {
                inner().map(|found| Found { length: found.length + 1, ..found })
            }
            b'Z' => inner().map(|found| listy(wrap(found, Operator::Zip, 1))),
            b'X' => inner().map(|found| listy(wrap(found, Operator::Cross, 1))),
            b'[' if text[1..].starts_with('&') && name_length(&text[2..]) > 0 => {
                let name = &text[1..2 + name_length(&text[2..])];
                let precedence = Precedence { level: ADDITIVE, associativity: Left };
                text[1 + name.len()..].starts_with(']').then(|| Found {
                    operator: Operator::Routine(name.into()),
                    precedence,
                    length: name.len() + 2,
                })
            }
            b'[' => inner()
                .map(
                    |found| {
                        if assigns(&found, &text[1..]) { wrap(found, Operator::Assign, 1) } else { found }
                    },
                )
                .filter(|found| text.as_bytes().get(found.length + 1) == Some(&b']'))
                .map(|found| Found { length: found.length + 2, ..found }),
            _ => None,
        };
        match (plain, meta) {
            (Some(plain), Some(meta)) if meta.length > plain.length => Some(meta),
            (plain, meta) => plain.or(meta),
        }
    }

    fn hyper(&self, text: &str) -> Option<Found> {
        let stretch_left = points_left(text)?;
        let inside = text.get(2..)?;
        // The closing arrow is found first, since the longest operator in `>>+>>` would be `+>`.
        inside.char_indices().skip(1).take(12).find_map(|(length, _)| {
            let (symbol, after) = inside.split_at(length);
            let stretch_right = !points_left(after).filter(|_| !after.starts_with(">>>"))?;
            let mut found = self.hyper(symbol).or_else(|| self.wrapped(symbol, META_DEPTH))?;
            if assigns(&found, symbol) {
                found.precedence = Precedence { level: ITEM_ASSIGNMENT, associativity: Right };
                found = wrap(found, Operator::Assign, 1);
            }
            if matches!(found.precedence.associativity, Chain | List) {
                found.precedence.associativity = Left;
            }
            (found.length == length)
                .then(|| wrap(found, |inner| Operator::Hyper { inner, stretch_left, stretch_right }, 4))
        })
    }
}

impl Precedence {
    /// Halfway to the next level on that side, so that it can be done again from there.
    pub(crate) fn beside(self, tighter: bool) -> Self {
        let step = (1 << self.level.trailing_zeros()) / 2;
        Self { level: if tighter { self.level + step } else { self.level - step }, associativity: Left }
    }

    /// How a reduction groups its operands.
    pub fn grouping(self) -> &'static str {
        match self.associativity {
            Right => "right",
            Chain => "chain",
            List => "list",
            Left | Associativity::Non => "left",
        }
    }
}

/// Which way a hyper arrow at the start of `text` points. Every spelling is two bytes long.
pub(super) fn points_left(text: &str) -> Option<bool> {
    match text.get(..2)? {
        "<<" | "«" => Some(true),
        ">>" | "»" => Some(false),
        _ => None,
    }
}

fn assigns(found: &Found, text: &str) -> bool {
    text.as_bytes().get(found.length) == Some(&b'=')
        && ![CHAINING, CONDITIONAL, ITEM_ASSIGNMENT].contains(&found.precedence.level)
}

fn wrap(found: Found, meta: impl FnOnce(Box<Operator>) -> Operator, extra_length: usize) -> Found {
    Found { operator: meta(Box::new(found.operator)), length: found.length + extra_length, ..found }
}

fn starts_with_token(text: &str, symbol: &str) -> bool {
    let Some(after) = text.strip_prefix(symbol) else { return false };
    let is_word = symbol.ends_with(char::is_alphabetic);
    // `x3` is `x 3`, but `or-else` and `order` are not `or`.
    !is_word
        || !after
            .strip_prefix('-')
            .unwrap_or(after)
            .starts_with(|next: char| next.is_alphabetic() || next == '_')
}

fn split_name(name: &str) -> Option<(Fixity, &str)> {
    let (category, symbol) = name.strip_suffix('>')?.split_once(":<")?;
    let fixity = match category {
        "infix" => Fixity::Infix,
        "prefix" => Fixity::Prefix,
        "postfix" => Fixity::Postfix,
        "circumfix" => Fixity::Circumfix,
        "postcircumfix" if !["[ ]", "{ }"].contains(&symbol) => Fixity::Postcircumfix,
        _ => return None,
    };
    (!symbol.is_empty()).then_some((fixity, symbol))
}

/// The symbol and the length of a suffix such as `:<+>`, `:«<»` or `:['+']` at the start of `text`.
pub(super) fn name_suffix(text: &str) -> Option<(&str, usize)> {
    const BRACKETS: [(&str, &str); 7] =
        [("<<", ">>"), ("<", ">"), ("«", "»"), ("['", "']"), ("[\"", "\"]"), ("('", "')"), ("(\"", "\")")];
    let key = 1 + identifier_length(text.strip_prefix(':')?);
    BRACKETS.iter().find_map(|(open, close)| {
        let inside = text[key..].strip_prefix(open)?;
        let (length, _) = inside.char_indices().skip(1).take(64).find(|&(index, _)| {
            inside[index..].starts_with(close) && !inside[..index].ends_with('\\')
                // In `:<<=>>>` the symbol is `=>`.
                && !(*close == ">>" && inside[index..].starts_with(">>>"))
        })?;
        let symbol = &inside[..length];
        (!symbol.contains('\n')).then_some((symbol.trim(), key + open.len() + length + close.len()))
    })
}

/// `name` with any operator suffix in one pair of angles.
pub(super) fn normal_name(name: &str) -> String {
    if !name.ends_with(['>', '»', ']', ')']) {
        return name.into();
    }
    let suffix = name.match_indices(':').find_map(|(index, _)| Some((index, name_suffix(&name[index..])?.0)));
    match suffix {
        Some((index, symbol)) => {
            let keyed = &name[..=index + identifier_length(&name[index + 1..])];
            format!("{keyed}<{}>", symbol.replace("\\<", "<").replace("\\>", ">"))
        }
        _ => name.into(),
    }
}
