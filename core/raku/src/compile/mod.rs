//! Syntax tree to bytecode, in one pass. A declaration takes effect when the pass reaches it, so
//! compiling calls the metamodel and can run the program's code.

mod anticipation;
mod assignment;
mod attributes;
mod blocks;
mod bodies;
mod calls;
mod comments;
mod conditionals;
mod containers;
mod doomed_calls;
mod exports;
mod expressions;
mod flow_operators;
pub(crate) mod imports;
mod loops;
mod low_level;
mod method_calls;
mod names;
mod operators;
mod packages;
mod parameters;
mod parsing;
mod pragmas;
mod prefixes;
mod prototypes;
mod refusals;
pub(crate) mod regex;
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
use super::vm::{Body, Code, Op, Pragmas, Result, Scope, ScopeId, Signal, Unwind, Vm};
use crate::modules::Offer;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use metamodel::{Symbol, ty};
pub(crate) use names::split_qualified;
use packages::Package;
use session::{Diagnostic, File, Limit, Question, Span};
use syntax::ast;
use trace::TypeId;
use units::UnitBuilder;

pub(crate) struct Compiler<'a, 'host> {
    vm: &'a mut Vm<'host>,
    source: &'a str,
    file: File,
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

    /// The methods that a text of the library has declared.
    library_methods: Vec<ObjectId>,
    stubs: Vec<(TypeId, Span)>,
    plain_calls: Vec<doomed_calls::PlainCall>,
    anticipated: Vec<anticipation::Anticipated>,
    /// `CHECK` and `INIT` blocks in the order that they run, each with a container for its value.
    startup: Vec<(ObjectId, ScopeId, Value)>,
    /// What this file has for those that use it.
    offer: Offer,
    prepared: parsing::Prepared,
    /// The modules that a `require` names, whose own names are looked up when they are needed.
    required: Vec<String>,
    /// Those of the loops so far.
    labels: Vec<String>,
    /// Those that no declaration has taken yet, last first.
    comments: Vec<ast::DocComment>,
    last_documented: Option<crate::objects::Documented>,
    /// How many of the parts in progress can be refused when they are reached.
    deferring: u32,
    /// Why a declaration was left out.
    skipped: Option<Diagnostic>,
    /// The variables whose initializers are being compiled.
    initializing: Vec<crate::vm::VariableId>,
    /// Each use of a variable from an inner scope, with that scope.
    outer_uses: session::collections::IndexSet<(ScopeId, crate::vm::VariableId)>,
}

/// Compiles a program, runs its `CHECK` and `INIT` blocks, and gives its mainline.
pub(crate) fn program(vm: &mut Vm, source: &str) -> Result<ObjectId> {
    text(vm, source, File::Program, None).map(|(code, _)| code)
}

/// Compiles a module and runs its mainline.
pub(crate) fn module(vm: &mut Vm, source: &str, file: File) -> Result<Offer> {
    let (mainline, offer) = text(vm, source, file, None)?;
    match vm.call(mainline.into(), &[]) {
        Err(signal) if vm.can_read_on() && (!vm.setbacks.any() || signal.is_limit()) => {
            vm.set_back([signal])?
        }
        Err(signal) if !vm.can_read_on() => return Err(signal),
        _ => {}
    }
    Ok(offer)
}

fn text(vm: &mut Vm, source: &str, file: File, outer: Option<ScopeId>) -> Result<(ObjectId, Offer)> {
    let (mut tree, prepared) = parsing::parse(vm, source, file, outer)?;
    tree.comments.reverse();
    Compiler::run(vm, source, file, outer, |compiler| {
        (compiler.prepared, compiler.comments) = (prepared, tree.comments);
        Ok((compiler.mainline(&tree.block)?, core::mem::take(&mut compiler.offer)))
    })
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
    let file = File::Eval { call: vm.current_span() };
    let compiled = vm.catchably(|vm| text(vm, source, file, outer)).map(|(code, _)| code);
    let code = Vm::attempt(compiled)?.or_else(|exception| {
        mark_as_compile_time(vm, exception).and_then(|()| Err(vm.throw_object(exception)))
    })?;
    vm.update_code(code, |code| code.outer = environment);
    Ok(code)
}

/// Compiles a question's expression in `scope`.
pub(crate) fn question(vm: &mut Vm, expression: &str, file: File, scope: ScopeId) -> Result<ObjectId> {
    if expression.len() > vm.session.limits.source_bytes {
        return Err(Box::new(Signal::Fatal(vm.session.limits.reached(Limit::Source))));
    }
    text(vm, expression, file, Some(scope)).map(|(code, _)| code)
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

/// Compiles the library's declarations of `name`, and gives what they declare.
pub(crate) fn library_item(vm: &mut Vm, source: &str, name: &str) -> Result<Option<Value>> {
    let tree = parsing::parse_library(vm, source, &[])?.block;
    Compiler::run(vm, source, File::Library, None, |compiler| {
        let root = compiler.scope;
        compiler.code_unit(ty::BLOCK, true, |compiler| compiler.block_contents(&tree, true))?;
        let name = compiler.vm.intern(name);
        let declared = compiler.vm.find_variable(ScopeId(root.0 + 1), name);
        Ok(declared.and_then(|variable| compiler.vm.program.variables[variable].constant))
    })
}

/// Compiles members of a built-in type. Its attributes are added to `package`, but its methods are only given.
pub(crate) fn library_members(
    vm: &mut Vm,
    source: &str,
    package: TypeId,
    generics: &[(&str, TypeId)],
) -> Result<Vec<ObjectId>> {
    let tree = parsing::parse_library(vm, source, generics)?.block;
    Compiler::run(vm, source, File::Library, None, |compiler| {
        compiler.packages.push(Package::new(package));
        compiler.code_unit(ty::BLOCK, true, |compiler| {
            compiler.declare_package_constants(package);
            for &(name, generic) in generics {
                compiler.declare_constant(name, generic.into());
            }
            compiler.block_contents(&tree, true)
        })?;
        Ok(core::mem::take(&mut compiler.library_methods))
    })
}

impl<'a, 'host> Compiler<'a, 'host> {
    fn run<T>(
        vm: &'a mut Vm<'host>,
        source: &'a str,
        file: File,
        outer: Option<ScopeId>,
        compile: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (runs_once, package, pragmas) = outer.map_or((true, None, Pragmas::default()), |outer| {
            let outer = &vm.program.scopes[outer];
            (outer.runs_once, outer.package, outer.pragmas)
        });
        let scope =
            vm.program.scopes.push(Scope { parent: outer, runs_once, package, pragmas, ..Scope::default() });
        let revision = core::mem::replace(&mut vm.types.revision, pragmas.revision);
        let declaring = vm.declaring;
        vm.declaring = (vm.current_span(), vm.frames.len());
        let mut compiler = Self {
            vm,
            source,
            file,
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
            library_methods: Vec::new(),
            stubs: Vec::new(),
            private_calls: Vec::new(),
            plain_calls: Vec::new(),
            anticipated: Vec::new(),
            startup: Vec::new(),
            offer: Offer::default(),
            prepared: Default::default(),
            required: Vec::new(),
            labels: Vec::new(),
            comments: Vec::new(),
            last_documented: None,
            deferring: 0,
            skipped: None,
            initializing: Vec::new(),
            outer_uses: Default::default(),
        };
        compiler.vm.compiling += 1;
        compiler.vm.setbacks.was_running = false;
        let result = compile(&mut compiler);
        compiler.vm.compiling -= 1;
        compiler.vm.declaring = declaring;
        // The types that are made while a program runs are of its revision.
        if file != File::Program {
            compiler.vm.types.revision = revision;
        }
        result
    }

    fn mainline(&mut self, tree: &ast::Block) -> Result<ObjectId> {
        let is_eval = matches!(self.file, File::Eval { .. } | File::Question { .. });
        let mut outermost = None;
        let code = self.code_unit(ty::BLOCK, true, |compiler| {
            compiler.routine_scope = compiler.scope;
            compiler.refuse_placeholders(tree)?;
            compiler.block_contents(tree, is_eval)?;
            compiler.offer.routine = compiler
                .declared_here("&EXPORT")
                .and_then(|it| compiler.vm.static_routine(it))
                .map(Value::Object);
            if !is_eval && compiler.file != File::Program {
                compiler.emit(Op::Absent);
            } else if !is_eval {
                outermost = compiler.keep_scope_for_question()?;
                compiler.call_main()?;
            }
            Ok(())
        })?;
        self.document(None, u32::MAX);
        // What has been passed over may be what these would miss.
        if !self.vm.setbacks.any() && self.skipped.is_none() {
            self.check_stubs()?;
            self.make_anticipated()?;
            self.check_private_calls()?;
            self.check_calls()?;
        } else if self.vm.setbacks.any() {
            self.startup.clear();
        }
        for (phaser, scope, container) in core::mem::take(&mut self.startup) {
            let value = self.run_at_compile_time(phaser, scope)?;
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
            self.call_setting("__run-main", 1);
        } else {
            self.emit(Op::Absent);
        }
        Ok(())
    }

    fn pragmas(&self) -> Pragmas {
        self.vm.program.scopes[self.declaring_scope].pragmas
    }

    /// Runs `compile` with `span` as the place for what it emits, records and reports.
    fn at<T>(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.move_to(span);
        let result = compile(self);
        self.move_to(outer);
        result
    }

    fn move_to(&mut self, span: Span) -> Span {
        if matches!(self.file, File::Program | File::Question { .. } | File::Module { .. }) {
            self.vm.declaring.0 = self.place(span);
        }
        core::mem::replace(&mut self.span, span)
    }

    /// A span of the text being compiled, as a place in the program.
    fn place(&self, span: Span) -> Option<Span> {
        self.file.place(span)
    }

    fn source_text(&self, span: Span) -> Option<alloc::rc::Rc<str>> {
        let text =
            self.source.get(span.start as usize..span.end as usize).filter(|_| self.file != File::Library)?;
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
        let code = self.vm.new_code(ty::BLOCK, Code::new(Symbol::EMPTY, body));
        self.vm.keep(code.into());
        code
    }

    /// A compile-time error. Each attribute is a string.
    fn error(&mut self, class: &str, message: String, attributes: &[(&str, &str)]) -> Unwind {
        self.error_reported(class, Diagnostic::error(message), attributes)
    }

    fn error_reported(&mut self, class: &str, report: Diagnostic, attributes: &[(&str, &str)]) -> Unwind {
        let attributes: Vec<(&str, Value)> =
            attributes.iter().map(|&(name, text)| (name, self.vm.new_str(text))).collect();
        self.vm.throw_reported(class, vec![report], &attributes)
    }
}
