use super::{Bitwise, Digits, Number, NumberError, Operation, Operation::*, Rounding};
use alloc::string::{String, ToString};

fn number(text: &str) -> Number {
    Number::parse(text, 1 << 20).unwrap().unwrap()
}

fn calculate(left: &str, operation: Operation, right: &str) -> Result<String, NumberError> {
    number(left).apply(operation, &number(right), 1000).map(|result| result.to_source())
}

#[test]
fn literals_print_as_rakudo_prints_them() {
    for (literal, text, source) in [
        ("1_000", "1000", "1000"),
        ("-0xFF", "-255", "-255"),
        (":16<F.8>", "15.5", "15.5"),
        ("٤٢", "42", "42"),
        ("2/3", "0.666667", "<2/3>"),
        ("4/2", "2", "2.0"),
        ("1/1024", "0.000977", "0.0009765625"),
        ("1e3", "1000", "1000e0"),
        ("1e15", "1e+15", "1e+15"),
        ("1.5e-7", "1.5e-07", "1.5e-07"),
        ("-Inf", "-Inf", "-Inf"),
    ] {
        assert_eq!((&*number(literal).to_string(), &*number(literal).to_source()), (text, source));
    }
}

#[test]
fn malformed_numbers_say_where() {
    for (text, position) in [("1__0", 1), ("abc", 0), ("1.", 2), ("1e", 2), (" 12x", 3), (":2<12>", 4)] {
        assert_eq!(Number::parse(text, 1000).unwrap().unwrap_err().position, position, "{text}");
    }
    assert_eq!(Number::parse_small(" "), None);
}

#[test]
fn results_have_rakus_types() {
    for (left, operation, right, result) in [
        ("9223372036854775807", Add, "1", "9223372036854775808"),
        ("-9223372036854775808", IntegerDivide, "-1", "9223372036854775808"),
        ("0.1", Add, "0.2", "0.3"),
        ("-7", IntegerDivide, "2", "-4"),
        ("-7", Modulo, "3", "2"),
        ("5.5", Modulo, "2", "1.5"),
        ("1", Divide, "0", "<1/0>"),
        ("-2", Power, "-3", "-0.125"),
        ("2", Power, "-64", "5.421010862427522e-20"),
        ("-1", Power, "100000000000000000001", "-1"),
        ("0.5", Multiply, "2e0", "1e0"),
    ] {
        assert_eq!(calculate(left, operation, right).as_deref(), Ok(result));
    }
    assert_eq!(number("9223372036854775808").apply(Subtract, &number("1"), 100), Ok(Number::Int(i64::MAX)));
}

#[test]
fn impossible_results_are_refused() {
    assert_eq!(calculate("1", Modulo, "0"), Err(NumberError::DivideByZero));
    assert_eq!(calculate("1e0", Divide, "0"), Err(NumberError::DivideByZero));
    assert_eq!(calculate("3", Power, "999"), Err(NumberError::TooLarge));
    assert_eq!(number("1").bitwise(Bitwise::ShiftLeft, &number("2000"), 1000), Err(NumberError::TooLarge));
    assert_eq!(number("Inf").round(Rounding::Floor), Err(NumberError::NotFinite));
}

#[test]
fn rounding_bases_and_primes() {
    assert_eq!(number("-2.5").round(Rounding::Nearest), Ok(Number::Int(-2)));
    assert_eq!(number("3.14159265358979e0").to_rational(1e-6, false), number("355/113"));
    assert_eq!(number("-255.5e0").in_base(16, Digits::Exactly(2)).as_deref(), Ok("-FF.80"));
    assert_eq!(number("2305843009213693951").is_prime(), Ok(true));
    assert_eq!(number("3215031751").is_prime(), Ok(false));
}

#[test]
fn a_float_is_read_as_the_standard_library_reads_it() {
    let digits =
        ["0", "1", "2.4703282292062327", "2.4703282292062328", "2.2250738585072011", "9007199254740993"];
    for digits in
        digits.into_iter().chain(["1.7976931348623158", "1.7976931348623159", "0.000123456789012345678"])
    {
        for exponent in (-345..=330).chain([-99_999_999_999, 99_999_999_999_i64]) {
            let text = alloc::format!("{digits}e{exponent}");
            assert_eq!(number(&text).to_f64(), text.parse::<f64>().unwrap(), "{text}");
        }
    }
}
