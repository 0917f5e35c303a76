//! A 16x2 character display on six wires, with RW tied to GND and its backlight always on.

use gridcade_devices::wiring::{ParallelDisplay, Pin};

use super::{
    Faults, ParallelPart, Screen,
    hd44780::{Hd44780, NAME},
};
use crate::Cycles;

// The datasheet's 450 ns, 60 ns and 195 ns, rounded up.
pub(crate) const SHORTEST_PULSE: Cycles = 8;
const SELECT_SETUP: Cycles = 1;
const DATA_SETUP: Cycles = 4;

/// What is on some wires, and since when.
#[derive(Default)]
struct Level(u8, Cycles);

impl Level {
    /// Gives how long the level before lasted, if this is another.
    fn set(&mut self, now: Cycles, level: u8) -> Option<Cycles> {
        (self.0 != level).then(|| now.saturating_sub(std::mem::replace(self, Self(level, now)).1))
    }
}

pub(crate) struct Lcd1602 {
    lines: ParallelDisplay,
    display: Hd44780,
    select: Level,
    enable: Level,
    data: Level,
}

impl Lcd1602 {
    pub(crate) fn new(now: Cycles, lines: ParallelDisplay) -> Self {
        Self {
            lines,
            display: Hd44780::new(now, [16, 2]),
            select: Level::default(),
            enable: Level::default(),
            data: Level::default(),
        }
    }
}

impl ParallelPart for Lcd1602 {
    fn pins_changed(
        &mut self,
        now: Cycles,
        driven: &dyn Fn(Pin) -> Option<bool>,
        faults: &mut Faults,
    ) -> bool {
        // The controller pulls up all of its inputs but E.
        let level = |pin| u8::from(driven(pin).unwrap_or(true));
        self.select.set(now, level(self.lines.register_select));
        self.data.set(
            now,
            self.lines
                .data
                .into_iter()
                .zip(4..)
                .map(|(pin, bit)| level(pin) << bit)
                .sum(),
        );
        let Some(is_high) = driven(self.lines.enable) else {
            self.enable = Level::default();
            return false;
        };
        let Some(lasted) = self.enable.set(now, is_high.into()).filter(|_| !is_high) else {
            return false;
        };
        if lasted < SHORTEST_PULSE {
            faults.report(NAME, "E was high for less than 450 ns");
        } else if self.select.1 + SELECT_SETUP + lasted > now {
            faults.report(NAME, "RS changed as E rose, or while it was high");
        } else if self.data.1 + DATA_SETUP > now {
            faults.report(NAME, "the data changed as E fell");
        }
        self.display
            .latch(now, self.data.0 | 0x0F, self.select.0 == 1, faults);
        true
    }

    fn screen(&self, is_powered: bool) -> Screen {
        Screen {
            backlight: 255 * u8::from(is_powered),
            ..self.display.screen(is_powered)
        }
    }

    fn revision(&self) -> u64 {
        self.display.revision
    }
}

#[cfg(test)]
mod tests {
    use gridcade_devices::wiring::uno::*;

    use super::*;
    use crate::{CYCLES_PER_MS as MS, parts::assert_objects};

    /// Port D takes these levels at these cycles, long after power-on. RS is bit 2 and E bit 3.
    fn faults_of(steps: &[(Cycles, u8)]) -> Faults {
        let lines = ParallelDisplay {
            register_select: D2,
            enable: D3,
            data: [D4, D5, D6, D7],
        };
        let (mut display, mut faults) = (Lcd1602::new(0, lines), Faults::default());
        for &(at, port) in steps {
            display.pins_changed(
                100 * MS + at,
                &|pin| Some(port & pin.mask() != 0),
                &mut faults,
            );
        }
        faults
    }

    #[test]
    fn each_way_of_hurrying_a_nibble_is_caught() {
        assert!(!faults_of(&[(0, 0x04), (1, 0x0C), (5, 0x3C), (9, 0x34)]).has_any);
        assert_objects(&mut faults_of(&[(0, 0x38), (7, 0x30)]), "450 ns");
        assert_objects(&mut faults_of(&[(0, 0x3C), (8, 0x34)]), "as E rose");
        assert_objects(&mut faults_of(&[(0, 0x08), (8, 0x30)]), "as E fell");
        assert_objects(
            &mut faults_of(&[(0, 0x38), (8, 0x30), (16, 0x38), (24, 0x30)]),
            "while busy",
        );
    }
}
