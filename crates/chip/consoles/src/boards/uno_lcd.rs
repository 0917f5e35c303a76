//! An Uno with a 20x4 character display, seven buttons, an RGB LED and a buzzer.

use gridcade_devices::{
    board,
    controls::Input,
    wiring::{Mcu, Part, RgbLed, uno::*},
};

/// The button `toggle`.
pub const TOGGLE: Input = Input::action(0);
/// The button `check`.
pub const CHECK: Input = Input::action(1);
/// The button `clear`.
pub const CLEAR: Input = Input::action(2);

board! {
    /// The board.
    pub struct UnoLcd {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Hd44780 { sda: A4, scl: A5 },
            Part::button("left", Input::LEFT, D2),
            Part::button("down", Input::DOWN, D3),
            Part::button("up", Input::UP, D4),
            Part::button("right", Input::RIGHT, D5),
            Part::button("clear", CLEAR, D7),
            Part::button("toggle", TOGGLE, D8),
            Part::button("check", CHECK, D12),
            Part::RgbLed(RgbLed { name: "status", pins: [D9, D10, D11], dimmable: true }),
            Part::Buzzer(D6),
            Part::Noise(A0),
        ],
        interrupts: [],
    }
}
