//! A report as the screen shows it.

use crate::protocol::Report;
use quadrinity_diagram::internal::{Drawing, Framer, Look, Scene, Sketch};
use std::cell::RefCell;
use std::rc::Rc;

pub struct Shot {
    pub report: Rc<Report>,
    pub look: Look,
    pub drawing: Rc<Drawing>,
    /// Handed from each shot of a report to the next, since it remembers its drawings.
    framer: Rc<RefCell<Framer>>,
}

impl Shot {
    pub fn take(report: &Rc<Report>, look: Look, previous: Option<&Rc<Self>>) -> Rc<Self> {
        let framer = match previous.filter(|previous| previous.report == *report) {
            Some(previous) if previous.look == look => return previous.clone(),
            Some(previous) => previous.framer.clone(),
            None => Rc::new(Framer::new(&report.sketch).into()),
        };
        let drawing = framer.borrow_mut().frame(&report.sketch, &look);
        Rc::new(Self { report: report.clone(), look, drawing, framer })
    }

    pub fn sketch(&self) -> &Sketch {
        &self.report.sketch
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { sketch: self.sketch(), drawing: &self.drawing, look: &self.look }
    }
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
