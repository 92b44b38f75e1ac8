//! R6RS record types, each of which is a class under `<record-type-meta>`.

use super::access::Access;
use super::classes::{RCD, RECORD_META};
use crate::library::{Primitive, compute};
use crate::value::{FALSE, Object, Symbol, Value};
use crate::vm::{Result, Vm, violation};
use alloc::{format, vec, vec::Vec};
use trace::{SchemeEvent, SchemeSource, TypeId};

/// What a record-type descriptor holds, besides what its class does.
#[derive(Clone, Copy)]
pub(crate) struct RecordType {
    uid: Option<Symbol>,
    sealed: bool,
    opaque: bool,
    /// The newest constructor descriptor.
    constructor: Value,
}

pub(crate) const PRIMITIVES: &[Primitive] = &[
    compute("make-record-type-descriptor", 6, 6, describe_type),
    compute("make-record-constructor-descriptor", 3, 3, describe_constructor),
    compute("%rtd", 1, 1, |vm, args| Ok(Value::Descriptor(vm.record_name(args[0])?.0))),
    compute("%rcd", 1, 1, |vm, args| Ok(vm.record_name(args[0])?.1.constructor)),
    compute("%class", 1, 1, |vm, args| Ok(Value::Class(vm.descriptor(args[0])?.0))),
    compute("record?", 1, 1, |vm, args| {
        Ok(vm.meta.classes[vm.class_of(args[0])].record.is_some_and(|record| !record.opaque).into())
    }),
    compute("record-type-parent", 1, 1, |vm, args| {
        Ok(vm.parent_type(vm.descriptor(args[0])?.0).map_or(FALSE, Value::Descriptor))
    }),
    compute("record-type-uid", 1, 1, |vm, args| {
        Ok(vm.descriptor(args[0])?.1.uid.map_or(FALSE, Value::Symbol))
    }),
    compute("record-type-sealed?", 1, 1, |vm, args| Ok(vm.descriptor(args[0])?.1.sealed.into())),
    compute("record-type-opaque?", 1, 1, |vm, args| Ok(vm.descriptor(args[0])?.1.opaque.into())),
    compute("record-field-mutable?", 2, 2, |vm, args| {
        let fields = &vm.meta.classes[vm.descriptor(args[0])?.0].direct_slots;
        Ok(fields[vm.index(args[1], fields.len())?].mutable.into())
    }),
    compute("%field-count", 2, 2, |vm, args| {
        let class = &vm.meta.classes[vm.descriptor(args[0])?.0];
        Ok(if args[1] == FALSE { class.direct_slots.len() } else { class.slots.len() }.into())
    }),
    compute("%field", 3, 4, |vm, args| {
        let class = vm.descriptor(args[0])?.0;
        let field = &vm.meta.classes[class].direct_slots[vm.index(args[1], usize::MAX)?];
        let (name, index, new_value) = (field.name, Some(field.home), args.get(3).copied());
        vm.access_through(&Access { object: args[2], through: Some(class), name, index, new_value })
    }),
    compute("%watched?", 1, u8::MAX, |vm, args| {
        let is_customised =
            |&value: &Value| matches!(value, Value::Generic(it) if vm.meta.generics[it].customised);
        Ok((!vm.is_builtin(vm.class(args[0])?) && args.iter().any(is_customised)).into())
    }),
    compute("%set-fields!", 2, 2, |vm, args| {
        let values = vm.items(args[1])?;
        vm.cells(args[0]).iter_mut().zip(&values).for_each(|(cell, value)| *cell = *value);
        vm.note_filling(args[0], vec![SchemeSource::Constructor; values.len()]);
        Ok(args[0])
    }),
];

fn describe_type(vm: &mut Vm, args: &[Value]) -> Result {
    let name = vm.symbol(args[0])?;
    let parent = if args[1] == FALSE { None } else { Some(vm.descriptor(args[1])?) };
    let uid = if args[2] == FALSE { None } else { Some(vm.symbol(args[2])?) };
    let (sealed, opaque) =
        (args[3] != FALSE, args[4] != FALSE || parent.is_some_and(|parent| parent.1.opaque));
    if let Some((parent, RecordType { sealed: true, .. })) = parent {
        return violation(format!(
            "{} cannot extend the sealed record type {}",
            vm.name(name),
            vm.class_name(parent)
        ));
    }
    let parent = parent.map(|(class, _)| class);
    let mut fields = Vec::new();
    for field in vm.vector(args[5])?.to_vec() {
        match vm.proper_items(field)?.as_deref() {
            Some(&[Value::Symbol(word), Value::Symbol(name)])
                if matches!(vm.name(word), "mutable" | "immutable") =>
            {
                fields.push((name, vm.name(word) == "mutable"));
            }
            _ => return vm.expected("(mutable name) or (immutable name)", field),
        }
    }

    let existing = uid.and_then(|uid| vm.meta.nongenerative.get(&uid).copied());
    let class = if let Some(class) = existing {
        let known = &vm.meta.classes[class];
        if vm.parent_type(class) != parent
            || !known.direct_slots.iter().map(|it| (it.name, it.mutable)).eq(fields)
        {
            return violation(format!(
                "the uid {} belongs to a record type with other fields or another parent",
                vm.brief(args[2])
            ));
        }
        class
    } else {
        let [mutable, init_keyword] = ["mutable", "init-keyword"].map(|name| Value::Keyword(vm.intern(name)));
        let mut definitions = Vec::new();
        for (name, flag) in fields {
            definitions.push(vm.new_list(&[
                Value::Symbol(name),
                mutable,
                flag.into(),
                init_keyword,
                Value::Keyword(name),
            ])?);
        }
        let class = vm.new_class(name, RECORD_META, parent.into_iter().collect(), &definitions)?;
        vm.meta.classes[class].record = Some(RecordType { uid, sealed, opaque, constructor: FALSE });
        if let Some(uid) = uid {
            vm.meta.nongenerative.insert(uid, class);
        }
        class
    };
    let reused = existing.is_some();
    let RecordType { sealed, opaque, .. } = vm.descriptor(Value::Descriptor(class))?.1;
    vm.record_once(&("type", class, reused), None, |vm| SchemeEvent::RecordTypeDescribed {
        class,
        uid: uid.map(|uid| vm.label(uid)),
        sealed,
        opaque,
        reused,
    });
    Ok(Value::Descriptor(class))
}

/// The descriptor's parts are its arguments, and then its number.
fn describe_constructor(vm: &mut Vm, args: &[Value]) -> Result {
    let (class, record) = vm.descriptor(args[0])?;
    let parent = match vm.object(args[1]) {
        _ if args[1] == FALSE => None,
        Object::Instance { class: RCD, slots, .. }
            if vm.parent_type(class).map(Value::Descriptor) == Some(slots[0]) =>
        {
            Some(vm.index(slots[3], usize::MAX)? as u32)
        }
        _ => return vm.expected("#f or a constructor descriptor of the parent type", args[1]),
    };
    let protocol = args[2] != FALSE;
    if protocol && !vm.is_procedure(args[2]) {
        return vm.expected("#f or a procedure as the protocol", args[2]);
    }
    let descriptor = vm.meta.constructor_descriptors;
    vm.meta.constructor_descriptors += 1;
    let constructor = vm.new_instance(RCD, [args, &[Value::Int(descriptor.into())]].concat())?;
    vm.constants.push(constructor);
    vm.meta.classes[class].record = Some(RecordType { constructor, ..record });
    vm.record_once(&("constructor", class), None, |_| SchemeEvent::ConstructorDescribed {
        class,
        descriptor,
        parent,
        protocol,
    });
    Ok(constructor)
}

impl Vm<'_> {
    fn descriptor(&self, value: Value) -> Result<(TypeId, RecordType)> {
        match value {
            Value::Descriptor(class) => self.record_name(Value::Class(class)),
            _ => self.expected("a record-type descriptor", value),
        }
    }

    /// The name of a record type is a variable that holds its class.
    fn record_name(&self, value: Value) -> Result<(TypeId, RecordType)> {
        match value {
            Value::Class(class) if let Some(record) = self.meta.classes[class].record => Ok((class, record)),
            _ => self.expected("the name of a record type", value),
        }
    }

    fn parent_type(&self, class: TypeId) -> Option<TypeId> {
        self.meta.classes[class].supers.first().copied()
    }
}
