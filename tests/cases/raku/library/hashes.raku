{
    my %h = b => 2, a => 1;
    say %h;
    say %h.raku;
    put %h;
    say %h<a>, %h<z>, %h<a b>, %h.elems, +%h, ?%h;
    say %h.keys.sort, %h.values.sort, %h.pairs.sort, %h.kv.elems;
}

{
    my %h;
    %h<a>++;
    %h<b><c> = 1;
    %h<d>.push(1);
    %h<e>[1] = 2;
    %h<f> ~= 'x';
    %h<g> //= 3;
    say %h;
    say %h.raku;
    my $r = %h<q><r>;
    say %h.elems;
}

{
    my %h = <a 1 b 2>;
    say %h<a>:exists, %h<z>:!exists, %h<a b z>:exists;
    say %h<a>:delete;
    say %h;
    say %h<b>:p, %h<b z>:kv, %h<b>:k, %h<z>:v;
    %h<x y> = 1,2;
    say %h;
    say %h{*}.elems;
    say %h<x y>:delete;
}

{
    my %a = a => 1;
    my %b = %a, b => 2;
    say %b;
    my %c = |%a, |%b;
    say %c;
    %a.push((a => 2));
    %a.push('z' => 1);
    say %a;
    %a.append('a' => (3,4));
    say %a;
    say %b.invert.sort, %b.antipairs.sort;
}

{
    try { my %h = 1,2,3 };
    say $!.^name;
    say {}.raku, %().raku, {a=>[1]}.raku, hash(a=>1), Hash.new('a',1);
    my $h = {a=>1};
    say $h.raku;
    say [{a=>1},].raku;
    say {'a b'=>1, c=>True}.raku;
}

{
    my Int %h = a => 1;
    say %h.raku, %h.WHAT, %h.of, %h.keyof;
    try %h<b> = 'x';
    say $!.^name;
    say %h<z>;
    my %o{Any};
    %o{1} = 2;
    %o{"1"} = 3;
    say %o.elems, %o.keyof;
    my %i{Int} = 1 => 'a';
    say %i.raku, %i.keys[0].WHAT, %i;
}

{
    class K { };
    my %o{Mu};
    my $k = K.new;
    %o{$k} = 1;
    %o{K} = 2;
    say %o{$k}, %o{K}, %o{K.new}:exists;
    my %d is default(0);
    say %d<x>;
}

{
    my $m = Map.new((a => 1, b => 2));
    say $m;
    say $m.raku;
    say $m<a>, $m<z>;
    try $m<a> = 3;
    say $!.message;
    say $m.Hash;
    say {a=>1}.Map;
    my %m is Map = x => 1;
    say %m;
}

{
    my %h = a => 1, b => 2;
    for %h.sort -> (:$key, :$value) { say "$key $value" };
    for %h.sort(*.key)>>.kv -> ($k, $v) { say $k, $v };
    say %h.map({ .key => .value * 2 }).Hash;
    say %h.grep(*.value > 1).hash;
    say %h.max(*.value);
    .value++ for %h;
    say %h;
    say %h.maxpairs;
}

{
    my %h = a => 1;
    say 'a' ~~ %h, %h eqv {a=>1}, %h ~~ (a => 1), 5 ~~ :is-prime;
    my %c = %h.clone;
    %c<a> = 2;
    say %h;
    my $x = 1;
    %h<b> := $x;
    $x = 7;
    say %h;
    say {a=>1}.fmt('%s=%s');
}

{
    my @w = <the cat the dog>;
    my %c;
    %c{$_}++ for @w;
    for %c.sort({ -.value, .key }) { say "{.key}: {.value}" };
    say %c.keys.sort.join(',');
    say %c.values.sum;
    say %c.kv.map(-> $k, $v { "$k$v" }).sort;
}

{
    my %h = a => [1,2], b => {c => 1};
    say %h<a>[1], %h<b><c>;
    for %h<a>.list { print $_ };
    for @(%h<a>) { print $_ };
    say '';
    say %h<a>.WHAT;
    my %g = %h;
    say %g eqv %h;
    say %h.List.sort;
    say "%h<a>[0] %h<b>{}";
    say %h{'a'}:exists;
    %h = ();
    say %h;
    say %h.sort;
}
