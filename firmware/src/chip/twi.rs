//! The I2C master. Every wait has a limit, so a bad wire cannot hang the console.

use embedded_hal::{
    delay::DelayNs,
    i2c::{ErrorKind, ErrorType, I2c, NoAcknowledgeSource, Operation},
};
use gridcade_devices::{
    chip::{Board, I2cStream, Ports},
    wiring::Pin,
};

use super::{Avr, registers, write_register};

/// About 2 ms, where a byte takes 90 µs at most.
const MOST_POLLS: u16 = 3000;

const GO: u8 = 0x80;
const ACKNOWLEDGE: u8 = 0x40;
const START: u8 = 0x20;
const STOP: u8 = 0x10;
const ENABLE: u8 = 0x04;

// Values of the status register.
const BUS_ERROR: u8 = 0x00;
const WRITE_ACCEPTED: u8 = 0x18;
const WRITE_REFUSED: u8 = 0x20;
const BYTE_ACCEPTED: u8 = 0x28;
const BYTE_REFUSED: u8 = 0x30;
const SDA_HELD_LOW: u8 = 0x38;
const READ_ACCEPTED: u8 = 0x40;
const READ_REFUSED: u8 = 0x48;
const MORE_TO_READ: u8 = 0x50;
const ALL_READ: u8 = 0x58;

#[inline(always)]
fn order(control: u8) {
    write_register!(registers().TWI.twcr(), GO | ENABLE | control);
}

/// After a wait in vain. Nothing is sent or waited for until the next start.
#[inline(always)]
fn switch_off() {
    write_register!(registers().TWI.twcr(), 0);
}

/// Waits for the end of the last order, and gives the status. That order was a `STOP`, or else give 0.
#[inline(never)]
fn wait(stop: u8) -> u8 {
    let (twi, mut polls) = (registers().TWI, MOST_POLLS);
    loop {
        let control = twi.twcr().read().bits();
        polls -= 1;
        if control & ENABLE == 0 || polls == 0 {
            switch_off();
            return BUS_ERROR;
        }
        // A stop is over when its bit clears; anything else when `GO` comes back.
        if control & (GO | STOP) != stop {
            return twi.twsr().read().bits();
        }
    }
}

/// Sends `byte` as soon as the last order has ended, however it did. At 400 kHz the compiler's own
/// loop idles the wire for 3 % longer.
#[inline(never)]
fn put(byte: u8) {
    // SAFETY: this touches only the ATmega328P's TWCR (0xBC) and TWDR (0xBB), and the wiring check
    // allows I2C on no other chip.
    unsafe {
        core::arch::asm!(
            "lds {control}, 0xBC",
            "sbrs {control}, {enabled}",
            "rjmp 3f",
            "1: sbiw {polls}, 1",
            "breq 2f",
            "lds {control}, 0xBC",
            "sbrs {control}, 7",
            "rjmp 1b",
            "sts 0xBB, {byte}",
            "sts 0xBC, {go}",
            "rjmp 3f",
            "2: sts 0xBC, r1",
            "3:",
            polls = inout(reg_iw) MOST_POLLS => _,
            control = out(reg) _,
            byte = in(reg) byte,
            go = in(reg) GO | ENABLE,
            enabled = const ENABLE.ilog2(),
            options(nostack),
        );
    }
}

#[inline(always)]
fn begin(address: u8, is_read: bool) {
    order(START);
    put(address << 1 | u8::from(is_read));
}

/// It does nothing after a refusal.
#[inline(always)]
fn transfer(operation: &mut Operation, another_read_follows: bool) {
    match operation {
        Operation::Write(bytes) => (bytes.iter())
            .take_while(|_| matches!(wait(0), WRITE_ACCEPTED | BYTE_ACCEPTED))
            .for_each(|&byte| put(byte)),
        Operation::Read(buffer) => {
            let mut rest = &mut **buffer;
            while let [byte, others @ ..] = rest
                && matches!(wait(0), READ_ACCEPTED | MORE_TO_READ)
            {
                let is_last = others.is_empty() && !another_read_follows;
                order(if is_last { 0 } else { ACKNOWLEDGE });
                wait(0);
                (*byte, rest) = (registers().TWI.twdr().read().bits(), others);
            }
        }
    }
}

/// Half a clock at 100 kHz.
#[inline(never)]
fn pause<B>(mut chip: Avr<B>) {
    chip.delay_ns(5000);
}

impl<B: Board> Avr<B> {
    #[inline(always)]
    pub(super) fn set_up_twi(self) {
        if const { B::WIRING.i2c().is_some() } {
            // A bit takes 16 cycles, and two more for each count.
            let counts = const { (16_000 / B::WIRING.i2c_kilohertz() - 16) / 2 };
            write_register!(registers().TWI.twbr(), counts as u8);
        }
    }

    /// Nine clocks finish any byte that a slave is in the middle of. A stop follows.
    #[inline(always)]
    fn free_bus(self) {
        let Some([sda, scl]) = (const { B::WIRING.i2c() }) else {
            return;
        };
        switch_off();
        for _ in 0..9u8 {
            self.pulse_low(scl);
        }
        self.pulse_low(sda);
    }

    /// The lines are open-drain: driven low, but only ever pulled high.
    #[inline(always)]
    fn pulse_low(self, pin: Pin) {
        self.set_pin(pin, false);
        self.set_directions(pin.port, pin.mask(), 0xFF);
        pause(self);
        self.set_directions(pin.port, pin.mask(), 0);
        self.set_pin(pin, true);
        pause(self);
    }
}

impl<B> ErrorType for Avr<B> {
    type Error = ErrorKind;
}

impl<B: Board> I2cStream for Avr<B> {
    #[inline(always)]
    fn open(&mut self, address: u8) {
        begin(address, false);
    }

    #[inline(always)]
    fn put(&mut self, byte: u8) {
        put(byte);
    }

    #[inline(never)]
    fn close(&mut self) -> Result<(), ErrorKind> {
        let status = wait(0);
        if !matches!(status, BUS_ERROR | SDA_HELD_LOW) {
            order(STOP);
            if wait(STOP) != BUS_ERROR {
                return if status == WRITE_REFUSED
                    || status == BYTE_REFUSED
                    || status == READ_REFUSED
                {
                    Err(ErrorKind::NoAcknowledge(NoAcknowledgeSource::Unknown))
                } else {
                    Ok(())
                };
            }
        }
        self.free_bus();
        Err(ErrorKind::Bus)
    }
}

impl<B: Board> I2c for Avr<B> {
    #[inline(always)]
    fn read(&mut self, address: u8, buffer: &mut [u8]) -> Result<(), ErrorKind> {
        begin(address, true);
        transfer(&mut Operation::Read(buffer), false);
        self.close()
    }

    #[inline(always)]
    fn write(&mut self, address: u8, bytes: &[u8]) -> Result<(), ErrorKind> {
        begin(address, false);
        transfer(&mut Operation::Write(bytes), false);
        self.close()
    }

    fn transaction(&mut self, address: u8, operations: &mut [Operation]) -> Result<(), ErrorKind> {
        let is_read = |operation: &Operation| matches!(operation, Operation::Read(_));
        let mut runs = operations.chunk_by_mut(|a, b| is_read(a) == is_read(b));
        let Some(mut run) = runs.next() else {
            return Ok(());
        };
        loop {
            begin(address, is_read(&run[0]));
            let last = run.len() - 1;
            for (index, operation) in run.iter_mut().enumerate() {
                transfer(operation, index < last);
            }
            match runs.next() {
                Some(next) if matches!(wait(0), WRITE_ACCEPTED | BYTE_ACCEPTED | ALL_READ) => {
                    run = next
                }
                _ => return self.close(),
            }
        }
    }
}
