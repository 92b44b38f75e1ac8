//! Where the reader's attention is in the picture. Types and groups are held by key, so that edits keep them.

use super::{Move, State};
use crate::camera::{self, Camera};
use crate::document::Sight;
use crate::shot::Shot;
use quadrinity_diagram::View;
use quadrinity_diagram::internal::{Lead, Look, READABLE_SCALE, Sketch};

#[derive(Clone, Default, PartialEq)]
pub struct Attention {
    pub(super) lead: Lead,
    selected: Option<String>,
    member: Option<String>,
    pub(super) is_inspected: bool,
    focus: Option<String>,
    opened: Option<String>,
    /// Whether the timeline keeps only the steps about the selected type.
    pub filters_steps: bool,
    /// The scale, once the reader has chosen one.
    pub zoom: Option<f32>,
    /// Counts the times that the attention has moved. Each time, what it is on must come into sight.
    pub cue: usize,
    /// Whether what it has just moved to must be legible and whole, even if that costs the reader's zoom.
    overrules_zoom: bool,
}

/// Types and groups are named by their index in the sketch on show.
#[derive(Clone, Debug, PartialEq)]
pub enum Attend {
    Select(usize),
    /// Selects a type without opening the inspector.
    PointAt(usize),
    /// Does so too, and goes to the end of the run if the type is not there yet.
    Choose(usize),
    /// Selects what a search found: a type, or its member of this name.
    Find(usize, Option<String>),
    Unmark,
    /// Closes the inspector, and lets the selection go unless something rests on it.
    Dismiss,
    ToggleGroup(usize),
    ShowOverview,
    Focus(Option<usize>),
    ToggleFilter,
    /// Multiplies the scale.
    Zoom(f32),
    Fit,
}

impl From<&Sight> for Attention {
    fn from(sight: &Sight) -> Self {
        let Sight { selected, member, inspected, only, focus, opened, .. } = sight.clone();
        Self {
            selected,
            member,
            is_inspected: inspected,
            filters_steps: only,
            focus,
            opened,
            ..Self::default()
        }
    }
}

impl Attention {
    pub(super) fn sight(&self) -> Sight {
        let Self { selected, member, is_inspected, filters_steps, focus, opened, .. } = self.clone();
        Sight {
            selected,
            member,
            inspected: is_inspected,
            only: filters_steps,
            focus,
            opened,
            ..Sight::default()
        }
    }

    pub(super) fn follow(&mut self, lead: Lead) {
        (self.lead, self.cue, self.overrules_zoom) = (lead, self.cue + 1, true);
    }

    /// Selects a type that the next picture will have.
    pub(super) fn expect(&mut self, name: &str) {
        (self.selected, self.member, self.lead) = (Some(format!("class {name}")), None, Lead::Selection);
    }

    pub(super) fn deselect(&mut self) {
        (self.selected, self.member, self.is_inspected, self.filters_steps) = (None, None, false, false);
    }

    fn select(&mut self, sketch: &Sketch, listing: usize) {
        (self.selected, self.member) = (Some(sketch.types[listing].key.clone()), None);
        (self.lead, self.cue) = (Lead::Selection, self.cue + 1);
    }
}

impl State {
    pub(super) fn attend(&mut self, attend: Attend) {
        let Some(shot) = self.shot.clone() else { return };
        let (sketch, look, resting_lead) = (shot.sketch(), &shot.look, self.resting_lead());
        let attention = &mut self.attention;
        match attend {
            // A picture may have been replaced between an event and its action.
            Attend::Select(listing)
            | Attend::PointAt(listing)
            | Attend::Choose(listing)
            | Attend::Find(listing, _)
            | Attend::Focus(Some(listing))
                if listing >= sketch.types.len() => {}
            Attend::Select(listing) => {
                attention.select(sketch, listing);
                attention.is_inspected = true;
            }
            Attend::PointAt(listing) if sketch.types[listing].step > self.step => {}
            Attend::Choose(listing) => {
                let was_inspected = attention.is_inspected;
                self.find(&shot, listing, None);
                self.attention.is_inspected = was_inspected;
            }
            Attend::PointAt(listing) => attention.select(sketch, listing),
            Attend::Find(listing, member) => self.find(&shot, listing, member),
            Attend::Unmark => attention.member = None,
            Attend::Dismiss if attention.filters_steps || sketch.view == View::Members => {
                attention.is_inspected = false
            }
            Attend::Dismiss => {
                attention.deselect();
                attention.lead =
                    if attention.lead == Lead::Selection { resting_lead } else { attention.lead };
            }
            Attend::ToggleGroup(group) => {
                let is_open =
                    look.opened.is_some_and(|opened| sketch.groups_around(opened).any(|it| it == group));
                let opened = sketch
                    .groups
                    .get(group)
                    .and_then(|it| if is_open { sketch.groups.get(it.parent?) } else { Some(it) });
                attention.opened = opened.map(|opened| opened.key.clone());
                attention.follow(Lead::Overview);
            }
            Attend::ShowOverview => attention.follow(Lead::Overview),
            Attend::Focus(listing) => {
                attention.focus = listing.map(|listing| sketch.types[listing].key.clone());
                attention.zoom = None;
                attention.follow(Lead::Overview);
            }
            Attend::ToggleFilter => {
                attention.filters_steps = !attention.filters_steps;
                if self.course().is_some_and(|course| !course.keeps(self.step)) {
                    self.go(Move::First);
                }
            }
            Attend::Zoom(factor) => {
                attention.zoom = Some(camera::zoomed(Camera::of(&shot, attention.zoom).scale, factor))
            }
            Attend::Fit => {
                attention.zoom = None;
                attention.cue += 1;
            }
        }
    }

    fn find(&mut self, shot: &Shot, listing: usize, member: Option<String>) {
        let (sketch, nodes) = (shot.sketch(), &shot.sketch().types[listing].nodes);
        let entries = sketch.types[listing].inspection.sections.iter().flat_map(|section| &section.entries);
        let mut steps =
            entries.filter(|entry| member.is_some() && entry.member == member).map(|entry| entry.step);
        let drawn_at = nodes.first().map_or(0, |&node| sketch.nodes[node].card.step);
        if steps.next().unwrap_or(sketch.types[listing].step).max(drawn_at) > self.step {
            self.attention.filters_steps = false;
            self.go(Move::To(sketch.last_step()));
        }
        let shapes = || shot.drawing.shapes.iter();
        let is_listed =
            member.is_some() && shapes().flat_map(|shape| &shape.lines).any(|line| line.member == member);
        // The class whose members are on show is where the reader wants to find one.
        let subject =
            (sketch.view == View::Members && is_listed).then(|| shot.look.members_node(sketch)).flatten();
        let attention = &mut self.attention;
        attention.select(sketch, subject.map_or(listing, |node| sketch.nodes[node].listing));
        (attention.member, attention.is_inspected) = (member, true);
        attention.focus.take_if(|_| !nodes.iter().any(|&node| shot.drawing.draws(node)));
        attention.follow(Lead::Selection);
    }

    /// Frames the picture for the attention as it now is.
    pub(super) fn shoot(&mut self) {
        let Some(picture) = self.picture.clone() else { return self.shot = None };
        let (sketch, attention) = (&picture.sketch, &self.attention);
        let with_key = |key: &Option<String>| with_key(sketch, key.as_deref()?);
        let selected = with_key(&attention.selected);
        let mut look = Look {
            frame: self.frame,
            step: self.step,
            lead: if attention.lead == Lead::Selection && selected.is_none() {
                self.resting_lead()
            } else {
                attention.lead
            },
            selected,
            member: attention.member.clone().filter(|_| selected.is_some()),
            answer: self.lit_answer(),
            focus: with_key(&attention.focus),
            opened: attention
                .opened
                .as_deref()
                .and_then(|key| sketch.find_group(key))
                .filter(|&group| group > 0),
            ..Look::default()
        };
        if std::mem::take(&mut self.attention.overrules_zoom) && self.attention.zoom.is_some() {
            let shot = Shot::take(&picture, look.clone(), self.shot.as_ref());
            let is_whole = Camera::of(&shot, self.attention.zoom).has_room_for(&shot.scene().targets());
            self.attention.zoom.take_if(|zoom| *zoom < READABLE_SCALE || !is_whole);
        }
        look.far_scale = self.attention.zoom.filter(|&zoom| zoom < READABLE_SCALE);
        self.shot = Some(Shot::take(&picture, look, self.shot.as_ref()));
    }
}

/// Views may draw one type as different kinds, and an edit may make a class a role, so the rest of a key will do.
fn with_key(sketch: &Sketch, key: &str) -> Option<usize> {
    fn name(key: &str) -> Option<&str> {
        Some(key.split_once(' ')?.1)
    }
    sketch.find(key).or_else(|| sketch.types.iter().position(|listing| name(&listing.key) == name(key)))
}
