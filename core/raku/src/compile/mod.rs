//! Syntax tree to bytecode, in one pass. A declaration takes effect when the pass reaches it, so
//! compiling calls the metamodel and can run the program's code.

mod assignment;
mod attributes;
mod blocks;
mod bodies;
mod calls;
mod conditionals;
mod containers;
mod doomed_calls;
mod exports;
mod expressions;
mod loops;
mod method_calls;
mod names;
mod operators;
mod packages;
mod parameters;
mod pragmas;
mod prototypes;
mod regex;
mod routines;
mod scopes;
mod signatures;
mod traits;
mod type_declarations;
mod type_names;
mod units;
mod variables;
mod whatever;

use super::heap::{ObjectId, Payload, Value};
use super::metamodel::{Revision, ty};
use super::symbol::Symbol;
use super::vm::{Body, Code, Op, Result, Scope, ScopeId, Signal, Unwind, Vm};
use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
pub(crate) use names::split_qualified;
use packages::Package;
use session::Limit;
use session::{Diagnostic, DiagnosticKind, Question, Span};
use syntax::ast;
use trace::TypeId;
use units::UnitBuilder;

struct Compiler<'a, 'host> {
    vm: &'a mut Vm<'host>,
    source: &'a str,
    origin: Origin,
    /// What is being compiled.
    span: Span,
    /// How far down the tree that is.
    height: usize,

    unit: UnitBuilder,
    /// The units that the current one is inside, outermost first.
    outer_units: Vec<UnitBuilder>,
    scope: ScopeId,
    /// Where `my` declares. A statement modifier's scope holds only its `$_`.
    declaring_scope: ScopeId,
    /// Where `$_`, `$!` and `$/` are declared on first use.
    routine_scope: ScopeId,
    /// The packages that are being declared, outermost first.
    packages: Vec<Package>,
    /// Each `self!name` in a finished class, which must have that method.
    private_calls: Vec<(TypeId, Symbol, Span)>,
    /// Set while compiling the operands of an expression that `*` turns into code.
    currying: Option<whatever::Currying>,
    /// Set by a loop for its body, whose `FIRST`, `NEXT` and `LAST` blocks need it.
    loop_phasers: Option<loops::LoopPhasers>,
    /// The scopes that hold the conditions of the loops being compiled.
    loop_scopes: Vec<ScopeId>,
    /// Inside `try`, a `Failure` that a call gives is thrown unless it is being tested.
    fatal: bool,

    stubs: Vec<(TypeId, Span)>,
    plain_calls: Vec<doomed_calls::PlainCall>,
    /// `CHECK` and `INIT` blocks in the order that they run, each with a container for its value.
    startup: Vec<(ObjectId, Value)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Program,
    /// Everything in the text has the place of the call to `EVAL`.
    Eval(Option<Span>),
    /// A question's expression, whose places start here.
    Question(u32),
    Setting,
}

/// Compiles a program, runs its `CHECK` and `INIT` blocks, and gives its mainline.
pub(crate) fn program(vm: &mut Vm, source: &str) -> Result<ObjectId> {
    vm.program.line_starts =
        [0].into_iter().chain(source.match_indices('\n').map(|(end, _)| end as u32 + 1)).collect();
    let tree = parse(vm, source, None).map_err(|refusal| Box::new(Signal::Fatal(refusal.diagnostic)))?;
    Compiler::run(vm, source, Origin::Program, None, |compiler| compiler.mainline(&tree, false))
}

/// Compiles text as if it stood where `context` was made, and gives code that runs it.
pub(crate) fn eval(vm: &mut Vm, source: &str, context: Value) -> Result<ObjectId> {
    let (outer, environment) = match *vm.payload(context) {
        Payload::Context { scope, environment } => (Some(scope), environment),
        _ => (None, None),
    };
    if source.len() > vm.session.limits.source_bytes {
        return Err(vm.past(Limit::Source));
    }
    vm.reserve(source.len().saturating_mul(64))?;
    let span = vm.current_span();
    let tree = parse(vm, source, outer).map_err(|refusal| {
        let diagnostic = refusal.diagnostic.moved_to(span);
        match diagnostic.kind {
            DiagnosticKind::Syntax => vm.throw_reported(refusal.class, vec![diagnostic], &[]),
            _ => Box::new(Signal::Fatal(diagnostic)),
        }
    })?;
    let compiled =
        Compiler::run(vm, source, Origin::Eval(span), outer, |compiler| compiler.mainline(&tree, true));
    let code = Vm::attempt(compiled)?.or_else(|exception| {
        mark_as_compile_time(vm, exception).and_then(|()| Err(vm.throw_object(exception)))
    })?;
    vm.update_code(code, |code| code.outer = environment);
    Ok(code)
}

/// Compiles a question's expression in `scope`. Its places count from `start`.
pub(crate) fn question(vm: &mut Vm, text: &str, start: u32, scope: ScopeId) -> Result<ObjectId> {
    if text.len() > vm.session.limits.source_bytes {
        return Err(Box::new(Signal::Fatal(vm.session.limits.reached(Limit::Source))));
    }
    let tree = parse(vm, text, Some(scope)).map_err(|refusal| {
        let span = refusal.diagnostic.span.map(|span| shifted(span, start));
        Box::new(Signal::Fatal(refusal.diagnostic.moved_to(span)))
    })?;
    Compiler::run(vm, text, Origin::Question(start), Some(scope), |compiler| compiler.mainline(&tree, true))
}

fn shifted(span: Span, by: u32) -> Span {
    Span { start: span.start + by, end: span.end + by }
}

/// Whatever is thrown while a program compiles becomes an `X::Comp`.
fn mark_as_compile_time(vm: &mut Vm, exception: Value) -> Result<()> {
    let (role, plain) = (vm.setting_type("X::Comp")?, vm.setting_type("X::AdHoc")?);
    match exception {
        _ if vm.is_type(exception, role)? => {}
        Value::Object(object) if vm.heap[object].class == plain => {
            vm.heap[object].class = vm.setting_type("X::Comp::AdHoc")?
        }
        _ => drop(vm.quietly(|vm| vm.mix_in(exception, &[role]))?),
    }
    Ok(())
}

/// Compiles the setting's declarations of `name`, and gives what they declare. With a `package`
/// they are methods of that.
pub(crate) fn setting_item(
    vm: &mut Vm,
    source: &str,
    name: &str,
    package: Option<TypeId>,
) -> Result<Option<Value>> {
    let tree = parse(vm, source, None)
        .map_err(|refusal| vm.not_supported(&format!("{name} ({})", refusal.diagnostic.message)))?;
    let revision = core::mem::replace(&mut vm.types.revision, Revision::D);
    // The program may be in the middle of augmenting the class, with candidates of its own waiting.
    let waiting = package.map(|class| core::mem::take(&mut vm.types[class].multi_methods));
    let declared = Compiler::run(vm, source, Origin::Setting, None, |compiler| {
        compiler.packages.extend(package.map(Package::new));
        let root = compiler.scope;
        compiler.code_unit(ty::BLOCK, true, |compiler| {
            if let Some(class) = package {
                compiler.declare_package_constants(class);
            }
            compiler.block_contents(&tree, true)
        })?;
        if let Some(class) = package {
            compiler.vm.incorporate_multi_candidates(class)?;
        }
        let name = compiler.vm.intern(name);
        let declared = compiler.vm.find_variable(ScopeId(root.0 + 1), name);
        Ok(declared.and_then(|variable| compiler.vm.program.variables[variable].constant))
    });
    vm.types.revision = revision;
    if let (Some(class), Some(waiting)) = (package, waiting) {
        vm.types[class].multi_methods = waiting;
    }
    declared
}

fn parse(
    vm: &Vm,
    source: &str,
    outer: Option<ScopeId>,
) -> core::result::Result<ast::Block, Box<syntax::Refusal>> {
    let scopes = core::iter::successors(outer, |&scope| vm.program.scopes[scope].parent);
    let names =
        scopes.flat_map(|scope| vm.program.scopes[scope].variables.keys()).map(|&name| &*vm.symbols[name]);
    let operators: Vec<String> =
        names.filter(|name| name.contains("fix:<")).map(|name| name.trim_start_matches('&').into()).collect();
    let is_term = |name: &str| {
        let declared = outer.is_some() && {
            let first = name.split("::").next().unwrap_or(name);
            let lexical =
                vm.symbols.find(first).zip(outer).and_then(|(first, scope)| vm.find_variable(scope, first));
            (lexical.is_some() || vm.hash_get(vm.global, first).is_some())
                && name
                    .rsplit("::")
                    .next()
                    .is_some_and(|last| last == first || last.starts_with(char::is_uppercase))
        };
        declared
            || matches!(name, "True" | "False" | "IterationEnd")
            || vm.setting_has(name)
            || (name.starts_with(char::is_uppercase) && Vm::is_core_term(name))
    };
    syntax::parse(
        source,
        &syntax::Context { is_term: &is_term, operators: &operators, limits: &vm.session.limits },
    )
}

impl<'a, 'host> Compiler<'a, 'host> {
    fn run<T>(
        vm: &'a mut Vm<'host>,
        source: &'a str,
        origin: Origin,
        outer: Option<ScopeId>,
        compile: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (runs_once, package) = outer.map_or((true, None), |outer| {
            (vm.program.scopes[outer].runs_once, vm.program.scopes[outer].package)
        });
        let scope = vm.program.scopes.push(Scope { parent: outer, runs_once, package, ..Scope::default() });
        let declaring = vm.declaring;
        vm.declaring = (vm.current_span(), vm.frames.len());
        let mut compiler = Self {
            vm,
            source,
            origin,
            height: 0,
            span: Span::default(),
            unit: UnitBuilder::new(scope),
            outer_units: Vec::new(),
            scope,
            declaring_scope: scope,
            routine_scope: scope,
            packages: package.map(Package::new).into_iter().collect(),
            currying: None,
            loop_phasers: None,
            loop_scopes: Vec::new(),
            fatal: false,
            stubs: Vec::new(),
            private_calls: Vec::new(),
            plain_calls: Vec::new(),
            startup: Vec::new(),
        };
        let result = compile(&mut compiler);
        compiler.vm.declaring = declaring;
        result
    }

    fn mainline(&mut self, tree: &ast::Block, is_eval: bool) -> Result<ObjectId> {
        let mut outermost = None;
        let code = self.code_unit(ty::BLOCK, true, |compiler| {
            compiler.routine_scope = compiler.scope;
            compiler.refuse_placeholders(tree)?;
            compiler.block_contents(tree, is_eval)?;
            if !is_eval {
                outermost = compiler.keep_scope_for_question()?;
                compiler.call_main()?;
            }
            Ok(())
        })?;
        self.check_stubs()?;
        self.check_private_calls()?;
        self.check_calls()?;
        for (phaser, container) in core::mem::take(&mut self.startup) {
            let value = self.vm.call(phaser.into(), &[])?;
            self.vm.assign(container, value)?;
        }
        self.vm.program.outermost_scope = outermost.or(self.vm.program.outermost_scope);
        Ok(code)
    }

    /// Makes the current scope's variables outlive the program, if an expression is going to use them.
    fn keep_scope_for_question(&mut self) -> Result<Option<ScopeId>> {
        if !matches!(self.vm.session.trace.question, Some(Question::Expression(_))) {
            return Ok(None);
        }
        self.implicit_variable("$_")?;
        self.implicit_variable("$!")?;
        self.capture_scope(self.scope)?;
        Ok(Some(self.scope))
    }

    /// A program has no command line here, so `MAIN` is called without arguments.
    fn call_main(&mut self) -> Result<()> {
        if self.lookup("&MAIN").is_some() {
            self.load_name("&MAIN")?;
            self.call_top(0);
        } else {
            self.emit(Op::Absent);
        }
        Ok(())
    }

    /// Runs `compile` with `span` as the place for what it emits, records and reports.
    fn at<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.move_to(span);
        let result = compile(self);
        self.move_to(outer);
        result
    }

    fn move_to(&mut self, span: Span) -> Span {
        if matches!(self.origin, Origin::Program | Origin::Question(_)) {
            self.vm.declaring.0 = self.place(span);
        }
        core::mem::replace(&mut self.span, span)
    }

    /// A span of the text being compiled, as a place in the program.
    fn place(&self, span: Span) -> Option<Span> {
        match self.origin {
            Origin::Program => Some(span),
            Origin::Eval(call) => call,
            Origin::Question(start) => Some(shifted(span, start)),
            Origin::Setting => None,
        }
    }

    fn source_text(&self, span: Span) -> Option<alloc::rc::Rc<str>> {
        let text = self
            .source
            .get(span.start as usize..span.end as usize)
            .filter(|_| self.origin != Origin::Setting)?;
        Some(text.split_whitespace().collect::<Vec<_>>().join(" ").into())
    }

    /// The value of an expression, worked out now.
    fn evaluate(&mut self, expression: &ast::Expr) -> Result<Value> {
        if let Some(value) = self.fold(expression)? {
            return Ok(value);
        }
        let code = self.code_unit(ty::CODE, false, |compiler| compiler.expression(expression))?;
        let value = self.at(expression.span, |compiler| compiler.vm.call(code.into(), &[]))?;
        self.vm.keep(value);
        Ok(value)
    }

    fn constant_code(&mut self, value: Value) -> ObjectId {
        let body = Body::Constant(self.vm.keep(value));
        let code = self.vm.new_code(ty::BLOCK, Code::new(super::symbol::Symbol::EMPTY, body));
        self.vm.keep(code.into());
        code
    }

    /// A compile-time error. Each attribute is a string.
    fn error(&mut self, class: &str, message: String, attributes: &[(&str, &str)]) -> Unwind {
        self.error_reported(class, Diagnostic::new(DiagnosticKind::Error, message), attributes)
    }

    fn error_reported(&mut self, class: &str, report: Diagnostic, attributes: &[(&str, &str)]) -> Unwind {
        let attributes: Vec<(&str, Value)> =
            attributes.iter().map(|&(name, text)| (name, self.vm.new_str(text))).collect();
        self.vm.throw_reported(class, vec![report], &attributes)
    }
}
