# What an enum's members can do, and the role that an enum produces.

role Enumeration {
    has $!key is built;
    has $!value is built;
    has $!index;
    method key() { $!key }
    method value() { $!value }
    method enums() { __enum-map(self.WHAT) }
    method kv() { self.DEFINITE ?? ($!key, $!value) !! self.enums.kv }
    method keys(::?CLASS:U:) { self.enums.keys }
    method values(::?CLASS:U:) { self.enums.values }
    method pairs(::?CLASS:U:) { self.enums.pairs }
    method pair(::?CLASS:D:) { $!key => $!value }
    method gist(::?CLASS:D:) { $!key }
    method raku(::?CLASS:D:) { self.^name ~ '::' ~ $!key }
    method WHICH(::?CLASS:D:) { ValueObjAt.new(self.^name ~ '|' ~ ($!index // 0)) }
    method ACCEPTS(::?CLASS:D: Mu \topic) { topic ~~ ::?CLASS:D ?? topic === self !! $!value.ACCEPTS(topic) }
    method succ(::?CLASS:D:) { ::?CLASS.^enum_value_list[$!index + 1] // self }
    method pred(::?CLASS:D:) { $!index ?? ::?CLASS.^enum_value_list[$!index - 1] !! self }
    method pick(::?CLASS:U: |arguments) { self.^enum_value_list.pick(|arguments) }
    method roll(::?CLASS:U: |arguments) { self.^enum_value_list.roll(|arguments) }
    method CALL-ME(\value) {
        my $mixed-in := '$!' ~ self.^name;
        return value."{self.^name}"() if value.DEFINITE && value.^is_mixin && value.^has_attribute($mixed-in);
        __enum-from-value(::?CLASS, value ~~ ::?CLASS ?? value.value !! value)
            // fail X::Enum::NoValue.new(type => ::?CLASS, :value(value), engine-message => "No value '{value}' found in enum {self.^name}")
    }
}

role NumericEnumeration {
    method Str(::?CLASS:D:) { self.key }
    method Numeric(::?CLASS:D:) { self.value }
    method Int(::?CLASS:D:) { self.value.Int }
}

role StringyEnumeration {
    method Str(::?CLASS:D:) { self.value }
}

sub __enum-values(Mu \type) { type.^enum_value_list.map({ .key => .value }).Hash }
sub __enum-map(Mu \type) { type.^enum_value_list.map({ .key => .value }).Map }
sub __enum-from-value(Mu \type, \value) { type.^enum_value_list.first({ ~.value eq ~value }) // Mu }

# The role has an attribute named after the enum, and a method for each member that says whether it holds that one.
sub __composalize(Mu \type) {
    my $name := type.^name;
    my \role = Metamodel::ParametricRoleHOW.new_type(:$name);
    my \consumer = __consumer-generic();
    role.^add_attribute(Attribute.new(name => '$!' ~ $name, :type(type), :package(consumer), :has_accessor, :rw));
    for type.^enum_value_list -> \member {
        role.^add_method(member.key, __named(member.key, anon method () { self."$name"() === member }));
    }
    role.^set_body_block(-> Mu \class, | { role, { '$?CLASS' => class } });
    role.^compose
}
