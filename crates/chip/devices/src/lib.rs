//! Drivers for the displays, controls, LEDs, buzzer and EEPROM.
//!
//! Everything here is written against the traits in [`chip`], so the same code runs on an AVR,
//! on the host and in a browser. Pins come from the board's [`wiring`] table at compile time.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

pub mod art;
pub mod chip;
pub mod controls;
pub mod display;
pub mod flash;
pub mod font;
pub mod leds;
pub mod line;
pub mod store;
pub mod ticker;
pub mod time;
pub mod tune;
pub mod wiring;
