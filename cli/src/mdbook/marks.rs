//! The words after an opening fence, as in `raku,quadrinity,view=hierarchy`.

use quadrinity_core::{Model, SlotPolicy};
use quadrinity_diagram::View;

const MARK: &str = "quadrinity";
const OPTIONS: &str = "model=, slots=, view=, step=, should_fail, live, height=, theme=, readonly, autorun";

/// What an author asks of one example.
#[derive(Default)]
pub struct Marks<'a> {
    /// For the highlighter.
    pub language: Option<&'a str>,
    pub model: Model,
    pub slots: Option<SlotPolicy>,
    pub view: Option<View>,
    pub step: Option<usize>,
    pub should_fail: bool,
    pub live: bool,
    /// The attributes that only the element understands.
    pub looks: Vec<(&'a str, &'a str)>,
}

/// mdBook splits at the same characters.
fn words(info: &str) -> impl Iterator<Item = &str> {
    info.split(|character: char| character == ',' || character.is_whitespace())
        .filter(|word| !word.is_empty())
}

pub fn is_marked(info: &str) -> bool {
    words(info).any(|word| word == MARK)
}

impl<'a> Marks<'a> {
    pub fn parse(info: &'a str) -> Result<Self, String> {
        let (mut marks, mut model) = (Self::default(), None);
        for (index, word) in words(info).enumerate() {
            let (key, value) = match word.split_once('=') {
                Some((key, value)) => (key, Some(value.trim_matches(['"', '\'']))),
                None => (word, None),
            };
            match (key, value) {
                (MARK, None) => {}
                ("live", None) => marks.live = true,
                ("should_fail", None) => marks.should_fail = true,
                ("model", Some(name)) => model = Some(choose(key, name, Model::ALL, Model::name)?),
                ("slots", Some(name)) => {
                    marks.slots = Some(choose(key, name, SlotPolicy::ALL, SlotPolicy::name)?);
                }
                ("view", Some(name)) => marks.view = Some(choose(key, name, View::ALL, View::name)?),
                ("step", Some(number)) => {
                    let problem = |_| format!("step must be a whole number, not '{number}'");
                    marks.step = Some(number.parse().map_err(problem)?);
                }
                ("height" | "theme", Some(_)) | ("readonly" | "autorun", None) => {
                    marks.looks.push((key, value.unwrap_or_default()));
                }
                (_, None) if index == 0 => marks.language = Some(word),
                _ => return Err(format!("there is no option '{word}': try {OPTIONS}")),
            }
        }

        marks.model = match (model, marks.language) {
            (Some(model), _) => model,
            (None, None | Some("perl6")) => Model::Raku,
            (None, Some(language)) => Model::from_name(language)
                .or_else(|| Model::from_extension(language))
                .ok_or_else(|| format!("no model runs '{language}': name one, as in model=raku"))?,
        };
        if let Some(view) = marks.view {
            choose(&format!("{} view", marks.model.name()), view.name(), View::of(marks.model), View::name)?;
        }
        match marks.looks.first() {
            Some((key, _)) if !marks.live => Err(format!("'{key}' is for live examples: add the word live")),
            _ => Ok(marks),
        }
    }
}

fn choose<T: Copy>(what: &str, wanted: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    all.iter().copied().find(|&choice| name(choice) == wanted).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        format!("there is no {what} '{wanted}': try {}", names.join(", "))
    })
}
