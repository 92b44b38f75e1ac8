//! The files of a project, and which of them is in the editor.

use super::State;
use crate::document::Program;
use quadrinity_core::{Question, Span};

#[derive(Clone, Debug)]
pub enum FileAction {
    /// Without a path, the program.
    Show(Option<String>),
    Add(String),
    /// These two are about the file that is shown.
    Rename(String),
    Remove,
}

impl State {
    pub fn text(&self) -> &std::rc::Rc<str> {
        self.program.text(self.file.as_deref())
    }

    pub(super) fn edit(&mut self, text: String) {
        if *text == **self.text() {
            return;
        }
        let mut program = self.program.clone();
        *self.file.as_ref().and_then(|path| program.files.get_mut(path)).unwrap_or(&mut program.source) =
            text.into();
        self.change(program, true);
    }

    pub(super) fn change_files(&mut self, action: FileAction) {
        let (before, mut program) = (self.program.clone(), self.program.clone());
        let mut take_shown = || program.files.remove(self.file.as_ref()?);
        let (path, text) = match action {
            FileAction::Show(path) => return self.file = path.filter(|path| before.files.contains_key(path)),
            FileAction::Add(path) | FileAction::Rename(path) if before.files.contains_key(&path) => return,
            FileAction::Add(path) => (Some(path), None),
            FileAction::Rename(path) => (Some(path), take_shown()),
            FileAction::Remove => (None, take_shown()),
        };
        program.files.extend(path.clone().map(|path| (path, text.unwrap_or_default())));
        self.change(program, false);
        // A file that was removed comes back as the text before a reset does.
        self.origin.before_reset = path.is_none().then_some(before);
        self.file = path;
    }

    pub(super) fn study(&mut self, name: Option<String>) {
        name.iter().for_each(|name| self.attention.expect(name));
        self.change(Program { study: Vec::from_iter(name), ..self.program.clone() }, false);
    }

    /// Where a place in the editor will be in a run that is asked about it, which has no expression before its modules.
    pub(super) fn place_in_run(&self, place: Span) -> Span {
        let start = self.picture.as_ref().and_then(|picture| {
            let file = picture.sketch.files.iter().find(|file| Some(&file.path) == self.file.as_ref())?;
            Some(
                file.start
                    - if let Some(Question::Expression(text)) = &picture.question {
                        text.len() as u32 + 1
                    } else {
                        0
                    },
            )
        });
        let start = start.unwrap_or(if self.file.is_some() { u32::MAX / 2 } else { 0 });
        Span { start: start + place.start, end: start + place.end }
    }

    pub(super) fn open_file_of_step(&mut self) {
        let Some(picture) = self.picture.clone() else { return };
        if let Some((file, ..)) = picture.sketch.step(self.step).and_then(|step| picture.locate(step.span?)) {
            self.change_files(FileAction::Show(file.map(String::from)));
        }
    }
}
