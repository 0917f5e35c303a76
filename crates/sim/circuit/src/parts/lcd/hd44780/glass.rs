//! From the controller's memory to the dots of a 16x2 or 20x4 module.

use super::{Hd44780, LINE_LENGTH, SECOND_LINE, rom};
use crate::{Panel, Screen, screen::dot};

const CURSOR_ROW: usize = 7;

impl Hd44780 {
    /// The address that a place on the glass shows. The third and fourth rows go on from the first two.
    fn address_at(&self, row: usize, column: usize) -> Option<usize> {
        let along = row / 2 * self.size[0] + column + self.shift;
        match (self.is_on, self.has_two_lines) {
            (true, true) => Some(row % 2 * SECOND_LINE + along % LINE_LENGTH),
            (true, false) if row.is_multiple_of(2) => Some(along % (2 * LINE_LENGTH)),
            _ => None,
        }
    }

    pub(crate) fn screen(&self, is_powered: bool) -> Screen {
        let [columns, rows] = self.size;
        let code = |row: usize, column| match self.address_at(row, column) {
            _ if !is_powered => b' ',
            Some(address) => self.characters[address],
            // The bars that every builder knows: power, but no set-up.
            None if !self.has_two_lines && row.is_multiple_of(2) => rom::SOLID_BLOCK,
            None => b' ',
        };
        let codes: Vec<Vec<u8>> = (0..rows)
            .map(|row| (0..columns).map(|column| code(row, column)).collect())
            .collect();
        let has_mark = |y| self.is_blink_dark || (self.has_cursor && y == CURSOR_ROW);
        let cursor = Some(self.address).filter(|_| is_powered && !self.is_addressing_glyphs);
        let pixel = |x: usize, y: usize| {
            let (row, column, x, y) = (y / 9, x / 6, x % 6, y % 9);
            let is_cursor = || cursor.is_some() && self.address_at(row, column) == cursor;
            dot(x < 5
                && y < 8
                && match codes[row][column] {
                    _ if has_mark(y) && is_cursor() => true,
                    code @ 0..16 => self.glyphs[usize::from(code % 8) * 8 + y] << x & 0x10 != 0,
                    code => rom::column(code, x) >> y & 1 == 1,
                })
        };
        let screen = Screen::new(Panel::Characters, [6 * columns - 1, 9 * rows - 1], pixel);
        Screen {
            characters: Some((codes, self.glyphs)),
            ..screen
        }
    }
}
