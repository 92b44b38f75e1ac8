//! Generic functions: multiple dispatch, qualifiers and `call-next-method`.

use super::classes::EQL;
use crate::library::{Primitive, compute, is_unsupported_generic};
use crate::value::{FALSE, GenericId, Object, Symbol, Value};
use crate::vm::{Result, Vm, error, unsupported, violation};
use alloc::{boxed::Box, format, rc::Rc, vec, vec::Vec};
use core::cmp::Ordering;
use session::Span;
use session::collections::id;
use trace::{SchemeCandidate, SchemeEvent, SchemeQualifier as Qualifier, TypeId};

id!(MethodId);

pub(crate) struct Generic {
    pub name: Symbol,
    pub methods: Vec<MethodId>,
    /// What is called when no method applies: the procedure that had the name before.
    fallback: Option<Value>,
    /// Whether the program made it or gave it a method. Calls to the others are not traced.
    pub customised: bool,
}

pub(crate) struct Method {
    pub qualifier: Qualifier,
    pub specializers: Vec<Specializer>,
    pub rest: bool,
    /// Its first parameter is `call-next-method`.
    procedure: Value,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Specializer {
    Class(TypeId),
    Eql(Value),
}

/// The applicable methods of one call, in the order in which they would start.
struct Plan {
    generic: GenericId,
    methods: Vec<MethodId>,
    /// The event that describes it.
    event: Option<u32>,
}

#[derive(Clone, Copy)]
enum Step {
    Method(usize),
    /// The before methods, the first primary one, and the after methods.
    Combination,
    End,
}

/// The procedure that `call-next-method` names.
#[derive(Clone)]
pub(crate) struct NextMethod {
    plan: Rc<Plan>,
    step: Step,
    from: Option<MethodId>,
    pub arguments: Vec<Value>,
}

impl NextMethod {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of::<Plan>() + size_of_val(&self.plan.methods[..])
    }
}

/// A method that applies, and for each argument how far its specializer is from the value.
type Ranked = (MethodId, Vec<usize>);

pub(crate) const PRIMITIVES: &[Primitive] = &[
    compute("%make-generic", 1, 2, |vm, args| Ok(vm.new_generic(vm.symbol(args[0])?, args.get(1).copied()))),
    compute("%ensure-generic", 1, 1, ensure_generic),
    compute("%add-method!", 4, u8::MAX, add_method),
    compute("eql", 1, 1, |vm, args| vm.new_instance(EQL, args.to_vec())),
    compute("%next-method?", 1, 1, |vm, args| {
        Ok(matches!(vm.object(args[0]), Object::NextMethod(next) if !matches!(next.step, Step::End)).into())
    }),
];

fn ensure_generic(vm: &mut Vm, args: &[Value]) -> Result {
    let name = vm.symbol(args[0])?;
    let old = vm.bindings[name].global;
    if old == Value::Unassigned && is_unsupported_generic(vm.name(name)) {
        return unsupported(&format!("a program's own {}", vm.name(name)));
    }
    if !matches!(old, Value::Generic(_)) {
        vm.bindings[name].global = vm.new_generic(name, vm.is_procedure(old).then_some(old));
    }
    Ok(vm.bindings[name].global)
}

fn add_method(vm: &mut Vm, args: &[Value]) -> Result {
    let Value::Generic(generic) = args[0] else { return vm.expected("a generic function", args[0]) };
    let qualifier = match if let Value::Keyword(keyword) = args[1] { vm.name(keyword) } else { "" } {
        "around" => Qualifier::Around,
        "before" => Qualifier::Before,
        "after" => Qualifier::After,
        _ => Qualifier::Primary,
    };
    let mut specializers = Vec::new();
    for &given in &args[4..] {
        specializers.push(match (given, vm.object(given)) {
            (Value::Class(class), _) => Specializer::Class(class),
            (_, Object::Instance { class: EQL, slots, .. }) => Specializer::Eql(slots[0]),
            _ => return error(format!("a specializer is a class or (eql value), not {}", vm.brief(given))),
        });
    }
    vm.reserve(size_of_val(args))?;
    vm.table_bytes += size_of::<Method>() + 2 * size_of_val(args);
    vm.constants.extend(&args[3..]);
    let (rest, procedure, span) = (args[2] != FALSE, args[3], vm.site);
    let method = vm.meta.methods.push(Method { qualifier, specializers, rest, procedure, span });

    let mut methods = vm.meta.generics[generic].methods.clone();
    let mut replaced = None;
    for &other in &methods {
        if vm.same_signature(method, other)? {
            replaced = Some(other);
        }
    }
    methods.retain(|&other| Some(other) != replaced);
    methods.push(method);
    vm.meta.generics[generic].methods = methods;
    vm.meta.generics[generic].customised = !vm.loading;
    vm.record(None, |vm| SchemeEvent::GenericMethodAdded {
        generic: vm.describe_generic(generic),
        method: vm.describe_method(method),
        replaced: replaced.map(|method| vm.describe_method(method)),
    });
    Ok(Value::Unspecified)
}

/// The leftmost argument on which two methods differ, and how.
fn deciding_argument(first: &Ranked, second: &Ranked) -> Option<(u32, Ordering)> {
    let orders = first.1.iter().zip(&second.1).map(|(ours, theirs)| ours.cmp(theirs));
    (0..).zip(orders).find(|(_, order)| order.is_ne())
}

impl Vm<'_> {
    fn new_generic(&mut self, name: Symbol, fallback: Option<Value>) -> Value {
        self.table_bytes += 2 * size_of::<Generic>();
        self.constants.extend(fallback);
        let generic =
            self.meta.generics.push(Generic { name, methods: vec![], fallback, customised: !self.loading });
        self.record(None, |vm| SchemeEvent::GenericDefined { generic: vm.describe_generic(generic) });
        Value::Generic(generic)
    }

    fn same_signature(&mut self, first: MethodId, second: MethodId) -> Result<bool> {
        let shape = |method: &Method| (method.qualifier, method.rest, method.specializers.len());
        let mut same = shape(&self.meta.methods[first]) == shape(&self.meta.methods[second]);
        for index in 0..self.meta.methods[first].specializers.len() {
            self.session.spend(1)?;
            same = same
                && match [first, second].map(|method| self.meta.methods[method].specializers[index]) {
                    [Specializer::Eql(ours), Specializer::Eql(theirs)] => self.same(ours, theirs, false)?,
                    [ours, theirs] => ours == theirs,
                };
        }
        Ok(same)
    }

    /// The distances of a method from the arguments on the stack, or the argument that does not fit.
    fn rank(&mut self, method: MethodId) -> Result<core::result::Result<Vec<usize>, Option<u32>>> {
        let (required, rest) = (self.meta.methods[method].specializers.len(), self.meta.methods[method].rest);
        self.session.spend(1 + required / 4)?;
        if self.stack.len() < required || (self.stack.len() > required && !rest) {
            return Ok(Err(None));
        }
        let mut distances = Vec::with_capacity(required);
        for index in 0..required {
            let distance = match self.meta.methods[method].specializers[index] {
                Specializer::Eql(value) => self.same(value, self.stack[index], false)?.then_some(0),
                Specializer::Class(class) => self.distance(self.stack[index], class)?.map(|steps| steps + 1),
            };
            let Some(distance) = distance else { return Ok(Err(Some(index as u32))) };
            distances.push(distance);
        }
        Ok(Ok(distances))
    }

    fn starting_order(&self, first: &Ranked, second: &Ranked) -> Ordering {
        let (ours, theirs) = (&self.meta.methods[first.0], &self.meta.methods[second.0]);
        let by_arity = || second.1.len().cmp(&first.1.len()).then(ours.rest.cmp(&theirs.rest));
        let specificity = deciding_argument(first, second).map_or_else(by_arity, |(_, order)| order);
        let is_after = ours.qualifier == Qualifier::After;
        ours.qualifier.cmp(&theirs.qualifier).then(if is_after { specificity.reverse() } else { specificity })
    }

    /// Dispatches on the arguments on the stack, and gives the procedure to call on what it leaves there.
    pub fn apply_generic(&mut self, generic: GenericId) -> Result {
        let (mut applicable, mut rejected): (Vec<Ranked>, Vec<_>) = (Vec::new(), Vec::new());
        for index in 0..self.meta.generics[generic].methods.len() {
            let method = self.meta.generics[generic].methods[index];
            match self.rank(method)? {
                Ok(distances) => {
                    let ranked = (method, distances);
                    let place =
                        applicable.partition_point(|other| self.starting_order(other, &ranked).is_le());
                    applicable.insert(place, ranked);
                }
                Err(argument) => rejected.push((method, argument)),
            }
        }
        let methods = applicable.iter().map(|ranked| ranked.0).collect();
        let mut plan = Plan { generic, methods, event: None };
        if self.session.trace.recording && self.meta.generics[generic].customised {
            plan.event = self.note_dispatch(&plan, &applicable, &rejected);
        }
        let step = match self.place_of(&plan, Qualifier::Primary) {
            None => Step::End,
            Some(_) if self.qualifier_at(&plan, 0) == Some(Qualifier::Around) => Step::Method(0),
            Some(_) => Step::Combination,
        };
        self.apply_next_method(NextMethod { plan: Rc::new(plan), step, from: None, arguments: vec![] })
    }

    fn note_dispatch(
        &mut self,
        plan: &Plan,
        applicable: &[Ranked],
        rejected: &[(MethodId, Option<u32>)],
    ) -> Option<u32> {
        // No method looks at the arguments past these.
        let methods = self.meta.generics[plan.generic].methods.iter();
        let most = methods.map(|&method| self.meta.methods[method].specializers.len()).max().unwrap_or(0);
        let classes: Vec<TypeId> =
            self.stack.iter().take(most + 8).map(|&value| self.class_of(value)).collect();
        self.record_once(&(plan.generic, &plan.methods, rejected, &classes), None, |vm| {
            let candidate =
                |method, argument| SchemeCandidate { method: vm.describe_method(method), argument };
            let ranked = applicable.iter().enumerate().map(|(place, ranked)| {
                let qualifier = vm.qualifier_at(plan, place);
                let rival =
                    if qualifier == Some(Qualifier::After) { place + 1 } else { place.wrapping_sub(1) };
                let rival = applicable.get(rival).filter(|_| vm.qualifier_at(plan, rival) == qualifier);
                candidate(ranked.0, rival.and_then(|rival| Some(deciding_argument(ranked, rival)?.0)))
            });
            SchemeEvent::GenericApplied {
                generic: vm.describe_generic(plan.generic),
                arguments: classes.iter().map(|&class| vm.meta.classes[class].precedence.clone()).collect(),
                applicable: ranked.collect(),
                rejected: rejected.iter().map(|&(method, argument)| candidate(method, argument)).collect(),
            }
        })
    }

    fn qualifier_at(&self, plan: &Plan, place: usize) -> Option<Qualifier> {
        plan.methods.get(place).map(|&method| self.meta.methods[method].qualifier)
    }

    fn place_of(&self, plan: &Plan, qualifier: Qualifier) -> Option<usize> {
        plan.methods.iter().position(|&method| self.meta.methods[method].qualifier == qualifier)
    }

    fn next_method(&mut self, plan: &Rc<Plan>, step: Step, from: Option<MethodId>) -> Result {
        self.reserve(size_of_val(&self.stack[..]))?;
        let next = NextMethod { plan: plan.clone(), step, from, arguments: self.stack.clone() };
        Ok(self.allocate(Object::NextMethod(Box::new(next))))
    }

    /// Arguments on the stack replace those of the original call.
    pub fn apply_next_method(&mut self, next: NextMethod) -> Result {
        let NextMethod { plan, step, from, arguments } = next;
        if self.stack.is_empty() {
            self.stack.extend(arguments);
        }
        let place = match step {
            Step::End => return self.no_method(&plan, from),
            Step::Method(place) => place,
            Step::Combination => {
                let primary = self.place_of(&plan, Qualifier::Primary).unwrap_or(0);
                if self
                    .place_of(&plan, Qualifier::Before)
                    .or(self.place_of(&plan, Qualifier::After))
                    .is_some()
                {
                    return self.combine(&plan, primary, from);
                }
                primary
            }
        };
        let method = plan.methods[place];
        if plan.event.is_some() {
            self.record_once(&(plan.event, method), plan.event, |vm| SchemeEvent::GenericMethodEntered {
                generic: vm.describe_generic(plan.generic),
                method: vm.describe_method(method),
                from: from.map(|method| vm.describe_method(method)),
            });
        }
        let qualifier = self.meta.methods[method].qualifier;
        let step = match qualifier {
            Qualifier::Before | Qualifier::After => Step::End,
            _ if self.qualifier_at(&plan, place + 1) == Some(qualifier) => Step::Method(place + 1),
            Qualifier::Around => Step::Combination,
            Qualifier::Primary => Step::End,
        };
        let next = self.next_method(&plan, step, Some(method))?;
        self.stack.insert(0, next);
        Ok(self.meta.methods[method].procedure)
    }

    fn combine(&mut self, plan: &Rc<Plan>, primary: usize, from: Option<MethodId>) -> Result {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for place in 0..plan.methods.len() {
            let list = match self.qualifier_at(plan, place) {
                Some(Qualifier::Before) => &mut before,
                Some(Qualifier::After) => &mut after,
                _ => continue,
            };
            list.push(self.next_method(plan, Step::Method(place), None)?);
        }
        let primary = self.next_method(plan, Step::Method(primary), from)?;
        self.stack = vec![self.new_list(&before)?, primary, self.new_list(&after)?];
        Ok(self.builtin("%combine"))
    }

    fn no_method(&mut self, plan: &Plan, from: Option<MethodId>) -> Result {
        if let Some(fallback) = self.meta.generics[plan.generic].fallback {
            return Ok(fallback);
        }
        if let (Some(from), Some(_)) = (from, plan.event) {
            self.record_once(&("end", plan.event, from), plan.event, |vm| SchemeEvent::NextMethodMissing {
                generic: vm.describe_generic(plan.generic),
                from: vm.describe_method(from),
            });
        }
        let (missing, hint) = match from {
            Some(_) => ("next", "ask (next-method?) first; before and after methods never have one"),
            None if plan.methods.is_empty() => {
                ("applicable", "define a method for these classes, or for their superclasses")
            }
            None => (
                "applicable primary",
                "before, after and around methods need a primary method to go with them",
            ),
        };
        self.advise(hint);
        let classes: Vec<TypeId> = self.stack.iter().map(|&value| self.class_of(value)).collect();
        let name = self.name(self.meta.generics[plan.generic].name);
        violation(format!("no {missing} method for {name} with arguments ({})", self.class_names(&classes)))
    }
}
