say roundrobin($(1, 2), <a b>);
say item(1, 2).raku;
say flat($(1, 2)).raku;
say (1 but role { method foo { "a" } }, 2).duckmap({ .foo });
say (1..100).pick("25").elems;
say (1..10**100).pick(5).elems;
