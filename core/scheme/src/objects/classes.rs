//! Classes and their precedence lists.

use super::layout::Slot;
use super::records::RecordType;
use crate::library::{Primitive, compute};
use crate::value::{Object, Symbol, Value};
use crate::vm::{Result, Vm, error, unsupported};
use alloc::{format, string::String, vec, vec::Vec};
use session::{Span, c3};
use trace::{SchemeEvent, TypeId};

pub(crate) struct Class {
    pub name: Symbol,
    pub metaclass: TypeId,
    pub supers: Vec<TypeId>,
    /// Starts with the class itself.
    pub precedence: Vec<TypeId>,
    pub direct_slots: Vec<Slot>,
    /// In order of index.
    pub slots: Vec<Slot>,
    /// A class that merely extends a record type has none.
    pub record: Option<RecordType>,
    /// A built-in class has none.
    pub span: Option<Span>,
    /// The event of its definition. Those of its precedence list and its slots come next.
    pub event: Option<u32>,
}

macro_rules! builtin_classes {
    ($($id:ident $name:literal $parent:ident,)*) => {
        #[allow(clippy::upper_case_acronyms, non_camel_case_types)]
        enum Order { $($id),* }
        $(pub(crate) const $id: TypeId = TypeId(Order::$id as u32);)*
        const BUILTIN: &[(TypeId, &str, TypeId)] = &[$(($id, $name, $parent)),*];
    };
}

// A program may extend those up to `<dictionary>`. From there to `<method>` are the metaobjects.
builtin_classes! {
    TOP "<top>" TOP,
    OBJECT "<object>" TOP,
    COLLECTION "<collection>" TOP,
    SEQUENCE "<sequence>" COLLECTION,
    DICTIONARY "<dictionary>" COLLECTION,
    CLASS "<class>" OBJECT,
    RECORD_META "<record-type-meta>" CLASS,
    RTD "<record-type-descriptor>" OBJECT,
    RCD "<record-constructor-descriptor>" OBJECT,
    EQL "<eql-specializer>" CLASS,
    GENERIC "<generic>" OBJECT,
    METHOD "<method>" OBJECT,
    NEXT_METHOD "<next-method>" TOP,
    NUMBER "<number>" TOP,
    COMPLEX "<complex>" NUMBER,
    REAL "<real>" COMPLEX,
    RATIONAL "<rational>" REAL,
    INTEGER "<integer>" RATIONAL,
    LIST "<list>" SEQUENCE,
    PAIR "<pair>" LIST,
    NULL "<null>" LIST,
    STRING "<string>" SEQUENCE,
    VECTOR "<vector>" SEQUENCE,
    HASHTABLE "<hashtable>" DICTIONARY,
    BOOLEAN "<boolean>" TOP,
    CHAR "<char>" TOP,
    SYMBOL "<symbol>" TOP,
    KEYWORD "<keyword>" TOP,
    PROCEDURE "<procedure>" TOP,
    PORT "<port>" TOP,
    UNDEFINED "<undefined-object>" TOP,
    COMPOUND "<compound-condition>" TOP,
}

pub(crate) const PRIMITIVES: &[Primitive] = &[
    compute("%define-class", 3, 3, define_class),
    compute("%allocate", 1, 1, allocate),
    compute("class-of", 1, 1, |vm, args| {
        let class = vm.class_of(args[0]);
        vm.note_inspection(class, false);
        Ok(Value::Class(class))
    }),
    compute("is-a?", 2, 2, |vm, args| {
        vm.note_inspection(vm.class_of(args[0]), false);
        vm.is_a(args[0], vm.class(args[1])?).map(Value::from)
    }),
    compute("%name", 1, 1, |vm, args| Ok(Value::Symbol(vm.meta.classes[vm.class(args[0])?].name))),
    compute("%ancestors", 2, 2, |vm, args| {
        let id = vm.class(args[0])?;
        vm.note_inspection(id, false);
        let class = &vm.meta.classes[id];
        let ancestors = if args[1] == true.into() { &class.precedence } else { &class.supers };
        vm.new_list(&ancestors.iter().copied().map(Value::Class).collect::<Vec<_>>())
    }),
    compute("%slots", 2, 2, |vm, args| {
        let id = vm.class(args[0])?;
        if (CLASS..=METHOD).contains(&id) {
            return unsupported("the slots of metaobjects");
        }
        vm.note_inspection(id, true);
        let class = &vm.meta.classes[id];
        let slots = if args[1] == true.into() { &class.slots } else { &class.direct_slots };
        vm.new_list(&slots.iter().map(|slot| slot.definition).collect::<Vec<_>>())
    }),
    // The library keeps its own kinds of data in instances of built-in classes.
    compute("%instance", 1, u8::MAX, |vm, args| vm.new_instance(vm.class(args[0])?, args[1..].to_vec())),
    compute("%part", 3, 4, |vm, args| {
        let class = vm.class(args[0])?;
        if vm.class_of(args[1]) != class {
            return vm.expected(&format!("a {}", vm.class_name(class)), args[1]);
        }
        let length = vm.cells(args[1]).len();
        let index = vm.index(args[2], length)?;
        let cell = &mut vm.cells(args[1])[index];
        *cell = args.get(3).copied().unwrap_or(*cell);
        Ok(*cell)
    }),
];

fn define_class(vm: &mut Vm, args: &[Value]) -> Result {
    let name = vm.symbol(args[0])?;
    if let Value::Class(_) = vm.bindings[name].global {
        return unsupported(&format!("class redefinition ({} is already a class)", vm.name(name)));
    }
    let mut supers = Vec::new();
    for given in vm.items(args[1])? {
        let Value::Class(parent) = given else {
            return error(format!("the superclass {} of {} is not a class", vm.brief(given), vm.name(name)));
        };
        if (CLASS..=METHOD).contains(&parent) {
            return unsupported(&format!("subclasses of {}", vm.class_name(parent)));
        }
        if (NEXT_METHOD..=COMPOUND).contains(&parent) {
            return error(format!(
                "{} cannot extend the built-in class {}",
                vm.name(name),
                vm.class_name(parent)
            ));
        }
        supers.push(parent);
    }
    if supers.is_empty() {
        supers.push(OBJECT);
    }
    let metaclass = if supers.iter().any(|&parent| vm.is_record_type(parent)) { RECORD_META } else { CLASS };
    let definitions = vm.items(args[2])?;
    vm.new_class(name, metaclass, supers, &definitions).map(Value::Class)
}

fn allocate(vm: &mut Vm, args: &[Value]) -> Result {
    let class = vm.class(args[0])?;
    if (CLASS..=METHOD).contains(&class) {
        return unsupported(&format!("making a {} with make", vm.class_name(class)));
    }
    if class <= COMPOUND && class != OBJECT {
        return error(format!("make cannot make an instance of the built-in class {}", vm.class_name(class)));
    }
    vm.new_instance(class, vec![Value::Unbound; vm.meta.classes[class].slots.len()])
}

impl Vm<'_> {
    pub fn define_builtin_classes(&mut self) {
        for &(id, name, parent) in BUILTIN {
            let name = self.intern(name);
            self.push_class(name, CLASS, if id == TOP { vec![] } else { vec![parent] });
            let inherited = self.meta.classes[parent].precedence.clone();
            self.meta.classes[id].precedence = [id].into_iter().chain(inherited).collect();
            self.bindings[name].builtin = Value::Class(id);
        }
    }

    fn push_class(&mut self, name: Symbol, metaclass: TypeId, supers: Vec<TypeId>) -> TypeId {
        let (precedence, direct_slots, slots, span) = (vec![], vec![], vec![], self.site);
        self.meta.classes.push(Class {
            name,
            metaclass,
            supers,
            precedence,
            direct_slots,
            slots,
            record: None,
            event: None,
            span,
        })
    }

    /// Each of `definitions` is a slot's name and options, as a list.
    pub fn new_class(
        &mut self,
        name: Symbol,
        metaclass: TypeId,
        supers: Vec<TypeId>,
        definitions: &[Value],
    ) -> Result<TypeId> {
        let class = self.push_class(name, metaclass, supers.clone());
        self.constants.extend(definitions);
        for &definition in definitions {
            let slot = self.direct_slot(class, definition)?;
            self.meta.classes[class].direct_slots.push(slot);
        }
        let defined = self.record(None, |vm| {
            let direct_slots = vm.meta.classes[class].direct_slots.iter();
            let direct_slots = direct_slots.map(|slot| vm.label(slot.name)).collect();
            SchemeEvent::ClassDefined { class, metaclass, supers, direct_slots }
        });
        self.meta.classes[class].event = defined;
        self.compute_precedence(class, defined)?;
        self.compute_slots(class, defined)?;
        Ok(class)
    }

    /// C3, with `<object>` and `<top>` always last.
    fn compute_precedence(&mut self, class: TypeId, within: Option<u32>) -> Result<()> {
        let classes = &self.meta.classes;
        let mut supers: Vec<TypeId> =
            classes[class].supers.iter().copied().filter(|&id| id > OBJECT).collect();
        let mut lists: Vec<Vec<TypeId>> = Vec::new();
        let size: usize = supers.iter().map(|&parent| classes[parent].precedence.len()).sum();
        self.reserve(size.saturating_mul(16 + supers.len()))?;
        lists.extend(supers.iter().map(|&parent| self.meta.classes[parent].precedence.clone()));
        supers.push(OBJECT);
        lists.extend([vec![OBJECT, TOP], supers]);

        let (order, mut blocked) = match c3::merge(&lists.iter().map(Vec::as_slice).collect::<Vec<_>>()) {
            Ok(ancestors) => ([class].into_iter().chain(ancestors).collect(), vec![]),
            Err(blocked) => (vec![], blocked),
        };
        // These two wait for every other class, so they are never the cause.
        blocked.retain(|&id| id > OBJECT);
        blocked.sort();
        blocked.dedup();
        self.record(within, |_| {
            let (order, blocked) = (order.clone(), blocked.clone());
            SchemeEvent::PrecedenceComputed { class, merged: lists, order, blocked }
        });
        if order.is_empty() {
            self.failed_class = Some((class, self.site));
            self.advise(
                "list each superclass once, before its own superclasses, and in the same order everywhere",
            );
            return error(format!(
                "{} has no precedence list: its superclasses ({}) disagree about the order of ({})",
                self.class_name(class),
                self.class_names(&self.meta.classes[class].supers),
                self.class_names(&blocked)
            ));
        }
        self.table_bytes += size_of::<Class>() + size_of_val(&order[..]);
        self.meta.classes[class].precedence = order;
        Ok(())
    }

    pub fn new_instance(&mut self, class: TypeId, slots: Vec<Value>) -> Result {
        self.reserve(size_of_val(&slots[..]))?;
        self.meta.instances = self.meta.instances.wrapping_add(u32::from(!self.loading));
        Ok(self.allocate(Object::Instance { class, serial: self.meta.instances, slots }))
    }

    pub fn class(&self, value: Value) -> Result<TypeId> {
        if let Value::Class(class) = value { Ok(class) } else { self.expected("a class", value) }
    }

    pub fn class_name(&self, class: TypeId) -> &str {
        self.name(self.meta.classes[class].name)
    }

    /// The first few, for a message.
    pub fn class_names(&self, classes: &[TypeId]) -> String {
        let names = classes.iter().take(20).map(|&class| self.label(self.meta.classes[class].name));
        names.collect::<Vec<_>>().join(" ")
    }

    /// What the library does with its own classes, such as conditions, stays out of the trace.
    pub fn is_builtin(&self, class: TypeId) -> bool {
        self.meta.classes[class].span.is_none()
    }

    pub fn is_record_type(&self, class: TypeId) -> bool {
        self.meta.classes[class].metaclass == RECORD_META
    }

    /// How far `class` is along the precedence list of the value's class.
    pub fn distance(&mut self, value: Value, class: TypeId) -> Result<Option<usize>> {
        let precedence = &self.meta.classes[self.class_of(value)].precedence;
        self.session.spend(precedence.len() / 64)?;
        Ok(precedence.iter().position(|&ancestor| ancestor == class))
    }

    pub fn is_a(&mut self, value: Value, class: TypeId) -> Result<bool> {
        Ok(self.distance(value, class)?.is_some())
    }

    pub fn class_of(&self, value: Value) -> TypeId {
        match value {
            Value::Unassigned | Value::Unbound | Value::Unspecified => UNDEFINED,
            Value::Null => NULL,
            Value::Bool(_) => BOOLEAN,
            Value::Char(_) => CHAR,
            Value::Int(_) => INTEGER,
            Value::Real(_) => REAL,
            Value::Symbol(_) => SYMBOL,
            Value::Keyword(_) => KEYWORD,
            Value::Class(class) => self.meta.classes[class].metaclass,
            Value::Descriptor(_) => RTD,
            Value::Generic(_) => GENERIC,
            Value::Primitive(_) => PROCEDURE,
            Value::Console { .. } => PORT,
            Value::Object(handle) => match &self.heap[handle] {
                Object::Instance { class, .. } => *class,
                Object::Pair(..) => PAIR,
                Object::Text(_) => STRING,
                Object::StringPort(_) => PORT,
                Object::Vector(_) => VECTOR,
                Object::Exact(exact) if exact.is_integer() => INTEGER,
                Object::Exact(_) => RATIONAL,
                Object::Closure { .. } | Object::Continuation(_) => PROCEDURE,
                Object::NextMethod(_) => NEXT_METHOD,
                _ => UNDEFINED,
            },
        }
    }
}
