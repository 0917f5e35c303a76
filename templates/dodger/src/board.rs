//! What is wired where. A mistake here, such as a pin used twice, does not compile.

use gridcade_kit::devices::{
    board,
    controls::Input,
    wiring::{Button, Contact, Mcu, ParallelDisplay, Part, uno::*},
};

/// The button under the stick. A board can have four such actions, from 0 to 3.
pub const STICK: Input = Input::action(0);

board! {
    /// An Uno with a 16x2 display, a joystick and a buzzer.
    pub struct StarterKit {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Lcd1602(ParallelDisplay { register_select: D12, enable: D11, data: [D5, D4, D3, D2] }),
            Part::Joystick { x: A0, y: A1 },
            Part::Button(Button { name: "stick", input: STICK, pin: D7, contact: Contact::UnderStick }),
            Part::Buzzer(D6),
            Part::Noise(A2),
        ],
        interrupts: [],
    }
}
