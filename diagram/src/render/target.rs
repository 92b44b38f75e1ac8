//! What must be in sight, where a picture is larger than its frame.

use super::Scene;
use crate::geometry::ROW_HEIGHT;
use crate::{Item, Lead, Level, Line, Point, Shape, Size};

/// A rectangle of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: Point,
    pub size: Size,
}

impl Scene<'_> {
    /// The places that the reader is following, from the least important.
    pub fn targets(self) -> Vec<Area> {
        let is_followed = |shape: &&Shape| match self.look.lead {
            _ if self.drawing.level == Level::Members => false,
            Lead::Step | Lead::Answer => self.is_lit(shape),
            Lead::Overview if self.look.opened.is_some() => {
                self.look.opened.map(Item::Group) == Some(shape.item)
            }
            Lead::Overview | Lead::Selection => self.is_selected(shape),
        };
        let shapes = || self.shapes().map(|(_, shape)| shape);
        let mut areas: Vec<Area> = shapes()
            .filter(is_followed)
            .map(|shape| Area { corner: shape.position, size: shape.size })
            .collect();
        for shape in shapes().filter(|shape| self.drawing.level == Level::Members || is_followed(shape)) {
            let is_wanted = |line: &&Line| line.is_shown(self.look.step) && self.has_marker(shape, line);
            areas.extend(shape.lines.iter().find(is_wanted).map(|line| Area {
                corner: Point {
                    x: shape.position.x + line.offset.x,
                    y: shape.position.y + line.offset.y - ROW_HEIGHT,
                },
                // With room for the remarks under it.
                size: Size { width: line.width, height: 5.0 * ROW_HEIGHT },
            }));
        }
        areas
    }
}
