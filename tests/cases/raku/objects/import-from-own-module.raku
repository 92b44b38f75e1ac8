module Kitchen {
    role Heats[$degrees] is export { method heat { $degrees } }
    class Oven is export does Heats[220] { }
    enum Rack is export <Low High>;
    constant minutes is export = 12;
    multi bake(Int $count) is export { "$count loaves" }
    multi bake(Str $name) is export { "one $name" }
    sub secret is export(:recipes) { }
}

{
    import Kitchen;
    say Oven.heat, ' ', Heats[90].heat, ' ', Oven.^name;
    say High.value, ' ', minutes;
    say bake(2), ', ', bake('pie');
    say ::('&secret').defined;
}
say ::('Oven').defined;
