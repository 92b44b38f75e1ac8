//! The entries of a vtable.

use crate::names::{VTABLE_ENTRIES, is_among};
use crate::value::{Kind, Value};
use alloc::{format, string::String};

/// A family of entries. The kinds of the arguments and of the result choose one: see [`Entry::name`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Entry {
    Get,
    GetBool,
    Set,
    Assign,
    Step(i8),
    Math(Math),
    InPlace(Math),
    Concatenate,
    Append,
    IsEqual,
    Cmp,
    Elements,
    GetIter,
    Push,
    Unshift,
    Pop,
    Shift,
    GetKeyed,
    SetKeyed,
    Exists,
    Delete,
    Clone,
    Name,
    GetClass,
    Instantiate,
    FindMethod,
    /// `find_method` again. The trace leaves it out when all that it finds is a native method to call.
    FindMethodToCall,
    FindClassMethod,
    Isa,
    Does,
    GetAttribute,
    SetAttribute,
    AddAttribute,
    AddMethod,
    AddParent,
    AddRole,
    Inspect,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Math {
    Add,
    Subtract,
    Multiply,
}

impl Math {
    /// The result, wrapped around, and whether it overflowed.
    pub fn apply(self, left: i64, right: i64) -> (i64, bool) {
        match self {
            Self::Add => left.overflowing_add(right),
            Self::Subtract => left.overflowing_sub(right),
            Self::Multiply => left.overflowing_mul(right),
        }
    }
}

impl Entry {
    /// Parrot's name for it, such as `set_string_keyed_int`.
    pub fn name(self, arguments: &[Value], result: Kind) -> String {
        let [first, last] = [arguments.first(), arguments.last()].map(|it| it.map_or(Kind::Pmc, Value::kind));
        let of = |kind| ["integer", "string", "pmc"][kind as usize];
        let by = ["_int", "_str", ""][first as usize];
        let keyed = if first == Kind::Int { "_keyed_int" } else { "_keyed" };
        let native = if first == Kind::Pmc { "" } else { "_native" };
        let math = |math| ["add", "subtract", "multiply"][math as usize];
        let attribute = if first == Kind::Str { "_attr_str" } else { "_attr_keyed" };
        let with_pmc = if first == Kind::Pmc { "_pmc" } else { "" };
        let only = |name| [name, "", ""];
        let parts = match self {
            Self::Get => ["get_", of(result), ""],
            Self::GetBool => only("get_bool"),
            Self::Set => ["set_", of(last), native],
            Self::Assign => ["assign_", of(last), native],
            Self::Step(step) => only(if step > 0 { "increment" } else { "decrement" }),
            Self::Math(op) => [math(op), by, ""],
            Self::InPlace(op) => ["i_", math(op), by],
            Self::Concatenate => ["concatenate", by, ""],
            Self::Append => ["i_concatenate", by, ""],
            Self::IsEqual => only("is_equal"),
            Self::Cmp => only("cmp"),
            Self::Elements => only("elements"),
            Self::GetIter => only("get_iter"),
            Self::Push => ["push_", of(last), ""],
            Self::Unshift => ["unshift_", of(last), ""],
            Self::Pop => ["pop_", of(result), ""],
            Self::Shift => ["shift_", of(result), ""],
            Self::GetKeyed => ["get_", of(result), keyed],
            Self::SetKeyed => ["set_", of(last), keyed],
            Self::Exists => ["exists", keyed, ""],
            Self::Delete => ["delete", keyed, ""],
            Self::Clone => only("clone"),
            Self::Name => only("name"),
            Self::GetClass => only("get_class"),
            Self::Instantiate => only("instantiate"),
            Self::FindMethod | Self::FindMethodToCall => only("find_method"),
            Self::FindClassMethod => only("find_class_method"),
            Self::Isa => ["isa", with_pmc, ""],
            Self::Does => ["does", with_pmc, ""],
            Self::GetAttribute => ["get", attribute, ""],
            Self::SetAttribute => ["set", attribute, ""],
            Self::AddAttribute => only("add_attribute"),
            Self::AddMethod => only("add_method"),
            Self::AddParent => only("add_parent"),
            Self::AddRole => only("add_role"),
            Self::Inspect => only("inspect_str"),
        };
        parts.concat()
    }

    pub fn is_keyed(self) -> bool {
        matches!(self, Self::GetKeyed | Self::SetKeyed | Self::Exists | Self::Delete)
    }
}

pub(crate) enum Overriding {
    Allowed,
    NotSupported(String),
    NoSuchEntry,
}

/// Whether a program may override `entry`. It may not where the override would be missed here.
pub(crate) fn overriding(entry: &str) -> Overriding {
    const HONOURED: &str = "init find_method find_class_method get_string get_integer get_bool elements \
        get_iter increment decrement is_equal cmp set_integer_native set_string_native assign_pmc";
    const FAMILIES: [&str; 10] = [
        "push_",
        "pop_",
        "shift_",
        "unshift_",
        "add",
        "subtract",
        "multiply",
        "i_add",
        "i_subtract",
        "i_multiply",
    ];
    let is_real = is_among(VTABLE_ENTRIES, entry);
    let in_family = FAMILIES.iter().filter_map(|family| entry.strip_prefix(family));
    let is_plain =
        in_family.into_iter().any(|rest| matches!(rest, "" | "_int" | "integer" | "string" | "pmc"));
    if is_among(HONOURED, entry) || is_real && is_plain {
        Overriding::Allowed
    } else if is_real {
        Overriding::NotSupported(format!("overriding the vtable entry {entry}"))
    } else {
        Overriding::NoSuchEntry
    }
}
