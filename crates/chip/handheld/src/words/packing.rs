//! Packs text while compiling: each placeholder, and each of the commonest words, becomes one byte.

use const_panic::{concat_assert, concat_panic};
use gridcade_devices::{font, line::Text, text};

/// The bytes that stand for something else.
pub(super) mod code {
    /// The first of up to four values. The others follow.
    pub const FIRST_BYTE: u8 = 1;
    pub const NUMBER: u8 = 5;
    pub const CLOCK: u8 = 6;
    pub const NOTE: u8 = 8;
    pub const CHARACTERS: u8 = 9;
    /// The first of up to four values that are words. The others follow.
    pub const FIRST_WORD_VALUE: u8 = 11;
    pub const FIRST_WORD: u8 = 0x80;
}

macro_rules! dictionary {
    ($($word:literal)+) => {
        const WORDS: &[&str] = &[$($word),+];

        /// The word that a byte stands for.
        #[inline(never)]
        pub(super) fn word(byte: u8) -> Text {
            text!(concat!($($word, "|"),+)).item(byte - code::FIRST_WORD)
        }
    };
}

// It begins with what each `Note` says. The rest are what saves most flash in our own puzzles, the
// shortest first, since the chip reads through the list to find one.
dictionary! {
    "" "NEW RECORD" "NO RECORD"
    "IN" "S " "ES" "E " "TH" "ON" "ER" "ED" "OR" "ND" "AR" "SE" "T " "AL" "? " "LE" "NE" "NO" ", " "ST" " G"
    "IS" "  " "Y " "S." "   " "PEN" "AT " "IS " "AME" "YOU" "VER" "TO " "SAF" " IT" "AND" "THE " "RED:"
    "MARK" "FLAG" "UNDO" ", SO" " WIN" "MINE" "OPEN" "TING" "SCOR" "PAIR" "EASY" "DRAW" "BLUE:" "EACH "
    "DIGIT" "WRITE" " LINE" "NAKED" "WRONG" "ERASE" "NEEDS " "HIDDEN" "THREAT" "A FORK" "PERFEC" "BLUE:OK"
    "SINGLE:" "<>:STEP" "RED:BACK" "GAME OVER" "WHAT FITS" "STICK:MENU" "BLUE:PLACE" "THIS STOPS"
    "BOX" "ROW" "COLUMN" "MARKS AT ?" "EACH ? IS"
}

const fn starts_with(mut text: &[u8], start: &str) -> bool {
    let mut start = start.as_bytes();
    while let ([wanted, more @ ..], [given, rest @ ..]) = (start, text)
        && *wanted == given.to_ascii_uppercase()
    {
        (start, text) = (more, rest);
    }
    start.is_empty()
}

/// The byte and the length of the longest word that `text` begins with, or else of its first character.
const fn first_word(text: &[u8]) -> (u8, usize) {
    let (mut found, mut index) = ((text[0].to_ascii_uppercase(), 1), 1);
    while index < WORDS.len() {
        if WORDS[index].len() > found.1 && starts_with(text, WORDS[index]) {
            found = (code::FIRST_WORD + index as u8, WORDS[index].len());
        }
        index += 1;
    }
    found
}

/// The value that `{name:word}` shows as `word`, which must be in the dictionary.
pub const fn word_value(word: &str) -> u8 {
    let mut index = 0;
    while !are_equal(WORDS[index], word) {
        index += 1;
    }
    code::FIRST_WORD + index as u8
}

/// The length of `text` before its first `end`.
const fn length_until(text: &str, end: u8) -> usize {
    let mut length = 0;
    while length < text.len() && text.as_bytes()[length] != end {
        length += 1;
    }
    length
}

const fn are_equal(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    while let ([a, more @ ..], [b, rest @ ..]) = (one, other)
        && *a == *b
    {
        (one, other) = (more, rest);
    }
    one.is_empty() && other.is_empty()
}

/// The byte for what stands between braces, and the least room that it takes.
const fn placeholder(inside: &str, names: &[&str]) -> (u8, usize) {
    let (name, form) = inside.split_at(length_until(inside, b':'));
    let mut index = 0;
    while index < names.len() && !are_equal(names[index], name) {
        index += 1;
    }
    if index == names.len() {
        concat_assert!(are_equal(inside, "note"), "no value is given for ", name);
        return (code::NOTE, "NEW RECORD".len());
    }
    match (form.as_bytes(), names.len()) {
        (b"", 1) => (code::NUMBER, 1),
        (b"", _) => (code::FIRST_BYTE + index as u8, 1),
        (b":clock", 1) => (code::CLOCK, "0:00".len()),
        (b":word", _) => (code::FIRST_WORD_VALUE + index as u8, 0),
        (b":characters", 1) => (code::CHARACTERS, 1),
        _ => concat_panic!("a value cannot be shown as ", inside),
    }
}

/// Bytes enough for `texts`, packed.
pub const fn room(mut texts: &[&str]) -> usize {
    let mut bytes = 0;
    while let [text, others @ ..] = texts {
        (bytes, texts) = (bytes + text.len() + 1, others);
    }
    bytes
}

/// `texts` as a list in `N` bytes, and its length. Each has to fit `lines` of `width` characters.
pub const fn pack<const N: usize>(
    mut texts: &[&str],
    [width, lines]: [usize; 2],
    names: &[&str],
) -> ([u8; N], usize) {
    let (mut packed, mut length) = ([0; N], 0);
    while let [text, others @ ..] = texts {
        font::checked(text, b"\n{}");
        let (mut rest, mut line, mut column) = (*text, 1usize, 0);
        while let [first, ..] = rest.as_bytes() {
            let (byte, taken, room) = match first {
                b'{' => {
                    let end = length_until(rest, b'}');
                    concat_assert!(end < rest.len(), "a brace is not closed in ", *text);
                    let (byte, room) = placeholder(rest.split_at(end).0.split_at(1).1, names);
                    (byte, end + 1, room)
                }
                b'}' => concat_panic!("a brace is not opened in ", *text),
                _ => {
                    let (byte, taken) = first_word(rest.as_bytes());
                    (byte, taken, taken)
                }
            };
            (line, column) = if byte == b'\n' {
                (line + 1, 0)
            } else {
                (line, column + room)
            };
            concat_assert!(
                column <= width,
                "line ",
                line,
                " of ",
                *text,
                " is longer than the ",
                width,
                " characters that there is room for"
            );
            concat_assert!(
                line <= lines,
                *text,
                " has more than the ",
                lines,
                " lines that there is room for"
            );
            (packed[length], length, rest) = (byte, length + 1, rest.split_at(taken).1);
        }
        (packed[length], length, texts) = (b'|', length + 1, others);
    }
    (packed, length - 1)
}

/// Panics unless each variant stands at its own number.
pub const fn check_order(variants: &[u8]) {
    let mut index = 0;
    while index < variants.len() {
        assert!(
            variants[index] as usize == index,
            "list the variants as the enum does"
        );
        index += 1;
    }
}

/// Packs texts into flash as a list, and gives its `Text`.
#[doc(hidden)]
#[macro_export]
macro_rules! packed {
    ($text:expr) => { $crate::packed!(@ [$text], 20, 5, []) };
    (@ [$($text:expr),+], $width:expr, $lines:expr, [$($name:ident)*]) => {{
        use $crate::{reexports::devices, words::packing};
        const PADDED: ([u8; packing::room(&[$($text),+])], usize) =
            packing::pack(&[$($text),+], [$width, $lines], &[$(stringify!($name)),*]);
        devices::line::Text(devices::stream!(PADDED.0.split_at(PADDED.1).0))
    }};
}
