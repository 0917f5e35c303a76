//! For tests: the smallest program that fills an OLED and powers the chip down.

#![no_std]
#![no_main]

#[path = "probe/dozer.rs"]
mod dozer;

gridcade_firmware::run!(dozer::Dozer);
