//! The SSD1306 and the SH1106, which drive 128x64 OLEDs on I2C.
//!
//! Page addressing serves both. A four-pin module has no reset line, so the set-up assumes nothing.

use embedded_hal::i2c::ErrorKind;

use crate::{chip::I2cStream, flash::Stream, stream};

/// Dots across.
pub const WIDTH: u8 = 128;
/// Dots down, in pages of eight.
pub const HEIGHT: u8 = 64;

const ADDRESS: u8 = 0x3C;
// The byte that opens a write.
const COMMANDS: u8 = 0x00;
const ONE_COMMAND: u8 = 0x80;
const DATA: u8 = 0x40;

const SET_HIGH_COLUMN: u8 = 0x10;
const SET_PAGE: u8 = 0xB0;
const NO_OPERATION: u8 = 0xE3;
/// In the status byte.
const IS_OFF: u8 = 0x40;
/// In the status byte, which on an SSD1306 has 3 or 6 in these bits.
const IS_SH1106: u8 = 0x07;

/// A stream ends at a zero, so this stands for one.
const ZERO: u8 = 0xFF;
#[rustfmt::skip]
const GO_DARK: Stream = stream!(&[
    // The parameters of any command that a reset of the chip cut short.
    NO_OPERATION, NO_OPERATION, NO_OPERATION, NO_OPERATION, NO_OPERATION, NO_OPERATION,
    0xAE,
]);
#[rustfmt::skip]
const SET_UP: Stream = stream!(&[
    0x2E,       // no scrolling
    0x20, 0x02, // page addressing
    0xA8, 0x3F, // 64 rows
    0xD3, ZERO, // no offset
    0x40,       // from the first row
    0xDA, 0x12, // the rows' usual wiring
    0x81, 0xCF, // brightness
    0xA4,       // show the memory
    0xA6,       // and not its negative
    0x8D, 0x14, // charge pump on
]);

/// The display. An error from the bus disconnects it, and nothing is sent until it is connected again.
pub struct Ssd1306 {
    /// Zero while disconnected.
    address: u8,
    /// The column of the memory at the glass's edge.
    first_column: u8,
}

impl Ssd1306 {
    /// A display that has not been found yet.
    pub const NEW: Self = Self {
        address: 0,
        first_column: 0,
    };

    /// Whether the last exchange worked.
    pub fn is_connected(&self) -> bool {
        self.address != 0
    }

    /// Looks for the display at both addresses and sets it up, dark. It takes the controller's word
    /// for which kind it is, or the opposite if `is_other_kind`.
    #[inline(never)]
    pub fn connect(
        &mut self,
        bus: impl I2cStream<Error = ErrorKind> + Copy,
        is_turned: bool,
        is_other_kind: bool,
    ) {
        for address in ADDRESS..ADDRESS + 2 {
            self.address = address;
            let status = self.status(bus);
            if self.is_connected() {
                self.first_column = if (status & IS_SH1106 == 0) != is_other_kind {
                    2
                } else {
                    0
                };
                break;
            }
        }
        self.commands(bus, GO_DARK);
        self.set_up(bus, is_turned);
    }

    /// Sends the settings, and leaves the display on or off as it is.
    #[inline(never)]
    pub fn set_up(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy, is_turned: bool) {
        self.commands(bus, SET_UP);
        self.commands(
            bus,
            if is_turned {
                stream!(&[0xA0u8, 0xC0])
            } else {
                stream!(&[0xA1u8, 0xC8])
            },
        );
    }

    /// Disconnects a display that is gone, or that is dark because it lost power.
    pub fn check(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) {
        if self.status(bus) & IS_OFF != 0 {
            self.address = 0;
        }
    }

    /// Shows the picture. Send every page first, since the memory starts as noise.
    pub fn turn_on(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) {
        self.commands(bus, stream!(&[0xAFu8]));
    }

    /// Lights every dot of a display that was set up, at either address. It needs no state.
    pub fn light_all(mut bus: impl I2cStream<Error = ErrorKind>) {
        for address in ADDRESS..ADDRESS + 2 {
            _ = bus.write(address, &[COMMANDS, 0xA5]);
        }
    }

    /// Switches the glass and its supply off, and disconnects.
    pub fn turn_off(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) {
        self.commands(bus, stream!(&[0xAEu8, 0x8D, 0x10]));
        self.address = 0;
    }

    /// Sends `length` columns of a page from `x`, each with its top dot in bit 0.
    #[inline(always)]
    pub fn send(
        &mut self,
        mut bus: impl I2cStream<Error = ErrorKind> + Copy,
        page: u8,
        x: u8,
        length: u8,
        column_at: impl Fn(u8) -> u8,
    ) {
        let column = x + self.first_column;
        let opening = [
            ONE_COMMAND,
            SET_PAGE | page,
            ONE_COMMAND,
            column & 0x0F,
            ONE_COMMAND,
            SET_HIGH_COLUMN | column >> 4,
            DATA,
        ];
        let byte_at = |index: u8| {
            opening
                .get(usize::from(index))
                .copied()
                .unwrap_or_else(|| column_at(index - 7))
        };
        if !self.is_connected()
            || bus.open(self.address).is_err()
            || bus.send_each(7 + length, byte_at).is_err()
            || bus.close().is_err()
        {
            self.address = 0;
        }
    }

    #[inline(never)]
    fn commands(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy, mut commands: Stream) {
        while let command @ 1.. = commands.take() {
            let bytes = [COMMANDS, if command == ZERO { 0 } else { command }];
            if self.is_connected() && { bus }.write(self.address, &bytes).is_err() {
                self.address = 0;
            }
        }
    }

    #[inline(never)]
    fn status(&mut self, mut bus: impl I2cStream<Error = ErrorKind> + Copy) -> u8 {
        let mut status = [0];
        // After data, an SH1106 would answer with its memory.
        self.commands(bus, stream!(&[NO_OPERATION]));
        if self.is_connected() && bus.read(self.address, &mut status).is_err() {
            self.address = 0;
        }
        status[0]
    }
}
