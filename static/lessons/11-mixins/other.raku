class Dog { has $.name; method speak { 'woof' } }
role Loud { method speak { uc(callsame) ~ '!' } }
sub excite(Dog $dog) { $dog.clone.^mixin(Loud) }
say excite(Dog.new).^name;
