//! The numeric operators.

use crate::heap::{Payload, Value};
use crate::number::{Bitwise, Number, NumberError, Operation};
use crate::vm::{Args, Builtin, Result, Unwind, Vm};
use alloc::format;
use core::cmp::Ordering;
use metamodel::ty;
use session::Limit;

const fn infix(name: &'static str, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    Builtin::new(name, 0..=2, run)
}

pub(super) const ROUTINES: &[Builtin] = &[
    infix("infix:<+>", |vm, args| calculate(vm, args, Operation::Add, "+")),
    infix("infix:<->", |vm, args| calculate(vm, args, Operation::Subtract, "-")),
    infix("infix:<*>", |vm, args| calculate(vm, args, Operation::Multiply, "*")),
    infix("infix:</>", |vm, args| calculate(vm, args, Operation::Divide, "/")),
    infix("infix:<%>", |vm, args| calculate(vm, args, Operation::Modulo, "%")),
    infix("infix:<**>", |vm, args| calculate(vm, args, Operation::Power, "**")),
    infix("infix:<div>", |vm, args| calculate(vm, args, Operation::IntegerDivide, "div")),
    infix("infix:<%%>", divisible),
    infix("infix:<+&>", |vm, args| bitwise(vm, args, Bitwise::And)),
    infix("infix:<+|>", |vm, args| bitwise(vm, args, Bitwise::Or)),
    infix("infix:<+^>", |vm, args| bitwise(vm, args, Bitwise::Xor)),
    infix("infix:<+<>", |vm, args| bitwise(vm, args, Bitwise::ShiftLeft)),
    infix("infix:<+>>", |vm, args| bitwise(vm, args, Bitwise::ShiftRight)),
    infix("infix:<==>", |vm, args| {
        by_library(vm, args, "==")?.map_or_else(|| compare(vm, args, Ordering::is_eq), Ok)
    }),
    infix("infix:<<>", |vm, args| compare(vm, args, Ordering::is_lt)),
    infix("infix:<<=>", |vm, args| compare(vm, args, Ordering::is_le)),
    infix("infix:<>>", |vm, args| compare(vm, args, Ordering::is_gt)),
    infix("infix:<>=>", |vm, args| compare(vm, args, Ordering::is_ge)),
    infix("infix:<!=>", unequal).raw(),
    Builtin::new("infix:<<=>>", 2..=2, three_way),
    Builtin::new("__gcd", 2..=2, gcd),
    Builtin::new("prefix:<+>", 1..=1, numify),
    Builtin::new("prefix:<->", 1..=1, |vm, args| {
        if let Some(result) = by_library(vm, args, "negate")? {
            return Ok(result);
        }
        let negated = vm.number(vm.arg(args, 0))?.negate();
        Ok(vm.new_number(negated))
    }),
];

/// The first two arguments. Charges for working on them, which takes quadratic time at worst.
fn operands(vm: &mut Vm, args: Args) -> Result<(Number, Number)> {
    let (mut left, mut right) = (operand(vm, vm.arg(args, 0))?, operand(vm, vm.arg(args, 1))?);
    // Beside a `Real` of the program's, a built-in number is bridged too, which makes it a `Num`.
    for (number, own, other) in [(&mut left, 0, 1), (&mut right, 1, 0)] {
        let (own, other) = (vm.arg(args, own), vm.arg(args, other));
        if vm.is_own_object(other)
            && vm.as_number(own).is_some()
            && vm.is_type(other, ty::REAL)?
            && !vm.is_type(other, ty::RATIONAL)?
        {
            *number = Number::Num(number.to_f64());
        }
    }
    charge(vm, left.bits().max(right.bits()))?;
    Ok((left, right))
}

pub(super) fn charge(vm: &mut Vm, bits: u64) -> Result<()> {
    vm.spend((bits / 256).saturating_pow(2).min(1 << 30) as usize)
}

/// An undefined value counts as zero, with a warning, unless it is of a numeric type.
fn operand(vm: &mut Vm, value: Value) -> Result<Number> {
    if !value.is_concrete() && vm.is_type(value, ty::REAL)? {
        let message =
            format!("Use of uninitialized value of type {} in numeric context", vm.type_name(value));
        return Err(vm.throw("X::Numeric::Uninitialized", message, &[("type", value)]));
    }
    vm.number(value)
}

/// What a reduction over fewer than two values gives.
fn reduce_few(vm: &mut Vm, args: Args, identity: Option<i64>, symbol: &str) -> Result<Value> {
    match identity {
        _ if args.count == 1 => numify(vm, args),
        Some(identity) => Ok(Value::Int(identity)),
        None => no_identity(vm, symbol),
    }
}

pub(super) fn no_identity(vm: &mut Vm, symbol: &str) -> Result<Value> {
    let name = format!("infix:<{symbol}>");
    let attributes = [("name", vm.new_str(&name))];
    let error = vm.throw("X::NoZeroArgMeaning", format!("No zero-argument meaning for: {name}"), &attributes);
    vm.fail(error)
}

fn numify(vm: &mut Vm, args: Args) -> Result<Value> {
    match vm.arg(args, 0) {
        plain @ (Value::Int(_) | Value::Num(_)) => Ok(plain),
        other => vm.call_method(other, "Numeric", &[]),
    }
}

fn calculate(vm: &mut Vm, args: Args, operation: Operation, symbol: &str) -> Result<Value> {
    if args.count < 2 {
        let identity = match operation {
            Operation::Add | Operation::Subtract => Some(0),
            Operation::Multiply | Operation::Power => Some(1),
            _ => None,
        };
        return reduce_few(vm, args, identity, symbol);
    }
    if let Some(result) = by_library(vm, args, symbol)? {
        return Ok(result);
    }
    // A range and a number give a range, moved or scaled.
    let is_range = |index| matches!(vm.payload(vm.arg(args, index)), Payload::Range(_));
    let range = match symbol {
        "+" | "*" if is_range(1) => Some(1),
        "+" | "-" | "*" | "/" if is_range(0) => Some(0),
        _ => None,
    };
    if let Some(range) = range.filter(|range| vm.as_number(vm.arg(args, 1 - range)).is_some()) {
        let operator = vm.setting_routine(&format!("infix:<{symbol}>"))?;
        return vm.call_setting("__map-range", &[operator, vm.arg(args, range), vm.arg(args, 1 - range)]);
    }
    let (left, right) = operands(vm, args)?;
    let result = left.apply(operation, &right, vm.session.limits.number_bits);
    answer(vm, result, &left, symbol)
}

/// What an operator gives if an operand is of a type that the library has its own arithmetic for, such as a date.
pub(super) fn by_library(vm: &mut Vm, args: Args, symbol: &str) -> Result<Option<Value>> {
    let is_special = |index| matches!(vm.arg(args, index), Value::Object(it) if !ty::is_core(vm.heap[it].class) && matches!(vm.heap[it].payload, Payload::None | Payload::List(_)));
    for index in [0, 1].into_iter().filter(|&index| is_special(index)).collect::<alloc::vec::Vec<_>>() {
        if vm.can(vm.arg(args, index), "__operate")? {
            let arguments =
                [vm.new_str(symbol), vm.arg(args, 0), vm.optional_arg(args, 1).unwrap_or(Value::NIL)];
            return Ok(Some(vm.call_method(vm.arg(args, index), "__operate", &arguments)?)
                .filter(|&result| result != Value::NIL));
        }
    }
    Ok(None)
}

/// The value of a calculation on `subject`, or its `Failure`.
pub(super) fn answer(
    vm: &mut Vm,
    result: core::result::Result<Number, NumberError>,
    subject: &Number,
    using: &str,
) -> Result<Value> {
    match result {
        Ok(number) => charge(vm, number.bits()).map(|()| vm.new_number(number)),
        Err(error) => {
            let error = number_error(vm, error, subject, using);
            vm.fail(error)
        }
    }
}

/// `using` is an operator or, if `subject` has a zero denominator, what it was wanted for.
#[cold]
pub(super) fn number_error(vm: &mut Vm, error: NumberError, subject: &Number, using: &str) -> Unwind {
    match error {
        NumberError::TooLarge => vm.past(Limit::Number),
        NumberError::NotFinite => {
            let attributes = [("source", vm.new_number(subject.clone())), ("target", ty::INT.into())];
            vm.throw("X::Numeric::CannotConvert", format!("Cannot convert {subject} to Int"), &attributes)
        }
        NumberError::DivideByZero => {
            let (numerator, attribute, clause) = match subject {
                Number::Rat(ratio) if subject.is_undivided() => {
                    (ratio.numerator.clone().into(), "details", format!("when coercing Rational to {using}"))
                }
                _ => (subject.clone(), "using", format!("using {using}")),
            };
            let message = if numerator.is_zero() {
                format!("Attempt to divide by zero {clause}")
            } else {
                format!("Attempt to divide {numerator} by zero {clause}")
            };
            let detail = vm.new_str(clause.trim_start_matches("using "));
            let attributes = [("numerator", vm.new_number(numerator)), (attribute, detail)];
            vm.throw("X::Numeric::DivideByZero", message, &attributes)
        }
    }
}

fn divisible(vm: &mut Vm, args: Args) -> Result<Value> {
    if args.count < 2 {
        return if args.count == 1 { Ok(true.into()) } else { no_identity(vm, "%%") };
    }
    let (left, right) = (vm.number(vm.arg(args, 0))?, vm.number(vm.arg(args, 1))?);
    charge(vm, left.bits())?;
    match left.apply(Operation::Modulo, &right, vm.session.limits.number_bits) {
        Ok(rest) => Ok(rest.is_zero().into()),
        failed => answer(vm, failed, &left, "infix:<%%>"),
    }
}

fn bitwise(vm: &mut Vm, args: Args, operation: Bitwise) -> Result<Value> {
    if args.count < 2 {
        let identity = (!matches!(operation, Bitwise::ShiftLeft | Bitwise::ShiftRight))
            .then_some(-i64::from(operation == Bitwise::And));
        return reduce_few(vm, args, identity, "+<");
    }
    let (left, right) = operands(vm, args)?;
    let result = left.bitwise(operation, &right, vm.session.limits.number_bits);
    answer(vm, result, &left, "Int")
}

fn gcd(vm: &mut Vm, args: Args) -> Result<Value> {
    let (left, right) = operands(vm, args)?;
    answer(vm, left.gcd(&right, vm.session.limits.number_bits), &left, "Int")
}

/// Versions are the one kind of value that these operators compare without making numbers of them.
fn order(vm: &mut Vm, args: Args) -> Result<Option<Ordering>> {
    let (left, right) = (vm.arg(args, 0), vm.arg(args, 1));
    if let Some(order) = super::comparison::compare_versions(vm, left, right)? {
        return Ok(Some(order));
    }
    let (left, right) = operands(vm, args)?;
    Ok(left.compare(&right))
}

fn compare(vm: &mut Vm, args: Args, test: fn(Ordering) -> bool) -> Result<Value> {
    Ok((args.count < 2 || order(vm, args)?.is_some_and(test)).into())
}

fn unequal(vm: &mut Vm, args: Args) -> Result<Value> {
    match (vm.as_number(vm.arg(args, 0)), vm.as_number(vm.arg(args, 1))) {
        (Some(left), Some(right)) => Ok((left.compare(&right) != Some(Ordering::Equal)).into()),
        _ => negation_of(vm, args, "infix:<==>"),
    }
}

/// Negates after any junction has collapsed, so that `1 != 1 | 2` is false.
pub(super) fn negation_of(vm: &mut Vm, args: Args, operator: &str) -> Result<Value> {
    if args.count < 2 {
        return Ok(true.into());
    }
    let holds = vm.call_setting(operator, &vm.args_from(args, 0))?;
    Ok((!vm.truth(holds)?).into())
}

fn three_way(vm: &mut Vm, args: Args) -> Result<Value> {
    match order(vm, args)? {
        Some(order) => order_value(vm, order),
        None => Ok(Value::NIL),
    }
}

pub(super) fn order_value(vm: &mut Vm, order: Ordering) -> Result<Value> {
    let class = vm.setting_type("Order")?;
    Ok(vm.types[class]
        .enum_values()
        .get((order as i8 + 1) as usize)
        .map_or(Value::NIL, |(_, member)| *member))
}
