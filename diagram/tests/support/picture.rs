//! A sketch in a frame, as a reader has it.

use super::{run, title};
use quadrinity_diagram::internal::{
    Drawing, Framer, Item, Lead, Look, Scene, Shape, Size, Sketch, with_scene,
};
use quadrinity_diagram::{Options, View, diagram};

/// Room for every card of a small program.
pub const VAST: Size = Size { width: 20_000.0, height: 20_000.0 };

/// On a laptop, beside a lesson, in an embed and on a phone.
pub const FRAMES: [Size; 4] = [
    Size { width: 830.0, height: 475.0 },
    Size { width: 480.0, height: 400.0 },
    Size { width: 760.0, height: 460.0 },
    Size { width: 368.0, height: 500.0 },
];

pub struct Picture {
    pub sketch: Sketch,
    pub drawing: Drawing,
    pub look: Look,
}

impl Picture {
    pub fn new(sketch: &Sketch, look: Look) -> Self {
        let drawing = Drawing::clone(&Framer::new(sketch).frame(sketch, &look));
        Self { sketch: sketch.clone(), drawing, look }
    }

    /// The end of the run, in full detail.
    pub fn whole(sketch: &Sketch) -> Self {
        Self::at(sketch, sketch.last_step())
    }

    /// A step, in full detail.
    pub fn at(sketch: &Sketch, step: usize) -> Self {
        Self::new(sketch, Look { frame: VAST, step, lead: Lead::at(sketch, step), ..Look::default() })
    }

    /// The end of a Raku run, by way of the public options.
    pub fn of(source: &str, view: View, choose: impl FnOnce(&mut Options)) -> Self {
        let mut options = Options::new(view);
        choose(&mut options);
        with_scene(&diagram(&run(source), source, &options), usize::MAX, |scene| Self {
            sketch: scene.sketch.clone(),
            drawing: scene.drawing.clone(),
            look: scene.look.clone(),
        })
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene { sketch: &self.sketch, drawing: &self.drawing, look: &self.look }
    }

    pub fn title(&self, shape: &Shape) -> String {
        match shape.item {
            Item::Node(node) => title(&self.sketch.nodes[node]),
            Item::Group(group) => {
                format!("{} {}", self.sketch.groups[group].caption, self.sketch.groups[group].name)
            }
        }
    }

    pub fn titles(&self) -> Vec<String> {
        self.scene().shapes().map(|(_, shape)| self.title(shape)).collect()
    }

    #[track_caller]
    pub fn shape(&self, wanted: &str) -> &Shape {
        let found = self.drawing.shapes.iter().find(|shape| self.title(shape) == wanted);
        found.unwrap_or_else(|| panic!("no {wanted} among {:?}", self.titles()))
    }

    /// All the text that is on a shape at the step.
    #[track_caller]
    pub fn lines(&self, wanted: &str) -> Vec<String> {
        let lines = self.shape(wanted).lines.iter().filter(|line| line.is_shown(self.look.step));
        lines.map(|line| line.text.clone()).collect()
    }

    pub fn arrows(&self) -> Vec<String> {
        let edges = super::edges(&self.sketch);
        self.drawing.arrows.iter().map(|arrow| edges[arrow.edge].clone()).collect()
    }

    pub fn notes(&self) -> Vec<String> {
        self.scene().notes().cloned().collect()
    }

    /// Whether all of it is in the frame while its text can be read.
    pub fn fits(&self) -> bool {
        self.drawing.size.scale_to_fit(self.look.frame)
            >= quadrinity_diagram::internal::READABLE_SCALE - 0.001
    }
}
