//! Drawing for the PCD8544, eight rows at a time.
//!
//! A scene is painted six times, once for each band, and whatever falls outside the band is
//! skipped. That takes 84 bytes where a frame buffer would take half of the ATmega16's RAM.

use super::pcd8544::WIDTH;
use crate::{flash::Table, font, line::Line};

/// A picture that can be worked out a column at a time, with no band to draw in.
pub trait Columns: Copy {
    /// Gives `put` every column of the band whose first row is `top`, from the left.
    fn each_column(self, top: u8, put: impl FnMut(u8));
}

/// Eight rows of the screen. Coordinates are those of the whole screen.
pub struct Band {
    pub(super) top: u8,
    pub(super) columns: [u8; WIDTH as usize],
}

impl Band {
    pub(super) const NEW: Self = Self {
        top: 0,
        columns: [0; WIDTH as usize],
    };

    /// A blank band whose first row is `top`.
    pub fn at(top: u8) -> Self {
        Self { top, ..Self::NEW }
    }

    /// What has been drawn, with the top row in bit 0.
    pub fn columns(&self) -> &[u8] {
        &self.columns
    }

    /// The same, to draw on.
    pub fn columns_mut(&mut self) -> &mut [u8] {
        &mut self.columns
    }

    /// The first of its rows.
    pub fn top(&self) -> u8 {
        self.top
    }

    /// Whether anything up to eight pixels high whose top is at `y` can show in this band.
    #[inline(always)]
    pub fn touches(&self, y: u8) -> bool {
        y.wrapping_sub(self.top).wrapping_add(7) < 15
    }

    /// Fills the band with its part of `picture`.
    pub fn copy(&mut self, picture: impl Columns) {
        let mut columns = self.columns.iter_mut();
        picture.each_column(self.top, |dots| {
            if let Some(column) = columns.next() {
                *column = dots;
            }
        });
    }

    /// Inks a rectangle.
    #[inline(always)]
    pub fn fill(&mut self, x: u8, y: u8, width: u8, height: u8) {
        self.rectangle(x, y, width, height, 0xFF);
    }

    /// Swaps ink and paper in a rectangle.
    #[inline(always)]
    pub fn invert(&mut self, x: u8, y: u8, width: u8, height: u8) {
        self.rectangle(x, y, width, height, 0);
    }

    /// Inverts a rectangle, after wiping it if `wipe` is all ones.
    #[inline(never)]
    fn rectangle(&mut self, x: u8, y: u8, width: u8, height: u8, wipe: u8) {
        let rows_from = |y: u8| match y.saturating_sub(self.top) {
            skipped @ 0..8 => 0xFFu8 << skipped,
            _ => 0,
        };
        let rows = rows_from(y) & !rows_from(y + height);
        if rows != 0
            && let Some(columns) = self.columns.get_mut(usize::from(x)..usize::from(x + width))
        {
            for column in columns {
                *column = (*column & !(rows & wipe)) ^ rows;
            }
        }
    }

    /// Inks a glyph that is stored as columns.
    #[inline(never)]
    pub fn glyph<const W: usize>(&mut self, x: u8, y: u8, glyph: Table<W>) {
        let drop = y.wrapping_sub(self.top);
        if drop.wrapping_add(7) >= 15 {
            return;
        }
        // The AVR multiplies in two cycles but shifts one bit at a time. A glyph that starts in
        // the band above is the part that this same shift pushes out of the low byte.
        let factor = u16::from(1u8 << (drop % 8));
        for index in 0..W {
            let Some(column) = self.columns.get_mut(usize::from(x) + index) else {
                return;
            };
            let [low, high] = (u16::from(glyph.get(index)) * factor).to_le_bytes();
            *column |= if drop < 8 { low } else { high };
        }
    }

    /// Writes a line from `x`.
    #[inline(never)]
    pub fn text(&mut self, mut x: u8, y: u8, line: &Line) {
        if self.touches(y) {
            for index in 0..line.length() {
                self.glyph(x, y, font::glyph(line.at(index)));
                x += font::PITCH;
            }
        }
    }

    /// Writes a line with its middle at `x`.
    #[inline(never)]
    pub fn centred(&mut self, x: u8, y: u8, line: &Line) {
        self.text(x.saturating_sub(line.length() * (font::PITCH / 2)), y, line);
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    use std::{string::String, vec::Vec};

    #[test]
    fn a_scene_across_two_bands_joins_up() {
        let mut line = Line::NEW;
        line.push(b'F');
        let mut rows = Vec::<String>::new();
        for top in [0, 8] {
            let mut band = Band::at(top);
            band.text(1, 4, &line);
            band.fill(7, 6, 2, 4);
            band.invert(0, 9, 8, 3);
            let pixel = |column: &u8, row: u8| if column >> row & 1 == 1 { '#' } else { '.' };
            rows.extend(
                (0..8).map(|row| band.columns[..10].iter().map(|c| pixel(c, row)).collect()),
            );
        }
        #[rustfmt::skip]
        assert_eq!(rows[3..13], [
            "..........",
            ".#####....",
            ".#........",
            ".#.....##.",
            ".####..##.",
            ".#.....##.",
            "#.#####.#.",
            "#.######..",
            "########..",
            "..........",
        ]);
    }
}
