//! Where the reader's attention is, and so which nodes must be in the picture.

use crate::geometry::DEFAULT_FRAME;
use crate::sketch::{Sketch, Step, without_repeats};
use crate::{LineStyle, Size, members};
use serde::{Deserialize, Serialize};

/// The most cards that a step or a selection opens.
const MOST_OPENED: usize = 3;

/// All that decides a picture, besides its sketch. Types and groups are named by their index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// In pixels of the screen.
    pub frame: Size,
    pub step: usize,
    pub lead: Lead,
    pub selected: Option<usize>,
    /// The name of a method or an attribute to mark.
    pub member: Option<String>,
    /// The explanation whose path is lit.
    pub answer: Option<usize>,
    /// The type to whose neighbourhood the picture is held.
    pub focus: Option<usize>,
    /// The group that is open in the overview, inside those around it.
    pub opened: Option<usize>,
    pub is_dark: bool,
    /// The scale that the reader has zoomed out to, if it is too small for all but names.
    pub far_scale: Option<f32>,
}

/// What the picture follows. Share links hold it by name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lead {
    #[default]
    Overview,
    Step,
    Selection,
    Answer,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Aim {
    /// The nodes that must be drawn.
    pub required: Vec<usize>,
    /// Those whose cards must be open.
    pub open: Vec<usize>,
    pub member: Option<String>,
    /// The nodes whose neighbours come along.
    pub centers: Vec<usize>,
    /// If it follows the steps, the last one of their chapter. Later nodes take no room.
    pub horizon: Option<usize>,
}

impl Default for Look {
    fn default() -> Self {
        let (step, lead, selected, member, answer, focus, opened, is_dark, far_scale) = Default::default();
        Self { frame: DEFAULT_FRAME, step, lead, selected, member, answer, focus, opened, is_dark, far_scale }
    }
}

impl Lead {
    /// What to follow on coming straight to `step`. The end of a run that went well is a result, and no one event.
    pub fn at(sketch: &Sketch, step: usize) -> Self {
        // A program that lacks a module fails, but at no type, and the last type made is no better than any other.
        let is_about_no_type = |last: &Step| last.nodes.is_empty() && last.edges.is_empty();
        let is_result = step == sketch.last_step()
            && sketch.step(step).is_none_or(|last| !last.failed || is_about_no_type(last));
        if is_result { Self::Overview } else { Self::Step }
    }
}

impl Look {
    pub fn selected_nodes<'a>(&self, sketch: &'a Sketch) -> &'a [usize] {
        self.selected.map_or(&[], |selected| &sketch.types[selected].nodes)
    }

    pub fn path<'a>(&self, sketch: &'a Sketch) -> &'a [usize] {
        self.answer.and_then(|answer| sketch.paths.get(answer)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn aim(&self, sketch: &Sketch) -> Aim {
        let path = self.path(sketch);
        match self.lead {
            Lead::Answer if !path.is_empty() => {
                let opens = |&&node: &&usize| has_a_problem(sketch, node) || self.lights_a_line(sketch, node);
                let open = path.iter().filter(opens).take(MOST_OPENED).copied().collect();
                Aim { required: path.to_vec(), open, ..Aim::default() }
            }
            Lead::Step | Lead::Answer => self.aim_at_step(sketch),
            Lead::Overview | Lead::Selection => {
                let nodes = self.selected_nodes(sketch);
                let first: Vec<usize> = nodes.iter().copied().take(1).collect();
                let centers = nodes.to_vec();
                Aim {
                    required: first.clone(),
                    open: first,
                    member: self.member.clone(),
                    centers,
                    horizon: None,
                }
            }
        }
    }

    fn lights_a_line(&self, sketch: &Sketch, node: usize) -> bool {
        sketch.nodes[node].card.cells().any(|(_, cell)| cell.lit_at.contains(&self.step))
    }

    /// A step that concerns nothing in this view leaves the picture as the one before it had it.
    fn aim_at_step(&self, sketch: &Sketch) -> Aim {
        let mut steps = (1..=self.step).rev().filter_map(|number| Some((number, sketch.step(number)?)));
        let Some((number, step)) = steps.find(|(_, step)| !step.nodes.is_empty() || !step.edges.is_empty())
        else {
            return Aim::default();
        };
        let ends = step.edges.iter().flat_map(|&edge| [sketch.edges[edge].from, sketch.edges[edge].to]);
        let mut required: Vec<usize> = step.nodes.iter().copied().chain(ends).collect();
        let mut open = if sketch.manner.opens_steps || step.failed { step.nodes.clone() } else { Vec::new() };
        if step.failed {
            open.extend((0..sketch.nodes.len()).filter(|&node| has_a_problem(sketch, node)));
        }
        open = without_repeats(&open);
        open.truncate(MOST_OPENED);
        required.extend(&open);

        let chapter = sketch.chapter_at(number).map(|chapter| &sketch.chapters[chapter]);
        let horizon = chapter.map_or(number, |chapter| chapter.last_step);
        let declared =
            chapter.and_then(|chapter| chapter.listing).map_or(&[][..], |it| &sketch.types[it].nodes);
        let is_there =
            |&node: &usize| !sketch.nodes[node].is_aside && sketch.nodes[node].card.step <= horizon;
        let mut centers: Vec<usize> = declared.iter().copied().filter(is_there).collect();
        if centers.is_empty() {
            centers.push(required[0]);
        }
        Aim { required: without_repeats(&required), open, member: None, centers, horizon: Some(horizon) }
    }

    /// The node of the type whose members the members view lists.
    pub fn members_node(&self, sketch: &Sketch) -> Option<usize> {
        let node_of = |listing: Option<usize>| sketch.types[listing?].nodes.first().copied();
        let followed = match self.lead {
            Lead::Selection => node_of(self.selected),
            _ if self.focus.is_some() => node_of(self.focus),
            Lead::Answer if !self.path(sketch).is_empty() => self.path(sketch).first().copied(),
            Lead::Step | Lead::Answer => self.aim_at_step(sketch).centers.first().copied(),
            Lead::Overview => node_of(self.selected),
        };
        followed.or_else(|| members::default_subject(sketch))
    }
}

impl Aim {
    /// The same, for all the steps of its chapter.
    pub fn of_chapter(&self) -> Option<Self> {
        let required = vec![*self.centers.first()?];
        self.horizon.map(|_| Self { required, open: Vec::new(), ..self.clone() })
    }
}

fn has_a_problem(sketch: &Sketch, node: usize) -> bool {
    let node = &sketch.nodes[node];
    !node.is_aside && node.card.cells().any(|(_, cell)| cell.style == LineStyle::Problem)
}
