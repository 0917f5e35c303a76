//! An ATmega16 with a Nokia display, six buttons, a knob and an LED.

use gridcade_devices::{
    board,
    controls::Input,
    wiring::{KnobRole, Mcu, Part, SpiDisplay, mega16::*},
};

/// The button `select`.
pub const SELECT: Input = Input::action(0);
/// The button `reset`.
pub const RESET: Input = Input::action(1);

board! {
    /// The board.
    pub struct Mega16Nokia {
        mcu: Mcu::Atmega16,
        parts: [
            Part::Pcd8544(SpiDisplay { reset: PB2, data_command: PB3, select: PB4, megahertz: 2 }),
            Part::button("left", Input::LEFT, PD2),
            Part::button("up", Input::UP, PD3),
            Part::button("right", Input::RIGHT, PD4),
            Part::button("down", Input::DOWN, PD5),
            Part::button("select", SELECT, PD6),
            Part::button("reset", RESET, PD7),
            Part::Knob { name: "number", role: KnobRole::Analog(PA0) },
            Part::Led { name: "error", pin: PB0 },
            Part::Noise(PA1),
        ],
        interrupts: [],
    }
}
