//! Makes a program from a seed. Any change here calls for a new recording of `tests/sample.txt`.
//!
//! No expression has two draws whose order the language leaves open, and no draw is of a `usize`, so a
//! seed gives the same program on every machine.

mod members;
mod probes;
mod signatures;

use crate::program::{Declaration, Program};
use fastrand::Rng;
use members::{Methods, Owner};
use signatures::Signature;

pub fn generate(seed: u64) -> Program {
    let mut generator = Generator {
        random: Rng::with_seed(seed),
        program: Program::default(),
        groups: Vec::new(),
        classes: Vec::new(),
        subsets: Vec::new(),
        used: Vec::new(),
    };
    generator.declarations();
    generator.probes();
    generator.subjects();
    generator.program
}

struct Generator {
    random: Rng,
    program: Program,
    groups: Vec<Group>,
    classes: Vec<String>,
    subsets: Vec<String>,
    /// The roles that classes have composed, as written.
    used: Vec<String>,
}

#[derive(Clone)]
struct Group {
    name: String,
    candidates: Vec<(&'static Signature, Methods)>,
}

/// A mention of a role.
struct Use {
    group: String,
    text: String,
    methods: Methods,
}

impl Generator {
    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.random.u32(..choices.len() as u32) as usize]
    }

    fn any_class(&mut self) -> String {
        let classes = self.classes.clone();
        self.pick(&classes).clone()
    }

    fn declare(&mut self, head: String, traits: Vec<String>, body: Option<Vec<String>>) {
        self.program.declarations.push(Declaration { head, traits, body });
    }

    fn declarations(&mut self) {
        self.program.in_6e = self.chance(25);
        if self.chance(40) {
            self.class();
        }
        if self.chance(30) {
            self.subset();
        }
        for _ in 0..*self.pick(&[1, 2, 2, 3, 3, 4]) {
            self.group();
        }
        for _ in 0..self.random.u8(1..=3) {
            self.class();
        }
        if self.chance(20) {
            self.subset();
        }
    }

    fn subset(&mut self) {
        let name = format!("S{}", self.subsets.len());
        let refinee = match self.random.u8(..4) {
            0 if !self.subsets.is_empty() => self.subsets[0].clone(),
            1 | 2 if !self.classes.is_empty() => self.any_class(),
            _ => self.pick(&["Int", "Cool", "Any:D"]).to_string(),
        };
        let refinement = self.pick(&["", " where *.defined", " where { .^name ne 'C1' }", " where Int"]);
        self.declare(format!("subset {name} of {refinee}{refinement}"), Vec::new(), None);
        self.subsets.push(name);
    }

    fn group(&mut self) {
        let mut group = Group { name: format!("R{}", self.groups.len()), candidates: Vec::new() };
        for letter in ('a'..).take(*self.pick(&[1, 1, 1, 1, 2, 2, 3])) {
            let signature = match self.random.u8(..10) {
                0..3 => &signatures::PLAIN,
                3..6 => &signatures::GENERIC,
                _ => self.pick(signatures::OTHERS),
            };
            let repeated = group.candidates.iter().any(|(other, _)| other.parameters == signature.parameters);
            if !repeated || self.chance(4) {
                let methods = self.candidate(&group.name, letter, signature);
                group.candidates.push((signature, methods));
            }
        }
        self.groups.push(group);
    }

    fn candidate(&mut self, name: &str, letter: char, signature: &Signature) -> Methods {
        let label = format!("{name}{letter}");
        let count = *self.pick(&[0, 0, 1, 1, 2]);
        let roles = self.roles(count, signature.names.contains(&"T"));
        let mut traits: Vec<String> = roles.iter().map(|role| format!("does {}", role.text)).collect();
        if !self.classes.is_empty() && self.chance(9) {
            traits.push(format!("is {}", self.any_class()));
            self.program.subjects.push(("roles-with-parents", format!("'{label}'")));
        }
        let owner = Owner { label: &label, is_role: true, names: signature.names, roles: &roles };
        let (mut body, methods) = self.members(&owner);

        if self.chance(60) {
            body.insert(0, format!("say 'body {label} ', $?CLASS.^name;"));
        }
        self.declare(format!("role {name}{}", signature.parameters), traits, Some(body));
        methods
    }

    fn class(&mut self) {
        let name = format!("C{}", self.classes.len());
        let mut traits = Vec::new();
        // Newest first is an order that C3 nearly always accepts.
        for parent in self.classes.clone().into_iter().rev() {
            if self.chance(45) {
                traits.push(format!("{} {parent}", if self.chance(8) { "hides" } else { "is" }));
            }
        }
        if self.chance(8) {
            traits.reverse();
        }
        if self.chance(8) {
            let puns = self.roles(1, false).into_iter();
            traits.splice(..0, puns.map(|role| format!("is {}", role.text)));
        }
        let count = *self.pick(&[0, 1, 1, 1, 2, 2, 3]);
        let roles = self.roles(count, false);
        traits.extend(roles.iter().map(|role| format!("does {}", role.text)));
        self.used.extend(roles.iter().map(|role| role.text.clone()));

        let (mut body, _) = self.members(&Owner { label: &name, is_role: false, names: &[], roles: &roles });
        if self.chance(12) {
            body.push("method COERCE(Cool $x) { self.bless }".into());
        }
        if !self.classes.is_empty() && self.chance(12) {
            body.push(format!("method {0} {{ {0}.new }}", self.any_class()));
        }
        self.declare(format!("class {name}"), traits, Some(body));
        self.classes.push(name);
    }

    /// Up to `count` roles, seldom two of one group. If `generic`, their arguments may mention `T`.
    fn roles(&mut self, count: u8, generic: bool) -> Vec<Use> {
        let (groups, mut roles) = (self.groups.clone(), Vec::<Use>::new());
        for _ in 0..if groups.is_empty() { 0 } else { count } {
            let group = self.pick(&groups);
            if roles.iter().any(|role| role.group == group.name) && !self.chance(15) {
                continue;
            }
            let (mut signature, methods) = self.pick(&group.candidates).clone();
            if self.chance(1) {
                signature = self.pick(signatures::OTHERS);
            }
            let text = self.mention(group, signature, generic);
            if text.contains('T') {
                self.program.subjects.push(("curried-generically", format!("'{}'", group.name)));
            }
            roles.push(Use { group: group.name.clone(), text, methods });
        }
        roles
    }

    /// Up to `count` roles for which some candidate is sure to be chosen. Rakudo's optimizer type-checks
    /// the curryings in an expression, so any other could fail there, long before it is used.
    fn valid_roles(&mut self, count: u8) -> Vec<String> {
        let mut valid = self.used.clone();
        for group in self.groups.clone() {
            if let [(only, _)] = group.candidates[..] {
                valid.push(self.mention(&group, only, false));
            }
        }
        let mut roles = Vec::new();
        for _ in 0..if valid.is_empty() { 0 } else { count } {
            let role = self.pick(&valid);
            roles.extend((!roles.contains(role)).then(|| role.clone()));
        }
        roles
    }

    fn mention(&mut self, group: &Group, signature: &Signature, generic: bool) -> String {
        let mut text = format!("{}{}", group.name, self.pick(signature.arguments));
        while text.contains('_') {
            text = text.replacen('_', &self.type_argument(generic), 1);
        }
        text
    }

    fn type_argument(&mut self, generic: bool) -> String {
        match self.random.u8(..10) {
            _ if generic && self.chance(65) => "T".into(),
            0 | 1 if !self.classes.is_empty() => self.any_class(),
            2 if !self.subsets.is_empty() => self.subsets[0].clone(),
            _ => self.pick(&["Int", "Int", "Int", "Str", "Cool", "Any"]).to_string(),
        }
    }

    fn subjects(&mut self) {
        let mut subjects: Vec<_> = self.classes.iter().map(|class| ("classes", class.clone())).collect();
        let mut roles = self.valid_roles(3);
        roles.extend(self.groups.iter().map(|group| group.name.clone()));
        for role in roles.into_iter().map(|role| ("roles", role)) {
            if !subjects.contains(&role) {
                subjects.push(role);
            }
        }

        let mut wrappers = self.subsets.clone();
        for _ in 0..self.random.u8(..3) {
            wrappers.push(self.wrapper());
        }
        subjects.extend(wrappers.iter().map(|wrapper| ("wrappers", wrapper.clone())));
        if !wrappers.is_empty() {
            subjects.push(("binders", format!("-> {} $x {{ $x }}", self.pick(&wrappers))));
        }
        if self.chance(55) {
            subjects.extend(self.mixin().map(|mixin| ("mixins", mixin)));
        }
        self.program.subjects.sort();
        self.program.subjects.extend(subjects);
    }

    fn wrapper(&mut self) -> String {
        let class = self.any_class();
        match self.random.u8(..6) {
            0 => format!("{class}:D"),
            1 => format!("{class}:U"),
            2 => format!("{class}()"),
            3 => format!("{class}:D(Cool)"),
            4 => format!("{class}(Int)"),
            _ => format!("{class}({})", self.any_class()),
        }
    }

    fn mixin(&mut self) -> Option<String> {
        let class = self.any_class();
        let count = *self.pick(&[1, 1, 2]);
        let roles = self.valid_roles(count);
        let operator = self.pick(&["but", "does"]);
        Some(match (&roles[..], self.chance(50)) {
            ([], _) => return None,
            ([first, second], true) => format!("{{ ({class}.new {operator} {first}) but {second} }}"),
            ([first, second], false) => format!("{{ {class}.new {operator} ({first}, {second}) }}"),

            (_, true) if *operator == "but" => format!("{{ ({class} but {}).new }}", roles[0]),
            _ => format!("{{ {class}.new {operator} {} }}", roles[0]),
        })
    }
}
