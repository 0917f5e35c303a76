//! The characters of the usual ROM, A00, in our own drawing. The consoles' font gives the capitals.

use gridcade_devices::{art::Sheet, font};

pub(super) const SOLID_BLOCK: u8 = 0xFF;
const YEN: u8 = 0x5C;

/// 0x60 to 0x7F, and then 0xA0 to 0xFF. The yen sign stands in the blank at 0xA0.
static COLUMNS: [u8; 128 * 5] = Sheet {
    art: include_str!("rom.txt"),
    width: 5,
    height: 7,
    across: 16,
}
.columns();

/// One column of a character, with its top dot in bit 0.
pub(super) fn column(code: u8, x: usize) -> u8 {
    let drawn = |picture: u8| COLUMNS[5 * usize::from(picture) + x];
    match code {
        SOLID_BLOCK => 0xFF,
        YEN => drawn(32),
        0x20..0x60 => font::glyph(code).get(x),
        0x60..0x80 => drawn(code - 0x60),
        0xA1.. => drawn(code - 0x80),
        _ => 0,
    }
}

/// The character that a code of the ROM looks like.
pub(crate) fn meaning(code: u8) -> char {
    const LAST_ROWS: &str = "αäβεμσρg√⁻jˣ¢£ñöpqθ∞ΩüΣπxy千万円÷ █";
    let found = match code {
        YEN => Some('¥'),
        0x7E => Some('→'),
        0x7F => Some('←'),
        0x20..0x7E => Some(code.into()),
        // It is a kana's mark, but nearly every program means degrees.
        0xDF => Some('°'),
        0xA1..0xDF => char::from_u32(0xFF61 + u32::from(code - 0xA1)),
        0xE0.. => LAST_ROWS.chars().nth(usize::from(code - 0xE0)),
        _ => None,
    };
    found.unwrap_or(' ')
}
