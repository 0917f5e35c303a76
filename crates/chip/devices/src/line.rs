//! Text without `core::fmt`: strings in flash, and a line to assemble them in.

use crate::flash::Stream;

/// A string in flash, or a list of them split by `|`. Made by [`text!`](crate::text).
#[derive(Clone, Copy)]
pub struct Text(#[doc(hidden)] pub Stream);

impl Text {
    /// The `index`th string of a list.
    #[must_use]
    pub fn item(mut self, mut index: u8) -> Self {
        while index > 0 {
            if matches!(self.0.take(), 0 | b'|') {
                index -= 1;
            }
        }
        self
    }
}

/// Places a string in flash, and gives its [`Text`].
///
/// The [font](crate::font) shows small letters as capitals. A character that it lacks does not compile:
///
/// ```compile_fail,E0080
/// gridcade_devices::text!("Café");
/// ```
#[macro_export]
macro_rules! text {
    ($string:expr) => {
        $crate::line::Text($crate::stream!($crate::font::checked($string, b"|")))
    };
}

/// One line of a display. What does not fit is dropped.
pub struct Line {
    length: u8,
    characters: [u8; Self::CAPACITY as usize],
}

impl Line {
    /// The widest line on any display.
    pub const CAPACITY: u8 = 20;
    /// An empty line.
    pub const NEW: Self = Self {
        length: 0,
        characters: [0; Self::CAPACITY as usize],
    };

    /// How many characters it holds.
    pub fn length(&self) -> u8 {
        self.length
    }

    /// The character at `index`, or a space beyond the end.
    #[inline(always)]
    pub fn at(&self, index: u8) -> u8 {
        match self.characters.get(usize::from(index)) {
            Some(&character) if index < self.length => character,
            _ => b' ',
        }
    }

    /// Empties the line.
    pub fn clear(&mut self) -> &mut Self {
        self.length = 0;
        self
    }

    /// Adds a character.
    #[inline(never)]
    pub fn push(&mut self, character: u8) {
        if let Some(place) = self.characters.get_mut(usize::from(self.length)) {
            *place = character;
            self.length += 1;
        }
    }

    /// Puts a character at `index`, after spaces if the line is shorter.
    #[inline(never)]
    pub fn set(&mut self, index: u8, character: u8) {
        self.pad_to(index + 1);
        if let Some(place) = self.characters.get_mut(usize::from(index)) {
            *place = character;
        }
    }

    /// Adds a single digit.
    pub fn digit(&mut self, digit: u8) {
        self.push(b'0' + digit);
    }

    /// Adds a string.
    #[inline(never)]
    pub fn text(&mut self, mut text: Text) {
        loop {
            match text.0.take() {
                0 | b'|' => return,
                character => self.push(character),
            }
        }
    }

    /// Adds spaces until the line is `column` long.
    pub fn pad_to(&mut self, column: u8) {
        for _ in self.length..column {
            self.push(b' ');
        }
    }

    /// Adds a number in decimal.
    #[inline(always)]
    pub fn number(&mut self, number: u16) {
        self.decimal(&mut number.to_be_bytes());
    }

    /// Adds a 32-bit number in decimal.
    #[inline(never)]
    pub fn long_number(&mut self, number: u32) {
        self.decimal(&mut number.to_be_bytes());
    }

    /// Each pass divides the number by ten, and its remainder goes in front of the digits so far.
    #[inline(never)]
    fn decimal(&mut self, big_endian: &mut [u8]) {
        let first = self.length;
        loop {
            let (mut remainder, mut left) = (0, 0);
            for byte in big_endian.iter_mut() {
                let high = divide_nibble(&mut remainder, *byte >> 4);
                *byte = high << 4 | divide_nibble(&mut remainder, *byte & 0x0F);
                left |= *byte;
            }
            let mut moving = b'0' + remainder;
            for index in first..self.length {
                if let Some(digit) = self.characters.get_mut(usize::from(index)) {
                    moving = core::mem::replace(digit, moving);
                }
            }
            self.push(moving);
            if left == 0 {
                return;
            }
        }
    }
}

/// One step of long division by ten. The AVR cannot divide, but it multiplies in two cycles.
#[inline(always)]
fn divide_nibble(remainder: &mut u8, nibble: u8) -> u8 {
    let dividend = *remainder << 4 | nibble;
    let quotient = ((u16::from(dividend) * 205) >> 8) as u8 >> 3;
    *remainder = dividend - quotient * 10;
    quotient
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;
    use std::{format, string::String};

    fn written(write: impl FnOnce(&mut Line)) -> String {
        let mut line = Line::NEW;
        write(&mut line);
        (0..line.length())
            .map(|index| char::from(line.at(index)))
            .collect()
    }

    #[test]
    fn every_16_bit_number_is_written_in_decimal() {
        for number in 0..=u16::MAX {
            assert_eq!(written(|line| line.number(number)), format!("{number}"));
        }
    }

    #[test]
    fn a_long_number_follows_what_is_on_the_line() {
        for number in [0, 65_536, 1_000_000_000, u32::MAX] {
            let line = written(|line| {
                line.text(text!("SCORE "));
                line.long_number(number);
            });
            assert_eq!(line, format!("SCORE {number}"));
        }
    }

    #[test]
    fn a_list_gives_each_item_and_then_nothing() {
        let items = [0, 1, 2, 3].map(|n| written(|line| line.text(text!("A||BC").item(n))));
        assert_eq!(items, ["A", "", "BC", ""]);
    }

    #[test]
    fn what_does_not_fit_is_dropped() {
        let line = written(|line| line.text(text!("ABCDEFGHIJKLMNOPQRSTUVWXYZ")));
        assert_eq!(line, "ABCDEFGHIJKLMNOPQRST");
    }
}
