//! The ILI9341 colour display, in landscape.
//!
//! There is no frame buffer: a screen is 75 times the chip's RAM. Each call opens one window and
//! streams its pixels.

use super::lines;
use crate::{
    chip::Chip,
    flash::{Sprite, Table},
    font,
};

/// Pixels across.
pub const WIDTH: u16 = 320;
/// Pixels down.
pub const HEIGHT: u8 = 240;

const SLEEP_OUT: u8 = 0x11;
const INVERSION_OFF: u8 = 0x20;
const DISPLAY_ON: u8 = 0x29;
const SET_COLUMNS: u8 = 0x2A;
const SET_ROWS: u8 = 0x2B;
const WRITE_PIXELS: u8 = 0x2C;
const SET_ORIENTATION: u8 = 0x36;
const SET_PIXEL_FORMAT: u8 = 0x3A;
const RGB565: u8 = 0x55;
const LANDSCAPE: u8 = 0x28;

/// Packs `0xRRGGBB` as the display wants it.
pub const fn rgb565(rgb: u32) -> u16 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    (red as u16 >> 3) << 11 | (green as u16 >> 2) << 5 | blue as u16 >> 3
}

/// How a module differs from the usual one. Many hold another controller or panel than they say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Module(u8);

impl Module {
    /// The usual module, the usual way up.
    pub const USUAL: Self = Self(0);
    /// It is mounted upside down.
    pub const TURNED: Self = Self(0xC0);
    /// It shows a mirror image.
    pub const MIRRORED: Self = Self(0x40);
    /// It shows red for blue.
    pub const SWAPPED_COLOURS: Self = Self(0x08);
    /// It shows a negative. The other bits are those of the orientation register.
    pub const NEGATIVE: Self = Self(0x01);

    /// This module, and `other` as well if `applies`.
    #[must_use]
    #[inline(always)]
    pub const fn and(self, other: Self, applies: bool) -> Self {
        if applies {
            Self(self.0 ^ other.0)
        } else {
            self
        }
    }
}

/// The display.
#[derive(Clone, Copy)]
pub struct Ili9341<C>(pub C);

impl<C: Chip> Ili9341<C> {
    /// Resets and wakes the display. It stays dark until [`turn_on`](Self::turn_on).
    pub fn reset(self, turned: bool) {
        self.reset_as(Module::USUAL.and(Module::TURNED, turned));
    }

    /// [`reset`](Self::reset) for any kind of module.
    pub fn reset_as(mut self, module: Module) {
        self.0.set_pin(lines::<C>().reset, false);
        self.0.delay_ms(1);
        self.release_reset();
        self.wake_as(module, 0);
    }

    /// Ends the reset that the display has been held in since power-on.
    #[inline(always)]
    pub fn release_reset(self) {
        self.0.set_pin(lines::<C>().reset, true);
    }

    /// Wakes a display whose reset ended at least `waited_ms` ago.
    #[inline(never)]
    pub fn wake_as(self, module: Module, waited_ms: u8) {
        let mut chip = self.0;
        chip.delay_ms(120u8.saturating_sub(waited_ms).into());
        self.set_up(module);
        self.command(SLEEP_OUT);
        chip.delay_ms(5);
    }

    /// Makes it ready to be painted, which works from 5 ms after a reset, asleep or not.
    #[inline(always)]
    pub fn set_up(self, Module(module): Module) {
        self.command(SET_PIXEL_FORMAT);
        self.0.send(RGB565);
        self.command(SET_ORIENTATION);
        self.0.send(LANDSCAPE ^ module & !Module::NEGATIVE.0);
        self.command(INVERSION_OFF | module & Module::NEGATIVE.0);
    }

    /// Shows the picture. Paint the whole screen first: that hides the noise in its memory, and
    /// takes longer than the 120 ms that the panel's supplies need.
    pub fn turn_on(self) {
        self.command(DISPLAY_ON);
    }

    #[inline(never)]
    fn command(self, command: u8) {
        // Deselecting restarts the display's count of bits, so a glitch spoils one window at most.
        self.0.set_pin(lines::<C>().select, true);
        self.0.set_pin(lines::<C>().data_command, false);
        self.0.set_pin(lines::<C>().select, false);
        self.0.send(command);
        self.0.set_pin(lines::<C>().data_command, true);
    }

    /// The pixels that the chip sends next fill this rectangle, row by row. They may stop short.
    #[inline(never)]
    pub fn open_window(self, x: u16, y: u8, width: u16, height: u8) {
        self.command(SET_COLUMNS);
        self.0.send_run(x, 1);
        self.0.send_run(x + width - 1, 1);
        self.command(SET_ROWS);
        self.0.send_run(y.into(), 1);
        self.0.send_run((y + (height - 1)).into(), 1);
        self.command(WRITE_PIXELS);
    }

    /// Fills a rectangle, which must not be empty.
    #[inline(never)]
    pub fn fill(self, x: u16, y: u8, width: u16, height: u8, colour: u16) {
        self.open_window(x, y, width, height);
        // A whole screen's area does not fit 16 bits, but each half's does.
        let upper = height / 2;
        if upper > 0 {
            self.0.send_run(colour, width * u16::from(upper));
        }
        self.0.send_run(colour, width * u16::from(height - upper));
    }

    /// Draws a square picture of `side` by `side` two-bit pixels.
    pub fn picture<const N: usize>(
        self,
        x: u16,
        y: u8,
        side: u8,
        picture: Table<N>,
        palette: &[u16; 4],
    ) {
        self.open_window(x, y, side.into(), side);
        self.0.send_picture(picture, palette);
    }

    /// Draws eight rows of square dots, each `scale` pixels wide, from columns whose top is bit 0.
    #[inline(always)]
    #[expect(
        clippy::too_many_arguments,
        reason = "they go in registers, and a struct would not"
    )]
    pub fn dots(
        self,
        x: u16,
        y: u8,
        scale: u8,
        ink: u16,
        paper: u16,
        columns: u8,
        column_at: impl Fn(u8) -> u8,
    ) {
        self.open_window(x, y, (columns * scale).into(), 8 * scale);
        let mut row = 1u8;
        while row != 0 {
            for _ in 0..scale {
                for column in 0..columns {
                    self.0.send_run(
                        if column_at(column) & row == 0 {
                            paper
                        } else {
                            ink
                        },
                        scale.into(),
                    );
                }
            }
            row <<= 1;
        }
    }

    /// Draws a sprite whose dots are `scale` pixels wide, with `paper` where it has no ink.
    #[inline(always)]
    pub fn sprite(self, x: u16, y: u8, scale: u8, ink: u16, paper: u16, sprite: Sprite) {
        self.open_window(
            x,
            y,
            (sprite.width() * scale).into(),
            sprite.height() * scale,
        );
        let mut bit = 1u8;
        for row in 0..sprite.height() {
            for _ in 0..scale {
                for column in 0..sprite.width() {
                    let is_inked = sprite.column(column, row / 8) & bit != 0;
                    self.0
                        .send_run(if is_inked { ink } else { paper }, scale.into());
                }
            }
            bit = bit.rotate_left(1);
        }
    }

    /// Draws a character and the gap after it, background included, so that nothing flickers.
    #[inline(never)]
    pub fn character(self, x: u16, y: u8, scale: u8, ink: u16, paper: u16, character: u8) {
        self.open_window(x, y, (font::PITCH * scale).into(), font::HEIGHT * scale);
        let glyph = font::glyph(character);
        let mut row = 1u8;
        while row < 1 << font::HEIGHT {
            for _ in 0..scale {
                for column in 0..font::PITCH {
                    let inked = column < font::WIDTH && glyph.get(column.into()) & row != 0;
                    self.0
                        .send_run(if inked { ink } else { paper }, scale.into());
                }
            }
            row <<= 1;
        }
    }
}
