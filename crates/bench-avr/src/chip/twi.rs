//! The I2C master.

use gridcade_circuit::Cycles;

use super::{
    bus::{Bus, Event, NEVER},
    ports::Override,
};

// TWCR.
const DONE: u8 = 0x80;
const ACKNOWLEDGE: u8 = 0x40;
const START: u8 = 0x20;
const STOP: u8 = 0x10;
const COLLISION: u8 = 0x08;
const ON: u8 = 0x04;

// TWSR. An acknowledge that did not come adds eight to the code.
const STARTED: u8 = 0x08;
const STARTED_AGAIN: u8 = 0x10;
const WRITE_ADDRESSED: u8 = 0x18;
const WRITTEN: u8 = 0x28;
const READ_ADDRESSED: u8 = 0x40;
const READ: u8 = 0x50;
const IDLE: u8 = 0xF8;

const SDA: usize = 0;
const SCL: usize = 1;

#[derive(Clone, Copy, Default, PartialEq)]
enum Job {
    #[default]
    Start,
    Stop,
    /// The code that it ends with, if it is acknowledged.
    Byte(u8),
}

impl Job {
    fn steps(self) -> u8 {
        if matches!(self, Self::Byte(_)) { 27 } else { 3 }
    }
}

#[derive(Default)]
pub(super) struct Twi {
    job: Job,
    /// Each bit time has three: the data, the clock's rise and its fall.
    steps: u8,
    /// Nine bits, which go out at the top as those of the wire come in at the bottom.
    shifter: u16,
    /// The code of the last job, until a stop.
    last: Option<u8>,
    starts_after_stop: bool,
}

impl Bus<'_> {
    pub(super) fn reset_twi(&mut self) {
        self.core.set(self.map.twi + 1, IDLE);
        self.core.set(self.map.twi + 3, 0xFF);
    }

    fn twi_bit_cycles(&self) -> Cycles {
        let prescaler = self.core.get(self.map.twi + 1) & 3;
        16 + (Cycles::from(self.core.get(self.map.twi)) << (1 + 2 * prescaler))
    }

    /// In cycles, from the next step.
    pub(super) fn twi_whole_bits_left(&self) -> Cycles {
        let steps_after = self
            .io
            .twi
            .job
            .steps()
            .saturating_sub(self.io.twi.steps + 1);
        Cycles::from(steps_after / 3) * self.twi_bit_cycles()
    }

    fn set_line(&mut self, line: usize, is_high: bool) {
        let how = if is_high {
            Override::Input
        } else {
            Override::Output(false)
        };
        self.take_pin(self.map.twi_pins[line], how);
    }

    /// A line with no pull-up has nobody on it, and is taken to be high.
    fn is_line_high(&mut self, line: usize) -> bool {
        (self.io.ports.levels | self.socket().floating()) >> self.map.twi_pins[line] & 1 == 1
    }

    pub(super) fn write_twi(&mut self, address: u16, value: u8) {
        let (control, is_busy) = (self.map.twi_control, self.due(Event::Twi).is_some());
        if address == control {
            return self.order_twi(value, is_busy);
        }
        if address == self.map.twi + 3 && is_busy {
            self.set((control, COLLISION), true);
            if self.io.twi.job != Job::Stop {
                self.circuit
                    .report("I2C", "a byte was written before the last one had left");
            }
            return;
        }
        self.store(
            address,
            value,
            if address == self.map.twi + 1 { !3 } else { 0 },
        );
    }

    fn order_twi(&mut self, value: u8, is_busy: bool) {
        let control = self.map.twi_control;
        let was_on = self.has((control, ON));
        self.store(
            control,
            value,
            DONE | COLLISION | if is_busy { STOP } else { 0 },
        );
        self.set((control, value & DONE), false);
        if was_on != (value & ON != 0) {
            self.io.twi = Twi::default();
            self.schedule(Event::Twi as usize, NEVER);
            self.set((control, STOP), false);
            for pin in self.map.twi_pins {
                self.take_pin(
                    pin,
                    if was_on {
                        Override::None
                    } else {
                        Override::Input
                    },
                );
            }
        }
        if value & (DONE | ON) != DONE | ON {
            return;
        }
        self.io.twi.starts_after_stop = value & START != 0;
        let data = self.core.get(self.map.twi + 3);
        let (job, shifter) = match self.io.twi.last {
            _ if is_busy && was_on => return,
            Some(_) if value & STOP != 0 => (Job::Stop, 0),
            _ if value & START != 0 => (Job::Start, 0),
            None => return self.set((control, STOP), false),
            Some(STARTED | STARTED_AGAIN) => {
                let code = if data & 1 == 1 {
                    READ_ADDRESSED
                } else {
                    WRITE_ADDRESSED
                };
                (Job::Byte(code), u16::from(data) << 1 | 1)
            }
            Some(READ_ADDRESSED..) => {
                (Job::Byte(READ), 0x1FE | u16::from(value & ACKNOWLEDGE == 0))
            }
            Some(_) => (Job::Byte(WRITTEN), u16::from(data) << 1 | 1),
        };
        self.io.twi.shifter = shifter;
        self.begin_twi(job);
    }

    fn begin_twi(&mut self, job: Job) {
        (self.io.twi.job, self.io.twi.steps) = (job, 0);
        self.store(self.map.twi + 1, IDLE, 3);
        if job == Job::Start {
            self.set_line(SDA, true);
        }
        self.after(Event::Twi, self.twi_bit_cycles() / 4);
    }

    pub(super) fn step_twi(&mut self) {
        let (
            Twi {
                job,
                steps,
                shifter,
                ..
            },
            bit,
        ) = (&self.io.twi, self.twi_bit_cycles());
        let (job, steps, shifter) = (*job, *steps, *shifter);
        match (job, steps % 3) {
            (Job::Start, 0) => self.set_line(SCL, true),
            (Job::Start, 1) if !(self.is_line_high(SDA) && self.is_line_high(SCL)) => {
                self.circuit
                    .report("I2C", "SDA or SCL is held low, so the bus never starts");
                return self.after(Event::Twi, 100 * bit);
            }
            (Job::Start, 1) | (Job::Stop, 0) => self.set_line(SDA, false),
            (Job::Byte(_), 0) => self.set_line(SDA, shifter & 0x100 != 0),
            (_, 1) => {
                self.set_line(SCL, true);
                self.io.twi.shifter = shifter << 1 | u16::from(self.is_line_high(SDA));
            }
            (Job::Stop, _) => self.set_line(SDA, true),
            _ => self.set_line(SCL, false),
        }
        self.io.twi.steps += 1;
        if self.io.twi.steps == job.steps() {
            return self.finish_twi();
        }
        let delays = [bit / 2 - bit / 4, bit - bit / 2, bit / 4];
        self.after(Event::Twi, delays[usize::from(steps % 3)]);
    }

    fn finish_twi(&mut self) {
        let (control, twi) = (self.map.twi_control, &mut self.io.twi);
        let code = match twi.job {
            Job::Start if twi.last.is_some() => STARTED_AGAIN,
            Job::Start => STARTED,
            Job::Stop => {
                twi.last = None;
                self.set((control, STOP), false);
                if self.io.twi.starts_after_stop {
                    self.begin_twi(Job::Start);
                }
                return;
            }
            Job::Byte(code) => {
                let (byte, is_answered) = ((twi.shifter >> 1) as u8, twi.shifter & 1 == 0);
                self.core.set(self.map.twi + 3, byte);
                if matches!(code, WRITE_ADDRESSED | READ_ADDRESSED) {
                    let pins = self.map.twi_pins;
                    self.socket().note_i2c_address(byte >> 1, is_answered, pins);
                }
                code + 8 * u8::from(!is_answered)
            }
        };
        self.io.twi.last = Some(code);
        self.store(self.map.twi + 1, code, 3);
        self.set((control, DONE), true);
    }
}
