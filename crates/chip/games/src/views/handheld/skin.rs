//! What a scene draws with: a brush that holds the box in hand, and a display to put it on.

use core::cell::Cell;

use crate::handheld::Handheld;
use gridcade_devices::line::Line;
use gridcade_runtime::Canvas;

use super::{layout::find_place, palette::Colour, slide::Slides};

/// The box in hand. Keeping it here spares the chip from passing it to every function.
pub(super) struct Brush {
    pub x: Cell<u16>,
    pub y: Cell<u8>,
    pub width: Cell<u16>,
    /// Of one row.
    pub height: Cell<u8>,
    pub rows: Cell<u8>,
    pub align: Cell<u8>,
    pub scale: Cell<u8>,
    pub ink: Cell<Colour>,
    pub paper: Cell<Colour>,
    /// The character, tile or menu line that the box is for.
    pub subject: Cell<u8>,
}

impl Brush {
    pub const fn new() -> Self {
        Self {
            x: Cell::new(0),
            y: Cell::new(0),
            width: Cell::new(0),
            height: Cell::new(0),
            rows: Cell::new(0),
            align: Cell::new(0),
            scale: Cell::new(0),
            ink: Cell::new(0),
            paper: Cell::new(0),
            subject: Cell::new(0),
        }
    }

    #[inline(always)]
    pub fn set_colours(&self, ink: Colour, paper: Colour) {
        self.ink.set(ink);
        self.paper.set(paper);
    }

    pub fn go_down(&self, pixels: u8) {
        self.y.set(self.y.get().wrapping_add(pixels));
    }
}

/// How a cell stands out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Emphasis {
    None,
    /// A hint rests on it, or it holds the cursor's digit.
    Related,
    /// A hint decides it, or it repeats.
    Alert,
    Cursor,
}

/// A display and a [`Brush`], passed by value. On the chip both come down to fixed addresses, as
/// they would not with a third pointer among them. So the game is passed beside them.
pub(super) trait Skin<'a>: Canvas + Copy {
    const IS_COLOUR: bool;

    fn brush(self) -> &'a Brush;

    /// Says that the box in hand looks like `look`, and gives whether it has to be drawn now.
    fn needs(self, look: u8) -> bool;

    /// Whether a grid's cell at `x` need not even be looked at.
    fn skips(self, _game: &Handheld, _cell: u8, _x: u8) -> bool {
        false
    }

    /// Draws the box's first row: its paper, with `line` on it.
    fn label(self, line: &Line);

    /// Draws the box with one of the [pictures](super::art) in its middle.
    fn picture(self, picture: u8);

    /// Marks the box out, after it has been drawn.
    fn emphasise(self, emphasis: Emphasis);

    /// Fills the box with its paper, on a display that keeps its picture.
    fn wipe(self) {}

    /// Draws a tiny picture on the OLED, in the middle of the box.
    fn tiny(self, _picture: u8) {}

    /// Draws a line of the OLED's grids.
    fn rule(self, _x: u8, _y: u8, _width: u8, _height: u8) {}

    /// Writes a pencil mark into a cell of the colour display, at a place of three by three.
    fn pencil(self, _digit: u8, _column: u8, _row: u8) {}

    /// What has been drawn of a slide, on a display that keeps its picture.
    fn slides(self) -> Option<&'a Slides> {
        None
    }

    /// Takes a place of the [layout](super::layout) in hand.
    #[inline(never)]
    fn take(self, place: u8) {
        let (brush, place) = (self.brush(), find_place(place, Self::IS_COLOUR));
        brush.x.set(u16::from(place.get(0)) * 2);
        brush.y.set(place.get(1));
        brush.width.set(u16::from(place.get(2)) * 2);
        brush.height.set(place.get(3));
        brush.rows.set(place.get(4));
        brush.align.set(place.get(5));
        brush.scale.set(place.get(6));
        brush.set_colours(place.get(7), place.get(8));
    }
}
