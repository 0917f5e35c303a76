//! Nine red and green LEDs, all set at once, and one more beside them.

use gridcade_devices::{chip::Chip, wiring::Port};

use super::{Display, Round};

/// A colour of a red and green LED.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Lamp {
    Red,
    Green,
}

impl Lamp {
    /// Red for an even count, and green for an odd one.
    pub fn alternating(count: u8) -> Self {
        if count.is_multiple_of(2) {
            Self::Red
        } else {
            Self::Green
        }
    }
}

/// A 3x3 matrix of LEDs.
pub struct Matrix;

impl Matrix {
    /// Lights each cell, in reading order, as `colour_of` says.
    #[inline(always)]
    pub fn paint<C: Chip>(&mut self, chip: C, colour_of: impl Fn(u8) -> Option<Lamp>) {
        let mut ports = [0; 4];
        for cell in 0..9 {
            if let Some(colour) = colour_of(cell) {
                add_cell::<C>(&mut ports, cell, colour);
            }
        }
        write_ports(chip, &ports);
    }

    /// Lights the red and green LED beside the matrix.
    #[inline(never)]
    pub fn light_beside<C: Chip>(&mut self, chip: C, colour: Option<Lamp>) {
        if let Some(led) = const { C::WIRING.bicolour_led() } {
            chip.set_pin(led.red, colour == Some(Lamp::Red));
            chip.set_pin(led.green, colour == Some(Lamp::Green));
        }
    }
}

#[inline(never)]
fn add_cell<C: Chip>(ports: &mut [u8; 4], cell: u8, colour: Lamp) {
    let entry = |offset: u8| C::MATRIX.get(usize::from((cell * 3 + offset).min(26)));
    ports[usize::from(entry(0) % 4)] |= entry(1 + colour as u8);
}

#[inline(never)]
fn write_ports<C: Chip>(chip: C, &[a, b, c, d]: &[u8; 4]) {
    chip.write_port(Port::A, const { C::WIRING.matrix_pins(Port::A) }, a);
    chip.write_port(Port::B, const { C::WIRING.matrix_pins(Port::B) }, b);
    chip.write_port(Port::C, const { C::WIRING.matrix_pins(Port::C) }, c);
    chip.write_port(Port::D, const { C::WIRING.matrix_pins(Port::D) }, d);
}

impl Display for Matrix {
    const NEW: Self = Self;
    /// Quick enough for red and green in turn to look amber.
    const PERIOD_MS: Option<u16> = Some(5);
    type SelfTest = Round;
}
