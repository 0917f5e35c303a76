//! The SPI master.

use gridcade_circuit::Cycles;

use super::{
    bus::{Bus, Event},
    ports::{Override, User},
};

// SPCR.
const INTERRUPT: u8 = 0x80;
const MASTER: u8 = 0x50;
const LOW_BIT_FIRST: u8 = 0x20;
const IDLES_HIGH: u8 = 0x08;
const SAMPLES_LATE: u8 = 0x04;
// SPSR.
const FINISHED: u8 = 0x80;
const COLLISION: u8 = 0x40;

/// The cycles between one byte's last bit and the earliest start of the next.
const GAP: Cycles = 2;
const EDGES: u8 = 16;

#[derive(Default)]
pub(super) struct Spi {
    /// Both are kept high bit first.
    sending: u8,
    receiving: u8,
    received: u8,
    /// The clock's edges so far in this byte.
    edges: u8,
    bit_cycles: Cycles,
    free_at: Cycles,
    /// The program has read SPSR with a flag set, so that using SPDR clears it.
    has_seen_flags: bool,
}

impl Bus<'_> {
    fn spi_control(&self) -> u8 {
        self.core.get(self.layout.registers.spi)
    }

    pub(super) fn spi_interrupts(&self) -> bool {
        self.spi_control() & INTERRUPT != 0
    }

    fn in_wire_order(&self, byte: u8) -> u8 {
        if self.spi_control() & LOW_BIT_FIRST != 0 {
            byte.reverse_bits()
        } else {
            byte
        }
    }

    pub(super) fn write_spi(&mut self, address: u16, value: u8) {
        match address - self.layout.registers.spi {
            0 if value != self.spi_control() => {
                self.store(address, value, 0);
                let [_, mosi, miso, sck] = self.map.spi_pins;
                let idle = Override::Level(value & IDLES_HIGH != 0);
                for (pin, how) in [
                    (mosi, Override::Level(false)),
                    (miso, Override::Input),
                    (sck, idle),
                ] {
                    let how = if value & MASTER == MASTER {
                        how
                    } else {
                        Override::None
                    };
                    self.io.ports.take(User::Other, pin, how);
                }
                self.drive_pins();
            }
            0 => {}
            1 => self.store(address, value, !1),
            _ => {
                self.use_spi_data();
                self.start_spi(value);
            }
        }
    }

    pub(super) fn read_spi(&mut self, address: u16) -> u8 {
        let value = self.core.get(address);
        match address - self.layout.registers.spi {
            0 => {}
            1 => self.io.spi.has_seen_flags |= value & (FINISHED | COLLISION) != 0,
            _ => {
                self.use_spi_data();
                return self.io.spi.received;
            }
        }
        value
    }

    fn use_spi_data(&mut self) {
        if std::mem::take(&mut self.io.spi.has_seen_flags) {
            self.set_spi_flags(FINISHED | COLLISION, false);
        }
    }

    /// This is done twice for every byte, so the interrupts are only gone through if it has one.
    fn set_spi_flags(&mut self, flags: u8, is_set: bool) {
        let had_new_flags = self.io.has_new_flags;
        self.set((self.layout.registers.spi + 1, flags), is_set);
        self.io.has_new_flags = had_new_flags || self.spi_interrupts();
    }

    fn start_spi(&mut self, byte: u8) {
        let (control, status) = (self.spi_control(), self.layout.registers.spi + 1);
        if control & MASTER != MASTER {
            let objection =
                "a byte is written, but it is not on as a master; call SPI.begin() first";
            return self.circuit.warn("SPI", objection);
        }
        if self.now < self.io.spi.free_at {
            self.set_spi_flags(COLLISION, true);
            return self
                .circuit
                .report("SPI", "a byte was written before the last one had left");
        }
        let is_plain = self.check_spi_pins(control);
        let bit_cycles = [4, 16, 64, 128][usize::from(control & 3)] >> (self.core.get(status) & 1);
        let (now, byte, miso) = (self.now, self.in_wire_order(byte), self.map.spi_pins[2]);
        let spi = &mut self.io.spi;
        (spi.sending, spi.edges, spi.bit_cycles) = (byte, 0, bit_cycles);
        spi.free_at = now + 8 * bit_cycles + GAP;
        if is_plain && self.socket().takes_spi_bytes() {
            let idle = 0xFF * (self.io.ports.levels >> miso & 1) as u8;
            let reply = self.socket().spi_byte(now, byte, bit_cycles);
            (self.io.spi.receiving, self.io.spi.edges) = (reply.unwrap_or(idle), EDGES);
            return self.after(Event::Spi, 8 * bit_cycles);
        }
        if control & SAMPLES_LATE == 0 {
            self.put_spi_bit();
        }
        self.after(Event::Spi, bit_cycles / 2);
    }

    /// Gives whether the byte will reach a display as it is.
    fn check_spi_pins(&mut self, control: u8) -> bool {
        let [select, mosi, _, sck] = self.map.spi_pins;
        let is_driven = self.io.ports.is_output(mosi) && self.io.ports.is_output(sck);
        let samples_rising = (control & IDLES_HIGH == 0) == (control & SAMPLES_LATE == 0);
        if !self.io.ports.is_output(select) {
            let cure = "SS is an input, and ends master mode when it is low; make it an output";
            if self.socket().floating() >> select & 1 == 1 {
                self.circuit.warn("SPI", cure);
            } else if self.io.ports.levels >> select & 1 == 0 {
                self.circuit.report("SPI", cure);
            }
        }
        if !(is_driven && samples_rising) && self.socket().has_spi_display() {
            let objection = match is_driven {
                true => "its data changes as the display samples it; use mode 0",
                false => "MOSI or SCK is not an output",
            };
            self.circuit.report("SPI", objection);
        }
        is_driven && samples_rising
    }

    fn put_spi_bit(&mut self) {
        let is_high = self.io.spi.sending & 0x80 != 0;
        self.io.spi.sending <<= 1;
        self.take_pin(self.map.spi_pins[1], Override::Level(is_high));
    }

    pub(super) fn step_spi(&mut self) {
        let (control, [_, _, miso, sck]) = (self.spi_control(), self.map.spi_pins);
        if self.io.spi.edges < EDGES && control & MASTER == MASTER {
            self.io.spi.edges += 1;
            let is_leading = self.io.spi.edges % 2 == 1;
            let samples = is_leading == (control & SAMPLES_LATE == 0);
            if samples {
                let bit = (self.io.ports.levels >> miso & 1) as u8;
                self.io.spi.receiving = self.io.spi.receiving << 1 | bit;
            }
            self.take_pin(
                sck,
                Override::Level(is_leading != (control & IDLES_HIGH != 0)),
            );
            if self.io.spi.edges < EDGES {
                if !samples {
                    self.put_spi_bit();
                }
                return self.after(Event::Spi, self.io.spi.bit_cycles / 2);
            }
        }
        self.io.spi.received = self.in_wire_order(self.io.spi.receiving);
        self.set_spi_flags(FINISHED, true);
    }
}
