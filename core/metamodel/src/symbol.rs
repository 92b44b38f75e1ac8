//! Interned names.

use alloc::rc::Rc;
use session::collections::{IndexSet, id};

id!(
    /// A name that is cheap to copy and compare.
    Symbol
);

impl Symbol {
    pub const EMPTY: Self = Self(0);
    pub const ACCEPTS: Self = Self(1);
    pub const BLESS: Self = Self(2);
    pub const BUILDALL: Self = Self(3);
    pub const SINK: Self = Self(4);
    pub const STORE: Self = Self(5);
    pub const STRINGY: Self = Self(6);
    pub const HIDES: Self = Self(7);
    pub const BOOL: Self = Self(8);
}

/// The text of each constant of [`Symbol`], in order.
const CONSTANTS: [&str; 9] =
    ["", "ACCEPTS", "bless", "BUILDALL", "sink", "STORE", "Stringy", "hides", "Bool"];

pub struct Symbols {
    names: IndexSet<Rc<str>>,
    /// Symbols are never freed, and a program can make any number, of any length.
    bytes: usize,
}

impl Default for Symbols {
    fn default() -> Self {
        let mut symbols = Self { names: IndexSet::default(), bytes: 0 };
        for text in CONSTANTS {
            symbols.intern(text);
        }
        symbols
    }
}

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| {
            self.bytes += 64 + text.len();
            Symbol(self.names.insert_full(text.into()).0 as u32)
        })
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.names.get_index_of(text).map(|index| Symbol(index as u32))
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl core::ops::Index<Symbol> for Symbols {
    type Output = Rc<str>;

    fn index(&self, symbol: Symbol) -> &Rc<str> {
        &self.names[symbol.0 as usize]
    }
}
