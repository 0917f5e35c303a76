//! Version 1 of the STK500 protocol, as the bootloaders of an Uno and a Nano speak it.
//!
//! A [`Transfer`] only says what to do with the port next. The command carries that out on a serial
//! port and the page over Web Serial, so both run the same protocol.
//!
//! The EEPROM is never named. An upload leaves it alone, while the stock Optiboot would carry out a
//! write to it on the program instead.

mod board;
mod error;
mod request;
#[cfg(test)]
mod tests;
mod transfer;

pub use board::Board;
pub use error::{CLONE_ADVICE, Error};
pub use transfer::{Action, Progress, Transfer};
