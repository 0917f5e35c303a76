//! The 5x7 font: capitals, digits and punctuation, drawn in `font.txt`.

use crate::{art::Sheet, flash::Table, table};

/// Width of a glyph.
pub const WIDTH: u8 = 5;
/// Height of a glyph.
pub const HEIGHT: u8 = 7;
/// From one character to the next.
pub const PITCH: u8 = WIDTH + 1;
/// The characters that have a glyph.
pub const CHARACTERS: core::ops::RangeInclusive<u8> = b' '..=b'_';

const SHEET: Sheet = Sheet {
    art: include_str!("font.txt"),
    width: 5,
    height: 7,
    across: 8,
};
/// The columns of all the [`CHARACTERS`], for pictures that are lettered while compiling.
pub const COLUMNS: [u8; 320] = SHEET.columns();
const GLYPHS: Table<320> = table!(COLUMNS);

/// The columns of `character`, top pixel in bit 0. Other bytes wrap onto [`CHARACTERS`].
#[inline(always)]
pub fn glyph(character: u8) -> Table<5> {
    GLYPHS.chunk(character.wrapping_sub(b' ') % 64)
}
