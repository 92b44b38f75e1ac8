# What an enum's members can do, and the role that an enum produces.

role Enumeration {
    has $.key;
    has $.value;
    has int $!index;

    method enums() { __enum-map(self.WHAT) }
    multi method kv() { self.DEFINITE ?? ($!key, $!value) !! self.enums.kv }
    method pair(::?CLASS:D:) { $!key => $!value }
    multi method gist(::?CLASS:D:) { $!key }
    multi method raku(::?CLASS:D:) { self.^name ~ '::' ~ $!key }
    multi method WHICH(::?CLASS:D:) { ValueObjAt.new(self.^name ~ '|' ~ $!index) }
    multi method ACCEPTS(::?CLASS:D: Mu \topic) { topic ~~ ::?CLASS:D ?? topic === self !! $!value.ACCEPTS(topic) }
    method succ(::?CLASS:D:) { ::?CLASS.^enum_value_list[$!index + 1] // self }
    method pred(::?CLASS:D:) { $!index ?? ::?CLASS.^enum_value_list[$!index - 1] !! self }
    multi method pick(::?CLASS:U: |arguments) { self.^enum_value_list.pick(|arguments) }
    multi method roll(::?CLASS:U: |arguments) { self.^enum_value_list.roll(|arguments) }
    method CALL-ME(\value) {
        my $mixed-in := '$!' ~ self.^name;
        return value."{self.^name}"() if value.DEFINITE && value.^is_mixin && value.^has_attribute($mixed-in);
        __enum-from-value(::?CLASS, value ~~ ::?CLASS ?? value.value !! value)
            // fail X::Enum::NoValue.new(type => ::?CLASS, :value(value), engine-message => "No value '{value}' found in enum {self.^name}")
    }
    multi method Numeric(::?CLASS:D:) { $!value.Numeric }
    multi method Int(::?CLASS:D:) { $!value.Int }
    multi method Real(::?CLASS:D:) { $!value.Real }
    method clone() { self }
    method new(|) {
        my $text = "Enum '{self.^name}' is insufficiently type-like to be instantiated.  Did you mean 'class'?";
        X::Constructor::BadType.new(type => self.WHAT, engine-message => $text.naive-word-wrapper).throw
    }
    method COERCE(\value) { self.CALL-ME(value) }
}

role NumericEnumeration { multi method Str(::?CLASS:D:) { self.key } }
role StringyEnumeration { multi method Str(::?CLASS:D:) { self.value } }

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
        __give-method(role, member.key, anon method () { self."$name"() === member });
    }
    role.^set_body_block(-> Mu \class, | { role, { '$?CLASS' => class } });
    role.^compose
}
