//! The names that Rakudo has, which tell "not supported" from a program's own mistake.

/// Each line is a type and its methods. The first is `CORE` and its symbols.
const NAMES: &str = include_str!("rakudo-names.txt");

/// What is out of scope, and the core names that belong to each.
const TOPICS: &[(&str, &[&str])] = &[
    (
        "threads and concurrency",
        &[
            "Promise",
            "Thread",
            "Supply",
            "Supplier",
            "Channel",
            "Lock",
            "Semaphore",
            "&await",
            "&sleep",
            "&cas",
        ],
    ),
    (
        "files",
        &[
            "IO", "&open", "&slurp", "&spurt", "&dir", "&mkdir", "&unlink", "&get", "&prompt", "&lines",
            "$*IN", "$*CWD",
        ],
    ),
    ("processes", &["Proc", "&run", "&shell", "%*ENV", "$*PID"]),
    ("grammars", &["Grammar", "Metamodel::GrammarHOW", "&make"]),
];

/// The names that `owner` has, separated by spaces.
pub(super) fn of(owner: &str) -> Option<&'static str> {
    NAMES.lines().find_map(|line| line.strip_prefix(owner)?.strip_prefix(": "))
}

pub(super) fn has(owner: &str, name: &str) -> bool {
    // With its spaces a name is found at once, and not inside a thousand longer ones.
    let word = alloc::format!(" {name} ");
    of(owner).is_some_and(|line| {
        line.contains(&word) || line.split(' ').next() == Some(name) || line.rsplit(' ').next() == Some(name)
    })
}

pub(super) fn topic(name: &str) -> Option<&'static str> {
    let belongs = |listed: &&str| {
        name.strip_prefix(listed).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
    };
    TOPICS.iter().find(|(_, names)| names.iter().any(belongs)).map(|(topic, _)| *topic)
}
