//! A program that the play tests also compile for the host, to run it on both engines.

use gridcade_devices::{
    board,
    chip::{Board, Chip},
    controls::Input,
    wiring::{Interrupt, Mcu, Part, Wiring, uno::*},
};
use gridcade_runtime::{Program, System};

board! {
    /// An OLED, a button, and a stick to keep the ADC at work.
    struct Bare {
        mcu: Mcu::Atmega328p,
        parts: [
            Part::Ssd1306 { sda: A4, scl: A5 },
            Part::Joystick { x: A0, y: A1 },
            Part::button("wake", Input::action(0), D4),
        ],
        interrupts: [Interrupt::PortDChange],
    }
}

const ADDRESS: u8 = 0x3C;

/// Asks for power-down at every step. Each picture is a whole frame, whose first four columns hold
/// the number of presses, the display's status, and the time of the last press, low byte first.
pub struct Dozer {
    has_started: bool,
    presses: u8,
    pressed_at: [u8; 2],
}

impl Board for Dozer {
    const WIRING: &'static Wiring = Bare::WIRING;
}

impl Program for Dozer {
    const NEW: Self = Self {
        has_started: false,
        presses: 0,
        pressed_at: [0; 2],
    };

    fn start(&mut self, mut chip: impl Chip, _: &mut System, _: u8) {
        self.has_started = chip
            .write(ADDRESS, &[0, 0x8D, 0x14, 0x20, 0, 0xA1, 0xC8, 0xAF])
            .is_ok();
    }

    fn handle(&mut self, chip: impl Chip, _: &mut System, _: Input) {
        self.presses += 1;
        let now = chip.with_ticker(|ticker| ticker.now());
        self.pressed_at = now
            .since(gridcade_devices::time::Instant::POWER_ON)
            .to_le_bytes();
    }

    fn draw(&mut self, mut chip: impl Chip) {
        let mut status = [0xFF];
        let _ = chip.read(ADDRESS, &mut status);
        let first = [
            self.presses,
            status[0],
            self.pressed_at[0],
            self.pressed_at[1],
        ];
        chip.open(ADDRESS);
        chip.put(0x40);
        for _ in 0..8u8 {
            (0..128).for_each(|x| chip.put(first.get(x).copied().unwrap_or(0)));
        }
        let _ = chip.close();
    }

    fn keep_saving(&mut self, chip: impl Chip) {
        if self.has_started {
            chip.power_down();
        }
    }

    fn forget_screen(&mut self) {}

    fn draw_panic(_: impl Chip) {}
}
