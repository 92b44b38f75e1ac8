//! What a caller chooses about a run.

use crate::SourceFile;
use crate::{Limits, SlotPolicy, Span};
use alloc::string::String;
use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};
use serde::{Deserialize, Serialize};
use trace::Diagnostic;

/// How to run a program.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    pub model: Model,
    /// Only [`Model::Scheme`] looks at this.
    pub slots: SlotPolicy,
    /// Record the metamodel's decisions in [`Outcome::events`](crate::Outcome::events).
    pub trace: bool,
    /// A part of the run to trace in full. Its events are marked [`asked`](trace::Event::asked).
    pub question: Option<Question>,
    /// Raku's built-in types whose making is traced too, before the program starts: `Rat`, or `Array[Int]`.
    pub study: Vec<String>,
    /// The program's own path among the `files`, which `$?FILE` gives.
    pub name: Option<String>,
    /// Modules and `META6.json` files by path, such as `lib/Shop/Cart.rakumod`.
    pub files: BTreeMap<String, String>,
    /// The folders in which modules are looked for, as with `-I`. If there are none, those of the `files` are.
    pub include: Vec<String>,
    pub host: Option<Arc<dyn Host>>,
    pub limits: Limits,
}

/// What a run can learn of the world. With no host, it has only its `files`, and a clock that starts from a fixed day.
pub trait Host: core::fmt::Debug + Send + Sync {
    /// The module or `META6.json` at `path` inside `folder`, or why it cannot be read. Nothing, if there is none.
    fn read(&self, _folder: &str, _path: &str) -> Option<Result<String, String>> {
        None
    }

    /// What relative paths start from.
    fn working_folder(&self) -> Option<String> {
        None
    }

    /// Seconds since 1970.
    fn now(&self) -> Option<f64> {
        None
    }

    /// Told of each thing as it happens. All of it is in the run's `Outcome` too.
    fn hear(&self, _progress: Progress) {}

    /// Asked every so often. A yes ends the run at the heap limit.
    fn is_short_of_memory(&self) -> bool {
        false
    }
}

/// Something that a run has done.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    Output(&'a str),
    ErrorOutput(&'a str),
    /// With the modules that have been read so far.
    Warning(&'a Diagnostic, &'a [SourceFile]),
}

/// An object system, and the language that its programs are written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Model {
    /// Raku, as Rakudo implements it.
    #[default]
    Raku,
    /// SMOP's p6opaque, in Raku's syntax.
    Smop,
    /// Parrot's PMCs, in PIR.
    Parrot,
    /// Sagittarius's records and CLOS, in Scheme.
    Scheme,
}

impl Model {
    pub const ALL: &[Self] = &[Self::Raku, Self::Smop, Self::Parrot, Self::Scheme];

    /// Its name in flags, attributes and addresses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Raku => "raku",
            Self::Smop => "smop",
            Self::Parrot => "parrot",
            Self::Scheme => "scheme",
        }
    }

    /// What its programs' file names end in, after the dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Raku => "raku",
            Self::Smop => "smop",
            Self::Parrot => "pir",
            Self::Scheme => "scm",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|model| model.name() == name)
    }

    /// Knows the other extensions of each language too, such as `rakumod` and `sls`, in any case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let has_it = |model: &Self| {
            let others: &[&str] = match model {
                Self::Raku => &["rakumod", "rakutest", "pm6", "p6", "t"],
                Self::Scheme => &["sls", "ss", "sps", "sld"],
                Self::Smop | Self::Parrot => &[],
            };
            [model.extension()].iter().chain(others).any(|known| known.eq_ignore_ascii_case(extension))
        };
        Self::ALL.iter().copied().find(has_it)
    }
}

/// A part of a run that someone asks "why?" about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// An expression to evaluate once the program has ended, in its outermost scope. Spans count it
    /// as a line added to the source: it starts one byte past the source's end.
    /// One that ends in the comment `# why not NAME`, or in Scheme `; why not NAME`, is also told why it did not come to that.
    Expression(String),
    /// The decisions whose spans overlap this one.
    Place(Span),
    /// The decisions that made what this line of the output shows, or led to its printing. The first is 1.
    OutputLine(u32),
    /// A type of a Raku run, named as for a picture's focus: `group R`. Several may share one place.
    Type(String),
}
