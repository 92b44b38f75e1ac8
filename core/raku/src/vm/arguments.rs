//! The arguments of a call, which live on the stack.

use super::{Result, Site, Vm};
use crate::heap::{Capture, Payload, Value};
use crate::metamodel::ty;
use crate::symbol::Symbol;
use alloc::{boxed::Box, rc::Rc, vec::Vec};
use session::collections::id;

id!(
    /// An interned list of the names of named arguments.
    NamesId
);

impl NamesId {
    pub const NONE: Self = Self(0);
}

/// Positional arguments from `base` on, then one value for each of `names`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Args {
    pub base: u32,
    pub count: u32,
    pub names: NamesId,
}

/// How one written argument goes into a capture.
#[derive(Clone, Copy)]
pub(crate) enum ArgumentKind {
    Positional,
    Named(Symbol),
    /// `|$x`.
    Flattened,
}

impl Args {
    pub(super) const fn positional(base: u32, count: u32) -> Self {
        Self { base, count, names: NamesId::NONE }
    }
}

impl Vm<'_> {
    pub fn intern_names(&mut self, names: &[Symbol]) -> NamesId {
        if let Some(&known) = self.program.names_ids.get(names) {
            return known;
        }
        let names: Rc<[Symbol]> = names.into();
        let id = self.program.name_lists.push(names.clone());
        self.program.names_ids.insert(names, id);
        id
    }

    #[inline]
    pub fn names(&self, names: NamesId) -> &[Symbol] {
        self.program.name_lists.row(names)
    }

    /// The positional argument at `index`, in its container if it came in one. Absent if not passed.
    #[inline]
    pub fn raw_arg(&self, args: Args, index: u32) -> Value {
        if index < args.count { self.stack[(args.base + index) as usize] } else { Value::Absent }
    }

    /// The value of the positional argument at `index`. A method's invocant is at 0.
    #[inline]
    pub fn arg(&self, args: Args, index: u32) -> Value {
        if index < args.count {
            *self.heap.held(&self.stack[(args.base + index) as usize])
        } else {
            Value::Absent
        }
    }

    pub fn optional_arg(&self, args: Args, index: u32) -> Option<Value> {
        (index < args.count).then(|| self.arg(args, index))
    }

    /// The positional arguments from `first` on, in their containers.
    pub fn args_from(&self, args: Args, first: u32) -> Vec<Value> {
        (*self.stack)[(args.base + first.min(args.count)) as usize..(args.base + args.count) as usize]
            .to_vec()
    }

    /// A named argument, in its container. The last of several wins.
    #[inline]
    pub fn raw_named(&self, args: Args, name: Symbol) -> Option<Value> {
        let mut names = &**self.program.name_lists.row(args.names);
        while let [earlier @ .., last] = names {
            if *last == name {
                return Some(self.stack[(args.base + args.count) as usize + earlier.len()]);
            }
            names = earlier;
        }
        None
    }

    pub fn named(&self, args: Args, name: &str) -> Option<Value> {
        Some(self.decont(self.raw_named(args, self.symbols.find(name)?)?))
    }

    /// The truth of a named argument, or `default` if it was not passed.
    pub fn flag(&mut self, args: Args, name: &str, default: bool) -> Result<bool> {
        self.named(args, name).map_or(Ok(default), |value| self.truth(value))
    }

    /// A copy of the arguments, without the first `skip` positional ones.
    pub fn capture_of(&self, args: Args, skip: u32) -> Capture {
        let values = &(*self.stack)[(args.base + args.count) as usize..];
        let named = self.names(args.names).iter().copied().zip(values.iter().copied()).collect();
        Capture { positional: self.args_from(args, skip), named }
    }

    pub fn new_capture(&mut self, capture: Capture) -> Value {
        self.heap.allocate(ty::CAPTURE, Payload::Capture(Box::new(capture))).into()
    }

    /// The parts of any value, as `.Capture` gives them.
    pub fn parts_of(&mut self, value: Value) -> Result<Capture> {
        let mut value = self.fetch(value)?;
        if !matches!(self.payload(value), Payload::Capture(_)) {
            value = self.call_method(value, "Capture", &[])?;
        }
        match self.payload(value) {
            Payload::Capture(capture) => Ok(Capture::clone(capture)),
            _ => Err(self.expected("Capture", value)),
        }
    }

    pub fn push_args(&mut self, values: &[Value]) -> Args {
        let args = Args::positional(self.stack.len() as u32, values.len() as u32);
        self.stack.push_all(values);
        args
    }

    /// Pushes `leading`, then the contents of `capture`.
    pub fn push_capture(&mut self, leading: &[Value], capture: &Capture) -> Args {
        let mut args = self.push_args(leading);
        args.count += capture.positional.len() as u32;
        self.stack.push_all(&capture.positional);
        if !capture.named.is_empty() {
            capture.named.iter().for_each(|&(_, value)| self.push(value));
            args.names = self.intern_names(&capture.named.iter().map(|(name, _)| *name).collect::<Vec<_>>());
        }
        args
    }

    /// Pushes a second copy of `args`.
    pub fn repeat_args(&mut self, args: Args) -> Args {
        let base = self.stack.len() as u32;
        for index in args.base as usize..self.args_end(args) {
            self.stack.push(self.stack[index]);
        }
        Args { base, ..args }
    }

    pub(super) fn args_end(&self, args: Args) -> usize {
        (args.base + args.count) as usize + self.names(args.names).len()
    }

    /// Adds a positional argument to `args`, which are on top of the stack.
    pub fn insert_arg(&mut self, args: Args, index: u32, value: Value) -> Args {
        self.stack.insert((args.base + index) as usize, value);
        Args { count: args.count + 1, ..args }
    }

    /// Takes a positional argument out of `args`, which are on top of the stack.
    pub fn remove_arg(&mut self, args: Args, index: u32) -> (Value, Args) {
        (self.stack.remove((args.base + index) as usize), Args { count: args.count - 1, ..args })
    }

    /// The arguments that a call instruction has on top of the stack.
    #[inline(always)]
    pub(super) fn site_args(&mut self, site: Site) -> Result<Args> {
        if site.positional == Site::CAPTURE.positional {
            return self.spread_capture();
        }
        let base = (self.stack.len() - self.names(site.names).len()) as u32 - site.positional;
        Ok(Args { base, count: site.positional, names: site.names })
    }

    fn spread_capture(&mut self) -> Result<Args> {
        let capture = self.pop();
        let capture = self.parts_of(capture)?;
        Ok(self.push_capture(&[], &capture))
    }

    pub(super) fn gather_arguments(&mut self, kinds: &[ArgumentKind]) -> Result<Capture> {
        let values = self.pop_many(kinds.len() as u32);
        let mut capture = Capture::default();
        for (kind, value) in kinds.iter().zip(values) {
            match *kind {
                ArgumentKind::Positional => capture.positional.push(value),
                ArgumentKind::Named(name) => capture.named.push((name, value)),
                ArgumentKind::Flattened => self.flatten_into(&mut capture, value)?,
            }
        }
        Ok(capture)
    }

    fn flatten_into(&mut self, capture: &mut Capture, value: Value) -> Result<()> {
        let value = self.fetch(value)?;
        let entries = match self.payload(value) {
            Payload::Capture(inner) => {
                capture.positional.extend(&inner.positional);
                capture.named.extend(&inner.named);
                return Ok(());
            }
            Payload::Pair { key, value } => alloc::vec![(*key, *value)],
            Payload::Hash(hash) => hash.entries.values().map(|entry| (entry.key, entry.value)).collect(),
            _ => {
                capture.positional.extend(self.items(value)?);
                return Ok(());
            }
        };
        for (key, value) in entries {
            let key = self.text(key)?;
            capture.named.push((self.intern(&key), value));
        }
        Ok(())
    }
}
