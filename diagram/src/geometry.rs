//! The sizes of text and the outlines of shapes, on which layout and drawing must agree.

use crate::{Kind, LineStyle, Size};

/// The advance of a monospace character, in ems. The usual fonts have 0.55 to 0.602.
const CHARACTER_WIDTH: f32 = 0.605;

pub const NAME_FONT: f32 = 15.0;
pub const SMALL_FONT: f32 = 12.0;
/// The smallest scale at which a picture is shown unasked. Names are then over 11 px, and other text over 9.
pub const READABLE_SCALE: f32 = 0.76;
/// The frame of a page in a window of 1366 by 768 pixels.
pub const DEFAULT_FRAME: Size = Size { width: 820.0, height: 475.0 };
/// Small pictures are not blown up to fill the frame.
pub const LARGEST_FIT: f32 = 1.15;
/// The room around a picture.
pub const MARGIN: f32 = 14.0;
pub const CELL_COLUMNS: usize = 38;
pub const LABEL_COLUMNS: usize = 28;
pub const LABEL_LINE_HEIGHT: f32 = 15.0;
/// The room between a node's text and its sides, inside of which its shape may cut corners.
pub const SIDE_PADDING: f32 = 18.0;
const TAB_WIDTH: f32 = 38.0;
/// The room before the text of a line that starts with a sample of a shape or an arrow.
pub const SAMPLE_ROOM: f32 = 30.0;
pub const ROW_HEIGHT: f32 = 16.0;
pub const TAB_HEIGHT: f32 = 7.0;

pub fn text_width(columns: usize, font_size: f32) -> f32 {
    columns as f32 * font_size * CHARACTER_WIDTH
}

pub fn font_size(style: LineStyle) -> f32 {
    if style == LineStyle::Name { NAME_FONT } else { SMALL_FONT }
}

/// The size of an edge's label.
pub fn label_size(line_widths: &[f32]) -> Size {
    let width = line_widths.iter().copied().fold(0.0, f32::max) + 12.0;
    Size { width, height: line_widths.len() as f32 * LABEL_LINE_HEIGHT + 4.0 }
}

/// How far below the top of its box a shape's outline runs, `x` from its left side.
pub fn top_inset(kind: Kind, x: f32) -> f32 {
    if kind == Kind::Group { (x - TAB_WIDTH).clamp(0.0, TAB_HEIGHT) } else { 0.0 }
}

/// SVG path data for a shape. Between its side paddings, the bottom is flat and the top follows
/// [`top_inset`], so that edges can end there.
pub fn outline(kind: Kind, width: f32, height: f32) -> String {
    let (right, bottom, middle) = (width, height, height / 2.0);
    let cut = 12.0;
    let (inner_right, inner_bottom) = (right - cut, bottom - cut);
    let rounded = |radius: f32| {
        let arc = format!("a{radius} {radius} 0 0 1");
        let (across, down) = (width - 2.0 * radius, height - 2.0 * radius);
        format!(
            "M{radius} 0h{across}{arc} {radius} {radius}v{down}{arc} -{radius} {radius}\
             h-{across}{arc} -{radius} -{radius}v-{down}{arc} {radius} -{radius}Z"
        )
    };
    let rectangle = format!("M0 0H{right}V{bottom}H0Z");
    match kind {
        // A folder.
        Kind::Group => format!("M0 0H{TAB_WIDTH}l{TAB_HEIGHT} {TAB_HEIGHT}H{right}V{bottom}H0Z"),
        // A sheet of paper with a folded corner.
        Kind::Candidate => {
            format!("M0 0H{inner_right}L{right} {cut}V{bottom}H0ZM{inner_right} 0V{cut}H{right}")
        }
        Kind::Currying => {
            format!("M{cut} 0H{inner_right}L{right} {middle}L{inner_right} {bottom}H{cut}L0 {middle}Z")
        }
        Kind::Concretization => rounded(SIDE_PADDING.min(middle)),
        Kind::Class => rectangle,
        Kind::Enum => format!("{rectangle}M6 0V{bottom}M{} 0V{bottom}", right - 6.0),
        // A funnel.
        Kind::Subset => format!("M0 0H{right}L{inner_right} {bottom}H{cut}Z"),
        Kind::Definite => format!(
            "M{cut} 0H{inner_right}L{right} {cut}V{inner_bottom}L{inner_right} {bottom}H{cut}L0 {inner_bottom}V{cut}Z"
        ),
        // An arrow.
        Kind::Coercion => {
            format!("M0 0H{inner_right}L{right} {middle}L{inner_right} {bottom}H0L{cut} {middle}Z")
        }
        Kind::Native => format!("M{cut} 0H{right}L{inner_right} {bottom}H0Z"),
        Kind::Module => format!("{rectangle}M6 0V{bottom}"),
        Kind::Package => format!("{rectangle}M0 4H{right}"),
        Kind::Custom => format!("M{cut} 0H{inner_right}L{right} {bottom}H0Z"),
        // A plug.
        Kind::Role => format!("M0 0H{right}V{bottom}H0V{}a7 7 0 0 0 0 -14Z", middle + 7.0),
        Kind::Prototype => format!("M{cut} 0H{inner_right}L{right} {cut}V{bottom}H0V{cut}Z"),
        Kind::Object => format!(
            "M{cut} 0H{inner_right}A{cut} {middle} 0 0 1 {inner_right} {bottom}H{cut}A{cut} {middle} 0 0 1 {cut} 0Z"
        ),
        // A solid block.
        Kind::Pmc => format!("{rectangle}M{} 0V{}H0m{0} 0L{right} {bottom}", right - 5.0, bottom - 5.0),
        Kind::Method => format!("M0 0H{inner_right}L{right} {middle}L{inner_right} {bottom}H0Z"),
        Kind::Function => format!(
            "M0 0H{inner_right}L{right} {middle}L{inner_right} {bottom}H0ZM{} 0l{cut} {middle}l-{cut} {middle}",
            inner_right - 3.5
        ),
        // A clipboard.
        Kind::Lookup => format!("{rectangle}M{cut} 0v4H{inner_right}V0"),
        // A bookmark.
        Kind::Iterator => format!("M0 0H{right}L{inner_right} {middle}L{right} {bottom}H0Z"),
        Kind::Autoloader => {
            format!("M0 0H{right}L{inner_right} {middle}L{right} {bottom}H0L{cut} {middle}Z")
        }
        // A luggage tag.
        Kind::Descriptor => format!("M{cut} 0H{right}V{bottom}H{cut}L0 {middle}Z"),
        // A ruler.
        Kind::Layout => format!("{rectangle}M0 {}h8M0 {middle}h8M0 {}h8", height / 4.0, height * 0.75),
        // The stylesheet breaks the outlines of these three.
        Kind::Proxy => rectangle,
        Kind::Generic => rounded(cut),
        Kind::Collapsed => rounded(3.0),
    }
}

/// How many columns of small text fit in `width`.
pub fn columns_in(width: f32) -> usize {
    (width / text_width(1, SMALL_FONT)) as usize
}
