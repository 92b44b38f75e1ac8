//! What Unicode says of characters, and text as bytes.

use super::{strings::subject, unary};
use crate::heap::Value;
use crate::text::{Graphemes, unicode};
use crate::vm::{Args, Builtin, Result, Vm};
use alloc::{
    string::{String, ToString},
    vec::Vec,
};
use unicode_normalization::UnicodeNormalization;

pub(super) const ROUTINES: &[Builtin] = &[
    unary("__character-name", |vm, args| {
        let name = character(vm, args)?.and_then(unicode_names2::name).map(|name| name.to_string());
        Ok(name.map_or(Value::NIL, |name| vm.new_str(&name)))
    }),
    unary("__character-named", |vm, args| {
        Ok(unicode::character_named(&subject(vm, args)?).map_or(Value::NIL, code_point))
    }),
    unary("__category", |vm, args| {
        character(vm, args).map(|it| vm.new_str(it.map_or("Cs", unicode::category)))
    }),
    Builtin::new("__has-property", 2..=2, |vm, args| {
        let (character, property) =
            (character(vm, args)?, unicode::Property::named(&vm.text(vm.arg(args, 1))?));
        Ok(property.map_or(Value::NIL, |property| character.is_some_and(|it| property.holds_for(it)).into()))
    }),
    Builtin::new("__normal-form", 2..=2, normal_form),
    unary("__without-marks", |vm, args| {
        let text = Graphemes::new(subject(vm, args)?);
        Ok(vm.new_str(&String::from_iter(
            (0..text.len()).map(|index| unicode::base(text.slice(index, index + 1))),
        )))
    }),
    unary("__from-codes", from_codes).eager(),
    unary("__utf8", |vm, args| {
        subject(vm, args).and_then(|text| integers(vm, text.bytes().map(i64::from).collect()))
    }),
    unary("__from-utf8", |vm, args| {
        let bytes = numbers(vm, args)?.into_iter().map(|byte| byte as u8).collect();
        Ok(String::from_utf8(bytes).map_or(Value::NIL, |text| vm.new_str(&text)))
    })
    .eager(),
    unary("__sha1", |vm, args| {
        subject(vm, args)
            .map(|text| vm.new_str(&sha1_smol::Sha1::from(&*text).digest().to_string().to_uppercase()))
    }),
];

fn code_point(character: char) -> Value {
    Value::Int(u32::from(character).into())
}

fn character(vm: &mut Vm, args: Args) -> Result<Option<char>> {
    Ok(u32::try_from(vm.int(vm.arg(args, 0))?).ok().and_then(char::from_u32))
}

fn integers(vm: &mut Vm, numbers: Vec<i64>) -> Result<Value> {
    vm.reserve(numbers.len() * size_of::<Value>())?;
    Ok(vm.new_list(numbers.into_iter().map(Value::Int).collect()))
}

fn numbers(vm: &mut Vm, args: Args) -> Result<Vec<i64>> {
    vm.items(vm.arg(args, 0))?.into_iter().map(|item| vm.int(item)).collect()
}

/// Takes a text and the name of a form, and gives code points.
fn normal_form(vm: &mut Vm, args: Args) -> Result<Value> {
    let text = subject(vm, args)?;
    let characters: String = match &*vm.text(vm.arg(args, 1))? {
        "NFD" => text.nfd().collect(),
        "NFKC" => text.nfkc().collect(),
        "NFKD" => text.nfkd().collect(),
        _ => text.nfc().collect(),
    };
    integers(vm, characters.chars().map(|it| u32::from(it).into()).collect())
}

fn from_codes(vm: &mut Vm, args: Args) -> Result<Value> {
    let text: Option<String> =
        numbers(vm, args)?.into_iter().map(|code| char::from_u32(u32::try_from(code).ok()?)).collect();
    text.map(|text| vm.new_str(&text)).ok_or_else(|| vm.die("Invalid code point in a string"))
}
