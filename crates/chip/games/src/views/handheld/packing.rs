//! Text that is packed while compiling: each of the commonest words becomes one byte.

use gridcade_devices::{line::Text, text};

/// The byte of the first word.
pub(super) const FIRST_WORD: u8 = 0x80;

/// The first that matches is taken.
const WORDS: &str = "BLUE:OK|BLUE:OPEN|BLUE:NOT|BLUE:|STICK:MENU|RED:BACK|RED:|THIS |MINES|THE |GAME|\
                     INVERT |LEVEL |PLACE|WRITE|ERASE|WRONG|DIGIT|EACH |ONLY |LINE|MARK|FLAG|CELL| WIN|\
                     AND |ALL | IS | IN |YOU|   ";

/// The word that a byte stands for.
#[inline(always)]
pub(super) fn word(byte: u8) -> Text {
    text!(WORDS).item(byte - FIRST_WORD)
}

/// Each word, split off once: walking `WORDS` for every character adds seconds to each build.
const LIST: &[&[u8]] = &{
    let mut list = [[].as_slice(); (u8::MAX - FIRST_WORD) as usize];
    let (mut rest, mut count, mut length) = (WORDS.as_bytes(), 0, 0);
    while length < rest.len() {
        if rest[length] == b'|' {
            list[count] = rest.split_at(length).0;
            (rest, count, length) = (rest.split_at(length + 1).1, count + 1, 0);
        } else {
            length += 1;
        }
    }
    list[count] = rest;
    list
};

/// The byte and the length of the word that `text` begins with, or else of its first character.
const fn first_of(text: &[u8]) -> (u8, usize) {
    let (mut words, mut byte) = (LIST, FIRST_WORD);
    while let [word @ [_, ..], later @ ..] = words {
        let (mut wanted, mut given) = (*word, text);
        while let ([a, more_wanted @ ..], [b, more_given @ ..]) = (wanted, given)
            && *a == *b
        {
            (wanted, given) = (more_wanted, more_given);
        }
        if wanted.is_empty() {
            return (byte, word.len());
        }
        (words, byte) = (later, byte + 1);
    }
    (text[0], 1)
}

/// The packed text in `N` bytes, which must be enough, and its length.
pub(super) const fn pack<const N: usize>(mut text: &[u8]) -> ([u8; N], usize) {
    let (mut packed, mut length) = ([0; N], 0);
    while !text.is_empty() {
        let (byte, taken) = first_of(text);
        packed[length] = byte;
        (text, length) = (text.split_at(taken).1, length + 1);
    }
    (packed, length)
}

/// As `text!`, for [`say`](super::words::say) to unpack.
macro_rules! packed {
    ($text:expr) => {{
        use super::packing::pack;
        const PADDED: ([u8; $text.len()], usize) = pack($text.as_bytes());
        const PACKED: [u8; PADDED.1] = *PADDED.0.first_chunk().unwrap();
        gridcade_devices::line::Text(gridcade_devices::stream!(&PACKED))
    }};
}
pub(super) use packed;
