//! A compiled program, and the ops with the operands that each takes.

use super::pmc::{Entry, Math};
use super::value::{Kind, Text, Value};
use alloc::{boxed::Box, vec::Vec};
use session::Span;

#[derive(Default)]
pub(super) struct Program {
    pub subs: Vec<Sub>,
    pub main: usize,
    /// Where the question's statements begin in the main sub.
    pub question: Option<usize>,
}

#[derive(Default)]
pub(super) struct Sub {
    pub name: Text,
    /// Empty for the root namespace.
    pub namespace: Text,
    pub is_method: bool,
    /// The vtable entry that it overrides.
    pub overrides: Option<Text>,
    /// The registers that receive the arguments, `self` first.
    pub parameters: Vec<usize>,
    pub registers: Vec<Kind>,
    pub code: Vec<Instruction>,
    pub span: Span,
}

pub(super) struct Instruction {
    pub op: Op,
    pub operands: Box<[Operand]>,
    pub span: Span,
}

#[derive(Clone)]
pub(super) enum Operand {
    Register(usize),
    /// A label becomes the integer that is its address.
    Constant(Value),
}

/// The outcomes of a comparison that count as true: bits for less, equal and greater.
pub(super) type Accepted = u8;
pub(super) const EQUAL: Accepted = 0b010;
pub(super) const UNEQUAL: Accepted = 0b101;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Op {
    /// Calls this entry of its first operand's vtable, with the others as arguments.
    Do(Entry),
    /// The same for its second operand. The first takes the result.
    Get(Entry),
    Set,
    Assign,
    Boxed,
    MakeKey,
    FindSub,
    Null,
    IsNull,
    IsSame,
    IsTrue(bool),
    Compare(Accepted),
    Math(Math),
    Step(i8),
    Concat,
    Length,
    Join,
    Print {
        newline: bool,
    },
    Exists,
    TypeOf,
    New,
    NewClass,
    Subclass,
    GetClass,
    FindMethod,
    Can,
    Goto,
    If(bool),
    IfNull(bool),
    IfCompare(Accepted),
    PushHandler,
    PopHandler,
    Die,
    SetArguments,
    GetResults,
    Invoke,
    CallMethod,
    Return,
    /// Parrot has the op with these operands.
    NotSupported,
}

/// Each op with its signatures. `i`, `s`, `p` and `a` (any) are values, and in capitals registers;
/// `l` is a label, and `k` a key after the operand before it.
pub(super) const OPS: &[(&str, Op, &str)] = &[
    ("set", Op::Set, "Aa"),
    ("set", Op::Get(Entry::GetKeyed), "Apk"),
    ("set", Op::Do(Entry::SetKeyed), "pka"),
    ("assign", Op::Assign, "Pa Ss"),
    ("box", Op::Boxed, "Pi Ps"),
    ("null", Op::Null, "A"),
    ("clone", Op::Get(Entry::Clone), "Pp"),
    ("clone", Op::Set, "Ss"),
    ("clone", Op::NotSupported, "Ppp"),
    ("say", Op::Print { newline: true }, "a"),
    ("print", Op::Print { newline: false }, "a"),
    ("print", Op::NotSupported, "pa"),
    ("add", Op::Math(Math::Add), MATH),
    ("sub", Op::Math(Math::Subtract), MATH),
    ("mul", Op::Math(Math::Multiply), MATH),
    ("inc", Op::Step(1), "I P"),
    ("dec", Op::Step(-1), "I P"),
    ("concat", Op::Concat, "Sss Ps Pp Pps Ppp"),
    ("length", Op::Length, "Is"),
    ("join", Op::Join, "Ssp"),
    ("isnull", Op::IsNull, "Ip Is"),
    ("issame", Op::IsSame, "Ipp"),
    ("issame", Op::NotSupported, "Iss"),
    ("istrue", Op::IsTrue(true), "Ip"),
    ("isfalse", Op::IsTrue(false), "Ip"),
    ("iseq", Op::Compare(EQUAL), COMPARISON),
    ("isne", Op::Compare(UNEQUAL), COMPARISON),
    ("islt", Op::Compare(0b001), COMPARISON),
    ("isle", Op::Compare(0b011), COMPARISON),
    ("isgt", Op::Compare(0b100), COMPARISON),
    ("isge", Op::Compare(0b110), COMPARISON),
    ("goto", Op::Goto, "l"),
    ("if", Op::If(true), "al"),
    ("unless", Op::If(false), "al"),
    ("if_null", Op::IfNull(true), "pl sl"),
    ("unless_null", Op::IfNull(false), "pl sl"),
    ("eq", Op::IfCompare(EQUAL), BRANCH),
    ("ne", Op::IfCompare(UNEQUAL), BRANCH),
    ("lt", Op::IfCompare(0b001), BRANCH),
    ("le", Op::IfCompare(0b011), BRANCH),
    ("gt", Op::IfCompare(0b100), BRANCH),
    ("ge", Op::IfCompare(0b110), BRANCH),
    ("push_eh", Op::PushHandler, "l"),
    ("push_eh", Op::NotSupported, "p"),
    ("pop_eh", Op::PopHandler, ""),
    ("die", Op::Die, "s p"),
    ("die", Op::NotSupported, "ii"),
    ("push", Op::Do(Entry::Push), "pa"),
    ("unshift", Op::Do(Entry::Unshift), "pa"),
    ("pop", Op::Get(Entry::Pop), "Ap"),
    ("shift", Op::Get(Entry::Shift), "Ap"),
    ("elements", Op::Get(Entry::Elements), "Ip"),
    ("exists", Op::Exists, "Ipk"),
    ("delete", Op::Do(Entry::Delete), "pk"),
    ("iter", Op::Get(Entry::GetIter), "Pp"),
    ("new", Op::New, "Ps Pp"),
    ("new", Op::NotSupported, "Paa"),
    ("typeof", Op::TypeOf, "Sp Pp"),
    ("newclass", Op::NewClass, "Ps Pp"),
    ("subclass", Op::Subclass, "Ps Pp Pss Psp Pps Ppp"),
    ("get_class", Op::GetClass, "Ps Pp"),
    ("addparent", Op::Do(Entry::AddParent), "pp"),
    ("addrole", Op::Do(Entry::AddRole), "pp"),
    ("addattribute", Op::Do(Entry::AddAttribute), "ps"),
    ("addmethod", Op::Do(Entry::AddMethod), "psp"),
    ("getattribute", Op::Get(Entry::GetAttribute), "Pps Ppps"),
    ("setattribute", Op::Do(Entry::SetAttribute), "psp ppsp"),
    ("inspect", Op::Get(Entry::Inspect), "Pps"),
    ("inspect", Op::NotSupported, "Pp"),
    ("isa", Op::Get(Entry::Isa), "Ips Ipp"),
    ("does", Op::Get(Entry::Does), "Ips Ipp"),
    ("can", Op::Can, "Ips"),
    ("find_method", Op::FindMethod, "Pps"),
    ("find_class_method", Op::Get(Entry::FindClassMethod), "Pps Ppsp"),
    ("callmethodcc", Op::CallMethod, "pp ps"),
];

const MATH: &str = "Ii Iii Pi Pp Ppi Ppp";
const COMPARISON: &str = "Iii Iss Ipp";
const BRANCH: &str = "iil ssl ppl pil psl";
