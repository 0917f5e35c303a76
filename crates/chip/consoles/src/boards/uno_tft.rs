//! An Uno with an ILI9341, a joystick, two buttons and a buzzer.

use gridcade_devices::{
    board,
    controls::Input,
    wiring::{Button, Contact, Interrupt, Mcu, Part, SpiDisplay, uno::*},
};

/// The button `blue`.
pub const BLUE: Input = Input::action(0);
/// The button `red`.
pub const RED: Input = Input::action(1);
/// The button `stick`.
pub const STICK: Input = Input::action(2);

board! {
    /// The board.
    pub struct UnoTft {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Ili9341(SpiDisplay { reset: D8, data_command: D9, select: D10, megahertz: 8 }),
            Part::Joystick { x: A0, y: A1 },
            Part::Button(Button { name: "stick", input: STICK, pin: D3, contact: Contact::UnderStick }),
            Part::Button(Button { name: "blue", input: BLUE, pin: D4, contact: Contact::ToSupply }),
            Part::Button(Button { name: "red", input: RED, pin: D5, contact: Contact::ToSupply }),
            Part::DiodeOr(D2),
            Part::Buzzer(D6),
            Part::Noise(A2),
        ],
        interrupts: [
            Interrupt::Int0Rising,
            Interrupt::Int1Falling,
            Interrupt::Alarm { period_ms: 1000 },
        ],
    }
}
