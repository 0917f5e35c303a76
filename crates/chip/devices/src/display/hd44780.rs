//! A 20x4 HD44780 behind a PCF8574 I2C expander.
//!
//! The driver remembers what the display shows and sends only the part of a row that differs.
//! All the rows of a picture go in one I2C write. That is quicker, and it means that an expander
//! which loses power in between is noticed: it no longer acknowledges. Within a write, text that
//! begins where the last ended needs no address.

use embedded_hal::{
    delay::DelayNs,
    i2c::{Error, ErrorKind, I2c},
};

use super::CharacterDriver;
use crate::{
    chip::{Chip, I2cStream},
    flash::Table,
    line::Line,
};

/// Characters across.
pub const COLUMNS: u8 = 20;
/// Characters down.
pub const ROWS: u8 = 4;
/// The `index`th row in the display's memory, where each runs on into the next: 0, 2, 1 and 3.
#[inline(always)]
pub const fn row_in_memory(index: u8) -> u8 {
    (index << 1 & 2) | index >> 1
}

/// Eight custom glyphs of five columns each, top pixel in bit 0. They are characters 0 to 7.
pub type Glyphs = Table<40>;

// The usual backpack's pins. The other four carry a nibble.
const DATA_REGISTER: u8 = 0x01;
const ENABLE: u8 = 0x04;
const BACKLIGHT: u8 = 0x08;

/// The address of row 1, to which the display goes on from the end of row 2.
const SECOND_LINE: u8 = 0x40;

const NO_COMMAND: u8 = 0x00;
pub(super) const CLEAR: u8 = 0x01;
pub(super) const MOVE_RIGHT: u8 = 0x06;
pub(super) const DISPLAY_OFF: u8 = 0x08;
pub(super) const DISPLAY_ON: u8 = 0x0C;
pub(super) const FOUR_BITS_TWO_LINES: u8 = 0x28;
pub(super) const SET_GLYPH_ADDRESS: u8 = 0x40;
pub(super) const SET_ADDRESS: u8 = 0x80;

/// The display. An error from the bus disconnects it, and nothing is sent until it is connected again.
pub struct Hd44780 {
    link: Link,
    /// Where the last text ended, in characters from the start of the display's memory.
    next: u8,
    shown: [[u8; COLUMNS as usize]; ROWS as usize],
}

impl Hd44780 {
    /// A display that has not been found yet.
    pub const NEW: Self = Self {
        link: Link {
            address: 0,
            is_open: false,
            is_mjkdz: false,
        },
        next: 0,
        shown: [[0; COLUMNS as usize]; ROWS as usize],
    };

    /// Whether the last exchange worked.
    pub fn is_connected(&self) -> bool {
        self.link.address != 0
    }

    /// Says whether the backpack is of the kind marked mjkdz. A change disconnects the display.
    pub fn set_mjkdz(&mut self, is_mjkdz: bool) {
        if core::mem::replace(&mut self.link.is_mjkdz, is_mjkdz) != is_mjkdz {
            self.link.address = 0;
        }
    }

    /// Disconnects a display that is gone, or that lost power since it was set up.
    pub fn check(&mut self, bus: impl I2c) {
        self.link.check(bus);
    }

    /// Looks for the display and sets it up, blank. The backlight blinks once if it is found.
    pub fn connect(&mut self, mut bus: impl I2cStream + DelayNs + Copy, glyphs: Glyphs) {
        self.link.address = probe(bus);
        if !self.is_connected() {
            return;
        }
        bus.delay_ms(100);
        // This reaches four-bit mode from any state, even from the middle of a byte.
        for step in 0..4u8 {
            let nibble = if step < 3 { 0x30 } else { 0x20 };
            self.link.send(bus, 2, |index| strobe(nibble, index));
            self.finish(bus);
            bus.delay_ms(5);
        }
        self.command(bus, FOUR_BITS_TWO_LINES);
        self.command(bus, DISPLAY_OFF);
        self.command(bus, CLEAR);
        bus.delay_ms(5);
        self.command(bus, MOVE_RIGHT);
        for code in 0..8 {
            let rows = glyph_rows(glyphs, code);
            self.link.write(bus, SET_GLYPH_ADDRESS | (code * 8), &rows);
        }
        self.command(bus, DISPLAY_ON);
        self.shown.as_flattened_mut().fill(b' ');
    }

    /// Forgets what is shown, so that every row is sent whole again.
    pub fn forget(&mut self) {
        self.shown.as_flattened_mut().fill(0xFF);
    }

    /// Makes `row` show `line`. It keeps the bus until [`finish`](Self::finish).
    #[inline(never)]
    pub fn show(&mut self, bus: impl I2cStream + Copy, row: u8, line: &Line) {
        let (mut first, mut end) = (COLUMNS, 0);
        let shown = &mut self.shown[usize::from(row % ROWS)];
        for column in 0..COLUMNS {
            let character = line.at(column);
            if core::mem::replace(&mut shown[usize::from(column)], character) != character {
                first = first.min(column);
                end = column + 1;
            }
        }
        if let Some(changed) = shown.get(usize::from(first)..usize::from(end)) {
            let start = row_in_memory(row % ROWS) * COLUMNS;
            let runs_on = core::mem::replace(&mut self.next, start + end) == start + first;
            let gap = if row & 1 == 0 {
                0
            } else {
                SECOND_LINE - 2 * COLUMNS
            };
            let command = if runs_on && self.link.is_open {
                NO_COMMAND
            } else {
                SET_ADDRESS | (start + gap + first)
            };
            self.link.write(bus, command, changed);
        }
    }

    /// Lets go of the bus, after the last row of a picture.
    #[inline(never)]
    pub fn finish(&mut self, mut bus: impl I2cStream) {
        if core::mem::take(&mut self.link.is_open) && bus.close().is_err() {
            self.link.address = 0;
        }
    }

    fn command(&mut self, bus: impl I2cStream + Copy, command: u8) {
        self.link.write(bus, command, &[]);
        self.finish(bus);
    }
}

impl CharacterDriver for Hd44780 {
    const NEW: Self = Self::NEW;
    const ROWS: u8 = ROWS;

    #[inline(always)]
    fn nth_row(index: u8) -> u8 {
        row_in_memory(index)
    }

    #[inline(always)]
    fn is_connected(&self) -> bool {
        Self::is_connected(self)
    }

    #[inline(always)]
    fn connect(&mut self, chip: impl Chip, glyphs: Glyphs) {
        Self::connect(self, chip, glyphs);
    }

    #[inline(always)]
    fn show(&mut self, chip: impl Chip, row: u8, line: &Line) {
        Self::show(self, chip, row, line);
    }

    #[inline(always)]
    fn forget(&mut self) {
        Self::forget(self);
    }

    #[inline(always)]
    fn finish(&mut self, chip: impl Chip) {
        Self::finish(self, chip);
    }

    #[inline(always)]
    fn check(&mut self, chip: impl Chip) {
        Self::check(self, chip);
    }

    #[inline(always)]
    fn set_variant(&mut self, is_mjkdz: bool) {
        self.set_mjkdz(is_mjkdz);
    }
}

/// A custom glyph as the display keeps it: eight rows, with the left dot in bit 4.
#[inline(always)]
pub(super) fn glyph_rows(glyphs: Glyphs, code: u8) -> [u8; 8] {
    let glyph = glyphs.chunk::<5>(code);
    let mut rows = [0u8; 8];
    for column in 0..5 {
        let mut pixels = glyph.get(column);
        for row in &mut rows {
            *row = *row << 1 | pixels & 1;
            pixels >>= 1;
        }
    }
    rows
}

/// The way to the expander.
struct Link {
    /// Zero while disconnected.
    address: u8,
    /// A write has begun and not ended.
    is_open: bool,
    is_mjkdz: bool,
}

impl Link {
    #[inline(never)]
    fn check(&mut self, mut bus: impl I2c) {
        // The expander powers up with every pin high, while this driver always leaves E low.
        let mut pins = [0];
        let enable = if self.is_mjkdz {
            mjkdz(ENABLE | BACKLIGHT)
        } else {
            ENABLE
        };
        if self.address != 0
            && (bus.read(self.address, &mut pins).is_err() || pins[0] & enable != 0)
        {
            self.address = 0;
        }
    }

    /// Sends a command and the data after it. Two I2C bytes outlast the display's busy time.
    #[inline(never)]
    fn write(&mut self, bus: impl I2cStream + Copy, command: u8, data: &[u8]) {
        // The register line must settle before E rises, so each change of it gets its own byte.
        let skipped = if command == NO_COMMAND { 6 } else { 0 };
        self.send(bus, 6 - skipped + 4 * data.len() as u8, |index| {
            match index + skipped {
                0 => BACKLIGHT,
                index @ 1..5 => strobe(command, index - 1) | BACKLIGHT,
                index => {
                    let step = index.wrapping_sub(6);
                    let byte = data.get(usize::from(step / 4));
                    byte.map_or(0, |&byte| strobe(byte, step)) | BACKLIGHT | DATA_REGISTER
                }
            }
        });
    }

    #[inline(always)]
    fn send(&mut self, mut bus: impl I2cStream + Copy, length: u8, pins_at: impl Fn(u8) -> u8) {
        if !self.is_open {
            // The write would wipe out the only sign of a loose plug since the last one.
            self.check(bus);
            if self.address == 0 {
                return;
            }
            bus.open(self.address);
            self.is_open = true;
        }
        for index in 0..length {
            let pins = pins_at(index);
            bus.put(if self.is_mjkdz { mjkdz(pins) } else { pins });
        }
    }
}

/// The same signals on an mjkdz backpack: the nibble, E, RW, RS, and a backlight that is on when low.
#[inline(always)]
const fn mjkdz(usual: u8) -> u8 {
    let mut pins = usual >> 4;
    if usual & ENABLE != 0 {
        pins |= 0x10;
    }
    if usual & DATA_REGISTER != 0 {
        pins |= 0x40;
    }
    if usual & BACKLIGHT == 0 {
        pins |= 0x80;
    }
    pins
}

/// The pin levels for one of the four steps that clock a byte into the display, high nibble first.
#[inline(always)]
fn strobe(byte: u8, step: u8) -> u8 {
    let nibble = if step & 2 == 0 {
        byte & 0xF0
    } else {
        byte << 4
    };
    if step & 1 == 0 {
        nibble | ENABLE
    } else {
        nibble
    }
}

/// Tries 0x27 and 0x3F, which open jumpers give, and then works down both ranges. The expander
/// that answers is left with every pin low. Gives zero if none does.
fn probe(mut bus: impl I2c) -> u8 {
    for attempt in 0..16 {
        let address = if attempt % 2 == 0 { 0x27 } else { 0x3F } - attempt / 2;
        match bus.write(address, &[0]).map_err(|error| error.kind()) {
            Ok(()) => return address,
            Err(ErrorKind::NoAcknowledge(_)) => {}
            Err(_) => break,
        }
    }
    0
}
