//! simavr's I2C master, made as slow and as breakable as the real one.
//!
//! simavr takes no time over a start, a stop or an address, and cannot have a line held low. So the
//! program's view of the control register is held back until the wire would be done.

use gridcade_circuit::{Circuit, Cycles};

use crate::{
    registers::{TWBR, TWCR, TWSR},
    simulator::{Core, Signal},
};

const FROM_SLAVE: Signal = Signal(*b"twi\0", 0);
pub(crate) const TO_SLAVE: Signal = Signal(*b"twi\0", 1);

// The control register's bits.
const DONE: u8 = 0x80;
const START: u8 = 0x20;
const STOP: u8 = 0x10;

// The kinds of message that simavr exchanges with a slave.
const ADDRESS_MESSAGE: u8 = 0x01;
const STOP_MESSAGE: u8 = 0x02;
const ACK_MESSAGE: u8 = 0x08;
const WRITE_MESSAGE: u8 = 0x10;
const READ_MESSAGE: u8 = 0x20;

#[derive(Default)]
pub(crate) struct Twi {
    busy_until: Cycles,
    is_stopping: bool,
    /// simavr has set `DONE`, but the program may not see it yet.
    is_done_hidden: bool,
}

fn bit_cycles(core: Core) -> Cycles {
    16 + 2 * Cycles::from(core.get(TWBR)) * 4u64.pow((core.get(TWSR) & 3).into())
}

impl Twi {
    pub(crate) fn before_write(&mut self, core: Core, now: Cycles, control: u8) {
        core.set(TWCR, core.get(TWCR) & !STOP);
        (self.is_stopping, self.is_done_hidden) = (control & STOP != 0, false);
        if control & (START | STOP) != 0 {
            self.busy_until = now + bit_cycles(core);
        }
    }

    /// Whether the wire is still at work on the last order.
    pub(crate) fn is_busy(&self, core: Core, now: Cycles) -> bool {
        now < self.busy_until || (core.get(TWCR) & DONE == 0 && !self.is_done_hidden)
    }

    pub(crate) fn read(&mut self, core: Core, circuit: &Circuit, now: Cycles) -> u8 {
        let control = core.get(TWCR) & !STOP | if self.is_done_hidden { DONE } else { 0 };
        let is_busy = now < self.busy_until || circuit.i2c_is_stuck();
        self.is_done_hidden = is_busy && control & DONE != 0;
        match (is_busy, self.is_stopping) {
            (false, _) => control,
            (true, false) => control & !DONE,
            (true, true) => control & !DONE | STOP,
        }
    }

    pub(crate) fn message(&mut self, core: Core, circuit: &mut Circuit, now: Cycles, message: u32) {
        let ([_, kind, address, byte], bit) = (message.to_le_bytes(), bit_cycles(core));
        let reply =
            |kind, byte| core.raise(FROM_SLAVE, u32::from_le_bytes([0, kind, address, byte]));
        if kind & STOP_MESSAGE != 0 {
            circuit.i2c_stop();
        } else if kind & ADDRESS_MESSAGE != 0 {
            self.busy_until = now + 9 * bit;
            reply(
                ACK_MESSAGE,
                circuit.i2c_address(now, address >> 1, bit).into(),
            );
        } else if kind & WRITE_MESSAGE != 0 {
            reply(ACK_MESSAGE, circuit.i2c_write(now, byte, bit).into());
        } else if kind & READ_MESSAGE != 0 {
            reply(READ_MESSAGE, circuit.i2c_take());
        }
    }
}
