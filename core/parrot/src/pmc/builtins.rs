//! The built-in PMC types, their lazily made PMCProxy, and their native methods.

use super::{Entry, Flavour, Pmc};
use crate::names::is_among;
use crate::value::{Kind, Text, Value};
use crate::vm::{Result, Vm, not_supported, throw};
use alloc::{format, vec, vec::Vec};
use session::arena::Handle;
use trace::TypeId;

pub(super) struct Builtin {
    pub name: &'static str,
    parent: Option<TypeId>,
    /// What `does` says yes to.
    pub provides: &'static str,
    /// All that Parrot has, so that `can` is right. [`Vm::call_native`] has those that are implemented.
    methods: &'static str,
}

macro_rules! builtins {
    ($($id:ident $index:literal: $name:literal, $parent:expr, $provides:literal, $methods:literal;)*) => {
        $(pub(super) const $id: TypeId = TypeId($index);)*
        pub(super) const BUILTINS: &[Builtin] =
            &[$(Builtin { name: $name, parent: $parent, provides: $provides, methods: $methods }),*];
    };
}

builtins! {
    NULL_TYPE 0: "Null", None, "", "";
    INTEGER 1: "Integer", None, "integer scalar", "get_as_base set_random";
    STRING 2: "String", None, "string scalar", "replace to_int trans reverse is_integer reverse_index unescape";
    KEY 3: "Key", None, "", "";
    FIXED_ARRAY 4: "FixedPMCArray", None, "array", "sort reverse";
    ARRAY 5: "ResizablePMCArray", Some(FIXED_ARRAY), "array", "append shift pop unshift push sort reverse";
    HASH 6: "Hash", None, "hash", "set_key_type get_key_type set_value_type get_value_type update";
    ITERATOR 7: "Iterator", None, "iterator", "next";
    ARRAY_ITERATOR 8: "ArrayIterator", Some(ITERATOR), "iterator", "";
    SUB 9: "Sub", None, "invokable", "start_offs end_offs get_namespace __get_regs_used get_lexinfo get_subid \
        get_outer set_outer set_outer_ctx get_multisig arity comp_flags pf_flags get_packfile";
    NATIVE 10: "NativePCCMethod", None, "invokable", "get_multisig";
    EXCEPTION 11: "Exception", None, "Exception", "annotations backtrace backtrace_strings";
    CLASS 12: "Class", None, "", "name get_namespace resolve_method new attributes add_attribute methods \
        add_method add_vtable_override remove_method find_method parents add_parent roles add_role inspect isa \
        does clear_method_cache get_method_cache";
    PROXY 13: "PMCProxy", Some(CLASS), "", "name get_namespace new methods parents inspect";
    ROLE 14: "Role", None, "", "name get_namespace attributes add_attribute methods add_method remove_method \
        roles add_role inspect does";
    OBJECT 15: "Object", None, "", "";
    FLOAT 16: "Float", None, "float scalar", "acos acot asec asin atan atan2 cos cosh cot coth csc exp ln log10 \
        log2 sec sech sin sinh tan tanh sqrt";
}

impl Vm<'_, '_> {
    /// A type's methods are there from the start. Only the PMCProxy that shows them comes later.
    pub fn load_builtins(&mut self) -> Result<()> {
        let recording = core::mem::replace(&mut self.session.trace.recording, false);
        for builtin in BUILTINS {
            let id = self.add_metaobject(Flavour::Proxy, builtin.name.into())?;
            for name in builtin.methods.split(' ').filter(|name| !name.is_empty()) {
                let method = self.allocate(Pmc::Native(id, name));
                self.metaobjects[id].methods.insert(name.into(), method);
            }
            let parent = builtin.parent.map(|parent| self.metaobjects[parent].pmc);
            let proxy = &mut self.metaobjects[id];
            proxy.exists = false;
            proxy.attributes.insert("proxy".into());
            proxy.parents.extend(parent);
            proxy.mro = [proxy.pmc].into_iter().chain(parent).collect();
            self.claim_namespace(id)?;
        }
        self.session.trace.recording = recording;
        Ok(())
    }

    pub fn type_of(&self, pmc: Handle) -> TypeId {
        match &self.heap[pmc] {
            Pmc::Null => NULL_TYPE,
            Pmc::Integer(_) => INTEGER,
            Pmc::Float(_) => FLOAT,
            Pmc::String(_) => STRING,
            Pmc::Key(_) => KEY,
            Pmc::Array(_) => ARRAY,
            Pmc::Hash(_) => HASH,
            Pmc::Iterator { .. } => ARRAY_ITERATOR,
            Pmc::Sub(_) => SUB,
            Pmc::Native(..) => NATIVE,
            Pmc::Exception(_) => EXCEPTION,
            Pmc::Metaobject(id) => [CLASS, PROXY, ROLE][self.metaobjects[*id].flavour as usize],
            Pmc::Object(object) => object.class,
        }
    }

    /// The PMCProxy of a built-in type, which is made when it is first needed. Other metaobjects exist.
    pub(super) fn proxy(&mut self, id: TypeId) -> Result<Handle> {
        if !self.metaobjects[id].exists {
            if let Some(parent) = BUILTINS[id.0 as usize].parent {
                self.proxy(parent)?;
            }
            self.metaobjects[id].exists = true;
            self.note_metaobject(id);
        }
        Ok(self.metaobjects[id].pmc)
    }

    pub(super) fn new_builtin(&mut self, id: TypeId) -> Result<Handle> {
        let pmc = match id {
            INTEGER => Pmc::Integer(0),
            STRING => Pmc::String(None),
            // As the parent of a ResizablePMCArray, which hides it. No program can make one by itself.
            ARRAY | FIXED_ARRAY => Pmc::Array(Default::default()),
            HASH => Pmc::Hash(Default::default()),
            EXCEPTION => Pmc::Exception(Text::default()),
            CLASS => return self.new_class(None),
            ROLE => return self.new_metaobject(Flavour::Role).map(|id| self.metaobjects[id].pmc),
            OBJECT => throw!("Object must be created by a class"),
            _ => return self.cannot_make(id),
        };
        Ok(self.allocate(pmc))
    }

    pub(super) fn cannot_make<T>(&self, id: TypeId) -> Result<T> {
        not_supported(&format!("making a {} with new", self.metaobjects[id].name))
    }

    #[inline(never)]
    pub fn call_native(&mut self, owner: TypeId, name: &str, arguments: Vec<Value>) -> Result<Vec<Value>> {
        use Kind::{Pmc as P, Str as S};
        let (parameters, optional): (&[Kind], usize) = match (owner, name) {
            (SUB, "arity") | (PROXY, "name") | (CLASS, "new") => (&[P], 0),
            (CLASS | ROLE, "name") => (&[P, S], 1),
            (CLASS, "add_attribute") => (&[P, S, P], 1),
            (CLASS, "find_method") => (&[P, S], 0),
            (CLASS | ROLE, "add_method") | (CLASS, "add_vtable_override") => (&[P, S, P], 0),
            (CLASS, "add_parent" | "add_role") | (ROLE, "add_role") => (&[P, P], 0),
            (PROXY, "new") if arguments.len() == 1 => (&[P], 0),
            (CLASS | PROXY | ROLE, _) if is_among("methods parents", name) => (&[P], 0),
            _ => return not_supported(&format!("the method {name} of {}", self.metaobjects[owner].name)),
        };
        let (passed, most) = (arguments.len(), parameters.len());
        match passed {
            _ if (most - optional..=most).contains(&passed) => {}
            _ if name == "new" => throw!("too many positional arguments: {passed} passed, {most} expected"),
            _ if optional == 0 => throw!("wrong number of arguments: {passed} passed, {most} expected"),
            _ if passed > most => throw!("too many arguments: {passed} passed, {most} expected"),
            _ => throw!("too few arguments: {passed} passed, {} expected", most - optional),
        }
        let mut values = Vec::new();
        for (argument, &kind) in arguments.into_iter().zip(parameters) {
            values.push(self.convert(argument, kind)?);
        }

        let (invocant, rest) = (values[0].pmc(), &values[1..]);
        let id = match self.heap[invocant] {
            Pmc::Sub(index) if owner == SUB => {
                return Ok(vec![self.program.subs[index].parameters.len().into()]);
            }
            Pmc::Metaobject(id) if self.is_instance_of(invocant, owner) => id,
            _ => {
                return not_supported(&format!("the native method {name} on a {}", self.type_name(invocant)));
            }
        };
        let entry = match name {
            "name" => {
                if let [name] = rest {
                    self.name_metaobject(id, name.text())?;
                }
                return Ok(vec![self.metaobjects[id].name.clone().into()]);
            }
            "find_method" => return Ok(vec![self.find_method_of_class(id, &rest[0].text())?.into()]),
            "add_vtable_override" => {
                return self.add_override(id, rest[0].text(), rest[1].pmc(), false).map(|()| vec![]);
            }
            "methods" | "parents" => {
                return Ok(vec![self.vtable(invocant, Entry::Inspect, &[Text::from(name).into()], P)?]);
            }
            "new" => return Ok(vec![self.vtable(invocant, Entry::Instantiate, &[], P)?]),
            "add_attribute" => Entry::AddAttribute,
            "add_method" => Entry::AddMethod,
            "add_parent" => Entry::AddParent,
            _ => Entry::AddRole,
        };
        self.vtable(invocant, entry, rest, Kind::Int).map(|_| vec![])
    }
}
