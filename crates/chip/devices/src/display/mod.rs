//! The displays.

pub mod band;
pub mod hd44780;
pub mod ili9341;
pub mod lcd1602;
pub mod pcd8544;
pub mod ssd1306;

use crate::{
    chip::{Board, Chip},
    line::Line,
    wiring::SpiDisplay,
};

/// The driver of a character display.
pub trait CharacterDriver {
    /// A display that has not been set up yet, all zero.
    const NEW: Self;
    /// Characters down.
    const ROWS: u8;

    /// The `index`th row, in the order that is quickest to send.
    #[inline(always)]
    fn nth_row(index: u8) -> u8 {
        index
    }

    /// Whether it has been set up, and is not known to have gone since.
    fn is_connected(&self) -> bool;

    /// Sets it up, blank, if it is there.
    fn connect(&mut self, chip: impl Chip, glyphs: hd44780::Glyphs);

    /// Makes `row` show `line`.
    fn show(&mut self, chip: impl Chip, row: u8, line: &Line);

    /// Forgets what is shown, so that every row is sent whole again.
    fn forget(&mut self);

    /// The last row of a picture has been given.
    fn finish(&mut self, _chip: impl Chip) {}

    /// Disconnects a display that is gone, where the wiring can tell.
    fn check(&mut self, _chip: impl Chip) {}

    /// Says that the module is of its less usual kind, where there are two.
    fn set_variant(&mut self, _is_unusual: bool) {}
}

/// The control lines of the board's SPI display. A board without one does not compile.
#[inline(always)]
fn lines<B: Board>() -> SpiDisplay {
    const {
        B::WIRING
            .spi_display()
            .expect("the wiring table has no SPI display")
    }
}
