//! Between values and Rust's own types.

use super::{Result, Vm};
use crate::heap::{Payload, Value};
use crate::number::Number;
use crate::text;
use crate::{heap::SHARED_FROM, text::Graphemes};
use alloc::boxed::Box;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::{String, ToString};
use metamodel::{Symbol, ty};
use session::BYTES_PER_FUEL;
use trace::TypeId;

/// How much of a string a message or an event shows.
const SHOWN_CHARACTERS: usize = 40;

/// How much of a value's `.raku` Rakudo's type check errors show.
const DESCRIBED_CHARACTERS: usize = 23;

impl Vm<'_> {
    /// The type of a value, or of what its `Scalar` holds.
    #[inline]
    pub fn class_of(&self, value: Value) -> TypeId {
        self.heap.class_of(self.heap.held(&value))
    }

    /// The payload of a value, or of what its `Scalar` holds.
    #[inline]
    pub fn payload(&self, value: Value) -> &Payload {
        match *self.heap.held(&value) {
            Value::Object(object) | Value::Str(object) => &self.heap.object(object).payload,
            _ => const { &Payload::None },
        }
    }

    /// The plain number or string inside an enum value, a mixin or a subclass; else the value itself.
    pub fn unbox(&self, value: Value) -> Value {
        if let Payload::Boxed(inner) = self.payload(value) { *inner } else { self.decont(value) }
    }

    pub fn type_name(&self, value: Value) -> Rc<str> {
        self.types[self.class_of(value)].name().clone()
    }

    pub fn new_str(&mut self, text: &str) -> Value {
        let text = self.normalized(text).map_or_else(|| text.into(), Rc::from);
        self.shared_str(text)
    }

    /// Raku's strings are in normal form C. Nothing, if `text` is already.
    #[inline]
    pub fn normalized(&mut self, text: &str) -> Option<String> {
        if text::is_surely_normal(text) {
            return None;
        }
        match self.setting.extras {
            Some(extras) => (extras.normalize)(text),
            None => {
                self.setting.was_too_small = true;
                None
            }
        }
    }

    /// `first` and then `rest`. Takes the time of `rest` alone if `first` was made in the same way.
    pub fn joined_str(&mut self, first: Value, rest: &str) -> Result<Value> {
        if let Payload::Str(text) = self.payload(self.unbox(first))
            && text.len() >= SHARED_FROM
            && text::is_surely_normal(rest)
        {
            let (length, (joined, copied)) = (text.len() + rest.len(), text.followed_by(rest));
            self.check_room(length)?;
            let object = self.heap.allocate_bare(ty::STR);
            self.heap[object].payload = Payload::Str(joined);
            self.heap.grew(copied);
            return self.spend(copied / BYTES_PER_FUEL).map(|()| Value::Str(object));
        }
        let first = self.text(self.unbox(first))?;
        self.reserve(first.len() + rest.len())?;
        Ok(self.new_str(&[&first, rest].concat()))
    }

    /// A text with its positions, which are kept for the long texts last asked about.
    pub fn graphemes(&mut self, text: Rc<str>) -> Rc<Graphemes<Rc<str>>> {
        if let Some(known) = self.recent_texts.iter().flatten().find(|known| Rc::ptr_eq(known.text(), &text))
        {
            return known.clone();
        }
        let graphemes = Rc::new(Graphemes::new(text));
        if graphemes.text().len() >= SHARED_FROM {
            self.recent_texts.rotate_right(1);
            self.recent_texts[0] = Some(graphemes.clone());
        }
        graphemes
    }

    pub fn shared_str(&mut self, text: Rc<str>) -> Value {
        Value::Str(self.heap.allocate(ty::STR, Payload::Str(text.into())))
    }

    pub fn symbol_str(&mut self, symbol: Symbol) -> Value {
        self.shared_str(self.symbols[symbol].clone())
    }

    /// The text of a string or of anything that boxes one. Runs no code.
    pub fn as_text(&self, value: Value) -> Option<Rc<str>> {
        if let Payload::Str(text) = self.payload(self.unbox(value)) { Some(Rc::clone(text)) } else { None }
    }

    /// What `.Str` gives.
    pub fn text(&mut self, value: Value) -> Result<Rc<str>> {
        match self.fetch(value)? {
            Value::Int(number) => Ok(number.to_string().into()),
            // The warning about an undefined value names its container.
            Value::Type(_) => self.text_by_method(value, "Str"),
            other => self.text_by_method(other, "Str"),
        }
    }

    /// What `.gist` gives.
    pub fn gist(&mut self, value: Value) -> Result<Rc<str>> {
        self.text_by_method(self.decont(value), "gist")
    }

    /// What `.raku` gives.
    pub fn raku(&mut self, value: Value) -> Result<Rc<str>> {
        let source = self.call_method(value, "raku", &[])?;
        self.text(source)
    }

    fn text_by_method(&mut self, value: Value, method: &str) -> Result<Rc<str>> {
        let result = if let Value::Str(_) = value { value } else { self.call_method(value, method, &[])? };
        match self.as_text(result) {
            // Whoever asks for a text is about to read it.
            Some(text) => self.spend(text.len() / BYTES_PER_FUEL).map(|()| text),
            None if matches!(self.payload(result), Payload::Junction { .. }) => {
                Err(self.not_supported("a junction in place of one string"))
            }
            None => self.nested(|vm| vm.text(result)),
        }
    }

    pub fn symbol_of(&mut self, value: Value) -> Result<Symbol> {
        let text = self.text(value)?;
        if text.len() > session::limits::LONGEST_NAME {
            return Err(self.past(session::Limit::Name));
        }
        self.spend(text.len() / BYTES_PER_FUEL)?;
        Ok(self.intern(&text))
    }

    pub fn new_number(&mut self, number: Number) -> Value {
        let class = match number {
            Number::Int(small) => return Value::Int(small),
            Number::Num(float) => return Value::Num(float),
            Number::Big(_) => ty::INT,
            Number::Rat(ref ratio) if ratio.fat => ty::FAT_RAT,
            Number::Rat(_) => ty::RAT,
        };
        self.heap.allocate(class, Payload::Number(Box::new(number))).into()
    }

    /// The number that a value is or boxes. Runs no code.
    pub fn as_number(&self, value: Value) -> Option<Number> {
        match self.unbox(value) {
            Value::Int(small) => Some(Number::Int(small)),
            Value::Bool(truth) => Some(Number::Int(truth.into())),
            Value::Num(float) => Some(Number::Num(float)),
            // An allomorph boxes its text, and has a plain number as its first attribute after those of a `Rat`.
            Value::Str(_) => {
                let object = &self.heap[self.decont(value).as_object()?];
                let is_allomorph = self.types.inherits(object.class, ty::ALLOMORPH);
                let slot = if self.types.inherits(object.class, ty::RAT) { 2 } else { 0 };
                self.as_number(*object.slots.get(slot).filter(|_| is_allomorph)?)
            }
            other => {
                if let Payload::Number(number) = self.payload(other) {
                    Some(Number::clone(number))
                } else {
                    None
                }
            }
        }
    }

    /// What `.Numeric` gives.
    pub fn number(&mut self, value: Value) -> Result<Number> {
        if let Some(number) = self.as_number(value) {
            return Ok(number);
        }
        if value.is_concrete() && self.is_type(value, ty::RATIONAL)? {
            let parts =
                [self.call_method(value, "numerator", &[])?, self.call_method(value, "denominator", &[])?];
            let quotient = self.call_setting("infix:</>", &parts)?;
            return self.nested(|vm| vm.number(quotient));
        }
        if matches!(self.payload(value), Payload::Junction { .. }) {
            return Err(self.not_supported("a junction in place of one number"));
        }
        let numeric = self.call_method(value, "Numeric", &[])?;
        let numeric = if self.decont(numeric) == self.decont(value) {
            self.call_method(value, "Bridge", &[])?
        } else {
            numeric
        };
        self.nested(|vm| vm.number(numeric))
    }

    /// What `.Int` gives, which must fit in 64 bits.
    pub fn int(&mut self, value: Value) -> Result<i64> {
        let whole =
            if let Value::Int(_) = self.decont(value) { value } else { self.call_method(value, "Int", &[])? };
        match self.number(whole)? {
            Number::Int(small) => Ok(small),
            _ => Err(self.die("Cannot unbox a big integer into a native integer")),
        }
    }

    /// What `.Bool` gives.
    #[inline]
    pub fn truth(&mut self, value: Value) -> Result<bool> {
        match self.decont(value) {
            Value::Bool(truth) => Ok(truth),
            Value::Int(number) => Ok(number != 0),
            other => self.truth_by_method(other, "Bool"),
        }
    }

    /// What `.defined` gives.
    pub fn is_defined(&mut self, value: Value) -> Result<bool> {
        match self.decont(value) {
            Value::Bool(_) | Value::Int(_) | Value::Num(_) | Value::Str(_) => Ok(true),
            Value::NIL | Value::ANY | Value::Absent => Ok(false),
            other => self.truth_by_method(other, "defined"),
        }
    }

    fn truth_by_method(&mut self, value: Value, method: &str) -> Result<bool> {
        if let (Value::Str(_), Payload::Str(text)) = (value, self.payload(value)) {
            return Ok(!text.is_empty());
        }
        match (self.payload(value), method) {
            (Payload::Match(cursor), "Bool") => return Ok(cursor.is_match()),
            (Payload::Hash(hash), "Bool") if self.class_of(value) == ty::HASH && !self.inquiry.open => {
                return Ok(!hash.entries.is_empty());
            }
            _ => {}
        }
        // A generic has no methods at all, and the language's own objects have only those of `Mu`.
        if matches!(value, Value::Type(class) if self.types[class].is_generic()) {
            return Ok(false);
        }
        let answer = self.call_method(value, method, &[])?;
        match self.unbox(answer) {
            Value::Bool(truth) => Ok(truth),
            _ => self.nested(|vm| vm.truth(answer)),
        }
    }

    /// Whether `matcher` accepts `topic`.
    pub fn smartmatch(&mut self, topic: Value, matcher: Value) -> Result<bool> {
        let verdict = match self.as_code(matcher).and_then(|code| self.code(code).signature) {
            Some(signature)
                if self.program.signatures[signature].count == 1 && self.class_of(matcher) != ty::REGEX =>
            {
                self.call(matcher, &[topic])?
            }
            _ => self.call_method(matcher, "ACCEPTS", &[topic])?,
        };
        self.truth(verdict)
    }

    /// The same object, or equal plain numbers or strings. Runs no code.
    pub fn same_value(&self, first: Value, second: Value) -> bool {
        self.decont(first) == self.decont(second)
            || match (self.payload(first), self.payload(second)) {
                (Payload::Str(first), Payload::Str(second)) => **first == **second,
                (Payload::Number(first), Payload::Number(second)) => first == second,
                _ => false,
            }
    }

    /// A short form of a value that looks like source. Runs no code.
    pub fn show(&self, value: Value) -> String {
        self.show_within(value, 2)
    }

    fn show_within(&self, value: Value, depth: u32) -> String {
        let value = self.decont(value);
        let name = self.type_name(value);
        if let Some(key) = self.enum_key(value) {
            return format!("{name}::{key}");
        }
        match (value, self.payload(self.unbox(value)), self.as_number(value)) {
            (Value::Type(_) | Value::Absent, ..) => name.to_string(),
            (_, Payload::Str(text), _) => match text.char_indices().nth(SHOWN_CHARACTERS) {
                Some((end, _)) => text::quote(&text[..end]) + "...",
                None => text::quote(text),
            },

            (_, _, Some(number)) if number.heap_bytes() < SHOWN_CHARACTERS * 4 => {
                let text = number.to_string();
                // As it is written, so that it shows its type.
                match number {
                    Number::Num(float) if float.is_finite() && !text.contains('e') => text + "e0",
                    Number::Rat(_) if !text.contains(['.', '/']) => text + ".0",
                    _ => text,
                }
            }
            (_, Payload::Code(code), _) if code.name != Symbol::EMPTY => {
                format!("&{}", self.symbols[code.name])
            }
            (_, Payload::Code(_), _) => "{ ... }".into(),
            (_, Payload::List(list), _) if depth > 0 => {
                let shown = list.items.iter().take(4).map(|&item| self.show_within(item, depth - 1));
                let more = (list.items.len() > 4 || list.producer.is_some()).then(|| "...".into());
                let items = shown.chain(more).collect::<alloc::vec::Vec<_>>().join(", ");
                if list.descriptor.is_some() { format!("[{items}]") } else { format!("({items})") }
            }
            (Value::Object(object), Payload::None, _) if self.heap[object].slots.is_empty() => {
                format!("{name}.new")
            }
            _ => format!("{name}.new(...)"),
        }
    }

    /// A value's type and the start of its `.raku`, for messages: `Str ("a")`.
    pub fn describe(&mut self, value: Value) -> Result<String> {
        let name = self.type_name(value);
        let is_long = self
            .as_list(value)
            .is_some_and(|list| list.producer.is_some() || list.items.len() > SHOWN_CHARACTERS);
        let source = match (!is_long).then(|| self.raku(value)) {
            Some(Ok(source)) => source.to_string(),
            Some(Err(signal)) if signal.is_limit() => return Err(signal),
            _ => self.show(value),
        };
        if source.chars().count() <= DESCRIBED_CHARACTERS {
            return Ok(format!("{name} ({source})"));
        }
        Ok(format!("{name} ({}...)", source.chars().take(DESCRIBED_CHARACTERS - 3).collect::<String>()))
    }
}
