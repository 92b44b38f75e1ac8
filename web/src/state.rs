//! Everything that the playground shows, and the actions that change it.

use crate::protocol::{Report, Request};
use quadrinity_core::DiagnosticKind;
use quadrinity_diagram::{Diagram, Node, Options, Stage, View};
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// A copy of the editor's text.
    pub source: Rc<str>,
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
    pub playing: bool,
    /// A node of the picture.
    pub selected: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Running,
    Finished,
    Stopped,
    Crashed(String),
}

#[derive(Clone, Debug)]
pub enum Action {
    Edit(String),
    Receive(Rc<Report>),
    Crash(String),
    Stop,
    RunAgain,
    ShowView(View),
    ToggleBuiltins,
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
    pub fn new(source: Rc<str>) -> Self {
        Self {
            source,
            options: Options::default(),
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

    /// What the engine should be working on.
    pub fn request(&self) -> Option<Request> {
        let source = match (&self.progress, &self.picture) {
            (Progress::Running, _) => &self.source,
            // A picture that was kept through a syntax error still follows the view's switches.
            (Progress::Finished, Some(picture)) if picture.options != self.options => &picture.source,
            _ => return None,
        };
        Some(Request { source: source.clone(), options: self.options.clone() })
    }

    /// The report to show as output. An older one stands in only until the next arrives.
    pub fn current_report(&self) -> Option<&Rc<Report>> {
        self.report
            .as_ref()
            .filter(|report| self.progress == Progress::Running || report.source == self.source)
    }

    /// Whether the picture is of an earlier program, with no better one on its way.
    pub fn is_stale(&self) -> bool {
        self.picture.is_some() && self.picture.as_ref() != self.current_report()
    }

    /// The selected node, if it exists at this step.
    pub fn selected_node(&self) -> Option<&Node> {
        self.diagram()?.nodes.get(self.selected?).filter(|node| node.step <= self.step)
    }

    fn diagram(&self) -> Option<&Diagram> {
        self.picture.as_ref().map(|picture| &picture.diagram)
    }

    fn last_step(&self) -> usize {
        self.diagram().map_or(0, Diagram::last_step)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Edit(text) if *text == *self.source => {}
            Action::Edit(text) => {
                self.source = text.into();
                self.playing = false;
                self.run(true);
            }
            Action::Receive(report) => self.receive(report),
            Action::Crash(reason) => self.progress = Progress::Crashed(reason),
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

    fn run(&mut self, typing: bool) {
        self.progress = Progress::Running;
        self.typing = typing;
    }

    fn pause_at(&mut self, step: usize) {
        self.step = step.min(self.last_step());
        self.stepped = true;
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
        if report.source == self.source {
            self.progress = if report.status.is_some() { Progress::Finished } else { Progress::Running };
            self.report = Some(report.clone());
        }
        if has_syntax_error(&report) && self.picture.as_deref().is_some_and(|old| !has_syntax_error(old)) {
            return;
        }

        // Another view of the same program stays at the reader's step. A new program shows its end.
        let same_program = self.picture.as_ref().is_some_and(|old| old.source == report.source);
        self.stepped &= same_program && self.step < self.last_step();
        let last_step = report.diagram.last_step();
        self.step = if self.stepped { self.step.min(last_step) } else { last_step };
        self.selected = self.selected_node().and_then(|node| counterpart(node, &report.diagram));
        self.picture = Some(report);
    }
}

fn has_syntax_error(report: &Report) -> bool {
    report.diagnostics.iter().any(|diagnostic| diagnostic.kind == DiagnosticKind::Syntax)
}

/// The node of `diagram` that a reader would take for `old`. Of namesakes, the closest in time.
fn counterpart(old: &Node, diagram: &Diagram) -> Option<usize> {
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
