//! Everything that the playground shows, and the actions that change it.

mod attention;
mod course;
mod files;

pub use attention::{Attend, Attention};
pub use course::{Course, Move};
pub use files::FileAction;

use crate::connection::Failure;
use crate::document::{Document, Program, Sight};
use crate::protocol::Printed;
use crate::protocol::{Report, Request};
use crate::shot::Shot;
use quadrinity_core::Span;
use quadrinity_core::{DiagnosticKind, Model, Question, SlotPolicy};
use quadrinity_diagram::internal::{DEFAULT_FRAME, Lead, Size, Sketch, tabs};
use quadrinity_diagram::{Options, View};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, PartialEq)]
pub struct State {
    /// Its source is a copy of the editor's text.
    pub program: Program,
    pub origin: Origin,
    /// The module that the editor shows, in place of the program.
    pub file: Option<String>,
    needs_whole_engine: bool,
    /// Counts the documents opened, each of which starts the editor afresh.
    pub openings: usize,
    /// Counts the times that the text changed other than in the editor, which must then catch up.
    pub rewrites: usize,
    pub question: Option<Question>,
    /// Counts the times that the reader has asked for an answer, each of which brings it into sight.
    pub askings: usize,
    /// Which of the report's explanations is open. Without one, the pane for them is closed.
    pub answer: Option<usize>,
    /// Whether the picture shows that explanation's step and path, until the reader steps away.
    follows_answer: bool,
    pub options: Options,
    pub progress: Progress,
    /// Whether the run is for a change of text, which another may soon follow.
    pub typing: bool,
    /// The latest word from the engine.
    pub report: Option<Rc<Report>>,
    /// What has been printed since, if that was of an unfinished run.
    heard: Option<Rc<Printed>>,
    /// The report that is drawn: the latest, unless that one has a syntax error.
    pub picture: Option<Rc<Report>>,
    pub step: usize,
    /// Whether the reader chose this step, as opposed to a run ending at it.
    pub stepped: bool,
    /// The step that the document asked for, until a run has reached it.
    opening_step: Option<usize>,
    /// Likewise, what it asked the picture to follow.
    opening_lead: Option<Lead>,
    pub playing: bool,
    pub attention: Attention,
    /// The room that the picture has on the screen.
    frame: Size,
    /// The picture as it is on the screen, which follows from all the above.
    pub shot: Option<Rc<Shot>>,
    pub drawer: Option<Drawer>,
    /// Whether the picture fills the window.
    pub is_filled: bool,
}

/// What can be opened beside the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    Legend,
    Text,
}

/// What Reset goes back to, and what undoing that brings back. It is part of version 1 of a draft.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub start: Program,
    pub before_reset: Option<Program>,
}

impl From<Program> for Origin {
    fn from(start: Program) -> Self {
        Self { start, before_reset: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Running,
    Finished,
    Stopped,
    Crashed(Failure),
}

#[derive(Clone, Debug)]
pub enum Action {
    /// On the full page, only the keeper does this, since it must know where edits go.
    Open(Document),
    /// Says that the document just opened is a draft, begun elsewhere.
    Resume(Origin),
    Edit(String),
    File(FileAction),
    /// Shows the making of this built-in type, or of none.
    Study(Option<String>),
    /// Asks about a place in the editor's text.
    AskAt(Span),
    Reset,
    UndoReset,
    ChooseModel(Model),
    ChooseSlots(SlotPolicy),
    /// No question closes the answers.
    Ask(Option<Question>),
    ShowAnswer(usize),
    ExplainFailure,
    Receive(Rc<Report>),
    Hear(Rc<Printed>),
    Crash(Failure),
    Stop,
    RunAgain,
    ShowView(View),
    ToggleBuiltins,
    Move(Move),
    TogglePlay,
    PlayNextStep,
    Attend(Attend),
    Resize(Size),
    ShowDrawer(Option<Drawer>),
    ToggleFill,
    /// Closes what was opened over the rest: a drawer, or else the inspector, or else the filled window.
    Escape,
}

impl From<Move> for Action {
    fn from(movement: Move) -> Self {
        Self::Move(movement)
    }
}

impl From<Attend> for Action {
    fn from(attend: Attend) -> Self {
        Self::Attend(attend)
    }
}

impl State {
    pub fn new(opened: Document) -> Self {
        let Program { source, model, .. } = &opened.program;
        let program = Program { source: crate::document::with_line_feeds(source), ..opened.program.clone() };
        let mut options = Options::new(tabs::within(opened.view, *model));
        let sight = opened.sight;
        options.builtins = sight.builtins;
        Self {
            attention: Attention::from(&sight),
            origin: program.clone().into(),
            program,
            options,
            opening_step: opened.step,
            opening_lead: sight.lead,
            file: None,
            needs_whole_engine: false,
            openings: 0,
            rewrites: 0,
            question: sight.question,
            askings: 0,
            answer: sight.answer,
            follows_answer: sight.lit,
            progress: Progress::Running,
            typing: false,
            report: None,
            heard: None,
            picture: None,
            step: 0,
            stepped: false,
            playing: false,
            frame: DEFAULT_FRAME,
            shot: None,
            drawer: None,
            is_filled: false,
        }
    }

    /// What is on show, as it could be opened again.
    pub fn document(&self) -> Document {
        let (lit, lead) = (self.follows_answer && self.answer.is_some(), self.attention.lead);
        let step = (self.step < self.last_step() && !self.is_stale() && !lit).then_some(self.step);
        let sight = Sight {
            builtins: self.options.builtins,
            question: self.question.clone(),
            answer: self.answer,
            lit,
            lead: self.opening_lead.or((lead != self.resting_lead()).then_some(lead)),
            ..self.attention.sight()
        };
        Document {
            program: self.program.clone(),
            view: self.options.view,
            step: self.opening_step.or(step),
            sight,
        }
    }

    /// What the engine should be working on.
    pub fn request(&self) -> Option<Request> {
        match (&self.progress, &self.picture) {
            (Progress::Running, _) => Some(self.full_request()),
            (Progress::Finished, _) if self.current_report().is_some_and(|report| report.may_be_fixed) => {
                Some(self.full_request())
            }
            // A picture that was kept through a syntax error still follows the view's switches.
            (Progress::Finished, Some(picture)) if picture.options != self.options => Some(Request {
                needs_whole: self.needs_whole_engine,
                ..Request::new(picture.program.clone(), self.options.clone())
            }),
            _ => None,
        }
    }

    pub fn full_request(&self) -> Request {
        let request = Request::new(self.program.clone(), self.options.clone());
        Request {
            question: self.question.clone(),
            explain: self.answer.is_some(),
            needs_whole: self.needs_whole_engine,
            ..request
        }
    }

    /// The report to show as output. An older one stands in only until the next arrives.
    pub fn current_report(&self) -> Option<&Rc<Report>> {
        self.report
            .as_ref()
            .filter(|report| self.progress == Progress::Running || report.program == self.program)
    }

    pub fn printed(&self) -> Option<&Printed> {
        self.current_report().map(|report| self.heard.as_deref().unwrap_or(&report.printed))
    }

    /// Whether the picture is of an earlier program, with no better one on its way.
    pub fn is_stale(&self) -> bool {
        self.picture.is_some() && self.picture.as_ref() != self.current_report()
    }

    /// The type that the inspector shows.
    pub fn inspected(&self) -> Option<usize> {
        let shot = self.shot.as_ref().filter(|_| self.attention.is_inspected)?;
        shot.look.selected.filter(|&selected| shot.sketch().types[selected].step <= self.step)
    }

    /// The steps that the timeline runs over.
    pub fn course(&self) -> Option<Course<'_>> {
        let shot = self.shot.as_ref()?;
        Some(Course {
            sketch: shot.sketch(),
            only: shot.look.selected.filter(|_| self.attention.filters_steps),
        })
    }

    /// The explanation whose path is lit in the picture.
    pub fn lit_answer(&self) -> Option<usize> {
        let picture = self.picture.as_ref().filter(|picture| picture.question == self.question)?;
        let is_lit = |index: &usize| self.follows_answer && *index < picture.sketch.explanations.len();
        self.answer.filter(is_lit).filter(|_| !self.is_stale())
    }

    fn sketch(&self) -> Option<&Sketch> {
        self.picture.as_ref().map(|picture| &picture.sketch)
    }

    fn last_step(&self) -> usize {
        self.sketch().map_or(0, Sketch::last_step)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Open(document) => {
                let (openings, rewrites, frame) = (self.openings + 1, self.rewrites, self.frame);
                *self = Self { openings, rewrites, frame, ..Self::new(document) }
            }
            Action::Resume(origin) => self.origin = origin,
            Action::Edit(text) => self.edit(text),
            Action::File(action) => self.change_files(action),
            Action::Study(name) => self.study(name),
            Action::AskAt(place) => self.ask(Some(Question::Place(self.place_in_run(place))), Some(0)),
            Action::Reset => {
                let before = self.program.clone();
                self.rewrite(self.origin.start.clone());
                self.origin.before_reset = Some(before);
            }
            Action::UndoReset => {
                self.origin.before_reset.take().into_iter().for_each(|before| self.rewrite(before))
            }
            Action::ChooseModel(model) => self.change(Program { model, ..self.program.clone() }, false),
            Action::ChooseSlots(slots) => {
                if self.options.view == View::Classes {
                    self.options.view = View::Slots;
                }
                self.change(Program { slots, ..self.program.clone() }, false);
            }
            Action::Ask(None) => self.ask(None, None),
            Action::Ask(question) => self.ask(question, Some(0)),
            Action::ShowAnswer(index) => self.ask(self.question.clone(), Some(index)),
            Action::ExplainFailure => self.ask(None, Some(0)),
            Action::Receive(report) => self.receive(report),
            Action::Hear(printed) => {
                self.heard = Some(printed)
                    .filter(|it| self.printed().is_some_and(|shown| it.bytes() > shown.bytes()))
                    .or(self.heard.take())
            }
            Action::Crash(failure) => self.progress = Progress::Crashed(failure),
            Action::Stop if self.progress == Progress::Running => self.progress = Progress::Stopped,
            Action::Stop => {}
            Action::RunAgain => self.run(false),
            Action::ShowView(view) => {
                self.options.view = view;
                self.run(self.typing && self.progress == Progress::Running);
            }
            Action::ToggleBuiltins => {
                self.options.builtins = !self.options.builtins;
                self.run(false);
            }
            Action::Move(movement) => self.go(movement),
            Action::TogglePlay if self.playing => self.playing = false,
            Action::TogglePlay => {
                if !self.has_later_step() {
                    self.step = 0;
                }
                self.play_next_step();
            }
            Action::PlayNextStep => self.play_next_step(),
            Action::Attend(attend) => self.attend(attend),
            Action::Resize(frame) => self.frame = frame,
            Action::ShowDrawer(drawer) => self.drawer = drawer,
            Action::ToggleFill => self.is_filled = !self.is_filled,
            Action::Escape if self.drawer.is_some() => self.drawer = None,
            Action::Escape if self.is_filled && self.inspected().is_none() => self.is_filled = false,
            Action::Escape => self.attend(Attend::Dismiss),
        }
    }

    fn ask(&mut self, question: Option<Question>, answer: Option<usize>) {
        (self.answer, self.follows_answer) = (answer, true);
        (self.opening_step, self.stepped, self.playing) = (None, false, false);
        self.askings += 1;
        self.attention.deselect();
        self.step = self.last_step();
        let is_unexplained = self.current_report().is_some_and(|report| report.sketch.is_unexplained);
        if question != self.question || (answer.is_some() && is_unexplained) {
            self.question = question;
            self.run(false);
        }
        self.follow_answer();
        self.attention.follow(self.resting_lead());
    }

    fn follow_answer(&mut self) {
        if let (Some(index), Some(sketch)) = (self.lit_answer(), self.sketch()) {
            self.step = sketch.explanations[index].step.min(sketch.last_step());
        }
    }

    /// What the picture follows unless the reader turns it to something else.
    fn resting_lead(&self) -> Lead {
        let at_step = self.sketch().map_or(Lead::Overview, |sketch| Lead::at(sketch, self.step));
        if self.lit_answer().is_some() { Lead::Answer } else { at_step }
    }

    fn change(&mut self, program: Program, typing: bool) {
        if program.model != self.program.model {
            self.options = Options::new(tabs::within(self.options.view, program.model));
            (self.picture, self.report, self.question) = (None, None, None);
            self.attention = Attention::default();
        }
        // A place in the text, or a line of the output, is no longer the one that was asked about.
        self.question.take_if(|question| !matches!(question, Question::Expression(_)));
        self.answer = self.question.as_ref().map(|_| 0);
        self.file.take_if(|path| !program.files.contains_key(path));
        self.program = program;
        self.origin.before_reset = None;
        (self.opening_step, self.opening_lead, self.playing) = (None, None, false);
        self.run(typing);
    }

    fn rewrite(&mut self, program: Program) {
        self.change(program, false);
        self.rewrites += 1;
    }

    fn run(&mut self, typing: bool) {
        self.progress = Progress::Running;
        self.typing = typing;
    }

    fn go(&mut self, movement: Move) {
        self.step = self.course().map_or(0, |course| course.destination(self.step, movement));
        self.stepped = true;
        self.opening_step = None;
        self.follows_answer = false;
        self.playing = false;
        self.open_file_of_step();
        let is_jump = matches!(movement, Move::Last | Move::To(_));
        self.attention.follow(if is_jump { self.resting_lead() } else { Lead::Step });
    }

    fn has_later_step(&self) -> bool {
        self.course().is_some_and(|course| course.destination(self.step, Move::Forward) > self.step)
    }

    fn play_next_step(&mut self) {
        self.go(Move::Forward);
        self.playing = self.has_later_step();
    }

    fn receive(&mut self, report: Rc<Report>) {
        self.needs_whole_engine |= report.needs_whole_engine;
        // While the whole engine is fetched, a part of the picture is better than none, but not than the last whole one.
        if report.needs_whole_engine && self.picture.is_some() {
            return;
        }
        if report.program == self.program && report.question == self.question {
            self.progress = if report.status.is_some() { Progress::Finished } else { Progress::Running };
            (self.report, self.heard) = (Some(report.clone()), None);
            self.needs_whole_engine |= report.may_be_fixed;
        }
        if has_syntax_error(&report) && self.picture.as_deref().is_some_and(|old| !has_syntax_error(old)) {
            return;
        }

        // Another view of the same program stays at the reader's step. A new program shows its end.
        let same_program = self.picture.as_ref().is_some_and(|old| old.program == report.program);
        self.stepped &= same_program && self.step < self.last_step();
        let last_step = report.sketch.last_step();
        self.step = if self.stepped { self.step.min(last_step) } else { last_step };
        if let Some(step) = self.opening_step {
            (self.step, self.stepped) = (step.min(last_step), true);
            self.opening_step.take_if(|_| report.status.is_some());
        }
        let is_other_view = self.sketch().is_some_and(|old| old.view != report.sketch.view);
        let opening_lead = if report.status.is_some() { self.opening_lead.take() } else { self.opening_lead };
        self.picture = Some(report);
        self.follow_answer();
        let kept_lead = opening_lead.or(Some(self.attention.lead).filter(|&lead| lead == Lead::Selection));
        let lead = kept_lead.unwrap_or_else(|| self.resting_lead());
        if is_other_view {
            self.attention.zoom = None;
        }
        if is_other_view || (same_program && lead == Lead::Answer) {
            self.attention.follow(lead);
        } else {
            self.attention.lead = lead;
        }
    }
}

fn has_syntax_error(report: &Report) -> bool {
    report.diagnostics.iter().any(|diagnostic| diagnostic.kind == DiagnosticKind::Syntax)
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        let state = Rc::make_mut(&mut self);
        state.apply(action);
        state.shoot();
        self
    }
}
