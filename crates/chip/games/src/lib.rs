//! The games: their states, and what each action does. Only their [`views`] know of displays.
//!
//! What a view needs is in public fields. A view only ever gets a shared reference.

#![no_std]

#[cfg(not(target_arch = "avr"))]
extern crate alloc;

pub mod mines;
pub mod puzzles;
pub mod sudoku;
#[cfg(test)]
mod test_eeprom;
pub mod tictactoe;
pub mod twenty48;
pub mod views;
