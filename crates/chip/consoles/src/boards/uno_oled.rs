//! An Uno with an OLED on I2C, a joystick, two buttons and a buzzer.

use gridcade_devices::{
    board,
    wiring::{Button, Contact, Interrupt, Mcu, Part, uno::*},
};

pub use super::uno_tft::{BLUE, RED, STICK};

board! {
    /// The board.
    pub struct UnoOled {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Ssd1306 { sda: A4, scl: A5 },
            Part::Joystick { x: A0, y: A1 },
            Part::Button(Button { name: "stick", input: STICK, pin: D3, contact: Contact::UnderStick }),
            Part::button("blue", BLUE, D4),
            Part::button("red", RED, D5),
            Part::Buzzer(D6),
            Part::Noise(A2),
        ],
        interrupts: [Interrupt::PortDChange, Interrupt::Alarm { period_ms: 1000 }],
    }
}
