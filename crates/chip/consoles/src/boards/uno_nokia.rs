//! An Uno with a Nokia display, a joystick, three buttons, an RGB LED, a buzzer and two knobs.

use gridcade_devices::{
    board,
    controls::Input,
    wiring::{Interrupt, KnobRole, Mcu, Part, RgbLed, SpiDisplay, uno::*},
};

/// The button `continue`.
pub const CONTINUE: Input = Input::action(0);
/// The button `pause`.
pub const PAUSE: Input = Input::action(1);
/// The button `quit`.
pub const QUIT: Input = Input::action(2);

board! {
    /// The board.
    pub struct UnoNokia {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Pcd8544(SpiDisplay { reset: D8, data_command: D9, select: D10, megahertz: 4 }),
            Part::Joystick { x: A0, y: A1 },
            Part::button("pause", PAUSE, D2),
            Part::button("quit", QUIT, D3),
            Part::button("continue", CONTINUE, D4),
            Part::RgbLed(RgbLed { name: "status", pins: [A3, A4, A5], dimmable: false }),
            Part::Buzzer(D6),
            Part::Knob { name: "brightness", role: KnobRole::Backlight },
            Part::Knob { name: "volume", role: KnobRole::Volume },
            Part::Noise(A2),
        ],
        interrupts: [
            Interrupt::PortDChange,
            Interrupt::Alarm { period_ms: 3000 },
        ],
    }
}
