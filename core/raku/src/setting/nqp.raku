# The ops of `use nqp` that programs about the metamodel reach for. Lists and hashes stand in for the VM's own.

sub nqp::list(|values) { [|values.list] }
sub nqp::hash(|entries) { my %hash; for entries.list -> $key, Mu \value { %hash{$key} := value }; %hash }
sub nqp::elems(Mu \collection) { collection.elems }
sub nqp::atpos(Mu \list, $index) is raw { list.AT-POS($index) }
sub nqp::push(Mu \list, Mu \value) { list.push(value); value }
sub nqp::shift(Mu \list) { list.shift }
sub nqp::atkey(Mu \environment, $key) is raw { .key eq $key and return-rw .value for __entries(environment); Mu }
sub nqp::existskey(Mu \environment, $key) { +so __entries(environment).first(*.key eq $key) }
sub nqp::iterator(Mu \collection) { [collection ~~ List ?? |collection !! |__entries(collection)] }
sub nqp::iterkey_s(\entry) { entry.key }
sub nqp::iterval(\entry) is raw { entry.value }
sub nqp::istype(Mu \value, Mu \type) { +Metamodel::Primitives.is_type(value, type) }
sub nqp::isconcrete(Mu \value) { +value.DEFINITE }
sub nqp::eqaddr(Mu \first, Mu \second) { +(first =:= second) }
sub nqp::can(Mu \value, $name) { +value.^find_method($name, :no_fallback).DEFINITE }
sub nqp::decont(Mu \value) { value.DEFINITE ?? value.self !! value.WHAT }
sub nqp::what(Mu \value) { value.WHAT }
sub nqp::create(Mu \type) { type.CREATE }
sub nqp::getattr(Mu \object, Mu \class, $name) is raw { class.^get_attribute_for_usage($name).get_value(object) }
sub nqp::bindattr(Mu \object, Mu \class, $name, Mu \value) { class.^get_attribute_for_usage($name).set_value(object, value) }
