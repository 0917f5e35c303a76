//! Drawing for games in which things move. Draw the whole scene each time, and only the difference is sent.
//!
//! No display's picture fits the chip's RAM. So what is remembered is the shapes that were drawn. Those
//! that have come or gone soil the tiles that they touch, and the scene is drawn again for each such tile.

mod drawing;
mod memory;
mod shape;
mod surfaces;

pub use drawing::Drawing;
use drawing::Pass;
use gridcade_devices::{chip::Chip, leds::Colour, line::Line};
use memory::{Marks, Memory};
use shape::Shape;
pub use shape::Tile;
pub use surfaces::Surface;

use super::{Caption, Display, Pages, ShowsPages};
use crate::Settings;

/// A display of dots: [`Oled`](super::Oled), [`Tft`](super::Tft) or [`Nokia`](super::Nokia).
///
/// It remembers `SHAPES` shapes, of 12 bytes each. Any more are sent again with every picture.
pub struct Graphics<D: Surface, const SHAPES: usize = 40> {
    display: D,
    /// The tiles under the shapes that it had no room to remember.
    unsure: D::Marks,
    count: usize,
    shapes: [Shape; SHAPES],
}

impl<D: Surface, const SHAPES: usize> Graphics<D, SHAPES> {
    /// Dots across.
    pub const WIDTH: i16 = D::SIZE[0];
    /// Dots down.
    pub const HEIGHT: i16 = D::SIZE[1];

    /// Shows what `scene` draws on a blank display. It is called several times, and must draw the same each time.
    pub fn paint(&mut self, chip: impl Chip, scene: impl Fn(&mut Drawing)) {
        let mut soiled = core::mem::replace(&mut self.unsure, bytemuck::zeroed());
        let mut memory = Memory::new(
            &mut self.shapes,
            self.count,
            Marks::of::<D>(&mut soiled),
            Marks::of::<D>(&mut self.unsure),
        );
        scene(&mut Drawing::new(Pass::Compare(&mut memory)));
        self.count = memory.finish();
        self.display
            .send(chip, Marks::of::<D>(&mut soiled), |tile| {
                scene(&mut Drawing::new(Pass::Render(tile)));
            });
    }
}

impl<D: Surface, const SHAPES: usize> Display for Graphics<D, SHAPES> {
    const NEW: Self = Self {
        display: D::NEW,
        unsure: bytemuck::zeroed(),
        count: 0,
        shapes: [Shape::NONE; SHAPES],
    };
    const PERIOD_MS: Option<u16> = D::PERIOD_MS;
    type SelfTest = Pages;

    fn warm_up(chip: impl Chip) {
        D::warm_up(chip);
    }

    fn check(&mut self, chip: impl Chip) -> bool {
        self.display.check(chip)
    }

    fn error_colour(&self) -> Option<Colour> {
        self.display.error_colour()
    }

    fn prepare(&mut self, chip: impl Chip, settings: Settings) -> bool {
        self.display.prepare(chip, settings)
    }

    fn finish(&mut self, chip: impl Chip) {
        self.display.finish(chip);
    }

    fn sleep(&mut self, chip: impl Chip) {
        self.display.sleep(chip);
    }

    fn forget(&mut self) {
        self.display.forget();
    }

    fn draw_panic(chip: impl Chip) {
        D::draw_panic(chip);
    }
}

impl<D: Surface, const SHAPES: usize> ShowsPages for Graphics<D, SHAPES> {
    fn draw_page(&mut self, chip: impl Chip, write: impl Fn(Caption, &mut Line)) {
        self.display.draw_page(chip, write);
    }
}
