//! An ATmega16 with eleven LEDs and five buttons.

use gridcade_devices::{
    board,
    controls::Input,
    wiring::{Bicolour, Mcu, Part, Pin, mega16::*},
};

/// The button `centre`.
pub const CENTRE: Input = Input::action(0);

const fn led(red: Pin, green: Pin) -> Bicolour {
    Bicolour { red, green }
}

#[rustfmt::skip]
const CELLS: [Bicolour; 9] = [
    led(PA0, PA1), led(PA2, PA3), led(PA4, PA5),
    led(PA6, PA7), led(PC0, PC1), led(PC2, PC3),
    led(PC4, PC5), led(PC6, PC7), led(PB0, PB1),
];

board! {
    /// The board.
    pub struct Mega16Leds {
        mcu: Mcu::Atmega16,
        parts: [
            Part::LedMatrix(CELLS),
            Part::BicolourLed { name: "mode", pins: led(PB4, PD6) },
            Part::Led { name: "two-player", pin: PD7 },
            Part::button("left", Input::LEFT, PD2),
            Part::button("up", Input::UP, PD3),
            Part::button("right", Input::RIGHT, PD4),
            Part::button("down", Input::DOWN, PB2),
            Part::button("centre", CENTRE, PB3),
        ],
        interrupts: [],
    }
}
