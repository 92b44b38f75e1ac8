//! Everything that the playground shows, and the actions that change it.

use crate::document::{Document, Program};
use crate::line::Failure;
use crate::protocol::{Report, Request};
use quadrinity_core::{DiagnosticKind, Model, Question, SlotPolicy};
use quadrinity_diagram::internal::{Drawing, Node, Stage, tabs};
use quadrinity_diagram::{Options, View};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// Its source is a copy of the editor's text.
    pub program: Program,
    pub origin: Origin,
    /// Counts the documents opened, each of which starts the editor afresh.
    pub openings: usize,
    /// Counts the times that the text changed other than in the editor, which must then catch up.
    pub rewrites: usize,
    pub question: Option<Question>,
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
    /// The report that is drawn: the latest, unless that one has a syntax error.
    pub picture: Option<Rc<Report>>,
    pub step: usize,
    /// Whether the reader chose this step, as opposed to a run ending at it.
    pub stepped: bool,
    /// The step that the document asked for, until a run has reached it.
    opening_step: Option<usize>,
    pub playing: bool,
    /// A node of the picture.
    pub selected: Option<usize>,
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
    /// On the full page, only the desk does this, since it must know where edits go.
    Open(Document),
    /// Says that the document just opened is a draft, begun elsewhere.
    Resume(Origin),
    Edit(String),
    Reset,
    UndoReset,
    ChooseModel(Model),
    ChooseSlots(SlotPolicy),
    /// No question closes the answers.
    Ask(Option<Question>),
    ShowAnswer(usize),
    ExplainFailure,
    Receive(Rc<Report>),
    Crash(Failure),
    Stop,
    RunAgain,
    ShowView(View),
    ToggleBuiltins,
    /// Draws only the type that has this key or name, and its neighbours.
    Focus(Option<String>),
    GoToStep(usize),
    StepBack,
    StepForward,
    /// Goes to the next step of this stage, round to the first after the last.
    GoToStage(Stage),
    TogglePlay,
    PlayNextStep,
    Select(Option<usize>),
}

impl State {
    pub fn new(opened: Document) -> Self {
        let Program { source, model, slots } = &opened.program;
        let program = Program { slots: *slots, ..Program::new(source, *model) };
        Self {
            origin: program.clone().into(),
            program,
            options: Options::new(tabs::within(opened.view, *model)),
            opening_step: opened.step,
            openings: 0,
            rewrites: 0,
            question: None,
            answer: None,
            follows_answer: false,
            progress: Progress::Running,
            typing: false,
            report: None,
            picture: None,
            step: 0,
            stepped: false,
            playing: false,
            selected: None,
        }
    }

    /// What is on show, as it could be opened again.
    pub fn document(&self) -> Document {
        let step = (self.step < self.last_step() && !self.is_stale()).then_some(self.step);
        Document { program: self.program.clone(), view: self.options.view, step: self.opening_step.or(step) }
    }

    /// What the engine should be working on.
    pub fn request(&self) -> Option<Request> {
        match (&self.progress, &self.picture) {
            (Progress::Running, _) => Some(self.full_request()),
            // A picture that was kept through a syntax error still follows the view's switches.
            (Progress::Finished, Some(picture)) if picture.options != self.options => {
                Some(Request::new(picture.program.clone(), self.options.clone()))
            }
            _ => None,
        }
    }

    pub fn full_request(&self) -> Request {
        let request = Request::new(self.program.clone(), self.options.clone());
        Request { question: self.question.clone(), explain: self.answer.is_some(), ..request }
    }

    /// The report to show as output. An older one stands in only until the next arrives.
    pub fn current_report(&self) -> Option<&Rc<Report>> {
        self.report
            .as_ref()
            .filter(|report| self.progress == Progress::Running || report.program == self.program)
    }

    /// Whether the picture is of an earlier program, with no better one on its way.
    pub fn is_stale(&self) -> bool {
        self.picture.is_some() && self.picture.as_ref() != self.current_report()
    }

    /// The selected node, if it exists at this step.
    pub fn selected_node(&self) -> Option<&Node> {
        self.diagram()?.nodes.get(self.selected?).filter(|node| node.step <= self.step)
    }

    /// The explanation whose path is lit in the picture.
    pub fn lit_answer(&self) -> Option<usize> {
        let picture = self.picture.as_ref().filter(|picture| picture.question == self.question)?;
        let is_lit = |index: &usize| self.follows_answer && *index < picture.diagram.explanations.len();
        self.answer.filter(is_lit).filter(|_| !self.is_stale())
    }

    fn diagram(&self) -> Option<&Drawing> {
        self.picture.as_ref().map(|picture| &picture.diagram)
    }

    fn last_step(&self) -> usize {
        self.diagram().map_or(0, Drawing::last_step)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Open(document) => {
                *self = Self { openings: self.openings + 1, rewrites: self.rewrites, ..Self::new(document) }
            }
            Action::Resume(origin) => self.origin = origin,
            Action::Edit(text) if *text == *self.program.source => {}
            Action::Edit(text) => self.change(Program { source: text.into(), ..self.program }, true),
            Action::Reset => {
                let before = self.program.clone();
                self.rewrite(self.origin.start.clone());
                self.origin.before_reset = Some(before);
            }
            Action::UndoReset => {
                self.origin.before_reset.take().into_iter().for_each(|before| self.rewrite(before))
            }
            Action::ChooseModel(model) => self.change(Program { model, ..self.program.clone() }, false),
            Action::ChooseSlots(slots) => self.change(Program { slots, ..self.program.clone() }, false),
            Action::Ask(None) => self.ask(None, None),
            Action::Ask(question) => self.ask(question, Some(0)),
            Action::ShowAnswer(index) => self.ask(self.question.clone(), Some(index)),
            Action::ExplainFailure => self.ask(None, Some(0)),
            Action::Receive(report) => self.receive(report),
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
            Action::Focus(focus) => {
                self.options.focus = focus;
                self.run(false);
            }
            Action::GoToStep(step) => self.pause_at(step),
            Action::StepBack => self.pause_at(self.step.saturating_sub(1)),
            Action::StepForward => self.pause_at(self.step + 1),
            Action::GoToStage(stage) => self.pause_at(self.next_step_of(stage).unwrap_or(self.step)),
            Action::TogglePlay if self.playing => self.playing = false,
            Action::TogglePlay => {
                self.play_from(if self.step < self.last_step() { self.step + 1 } else { 1 })
            }
            Action::PlayNextStep => self.play_from(self.step + 1),
            Action::Select(node) => self.selected = node,
        }
    }

    fn ask(&mut self, question: Option<Question>, answer: Option<usize>) {
        (self.answer, self.follows_answer) = (answer, true);
        (self.selected, self.opening_step, self.stepped, self.playing) = (None, None, false, false);
        self.step = self.last_step();
        let is_unexplained = self.current_report().is_some_and(|report| report.diagram.is_unexplained);
        if question != self.question || (answer.is_some() && is_unexplained) {
            self.question = question;
            self.run(false);
        }
        self.follow_answer();
    }

    fn follow_answer(&mut self) {
        if let (Some(index), Some(diagram)) = (self.lit_answer(), self.diagram()) {
            self.step = diagram.explanations[index].step.min(diagram.last_step());
        }
    }

    fn change(&mut self, program: Program, typing: bool) {
        if program.model != self.program.model {
            self.options = Options::new(tabs::within(self.options.view, program.model));
            (self.picture, self.report, self.question) = (None, None, None);
        }
        // A place in the text, or a line of the output, is no longer the one that was asked about.
        self.question.take_if(|question| !matches!(question, Question::Expression(_)));
        self.answer = self.question.as_ref().map(|_| 0);
        self.program = program;
        self.origin.before_reset = None;
        (self.opening_step, self.playing) = (None, false);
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

    fn pause_at(&mut self, step: usize) {
        self.step = step.min(self.last_step());
        self.stepped = true;
        self.opening_step = None;
        self.follows_answer = false;
        self.playing = false;
    }

    fn play_from(&mut self, step: usize) {
        self.pause_at(step);
        self.playing = self.step < self.last_step();
    }

    fn next_step_of(&self, stage: Stage) -> Option<usize> {
        let diagram = self.diagram()?;
        let mut steps = (self.step + 1..=diagram.last_step()).chain(1..=self.step);
        steps.find(|&step| diagram.step(step).is_some_and(|step| step.stage == Some(stage)))
    }

    fn receive(&mut self, report: Rc<Report>) {
        if report.program == self.program && report.question == self.question {
            self.progress = if report.status.is_some() { Progress::Finished } else { Progress::Running };
            self.report = Some(report.clone());
        }
        if has_syntax_error(&report) && self.picture.as_deref().is_some_and(|old| !has_syntax_error(old)) {
            return;
        }

        // Another view of the same program stays at the reader's step. A new program shows its end.
        let same_program = self.picture.as_ref().is_some_and(|old| old.program == report.program);
        self.stepped &= same_program && self.step < self.last_step();
        let last_step = report.diagram.last_step();
        self.step = if self.stepped { self.step.min(last_step) } else { last_step };
        if let Some(step) = self.opening_step {
            (self.step, self.stepped) = (step.min(last_step), true);
            self.opening_step.take_if(|_| report.status.is_some());
        }
        self.selected = self.selected_node().and_then(|node| counterpart(node, &report.diagram));
        self.picture = Some(report);
        self.follow_answer();
    }
}

fn has_syntax_error(report: &Report) -> bool {
    report.diagnostics.iter().any(|diagnostic| diagnostic.kind == DiagnosticKind::Syntax)
}

/// The node of `diagram` that a reader would take for `old`. Of namesakes, the closest in time.
fn counterpart(old: &Node, diagram: &Drawing) -> Option<usize> {
    let nodes = diagram.nodes.iter().enumerate();
    nodes
        .filter(|(_, node)| node.kind == old.kind && node.inspection.name == old.inspection.name)
        .min_by_key(|(_, node)| node.step.abs_diff(old.step))
        .map(|(index, _)| index)
}

impl Reducible for State {
    type Action = Action;

    fn reduce(mut self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::make_mut(&mut self).apply(action);
        self
    }
}
