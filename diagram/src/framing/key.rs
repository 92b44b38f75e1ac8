//! A line under a picture that names the shapes and arrows which had no room to name themselves.

use crate::geometry::SAMPLE_ROOM;
use crate::{Drawing, Kind, Line, LineStyle, Point, Relation};
use std::collections::BTreeSet;

const LINE_HEIGHT: f32 = 20.0;
const TOP_GAP: f32 = 10.0;
const ITEM_GAP: f32 = 18.0;

pub struct Key(Drawing);

impl Key {
    pub fn new(
        kinds: impl Iterator<Item = Kind>,
        relations: impl Iterator<Item = Relation>,
        width: f32,
    ) -> Self {
        let kinds =
            kinds.collect::<BTreeSet<_>>().into_iter().map(|kind| (kind.name(), LineStyle::Shape(kind)));
        let relations =
            relations.collect::<BTreeSet<_>>().into_iter().map(|it| (it.label(), LineStyle::Arrow(it)));
        let (mut key, mut left) = (Drawing::default(), f32::MAX);
        for (text, style) in kinds.chain(relations) {
            let mut line = Line::new(text.to_owned(), style, 0.0, 0.0);
            if left + SAMPLE_ROOM + line.width > width {
                (left, key.size.height) = (0.0, key.size.height.max(TOP_GAP) + LINE_HEIGHT);
            }
            line.offset = Point { x: left + SAMPLE_ROOM, y: key.size.height - 4.0 };
            key.size.width = key.size.width.max(line.right());
            left = line.right() + ITEM_GAP;
            key.lines.push(line);
        }
        Self(key)
    }

    pub fn height(&self) -> f32 {
        self.0.size.height
    }

    pub fn under(self, picture: Drawing) -> Drawing {
        let (width, top) = (picture.size.width.max(self.0.size.width), picture.size.height);
        let mut both = Drawing::default();
        for (part, y) in [(picture, 0.0), (self.0, top)] {
            let x = (width - part.size.width) / 2.0;
            both.place(part, Point { x, y });
        }
        both
    }
}
