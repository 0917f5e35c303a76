//! The SSD1306 and the SH1106, which drive 128x64 OLEDs on I2C.
//!
//! Page addressing serves both. A four-pin module has no reset line, so the set-up assumes nothing.
//! Nor does a module have to answer: some refuse reads, some read as a constant, and some have no
//! output at all.

use core::{mem::replace, ops::Range, slice};

use embedded_hal::i2c::ErrorKind;

use crate::{chip::I2cStream, flash::Stream, stream};

/// Dots across.
pub const WIDTH: u8 = 128;
/// Dots down, in pages of eight.
pub const HEIGHT: u8 = 64;

const ADDRESSES: Range<u8> = 0x3C..0x3E;
// The byte that opens a write.
const COMMANDS: u8 = 0x00;
const ONE_COMMAND: u8 = 0x80;
const DATA: u8 = 0x40;
const ONE_DATUM: u8 = 0xC0;

const SET_HIGH_COLUMN: u8 = 0x10;
const SET_PAGE: u8 = 0xB0;
const NO_OPERATION: u8 = 0xE3;
/// In the status byte. Its other bits differ from module to module, and from one start to the next.
const IS_OFF: u8 = 0x40;
/// The column of an SH1106's memory at the glass's edge.
const SH1106_MARGIN: u8 = 2;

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

/// The display. When it comes or goes, or the bus sticks, it is disconnected, and nothing is sent
/// until it is connected again.
pub struct Ssd1306 {
    link: Link,
    /// The column of the memory at the glass's edge.
    first_column: u8,
    /// The opposite of its status while dark, which a module that reads as a constant never gives.
    mark: u8,
}

impl Ssd1306 {
    /// A display that has not been looked for yet.
    pub const NEW: Self = Self {
        link: Link {
            address: 0,
            is_up: false,
        },
        first_column: 0,
        mark: 0,
    };

    /// Whether nothing has changed on the bus since [`connect`](Self::connect). That includes a
    /// bus on which nothing answers, since a module with no output may be listening.
    pub fn is_connected(&self) -> bool {
        self.link.is_up
    }

    /// Looks for the display at both addresses and sets it up, dark. It is taken for an SH1106 if
    /// its memory can be read back, which an SSD1306's cannot, or if `is_sh1106`.
    #[inline(never)]
    pub fn connect(
        &mut self,
        bus: impl I2cStream<Error = ErrorKind> + Copy,
        is_turned: bool,
        is_sh1106: bool,
    ) {
        self.link.address = 0;
        self.link.is_up = true;
        self.first_column = if is_sh1106 { SH1106_MARGIN } else { 0 };
        self.link.commands(bus, GO_DARK);
        // An answer to that was a change, but one that is expected.
        self.link.is_up = true;
        self.set_up(bus, is_turned);
        // Twice, since a blink of the supply can wipe the mark out unnoticed.
        for _ in 0..2u8 {
            self.mark = !self.link.status(bus);
            self.link.send(bus, 0, 0, slice::from_ref(&self.mark));
            self.link.send(bus, 0, 0, &[]);
            // The first byte is what its latch held before.
            if self.link.read(bus)[1] == self.mark {
                self.first_column = SH1106_MARGIN;
            }
        }
    }

    /// Sends the settings, and leaves the display on or off as it is.
    #[inline(never)]
    pub fn set_up(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy, is_turned: bool) {
        self.link.commands(bus, SET_UP);
        self.link.commands(
            bus,
            if is_turned {
                stream!(&[0xA0u8, 0xC0])
            } else {
                stream!(&[0xA1u8, 0xC8])
            },
        );
    }

    /// Whether it says that it is on, having said that it was off when it was connected.
    /// If not, it is dark or it cannot tell.
    pub fn is_surely_on(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) -> bool {
        (self.link.status(bus) | self.mark) & IS_OFF == 0
    }

    /// Shows the picture. Send every page first, since the memory starts as noise.
    pub fn turn_on(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) {
        self.link.commands(bus, stream!(&[0xAFu8]));
    }

    /// Lights every dot of a display that was set up, at either address. It needs no state.
    pub fn light_all(mut bus: impl I2cStream) {
        for address in ADDRESSES {
            bus.open(address);
            bus.put(COMMANDS);
            bus.put(0xA5);
            _ = bus.close();
        }
    }

    /// Switches the glass and its supply off, and disconnects.
    pub fn turn_off(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) {
        self.link.commands(bus, stream!(&[0xAEu8, 0x8D, 0x10]));
        self.link.is_up = false;
    }

    /// Sends `columns` of a page from `x`, each with its top dot in bit 0.
    #[inline(always)]
    pub fn send(
        &mut self,
        bus: impl I2cStream<Error = ErrorKind> + Copy,
        page: u8,
        x: u8,
        columns: &[u8],
    ) {
        self.link.send(bus, page, x + self.first_column, columns);
    }
}

/// The way to the controller.
struct Link {
    /// The one that acknowledges. While neither does this is zero, and all is sent to both.
    address: u8,
    is_up: bool,
}

impl Link {
    #[inline(never)]
    fn commands(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy, commands: Stream) {
        self.write(
            bus,
            #[inline(always)]
            |mut bus| {
                let mut rest = commands;
                bus.put(COMMANDS);
                while let command @ 1.. = rest.take() {
                    bus.put(if command == ZERO { 0 } else { command });
                }
            },
        );
    }

    /// With no `columns`, it points a read at that place in the memory.
    #[inline(never)]
    fn send(
        &mut self,
        bus: impl I2cStream<Error = ErrorKind> + Copy,
        page: u8,
        column: u8,
        columns: &[u8],
    ) {
        self.write(
            bus,
            #[inline(always)]
            |mut bus| {
                put_place(bus, page, column);
                bus.put(if columns.is_empty() { ONE_DATUM } else { DATA });
                for &dots in columns {
                    bus.put(dots);
                }
            },
        );
    }

    /// Has `put_bytes` fill a write to each address at which the display may be.
    #[inline(always)]
    fn write<I: I2cStream<Error = ErrorKind> + Copy>(&mut self, mut bus: I, put_bytes: impl Fn(I)) {
        let mut address = self.address | ADDRESSES.start;
        while self.is_up {
            bus.open(address);
            put_bytes(bus);
            if self.close(bus, address) {
                return;
            }
            address += 1;
        }
    }

    /// Gives whether that was the last address.
    #[inline(never)]
    fn close(&mut self, mut bus: impl I2cStream<Error = ErrorKind>, address: u8) -> bool {
        let answered = match bus.close() {
            Ok(()) => address,
            Err(ErrorKind::Bus) => {
                self.is_up = false;
                0
            }
            Err(_) => 0,
        };
        if replace(&mut self.address, answered) != answered {
            self.is_up = false;
        }
        answered != 0 || address == ADDRESSES.end - 1
    }

    #[inline(never)]
    fn status(&mut self, bus: impl I2cStream<Error = ErrorKind> + Copy) -> u8 {
        // After data, an SH1106 would answer with its memory.
        self.commands(bus, stream!(&[NO_OPERATION]));
        self.read(bus)[0]
    }

    /// A read that fails gives what an idle wire does. The next write notices a display that is gone.
    #[inline(never)]
    fn read(&self, mut bus: impl I2cStream<Error = ErrorKind>) -> [u8; 2] {
        let mut bytes = [0xFF; 2];
        if self.is_up && self.address != 0 {
            _ = bus.read(self.address, &mut bytes);
        }
        bytes
    }
}

#[inline(never)]
fn put_place(mut bus: impl I2cStream, page: u8, column: u8) {
    bus.put(ONE_COMMAND);
    bus.put(SET_PAGE | page);
    bus.put(ONE_COMMAND);
    bus.put(column & 0x0F);
    bus.put(ONE_COMMAND);
    bus.put(SET_HIGH_COLUMN | column >> 4);
}
