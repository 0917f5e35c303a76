//! A 16x2 HD44780 on six wires. Nothing can be read from it, so each wait suits the slowest units.

use super::{
    CharacterDriver,
    hd44780::{
        CLEAR, DISPLAY_OFF, DISPLAY_ON, FOUR_BITS_TWO_LINES, Glyphs, MOVE_RIGHT, SET_ADDRESS,
        SET_GLYPH_ADDRESS, glyph_rows,
    },
};
use crate::{chip::Chip, line::Line};

/// Characters across.
pub const COLUMNS: u8 = 16;
/// Characters down.
pub const ROWS: u8 = 2;

/// The display. It remembers what it shows, and sends only the characters that differ.
pub struct Lcd1602 {
    is_set_up: bool,
    shown: [[u8; COLUMNS as usize]; ROWS as usize],
}

impl CharacterDriver for Lcd1602 {
    const NEW: Self = Self {
        is_set_up: false,
        shown: [[0; COLUMNS as usize]; ROWS as usize],
    };
    const ROWS: u8 = ROWS;

    fn is_connected(&self) -> bool {
        self.is_set_up
    }

    fn connect(&mut self, mut chip: impl Chip, glyphs: Glyphs) {
        chip.delay_ms(100);
        // This reaches four-bit mode from any state, even from the middle of a byte.
        for step in 0..4u8 {
            send_nibble(chip, false, if step < 3 { 3 } else { 2 });
            chip.delay_ms(5);
        }
        send(chip, false, FOUR_BITS_TWO_LINES);
        send(chip, false, DISPLAY_OFF);
        send(chip, false, CLEAR);
        chip.delay_ms(5);
        send(chip, false, MOVE_RIGHT);
        send(chip, false, SET_GLYPH_ADDRESS);
        for code in 0..8 {
            for row in glyph_rows(glyphs, code) {
                send(chip, true, row);
            }
        }
        send(chip, false, DISPLAY_ON);
        self.shown.as_flattened_mut().fill(b' ');
        self.is_set_up = true;
    }

    fn show(&mut self, chip: impl Chip, row: u8, line: &Line) {
        let row = row % ROWS;
        let mut follows_on = false;
        for column in 0..COLUMNS {
            let character = line.at(column);
            let shown = &mut self.shown[usize::from(row)][usize::from(column)];
            let differs = core::mem::replace(shown, character) != character;
            if differs {
                if !follows_on {
                    send(chip, false, SET_ADDRESS | row << 6 | column);
                }
                send(chip, true, character);
            }
            follows_on = differs;
        }
    }

    fn forget(&mut self) {
        // Codes 16 to 31 are blank in the usual character set, so no view has a use for them.
        self.shown.as_flattened_mut().fill(16);
    }
}

#[inline(never)]
fn send(mut chip: impl Chip, is_data: bool, byte: u8) {
    send_nibble(chip, is_data, byte >> 4);
    send_nibble(chip, is_data, byte);
    chip.delay_ns(100_000);
}

#[inline(never)]
fn send_nibble<C: Chip>(mut chip: C, is_data: bool, nibble: u8) {
    let lines = const {
        C::WIRING
            .parallel_display()
            .expect("the wiring table has no display on six wires")
    };
    // Written out, so that each line compiles to one fixed pin.
    chip.set_pin(lines.register_select, is_data);
    chip.set_pin(lines.data[0], nibble & 1 != 0);
    chip.set_pin(lines.data[1], nibble & 2 != 0);
    chip.set_pin(lines.data[2], nibble & 4 != 0);
    chip.set_pin(lines.data[3], nibble & 8 != 0);
    chip.delay_ns(1000);
    chip.set_pin(lines.enable, true);
    chip.delay_ns(1000);
    chip.set_pin(lines.enable, false);
}
