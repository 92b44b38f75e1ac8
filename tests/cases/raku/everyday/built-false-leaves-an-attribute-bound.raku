class K { has $.t is built(:bind) is built(False) = 1 };
say K.new(t => 2).t;
say (try K.new.clone(t => 5)) // $!.^name;
