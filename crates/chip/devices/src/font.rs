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

/// The columns of `character`, top pixel in bit 0. A small letter has those of its capital, and
/// anything else that is not among the [`CHARACTERS`] those of a question mark.
#[inline(always)]
pub fn glyph(character: u8) -> Table<5> {
    let capital = match character {
        b' '..=b'_' => character,
        b'a'..=b'z' => character - (b'a' - b'A'),
        _ => b'?',
    };
    // The remainder spares a check, which would have the panic's own lettering lead to a panic.
    GLYPHS.chunk((capital - b' ') % 64)
}

/// Gives `text` back, and panics if it has a character with no glyph that is not one of `others`.
pub const fn checked<'a>(text: &'a str, others: &[u8]) -> &'a [u8] {
    let mut index = 0;
    while index < text.len() {
        let (byte, mut others) = (text.as_bytes()[index], others);
        while let [other, rest @ ..] = others
            && *other != byte
        {
            others = rest;
        }
        if others.is_empty() && !matches!(byte.to_ascii_uppercase(), b' '..=b'_') {
            let from_there = text.split_at(index).1;
            let lacking = from_there.split_at(from_there.ceil_char_boundary(1)).0;
            const_panic::concat_panic!("the font has no ", lacking, ", which is in ", text);
        }
        index += 1;
    }
    text.as_bytes()
}
