//! Declarations beyond roles and classes, each followed by the questions that are asked of it.

use super::Generator;

/// A built-in parent, the arguments of its `new`, and what an instance is asked.
const PARENTS: &[(&str, &str, &[&str])] = &[
    ("Int", "7", &["$_ + 1", ".succ", ".Str", ".abs.^name", ".raku"]),
    ("Str", "value => 'ab'", &[".uc", ".chars", "$_ ~ 'c'", ".Str.^name", "$_ eq 'ab'"]),
    ("Array", "1, 2", &[".elems", ".push(3)", ".[1]", ".reverse", ".clone.^name", ".List.^name"]),
    ("Hash", "'k', 1", &[".<k>", ".keys", ".elems", ".clone.^name", ".Map.^name"]),
    ("Exception", "", &[".isa(Exception)", "try { .throw }; $!.^name", ".^mro[1].^name"]),
];
const MEMBERS: &[&str] = &[
    "<lo mid hi>",
    "(lo => 5, 'mid', hi => 2)",
    "(lo => 'x', mid => 'y', hi => 'z')",
    "(lo => 1.5, mid => 2.5, hi => 0.5)",
];
const OF_ENUMS: &[&str] = &[
    ".key",
    ".value",
    ".succ",
    ".pred",
    ".raku",
    ".pair",
    ".^mro",
    "E(.value)",
    "$_ ~~ E",
    ".Str",
    "$_ cmp hi",
    "(1 but $_).E",
];
const DELEGATED: &[&str] = &["<a b>", "'a'", "(z => 'a')", "*", "/^<[ab]>$/", "C0"];
const CONTAINERS: &[&str] = &[
    "my $v",
    "my Int $v",
    "my Int $v is default(4)",
    "my Cool $v where * ne 2 = 1",
    "my int $v",
    "my Str(Int) $v",
    "my @v",
    "my Int @v",
    "my %v",
    "my Int %v{Int}",
];
const STORED: &[&str] = &["Nil", "2", "(1, 2)", "$(3, 4)", "[5, 6]", "Int", "Empty", "(7 => 8)", "'x'.uc"];
const TRAITS: &[&str] = &[
    "is rw",
    "is required",
    "is default(9)",
    "is built",
    "is built(False)",
    "is built(:bind)",
    "is tagged",
    "is tagged('t')",
];

impl Generator {
    pub(super) fn probes(&mut self) {
        for probe in
            [Self::enumeration, Self::delegation, Self::container, Self::traits, Self::built_in_parent]
        {
            if self.chance(35) {
                probe(self);
            }
        }
    }

    /// Prints the value of `expression`, or the type of what it throws.
    fn ask(&mut self, topic: &str, expression: &str) {
        self.declare(
            format!("say (try {{ given {topic} {{ quietly {{ {expression} }}.gist }} }}) // $!.^name"),
            Vec::new(),
            None,
        );
    }

    fn ask_some(&mut self, topic: &str, questions: &[&str]) {
        for _ in 0..4 {
            let question = *self.pick(questions);
            self.ask(topic, question);
        }
    }

    fn enumeration(&mut self) {
        let members = self.pick(MEMBERS);
        self.declare(format!("enum E {members}"), Vec::new(), None);
        let member = self.pick(&["lo", "mid", "hi"]);
        self.ask_some(member, OF_ENUMS);
    }

    fn delegation(&mut self) {
        let (class, delegated) = (self.any_class(), self.pick(DELEGATED));
        let traits = Vec::from_iter(self.chance(30).then(|| format!("is {}", self.any_class())));
        self.declare(
            "class D".into(),
            traits,
            Some(vec![format!("has $.to handles {delegated} = {class}.new;")]),
        );
        self.ask_some(
            "D.new",
            &[".a", ".b", ".z", ".can('a').elems", ".?b", ".^method_table.keys.grep(*.chars < 3).sort"],
        );
    }

    fn container(&mut self) {
        let declaration = self.pick(CONTAINERS);
        let variable = &declaration[declaration.find(['$', '@', '%']).unwrap_or(0)..][..2];
        for _ in 0..3 {
            let stored = self.pick(STORED);
            self.ask("0", &format!("{declaration}; {variable} = {stored}.self; {variable}.raku, {variable}.VAR.^name, {variable}.VAR.of"));
        }
    }

    fn traits(&mut self) {
        self.declare("role Tag { has $.tag is rw }; multi trait_mod:<is>(Attribute $a, :$tagged!) { $a does Tag; $a.tag = $tagged }".into(), Vec::new(), None);
        let (name, first, second) = (*self.pick(&["$.t", "$!t"]), *self.pick(TRAITS), *self.pick(TRAITS));
        let default = self.pick(&["", " = 1"]);
        self.declare(
            "class K".into(),
            Vec::new(),
            Some(vec![format!("has {name} {first} {second}{default};"), "method get { $!t }".into()]),
        );
        self.ask_some(
            "K",
            &[
                ".new.get",
                ".new(t => 2).get",
                ".new(t => 2).t = 3",
                ".new(t => 2).raku",
                ".new(t => 2).clone(t => 5).get",
                ".^attributes[0].^name",
                ".^attributes[0].?tag",
            ],
        );
    }

    fn built_in_parent(&mut self) {
        let &(parent, arguments, questions) = self.pick(PARENTS);
        let roles = self.valid_roles(1).into_iter().map(|role| format!("does {role}"));
        self.declare(
            "class B".into(),
            [format!("is {parent}")].into_iter().chain(roles).collect(),
            Some(Vec::new()),
        );
        self.ask_some(&format!("B.new({arguments})"), questions);
        self.ask("B", ".^mro, .^roles");
    }
}
