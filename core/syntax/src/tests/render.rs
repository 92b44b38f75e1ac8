//! A syntax tree as one line of text, with every grouping shown by parentheses.

use crate::ast::*;
use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

/// `(head part part)`, leaving out the empty parts.
macro_rules! group {
    ($($part:expr),*) => {{
        let parts = [$($part.render()),*];
        format!("({})", parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" "))
    }};
}

pub trait Render {
    fn render(&self) -> String;
}

impl Render for str {
    fn render(&self) -> String {
        self.into()
    }
}

impl Render for String {
    fn render(&self) -> String {
        self.clone()
    }
}

impl<T: Render> Render for Option<T> {
    fn render(&self) -> String {
        self.as_ref().map(T::render).unwrap_or_default()
    }
}

impl<T: Render> Render for alloc::boxed::Box<T> {
    fn render(&self) -> String {
        T::render(self)
    }
}

impl<T: Render> Render for Vec<T> {
    fn render(&self) -> String {
        joined(self, " ")
    }
}

pub fn joined<T: Render>(items: &[T], separator: &str) -> String {
    items.iter().map(T::render).collect::<Vec<_>>().join(separator)
}

fn flag(is_set: bool, name: &str) -> &str {
    if is_set { name } else { "" }
}

fn labelled<T: Render>(label: &str, value: &Option<T>) -> String {
    value.as_ref().map(|value| format!("{label} {}", value.render())).unwrap_or_default()
}

fn variant(value: &impl core::fmt::Debug) -> String {
    format!("{value:?}").to_lowercase()
}

impl Render for Declarator {
    fn render(&self) -> String {
        variant(self)
    }
}

impl Render for Block {
    fn render(&self) -> String {
        let placeholders = self.placeholders.iter().map(|name| format!("{name}| ")).collect::<String>();
        format!("{}{{{placeholders}{}}}", self.signature.render(), joined(&self.statements, "; "))
    }
}

impl Render for Body {
    fn render(&self) -> String {
        match self {
            Body::Block(block) => block.render(),
            Body::Statement(statement) => statement.render(),
        }
    }
}

impl Render for Operator {
    fn render(&self) -> String {
        match self {
            Operator::Plain(symbol) => symbol.clone(),
            Operator::Assign(inner) => format!("[{}]=", inner.render()),
            Operator::Negated(inner) => format!("![{}]", inner.render()),
            Operator::Reversed(inner) => format!("R[{}]", inner.render()),
            Operator::Zip(inner) => format!("Z[{}]", inner.render()),
            Operator::Cross(inner) => format!("X[{}]", inner.render()),
            Operator::Routine(name) => format!("[{name}]"),
            Operator::Hyper { inner, stretch_left, stretch_right } => {
                let arrow = |points_left| if points_left { '«' } else { '»' };
                format!("{}{}{}", arrow(*stretch_left), inner.render(), arrow(!stretch_right))
            }
        }
    }
}

impl Render for (Operator, Expr) {
    fn render(&self) -> String {
        format!("{} {}", self.0.render(), self.1.render())
    }
}

impl Render for Branch {
    fn render(&self) -> String {
        format!("{} {} {}", variant(&self.test), self.condition.render(), self.body.render())
    }
}

impl Render for TypeName {
    fn render(&self) -> String {
        let smiley = self.smiley.map(|smiley| format!(":{}", &format!("{smiley:?}")[..1]));
        let arguments = self.arguments.as_ref().map(|arguments| format!("[{}]", arguments.render()));
        let call = self.call.as_ref().map(|arguments| format!("({})", arguments.render()));
        format!(
            "{}{}{}{}{}",
            flag(self.captured, "::"),
            self.name,
            arguments.render(),
            smiley.render(),
            call.render()
        )
    }
}

impl Render for Signature {
    fn render(&self) -> String {
        format!(":{}", group!(self.parameters, labelled("-->", &self.returns)))
    }
}

impl Render for Parameter {
    fn render(&self) -> String {
        let kind = match &self.kind {
            ParameterKind::Positional => String::new(),
            ParameterKind::Named(names) => format!(":{}", names.join(":")),
            other => variant(other),
        };
        group!(
            flag(self.after_semicolons, ";;"),
            self.type_captures.iter().map(|name| format!("::{name}")).collect::<Vec<_>>(),
            self.declared_type,
            kind,
            flag(self.sigilless, "\\"),
            self.variable,
            self.literal,
            self.optional.map(|optional| if optional { "?" } else { "!" }.to_string()),
            self.destructure,
            labelled("code", &self.code_signature),
            self.traits,
            self.constraints.iter().map(|constraint| group!("where", constraint)).collect::<Vec<_>>(),
            labelled("=", &self.default),
            flag(self.invocant, "invocant")
        )
    }
}

impl Render for Trait {
    fn render(&self) -> String {
        match &self.kind {
            TraitKind::Is { name, argument } => group!("is", name, argument),
            TraitKind::Does(name) => group!("does", name),
            TraitKind::Hides(name) => group!("hides", name),
            TraitKind::Of(name) => group!("of", name),
            TraitKind::Returns(name) => group!("returns", name),
            TraitKind::Handles(what) => group!("handles", what),
            TraitKind::Will { name, block } => group!("will", name, block),
        }
    }
}

impl Render for MethodCall {
    fn render(&self) -> String {
        let mode = match self.mode {
            CallMode::Plain => ".",
            CallMode::Meta => ".^",
            CallMode::Private => "!",
            CallMode::Maybe => ".?",
            CallMode::All => ".*",
            CallMode::AtLeastOne => ".+",
            CallMode::Assign => ".=",
        };
        let name = match &self.method {
            MethodName::Literal(name) => name.clone(),
            MethodName::Quoted(name) | MethodName::Code(name) => name.render(),
        };
        group!(format!("{}{mode}{name}", flag(self.hyper, "»")), self.invocant, self.arguments)
    }
}

impl Render for Loop {
    fn render(&self) -> String {
        let head = match &self.kind {
            LoopKind::For(list) => format!("for {}", list.render()),
            LoopKind::While { condition, until, repeat } => {
                format!(
                    "{}{} {}",
                    flag(*repeat, "repeat "),
                    if *until { "until" } else { "while" },
                    condition.render()
                )
            }
            LoopKind::CStyle { start, condition, step } => {
                format!("loop {};{};{}", start.render(), condition.render(), step.render())
            }
        };
        group!(self.label, head, self.body)
    }
}

impl Render for VariableDeclaration {
    fn render(&self) -> String {
        let target = match &self.target {
            DeclarationTarget::One { name, .. } => name.clone(),
            DeclarationTarget::Several(signature) => signature.render(),
        };
        let initializer = self.initializer.as_ref().map(|initializer| match initializer {
            Initializer::Assign(value) => format!("= {}", value.render()),
            Initializer::Bind(value) => format!(":= {}", value.render()),
            Initializer::Method { name, arguments } => format!(".= {}", group!(name, arguments)),
        });
        let (key, constraint) = (labelled("keyed", &self.key_type), labelled("where", &self.constraint));
        group!(self.declarator, self.declared_type, target, key, self.traits, constraint, initializer)
    }
}

impl Render for Expr {
    fn render(&self) -> String {
        use ExprKind::*;
        match &self.kind {
            Number(text) | Variable(text) => text.clone(),
            Str(text) => format!("'{}'", text.replace('\n', "\\n").replace('\r', "\\r")),
            Interpolation(parts) => group!("string", parts),
            Word(word) => format!("<{word}>"),
            Version(version) => format!("v{version}"),
            Regex(regex) => {
                let (code, adverbs, immediate) = (&regex.code, &regex.adverbs, &regex.immediate);
                group!(if *immediate { "m" } else { "rx" }, adverbs, code)
            }
            Substitution { regex, replacement, in_place } => {
                let (code, adverbs) = (&regex.code, &regex.adverbs);
                group!(if *in_place { "s" } else { "S" }, adverbs, code, replacement)
            }
            Whatever => "*".into(),
            HyperWhatever => "**".into(),
            Intrinsic { name, arguments } => group!(*name, arguments),
            Unanalysed(what) => group!("unanalysed", *what),
            Require { module, symbols } => group!("require", module, symbols),
            OnlyStar => "onlystar".into(),
            Stub { operator, message } => group!(operator, message),
            Name(name) => name.render(),
            IndirectName { prefix, name } => group!(format!("{prefix}::"), name),
            Stash(name) => format!("{name}::"),
            List(items) => group!(",", items),
            Parens(inside) => group!("parens", inside),
            Array(inside) => group!("array", inside),
            Hash(inside) => group!("hash", inside),
            Pair { key, value } => group!(format!(":{key}"), value),
            Capture(items) => group!("capture", items),
            Signature(signature) => signature.render(),
            Contextualize { sigil, operand } => group!(sigil.to_string(), operand),
            Closure(block) => block.render(),
            Call { name, arguments } => group!(name, arguments),
            Invoke { callee, arguments } => group!("invoke", callee, arguments),
            MethodCall(call) => call.render(),
            Index(it) => group!(
                flag(it.hyper, "»"),
                if it.associative { "{}" } else { "[]" },
                it.target,
                it.index,
                it.adverbs
            ),
            Prefix { operator, operand } => group!(operator, operand),
            Postfix { operator, operand } => group!(operand, operator),
            Infix { operator, left, right } => group!(left, operator, right),
            ListInfix { operator, operands } => group!("list", operator, operands),
            Chain { first, links } => group!("chain", first, links),
            Ternary { condition, then, otherwise } => group!(condition, "??", then, "!!", otherwise),
            Reduce { operator, triangular, arguments } => {
                group!("reduce", flag(*triangular, "\\"), operator, arguments)
            }
            OperatorRoutine(operator) => format!("&[{}]", operator.render()),
            Variables(declaration) => declaration.render(),
            Constant(it) => group!(it.declarator, it.declared_type, "constant", it.name, it.value),
            Routine(it) => {
                let multiness =
                    if it.multiness == Multiness::Only { String::new() } else { variant(&it.multiness) };
                group!(it.declarator, multiness, variant(&it.kind), it.name, it.traits, it.body)
            }
            Package(it) => {
                group!(it.declarator, it.keyword, it.name, it.adverbs, it.signature, it.traits, it.body)
            }
            Enum(it) => group!(it.declarator, it.declared_type, "enum", it.name, it.traits, it.values),
            Subset(it) => group!(it.declarator, "subset", it.name, it.traits, it.constraint),
            Also(traits) => group!("also", traits),
            Trusts(name) => group!("trusts", name),
            Use(it) => group!(it.keyword, it.name, it.arguments),
            Do(block) => group!("do", block),
            If { branches, otherwise } => group!(branches, labelled("else", otherwise)),
            Loop(inner) => inner.render(),
            Given { topic, body } => group!("given", topic, body),
            When { matcher, body } => group!("when", matcher, body),
            Prefixed { keyword, body } => group!(keyword, body),
        }
    }
}
