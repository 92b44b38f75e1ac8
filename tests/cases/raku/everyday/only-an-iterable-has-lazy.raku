multi trait_mod:<is>(Attribute $a, :$lazy!) { $a does role { method lazy { True } } };
class A { has $.x is lazy; has $.y };
say A.^attributes.map({ .?lazy // False });
say (1..3).lazy.is-lazy;
