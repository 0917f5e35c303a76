//! From flags and enables to the CPU's interrupts.

use super::{
    bus::Bus,
    map::{External, Source, Trigger},
};

// What an INT pin is set to sense.
const LOW: u8 = 0;
const ANY_EDGE: u8 = 1;
const FALLING: u8 = 2;
const RISING: u8 = 3;

const JMP: u16 = 0x940C;

impl Bus<'_> {
    pub(super) fn update_requests(&mut self) {
        for (index, source) in self.map.sources.iter().enumerate() {
            let is_wanted = self.has(source.enable) && self.is_raised(source);
            if is_wanted != (self.io.requested >> index & 1 == 1) {
                self.io.requested ^= 1 << index;
                if is_wanted {
                    self.core.request(self.layout.vectors[index]);
                } else {
                    self.core.withdraw(self.layout.vectors[index]);
                }
            }
        }
    }

    fn is_raised(&self, source: &Source) -> bool {
        let mut external = self.map.external.iter();
        match external.find(|external| external.vector == source.vector) {
            Some(external) if self.sense(external) == LOW => {
                self.io.ports.levels >> external.pin & 1 == 0
            }
            _ => self.has(source.flag) != (source.trigger == Trigger::Clear),
        }
    }

    fn sense(
        &self,
        &External {
            sense: (address, mask),
            ..
        }: &External,
    ) -> u8 {
        let bits = (self.core.get(address) & mask) >> mask.trailing_zeros();
        if mask.is_power_of_two() {
            FALLING + bits
        } else {
            bits
        }
    }

    pub(super) fn enter_handler(&mut self, vector: u8) {
        let mut sources = self.map.sources.iter().enumerate();
        if let Some((index, source)) = sources.find(|(_, source)| source.vector == vector) {
            self.io.requested &= !(1 << index);
            if source.trigger == Trigger::Event {
                self.set(source.flag, false);
            }
        }
        // avr-libc sends each vector that has no handler to a jump back to the start.
        let target = |at: u32| (self.core.opcode(at) == JMP).then(|| self.core.opcode(at + 2));
        if target(self.core.program_counter()).and_then(|word| target(2 * u32::from(word)))
            == Some(0)
        {
            let objection = format!(
                "interrupt {vector} is enabled but has no handler, so the program starts over; \
                 check the name in ISR()"
            );
            self.circuit.report("firmware", &objection);
        }
    }

    /// These pins have just changed.
    pub(super) fn flag_edges(&mut self, changed: u32) {
        for external in self
            .map
            .external
            .iter()
            .filter(|it| changed >> it.pin & 1 == 1)
        {
            let is_high = self.io.ports.levels >> external.pin & 1 == 1;
            match (self.sense(external), is_high) {
                (ANY_EDGE, _) | (FALLING, false) | (RISING, true) => self.set(external.flag, true),
                (LOW, _) => self.io.has_new_flags |= self.has_enabled(external.vector),
                _ => {}
            }
        }
        if let Some((flags, masks)) = self.map.pin_change {
            for port in 0..3 {
                if self.has((masks + port, (changed >> (8 + 8 * port)) as u8)) {
                    self.set((flags, 1 << port), true);
                }
            }
        }
    }

    fn has_enabled(&self, vector: u8) -> bool {
        let mut sources = self.map.sources.iter();
        sources.any(|source| source.vector == vector && self.has(source.enable))
    }
}
