//! The PCD8544 of the Nokia 3310 and 5110.

use super::{
    band::{Band, Columns},
    lines,
};
use crate::chip::Chip;

/// Pixels across.
pub const WIDTH: u8 = 84;
/// Pixels down.
pub const HEIGHT: u8 = 48;
/// Anything higher takes the panel past its 8.5 V limit.
pub const MAX_CONTRAST: u8 = 90;

const BASIC_SET: u8 = 0x20;
const EXTENDED_SET: u8 = 0x21;
const SET_CONTRAST: u8 = 0x80;
const SET_TEMPERATURE: u8 = 0x04;
const SET_BIAS: u8 = 0x10;
const SET_X: u8 = 0x80;
const SET_BANK: u8 = 0x40;
/// Only the clone has it, in the extended set.
const SHIFT_FIVE_ROWS: u8 = 0x45;
const DISPLAY_NORMAL: u8 = 0x0C;

/// The display.
#[derive(Clone, Copy)]
pub struct Pcd8544<C>(pub C);

impl<C: Chip> Pcd8544<C> {
    /// Ends the reset that the display has been held in since power-on.
    pub fn release_reset(self) {
        self.0.set_pin(lines::<C>().reset, true);
    }

    /// Resets the display again. Nothing else undoes a clone's shift.
    pub fn reset(mut self) {
        self.0.set_pin(lines::<C>().reset, false);
        self.0.delay_ms(2);
        self.release_reset();
    }

    /// Sends a whole frame, which `paint` draws one band at a time.
    ///
    /// The set-up goes with every frame and the address with every band. That costs 18 bytes, and
    /// brings back a display that had a loose contact, or that does not wrap at the right edge.
    #[inline(always)]
    pub fn frame(self, contrast: u8, bias: u8, paint: impl FnMut(&mut Band)) {
        self.shifted_frame(contrast, bias, false, paint);
    }

    /// A [`frame`](Self::frame) that can also suit the clone which draws three rows too high.
    /// That is given its picture eight rows lower, and told to move it up by five.
    #[inline(always)]
    pub fn shifted_frame(
        self,
        contrast: u8,
        bias: u8,
        is_clone: bool,
        mut paint: impl FnMut(&mut Band),
    ) {
        self.set_up(contrast, bias, is_clone);
        let mut band = Band::NEW;
        for bank in 0..HEIGHT / 8 {
            band.top = bank * 8;
            paint(&mut band);
            self.send_band(&mut band, bank + u8::from(is_clone));
        }
        self.command(DISPLAY_NORMAL);
    }

    /// A [`shifted_frame`](Self::shifted_frame) of one painted band. The columns of the others
    /// are each worked out while the one before is on the wire.
    #[inline(always)]
    pub fn streamed_frame(
        self,
        contrast: u8,
        bias: u8,
        is_clone: bool,
        paint: impl FnOnce(&mut Band),
        rest: impl Columns,
    ) {
        self.set_up(contrast, bias, is_clone);
        let mut band = Band::NEW;
        paint(&mut band);
        self.send_band(&mut band, is_clone.into());
        for bank in 1..HEIGHT / 8 {
            self.begin_bank(bank + u8::from(is_clone));
            rest.each_column(
                bank * 8,
                #[inline(always)]
                |column| self.0.start_sending(column),
            );
            self.0.finish_sending();
            self.0.set_pin(lines::<C>().select, true);
        }
        self.command(DISPLAY_NORMAL);
    }

    fn set_up(self, contrast: u8, bias: u8, is_clone: bool) {
        self.command(EXTENDED_SET);
        if is_clone {
            self.command(SHIFT_FIVE_ROWS);
        }
        self.command(SET_CONTRAST | contrast.min(MAX_CONTRAST));
        self.command(SET_TEMPERATURE);
        self.command(SET_BIAS | bias & 7);
        self.command(BASIC_SET);
    }

    /// Sends a band, and leaves it blank for the next.
    #[inline(never)]
    fn send_band(self, band: &mut Band, bank: u8) {
        self.begin_bank(bank);
        self.0.send_and_clear(&mut band.columns);
        self.0.set_pin(lines::<C>().select, true);
    }

    fn begin_bank(self, bank: u8) {
        self.command(SET_X);
        self.command(SET_BANK | bank);
        self.0.set_pin(lines::<C>().data_command, true);
        self.0.set_pin(lines::<C>().select, false);
    }

    #[inline(never)]
    fn command(self, command: u8) {
        let (chip, lines) = (self.0, lines::<C>());
        chip.set_pin(lines.data_command, false);
        chip.set_pin(lines.select, false);
        chip.send(command);
        chip.set_pin(lines.select, true);
    }
}
