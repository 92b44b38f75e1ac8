//! Binding arguments to parameters, and what follows when that fails.

use super::binding_errors::Failure;
use super::frame::Binding;
use super::{
    Args, Mismatch, NamesId, ParameterId, ParameterKind, Passing, Result, SignatureId, TypeConstraint,
    Unwind, Vm,
};
use crate::heap::{ObjectId, Payload, Value};
use alloc::format;
use alloc::vec::Vec;
use metamodel::{CheckNotes, ty};
use trace::{Check, DecisionKind, Finding, Purpose, RejectionReason as Reason, TypeId, Via};

impl Vm<'_> {
    /// Compares the number and names of `args` with a signature.
    pub(super) fn shape_mismatch(&self, signature: SignatureId, args: Args) -> Option<Mismatch> {
        let expected = &self.program.signatures[signature];
        let whole = |reason| Some(Mismatch { reason, parameter: None });
        if args.count < expected.arity {
            return whole(Reason::TooFewArguments);
        }
        if args.count > expected.count {
            return whole(Reason::TooManyArguments);
        }
        if !expected.takes_any_name
            && self.names(args.names).iter().any(|name| !expected.names.contains(name))
        {
            return whole(Reason::UnexpectedNamed);
        }
        let missing = expected.parameters.iter().copied().find(|&id| {
            let parameter = &self.program.parameters[id];
            parameter.kind == ParameterKind::Named
                && !parameter.optional
                && self.named_argument(id, args) == Value::Absent
        });
        missing.map(|id| Mismatch { reason: Reason::MissingNamed, parameter: Some(id) })
    }

    pub(super) fn check_arguments(&mut self, signature: SignatureId) -> Result<()> {
        match self.shape_mismatch(signature, self.frame().args) {
            Some(mismatch) => self.binding_failed(
                Failure { mismatch, signature, got: Value::NIL, expected: ty::MU },
                CheckNotes::default(),
            ),
            None => Ok(()),
        }
    }

    fn named_argument(&self, parameter: ParameterId, args: Args) -> Value {
        let names = &self.program.parameters[parameter].names;
        names.iter().find_map(|&name| self.raw_named(args, name)).unwrap_or(Value::Absent)
    }

    /// What the running frame was given for a parameter.
    pub(super) fn argument(&mut self, id: ParameterId) -> Result<Value> {
        let args = self.frame().args;
        let parameter = &self.program.parameters[id];
        let (position, raw, is_array) =
            (parameter.position, parameter.passing == Passing::Raw, parameter.sigil == '@');
        let items = match parameter.kind {
            ParameterKind::Positional => return Ok(self.raw_arg(args, position)),
            ParameterKind::Named => return Ok(self.named_argument(id, args)),
            ParameterKind::Capture => return Ok(self.new_capture(self.capture_of(args, position))),
            ParameterKind::SlurpyHash => return Ok(self.unclaimed_names(parameter.signature, args)),
            ParameterKind::SlurpyOneArgument if args.count == position + 1 => {
                let only = self.raw_arg(args, position);
                if !is_array && self.is_iterable(only)? {
                    return Ok(only);
                }
                if self.is_lazy(only) {
                    return self.call_method(only, "list", &[]);
                }
                if self.is_iterable(only)? { self.items(only)? } else { alloc::vec![only] }
            }
            ParameterKind::Slurpy => {
                let values = self.args_from(args, position);
                if values.iter().any(|&value| self.is_lazy(value)) {
                    let list = self.new_list(values);
                    return self.call_setting("__lazy-slurpy", &[list]);
                }
                self.flatten(&values)?
            }
            _ => self.splice_slips(self.args_from(args, position))?,
        };
        Ok(if raw || !is_array { self.new_list(items) } else { self.new_array(items) })
    }

    fn unclaimed_names(&mut self, signature: SignatureId, args: Args) -> Value {
        let hash = self.new_hash();
        for (name, value) in self.capture_of(args, args.count).named {
            if !self.program.signatures[signature].names.contains(&name) {
                self.hash_bind(hash, self.symbols[name].clone(), value);
            }
        }
        hash.into()
    }

    /// Whether a value's type fits a parameter's nominal type, allowing for the stand-ins that binding allows.
    pub fn fits_nominally(&mut self, value: Value, nominal: TypeId) -> Result<bool> {
        self.fits_watched(value, nominal, &mut CheckNotes::default())
    }

    #[inline]
    fn fits_watched(&mut self, value: Value, nominal: TypeId, notes: &mut CheckNotes) -> Result<bool> {
        Ok(self.meta().check(value, nominal, Via::Wrapped, notes)?
            || (nominal == ty::POSITIONAL && self.is_type(value, ty::POSITIONAL_BIND_FAILOVER)?)
            || (value.is_concrete()
                && self.types[nominal]
                    .native_box()
                    .is_some_and(|boxed| self.types.inherits(self.class_of(value), boxed))))
    }

    /// Checks the argument on top of the stack, and replaces it by what the parameter holds.
    /// If it does not fit and the call goes elsewhere, says so: the frame is then gone.
    pub(super) fn accept(&mut self, id: ParameterId, constraint: TypeConstraint) -> Result<bool> {
        let argument = self.pop();
        let parameter = &self.program.parameters[id];
        let (signature, passing, sigil) = (parameter.signature, parameter.passing, parameter.sigil);
        let fail = |vm: &mut Self, reason, got, expected, notes| {
            let mismatch = Mismatch { reason, parameter: Some(id) };
            vm.binding_failed(Failure { mismatch, signature, got, expected }, notes).map(|()| false)
        };
        let mut notes = self.check_notes();

        let absent = argument == Value::Absent;
        if absent && !parameter.optional {
            return Err(
                self.die("Too few positionals passed; the list ran out before the block's parameters did")
            );
        }
        let argument = if absent { self.implicit_default(sigil, id, constraint)? } else { argument };
        let mut value = if passing == Passing::Raw && constraint.nominal == ty::MU {
            self.decont(argument)
        } else {
            self.fetch(argument)?
        };

        if !absent {
            let already_coerced = match constraint.coercion {
                Some(coercion) => self.is_coerced(value, coercion)?,
                None => false,
            };
            if !already_coerced && !self.fits_watched(value, constraint.nominal, &mut notes)? {
                return fail(
                    self,
                    Reason::WrongType,
                    value,
                    constraint.coercion.unwrap_or(constraint.nominal),
                    notes,
                );
            }
        }
        if constraint.definite.is_some_and(|definite| definite != value.is_concrete()) {
            return match constraint.coercion {
                Some(coercion) => fail(self, Reason::WrongType, value, coercion, notes),
                None => fail(self, Reason::WrongDefiniteness, value, constraint.nominal, notes),
            };
        }
        if let Some(coercion) = constraint.coercion.filter(|_| !absent) {
            value = self.coerce(coercion, value)?;
        }
        if let Some(subset) = constraint.subset
            && !self.meta().check(value, subset, Via::Wrapped, &mut notes)?
        {
            return fail(self, Reason::ConstraintFailed, value, subset, notes);
        }
        if self.inquiry.open {
            self.note_argument_check(id, constraint, notes);
        }
        if sigil == '@' && self.is_type(value, ty::POSITIONAL_BIND_FAILOVER)? {
            value = self.call_method(value, "cache", &[])?;
        }

        let held = match (passing, sigil) {
            (Passing::Rw, '$')
                if !self.is_writable(argument)
                    || self.types[constraint.nominal].native_box().is_some()
                        && !self.is_native_container(argument) =>
            {
                return fail(self, Reason::WrongType, Value::Absent, ty::SCALAR, CheckNotes::default());
            }
            (Passing::Raw | Passing::Rw, '$' | '\\') if constraint.coercion.is_none() => argument,
            (Passing::Copy, '@' | '%') => {
                let copy = if sigil == '@' { self.new_array(Vec::new()) } else { self.new_hash().into() };
                self.store(copy, value)?
            }
            (Passing::Copy, _) => self.new_scalar(self.program.parameters[id].descriptor, value),
            (_, '$') if !self.program.parameters[id].invocant => self.itemize(value)?,
            _ => value,
        };
        self.push(held);
        Ok(true)
    }

    /// Of the checks that pass, only those against a subset or a currying leave anything to explain.
    #[cold]
    fn note_argument_check(&mut self, id: ParameterId, constraint: TypeConstraint, notes: CheckNotes) {
        let is_subtle =
            constraint.subset.is_some() || self.types[constraint.nominal].curried_role().is_some();
        if is_subtle && self.is_called_by_program() && self.frame().link.binding == Binding::Strict {
            self.note_check(notes, |vm| vm.parameter_purpose(id));
        }
    }

    fn parameter_purpose(&self, id: ParameterId) -> Purpose {
        let mismatch = Mismatch { reason: Reason::WrongType, parameter: Some(id) };
        Purpose::Parameter(self.parameter_at_fault(mismatch).unwrap_or_default())
    }

    /// The error for a failed binding, with the check behind it if there is one.
    fn refuse_argument(
        &mut self,
        failure: &Failure,
        code: ObjectId,
        args: Args,
        notes: CheckNotes,
    ) -> Unwind {
        let unwind = self.binding_error(failure, code, args);
        let &Failure { mismatch: Mismatch { reason, parameter: Some(id) }, got, expected, .. } = failure
        else {
            return unwind;
        };
        let purpose = self.parameter_purpose(id);
        let (expected, finding) = match reason {
            Reason::WrongDefiniteness => {
                (expected, Finding::Definiteness { wanted: !got.is_concrete(), actual: got.is_concrete() })
            }
            Reason::ConstraintFailed if expected == ty::CODE => {
                let nominal = self.program.parameters[id].constraint.nominal;
                (nominal, Finding::Refinement { passed: false, span: self.code(code).span })
            }
            Reason::WrongType | Reason::ConstraintFailed if got != Value::Absent => {
                return self.refusing_type(unwind, (got, expected), notes, purpose);
            }
            _ => return unwind,
        };
        self.refusing(unwind, |vm| DecisionKind::TypeChecked {
            purpose,
            check: Check { findings: alloc::vec![finding], ..vm.meta().bare_check(got, expected, false) },
        })
    }

    fn implicit_default(
        &mut self,
        sigil: char,
        id: ParameterId,
        constraint: TypeConstraint,
    ) -> Result<Value> {
        Ok(match (sigil, constraint.coercion) {
            ('@' | '%', _) => {
                let spec = super::ContainerSpec::new(
                    self.program.parameters[id].name,
                    sigil,
                    self.program.parameters[id].declared,
                );
                let initial = self.initial(spec)?;
                self.new_container(initial)?
            }
            (_, Some(coercion)) => self.meta().nominalize(coercion)?.into(),
            _ => self.native_zero(constraint.nominal).unwrap_or(constraint.nominal.into()),
        })
    }

    /// The `where` clause of a parameter has just given its verdict.
    pub(super) fn constrain(&mut self, id: ParameterId) -> Result<()> {
        let verdict = self.pop();
        if self.truth(verdict)? {
            return Ok(());
        }
        let mismatch = Mismatch { reason: Reason::ConstraintFailed, parameter: Some(id) };
        let (signature, got) = (self.program.parameters[id].signature, self.decont(self.peek()));
        self.binding_failed(Failure { mismatch, signature, got, expected: ty::CODE }, CheckNotes::default())
    }

    /// Makes the parts of the value on top of the stack the frame's arguments, for a nested signature.
    pub(super) fn unpack(&mut self) -> Result<()> {
        let value = self.pop();
        let parts = self.parts_of(value)?;
        let Args { base, count, names } = self.frame().args;
        self.stack.push_all(&[base - self.frame().base, count, names.0].map(|part| Value::Int(part.into())));
        self.frame_mut().args = self.push_capture(&[], &parts);
        Ok(())
    }

    pub(super) fn end_unpack(&mut self) {
        self.stack.truncate(self.frame().args.base as usize);
        let [names, count, offset] =
            [(); 3].map(|()| if let Value::Int(part) = self.pop() { part as u32 } else { 0 });
        self.frame_mut().args = Args { base: self.frame().base + offset, count, names: NamesId(names) };
    }

    #[cold]
    fn binding_failed(&mut self, failure: Failure, notes: CheckNotes) -> Result<()> {
        let innermost = self.frame().args;
        while self.frame().args.base != self.frame().base {
            self.end_unpack();
        }
        let frame = *self.frame();
        let of_the_call = !self.program.signatures[failure.signature].nested;
        let threads = of_the_call && matches!(self.payload(failure.got), Payload::Junction { .. });
        let junction = failure
            .mismatch
            .parameter
            .filter(|_| threads && failure.mismatch.reason == Reason::WrongType)
            .and_then(|id| self.junction_place(id, frame.args));
        let may_defer = of_the_call && self.program.units[frame.unit].builtin && frame.link.method.is_some();
        if frame.link.binding == Binding::Strict && junction.is_none() && !may_defer {
            return Err(self.refuse_argument(&failure, frame.code, innermost, notes));
        }

        self.frames.pop();
        self.stack.truncate(frame.locals as usize);
        self.last_mismatch = Some(failure.mismatch);
        match (frame.link.binding, junction) {
            (Binding::Trial, _) => self.answer(frame.args, Value::Bool(false)),
            (_, Some(place)) => self.autothread(frame.code, frame.args, frame.link, place),
            (Binding::Strict, _) if self.defer_to_builtin(frame.args, frame.link)? => Ok(()),
            (Binding::Strict, _) => Err(self.binding_error(&failure, frame.code, frame.args)),
            _ => self.try_next_candidate(frame.args, frame.link),
        }
    }

    /// The position or the name by which a parameter was given a junction.
    fn junction_place(&mut self, id: ParameterId, args: Args) -> Option<Value> {
        let parameter = &self.program.parameters[id];
        match parameter.kind {
            ParameterKind::Positional => Some(Value::Int(parameter.position.into())),
            _ => self.junction_name(args, &parameter.names.clone()),
        }
    }

    pub(super) fn check_return(&mut self, value: Value, expected: TypeId) -> Result<Value> {
        let bare = self.fetch(value)?;
        if self.types.inherits(self.class_of(bare), ty::NIL) {
            return Ok(value);
        }
        let mut notes = self.check_notes();
        if self.fits_watched(bare, expected, &mut notes)? {
            return self
                .types
                .find_coercion(expected)
                .map_or(Ok(value), |coercion| self.coerce(coercion, bare));
        }
        let message = format!(
            "Type check failed for return value; expected {} but got {}",
            self.types[expected].name().clone(),
            self.describe(bare)?
        );
        let unwind =
            self.throw("X::TypeCheck::Return", message, &[("got", bare), ("expected", expected.into())]);
        Err(self.refusing_type(unwind, (bare, expected), notes, Purpose::Return))
    }
}
