//! The syntax tree. Names are unresolved: the compiler gives them meaning.
//!
//! Invariant: no tree is deeper than a small multiple of the nesting limit, so walking and dropping
//! one may recurse.

use crate::{Precedence, regex::Regex};
use alloc::{boxed::Box, string::String, vec::Vec};
use session::Span;

/// A whole program, or the inside of a pair of braces.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// Present for a pointy block.
    pub signature: Option<Signature>,
    /// This block's own `$^a`, `$:a`, `@_` and `%_`, as written, sorted by name, each once.
    pub placeholders: Vec<String>,
    pub statements: Vec<Expr>,
    pub span: Span,
}

/// Statements are expressions too.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A numeric literal as written: `1_000`, `0xFF`, `:16<FF>`, `1.5`, `1e3`, `<1/3>` without its angles.
    Number(String),
    Str(String),
    /// A string whose parts are each stringified, then joined. A `{ }` part is a `Do`.
    Interpolation(Vec<Expr>),
    /// One word of `< >`, which becomes an allomorph if it looks like a number. Several are a `List`.
    Word(String),
    /// `v1.2.3`, without the `v`.
    Version(String),
    /// `/ /`, `rx/ /`, `m/ /`, or the body of a `token`, a `rule` or a `regex`.
    Regex(Box<Regex>),
    /// `s/ / /`, or `S/ / /` which is not `in_place`. In `s[ ] = 1` this is the left side, and has no replacement.
    Substitution {
        regex: Box<Regex>,
        replacement: Option<Box<Expr>>,
        in_place: bool,
    },
    /// Syntax for a routine of the language that has no name in programs, such as `:16( )` or `-« `.
    Intrinsic {
        name: &'static str,
        arguments: Vec<Expr>,
    },
    /// A construct of which the tree keeps only what it is called, such as "running shell commands".
    Unanalysed(&'static str),
    Whatever,
    HyperWhatever,
    /// `{*}` in a proto.
    OnlyStar,
    /// `...`, `!!!` or `???`.
    Stub {
        operator: &'static str,
        message: Option<Box<Expr>>,
    },

    /// With sigil and twigil: `$x`, `@!items`, `$*depth`, `$?CLASS`, `&infix:<+>`, `$Pkg::x`, `$/`, `$!`.
    /// A lone sigil is an anonymous state variable. `$^a` and `$:a` appear as `$a`. `$0` and `$<a>`
    /// are an `Index` of `$/`. `$.x` is a `MethodCall` on `self` inside a `Contextualize`.
    Variable(String),
    /// A declared term or a type: `self`, `True`, `x`, `Int:D`, `R[Int]`, `Int(Str)`, `::?CLASS`.
    Name(Box<TypeName>),
    /// `::($name)`, with any sigil and leading package in `prefix`: `&` for `&::($name)`.
    IndirectName {
        prefix: String,
        name: Box<Expr>,
    },
    /// `Foo::`, `MY::`, `CALLERS::`, without the trailing colons; empty for a lone `::`.
    Stash(String),

    /// Items joined by commas, or `()`.
    List(Vec<Expr>),
    /// `( )` around something. Keeps a pair from being a named argument.
    Parens(Box<Expr>),
    /// `[ ]` around one expression, usually a `List`.
    Array(Box<Expr>),
    /// `{ }` read as a hash, around one expression, usually a `List`.
    Hash(Box<Expr>),
    /// `key => value` with a bare key, or any colon pair. Directly in an argument list it is named.
    Pair {
        key: String,
        value: Box<Expr>,
    },
    /// `\(1, :a)` or `\x`.
    Capture(Vec<Expr>),
    /// `:(Int $a)`.
    Signature(Box<Signature>),
    /// `$( )`, `@( )`, `%( )`, `&( )`, `@$x`, `$[ ]`, `${ }`.
    Contextualize {
        sigil: char,
        operand: Box<Expr>,
    },
    /// A bare or pointy block used as a value.
    Closure(Box<Block>),

    /// `f(1)`, `f 1` or `f`, where `f` is not a declared term. Also `return`, `next`, `nqp::op()`.
    /// A flattened argument is a `Prefix` `|`.
    Call {
        name: String,
        arguments: Vec<Expr>,
    },
    /// `$f(1)` or `$f.(1)`.
    Invoke {
        callee: Box<Expr>,
        arguments: Vec<Expr>,
    },
    MethodCall(Box<MethodCall>),
    Index(Box<Index>),
    /// Also `so`, `not`, `|`, `^`, `++`, `temp` and `let`.
    Prefix {
        operator: String,
        operand: Box<Expr>,
    },
    Postfix {
        operator: String,
        operand: Box<Expr>,
    },
    /// Any other binary operator: `+`, `&&`, `=`, `:=`, `=>`, `..`, `but`, `does`, `xx`, `+=`.
    /// `~~` is a `Chain`. Unicode spellings are given in ASCII where one exists.
    Infix {
        operator: Operator,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// A list-associative operator with all its operands: `|`, `&`, `^`, `Z`, `X`, `...`, `min`, `max`,
    /// `^^`, `xor`, `(|)`.
    ListInfix {
        operator: Operator,
        operands: Vec<Expr>,
    },
    /// One or more comparisons: `a < b <= c`, `a ~~ b`, `a !~~ b`, `a eqv b`.
    Chain {
        first: Box<Expr>,
        links: Vec<(Operator, Expr)>,
    },
    Ternary {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    /// `[+] list`, or `[\+] list` which is `triangular`.
    Reduce {
        operator: Operator,
        triangular: bool,
        arguments: Vec<Expr>,
    },
    /// `&[+]`.
    OperatorRoutine(Operator),

    Variables(Box<VariableDeclaration>),
    Constant(Box<ConstantDeclaration>),
    Routine(Box<RoutineDeclaration>),
    Package(Box<PackageDeclaration>),
    Enum(Box<EnumDeclaration>),
    Subset(Box<SubsetDeclaration>),
    /// `also is A does R`.
    Also(Vec<Trait>),
    Trusts(Box<TypeName>),
    Use(Box<Use>),
    /// `require`. The module's name is a `Str`, unless it is worked out when the statement runs.
    Require {
        module: Box<Expr>,
        symbols: Vec<String>,
    },
    /// A bare block as a statement, or `do { }`. `do STATEMENT` is a `Parens`.
    Do(Box<Block>),
    /// `if`, `unless`, `with` or `without`, and their continuations.
    If {
        branches: Vec<Branch>,
        otherwise: Option<Box<Block>>,
    },
    Loop(Box<Loop>),
    Given {
        topic: Box<Expr>,
        body: Body,
    },
    /// `when`, or without a `matcher` `default`.
    When {
        matcher: Option<Box<Expr>>,
        body: Body,
    },
    /// A statement prefix or a phaser, by its keyword: `try`, `gather`, `quietly`, `once`, `sink`,
    /// `lazy`, `eager`, `BEGIN`, `INIT`, `LEAVE`, `FIRST`, `CATCH`, `CONTROL` and the rest.
    Prefixed {
        keyword: String,
        body: Body,
    },
}

/// `use`, `no`, `need` or `import`.
#[derive(Clone, Debug)]
pub struct Use {
    pub keyword: String,
    /// For a language version, as written: `v6.e.PREVIEW`.
    pub name: String,
    /// `:ver<1>` and the like, each a `Pair`.
    pub adverbs: Vec<Expr>,
    pub arguments: Vec<Expr>,
}

/// `#|`, which is about the declaration after it, or `#=`, which is about the one before.
#[derive(Clone, Debug)]
pub struct DocComment {
    pub is_leading: bool,
    pub text: String,
    pub start: u32,
}

/// What a control structure governs.
#[derive(Clone, Debug)]
pub enum Body {
    Block(Box<Block>),
    /// The statement before a modifier or after a prefix. It has no scope of its own.
    Statement(Box<Expr>),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub test: Test,
    pub condition: Expr,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    If,
    Unless,
    With,
    Without,
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub label: Option<String>,
    pub kind: LoopKind,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum LoopKind {
    For(Expr),
    While { condition: Expr, until: bool, repeat: bool },
    CStyle { start: Option<Expr>, condition: Option<Expr>, step: Option<Expr> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operator {
    /// Includes `!=`, `!~~`, and a bare `Z` or `X`.
    Plain(String),
    /// `[&name]`, with its sigil.
    Routine(String),
    /// `+=`, `//=`.
    Assign(Box<Operator>),
    /// `!eq`, `!===`.
    Negated(Box<Operator>),
    Reversed(Box<Operator>),
    Zip(Box<Operator>),
    Cross(Box<Operator>),
    /// A side stretches if the arrow's point faces it.
    Hyper {
        inner: Box<Operator>,
        stretch_left: bool,
        stretch_right: bool,
    },
}

#[derive(Clone, Debug)]
pub struct MethodCall {
    /// For `.m` this is the variable `$_`. `m $x: 1` has `$x` here.
    pub invocant: Expr,
    pub method: MethodName,
    pub mode: CallMode,
    /// `».m`.
    pub hyper: bool,
    pub arguments: Vec<Expr>,
    pub name_span: Span,
}

#[derive(Clone, Debug)]
pub enum MethodName {
    /// `m`, or qualified, `A::B::m`.
    Literal(String),
    /// `."$name"()`.
    Quoted(Expr),
    /// `.$code` or `.&sub`.
    Code(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallMode {
    Plain,
    /// `.^`
    Meta,
    /// `!`
    Private,
    /// `.?`
    Maybe,
    /// `.*`
    All,
    /// `.+`
    AtLeastOne,
    /// `.=`, as a postfix or an infix.
    Assign,
}

#[derive(Clone, Debug)]
pub struct Index {
    pub target: Expr,
    /// `{ }` and `< >`, as opposed to `[ ]`.
    pub associative: bool,
    /// Absent for `@a[]`. `@a[1;2]` is two nested indexes.
    pub index: Option<Expr>,
    /// `:exists` and the like, each a `Pair`.
    pub adverbs: Vec<Expr>,
    /// `»[0]`.
    pub hyper: bool,
}

/// A name with what may follow a type's: `Foo::Bar[Int]:D(Str)`.
#[derive(Clone, Debug)]
pub struct TypeName {
    /// `::?CLASS` keeps its colons. `::T` is `T`, and `captured`.
    pub name: String,
    pub captured: bool,
    /// `R[...]`, or `Array of Int`.
    pub arguments: Option<Vec<Expr>>,
    pub smiley: Option<Smiley>,
    /// What is in the parentheses after the name: a coercion's source type, or values to coerce.
    pub call: Option<Vec<Expr>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Smiley {
    Defined,
    Undefined,
    Either,
}

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// After `-->`: a `Name` or a literal.
    pub returns: Option<Expr>,
    /// Without the brackets.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Parameter {
    /// `$x`, a lone sigil, `$!x`, `$.x`, or `x` for `\x`, `|x` and `+x`. Empty if there is no variable.
    pub variable: String,
    pub kind: ParameterKind,
    /// `\x`.
    pub sigilless: bool,
    pub invocant: bool,
    /// `@a[3]`.
    pub is_shaped: bool,
    /// After `;;`, so left out of multiple dispatch.
    pub after_semicolons: bool,
    pub declared_type: Option<TypeName>,
    /// The names that `::T` declares.
    pub type_captures: Vec<String>,
    /// A number or string in place of a variable.
    pub literal: Option<Expr>,
    /// `Some(true)` for `?`, `Some(false)` for `!`.
    pub optional: Option<bool>,
    pub traits: Vec<Trait>,
    /// Each `where`.
    pub constraints: Vec<Expr>,
    /// `$p (:$x)`, or `[$head, *@tail]` whose variable is `@`.
    pub destructure: Option<Signature>,
    /// `&code:(Int --> Str)`.
    pub code_signature: Option<Signature>,
    pub default: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ParameterKind {
    #[default]
    Positional,
    /// Its names, outermost first: `v`, `verbose` for `:v(:$verbose)`.
    Named(Vec<String>),
    /// `*@a` or `*%h`.
    Slurpy,
    /// `**@a`.
    SlurpyUnflattened,
    /// `+@a`.
    SlurpyOneArgument,
    /// `|c`.
    Capture,
}

#[derive(Clone, Debug)]
pub struct Trait {
    pub kind: TraitKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TraitKind {
    /// A parent or a named trait; only the compiler can tell. `argument` is what follows in `( )`,
    /// `< >` or `{ }`, so `name.call` is never set.
    Is {
        name: TypeName,
        argument: Option<Expr>,
    },
    Does(TypeName),
    Hides(TypeName),
    Of(TypeName),
    Returns(TypeName),
    Handles(Expr),
    Will {
        name: String,
        block: Box<Block>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declarator {
    My,
    Our,
    Has,
    State,
    Anon,
    Augment,
    Supersede,
    /// A `unit` package's body is the rest of the file.
    Unit,
}

#[derive(Clone, Debug)]
pub struct VariableDeclaration {
    pub declarator: Declarator,
    pub declared_type: Option<TypeName>,
    pub target: DeclarationTarget,
    /// `%h{Int}`.
    pub key_type: Option<TypeName>,
    /// `@a[3]`.
    pub shape: Option<Expr>,
    pub traits: Vec<Trait>,
    pub constraint: Option<Expr>,
    pub initializer: Option<Initializer>,
}

#[derive(Clone, Debug)]
pub enum DeclarationTarget {
    /// With sigil and twigil; `\x` is `x`.
    One { name: String, span: Span },
    /// `my ($a, @b)`.
    Several(Signature),
}

#[derive(Clone, Debug)]
pub enum Initializer {
    Assign(Expr),
    Bind(Expr),
    /// `.= new(1)`.
    Method {
        name: String,
        arguments: Vec<Expr>,
    },
}

#[derive(Clone, Debug)]
pub struct ConstantDeclaration {
    pub declarator: Option<Declarator>,
    pub declared_type: Option<TypeName>,
    /// With its sigil, if any; `\x` is `x`.
    pub name: String,

    pub traits: Vec<Trait>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub struct RoutineDeclaration {
    pub declarator: Option<Declarator>,
    pub multiness: Multiness,
    pub kind: RoutineKind,
    /// Operators are always spelled with one pair of angles: `infix:<+>`, `infix:<>>`, `trait_mod:<is>`.
    pub name: Option<String>,
    /// The body's `signature`. A type before the routine, as in `my Int sub f`, is a `Returns` trait.
    pub body: Block,
    pub traits: Vec<Trait>,
    /// An operator's, with its traits applied.
    pub precedence: Option<Precedence>,
    /// From the first keyword to the end of the traits.
    pub header: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiness {
    Only,
    Multi,
    Proto,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    Sub,
    Method,
    Submethod,
    /// `method !name`.
    PrivateMethod,
    /// `method ^name`.
    MetaMethod,
    /// `token`, `rule` or `regex`. The body's only statement is a `Regex`, or for a proto an `OnlyStar`.
    Regex,
    Macro,
}

#[derive(Clone, Debug)]
pub struct PackageDeclaration {
    pub declarator: Option<Declarator>,
    /// `class`, `role`, `grammar`, `module`, `package`, or a declarator that a module has brought.
    pub keyword: String,
    pub name: Option<String>,
    /// `:ver<1>` and the like, each a `Pair`.
    pub adverbs: Vec<Expr>,
    /// A role's parameters.
    pub signature: Option<Signature>,
    pub traits: Vec<Trait>,
    pub body: Block,
    /// From the first keyword to the end of the name and signature.
    pub header: Span,
}

#[derive(Clone, Debug)]
pub struct EnumDeclaration {
    pub declarator: Option<Declarator>,
    /// `my Str enum ...`.
    pub declared_type: Option<TypeName>,
    pub name: Option<String>,
    pub traits: Vec<Trait>,
    pub values: Expr,
}

#[derive(Clone, Debug)]
pub struct SubsetDeclaration {
    pub declarator: Option<Declarator>,
    pub name: Option<String>,
    /// The refinee is an `Of` trait, also when written `my Int subset ...`.
    pub traits: Vec<Trait>,
    pub constraint: Option<Expr>,
}
