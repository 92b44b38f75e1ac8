//! `Int`, `Rat`, `FatRat` and `Num`, and the numeric side of `Cool`: <https://docs.raku.org/type/Real>

use super::arithmetic::{answer, charge, number_error};
use super::unary;
use crate::heap::{Payload, Value};
use crate::number::{Digits, Number, NumberError, Operation, Rounding};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::format;
use alloc::string::{String, ToString};
use metamodel::ty;

/// Routines, and methods of anything that can be a number.
pub(super) const FUNCTIONS: &[Builtin] = &[
    function("abs", |vm, args| {
        if vm.as_number(vm.arg(args, 0)).is_some_and(|it| it.to_f64() > 0.0 && !it.is_integer()) {
            keeping_mixin(vm, args, |vm, args| convert(vm, args, Number::abs))
        } else {
            convert(vm, args, Number::abs)
        }
    }),
    function("floor", |vm, args| rounded(vm, args, Rounding::Floor)),
    function("ceiling", |vm, args| rounded(vm, args, Rounding::Ceiling)),
    function("truncate", |vm, args| rounded(vm, args, Rounding::Truncate)),
    Builtin::new("round", 1..=2, round),
    function("is-prime", is_prime),
    function("sqrt", |vm, args| match vm.number(vm.arg(args, 0))?.to_f64() {
        negative if negative < 0.0 && vm.caller_revision() >= metamodel::Revision::E => {
            vm.call_setting("postfix:<i>", &[Value::Num(libm::sqrt(-negative))])
        }
        other => Ok(Value::Num(libm::sqrt(other))),
    }),
    function("sin", |vm, args| float(vm, args, fpmath::sin)),
    function("cos", |vm, args| float(vm, args, fpmath::cos)),
    function("tan", |vm, args| float(vm, args, fpmath::tan)),
    function("asin", |vm, args| float(vm, args, fpmath::asin)),
    function("acos", |vm, args| float(vm, args, fpmath::acos)),
    function("atan", |vm, args| float(vm, args, fpmath::atan)),
    function("sinh", |vm, args| float(vm, args, libm::sinh)),
    function("cosh", |vm, args| float(vm, args, libm::cosh)),
    function("tanh", |vm, args| float(vm, args, libm::tanh)),
    function("log2", |vm, args| float(vm, args, |x| fpmath::ln(x) / core::f64::consts::LN_2)),
    function("log10", |vm, args| float(vm, args, |x| fpmath::ln(x) / core::f64::consts::LN_10)),
    Builtin::new("log", 1..=2, |vm, args| {
        floats(vm, args, core::f64::consts::E, |x, base| fpmath::ln(x) / fpmath::ln(base))
    })
    .or_method(),
    Builtin::new("atan2", 1..=2, |vm, args| floats(vm, args, 1.0, fpmath::atan2)),
    Builtin::new("exp", 1..=2, |vm, args| match vm.optional_arg(args, 1) {
        Some(base) => vm.call_setting("infix:<**>", &[base, vm.arg(args, 0)]),
        None => float(vm, args, fpmath::exp),
    })
    .or_method(),
];

/// The methods that each kind of number has for itself.
pub(super) const METHODS: &[Builtin] = &[
    unary("Str", |vm, args| shown(vm, args, ToString::to_string)),
    unary("gist", |vm, args| vm.call_method(vm.arg(args, 0), "Str", &[])),
    unary("raku", source),
    unary("Bool", |vm, args| {
        let number = vm.number(vm.arg(args, 0))?;
        Ok((!number.is_zero()).into())
    }),
    unary("Numeric", numeric),
    unary("Real", numeric),
    unary("Int", int),
    unary("Num", |vm, args| keeping_mixin(vm, args, |vm, args| float(vm, args, |x| x))),
    unary("Bridge", |vm, args| float(vm, args, |x| x)),
    Builtin::new("Rat", 1..=2, |vm, args| keeping_mixin(vm, args, |vm, args| rational(vm, args, false))),
    Builtin::new("FatRat", 1..=2, |vm, args| rational(vm, args, true)),
    unary("succ", |vm, args| step(vm, args, 1)),
    unary("pred", |vm, args| step(vm, args, -1)),
    Builtin::new("ACCEPTS", 2..=2, accepts),
];

pub(super) const RATIONAL_METHODS: &[Builtin] = &[
    unary("numerator", |vm, args| convert(vm, args, |number| number.fraction().unwrap_or_default().0.into())),
    unary("denominator", |vm, args| {
        convert(vm, args, |number| number.fraction().unwrap_or_default().1.into())
    }),
];

pub(super) const ROUTINES: &[Builtin] = &[
    Builtin::new("expmod", 3..=3, power_modulo),
    Builtin::new("__in-base", 4..=4, in_base),
    Builtin::new("__box", 2..=2, box_into),
    Builtin::new("__allomorph", 3..=3, allomorph),
    Builtin::new("__unbox", 1..=1, |vm, args| Ok(vm.unbox(vm.arg(args, 0)))),
];

fn convert(vm: &mut Vm, args: Args, change: fn(&Number) -> Number) -> Result<Value> {
    let number = change(&vm.number(vm.arg(args, 0))?);
    Ok(vm.new_number(number))
}

/// Gives the invocant itself if the result is of the class that it had before its roles were mixed in.
fn keeping_mixin(vm: &mut Vm, args: Args, calculate: fn(&mut Vm, Args) -> Result<Value>) -> Result<Value> {
    let result = calculate(vm, args)?;
    Ok(if vm.types.mixin_base(vm.class_of(vm.arg(args, 0))) == vm.class_of(result) {
        vm.arg(args, 0)
    } else {
        result
    })
}

fn float(vm: &mut Vm, args: Args, function: fn(f64) -> f64) -> Result<Value> {
    Ok(Value::Num(function(vm.number(vm.arg(args, 0))?.to_f64())))
}

fn floats(vm: &mut Vm, args: Args, default: f64, function: fn(f64, f64) -> f64) -> Result<Value> {
    let first = vm.number(vm.arg(args, 0))?.to_f64();
    Ok(Value::Num(function(first, optional_float(vm, args, default)?)))
}

fn optional_float(vm: &mut Vm, args: Args, default: f64) -> Result<f64> {
    vm.optional_arg(args, 1).map_or(Ok(default), |value| Ok(vm.number(value)?.to_f64()))
}

/// A subclass or a mixin stays what it is, but `True` is 1.
fn numeric(vm: &mut Vm, args: Args) -> Result<Value> {
    Ok(match vm.arg(args, 0) {
        Value::Bool(truth) => Value::Int(truth.into()),
        other => other,
    })
}

fn int(vm: &mut Vm, args: Args) -> Result<Value> {
    let number = vm.number(vm.arg(args, 0))?;
    if number.is_integer() {
        return numeric(vm, args);
    }
    answer(vm, number.round(Rounding::Truncate), &number, "Int")
}

fn rounded(vm: &mut Vm, args: Args, rounding: Rounding) -> Result<Value> {
    let number = vm.number(vm.arg(args, 0))?;
    answer(vm, keeping_infinity(&number, rounding), &number, "Int")
}

fn keeping_infinity(number: &Number, rounding: Rounding) -> core::result::Result<Number, NumberError> {
    match number.round(rounding) {
        Err(NumberError::NotFinite) => Ok(number.clone()),
        other => other,
    }
}

fn round(vm: &mut Vm, args: Args) -> Result<Value> {
    let Some(scale) = vm.optional_arg(args, 1) else { return rounded(vm, args, Rounding::Nearest) };
    let (number, scale, limit) =
        (vm.number(vm.arg(args, 0))?, vm.number(scale)?, vm.session.limits.number_bits);
    let result = number.apply(Operation::Divide, &scale, limit).and_then(|steps| {
        keeping_infinity(&steps, Rounding::Nearest)?.apply(Operation::Multiply, &scale, limit)
    });
    answer(vm, result, &number, "/")
}

fn rational(vm: &mut Vm, args: Args, fat: bool) -> Result<Value> {
    let epsilon = optional_float(vm, args, 1e-6)?;
    let number = vm.number(vm.arg(args, 0))?.to_rational(epsilon, fat);
    Ok(vm.new_number(number))
}

fn step(vm: &mut Vm, args: Args, by: i64) -> Result<Value> {
    let number = vm.number(vm.arg(args, 0))?;
    answer(vm, number.apply(Operation::Add, &Number::Int(by), vm.session.limits.number_bits), &number, "+")
}

fn shown(vm: &mut Vm, args: Args, show: fn(&Number) -> String) -> Result<Value> {
    let number = vm.number(vm.arg(args, 0))?;
    if number.is_undivided() {
        return Err(number_error(vm, NumberError::DivideByZero, &number, "Str"));
    }
    charge(vm, number.bits())?;
    Ok(vm.new_str(&show(&number)))
}

fn source(vm: &mut Vm, args: Args) -> Result<Value> {
    match vm.number(vm.arg(args, 0))? {
        number if number.is_undivided() => Ok(vm.new_str(&number.to_source())),
        number if number.is_integer() && vm.types[vm.class_of(vm.arg(args, 0))].is_mixin() => {
            vm.call_method(vm.arg(args, 0), "Str", &[])
        }
        _ => shown(vm, args, Number::to_source),
    }
}

/// What cannot be made a number does not match. Unlike with `==`, NaN matches NaN.
fn accepts(vm: &mut Vm, args: Args) -> Result<Value> {
    let (own, topic) = (vm.number(vm.arg(args, 0))?, vm.arg(args, 1));
    if !topic.is_concrete() {
        return Ok(false.into());
    }
    let Ok(other) = Vm::attempt(vm.number(topic))? else { return Ok(false.into()) };
    let both_nan = || own.to_f64().is_nan() && other.to_f64().is_nan();
    Ok(own.compare(&other).map_or_else(both_nan, |order| order.is_eq()).into())
}

fn is_prime(vm: &mut Vm, args: Args) -> Result<Value> {
    let number = vm.number(vm.arg(args, 0))?;
    charge(vm, number.bits() * 64)?;
    number.is_prime().map(Value::Bool).map_err(|error| number_error(vm, error, &number, "Int"))
}

fn power_modulo(vm: &mut Vm, args: Args) -> Result<Value> {
    let base = vm.number(vm.arg(args, 0))?;
    let (exponent, modulus) = (vm.number(vm.arg(args, 1))?, vm.number(vm.arg(args, 2))?);
    charge(vm, modulus.bits() * 64)?;
    answer(vm, base.power_modulo(&exponent, &modulus), &base, "expmod")
}

/// Takes the number, the radix, how many digits follow the point, and whether to drop trailing zeros.
fn in_base(vm: &mut Vm, args: Args) -> Result<Value> {
    let (number, radix) = (vm.number(vm.arg(args, 0))?, vm.int(vm.arg(args, 1))?);
    let places = vm.int(vm.arg(args, 2))?.unsigned_abs();
    charge(vm, number.bits().saturating_add(places.saturating_mul(6)))?;
    let digits = if vm.truth(vm.arg(args, 3))? { Digits::AtMost } else { Digits::Exactly };
    let text = match places.saturating_mul(6) > vm.session.limits.number_bits {
        true => Err(NumberError::TooLarge),
        false => number.in_base(radix as u32, digits(places as u32)),
    };
    text.map(|text| vm.new_str(&text)).map_err(|error| number_error(vm, error, &number, "Str"))
}

/// Takes a class and a number or string, and gives an instance of that class with that value.
fn box_into(vm: &mut Vm, args: Args) -> Result<Value> {
    let (class, plain) = (vm.class_of(vm.arg(args, 0)), vm.unbox(vm.arg(args, 1)));
    if class == vm.class_of(plain) {
        return Ok(plain);
    }
    if ty::is_core(class) {
        return Err(vm.not_supported(&format!("creating a {} with 'new'", vm.types[class].name())));
    }
    vm.create_with(class, Payload::Boxed(plain)).map(Value::Object)
}

/// Takes the class, the number and the text.
fn allomorph(vm: &mut Vm, args: Args) -> Result<Value> {
    let (number, text) = (vm.number(vm.arg(args, 1))?, vm.unbox(vm.arg(args, 2)));
    let object = vm.create_with(vm.class_of(vm.arg(args, 0)), Payload::Boxed(text))?.into();
    let number = vm.new_number(number);
    vm.initialize_attribute(object, "number", number);
    Ok(object)
}

const fn function(name: &'static str, run: fn(&mut Vm, Args) -> Result<Value>) -> Builtin {
    unary(name, run).or_method()
}
