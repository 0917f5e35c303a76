//! The self-test on a matrix of LEDs: one cell after another, and the place of each held button.

use gridcade_devices::{chip::Chip, controls::Input, leds::Colour, table};

use super::SelfTest;
use crate::{
    Manifest,
    display::{Lamp, Matrix},
    system::{System, Timer},
};

/// Each cell is red for this long, and then green.
const STEP_MS: u16 = 500;
const STEPS: u8 = 18;
/// The mask of the button that lights each cell.
#[rustfmt::skip]
const BUTTON_AT: [u8; 9] = [
    0,                  Input::UP.mask(),        0,
    Input::LEFT.mask(), Input::action(0).mask(), Input::RIGHT.mask(),
    0,                  Input::DOWN.mask(),      0,
];

/// A round of all the cells. Another follows one in which anything was pressed.
pub struct Round {
    step: u8,
    goes_on: bool,
}

impl SelfTest<Matrix> for Round {
    const NEW: Self = Self {
        step: 0,
        goes_on: false,
    };

    #[inline(always)]
    fn start(&mut self, _: impl Chip, system: &System) {
        system.start_timer(Timer::Game, STEP_MS);
    }

    #[inline(always)]
    fn handle<M: Manifest>(&mut self, chip: impl Chip, system: &mut System, input: Input) -> bool {
        if input != Timer::Game.input() {
            self.goes_on = true;
            return true;
        }
        self.start(chip, system);
        self.step += 1;
        if self.step < STEPS {
            return true;
        }
        self.step = 0;
        core::mem::take(&mut self.goes_on)
    }

    #[inline(always)]
    fn light<M: Manifest>(&self) -> Colour {
        Colour::from_bits(!self.step % 2)
    }

    #[inline(always)]
    fn draw<M: Manifest>(&self, chip: impl Chip, matrix: &mut Matrix) {
        let (held, colour) = (
            chip.with_ticker(|ticker| ticker.held()),
            Lamp::alternating(self.step),
        );
        matrix.paint(chip, |cell| {
            let is_lit = held & table!(BUTTON_AT).get(cell.into()) != 0 || cell == self.step / 2;
            is_lit.then_some(colour)
        });
        matrix.light_beside(chip, Some(colour));
    }
}
