//! The signatures that a role's candidates can have, and arguments that fit each.

pub(super) struct Signature {
    pub parameters: &'static str,
    /// What the role's code can mention.
    pub names: &'static [&'static str],
    /// In these, `_` stands for any type.
    pub arguments: &'static [&'static str],
}

const fn signature(
    parameters: &'static str,
    names: &'static [&'static str],
    arguments: &'static [&'static str],
) -> Signature {
    Signature { parameters, names, arguments }
}

pub(super) const PLAIN: Signature = signature("", &[], &[""]);
pub(super) const GENERIC: Signature = signature("[::T]", &["T"], &["[_]"]);

pub(super) const OTHERS: &[Signature] = &[
    signature("[::T, ::U]", &["T", "U"], &["[_, _]"]),
    signature("[Int ::T]", &["T"], &["[Int]"]),
    signature("[Cool ::T]", &["T"], &["[Int]", "[Str]", "[Cool]"]),
    signature("[Str:U ::T]", &["T"], &["[Str]"]),
    signature("[Str:D $v]", &["$v"], &["['x']", "['y']"]),
    signature("[Int:D $v]", &["$v"], &["[1]", "[7]", "[42]"]),
    signature("[42]", &[], &["[42]"]),
    signature("['x']", &[], &["['x']"]),
    signature("[Int:D $v where * > 5]", &["$v"], &["[7]", "[42]"]),
    signature("[::T, :$n!]", &["T", "$n"], &["[_, :n(1)]", "[_, :n(2)]"]),
    signature("[:$n = 3]", &["$n"], &["", "[:n(4)]"]),
    signature("[::T, Int $v, $w = 8]", &["T", "$w"], &["[_, 1]", "[_, 1, 2]"]),
];
