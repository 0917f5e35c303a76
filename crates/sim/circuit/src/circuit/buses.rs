//! Whole bytes on SPI and I2C. They skip the edges where nothing but their parts would see those.

use gridcade_avr::{Listeners, spi_byte_time};

use super::{Circuit, Context};
use crate::{
    Cycles,
    parts::{I2cSignal, I2cSlave},
};

#[derive(Default)]
pub(super) struct Bus {
    pub listeners: Listeners,
    /// The parts that speak its protocol on its pins.
    parts: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Buses {
    pub spi: Bus,
    pub i2c: Bus,
    spi_bit_time: Cycles,
    pub last_i2c_address: Option<u8>,
}

impl Circuit {
    pub(super) fn join_buses(&mut self) {
        let (spi, twi) = (&self.context.chip.spi, &self.context.chip.twi);
        let driver =
            |pin: u8| self.pin_drivers[usize::from(pin)].expect("a bus's pins are brought out");
        let ([mosi, miso, sck], [sda, scl]) = (
            [spi.mosi, spi.miso, spi.sck].map(driver),
            [twi.sda, twi.scl].map(driver),
        );
        let (network, mut on_spi, mut on_i2c) = (&mut self.context.network, Vec::new(), Vec::new());
        for (place, slot) in self.slots.iter_mut().enumerate() {
            if slot
                .part
                .spi()
                .is_some_and(|slave| slave.join_bus(network, [mosi, miso, sck]))
            {
                on_spi.push(place);
            }
            if slot.part.i2c().is_some_and(|slave| {
                network.follows(slave.nets[0], sda) && network.follows(slave.nets[1], scl)
            }) {
                on_i2c.push(place);
            }
        }
        (self.buses.spi, self.buses.i2c) =
            (self.bus(on_spi, [mosi, sck]), self.bus(on_i2c, [sda, scl]));
    }

    fn bus(&self, parts: Vec<usize>, lines: [usize; 2]) -> Bus {
        let network = &self.context.network;
        let is_private = lines
            .into_iter()
            .map(|driver| network.drivers[driver].island)
            .all(|island| {
                network.islands[island].pins.is_power_of_two()
                    && self.listeners[island]
                        .iter()
                        .all(|part| parts.contains(part))
            });
        let listeners = match parts.is_empty() {
            true => Listeners::Nobody,
            false if is_private && self.trace.is_none() => Listeners::Bytes,
            false => Listeners::Edges,
        };
        Bus { listeners, parts }
    }

    #[inline(always)]
    pub(super) fn send_spi(&mut self, byte: u8, bit_time: Cycles) -> Option<u8> {
        let (context, mut reply, mut is_wanted) = (&mut self.context, None, false);
        context
            .traffic
            .add_bytes(1, context.now, spi_byte_time(bit_time));
        self.buses.spi_bit_time = bit_time;
        for &place in &self.buses.spi.parts {
            let slot = &mut self.slots[place];
            context.faults.part_id = Some(slot.id);
            if !slot.has_power {
                is_wanted = true;
                slot.wishes
                    .supply
                    .iter_mut()
                    .for_each(|supply| supply.note_use(context.now));
            } else if let Some(slave) = slot.part.spi().filter(|slave| slave.is_selected()) {
                (is_wanted, reply) = (true, slave.start_byte(byte, bit_time, context).or(reply));
            }
        }
        if !is_wanted {
            context.faults.insist("", "a byte while it is not selected");
        }
        context.faults.part_id = None;
        reply
    }

    /// Sends up to `most` copies of `pair`, back to back from `now` on, and gives how many.
    /// Whatever could be a fault is left to single bytes. It is only quicker than those.
    #[inline]
    pub(crate) fn send_pairs(
        &mut self,
        now: Cycles,
        pair: [u8; 2],
        most: u32,
        bit_time: Cycles,
    ) -> u32 {
        let &[place] = &self.buses.spi.parts[..] else {
            return 0;
        };
        self.set_time(now.into());
        let has_power = self.slots[place].has_power;
        let taken = self.with_part(place, |part, context| {
            part.spi()
                .filter(|_| has_power)
                .map_or(0, |slave| slave.take_pairs(pair, most, bit_time, context))
        });
        if taken > 0 {
            self.context
                .traffic
                .add_bytes(2 * u64::from(taken), now, spi_byte_time(bit_time));
        }
        taken
    }

    pub(crate) fn spi_kilohertz(&self) -> Option<u32> {
        16_000u32.checked_div(self.buses.spi_bit_time as u32)
    }

    #[inline(always)]
    pub(super) fn each_on_i2c(&mut self, mut task: impl FnMut(&mut I2cSlave, &mut Context)) {
        for &place in &self.buses.i2c.parts {
            let slot = &mut self.slots[place];
            self.context.faults.part_id = Some(slot.id);
            match slot.part.i2c() {
                Some(slave) if slot.has_power => task(slave, &mut self.context),
                _ => slot
                    .wishes
                    .supply
                    .iter_mut()
                    .for_each(|supply| supply.note_use(self.context.now)),
            }
        }
        self.context.faults.part_id = None;
    }

    /// Whether a line is held low, so that nothing the master starts will ever finish.
    pub(crate) fn i2c_is_stuck(&self) -> bool {
        let (network, twi) = (&self.context.network, &self.context.chip.twi);
        !(network.levels | network.floating) & (1 << twi.sda | 1 << twi.scl) != 0
    }

    /// Whether anything would acknowledge an address, with its bit for reading.
    pub(crate) fn i2c_answers(&mut self, first_byte: u8) -> bool {
        let mut answers = false;
        self.each_on_i2c(|slave, context| answers |= slave.answers(first_byte, context));
        answers
    }

    /// What a read will give after `signals`.
    pub(crate) fn i2c_read_after(
        &mut self,
        mut signals: impl Iterator<Item = (Cycles, I2cSignal)>,
    ) -> u8 {
        let mut byte = 0xFF;
        self.each_on_i2c(|slave, _| byte &= slave.read_after(&mut signals));
        byte
    }
}
