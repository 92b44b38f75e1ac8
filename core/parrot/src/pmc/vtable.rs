//! The one door to a PMC, and what lies behind it when a type has nothing of its own to say.

use super::builtins::{CLASS, INTEGER, PROXY};
use super::{Entry, Flavour, Pmc};
use crate::value::{Kind, NULL, Text, VOID, Value};
use crate::vm::{Result, Stop, Vm, exception, not_supported, throw};
use alloc::{format, string::String};
use session::Limit;
use session::arena::Handle;

/// One call of a vtable entry.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub pmc: Handle,
    pub entry: Entry,
    pub arguments: &'a [Value],
    pub result: Kind,
}

impl Call<'_> {
    pub fn name(&self) -> String {
        self.entry.name(self.arguments, self.result)
    }

    pub fn first(&self) -> &Value {
        self.arguments.first().unwrap_or(const { &VOID })
    }

    pub fn last(&self) -> &Value {
        self.arguments.last().unwrap_or(const { &VOID })
    }
}

impl Vm<'_, '_> {
    /// Every recursion of the engine passes through here, so this is where it is bounded.
    pub fn vtable(&mut self, pmc: Handle, entry: Entry, arguments: &[Value], result: Kind) -> Result {
        if self.depth >= self.session.limits.engine_depth {
            return Err(Limit::EngineDepth.into());
        }
        self.session.spend(1)?;
        self.depth += 1;
        let answer = self.dispatch(Call { pmc, entry, arguments, result });
        self.depth -= 1;
        answer
    }

    fn dispatch(&mut self, call: Call) -> Result {
        let answer = match &self.heap[call.pmc] {
            Pmc::Null => return self.null_entry(call),
            Pmc::Object(object) => self.object_entry(object.class, call)?,
            &Pmc::Metaobject(id) => self.metaobject_entry(id, call)?,
            _ => {
                self.note_builtin_call(call);
                match self.heap[call.pmc] {
                    Pmc::Integer(_) | Pmc::Float(_) | Pmc::String(_) => self.scalar_entry(call)?,
                    Pmc::Array(_) => self.array_entry(call)?,
                    Pmc::Hash(_) => self.hash_entry(call)?,
                    Pmc::Iterator { .. } => self.iterator_entry(call)?,
                    _ => self.other_entry(call)?,
                }
            }
        };
        answer.map_or_else(|| self.default_entry(call), Ok)
    }

    /// A copy of `call` that goes to another PMC.
    pub(super) fn forward(&mut self, call: Call, to: Handle) -> Result {
        self.vtable(to, call.entry, call.arguments, call.result)
    }

    #[inline(never)]
    fn null_entry(&mut self, call: Call) -> Result {
        match (call.entry, call.first()) {
            (Entry::Does, Value::Str(_)) => Ok(false.into()),
            (Entry::FindMethod | Entry::FindMethodToCall, name) => {
                throw!("Null PMC access in find_method('{}')", name.str())
            }
            _ => Err(self.not_implemented(NULL, &call.name())),
        }
    }

    /// Subs, keys and exceptions.
    #[inline(never)]
    fn other_entry(&mut self, call: Call) -> Result<Option<Value>> {
        let is_string = call.result == Kind::Str;
        Ok(Some(match (self.heap[call.pmc].clone(), call.entry) {
            (Pmc::Key(_), Entry::GetBool) => return Ok(None),
            (_, Entry::GetBool) => true.into(),
            (copy, Entry::Clone) => self.allocate(copy).into(),
            (Pmc::Sub(index), Entry::Get) if is_string => self.program.subs[index].name.clone().into(),
            (Pmc::Sub(index), Entry::IsEqual) => {
                matches!(self.heap[call.first().pmc()], Pmc::Sub(other) if other == index).into()
            }
            (Pmc::Key(text), Entry::Get) => self.convert(text.into(), call.result)?,
            (Pmc::Exception(text), Entry::Get) if is_string => text.into(),
            (Pmc::Exception(text), Entry::GetKeyed)
                if call.result != Kind::Int && call.first().str() == "message" =>
            {
                self.convert(text.into(), call.result)?
            }
            (Pmc::Exception(_), Entry::Set | Entry::SetKeyed)
                if call.last().kind() == Kind::Str
                    && (call.entry == Entry::Set || call.first().str() == "message") =>
            {
                self.heap[call.pmc] = Pmc::Exception(call.last().text());
                VOID
            }
            (
                Pmc::Exception(_),
                Entry::Get | Entry::Set | Entry::IsEqual | Entry::GetAttribute | Entry::SetAttribute,
            )
            | (Pmc::Exception(_), Entry::GetKeyed | Entry::SetKeyed) => {
                return not_supported("the parts of an Exception other than ['message']");
            }
            (Pmc::Sub(_), Entry::Assign | Entry::Set | Entry::Inspect) => {
                return self.unsupported_entry(call);
            }
            _ => return Ok(None),
        }))
    }

    #[inline(never)]
    fn default_entry(&mut self, call: Call) -> Result {
        let Call { pmc, entry, arguments, .. } = call;
        match entry {
            Entry::Name => Ok(self.type_name(pmc).into()),
            Entry::GetClass => self.builtin_class_of(pmc).map(Value::Pmc),
            Entry::FindMethod | Entry::FindMethodToCall => self.find_builtin_method(call).map(Value::Pmc),
            Entry::Isa | Entry::Does => self.builtin_type_check(call).map(Value::from),
            Entry::Cmp if pmc == call.first().pmc() => Ok(Value::Int(0)),
            Entry::Math(_) if arguments[0].kind() == Kind::Pmc && self.is_instance_of(pmc, INTEGER) => {
                self.arithmetic(call, true)
            }
            Entry::Math(_)
            | Entry::InPlace(_)
            | Entry::Concatenate
            | Entry::Append
            | Entry::IsEqual
            | Entry::Cmp => {
                let operand = ["I", "S", "P"][call.first().kind() as usize];
                let rest = match entry {
                    Entry::Math(_) | Entry::Concatenate => "P->P",
                    Entry::IsEqual | Entry::Cmp => "->I",
                    _ => "",
                };
                throw!(
                    "Multiple Dispatch: No suitable candidate found for '{}', with signature 'P{operand}{rest}'",
                    call.name()
                )
            }
            Entry::AddAttribute => throw!("Cannot add attribute to non-class"),
            Entry::AddParent => throw!("Only classes can be subclassed"),
            Entry::Inspect if !matches!(call.first().str(), "flags" | "mro") => {
                throw!("Unknown introspection value '{}'", call.first().str())
            }
            Entry::AddMethod | Entry::Inspect | Entry::Clone => self.unsupported_entry(call),
            _ => {
                // These entries hand the call on to a more general one, which is the one to fail.
                let general = match entry {
                    Entry::Assign => Entry::Set.name(arguments, call.result),
                    Entry::GetAttribute | Entry::SetAttribute => call.name().replace("_keyed", "_str"),
                    _ if entry.is_keyed() => call.name().replace("_keyed_int", "_keyed"),
                    _ => call.name(),
                };
                Err(self.not_implemented(pmc, &general))
            }
        }
    }

    pub(super) fn unsupported_entry<T>(&self, call: Call) -> Result<T> {
        not_supported(&format!("the vtable entry {} of {}", call.name(), self.type_name(call.pmc)))
    }

    #[cold]
    pub fn not_implemented(&self, pmc: Handle, entry: &str) -> Stop {
        let error = match &self.heap[pmc] {
            Pmc::Null => exception(format_args!("Null PMC access in {entry}()")),
            other => {
                let error =
                    exception(format_args!("{entry}() not implemented in class '{}'", self.type_name(pmc)));
                match other {
                    Pmc::Object(_) => {
                        error.with_hint(format!("give the class a sub marked :vtable('{entry}')"))
                    }
                    _ => error,
                }
            }
        };
        error.into()
    }

    /// What `typeof` gives as a string.
    pub fn type_name(&self, pmc: Handle) -> Text {
        self.metaobjects[self.type_of(pmc)].full_name.clone()
    }

    /// Until Class has a PMCProxy, Parrot answers for a class with a new one that bears the class's name.
    fn builtin_class_of(&mut self, pmc: Handle) -> Result<Handle> {
        let of = self.type_of(pmc);
        match self.heap[pmc] {
            Pmc::Metaobject(id) if matches!(of, CLASS | PROXY) && !self.metaobjects[of].exists => {
                if self.metaobjects[id].mro.len() > 1 {
                    self.proxy(CLASS)?;
                }
                let stand_in = self.add_metaobject(Flavour::Proxy, self.metaobjects[id].full_name.clone())?;
                Ok(self.metaobjects[stand_in].pmc)
            }
            _ => self.proxy(of),
        }
    }
}
