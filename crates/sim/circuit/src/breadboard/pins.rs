//! The names of the chip's pins.

use gridcade_devices::wiring::Mcu;

/// By number, with `-` for a pin that the board does not bring out.
const ARDUINO: &str = "- - - - - - - - 8 9 10 11 12 13 - - A0 A1 A2 A3 A4 A5 - - 0 1 2 3 4 5 6 7";
const ATMEGA16: &str = "PA0 PA1 PA2 PA3 PA4 PA5 PA6 PA7 PB0 PB1 PB2 PB3 PB4 PB5 PB6 PB7 \
    PC0 PC1 PC2 PC3 PC4 PC5 PC6 PC7 PD0 PD1 PD2 PD3 PD4 PD5 PD6 PD7";

/// A pin's name in a board file.
pub(super) fn board_name(mcu: Mcu, pin: usize) -> Option<&'static str> {
    let names = match mcu {
        Mcu::Atmega328p => ARDUINO,
        Mcu::Atmega16 => ATMEGA16,
    };
    names.split(' ').nth(pin).filter(|name| *name != "-")
}

/// A bare number reads badly in a message, so it gets the D that a Nano prints.
pub(super) fn spoken(name: &str) -> String {
    let is_number = name.starts_with(|first: char| first.is_ascii_digit());
    format!("{}{name}", if is_number { "D" } else { "" })
}

/// A pin's name in messages and traces.
pub(crate) fn pin_name(mcu: Mcu, pin: usize) -> Option<String> {
    board_name(mcu, pin).map(spoken)
}

/// The number of the pin that goes by `name`, such as `13`, `D13` or `PB5`.
pub(crate) fn chip_pin(mcu: Mcu, name: &str) -> Option<usize> {
    (0..super::CHIP_PINS).find(|&pin| {
        board_name(mcu, pin).is_some_and(|own| {
            let in_datasheet = board_name(Mcu::Atmega16, pin).unwrap_or(own);
            let names = [own, &spoken(own), in_datasheet];
            names.iter().any(|own| own.eq_ignore_ascii_case(name))
        })
    })
}
