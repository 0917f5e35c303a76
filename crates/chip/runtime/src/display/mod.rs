//! Each kind of display: what it takes to start it and keep it going, and its canvas.
//!
//! For a game of your own, use [`Graphics`] on a display of dots and [`Lcd`] on one of characters.

mod graphics;
mod lcd;
mod magnified;
mod matrix;
mod nokia;
mod oled;
mod tft;

pub use graphics::{Drawing, Graphics, Surface, Tile};
use gridcade_devices::{chip::Chip, display::hd44780::Glyphs, leds::Colour};
pub use lcd::{Characters, Lcd, Row};
pub use magnified::Magnified;
pub use matrix::{Lamp, Matrix};
pub use nokia::{Dots, Nokia};
pub use oled::{Oled, Plotter};
pub use tft::{Painter, Pen, Rgb, Tft};

use crate::Settings;
pub use crate::self_test::{Caption, Pages, Round, SelfTest, ShowsPages};

/// A display, as the shell sees it. Each kind has a `paint` of its own for views.
pub trait Display: Sized {
    /// The state at power-on, all zero.
    const NEW: Self;
    /// How often it wants a [`check`](Self::check), if at all.
    const PERIOD_MS: Option<u16> = None;
    /// A character display's custom glyphs, and the character that the bench reads each as.
    const CUSTOM_GLYPHS: Option<(Glyphs, [char; 8])> = None;

    /// [`Pages`], if it can show text.
    type SelfTest: SelfTest<Self>;

    /// Starts what takes long, at each tick before the console begins.
    fn warm_up(_chip: impl Chip) {}

    /// A period has passed. Gives whether the picture should be drawn again.
    fn check(&mut self, _chip: impl Chip) -> bool {
        true
    }

    /// A colour that the LED must show, instead of the game's, because the display is missing.
    fn error_colour(&self) -> Option<Colour> {
        None
    }

    /// Gets ready to draw, setting the display up if need be. Gives whether there is one.
    fn prepare(&mut self, _chip: impl Chip, _settings: Settings) -> bool {
        true
    }

    /// Drawing is over.
    fn finish(&mut self, _chip: impl Chip) {}

    /// Goes dark and saves its power, if it can, until the next [`prepare`](Self::prepare).
    fn sleep(&mut self, _chip: impl Chip) {}

    /// Forgets what is shown.
    fn forget(&mut self) {}

    /// Shows that the firmware has panicked, where the board has no LED for it.
    fn draw_panic(_chip: impl Chip) {}
}
