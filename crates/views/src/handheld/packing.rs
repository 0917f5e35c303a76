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

/// The byte and the length of the word that `text` begins with, or else of its first character.
const fn first_of(text: &[u8]) -> (u8, usize) {
    let (words, mut byte, mut start, mut length) = (WORDS.as_bytes(), FIRST_WORD, 0, 0);
    while start < words.len() {
        if start + length == words.len() || words[start + length] == b'|' {
            return (byte, length);
        } else if length < text.len() && text[length] == words[start + length] {
            length += 1;
        } else {
            while start < words.len() && words[start] != b'|' {
                start += 1;
            }
            (byte, start, length) = (byte + 1, start + 1, 0);
        }
    }
    (text[0], 1)
}

/// As much of the packed text as fits, and the length of all of it.
pub(super) const fn pack<const N: usize>(mut text: &[u8]) -> ([u8; N], usize) {
    let (mut packed, mut length) = ([0; N], 0);
    while !text.is_empty() {
        let (byte, taken) = first_of(text);
        if length < N {
            packed[length] = byte;
        }
        (text, length) = (text.split_at(taken).1, length + 1);
    }
    (packed, length)
}

/// As `text!`, for [`say`](super::words::say) to unpack.
macro_rules! packed {
    ($text:expr) => {{
        use super::packing::pack;
        const PACKED: [u8; pack::<0>($text.as_bytes()).1] = pack($text.as_bytes()).0;
        gridcade_devices::line::Text(gridcade_devices::stream!(&PACKED))
    }};
}
pub(super) use packed;
