# The ops of `use nqp` that modules reach for. Lists and hashes stand in for the VM's own, and `Mu` for its null.
# Those that steer control are compiled, and the hottest are in builtins/low_level.rs.


# Numbers
sub nqp::iseq_i(\a, \b) { +(a == b) }
sub nqp::iseq_n(\a, \b) { +(a == b) }
sub nqp::iseq_I(\a, \b) { +(a == b) }
sub nqp::iseq_s(\a, \b) { +(a eq b) }
sub nqp::isne_i(\a, \b) { +(a != b) }
sub nqp::isne_n(\a, \b) { +(a != b) }
sub nqp::isne_I(\a, \b) { +(a != b) }
sub nqp::isne_s(\a, \b) { +(a ne b) }
sub nqp::islt_i(\a, \b) { +(a < b) }
sub nqp::islt_n(\a, \b) { +(a < b) }
sub nqp::islt_I(\a, \b) { +(a < b) }
sub nqp::islt_s(\a, \b) { +(a lt b) }
sub nqp::isle_i(\a, \b) { +(a <= b) }
sub nqp::isle_n(\a, \b) { +(a <= b) }
sub nqp::isle_I(\a, \b) { +(a <= b) }
sub nqp::isle_s(\a, \b) { +(a le b) }
sub nqp::isgt_i(\a, \b) { +(a > b) }
sub nqp::isgt_n(\a, \b) { +(a > b) }
sub nqp::isgt_I(\a, \b) { +(a > b) }
sub nqp::isgt_s(\a, \b) { +(a gt b) }
sub nqp::isge_i(\a, \b) { +(a >= b) }
sub nqp::isge_n(\a, \b) { +(a >= b) }
sub nqp::isge_I(\a, \b) { +(a >= b) }
sub nqp::isge_s(\a, \b) { +(a ge b) }
sub nqp::add_i(\a, \b) { a + b }
sub nqp::sub_i(\a, \b) { a - b }
sub nqp::mul_i(\a, \b) { a * b }
sub nqp::div_i(\a, \b) { a div b }
sub nqp::bitand_i(\a, \b) { a +& b }
sub nqp::bitor_i(\a, \b) { a +| b }
sub nqp::bitxor_i(\a, \b) { a +^ b }
sub nqp::bitshiftl_i(\a, \b) { a +< b }
sub nqp::bitshiftr_i(\a, \b) { a +> b }
sub nqp::mod_i(\a, \b) { a.sign * (a.abs % b.abs) }
sub nqp::neg_i(\a) { -a }
sub nqp::abs_i(\a) { a.abs }
sub nqp::not_i(\a) { +!a }
sub nqp::cmp_i(\a, \b) { +(a <=> b) }
sub nqp::cmp_s(\a, \b) { +(a leg b) }
sub nqp::isnanorinf(\a) { +!(a.abs < Inf) }

# Strings
sub nqp::chars(\text) { text.chars }
sub nqp::concat(\a, \b) { a ~ b }
sub nqp::x(\text, \count) { text x count }
sub nqp::chr(\code) { code.chr }
sub nqp::ord(\text, \at = 0) { nqp::ordat(text, at) }
sub nqp::uc(\text) { text.uc }
sub nqp::lc(\text) { text.lc }
sub nqp::tc(\text) { text.tc }
sub nqp::flip(\text) { text.flip }
sub nqp::substr(\text, \from, \count = -1) { text.substr(from < 0 ?? text.chars + from !! from min text.chars, count < 0 ?? * !! count) }
sub nqp::eqat(\text, \part, \at) { +text.substr-eq(part, at) }
sub nqp::index(\text, \part, \from = 0) { text.index(part, from) // -1 }
sub nqp::rindex(\text, \part, |from) { text.rindex(part, |from) // -1 }
sub nqp::join(\separator, \list) { __stored(list).join(separator) }
sub nqp::split(\separator, \text) { __items(separator ?? text.split(separator) !! text.comb) }
sub nqp::sha1(\text) { __sha1(text) }
sub nqp::strfromcodes(\codes) { __from-codes(__stored(codes)) }
sub nqp::strtocodes(\text, \form, \into) { __replace-stored(into, 0, nqp::elems(into), __normal-form(text, <NFC NFC NFD NFKC NFKD>[form])) }
sub nqp::const::NORMALIZE_NONE() { 0 }
sub nqp::const::NORMALIZE_NFC() { 1 }
sub nqp::const::NORMALIZE_NFD() { 2 }
sub nqp::const::NORMALIZE_NFKC() { 3 }
sub nqp::const::NORMALIZE_NFKD() { 4 }
sub nqp::const::CCLASS_UPPERCASE() { 1 }
sub nqp::const::CCLASS_LOWERCASE() { 2 }
sub nqp::const::CCLASS_ALPHABETIC() { 4 }
sub nqp::const::CCLASS_NUMERIC() { 8 }
sub nqp::const::CCLASS_HEXADECIMAL() { 16 }
sub nqp::const::CCLASS_WHITESPACE() { 32 }
sub nqp::const::CCLASS_BLANK() { 256 }
sub nqp::const::CCLASS_CONTROL() { 512 }
sub nqp::const::CCLASS_PUNCTUATION() { 1024 }
sub nqp::const::CCLASS_ALPHANUMERIC() { 2048 }
sub nqp::const::CCLASS_NEWLINE() { 4096 }
sub nqp::const::CCLASS_WORD() { 8192 }

constant __CHARACTER-CLASSES = %(
    1 => /<.upper>/,
    2 => /<.lower>/,
    4 => /<:L>/,
    8 => /<.digit>/,
    16 => /<.xdigit>/,
    32 => /<.space>/,
    256 => /<.blank>/,
    512 => /<.cntrl>/,
    1024 => /<.punct>/,
    2048 => /<[\w] - [_]>/,
    4096 => /<[\n]>/,
    8192 => /<.alnum>/,
);

sub nqp::iscclass(\class, \text, \at) { +?__first-match(text, __CHARACTER-CLASSES{class}, at, True) }
sub nqp::findcclass(\class, \text, \from, \count) { my \end = from + count min text.chars; (from ..^ end).first({ nqp::iscclass(class, text, $_) }) // end }
sub nqp::findnotcclass(\class, \text, \from, \count) { my \end = from + count min text.chars; (from ..^ end).first({ !nqp::iscclass(class, text, $_) }) // end }

# Lists
sub nqp::list(|values) { __replace-stored(__buffer(), 0, 0, values.list) }
sub nqp::list_i(|values) { __replace-stored(__buffer(), 0, 0, values.list) }
sub nqp::list_n(|values) { __replace-stored(__buffer(), 0, 0, values.list) }
sub nqp::list_s(|values) { __replace-stored(__buffer(), 0, 0, values.list) }
sub nqp::atpos(Mu \list, \index) is raw { __stored-at(list, index, Mu) }
sub nqp::atpos_i(Mu \list, \index) { __stored-at(list, index, 0)<> }
sub nqp::atpos_u(Mu \list, \index) { __stored-at(list, index, 0)<> }
sub nqp::atpos_s(Mu \list, \index) { __stored-at(list, index, '')<> }
sub nqp::bindpos(Mu \list, \index, Mu \value) is raw { __store-at(list, index, value) }
sub nqp::bindpos_i(Mu \list, \index, \value) { __store-at(list, index, value<>) }
sub nqp::bindpos_u(Mu \list, \index, \value) { __store-at(list, index, value<>) }
sub nqp::bindpos_s(Mu \list, \index, \value) { __store-at(list, index, value<>) }
sub nqp::push(Mu \list, Mu \value) is raw { __store-at(list, nqp::elems(list), value) }
sub nqp::push_i(Mu \list, \value) { __store-at(list, nqp::elems(list), value<>) }
sub nqp::push_s(Mu \list, \value) { __store-at(list, nqp::elems(list), value<>) }
sub nqp::unshift(Mu \list, Mu \value) is raw { __replace-stored(list, 0, 0, nqp::list(value)); value }
sub nqp::unshift_i(Mu \list, \value) { nqp::unshift(list, value<>) }
sub nqp::unshift_s(Mu \list, \value) { nqp::unshift(list, value<>) }
sub nqp::pop(Mu \list) is raw { __take-stored(list, -1, 'pop') }
sub nqp::pop_i(Mu \list) is raw { __take-stored(list, -1, 'pop') }
sub nqp::pop_s(Mu \list) is raw { __take-stored(list, -1, 'pop') }
sub nqp::shift(Mu \list) is raw { __take-stored(list, 0, 'shift') }
sub nqp::shift_i(Mu \list) is raw { __take-stored(list, 0, 'shift') }
sub nqp::shift_s(Mu \list) is raw { __take-stored(list, 0, 'shift') }
sub nqp::splice(Mu \list, Mu \new, \from, \count) { __replace-stored(list, from, count, __stored(new)) }
sub nqp::setelems(Mu \list, \count) { __replace-stored(list, count, nqp::elems(list), ()) }
sub nqp::existspos(Mu \list, \index) { +(__stored-at(list, index, IterationEnd) !=:= IterationEnd) }
sub nqp::islist(Mu \value) { +(value.DEFINITE && (value.WHAT =:= List || value ~~ IterationBuffer)) }

sub __take-stored(Mu \list, \index, $action) is raw {
    die "MVMArray: Can't $action from an empty array" unless nqp::elems(list);
    my \taken = __stored-at(list, index, Mu);
    __replace-stored(list, index, 1, ());
    taken
}

# Hashes
sub nqp::hash(|entries) { my %hash; for entries.list -> $key, Mu \value { nqp::bindkey(%hash, $key, value) }; %hash }
sub nqp::atkey(Mu \hash, \key) is raw { __stored-key(hash, key, Mu) }
sub nqp::existskey(Mu \hash, \key) { +(__stored-key(hash, key, IterationEnd) !=:= IterationEnd) }
sub nqp::deletekey(Mu \hash, \key) { hash.Hash::DELETE-KEY(key); hash }
sub nqp::ishash(Mu \value) { +(value ~~ Map:D) }
sub nqp::iterator(Mu \collection) { collection ~~ Positional | IterationBuffer ?? __stored(collection) !! __entries(collection) }
sub nqp::iterkey_s(\entry) { entry.key }
sub nqp::iterval(\entry) is raw { entry.value }

# Objects
sub nqp::null() { Mu }
sub nqp::isnull(Mu \value) { +(value =:= Mu) }
sub nqp::istrue(Mu \value) { +?value }
sub nqp::isfalse(Mu \value) { +!value }
sub nqp::hllbool(\value) { ?value }
sub nqp::hllize(Mu \value) is raw { value }
sub nqp::isconcrete(Mu \value) { +value.DEFINITE }
sub nqp::isconcrete_nd(Mu \value) { +(__is-item(value) || value.DEFINITE) }
sub nqp::iscont(Mu \value) { +__is-item(value) }
sub nqp::istype_nd(Mu \value, Mu \type) { nqp::istype(value.VAR, type) }
sub nqp::eqaddr(Mu \first, Mu \second) { +(first =:= second) }
sub nqp::can(Mu \value, $name) { +value.^find_method($name, :no_fallback).DEFINITE }
sub nqp::what(Mu \value) { value.WHAT }
sub nqp::how(Mu \value) { value.HOW }
sub nqp::who(Mu \value) { value.WHO }
sub nqp::create(Mu \type) { __create(type) }
sub nqp::assign(Mu \container, Mu \value) is raw { container = value }
sub nqp::p6scalarwithvalue(Mu $, Mu \value) is raw { my $ = value }
sub nqp::box_s(\value, Mu \type) { __box(type, value<>) }
sub nqp::box_i(\value, Mu \type) { __box(type, value<>) }
sub nqp::box_n(\value, Mu \type) { __box(type, value<>) }
sub nqp::unbox_s(\value) { __unbox(value) }
sub nqp::unbox_i(\value) { __unbox(value) }
sub nqp::unbox_n(\value) { __unbox(value) }
sub nqp::objprimspec(Mu \type) { type.HOW !~~ Metamodel::NativeHOW ?? 0 !! type ~~ Int ?? 1 !! type ~~ Num ?? 2 !! 3 }
sub nqp::lock(\lock) { lock.lock }
sub nqp::unlock(\lock) { lock.unlock }
sub nqp::die(\message) { die message }
sub nqp::say(\text) { put text }
sub nqp::print(\text) { print text }
sub nqp::getattr_n(Mu \object, Mu \class, $name) { __attribute(object, class, $name)<> }
sub nqp::getattr_s(Mu \object, Mu \class, $name) { __attribute(object, class, $name)<> }
sub nqp::bindattr_i(Mu \object, Mu \class, $name, \value) { __attribute(object, class, $name) = value }
sub nqp::bindattr_n(Mu \object, Mu \class, $name, \value) { __attribute(object, class, $name) = value }
sub nqp::bindattr_s(Mu \object, Mu \class, $name, \value) { __attribute(object, class, $name) = value }
sub nqp::getattr_i(Mu \object, Mu \class, $name) { nqp::getattr(object, class, $name)<> }

# Rakudo's own attributes that the engine keeps in another way are reached through methods.
sub nqp::getattr(Mu \object, Mu \class, $name) is raw {
    return object if $name eq '$!descriptor' && object ~~ Array | Hash;
    return +object.__is-composed if $name eq '$!composed' && class =:= Attribute;
    return object."{$name.substr(2)}"(Mu) if $name.starts-with('@!BUILD') && class =:= Metamodel::ClassHOW;
    return $name eq '@!list' ?? object.list !! object.hash if class =:= Capture;
    __attribute(object, class, $name)
}

sub nqp::bindattr(Mu \object, Mu \class, $name, Mu \value) is raw {
    return object.Attribute::set_required(value) if $name eq '$!required' && class =:= Attribute;
    return __set-build-plan(__type-of(object, Mu), value, $name eq '@!BUILDPLAN') if $name.starts-with('@!BUILD') && class =:= Metamodel::ClassHOW;
    __attribute(object, class, $name, value)
}

sub nqp::p6bindattrinvres(Mu \object, Mu \class, $name, Mu \value) is raw {
    return $name eq '@!list' ?? Capture.new(list => value) !! Capture.new(hash => value) if class =:= Capture;
    nqp::bindattr(object, class, $name, value);
    object
}

class Rakudo::Internals {
    method REGISTER-DYNAMIC($name, &initialize, $?) { initialize(); Nil }
    method IS-WIN() { False }
    method FALLBACK($name, |) { __not-supported("the method '$name' of Rakudo::Internals") }
}

class Rakudo::Sorting {
    method FALLBACK($name, |) { __not-supported("the method '$name' of Rakudo::Sorting") }
    method MERGESORT-str(Mu \list) { __items(__stored(list).sort) }
}
