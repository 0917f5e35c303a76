//! The I2C master.

use super::ports::Override;
use crate::{Listeners, MS, Severity, Time, bus::Bus, chip::Bits, schedule::Event};

// TWCR.
const TWINT: u8 = 0x80;
const TWEA: u8 = 0x40;
const TWSTA: u8 = 0x20;
const TWSTO: u8 = 0x10;
const TWWC: u8 = 0x08;
const TWEN: u8 = 0x04;
// TWSR.
const TWS: u8 = 0xF8;
const TWPS: u8 = 0x03;

// The status codes. An acknowledge that did not come adds eight.
const STARTED: u8 = 0x08;
const STARTED_AGAIN: u8 = 0x10;
const WRITE_ADDRESSED: u8 = 0x18;
const WRITTEN: u8 = 0x28;
const READ_ADDRESSED: u8 = 0x40;
const READ: u8 = 0x50;
const IDLE: u8 = 0xF8;

/// TWAR after a reset.
const NO_ADDRESS: u8 = 0xFE;
/// A line that is held for longer is not a slave's stretching.
const PATIENCE: Time = 10 * MS;

/// Where a chip has its I2C master.
#[allow(missing_docs, reason = "these are the datasheet's names for the pins")]
pub struct TwiLayout {
    pub(crate) twbr: u8,
    pub(crate) twsr: u8,
    pub(crate) twar: u8,
    pub(crate) twdr: u8,
    pub(crate) twcr: u8,
    pub sda: u8,
    pub scl: u8,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Job {
    #[default]
    Start,
    Stop,
    /// The code that it ends with, if it is acknowledged.
    Byte(u8),
}

impl Job {
    fn bits(self) -> u8 {
        if matches!(self, Self::Byte(_)) { 9 } else { 1 }
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Twi {
    job: Job,
    /// Each bit time has three: the data, the clock's rise and its fall.
    steps: u8,
    /// Nine bits, which go out at the top as those of the wire come in at the bottom.
    shifter: u16,
    /// The code of the last job, until a stop.
    last: Option<u8>,
    /// This transfer goes byte by byte, with no edges.
    goes_whole: bool,
    /// Since when it has waited for a line to rise.
    waiting_since: Option<Time>,
}

impl Bus<'_> {
    fn twi_bit_cycles(&self) -> u64 {
        let prescaler = self.get(self.chip.twi.twsr) & TWPS;
        16 + (u64::from(self.get(self.chip.twi.twbr)) << (1 + 2 * prescaler))
    }

    fn set_line(&mut self, pin: u8, is_high: bool) {
        self.take_pin(
            pin,
            if is_high {
                Override::Input
            } else {
                Override::Output(false)
            },
        );
    }

    /// A line with no pull-up has nobody on it, and is taken to be high.
    fn is_line_high(&self, pin: u8) -> bool {
        self.level(pin) || self.io.ports.floats(pin)
    }

    pub fn write_twi(&mut self, address: u8, value: u8, before: u8) {
        let &TwiLayout {
            twar, twdr, twcr, ..
        } = &self.chip.twi;
        if address == twcr {
            self.order_twi(value, before);
        } else if address == twdr {
            self.write_twi_data(value);
        }
        if self.get(twar) != NO_ADDRESS && self.get(twcr) & (TWEA | TWEN) == TWEA | TWEN {
            self.lacks_model("I2C", "an I2C slave");
        }
    }

    fn write_twi_data(&mut self, value: u8) {
        let &TwiLayout { twdr, twcr, .. } = &self.chip.twi;
        let collides = !self.has(Bits(twcr, TWINT));
        self.set(Bits(twcr, TWWC), collides);
        if !collides {
            return self.put(twdr, value);
        }
        // Wire writes until TWWC clears, to wait for a repeated start.
        let is_in_byte = self.is_due(Event::Twi) && self.io.twi.job.bits() > 1;
        let severity = if is_in_byte {
            Severity::Fault
        } else {
            Severity::Margin
        };
        self.object(
            severity,
            "I2C",
            "a byte was written before the last one had left",
        );
    }

    fn order_twi(&mut self, value: u8, before: u8) {
        let &TwiLayout {
            twdr,
            twcr,
            sda,
            scl,
            ..
        } = &self.chip.twi;
        if (value ^ before) & TWEN != 0 {
            self.io.twi = Twi::default();
            self.call_off(Event::Twi);
            self.set(Bits(twcr, TWSTO), false);
            for pin in [sda, scl] {
                self.take_pin(
                    pin,
                    if value & TWEN == 0 {
                        Override::None
                    } else {
                        Override::Input
                    },
                );
            }
        }
        if value & (TWINT | TWEN) != TWINT | TWEN || self.is_due(Event::Twi) {
            return;
        }
        let data = u16::from(self.get(twdr));
        let (job, shifter) = match self.io.twi.last {
            Some(_) if value & TWSTO != 0 => (Job::Stop, 0),
            _ if value & TWSTA != 0 => (Job::Start, 0),
            None => return,
            Some(STARTED | STARTED_AGAIN) if data & 1 == 1 => {
                (Job::Byte(READ_ADDRESSED), data << 1 | 1)
            }
            Some(STARTED | STARTED_AGAIN) => (Job::Byte(WRITE_ADDRESSED), data << 1 | 1),
            Some(READ_ADDRESSED..) => (Job::Byte(READ), 0x1FE | u16::from(value & TWEA == 0)),
            Some(_) => (Job::Byte(WRITTEN), data << 1 | 1),
        };
        self.begin_twi(job, shifter);
    }

    fn begin_twi(&mut self, job: Job, shifter: u16) {
        let &TwiLayout {
            twsr,
            twcr,
            sda,
            scl,
            ..
        } = &self.chip.twi;
        if self.io.twi.last.is_none() {
            let is_watched = self.pin_change_pins() & (1 << sda | 1 << scl) != 0;
            self.io.twi.goes_whole = self.io.ports.outside.i2c == Listeners::Bytes && !is_watched;
        }
        let twi = &mut self.io.twi;
        (twi.job, twi.steps, twi.shifter) = (job, 0, shifter);
        self.put_bits(Bits(twsr, TWS), IDLE);
        self.set(Bits(twcr, TWSTO), job == Job::Stop);
        if self.io.twi.goes_whole {
            return self.step_twi();
        }
        if job == Job::Start {
            self.set_line(sda, true);
        }
        self.after(Event::Twi, self.twi_bit_cycles() / 4);
    }

    /// Gives whether it has to wait, since something holds a line low that must be high to go on.
    fn waits_for_lines(&mut self, needs_sda: bool) -> bool {
        let &TwiLayout { sda, scl, .. } = &self.chip.twi;
        if self.is_line_high(scl) && (!needs_sda || self.is_line_high(sda)) {
            self.io.twi.waiting_since = None;
            return false;
        }
        let now = self.time();
        if now > *self.io.twi.waiting_since.get_or_insert(now) + PATIENCE {
            self.object(
                Severity::Fault,
                "I2C",
                "SDA or SCL is held low, so the bus never starts",
            );
        }
        self.after(Event::Twi, self.twi_bit_cycles());
        true
    }

    pub fn step_twi(&mut self) {
        if self.io.twi.goes_whole {
            self.step_whole()
        } else {
            self.step_edge()
        }
    }

    fn step_whole(&mut self) {
        let (
            Twi {
                job,
                steps,
                shifter,
                ..
            },
            bit,
        ) = (self.io.twi, self.twi_bit_cycles());
        if self.waits_for_lines(job == Job::Start && steps == 0) {
            return;
        }
        if steps > 0 {
            return self.finish_twi();
        }
        let (at, bit_time) = (self.moment(), self.at.clock.duration_of(bit));
        match job {
            Job::Byte(_) => self.io.twi.shifter = self.socket.i2c_byte(at, shifter, bit_time),
            _ => self.socket.i2c_condition(at, job == Job::Start),
        }
        self.io.twi.steps = 1;
        self.after(Event::Twi, u64::from(job.bits()) * bit);
    }

    fn step_edge(&mut self) {
        let (&TwiLayout { sda, scl, .. }, bit) = (&self.chip.twi, self.twi_bit_cycles());
        let Twi {
            job,
            steps,
            shifter,
            ..
        } = self.io.twi;
        match (job, steps % 3) {
            (Job::Start, 0) => self.set_line(scl, true),
            (Job::Start, 1) if self.waits_for_lines(true) => return,
            (Job::Start, 1) | (Job::Stop, 0) => self.set_line(sda, false),
            (Job::Byte(_), 0) => self.set_line(sda, shifter & 0x100 != 0),
            (_, 1) => {
                self.set_line(scl, true);
                if self.waits_for_lines(false) {
                    return;
                }
                self.io.twi.shifter = shifter << 1 | u16::from(self.is_line_high(sda));
            }
            (Job::Stop, _) => self.set_line(sda, true),
            _ => self.set_line(scl, false),
        }
        self.io.twi.steps += 1;
        if self.io.twi.steps == 3 * job.bits() {
            return self.finish_twi();
        }
        let delays = [bit / 2 - bit / 4, bit - bit / 2, bit / 4];
        self.after(Event::Twi, delays[usize::from(steps % 3)]);
    }

    fn finish_twi(&mut self) {
        let (
            &TwiLayout {
                twsr, twdr, twcr, ..
            },
            twi,
        ) = (&self.chip.twi, self.io.twi);
        let code = match twi.job {
            Job::Start if twi.last.is_some() => STARTED_AGAIN,
            Job::Start => STARTED,
            Job::Stop => {
                self.io.twi.last = None;
                self.set(Bits(twcr, TWSTO), false);
                if self.has(Bits(twcr, TWSTA)) {
                    self.begin_twi(Job::Start, 0);
                }
                return;
            }
            Job::Byte(code) => {
                let (byte, is_answered) = ((twi.shifter >> 1) as u8, twi.shifter & 1 == 0);
                self.put(twdr, byte);
                if matches!(code, WRITE_ADDRESSED | READ_ADDRESSED) {
                    self.socket
                        .note_i2c_address(self.moment(), byte >> 1, is_answered);
                }
                code + 8 * u8::from(!is_answered)
            }
        };
        self.io.twi.last = Some(code);
        self.put_bits(Bits(twsr, TWS), code);
        self.set(Bits(twcr, TWINT), true);
    }
}

#[cfg(test)]
mod tests {
    use crate::{
        Listeners, MS,
        chip::{PC, atmega328p::*},
        rig::Rig,
    };

    const SDA: u8 = PC + 4;
    const SCL: u8 = PC + 5;
    const START: u8 = 0xA4;
    const GO: u8 = 0x84;
    const STOP: u8 = 0x94;

    /// At 400 kHz, with the chip's own pull-ups.
    fn master(listeners: Listeners) -> Rig {
        let mut rig = Rig::new();
        rig.listen(listeners);
        rig.write_all(&[(PORTC, 0x30), (TWBR, 12), (TWCR, 0x04)]);
        rig.socket.history.clear();
        rig
    }

    /// Gives the cycles that it took, and the status.
    fn order(rig: &mut Rig, data: Option<u8>, twcr: u8) -> (Option<u64>, u8) {
        data.inspect(|&byte| rig.write(TWDR, byte));
        rig.write(TWCR, twcr);
        (
            rig.cycles_until(MS, |rig| rig.read(TWCR) & 0x80 != 0),
            rig.read(TWSR),
        )
    }

    #[test]
    fn an_address_goes_out_bit_by_bit_and_nobody_answers() {
        let mut rig = master(Listeners::Nobody);
        assert_eq!(order(&mut rig, None, START), (Some(40), 0x08));
        assert_eq!(order(&mut rig, Some(0x4E), GO), (Some(360), 0x20));
        assert_eq!(rig.sampled(SCL, true, SDA), "010011101");
        rig.write(TWCR, STOP);
        assert_eq!(
            rig.cycles_until(100, |rig| rig.read(TWCR) == 0x04),
            Some(40)
        );
        assert_eq!(
            (rig.read(TWSR), rig.level(SDA), rig.level(SCL)),
            (0xF8, true, true)
        );
    }

    #[test]
    fn a_write_and_a_read_have_the_datasheets_codes() {
        let mut rig = master(Listeners::Bytes);
        let steps = [
            (None, START),
            (Some(0x78), GO),
            (Some(0x12), GO),
            (None, START),
            (Some(0x79), GO),
            (None, GO | 0x40),
            (None, GO),
        ];
        let outcomes = steps.map(|(data, twcr)| order(&mut rig, data, twcr));
        assert_eq!(
            outcomes.map(|it| it.1),
            [0x08, 0x18, 0x28, 0x10, 0x40, 0x50, 0x58]
        );
        assert_eq!(
            outcomes.map(|it| it.0.unwrap()),
            [40, 360, 360, 40, 360, 360, 360]
        );
        assert_eq!(rig.read(TWDR), 0x5A);
    }

    #[test]
    fn the_prescaler_is_a_power_of_four() {
        let mut rig = master(Listeners::Bytes);
        rig.write(TWSR, 2);
        assert_eq!(order(&mut rig, None, START), (Some(16 + 2 * 12 * 16), 0x0A));
    }

    #[test]
    fn twwc_tells_when_a_start_is_over_and_only_a_write_within_a_byte_is_a_fault() {
        let mut rig = master(Listeners::Bytes);
        rig.write_all(&[(TWCR, START), (TWDR, 0x78)]);
        assert_eq!((rig.read(TWCR) & 0x08, rig.read(TWDR)), (0x08, 0xFF));
        rig.wait(40);
        rig.write(TWDR, 0x78);
        assert_eq!((rig.read(TWCR) & 0x08, rig.socket.objections.len()), (0, 0));
        rig.write_all(&[(TWCR, GO), (TWDR, 0)]);
        rig.assert_objects("Fault: I2C: a byte was written before the last one had left");
    }

    #[test]
    fn it_waits_for_a_clock_that_is_held_and_in_the_end_says_so() {
        for listeners in [Listeners::Edges, Listeners::Bytes] {
            let mut rig = master(listeners);
            order(&mut rig, None, START);
            rig.hold(SCL, 0.0);
            assert_eq!(order(&mut rig, Some(0x78), GO), (None, 0xF8));
            rig.let_go(SCL);
            assert!(
                rig.cycles_until(400, |rig| rig.read(TWCR) & 0x80 != 0)
                    .is_some()
            );
            rig.hold(SDA, 0.0);
            rig.write(TWCR, START);
            rig.wait(11 * MS);
            rig.assert_objects("Fault: I2C: SDA or SCL is held low");
        }
    }

    #[test]
    fn a_slave_is_a_fault_that_names_it() {
        let mut rig = master(Listeners::Nobody);
        rig.write(TWCR, 0x45);
        assert!(rig.socket.objections.is_empty());
        rig.write(TWAR, 0x10);
        rig.assert_objects("Fault: I2C: the bench has no model of an I2C slave");
    }
}
