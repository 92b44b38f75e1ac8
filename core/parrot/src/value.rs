//! What a register holds.

use alloc::rc::Rc;
use session::arena::Handle;

pub(super) type Text = Rc<str>;

/// The null PMC, which is the first in the heap. The program's Subs follow it, in order.
pub(super) const NULL: Handle = Handle(0);

pub(super) fn sub_pmc(index: usize) -> Handle {
    Handle(index as u32 + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Int,
    Str,
    Pmc,
}

#[derive(Clone)]
pub(super) enum Value {
    Int(i64),
    /// A string may be null. All but `isnull` take that for the empty one.
    Str(Option<Text>),
    Pmc(Handle),
}

/// The result of a vtable entry that has none.
pub(super) const VOID: Value = Value::Int(0);

impl Kind {
    pub fn null(self) -> Value {
        match self {
            Self::Int => Value::Int(0),
            Self::Str => Value::Str(None),
            Self::Pmc => Value::Pmc(NULL),
        }
    }
}

// The compiler has checked each operand's kind, so these accessors never need their fallbacks.
impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Int(_) => Kind::Int,
            Self::Str(_) => Kind::Str,
            Self::Pmc(_) => Kind::Pmc,
        }
    }

    pub fn int(&self) -> i64 {
        if let Self::Int(number) = *self { number } else { 0 }
    }

    pub fn str(&self) -> &str {
        if let Self::Str(Some(text)) = self { text } else { "" }
    }

    pub fn text(&self) -> Text {
        if let Self::Str(Some(text)) = self { text.clone() } else { Text::default() }
    }

    pub fn pmc(&self) -> Handle {
        if let Self::Pmc(pmc) = *self { pmc } else { NULL }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Str(None) | Self::Pmc(NULL))
    }

    /// Its share of the memory that a string takes.
    pub fn owned_bytes(&self) -> usize {
        if let Self::Str(Some(text)) = self { shared_bytes(text) } else { 0 }
    }
}

pub(super) fn shared_bytes(text: &Text) -> usize {
    text.len().div_ceil(Rc::strong_count(text))
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Int(truth.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Str(Some(text))
    }
}

impl From<Handle> for Value {
    fn from(pmc: Handle) -> Self {
        Self::Pmc(pmc)
    }
}

pub(super) fn is_true(text: &str) -> bool {
    !matches!(text, "" | "0")
}

/// The integer that `text` starts with, or 0. There is none if it is too large.
pub(super) fn leading_integer(text: &str) -> Option<i64> {
    let text = text.trim_start_matches(' ');
    let sign = usize::from(text.starts_with(['-', '+']));
    match text.bytes().skip(sign).take_while(u8::is_ascii_digit).count() {
        0 => Some(0),
        digits => text[..sign + digits].parse().ok(),
    }
}
