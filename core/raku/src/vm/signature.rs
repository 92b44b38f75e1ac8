//! Signatures and parameters, as dispatch and introspection see them.

use super::{DescriptorId, Result, Vm};
use crate::heap::{ObjectId, Payload, Value};
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use metamodel::{Capture, Record, Symbol, ty};
use session::collections::id;
use trace::{Archetype, RejectionReason, TypeId};

id!(SignatureId);
id!(ParameterId);

/// Invariant: any value in a signature or a parameter is also among the program's constants.
#[derive(Clone)]
pub(crate) struct Signature {
    pub parameters: Vec<ParameterId>,
    /// A type, or a constant that is always returned.
    pub returns: Option<Value>,
    /// The fewest and the most positional arguments.
    pub arity: u32,
    pub count: u32,
    /// The names of its named parameters.
    pub names: Vec<Symbol>,
    /// It takes any other named argument too.
    pub takes_any_name: bool,
    /// What an untyped parameter accepts: `Any` for a routine, `Mu` for a block.
    pub default_type: TypeId,
    /// It takes apart one argument, or belongs to a block that has no frame of its own.
    pub nested: bool,
    /// Its parameters as written.
    pub text: Option<Rc<str>>,
    /// Set if its routine is an operator that the program has declared.
    pub precedence: Option<syntax::Precedence>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    /// With sigil and twigil. Only the sigil, or empty, if it has no name.
    pub name: Symbol,
    pub kind: ParameterKind,
    /// `$`, `@`, `%`, `&`, or `\` for none.
    pub sigil: char,
    /// Its index among the positional arguments, or where a slurpy one starts.
    pub position: u32,
    /// The signature that it is part of.
    pub signature: SignatureId,
    pub names: Vec<Symbol>,
    /// The type as written, if any. For `@` and `%` it is that of the elements.
    pub declared: Option<TypeId>,
    pub constraint: TypeConstraint,
    pub passing: Passing,
    pub optional: bool,
    pub invocant: bool,
    /// It comes before any `;;`.
    pub dispatched: bool,
    pub type_captures: Vec<Symbol>,
    /// A literal, or the code of each `where`.
    pub constraints: Vec<Value>,
    /// The default, as code.
    pub default: Option<Value>,
    pub destructure: Option<SignatureId>,
    /// As `&code:(Int)` has.
    pub has_code_signature: bool,
    /// For `is copy`.
    pub descriptor: DescriptorId,
    /// What `.params` gives for it, once asked.
    pub object: Option<ObjectId>,
    pub text: Option<Rc<str>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ParameterKind {
    Positional,
    Named,
    Slurpy,
    SlurpyUnflattened,
    SlurpyOneArgument,
    SlurpyHash,
    Capture,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Passing {
    ReadOnly,
    Copy,
    Rw,
    Raw,
}

/// A type taken apart into what dispatch can sort by, and what must be tried on the value.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TypeConstraint {
    pub nominal: TypeId,
    pub definite: Option<bool>,
    pub subset: Option<TypeId>,
    pub coercion: Option<TypeId>,
}

/// Why arguments do not fit a signature.
#[derive(Clone, Copy)]
pub(crate) struct Mismatch {
    pub reason: RejectionReason,
    pub parameter: Option<ParameterId>,
}

impl Signature {
    pub const UNBOUNDED: u32 = u32::MAX;

    pub const fn new(default_type: TypeId) -> Self {
        Self {
            parameters: Vec::new(),
            returns: None,
            arity: 0,
            count: 0,
            names: Vec::new(),
            takes_any_name: false,
            default_type,
            nested: false,
            precedence: None,
            text: None,
        }
    }
}

impl Parameter {
    pub fn new(name: Symbol, kind: ParameterKind, signature: SignatureId) -> Self {
        Self {
            name,
            kind,
            sigil: '$',
            position: 0,
            signature,
            names: Vec::new(),
            declared: None,
            constraint: TypeConstraint::nominal(ty::MU),
            passing: Passing::ReadOnly,
            optional: false,
            invocant: false,
            dispatched: true,
            type_captures: Vec::new(),
            constraints: Vec::new(),
            default: None,
            destructure: None,
            has_code_signature: false,
            descriptor: DescriptorId::ANY,
            object: None,
            text: None,
        }
    }

    /// Whether it asks more of a value than a nominal type and definiteness.
    pub fn is_constrained(&self) -> bool {
        !self.constraints.is_empty()
            || self.constraint.subset.is_some()
            || self.destructure.is_some()
            || self.has_code_signature
    }
}

impl TypeConstraint {
    pub const fn nominal(nominal: TypeId) -> Self {
        Self { nominal, definite: None, subset: None, coercion: None }
    }
}

impl Vm<'_> {
    /// Adds `parameter` at the end of its signature.
    pub fn add_parameter(&mut self, mut parameter: Parameter) -> ParameterId {
        let id = parameter.signature;
        let signature = &mut self.program.signatures[id];
        parameter.position = signature.count;
        match parameter.kind {
            ParameterKind::Positional => {
                signature.count = signature.count.saturating_add(1);
                signature.arity += u32::from(!parameter.optional);
            }
            ParameterKind::Named => signature.names.extend(&parameter.names),
            ParameterKind::SlurpyHash => signature.takes_any_name = true,
            ParameterKind::Capture => {
                (signature.count, signature.takes_any_name) = (Signature::UNBOUNDED, true)
            }
            _ => signature.count = Signature::UNBOUNDED,
        }
        let parameter = self.program.parameters.push(parameter);
        self.program.signatures[id].parameters.push(parameter);
        parameter
    }

    /// The signature of a generated proto: `(|)`, or for a method of `class`, `(Class $:: |)`.
    pub fn catch_all_signature(&mut self, class: Option<TypeId>) -> SignatureId {
        let signature = self.program.signatures.push(Signature::new(ty::ANY));
        if let Some(class) = class {
            let invocant = Parameter::new(Symbol::EMPTY, ParameterKind::Positional, signature);
            self.add_parameter(Parameter {
                invocant: true,
                constraint: TypeConstraint::nominal(class),
                ..invocant
            });
        }
        self.add_parameter(Parameter {
            sigil: '\\',
            ..Parameter::new(Symbol::EMPTY, ParameterKind::Capture, signature)
        });
        signature
    }

    /// The `Parameter` object that programs see. There is one for each parameter, so that what a
    /// trait mixes in stays.
    pub fn parameter_object(&mut self, id: ParameterId) -> ObjectId {
        if let Some(object) = self.program.parameters[id].object {
            return object;
        }
        let object = self.heap.allocate(ty::PARAMETER, Payload::Parameter(id));
        self.keep(object.into());
        self.program.parameters[id].object = Some(object);
        object
    }

    pub fn parameters(&self, signature: SignatureId) -> impl Iterator<Item = &Parameter> + Clone {
        self.program.signatures[signature].parameters.iter().map(|&id| &self.program.parameters[id])
    }

    /// The parameters of `code`, without those that every method has.
    pub fn written_parameters(&self, code: ObjectId, text: impl Fn(&Parameter) -> String) -> String {
        let parameters =
            self.code(code).signature.into_iter().flat_map(|signature| self.parameters(signature));
        let written = parameters
            .filter(|it| !it.invocant && (it.kind != ParameterKind::SlurpyHash || it.text.is_some()));
        written.map(text).collect::<Vec<_>>().join(", ")
    }

    /// A currying that a sigil implies, such as `Positional[Int]`, and that the program did not ask for.
    pub fn curry_quietly(&mut self, role: TypeId, of: TypeId) -> Result<TypeId> {
        self.quietly(|vm| vm.meta().curry(role, Capture::of(&[of.into()])))
    }

    /// What a parameter with this sigil and written type asks of its argument.
    pub fn type_constraint(&mut self, sigil: char, declared: TypeId) -> Result<TypeConstraint> {
        if let Some(role) = Self::sigil_role(sigil) {
            return Ok(TypeConstraint::nominal(self.curry_quietly(role, declared)?));
        }
        let mut constraint = TypeConstraint::nominal(declared);
        if let Record::Definite(it) = self.types[declared].record() {
            constraint =
                TypeConstraint { definite: Some(it.wants_instance()), ..TypeConstraint::nominal(it.base()) };
        }
        let inner = constraint.nominal;
        let source =
            if let Record::Coercion(it) = self.types[inner].record() { Some(it.source()) } else { None };
        match source {
            Some(source) => {
                constraint = TypeConstraint { coercion: Some(inner), ..self.type_constraint('$', source)? };
            }
            _ if self.types[inner].calls_accepts()
                || self.meta().has_archetype(inner, Archetype::Nominalizable)? =>
            {
                constraint.subset = Some(inner);
                constraint.coercion = self.types.find_coercion(inner);
                let loose = constraint.coercion.is_some() || self.types[inner].calls_accepts();
                constraint.nominal = if loose { ty::MU } else { self.meta().nominalize(inner)? };
            }
            _ => {}
        }
        Ok(constraint)
    }

    pub fn sigil_role(sigil: char) -> Option<TypeId> {
        match sigil {
            '@' => Some(ty::POSITIONAL),
            '%' => Some(ty::ASSOCIATIVE),
            '&' => Some(ty::CALLABLE),
            _ => None,
        }
    }

    /// Whether their signatures are `eqv`, so that one overrides or conflicts with the other. That is stricter than
    /// dispatch: two that differ only in a return type both stay, and a call is then ambiguous.
    pub fn same_dispatch(&self, first: ObjectId, second: ObjectId) -> bool {
        let (Some(first), Some(second)) = (self.code(first).signature, self.code(second).signature) else {
            return false;
        };
        let returns =
            |signature| self.program.signatures[signature].returns.filter(|&it| it != ty::MU.into());
        let named_last = |signature| {
            let mut parameters = Vec::from_iter(self.parameters(signature));
            parameters.sort_by_key(|it| {
                (it.kind == ParameterKind::Named).then(|| it.names.first().map(|name| name.0))
            });
            parameters
        };
        let (firsts, seconds) = (named_last(first), named_last(second));
        returns(first) == returns(second)
            && firsts.len() == seconds.len()
            && firsts.into_iter().zip(seconds).all(|(a, b)| self.same_parameter(a, b))
    }

    fn same_parameter(&self, a: &Parameter, b: &Parameter) -> bool {
        if a.invocant && b.invocant {
            // An invocant without a type is of the class, as is one that says `::?CLASS`.
            let is_implied = a.declared.is_none() || b.declared.is_none();
            return a.constraint.definite == b.constraint.definite
                && (is_implied || a.constraint.nominal == b.constraint.nominal);
        }
        // The `*%_` that a method is given has no text, and Rakudo tells it from one that is written.
        let flags =
            |it: &Parameter| (it.sigil, it.passing, it.dispatched, it.default.is_some(), it.text.is_some());
        let same_literal = |(&a, &b): (&Value, &Value)| self.same_value(a, b);
        (a.kind, a.constraint, a.optional, &a.names) == (b.kind, b.constraint, b.optional, &b.names)
            && flags(a) == flags(b)
            && a.destructure == b.destructure
            && a.constraints.len() == b.constraints.len()
            && a.constraints.iter().zip(&b.constraints).all(same_literal)
    }
}
